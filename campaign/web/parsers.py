"""From a request's bytes to a route's raw input."""

import json
from typing import Any
from urllib.parse import unquote_to_bytes

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParserError

from campaign.errors import BadInput, Problem
from campaign.web.routes import Route
from campaign.web.strict import body_length, check_storable


class UnsupportedMedia(Problem):
    status = 415
    code = "unsupported_media_type"


class NamelessFile(BadInput):
    """Django reads a part with no `filename` as text, so its bytes are lost, or pass the limit on text."""

    def __init__(self, field: str) -> None:
        super().__init__(field, f"The form's part “{field}” has no file name. Give it one: any will do.")


def read_input(request: HttpRequest, route: Route) -> Any:
    """A GET's query string, or the body as a JSON object or a form with files."""
    if query := request.META.get("QUERY_STRING"):
        _check_query(request, query)
    if route.method == "GET":
        return request.GET
    media = request.content_type or ""
    if route.takes_files and media == "multipart/form-data":
        return _form(request, route.file_fields)
    if not body_length(request):
        return {}
    if media == "application/json" or media.endswith("+json"):
        return _json_object(request.read())
    if route.takes_files:
        raise UnsupportedMedia("Send the file in a form, with Content-Type: multipart/form-data.")
    raise UnsupportedMedia("Send the body as JSON, with Content-Type: application/json.")


def _check_query(request: HttpRequest, query: str) -> None:
    # Django would quietly replace bytes that are not UTF-8, which is how a lone surrogate arrives.
    try:
        unquote_to_bytes(query.encode("latin-1")).decode()
    except UnicodeError:
        raise BadInput("query", "The query string is not valid UTF-8.") from None
    check_storable(request.GET)


def _json_object(body: bytes) -> dict[str, Any]:
    try:
        data = json.loads(body)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput("body", f"The body is not valid JSON: look at {place}.") from None
    except UnicodeError:
        raise BadInput("body", "The body is not valid UTF-8.") from None
    except ValueError:
        raise BadInput("body", "The body holds a number out of range.") from None
    except RecursionError:
        raise BadInput("body", "The body is nested too deeply.") from None
    if not isinstance(data, dict):
        raise BadInput("body", "The body must be a JSON object.")
    return data


def _form(request: HttpRequest, file_fields: list[str]) -> Any:
    # `request.POST` is empty for any other method than POST.
    try:
        form, files = request.parse_file_upload(request.META, request)
    except (MultiPartParserError, ValueError, LookupError):
        raise BadInput("body", "The form could not be read. Send it again.") from None
    except RequestDataTooBig:
        raise NamelessFile(file_fields[0]) from None
    for name in file_fields:
        if any(form.getlist(name)):
            raise NamelessFile(name)
    request._files = files  # type: ignore[attr-defined]  # Django closes these after the response.
    fields: Any = form.copy()
    fields.update(files)
    return fields
