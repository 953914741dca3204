"""Loading a Hero that the acting member may act for, and logging what they did."""

from typing import Any

from campaign.errors import Forbidden
from campaign.models import Entry
from campaign.recorder import Action
from heroes.models import Hero, HeroStatus
from rulebook.refusal import Refusal


def require_owner(act: Action, hero: Hero) -> Hero:
    if not act.member.acts_for(hero.owner_id):
        raise Forbidden(f"Only {hero.name}'s player or the GM can do that.")
    return hero


def own_hero(act: Action, hero_id: int) -> Hero:
    return require_owner(act, act.get(Hero, hero_id))


def require_ready(hero: Hero) -> Hero:
    if hero.status != HeroStatus.READY:
        state = "still a draft" if hero.status == HeroStatus.DRAFT else "retired"
        raise Refusal("not_ready", f"{hero.name} is {state}.")
    return hero


def log_for(act: Action, hero: Hero, kind: str, text: str, **details: Any) -> Entry:
    """Log under the Hero, and under the scene that they are in."""
    return act.log(kind, text, **{"scene": hero.scene, "heroes": [hero.id], **details})
