from django.http import HttpRequest, HttpResponse

from boonkeeper.live import streams
from campaign.errors import BadInput
from campaign.models import Campaign, Member, Token
from campaign.web.fields import LARGEST_ID, Body, Number
from campaign.web.routes import get


class EventsFrom(Body):
    after = Number(
        0, LARGEST_ID, required=False, help_text="Start past this entry. Last-Event-ID overrides it."
    )


def follow_events(
    member: Member, *, request: HttpRequest, token: Token, after: int | None = None
) -> HttpResponse:
    """Follow the history as server-sent events.

    There is one event for each entry that you may see: `id` is its `seq`, and `data` its JSON. The stream
    resumes after the header `Last-Event-ID`, or starts from now. It ends when your seat or your token does.
    """
    if last := request.headers.get("Last-Event-ID", "").strip():
        if not last.isdecimal() or len(last) > 19:
            raise BadInput("Last-Event-ID", "Last-Event-ID must be the number of a history entry.")
        after = int(last)
    return streams.entries(request, member, token, after)


ROUTES = [
    get(
        "campaigns/<int:id>/events/",
        follow_events,
        on=Campaign,
        body=EventsFrom,
        wants=("request", "token"),
        media="text/event-stream",
    ),
]
