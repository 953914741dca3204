"""What must hold for any dice. The examples are seeded, so a run is repeatable."""

from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import rulebook
from rulebook import Attribute, Modifier, Pool, Source, Throw, apply_disadvantage
from rulebook.harm import is_fair_share, mark_harm, share_consequences
from rulebook.scenes import fill_clock

seeded = settings(derandomize=True, deadline=None, database=None)
dice = st.permutations([12, 10, 8])
levels = st.lists(st.integers(-3, 8), min_size=3, max_size=3)


@seeded
@given(dice, levels, st.integers(0, 20), st.permutations(list(Attribute)))
def test_disadvantage_takes_exactly_its_points_from_the_top(dice, levels, points, order):
    lowered = apply_disadvantage(levels, dice, points, order)
    assert sum(levels) - sum(lowered) == points
    assert all(
        after == before or after >= max(lowered) - 1 for before, after in zip(levels, lowered, strict=True)
    )


@seeded
@given(dice, levels, st.integers(3, 12), st.integers(0, 2))
def test_a_higher_level_always_helps(dice, levels, pain, place):
    def success(levels):
        odds = Throw(tuple(map(Pool, dice, levels)), pain).odds()
        assert sum(odds.values()) == 1
        return sum(chance for outcome, chance in odds.items() if outcome.rank > 0)

    assert success([level + (each == place) for each, level in enumerate(levels)]) > success(levels)


@seeded
@given(dice, levels, st.integers(3, 12), st.randoms(use_true_random=False))
def test_landed_dice_score_one_of_their_faces_and_leave_no_doubt(dice, levels, pain, random):
    landed = Throw(tuple(map(Pool, dice, levels)), pain).land({}, lambda sides: random.randint(1, sides))
    for pool in landed.pools:
        assert len(pool.faces) == abs(pool.level) + 1
        assert pool.score == (max if pool.level >= 0 else min)(pool.faces)
    assert landed.odds()[landed.outcome] == 1


@seeded
@given(st.integers(0, 3), st.integers(0, 50), st.integers(2, 12))
def test_no_point_of_harm_or_effect_is_lost(filled, amount, wedges):
    marked, overflow = mark_harm(filled, amount)
    assert (marked + overflow, marked <= 3, overflow == 0 or marked == 3) == (filled + amount, True, True)
    assert sum(fill_clock(0, wedges, amount)) == amount


@seeded
@given(st.integers(0, 3), st.integers(1, 6))
def test_default_shares_are_fair(consequences, heroes):
    assert is_fair_share(share_consequences(consequences, heroes), consequences)


@seeded
@given(st.integers(1, 3), st.frozensets(st.sampled_from(list(Modifier))))
def test_one_hero_pays_at_most_once_and_modifiers_limit_the_uses(tier, modifiers):
    source, costs = Source("Rope", tier, modifiers=modifiers), []
    while source.tier and not source.bar and len(costs) < 5:
        costs.append(source.cost)
        source = source.after_use()
    uses = 1 if modifiers - {Modifier.SLOW_BURN} else tier if modifiers else 5
    assert costs == [0, 1, 0, 0, 0][:uses]


def test_the_offered_names_stay():
    promised = {
        "Attribute",
        "Blueprint",
        "EdgeUse",
        "Gives",
        "HouseRules",
        "Modifier",
        "Outcome",
        "Pool",
        "Refusal",
    }
    promised |= {"Risk", "RollKind", "Scale", "Source", "Throw", "apply_after_dice", "apply_disadvantage"}
    promised |= {"created_tier", "gives", "outcome_of", "prepare_throw"}
    promised |= {"Privilege", "Sway", "CheckModifier", "CheckPlan", "check_chance", "check_target"}
    promised |= {"contest_chances", "plan_check", "range_modifiers", "standard_modifier"}
    for released in Path(__file__).parent.glob("released-names-*.txt"):
        promised.update(released.read_text().split())
    assert promised <= set(rulebook.__all__) <= set(vars(rulebook))
