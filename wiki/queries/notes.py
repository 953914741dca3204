"""Reading notes. What is the GM's alone enters no query that is made for a player."""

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


def open_threads(member: Member) -> QuerySet[Note]:
    """The newest first."""
    threads = Note.seen_by(member).filter(kind=NoteKind.THREAD, resolved=False)
    return threads.only("title", "summary", "hidden").reverse()
