"""A Hero's life: created, edited, made ready, deleted as a draft, retired, restored and handed over."""

from typing import Any

from campaign.images import CleanImage
from campaign.models import Member
from campaign.pictures import put_picture
from campaign.recording.edits import edit
from campaign.recording.guards import require_gm
from campaign.recording.recorder import Action, action
from heroes.kinds import HeroEntry
from heroes.models import Grant, Hero, HeroStatus, Quest, QuestStatus
from heroes.queries import LISTS
from heroes.services.editing import log_edit, reserve_for_gm, reveal_note
from heroes.services.favor import open_ledger
from heroes.services.free_talents import keep_concept_talent, keep_trouble_talent
from heroes.services.grants import give_grants
from heroes.services.logos import welcome_player
from heroes.services.rights import GNOSIS, leave_copying_to_gm, log_for, own_hero, require_unretired
from heroes.services.xp import move_xp
from rulebook.creation import check_dice
from rulebook.favor import STARTING_FAVOR
from rulebook.refusal import Refusal, RefusalCode
from wiki.links import with_former


@action(system=GNOSIS)
def create_hero(
    act: Action,
    *,
    name: str,
    dice: dict[str, int],
    owner: int | None = None,
    from_paper: bool = False,
    unspent_xp: int = 0,
    **texts: str,
) -> Hero:
    """Create a Hero, as a draft. The GM may name its `owner`, or copy one in `from_paper`."""
    if from_paper or owner not in (None, act.member.id) or texts.get("gm_note"):
        require_gm(act.member, "make a Hero for someone else, copy one from paper or write the GM's note")
    check_dice(dice.values())
    player = act.named(Member, owner, "owner") if owner else act.rely(act.member)
    hero = Hero(owner=player, name=name, from_paper=from_paper, finished_a_scene=from_paper)
    for column, value in (dice | texts).items():
        setattr(hero, column, value)
    act.add(hero)
    open_ledger(act, hero, STARTING_FAVOR, "a new Hero")
    if from_paper:
        move_xp(act, hero, unspent_xp, "Unspent on paper")
    else:
        move_xp(act, hero, act.rules.starting_xp, "Starting xp")
    keep_concept_talent(act, hero)
    keep_trouble_talent(act, hero)
    give_grants(act, hero, Grant.list_for(act.member))
    welcome_player(act, player)
    whose = "" if player is act.member else f" for {player.name}"
    made = f"copies {name} in from paper" if from_paper else f"creates {name}"
    log_for(act, hero, HeroEntry.HERO_CREATED, f"{act.member.name} {made}{whose}.")
    return hero


@action(system=GNOSIS)
def edit_hero(
    act: Action,
    hero_id: int,
    *,
    version: int | None = None,
    dice: dict[str, int] | None = None,
    **values: Any,
) -> Hero:
    """Edit a Hero's descriptive fields. Once the Hero is ready, only the GM moves the dice."""
    hero = own_hero(act, hero_id)
    if "gm_note" in values:
        require_gm(act.member, "write the GM's note")
    if dice:
        check_dice(dice.values())
        values |= dice
        if not hero.is_draft:
            reserve_for_gm(act, hero, values, dice, "move the dice of a Hero who is no longer a draft")
    was = hero.name
    changed = edit(act, hero, values, version)
    if "name" in changed:
        hero.former_names = with_former(hero.former_names, was)
    if "high_concept" in changed:
        keep_concept_talent(act, hero)
    if "trouble" in changed:
        keep_trouble_talent(act, hero)
    log_edit(act, hero, hero, was, changed)
    return hero


@action(system=GNOSIS)
def ready_hero(act: Action, hero_id: int) -> Hero:
    """End the draft. Only a ready Hero can roll."""
    hero = require_unretired(own_hero(act, hero_id))
    if hero.is_ready:
        raise Refusal(RefusalCode.ALREADY_READY, f"{hero.name} is ready already.")
    leave_copying_to_gm(act, hero, "mark them ready")
    hero.status = HeroStatus.READY
    log_for(act, hero, HeroEntry.HERO_READY, f"{hero.name} is ready to play.")
    return hero


@action(system=GNOSIS)
def delete_hero(act: Action, hero_id: int) -> None:
    """Delete a draft, with all that is on its sheet. A Hero who has been made ready retires instead."""
    hero = own_hero(act, hero_id)
    if not hero.is_draft:
        raise Refusal(
            RefusalCode.NOT_A_DRAFT, f"Only a draft can be deleted, and {hero.name} is {hero.status}."
        )
    for model in LISTS.values():
        # What was removed earlier is relied on too, so that no undo brings it back without its Hero.
        for row in act.rows(model.objects.filter(hero=hero)):
            row.gone = True
    hero.gone = True
    log_for(act, hero, HeroEntry.HERO_DELETED, f"{act.member.name} deletes the draft of {hero.name}.")


@action(system=GNOSIS)
def retire_hero(act: Action, hero_id: int) -> Hero:
    """Retire a Hero. Their sheet and history stay."""
    hero = own_hero(act, hero_id)
    if hero.is_retired:
        raise Refusal(RefusalCode.NOT_READY, f"{hero.name} is retired already.")
    if hero.scene:
        raise Refusal(
            RefusalCode.IN_A_SCENE, f"{hero.name} is in a running scene. Leave it first, or let it end."
        )
    hero.retired_as_draft, hero.status = hero.is_draft, HeroStatus.RETIRED
    for quest in act.rows(Quest.objects.filter(hero=hero, status=QuestStatus.DONE)):
        quest.status = QuestStatus.OPEN
        act.note(f"the Quest “{quest.name}” no longer waits for its reward")
    log_for(act, hero, HeroEntry.HERO_RETIRED, f"{hero.name} retires.")
    return hero


@action(system=GNOSIS)
def restore_hero(act: Action, hero_id: int) -> Hero:
    """Bring a Hero out of retirement."""
    hero = own_hero(act, hero_id)
    if not hero.is_retired:
        raise Refusal(RefusalCode.NOT_RETIRED, f"{hero.name} is not retired.")
    hero.status = HeroStatus.DRAFT if hero.retired_as_draft else HeroStatus.READY
    hero.retired_as_draft = False
    log_for(act, hero, HeroEntry.HERO_RESTORED, f"{hero.name} comes out of retirement.")
    return hero


@action(system=GNOSIS)
def hand_over_hero(act: Action, hero_id: int, *, to: int) -> Hero:
    """Hand a Hero to another member."""
    hero = own_hero(act, hero_id)
    player = act.named(Member, to, "to")
    if player.id == hero.owner_id:
        raise Refusal(RefusalCode.NO_CHANGE, f"{player.name} plays {hero.name} already.")
    hero.owner = player
    welcome_player(act, player)
    log_for(act, hero, HeroEntry.HERO_HANDED_OVER, f"{player.name} now plays {hero.name}.")
    return hero


@action(gm=True, system=GNOSIS)
def reveal_hero_note(act: Action, hero_id: int) -> Hero:
    """Show the table the GM's note on a Hero. It moves into the Hero's `notes`."""
    hero = act.get(Hero, hero_id)
    reveal_note(act, hero, hero, "notes")
    return hero


@action(system=GNOSIS)
def change_portrait(act: Action, hero_id: int, picture: CleanImage | None = None) -> Hero:
    """Give a Hero a portrait."""
    hero = own_hero(act, hero_id)
    if put_picture(act, hero, "portrait", picture):
        log_for(
            act, hero, HeroEntry.PORTRAIT_CHANGED, f"{hero.name} has {'a new' if picture else 'no'} portrait."
        )
    return hero
