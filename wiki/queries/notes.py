"""Reading notes. What is the GM's alone enters no query that is made for a player."""

from functools import cache, cached_property
from urllib.parse import urlencode

from django.db.models import F, Q, QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.urls import reverse
from django.utils.safestring import SafeString

from campaign.models import Member
from campaign.search import holding
from wiki.links import handle
from wiki.markdown import Renderer
from wiki.models import Link, Note, Secret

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
        self._renderer = Renderer(cache(self._locate))

    @cached_property
    def notes(self) -> list[Note]:
        """Headings only, by title."""
        notes = Note.seen_by(self.member).only(*HEADING, "aliases", "gm_aliases")
        return sorted(notes, key=lambda note: note.handle)

    @cached_property
    def _by_handle(self) -> dict[str, Note]:
        # The last one wins: a present title over a former one, a table page over a secret, then the oldest.
        ranked = sorted(self.notes, key=lambda note: (note.hidden, note.id), reverse=True)
        former = {alias: note for note in ranked for alias in note.former_handles(self.member)}
        return former | {note.handle: note for note in ranked}

    def find(self, title: str) -> Note | None:
        return self._by_handle.get(handle(title))

    def html(self, text: str) -> SafeString:
        return self._renderer.html(text)

    def backlinks(self, note_id: int) -> QuerySet[Note]:
        """The notes that link to this one, in text that the member can read."""
        names = [name for name, note in self._by_handle.items() if note.id == note_id]
        links = Link.objects.filter(campaign=self.member.campaign_id, handle__in=names)
        if not self.member.is_gm:
            links = links.filter(Q(secret=None) | Q(secret__in=Secret.seen_by(self.member)), gm_only=False)
        return list_notes(self.member).filter(pk__in=links.values("note")).exclude(pk=note_id)

    def _locate(self, title: str) -> tuple[str, bool]:
        if note := self.find(title):
            return reverse("note", args=[note.id]), True
        return f"{self._new_note}?{urlencode({'title': title})}", False

    @cached_property
    def _new_note(self) -> str:
        return reverse("new_note", args=[self.member.campaign_id])
