from django.db import models

from campaign.models import choices
from rulebook.blueprints import ANY_BOON, ANY_POOL, BANKS_REROLL, Blueprint, BlueprintTerms, blueprint_terms
from rulebook.terms import Attribute, LastingHarm


class Serves(models.TextChoices):
    SELF = "self", "Only its own Hero"
    OTHERS = "others", "Only other Heroes"
    ANYONE = "anyone", "Any Hero"


class EdgeDesign(models.Model):
    """What an Edge does, whether it is on a sheet or is granted to each new Hero."""

    description = models.TextField(blank=True)
    # 1 to 14, or none for a custom Edge.
    blueprint = models.PositiveSmallIntegerField(null=True, blank=True)
    # The kind of challenge that it is for, which the table judges.
    limit = models.TextField(blank=True)
    attribute = models.CharField(max_length=12, choices=choices(Attribute), blank=True)
    harm = models.CharField(max_length=10, choices=choices(LastingHarm), blank=True)
    serves = models.CharField(max_length=10, choices=Serves, default=Serves.ANYONE)
    # Only a custom Edge costs other than 1.
    favor_cost = models.PositiveSmallIntegerField(default=1)
    # Wider terms, which are a house rule. The first two are for blueprint 9, and the last for a custom Edge.
    any_pool = models.BooleanField(default=False)
    free_with_favor = models.BooleanField(default=False)
    banks_reroll = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def design(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in EdgeDesign._meta.fields}

    @property
    def terms(self) -> BlueprintTerms:
        if self.blueprint is None and self.banks_reroll:
            return BANKS_REROLL
        if self.trades_any_dice:
            return ANY_POOL
        return ANY_BOON if self.doubles_any_boon else blueprint_terms(self.blueprint)

    @property
    def doubles_any_boon(self) -> bool:
        """Its user chooses which Boon of the Strategy counts double."""
        return self.blueprint == Blueprint.DOUBLE_TIER

    @property
    def trades_dice(self) -> bool:
        """Its user chooses how many dice to give up."""
        return self.blueprint == Blueprint.TRADE_DICE

    @property
    def trades_any_dice(self) -> bool:
        """Its user also chooses from which pools."""
        return self.trades_dice and self.any_pool

    @property
    def scales_with_favor(self) -> bool:
        """Its user chooses how much Favor to spend."""
        return self.blueprint == Blueprint.LOWER_PAIN
