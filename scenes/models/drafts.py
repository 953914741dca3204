from django.db import models
from django.db.models import QuerySet

from campaign.models import Campaign, Member
from heroes.models import Hero
from scenes.shapes import DraftBody


class Draft(models.Model):
    """A Strategy as it is being built. This is table talk, not history: it is neither undone nor exported."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    hero = models.ForeignKey(Hero, models.CASCADE, related_name="+")
    body: "models.JSONField[DraftBody, DraftBody]" = models.JSONField(default=dict)
    # Rises each time that it is rolled or cleared, so that a late change to the last one is dropped.
    round = models.PositiveIntegerField(default=0)
    # The GM's reason for each struck source, by the source's key.
    struck: "models.JSONField[dict[str, str], dict[str, str]]" = models.JSONField(default=dict)
    # The fingerprints of the Strategy that the player asked to roll, and of the one that the GM approved.
    asked = models.CharField(max_length=16, blank=True)
    approved = models.CharField(max_length=16, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["hero", "author"], name="one_draft_each")]

    @classmethod
    def seen_by(cls, member: Member) -> QuerySet["Draft"]:
        """A helper sees one through their offer instead."""
        drafts = cls._default_manager.filter(campaign_id=member.campaign_id).order_by("id")
        return drafts if member.is_gm else drafts.filter(author=member.id)
