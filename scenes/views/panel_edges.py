"""The Edges that apply to a workbench's roll, as the templates want them."""

from dataclasses import dataclass

from heroes.models import Edge, Hero
from rulebook.terms import ATTRIBUTES
from scenes.services.rolls.edges import Claim, dice_to_trade
from scenes.services.rolls.workbench import Workbench
from scenes.shapes import EdgeRequest


@dataclass(frozen=True)
class TradeView:
    """The dice that an Edge takes from one pool, and how many it could."""

    attribute: str
    die: int
    dice: int
    options: range


@dataclass(frozen=True)
class EdgeView:
    edge: Edge
    # None unless it is turned on.
    use: EdgeRequest | None
    # None if it is the roller's own.
    helper: Hero | None
    # As it is used in this roll. None unless it is turned on, and the roll can be made.
    claim: Claim | None
    # For an Edge in use that takes dice from any pools.
    trades: list[TradeView]

    @property
    def cost(self) -> int:
        return 0 if self.claim and not self.claim.cost else self.edge.favor_cost

    @property
    def attribute(self) -> str:
        """That of the Boon which it works on."""
        return ATTRIBUTES[self.claim.use.place].value if self.claim else ""


def edge_views(bench: Workbench) -> list[EdgeView]:
    chosen = {use["edge"]: use for use in bench.attempt.edges}
    helpers = {hero.id: hero for hero in bench.team[1:]}
    claims = {claim.edge.id: claim for claim in bench.plan.claims} if bench.plan else {}
    views = []
    for edge in bench.usable_edges:
        use = chosen.get(edge.id)
        trades = _trades(bench, use) if use and edge.trades_any_dice else []
        views.append(EdgeView(edge, use, helpers.get(edge.hero_id), claims.get(edge.id), trades))
    return views


def _trades(bench: Workbench, use: EdgeRequest) -> list[TradeView]:
    plan = bench.try_plan(bench.attempt_before_trades(bench.strategy))
    if isinstance(plan, str):
        return []
    traded = zip(ATTRIBUTES, plan.throw.pools, dice_to_trade(plan.throw, use), strict=True)
    return [
        TradeView(name.value, pool.die, dice, range(max(dice, pool.level) + 1)) for name, pool, dice in traded
    ]
