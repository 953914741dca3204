"""No act of a player loses the GM's words, or tells that there were any."""

import pytest

from tests.secrecy.looking import WORD, undo
from tests.support.heroes import draft

WORDS = {"gm_note": WORD, "condition": "Only by night"}


def left(table):
    return [(note["name"], note["gm_note"]) for note in table.gm.get(f"{table.path}/left-notes/")["results"]]


def named(stage, what):
    return next(row for row in stage.hero()[what] if row["name"] == "Rope")


@pytest.mark.parametrize(("to", "listed"), [("gear", "boons"), ("kit", "kit")])
def test_a_converted_prop_keeps_them(table, stage, to, listed):
    stage.adjust(xp=20)
    table.owner.post(f"/props/{stage.prop(**WORDS)}/convert/", to=to)
    became = named(stage, listed)
    assert WORDS.items() <= became.items()
    assert left(table) == []

    sheet = f"/heroes/{stage.ash}/"
    assert WORD in table.gm.browser.get(sheet).content.decode()
    players_page = table.owner.browser.get(sheet).content.decode()
    assert "Only by night" in players_page
    players_file = table.owner.send("GET", f"{sheet}export/").getvalue().decode()
    assert WORD not in players_page + players_file + str(table.owner.get(sheet))
    for column in WORDS:
        assert table.owner.refused(f"/{listed}/{became['id']}/", "PATCH", **{column: ""}) == (
            403,
            "forbidden",
        )

    assert not undo(table, person=table.owner)["hidden"]
    assert WORDS.items() <= named(stage, "props").items()


def test_they_go_on_from_kit_gear_to_gear(table, stage):
    stage.adjust(xp=20)
    table.owner.post(f"/props/{stage.prop(**WORDS)}/convert/", to="kit")
    table.owner.post(f"/kit/{named(stage, 'kit')['id']}/convert/", to="gear")
    assert WORDS.items() <= named(stage, "boons").items()


def drop(stage, prop):
    stage.owner.post(f"/props/{prop}/drop/")


def sacrifice(stage, prop):
    stage.adjust(stress=1)
    stage.owner.post(f"/props/{prop}/sacrifice/", harm="stress")


def use_up(stage, prop):
    stage.roll(20, strategy={"power": {"prop": prop}})


def pack_and_remove(stage, prop):
    stage.owner.post(f"/props/{prop}/convert/", to="kit")
    stage.owner.post(f"/kit/{named(stage, 'kit')['id']}/remove/")


@pytest.mark.parametrize("lose", [drop, sacrifice, use_up, pack_and_remove])
def test_the_note_on_a_lost_prop_is_left_to_the_gm(table, stage, lose):
    lose(stage, stage.prop(modifiers=["one_shot"], **WORDS))
    assert left(table) == [("Rope", WORD)]
    sheet = f"/heroes/{stage.ash}/"
    assert WORD in table.gm.browser.get(sheet).content.decode()
    assert WORD not in table.owner.browser.get(sheet).content.decode()


def test_so_is_the_note_on_a_deleted_draft(table):
    hero = draft(table)
    name = table.gm.patch(f"{hero}/", gm_note=WORD)["name"]
    table.owner.delete(f"{hero}/")
    assert left(table) == [(name, WORD)]
    assert WORD in table.gm.browser.get(f"{table.path}/heroes/").content.decode()


def test_a_player_cannot_undo_away_what_the_gm_has_written_on(table, stage):
    prop = table.owner.post(f"/heroes/{stage.ash}/props/", name="Rope", tier=1)["id"]
    added = table.history()[0]["seq"]
    table.gm.patch(f"/props/{prop}/", gm_note=WORD)
    assert table.owner.refused(f"{table.path}/history/{added}/undo/") == (409, "undo_blocked")


def test_a_removed_page_is_left_to_the_gm_and_looks_like_any_other_to_the_player(table):
    plain, noted = (table.owner.post(f"{table.path}/notes/", title=title)["id"] for title in ("Inn", "Mill"))
    table.gm.patch(f"/notes/{noted}/", gm_note=WORD)
    for page in (plain, noted):
        table.owner.delete(f"/notes/{page}/")
    assert table.owner.list(f"{table.path}/notes/") == []
    second, first = table.history(table.owner)[:2]
    assert {name for name in first if first[name] != second[name]} == {"seq", "at", "data"}
    assert second["data"] == {"note": noted}
    [kept] = table.gm.list(f"{table.path}/notes/")
    assert (kept["id"], kept["hidden"], kept["gm_note"]) == (noted, True, WORD)

    undo(table, person=table.owner)
    assert [page["id"] for page in table.owner.list(f"{table.path}/notes/")] == [noted]
