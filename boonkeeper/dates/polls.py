"""The coming dates as a page shows them, each with who can come."""

from dataclasses import dataclass

from boonkeeper.dates.models import Answer, DateStatus, GameDate
from boonkeeper.dates.queries import coming_dates, next_among
from campaign.models import Member, Role

# The tone and the icon of each answer, and of none.
LOOKS: dict[Answer | None, tuple[str, str]] = {
    Answer.YES: ("good", "check"),
    Answer.MAYBE: ("warn", "question"),
    Answer.NO: ("bad", "close"),
    None: ("", "more"),
}


@dataclass(frozen=True)
class Reply:
    answer: Answer | None
    name: str = ""
    is_mine: bool = False

    @property
    def tone(self) -> str:
        return LOOKS[self.answer][0]

    @property
    def icon(self) -> str:
        return LOOKS[self.answer][1]


class Poll:
    def __init__(self, date: GameDate, viewer: Member, players: list[Member]) -> None:
        given = {each.member_id: Answer(each.answer) for each in date.answers}
        self.date = date
        self.replies = [Reply(given.get(player.id), player.name) for player in players]
        self.choices = [Reply(answer, is_mine=answer == given.get(viewer.id)) for answer in Answer]
        self.suits_best = False

    @property
    def support(self) -> tuple[int, int]:
        answers = [reply.answer for reply in self.replies]
        return answers.count(Answer.YES), answers.count(Answer.MAYBE)


class Plans:
    def __init__(self, member: Member) -> None:
        dates = coming_dates(member)
        players = list(Member.seen_by(member).filter(role=Role.PLAYER).only("name")) if dates else []
        polls = [Poll(date, member, players) for date in dates]

        def having(status: DateStatus) -> list[Poll]:
            return [poll for poll in polls if poll.date.status == status]

        self.confirmed, self.offered = having(DateStatus.CONFIRMED), having(DateStatus.OFFERED)
        self.cancelled, self.passed_over = having(DateStatus.CANCELLED), having(DateStatus.PASSED_OVER)
        soonest = next_among(dates)
        self.next = next((poll for poll in polls if poll.date == soonest), None)
        if member.is_gm:
            _mark_best(self.offered)


def _mark_best(polls: list[Poll]) -> None:
    """Unless all are alike."""
    supports = {poll.support for poll in polls}
    if len(supports) > 1:
        for poll in polls:
            poll.suits_best = poll.support == max(supports)
