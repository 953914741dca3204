"""A roll's plan: its dice, its cost and what it uses up. The preview, the panel and the roll share it."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from campaign.errors import BadInput
from campaign.recording.recorder import Action
from heroes.models import Disadvantage, Edge, Hero, Recovery, RecoveryKind
from heroes.services.rights import require_owner, require_ready
from rulebook.blueprints import Blueprint
from rulebook.edges import SPARE_LEVELS, prepare_throw, trade_any_dice
from rulebook.harm import RECOVERY_DIFFICULTY
from rulebook.levels import check_spare_levels
from rulebook.outcomes import CREATION_TOTALS
from rulebook.refusal import Refusal, RefusalCode
from rulebook.sources import check_backing
from rulebook.terms import ATTRIBUTES, Attribute, LastingHarm, Risk, RollKind, Scale
from rulebook.throw import Pool, Throw
from scenes.models import Challenge, Circumstance, Draft, Offer, Planning, Scene
from scenes.services.common import require_able, require_revealed
from scenes.services.rolls.attempt import Attempt
from scenes.services.rolls.edges import Claim, Setting, claim_edge, dice_to_trade, with_free_edges
from scenes.services.rolls.settling import settle_open_rolls
from scenes.services.rolls.sources import SOURCE_MODELS, Brought, Supply, slot_kind
from scenes.shapes import EdgeRequest, Slot

# What a Maneuver or Assess costs, if it is not to take the Hero's action.
FREE_ACTION_COST = 1


@dataclass(frozen=True)
class Opposition:
    """What a roll is against: a Pain Pool or a difficulty, and never both."""

    risk: Risk
    pain: int | None = None
    difficulty: int | None = None
    scale: Scale = Scale.SIMILAR_POWER


@dataclass(frozen=True)
class Plan:
    attempt: Attempt
    scene: Scene | None
    # The roller first, then the helpers.
    team: list[Hero]
    offers: list[Offer]
    challenge: Challenge | None
    recovery: Recovery | None
    supply: Supply
    # By attribute.
    slots: dict[str, Brought]
    claims: list[Claim]
    setting: Setting
    # Before any Edge or disadvantage, and after.
    bare: Throw
    throw: Throw

    @property
    def hero(self) -> Hero:
        """The one who rolls."""
        return self.team[0]

    @property
    def helpers(self) -> list[Hero]:
        return self.team[1:]

    @property
    def has_own_terms(self) -> bool:
        """Its scale or risk is not its challenge's."""
        challenge, throw = self.challenge, self.throw
        return challenge is not None and (throw.scale, throw.risk) != (challenge.scale, challenge.risk)

    @property
    def pays_for_action(self) -> bool:
        return self.throw.creates and self.attempt.with_favor

    @property
    def action_cost(self) -> int:
        return FREE_ACTION_COST if self.pays_for_action else 0

    @property
    def takes_action(self) -> bool:
        return self.throw.kind != RollKind.RECOVERY and not self.pays_for_action

    @cached_property
    def lapsing(self) -> list[Recovery]:
        """The recovery rolls that the Hero gives up by making this roll."""
        if self.recovery:
            return []
        act = self.supply.act
        on_offer = Recovery.list_for(act.member, hero=self.hero.id)
        return act.rows(offer for offer in on_offer if offer.kind != RecoveryKind.REST)

    @property
    def favor_costs(self) -> dict[Hero, int]:
        """What each Hero pays, for those who pay anything."""
        if self.throw.takes_out:
            return {}
        costs = Counter({self.hero: self.action_cost})
        for brought in self.slots.values():
            costs[brought.hero] += brought.source.cost
        for claim in self.claims:
            costs[claim.owner] += claim.cost
        return {hero: cost for hero, cost in costs.items() if cost}

    @property
    def favor_cost(self) -> int:
        return sum(self.favor_costs.values())


def gather_team(act: Action, hero: Hero, helpers: list[int]) -> list[Hero]:
    """The Heroes of a roll, once the open rolls that they are in have been settled."""
    require_owner(act, hero)
    team = [hero] + [act.named(Hero, helper, "helpers") for helper in helpers]
    if hero.id in helpers:
        raise BadInput("helpers", f"{hero.name} is the one rolling, and cannot also be a helper.")
    settle_open_rolls(act, team)
    return team


