from typing import Any, TypedDict

from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.models.campaign import Campaign, Member
from campaign.models.fields import GameText, Json, Ref, Refs, RowKey, RowKeys

# The kind of an entry that only holds changes for its `root`, and is shown to nobody.
PART = "part"


class UndoRight(models.TextChoices):
    ACTOR = "actor"
    GM = "gm"
    NOBODY = "nobody"


class Change(TypedDict):
    """Columns of one row, with None for no row. An old entry lacks the columns that were added after it."""

    row: RowKey
    before: dict[str, object] | None
    after: dict[str, object] | None


class Read(TypedDict):
    """The columns of one row that an action read or set, apart from `Recorded.always_read`."""

    row: RowKey
    columns: list[str]


class SearchIndex(models.Index):
    """Lets SQLite search the words without reading whole entries, which are ten times as long.

    PostgreSQL cannot index long text, so there it has only its first column.
    """

    def create_sql(self, model: Any, schema_editor: Any, using: str = "", **options: Any) -> Any:
        columns = self.fields if schema_editor.connection.vendor == "sqlite" else self.fields[:1]
        return models.Index(fields=columns, name=self.name).create_sql(model, schema_editor, using, **options)


class Entry(models.Model):
    """One action in a campaign's history. Only `undone`, who may see it, and a post's words ever change."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=40)
    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    actor_name = models.CharField(max_length=200, blank=True)
    session = models.PositiveIntegerField(default=0)
    scene = Ref(to="scene")
    heroes = Refs(to="hero")
    # The `seq` of the roll that a re-roll, Edge, settling or narration belongs to, or of a part's entry.
    root = models.PositiveIntegerField(null=True, blank=True)
    # A hidden entry is for the GMs and the members in its audience.
    hidden = models.BooleanField(default=False)
    audience = Refs(to="member")
    undo_right = models.CharField(max_length=10, choices=UndoRight, default=UndoRight.ACTOR)
    undone = models.BooleanField(default=False)
    text = GameText(longest=None)
    # The entry's words, as `campaign.search.fold` leaves them.
    words = GameText(blank=True, longest=None)
    # Its keys come from every app, so `boonkeeper.entry_data` declares them.
    data = models.JSONField(default=dict, blank=True)
    # For undo, and never shown: each row changed or relied on, and each change.
    touched = RowKeys(blank=True)
    changes = Json(holds=list[Change], default=list, blank=True)
    # None in an entry from before columns were noted, which relies on all of each row in `touched`.
    reads = Json(holds=list[Read] | None, null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seq"], name="one_entry_a_number")]
        indexes = [
            models.Index(fields=["campaign", "scene", "seq"]),
            models.Index(fields=["campaign", "session", "seq"]),
            models.Index(fields=["campaign", "root"]),
            SearchIndex(fields=["campaign", "seq", "words"], name="entry_search"),
        ]

    @classmethod
    def seen_by(cls, member: Member) -> QuerySet["Entry"]:
        entries = cls._default_manager.filter(campaign_id=member.campaign_id).defer(
            "words", "touched", "changes", "reads"
        )
        if member.is_gm:
            return entries.exclude(kind=PART)
        return entries.filter(Q(hidden=False) | Q(audience__has=member.id))

    def is_seen_by(self, member: Member) -> bool:
        return member.is_gm or not self.hidden or member.id in self.audience

    def may_be_undone_by(self, member: Member) -> bool:
        if self.undone or self.undo_right == UndoRight.NOBODY:
            return False
        return member.is_gm or (self.undo_right == UndoRight.ACTOR and self.actor_id == member.id)
