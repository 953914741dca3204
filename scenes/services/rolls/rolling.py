"""Landing the dice."""

import secrets
from typing import Any

from django.db.models import QuerySet

from campaign.errors import BadInput, Conflict, ConflictCode
from campaign.models import Member, System
from campaign.prepared import fetch
from campaign.recording.recorder import Action, Rehearsal, action
from heroes.models import Hero, RecoveryKind
from heroes.services.bookkeeping import pay_favor
from heroes.services.rights import own_hero
from rulebook.blueprints import Blueprint
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import RollKind
from rulebook.wording import listed
from scenes import cards
from scenes.kinds import RollEntry
from scenes.models import Draft, Planning, Roll, RollStatus, Scene
from scenes.services.common import log_roll, require_running
from scenes.services.rolls.choices import has_choices
from scenes.services.rolls.draft_store import clear_draft, draft_of
from scenes.services.rolls.edges import spend_edge
from scenes.services.rolls.planning import Attempt, Plan, gather_team, plan_roll
from scenes.services.rolls.settling import apply_result
from scenes.services.rolls.sources import SOURCE_MODELS, Supply

Faces = dict[str, list[int]]
# The fields of a roll's body that say how to carry out its plan.
_LANDING = ("faces", "max_favor", "settle", "settle_if_decided")


def roll_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def preview_roll(member: Member, scene_id: int, *, hero: int, **body: Any) -> Plan:
    """Work out a roll's dice, Favor cost and exact odds. It changes nothing."""
    act = Rehearsal(member)
    scene = require_running(act.get(Scene, scene_id))
    return _plan(act, scene, act.named(Hero, hero, "hero"), body)[0]


@action(system=System.GNOSIS)
def make_roll(act: Action, scene_id: int, *, hero: int, **body: Any) -> Roll:
    """Make an Attribute Roll. Its sources are used up and its Favor is paid as the dice land."""
    scene = act.get(Scene, scene_id)
    return roll_in(act, scene, act.named(Hero, hero, "hero"), body)


@action(system=System.GNOSIS)
def roll_recovery(act: Action, hero_id: int, **body: Any) -> Roll:
    """Make a First Aid or rest roll that is on offer."""
    hero = own_hero(act, hero_id)
    scene = act.follow(Scene, hero.scene) if hero.scene else None
    return roll_in(act, scene, hero, body | {"kind": RollKind.RECOVERY.value})


def _plan(act: Action, scene: Scene | None, hero: Hero, body: dict[str, Any]) -> tuple[Plan, Draft | None]:
    attempt = Attempt(**{name: value for name, value in body.items() if name not in _LANDING})
    team = gather_team(act, hero, attempt.helpers)
    for kind, model in SOURCE_MODELS.items():
        if ids := [slot[kind] for slot in attempt.strategy.values() if kind in slot]:
            act.load(model, pk__in=ids)
    draft = draft_of(act.member, hero)
    return plan_roll(act, Supply(act, scene and require_running(scene)), team, attempt, draft), draft


def roll_in(act: Action, scene: Scene | None, hero: Hero, body: dict[str, Any]) -> Roll:
    plan, draft = _plan(act, scene, hero, body)
    _check_consent(act, plan, draft, body.get("max_favor", 0))
    if draft:
        clear_draft(draft)
    roll = Roll(
        scene_id=plan.recovery.scene if plan.recovery else scene.id if scene else None,
        hero=hero,
        helpers=[helper.id for helper in plan.team[1:]],
        challenge=plan.challenge,
        recovery=plan.recovery,
        hidden=plan.attempt.hidden,
        audience=sorted({each.owner_id for each in plan.team}) if plan.attempt.hidden else [],
        entry=act.seq,
    )
    if plan.throw.takes_out:
        hero.taken_out = True
        roll.status, roll.card = RollStatus.SETTLED, cards.with_throw(_card(plan, typed=False), plan.throw)
        log_roll(act, roll, RollEntry.ROLL, f"{_attempt_words(plan)} and is taken out.")
        return roll
    faces = body.get("faces", {})
    roll.card = cards.with_throw(_card(plan, typed=bool(faces)), plan.throw.land(faces, roll_die))
    roll.action = _next_action(plan)
    _spend(act, plan)
    if body.get("settle") or (body.get("settle_if_decided") and not has_choices(act, roll)):
        apply_result(act, roll)
    text = f"{_attempt_words(plan)}{' with real dice' if faces else ''}: {cards.result_words(roll.card)}."
    log_roll(act, roll, RollEntry.ROLL, text)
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


def _card(plan: Plan, *, typed: bool) -> cards.Card:
    hero, attempt = plan.team[0], plan.attempt
    return {
        "hero": hero.id,
        "hero_name": hero.name,
        "helper_names": [helper.name for helper in plan.team[1:]],
        "intent": attempt.intent,
        "challenge_name": plan.challenge.name if plan.challenge else "",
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
    attempt, kind = plan.attempt, plan.throw.kind
    who = plan.team[0].name
    if len(plan.team) > 1:
        who += f", with {listed(helper.name for helper in plan.team[1:])},"
    what = "rolls"
    if plan.recovery:
        what = f"makes a {RecoveryKind(plan.recovery.kind).label} roll for {attempt.harm.title()}"
    elif plan.throw.creates:
        what = f"rolls {'an' if kind == RollKind.ASSESS else 'a'} {kind.label} for “{attempt.creates}”"
    elif kind == RollKind.PLANNING:
        what = "makes a planning roll"
    if attempt.intent:
        what += f" “{attempt.intent}”" if what == "rolls" else f" (“{attempt.intent}”)"
    return f"{who} {what}"


def _last_action(scene: int) -> QuerySet[Roll, Any]:
    actions = Roll.objects.filter(scene=scene, action__isnull=False)
    return actions.order_by("-id").values_list("action", flat=True)[:1]


def _next_action(plan: Plan) -> int | None:
    return sum(fetch(_last_action, scene=plan.scene.id)) + 1 if plan.scene and plan.takes_action else None


def _spend(act: Action, plan: Plan) -> None:
    hero = plan.team[0]
    _turn_to(act, plan)
    # Restricted Favor arrives first, so that it can pay for the rest.
    for claim in sorted(plan.claims, key=lambda claim: claim.use.blueprint != Blueprint.EXTRA_FAVOR):
        spend_edge(act, claim, plan.challenge)
    pay_favor(act, hero, plan.pays_for_action, f"a free {plan.throw.kind.label}")
    for brought in plan.slots.values():
        pay_favor(act, brought.hero, brought.source.cost, f"activating {brought.public_name}")
        plan.supply.use_up(brought)
    hero.spare_levels -= sum(plan.attempt.spare_levels.values())
    for offer in plan.offers:
        offer.gone = True
    if plan.recovery:
        plan.recovery.rolls -= 1
        plan.recovery.gone = plan.recovery.rolls <= 0
    if plan.throw.kind == RollKind.PLANNING:
        act.add(Planning(hero=hero))


def _turn_to(act: Action, plan: Plan) -> None:
    """What the Heroes leave behind by making this roll."""
    if plan.lapsing:
        act.note(f"{plan.team[0].name} passes up First Aid")
    for recovery in plan.lapsing:
        recovery.gone = True
    for hero in plan.team if plan.takes_action else ():
        if hero.momentum and hero.momentum_challenge != (plan.challenge and plan.challenge.id):
            hero.momentum, hero.momentum_challenge = 0, None
