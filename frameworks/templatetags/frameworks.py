"""Lets the shared screens include this game's partials without loading anything for them."""

from dataclasses import dataclass
from itertools import pairwise

from django import template

from campaign.models import Member
from frameworks.models import Check, SceneModifier
from frameworks.queries import list_characters
from frameworks.shapes import Result, RolledCheck
from frameworks.views.panel import modifier_groups
from frameworks.views.standing import Standing, standings
from scenes.models import Scene

register = template.Library()
register.simple_tag(modifier_groups)


@register.simple_tag
def active_party(member: Member) -> list[Standing]:
    return standings(member, list_characters(member).filter(retired=False))


@register.simple_tag
def modifiers_on(member: Member, scene: Scene) -> list[SceneModifier]:
    return list(SceneModifier.seen_by(member).filter(scene=scene).select_related("character"))


@register.simple_tag
def hidden_checks(member: Member, scene: Scene | None) -> list[Check]:
    """The latest few that the referee could still reveal."""
    return list(Check.seen_by(member).filter(scene=scene, hidden=True).reverse()[:3]) if scene else []


@register.filter
def shift(target: int, score: int) -> str:
    """What the modifiers did to a score: "+ 2", its opposite, or nothing."""
    if target == score:
        return ""
    return f"+ {target - score}" if target > score else f"− {score - target}"


@dataclass(frozen=True)
class Throw:
    """Three dice on a card, and what came of them."""

    check: RolledCheck
    tone: str
    outcome: str
    # In a contest, whose they are.
    name: str = ""
    # Its modifiers are those of the throw before it, so the card does not repeat them.
    as_before: bool = False


@register.filter
def throws(result: Result) -> list[Throw]:
    """In a contest only the higher margin counts, so a side is not shown as a success or a failure."""
    rival = result["against"]
    if rival is None:
        checks: list[RolledCheck] = [result, *result["parts"]]
        further = [
            _plain_throw(check, check["applied"] == before["applied"]) for before, check in pairwise(checks)
        ]
        return [_plain_throw(result), *further]
    if result["winner"] == "draw":
        return [Throw(side, "tie", "Draws", side["name"]) for side in (result, rival)]
    winner = result if result["winner"] == "first" else rival
    return [
        Throw(side, "success", "Wins", side["name"])
        if side is winner
        else Throw(side, "failure", "Loses", side["name"])
        for side in (result, rival)
    ]


def _plain_throw(check: RolledCheck, as_before: bool = False) -> Throw:
    tone = "success" if check["success"] else "failure"
    return Throw(check, tone, f"{tone.title()} by {abs(check['margin'])}", as_before=as_before)
