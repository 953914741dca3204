"""Reading the history."""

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
    wanted = {"seq__gt": after, "scene": scene, "session": session, "heroes__has": hero, "kind": kind or None}
    wanted["data__character"] = character
    entries = Entry.seen_by(member).filter(
        holding(q), **{name: value for name, value in wanted.items() if value is not None}
    )
    return entries.order_by("-seq" if after is None else "seq")
