import pytest

from boonkeeper.routes import ROUTES
from tests.frameworks.cast import Game
from tests.secrecy import reveals
from tests.secrecy.looking import WORD, latest, numbers, tellings, undo
from tests.support.markup import words_of


def reveal_and_undo(table, path, body, kept_from):
    seen = [numbers(table, player) for player in (table.owner, table.other)]
    table.gm.post(path, **body)
    revealed = latest(table)
    assert revealed in numbers(table, kept_from)
    assert undo(table)["hidden"]
    now = [numbers(table, player) for player in (table.owner, table.other)]
    assert now == seen
    assert tellings(table, kept_from) == []


@pytest.mark.parametrize("plant", reveals.IN_GNOSIS)
def test_neither_entry_reaches_a_player(table, stage, plant):
    reveal_and_undo(table, *plant(stage), kept_from=table.owner)


@pytest.mark.parametrize("plant", reveals.IN_FRAMEWORKS)
def test_nor_in_adventure_frameworks(db, plant):
    game = Game()
    reveal_and_undo(game, *plant(game), kept_from=game.other)


def test_a_new_route_that_reveals_is_added_to_those():
    tried = """reveal_circumstance reveal_clock reveal_roll reveal_scene_note reveal_hero_note
        reveal_prop_note reveal_boon_note reveal_kit_note reveal_note reveal_note_secret reveal_modifier
        reveal_check reveal_character_note reveal_secret reveal_challenge reveal_notes"""
    # No player has its entry in the first place. It is in tests/whole/test_secrets_of_maps.py.
    tried += " reveal_pin"
    assert {route.name for route in ROUTES if "reveal" in route.path} == set(tried.split())


def test_what_was_done_and_undone_in_between_goes_too(table, stage):
    path = f"/circumstances/{stage.circumstance(name=WORD, hidden=True)}"
    table.gm.post(f"{path}/reveal/")
    revealed = latest(table)
    table.gm.patch(f"{path}/", tier=3)
    undo(table)
    undo(table, revealed)
    assert tellings(table) == []


def test_a_player_who_undoes_sharing_their_hidden_find_keeps_both_entries(table, stage):
    path, _ = reveals.find_of_a_hidden_roll(stage)
    table.other.post(path)
    shared = latest(table)
    undone = undo(table, person=table.other)["seq"]
    assert {shared, undone} <= numbers(table, table.other)
    assert tellings(table, table.owner) == []


def test_an_undo_that_makes_no_secret_stays_public(table, stage):
    table.gm.patch(f"/heroes/{stage.ash}/", gm_note="Debts")
    table.gm.patch(f"/heroes/{stage.ash}/", gm_note="", name="Ashe")
    assert not undo(table)["hidden"]
    table.gm.post(f"/circumstances/{stage.circumstance()}/remove/")
    assert not undo(table)["hidden"]


def test_a_roll_revealed_while_open_shows_its_later_steps(table, stage):
    roll = f"/rolls/{stage.roll(12, hidden=True)['id']}"
    table.owner.post(f"{roll}/narration/", text="A slip.")
    table.gm.post(f"{roll}/reveal/")

    def screens():
        pages = (f"{table.path}/{page}/" for page in ("display", "feed", "history"))
        return [words_of(table.other.browser.get(page).content.decode()) for page in pages]

    assert all("Failure" in words and "Open" in words for words in screens())
    table.owner.post(f"{roll}/reroll/", faces={"power": [12], "precision": [10], "possibility": [8]})
    table.owner.post(f"{roll}/settle/")
    for words in screens():
        assert "critical success" in words.lower()
        assert "Failure" not in words
        assert " Open " not in words
    assert table.other.send("GET", f"{table.path}/recap/").content.decode().count("A slip.") == 1
