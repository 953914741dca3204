"""Who will bear an open roll's Consequences: the Heroes' shares, and the Props that are promised to it."""

from collections.abc import Iterable

from campaign.models import System
from campaign.recording.recorder import Action, action
from heroes.kinds import PropEntry
from heroes.models import Hero, Prop
from heroes.services.rights import log_for, own_belonging, require_owner, require_unretired
from rulebook.refusal import Refusal, RefusalCode
from rulebook.wording import listed
from scenes import cards
from scenes.kinds import RollEntry
from scenes.models import Roll, Use
from scenes.services.common import log_roll
from scenes.services.rolls.settling import (
    checked_shares,
    harm_due,
    open_rolls,
    require_open,
    require_part_in,
    shares_of,
    team_of,
)
from scenes.shapes import Shares


@action(system=System.GNOSIS)
def share_roll(act: Action, roll_id: int, *, consequences: Shares) -> Roll:
    """Agree who takes an open roll's Consequences, whoever settles. A promise that soaks nothing now ends."""
    roll = require_open(require_part_in(act, act.get(Roll, roll_id)))
    shares = checked_shares(act, roll, consequences)
    if shares == shares_of(roll):
        return roll
    roll.shares = shares
    promised = [act.follow(Prop, prop_id) for prop_id in roll.pledged]
    needed = pledges_that_soak(roll, promised)
    roll.pledged = [prop.id for prop in needed]
    takers = listed(f"{hero.name} {share}" for hero, share in zip(team_of(act, roll), shares, strict=True))
    text = f"The Consequences will be shared: {takers}."
    if spared := [prop.name for prop in promised if prop not in needed and not prop.gone]:
        text += f" There is no longer a need to sacrifice {listed(spared)}."
    log_roll(act, roll, RollEntry.ROLL_SHARED, text)
    return roll


def pledges_that_soak(roll: Roll, props: Iterable[Prop]) -> list[Prop]:
    """Of these Props, those that would be sacrificed if the roll were accepted now."""
    due = harm_due(roll, shares_of(roll))
    held = {prop.id: prop for prop in props if not prop.gone}
    soaking = []
    for prop_id in roll.pledged:
        prop = held.get(prop_id)
        if prop and due.get(prop.hero_id):
            due[prop.hero_id] -= 1
            soaking.append(prop)
    return soaking


@action(system=System.GNOSIS)
def pledge_prop(act: Action, roll_id: int, *, prop: int, pledged: bool = True) -> Roll:
    """Promise a Prop of yours to soak this roll's harm, whoever settles. `pledged: false` takes it back."""
    roll, promised = act.get(Roll, roll_id), act.named(Prop, prop, "prop")
    owner = require_owner(act, act.follow(Hero, promised.hero_id))
    require_open(roll)
    does_harm = roll.card["consequences"] > 0 and cards.throw_of(roll.card).risk.harm is not None
    if pledged and not (does_harm and owner.id in roll.team):
        raise Refusal(
            RefusalCode.NOTHING_TO_SOAK, f"This roll leaves no Stress or Blood for {promised.name} to soak."
        )
    if pledged and prop not in roll.pledged:
        roll.pledged = [*roll.pledged, prop]
        log_roll(act, roll, RollEntry.ROLL_PLEDGE, f"{owner.name} is ready to sacrifice {promised.name}.")
    elif not pledged and prop in roll.pledged:
        roll.pledged = [each for each in roll.pledged if each != prop]
        log_roll(act, roll, RollEntry.ROLL_PLEDGE, f"{owner.name} holds on to {promised.name}.")
    return roll


@action(system=System.GNOSIS)
def give_prop(act: Action, prop_id: int, *, to: int) -> Prop:
    """Hand a Prop to another Hero, with any activation. That renews no free use, and ends any pledge."""
    prop, hero = own_belonging(act, Prop, prop_id)
    taker = require_unretired(act.named(Hero, to, "to"))
    if taker is hero:
        raise Refusal(RefusalCode.NO_CHANGE, f"{hero.name} has {prop.name} already.")
    prop.hero = taker
    _carry_use(act, prop, hero, taker)
    # The promise was the giver's. It must not cost the taker a Prop.
    for roll in open_rolls(act):
        if prop.id in roll.pledged:
            act.rely(roll).pledged = [each for each in roll.pledged if each != prop.id]
    text = f"{hero.name} hands {prop.name} to {taker.name}."
    log_for(
        act, hero, PropEntry.PROP_GIVEN, text, heroes=[hero.id, taker.id], scene=hero.scene or taker.scene
    )
    return prop


def _carry_use(act: Action, prop: Prop, giver: Hero, taker: Hero) -> None:
    """With the party split, the Prop reaches the other scene as used as it was in this one."""
    uses = {use.scene_id: use for use in act.load(Use, prop=prop.id, gone=False)}
    # Only a Prop that has been used depends on where the two Heroes are.
    if not uses or giver.scene not in uses or taker.scene in (None, giver.scene):
        return
    used = act.rely(uses[giver.scene])
    there = (
        act.rely(uses[taker.scene]) if taker.scene in uses else act.add(Use(scene_id=taker.scene, prop=prop))
    )
    there.free_use_spent |= used.free_use_spent
    if used.activated_for:
        there.activated_for = [taker.id]
