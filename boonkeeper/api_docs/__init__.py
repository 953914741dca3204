"""The OpenAPI schema, which is built from the routes."""
