"""The same odds from icepool, which shares no code with the rulebook."""

from fractions import Fraction

import icepool


def icepool_odds(dice, levels, pain=None, difficulty=None):
    """The chance of each outcome, from worst to best."""
    kept = [
        icepool.d(die).highest(level + 1) if level >= 0 else icepool.d(die).lowest(1 - level)
        for die, level in zip(dice, levels, strict=True)
    ]
    margin = kept[0] + kept[1] + kept[2] - (icepool.d10.highest(pain, 3) if pain else difficulty)
    bands = [(-99, -7), (-6, -1), (0, 0), (1, 6), (7, 99)]
    return [
        Fraction(sum(ways for each, ways in margin.items() if low <= each <= high), margin.denominator())
        for low, high in bands
    ]
