"""How each Hero's dice have fallen, against what their odds promised."""

from collections import deque
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.core.cache import caches
from django.db.models import QuerySet

from campaign.models import Entry, Member
from campaign.recording.history import list_history
from campaign.recording.kinds import TableEntry
from heroes.models import Hero
from rulebook.terms import OUTCOMES, Outcome
from scenes.kinds import RollEntry

RECENT = 30
# This many of the latest entries are counted afresh each time, as they are the ones that get undone.
UNSETTLED = 100
WINS = (Outcome.TIE, Outcome.SUCCESS, Outcome.CRITICAL_SUCCESS)


@dataclass(frozen=True)
class Throw:
    entry: int
    # Of a tie or better.
    chance: float
    outcome: str


@dataclass
class Luck:
    hero: int
    name: str = ""
    rolls: int = 0
    expected: dict[str, float] = field(default_factory=lambda: dict.fromkeys(map(str, OUTCOMES), 0.0))
    actual: dict[str, int] = field(default_factory=lambda: dict.fromkeys(map(str, OUTCOMES), 0))
    recent: deque[Throw] = field(default_factory=lambda: deque(maxlen=RECENT))

    def add(self, entry: int, outcome: str, odds: dict[str, float]) -> None:
        self.rolls += 1
        self.actual[outcome] += 1
        for possible in self.expected:
            self.expected[possible] += odds.get(possible, 0)
        self.recent.append(Throw(entry, sum(odds.get(win, 0) for win in WINS), outcome))

    @property
    def wins(self) -> int:
        return sum(self.actual[outcome] for outcome in WINS)

    @property
    def expected_wins(self) -> float:
        return sum(self.expected[outcome] for outcome in WINS)


@dataclass
class Tally:
    """The luck in the history up to one entry, as one member may see it."""

    through: int = 0
    by_hero: dict[int, Luck] = field(default_factory=dict)
    # The number and time of the campaign's last entry when this was last found to hold.
    checked: tuple[int, datetime] | None = None

    def count(self, entries: QuerySet[Entry], through: int) -> None:
        """Each roll counts as it first fell: its odds knew nothing of a re-roll or a later Edge."""
        if through <= self.through:
            return
        rolls = entries.filter(kind=RollEntry.ROLL, undone=False, seq__gt=self.through, seq__lte=through)
        columns = ("seq", "data__card__hero", "data__card__outcome", "data__card__odds")
        for seq, hero, outcome, odds in rolls.order_by("seq").values_list(*columns).iterator():
            if odds and outcome in OUTCOMES:
                self.by_hero.setdefault(hero, Luck(hero)).add(seq, outcome, odds)
        self.through = through

    def still_holds(self, history: QuerySet[Entry]) -> bool:
        """Only an undo changes a roll that was counted, or else the database is no longer the same one."""
        if self.checked is None:
            return False
        seq, at = self.checked
        undos = history.filter(seq__gt=seq, kind=TableEntry.UNDO).values_list("data", flat=True)
        undone = [number for data in undos for number in data.get("undoes", ())]
        return (
            min(undone, default=self.through + 1) > self.through and history.filter(seq=seq, at=at).exists()
        )


def _settled_tally(member: Member, session: int | None) -> Tally:
    """All but the latest entries. It is kept between requests, so that each roll is counted once."""
    latest = member.campaign.seq
    if latest <= UNSETTLED:
        return Tally()
    key, history = f"{member.id}:{member.role}:{session}", Entry.objects.filter(campaign=member.campaign_id)
    tally: Tally = caches["luck"].get(key, Tally())
    if not tally.still_holds(history):
        tally = Tally()
    tally.count(list_history(member, session=session), latest - UNSETTLED)
    tally.checked = history.filter(seq=latest).values_list("seq", "at").first()
    caches["luck"].set(key, tally)
    return tally


def luck_of_heroes(member: Member, *, session: int | None = None, scene: int | None = None) -> list[Luck]:
    # An index finds one scene's few entries.
    tally = Tally() if scene else _settled_tally(member, session)
    tally.count(list_history(member, session=session, scene=scene), member.campaign.seq)
    heroes = Hero.seen_by(member).values_list("id", "name")
    return [replace(tally.by_hero.get(hero) or Luck(hero), name=name) for hero, name in heroes]
