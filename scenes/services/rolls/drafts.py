"""Building a Strategy in view of the GM and the helpers. None of this is history until it is rolled."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, Unpack

from campaign.access import visible_row
from campaign.errors import BadInput, Conflict, ConflictCode, Forbidden, NotFound
from campaign.models import Member, System
from campaign.models.rows import oldest_first
from campaign.recording.recorder import Action, Rehearsal, action
from heroes.models import Hero
from heroes.services.rights import own_hero, require_owner, require_ready
from rulebook.levels import best_arrangement
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import ATTRIBUTES, RollKind
from rulebook.throw import Throw
from scenes.models import Circumstance, Draft, Offer, Roll, Scene, SceneStatus
from scenes.services.rolls.draft_store import draft_of, save_draft
from scenes.services.rolls.planning import require_backing, require_usable
from scenes.services.rolls.rolling import roll_attempt
from scenes.services.rolls.sources import slot_key, unbacked
from scenes.services.rolls.workbench import Workbench
from scenes.services.stage.running import open_untitled_scene
from scenes.shapes import AttemptRequest, DraftBody, FirstLanding, OwnTerms, Slot, Strategy


def own_draft(act: Action, hero: Hero) -> Draft:
    return draft_of(act.member, hero) or Draft(campaign=act.campaign, author=act.member, hero=hero)


def read_draft(member: Member, hero_id: int) -> Workbench:
    """The Strategy that you are building for a Hero, with its dice and odds."""
    hero = own_hero(Rehearsal(member), hero_id)
    return Workbench(member, hero, draft_of(member, hero))


def bench_of(draft: Draft, viewer: Member) -> Workbench:
    # It is the same campaign, and is at hand: this saves a query.
    draft.author.campaign = viewer.campaign
    return Workbench(draft.author, draft.hero, draft)


def drafts_in(member: Member, scene_id: int) -> list[Workbench]:
    """The Strategies that are being built in a scene."""
    drafts = (
        Draft.seen_by(member)
        .filter(hero__scene=scene_id, author__gone=False)
        .select_related("author", "hero")
    )
    return [bench_of(draft, member) for draft in oldest_first(drafts) if _is_begun(draft)]


def _is_begun(draft: Draft) -> bool:
    body = draft.body
    return bool(draft.asked or body.get("strategy") or body.get("intent") or body.get("creates"))


def _after_tap(bench: Workbench, pick: Slot, attribute: str) -> Strategy:
    """The Strategy after a tap on a source: out if it was in, or else into the named or first empty slot."""
    strategy = {name: slot for name, slot in bench.strategy.items() if slot_key(slot) != slot_key(pick)}
    if len(strategy) < len(bench.strategy):
        return strategy
    require_usable(bench.brought(pick))
    empty = [name.value for name in ATTRIBUTES if name not in strategy]
    if not (attribute or empty):
        raise Refusal(
            RefusalCode.STRATEGY_FULL, "All three attributes have a source. Choose the one to replace."
        )
    return _without_backer(strategy, pick) | {attribute or empty[0]: pick}


def _without_backer(strategy: Strategy, pick: Slot) -> Strategy:
    return {
        name: unbacked(slot) if slot.get("backed_by") == pick.get("boon") else slot
        for name, slot in strategy.items()
    }


def _after_backing(bench: Workbench, pick: Slot, attribute: str) -> Strategy:
    """The Strategy once a helper's Boon backs the one on this attribute, or no longer does if it did."""
    if "boon" not in pick:
        raise BadInput("pick", "Only a Boon can back another.")
    if attribute not in bench.strategy:
        raise BadInput("attribute", "Name the attribute whose Boon is to be backed.")
    slot, strategy = bench.strategy[attribute], _without_backer(bench.strategy, pick)
    if slot.get("backed_by") == pick["boon"]:
        return strategy
    backed, backer = bench.brought(slot), bench.brought(unbacked(pick))
    require_backing(bench.act, backed, backer, bench.hero)
    if backed.backer:
        raise Refusal(RefusalCode.CANNOT_BACK, f"{backed.backer.row.name} backs {backed.row.name} already.")
    if bench.holds(pick):
        raise Refusal(RefusalCode.CANNOT_BACK, f"{backer.row.name} fills an attribute already.")
    return strategy | {attribute: {**slot, "backed_by": pick["boon"]}}


