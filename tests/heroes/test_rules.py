import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebook import boons, pursuits
from rulebook.boons import BoonTerms
from rulebook.house_rules import HouseRules
from rulebook.refusal import Refusal
from rulebook.terms import BoonKind

seeded = settings(derandomize=True, database=None, deadline=None)
price = st.integers(0, 1000)
houses = st.builds(HouseRules, gear_cost=price, location_cost=price, ally_cost=price, companion_cost=price)
tiers = st.integers(1, 3)
raisable = st.sampled_from([BoonKind.GEAR, BoonKind.LOCATION, BoonKind.ALLY, BoonKind.COMPANION])


@pytest.mark.parametrize(
    ("kind", "tier", "xp"),
    [
        ("talent", 1, 15),
        ("gear", 2, 20),
        ("location", 3, 15),
        ("companion", 2, 20),
        ("ally", 1, 5),
        ("contact", 0, 0),
    ],
)
def test_the_books_prices(kind, tier, xp):
    assert boons.purchase_price(BoonTerms("It", BoonKind(kind), tier), None, HouseRules()) == xp


@seeded
@given(houses, raisable, tiers)
def test_raising_a_boon_costs_what_buying_it_outright_would(rules, kind, tier):
    first = boons.purchase_price(BoonTerms("It", kind, 1), None, rules)
    raises = sum(boons.raise_price(BoonTerms("It", kind, lower), False, rules) for lower in range(1, tier))
    assert first + raises == boons.purchase_price(BoonTerms("It", kind, tier), None, rules)


@seeded
@given(houses, st.sampled_from(BoonKind), tiers, st.sampled_from(BoonKind), tiers)
def test_a_boon_is_built_only_one_tier_above_its_own_kind(rules, kind, tier, parent_kind, parent_tier):
    child, parent = BoonTerms("Child", kind, tier), BoonTerms("Parent", parent_kind, parent_tier)
    if kind == parent_kind and kind in ("talent", "gear", "location") and tier == parent_tier + 1:
        assert boons.purchase_price(child, parent, rules) == getattr(rules, f"{kind}_cost")
    else:
        with pytest.raises(Refusal):
            boons.purchase_price(child, parent, rules)


@seeded
@given(houses, tiers)
def test_a_companion_is_never_cheaper_by_way_of_an_ally(rules, tier):
    ally = BoonTerms("Kin", BoonKind.ALLY, tier)
    kept, step = boons.kith_step(ally, BoonKind.COMPANION, rules)
    assert kept == tier
    assert boons.purchase_price(ally, None, rules) + step == max(rules.ally_cost, rules.companion_cost) * tier


@seeded
@given(price, price, price)
def test_a_payment_is_exact_and_takes_reserved_xp_first(held, reserved, cost):
    if cost > held + reserved:
        with pytest.raises(Refusal, match=f"has {held + reserved}"):
            boons.pay_xp("Ash", held, reserved, cost)
        return
    ordinary, from_reserve = boons.pay_xp("Ash", held, reserved, cost)
    assert ordinary + from_reserve == cost
    assert 0 <= ordinary <= held
    assert from_reserve == reserved if ordinary else 0 <= from_reserve <= reserved


@seeded
@given(st.integers(-5, 10), st.none() | st.integers(-5, 15), st.integers(0, 10))
def test_a_quest_can_be_abandoned_when_it_is_old_and_left_alone(created, pursued, since):
    now = max(created, created if pursued is None else pursued) + since
    by_the_book = now - created >= 3 and pursued not in (now, now - 1)
    assert (now >= pursuits.abandonable_from(created, pursued)) == by_the_book
