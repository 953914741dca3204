"""What every page of a campaign starts with: who is looking, and may they."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from campaign.access import seat_for, visible_row
from campaign.errors import Forbidden
from campaign.models import Campaign, Member, System
from campaign.recording.guards import Guard
from campaign.web.fields import Name
from campaign.web.problems import REFUSALS, describe

View = Callable[..., HttpResponseBase]


def page(on: Any = Campaign, *, gm: bool = False, system: System | None = None) -> Callable[[View], View]:
    """`view(request, member, [row,] **other_path_parts)`, for a path whose `<int:id>` is a row of `on`.

    Templates find the viewer as `request.member`. With `?as=<member id>` a GM gets just what that member
    would, and `request.viewed_by` is the GM.
    """
    guard = Guard(gm, system)

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: Any, id: int, **parts: Any) -> HttpResponseBase:
            try:
                member = request.member = seat_for(request.user, on, id)
                if member.is_gm and (other := request.GET.get("as", "")).isdecimal():
                    if request.method not in ("GET", "HEAD"):
                        raise Forbidden("Nothing can be changed while you view as someone else.")
                    request.viewed_by = member
                    member = request.member = visible_row(member, Member, int(other[:18]))
                    member.campaign = request.viewed_by.campaign
                row = [] if on is Campaign else [visible_row(member, on, id)]
                guard.check(member)
                return view(request, member, *row, **parts)
            except REFUSALS as error:
                return refusal_page(request, error)

        guarded.on = on  # type: ignore[attr-defined]
        return login_required(never_cache(guarded))

    return decorate


def refusal_page(request: HttpRequest, error: Exception) -> HttpResponseBase:
    status, body = describe(error)
    if request.headers.get("HX-Request"):
        return JsonResponse(body, status=status)
    return render(request, "refusal.html", {"status": status, **body}, status=status)


def typed_line(request: HttpRequest, name: str) -> str:
    """A line of text from the query string, made safe to look up."""
    return request.GET.get(name, "").replace("\0", "").strip()[: Name.longest]
