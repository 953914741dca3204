"""A roll's card: its dice and result as plain data, which the roll and its history entries keep.

`scenes.api.cards.RollCard` spells out the shape.
"""

from typing import Any

from campaign.templatetags.drawings import percent
from rulebook.blueprints import Blueprint
from rulebook.outcomes import created_tier
from rulebook.terms import ATTRIBUTES, OUTCOMES, Risk, RollKind, Scale
from rulebook.throw import SHIFTED_BY, Pool, Throw

Card = dict[str, Any]
TAKEN_OUT = "taken_out"
LONGEST_NARRATION = 30_000


def chances(throw: Throw) -> dict[str, float]:
    if throw.takes_out:
        return {outcome.value: 0.0 for outcome in OUTCOMES}
    return {outcome.value: float(chance) for outcome, chance in throw.odds().items()}


def with_throw(card: Card, throw: Throw) -> Card:
    """The card, showing these dice. They have all landed, unless the Hero is taken out."""
    pools = {
        attribute.value: {
            "die": pool.die,
            "level": pool.level,
            "faces": list(pool.faces),
            "kept": pool.score if pool.faces else None,
            "kept_at": pool.kept_at if pool.faces else None,
            "bonus": pool.bonus,
            "floored": pool.floored,
        }
        for attribute, pool in zip(ATTRIBUTES, throw.pools, strict=True)
    }
    return card | {
        "kind": throw.kind.value,
        "pools": pools,
        "pain": throw.pain,
        "pain_faces": list(throw.pain_faces),
        "pain_cut": throw.pain_cut,
        "difficulty": throw.difficulty,
        "scale": throw.scale.value,
        "risk": throw.risk.value,
        "critical_margin": throw.critical_margin,
        "disadvantage": throw.disadvantage,
        **_result(throw),
    }


def _result(throw: Throw) -> Card:
    if not throw.landed:
        nothing = {"effect": 0, "at_a_cost": False, "consequences": 0, "dominant": [], "tier": 0}
        return {"total": None, "against": None, "margin": None, "outcome": TAKEN_OUT, **nothing}
    gives = throw.gives
    return {
        "total": throw.total,
        "against": throw.against,
        "margin": throw.margin,
        "outcome": throw.outcome.value,
        "effect": gives.effect,
        "at_a_cost": gives.at_a_cost,
        "consequences": gives.consequences,
        "dominant": throw.dominant,
        "tier": created_tier(throw.total) if throw.creates else 0,
    }


def throw_of(card: Card) -> Throw:
    pools = (card["pools"][attribute] for attribute in ATTRIBUTES)
    return Throw(
        pools=tuple(Pool(p["die"], p["level"], tuple(p["faces"]), p["bonus"], p["floored"]) for p in pools),
        pain=card["pain"],
        difficulty=card["difficulty"],
        kind=RollKind(card["kind"]),
        scale=Scale(card["scale"]),
        risk=Risk(card["risk"]),
        critical_margin=card["critical_margin"],
        disadvantage=card["disadvantage"],
        pain_faces=tuple(card["pain_faces"]),
        pain_cut=card["pain_cut"],
        shifts=tuple(Blueprint(use["blueprint"]) for use in card["edges"] if use["blueprint"] in SHIFTED_BY),
    )


def served_by(card: Card, blueprint: Blueprint) -> list[int]:
    """The Hero that each Edge of this blueprint was used for."""
    return [use["hero"] for use in card["edges"] if use["blueprint"] == blueprint]


def result_words(card: Card) -> str:
    """`24 against 25, a failure`."""
    return f"{card['total']} against {card['against']}, a {card['outcome'].replace('_', ' ')}"


def prospect(throw: Throw) -> str:
    """What a throw promises, in a few words: `61% to tie or better`, `a tie`, `tier 2`."""
    if throw.creates:
        tiers = {total: created_tier(total) for total in throw.totals()}
        least = min(tiers.values())
        better = sum(chance for total, chance in throw.totals().items() if tiers[total] > least)
        return f"{percent(float(better))} for tier {least + 1} or better" if better else f"tier {least}"
    odds = {outcome: chance for outcome, chance in throw.odds().items() if chance}
    worst, best = min(odds, key=OUTCOMES.index), max(odds, key=OUTCOMES.index)
    if worst == best:
        return f"a {best.label.lower()}"
    # Tie or better is what a table asks, unless that is out of reach or already sure.
    aim = OUTCOMES[2 + max(worst.rank + 1, min(0, best.rank))]
    chance = percent(float(sum(chance for outcome, chance in odds.items() if outcome.rank >= aim.rank)))
    if aim.rank == 0:
        return f"{chance} to tie or better"
    return f"{chance} for a {aim.label.lower()}{' or better' if aim != best else ''}"
