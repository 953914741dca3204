"""Serializer errors as sentences for a person, since pages show the same `detail` as the API."""

from collections.abc import Iterator
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail

from campaign.web.fields import Id

# Our sentence for each of DRF's codes. A message with any other code was written for its field.
BY_CODE = {
    "required": "{fill} {label}.",
    "blank": "{fill} {label}.",
    "null": "{fill} {label}.",
    "empty": "Choose at least one for {label}.",
    "max_length": "{label} holds no more than {field.max_length:,}.",
    "min_length": "{label} needs at least {field.min_length:,}.",
    "max_value": "{label} must be {wanted}.",
    "min_value": "{label} must be {wanted}.",
    "max_string_length": "{label} must be {wanted}.",
    "invalid_choice": "{label} must be {wanted}.",
    "not_a_list": "{label} must be a list.",
    "not_a_dict": "{label} must be an object, with named parts.",
}
A_MOMENT = "{label} must be a date and time, such as 2030-01-31T20:00:00Z."
A_FILE = "Choose a file to send."
# Where a code's meaning depends on the class of field. The nearest class that is listed decides.
BY_CLASS: dict[type, dict[str, str]] = {
    serializers.CharField: {
        "invalid": "{label} must be text.",
        "max_length": "{label} is too long. It holds {field.max_length:,} characters.",
        "min_length": "{label} needs at least {field.min_length:,} characters.",
    },
    serializers.RegexField: {"invalid": "{label} is not in the form that it needs."},
    serializers.URLField: {"invalid": "{label} must be a web address, starting with https://."},
    serializers.IntegerField: {"invalid": "{label} must be {wanted}."},
    serializers.FloatField: {"invalid": "{label} must be {wanted}."},
    serializers.BooleanField: {"invalid": "{label} must be true or false."},
    serializers.DateTimeField: {"invalid": A_MOMENT, "overflow": A_MOMENT},
    serializers.FileField: {
        "required": A_FILE,
        "invalid": A_FILE,
        "no_name": A_FILE,
        "empty": "That file is empty.",
    },
    serializers.Serializer: {"invalid": BY_CODE["not_a_dict"]},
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
            is_item = isinstance(inner, dict) and isinstance(field, serializers.ListSerializer)
            yield from _walk(inner, field.child if is_item else field, path)
    else:
        yield path[0] if path else "body", _sentence(detail, field, path)


def _part(field: Any, name: str) -> Any:
    if hasattr(field, "child") and not isinstance(field, serializers.DictField):
        field = field.child
    return getattr(field, "fields", {}).get(name, getattr(field, "child", None))


def _sentence(error: ErrorDetail, field: Any, path: tuple[str, ...]) -> str:
    outer, *inner = [part.replace("_", " ") for part in path] or ["body"]
    name = f"{outer.capitalize()} ({', '.join(inner)})" if inner else outer.capitalize()
    if ours := _wording(error, field):
        fill = "Choose" if isinstance(field, Id | serializers.ChoiceField) else "Fill in"
        return ours.format(label=f"“{name}”", field=field, fill=fill, wanted=_wanted(field))
    # A message may quote the input, which can be long or hold a lone surrogate.
    message = error[:300].encode(errors="replace").decode()
    return message if not path or outer.lower() in message.lower() else f"{name}: {message}"


def _wording(error: ErrorDetail, field: Any) -> str | None:
    """Our sentence for this error, unless it has one of its own."""
    code = error.code or ""
    if code in getattr(field, "own_words", ()):
        return None
    if code == "invalid" and not _is_the_fields_own_failure(error, field):
        return None
    for kind in type(field).__mro__:
        if code in BY_CLASS.get(kind, {}):
            return BY_CLASS[kind][code]
    return BY_CODE.get(code)


def _is_the_fields_own_failure(error: ErrorDetail, field: Any) -> bool:
    """DRF also gives the code `invalid` to any `ValidationError` that is raised without one."""
    declared = getattr(field, "error_messages", {}).get("invalid")
    return declared is not None and error.startswith(str(declared).partition("{")[0])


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
