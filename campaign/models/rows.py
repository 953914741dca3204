"""What every row of a game has in common: it is recorded, it belongs to a campaign, and it may be secret."""

from copy import deepcopy
from typing import Any, ClassVar, Protocol, Self

from django.db import models
from django.db.models import Q, QuerySet


class Viewer(Protocol):
    """All that a rule about secrets may know of the member who is looking."""

    id: int
    campaign_id: int

    @property
    def is_gm(self) -> bool: ...


class Recorded(models.Model):
    """A row that changes only through the recorder. Its columns hold only what JSON can.

    Model names are unique across apps: the history knows a row as `hero:3`.
    """

    unrecorded: ClassVar[tuple[str, ...]] = ("id", "campaign_id")

    class Meta:
        abstract = True

    @property
    def key(self) -> str:
        return f"{self._meta.model_name}:{self.pk}"

    def state(self) -> dict[str, Any]:
        columns = (field.attname for field in self._meta.concrete_fields)
        values = ((name, getattr(self, name)) for name in columns if name not in self.unrecorded)
        return {name: deepcopy(value) if isinstance(value, list | dict) else value for name, value in values}

    def undo_blockers(self, before: dict[str, Any] | None, member: Viewer) -> Q:
        """Later entries that keep this member from putting the row back, though they never loaded it.

        An action can rest on there being no such row, as a roll does on its Hero having none open.
        """
        return Q()


class GameRow(Recorded):
    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    # Play never deletes a row, so old entries keep their meaning. Only undoing its creation does.
    gone = models.BooleanField(default=False)

    # How many one campaign may hold. None for rows that pile up through play, as the history does.
    most: ClassVar[int | None] = 20_000

    class Meta:
        abstract = True

    @classmethod
    def open_to(cls, player: Viewer) -> Q:
        """Which rows a player may know of. A model with secrets overrides this, and nothing else decides."""
        return Q()

    @classmethod
    def seen_by(cls, member: Viewer, *, even_gone: bool = False) -> QuerySet[Self]:
        """The rows that this member may see, oldest first."""
        wanted = Q(campaign_id=member.campaign_id)
        if not even_gone:
            wanted &= Q(gone=False)
        if not member.is_gm:
            wanted &= cls.open_to(member)
        return cls._default_manager.filter(wanted).order_by("id")


class Versioned(models.Model):
    """A row with typed text, which two people may edit at once. See `campaign.recording.edits`."""

    version = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
