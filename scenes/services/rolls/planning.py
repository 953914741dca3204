"""A roll's plan: its dice, its cost and what it uses up. The preview, the panel and the roll share it."""

import json
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from accounts.keys import digest
from campaign.errors import BadInput
from campaign.prepared import seen
from campaign.recording.recorder import Action
from heroes.models import Disadvantage, Edge, Hero, Recovery, RecoveryKind
from heroes.services.rights import require_owner, require_ready
from rulebook.blueprints import Blueprint
from rulebook.edges import SPARE_LEVELS, prepare_throw
from rulebook.harm import RECOVERY_DIFFICULTY
from rulebook.levels import check_spare_levels
from rulebook.outcomes import CREATION_TOTALS
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import ATTRIBUTES, Attribute, LastingHarm, Risk, RollKind, Scale
from rulebook.throw import Pool, Throw
from scenes.models import Challenge, Circumstance, Draft, Offer, Planning, Scene
from scenes.services.common import require_able
from scenes.services.rolls.edges import Claim, Setting, claim_edge
from scenes.services.rolls.settling import settle_open_rolls
from scenes.services.rolls.sources import SOURCE_MODELS, Brought, Supply, slot_key


@dataclass(frozen=True)
class Attempt:
    """What a player asks to roll: the fields of a roll's body that shape its plan."""

    intent: str = ""
    kind: str = RollKind.CHALLENGE.value
    strategy: dict[str, dict[str, int]] = field(default_factory=dict)
    helpers: list[int] = field(default_factory=list)
    challenge: int | None = None
    pain: int | None = None
    difficulty: int | None = None
    scale: str = ""
    risk: str = ""
    creates: str = ""
    with_favor: bool = False
    harm: str = ""
    edges: list[dict[str, Any]] = field(default_factory=list)
    spare_levels: dict[str, int] = field(default_factory=dict)
    disadvantage_order: list[str] = field(default_factory=list)
    hidden: bool = False

    @property
    def fingerprint(self) -> str:
        """Tells one Strategy from another, whatever words go with it."""
        return digest(json.dumps(asdict(replace(self, intent="", creates="")), sort_keys=True))[:16]


@dataclass(frozen=True)
class Plan:
    attempt: Attempt
    scene: Scene | None
    team: list[Hero]
    offers: list[Offer]
    challenge: Challenge | None
    recovery: Recovery | None
    supply: Supply
    slots: dict[str, Brought]
    claims: list[Claim]
    setting: Setting
    # Before any Edge or disadvantage, and after.
    bare: Throw
    throw: Throw

    @property
    def pays_for_action(self) -> bool:
        return self.throw.creates and self.attempt.with_favor

    @property
    def takes_action(self) -> bool:
        return self.throw.kind != RollKind.RECOVERY and not self.pays_for_action

    @cached_property
    def lapsing(self) -> list[Recovery]:
        """The recovery rolls that the Hero gives up by making this roll."""
        act = self.supply.act
        on_offer = [] if self.recovery else seen(Recovery, act.member, hero=self.team[0].id)
        return act.rows(offer for offer in on_offer if offer.kind != RecoveryKind.REST)

    @property
    def favor_cost(self) -> int:
        if self.throw.takes_out:
            return 0
        activations = sum(brought.source.cost for brought in self.slots.values())
        return activations + sum(claim.cost for claim in self.claims) + self.pays_for_action


def gather_team(act: Action, hero: Hero, helpers: list[int]) -> list[Hero]:
    """The Heroes of a roll, once the open rolls that they are in have been settled."""
    team = [require_owner(act, hero), *(act.named(Hero, helper, "helpers") for helper in helpers)]
    if hero.id in helpers:
        raise BadInput("helpers", f"{hero.name} is the one rolling, and cannot also be a helper.")
    settle_open_rolls(act, team)
    return team


def plan_roll(act: Action, supply: Supply, team: list[Hero], attempt: Attempt, draft: Draft | None) -> Plan:
    """Check an attempt and work out its dice. It changes nothing, and does not look at the Favor held."""
    hero, scene, kind = team[0], supply.scene, RollKind(attempt.kind)
    recovery = _recovery(act, require_ready(hero), attempt.harm) if kind == RollKind.RECOVERY else None
    for each in team[1:] if recovery else team:
        require_able(each, scene)
    if kind == RollKind.PLANNING and act.first(Planning.seen_by(act.member).filter(hero=hero)):
        raise Refusal(RefusalCode.ALREADY_PLANNED, f"{hero.name} has made the planning roll for this job.")
    challenge = _challenge(act, scene, attempt)
    slots = _slots(act, supply, team, attempt, draft.struck if draft else {})
    offers = _offers(act, scene, team)
    setting = Setting(team, {name: brought.for_card() for name, brought in slots.items()}, challenge)
    claims = _claims(act, setting, attempt.edges)
    bare = Throw(
        pools=tuple(
            Pool(getattr(hero, name), slots[name].source.tier if name in slots else 0) for name in ATTRIBUTES
        ),
        kind=kind,
        critical_margin=act.rules.critical_margin,
        disadvantage=_disadvantage(act, hero, claims),
        **_opposition(kind, attempt, challenge),
    )
    extra = _extra_levels(hero, attempt, challenge, claims)
    order = [Attribute(name) for name in attempt.disadvantage_order]
    throw = prepare_throw(bare, [claim.use for claim in claims], extra, order)
    return Plan(
        attempt, scene, team, offers, challenge, recovery, supply, slots, claims, setting, bare, throw
    )


