"""Reading play sessions: their entries, their days, and who came."""

from django.db.models import Case, OuterRef, QuerySet, Subquery, When

from campaign.models import Entry, Member, PlaySession
from campaign.recording.kinds import TableEntry

# What a list of play sessions has no use for.
UNLISTED = ("words", "gm_words", "gm_note")


def dated_sessions(member: Member) -> QuerySet[PlaySession]:
    """In the story's order. Each has `began_at`: the time of its first entry, or None if it has none."""
    its_entries = Entry.objects.filter(campaign=member.campaign_id, session=OuterRef("number")).order_by(
        "seq"
    )
    began_at = Case(When(written_in=False, then=Subquery(its_entries.values("at")[:1])))
    sessions = PlaySession.seen_by(member).defer(*UNLISTED).order_by("number")
    return sessions.annotate(began_at=began_at)  # type: ignore[no-redef]


def entries_of(session: PlaySession) -> QuerySet[Entry]:
    """Whoever may see them, and with what came between its end and the next play session."""
    if session.written_in:
        return Entry.objects.none()
    # One that was renumbered has entries under its earlier number too.
    before = PlaySession.objects.filter(
        campaign=session.campaign_id, written_in=False, number__lt=session.number
    )
    previous = before.order_by("-number").values_list("number", flat=True).first() or 0
    history = Entry.objects.filter(campaign=session.campaign_id)
    if previous + 1 == session.number:
        return history.filter(session=session.number).order_by("seq")
    return history.filter(session__range=(previous + 1, session.number)).order_by("session", "seq")


def while_open(session: PlaySession) -> QuerySet[Entry]:
    """Its entries up to its end."""
    entries = entries_of(session)
    end = entries.filter(kind=TableEntry.SESSION_ENDED, undone=False).values_list("seq", flat=True).first()
    return entries.filter(seq__lte=end) if end else entries


def seats_at(member: Member, session: PlaySession) -> list[Member]:
    """Those who had a seat at the time, whether or not they came. For one that was written in, today's."""
    if session.written_in:
        return Member.list_for(member)
    numbers = while_open(session).values_list("seq", flat=True)
    first, last = numbers.first() or 0, numbers.last() or 0
    # Taking a seat is a member's first entry, and entries get their ids in order.
    joined = Entry.objects.filter(actor=OuterRef("pk")).order_by("id").values("seq")[:1]
    seats = Member.seen_by(member, even_gone=True).annotate(joined=Subquery(joined))
    return [
        seat
        for seat in seats
        if (session.open or (seat.joined or 0) <= last) and not (seat.gone and seat.removed_at < first)
    ]