def _arranged(bench: Workbench) -> Strategy:
    def strategy(order: Sequence[Slot | None]) -> Strategy:
        return {name.value: slot for name, slot in zip(ATTRIBUTES, order, strict=True) if slot}

    def throw_for(order: Sequence[Slot | None]) -> Throw:
        plan = bench.try_plan(bench.attempt_before_trades(strategy(order)))
        if isinstance(plan, str):
            raise Refusal(RefusalCode.SOURCE_UNAVAILABLE, plan)
        return plan.throw

    return strategy(best_arrangement([bench.strategy.get(name) for name in ATTRIBUTES], throw_for))


def _own_terms(body: DraftBody, changes: AttemptRequest) -> OwnTerms:
    """The draft's own scale and risk after a change, which gives them up. Another opposition ends them."""
    opposition: tuple[Literal["kind", "challenge"], ...] = ("kind", "challenge")
    is_another = any(name in changes and changes[name] != body.get(name) for name in opposition)
    own: OwnTerms = {} if is_another else body.get("own", {}).copy()
    if not changes.pop("own_terms", bool(own)):
        return {}
    if "scale" in changes:
        own["scale"] = changes.pop("scale")
    if "risk" in changes:
        own["risk"] = changes.pop("risk")
    return own


def _emptied(body: DraftBody) -> DraftBody:
    return {"last_challenge": body["last_challenge"]} if "last_challenge" in body else {}


@action(system=System.GNOSIS)
def revise_draft(
    act: Action,
    hero_id: int,
    *,
    round: int | None = None,
    pick: Slot | None = None,
    back: bool = False,
    attribute: str = "",
    aim: str | None = None,
    add: Sequence[Slot] = (),
    drop: Sequence[Slot] = (),
    arrange: bool = False,
    ask: bool = False,
    clear: bool = False,
    **changes: Unpack[AttemptRequest],
) -> Workbench:
    """Change the Strategy that you are building for a Hero. Fields left out keep their values."""
    hero = require_ready(own_hero(act, hero_id))
    draft = own_draft(act, hero)
    if round not in (None, draft.round):
        # The change was meant for a Strategy that has since been rolled or cleared.
        return Workbench(act.member, hero, draft)
    if clear:
        # The GM's strikes last until the dice land.
        draft.body = _emptied(draft.body)
        draft.round += 1
    else:
        if changes.get("pain") or changes.get("difficulty"):
            # A roll is against one or the other, so each takes the other's place.
            changes.setdefault("pain", None)
            changes.setdefault("difficulty", None)
        if draft.body.get("own"):
            draft.body["own"] = Workbench(act.member, hero, draft).own_terms
        own = _own_terms(draft.body, changes)
        draft.body = {**draft.body, **changes, "own": own}
        if aim is not None:
            draft.body["aim"] = aim
        if pain := changes.get("pain"):
            draft.body["last_pain"] = pain
        if difficulty := changes.get("difficulty"):
            draft.body["last_difficulty"] = difficulty
    bench = Workbench(act.member, hero, draft)
    if draft.body.get("own"):
        draft.body["own_challenge"] = bench.challenge_id
    for slot in drop:
        if bench.holds(slot):
            bench.set_strategy(_after_tap(bench, slot, ""))
    if pick and back:
        bench.set_strategy(_after_backing(bench, pick, attribute))
    tapped = [pick] if pick and not back else []
    tapped += [slot for slot in add if not bench.holds(slot)]
    for slot in tapped:
        bench.set_strategy(_after_tap(bench, slot, attribute))
        # Only the first goes to the named attribute.
        attribute = ""
    if arrange:
        bench.set_strategy(_arranged(bench))
    if ask:
        draft.asked = bench.attempt.fingerprint
    save_draft(act, draft)
    return bench


@action(system=System.GNOSIS)
def roll_draft(
    act: Action,
    hero_id: int,
    *,
    seen: str = "",
    intent: str = "",
    creates: str = "",
    **landing: Unpack[FirstLanding],
) -> Roll:
    """Roll the Strategy that you have built. With no scene running, this opens an untitled one."""
    hero = require_ready(own_hero(act, hero_id))
    scene = act.follow(Scene, hero.scene) if hero.scene else None
    bench = Workbench(act.member, hero, draft_of(act.member, hero), scene)
    if seen and seen != bench.seen:
        raise Conflict(
            "The Strategy changed just now. Look it over, then roll.", code=ConflictCode.STALE_VERSION
        )
    if seen and bench.draft.pk is None:
        # Only a stored draft counts its rounds, and so refuses the same `seen` a second time.
        bench.draft.save()
    # The last words typed may not have reached the draft yet.
    attempt = replace(
        bench.attempt, intent=intent or bench.attempt.intent, creates=creates or bench.attempt.creates
    )
    if not scene and attempt.kind != RollKind.RECOVERY:
        if act.first(Scene.seen_by(act.member).filter(status=SceneStatus.RUNNING)):
            raise Refusal(RefusalCode.NOT_IN_SCENE, f"{hero.name} is not in a scene. Join one first.")
        scene = open_untitled_scene(act, hero)
    return roll_attempt(act, scene, hero, attempt, bench.draft if bench.draft.pk else None, landing)


