from datetime import date, datetime
from typing import Self, TypedDict

from django.db import models
from django.db.models import QuerySet

from campaign.models.fields import GameText, Json, Refs, RowKey
from campaign.models.gms_part import WithGmsPart
from campaign.search import searchable


class DraftedLine(TypedDict):
    """A line that a summary has kept from its draft, and what the line tells of."""

    # Its place in the summary, counting from 0.
    line: int
    entries: list[int]
    rows: list[RowKey]


class PlaySession(WithGmsPart):
    number = models.PositiveIntegerField()
    open = models.BooleanField(default=True)
    absent = Refs(to="member")
    # It was played away from here, so no entry belongs to it.
    written_in = models.BooleanField(default=False)

    title = models.CharField(max_length=200, blank=True, default="")
    # As 2026-03-14, since a recorded row holds only what JSON can. Blank for the day of its first entry.
    played_on = models.CharField(max_length=10, blank=True, default="")
    # Blank while the draft stands in for it. Never show it as it is: see `campaign.summaries`.
    summary = models.TextField(blank=True, default="")
    drafted_lines: "models.JSONField[list[DraftedLine], list[DraftedLine]]" = Json(
        holds=list[DraftedLine], default=list, blank=True
    )
    gm_note = GameText(blank=True, default="", gm_only=True)

    # For search and backlinks. The GM's words are apart, so that no player's query touches a secret.
    words = GameText(blank=True, default="", longest=None)
    gm_words = GameText(blank=True, default="", gm_only=True, longest=None)

    # Set by the query that lists play sessions: the time of its first entry.
    began_at: datetime | None

    derived = ("words", "gm_words")

    class Meta:
        verbose_name = "play session"
        indexes = [models.Index(fields=["campaign", "number"])]

    @classmethod
    def derive(cls, rows: QuerySet[Self]) -> None:
        for session in rows:
            cls.objects.filter(pk=session.pk).update(
                words=searchable(f"{session.heading}\n{session.summary}"),
                gm_words=searchable(session.gm_note),
            )

    @property
    def heading(self) -> str:
        return f"Play session {self.number}" + (f": {self.title}" if self.title else "")

    @property
    def day(self) -> date | None:
        return date.fromisoformat(self.played_on) if self.played_on else None
