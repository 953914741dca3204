from django.db import models
from django.db.models import Q

from campaign.models import Concealable, GameText, Member, Picture, Versioned, Viewer
from campaign.search import fold
from wiki.links import as_lines, handle, linked_handles


class NoteKind(models.TextChoices):
    PERSON = "person"
    PLACE = "place"
    THREAD = "thread"
    OTHER = "other"


class Note(Concealable, Versioned):
    """A Markdown page of the campaign's notes."""

    title = models.CharField(max_length=200)
    kind = models.CharField(max_length=10, choices=NoteKind, default=NoteKind.OTHER)
    text = models.TextField(blank=True)
    gm_note = GameText(blank=True, gm_only=True)
    hidden = models.BooleanField(default=False)
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    image = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")

    # The rest is for look-ups. Each has a twin for the GM, so that no player's query touches a secret.
    words = GameText(blank=True, longest=None)
    gm_words = GameText(blank=True, gm_only=True, longest=None)
    # The handles that it links to, one a line.
    links = GameText(blank=True, longest=None)
    gm_links = GameText(blank=True, gm_only=True, longest=None)
    # The handles of its earlier titles, so that renaming breaks no link. The twin's were had in secret.
    aliases = GameText(blank=True, longest=None)
    gm_aliases = GameText(blank=True, gm_only=True, longest=None)

    most = 5_000

    class Meta:
        # The name that it has in every released database.
        db_table = "world_note"

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        return Q(hidden=False)

    def index(self) -> None:
        """Call after changing the text."""
        self.words, self.gm_words = fold(f"{self.title}\n{self.text}"), fold(self.gm_note)
        self.links = as_lines(linked_handles(self.text))
        self.gm_links = as_lines(linked_handles(self.gm_note))

    def former_handles(self, member: Member) -> list[str]:
        known = self.aliases + (self.gm_aliases if member.is_gm else "")
        return [alias for alias in known.split("\n") if alias]

    @property
    def handle(self) -> str:
        return handle(self.title)
