"""The API's schema and reference, which need no sign-in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import get_script_prefix
from django.views.decorators.csrf import csrf_exempt

from boonkeeper.api_docs.served import index, schema_text
from campaign.web.problems import json_response


@csrf_exempt
def schema(request: HttpRequest) -> HttpResponse:
    if refusal := _unless_reading(request):
        return refusal
    as_json = (
        request.GET.get("format", "json" if "json" in request.headers.get("Accept", "") else "") == "json"
    )
    media = "application/json" if as_json else "application/vnd.oai.openapi; charset=utf-8"
    return HttpResponse(schema_text(as_json, get_script_prefix()), content_type=media)


@csrf_exempt
def docs(request: HttpRequest) -> HttpResponse:
    return _unless_reading(request) or render(request, "api_docs/docs.html", {"chapters": index()})


def _unless_reading(request: HttpRequest) -> HttpResponse | None:
    if request.method in ("GET", "HEAD"):
        return None
    response = json_response({"code": "method_not_allowed", "detail": "This can only be read."}, 405)
    response["Allow"] = "GET, HEAD"
    return response
