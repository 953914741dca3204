from campaign.models import Entry, System
from campaign.recording.recorder import Action, action
from heroes.models import Hero
from heroes.services.favor import pay_favor
from heroes.services.rights import log_for, own_hero
from rulebook.refusal import Refusal, RefusalCode
from scenes.kinds import RollEntry
from scenes.models import Planning
from scenes.services.common import require_able
from scenes.services.rolls.settling import settle_open_rolls

FLASHBACK_COST = 1


@action(system=System.GNOSIS)
def call_flashback(act: Action, hero_id: int, *, text: str) -> Entry:
    """Tell what a Hero set up earlier. It takes a free flashback from planning, or else 1 Favor."""
    hero = require_able(own_hero(act, hero_id), None)
    if hero.flashbacks:
        hero.flashbacks -= 1
    else:
        pay_favor(act, hero, FLASHBACK_COST, "a flashback")
    return log_for(act, hero, RollEntry.FLASHBACK, f"{hero.name} flashes back: “{text}”", data={"text": text})


@action(gm=True, system=System.GNOSIS)
def end_job(act: Action) -> Entry:
    """End the job: unused flashbacks lapse, and each Hero may plan again for the next one."""
    plans = act.rows(Planning.seen_by(act.member))
    if not plans:
        raise Refusal(RefusalCode.NO_JOB, "Nobody has made a planning roll, so there is no job to end.")
    heroes = [act.follow(Hero, plan.hero_id) for plan in plans]
    settle_open_rolls(act, heroes)
    for plan, hero in zip(plans, heroes, strict=True):
        plan.gone, hero.flashbacks = True, 0
    return act.log(
        RollEntry.JOB_ENDED, "The job ends, and unused flashbacks lapse.", heroes=[hero.id for hero in heroes]
    )
