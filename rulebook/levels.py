"""From a Strategy to the level of each attribute."""

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import TypeVar

from rulebook.refusal import Refusal, RefusalCode
from rulebook.terms import ATTRIBUTES, Attribute, Outcome
from rulebook.throw import Throw

MOST_SPARE_LEVELS_A_ROLL = 2
# Far past any chance of success. It keeps a recovery roll to a handful of dice.
MOST_DISADVANTAGE = 60

Slot = TypeVar("Slot")


def apply_disadvantage(
    levels: Sequence[int], dice: Sequence[int], disadvantage: int, order: Sequence[Attribute] = ()
) -> list[int]:
    """Each point lowers the highest level. Ties go by `order`, or else the smallest die first."""
    places = [ATTRIBUTES.index(attribute) for attribute in order] or sorted(range(3), key=dice.__getitem__)
    lowered = list(levels)
    for _ in range(min(disadvantage, MOST_DISADVANTAGE)):
        lowered[max(places, key=lowered.__getitem__)] -= 1
    return lowered


def check_spare_levels(who: str, wanted: int, held: int, already_spent: int = 0) -> None:
    if wanted + already_spent > MOST_SPARE_LEVELS_A_ROLL:
        raise Refusal(
            RefusalCode.SPARE_LEVELS, f"One roll can take at most {MOST_SPARE_LEVELS_A_ROLL} spare levels."
        )
    if wanted > held:
        raise Refusal(RefusalCode.SPARE_LEVELS, f"That needs {wanted} spare levels, and {who} has {held}.")


def momentum_after(momentum: int, outcome: Outcome, *, just_started: bool) -> int:
    """The levels that blueprint 3 adds to the next roll against the same challenge."""
    if outcome.rank > 0 or not (momentum or just_started):
        return 0
    return max(1, momentum + (outcome.rank < 0))


def best_arrangement(slots: Sequence[Slot], throw_for: Callable[[Sequence[Slot]], Throw]) -> Sequence[Slot]:
    """The order of three slots most likely to tie or better, and then with the highest mean."""

    def merit(order: Sequence[Slot]) -> tuple[object, ...]:
        throw = throw_for(order)
        return sum(chance for outcome, chance in throw.odds().items() if outcome.rank >= 0), throw.mean()

    return max(permutations(slots), key=merit)
