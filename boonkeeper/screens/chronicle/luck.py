"""How each Hero's dice have fallen, against what their odds promised."""

from collections import deque
from dataclasses import dataclass, field

from campaign.models import Member
from campaign.recording.history import list_history
from heroes.models import Hero
from rulebook.terms import OUTCOMES, Outcome
from scenes.kinds import RollEntry

RECENT = 30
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
    name: str
    rolls: int = 0
    expected: dict[str, float] = field(default_factory=lambda: dict.fromkeys(map(str, OUTCOMES), 0.0))
    actual: dict[str, int] = field(default_factory=lambda: dict.fromkeys(map(str, OUTCOMES), 0))
    recent: deque[Throw] = field(default_factory=lambda: deque(maxlen=RECENT))

    @property
    def wins(self) -> int:
        return sum(self.actual[outcome] for outcome in WINS)

    @property
    def expected_wins(self) -> float:
        return sum(self.expected[outcome] for outcome in WINS)


def luck_of_heroes(member: Member, *, session: int | None = None, scene: int | None = None) -> list[Luck]:
    """Each roll counts as it first fell: its odds knew nothing of a re-roll or a later Edge."""
    heroes = {hero: Luck(hero, name) for hero, name in Hero.seen_by(member).values_list("id", "name")}
    rolls = list_history(member, after=0, session=session, scene=scene).filter(
        kind=RollEntry.ROLL, undone=False
    )
    columns = ("seq", "data__card__hero", "data__card__outcome", "data__card__odds")
    for seq, hero, outcome, odds in rolls.values_list(*columns).iterator():
        luck = heroes.get(hero)
        if luck is None or not odds or outcome not in luck.actual:
            continue
        luck.rolls += 1
        luck.actual[outcome] += 1
        for possible in luck.expected:
            luck.expected[possible] += odds.get(possible, 0)
        luck.recent.append(Throw(seq, sum(odds.get(win, 0) for win in WINS), outcome))
    return list(heroes.values())
