"""Every way of saying no, in one shape: `code`, `detail` and, when input is at fault, `fields`."""

from collections.abc import Iterator
from typing import Any

from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from campaign.errors import Problem
from rulebook.refusal import Refusal

REFUSALS = (Problem, Refusal, exceptions.ValidationError)


def describe(error: Exception) -> tuple[int, dict[str, Any]]:
    """The status and body for one of `REFUSALS`."""
    if isinstance(error, Refusal):
        return 422, {"code": error.code, "detail": error.detail}
    if isinstance(error, Problem):
        return error.status, {"code": error.code, "detail": error.detail, **error.extra}
    assert isinstance(error, exceptions.ValidationError)
    fields: dict[str, list[str]] = {}
    sentences = []
    for path, message in _messages(error.detail, ()):
        fields.setdefault(path[0] if path else "body", []).append(message)
        label = ", ".join(part.replace("_", " ") for part in path if not part.isdigit())
        sentences.append(f"{label.capitalize()}: {message}" if label else message)
    return 400, {"code": "invalid", "detail": " ".join(sentences[:3]), "fields": fields}


def _messages(detail: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _messages(inner, path if name == "non_field_errors" else (*path, str(name)))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _messages(inner, path)
    else:
        # A message may quote the input, which can be long or hold a lone surrogate.
        yield path, str(detail)[:300].encode(errors="replace").decode()


def api_exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, REFUSALS):
        status, body = describe(error)
        return Response(body, status)
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        response.data = {"code": detail.code, "detail": str(detail)}
    return response
