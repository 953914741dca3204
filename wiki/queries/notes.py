"""Reading notes. What is the GM's alone enters no query that is made for a player."""

from collections.abc import Iterable

from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat

from campaign.models import Member
from campaign.search import holding
from wiki.models import Note, NoteKind


def list_notes(member: Member, *, kind: str = "", q: str = "") -> QuerySet[Note]:
    """List the campaign's notes, oldest first."""
    notes = Note.seen_by(member).defer(*Note.derived)
    both = Concat("words", Value("\n"), "gm_words", output_field=TextField())
    notes = notes.alias(readable=both if member.is_gm else F("words")).filter(holding(q, "readable"))
    return notes.filter(kind=kind) if kind else notes


def with_all_inside(member: Member, note_ids: Iterable[int | None]) -> set[int]:
    """Those pages and all under them. The way down leads only through pages that the member may see."""
    found: set[int] = set()
    pages = Note.seen_by(member).values_list("id", flat=True)
    level = set(pages.filter(pk__in=list(filter(None, note_ids))))
    while level:
        found |= level
        level = set(pages.filter(parent__in=level)) - found
    return found


def open_threads(member: Member) -> QuerySet[Note]:
    """The newest first."""
    threads = Note.seen_by(member).filter(kind=NoteKind.THREAD, resolved=False)
    return threads.only("title", "summary", "hidden").reverse()
