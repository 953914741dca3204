"""What buying and refunding have in common for Boons, Edges, Paths and Quests."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q

from campaign.errors import BadInput
from campaign.recording.guards import require_gm
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action
from heroes.models import Hero, Purchase
from heroes.queries import pick_rows, picks_left
from heroes.services.rights import leave_copying_to_gm, log_for
from heroes.services.xp import move_xp
from rulebook import boons, creation


def is_waived(act: Action, hero: Hero, gift: bool) -> bool:
    """Whether prices and limits are off: for the GM's gift, and while the GM copies a Hero from paper."""
    if gift:
        require_gm(act.member, "give that for free")
    return gift or (act.member.is_gm and hero.is_being_copied)


def take_free_pick(act: Action, hero: Hero, row: Purchase) -> bool:
    model = type(row)
    counted = [act.rely(earlier) for earlier in pick_rows(hero, model)]
    row.free_pick = picks_left(hero, model, counted, act.rules) > 0
    return row.free_pick


def charge(
    act: Action, hero: Hero, row: Purchase, pay: Callable[[], str], *, gift: bool, pickable: bool = True
) -> str:
    """Use a free pick if there is one, else `pay`, unless that is waived. Gives the words for how it went."""
    waived = is_waived(act, hero, gift)
    if pickable and not gift and take_free_pick(act, hero, row):
        return "as a free pick"
    return "at no cost" if waived else pay()


def spend(act: Action, hero: Hero, row: Purchase, price: int) -> str:
    row.xp_paid, _ = boons.pay_xp(hero.name, hero.xp, 0, price)
    move_xp(act, hero, -price, f"{row.name} ({row._meta.verbose_name})")
    return f"for {price} xp" if price else "for free"


def check_room(act: Action, hero: Hero, model: Any, kin: Q, counted: Q, most: int, what: str) -> None:
    """Hold a draft to a limit of creation. Of the rows in `kin`, those in `counted` count."""
    if not hero.is_draft or is_waived(act, hero, gift=False):
        return
    rows, counted = model.objects.filter(kin, hero=hero), counted & Q(gone=False)
    creation.check_room(rows.filter(counted).count(), most, what)
    # Undoing an addition leaves more room. Only bringing one of the others back could pass the limit.
    act.rows(rows.exclude(counted))


def take_back(act: Action, hero: Hero, row: Purchase, reason: str, refund: bool) -> bool:
    """Take a purchase off the sheet, and say whether it was refunded. A draft's always is."""
    leave_copying_to_gm(act, hero, "take things off the sheet")
    if not hero.is_draft:
        require_gm(act.member, f"take that from {hero.name}, who is no longer a draft")
        if not reason:
            raise BadInput("reason", "Give a reason, for the history.")
    row.gone = True
    if not (refund or hero.is_draft):
        return False
    if row.xp_paid:
        move_xp(act, hero, row.xp_paid, f"Refund for {row.name}")
        act.note(f"{row.xp_paid} xp comes back")
    if row.free_pick:
        row.free_pick = False
        if not hero.from_paper:
            act.note("its free pick comes back")
    return True


def log_removal(act: Action, hero: Hero, row: Any, kind: EntryKind, reason: str) -> None:
    text = f"{row.name} is taken off {hero.name}'s sheet" + (f" ({reason})." if reason else ".")
    log_for(act, hero, kind, text)
