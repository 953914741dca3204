"""The fourteen blueprints that an Edge is made from. `rulebook.edges` applies them to a roll."""

from dataclasses import dataclass
from enum import IntEnum


class Blueprint(IntEnum):
    ALL_LEVELS = 1
    SCORE_FLOOR = 2
    MOMENTUM = 3
    DOUBLE_TIER = 4
    RAISE_SUCCESS = 5
    SOFTEN_FAILURE = 6
    LESS_HARM = 7
    IGNORE_HARM = 8
    TRADE_DICE = 9
    EXTRA_FAVOR = 10
    SPARE_LEVELS = 11
    RECOVERY = 12
    REMOVE_PAIN_DIE = 13
    LOWER_PAIN = 14


@dataclass(frozen=True)
class BlueprintTerms:
    title: str
    effect: str
    before: bool = True
    after: bool = True
    # It needs no roll at all.
    any_time: bool = False
    # What must be fixed at purchase: "boon", "attribute" or "harm".
    needs: tuple[str, ...] = ()


_BOON = ("boon",)

BLUEPRINTS = {
    Blueprint.ALL_LEVELS: BlueprintTerms("Surge", "Add a level to all three attributes."),
    Blueprint.SCORE_FLOOR: BlueprintTerms(
        "Steady", "One attribute scores at least twice its level.", needs=("attribute",)
    ),
    Blueprint.MOMENTUM: BlueprintTerms(
        "Dogged",
        "After you fail against a challenge with a clock, each failure adds a level to every attribute "
        "until you succeed.",
        before=False,
    ),
    Blueprint.DOUBLE_TIER: BlueprintTerms("Mastery", "The Boon's tier counts double.", needs=_BOON),
    Blueprint.RAISE_SUCCESS: BlueprintTerms(
        "Flourish", "Turn a tie into a success, or a success into a critical one.", before=False, needs=_BOON
    ),
    Blueprint.SOFTEN_FAILURE: BlueprintTerms(
        "Save", "Turn a failure into a tie, or a critical failure into a failure.", before=False, needs=_BOON
    ),
    Blueprint.LESS_HARM: BlueprintTerms("Tough", "Take one less Stress or Blood.", before=False, needs=_BOON),
    Blueprint.IGNORE_HARM: BlueprintTerms(
        "Grit",
        "Ignore your Wounds or Trauma for the rest of the scene, then take one more.",
        after=False,
        needs=("boon", "harm"),
    ),
    Blueprint.TRADE_DICE: BlueprintTerms(
        "Measured", "Give up the Boon's dice, each for +1 on the kept die.", after=False, needs=_BOON
    ),
    Blueprint.EXTRA_FAVOR: BlueprintTerms(
        "Fortune", "Gain 2 restricted Favor, which last until the scene ends.", any_time=True
    ),
    Blueprint.SPARE_LEVELS: BlueprintTerms(
        "Reserve", "Gain 2 spare levels to add to rolls in this challenge.", any_time=True
    ),
    Blueprint.RECOVERY: BlueprintTerms(
        "Second Wind", "Grant a recovery roll at once, once a scene.", any_time=True, needs=("harm",)
    ),
    Blueprint.REMOVE_PAIN_DIE: BlueprintTerms(
        "Undermine", "The challenge loses one Pain die for good.", after=False
    ),
    Blueprint.LOWER_PAIN: BlueprintTerms("Blunt", "Take 1 off the Pain total for each Favor you spend."),
}
CUSTOM_EDGE = BlueprintTerms("Custom", "The table applies it by hand.", any_time=True)
# What the table is told where an Edge's own terms bend its blueprint.
ANY_BOON = BlueprintTerms("Mastery", "One Boon of your choice in the Strategy counts double.", needs=_BOON)
ANY_POOL = BlueprintTerms(
    "Measured",
    "Give up extra dice from any pools, after disadvantage, each for +1 on that pool's kept die.",
    after=False,
)
BANKS_REROLL = BlueprintTerms(
    "Second Try",
    "Each re-roll that you pay for banks a free one, for another roll in that scene. You can hold one.",
    before=False,
    after=False,
)


def blueprint_terms(blueprint: int | None) -> BlueprintTerms:
    return CUSTOM_EDGE if blueprint is None else BLUEPRINTS[Blueprint(blueprint)]
