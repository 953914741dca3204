"""Quests, from their Logos to their reward."""

from dataclasses import dataclass
from typing import Any

from campaign.errors import BadInput
from campaign.models import Member, PlaySession
from campaign.recording.guards import require_gm
from campaign.recording.recorder import Action, action
from heroes.kinds import PursuitEntry
from heroes.models import Boon, Hero, HeroStatus, Kit, Prop, Quest, QuestStatus, open_quests, quests_at_cap
from heroes.services.editing import edit_and_log
from heroes.services.favor import gain_favor
from heroes.services.logos import gain_logos, pay_logos
from heroes.services.purchases import charge, log_removal, take_back
from heroes.services.rights import GNOSIS, log_for, own_belonging, own_hero, require_unretired
from heroes.services.xp import boon_called, move_xp, set_aside
from rulebook.pursuits import MOST_QUEST_XP, QUEST_LOGOS, most_quest_xp
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import BoonKind
from rulebook.wording import counted, listed


@dataclass(frozen=True)
class Reward:
    """What each rewarded Hero gets. `prop`, `contact` and `kit` are names."""

    xp: int = 0
    reserved_xp: int = 0
    reserved_for: str = ""
    favor: bool = False
    prop: str = ""
    prop_tier: int = 1
    contact: str = ""
    kit: str = ""


@action(system=GNOSIS)
def create_quest(
    act: Action, hero_id: int, *, name: str, goal: str = "", gift: bool = False, **ages: int | None
) -> Quest:
    """Create a Quest. A free pick is used first, then 1 Logos of the Hero's player."""
    hero = require_unretired(own_hero(act, hero_id))
    _check_room(act)
    columns = {"created_in_session": act.session} | _sessions(act, ages)
    quest = Quest(hero=hero, name=name, goal=goal, **columns)

    def pay() -> str:
        player = act.follow(Member, hero.owner_id)
        quest.paid_by = player if pay_logos(act, player, QUEST_LOGOS) else None
        return ""

    paid = charge(act, hero, quest, pay, gift=gift)
    act.add(quest)
    log_for(
        act,
        hero,
        PursuitEntry.QUEST_CREATED,
        f"{hero.name} takes up the Quest “{name}” {paid}".rstrip() + ".",
    )
    return quest


def _check_room(act: Action) -> None:
    cap = act.rules.quest_cap
    if quests_at_cap(act.campaign):
        raise Refusal(
            RefusalCode.QUEST_CAP,
            f"This campaign holds at most {counted(cap, 'open Quest')}. Complete or abandon one first.",
        )
    if cap:
        # Only bringing one of the others back could pass the cap, so that can no longer be undone.
        act.rows(Quest.objects.filter(campaign=act.campaign).exclude(pk__in=open_quests(act.campaign)))


@action(system=GNOSIS)
def edit_quest(act: Action, quest_id: int, *, version: int | None = None, **values: Any) -> Quest:
    """Edit a Quest. The GM may set its `age`, and how many play sessions ago it was `last_pursued`."""
    quest, hero = own_belonging(act, Quest, quest_id)
    ages: dict[str, Any] = {name: values.pop(name) for name in ("age", "last_pursued") if name in values}
    edit_and_log(act, hero, quest, values | _sessions(act, ages), version)
    return quest


def _sessions(act: Action, ages: dict[str, int | None]) -> dict[str, Any]:
    """The columns for ages that are counted back from this play session."""
    if ages:
        require_gm(act.member, "set a Quest's age")
    columns = {"age": "created_in_session", "last_pursued": "pursued_in_session"}
    return {columns[name]: None if ago is None else act.session - ago for name, ago in ages.items()}


@action(system=GNOSIS)
def pursue_quest(act: Action, quest_id: int) -> Quest:
    """Note that a Quest was pursued in this play session."""
    quest, hero = _active_quest(act, quest_id)
    require_unretired(hero)
    quest.pursued_in_session = act.session
    log_for(act, hero, PursuitEntry.QUEST_PURSUED, f"{hero.name} pursues the Quest “{quest.name}”.")
    return quest


@action(system=GNOSIS)
def mark_quest_done(act: Action, quest_id: int, *, done: bool = True) -> Quest:
    """Tell the GM that a Quest's goal is met and waits for its reward. `done: false` takes that back."""
    quest, hero = _active_quest(act, quest_id)
    if done:
        require_unretired(hero)
    status = QuestStatus.DONE if done else QuestStatus.OPEN
    if quest.status != status:
        quest.status = status
        state = "waits for its reward" if done else "is not over yet"
        log_for(act, hero, PursuitEntry.QUEST_DONE, f"{hero.name}'s Quest “{quest.name}” {state}.")
    return quest


