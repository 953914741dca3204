"""The check for breaking changes, shown each kind of change that routes can undergo."""

from dataclasses import replace

import pytest
from rest_framework import serializers

from boonkeeper.api_docs.document import build
from campaign.web.fields import Body, ClosedBody, Name, Number, Text
from campaign.web.routes import create, get
from tests.companions.compatibility import breaking_changes


def handler(user):
    """Do a thing."""


def serializer(name, base, fields):
    return type(name, (base,), {key: field for key, field in fields.items() if field is not None})


def document(body=(), part=(), reply=(), query=(), part_base=Body, **route):
    part = serializer("Part", part_base, {"size": Number(1, 3), **dict(part)})
    inputs = {
        "name": Name(),
        "note": Text(allow_null=True),
        "kind": serializers.ChoiceField(["gear", "ally"], required=False),
        "tier": Number(1, 3, default=1),
        "parts": part(many=True, required=False),
    }
    outputs = {
        "id": serializers.IntegerField(),
        "state": serializers.ChoiceField(["open", "settled"]),
        "faces": serializers.ListField(child=serializers.IntegerField()),
    }
    reply = serializer("Thing", serializers.Serializer, outputs | dict(reply))
    made = create("things/", handler, body=serializer("New", Body, inputs | dict(body)), reply=reply)
    asked = serializer("Filter", Body, {"q": Text(), **dict(query)})
    return build([replace(made, **route), get("things/", handler, name="ask", body=asked, reply=reply)])


@pytest.mark.parametrize(
    ("change", "report"),
    [
        ({"path": "items/"}, "POST /api/v1/things/: the route is gone"),
        ({"method": "PATCH"}, "POST /api/v1/things/: the route is gone"),
        ({"name": "make"}, "the operation was renamed"),
        ({"status": 200}, "no longer answers 201"),
        ({"media": "text/csv"}, "201: application/json is gone"),
        ({"body": {"note": None}}, "body: the field note is gone"),
        ({"body": {"owner": Name()}}, "body: owner is now required"),
        ({"body": {"note": Text(allow_null=True, required=True)}}, "body: note is now required"),
        ({"body": {"note": Text()}}, "body note: no longer accepts null"),
        ({"body": {"name": Number(1, 3)}}, "body name: no longer accepts string"),
        ({"body": {"name": Name(max_length=100)}}, "body name: maxLength fell"),
        ({"body": {"name": serializers.ChoiceField(["Ash"])}}, "body name: now takes only listed values"),
        ({"body": {"name": serializers.RegexField("^a")}}, "body name: has a new pattern"),
        ({"body": {"kind": serializers.ChoiceField(["gear"], required=False)}}, "the value 'ally'"),
        ({"body": {"tier": Number(1, 3, default=2)}}, "body tier: its default changed"),
        ({"part": {"size": Number(2, 3)}}, "body parts[] size: minimum rose"),
        ({"part_base": ClosedBody}, "body parts[]: no longer ignores unknown fields"),
        ({"query": {"q": None, "words": Text()}}, "GET /api/v1/things/: the field q is gone"),
        ({"query": {"scene": Number(1, 9)}}, "GET /api/v1/things/: scene is now required"),
        ({"reply": {"id": None}}, "201: the field id is gone"),
        ({"reply": {"id": serializers.IntegerField(allow_null=True)}}, "201 id: may now be null"),
        ({"reply": {"id": serializers.FloatField()}}, "201 id: may now be number"),
        ({"reply": {"id": serializers.IntegerField(required=False)}}, "201: id may now be missing"),
        ({"reply": {"state": serializers.ChoiceField(["open"])}}, "the value 'settled'"),
        ({"reply": {"faces": serializers.ListField(child=Name())}}, "201 faces[]: may now be string"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_breaking_change_is_reported(change, report):
    assert report in "\n".join(breaking_changes(document(), document(**change)))


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"body": {"owner": Text()}},
        {"body": {"name": Name(required=False, allow_null=True, max_length=500)}},
        {"body": {"kind": serializers.ChoiceField(["gear", "ally", "talent"], required=False)}},
        {"part": {"size": serializers.FloatField(min_value=0)}},
        {"query": {"scene": Number(1, 9, required=False)}},
        {"reply": {"name": Name(), "state": serializers.ChoiceField(["open", "settled", "undone"])}},
    ],
)
def test_an_addition_passes(change):
    assert breaking_changes(document(), document(**change)) == []
