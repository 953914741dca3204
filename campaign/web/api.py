"""Serves routes as the REST API. Each is reversed as `api:<name>`."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import URLPattern, is_valid_path, path
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import NotAcceptable
from rest_framework.renderers import JSONRenderer
from rest_framework.views import APIView

from campaign.web.answering import answer
from campaign.web.calls import Call
from campaign.web.parsers import read_input
from campaign.web.problems import json_response
from campaign.web.routes import Route


class RouteView(APIView):
    """The routes that share one path. Each has one media type, so nothing is negotiated."""

    routes: dict[str, Route] = {}
    http_method_names = ["get", "head", "post", "patch", "delete"]

    def perform_content_negotiation(self, request: Any, force: bool = False) -> Any:
        return JSONRenderer(), JSONRenderer.media_type

    def finalize_response(self, request: Any, response: Any, *args: Any, **kwargs: Any) -> Any:
        response.setdefault("Cache-Control", "no-store")
        if response.status_code == 405:
            response["Allow"] = ", ".join(self.allowed_methods)
        return response


def api_urls(routes: list[Route]) -> list[URLPattern]:
    by_path: dict[str, dict[str, Route]] = {}
    for route in routes:
        by_path.setdefault(route.path, {})[route.method] = route
    urls = []
    for route_path, sharing in by_path.items():
        methods = {method.lower(): _method(route) for method, route in sharing.items()}
        view = type("RouteView", (RouteView,), {"routes": sharing, **methods}).as_view()  # type: ignore[attr-defined]
        urls += [path(route_path, view, name=route.name) for route in sharing.values()]
    return urls


def _method(route: Route) -> Callable[..., HttpResponseBase]:
    def method(view: APIView, request: Any, **parts: Any) -> HttpResponseBase:
        plain = request._request
        if route.reply and not route.media and not _accepts_json(plain):
            raise NotAcceptable("This route answers in JSON. Send Accept: application/json.")
        call = Call(route, plain, request.user, parts, request.auth)
        reply = answer(call, lambda: read_input(plain, route))
        if isinstance(reply, HttpResponseBase):
            return reply
        return HttpResponse(status=204) if reply is None else json_response(reply, route.status)

    return method


def _accepts_json(request: HttpRequest) -> bool:
    accept = request.META.get("HTTP_ACCEPT", "").lower()
    return not accept or "*/*" in accept or "json" in accept or "application/*" in accept


@csrf_exempt
def unknown_path(request: HttpRequest) -> HttpResponse:
    """Whatever else is asked for under /api/. It never redirects, as clients turn that into a GET."""
    match = is_valid_path(f"{request.path_info}/")
    if match and match.func is not unknown_path:
        detail = "Every path of the API ends with a slash. Add one, and send it again."
    else:
        detail = "The API has no such route. They are listed at /api/v1/docs/."
    return json_response({"code": "not_found", "detail": detail}, 404)
