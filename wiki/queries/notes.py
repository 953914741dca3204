"""Reading notes. What is the GM's alone enters no query that is made for a player."""

from functools import cached_property

from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.utils.safestring import SafeString

from campaign.models import Member
from campaign.search import holding
from wiki.models import Note
from wiki.reader import Reader

HEADING = ("title", "kind", "hidden", "image")


def list_notes(member: Member, *, kind: str = "", q: str = "") -> QuerySet[Note]:
    """List the campaign's notes, oldest first."""
    notes = Note.seen_by(member).defer("words", "gm_words")
    both = Concat("words", Value("\n"), "gm_words", output_field=TextField())
    notes = notes.alias(readable=both if member.is_gm else F("words")).filter(holding(q, "readable"))
    return notes.filter(kind=kind) if kind else notes


class Shelf:
    """The notes that one member can see, as the ends of links."""

    def __init__(self, member: Member) -> None:
        self.member = member
        self._reader = Reader(member)

    @cached_property
    def notes(self) -> list[Note]:
        """Headings only, by title."""
        notes = Note.seen_by(self.member).only(*HEADING, "aliases", "gm_aliases")
        return sorted(notes, key=lambda note: note.handle)

    def html(self, text: str) -> SafeString:
        return self._reader.html(text)

    def backlinks(self, note_id: int) -> QuerySet[Note]:
        return self._reader.finder.backlinks(note_id)
