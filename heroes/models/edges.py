from django.db import models

from campaign.models import choices
from heroes.models.boons import Boon
from heroes.models.hero import Purchase
from rulebook.blueprints import Blueprint, BlueprintTerms, blueprint_terms
from rulebook.terms import Attribute, LastingHarm


class Serves(models.TextChoices):
    SELF = "self", "Only its own Hero"
    OTHERS = "others", "Only other Heroes"
    ANYONE = "anyone", "Any Hero"


class Edge(Purchase):
    description = models.TextField(blank=True)
    # 1 to 14, or none for a custom Edge.
    blueprint = models.PositiveSmallIntegerField(null=True, blank=True)
    # Its limit: a Boon that must be in the Strategy, or a kind of challenge, which the table judges.
    boon = models.ForeignKey(Boon, models.CASCADE, null=True, blank=True, related_name="+")
    limit = models.TextField(blank=True)
    attribute = models.CharField(max_length=12, choices=choices(Attribute), blank=True)
    harm = models.CharField(max_length=10, choices=choices(LastingHarm), blank=True)
    serves = models.CharField(max_length=10, choices=Serves, default=Serves.ANYONE)
    # Only a custom Edge costs other than 1.
    favor_cost = models.PositiveSmallIntegerField(default=1)

    class Meta:
        verbose_name = "Edge"

    @property
    def terms(self) -> BlueprintTerms:
        return blueprint_terms(self.blueprint)

    @property
    def trades_dice(self) -> bool:
        """Its user chooses how many dice to give up."""
        return self.blueprint == Blueprint.TRADE_DICE

    @property
    def scales_with_favor(self) -> bool:
        """Its user chooses how much Favor to spend."""
        return self.blueprint == Blueprint.LOWER_PAIN
