from datetime import datetime, timedelta
from uuid import uuid4

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.models import GameRow, Member, Versioned

USUAL_MINUTES, FEWEST_MINUTES, MOST_MINUTES = 180, 15, 24 * 60


class DateStatus(models.TextChoices):
    OFFERED = "offered"
    CONFIRMED = "confirmed"
    # It was on offer when another was confirmed.
    PASSED_OVER = "passed_over"
    # It had been confirmed, so calendars must be told.
    CANCELLED = "cancelled"


def new_uid() -> str:
    return str(uuid4())


class GameDate(GameRow, Versioned):
    """A time at which the table may meet."""

    # See `boonkeeper.dates.times.stored`.
    starts_at = models.CharField(max_length=20)
    minutes = models.PositiveIntegerField(
        default=USUAL_MINUTES, validators=[MinValueValidator(FEWEST_MINUTES), MaxValueValidator(MOST_MINUTES)]
    )
    place = models.CharField(max_length=200, blank=True)
    status = models.CharField(max_length=12, choices=DateStatus, default=DateStatus.OFFERED)
    # Calendars know the event by this, also once the campaign has moved to another server.
    uid = models.CharField(max_length=36, default=new_uid)

    # Set by `boonkeeper.dates.queries.with_answers`.
    answers: list["DateAnswer"]

    most = 2_000

    class Meta:
        verbose_name = "date"
        indexes = [models.Index(fields=["campaign", "starts_at"])]

    @property
    def start(self) -> datetime:
        return datetime.fromisoformat(self.starts_at)

    @property
    def end(self) -> datetime:
        return self.start + timedelta(minutes=self.minutes)

    @property
    def is_confirmed(self) -> bool:
        return self.status == DateStatus.CONFIRMED

    @property
    def is_cancelled(self) -> bool:
        return self.status == DateStatus.CANCELLED


class Answer(models.TextChoices):
    YES = "yes"
    MAYBE = "maybe"
    NO = "no"


class DateAnswer(GameRow):
    """Whether a member can come. It is gone once the date moves."""

    date = models.ForeignKey(GameDate, models.CASCADE, related_name="answer_rows")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    answer = models.CharField(max_length=5, choices=Answer)

    most = None

    class Meta:
        verbose_name = "answer"
