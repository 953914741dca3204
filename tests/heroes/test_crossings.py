"""From Prop or Kit Gear to Gear on other Gear, and the changes that the GM is shown."""

import pytest

from tests.support.heroes import add, id_of, ready


@pytest.mark.parametrize(("what", "fields"), [("props", {"tier": 3}), ("kit", {})])
def test_it_becomes_gear_on_other_gear_for_one_tiers_price(table, what, fields):
    hero = ready(table)
    sword = id_of(add(table.owner, hero, "boons", "Sword", kind="gear"))
    item = add(table.owner, hero, what, "Runeblade", **fields)
    assert "Tier 2 Gear, built on <bdi>Sword</bdi> · 10 xp" in table.owner.browser.get(f"{item}/form/").text
    table.owner.post(f"{item}/convert/", to="gear", parent=sword)
    sheet = table.owner.get(f"{hero}/")
    gear = sheet["boons"][-1]
    assert (gear["tier"], gear["max_tier"], gear["parent"], sheet["xp"], sheet[what]) == (2, 3, sword, 5, [])


def test_a_prop_is_built_only_on_its_heros_gear_of_a_lower_tier(table):
    hero, other = ready(table, xp=50), ready(table, table.other, "Bo")
    sword, den = (id_of(add(table.owner, hero, "boons", kind=kind)) for kind in ("gear", "location"))
    theirs = id_of(add(table.other, other, "boons", kind="gear"))
    weak, strong = (f"{add(table.owner, hero, 'props', tier=tier)}/convert/" for tier in (1, 3))
    assert table.owner.refused(weak, to="gear", parent=sword) == (422, "above_max_tier")
    assert table.owner.refused(strong, to="gear", parent=sword, tier=3) == (422, "wrong_parent")
    assert table.owner.refused(strong, to="gear", parent=den) == (422, "wrong_parent")
    assert table.owner.refused(strong, to="gear", parent=theirs) == (422, "not_theirs")
    assert table.owner.refused(strong, to="kit", parent=sword) == (400, "invalid")


def test_the_gm_is_shown_a_prop_from_kit_gear_and_a_new_maximum_tier(table):
    hero = ready(table)
    kit, boon = (
        add(table.owner, hero, "kit", "Rope"),
        add(table.owner, hero, "boons", kind="gear", max_tier=1),
    )
    assert table.owner.refused(f"{kit}/convert/", to="prop", tier=2) == (403, "forbidden")
    table.owner.post(f"{kit}/convert/", to="prop")
    assert [(prop["name"], prop["tier"]) for prop in table.owner.get(f"{hero}/")["props"]] == [("Rope", 1)]
    table.owner.patch(f"{boon}/", max_tier=3)
    table.owner.patch(f"{boon}/", description="Sharp")
    page = table.gm.browser.get(f"{table.path}/dashboard/").text
    assert [f'id="claim-{entry["seq"]}"' in page for entry in table.history()[:4]] == [
        False,
        True,
        True,
        False,
    ]
