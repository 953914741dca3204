"""Buying and removing Edges. Using one belongs to `scenes`."""

from typing import Any

from campaign.errors import BadInput
from campaign.recording.guards import require_gm
from campaign.recording.recorder import Action, action
from heroes.kinds import BoonEntry
from heroes.models import Boon, Edge, EdgeDesign
from heroes.services.editing import edit_and_log, reserve_for_gm
from heroes.services.purchases import charge, log_removal, spend, take_back
from heroes.services.rights import (
    GNOSIS,
    log_for,
    named_belonging,
    own_belonging,
    own_hero,
    require_unretired,
)
from rulebook.blueprints import Blueprint
from rulebook.refusal import Refusal, RefusalCode

_ASKS = {
    "boon": "the Boon that it works through, unless the GM lifts that limit",
    "attribute": "the attribute that it steadies",
    "harm": "whether it is for Wounds or for Trauma",
}


# The wider terms, and the blueprint that each is for. None is a custom Edge.
WIDER_TERMS = {
    "any_pool": Blueprint.TRADE_DICE,
    "free_with_favor": Blueprint.TRADE_DICE,
    "banks_reroll": None,
}


def check_design(act: Action, design: EdgeDesign, *, has_boon: bool) -> None:
    """Refuse a new Edge that lacks what its blueprint needs, and drop what it has no use for."""
    _check_wider_terms(act, design.blueprint, [term for term in WIDER_TERMS if getattr(design, term)])
    needs = design.terms.needs
    given = {"boon": has_boon, "attribute": design.attribute, "harm": design.harm}
    for need in needs:
        if not given[need]:
            raise Refusal(RefusalCode.EDGE_INCOMPLETE, f"For this Edge, choose {_ASKS[need]}.")
    design.attribute = design.attribute if "attribute" in needs else ""
    design.harm = design.harm if "harm" in needs else ""
    if design.blueprint:
        design.favor_cost = 1
    elif design.banks_reroll:
        design.favor_cost = 0


def _check_wider_terms(act: Action, blueprint: int | None, terms: list[str]) -> None:
    for term in terms:
        if not act.rules.edge_terms:
            raise Refusal(RefusalCode.RULE_OFF, "In this campaign, Edges keep to the book's blueprints.")
        if blueprint != (wanted := WIDER_TERMS[term]):
            raise BadInput(term, f"That term is for {f'blueprint {wanted}' if wanted else 'a custom Edge'}.")
        if blueprint:
            require_gm(act.member, "widen a blueprint")


@action(system=GNOSIS)
def buy_edge(
    act: Action,
    hero_id: int,
    *,
    name: str,
    boon: int | None = None,
    lift_limit: bool = False,
    gift: bool = False,
    **design: object,
) -> Edge:
    """Buy an Edge. A free pick is used first."""
    hero = require_unretired(own_hero(act, hero_id))
    if lift_limit:
        require_gm(act.member, "lift an Edge's limit")
    edge = Edge(hero=hero, name=name, **design)
    check_design(act, edge, has_boon=bool(boon or lift_limit))
    edge.boon = named_belonging(act, hero, Boon, boon, "boon") if boon else None
    paid = charge(act, hero, edge, lambda: spend(act, hero, edge, act.rules.edge_cost), gift=gift)
    act.add(edge)
    log_for(act, hero, BoonEntry.EDGE_BOUGHT, f"{hero.name} gains the Edge “{name}” {paid}.")
    return edge


@action(system=GNOSIS)
def edit_edge(act: Action, edge_id: int, *, version: int | None = None, **values: Any) -> Edge:
    """Edit an Edge. Once its Hero is ready, only the GM changes its limits and cost."""
    edge, hero = own_belonging(act, Edge, edge_id)
    if "boon" in values:
        boon = values.pop("boon")
        values["boon_id"] = boon and named_belonging(act, hero, Boon, boon, "boon").id
        if not boon and "boon" in edge.terms.needs:
            reserve_for_gm(act, edge, values, ["boon_id"], "lift an Edge's limit")
    if values.get("favor_cost", 1) != 1 and edge.blueprint:
        raise Refusal(RefusalCode.FIXED_COST, "Only a custom Edge has a Favor cost of its own.")
    reserve_for_gm(act, edge, values, WIDER_TERMS, "change an Edge's wider terms")
    widened = [term for term in WIDER_TERMS if values.get(term) and not getattr(edge, term)]
    _check_wider_terms(act, edge.blueprint, widened)
    if not hero.is_draft:
        reserve_for_gm(
            act, edge, values, ("boon_id", "limit", "serves", "favor_cost"), "change an Edge's terms"
        )
    edit_and_log(act, hero, edge, values, version)
    return edge


@action(system=GNOSIS)
def remove_edge(act: Action, edge_id: int, *, reason: str = "", refund: bool = False) -> Edge:
    """Take an Edge off a draft, with a full refund. After that it is the GM's to do, with a reason."""
    edge, hero = own_belonging(act, Edge, edge_id)
    take_back(act, hero, edge, reason, refund)
    log_removal(act, hero, edge, BoonEntry.EDGE_REMOVED, reason)
    return edge
