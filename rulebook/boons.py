"""What Boons cost, and how they grow."""

from dataclasses import dataclass

from rulebook.house_rules import HouseRules
from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import TOP_TIER, BoonKind

KITH = (BoonKind.CONTACT, BoonKind.ALLY, BoonKind.COMPANION)


@dataclass(frozen=True)
class BoonTerms:
    """A Boon, as far as its price and growth go. A Contact's tier is 0."""

    name: str
    kind: BoonKind
    tier: int
    max_tier: int = TOP_TIER
    has_parent: bool = False


def tier_price(kind: BoonKind, rules: HouseRules) -> int:
    return 0 if kind == BoonKind.CONTACT else getattr(rules, f"{kind}_cost")


def purchase_price(boon: BoonTerms, parent: BoonTerms | None, rules: HouseRules) -> int:
    """The xp that a new Boon costs, if the rules allow it."""
    if boon.kind == BoonKind.CONTACT and boon.tier:
        raise Refusal(
            RefusalCode.WRONG_TIER, "A Contact has no tier. Kith with a tier are Allies or Companions."
        )
    check_within_maximum(boon.name, boon.tier, boon.max_tier)
    if parent is None:
        if boon.kind == BoonKind.TALENT and boon.tier > 1:
            raise Refusal(
                RefusalCode.NEEDS_PARENT,
                f"A tier {boon.tier} Talent must be built on a tier {boon.tier - 1} Talent.",
            )
        return tier_price(boon.kind, rules) * boon.tier
    if boon.kind in KITH:
        raise Refusal(RefusalCode.WRONG_PARENT, "Kith are not built on another Boon.")
    if parent.kind != boon.kind:
        raise Refusal(
            RefusalCode.WRONG_PARENT, f"A Boon is built on one of its own kind, and {parent.name} is not."
        )
    if parent.tier == TOP_TIER:
        raise Refusal(
            RefusalCode.WRONG_PARENT, f"{parent.name} is tier {TOP_TIER}, so nothing can be built on it."
        )
    if boon.tier != parent.tier + 1:
        raise Refusal(RefusalCode.WRONG_PARENT, f"A Boon built on {parent.name} is tier {parent.tier + 1}.")
    return tier_price(boon.kind, rules)


def raise_price(boon: BoonTerms, has_children: bool, rules: HouseRules) -> int:
    """The xp that one more tier costs, if the rules allow it."""
    if boon.kind == BoonKind.CONTACT:
        raise Refusal(RefusalCode.CANNOT_RAISE, f"A Contact has no tier. Make {boon.name} an Ally instead.")
    if boon.tier >= boon.max_tier:
        raise Refusal(RefusalCode.ABOVE_MAX_TIER, f"{boon.name} is at its maximum tier, {boon.max_tier}.")
    if boon.kind == BoonKind.TALENT or boon.has_parent or has_children:
        raise Refusal(
            RefusalCode.CANNOT_RAISE, f"{boon.name} is not raised in place. Build a new Boon on it."
        )
    return tier_price(boon.kind, rules)


def kith_step(boon: BoonTerms, to: BoonKind, rules: HouseRules) -> tuple[int, int]:
    """The tier after becoming another kind of Kith, and the xp that it costs."""
    if boon.kind not in KITH or to not in KITH:
        raise Refusal(RefusalCode.NOT_KITH, "Only Kith move between Contact, Ally and Companion.")
    if to == boon.kind:
        raise Refusal(RefusalCode.NO_CHANGE, f"{boon.name} is that already.")
    tier = 0 if to == BoonKind.CONTACT else max(boon.tier, 1)
    if KITH.index(to) < KITH.index(boon.kind):
        return tier, 0
    return tier, max(0, (tier_price(to, rules) - tier_price(boon.kind, rules)) * tier)


def check_within_maximum(name: str, tier: int, max_tier: int) -> None:
    if tier > max_tier:
        raise Refusal(
            RefusalCode.ABOVE_MAX_TIER, f"{name} cannot be tier {tier} with a maximum tier of {max_tier}."
        )


def check_earned(tier: int, finished_a_scene: bool) -> None:
    if tier == TOP_TIER and not finished_a_scene:
        raise Refusal(
            RefusalCode.CREATION_LIMIT,
            f"Tier {TOP_TIER} opens once a Hero has finished a scene. Until then, only the GM can buy it.",
        )


def pay_xp(who: str, held: int, reserved: int, price: int) -> tuple[int, int]:
    """The ordinary and the reserved xp paid. Reserved xp goes first."""
    if price > held + reserved:
        raise Refusal(RefusalCode.NOT_ENOUGH_XP, f"That costs {price} xp, and {who} has {held + reserved}.")
    return max(0, price - reserved), min(price, reserved)
