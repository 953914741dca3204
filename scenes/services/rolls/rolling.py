"""Making a roll: plan it, check that the player agreed to it, land the dice, pay, and log its card."""

import secrets
from dataclasses import replace
from typing import Unpack

from campaign.errors import BadInput, Conflict, ConflictCode
from campaign.models import Member, System
from campaign.recording.recorder import Action, Rehearsal, action
from heroes.models import Hero, RecoveryKind
from heroes.services.pushing import pay_or_push
from heroes.services.rights import own_hero
from rulebook.blueprints import Blueprint
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import RollKind
from rulebook.wording import listed
from scenes import cards
from scenes.kinds import RollEntry
from scenes.models import Draft, Planning, Roll, RollStatus, Scene
from scenes.services.common import log_roll, require_running
from scenes.services.rolls.attempt import Attempt
from scenes.services.rolls.choices import has_choices
from scenes.services.rolls.draft_store import clear_draft, draft_of
from scenes.services.rolls.edges import spend_edge
from scenes.services.rolls.planning import Plan, gather_team, plan_roll
from scenes.services.rolls.settling import apply_result
from scenes.services.rolls.sources import SOURCE_MODELS, Supply
from scenes.shapes import CardStory, FirstLanding, RollRequest


def roll_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def preview_roll(member: Member, scene_id: int, *, hero: int, **request: Unpack[RollRequest]) -> Plan:
    """Work out a roll's dice, Favor cost and exact odds. It changes nothing."""
    act = Rehearsal(member)
    scene = require_running(act.get(Scene, scene_id))
    roller = act.named(Hero, hero, "hero")
    return _plan(act, scene, roller, Attempt.from_request(request), draft_of(member, roller))


@action(system=System.GNOSIS)
def make_roll(act: Action, scene_id: int, *, hero: int, **request: Unpack[RollRequest]) -> Roll:
    """Make an Attribute Roll. Its sources are used up and its Favor is paid as the dice land."""
    scene = act.get(Scene, scene_id)
    roller = act.named(Hero, hero, "hero")
    draft = draft_of(act.member, roller)
    return roll_attempt(act, scene, roller, Attempt.from_request(request), draft, landing=request)


@action(system=System.GNOSIS)
def roll_recovery(act: Action, hero_id: int, **request: Unpack[RollRequest]) -> Roll:
    """Make a First Aid or rest roll that is on offer."""
    hero = own_hero(act, hero_id)
    scene = act.follow(Scene, hero.scene) if hero.scene else None
    attempt = replace(Attempt.from_request(request), kind=RollKind.RECOVERY.value)
    return roll_attempt(act, scene, hero, attempt, draft_of(act.member, hero), landing=request)


def roll_attempt(
    act: Action, scene: Scene | None, hero: Hero, attempt: Attempt, draft: Draft | None, landing: FirstLanding
) -> Roll:
    """Every roll comes this way: from the API, from a draft, and to recover."""
    plan = _plan(act, scene, hero, attempt, draft)
    _check_consent(act, plan, draft, landing.get("max_favor", 0))
    if draft:
        clear_draft(draft)
    roll = _new_roll(act, plan)
    for each in plan.team:
        # The moment has passed for a Prop to soak what the GM inflicted.
        each.soakable_wounds = each.soakable_trauma = 0

    if plan.throw.takes_out:
        # No dice land, and nothing is paid or used up.
        hero.taken_out = True
        roll.status = RollStatus.SETTLED
        roll.card = cards.with_throw(_story(plan, typed=False), plan.throw)
        log_roll(act, roll, RollEntry.ROLL, f"{_attempt_words(plan)} and is taken out.")
        return roll

    faces = landing.get("faces", {})
    landed = plan.throw.land(faces, roll_die)
    roll.card = cards.with_throw(_story(plan, typed=bool(faces)), landed)
    roll.action = _next_action(plan)
    _spend(act, plan, landing.get("push", ""))
    if landing.get("settle") or (landing.get("settle_if_decided") and not has_choices(act, roll)):
        apply_result(act, roll)
    log_roll(act, roll, RollEntry.ROLL, landing_sentence(_attempt_words(plan), roll, typed=bool(faces)))
    return roll


def landing_sentence(deed: str, roll: Roll, *, typed: bool) -> str:
    """`Ash re-rolls with real dice: 24 against 25, a failure.`"""
    how = " with real dice" if typed else ""
    return f"{deed}{how}: {cards.result_words(roll.card)}."


def _plan(act: Action, scene: Scene | None, hero: Hero, attempt: Attempt, draft: Draft | None) -> Plan:
    team = gather_team(act, hero, attempt.helpers)
    # One query for each kind of source, rather than one for each slot.
    for kind, model in SOURCE_MODELS.items():
        ids = [slot[kind] for slot in attempt.strategy.values() if kind in slot]
        if ids:
            act.load(model, pk__in=ids)
    if scene:
        require_running(scene)
    return plan_roll(act, Supply(act, scene), team, attempt, draft)


def _new_roll(act: Action, plan: Plan) -> Roll:
    """Not saved yet, and without its card."""
    roll = Roll(
        hero=plan.hero,
        helpers=[helper.id for helper in plan.helpers],
        challenge=plan.challenge,
        recovery=plan.recovery,
        hidden=plan.attempt.hidden,
        entry=act.seq,
    )
    if plan.recovery:
        # It belongs to the scene that brought the offer, wherever the Hero is now.
        roll.scene_id = plan.recovery.scene
    elif plan.scene:
        roll.scene_id = plan.scene.id
    if roll.hidden:
        roll.audience = sorted({hero.owner_id for hero in plan.team})
    return roll


