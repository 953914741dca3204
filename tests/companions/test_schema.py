import gzip
import json
from pathlib import Path

import pytest
import yaml
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import set_script_prefix
from drf_spectacular.validation import validate_schema
from jsonschema import Draft202012Validator

from boonkeeper.api_docs.document import build
from boonkeeper.routes import ROUTES
from tests.companions.compatibility import breaking_changes

RELEASED = sorted(Path(__file__).parent.glob("released-openapi*"))


@pytest.fixture(scope="module")
def document():
    return build(ROUTES)


def operations(document):
    return [operation for methods in document["paths"].values() for operation in methods.values()]


def test_the_command_writes_the_schema_to_the_data_folder(document, settings, tmp_path, capsys):
    settings.DATA_DIR = tmp_path
    call_command("schema")
    assert json.loads((tmp_path / "openapi.json").read_bytes()) == document
    assert capsys.readouterr().out == f"Wrote {len(ROUTES)} routes to {tmp_path / 'openapi.json'}\n"


def test_the_command_names_a_file_that_it_cannot_write(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot write .*api\.json: No such file"):
        call_command("schema", str(tmp_path / "missing" / "api.json"))


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.name)
def test_no_change_breaks_a_client_of_a_released_schema(document, file):
    saved = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
    assert breaking_changes(json.loads(saved), document) == []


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


def test_enums_are_open_in_replies_and_closed_in_requests(document):
    schemas = document["components"]["schemas"]
    closed = [name for name, shape in schemas.items() if '"enum":' in json.dumps(shape)]
    assert closed
    assert [name for name in closed if not name.endswith("Request")] == []
    kind = schemas["Note"]["properties"]["kind"]
    assert (kind["type"], "faction" in kind["x-extensible-enum"]) == ("string", True)
    assert "`faction`" in kind["description"]


def test_a_field_for_the_gm_alone_is_not_promised_to_everyone(document):
    prop = document["components"]["schemas"]["Prop"]
    assert set(prop["properties"]) - set(prop["required"]) == {"gm_note"}


def test_anyone_can_fetch_the_schema_as_yaml_or_json(db, document):
    as_json = Client().get("/api/v1/schema/?format=json").json()
    as_yaml = yaml.load(
        Client().get("/api/v1/schema/").content, getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    )
    assert as_json == as_yaml == document


def test_under_a_subpath_the_schema_names_it(db):
    set_script_prefix("/table/")
    try:
        assert Client().get("/api/v1/schema/?format=json").json()["servers"] == [{"url": "/table"}]
    finally:
        set_script_prefix("/")
    assert "servers" not in Client().get("/api/v1/schema/?format=json").json()
