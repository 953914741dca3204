"""Reading the history."""

from typing import Any

from django.db.models import QuerySet

from campaign.models import Entry, Member
from campaign.search import holding


def list_history(
    member: Member,
    *,
    after: int | None = None,
    scene: int | None = None,
    session: int | None = None,
    hero: int | None = None,
    character: int | None = None,
    kind: str = "",
    q: str = "",
) -> QuerySet[Entry]:
    """The history, newest first. With `after`, the entries past that number, oldest first."""
    wanted: dict[str, Any] = {
        "seq__gt": after,
        "scene": scene,
        "session": session,
        "heroes__has": hero,
        "kind": kind or None,
    }
    wanted["data__character"] = character
    if words := holding(q):
        # A query of its own, so that the index alone can answer it.
        wanted["seq__in"] = Entry.objects.filter(words, campaign=member.campaign_id).values("seq")
    entries = Entry.seen_by(member).filter(
        **{name: value for name, value in wanted.items() if value is not None}
    )
    return entries.order_by("-seq" if after is None else "seq")
