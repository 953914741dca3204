"""What play does to a Hero, beyond the numbers on the sheet."""

from typing import Any

from django.db import models
from django.db.models import Q

from campaign.models import Ref, Viewer, choices
from heroes.models.hero import Belonging
from rulebook.terms import LastingHarm, RollKind


class Disadvantage(Belonging):
    """Circumstantial disadvantage, which lasts until the GM lifts it."""

    name = models.CharField(max_length=200)
    amount = models.PositiveSmallIntegerField(default=1)


class RecoveryKind(models.TextChoices):
    FIRST_AID = "first_aid", "First Aid"
    REST = "rest", "Rest"
    EDGE = "edge", "Recovery"


class Recovery(Belonging):
    """Recovery rolls on offer to a Hero."""

    kind = models.CharField(max_length=10, choices=RecoveryKind)
    harm = models.CharField(max_length=10, choices=choices(LastingHarm))
    rolls = models.PositiveSmallIntegerField(default=1)
    # The most that they can heal together. None: any harm, however old.
    healable = models.PositiveIntegerField(null=True, blank=True)
    # The scene that they are logged under.
    scene = Ref(to="scene")

    travels = False

    class Meta:
        verbose_name_plural = "recoveries"

    def undo_blockers(self, before: dict[str, Any] | None, member: Viewer) -> Q:
        """An offer that lapses cannot come back once its Hero has made another kind of roll."""
        if self.kind == RecoveryKind.REST or not before or before.get("gone") is not False:
            return super().undo_blockers(before, member)
        return Q(kind="roll", data__card__hero=self.hero_id) & ~Q(data__card__kind=RollKind.RECOVERY.value)


class FavorLine(Belonging):
    """Why a Hero's Favor moved. Every member can read it, so a reason never names a secret."""

    amount = models.IntegerField()
    restricted = models.IntegerField(default=0)
    reserve = models.IntegerField(default=0)
    lost_to_cap = models.PositiveIntegerField(default=0)
    reason = models.TextField()

    most = None
    travels = False
