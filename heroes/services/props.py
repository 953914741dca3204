"""Props and Kit Gear, and the crossings between them and Gear."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q

from campaign.errors import BadInput
from campaign.recording.guards import require_gm
from campaign.recording.recorder import Action, action
from heroes.kinds import PropEntry
from heroes.models import Boon, Hero, Kit, Prop
from heroes.services.bookkeeping import give_up_prop, soak_harm
from heroes.services.boons import acquire
from heroes.services.editing import edit_and_log, last_writer, reserve_for_gm, reveal_note
from heroes.services.purchases import check_room, log_removal
from heroes.services.rights import (
    GNOSIS,
    log_for,
    named_belonging,
    own_belonging,
    own_hero,
    require_unretired,
)
from rulebook.creation import MOST_KIT
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import TOP_TIER, BoonKind, Harm, Modifier


@action(system=GNOSIS)
def add_prop(
    act: Action, hero_id: int, *, name: str, tier: int, modifiers: Iterable[str] = (), **texts: str
) -> Prop:
    """Add a Prop. It costs no xp."""
    hero = require_unretired(own_hero(act, hero_id))
    if texts.get("gm_note"):
        require_gm(act.member, "write the GM's note")
    prop = act.add(Prop(hero=hero, name=name, tier=tier, modifiers=list(modifiers), **texts))
    terms = ", ".join([f"tier {tier}", *(Modifier(modifier).label for modifier in prop.modifiers)])
    text = f"{hero.name} gains the Prop {name} ({terms})."
    log_for(act, hero, PropEntry.PROP_ADDED, text, data={"prop": prop.id})
    return prop


@action(system=GNOSIS)
def edit_prop(act: Action, prop_id: int, *, version: int | None = None, **values: Any) -> Prop:
    """Edit a Prop. Once its Hero is ready, only the GM changes its tier, modifiers and condition.

    On a draft too, a condition that the GM wrote is the GM's to change.
    """
    prop, hero = own_belonging(act, Prop, prop_id)
    if not hero.is_draft:
        reserve_for_gm(act, prop, values, ("tier", "modifiers", "condition"), "change what a Prop does")
    elif "condition" in values and prop.condition and last_writer(act, prop, "condition") != act.member.id:
        reserve_for_gm(act, prop, values, ["condition"], "change a condition that someone else wrote")
    edit_and_log(act, hero, prop, values, version)
    return prop


@action(system=GNOSIS)
def sacrifice_prop(act: Action, prop_id: int, *, harm: str) -> Prop:
    """Destroy a Prop to soak a point of Stress or Blood that is already marked, and gain 1 Favor.

    If the GM's harm has overflowed since the Hero last rolled, it prevents a Wound or Trauma instead.
    """
    prop, hero = own_belonging(act, Prop, prop_id)
    require_unretired(hero)
    kind = Harm(harm)
    if not soak_harm(act, hero, kind):
        raise Refusal(
            RefusalCode.NOTHING_TO_SOAK, f"{hero.name} has no {kind.label} for {prop.name} to soak."
        )
    give_up_prop(act, hero, prop)
    log_for(
        act, hero, PropEntry.PROP_SACRIFICED, f"{hero.name} sacrifices {prop.name} to soak 1 {kind.label}."
    )
    return prop


@action(gm=True, system=GNOSIS)
def destroy_prop(act: Action, prop_id: int) -> Prop:
    """Destroy a Prop."""
    prop, hero = own_belonging(act, Prop, prop_id)
    prop.gone = True
    log_for(act, hero, PropEntry.PROP_DESTROYED, f"{hero.name}'s {prop.name} is destroyed.")
    return prop


@action(gm=True, system=GNOSIS)
def take_prop(act: Action, prop_id: int) -> Prop:
    """Take a Prop from its Hero."""
    prop, hero = own_belonging(act, Prop, prop_id)
    prop.gone = True
    log_for(act, hero, PropEntry.PROP_TAKEN, f"{prop.name} is taken from {hero.name}.")
    return prop


@action(system=GNOSIS)
def drop_prop(act: Action, prop_id: int) -> Prop:
    """Leave a Prop behind, for nothing in return."""
    prop, hero = own_belonging(act, Prop, prop_id)
    prop.gone = True
    log_for(act, hero, PropEntry.PROP_DROPPED, f"{hero.name} leaves {prop.name} behind.")
    return prop


@action(gm=True, system=GNOSIS)
def reveal_prop_note(act: Action, prop_id: int) -> Prop:
    """Show the table the GM's note on a Prop. It moves into the Prop's `description`."""
    prop, hero = own_belonging(act, Prop, prop_id)
    reveal_note(act, hero, prop, "description")
    return prop


@action(system=GNOSIS)
def convert_prop(
    act: Action, prop_id: int, *, to: str, tier: int | None = None, parent: int | None = None
) -> Prop:
    """Buy a Prop as Gear, at any tier up to its own (the default), or keep it as Kit Gear.

    Built on a `parent`, the Gear is one tier above that, for one tier's price.
    """
    prop, hero = own_belonging(act, Prop, prop_id)
    require_unretired(hero)
    base = _base(act, hero, to, parent)
    if to == BoonKind.GEAR:
        became = _buy_as_gear(act, hero, prop, tier or _tier_above(base) or prop.tier, prop.tier, base)
    else:
        _cross(prop)
        _pack(act, hero, Kit(**_hand_on_words(prop), crossed=True))
        became = "Kit Gear"
    log_for(act, hero, PropEntry.PROP_CONVERTED, f"{hero.name}'s Prop {prop.name} becomes {became}.")
    return prop


@action(system=GNOSIS)
def add_kit(act: Action, hero_id: int, *, name: str, description: str = "") -> Kit:
    """Note a piece of Kit Gear. It is free, and gives no dice."""
    hero = require_unretired(own_hero(act, hero_id))
    kit = _pack(act, hero, Kit(name=name, description=description))
    log_for(act, hero, PropEntry.KIT_ADDED, f"{hero.name} packs {name} as Kit Gear.")
    return kit


@action(system=GNOSIS)
def edit_kit(act: Action, kit_id: int, *, version: int | None = None, **values: Any) -> Kit:
    """Edit a piece of Kit Gear."""
    kit, hero = own_belonging(act, Kit, kit_id)
    reserve_for_gm(act, kit, values, ["condition"], "change a condition")
    edit_and_log(act, hero, kit, values, version)
    return kit


@action(gm=True, system=GNOSIS)
def reveal_kit_note(act: Action, kit_id: int) -> Kit:
    """Show the table the GM's note on a piece of Kit Gear. It moves into its `description`."""
    kit, hero = own_belonging(act, Kit, kit_id)
    reveal_note(act, hero, kit, "description")
    return kit


