"""Every way of saying no, in one shape: `code`, `detail` and, when input is at fault, `fields`."""

from typing import Any

from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.http import HttpResponse
from rest_framework import exceptions
from rest_framework.utils.encoders import JSONEncoder

from campaign.errors import Problem
from campaign.web.complaints import complaints
from rulebook.refusal import Refusal

REFUSALS = (Problem, Refusal, exceptions.ValidationError)
_encoder = JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def json_response(data: Any, status: int = 200) -> HttpResponse:
    # A refusal may quote input that holds a lone surrogate.
    content = _encoder.encode(data).encode(errors="replace")
    headers = {"Content-Type": "application/json", "Content-Length": len(content)}
    return HttpResponse(content, status=status, headers=headers)


def describe(error: Exception) -> tuple[int, dict[str, Any]]:
    """The status and body for one of `REFUSALS`."""
    if isinstance(error, Refusal):
        return 422, {"code": error.code, "detail": error.detail}
    if isinstance(error, Problem):
        return error.status, {"code": error.code, "detail": error.detail, **error.extra}
    assert isinstance(error, exceptions.ValidationError)
    fields: dict[str, list[str]] = {}
    for field, sentence in dict.fromkeys(complaints(error.detail)):
        fields.setdefault(field, []).append(sentence)
    sentences = [sentence for held in fields.values() for sentence in held]
    return 400, {"code": "invalid", "detail": " ".join(sentences[:3]), "fields": fields}


def api_exception_handler(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    """None leaves a fault or an outage to Django, which logs it and answers in this same shape."""
    match error:
        case Problem() | Refusal() | exceptions.ValidationError():
            status, body = describe(error)
        case SuspiciousOperation():
            status, body = describe(
                Problem("The request has too many fields, or a part that cannot be read.")
            )
        case exceptions.NotAuthenticated():
            detail = "Send a token, in the header Authorization: Bearer TOKEN."
            status, body = 401, {"code": "not_authenticated", "detail": detail}
        case exceptions.Throttled():
            wait = error.wait  # type: ignore[attr-defined]
            detail = f"A token may send {settings.RATE_LIMIT:,} requests a minute. Try again in {wait} s."
            status, body = 429, {"code": "rate_limited", "detail": detail, "retry_after": wait}
        case exceptions.APIException():
            status, body = error.status_code, {"code": error.get_codes(), "detail": str(error.detail)}
        case _:
            return None
    response = json_response(body, status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if "retry_after" in body:
        response["Retry-After"] = body["retry_after"]
    return response
