"""What the table can still do about an open roll, and what each choice would give."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import Any

from campaign.models import Member
from campaign.prepared import seen
from campaign.recording.recorder import Action, Rehearsal
from heroes.models import Edge, Hero, Prop, Serves
from rulebook.blueprints import Blueprint
from rulebook.edges import SPARE_LEVELS, add_levels, apply_after_dice
from rulebook.levels import MOST_SPARE_LEVELS_A_ROLL
from rulebook.outcomes import countdown_wedges
from rulebook.refusal import Refusal
from rulebook.terms import ATTRIBUTES
from rulebook.throw import Throw
from scenes import cards
from scenes.models import Challenge, Clock, Roll
from scenes.services.rolls.edges import Claim, Setting, claim_edge
from scenes.services.rolls.settling import team_of

REROLL_COST = 1
# These help without changing the dice.
_ASIDE = {
    Blueprint.MOMENTUM: "a level on every attribute next time",
    Blueprint.LESS_HARM: "one less harm",
    Blueprint.SPARE_LEVELS: f"{SPARE_LEVELS} spare levels to add",
}


@dataclass(frozen=True)
class Choice:
    """A re-roll, an Edge or a spare level, which `hero` can afford. `throw` is what it would leave."""

    kind: str
    name: str
    hero: Hero
    cost: int
    throw: Throw
    # Its effect on any other throw, for weighing it together with another choice.
    change: Callable[[Throw], Throw]
    edge: int | None = None
    attribute: str | None = None
    aside: str = ""

    @property
    def means(self) -> tuple[int | None, str | None]:
        """The same for each amount of Favor that one Edge can take."""
        return self.edge, self.attribute

    @property
    def odds(self) -> dict[str, float]:
        return cards.chances(self.throw)

    @property
    def new_dice(self) -> dict[str, int]:
        """How many dice it rolls, for each attribute that it rolls any for."""
        waiting = (pool.size - len(pool.faces) for pool in self.throw.pools)
        return {name.value: count for name, count in zip(ATTRIBUTES, waiting, strict=True) if count}

    @property
    def effect(self) -> str:
        """`61% to tie or better`, `a tie`."""
        return self.aside or cards.prospect(self.throw)


@dataclass(frozen=True)
class Choices:
    improvements: list[Choice]
    # Props that could soak its harm.
    props: list[Prop]
    # Whether an odd Consequence has to go to someone.
    share: bool

    def __bool__(self) -> bool:
        return bool(self.improvements or self.props or self.share)


def setting_of(act: Action, roll: Roll) -> Setting:
    challenge = act.follow(Challenge, roll.challenge_id) if roll.challenge_id else None
    return Setting(team_of(act, roll), roll.card["strategy"], challenge)


def claim_after_dice(act: Action, roll: Roll, edge: Edge, **options: Any) -> tuple[Claim, Throw]:
    claim = claim_edge(act, edge, act.follow(Hero, edge.hero_id), setting_of(act, roll), **options)
    if any(use["edge"] == edge.id for use in roll.card["edges"]):
        claim.use.refuse("can be used only once in a roll")
    return claim, apply_after_dice(cards.throw_of(roll.card), claim.use)


def has_choices(act: Action, roll: Roll) -> bool:
    # Looking at what others could do must not make this action rely on their rows.
    aside = Rehearsal(act.member)
    aside.adopt(act)
    return bool(choices_for(aside, roll))


def list_choices(member: Member, roll_id: int) -> Choices:
    """What could still improve an open roll, with the odds of each choice."""
    act = Rehearsal(member)
    return choices_for(act, act.get(Roll, roll_id))


def choices_for(act: Rehearsal, roll: Roll) -> Choices:
    if not roll.is_open:
        return Choices([], [], False)
    throw, hero = cards.throw_of(roll.card), act.follow(Hero, roll.hero_id)
    found = [*_reroll(roll, throw, hero), *_spare_levels(roll, throw, hero), *_edges(act, roll, throw, hero)]
    due = throw.gives.consequences if throw.risk.harm else 0
    props = act.rows(seen(Prop, act.member, hero__in=roll.team)) if due else []
    return Choices(_worth_taking(act, roll, throw, found), props, bool(due % len(roll.team)))


def _worth_taking(act: Rehearsal, roll: Roll, throw: Throw, found: list[Choice]) -> list[Choice]:
    """Those that help alone, then those that help only as a pair."""

    def beats(new: Throw, old: Throw) -> bool:
        ours, theirs = new.best_worth(), old.best_worth()
        if ours != theirs:
            return ours > theirs
        spares_a_wedge = countdown_wedges(new.best_outcome) < countdown_wedges(old.best_outcome)
        return spares_a_wedge and _races_a_countdown(act, roll)

    alone: list[Choice] = []
    idle: list[Choice] = []
    for choice in found:
        # For blueprint 14, only the least Favor that buys each better result.
        cheaper = [each.throw for each in alone if each.means == choice.means]
        if choice.aside or beats(choice.throw, cheaper[-1] if cheaper else throw):
            alone.append(choice)
        elif not cheaper:
            idle.append(choice)
    paired: dict[object, Choice] = {}
    for first, second, both in _pairs(roll, idle):
        if beats(both, throw):
            for one, other in ((first, second), (second, first)):
                aside = f"{cards.prospect(both)}, together with {other.name}"
                paired.setdefault(one.means, replace(one, aside=aside))
    return [*alone, *paired.values()]


def _pairs(roll: Roll, choices: list[Choice]) -> Iterator[tuple[Choice, Choice, Throw]]:
    for first, second in combinations(choices, 2):
        if first.means == second.means:
            continue
        if first.hero == second.hero and not _can_pay(first.hero, first.cost + second.cost):
            continue
        if first.attribute and second.attribute and _spare_levels_left(roll, first.hero) < 2:
            continue
        # A re-roll is first in the list, and is weighed last: some Edges need dice on the table.
        with suppress(Refusal):
            yield first, second, first.change(second.throw)


def _races_a_countdown(act: Rehearsal, roll: Roll) -> bool:
    """A hidden one does not count, or the offer would give it away."""
    countdown = roll.challenge_id and act.follow(Challenge, roll.challenge_id).countdown_id
    if not countdown:
        return False
    clock = act.follow(Clock, countdown)
    return not (clock.hidden or clock.gone or clock.full)


def _can_pay(hero: Hero, cost: int) -> bool:
    return cost <= hero.favor + hero.restricted_favor


def _reroll(roll: Roll, throw: Throw, hero: Hero) -> Iterator[Choice]:
    able = roll.recovery_id or not hero.taken_out
    if able and not roll.card["rerolled"] and _can_pay(hero, REROLL_COST):
        yield Choice("reroll", "Re-roll", hero, REROLL_COST, throw.picked_up(), Throw.picked_up)


def _spare_levels_left(roll: Roll, hero: Hero) -> int:
    return min(hero.spare_levels, MOST_SPARE_LEVELS_A_ROLL - int(roll.card["spare_levels"]))


def _spare_levels(roll: Roll, throw: Throw, hero: Hero) -> Iterator[Choice]:
    if throw.disadvantage or _spare_levels_left(roll, hero) < 1:
        return
    for name in ATTRIBUTES:
        change = partial(add_levels, levels=[each == name for each in ATTRIBUTES])
        label = f"Spare level on {name.label}"
        yield Choice("spare_level", label, hero, 0, change(throw), change, attribute=name.value)


def _edges(act: Rehearsal, roll: Roll, throw: Throw, roller: Hero) -> Iterator[Choice]:
    near: dict[str, Any] = {"hero__scene": roller.scene} if roller.scene else {"hero__in": roll.team}
    for edge in seen(Edge, act.member, **near):
        if edge.serves == Serves.SELF and edge.hero_id not in roll.team:
            continue
        owner = act.follow(Hero, edge.hero_id)
        if not edge.terms.after or (roll.hidden and owner.id not in roll.team):
            continue
        amounts = range(1, owner.favor + owner.restricted_favor + 1)
        for favor in amounts if edge.blueprint == Blueprint.LOWER_PAIN else [1]:
            try:
                claim, after = claim_after_dice(act, roll, edge, favor=favor)
            except Refusal:
                break
            if not _can_pay(owner, claim.cost):
                break
            change, aside = partial(apply_after_dice, use=claim.use), _aside(claim, throw, roller)
            yield Choice("edge", edge.name, owner, claim.cost, after, change, edge.id, aside=aside)


def _aside(claim: Claim, throw: Throw, roller: Hero) -> str:
    if claim.use.blueprint == Blueprint.SPARE_LEVELS and (
        throw.disadvantage
        or claim.served != roller
        or add_levels(throw, (1, 1, 1)).best_worth() <= throw.best_worth()
    ):
        return ""
    return _ASIDE.get(claim.use.blueprint, "") if claim.use.blueprint else ""
