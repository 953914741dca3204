"""Buying and removing Edges. Using one belongs to `scenes`."""

from typing import Any

from campaign.recording.guards import require_gm
from campaign.recording.recorder import Action, action
from heroes.kinds import BoonEntry
from heroes.models import Boon, Edge, Serves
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
from rulebook.blueprints import blueprint_terms
from rulebook.refusal import Refusal, RefusalCode

_ASKS = {
    "boon": "the Boon that it works through, unless the GM lifts that limit",
    "attribute": "the attribute that it steadies",
    "harm": "whether it is for Wounds or for Trauma",
}


@action(system=GNOSIS)
def buy_edge(
    act: Action,
    hero_id: int,
    *,
    name: str,
    blueprint: int | None = None,
    boon: int | None = None,
    attribute: str | None = None,
    harm: str | None = None,
    favor_cost: int = 1,
    serves: str = Serves.ANYONE,
    lift_limit: bool = False,
    gift: bool = False,
    **texts: str,
) -> Edge:
    """Buy an Edge. A free pick is used first."""
    hero = require_unretired(own_hero(act, hero_id))
    needs = blueprint_terms(blueprint).needs
    if lift_limit:
        require_gm(act.member, "lift an Edge's limit")
    given = {"boon": boon or lift_limit, "attribute": attribute, "harm": harm}
    for need in needs:
        if not given[need]:
            raise Refusal(RefusalCode.EDGE_INCOMPLETE, f"For this Edge, choose {_ASKS[need]}.")
    edge = Edge(
        hero=hero,
        name=name,
        blueprint=blueprint,
        boon=named_belonging(act, hero, Boon, boon, "boon") if boon else None,
        attribute=attribute if attribute and "attribute" in needs else "",
        harm=harm if harm and "harm" in needs else "",
        favor_cost=favor_cost if blueprint is None else 1,
        serves=serves,
        **texts,
    )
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
