import copy
import json

import pytest

from tests.support.audit import audited
from tests.support.table import Table
from tests.transfer.files import exported, named, refusal, upload
from tests.transfer.games import SECRET


@pytest.fixture
def elsewhere(table):
    return Table(prefix="New")


@pytest.fixture
def file(table, game):
    return exported(table.gm, f"/heroes/{game['ash']}")


def test_a_hero_moves_to_another_campaign_in_one_action_that_can_be_undone(table, game, file, elsewhere):
    gm, was = elsewhere.gm, table.gm.get(f"/heroes/{game['ash']}/")
    gm.post(f"{elsewhere.path}/sessions/", number=7)
    saved, entries = json.dumps(file, sort_keys=True).encode("utf-16"), len(elsewhere.history())
    with audited():
        response = upload(gm, saved, f"{elsewhere.path}/heroes/import/?owner={elsewhere.owner.member.id}")
    hero = response.json()
    assert response.status_code == 201
    assert len(elsewhere.history()) == entries + 1
    assert (hero["owner"], hero["scene"], hero["favor"]) == (elsewhere.owner.member.id, None, 3)
    assert all(hero[same] == was[same] for same in ("name", "status", "dice", "xp", "gm_note"))
    for held in ("boons", "edges", "props", "kit", "paths", "quests"):
        assert [row["name"] for row in hero[held]] == [row["name"] for row in was[held]] != []
    assert named(hero, "boons", "Its cellar")["parent"] == named(hero, "boons", "The Last Inn")["id"]
    assert hero["edges"][0]["boon"] == named(hero, "boons", "Light step")["id"]
    assert hero["quests"][0]["age"] == was["quests"][0]["age"] == 3
    assert sum(line["amount"] for line in gm.list(f"/heroes/{hero['id']}/ledger/")) == hero["xp"]
    portraits = (
        person.send("GET", f"/heroes/{each['id']}/portrait/")
        for person, each in ((gm, hero), (table.gm, was))
    )
    assert len({portrait.content for portrait in portraits}) == 1


def test_a_players_copy_has_no_secret_and_still_imports(table, game, file, elsewhere):
    theirs = exported(table.owner, f"/heroes/{game['ash']}")
    assert SECRET in json.dumps(file)
    assert SECRET not in json.dumps(theirs)
    assert upload(elsewhere.gm, theirs, f"{elsewhere.path}/heroes/import/").json()["gm_note"] == ""


def test_a_bad_hero_file_is_told_why(table, file, elsewhere):
    def cause(damage, query=""):
        damaged = copy.deepcopy(file)
        damage(damaged)
        return refusal(elsewhere.gm, damaged, f"{elsewhere.path}/heroes/import/{query}")

    assert "ledger" in cause(lambda file: file["hero"][0].update(xp=999))
    assert "one Hero" in cause(lambda file: file.update(hero=[]))
    assert "“scene” is not known" in cause(lambda file: file["hero"][0].update(scene=1))
    assert "not in the file" in cause(lambda file: file["edge"][0].update(boon_id=10**6))
    assert "circle" in cause(lambda file: file["boon"][0].update(parent_id=file["boon"][0]["id"]))
    assert "whole campaign" in cause(lambda file: file.update(exported(table.gm, table.path)))
    assert "no such member" in cause(lambda file: None, f"?owner={table.owner.member.id}")
    assert "Owner" in cause(lambda file: None, "?owner=x")
