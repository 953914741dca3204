from django.db import models
from django.utils import timezone

from campaign.models.campaign import Campaign, Member


class Job(models.Model):
    """An action that is too large for one transaction. See `campaign.recording.backstage`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    # The id of the campaign that holds its rows until it is done. Nobody sits there, so nobody sees them.
    backstage = models.BigIntegerField(null=True)
    stage = models.CharField(max_length=20)
    percent = models.PositiveSmallIntegerField(default=0)
    alive_at = models.DateTimeField(default=timezone.now)
    # Once it is done: its reply, for a sender whose connection dropped meanwhile.
    report = models.JSONField(null=True)
    # If it came to nothing: the sentence that says why.
    failure = models.TextField(blank=True)

    @classmethod
    def under_way(cls) -> models.QuerySet["Job"]:
        return cls.objects.filter(report__isnull=True, failure="")

    @property
    def is_under_way(self) -> bool:
        return self.report is None and not self.failure
