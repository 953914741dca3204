"""A row's version tells a player nothing of the GM's part, and still guards the GM's edits of it."""

import pytest

from tests.frameworks.cast import Game
from tests.secrecy.looking import WORD, latest, undo
from tests.support.play import Stage
from tests.support.table import Table
from tests.transfer.files import exported, imported

# Each gives a row's path, and a field that players can read.
ROWS = {
    "page": lambda stage: (
        f"/notes/{stage.gm.post(f'{stage.table.path}/notes/', title='Inn')['id']}/",
        "text",
    ),
    "scene": lambda stage: (f"/scenes/{stage.id}/", "description"),
    "hero": lambda stage: (f"/heroes/{stage.ash}/", "notes"),
    "prop": lambda stage: (f"/props/{stage.prop()}/", "description"),
    "boon": lambda stage: (f"/boons/{stage.boon()}/", "description"),
}


@pytest.fixture(params=[*ROWS, "character"])
def row(request, db):
    if request.param == "character":
        game = Game()
        return game, game.sheet, "description"
    table = Table()
    return table, *ROWS[request.param](Stage(table))


def test_a_player_reads_the_same_through_a_note_and_its_undo(row):
    table, path, _ = row
    before = table.owner.get(path)
    assert table.gm.patch(path, gm_note=WORD)["version"] == latest(table)
    assert table.owner.get(path) == before
    undo(table)
    assert table.owner.get(path) == before


def test_the_gm_cannot_overwrite_a_note_from_an_older_form(row):
    table, path, _ = row
    first = table.gm.get(path)["version"]
    second = table.gm.patch(path, gm_note="One", version=first)["version"]
    third = table.gm.patch(path, gm_note="Two", version=second)["version"]
    for stale in (first, second):
        refusal = table.gm.send("PATCH", path, {"gm_note": "Lost", "version": stale}).json()
        assert (refusal["version"], refusal["current"]) == (third, {"gm_note": "Two"})
    undo(table)
    assert table.gm.refused(path, "PATCH", gm_note="Two more", version=third) == (409, "stale_version")
    assert table.gm.patch(path, gm_note="Three", version=table.gm.get(path)["version"])["gm_note"] == "Three"


def test_nor_a_public_text_that_was_undone_after_a_note(row):
    table, path, field = row
    table.gm.patch(path, **{field: "A slip"})
    slip = latest(table)
    shown = table.gm.patch(path, gm_note=WORD)["version"]
    undo(table, slip)
    assert table.gm.refused(path, "PATCH", version=shown, **{field: "A slip, and more"})[0] == 409


def test_a_players_conflict_names_their_own_version(table):
    page = table.owner.post(f"{table.path}/notes/", title="Inn")
    path = f"/notes/{page['id']}/"
    edited = table.other.patch(path, text="Dry")["version"]
    table.gm.patch(path, gm_note=WORD)
    refusal = table.owner.send("PATCH", path, {"text": "Damp", "version": page["version"]}).json()
    assert (refusal["version"], refusal["current"]) == (edited, {"text": "Dry"})
    assert table.owner.patch(path, text="Damp", version=edited)["text"] == "Damp"


def test_nothing_else_of_the_gms_on_a_page_moves_it(table):
    lair = table.gm.post(f"{table.path}/notes/", title="Lair", hidden=True)["id"]
    page = table.gm.post(f"{table.path}/notes/", title="Inn", hidden=True, known_to=[table.owner.member.id])
    path = f"/notes/{page['id']}/"
    before = table.owner.get(path)
    for values in ({"opposition": {"pain": 3}}, {"parent": lair}, {"text": f"%%{WORD}%%"}):
        table.gm.patch(path, **values)
        assert table.owner.get(path) == before, values
    for deed in ("reveal", "hide"):
        table.gm.post(f"{path}{deed}/", to=[table.other.member.id])
        assert table.owner.get(path) == before, deed


def test_an_imported_note_is_edited_from_the_version_that_it_shows(table):
    page = table.gm.post(f"{table.path}/notes/", title="Inn")["id"]
    table.gm.patch(f"/notes/{page}/", gm_note=WORD)
    [copy] = table.gm.list(f"{imported(table.gm, exported(table.gm, table.path))}/notes/")
    path = f"/notes/{copy['id']}/"
    assert table.gm.patch(path, gm_note="New", version=copy["version"])["version"] > copy["version"]
    assert table.gm.refused(path, "PATCH", gm_note="Old", version=copy["version"])[0] == 409


def test_a_challenge_does_not_tell_that_it_is_secretly_a_page(table):
    path = f"/challenges/{Stage(table).challenge(pain=5)}/"
    page = table.gm.post(f"{table.path}/notes/", title="The Reeve")["id"]
    before = table.owner.get(path)
    assert table.gm.patch(path, note=page, note_hidden=True)["version"] == latest(table)
    assert table.owner.get(path) == before
    assert table.gm.refused(path, "PATCH", note=None, version=before["version"]) == (409, "stale_version")
