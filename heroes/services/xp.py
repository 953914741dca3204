"""Every movement of xp. Each writes its line in the ledger, so the two cannot part."""

from campaign.errors import BadInput
from campaign.recording.recorder import Action, action
from campaign.search import fold
from heroes.kinds import HeroEntry
from heroes.models import Boon, Hero, Reserve, XpLine
from heroes.services.rights import GNOSIS, log_for, named_belonging, own_belonging, require_unretired
from rulebook import boons
from rulebook.refusal import Refusal, RefusalCode

MOST_XP = 1_000_000


def move_xp(act: Action, hero: Hero, amount: int, reason: str, *, reserved: int = 0) -> None:
    if hero.xp + amount > MOST_XP:
        raise Refusal(RefusalCode.OUT_OF_RANGE, f"A Hero holds at most {MOST_XP:,} xp.")
    if amount or reserved:
        hero.xp += amount
        act.add(XpLine(hero=hero, amount=amount, reserved=reserved, reason=reason))


def is_for(reserve: Reserve, boon: Boon) -> bool:
    """xp reserved for a Boon also buys one built on it, as that is how some Boons grow."""
    if reserve.boon_id:
        return reserve.boon_id in (boon.id, boon.parent_id)
    return any(each and fold(each.name) == fold(reserve.name) for each in (boon, boon.parent))


def spend_on_boon(act: Action, hero: Hero, boon: Boon, price: int, reason: str) -> str:
    """Pay, from reserved xp first. Gives the words for what was paid."""
    held = Reserve.seen_by(act.member).filter(hero=hero)
    reserves = [act.rely(reserve) for reserve in held if is_for(reserve, boon)]
    ordinary, reserved = boons.pay_xp(hero.name, hero.xp, sum(row.amount for row in reserves), price)
    owed = reserved
    for reserve in reserves:
        taken = min(owed, reserve.amount)
        owed -= taken
        reserve.amount -= taken
        reserve.gone = not reserve.amount
        reserve.boon_id, reserve.name = boon.id, boon.name
    boon.xp_paid += ordinary
    boon.reserved_paid += reserved
    move_xp(act, hero, -ordinary, reason, reserved=-reserved)
    return f"for {price} xp" + (f" ({reserved} of it reserved)" if reserved else "") if price else "for free"


def set_aside(
    act: Action, hero: Hero, amount: int, name: str, reason: str, boon: Boon | None = None
) -> Reserve:
    move_xp(act, hero, 0, f"{reason}, reserved for “{name}”", reserved=amount)
    return act.add(Reserve(hero=hero, name=name, boon=boon, amount=amount))


def boon_called(act: Action, hero: Hero, name: str) -> Boon | None:
    held = Boon.seen_by(act.member).filter(hero=hero)
    return next((act.rely(boon) for boon in held if fold(boon.name) == fold(name)), None)


@action(gm=True, system=GNOSIS)
def reserve_xp(
    act: Action, hero_id: int, *, amount: int, reason: str, name: str = "", boon: int | None = None
) -> Reserve:
    """Award xp that can be spent on one Boon alone: a present `boon`, or a future one by `name`."""
    hero = require_unretired(act.get(Hero, hero_id))
    if not (boon or name):
        raise BadInput("name", "Name the Boon that the xp is for.")
    target = named_belonging(act, hero, Boon, boon, "boon") if boon else boon_called(act, hero, name)
    reserve = set_aside(act, hero, amount, target.name if target else name, reason, target)
    log_for(
        act,
        hero,
        HeroEntry.XP_RESERVED,
        f"{hero.name} gains {amount} xp, reserved for “{reserve.name}”: {reason}",
    )
    return reserve


@action(gm=True, system=GNOSIS)
def release_reserve(act: Action, reserve_id: int) -> Reserve:
    """Turn reserved xp into xp that can be spent on anything."""
    reserve, hero = own_belonging(act, Reserve, reserve_id)
    reserve.gone = True
    move_xp(act, hero, reserve.amount, f"No longer reserved for “{reserve.name}”", reserved=-reserve.amount)
    text = f"{hero.name}'s {reserve.amount} xp for “{reserve.name}” can now be spent on anything."
    log_for(act, hero, HeroEntry.XP_RELEASED, text)
    return reserve
