from collections.abc import Mapping
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.models import GameRow, Viewer
from wiki.models.notes import Note


class Pin(GameRow):
    """A spot on a page's main picture, which makes that a map. It has a page, a label or both."""

    map = models.ForeignKey(Note, models.CASCADE, related_name="pin_rows")
    # Shares of the picture's width and height, from its top left. So another picture can take its place.
    x = models.FloatField()
    y = models.FloatField()
    note = models.ForeignKey(Note, models.CASCADE, null=True, blank=True, related_name="+")
    label = models.CharField(max_length=200, blank=True)
    hidden = models.BooleanField(default=False)
    # If it was imported: a digest of what it stood for, and whether it is still as the import left it.
    source_digest = models.CharField(max_length=32, blank=True, default="")
    follows_source = models.BooleanField(default=False)

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        def is_known(page: str) -> Q:
            return Q(Exists(Note.seen_by(player).filter(pk=OuterRef(page))))

        return Q(hidden=False) & is_known("map") & (Q(note=None) | is_known("note"))

    @classmethod
    def seen_by(cls, member: Viewer, *, even_gone: bool = False) -> QuerySet[Self]:
        """A pin goes when its map or its page is removed, and is back when that is undone."""
        pins = super().seen_by(member, even_gone=even_gone)
        return pins.filter(Q(note=None) | Q(note__gone=False), map__gone=False)

    @classmethod
    def is_gms_note(cls, before: Mapping[str, object] | None) -> bool:
        """Only the GM has a pin's entries, so none of them may be what refuses a player's undo."""
        return True

    @property
    def name(self) -> str:
        return self.label or (self.note.title if self.note else "")

    @property
    def bearing(self) -> str:
        """Which ninth of the picture it is in, for those who cannot see that."""
        down = "top" if self.y < 1 / 3 else "bottom" if self.y > 2 / 3 else ""
        across = "left" if self.x < 1 / 3 else "right" if self.x > 2 / 3 else ""
        return f"{down} {across}".strip() or "middle"

    @property
    def is_secret(self) -> bool:
        """The table does not see it, though it may see the map."""
        return self.hidden or bool(self.note and self.note.hidden)
