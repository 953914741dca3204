"""The dice of one Attribute Roll, before or after they land."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from rulebook import odds
from rulebook.blueprints import Blueprint
from rulebook.outcomes import Gives, created_tier, gives, outcome_of
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import ATTRIBUTES, OUTCOMES, Outcome, Risk, RollKind, Scale
from rulebook.wording import counted

PAIN = "pain"
# The outcomes that each of these Edges makes one step better.
SHIFTED_BY = {
    Blueprint.RAISE_SUCCESS: (Outcome.TIE, Outcome.SUCCESS),
    Blueprint.SOFTEN_FAILURE: (Outcome.CRITICAL_FAILURE, Outcome.FAILURE),
}


@dataclass(frozen=True)
class Pool:
    """One attribute's dice. `faces` holds those that have landed."""

    die: int
    level: int = 0
    faces: tuple[int, ...] = ()
    # From Edges: added to the kept die, and whether it scores at least twice the level.
    bonus: int = 0
    floored: bool = False

    @property
    def size(self) -> int:
        return abs(self.level) + 1

    @property
    def kept_at(self) -> int:
        """The place of the one kept die, also when faces tie."""
        return self.faces.index(max(self.faces) if self.level >= 0 else min(self.faces))

    @property
    def score(self) -> int:
        return self._scored(self.faces[self.kept_at])

    def _scored(self, face: int) -> int:
        return min(self.die, max(face + self.bonus, 2 * self.level * self.floored))

    def ways(self) -> list[int]:
        """The ways to each score, over the dice that have yet to land."""
        waiting = self.size - len(self.faces)
        if not waiting:
            return odds.certain(self.score)
        keep, count = (max, odds.highest_of) if self.level >= 0 else (min, odds.lowest_of)
        kept = count(waiting, self.die)
        if not (self.faces or self.bonus or self.floored):
            return kept
        scores = [0] * (self.die + 1)
        for face in range(1, self.die + 1):
            scores[self._scored(keep((face, *self.faces)))] += kept[face]
        return scores


