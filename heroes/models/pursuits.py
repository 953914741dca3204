"""Paths and Quests. They keep the numbers of play sessions, so nothing needs resetting when one begins."""

from typing import Self

from django.db import models
from django.db.models import QuerySet

from campaign.models import Campaign, Member, Viewer
from heroes.models.hero import HeroStatus, Purchase
from rulebook import pursuits


class Pursuit(Purchase):
    class Meta:
        abstract = True

    @classmethod
    def seen_by(cls, member: Viewer, *, even_gone: bool = False) -> QuerySet[Self]:
        # Its state depends on the campaign's play session. The counters would have every action redraw it.
        rows = super().seen_by(member, even_gone=even_gone).select_related("campaign")
        return rows.defer("campaign__seq", "campaign__pulse")


class Path(Pursuit):
    walked_by = models.TextField(blank=True)
    stepped_off_by = models.TextField(blank=True)
    completed_by = models.TextField(blank=True)
    # The last play session in which it was walked, and how often it was then.
    walked_in_session = models.PositiveIntegerField(null=True, blank=True)
    walk_count = models.PositiveIntegerField(default=0)
    # Each completed Path is worth one more free pick.
    completed = models.BooleanField(default=False)

    stays_behind = ("walked_in_session", "walk_count")

    class Meta:
        verbose_name = "Path"

    @property
    def walks(self) -> int:
        """In this play session."""
        return pursuits.walks_in(self.campaign.session, self.walked_in_session, self.walk_count)

    @property
    def rewarded_walks_left(self) -> int:
        return max(0, pursuits.REWARDED_WALKS - self.walks)


class QuestStatus(models.TextChoices):
    OPEN = "open"
    # Its player says that the goal is met, and the GM has yet to reward it.
    DONE = "done"
    COMPLETED = "completed"
    ABANDONED = "abandoned"


ACTIVE_QUESTS = (QuestStatus.OPEN, QuestStatus.DONE)


class Quest(Pursuit):
    goal = models.TextField(blank=True)
    status = models.CharField(max_length=10, choices=QuestStatus, default=QuestStatus.OPEN)
    # Whose Logos it took, if anyone's.
    paid_by = models.ForeignKey(Member, models.CASCADE, null=True, blank=True, related_name="+")
    # Below 0 for a Quest that is older than this campaign's count.
    created_in_session = models.IntegerField(default=0)
    pursued_in_session = models.IntegerField(null=True, blank=True)

    session_numbers = ("created_in_session", "pursued_in_session")

    class Meta:
        verbose_name = "Quest"

    @property
    def is_active(self) -> bool:
        return self.status in ACTIVE_QUESTS

    @property
    def age(self) -> int:
        return max(0, self.campaign.session - self.created_in_session)

    @property
    def last_pursued(self) -> int | None:
        """How many play sessions ago."""
        return None if self.pursued_in_session is None else self.campaign.session - self.pursued_in_session

    @property
    def pursued_now(self) -> bool:
        return self.pursued_in_session == self.campaign.session

    @property
    def abandonable_from(self) -> int:
        return pursuits.abandonable_from(self.created_in_session, self.pursued_in_session)

    @property
    def abandonable(self) -> bool:
        if not self.is_active:
            return False
        return self.campaign.session >= self.abandonable_from or quests_at_cap(self.campaign)


def open_quests(campaign: Campaign) -> QuerySet[Quest]:
    """Those that count against the table's cap. A retired Hero's do not."""
    active = Quest.objects.filter(campaign=campaign.pk, gone=False, status__in=ACTIVE_QUESTS)
    return active.exclude(hero__status=HeroStatus.RETIRED)


def quests_at_cap(campaign: Campaign) -> bool:
    cap = campaign.rules.quest_cap
    return cap > 0 and open_quests(campaign).count() >= cap
