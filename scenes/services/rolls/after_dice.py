"""What the table does to a roll between the dice landing and its settling."""

from typing import Unpack

from campaign.errors import BadInput
from campaign.models import System
from campaign.recording.kinds import EntryKind
from campaign.recording.recorder import Action, action
from heroes.models import Edge, Hero
from heroes.services.pushing import pay_or_push
from heroes.services.rights import require_owner
from rulebook.edges import add_levels
from rulebook.levels import check_spare_levels
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import ATTRIBUTES
from rulebook.throw import Throw
from rulebook.wording import counted
from scenes import cards
from scenes.kinds import RollEntry
from scenes.models import Circumstance, Roll
from scenes.services.common import entry_data, log_roll, require_able
from scenes.services.rolls.choices import claim_after_dice, has_choices, reroll_cost, setting_of
from scenes.services.rolls.edges import spend_edge
from scenes.services.rolls.rolling import landing_sentence, roll_die
from scenes.services.rolls.settling import apply_result, require_open
from scenes.shapes import EdgeAfterDice, Landing


def _own_open_roll(act: Action, roll_id: int) -> tuple[Roll, Hero]:
    roll = act.get(Roll, roll_id)
    hero = require_owner(act, act.follow(Hero, roll.hero_id))
    return require_open(roll), hero


def _land(act: Action, roll: Roll, throw: Throw, landing: Landing, *, kind: EntryKind, deed: str) -> Roll:
    """Land any new dice and log the step."""
    faces = landing.get("faces", {})
    roll.card = cards.with_throw(roll.card, throw.land(faces, roll_die))
    if faces:
        roll.card["typed"] = True
    if landing.get("settle_if_decided") and not has_choices(act, roll):
        apply_result(act, roll)
    log_roll(act, roll, kind, landing_sentence(deed, roll, typed=bool(faces)))
    return roll


@action(system=System.GNOSIS)
def reroll(act: Action, roll_id: int, **landing: Unpack[Landing]) -> Roll:
    """Pay 1 Favor to roll the Hero's dice again, once. The new result stands. A banked re-roll is free."""
    roll, hero = _own_open_roll(act, roll_id)
    if roll.card["rerolled"]:
        raise Refusal(RefusalCode.ALREADY_REROLLED, "A roll can be re-rolled only once.")
    if not roll.recovery_id:
        require_able(hero, None)
    cost = reroll_cost(hero)
    if cost:
        pay_or_push(act, hero, cost, "a re-roll", landing.get("push", ""))
        _bank_reroll(act, roll, hero)
    else:
        hero.banked_reroll = False
        act.note(f"{hero.name} spends the re-roll that was banked")
    roll.card = {**roll.card, "rerolled": True, "favor_spent": roll.card["favor_spent"] + cost}
    throw = cards.throw_of(roll.card).picked_up()
    return _land(act, roll, throw, landing, kind=RollEntry.REROLL, deed=f"{hero.name} re-rolls")


def _bank_reroll(act: Action, roll: Roll, hero: Hero) -> None:
    """A paid re-roll banks a free one, for a Hero who has such an Edge and is in a scene."""
    in_strategy = {source.get("boon") for source in roll.card["strategy"].values()}
    for edge in act.rows(Edge.list_for(act.member, hero=hero.id, banks_reroll=True)):
        if hero.scene and (edge.boon_id is None or edge.boon_id in in_strategy):
            hero.banked_reroll = True
            act.note(f"{edge.name} banks a free re-roll")
            return


@action(system=System.GNOSIS)
def use_edge_on_roll(act: Action, roll_id: int, *, edge: int, **request: Unpack[EdgeAfterDice]) -> Roll:
    """Use an Edge after the dice. Its owner pays. `faces` are for any dice that it adds."""
    roll = act.get(Roll, roll_id)
    used = act.named(Edge, edge, "edge")
    owner = require_owner(act, act.follow(Hero, used.hero_id))
    claim, throw = claim_after_dice(act, require_open(roll), used, request)
    spend_edge(act, claim, setting_of(act, roll).challenge, request.get("push", ""))
    roll.card = {
        **roll.card,
        "edges": [*roll.card["edges"], claim.for_card()],
        "favor_spent": roll.card["favor_spent"] + claim.cost,
    }
    return _land(act, roll, throw, request, kind=RollEntry.ROLL_EDGE, deed=f"{owner.name} uses {used.name}")


@action(system=System.GNOSIS)
def spend_spare_levels(
    act: Action, roll_id: int, *, levels: dict[str, int], **landing: Unpack[Landing]
) -> Roll:
    """Add spare levels (blueprint 11) after the dice. Only the added dice are rolled."""
    roll, hero = _own_open_roll(act, roll_id)
    wanted = sum(levels.values())
    if not wanted:
        raise BadInput("levels", "Say which attribute gets a spare level.")
    check_spare_levels(hero.name, wanted, hero.spare_levels, roll.card["spare_levels"])
    throw = add_levels(cards.throw_of(roll.card), [levels.get(name, 0) for name in ATTRIBUTES])
    hero.spare_levels -= wanted
    roll.card = {**roll.card, "spare_levels": roll.card["spare_levels"] + wanted}
    deed = f"{hero.name} adds {counted(wanted, 'spare level')}"
    return _land(act, roll, throw, landing, kind=RollEntry.ROLL_EDGE, deed=deed)


@action(gm=True, system=System.GNOSIS)
def reveal_roll(act: Action, roll_id: int) -> Roll:
    """Show a hidden roll to the table, with any Circumstance that it made."""
    roll = act.get(Roll, roll_id)
    if not roll.hidden:
        raise Refusal(RefusalCode.NOT_HIDDEN, "The table can already see that roll.")
    roll.hidden, roll.audience = False, []
    if roll.created_id:
        created = act.follow(Circumstance, roll.created_id)
        created.hidden, created.audience = False, []
    card = roll.card
    intent = f" “{card['intent']}”" if card["intent"] else ""
    result = "taken out" if card["outcome"] == cards.TAKEN_OUT else cards.result_words(card)
    act.log(
        RollEntry.ROLL_REVEALED,
        f"{card['hero_name']}'s hidden roll{intent} is revealed: {result}.",
        scene=roll.scene_id,
        heroes=roll.team,
        data=entry_data(roll),
        words=card["narration"],
    )
    return roll