def plan_roll(act: Action, supply: Supply, team: list[Hero], attempt: Attempt, draft: Draft | None) -> Plan:
    """Check an attempt and work out its dice. It changes nothing, and does not look at the Favor held."""
    hero, helpers = team[0], team[1:]
    scene, kind = supply.scene, RollKind(attempt.kind)
    recovery = None
    if kind == RollKind.RECOVERY:
        # This is the one roll that a Hero can make while taken out, or outside a scene.
        recovery = _recovery(act, require_ready(hero), attempt.harm)
    else:
        require_able(hero, scene)
    for helper in helpers:
        require_able(helper, scene)
    if kind == RollKind.PLANNING and act.first(Planning.seen_by(act.member).filter(hero=hero)):
        raise Refusal(RefusalCode.ALREADY_PLANNED, f"{hero.name} has made the planning roll for this job.")

    challenge = _challenge(act, scene, attempt)
    slots = _slots(act, supply, team, attempt, draft.struck if draft else {})
    offers = _offers(act, hero, helpers)
    setting = Setting(team, {name: brought.for_card() for name, brought in slots.items()}, challenge)
    other_favor = sum(brought.source.cost for brought in slots.values())
    if kind in (RollKind.MANEUVER, RollKind.ASSESS) and attempt.with_favor:
        other_favor += FREE_ACTION_COST
    claims = with_free_edges(_claims(act, setting, attempt.edges), other_favor)

    opposition = _opposition(kind, attempt, challenge)
    bare = Throw(
        pools=_pools(hero, slots),
        pain=opposition.pain,
        difficulty=opposition.difficulty,
        kind=kind,
        scale=opposition.scale,
        risk=opposition.risk,
        critical_margin=act.rules.critical_margin,
        disadvantage=_disadvantage(act, hero, claims),
    )
    throw = prepare_throw(
        bare,
        edges=[claim.use for claim in claims if not claim.edge.trades_any_dice],
        extra_levels=_extra_levels(hero, attempt, challenge, claims, slots),
        order=[Attribute(name) for name in attempt.disadvantage_order],
    )
    for claim in claims:
        if claim.edge.trades_any_dice:
            throw = trade_any_dice(throw, claim.use, dice_to_trade(throw, claim.options))
    return Plan(
        attempt=attempt,
        scene=scene,
        team=team,
        offers=offers,
        challenge=challenge,
        recovery=recovery,
        supply=supply,
        slots=slots,
        claims=claims,
        setting=setting,
        bare=bare,
        throw=throw,
    )


def _pools(hero: Hero, slots: dict[str, Brought]) -> tuple[Pool, ...]:
    """Each attribute's die, at the tier of its source."""
    pools = []
    for attribute in ATTRIBUTES:
        level = slots[attribute].source.tier if attribute in slots else 0
        pools.append(Pool(hero.dice[attribute], level))
    return tuple(pools)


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
    challenge = require_revealed(act.named(Challenge, attempt.challenge, "challenge"))
    if not scene or challenge.scene_id != scene.id:
        raise BadInput("challenge", f"{challenge.name} is not a challenge of this scene.")
    return challenge if attempt.kind == RollKind.CHALLENGE else None


def _opposition(kind: RollKind, attempt: Attempt, challenge: Challenge | None) -> Opposition:
    if kind == RollKind.RECOVERY:
        return Opposition(Risk.SAFE, difficulty=RECOVERY_DIFFICULTY[LastingHarm(attempt.harm)])
    if kind in (RollKind.MANEUVER, RollKind.ASSESS):
        usual = Risk.SAFE if kind == RollKind.ASSESS else Risk.STRESSFUL
        return Opposition(Risk(attempt.risk or usual), difficulty=CREATION_TOTALS[0])
    given = [each for each in (challenge, attempt.pain, attempt.difficulty) if each is not None]
    if len(given) != 1:
        raise BadInput("challenge", "Roll against one thing: a challenge, a Pain Pool or a difficulty.")
    # A challenge has its own terms. Without one, the attempt has those that the GM called aloud.
    terms = challenge or attempt
    own = attempt if attempt.own_terms else terms
    return Opposition(
        risk=Risk.SAFE if kind == RollKind.PLANNING else Risk(own.risk or terms.risk or Risk.STRESSFUL),
        pain=terms.pain,
        difficulty=terms.difficulty,
        scale=Scale(own.scale or terms.scale or Scale.SIMILAR_POWER),
    )


def bring(act: Action, supply: Supply, team: list[Hero], slot: Slot, struck: dict[str, str]) -> Brought:
    """The source that a slot names. One that cannot be used is not refused here: its `bar` says why."""
    kind, roller = slot_kind(slot), team[0]
    row = act.named(SOURCE_MODELS[kind], slot[kind], "strategy", even_gone=True)
    heroes = {hero.id: hero for hero in team}
    bringer = act.named(Hero, slot["hero"], "strategy") if slot.get("hero") else roller
    if not isinstance(row, Circumstance):
        # A Boon or a Prop is brought by its owner, whoever the slot names.
        bringer = heroes.get(row.hero_id, roller)
    brought = supply.brought(row, bringer, struck.get(row.key))
    if "backed_by" in slot:
        brought = replace(brought, backer=bring(act, supply, team, {"boon": slot["backed_by"]}, struck))
    if bringer.id in heroes:
        return brought
    away = f"is brought by {bringer.name}, who is not in this roll"
    return replace(brought, source=replace(brought.source, withheld=away))


