"""What the games allow in a row, where that is less than its columns could hold."""

from dataclasses import fields
from datetime import date

from boonkeeper.dates.times import is_stored
from boonkeeper.transfer import cards
from boonkeeper.transfer.declarations import key_types, shape_of_type
from boonkeeper.transfer.faults import Misfit
from boonkeeper.transfer.layout import Record
from boonkeeper.transfer.shapes import (
    Absent,
    Fixed,
    Maybe,
    Number,
    Several,
    Shape,
    Words,
    between,
    checker,
    described_by,
)
from campaign.web.fields import Name, Text
from frameworks.services.characters import MOST_SCORES
from rulebook.blueprints import Blueprint
from rulebook.check_terms import HIGHEST_SCORE, LOWEST_SCORE, MARKERS, MODIFIERS, MOST_MARKERS
from rulebook.harm import HARM_WEDGES
from rulebook.house_rules import HouseRules
from rulebook.scenes import MOST_WEDGES
from rulebook.terms import ATTRIBUTE_DICE, ATTRIBUTES, TOP_TIER, Modifier
from scenes.api.fields import Slot
from scenes.services.rolls.sources import SOURCE_MODELS
from scenes.shapes import Parting
from wiki import limits as page_limits
from wiki.api.fields import OppositionIn

_HOUSE_RULES = {
    rule.name: Absent(
        between(rule.metadata["least"], rule.metadata["most"]) if "least" in rule.metadata else bool
    )
    for rule in fields(HouseRules)
}
_slot_shape = checker(described_by(Slot()))
_DICE = {attribute.value: ATTRIBUTE_DICE for attribute in ATTRIBUTES}
_SCORE = Fixed([Words(200, blank=False), between(LOWEST_SCORE, HIGHEST_SCORE)])


def _slot(slot: Record) -> None:
    _slot_shape(slot)
    if len(slot.keys() & SOURCE_MODELS.keys()) != 1:
        raise Misfit("must name one source")


def _start(text: object) -> None:
    if not (isinstance(text, str) and is_stored(text)):
        raise Misfit("must be a time in UTC, like 2027-03-26T18:00:00Z")


def _day(text: object) -> None:
    try:
        if text == "" or (isinstance(text, str) and date.fromisoformat(text).isoformat() == text):
            return
    except ValueError:
        pass
    raise Misfit("must be blank, or a date like 2026-03-14")


# Slow Burn wears a source down to tier 0.
_USABLE = {"tier": between(0, TOP_TIER), "modifiers": Several(Modifier, most=len(Modifier))}
_NAME = Words(Name.longest, blank=False)
_FEW = between(0, 1000)
# On a Hero, and on what a scene keeps for their return.
_SCENE_NUMBERS: dict[str, Shape] = {
    "stress": between(0, HARM_WEDGES),
    "blood": between(0, HARM_WEDGES),
    "restricted_favor": between(0, 10_000),
    "momentum": between(0, 200),
    "spare_levels": between(0, 2**30),
}

# By model and column. A column that is not here may hold whatever its field declares.
SHAPES: dict[str, dict[str, Shape]] = {
    "campaign": {"house_rules": _HOUSE_RULES},
    "member": {"logos": _FEW},
    "playsession": {"played_on": _day},
    "entry": {
        "data": cards.check_entry_data,
        "changes": Several({"row": str, "before": Maybe(dict), "after": Maybe(dict)}, most=10**6),
    },
    "hero": {
        **_DICE,
        **_SCENE_NUMBERS,
        "favor": _FEW,
        "favor_reserve": _FEW,
        "pushed_wounds": _FEW,
        "pushed_trauma": _FEW,
    },
    "boon": {"tier": between(1, TOP_TIER), "max_tier": between(1, TOP_TIER)},
    "part": {
        "left_with": {
            key: Absent(_SCENE_NUMBERS.get(key) or shape_of_type(declared))
            for key, declared in key_types(Parting).items()
        }
    },
    "edge": {"blueprint": Blueprint},
    "grant": {"blueprint": Blueprint},
    "prop": _USABLE,
    "circumstance": _USABLE,
    "note": {
        "tags": Several(_NAME, most=page_limits.MOST_TAGS),
        "other_names": Several(_NAME, most=page_limits.MOST_OTHER_NAMES),
        "properties": Several(
            {"name": _NAME, "value": Words(page_limits.LONGEST_VALUE)}, most=page_limits.MOST_PROPERTIES
        ),
        "opposition": described_by(OppositionIn()),
        "circumstances": Several(
            {"name": _NAME, **_USABLE, "condition": Words(Text.longest), "hidden": bool},
            most=page_limits.MOST_CIRCUMSTANCES,
        ),
    },
    "pin": {"x": Number(0, 1), "y": Number(0, 1)},
    "gamedate": {"starts_at": _start},
    "clock": {"filled": between(0, MOST_WEDGES)},
    "roll": {"card": cards.check_card},
    "savedstrategy": {"strategy": dict.fromkeys(_DICE, Absent(_slot))},
    "character": {
        "scores": Several(_SCORE, most=MOST_SCORES),
        **dict.fromkeys(MARKERS, between(0, MOST_MARKERS)),
    },
    "scenemodifier": {"modifier": ("", *MODIFIERS)},
    "check": {"result": cards.check_result},
}