@action(system=GNOSIS)
def abandon_quest(act: Action, quest_id: int) -> Quest:
    """Abandon a Quest that is three play sessions old, and was not pursued in this one or the last.

    While the campaign is at its cap on Quests, there is no wait.
    """
    quest, hero = _active_quest(act, quest_id)
    if act.session < quest.abandonable_from and not quests_at_cap(act.campaign):
        raise Refusal(
            RefusalCode.TOO_SOON,
            f"{quest.name} can be abandoned from play session {quest.abandonable_from}, if it is left alone.",
        )
    quest.status = QuestStatus.ABANDONED
    _return_logos(act, quest)
    log_for(act, hero, PursuitEntry.QUEST_ABANDONED, f"{hero.name} abandons the Quest “{quest.name}”.")
    return quest


@action(system=GNOSIS)
def remove_quest(act: Action, quest_id: int, *, reason: str = "", refund: bool = False) -> Quest:
    """Take a Quest off a draft, with a full refund. After that it is the GM's to do, with a reason."""
    quest, hero = _active_quest(act, quest_id)
    if take_back(act, hero, quest, reason, refund):
        _return_logos(act, quest)
    log_removal(act, hero, quest, PursuitEntry.QUEST_REMOVED, reason)
    return quest


@action(gm=True, system=GNOSIS)
def complete_quest(
    act: Action,
    quest_id: int,
    *,
    heroes: list[int] | None = None,
    to: str = "hero",
    logos: bool = True,
    **parts: Any,
) -> Quest:
    """Complete a Quest, and give each rewarded Hero the same reward."""
    quest, hero = _active_quest(act, quest_id)
    reward = Reward(**parts)
    for field, xp in (("xp", reward.xp), ("reserved_xp", reward.reserved_xp)):
        if xp > most_quest_xp(act.rules):
            raise BadInput(field, f"A Quest gives at most {MOST_QUEST_XP} xp.")
    if reward.reserved_xp and not reward.reserved_for:
        raise BadInput("reserved_for", "Name the Boon that the reserved xp is for.")
    if heroes is None:
        rewarded = [hero] if to == "hero" else _party(act, present_only=to == "party")
    else:
        rewarded = [act.named(Hero, hero_id, "heroes") for hero_id in heroes]
    gains = _gains(reward)
    if not rewarded and (gains or reward.favor):
        raise BadInput("heroes", "Choose at least one Hero to reward.")
    quest.status = QuestStatus.COMPLETED
    if gains:
        verb = "gains" if len(rewarded) == 1 else "each gain"
        act.note(f"{listed(each.name for each in rewarded)} {verb} {listed(gains)}")
    for each in rewarded:
        # A retired Hero can still have what their own Quest earned.
        _give(act, each if each is hero else require_unretired(each), reward, f"the Quest “{quest.name}”")
    if act.rules.favor_reserve_cap and hero.is_ready:
        gain_favor(act, hero, 1, f"setting the Quest “{quest.name}”")
    if logos:
        gain_logos(act, act.follow(Member, quest.paid_by_id or hero.owner_id), QUEST_LOGOS)
    named = list(dict.fromkeys(each.id for each in (hero, *rewarded)))
    log_for(
        act,
        hero,
        PursuitEntry.QUEST_COMPLETED,
        f"{hero.name} completes the Quest “{quest.name}”.",
        heroes=named,
    )
    return quest


def _party(act: Action, present_only: bool) -> list[Hero]:
    party = Hero.seen_by(act.member).filter(status=HeroStatus.READY, owner__gone=False)
    if present_only and (session := act.first(PlaySession.seen_by(act.member).filter(open=True))):
        party = party.exclude(owner__in=session.absent)
    return act.rows(party)


def _gains(reward: Reward) -> list[str]:
    words = [
        (reward.xp, f"{reward.xp} xp"),
        (reward.reserved_xp, f"{reward.reserved_xp} xp reserved for “{reward.reserved_for}”"),
        (reward.prop, f"the tier {reward.prop_tier} Prop {reward.prop}"),
        (reward.contact, f"the Contact {reward.contact}"),
        (reward.kit, f"{reward.kit} as Kit Gear"),
    ]
    return [text for given, text in words if given]


def _give(act: Action, hero: Hero, reward: Reward, source: str) -> None:
    reason = f"Reward for {source}"
    move_xp(act, hero, reward.xp, reason)
    if reward.prop:
        act.add(Prop(hero=hero, name=reward.prop, tier=reward.prop_tier))
    if reward.contact:
        act.add(Boon(hero=hero, name=reward.contact, kind=BoonKind.CONTACT))
    if reward.kit:
        act.add(Kit(hero=hero, name=reward.kit))
    if reward.reserved_xp:
        boon = boon_called(act, hero, reward.reserved_for)
        set_aside(act, hero, reward.reserved_xp, reward.reserved_for, reason, boon)
    gain_favor(act, hero, int(reward.favor), source)


def _active_quest(act: Action, quest_id: int) -> tuple[Quest, Hero]:
    quest, hero = own_belonging(act, Quest, quest_id)
    if not quest.is_active:
        raise Refusal(RefusalCode.QUEST_OVER, f"The Quest “{quest.name}” is {quest.status} already.")
    return quest, hero


def _return_logos(act: Action, quest: Quest) -> None:
    if quest.paid_by_id:
        gain_logos(act, act.follow(Member, quest.paid_by_id), QUEST_LOGOS)
