"""What every page of a campaign starts with: who is looking, and may they."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from campaign.access import seat_for, visible_row
from campaign.errors import Forbidden, NotFound
from campaign.models import Campaign, Member, System
from campaign.recording.guards import Guard
from campaign.recording.secrecy import onlooker
from campaign.web.fields import Name
from campaign.web.problems import REFUSALS, describe

View = Callable[..., HttpResponseBase]


def page(
    on: Any = Campaign, *, gm: bool = False, system: System | None = None, shared: bool = False
) -> Callable[[View], View]:
    """`view(request, member, [row,] **other_path_parts)`, for a path whose `<int:id>` is a row of `on`.

    Templates find the viewer as `request.member`. With `?as=<member id>` a GM gets just what that member
    would, and `request.viewed_by` is the GM. A `shared` page is drawn for a player as for an onlooker, so
    that one drawing serves all their screens.
    """
    guard = Guard(gm, system)

    def decorate(view: View) -> View:
        def for_member(request: Any, member: Member, id: int, **parts: Any) -> HttpResponseBase:
            """Live pieces come in here, as their member is already known."""
            request.member = member
            try:
                if on is Campaign and id != member.campaign_id:
                    raise NotFound
                if member.is_gm and (other := request.GET.get("as", "")).isdecimal():
                    if request.method not in ("GET", "HEAD"):
                        raise Forbidden("Nothing can be changed while you view as someone else.")
                    request.viewed_by = member
                    member = request.member = visible_row(member, Member, int(other[:18]))
                    member.campaign = request.viewed_by.campaign
                if shared and not member.is_gm:
                    member = request.member = onlooker(member.campaign)
                row = [] if on is Campaign else [visible_row(member, on, id)]
                guard.check(member)
                return view(request, member, *row, **parts)
            except REFUSALS as error:
                return refusal_page(request, error)

        @wraps(view)
        def guarded(request: Any, id: int, **parts: Any) -> HttpResponseBase:
            try:
                member = seat_for(request.user, on, id)
            except NotFound as error:
                return _without_a_seat(request, id if on is Campaign else None, error)
            response = for_member(request, member, id, **parts)
            is_players_row = on is not Campaign and not member.is_gm
            if (
                response.status_code == 404
                and is_players_row
                and not on.seen_by(member).filter(pk=id).exists()
            ):
                # With the campaign's masthead around it, a secret would not look like a missing row.
                del request.member
                return _without_a_seat(request, None, NotFound())
            return response

        vars(guarded).update(on=on, shared=shared, for_member=for_member)
        whole = login_required(never_cache(guarded))
        # A decorator around this one inherits its attributes. `as_piece` tells the two apart.
        vars(whole).update(as_piece=whole)
        return whole

    return decorate


def _without_a_seat(request: HttpRequest, campaign_id: int | None, error: NotFound) -> HttpResponse:
    """Tells a former member why, but not which campaign holds a row, or that any does."""
    former = Member.objects.filter(user=request.user.pk, gone=True)
    seats = {seat.campaign_id: seat for seat in former.only("campaign", "removed_at")}
    if request.headers.get("HX-Request") or not seats or campaign_id not in (None, *seats):
        return refusal_page(request, error)
    context = {"seat": seats.get(campaign_id or 0), "detail": error.detail}
    return render(request, "campaign/unseated.html", context, status=404)


def refusal_page(request: HttpRequest, error: Exception) -> HttpResponse:
    status, body = describe(error)
    if request.headers.get("HX-Request"):
        return JsonResponse(body, status=status)
    return render(request, "refusal.html", {"status": status, **body}, status=status)


def typed_line(request: HttpRequest, name: str) -> str:
    """A line of text from the query string, made safe to look up."""
    return request.GET.get(name, "").replace("\0", "").strip()[: Name.longest]


def typed_id(request: HttpRequest, name: str) -> int:
    """A whole number from the query string, or else 0."""
    typed = request.GET.get(name, "")[:18]
    return int(typed) if typed.isdecimal() else 0