def roll_of_round(member: Member, hero: Hero, round: int) -> Roll | None:
    """The Hero's latest roll, if it was made from this round of the member's draft."""
    draft = draft_of(member, hero)
    if not draft or draft.body.get("rolled_round") != round:
        return None
    return Roll.seen_by(member).filter(hero=hero).last()


def helped_draft(member: Member, offer_id: int) -> Workbench:
    """The Strategy that an offer of yours is helping with."""
    offer = visible_row(member, Offer, offer_id)
    helper = require_owner(Rehearsal(member), offer.hero)
    author = offer.to.owner
    author.campaign = member.campaign
    bench = Workbench(author, offer.to, draft_of(author, offer.to))
    if not bench.open_to(helper, member):
        raise NotFound("There is no Strategy for you to see yet.")
    return bench


@action(system=System.GNOSIS)
def lend_source(
    act: Action, offer_id: int, *, pick: Slot, attribute: str = "", back: bool = False
) -> Workbench:
    """As a helper, put a source of yours into the Strategy, or take it out again."""
    helper = require_owner(act, act.follow(Hero, act.get(Offer, offer_id).hero_id))
    bench = helped_draft(act.member, offer_id)
    if "circumstance" in pick:
        act.named(Circumstance, pick["circumstance"], "pick")
        pick = {**pick, "hero": helper.id}
    pick = unbacked(pick)
    strategy = _after_backing(bench, pick, attribute) if back else _after_tap(bench, pick, attribute)
    before, after = ([unbacked(slot) for slot in each.values()] for each in (bench.strategy, strategy))
    removed = [slot for slot in before if slot not in after]
    added = [pick] if back else [slot for slot in after if slot not in before]
    if any(bench.brought(slot).hero != helper for slot in removed + added):
        raise Forbidden(f"You can move only the sources that {helper.name} brings.")
    bench.set_strategy(strategy)
    save_draft(act, bench.draft)
    return bench


@action(gm=True, system=System.GNOSIS)
def strike_source(
    act: Action, draft_id: int, *, attribute: str, reason: str = "", backer: bool = False
) -> Workbench:
    """Strike the source on one attribute from a Strategy. It stays barred for that roll."""
    bench = bench_of(visible_row(act.member, Draft, draft_id), act.member)
    if attribute not in bench.strategy:
        raise BadInput("attribute", f"There is no source on {attribute.title()} to strike.")
    struck = bench.strategy[attribute]
    if backer and "backed_by" not in struck:
        raise BadInput("backer", f"No Boon backs the source on {attribute.title()}.")
    if backer:
        struck = {"boon": struck["backed_by"]}
    bench.draft.struck = bench.draft.struck | {slot_key(struck): reason}
    left = _without_backer(bench.strategy, struck)
    bench.set_strategy({name: slot for name, slot in left.items() if slot_key(slot) != slot_key(struck)})
    save_draft(act, bench.draft)
    return bench


@action(gm=True, system=System.GNOSIS)
def lift_strikes(act: Action, draft_id: int) -> Workbench:
    """Allow the struck sources of a Strategy again."""
    draft = visible_row(act.member, Draft, draft_id)
    draft.struck = {}
    save_draft(act, draft)
    return bench_of(draft, act.member)


@action(gm=True, system=System.GNOSIS)
def approve_draft(act: Action, draft_id: int, *, seen: str = "") -> Workbench:
    """Approve a Strategy as it stands. Any change to it needs a new approval."""
    bench = bench_of(visible_row(act.member, Draft, draft_id), act.member)
    if seen and seen != bench.seen:
        raise Conflict("The Strategy changed just now. Look it over again.", code=ConflictCode.STALE_VERSION)
    bench.draft.approved = bench.attempt.fingerprint
    save_draft(act, bench.draft)
    return bench
