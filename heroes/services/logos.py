"""Logos, which belong to a player and not to a Hero. `player` must have been loaded through the action."""

from campaign.errors import BadInput
from campaign.models import Entry, Member
from campaign.recording.kinds import TableEntry
from campaign.recording.recorder import Action, action
from heroes.kinds import ConditionEntry
from heroes.services.rights import GNOSIS
from rulebook.creation import STARTING_LOGOS
from rulebook.refusal import Refusal, RefusalCode


def gain_logos(act: Action, player: Member, amount: int) -> None:
    if not act.rules.use_logos:
        return
    gained = max(0, min(amount, act.rules.logos_cap - player.logos))
    player.logos += gained
    if gained:
        act.note(f"{player.name} gains {gained} Logos")
    else:
        act.note(f"{player.name}'s {amount} Logos is lost to the cap")


def pay_logos(act: Action, player: Member, cost: int) -> bool:
    """Whether any was paid: a table that plays without Logos pays none."""
    if not act.rules.use_logos:
        return False
    if player.logos < cost:
        raise Refusal(
            RefusalCode.NOT_ENOUGH_LOGOS, f"That costs {cost} Logos, and {player.name} has {player.logos}."
        )
    player.logos -= cost
    act.note(f"{player.name} pays {cost} Logos")
    return True


def welcome_player(act: Action, player: Member) -> None:
    if not player.had_hero:
        player.had_hero = True
        gain_logos(act, player, STARTING_LOGOS)


def welcome_late(act: Action) -> None:
    """Logos are back in play. A player whose first Hero came without them gets them now."""
    for player in map(act.rely, Member.seen_by(act.member, even_gone=True).filter(had_hero=True, logos=0)):
        if not _has_held_logos(player):
            gain_logos(act, player, STARTING_LOGOS)


def _has_held_logos(player: Member) -> bool:
    """Only the history tells a player who has spent them all from one who never had any."""
    history = Entry.objects.filter(
        campaign=player.campaign_id, touched__contains=f" {player.key} ", undone=False
    )
    return any(
        change["row"] == player.key and (change["after"] or {}).get("logos")
        for changes in history.exclude(kind=TableEntry.UNDO).values_list("changes", flat=True).iterator()
        for change in changes
    )


@action(gm=True, system=GNOSIS)
def adjust_logos(act: Action, member_id: int, *, amount: int, reason: str) -> Member:
    """Correct a player's Logos by a plain difference."""
    player = act.get(Member, member_id)
    if not act.rules.use_logos:
        raise Refusal(RefusalCode.NO_LOGOS, "This campaign plays without Logos.")
    if not amount:
        raise BadInput("amount", "Give the Logos to add, or a negative number to take some away.")
    result, cap = player.logos + amount, act.rules.logos_cap
    if result < 0 or result > max(cap, player.logos):
        raise Refusal(
            RefusalCode.OUT_OF_RANGE, f"That leaves {player.name} {result} Logos. It runs from 0 to {cap}."
        )
    player.logos = result
    act.log(
        ConditionEntry.LOGOS_ADJUSTED,
        f"{act.member.name} corrects {player.name}'s Logos by {amount:+}: {reason}",
    )
    return player