def needs_approval(member: Member, attempt: Attempt, draft: Draft | None) -> bool:
    if member.is_gm or not member.campaign.approve_rolls or attempt.kind == RollKind.RECOVERY:
        return False
    return not draft or draft.approved != attempt.fingerprint


def _check_consent(act: Action, plan: Plan, draft: Draft | None, max_favor: int) -> None:
    if plan.throw.creates and not plan.attempt.creates:
        raise BadInput("creates", "Name the Circumstance that this roll would create.")
    if needs_approval(act.member, plan.attempt, draft):
        raise Refusal(
            RefusalCode.NEEDS_APPROVAL, "At this table the GM approves each Strategy before it is rolled."
        )
    if plan.favor_cost > max_favor:
        raise Conflict(
            f"This roll costs {plan.favor_cost} Favor, and you agreed to {max_favor}.",
            code=ConflictCode.FAVOR_COST_EXCEEDED,
            favor_cost=plan.favor_cost,
        )


def _story(plan: Plan, *, typed: bool) -> CardStory:
    """A new card, but for its dice."""
    attempt = plan.attempt
    return {
        "status": RollStatus.OPEN.value,
        "hero": plan.hero.id,
        "hero_name": plan.hero.name,
        "helper_names": [helper.name for helper in plan.helpers],
        "intent": attempt.intent,
        "challenge_name": plan.challenge.name if plan.challenge else "",
        "own_terms": plan.has_own_terms,
        "creates": attempt.creates if plan.throw.creates else "",
        "with_favor": plan.pays_for_action,
        "harm": attempt.harm,
        "strategy": {name: brought.for_card() for name, brought in plan.slots.items()},
        "edges": [] if plan.throw.takes_out else [claim.for_card() for claim in plan.claims],
        "spare_levels": sum(attempt.spare_levels.values()),
        "odds": cards.chances(plan.throw),
        "favor_spent": plan.favor_cost,
        "typed": typed,
        "rerolled": False,
        "notes": [],
        "narration": "",
    }


def _attempt_words(plan: Plan) -> str:
    """`Ash, with Bo, rolls “Slip past”`."""
    attempt, kind = plan.attempt, plan.throw.kind
    who = plan.hero.name
    if plan.helpers:
        who += f", with {listed(helper.name for helper in plan.helpers)},"
    if plan.recovery:
        what = f"makes a {RecoveryKind(plan.recovery.kind).label} roll for {attempt.harm.title()}"
    elif plan.throw.creates:
        article = "an" if kind == RollKind.ASSESS else "a"
        what = f"rolls {article} {kind.label} for “{attempt.creates}”"
    elif kind == RollKind.PLANNING:
        what = "makes a planning roll"
    else:
        terms = f" on its own terms ({plan.throw.scale.label}, {plan.throw.risk.label})"
        deed = f"{who} rolls “{attempt.intent}”" if attempt.intent else f"{who} rolls"
        return deed + terms if plan.has_own_terms else deed
    return f"{who} {what} (“{attempt.intent}”)" if attempt.intent else f"{who} {what}"


def _next_action(plan: Plan) -> int | None:
    """The roll's number among its scene's actions, if it takes one."""
    if not (plan.scene and plan.takes_action):
        return None
    actions = Roll.objects.filter(scene=plan.scene.id, action__isnull=False).order_by("id")
    return (actions.values_list("action", flat=True).last() or 0) + 1


def _spend(act: Action, plan: Plan, push: str) -> None:
    """Pay the Favor, and use up the sources, the spare levels and the offers. Only the roller can push."""
    hero = plan.hero
    _give_up_first_aid(act, plan)
    _lose_momentum(plan)
    # Restricted Favor arrives first, so that it can pay for the rest.
    for claim in sorted(plan.claims, key=lambda claim: claim.use.blueprint != Blueprint.EXTRA_FAVOR):
        spend_edge(act, claim, plan.challenge, push if claim.owner == hero else "")
    pay_or_push(act, hero, plan.action_cost, f"a free {plan.throw.kind.label}", push)
    for brought in plan.slots.values():
        reason = f"activating {brought.public_name}"
        pay_or_push(act, brought.hero, brought.source.cost, reason, push if brought.hero == hero else "")
        plan.supply.use_up(brought)
    hero.spare_levels -= sum(plan.attempt.spare_levels.values())
    for offer in plan.offers:
        offer.gone = True
    if plan.recovery:
        plan.recovery.rolls -= 1
        plan.recovery.gone = plan.recovery.rolls <= 0
    if plan.throw.kind == RollKind.PLANNING:
        act.add(Planning(hero=hero))


def _give_up_first_aid(act: Action, plan: Plan) -> None:
    if plan.lapsing:
        act.note(f"{plan.hero.name} passes up First Aid")
    for recovery in plan.lapsing:
        recovery.gone = True


def _lose_momentum(plan: Plan) -> None:
    """Momentum lasts only while a Hero spends their actions on the same challenge."""
    if not plan.takes_action:
        return
    challenge_id = plan.challenge.id if plan.challenge else None
    for hero in plan.team:
        if hero.momentum and hero.momentum_challenge != challenge_id:
            hero.momentum, hero.momentum_challenge = 0, None
