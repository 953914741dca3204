"""Event streams. An ordinary view decides who may listen, then hands the stream over to the `hub`.

An open stream holds no thread and no database connection.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest, HttpResponse

from campaign.models import Campaign, Member, Token

# Where the gateway looks for a stream, in the request's ASGI scope.
HANDOVER = "boonkeeper.stream"


@dataclass(eq=False, kw_only=True)
class Stream:
    """One listener: how much it has been told, and what its right to listen rests on."""

    campaign_id: int
    seq: int
    # Only a doorbell has one. It says that something happened, and never what.
    pulse: int | None = None
    # The ids of a member, and of the account that sat in that seat.
    seat: tuple[int, int | None] | None = None
    token_id: int | None = None
    expires_at: datetime | None = None
    still_allowed: Callable[[], bool] | None = None

    @property
    def is_doorbell(self) -> bool:
        return self.pulse is not None


def entries(request: HttpRequest, member: Member, token: Token, after: int | None) -> HttpResponse:
    """Each entry past `after` that the member may see, or each from now on."""
    now = member.campaign.seq
    stream = Stream(
        campaign_id=member.campaign_id,
        # A tool may know of more entries than there are, after a backup was restored.
        seq=now if after is None else min(after, now),
        seat=(member.pk, member.user_id),
        token_id=token.pk,
        expires_at=token.expires_at,
    )
    return _hand_over(request, stream, ": open\n\n")


def doorbell(
    request: HttpRequest,
    campaign: Campaign,
    *,
    member: Member | None = None,
    still_allowed: Callable[[], bool] | None = None,
) -> HttpResponse:
    """The response for a page that showed `?seq=N&pulse=N`: `changed`, `drafted`, `ping` and at last `gone`.

    It lasts while `member` keeps the seat, or while `still_allowed()`. That may query the database, and is
    asked whenever the campaign wakes and at each ping.
    """

    def shown(name: str) -> int:
        typed = request.GET.get(name, "")
        return int(typed[:18]) if typed.isdecimal() else getattr(campaign, name)

    stream = Stream(
        campaign_id=campaign.pk,
        seq=shown("seq"),
        pulse=shown("pulse"),
        seat=(member.pk, member.user_id) if member else None,
        still_allowed=still_allowed,
    )
    return _hand_over(request, stream, "retry: 1000\n\n")


def _hand_over(request: HttpRequest, stream: Stream, greeting: str) -> HttpResponse:
    # Under `runserver` and Django's test client there is no scope, so the stream ends after its greeting.
    if request.method == "GET" and "asgi.scope" in request.META:
        request.META["asgi.scope"][HANDOVER] = stream
    unbuffered = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    return HttpResponse(greeting, "text/event-stream; charset=utf-8", headers=unbuffered)
