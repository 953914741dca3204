"""The table display. Whoever opens it, it is drawn for a player who is in on no secret."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.keys import digest
from boonkeeper.live.screens import Seat
from boonkeeper.live.views import watch
from boonkeeper.screens.chronicle.lines import lines_of
from boonkeeper.screens.dashboard.models import DisplayLink
from campaign.models import Member
from campaign.pictures import picture_response
from campaign.recording.history import list_history
from campaign.recording.secrecy import onlooker
from campaign.web.failures import failure
from campaign.web.pages import View, page
from frameworks.kinds import FrameworksEntry
from rulebook.harm import HARM_WEDGES
from scenes.kinds import RollEntry
from scenes.models import Challenge
from scenes.queries.board import Board, lasting_clocks, running_scenes
from scenes.queries.showings import showing_on_display
from scenes.queries.travels import Presence, pins_with_presence
from wiki.reader import Reader

ROLLS = (RollEntry.ROLL, RollEntry.ROLL_REVEALED, FrameworksEntry.CHECK)
# A roll leaves the screen once this many entries have followed it.
ROLL_LIFE = 200


def _show(request: Any, viewer: Member, stream: str, key: str = "") -> HttpResponseBase:
    request.member = viewer
    # Counted in entries that it may see, or a hidden one could be what takes a roll off the screen.
    recent = list_history(viewer).filter(pk__in=list_history(viewer).values("pk")[:ROLL_LIFE], undone=False)
    showing = showing_on_display(viewer)
    pins = pins_with_presence(viewer, showing.note_id) if showing and showing.is_of_a_map else []
    # Later ones lie on top: the party's, and before them the oldest, as on the map's own page.
    pins.sort(key=lambda each: ((None, Presence.VISITED, Presence.HERE).index(each[1]), -each[0].id))
    context = {
        "campaign": viewer.campaign,
        "boards": [Board(viewer, scene) for scene in running_scenes(viewer)],
        "showing": showing,
        "pins": pins,
        "legend": sorted({presence for _, presence in pins if presence}),
        "lasting_clocks": lasting_clocks(viewer),
        "latest": lines_of(viewer, list(recent.filter(kind__in=ROLLS)[:1])),
        "favor_cap": viewer.campaign.rules.favor_cap,
        "reserve_cap": viewer.campaign.rules.favor_reserve_cap,
        "wedges": HARM_WEDGES,
        "stream": stream,
        "key": key,
        "reader": Reader(viewer, links=False),
    }
    return render(request, "dashboard/display.html", context)


@page()
def display(request: HttpRequest, member: Member) -> HttpResponseBase:
    return _show(request, onlooker(member.campaign), reverse("live", args=[member.campaign_id]))


def _gone(request: HttpRequest) -> HttpResponseBase:
    return failure(request, 404, "not_found", "This link shows nothing now. Ask your table for a new one.")


def _by_link(view: Callable[..., HttpResponseBase]) -> View:
    @wraps(view)
    def opened(request: HttpRequest, key: str, **parts: Any) -> HttpResponseBase:
        # With the counters deferred, an action that the display does not show leaves this row as it was.
        links = DisplayLink.objects.select_related("campaign").defer("campaign__seq", "campaign__pulse")
        link = links.filter(digest=digest(key)).first()
        return view(request, link, **parts) if link else _gone(request)

    vars(opened).update(opens_by_link=True)
    return never_cache(opened)


@_by_link
def shared_display(request: HttpRequest, link: DisplayLink) -> HttpResponseBase:
    return _show(request, onlooker(link.campaign), reverse("shared_display_live", args=[link.key]), link.key)


@_by_link
def shared_display_live(request: HttpRequest, link: DisplayLink) -> HttpResponseBase:
    def find_seat() -> Seat | None:
        return Seat(member=None) if DisplayLink.objects.filter(digest=link.digest).exists() else None

    return watch(request, link.campaign_id, f"link {link.digest}", find_seat)


def _pictures_on_display(viewer: Member) -> set[int | None]:
    scenes, showing = running_scenes(viewer), showing_on_display(viewer)
    portraits = Challenge.seen_by(viewer).filter(scene__in=scenes).values_list("image", flat=True)
    return {*(scene.image_id for scene in scenes), *portraits, showing.shown_picture if showing else None}


@_by_link
def shared_display_image(request: HttpRequest, link: DisplayLink, picture: int) -> HttpResponseBase:
    shown = picture in _pictures_on_display(onlooker(link.campaign))
    return picture_response(picture) if shown else _gone(request)
