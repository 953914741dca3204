"""From a throw of the dice to a roll's card and back, and both in words."""

from campaign.templatetags.drawings import percent
from rulebook.blueprints import Blueprint
from rulebook.outcomes import created_tier
from rulebook.terms import ATTRIBUTES, OUTCOMES, Outcome, Risk, RollKind, Scale
from rulebook.throw import SHIFTED_BY, Pool, Throw
from scenes.shapes import Card, CardDice, CardResult, CardStory, LandedPool

TAKEN_OUT = "taken_out"
LONGEST_NARRATION = 30_000


def chances(throw: Throw) -> dict[str, float]:
    if throw.takes_out:
        return {outcome.value: 0.0 for outcome in OUTCOMES}
    return {outcome.value: float(chance) for outcome, chance in throw.odds().items()}


def with_throw(story: CardStory, throw: Throw) -> Card:
    """A new card that shows these dice. They have all landed, unless the Hero is taken out."""
    return {**story, **_dice(throw), **_result(throw)}


def _dice(throw: Throw) -> CardDice:
    pools = zip(ATTRIBUTES, throw.pools, strict=True)
    return {
        "kind": throw.kind.value,
        "pools": {attribute.value: _landed_pool(pool) for attribute, pool in pools},
        "pain": throw.pain,
        "pain_faces": list(throw.pain_faces),
        "pain_cut": throw.pain_cut,
        "difficulty": throw.difficulty,
        "scale": throw.scale.value,
        "risk": throw.risk.value,
        "critical_margin": throw.critical_margin,
        "disadvantage": throw.disadvantage,
    }


def _landed_pool(pool: Pool) -> LandedPool:
    return {
        "die": pool.die,
        "level": pool.level,
        "faces": list(pool.faces),
        "kept": pool.score if pool.faces else None,
        "kept_at": pool.kept_at if pool.faces else None,
        "bonus": pool.bonus,
        "floored": pool.floored,
    }


def _result(throw: Throw) -> CardResult:
    if not throw.landed:
        return {
            "total": None,
            "against": None,
            "margin": None,
            "outcome": TAKEN_OUT,
            "effect": 0,
            "at_a_cost": False,
            "consequences": 0,
            "dominant": [],
            "tier": 0,
        }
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
    """The card's dice, for the rulebook to work on."""
    blueprints = [Blueprint(use["blueprint"]) for use in card["edges"] if use["blueprint"] is not None]
    return Throw(
        pools=tuple(_pool_of(card["pools"][attribute]) for attribute in ATTRIBUTES),
        pain=card["pain"],
        difficulty=card["difficulty"],
        kind=RollKind(card["kind"]),
        scale=Scale(card["scale"]),
        risk=Risk(card["risk"]),
        critical_margin=card["critical_margin"],
        disadvantage=card["disadvantage"],
        pain_faces=tuple(card["pain_faces"]),
        pain_cut=card["pain_cut"],
        shifts=tuple(blueprint for blueprint in blueprints if blueprint in SHIFTED_BY),
    )


def _pool_of(landed: LandedPool) -> Pool:
    return Pool(landed["die"], landed["level"], tuple(landed["faces"]), landed["bonus"], landed["floored"])


def served_by(card: Card, blueprint: Blueprint) -> list[int]:
    """The Hero that each Edge of this blueprint was used for."""
    return [use["hero"] for use in card["edges"] if use["blueprint"] == blueprint]


def result_words(card: Card) -> str:
    """`24 against 25, a failure`."""
    return f"{card['total']} against {card['against']}, a {card['outcome'].replace('_', ' ')}"


def prospect(throw: Throw) -> str:
    """What a throw promises, in a few words: `61% to tie or better`, `a tie`, `tier 2`."""
    return _tier_prospect(throw) if throw.creates else _outcome_prospect(throw)


def _tier_prospect(throw: Throw) -> str:
    totals = throw.totals()
    least = created_tier(min(totals))
    better = sum(chance for total, chance in totals.items() if created_tier(total) > least)
    if not better:
        return f"tier {least}"
    return f"{percent(float(better))} for tier {least + 1} or better"


def _outcome_prospect(throw: Throw) -> str:
    odds = throw.odds()
    possible = [outcome for outcome in OUTCOMES if odds[outcome]]
    worst, best = possible[0], possible[-1]
    if worst == best:
        return f"a {best.label.lower()}"
    # Tie or better is what a table asks, unless that is already sure or out of reach.
    if worst.rank >= Outcome.TIE.rank:
        aim = OUTCOMES[OUTCOMES.index(worst) + 1]
    elif best.rank < Outcome.TIE.rank:
        aim = best
    else:
        aim = Outcome.TIE
    chance = percent(float(sum(odds[outcome] for outcome in possible if outcome.rank >= aim.rank)))
    if aim == Outcome.TIE:
        return f"{chance} to tie or better"
    if aim == best:
        return f"{chance} for a {aim.label.lower()}"
    return f"{chance} for a {aim.label.lower()} or better"
