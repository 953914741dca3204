import base64
import secrets

from django.db import models
from django.db.models import QuerySet
from django.utils import timezone

from campaign.models import Campaign, Member

LONGEST_URL = 2000


class Kind(models.TextChoices):
    DISCORD = "discord", "Discord"
    JSON = "json", "Signed JSON"


class Visibility(models.TextChoices):
    TABLE = "table"
    GM = "gm"


class Status(models.TextChoices):
    ACTIVE = "active"
    RETRYING = "retrying"
    STOPPED = "stopped"


def new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


class Webhook(models.Model):
    """Where a campaign's history is sent. It is no part of the game, so it is neither undone nor exported."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # It sends only while this member is a GM here.
    sponsor = models.ForeignKey(Member, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200, blank=True)
    url = models.CharField(max_length=LONGEST_URL)
    secret = models.CharField(max_length=64, default=new_secret)
    kind = models.CharField(max_length=10, choices=Kind)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.TABLE)
    # The post that it has started in a Discord forum, where the URL names none.
    thread_id = models.CharField(max_length=20, blank=True, default="")

    # Every entry up to this number is dealt with, and so many messages of the one after it.
    sent_seq = models.PositiveIntegerField(default=0)
    sent_parts = models.PositiveIntegerField(default=0)
    tests_asked = models.PositiveIntegerField(default=0)
    tests_sent = models.PositiveIntegerField(default=0)
    tested_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    failures = models.PositiveIntegerField(default=0)
    last_error = models.TextField(blank=True)
    last_status = models.PositiveSmallIntegerField(null=True, blank=True)
    last_sent_at = models.DateTimeField(null=True, blank=True)
    next_try_at = models.DateTimeField(default=timezone.now)

    # The one worker that may send for now.
    holder = models.CharField(max_length=32, blank=True)
    held_until = models.DateTimeField(default=timezone.now)

    @classmethod
    def seen_by(cls, member: Member) -> QuerySet["Webhook"]:
        webhooks = cls._default_manager.filter(campaign_id=member.campaign_id).order_by("id")
        return webhooks if member.is_gm else webhooks.none()

    @property
    def testing(self) -> bool:
        return self.tests_sent < self.tests_asked
