"""When the table meets next, and who can come."""

from datetime import timedelta

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from boonkeeper.dates.models import MOST_MINUTES, DateAnswer, DateStatus, GameDate
from boonkeeper.dates.times import stored
from campaign.models import Member


def with_answers(member: Member) -> Prefetch:
    """Gives each date the `answers` of those who still sit at the table."""
    return Prefetch("answer_rows", DateAnswer.seen_by(member).filter(member__gone=False), to_attr="answers")


def list_dates(member: Member, *, status: str = "") -> QuerySet[GameDate]:
    """List the dates, in the order in which they were offered."""
    dates = GameDate.seen_by(member).prefetch_related(with_answers(member))
    return dates.filter(status=status) if status else dates


def coming_dates(member: Member) -> list[GameDate]:
    """Soonest first, whatever their status. A confirmed one stays for as long as it lasts."""
    now = timezone.now()
    lately = stored(now - timedelta(minutes=MOST_MINUTES))
    dates = list_dates(member).filter(starts_at__gte=lately).order_by("starts_at", "id")
    return [date for date in dates if (date.end if date.is_confirmed else date.start) > now]


def next_among(dates: list[GameDate]) -> GameDate | None:
    """Tonight's is the next only until a later one is confirmed."""
    confirmed = [date for date in dates if date.is_confirmed]
    ahead = [date for date in confirmed if date.start > timezone.now()]
    return next(iter(ahead or confirmed), None)


def next_date(member: Member) -> GameDate | None:
    return next_among(coming_dates(member))


def offered_dates(member: Member) -> list[GameDate]:
    return [date for date in coming_dates(member) if date.status == DateStatus.OFFERED]


def dates_to_answer(member: Member) -> list[GameDate]:
    """The dates on offer that this player has not answered. A GM offers only what suits them."""
    if member.is_gm:
        return []
    return [
        date for date in offered_dates(member) if all(each.member_id != member.id for each in date.answers)
    ]
