"""What Edges do to a throw, and when they can."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NoReturn

from rulebook.blueprints import Blueprint, blueprint_terms
from rulebook.levels import apply_disadvantage
from rulebook.outcomes import FEWEST_PAIN_DICE
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import Attribute
from rulebook.throw import SHIFTED_BY, Throw
from rulebook.wording import counted

EXTRA_FAVOR = 2
SPARE_LEVELS = 2

# The order in which Edges change the levels. The rest commute.
_FIRST = {Blueprint.DOUBLE_TIER: 0, Blueprint.TRADE_DICE: 1}


@dataclass(frozen=True)
class EdgeUse:
    name: str
    blueprint: Blueprint | None
    # The pool that it works on (blueprints 2, 4 and 9), and the tier of the Boon there.
    place: int = 0
    tier: int = 0
    # Dice given up (9), or Favor spent (14).
    amount: int = 1

    def refuse(self, why: str) -> NoReturn:
        raise Refusal(RefusalCode.EDGE_UNAVAILABLE, f"{self.name} {why}.")


def prepare_throw(
    bare: Throw,
    edges: Sequence[EdgeUse] = (),
    extra_levels: Sequence[int] = (0, 0, 0),
    order: Sequence[Attribute] = (),
) -> Throw:
    """The throw to roll. In `bare`, each level is its source's tier, before any disadvantage."""
    throw = bare
    for use in sorted(edges, key=lambda use: _FIRST.get(use.blueprint or Blueprint.ALL_LEVELS, 2)):
        if not blueprint_terms(use.blueprint).before:
            use.refuse("is used after the dice land")
        throw = _apply(throw, use)
    throw = add_levels(throw, extra_levels)
    dice, levels = zip(*((pool.die, pool.level) for pool in throw.pools), strict=True)
    lowered = apply_disadvantage(levels, dice, throw.disadvantage, order)
    return replace(throw, pools=tuple(replace(p, level=n) for p, n in zip(throw.pools, lowered, strict=True)))


def apply_after_dice(throw: Throw, use: EdgeUse) -> Throw:
    """The throw with one more Edge. Any dice that it adds have yet to land."""
    if not blueprint_terms(use.blueprint).after:
        use.refuse("is used before the dice")
    return _apply(throw, use)


def trade_any_dice(throw: Throw, use: EdgeUse, trades: Sequence[int]) -> Throw:
    """Blueprint 9 on any pools, once disadvantage has fallen. `trades` has the dice that each gives up."""
    if not any(trades):
        use.refuse("must give up at least one die")
    pools = []
    for attribute, pool, dice in zip(Attribute, throw.pools, trades, strict=True):
        # The extra dice of a level below 0 are a burden, and not the Hero's to trade.
        if dice > (spare := max(0, pool.level)):
            use.refuse(
                f"asks too much of {attribute.label}, which has {counted(spare, 'die', 'dice')} to spare"
            )
        pools.append(replace(pool, level=pool.level - dice, bonus=pool.bonus + dice))
    return replace(throw, pools=tuple(pools))


def add_levels(throw: Throw, levels: Sequence[int]) -> Throw:
    if throw.landed and throw.disadvantage and any(levels):
        # Disadvantage would have fallen elsewhere, and dice already seen would have to be taken back.
        raise Refusal(
            RefusalCode.EDGE_UNAVAILABLE,
            "On a roll with disadvantage, levels are added only before the dice.",
        )
    pools = (replace(pool, level=pool.level + more) for pool, more in zip(throw.pools, levels, strict=True))
    return replace(throw, pools=tuple(pools))


def _apply(throw: Throw, use: EdgeUse) -> Throw:
    pool = throw.pools[use.place]
    match use.blueprint:
        case Blueprint.ALL_LEVELS:
            return add_levels(throw, (1, 1, 1))
        case Blueprint.DOUBLE_TIER:
            return add_levels(throw, [use.tier if place == use.place else 0 for place in range(3)])
        case Blueprint.SCORE_FLOOR:
            pool = replace(pool, floored=True)
        case Blueprint.TRADE_DICE:
            if use.amount > pool.level:
                use.refuse(f"can give up no more dice than its Boon adds, which is {pool.level}")
            pool = replace(pool, level=pool.level - use.amount, bonus=pool.bonus + use.amount)
        case Blueprint.RAISE_SUCCESS | Blueprint.SOFTEN_FAILURE:
            if throw.creates:
                use.refuse("does not apply to a Maneuver or Assess")
            if throw.outcome not in SHIFTED_BY[use.blueprint]:
                use.refuse(f"cannot change a {throw.outcome.label.lower()}")
            return replace(throw, shifts=(*throw.shifts, use.blueprint))
        case Blueprint.MOMENTUM if throw.outcome.rank >= 0:
            use.refuse("is used after a failure")
        case Blueprint.LESS_HARM if not (throw.risk.harm and throw.gives.consequences):
            use.refuse("has no Stress or Blood to lessen in this roll")
        case Blueprint.REMOVE_PAIN_DIE | Blueprint.LOWER_PAIN if throw.pain is None:
            use.refuse("needs a Pain Pool")
        case Blueprint.REMOVE_PAIN_DIE if throw.pain:
            if throw.pain <= FEWEST_PAIN_DICE:
                use.refuse(f"cannot take a Pain Pool below {FEWEST_PAIN_DICE} dice")
            return replace(throw, pain=throw.pain - 1)
        case Blueprint.LOWER_PAIN:
            return replace(throw, pain_cut=throw.pain_cut + use.amount)
    return replace(throw, pools=(*throw.pools[: use.place], pool, *throw.pools[use.place + 1 :]))
