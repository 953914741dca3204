"""What the games allow in a row, where that is less than its columns could hold."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

from boonkeeper.transfer import cards
from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.shapes import Absent, Maybe, Several, Words, between, checker, described_by
from frameworks.services.characters import MOST_SCORES
from rulebook.blueprints import Blueprint, blueprint_terms
from rulebook.check_terms import HIGHEST_SCORE, LOWEST_SCORE, MARKERS, MODIFIERS, MOST_MARKERS
from rulebook.harm import HARM_WEDGES
from rulebook.house_rules import HouseRules
from rulebook.outcomes import FEWEST_PAIN_DICE, MOST_PAIN_DICE
from rulebook.scenes import FEWEST_WEDGES, MOST_WEDGES
from rulebook.terms import ATTRIBUTE_DICE, ATTRIBUTES, TOP_TIER, BoonKind, Modifier
from scenes.api.fields import Slot
from scenes.cards import TAKEN_OUT
from scenes.services.rolls.sources import SOURCE_MODELS

_HOUSE_RULES = {
    rule.name: Absent(between(about["least"], about["most"]) if "least" in about else bool)
    for rule in fields(HouseRules)
    for about in [rule.metadata]
}
_slot_shape = checker(described_by(Slot()))
_DICE = {attribute.value: ATTRIBUTE_DICE for attribute in ATTRIBUTES}
_score_name, _score_value = checker(Words(200, blank=False)), checker(between(LOWEST_SCORE, HIGHEST_SCORE))


def _slot(slot: Any) -> None:
    _slot_shape(slot)
    if len(slot.keys() & SOURCE_MODELS.keys()) != 1:
        raise Misfit("must name one source")


def _score(pair: Any) -> None:
    if type(pair) is not list or len(pair) != 2:
        raise Misfit("must be a name and a value")
    _score_name(pair[0])
    _score_value(pair[1])


# Slow Burn wears a source down to tier 0.
_USABLE = {"tier": between(0, TOP_TIER), "modifiers": Several(Modifier, most=len(Modifier))}
_FEW = between(0, 1000)

# By model and column. Every JSON column must be here.
SHAPES: dict[str, dict[str, Any]] = {
    "campaign": {"house_rules": _HOUSE_RULES},
    "member": {"logos": _FEW},
    "entry": {
        "text": str,
        "data": cards.check_entry_data,
        "changes": Several({"row": str, "before": Maybe(dict), "after": Maybe(dict)}, most=10**6),
    },
    "hero": {
        **_DICE,
        **dict.fromkeys(("stress", "blood"), between(0, HARM_WEDGES)),
        "favor": _FEW,
        "restricted_favor": between(0, 10_000),
        "momentum": between(0, 200),
    },
    "boon": {"tier": between(1, TOP_TIER), "max_tier": between(1, TOP_TIER)},
    "edge": {"blueprint": Blueprint},
    "prop": _USABLE,
    "circumstance": _USABLE,
    "clock": {"wedges": between(FEWEST_WEDGES, MOST_WEDGES), "filled": between(0, MOST_WEDGES)},
    "challenge": {"pain": between(FEWEST_PAIN_DICE, MOST_PAIN_DICE), "difficulty": between(1, 99)},
    "roll": {"card": cards.check_card},
    "savedstrategy": {"strategy": dict.fromkeys(_DICE, Absent(_slot))},
    "character": {
        "scores": Several(_score, most=MOST_SCORES),
        **dict.fromkeys(MARKERS, between(0, MOST_MARKERS)),
    },
    "scenemodifier": {"modifier": ("", *MODIFIERS)},
    "check": {"result": cards.check_result},
}


@dataclass(frozen=True)
class Rule:
    columns: tuple[str, ...]
    test: Callable[..., Any]
    complaint: str

    def holds(self, row: dict[str, Any]) -> bool:
        return bool(self.test(*(row[column] for column in self.columns)))


def gist(column: str, value: Any) -> Any:
    """As much of a value as the rules below need. Every roll's is in memory at once."""
    return (
        (value["outcome"] != TAKEN_OUT, bool(value["tier"] or value["creates"]))
        if column == "card"
        else value
    )


def _one_of(first: Any, second: Any) -> bool:
    return (first is None) != (second is None)


def _has_its_needs(blueprint: int | None, attribute: str, harm: str) -> bool:
    # The GM can lift the need for a Boon.
    given = {"boon": True, "attribute": attribute, "harm": harm}
    return all(given[need] for need in blueprint_terms(blueprint).needs)


def _can_be_settled(status: str, scene: int | None, card: tuple[bool, bool]) -> bool:
    landed, creates = card
    return (landed or status != "open") and (scene is not None or not creates)


RULES: dict[str, list[Rule]] = {
    "hero": [
        Rule(
            tuple(_DICE),
            lambda *dice: sorted(dice) == sorted(ATTRIBUTE_DICE),
            "must have one d12, one d10 and one d8",
        )
    ],
    "boon": [
        Rule(
            ("kind", "tier"),
            lambda kind, tier: (kind == BoonKind.CONTACT) == (tier is None),
            "must have a tier, unless it is a Contact",
        )
    ],
    "edge": [Rule(("blueprint", "attribute", "harm"), _has_its_needs, "lacks what its blueprint needs")],
    "clock": [Rule(("filled", "wedges"), lambda filled, wedges: filled <= wedges, "is more than full")],
    "challenge": [Rule(("pain", "difficulty"), _one_of, "must have either a Pain Pool or a difficulty")],
    "use": [Rule(("prop_id", "circumstance_id"), _one_of, "must be of either a Prop or a Circumstance")],
    "roll": [Rule(("status", "scene_id", "card"), _can_be_settled, "does not agree with its card")],
}
