from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.keys import new_code
from campaign.models.campaign import Campaign, Member


class Invite(models.Model):
    """A way into a campaign, for any number of players. With a `seat`, it hands over that seat, once.

    Invites are no part of the game: they are not in the history or an export.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # Kept as it is, so that the GM can show the link again.
    code = models.CharField(max_length=40, unique=True, default=new_code)
    seat = models.OneToOneField(Member, models.CASCADE, null=True, blank=True, related_name="+")
    # The number of the campaign's latest entry when this was made.
    seq = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(null=True, blank=True)

    @classmethod
    def live(cls) -> QuerySet["Invite"]:
        return cls._default_manager.filter(Q(expires_at=None) | Q(expires_at__gt=timezone.now()))

    @classmethod
    def seen_by(cls, member: Member) -> QuerySet["Invite"]:
        invites = cls.live().filter(campaign_id=member.campaign_id).order_by("id")
        return invites if member.is_gm else invites.none()
