"""Every way of saying no, in one shape: `code`, `detail` and, when input is at fault, `fields`."""

from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied, RequestDataTooBig, SuspiciousOperation
from django.core.signals import got_request_exception
from django.db import Error as DatabaseTrouble
from django.http import Http404, HttpResponse
from django.utils.log import log_response
from rest_framework import exceptions
from rest_framework.utils.encoders import JSONEncoder

from campaign.errors import Forbidden, NotFound, Problem
from campaign.web.complaints import complaints
from campaign.web.strict import TooLarge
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
    if isinstance(error, DatabaseTrouble):
        return None  # The server answers for a database in trouble, and reconnects.
    request = context["request"]._request
    status, body = _describe_any(error)
    response = json_response(body, status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if "retry_after" in body:
        response["Retry-After"] = body["retry_after"]
    if status == 500:
        got_request_exception.send(sender=None, request=request)
        log_response("Server error: %s", request.path, response=response, request=request, exception=error)
    return response


def _describe_any(error: Exception) -> tuple[int, dict[str, Any]]:
    match error:
        case Problem() | Refusal() | exceptions.ValidationError():
            return describe(error)
        case Http404():
            return describe(NotFound())
        case PermissionDenied():
            return describe(Forbidden("That is not yours to do."))
        case RequestDataTooBig():
            return describe(TooLarge(2**20))
        case SuspiciousOperation():
            return describe(Problem("The request has too many fields, or a header that cannot be read."))
        case exceptions.NotAuthenticated():
            detail = "Send a token, in the header Authorization: Bearer TOKEN."
            return 401, {"code": "not_authenticated", "detail": detail}
        case exceptions.Throttled():
            wait = error.wait  # type: ignore[attr-defined]
            detail = f"A token may send {settings.RATE_LIMIT:,} requests a minute. Try again in {wait} s."
            return 429, {"code": "rate_limited", "detail": detail, "retry_after": wait}
        case exceptions.APIException():
            return error.status_code, {"code": str(error.get_codes()), "detail": str(error.detail)}
    return 500, {"code": "server_error", "detail": "Something broke on the server. Its log says what."}
