"""Serializer errors as sentences for a person, since pages show the same `detail` as the API."""

import re
from collections.abc import Iterator
from typing import Any

from rest_framework import serializers

from campaign.web.fields import Id

# How each of DRF's stock messages begins, and ours for it. Any other message was written for its field.
STOCK = {
    r"This field (is required|may not be (blank|null))": "{fill} {label}.",
    r"(This \w+|List) may not be empty": "Choose at least one for {label}.",
    r"Ensure this field has no more than (\d+) char": "{label} is too long. It holds {0:,} characters.",
    r"Ensure this field has at least (\d+) char": "{label} needs at least {0:,} characters.",
    r"Ensure this field has no more than (\d+) elem": "{label} holds no more than {0:,}.",
    r"Ensure this field has at least (\d+) elem": "{label} needs at least {0:,}.",
    r"Ensure this value is|A valid (integer|number)|String value too": "{label} must be {wanted}.",
    r'".*" is not a valid choice': "{label} must be {wanted}.",
    r"Not a valid string": "{label} must be text.",
    r"Must be a valid boolean": "{label} must be true or false.",
    r"Expected a list": "{label} must be a list.",
    r"Invalid data\. Expected a dict|Expected a dictionary": "{label} must be an object, with named parts.",
    r"Datetime ": "{label} must be a date and time, such as 2030-01-31T20:00:00Z.",
    r"Enter a valid URL": "{label} must be a web address, starting with https://.",
    r"No file was submitted|The submitted data was not a file|No filename": "Choose a file to send.",
    r"The submitted file is empty": "That file is empty.",
}


def complaints(detail: Any) -> Iterator[tuple[str, str]]:
    """Each field of the body that is at fault, with a sentence that says how."""
    return _walk(detail, getattr(detail, "serializer", None), ())


def _walk(detail: Any, field: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            if name == "non_field_errors":
                yield from _walk(inner, field, path)
            elif isinstance(name, int):
                yield from _walk(inner, getattr(field, "child", field), path)
            else:
                yield from _walk(inner, _part(field, name), (*path, name[:40]))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _walk(inner, field, path)
    else:
        yield path[0] if path else "body", _sentence(str(detail), field, path)


def _part(field: Any, name: str) -> Any:
    if hasattr(field, "child") and not isinstance(field, serializers.DictField):
        field = field.child
    return getattr(field, "fields", {}).get(name, getattr(field, "child", None))


def _sentence(message: str, field: Any, path: tuple[str, ...]) -> str:
    outer, *inner = [part.replace("_", " ") for part in path] or ["body"]
    name = f"{outer.capitalize()} ({', '.join(inner)})" if inner else outer.capitalize()
    for start, ours in STOCK.items():
        if found := re.match(start, message, re.DOTALL):
            numbers = [int(group) for group in found.groups() if group and group.isdecimal()]
            fill = "Choose" if isinstance(field, Id | serializers.ChoiceField) else "Fill in"
            return ours.format(*numbers, label=f"“{name}”", fill=fill, wanted=_wanted(field))
    # A message may quote the input, which can be long or hold a lone surrogate.
    message = message[:300].encode(errors="replace").decode()
    return message if not path or outer.lower() in message.lower() else f"{name}: {message}"


def _wanted(field: Any) -> str:
    if isinstance(field, serializers.ListField):
        field = field.child
    if isinstance(field, serializers.ChoiceField):
        *others, last = [str(choice) for choice in field.choices] or ["left out"]
        return f"{', '.join(others)} or {last}" if others else last
    if isinstance(field, Id):
        return "an id: a whole number, 1 or more"
    if not isinstance(field, serializers.IntegerField | serializers.FloatField):
        return "one of the values that it allows"
    kind = "a whole number" if isinstance(field, serializers.IntegerField) else "a number"
    least, most = field.min_value, field.max_value
    if least is None:
        return kind if most is None else f"{kind}, {most:,} or less"
    if most is None or most >= 2**31 - 1:
        return f"{kind}, {least:,} or more"
    return f"{kind} from {least:,} to {most:,}"