@dataclass(frozen=True)
class Throw:
    """Three pools, in the order of `ATTRIBUTES`, against a Pain Pool or a static difficulty."""

    pools: tuple[Pool, ...]
    pain: int | None = None
    difficulty: int | None = None
    kind: RollKind = RollKind.CHALLENGE
    scale: Scale = Scale.SIMILAR_POWER
    risk: Risk = Risk.STRESSFUL
    critical_margin: int = 7
    disadvantage: int = 0
    pain_faces: tuple[int, ...] = ()
    # From Edges: what comes off the Pain total, and the outcome shifts in the order of their use.
    pain_cut: int = 0
    shifts: tuple[Blueprint, ...] = ()

    @property
    def takes_out(self) -> bool:
        """Whether attempting it takes the Hero out."""
        return self.kind != RollKind.RECOVERY and all(pool.level < 0 for pool in self.pools)

    @property
    def creates(self) -> bool:
        return self.kind in (RollKind.MANEUVER, RollKind.ASSESS)

    @property
    def landed(self) -> bool:
        return any(pool.faces for pool in self.pools)

    def land(self, typed: Mapping[str, Sequence[int]], roll_die: Callable[[int], int]) -> "Throw":
        """Land every die that has yet to. A pool in `typed` takes those faces; `roll_die` gives the rest."""

        def faces(name: str, count: int, die: int) -> tuple[int, ...]:
            if name in typed:
                return read_faces(name.title(), typed[name], count, die)
            return tuple(roll_die(die) for _ in range(count))

        pools = tuple(
            replace(pool, faces=pool.faces + faces(attribute, pool.size - len(pool.faces), pool.die))
            for attribute, pool in zip(ATTRIBUTES, self.pools, strict=True)
        )
        pain = faces(PAIN, (self.pain or 0) - len(self.pain_faces), odds.PAIN_DIE)
        return replace(self, pools=pools, pain_faces=self.pain_faces + pain)

    def picked_up(self) -> "Throw":
        """Ready for a re-roll: the Hero's dice are back in hand, and the Pain dice stay."""
        return replace(self, pools=tuple(replace(pool, faces=()) for pool in self.pools))

    @property
    def total(self) -> int:
        return sum(pool.score for pool in self.pools)

    @property
    def against(self) -> int:
        if self.difficulty is not None:
            return self.difficulty
        return sum(sorted(self.pain_faces)[-odds.PAIN_KEPT :]) - self.pain_cut

    @property
    def margin(self) -> int:
        return self.total - self.against

    @property
    def outcome(self) -> Outcome:
        return self.outcome_at(self.margin)

    def outcome_at(self, margin: int) -> Outcome:
        if self.creates and margin >= 0:
            return Outcome.SUCCESS
        outcome = outcome_of(margin, self.critical_margin)
        for shift in self.shifts:
            if outcome in SHIFTED_BY[shift]:
                outcome = OUTCOMES[OUTCOMES.index(outcome) + 1]
        return outcome

    @property
    def gives(self) -> Gives:
        return gives(self.outcome, self.scale)

    @property
    def dominant(self) -> list[str]:
        best = {attribute.value: pool.score for attribute, pool in zip(ATTRIBUTES, self.pools, strict=True)}
        best[PAIN] = max(self.pain_faces, default=0)
        return [name for name, face in best.items() if face == max(best.values())]

    @cached_property
    def total_ways(self) -> list[int]:
        return odds.add(*(pool.ways() for pool in self.pools))

    def margin_ways(self) -> dict[int, int]:
        """The ways to each margin, over the dice that have yet to land."""
        if self.pain and not self.pain_faces:
            opposed = odds.pain_ways(self.pain)[::-1]
            lowest = self.pain_cut - (len(opposed) - 1)
            margins = enumerate(odds.add(self.total_ways, opposed), lowest)
        else:
            margins = enumerate(self.total_ways, -self.against)
        return {margin: ways for margin, ways in margins if ways}

    def odds(self) -> dict[Outcome, Fraction]:
        edge = self.critical_margin
        # Each margin has the outcome of the nearest of these towards 0.
        bands = dict.fromkeys((-edge, -1, 0, 1, edge), 0)
        for margin, these in self.margin_ways().items():
            bands[edge if margin >= edge else -edge if margin <= -edge else (margin > 0) - (margin < 0)] += (
                these
            )
        ways = dict.fromkeys(OUTCOMES, 0)
        for margin, these in bands.items():
            ways[self.outcome_at(margin)] += these
        every = sum(ways.values())
        return {outcome: Fraction(these, every) for outcome, these in ways.items()}

    def totals(self) -> dict[int, Fraction]:
        every = sum(self.total_ways)
        return {total: Fraction(ways, every) for total, ways in enumerate(self.total_ways) if ways}

    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in enumerate(self.total_ways)), sum(self.total_ways))

    @cached_property
    def _best_margin(self) -> int:
        return max(self.margin_ways())

    @property
    def best_outcome(self) -> Outcome:
        return self.outcome_at(self._best_margin)

    def best_worth(self) -> tuple[int, ...]:
        """The most that it can still give, for comparing. Once every die has landed, what it does give."""
        tier = created_tier(self._best_margin + self.against) if self.creates else 0
        return (*gives(self.best_outcome, self.scale).worth, tier)


def read_faces(name: str, typed: Sequence[int], count: int, die: int) -> tuple[int, ...]:
    """Check real dice. A d10 shows 0 for 10."""
    if len(typed) != count:
        needed = f"{count}d{die}" if count else "no dice now"
        raise Refusal(
            RefusalCode.WRONG_FACES, f"{name} rolls {needed}, and you gave {counted(len(typed), 'face')}."
        )
    faces = tuple(10 if (die, face) == (10, 0) else face for face in typed)
    for face in faces:
        if not 1 <= face <= die:
            raise Refusal(RefusalCode.WRONG_FACES, f"{name} rolls a d{die}, which cannot show {face}.")
    return faces