def _recovery(act: Action, hero: Hero, harm: str) -> Recovery:
    offers = act.rows(Recovery.seen_by(act.member).filter(hero=hero, harm=harm))
    if not offers:
        raise Refusal(
            RefusalCode.NO_OFFER, f"{hero.name} has no First Aid or rest roll on offer for {harm.title()}."
        )
    # Those that can lapse come first, unless they have nothing left to heal.
    return min(offers, key=lambda offer: (offer.healable == 0, offer.kind == RecoveryKind.REST))


def _challenge(act: Action, scene: Scene | None, attempt: Attempt) -> Challenge | None:
    if attempt.challenge is None:
        return None
    challenge = act.named(Challenge, attempt.challenge, "challenge")
    if not scene or challenge.scene_id != scene.id:
        raise BadInput("challenge", f"{challenge.name} is not a challenge of this scene.")
    return challenge if attempt.kind == RollKind.CHALLENGE else None


def _opposition(kind: RollKind, attempt: Attempt, challenge: Challenge | None) -> dict[str, Any]:
    if kind == RollKind.RECOVERY:
        return {"difficulty": RECOVERY_DIFFICULTY[LastingHarm(attempt.harm)], "risk": Risk.SAFE}
    if kind in (RollKind.MANEUVER, RollKind.ASSESS):
        usual = Risk.SAFE if kind == RollKind.ASSESS else Risk.STRESSFUL
        return {"difficulty": CREATION_TOTALS[0], "risk": Risk(attempt.risk or usual)}
    if sum(given is not None for given in (challenge, attempt.pain, attempt.difficulty)) != 1:
        raise BadInput("challenge", "Roll against one thing: a challenge, a Pain Pool or a difficulty.")
    called = challenge or attempt
    return {
        "pain": called.pain,
        "difficulty": called.difficulty,
        "scale": Scale(called.scale or Scale.SIMILAR_POWER),
        "risk": Risk.SAFE if kind == RollKind.PLANNING else Risk(called.risk or Risk.STRESSFUL),
    }


def bring(
    act: Action, supply: Supply, team: list[Hero], slot: dict[str, int], struck: dict[str, str]
) -> Brought:
    kind = slot_key(slot).partition(":")[0]
    row = act.named(SOURCE_MODELS[kind], slot[kind], "strategy", even_gone=True)
    heroes = {hero.id: hero for hero in team}
    bringer = act.named(Hero, slot["hero"], "strategy") if slot.get("hero") else team[0]
    if not isinstance(row, Circumstance):
        return supply.brought(row, heroes.get(row.hero_id, team[0]), struck.get(row.key))
    brought = supply.brought(row, bringer, struck.get(row.key))
    if bringer.id in heroes:
        return brought
    away = f"is brought by {bringer.name}, who is not in this roll"
    return replace(brought, source=replace(brought.source, withheld=away))


def _slots(
    act: Action, supply: Supply, team: list[Hero], attempt: Attempt, struck: dict[str, str]
) -> dict[str, Brought]:
    slots = {
        name.value: bring(act, supply, team, attempt.strategy[name], struck)
        for name in ATTRIBUTES
        if name in attempt.strategy
    }
    rows = [brought.row for brought in slots.values()]
    for brought in slots.values():
        bar = "cannot fill two attributes in one roll" if rows.count(brought.row) > 1 else brought.source.bar
        if bar:
            raise Refusal(RefusalCode.SOURCE_UNAVAILABLE, f"{brought.row.name} {bar.rstrip('.')}.")
    return slots


def _offers(act: Action, scene: Scene | None, team: list[Hero]) -> list[Offer]:
    if len(team) == 1:
        return []
    made = Offer.seen_by(act.member).filter(scene=scene, to=team[0], hero__in=team[1:])
    offers = act.rows(made) if scene else []
    for helper in team[1:]:
        if not act.member.acts_for(helper.owner_id) and all(offer.hero_id != helper.id for offer in offers):
            raise Refusal(RefusalCode.NO_OFFER, f"{helper.name} has not offered to work with {team[0].name}.")
    return offers


def _claims(act: Action, setting: Setting, wanted: list[dict[str, Any]]) -> list[Claim]:
    claims: list[Claim] = []
    for asked in wanted:
        edge = act.named(Edge, asked["edge"], "edges")
        owner = act.follow(Hero, edge.hero_id)
        if owner not in setting.team:
            require_owner(act, owner)
        claim = claim_edge(act, edge, owner, setting, **{key: asked[key] for key in asked if key != "edge"})
        for earlier in claims:
            if earlier.edge == edge:
                claim.use.refuse("can be used only once in a roll")
            if earlier.use.blueprint == claim.use.blueprint == Blueprint.REMOVE_PAIN_DIE:
                claim.use.refuse("works only once on a challenge")
        claims.append(claim)
    return claims


def _disadvantage(act: Action, hero: Hero, claims: list[Claim]) -> int:
    ignored = {claim.edge.harm for claim in claims if claim.use.blueprint == Blueprint.IGNORE_HARM}
    counted = (amount for harm, amount in hero.hindering_harm.items() if harm not in ignored)
    placed = act.rows(seen(Disadvantage, act.member, hero=hero.id))
    return sum(counted) + sum(each.amount for each in placed)


def _extra_levels(
    hero: Hero, attempt: Attempt, challenge: Challenge | None, claims: list[Claim]
) -> list[int]:
    gained = [
        claim for claim in claims if claim.use.blueprint == Blueprint.SPARE_LEVELS and claim.served == hero
    ]
    check_spare_levels(
        hero.name, sum(attempt.spare_levels.values()), hero.spare_levels + SPARE_LEVELS * len(gained)
    )
    momentum = hero.momentum if challenge and challenge.id == hero.momentum_challenge else 0
    return [momentum + attempt.spare_levels.get(name, 0) for name in ATTRIBUTES]
