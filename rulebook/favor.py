"""Gaining and paying Favor."""

from rulebook.house_rules import HouseRules
from rulebook.refusal import Refusal, RefusalCode

STARTING_FAVOR = 3


def gain_favor(held: int, amount: int, rules: HouseRules) -> tuple[int, int]:
    """The Favor gained, and the Favor lost to the cap."""
    gained = max(0, min(amount, rules.favor_cap - held))
    return gained, amount - gained


def scene_start_favor(held: int, rules: HouseRules) -> int:
    return int(held == 0 or rules.favor_every_scene)


def pay_favor(who: str, held: int, restricted: int, cost: int) -> tuple[int, int]:
    """The ordinary and the restricted Favor paid. Restricted Favor goes first, as it would lapse."""
    if cost > held + restricted:
        raise Refusal(
            RefusalCode.NOT_ENOUGH_FAVOR, f"That costs {cost} Favor, and {who} has {held + restricted}."
        )
    return max(0, cost - restricted), min(cost, restricted)
