from typing import Self

from django.db import models
from django.db.models import QuerySet

from campaign.models import GameRow, GameText, Member, Versioned
from campaign.search import searchable
from rulebook.facts import EARNING_USES, why_not_disown


class FactStatus(models.TextChoices):
    PROPOSED = "proposed"
    PRICED = "priced"
    ACCEPTED = "accepted"
    WITHDRAWN = "withdrawn"
    DISOWNED = "disowned"


class FactOrigin(models.TextChoices):
    PLAYER = "player"
    GM = "gm"
    ASSUMED = "assumed"


class Purse(models.TextChoices):
    """Which Logos paid for a Fact."""

    FREE = "free"
    PREGAME = "pregame"
    PLAYER = "player"
    GM = "gm"


class Fact(GameRow, Versioned):
    statement = models.TextField()
    price = models.TextField(blank=True)
    creator = models.ForeignKey(Member, models.CASCADE, related_name="+")
    origin = models.CharField(max_length=10, choices=FactOrigin, default=FactOrigin.PLAYER)
    status = models.CharField(max_length=10, choices=FactStatus, default=FactStatus.PROPOSED)
    # For a GM's Fact: the player whose turn it is to set its Price, or who set it.
    pricer = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    paid_from = models.CharField(max_length=10, choices=Purse, default=Purse.FREE)
    uses = models.PositiveIntegerField(default=0)
    # Those that came while its player had no ready Hero. They leave its earning uses for later.
    unearned_uses = models.PositiveIntegerField(default=0)
    # Numbers of play sessions. A Fact moved in from paper can be older than the first.
    established = models.IntegerField(null=True, blank=True)
    last_used = models.IntegerField(null=True, blank=True)
    words = GameText(blank=True, longest=None)

    derived = ("words",)
    most = 2_000

    class Meta:
        verbose_name = "Fact"
        verbose_name_plural = "Facts"

    @classmethod
    def derive(cls, rows: QuerySet[Self]) -> None:
        for fact_id, statement, price in rows.values_list("id", "statement", "price"):
            cls.objects.filter(pk=fact_id).update(words=searchable(f"{statement} {price}"))

    @property
    def is_pending(self) -> bool:
        return self.status in (FactStatus.PROPOSED, FactStatus.PRICED)

    @property
    def is_true(self) -> bool:
        return self.status in (FactStatus.ACCEPTED, FactStatus.DISOWNED)

    @property
    def is_a_players(self) -> bool:
        return self.origin == FactOrigin.PLAYER and self.status != FactStatus.DISOWNED

    @property
    def earned(self) -> int:
        """How many of its earning uses it has had."""
        return max(0, min(self.uses - self.unearned_uses, EARNING_USES))

    @property
    def earns(self) -> bool:
        """Whether its next use earns Favor, given a ready Hero."""
        return self.is_a_players and self.earned < EARNING_USES

    def why_not_disown(self, session: int) -> str:
        if not self.is_a_players or self.established is None:
            return "Only a player's accepted Fact can be disowned."
        return why_not_disown(self.established, self.uses, self.last_used, session)