def require_usable(brought: Brought) -> None:
    if brought.source.bar:
        raise Refusal(RefusalCode.SOURCE_UNAVAILABLE, f"{brought.row.name} {brought.source.bar.rstrip('.')}.")


def _slots(
    act: Action, supply: Supply, team: list[Hero], attempt: Attempt, struck: dict[str, str]
) -> dict[str, Brought]:
    slots = {}
    for attribute in ATTRIBUTES:
        if attribute in attempt.strategy:
            slots[attribute.value] = bring(act, supply, team, attempt.strategy[attribute], struck)
    rows = [brought.row for brought in slots.values()]
    for brought in slots.values():
        if rows.count(brought.row) > 1:
            raise Refusal(
                RefusalCode.SOURCE_UNAVAILABLE, f"{brought.row.name} cannot fill two attributes in one roll."
            )
        require_usable(brought)
    for brought in slots.values():
        if backer := brought.backer:
            require_backing(act, brought, backer, team[0])
            if backer.row in rows:
                raise Refusal(
                    RefusalCode.CANNOT_BACK, f"{backer.row.name} backs a Boon, so it can fill nothing else."
                )
            rows.append(backer.row)
    return slots


def require_backing(act: Action, backed: Brought, backer: Brought, roller: Hero) -> None:
    if not act.rules.equal_help:
        raise Refusal(RefusalCode.RULE_OFF, "This campaign plays without equal help.")
    require_usable(backer)
    if backer.hero == roller:
        raise Refusal(
            RefusalCode.CANNOT_BACK, f"Only a helper's Boon can back another, and {roller.name} is rolling."
        )
    check_backing(backed.source, backer.source)


def _offers(act: Action, hero: Hero, helpers: list[Hero]) -> list[Offer]:
    """The offers that the roll takes up. A helper needs none if this member plays them too."""
    offers = []
    if helpers:
        offers = act.rows(Offer.seen_by(act.member).filter(to=hero, hero__in=helpers))
    offered = {offer.hero_id for offer in offers}
    for helper in helpers:
        if helper.id not in offered and not act.member.acts_for(helper.owner_id):
            raise Refusal(RefusalCode.NO_OFFER, f"{helper.name} has not offered to work with {hero.name}.")
    return offers


def _claims(act: Action, setting: Setting, requests: list[EdgeRequest]) -> list[Claim]:
    claims: list[Claim] = []
    for request in requests:
        edge = act.named(Edge, request["edge"], "edges")
        owner = act.follow(Hero, edge.hero_id)
        # To join a roll is to lend it one's Edges. Anyone else's must be this member's to spend.
        if owner not in setting.team:
            require_owner(act, owner)
        claim = claim_edge(act, edge, owner, setting, request)
        for earlier in claims:
            if earlier.edge == edge:
                claim.use.refuse("can be used only once in a roll")
            if earlier.use.blueprint == claim.use.blueprint == Blueprint.REMOVE_PAIN_DIE:
                claim.use.refuse("works only once on a challenge")
        claims.append(claim)
    return claims


def _disadvantage(act: Action, hero: Hero, claims: list[Claim]) -> int:
    ignored = {claim.edge.harm for claim in claims if claim.use.blueprint == Blueprint.IGNORE_HARM}
    from_harm = sum(amount for harm, amount in hero.hindering_harm.items() if harm not in ignored)
    placed = act.rows(Disadvantage.list_for(act.member, hero=hero.id))
    return from_harm + sum(each.amount for each in placed)


def _extra_levels(
    hero: Hero, attempt: Attempt, challenge: Challenge | None, claims: list[Claim], slots: dict[str, Brought]
) -> list[int]:
    """For each attribute, the levels from momentum, a backing Boon and the spare levels spent on it."""
    held = hero.spare_levels
    for claim in claims:
        # Spare levels that an Edge gives in this very roll can be spent in it.
        if claim.use.blueprint == Blueprint.SPARE_LEVELS and claim.served == hero:
            held += SPARE_LEVELS
    check_spare_levels(hero.name, sum(attempt.spare_levels.values()), held)
    momentum = hero.momentum if challenge and challenge.id == hero.momentum_challenge else 0
    backing = {name: 1 for name, brought in slots.items() if brought.backer}
    return [momentum + backing.get(name, 0) + attempt.spare_levels.get(name, 0) for name in ATTRIBUTES]
