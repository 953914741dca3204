"""The rules of both games, as pure functions over frozen dataclasses.

The names exported here are offered to other programs, and keep working in later releases.
"""

from rulebook.blueprints import Blueprint
from rulebook.check_terms import Privilege, Sway
from rulebook.checks import (
    CheckModifier,
    CheckPlan,
    check_chance,
    check_target,
    contest_chances,
    plan_check,
    range_modifiers,
    standard_modifier,
)
from rulebook.edges import EdgeUse, apply_after_dice, prepare_throw
from rulebook.house_rules import HouseRules
from rulebook.levels import apply_disadvantage
from rulebook.outcomes import Gives, created_tier, gives, outcome_of
from rulebook.refusal import Refusal
from rulebook.sources import Source
from rulebook.terms import Attribute, Modifier, Outcome, Risk, RollKind, Scale
from rulebook.throw import Pool, Throw

__all__ = [
    "Attribute",
    "Blueprint",
    "CheckModifier",
    "CheckPlan",
    "EdgeUse",
    "Gives",
    "HouseRules",
    "Modifier",
    "Outcome",
    "Pool",
    "Privilege",
    "Refusal",
    "Risk",
    "RollKind",
    "Scale",
    "Source",
    "Sway",
    "Throw",
    "apply_after_dice",
    "apply_disadvantage",
    "check_chance",
    "check_target",
    "contest_chances",
    "created_tier",
    "gives",
    "outcome_of",
    "plan_check",
    "prepare_throw",
    "range_modifiers",
    "standard_modifier",
]
