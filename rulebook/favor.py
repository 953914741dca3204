"""Gaining and paying Favor."""

from typing import NamedTuple

from rulebook.house_rules import HouseRules
from rulebook.refusal import Refusal, RefusalCode

STARTING_FAVOR = 3


class Purse(NamedTuple):
    """The Favor that a Hero holds, or pays, of each kind."""

    ordinary: int = 0
    restricted: int = 0
    # Reserves, which are a house rule.
    reserve: int = 0

    @property
    def total(self) -> int:
        return sum(self)


def gain_favor(held: int, amount: int, cap: int) -> tuple[int, int]:
    """The Favor gained, and the Favor lost to the cap."""
    gained = max(0, min(amount, cap - held))
    return gained, amount - gained


def scene_start_favor(held: int, rules: HouseRules) -> int:
    return int(held == 0 or rules.favor_every_scene)


def pay_favor(who: str, held: Purse, cost: int) -> Purse:
    """What is paid of each kind. Restricted Favor goes first, as it would lapse, and Reserves last."""
    if cost > held.total:
        raise Refusal(RefusalCode.NOT_ENOUGH_FAVOR, f"That costs {cost} Favor, and {who} has {held.total}.")
    restricted = min(cost, held.restricted)
    ordinary = min(cost - restricted, held.ordinary)
    return Purse(ordinary, restricted, cost - restricted - ordinary)
