"""Pushing, a house rule: Favor now, for a Wound or Trauma when the scene ends."""

from campaign.recording.recorder import Action, action
from heroes.kinds import ConditionEntry
from heroes.models import Hero
from heroes.services.favor import move_favor, pay_favor
from heroes.services.rights import GNOSIS, log_for, own_hero, require_ready
from rulebook.harm import lasting
from rulebook.house_rules import HouseRules
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import LastingHarm
from rulebook.wording import listed

# Far past what any Hero could roll under.
MOST_PUSHES = 99


@action(system=GNOSIS)
def push_hero(act: Action, hero_id: int, *, harm: str) -> Hero:
    """With no Favor left, gain 1 for a Wound or Trauma that lands as the scene ends. A house rule."""
    hero = own_hero(act, hero_id)
    _check_may_push(hero, act.rules)
    if hero.favor or hero.restricted_favor:
        raise Refusal(RefusalCode.HAS_FAVOR, f"{hero.name} still has Favor, and can push once it is spent.")
    _push(act, hero, LastingHarm(harm), 1)
    log_for(act, hero, ConditionEntry.PUSHED, f"{act.notes.pop()}.")
    return hero


def may_push(hero: Hero, rules: HouseRules) -> bool:
    """Whether the Hero could push, were they out of Favor."""
    return rules.push_for_favor and hero.is_ready and hero.scene is not None and not hero.taken_out


def pay_or_push(
    act: Action, hero: Hero, cost: int, reason: str, harm: str, *, yields_favor: bool = False
) -> None:
    """Pay Favor. With a `harm`, the Hero pushes for whatever their Favor and Reserves do not cover."""
    if harm:
        lacking = cost - hero.purse.total + (hero.restricted_favor if yields_favor else 0)
        if lacking > 0:
            _check_may_push(hero, act.rules)
            _push(act, hero, LastingHarm(harm), lacking)
    pay_favor(act, hero, cost, reason, yields_favor=yields_favor)


def _check_may_push(hero: Hero, rules: HouseRules) -> None:
    if not rules.push_for_favor:
        raise Refusal(RefusalCode.RULE_OFF, "This campaign plays without pushing.")
    if not require_ready(hero).scene:
        raise Refusal(RefusalCode.NOT_IN_SCENE, f"{hero.name} can push only in a running scene.")
    if hero.taken_out:
        raise Refusal(RefusalCode.TAKEN_OUT, f"{hero.name} is taken out, and cannot push.")


def _push(act: Action, hero: Hero, harm: LastingHarm, times: int) -> None:
    """Its Favor is for spending now, so it does not go to Reserves."""
    owed = getattr(hero, f"pushed_{harm}") + times
    if owed > MOST_PUSHES:
        raise Refusal(
            RefusalCode.OUT_OF_RANGE, f"A Hero can push for at most {lasting(MOST_PUSHES, harm)} in a scene."
        )
    setattr(hero, f"pushed_{harm}", owed)
    move_favor(act, hero, times, f"pushing, at the price of {lasting(times, harm)}")
    act.note(f"{hero.name} pushes for {times} Favor, and will take {lasting(times, harm)} as the scene ends")


def land_pushed_harm(act: Action, hero: Hero) -> list[str]:
    """It counts as taken in this scene. It lands even if the table has stopped pushing since."""
    landed = []
    for harm in LastingHarm:
        if owed := getattr(hero, f"pushed_{harm}"):
            for column in (harm, f"fresh_{harm}"):
                setattr(hero, column, getattr(hero, column) + owed)
            setattr(hero, f"pushed_{harm}", 0)
            landed.append(lasting(owed, harm))
    if landed:
        act.note(f"{hero.name} takes {listed(landed)} for the Favor that they pushed for")
    return landed
