"""The API's event streams. An ordinary view decides who may listen, then hands the stream over to the `hub`.

An open stream holds no thread and no database connection.
"""

from dataclasses import dataclass
from datetime import datetime

from django.http import HttpRequest, HttpResponse

from campaign.models import Member, Token

# Where the gateway looks for a stream, in the request's ASGI scope.
HANDOVER = "boonkeeper.stream"
EVENT_STREAM = "text/event-stream; charset=utf-8"


@dataclass(eq=False, kw_only=True)
class Stream:
    """One listener: how much it has been told, and what its right to listen rests on."""

    campaign_id: int
    seq: int
    # The ids of a member, and of the account that sat in that seat.
    seat: tuple[int, int | None]
    token_id: int
    expires_at: datetime | None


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
    return hand_over(request, stream, ": open\n\n", EVENT_STREAM)


def hand_over(request: HttpRequest, listener: object, greeting: str, content_type: str) -> HttpResponse:
    """The start of a reply, which the gateway leaves open for this listener."""
    # Under `runserver` and Django's test client there is no scope, so the stream ends after its greeting.
    if request.method == "GET" and "asgi.scope" in request.META:
        request.META["asgi.scope"][HANDOVER] = listener
    unbuffered = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    return HttpResponse(greeting, content_type, headers=unbuffered)
