"""Serves routes as the REST API. Each is reversed as `api:<name>`."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponseBase
from django.urls import URLPattern, path
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.errors import Forbidden
from campaign.web.calls import Call
from campaign.web.routes import Route


def api_urls(routes: list[Route]) -> list[URLPattern]:
    by_path: dict[str, list[Route]] = {}
    for route in routes:
        by_path.setdefault(route.path, []).append(route)
    urls = []
    for route_path, sharing in by_path.items():
        methods = {route.method.lower(): _method(route) for route in sharing}
        view = type("RouteView", (APIView,), methods).as_view()  # type: ignore[attr-defined]
        urls += [path(route_path, view, name=route.name) for route in sharing]
    return urls


def _method(route: Route) -> Callable[..., HttpResponseBase]:
    def method(view: APIView, request: Any, **parts: Any) -> HttpResponseBase:
        if route.writes and request.auth.read_only:
            raise Forbidden("This token is read-only.")
        call = Call(route, request._request, request.user, parts, request.auth)
        reply = call.answer(lambda: request.query_params if route.method == "GET" else request.data or {})
        return reply if isinstance(reply, HttpResponseBase) else Response(reply, route.status)

    return method
