"""The GM's award of xp to several Heroes at once."""

from collections.abc import Sequence

from campaign.errors import BadInput
from campaign.models import Entry
from campaign.recording.recorder import Action, action
from heroes.kinds import HeroEntry
from heroes.models import Hero
from heroes.services.rights import GNOSIS, require_unretired
from heroes.services.xp import move_xp
from rulebook.wording import listed

MOST_AWARDED = 1_000


@action(gm=True, system=GNOSIS)
def award_xp(act: Action, *, heroes: Sequence[int], xp: int, reason: str = "") -> Entry:
    """Give each of these Heroes the same xp, in one entry."""
    if not heroes:
        raise BadInput("heroes", "Choose at least one Hero to award.")
    party = [require_unretired(act.named(Hero, hero_id, "heroes")) for hero_id in heroes]
    for hero in party:
        move_xp(act, hero, xp, reason or "The GM's award")
    verb = "gains" if len(party) == 1 else "each gain"
    why = f" ({reason})." if reason else "."
    text = f"{listed(hero.name for hero in party)} {verb} {xp} xp{why}"
    return act.log(HeroEntry.XP_AWARDED, text, heroes=heroes)
