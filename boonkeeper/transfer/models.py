from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign.models import Campaign


class Import(models.Model):
    """An import under way. Nobody sits at its campaign yet, so nobody can see that it is half written."""

    # None once it has been given up, and is only to be cleared away.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    percent = models.PositiveSmallIntegerField(default=0)
    alive_at = models.DateTimeField(default=timezone.now)
