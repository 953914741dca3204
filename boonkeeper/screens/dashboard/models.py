from django.db import models

from accounts.keys import derived_key
from campaign.models import Campaign


class DisplayLink(models.Model):
    """Lets a screen that is not signed in show the table display. It is no part of the game's history."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    salt = models.CharField(max_length=64)
    digest = models.CharField(max_length=64, unique=True)

    @property
    def key(self) -> str:
        return derived_key(self.salt)
