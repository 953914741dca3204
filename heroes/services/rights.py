"""Loading a Hero that the acting member may act for, and logging what they did."""

from typing import Any, TypeVar

from campaign.errors import Forbidden
from campaign.models import Entry, System
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action
from heroes.models import Belonging, Hero, HeroStatus
from rulebook.refusal import Refusal, RefusalCode

Owned = TypeVar("Owned", bound=Belonging)

GNOSIS = System.GNOSIS


def require_owner(act: Action, hero: Hero) -> Hero:
    if not act.member.acts_for(hero.owner_id):
        raise Forbidden(f"Only {hero.name}'s player or the GM can do that.")
    return hero


def own_hero(act: Action, hero_id: int) -> Hero:
    return require_owner(act, act.get(Hero, hero_id))


def leave_copying_to_gm(act: Action, hero: Hero, to: str) -> None:
    if not act.member.is_gm and hero.is_being_copied:
        raise Forbidden(f"The GM is still copying {hero.name} from paper, so only the GM can {to}.")


def require_ready(hero: Hero) -> Hero:
    if hero.status != HeroStatus.READY:
        state = "still a draft" if hero.status == HeroStatus.DRAFT else "retired"
        raise Refusal(RefusalCode.NOT_READY, f"{hero.name} is {state}.")
    return hero


def log_for(act: Action, hero: Hero, kind: EntryKind, text: str, **details: Any) -> Entry:
    """Log under the Hero, and under the scene that they are in."""
    # The scene only files the entry, so a scene's start or end can still be undone.
    return act.log(kind, text, **{"scene": hero.peek("scene"), "heroes": [hero.id], **details})


def require_unretired(hero: Hero) -> Hero:
    if hero.is_retired:
        raise Refusal(RefusalCode.NOT_READY, f"{hero.name} is retired. Restore them first.")
    return hero


def own_belonging(act: Action, model: type[Owned], row_id: int) -> tuple[Owned, Hero]:
    """The row that the path names, and its Hero."""
    row = act.get(model, row_id)
    return row, require_owner(act, act.follow(Hero, row.hero_id))


def named_belonging(act: Action, hero: Hero, model: type[Owned], row_id: int, field: str) -> Owned:
    """The row that a field of the body names, which must be on this Hero's sheet."""
    row: Any = act.named(model, row_id, field)
    if row.hero_id != hero.id:
        raise Refusal(RefusalCode.NOT_THEIRS, f"{row.name} is not {hero.name}'s.")
    return row
