"""A small notation for what a JSON value may be. `checker(shape)` gives a function that raises `Misfit`.

bool, str, dict     any such value                range(1, 4)      a whole number in it
("a", 2), an Enum   one of these values           [shape]          a list
{"key": shape}      an object with just these     Maybe, Absent    also null; a key that may be left out
a function          it makes the check itself
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import EnumType
from typing import Any, cast

from rest_framework import serializers

from boonkeeper.transfer.faults import Misfit
from campaign.web.fields import LARGEST_ID
from campaign.web.strict import DEEPEST

Check = Callable[[Any], None]
Shape = object

ID = range(1, LARGEST_ID + 1)
WHOLE = range(-LARGEST_ID, LARGEST_ID + 1)


@dataclass(frozen=True)
class Maybe:
    shape: Shape


@dataclass(frozen=True)
class Absent:
    shape: Shape


@dataclass(frozen=True)
class Several:
    """A list of a bounded length."""

    shape: Shape
    least: int = 0
    most: int = 20_000


@dataclass(frozen=True)
class Fixed:
    """A list with one item of each shape."""

    shapes: list[Shape]


@dataclass(frozen=True)
class Either:
    shapes: list[Shape]


@dataclass(frozen=True)
class Keyed:
    """An object with any keys of one shape, and values of another."""

    key: Shape
    value: Shape


@dataclass(frozen=True)
class Number:
    """It need not be whole."""

    least: float = -LARGEST_ID
    most: float = LARGEST_ID


@dataclass(frozen=True)
class Words:
    longest: int
    blank: bool = True


def between(least: int, most: int) -> range:
    return range(least, most + 1)


def any_json(value: object, depth: int = 0) -> None:
    """Whatever every database can store."""
    if depth > DEEPEST:
        raise Misfit("is nested too deeply")
    if type(value) is int and value not in WHOLE:
        raise Misfit("holds a number out of range")
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            any_json(inner, depth + 1)


def keys_of(serializer: serializers.Serializer) -> dict[str, Shape]:
    return {name: described_by(field) for name, field in serializer.fields.items()}


def described_by(field: serializers.Field | None) -> Shape:
    """The shape of what a serializer gives, for stored data that the API passes on as it is."""
    shape: Shape
    match field:
        case serializers.Serializer():
            shape = keys_of(field)
        case serializers.ListSerializer() | serializers.ListField():
            shape = [described_by(field.child)]
        case serializers.ChoiceField():
            shape = (*field.choices, "") if field.allow_blank else tuple(field.choices)
        case serializers.IntegerField():
            least, most = field.min_value, field.max_value
            shape = between(-LARGEST_ID if least is None else least, LARGEST_ID if most is None else most)
        case serializers.FloatField():
            # The only fractions that are stored are chances.
            shape = Number(0, 1)
        case serializers.BooleanField():
            shape = bool
        case serializers.CharField():
            shape = str
        case _:
            raise TypeError(f"Say what {field} may hold.")
    shape = Maybe(shape) if field.allow_null else shape
    return shape if field.required else Absent(shape)


def checker(shape: Shape) -> Check:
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
        case Number(lowest, highest):
            return _test(
                lambda value: type(value) in (int, float) and lowest <= value <= highest,
                f"must be from {lowest:,} to {highest:,}",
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
        case Fixed():
            return _fixed(shape)
        case Either():
            return _either(shape)
        case Keyed():
            return _keyed(shape)
        case dict():
            return _object(shape)
    return _PLAIN.get(shape) or cast(Check, shape)


def _test(holds: Callable[[Any], bool], complaint: str) -> Check:
    def check(value: object) -> None:
        if not holds(value):
            raise Misfit(complaint)

    return check


def _list(shape: Several) -> Check:
    check_item = checker(shape.shape)

    def check(value: object) -> None:
        if type(value) is not list or not shape.least <= len(value) <= shape.most:
            raise Misfit(f"must be a list of {shape.least} to {shape.most:,} items")
        for place, item in enumerate(value):
            check_at(place, check_item, item)

    return check


def check_at(place: str | int, check: Check, value: object) -> None:
    try:
        check(value)
    except Misfit as misfit:
        raise misfit.inside(place) from None


def _fixed(shape: Fixed) -> Check:
    checks = [checker(inner) for inner in shape.shapes]

    def check(value: object) -> None:
        if type(value) is not list or len(value) != len(checks):
            raise Misfit(f"must be a list of {len(checks)} items")
        for place, item in enumerate(value):
            check_at(place, checks[place], item)

    return check


def _either(shape: Either) -> Check:
    checks = [checker(inner) for inner in shape.shapes]

    def check(value: object) -> None:
        complaints = []
        for check_one in checks:
            try:
                return check_one(value)
            except Misfit as misfit:
                complaints.append(misfit.complaint)
        raise Misfit(", or ".join(complaints))

    return check


def _keyed(shape: Keyed) -> Check:
    check_key, check_value = checker(shape.key), checker(shape.value)

    def check(value: object) -> None:
        if type(value) is not dict:
            raise Misfit("must be an object")
        for key, inner in value.items():
            check_at(key, check_key, key)
            check_at(key, check_value, inner)

    return check


def _object(shape: dict[str, Shape]) -> Check:
    checks = {key: checker(inner) for key, inner in shape.items()}
    required = {key for key, inner in shape.items() if not isinstance(inner, Absent)}

    def check(value: object) -> None:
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


_PLAIN: dict[Shape, Check] = {
    bool: _test(lambda value: type(value) is bool, "must be true or false"),
    str: _test(lambda value: type(value) is str, "must be text"),
    dict: _test(lambda value: type(value) is dict, "must be an object"),
}
