"""Exact odds, as whole counts of equally likely ways. A list's index is the total."""

from functools import cache
from math import comb

PAIN_DIE = 10
PAIN_KEPT = 3


def highest_of(count: int, die: int) -> list[int]:
    return [0] + [face**count - (face - 1) ** count for face in range(1, die + 1)]


def lowest_of(count: int, die: int) -> list[int]:
    return [0, *reversed(highest_of(count, die)[1:])]


def certain(total: int) -> list[int]:
    return [0] * total + [1]


def add(first: list[int], second: list[int]) -> list[int]:
    """The ways to each sum of two independent totals."""
    ways = [0] * (len(first) + len(second) - 1)
    for one, these in enumerate(first):
        if these:
            for total, those in enumerate(second, one):
                ways[total] += these * those
    return ways


@cache
def pain_ways(count: int) -> tuple[int, ...]:
    """The ways to each sum of the best three of this many Pain dice."""
    ways = [0] * (PAIN_DIE * PAIN_KEPT + 1)
    for third in range(1, PAIN_DIE + 1):
        # Sort by the third-best face: up to two dice beat it, enough show it, and the rest are lower.
        better = [0] * (third + 1) + [1] * (PAIN_DIE - third)
        sums = [1]
        for above in range(PAIN_KEPT):
            rest, needed = count - above, PAIN_KEPT - above
            places = comb(count, above) * sum(
                comb(rest, level) * (third - 1) ** (rest - level) for level in range(needed, rest + 1)
            )
            for total, these in enumerate(sums, third * needed):
                if these:
                    ways[total] += these * places
            sums = add(sums, better)
    return tuple(ways)
