"""What all input must be, whatever its route: small enough, fit to store, and of the declared JSON types."""

import math
import re
from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest
from django.utils.datastructures import MultiValueDict
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail
from rest_framework.utils.serializer_helpers import ReturnDict

from campaign.errors import BadInput, Problem
from campaign.web.fields import LARGEST_ID

DEEPEST = 32
LONGEST_FIELD_NAME = 500
UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# Forms send only text, so these fields convert it. JSON can say what it means, and must.
JSON_TYPES: dict[Any, tuple[type, ...]] = {
    serializers.BooleanField.to_internal_value: (bool,),
    serializers.IntegerField.to_internal_value: (int, float),
    serializers.FloatField.to_internal_value: (int, float),
    serializers.CharField.to_internal_value: (str,),
}


class TooLarge(Problem):
    status = 413
    code = "too_large"

    def __init__(self, largest: int) -> None:
        most = f"{largest / 2**20:,.1f}".removesuffix(".0")
        super().__init__(f"That is too large. The most that can be sent here is {most} MB.")


def body_length(request: HttpRequest) -> int:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    return int(length[:20]) if length.isdecimal() else 0


def check_size(request: HttpRequest, largest: int) -> None:
    if body_length(request) > largest:
        raise TooLarge(largest)


def storable(value: Any) -> bool:
    """Whether both databases, and JSON, can hold this text or number."""
    if isinstance(value, str):
        return not UNSTORABLE.search(value)
    if isinstance(value, float):
        return math.isfinite(value) and abs(value) <= LARGEST_ID
    return not isinstance(value, int) or abs(value) <= LARGEST_ID


def check_storable(raw: Any) -> None:
    """Look at every key and value, also those that the route will ignore."""
    for name, value in raw.lists() if isinstance(raw, MultiValueDict) else raw.items():
        # DRF reads the index in a form's `name[3]` with int(), which gives up on thousands of digits.
        if len(name) > LONGEST_FIELD_NAME or not storable(name):
            raise BadInput("body", "A field's name is too long, or holds a character that cannot be stored.")
        # The body itself is the first level.
        _check(name[:40], value, 1)


def _check(field: str, value: Any, depth: int) -> None:
    if isinstance(value, dict | list):
        if depth == DEEPEST:
            raise BadInput(field, f"“{field}” is nested too deeply. A body may be {DEEPEST} deep.")
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(field, inner, depth + 1)
    elif not storable(value):
        fault = "a character that cannot be stored" if isinstance(value, str) else "a number out of range"
        raise BadInput(field, f"“{field.replace('_', ' ').capitalize()}” holds {fault}.")


def validated(body: Any) -> dict[str, Any]:
    """What a serializer makes of its input."""
    if not isinstance(body.initial_data, MultiValueDict) and (faults := _mistyped(body, body.initial_data)):
        raise serializers.ValidationError(ReturnDict(faults, serializer=body))
    body.is_valid(raise_exception=True)
    return body.validated_data


def _mistyped(field: Any, value: Any) -> Any:
    """Errors in the shape that a serializer gives them, or something false."""
    if isinstance(value, dict | list):
        return {key: fault for key, inner in _parts(field, value) if (fault := _mistyped(inner, value[key]))}
    types = JSON_TYPES.get(type(field).to_internal_value)
    if types and value is not None and type(value) not in types:
        return [ErrorDetail(field.error_messages["invalid"], code="invalid")]
    return None


def _parts(field: Any, value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(field, serializers.Serializer) and isinstance(value, dict):
        yield from ((name, field.fields[name]) for name in value if name in field.fields)
    elif isinstance(field, serializers.DictField) and isinstance(value, dict):
        yield from ((key, field.child) for key in value)
    elif isinstance(field, serializers.ListField | serializers.ListSerializer) and isinstance(value, list):
        yield from ((place, field.child) for place in range(len(value)))
