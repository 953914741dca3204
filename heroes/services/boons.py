"""Buying, growing and removing Boons."""

from typing import Any

from django.db.models import Q

from campaign.recording.recorder import Action, action
from heroes.kinds import BoonEntry
from heroes.models import Boon, Edge, Hero, Reserve
from heroes.services.editing import edit_and_log, reserve_for_gm, reveal_note
from heroes.services.purchases import charge, check_room, is_waived, log_removal, take_back
from heroes.services.rights import (
    GNOSIS,
    log_for,
    named_belonging,
    own_belonging,
    own_hero,
    require_unretired,
)
from heroes.services.xp import move_xp, set_aside, spend_on_boon
from rulebook import boons
from rulebook.creation import MOST_CONTACTS
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import TOP_TIER, BoonKind


def described(boon: Boon) -> str:
    """`Rapier (tier 2 Gear)`."""
    tier = f"tier {boon.tier} " if boon.tier else ""
    return f"{boon.name} ({tier}{BoonKind(boon.kind).label})"


def acquire(act: Action, hero: Hero, boon: Boon, parent: Boon | None = None, *, gift: bool = False) -> str:
    """Put a new Boon on the sheet and pay for it. Gives the words for how it was paid."""
    require_unretired(hero)
    price = boons.purchase_price(boon.terms, parent.terms if parent else None, act.rules)
    _check_earned(act, hero, boon.tier or 0)
    if boon.kind == BoonKind.CONTACT and not gift:
        _check_room_for_contact(act, hero)
    boon.hero, boon.parent = hero, parent
    act.add(boon)
    pickable = boon.kind == BoonKind.TALENT and boon.tier == 1 and act.rules.free_talents > 0
    return charge(
        act,
        hero,
        boon,
        lambda: spend_on_boon(act, hero, boon, price, described(boon)),
        gift=gift,
        pickable=pickable,
    )


@action(system=GNOSIS)
def buy_boon(
    act: Action,
    hero_id: int,
    *,
    name: str,
    kind: str,
    tier: int | None = None,
    max_tier: int = TOP_TIER,
    parent: int | None = None,
    description: str = "",
    gift: bool = False,
) -> Boon:
    """Buy a Boon. A free pick is used first, then xp reserved for it, then other xp."""
    hero = own_hero(act, hero_id)
    base = named_belonging(act, hero, Boon, parent, "parent") if parent else None
    if tier is None and kind != BoonKind.CONTACT:
        tier = min(TOP_TIER, base.terms.tier + 1) if base else 1
    boon = Boon(name=name, kind=kind, tier=tier, max_tier=max_tier, description=description)
    paid = acquire(act, hero, boon, base, gift=gift)
    built = f", built on {base.name}," if base else ""
    log_for(act, hero, BoonEntry.BOON_BOUGHT, f"{hero.name} gains {described(boon)}{built} {paid}.")
    return boon


@action(system=GNOSIS)
def raise_boon(act: Action, boon_id: int, *, gift: bool = False) -> Boon:
    """Raise a Boon by one tier."""
    boon, hero = own_belonging(act, Boon, boon_id)
    require_unretired(hero)
    price = boons.raise_price(boon.terms, bool(_children(act, boon)), act.rules)
    boon.tier = boon.terms.tier + 1
    _check_earned(act, hero, boon.tier)
    paid = _pay_to_grow(act, hero, boon, price, f"{boon.name} raised to tier {boon.tier}", gift)
    log_for(act, hero, BoonEntry.BOON_RAISED, f"{hero.name} raises {boon.name} to tier {boon.tier} {paid}.")
    return boon


@action(system=GNOSIS)
def step_kith(act: Action, boon_id: int, *, to: str, gift: bool = False) -> Boon:
    """Move Kith between Contact, Ally and Companion. Stepping down refunds nothing, except in a draft."""
    boon, hero = own_belonging(act, Boon, boon_id)
    require_unretired(hero)
    kind = BoonKind(to)
    tier, price = boons.kith_step(boon.terms, kind, act.rules)
    if kind == BoonKind.CONTACT:
        _check_room_for_contact(act, hero)
    down = boons.KITH.index(kind) < boons.KITH.index(boon.terms.kind)
    if boon.tier and not tier:
        act.note(f"tier {boon.tier} is lost")
    boon.kind, boon.tier, boon.roll_allowed = kind, tier or None, False
    text = f"{boon.name} becomes {hero.name}'s {kind.label}"
    if not down:
        text += " " + _pay_to_grow(act, hero, boon, price, described(boon), gift)
    elif hero.is_draft and (back := boon.xp_paid - boons.tier_price(kind, act.rules) * tier) > 0:
        boon.xp_paid -= back
        move_xp(act, hero, back, f"Refund for {boon.name}")
        act.note(f"{back} xp comes back")
    log_for(act, hero, BoonEntry.KITH_STEPPED, f"{text}.")
    return boon


