import pytest

from tests.heroes.cast import house, names, numbers
from tests.support.heroes import add, draft, id_of, ready


def ledger(table, hero):
    return [(line["amount"], line["reserved"]) for line in table.other.list(f"{hero}/ledger/")]


def test_gear_below_its_maximum_costs_its_tier_and_is_raised_up_to_that_maximum(table):
    hero = ready(table, xp=20)
    gear = add(table.owner, hero, "boons", kind="gear", tier=1, max_tier=2)
    assert table.owner.post(f"{gear}/raise/")["tier"] == 2
    assert ledger(table, hero) == [(25, 0), (20, 0), (-10, 0), (-10, 0)]
    assert table.gm.refused(f"{gear}/raise/") == (422, "above_max_tier")
    assert table.owner.refused(f"{gear}/", "PATCH", max_tier=1) == (422, "above_max_tier")


def test_three_tiers_of_gear_each_built_on_the_last_cost_thirty(table):
    hero, chain = ready(table, xp=15), []
    for tier in (1, 2, 3):
        parent = id_of(chain[-1]) if chain else None
        chain.append(add(table.gm, hero, "boons", kind="gear", tier=tier, parent=parent))
    assert numbers(table, hero, "xp") == 10
    assert [boon["tier"] for boon in numbers(table, hero, "boons")] == [1, 2, 3]
    assert [table.gm.refused(f"{boon}/raise/")[1] for boon in chain[:2]] == ["cannot_raise"] * 2


def test_a_talent_grows_only_by_a_child_of_the_same_hero(table):
    hero, rival = ready(table, xp=50), ready(table, table.other)
    assert table.owner.refused(f"{hero}/boons/", name="Duelist", kind="talent", tier=2) == (
        422,
        "needs_parent",
    )
    talent, theirs = (
        add(table.owner, hero, "boons", kind="talent"),
        add(table.other, rival, "boons", kind="talent"),
    )
    assert table.owner.refused(f"{talent}/raise/") == (422, "cannot_raise")
    child = {"name": "Duelist", "kind": "talent", "tier": 2}
    assert table.owner.refused(f"{hero}/boons/", parent=id_of(theirs), **child) == (422, "not_theirs")
    assert table.owner.refused(f"{hero}/boons/", parent=999_999, **child)[0] == 400
    assert table.owner.post(f"{hero}/boons/", parent=id_of(talent), **child)["xp_paid"] == 15


def test_a_boon_that_costs_too_much_is_refused(table):
    assert table.gm.refused(f"{ready(table)}/boons/", name="Ship", kind="gear", tier=3) == (
        422,
        "not_enough_xp",
    )


def test_kith_step_up_for_the_difference_and_down_for_nothing(table):
    hero = ready(table)
    kin = add(table.owner, hero, "boons", kind="contact")
    assert table.owner.refused(f"{kin}/raise/") == (422, "cannot_raise")
    assert table.owner.post(f"{kin}/step/", to="ally")["tier"] == 1
    table.owner.post(f"{kin}/raise/")
    assert table.owner.post(f"{kin}/step/", to="companion")["tier"] == 2
    assert table.owner.post(f"{kin}/step/", to="contact")["tier"] is None
    assert ledger(table, hero) == [(25, 0), (-5, 0), (-5, 0), (-10, 0)]


def test_stepping_down_in_a_draft_is_refunded_and_keeps_to_two_contacts(table):
    hero = draft(table)
    kin = add(table.owner, hero, "boons", kind="companion", tier=2)
    table.owner.post(f"{kin}/step/", to="ally")
    assert numbers(table, hero, "xp") == 15
    for _ in range(2):
        add(table.owner, hero, "boons", kind="contact")
    assert table.owner.refused(f"{kin}/step/", to="contact") == (422, "creation_limit")


def test_a_boon_can_be_out_of_reach_and_a_contact_let_into_a_roll(table):
    hero = ready(table)
    sword, friend = (add(table.owner, hero, "boons", kind=kind) for kind in ("gear", "contact"))
    assert table.owner.post(f"{sword}/availability/", available=False, reason="Seized")["available"] is False
    assert table.owner.post(f"{sword}/availability/", available=True)["available"] is True
    assert table.gm.post(f"{friend}/allow-roll/")["roll_allowed"] is True
    assert table.gm.refused(f"{sword}/allow-roll/") == (422, "not_a_contact")


