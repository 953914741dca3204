"""A draft Hero can be deleted, and brought back by undo."""

import pytest

from tests.heroes.cast import latest, logos, undo_path
from tests.support.heroes import add, draft, id_of, ready
from tests.transfer.files import exported, imported


def test_a_deleted_draft_takes_its_sheet_along_and_undo_brings_it_back(table):
    hero = draft(table, high_concept="Lighthouse keeper")
    rows = [add(table.owner, hero, "boons", kind="gear"), add(table.owner, hero, "quests")]
    sheet = table.owner.get(f"{hero}/")

    table.owner.delete(f"{hero}/")
    entry = latest(table, table.other)
    assert (entry["kind"], entry["heroes"]) == ("hero_deleted", [id_of(hero)])
    assert table.gm.list(f"{table.path}/heroes/") == table.gm.list(f"{table.path}/quests/") == []
    for path in (hero, *rows):
        assert table.gm.refused(f"{path}/", "GET") == (404, "not_found")

    table.owner.post(undo_path(table))
    assert table.owner.get(f"{hero}/") == sheet


@pytest.mark.parametrize("step", ["ready", "retire"])
def test_only_a_draft_can_be_deleted(table, step):
    hero = draft(table)
    table.owner.post(f"{hero}/{step}/")
    assert table.gm.refused(f"{hero}/", "DELETE") == (422, "not_a_draft")


def test_starting_over_brings_no_more_logos(table):
    hero = draft(table)
    first = logos(table)
    table.owner.delete(f"{hero}/")
    draft(table)
    assert logos(table) == first > 0


def test_a_removed_quest_cannot_return_to_a_deleted_draft(table):
    hero = draft(table)
    table.owner.post(f"{add(table.owner, hero, 'quests')}/remove/")
    removal = undo_path(table)
    table.owner.delete(f"{hero}/")
    assert table.owner.refused(removal) == (409, "undo_blocked")


def test_a_deleted_draft_drops_out_of_a_prepared_scene(table):
    hero, other = draft(table), id_of(ready(table, table.other, "Brin"))
    scene = table.gm.post(f"{table.path}/scenes/", title="The quay", heroes=[id_of(hero), other])["id"]
    table.owner.delete(f"{hero}/")
    assert table.gm.get(f"/scenes/{scene}/")["heroes"] == [other]
    assert table.gm.post(f"/scenes/{scene}/start/")["heroes"] == [other]


def test_the_deletion_can_be_undone_in_an_imported_copy(table):
    table.owner.delete(f"{draft(table, high_concept='Lighthouse keeper')}/")
    copy = imported(table.outsider, exported(table.gm, table.path))
    assert table.outsider.list(f"{copy}/heroes/") == []
    table.outsider.post(f"{copy}/history/{latest(table)['seq']}/undo/")
    [hero] = table.outsider.list(f"{copy}/heroes/")
    assert [boon["name"] for boon in hero["boons"]] == ["Lighthouse keeper"]
