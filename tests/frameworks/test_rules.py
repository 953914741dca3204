from fractions import Fraction
from itertools import product

import icepool
import pytest

from rulebook.check_terms import MODIFIERS, Privilege, Sway
from rulebook.checks import (
    CheckModifier,
    check_chance,
    check_target,
    conditions,
    contest_chances,
    plan_check,
    range_modifiers,
    standard_modifier,
)
from rulebook.refusal import Refusal

WAYS = {2: 0, 3: 1, 6: 20, 7: 35, 8: 56, 9: 81, 10: 108, 11: 135, 12: 160, 13: 181, 14: 196, 15: 206, 16: 212}


@pytest.mark.parametrize(("target", "ways"), (WAYS | {-1: 0, 18: 216, 22: 216}).items())
def test_the_table_of_chances(target, ways):
    assert check_chance(target) == Fraction(ways, 216)


def claimed_one_by_one(bonuses, penalties, privileges):
    """The target for a score of 10 as a table would work it out, or None."""

    def target():
        return 12 if bonuses > penalties else 8 if penalties > bonuses else 10

    for _ in range(privileges):
        if target() < 10:
            return None
        penalties += 1
    return target()


@pytest.mark.parametrize("counts", list(product(range(5), repeat=3)), ids=str)
def test_every_count_of_bonuses_penalties_and_privileges(counts):
    if expected := claimed_one_by_one(*counts):
        assert check_target(10, *counts) == expected
    else:
        with pytest.raises(Refusal, match="privilege"):
            check_target(10, *counts)


def test_a_total_of_ten_against_twelve_succeeds_by_two():
    assert plan_check(10, [standard_modifier("style")]).margin([3, 3, 4]) == 2


def test_only_four_standard_modifiers_are_bonuses():
    raising = {
        key for key in MODIFIERS if plan_check(10, [standard_modifier(key)], movement=True).target == 12
    }
    assert (raising, len(MODIFIERS)) == ({"crouch", "larger", "positive", "style"}, 18)


def test_a_plan_says_what_cancelled_what():
    modifiers = [standard_modifier("cover"), standard_modifier("style"), CheckModifier("Luck", Sway.BONUS)]
    plan = plan_check(10, modifiers, [Privilege.TARGET, Privilege.BURST])
    pairs = [(bonus and bonus.name, penalty.name) for bonus, penalty in plan.pairs]
    assert (pairs, plan.target) == ([("Style", "Cover"), ("Luck", "Target"), (None, "Burst")], 8)


@pytest.mark.parametrize(("keyword", "first", "last"), [("close", 4, 8), ("short", 9, 24)])
def test_a_weapon_has_a_penalty_in_its_band_and_no_reach_beyond(keyword, first, last):
    assert [len(range_modifiers(keyword, areas)) for areas in (0, first - 1, first, last)] == [0, 0, 1, 1]
    with pytest.raises(Refusal, match="out of range"):
        range_modifiers(keyword, last + 1)


def test_two_markers_of_a_kind_bring_its_condition():
    assert conditions({"trouble": 1, "resolve": 1, "destruction": 1}, False) == []
    assert [conditions({kind: 2}, False) for kind in ("trouble", "resolve", "destruction")] == [
        ["hysterical"],
        ["shaken"],
        ["wounded"],
    ]


@pytest.mark.parametrize(("first", "second"), [(10, 10), (12, 7), (-1, 22)])
def test_a_contests_chances_match_icepool(first, second):
    lead = (first - 3 @ icepool.d6) - (second - 3 @ icepool.d6)
    signs = {"first": ">", "draw": "==", "second": "<"}
    assert contest_chances(first, second) == {side: lead.probability(sign, 0) for side, sign in signs.items()}
