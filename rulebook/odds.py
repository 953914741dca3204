"""Exact odds, as whole counts of equally likely ways. A list's index is the total."""

from collections.abc import Sequence
from functools import cache
from math import comb, prod

PAIN_DIE = 10
PAIN_KEPT = 3


def highest_of(count: int, die: int) -> list[int]:
    return [0] + [face**count - (face - 1) ** count for face in range(1, die + 1)]


def lowest_of(count: int, die: int) -> list[int]:
    return [0, *reversed(highest_of(count, die)[1:])]


def certain(total: int) -> list[int]:
    return [0] * total + [1]


def add(*totals: Sequence[int]) -> list[int]:
    """The ways to each sum of independent totals.

    That is a product of polynomials. Each is packed into one whole number, with digits wide enough that none
    can carry, so that a single multiplication does the work.
    """
    width, product = prod(map(sum, totals)).bit_length(), 1
    for ways in totals:
        packed = 0
        for these in reversed(ways):
            packed = packed << width | these
        product *= packed
    digit, length = (1 << width) - 1, sum(map(len, totals)) - len(totals) + 1
    return [product >> shift & digit for shift in range(0, length * width, width)]


def _topped_by(face: int, dice: int, least: int) -> int:
    """The ways for no die to beat this face, and at least so many to show it."""
    return face**dice - sum([comb(dice, few) * (face - 1) ** (dice - few) for few in range(least)])


@cache
def pain_ways(count: int) -> tuple[int, ...]:
    """The ways to each sum of the best three of this many Pain dice."""
    ways = [0] * (PAIN_DIE * PAIN_KEPT + 1)
    for third in range(1, PAIN_DIE + 1):
        # Go by the third-best face. None, one or two dice beat it, enough show it, and the rest are lower.
        room = PAIN_DIE - third
        none, one, two = (comb(count, up) * _topped_by(third, count - up, PAIN_KEPT - up) for up in range(3))
        ways[3 * third] += none
        for excess in range(1, 2 * room + 1):
            pairs = min(excess - 1, 2 * room + 1 - excess)
            ways[3 * third + excess] += one * (excess <= room) + two * pairs
    return tuple(ways)
