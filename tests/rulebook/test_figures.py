"""The figures of the book's worked examples, and odds that were counted by hand."""

from fractions import Fraction

import pytest

from rulebook import Outcome, Pool, Scale, Throw, created_tier, gives, outcome_of
from rulebook.harm import share_consequences
from rulebook.odds import pain_ways


def throw(levels, dice=(12, 10, 8), **opposition):
    return Throw(tuple(map(Pool, dice, levels)), **opposition)


def never(_sides):
    raise AssertionError("every die was typed")


def test_the_worked_roll_fails_by_one():
    faces = {"power": [8, 4], "precision": [2, 9, 5], "possibility": [3, 7, 1, 4], "pain": [4, 10, 8, 7, 2]}
    landed = throw((1, 2, 3), pain=5).land(faces, never)
    assert (landed.total, landed.against, landed.outcome) == (24, 25, Outcome.FAILURE)
    assert landed.gives.consequences == 1


@pytest.mark.parametrize(("pain", "dominant"), [(8, ["precision"]), (0, ["precision", "pain"])])
def test_the_highest_die_is_dominant(pain, dominant):
    faces = {"power": [4], "precision": [10], "possibility": [7], "pain": [pain, 1, 1]}
    assert throw((0, 0, 0), pain=3).land(faces, never).dominant == dominant


def test_a_level_adds_a_die():
    assert [(pool.size, pool.die) for pool in throw((2, 1, 1)).pools] == [(3, 12), (2, 10), (2, 8)]


def test_tied_faces_count_once():
    pool = Pool(10, 2, (9, 9, 4))
    assert (pool.score, pool.kept_at) == (9, 0)
    assert Pool(10, -2, (9, 4, 4)).score == 4


def test_totals_create_tiers():
    totals = (15, 16, 19, 20, 21, 22, 23, 24, 30)
    assert [created_tier(total) for total in totals] == [0, 1, 1, 2, 2, 2, 2, 3, 3]


def test_two_heroes_share_consequences():
    assert [share_consequences(count, 2) for count in (1, 2, 3)] == [[1, 0], [1, 1], [2, 1]]


def test_margins_fall_into_bands():
    assert [outcome_of(margin).rank for margin in (-7, -6, -1, 0, 1, 6, 7)] == [-2, -1, -1, 0, 1, 1, 2]
    assert outcome_of(5, critical_margin=5) == Outcome.CRITICAL_SUCCESS


@pytest.mark.parametrize(
    ("scale", "row"),
    [
        (Scale.UNHEROIC, "1E* 1E 2E 3E 3E"),
        (Scale.PUNCHING_DOWN, "1C 1E* 1E 2E 3E"),
        (Scale.SIMILAR_POWER, "2C 1C 1E* 1E 2E"),
        (Scale.PUNCHING_UP, "3C 2C 1C 1E* 1E"),
        (Scale.SEVERE_UNDERDOG, "3C 3C 2C 1C 1E*"),
        (Scale.IMPOSSIBLE, "3C 3C 3C 2C 1C"),
    ],
)
def test_each_scale_gives_its_row(scale, row):
    cells = (gives(outcome, scale) for outcome in Outcome)
    assert [
        f"{c.consequences}C" if c.consequences else f"{c.effect}E{'*' * c.at_a_cost}" for c in cells
    ] == row.split()


@pytest.mark.parametrize(
    ("levels", "chances"),
    [((0, 0, 0), "551/960 55/192 7/80"), ((2, 1, 1), "10564127/11059200 8659519/11059200 129391/307200")],
)
def test_exact_chances_of_each_tier(levels, chances):
    totals = throw(levels).totals()
    found = [sum(chance for total, chance in totals.items() if total >= least) for least in (16, 20, 24)]
    assert found == [Fraction(chance) for chance in chances.split()]


@pytest.mark.parametrize(("dice", "mean"), [(3, 16.5), (5, 21.458), (12, 26.785)])
def test_the_mean_of_a_pain_pool(dice, mean):
    assert round(sum(total * ways for total, ways in enumerate(pain_ways(dice))) / 10**dice, 3) == mean
