"""The errors that a route can answer with. Their codes are read from the source, so none is forgotten."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from campaign.web.routes import Route

ROOT = Path(__file__).parents[2]
PACKAGES = (
    "accounts",
    "boonkeeper",
    "campaign",
    "frameworks",
    "heroes",
    "rulebook",
    "scenes",
    "wiki",
    "world",
)
RAISED_AS = {"Problem": 400, "Forbidden": 403, "Conflict": 409, "Refusal": 422}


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
    raised = set(_raised_codes())
    responses = {}
    for status, error in ERRORS.items():
        codes = sorted({error.code, *(code for at, code in raised if at == status)})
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


def _raised_codes() -> Iterator[tuple[int, str]]:
    for file in (file for package in PACKAGES for file in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Call) and (status := RAISED_AS.get(getattr(node.func, "id", ""))):
                given = [keyword.value for keyword in node.keywords if keyword.arg == "code"]
                for code in given or (node.args[:1] if status == 422 else []):
                    if isinstance(code, ast.Constant):
                        yield status, str(code.value)
            elif isinstance(node, ast.ClassDef):
                constants: dict[str, Any] = {
                    getattr(line.targets[0], "id", ""): line.value.value
                    for line in node.body
                    if isinstance(line, ast.Assign) and isinstance(line.value, ast.Constant)
                }
                if {"status", "code"} <= constants.keys():
                    yield constants["status"], constants["code"]
