"""Where a page asks to be kept up to date: `?piece=URL&digest=…` for each piece, and `&poll=` for a poll."""

from collections.abc import Callable
from copy import copy
from functools import partial
from itertools import zip_longest

from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from boonkeeper.live import rooms
from boonkeeper.live.screens import Room, Screen, Seat
from boonkeeper.live.streams import EVENT_STREAM, hand_over
from campaign.errors import BadInput
from campaign.models import Member
from campaign.web.pages import page, refusal_page

# A page must not have a piece for each row of a list that can outgrow this.
MOST_PIECES = 40


@require_safe
@page()
def live(request: HttpRequest, member: Member) -> HttpResponse:
    find_seat = partial(_seat_of, request, member.campaign_id)
    return watch(request, member.campaign_id, f"session {request.session.session_key}", find_seat)


def _seat_of(request: HttpRequest, campaign_id: int) -> Seat | None:
    """As a new request would find it, so that signing out or a new password ends the stream too."""
    again = copy(request)
    again.session = type(request.session)(request.session.session_key)
    user = get_user(again)
    session = Session.objects.filter(pk=again.session.session_key)
    until = session.values_list("expire_date", flat=True).first()
    if not (user.is_authenticated and until):
        return None
    # These two change all the time. Deferred, they count only for a piece that reads them.
    seats = Member.objects.select_related("campaign").defer("campaign__seq", "campaign__pulse")
    member = seats.filter(campaign=campaign_id, user=user.pk, gone=False).first()
    return Seat(member, until) if member else None


def watch(
    request: HttpRequest, campaign_id: int, viewer: str, find_seat: Callable[[], Seat | None]
) -> HttpResponse:
    """The page is sent its changed pieces for as long as `find_seat` finds one."""
    urls = request.GET.getlist("piece")
    if len(urls) > MOST_PIECES:
        return refusal_page(request, BadInput("piece", f"A page can follow at most {MOST_PIECES} pieces."))
    shown = dict(zip_longest(urls, request.GET.getlist("digest")[: len(urls)], fillvalue=""))
    screen = Screen(request, campaign_id, viewer, find_seat, shown, request.GET.getlist("patient"))
    if "poll" not in request.GET:
        return hand_over(request, rooms.Watch(screen), "retry: 1000\n\n", EVENT_STREAM)
    if "asgi.scope" not in request.META:
        # Under `runserver` nothing can be held open, so the page asks every second.
        return HttpResponse(rooms.message(screen.look(Room(campaign_id))), "application/json")
    seconds = rooms.LONG_POLL_SECONDS if request.GET["poll"] == "long" else 0
    return hand_over(request, rooms.Watch(screen, seconds), "", "application/json")