@action(system=GNOSIS)
def remove_kit(act: Action, kit_id: int) -> Kit:
    """Strike a piece of Kit Gear off the sheet."""
    kit, hero = own_belonging(act, Kit, kit_id)
    kit.gone = True
    log_removal(act, hero, kit, PropEntry.KIT_REMOVED, "")
    return kit


@action(system=GNOSIS)
def convert_kit(
    act: Action,
    kit_id: int,
    *,
    to: str,
    tier: int | None = None,
    max_tier: int = TOP_TIER,
    parent: int | None = None,
) -> Kit:
    """Buy Kit Gear as Gear, which may be built on a `parent`. Or make it a Prop: a player's is tier 1."""
    kit, hero = own_belonging(act, Kit, kit_id)
    require_unretired(hero)
    base = _base(act, hero, to, parent)
    tier = tier or _tier_above(base) or 1
    if to == BoonKind.GEAR:
        became = _buy_as_gear(act, hero, kit, tier, max_tier, base)
    else:
        if tier > 1:
            require_gm(act.member, "make Kit Gear a Prop above tier 1")
        _cross(kit)
        act.add(Prop(**_hand_on_words(kit), hero=hero, tier=tier, crossed=True))
        became = f"a tier {tier} Prop"
    text = f"{hero.name}'s {kit.name} becomes {became}."
    log_for(act, hero, PropEntry.KIT_CONVERTED, text, data=None if to == BoonKind.GEAR else {"claim": True})
    return kit


def _pack(act: Action, hero: Hero, kit: Kit) -> Kit:
    check_room(act, hero, Kit, Q(), Q(), MOST_KIT, "pieces of Kit Gear")
    kit.hero = hero
    return act.add(kit)


def _hand_on_words(item: Prop | Kit) -> dict[str, str]:
    """The texts for what this becomes. The GM's note moves, so that it is not listed as left behind."""
    words = {column: getattr(item, column) for column in ("name", "description", "condition", "gm_note")}
    item.gm_note = ""
    return words


def _cross(item: Prop | Kit) -> None:
    if item.crossed:
        raise Refusal(
            RefusalCode.ALREADY_CROSSED, f"{item.name} has crossed between Prop and Kit Gear once already."
        )
    item.gone = True


def _base(act: Action, hero: Hero, to: str, parent: int | None) -> Boon | None:
    if parent and to != BoonKind.GEAR:
        raise BadInput("parent", "Only Gear is built on other Gear.")
    return named_belonging(act, hero, Boon, parent, "parent") if parent else None


def _tier_above(base: Boon | None) -> int | None:
    return min(TOP_TIER, base.terms.tier + 1) if base else None


def _buy_as_gear(
    act: Action, hero: Hero, item: Prop | Kit, tier: int, max_tier: int, base: Boon | None
) -> str:
    item.gone = True
    gear = Boon(**_hand_on_words(item), kind=BoonKind.GEAR, tier=tier, max_tier=max_tier)
    built = f", built on {base.name}," if base else ""
    return f"tier {tier} Gear{built} {acquire(act, hero, gear, base)}"
