"""Using an Edge: whether it can serve here, what it costs, and what it leaves on a Hero."""

from dataclasses import dataclass, replace
from typing import Unpack

from campaign.errors import BadInput
from campaign.models import System
from campaign.recording.guards import require_gm
from campaign.recording.recorder import Action, action
from heroes.models import Edge, Hero, Recovery, RecoveryKind, Serves
from heroes.services.favor import move_favor
from heroes.services.pushing import pay_or_push
from heroes.services.rights import log_for, require_owner, require_ready
from rulebook.blueprints import Blueprint
from rulebook.edges import EXTRA_FAVOR, SPARE_LEVELS, EdgeUse
from rulebook.terms import ATTRIBUTES
from rulebook.throw import Throw
from scenes.kinds import RollEntry
from scenes.models import Challenge
from scenes.shapes import EdgeOptions, UsedEdge, UsedSource

ON_A_BOON = (Blueprint.DOUBLE_TIER, Blueprint.TRADE_DICE)
# These can be pointed at any Hero, as can a custom Edge (None). The others work on the roll itself.
FOR_A_HERO = (Blueprint.LESS_HARM, Blueprint.EXTRA_FAVOR, Blueprint.SPARE_LEVELS, Blueprint.RECOVERY, None)


@dataclass(frozen=True)
class Setting:
    """The roll that an Edge would be used in."""

    team: list[Hero]
    # By attribute, as on a card.
    strategy: dict[str, UsedSource]
    challenge: Challenge | None


@dataclass(frozen=True)
class Claim:
    """An Edge that its owner can use now, for the Hero `served`."""

    edge: Edge
    owner: Hero
    served: Hero
    use: EdgeUse
    cost: int
    options: EdgeOptions

    def for_card(self) -> UsedEdge:
        return {
            "edge": self.edge.id,
            "name": self.edge.name,
            "blueprint": self.edge.blueprint,
            "hero": self.served.id,
        }


def claim_edge(act: Action, edge: Edge, owner: Hero, setting: Setting | None, options: EdgeOptions) -> Claim:
    """Check all that does not depend on the dice. It changes nothing. Outside a roll, `setting` is None."""
    blueprint = Blueprint(edge.blueprint) if edge.blueprint else None
    favor = options.get("favor", 1)
    amount = options.get("dice", 1) if blueprint == Blueprint.TRADE_DICE else favor
    use = EdgeUse(edge.name, blueprint, amount=amount)
    cost = favor if blueprint == Blueprint.LOWER_PAIN else edge.favor_cost
    if options.get("waive"):
        require_gm(act.member, "waive an Edge's cost")
        cost = 0
    if not (edge.terms.before or edge.terms.after):
        use.refuse("works by itself, when a re-roll is paid for")
    if "trades" in options and not edge.trades_any_dice:
        raise BadInput("edges", f"{edge.name} takes no `trades`. They are for blueprint 9 on any pools.")
    require_ready(owner)
    served = _hero_served(act, use, owner, setting, options.get("to"))
    _check_reach(use, edge, owner, served, setting)
    if setting:
        use = _on_its_pool(use, edge, setting, options.get("attribute", ""))
    elif not edge.terms.any_time:
        use.refuse("is used in a roll")
    _check_state(use, edge, served, setting)
    return Claim(edge, owner, served, use, cost, options)


def with_free_edges(claims: list[Claim], other_favor: int) -> list[Claim]:
    """Some Edges are free when other Favor is spent on the roll. If only such are used, the first pays."""
    spent = other_favor + sum(claim.cost for claim in claims if not claim.edge.free_with_favor)
    priced = []
    for claim in claims:
        priced.append(replace(claim, cost=0) if spent and claim.edge.free_with_favor else claim)
        spent += priced[-1].cost
    return priced


def dice_to_trade(throw: Throw, options: EdgeOptions) -> list[int]:
    """What each pool gives up to an Edge on any pools. Without `trades`, `dice` come from one pool."""
    if "trades" in options:
        return [options["trades"].get(name, 0) for name in ATTRIBUTES]
    levels = [pool.level for pool in throw.pools]
    place = _place(options["attribute"]) if "attribute" in options else levels.index(max(levels))
    return [options.get("dice", 1) if each == place else 0 for each in range(len(levels))]


def _hero_served(act: Action, use: EdgeUse, owner: Hero, setting: Setting | None, to: int | None) -> Hero:
    named = act.named(Hero, to, "to") if to else None
    if setting and use.blueprint not in FOR_A_HERO:
        return setting.team[0]
    in_roll = [hero.id for hero in setting.team] if setting else [owner.id]
    # Unless a Hero is named, it serves its owner, or the roller if its owner is only looking on.
    usual = owner.id if owner.id in in_roll else in_roll[0]
    served = require_ready(named or act.follow(Hero, usual))
    if use.blueprint == Blueprint.LESS_HARM and served.id not in in_roll:
        use.refuse(f"cannot help {served.name}, who is not in this roll")
    return served


