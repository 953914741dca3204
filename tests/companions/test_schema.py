import json
from pathlib import Path

import pytest
import yaml
from django.test import Client
from django.urls import set_script_prefix
from drf_spectacular.validation import validate_schema
from jsonschema import Draft202012Validator

from boonkeeper.api_docs import COMMITTED
from boonkeeper.api_docs.document import as_text, build
from boonkeeper.routes import ROUTES
from tests.companions.compatibility import breaking_changes

RELEASED = Path(__file__).with_name("released-openapi.json")


@pytest.fixture(scope="module")
def document():
    return build(ROUTES)


def operations(document):
    return [operation for methods in document["paths"].values() for operation in methods.values()]


def test_the_committed_schema_is_current(document):
    current = COMMITTED.read_text(encoding="utf-8") == as_text(document)
    assert current, "Run: python manage.py schema"


def test_no_change_breaks_a_client_of_the_released_schema(document):
    assert breaking_changes(json.loads(RELEASED.read_bytes()), document) == []


def test_the_schema_is_valid_and_has_every_route(document):
    validate_schema(document)
    assert sorted(one["operationId"] for one in operations(document)) == sorted(
        route.name for route in ROUTES
    )


def test_every_route_says_what_it_does_and_what_it_answers():
    assert [route.name for route in ROUTES if not route.handler.__doc__] == []
    assert [route.name for route in ROUTES if not (route.reply or route.media or route.status == 204)] == []


def test_every_example_is_a_valid_request(document):
    bodies = {
        one["operationId"]: one["requestBody"]["content"]
        for one in operations(document)
        if "requestBody" in one
    }
    for name, content in bodies.items():
        if (body := content.get("application/json")) and not name.startswith("import_"):
            validator = Draft202012Validator(body["schema"] | {"components": document["components"]})
            assert [error.message for error in validator.iter_errors(body["example"])] == [], name


@pytest.mark.parametrize(
    ("response", "codes"),
    [
        ("Forbidden", "forbidden token_limited"),
        ("Conflict", "stale_version favor_cost_exceeded undo_blocked already_settled key_reused"),
        ("Refused", "not_enough_xp not_enough_favor source_unavailable wrong_faces no_offer wrong_system"),
    ],
)
def test_error_codes_are_listed_by_status(document, response, codes):
    listed = document["components"]["responses"][response]["description"]
    assert [code for code in codes.split() if f"`{code}`" not in listed] == []


def test_a_field_for_the_gm_alone_is_not_promised_to_everyone(document):
    prop = document["components"]["schemas"]["Prop"]
    assert set(prop["properties"]) - set(prop["required"]) == {"gm_note"}


def test_anyone_can_fetch_the_schema_as_yaml_or_json(db):
    as_json = Client().get("/api/v1/schema/?format=json").json()
    as_yaml = yaml.load(
        Client().get("/api/v1/schema/").content, getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    )
    assert as_json == as_yaml == json.loads(COMMITTED.read_bytes())


def test_under_a_subpath_the_schema_names_it(db):
    set_script_prefix("/table/")
    try:
        assert Client().get("/api/v1/schema/?format=json").json()["servers"] == [{"url": "/table"}]
    finally:
        set_script_prefix("/")
