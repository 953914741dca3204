"""The whole document: every operation, with what is common to all of them."""

import json
from typing import Any

from django.urls import include, path
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.settings import patched_settings

from boonkeeper.api_docs.errors import PROBLEM, error_responses
from boonkeeper.api_docs.examples import add_examples
from boonkeeper.api_docs.open_enums import open_enums
from boonkeeper.api_docs.operations import KEY_HEADER, RouteSchema
from boonkeeper.api_docs.tags import TAGS
from campaign.web.api import api_urls
from campaign.web.routes import Route

DESCRIPTION = """\
Whatever a page of Boonkeeper can do, a companion tool can do here.

- Make a token on your account's Tokens page, and send it as `Authorization: Bearer TOKEN`.
- A list is `{"results": [...], "next": URL or null}`. Follow `next` until it is null.
- Send an `Idempotency-Key` with a write, and it is safe to send again.
- An error is `{"code": ..., "detail": ...}`, and changes nothing. Show `detail` to people, and act on `code`.
- New routes, fields, codes and values of a reply's enums may appear. Ignore those that you do not know.
"""

SETTINGS = {
    "TITLE": "Boonkeeper API",
    "VERSION": "1",
    "DESCRIPTION": DESCRIPTION,
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": [],
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
}
TOKEN = {"type": "http", "scheme": "bearer", "description": "A token from your account's Tokens page."}


class Unclear(Exception):
    """A route has a field whose type could only be guessed. drf-spectacular has printed which."""


def build(routes: list[Route]) -> dict[str, Any]:
    urls = api_urls(routes)
    for url in urls:
        url.callback.cls.schema = RouteSchema()  # type: ignore[attr-defined]
    with patched_settings(SETTINGS):
        generator = SchemaGenerator(patterns=[path("api/v1/", include(urls))])
        document = generator.get_schema(public=True)
    if GENERATOR_STATS:
        raise Unclear("Give the fields named above a type, or @extend_schema_field.")
    used = {tag for methods in document["paths"].values() for one in methods.values() for tag in one["tags"]}
    document["tags"] = [{"name": tag.name, "description": tag.about} for tag in TAGS if tag.name in used]
    document["security"] = [{"token": []}]
    components = document["components"]
    components["schemas"]["Problem"] = PROBLEM
    components["responses"] = error_responses()
    components["parameters"] = {"IdempotencyKey": KEY_HEADER}
    components["securitySchemes"] = {"token": TOKEN}
    add_examples(document)
    open_enums(document)
    return document


def as_text(document: dict[str, Any]) -> str:
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"