@action(system=GNOSIS)
def edit_boon(act: Action, boon_id: int, *, version: int | None = None, **values: Any) -> Boon:
    """Edit a Boon's name, description or maximum tier. Only the GM changes its `condition` and `gm_note`."""
    boon, hero = own_belonging(act, Boon, boon_id)
    boons.check_within_maximum(boon.name, boon.terms.tier, values.get("max_tier", TOP_TIER))
    if values.get("name", boon.name) != boon.name:
        _check_not_a_phrase(act, hero, boon)
    reserve_for_gm(act, boon, values, ["condition"], "change a condition")
    edit_and_log(act, hero, boon, values, version)
    return boon


@action(gm=True, system=GNOSIS)
def reveal_boon_note(act: Action, boon_id: int) -> Boon:
    """Show the table the GM's note on a Boon. It moves into the Boon's `description`."""
    boon, hero = own_belonging(act, Boon, boon_id)
    reveal_note(act, hero, boon, "description")
    return boon


@action(system=GNOSIS)
def set_boon_availability(act: Action, boon_id: int, *, available: bool, reason: str = "") -> Boon:
    """Mark a Boon as out of reach for a while, or as back."""
    boon, hero = own_belonging(act, Boon, boon_id)
    if boon.available != available:
        boon.available = available
        state = "is available again" if available else "is unavailable"
        why = f" ({reason})" if reason else ""
        log_for(act, hero, BoonEntry.BOON_AVAILABILITY, f"{hero.name}'s {boon.name} {state}{why}.")
    return boon


@action(gm=True, system=GNOSIS)
def allow_contact_roll(act: Action, boon_id: int, *, allowed: bool = True) -> Boon:
    """Let a Contact into one roll, at tier 1."""
    boon, hero = own_belonging(act, Boon, boon_id)
    if boon.kind != BoonKind.CONTACT:
        raise Refusal(RefusalCode.NOT_A_CONTACT, f"{boon.name} is no Contact, and can go into any roll.")
    if boon.roll_allowed != allowed:
        boon.roll_allowed = allowed
        may = "may help in one roll, at tier 1" if allowed else "may no longer help in a roll"
        log_for(act, hero, BoonEntry.CONTACT_ALLOWED, f"{hero.name}'s Contact {boon.name} {may}.")
    return boon


@action(system=GNOSIS)
def remove_boon(act: Action, boon_id: int, *, reason: str = "", refund: bool = False) -> Boon:
    """Take a Boon off a draft, with a full refund. After that it is the GM's to do, with a reason."""
    boon, hero = own_belonging(act, Boon, boon_id)
    refunded = take_back(act, hero, boon, reason, refund)
    _check_not_a_phrase(act, hero, boon)
    check_unburdened(act, hero, boon)
    if refunded and boon.reserved_paid:
        set_aside(act, hero, boon.reserved_paid, boon.name, "Refund")
        act.note(f"{boon.reserved_paid} xp is reserved for it again")
    log_removal(act, hero, boon, BoonEntry.BOON_REMOVED, reason)
    return boon


def check_unburdened(act: Action, hero: Hero, boon: Boon) -> None:
    """Refuse to remove a Boon that something else rests on. xp reserved for it goes back to its name."""
    for child in _children(act, boon):
        raise Refusal(RefusalCode.IN_USE, f"{child.name} is built on {boon.name}. Remove that first.")
    # Every Edge, as undo could give any of them this limit back.
    for edge in act.rows(Edge.objects.filter(hero=hero)):
        if edge.boon_id == boon.id:
            raise Refusal(
                RefusalCode.IN_USE, f"The Edge “{edge.name}” works through {boon.name}. Remove that first."
            )
    for reserve in act.rows(Reserve.objects.filter(boon=boon)):
        reserve.boon, reserve.name = None, boon.name


def _children(act: Action, boon: Boon) -> list[Boon]:
    # The removed ones are relied on too, so that undo cannot bring one back under a changed parent.
    return act.rows(Boon.objects.filter(parent=boon).order_by("id"))


def _pay_to_grow(act: Action, hero: Hero, boon: Boon, price: int, reason: str, gift: bool) -> str:
    return "at no cost" if is_waived(act, hero, gift) else spend_on_boon(act, hero, boon, price, reason)


def _check_earned(act: Action, hero: Hero, tier: int) -> None:
    if not act.member.is_gm:
        boons.check_earned(tier, hero.finished_a_scene)


def _check_room_for_contact(act: Action, hero: Hero) -> None:
    check_room(act, hero, Boon, Q(kind__in=boons.KITH), Q(kind=BoonKind.CONTACT), MOST_CONTACTS, "Contacts")


def _check_not_a_phrase(act: Action, hero: Hero, boon: Boon) -> None:
    if phrase := boon.follows_a_phrase(hero, act.rules):
        raise Refusal(RefusalCode.FOLLOWS_CONCEPT, f"This Talent follows the {phrase}. Change that instead.")
