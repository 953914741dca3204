"""The errors that a route can answer with."""

from enum import StrEnum
from typing import Any, NamedTuple

from campaign.errors import ConflictCode, ForbiddenCode
from campaign.web.routes import Route
from rulebook.refusal import RefusalCode

# Every other status has only the code of its example.
CODES: dict[int, type[StrEnum]] = {403: ForbiddenCode, 409: ConflictCode, 422: RefusalCode}


class Error(NamedTuple):
    name: str
    meaning: str
    code: str
    detail: str


ERRORS = {
    400: Error(
        "Invalid", "The input is malformed, or names what you cannot see.", "invalid", "Fill in “Name”."
    ),
    401: Error(
        "NoToken", "No valid token.", "not_authenticated", "That token is unknown, revoked or expired."
    ),
    403: Error("Forbidden", "You, or this token, lack the right.", "forbidden", "Only the GM can do that."),
    404: Error(
        "NotFound", "It is missing, or secret.", "not_found", "That is not here, or it is not yours to see."
    ),
    406: Error("NotAcceptable", "`Accept` rules out JSON.", "not_acceptable", "This route answers in JSON."),
    408: Error("TooSlow", "The body stopped arriving.", "timed_out", "That took too long to arrive."),
    409: Error(
        "Conflict", "The game moved on.", "stale_version", "Someone else changed this while you were editing."
    ),
    413: Error("TooLarge", "The body is past this route's limit.", "too_large", "That is too large."),
    415: Error(
        "WrongMedia", "The body is of the wrong type.", "unsupported_media_type", "Send the body as JSON."
    ),
    422: Error("Refused", "The rules refuse.", "not_enough_favor", "That costs 2 Favor, and Ash has 1."),
    429: Error(
        "TooFast", "Too many requests. Wait as `Retry-After` says.", "rate_limited", "Try again in 12 s."
    ),
    503: Error(
        "Unavailable", "The database is full or away. Try again later.", "unavailable", "Try again shortly."
    ),
}

PROBLEM = {
    "type": "object",
    "description": "Why a request was turned down. It changed nothing. Some codes add fields of their own.",
    "properties": {
        "code": {"type": "string", "description": "For programs. Each status lists its codes."},
        "detail": {"type": "string", "description": "A sentence for a person."},
        "fields": {
            "type": "object",
            "description": "When input is at fault: what is wrong with each field.",
            "additionalProperties": {"type": "array", "items": {"type": "string"}},
        },
    },
    "required": ["code", "detail"],
}


def errors_of(route: Route) -> list[tuple[int, str]]:
    sends_body = route.method != "GET"
    possible = {
        404: "<" in route.path,
        406: bool(route.reply) and not route.media,
        408: sends_body,
        409: sends_body,
        413: sends_body,
        415: sends_body,
    }
    return [(status, error.name) for status, error in ERRORS.items() if possible.get(status, True)]


def error_responses() -> dict[str, Any]:
    responses = {}
    for status, error in ERRORS.items():
        codes = sorted(CODES[status]) if status in CODES else [error.code]
        example: dict[str, Any] = {"code": error.code, "detail": error.detail}
        if status == 400:
            example["fields"] = {"name": [error.detail]}
        response: dict[str, Any] = {
            "description": f"{error.meaning} Codes: {', '.join(f'`{code}`' for code in codes)}.",
            "content": {
                "application/json": {"schema": {"$ref": "#/components/schemas/Problem"}, "example": example}
            },
        }
        if status in (429, 503):
            response["headers"] = {"Retry-After": {"description": "Seconds.", "schema": {"type": "integer"}}}
        responses[error.name] = response
    return responses
