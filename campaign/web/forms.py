"""Serves each write to the pages' forms, with a session and CSRF. Each is reversed as `do:<name>`.

The reply is the API's. `static/js` shows a refusal beside the form, which keeps what was typed.
"""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from accounts.models import User
from campaign.web.answering import answer
from campaign.web.calls import Call
from campaign.web.problems import REFUSALS, describe
from campaign.web.routes import Route


def form_urls(routes: list[Route]) -> list[URLPattern]:
    # A form can only POST, so the method goes into the path.
    endings = {"POST": "", "PATCH": "edit/", "DELETE": "delete/"}
    return [
        path(route.path + endings[route.method], _view(route), name=route.name)
        for route in routes
        if route.writes
    ]


def _view(route: Route) -> Callable[..., HttpResponseBase]:
    @require_POST
    def view(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if not isinstance(request.user, User):
            signed_out = {"code": "not_authenticated", "detail": "You are signed out. Reload to sign in."}
            return JsonResponse(signed_out, status=401)
        call = Call(route, request, request.user, parts)
        try:
            reply = answer(call, lambda: _fields(request))
        except REFUSALS as error:
            status, body = describe(error)
            wait = {"Retry-After": body["retry_after"]} if "retry_after" in body else {}
            return JsonResponse(body, status=status, headers=wait)
        if isinstance(reply, HttpResponseBase):
            return reply
        response = HttpResponse(status=204) if reply is None else JsonResponse(reply, status=route.status)
        if call.member and call.member.undoable_entry:
            # For the Undo button of the toast that confirms this request.
            response["Undoable-Entry"] = call.member.undoable_entry
        return response

    return view


def _fields(request: HttpRequest) -> Any:
    fields: Any = request.POST.copy()
    fields.pop("csrfmiddlewaretoken", None)
    fields.update(request.FILES)
    return fields
