"""A small notation for what a JSON value may be. `checker(shape)` gives a function that raises `Misfit`.

bool, str, float    a float is a chance           range(1, 4)      a whole number in it
("a", 2), an Enum   one of these values           [shape]          a list
{"key": shape}      an object with just these     Maybe, Absent    also null; a key that may be left out
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import EnumType
from typing import Any

from rest_framework import serializers

from boonkeeper.transfer.faults import Misfit
from campaign.web.fields import LARGEST_ID

Check = Callable[[Any], None]

ID = range(1, LARGEST_ID + 1)


@dataclass(frozen=True)
class Maybe:
    shape: Any


@dataclass(frozen=True)
class Absent:
    shape: Any


@dataclass(frozen=True)
class Several:
    """A list of a bounded length."""

    shape: Any
    least: int = 0
    most: int = 20_000


@dataclass(frozen=True)
class Words:
    longest: int
    blank: bool = True


def between(least: int, most: int) -> range:
    return range(least, most + 1)


def described_by(field: Any) -> Any:
    """The shape of what a serializer gives, for stored data that the API passes on as it is."""
    shape: Any
    match field:
        case serializers.Serializer():
            shape = {name: described_by(inner) for name, inner in field.fields.items()}
        case serializers.ListSerializer() | serializers.ListField():
            shape = [described_by(field.child)]
        case serializers.ChoiceField():
            shape = tuple(field.choices) + ("",) * field.allow_blank
        case serializers.IntegerField():
            least, most = field.min_value, field.max_value
            shape = between(-LARGEST_ID if least is None else least, LARGEST_ID if most is None else most)
        case serializers.FloatField():
            shape = float
        case serializers.BooleanField():
            shape = bool
        case serializers.CharField():
            shape = str
        case _:
            raise TypeError(f"Say what {field} may hold.")
    shape = Maybe(shape) if field.allow_null else shape
    return shape if field.required else Absent(shape)


def checker(shape: Any) -> Check:
    match shape:
        case Maybe(inner):
            check = checker(inner)
            return lambda value: None if value is None else check(value)
        case Absent(inner):
            return checker(inner)
        case range():
            least, most = shape[0], shape[-1]
            return _test(
                lambda value: type(value) is int and least <= value <= most,
                f"must be a whole number from {least:,} to {most:,}",
            )
        case Words(longest, blank):
            return _test(
                lambda value: type(value) is str and len(value) <= longest and (blank or value != ""),
                f"must be text of {'up' if blank else '1'} to {longest:,} characters",
            )
        case EnumType():
            return checker(tuple(member.value for member in shape))  # type: ignore[var-annotated]
        case tuple():
            types = set(map(type, shape))
            return _test(
                lambda value: type(value) in types and value in shape,
                f"must be one of {', '.join(map(repr, shape))}",
            )
        case [inner]:
            return _list(Several(inner))
        case Several():
            return _list(shape)
        case dict():
            return _object(shape)
    return _PLAIN.get(shape, shape)


def _test(holds: Callable[[Any], bool], complaint: str) -> Check:
    def check(value: Any) -> None:
        if not holds(value):
            raise Misfit(complaint)

    return check


def _list(shape: Several) -> Check:
    check_item = checker(shape.shape)

    def check(value: Any) -> None:
        if type(value) is not list or not shape.least <= len(value) <= shape.most:
            raise Misfit(f"must be a list of {shape.least} to {shape.most:,} items")
        for place, item in enumerate(value):
            try:
                check_item(item)
            except Misfit as misfit:
                raise misfit.inside(place) from None

    return check


def _object(shape: dict[str, Any]) -> Check:
    checks = {key: checker(inner) for key, inner in shape.items()}
    required = {key for key, inner in shape.items() if not isinstance(inner, Absent)}

    def check(value: Any) -> None:
        if type(value) is not dict:
            raise Misfit("must be an object")
        for key, inner in value.items():
            if key not in checks:
                raise Misfit("is not known here", key)
            try:
                checks[key](inner)
            except Misfit as misfit:
                raise misfit.inside(key) from None
        if not required <= value.keys():
            raise Misfit("is missing", min(required - value.keys()))

    return check


_PLAIN: dict[Any, Check] = {
    bool: _test(lambda value: type(value) is bool, "must be true or false"),
    str: _test(lambda value: type(value) is str, "must be text"),
    float: _test(lambda value: type(value) in (int, float) and 0 <= value <= 1, "must be from 0 to 1"),
    dict: _test(lambda value: type(value) is dict, "must be an object"),
}