def _check_reach(use: EdgeUse, edge: Edge, owner: Hero, served: Hero, setting: Setting | None) -> None:
    for_itself = served.id == owner.id
    if for_itself and edge.serves == Serves.OTHERS:
        use.refuse("serves only other Heroes")
    if not for_itself and edge.serves == Serves.SELF:
        use.refuse(f"serves only {owner.name}")
    if not for_itself and owner.scene != served.scene:
        use.refuse(f"cannot reach {served.name}, who is elsewhere")
    # A Hero who is taken out can still help themselves to recover.
    recovering = for_itself and (setting is not None or use.blueprint == Blueprint.RECOVERY)
    if owner.taken_out and not recovering:
        use.refuse(f"cannot be used while {owner.name} is taken out")


def _on_its_pool(use: EdgeUse, edge: Edge, setting: Setting, attribute: str) -> EdgeUse:
    """Check the Edge's Boon, and find the pool that it works on."""
    boons = {name: source for name, source in setting.strategy.items() if "boon" in source}
    if edge.boon_id:
        boons = {name: source for name, source in boons.items() if source["boon"] == edge.boon_id}
        if not boons:
            use.refuse("needs its Boon in the Strategy")
    if use.blueprint == Blueprint.SCORE_FLOOR:
        return EdgeUse(use.name, use.blueprint, place=_place(edge.attribute or ATTRIBUTES[0]))
    if use.blueprint not in ON_A_BOON or edge.trades_any_dice:
        return use
    if not boons:
        use.refuse("needs a Boon in the Strategy")
    if attribute not in boons:
        # The Boon of the highest tier, and of those the first.
        attribute = max(sorted(boons, key=_place), key=lambda name: boons[name]["tier"])
    return replace(use, place=_place(attribute), tier=boons[attribute]["tier"])


def _place(attribute: str) -> int:
    return [each.value for each in ATTRIBUTES].index(attribute)


def _check_state(use: EdgeUse, edge: Edge, served: Hero, setting: Setting | None) -> None:
    challenge = setting.challenge if setting else None
    match use.blueprint:
        case Blueprint.MOMENTUM if not (challenge and challenge.effort_id):
            use.refuse("needs a challenge with a clock")
        case Blueprint.MOMENTUM if served.momentum:
            use.refuse("is already at work, at no more cost")
        case Blueprint.IGNORE_HARM | Blueprint.RECOVERY if not edge.harm:
            use.refuse("names neither Wounds nor Trauma")
        case Blueprint.IGNORE_HARM if getattr(served, f"ignores_{edge.harm}"):
            use.refuse("is already at work in this scene")
        case Blueprint.RECOVERY if served.had_edge_recovery:
            use.refuse(f"cannot help {served.name} twice in one scene")
        case Blueprint.RECOVERY if not getattr(served, edge.harm):
            use.refuse(f"finds no {edge.harm.title()} on {served.name} to heal")
        case Blueprint.REMOVE_PAIN_DIE if challenge and challenge.undermined:
            use.refuse("works only once on a challenge")


def spend_edge(act: Action, claim: Claim, challenge: Challenge | None, push: str = "") -> None:
    """Pay for it, and leave what lasts beyond the dice."""
    edge, hero, blueprint = claim.edge, claim.served, claim.use.blueprint
    pay_or_push(
        act, claim.owner, claim.cost, edge.name, push, yields_favor=blueprint == Blueprint.EXTRA_FAVOR
    )
    match blueprint:
        case Blueprint.IGNORE_HARM:
            setattr(hero, f"ignores_{edge.harm}", True)
        case Blueprint.EXTRA_FAVOR:
            move_favor(act, hero, 0, edge.name, restricted=EXTRA_FAVOR)
            act.note(f"{hero.name} gains {EXTRA_FAVOR} restricted Favor")
        case Blueprint.SPARE_LEVELS:
            hero.spare_levels += SPARE_LEVELS
            hero.spare_challenge = challenge.id if challenge else None
            act.note(f"{hero.name} gains {SPARE_LEVELS} spare levels")
        case Blueprint.RECOVERY:
            if hero.had_edge_recovery:
                claim.use.refuse(f"cannot help {hero.name} twice in one scene")
            hero.had_edge_recovery = True
            act.add(Recovery(hero=hero, kind=RecoveryKind.EDGE, harm=edge.harm, scene=hero.scene))
            act.note(f"{hero.name} may roll to recover from {edge.harm.title()}")
        case Blueprint.REMOVE_PAIN_DIE if challenge and challenge.pain:
            challenge.pain -= 1
            challenge.undermined = True
            if not challenge.hidden:
                act.note(f"{challenge.name} is down to {challenge.pain} Pain dice")


@action(system=System.GNOSIS)
def use_edge(act: Action, edge_id: int, **options: Unpack[EdgeOptions]) -> Edge:
    """Use an Edge that needs no roll: blueprints 10 to 12, or a custom one."""
    edge = act.get(Edge, edge_id)
    owner = require_owner(act, act.follow(Hero, edge.hero_id))
    claim = claim_edge(act, edge, owner, None, options)
    spend_edge(act, claim, None)
    whom = "" if claim.served is owner else f" for {claim.served.name}"
    heroes = {owner.id, claim.served.id}
    log_for(
        act,
        owner,
        RollEntry.EDGE_USED,
        f"{owner.name} uses {edge.name}{whom}.",
        heroes=heroes,
        data={"edge": edge.id},
    )
    return edge
