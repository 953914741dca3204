"""The OpenAPI schema. `manage.py schema` builds it from the routes, and the server sends that file."""

from pathlib import Path

COMMITTED = Path(__file__).with_name("openapi.json")
