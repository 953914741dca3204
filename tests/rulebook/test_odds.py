from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebook import Blueprint, EdgeUse, Outcome, Pool, Throw, apply_after_dice, prepare_throw
from tests.support.oracle import icepool_odds


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    st.permutations([12, 10, 8]),
    st.lists(st.integers(-6, 12), min_size=3, max_size=3),
    st.one_of(
        st.fixed_dictionaries({"pain": st.integers(3, 12)}),
        st.fixed_dictionaries({"difficulty": st.integers(1, 40)}),
    ),
)
def test_odds_equal_icepools(dice, levels, opposition):
    odds = Throw(tuple(map(Pool, dice, levels)), **opposition).odds()
    assert list(odds.values()) == icepool_odds(dice, levels, **opposition)


def every_score(die, count, keep=max, bonus=0, floor=0, landed=()):
    faces = product(range(1, die + 1), repeat=count)
    return Counter(min(die, max(keep((*landed, *each)) + bonus, floor)) for each in faces)


def every_pain(count, cut=0):
    return Counter(sum(sorted(faces)[-3:]) - cut for faces in product(range(1, 11), repeat=count))


def brute_force(*counters, shift=lambda rank: rank):
    """Three pools' scores and the opposition, walked through in full."""
    ways = Counter()
    for (a, x), (b, y), (c, z), (against, w) in product(*(counter.items() for counter in counters)):
        margin = a + b + c - against
        ways[shift((margin > 0) + (margin >= 7) - (margin < 0) - (margin <= -7))] += x * y * z * w
    return {outcome: Fraction(ways[outcome.rank], sum(ways.values())) for outcome in Outcome}


def use(blueprint, **details):
    return EdgeUse("Edge", Blueprint(blueprint), **details)


def bare(levels, disadvantage=0):
    return Throw(tuple(map(Pool, (12, 10, 8), levels)), pain=4, disadvantage=disadvantage)


@pytest.mark.parametrize(
    ("throw", "edges", "pools", "pain"),
    [
        (bare((1, 0, 0)), [use(1)], [(12, 3), (10, 2), (8, 2)], (4,)),
        (bare((0, 3, 0)), [use(2, place=1)], [(12, 1), (10, 4, max, 0, 6), (8, 1)], (4,)),
        (bare((0, 0, 2)), [use(4, place=2, tier=2)], [(12, 1), (10, 1), (8, 5)], (4,)),
        (bare((2, 0, 0)), [use(9, amount=2)], [(12, 1, max, 2), (10, 1), (8, 1)], (4,)),
        (bare((0, 0, 0)), [use(13), use(14, amount=2)], [(12, 1), (10, 1), (8, 1)], (3, 2)),
        (bare((0, 0, 0), disadvantage=2), [], [(12, 1), (10, 2, min), (8, 2, min)], (4,)),
        # Tier 2 doubles to 4, gives up 3 dice, gains 1 and loses 1 to disadvantage: level 1, +3, at least 2.
        (
            bare((0, 0, 2), disadvantage=1),
            [use(2, place=2), use(1), use(9, place=2, amount=3), use(4, place=2, tier=2)],
            [(12, 2), (10, 2), (8, 2, max, 3, 2)],
            (4,),
        ),
    ],
)
def test_odds_with_edges_before_the_dice_equal_brute_force(throw, edges, pools, pain):
    expected = brute_force(*(every_score(*pool) for pool in pools), every_pain(*pain))
    assert prepare_throw(throw, edges).odds() == expected


LANDED = bare((1, 0, 0)).land(
    {"power": [7, 2], "precision": [4], "possibility": [6], "pain": [9, 6, 5, 1]}, int
)


def test_odds_of_added_dice_count_those_that_landed():
    scores = [every_score(die, 1, landed=faces) for die, faces in ((12, (7, 2)), (10, (4,)), (8, (6,)))]
    assert apply_after_dice(LANDED, use(1)).odds() == brute_force(*scores, {20: 1})


def test_odds_of_a_reroll_keep_the_pain_and_the_edges_paid_for():
    scores = [every_score(12, 2), every_score(10, 1), every_score(8, 1)]
    expected = brute_force(*scores, {20: 1}, shift=lambda rank: rank + (rank < 0))
    assert apply_after_dice(LANDED, use(6)).picked_up().odds() == expected
