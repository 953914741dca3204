"""No act of a player loses the GM's words, or tells that there were any."""

import pytest

from tests.frameworks.cast import Game, character
from tests.secrecy.looking import WORD, latest, undo
from tests.support.heroes import add, draft
from tests.transfer.files import exported, imported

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


def undo_as_owner(table, seq):
    """What the player is told, before and after, apart from the numbers and times of entries."""
    path = f"{table.path}/history/{seq}/undo/"
    plan, done = table.owner.get(path), table.owner.post(path)
    return plan["possible"], plan["reason"], done["text"], done["hidden"]


@pytest.mark.parametrize(
    ("what", "fields"), [("props", {"tier": 1}), ("kit", {}), ("boons", {"kind": "talent", "tier": 1})]
)
def test_undoing_an_addition_looks_the_same_with_a_note_on_it_and_leaves_the_note(table, what, fields):
    hero, told = draft(table), []
    sheet = table.owner.get(f"{hero}/")
    for note in ("", WORD):
        row = add(table.owner, hero, what, "Rope", **fields)
        added = latest(table)
        table.gm.patch(f"{row}/", gm_note=note)
        told.append(undo_as_owner(table, added))
        assert table.owner.get(f"{hero}/") == sheet
        assert table.owner.send("GET", f"{row}/").status_code == 404
    assert told[0] == told[1]
    assert left(table) == [("Rope", WORD)]


def test_the_note_outlasts_the_undoing_of_the_whole_draft(table):
    hero = draft(table)
    created = latest(table)
    prop = add(table.owner, hero, "props", "Rope", tier=1)
    added = latest(table)
    table.gm.patch(f"{prop}/", gm_note=WORD)
    assert table.owner.get(f"{table.path}/history/{created}/undo/")["blocker"] == added
    table.owner.post(f"{table.path}/history/{created}/undo-chain/", chain=[added])
    assert table.owner.list(f"{table.path}/heroes/") == []
    assert left(table) == [("Rope", WORD)]
    imported(table.gm, exported(table.gm, table.path))


def test_a_note_does_not_keep_a_player_from_undoing_an_edit(table, stage):
    sheet = f"/heroes/{stage.ash}/"
    table.owner.patch(sheet, name="Ashe")
    renamed = latest(table)
    table.gm.patch(sheet, gm_note=WORD)
    undo(table, renamed, table.owner)
    assert (stage.hero()["name"], stage.hero()["gm_note"]) == ("Ash", WORD)


def test_on_a_draft_a_player_changes_their_own_condition_and_not_the_gms(table):
    prop = add(table.owner, draft(table), "props", tier=1, condition="Only at dusk") + "/"
    table.owner.patch(prop, condition="Only at dawn")
    table.gm.patch(prop, condition="Only by night")
    written = latest(table)
    table.owner.patch(prop, tier=2, condition="Only by night")
    for condition in ("", "Always"):
        assert table.owner.refused(prop, "PATCH", condition=condition) == (403, "forbidden")
    table.gm.post(f"{table.path}/history/{written}/undo-chain/", chain=[latest(table)])
    assert table.owner.patch(prop, condition="")["condition"] == ""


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


def test_undoing_a_character_looks_the_same_with_a_note_on_it_and_leaves_the_note(db):
    game, told = Game(), []
    for note in ("", WORD):
        sheet = f"/characters/{character(game, name='Bram')}/"
        made = latest(game)
        game.gm.patch(sheet, gm_note=note)
        told.append(undo_as_owner(game, made))
        assert game.owner.send("GET", sheet).status_code == 404
    assert told[0] == told[1]
    assert [each["name"] for each in game.owner.list(f"{game.path}/characters/")] == ["Wren"]
    assert WORD in game.gm.browser.get(f"{game.path}/characters/").content.decode()
    assert WORD not in game.owner.browser.get(f"{game.path}/characters/").content.decode()


@pytest.mark.parametrize("how", ["by itself", "in the text", "in the editor, with a note"])
def test_undoing_a_page_looks_the_same_with_a_secret_on_it(table, how):
    told = []
    for has_secret in (False, True):
        page = f"/notes/{table.owner.post(f'{table.path}/notes/', title='Inn')['id']}/"
        written = latest(table)
        if has_secret and how == "by itself":
            table.gm.post(f"{page}secrets/", text=WORD)
        elif has_secret:
            table.gm.patch(page, text=f"%%{WORD}%%", gm_note="Gruff" if "note" in how else "")
        told.append(undo_as_owner(table, written))
        assert table.owner.list(f"{table.path}/notes/") == []
    assert told[0] == told[1]
    assert [secret["text"] for secret in table.gm.list(f"{page}secrets/")] == [WORD]
