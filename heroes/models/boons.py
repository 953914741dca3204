from django.db import models

from campaign.models import Versioned, choices
from heroes.models.hero import Belonging
from rulebook.terms import TOP_TIER, BoonKind


class Boon(Belonging, Versioned):
    name = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    kind = models.CharField(max_length=10, choices=choices(BoonKind))
    # A Contact has none.
    tier = models.PositiveSmallIntegerField(null=True, blank=True)
    max_tier = models.PositiveSmallIntegerField(default=TOP_TIER)
    parent = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")
    available = models.BooleanField(default=True)
    # The GM lets this Contact into one roll, at tier 1.
    roll_allowed = models.BooleanField(default=False)

    class Meta:
        verbose_name = "Boon"
