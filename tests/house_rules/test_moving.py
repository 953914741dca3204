"""The superhero rules in an export, and in a Hero's own file."""

import pytest

from tests.support.play import Stage
from tests.support.table import Table
from tests.transfer.files import exported, imported, named, upload


@pytest.fixture
def stage(table):
    """Ash holds Reserves, owes a Wound, has banked a re-roll, and has a backed roll open."""
    stage = Stage(table)
    table.gm.post(f"{table.path}/house-rules/superhero/")
    table.gm.patch(f"{table.path}/", table_rules="No capes.")
    table.gm.patch(f"/heroes/{stage.ash}/", trouble="Unlucky")
    table.gm.post(f"{table.path}/grants/give/")
    stage.edge(None, banks_reroll=True)
    stage.adjust(favor=-3, favor_reserve=2)
    stage.owner.post(f"/heroes/{stage.ash}/push/", harm="wounds")
    backed = {"boon": stage.boon(1), "backed_by": stage.boon(1, stage.bo, "Shield")}
    roll = stage.roll(person=stage.gm, strategy={"power": backed}, helpers=[stage.bo])
    stage.owner.post(f"/rolls/{roll['id']}/reroll/")
    return stage


def test_a_campaign_moves_whole_in_the_middle_of_a_scene(table, stage):
    gm = table.gm
    copy = imported(gm, exported(gm, table.path))
    was, now = gm.get(f"{table.path}/"), gm.get(f"{copy}/")
    assert (now["house_rules"], now["table_rules"]) == (was["house_rules"], "No capes.")
    ash, bo = gm.list(f"{copy}/heroes/")
    assert (ash["favor_reserve"], ash["pushed_wounds"], ash["banked_reroll"]) == (2, 1, True)
    grants = {grant["name"]: grant["id"] for grant in gm.list(f"{copy}/grants/")}
    assert named(ash, "edges", "Superhuman")["grant"] == grants["Superhuman"]
    [roll] = gm.list(f"/scenes/{ash['scene']}/rolls/")
    backed = roll["strategy"]["power"]
    assert (backed["backed_by"], backed["backer_hero"]) == (named(bo, "boons", "Shield")["id"], bo["id"])


@pytest.mark.parametrize("superheroes", [True, False])
def test_a_hero_takes_their_edges_along_and_as_many_reserves_as_fit(table, stage, superheroes):
    there = Table(prefix="New")
    if superheroes:
        there.gm.post(f"{there.path}/house-rules/superhero/")
    hero = upload(there.gm, exported(table.gm, f"/heroes/{stage.ash}"), f"{there.path}/heroes/import/").json()
    assert (hero["favor_reserve"], hero["pushed_wounds"], hero["banked_reroll"]) == (
        2 * superheroes,
        0,
        False,
    )
    assert (
        sum(line["reserve"] for line in there.gm.list(f"/heroes/{hero['id']}/favor-ledger/"))
        == 2 * superheroes
    )
    wide = named(hero, "edges", "Superhuman")
    assert (wide["any_pool"], wide["free_with_favor"], wide["grant"]) == (True, True, None)
    assert named(hero, "boons", "Unlucky")["from_trouble"]
    assert there.gm.refused(f"{there.path}/grants/give/") == (422, "no_change")
