"""Lets the shared screens include this game's partials without loading anything for them."""

from django import template
from django.http import HttpRequest, QueryDict

from campaign.models import Member
from frameworks.models import Check, SceneModifier
from frameworks.queries import list_characters
from frameworks.views.panel import Panel, modifier_groups
from frameworks.views.standing import Standing, standings
from scenes.models import Scene

register = template.Library()
register.simple_tag(modifier_groups)


@register.simple_tag
def active_party(member: Member) -> list[Standing]:
    return standings(member, list_characters(member).filter(retired=False))


@register.simple_tag
def my_seat(request: HttpRequest, member: Member, scene: Scene | None) -> dict[str, object]:
    """The characters that the viewer can play, the one that `?character=` picks, and its panel."""
    mine = [each for each in active_party(member) if each.mine]
    if not mine:
        return {}
    picked = next((each for each in mine if str(each.character.id) == request.GET.get("character")), mine[0])
    running = scene if scene and scene.is_running else None
    return {
        "mine": mine,
        "picked": picked,
        "panel": Panel(member, running, picked.character, QueryDict()),
    }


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


@register.filter
def distance(margin: int) -> int:
    return abs(margin)