def test_reserved_xp_is_spent_first_and_on_its_own_boon_alone(table):
    hero = ready(table, xp=-20)
    table.gm.post(f"{hero}/reserves/", name="Storm Glass", amount=15, reason="Study")
    assert table.owner.refused(f"{hero}/boons/", name="Axe", kind="gear") == (422, "not_enough_xp")
    glass = add(table.owner, hero, "boons", name="storm glass", kind="gear")
    table.owner.patch(f"{glass}/", name="The Eye")
    table.owner.post(f"{glass}/raise/")
    assert ledger(table, hero)[2:] == [(0, 15), (0, -10), (-5, -5)]
    assert numbers(table, hero, "xp", "reserves") == (0, [])
    table.gm.post(f"{glass}/remove/", reason="A slip", refund=True)
    xp, (reserve,) = numbers(table, hero, "xp", "reserves")
    assert (xp, reserve["amount"], reserve["name"]) == (5, 15, "The Eye")
    table.gm.post(f"/reserves/{reserve['id']}/release/")
    assert numbers(table, hero, "xp", "reserves") == (20, [])


def test_xp_reserved_for_a_talent_buys_its_child(table):
    hero = ready(table)
    talent = id_of(add(table.owner, hero, "boons", kind="talent"))
    table.gm.post(f"{hero}/reserves/", boon=talent, amount=5, reason="Drill")
    child = table.owner.post(f"{hero}/boons/", name="Duelist", kind="talent", parent=talent)
    assert (child["xp_paid"], child["reserved_paid"]) == (10, 5)


def test_a_refund_is_what_was_paid_whatever_the_price_is_now(table):
    hero = ready(table)
    gear = add(table.owner, hero, "boons", kind="gear")
    house(table, gear_cost=4, starting_xp=99)
    table.owner.post(f"{gear}/raise/")
    assert numbers(table, hero, "xp") == 11
    table.gm.post(f"{gear}/remove/", reason="Regret", refund=True)
    assert numbers(table, hero, "xp") == 25


def test_after_the_draft_only_the_gm_removes_a_boon_and_says_why(table):
    hero = ready(table)
    gear = add(table.owner, hero, "boons", kind="gear")
    assert table.owner.refused(f"{gear}/remove/", reason="Regret", refund=True)[0] == 403
    assert table.gm.refused(f"{gear}/remove/")[0] == 400
    table.gm.post(f"{gear}/remove/", reason="Melted")
    assert numbers(table, hero, "xp", "boons") == (15, [])


@pytest.mark.parametrize(("what", "link"), [("boons", "parent"), ("edges", "boon")])
def test_a_boon_that_something_rests_on_is_removed_last(table, what, link):
    hero = draft(table)
    gear = add(table.owner, hero, "boons", kind="gear")
    upon = add(table.owner, hero, what, kind="gear", **{link: id_of(gear)})
    assert table.owner.refused(f"{gear}/remove/") == (422, "in_use")
    table.owner.post(f"{upon}/remove/")
    table.owner.post(f"{gear}/remove/")
    assert names(table, hero, "boons") == []


@pytest.mark.parametrize("blueprint", range(1, 15))
def test_an_edge_needs_what_its_blueprint_fixes_at_purchase(table, blueprint):
    hero = ready(table)
    every = {
        "boon": id_of(add(table.owner, hero, "boons", kind="gear")),
        "attribute": "power",
        "harm": "wounds",
    }
    needed = {"boon": 4 <= blueprint <= 9, "attribute": blueprint == 2, "harm": blueprint in (8, 12)}
    given = {name: value for name, value in every.items() if needed[name]}
    edge = {"name": "Trick", "blueprint": blueprint}
    for name in given:
        assert table.owner.refused(f"{hero}/edges/", **edge, **given | {name: None}) == (
            422,
            "edge_incomplete",
        )
    assert table.owner.post(f"{hero}/edges/", **edge, **given).items() >= given.items()


def test_only_the_gm_lifts_an_edges_limit(table):
    hero, edge = draft(table), {"name": "Trick", "blueprint": 4}
    assert table.owner.refused(f"{hero}/edges/", lift_limit=True, **edge)[0] == 403
    assert table.gm.post(f"{hero}/edges/", lift_limit=True, gift=True, **edge)["boon"] is None
    limited = add(
        table.owner, hero, "edges", blueprint=4, boon=id_of(add(table.owner, hero, "boons", kind="gear"))
    )
    assert table.owner.refused(f"{limited}/", "PATCH", boon=None)[0] == 403
    assert table.gm.patch(f"{limited}/", boon=None)["boon"] is None


def test_only_a_custom_edge_has_its_own_favor_cost(table):
    hero = ready(table)
    assert table.owner.post(f"{hero}/edges/", name="Odd", blueprint=None, favor_cost=2)["favor_cost"] == 2
    assert table.owner.post(f"{hero}/edges/", name="Surge", blueprint=1, favor_cost=0)["favor_cost"] == 1


def test_xp_reserved_for_a_talent_that_came_free_buys_its_child(table):
    hero = ready(table)
    table.gm.post(f"{hero}/reserves/", name="Fencer", amount=5, reason="Drill")
    talent = id_of(add(table.gm, hero, "boons", name="Fencer", kind="talent", gift=True))
    assert (
        table.owner.post(f"{hero}/boons/", name="Duelist", kind="talent", parent=talent)["reserved_paid"] == 5
    )
