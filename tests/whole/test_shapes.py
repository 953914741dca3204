"""mypy trusts the TypedDicts, and cannot see the serializers that fill them. These tests tie the two."""

from collections.abc import Sequence
from types import NoneType, UnionType
from typing import Union, Unpack, get_args, get_origin, get_type_hints, is_typeddict

import pytest
from rest_framework import serializers

import frameworks.api
import scenes.api
from frameworks.api.check_replies import CheckOut, CheckPreviewOut
from frameworks.shapes import PreviewWithClaims, Result
from scenes.api.cards import RollCard
from scenes.shapes import Card

PLAIN = {
    serializers.BooleanField: bool,
    serializers.IntegerField: int,
    serializers.FloatField: float,
    serializers.CharField: str,
}


def assert_fits(field, hint, where):
    """What the serializer's field gives is of the declared type."""
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    # A Strategy drops its null slots.
    assert NoneType in options or not field.allow_null or field.parent.field_name == "strategy", where
    (hint,) = (option for option in options if option is not NoneType)
    if isinstance(field, serializers.Serializer):
        for name, inner in field.fields.items():
            declared = get_type_hints(hint).get(name) if is_typeddict(hint) else get_args(hint)[1]
            assert declared, f"{where}.{name} is not declared"
            assert_fits(inner, declared, f"{where}.{name}")
    elif isinstance(field, serializers.ListField | serializers.ListSerializer):
        assert get_origin(hint) in (list, Sequence), where
        assert_fits(field.child, get_args(hint)[0], where)
    elif isinstance(field, serializers.DictField):
        assert get_origin(hint) is dict, where
        assert_fits(field.child, get_args(hint)[1], where)
    elif isinstance(field, serializers.ChoiceField):
        assert all(isinstance(choice, hint) for choice in field.choices), where
    else:
        assert [plain for kind, plain in PLAIN.items() if isinstance(field, kind)] == [hint], where


def typed_request(route):
    """The types of a service's parameters, if it takes `**request: Unpack[...]`."""
    parameters = get_type_hints(route.handler)
    for hint in parameters.values():
        if get_origin(hint) is Unpack:
            return parameters | get_type_hints(get_args(hint)[0])
    return None


TYPED = {route.name: route for route in scenes.api.ROUTES + frameworks.api.ROUTES if typed_request(route)}


def test_every_way_to_roll_takes_a_typed_request():
    rolls = {"preview_roll", "make_roll", "roll_recovery", "revise_draft", "roll_draft", "reroll"}
    assert rolls | {"preview_check", "make_check", "make_check_now"} <= TYPED.keys()


@pytest.mark.parametrize("name", TYPED)
def test_a_body_gives_what_its_service_declares(name):
    declared = typed_request(TYPED[name])
    for key, field in TYPED[name].body().fields.items():
        assert key in declared
        assert_fits(field, declared[key], key)


@pytest.mark.parametrize(
    ("reply", "shape", "from_the_row"),
    [
        (RollCard, Card, set()),
        (CheckOut, Result, {"id", "entry", "scene", "hidden"}),
        (CheckPreviewOut, PreviewWithClaims, set()),
    ],
)
def test_a_reply_lists_the_keys_of_its_shape(reply, shape, from_the_row):
    fields, declared = reply().fields, get_type_hints(shape)
    assert fields.keys() - from_the_row == declared.keys()
    for key, hint in declared.items():
        assert_fits(fields[key], hint, key)
