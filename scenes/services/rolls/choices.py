"""What the table can still do about an open roll, and what each choice would give."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

from campaign.models import Member
from campaign.recording.recorder import Action, Rehearsal
from heroes.models import Edge, Hero, Prop, Serves
from heroes.services.pushing import may_push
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
from scenes.shapes import EdgeOptions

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
    # The pool of a spare level, or of the Boon to double where there is a choice of Boons.
    attribute: str | None = None
    # What it does, where its own dice do not tell.
    aside: str = ""

    @property
    def identity(self) -> tuple[int | None, str | None]:
        """The same for each amount of Favor that one Edge can take."""
        return self.edge, self.attribute

    @property
    def pushes(self) -> int:
        """How much of its cost the Hero would have to push for."""
        return max(0, self.cost - self.hero.purse.total)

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


def claim_after_dice(act: Action, roll: Roll, edge: Edge, options: EdgeOptions) -> tuple[Claim, Throw]:
    """The claim, and the throw that it would leave. It changes nothing."""
    claim = claim_edge(act, edge, act.follow(Hero, edge.hero_id), setting_of(act, roll), options)
    if any(use["edge"] == edge.id for use in roll.card["edges"]):
        claim.use.refuse("can be used only once in a roll")
    return claim, apply_after_dice(cards.throw_of(roll.card), claim.use)


def has_choices(act: Action, roll: Roll) -> bool:
    # Looking at what others could do must not make this action rely on their rows.
    rehearsal = Rehearsal(act.member)
    rehearsal.adopt(act)
    return bool(choices_for(rehearsal, roll))


def list_choices(member: Member, roll_id: int) -> Choices:
    """What could still improve an open roll, with the odds of each choice."""
    act = Rehearsal(member)
    return choices_for(act, act.get(Roll, roll_id))


def choices_for(act: Rehearsal, roll: Roll) -> Choices:
    if not roll.is_open:
        return Choices(improvements=[], props=[], share=False)
    throw, hero = cards.throw_of(roll.card), act.follow(Hero, roll.hero_id)
    found = [
        *_reroll(act, roll, throw, hero),
        *_spare_levels(roll, throw, hero),
        *_edges(act, roll, throw, hero),
    ]
    harm_due = throw.gives.consequences if throw.risk.harm else 0
    props = act.rows(Prop.list_for(act.member, hero__in=roll.team)) if harm_due else []
    return Choices(
        improvements=_worth_taking(act, roll, throw, found),
        props=props,
        share=harm_due % len(roll.team) != 0,
    )


def _worth_taking(act: Rehearsal, roll: Roll, throw: Throw, found: list[Choice]) -> list[Choice]:
    """Those that help alone, then those that help only as a pair."""

    def beats(new: Throw, old: Throw) -> bool:
        ours, theirs = new.best_worth(), old.best_worth()
        if ours != theirs:
            return ours > theirs
        spares_a_wedge = countdown_wedges(new.best_outcome) < countdown_wedges(old.best_outcome)
        return spares_a_wedge and _races_a_countdown(act, roll)

    alone: list[Choice] = []
    not_alone: list[Choice] = []
    for choice in found:
        # For blueprint 14, only the least Favor that buys each better result.
        cheaper = [each.throw for each in alone if each.identity == choice.identity]
        if choice.aside or beats(choice.throw, cheaper[-1] if cheaper else throw):
            alone.append(choice)
        elif not cheaper:
            not_alone.append(choice)
    paired: dict[tuple[int | None, str | None], Choice] = {}
    for first, second, both in _pairs(act, roll, not_alone):
        if beats(both, throw):
            for one, other in ((first, second), (second, first)):
                aside = f"{cards.prospect(both)}, together with {other.name}"
                paired.setdefault(one.identity, replace(one, aside=aside))
    return [*alone, *paired.values()]


def _pairs(act: Rehearsal, roll: Roll, choices: list[Choice]) -> Iterator[tuple[Choice, Choice, Throw]]:
    """Each two that can be afforded together, with the throw that both would leave."""
    for first, second in combinations(choices, 2):
        if first.identity == second.identity or (first.edge and first.edge == second.edge):
            continue
        if first.hero == second.hero and not _can_pay(act, roll, first.hero, first.cost + second.cost):
            continue
        if first.kind == second.kind == "spare_level" and _spare_levels_left(roll, first.hero) < 2:
            continue
        # A re-roll is first in the list, and is weighed last: some Edges need dice on the table.
        with suppress(Refusal):
            yield first, second, first.change(second.throw)


def _races_a_countdown(act: Rehearsal, roll: Roll) -> bool:
    """A hidden one does not count, or the offer would give it away."""
    challenge = act.follow(Challenge, roll.challenge_id) if roll.challenge_id else None
    if not (challenge and challenge.countdown_id):
        return False
    clock = act.follow(Clock, challenge.countdown_id)
    return not (clock.hidden or clock.gone or clock.full)


def _can_pay(act: Rehearsal, roll: Roll, hero: Hero, cost: int) -> bool:
    """A roller who can push is never short. That others could does not keep a roll open."""
    return cost <= hero.purse.total or (hero.id == roll.hero_id and may_push(hero, act.rules))


def reroll_cost(hero: Hero) -> int:
    return 0 if hero.banked_reroll else REROLL_COST


def _reroll(act: Rehearsal, roll: Roll, throw: Throw, hero: Hero) -> Iterator[Choice]:
    able = roll.recovery_id is not None or not hero.taken_out
    cost = reroll_cost(hero)
    if able and not roll.card["rerolled"] and _can_pay(act, roll, hero, cost):
        yield Choice(
            "reroll", "Re-roll" if cost else "Banked re-roll", hero, cost, throw.picked_up(), Throw.picked_up
        )


def _spare_levels_left(roll: Roll, hero: Hero) -> int:
    return min(hero.spare_levels, MOST_SPARE_LEVELS_A_ROLL - roll.card["spare_levels"])


def _spare_levels(roll: Roll, throw: Throw, hero: Hero) -> Iterator[Choice]:
    if throw.disadvantage or _spare_levels_left(roll, hero) < 1:
        return
    for name in ATTRIBUTES:
        change = partial(add_levels, levels=[1 if each == name else 0 for each in ATTRIBUTES])
        label = f"Spare level on {name.label}"
        yield Choice("spare_level", label, hero, 0, change(throw), change, attribute=name.value)


def _edges(act: Rehearsal, roll: Roll, throw: Throw, roller: Hero) -> Iterator[Choice]:
    if roller.scene:
        within_reach = Edge.list_for(act.member, hero__scene=roller.scene)
    else:
        within_reach = Edge.list_for(act.member, hero__in=roll.team)
    for edge in within_reach:
        # Someone who is not in the roll can only serve others, and only if they can see it.
        looking_on = edge.hero_id not in roll.team
        if looking_on and (edge.serves == Serves.SELF or roll.hidden):
            continue
        if edge.terms.after:
            yield from _ways_to_use(act, roll, throw, roller, edge)


def _ways_to_use(act: Rehearsal, roll: Roll, throw: Throw, roller: Hero, edge: Edge) -> Iterator[Choice]:
    owner = act.follow(Hero, edge.hero_id)
    for name, options in _options_of(roll, edge, owner):
        try:
            claim, after = claim_after_dice(act, roll, edge, options)
        except Refusal:
            return
        if not _can_pay(act, roll, owner, claim.cost):
            return
        yield Choice(
            kind="edge",
            name=name,
            hero=owner,
            cost=claim.cost,
            throw=after,
            change=partial(apply_after_dice, use=claim.use),
            edge=edge.id,
            attribute=options.get("attribute"),
            aside=_aside(claim, throw, roller),
        )


def _options_of(roll: Roll, edge: Edge, owner: Hero) -> list[tuple[str, EdgeOptions]]:
    """Most Edges have one way. Blueprint 14 has one for each amount, and 4 may have one for each Boon."""
    if edge.scales_with_favor:
        return [(edge.name, {"favor": favor}) for favor in range(1, max(1, owner.purse.total) + 1)]
    strategy = roll.card["strategy"]
    boons = [name.value for name in ATTRIBUTES if name in strategy and "boon" in strategy[name]]
    if edge.doubles_any_boon and len(boons) > 1:
        return [(f"{edge.name} on {strategy[name]['name']}", {"attribute": name}) for name in boons]
    return [(edge.name, {})]


def _aside(claim: Claim, throw: Throw, roller: Hero) -> str:
    blueprint = claim.use.blueprint
    if blueprint is None:
        return ""
    if blueprint == Blueprint.SPARE_LEVELS and not (claim.served == roller and _levels_could_help(throw)):
        return ""
    return _ASIDE.get(blueprint, "")


def _levels_could_help(throw: Throw) -> bool:
    # With disadvantage, no level can be added after the dice.
    return not throw.disadvantage and add_levels(throw, (1, 1, 1)).best_worth() > throw.best_worth()
