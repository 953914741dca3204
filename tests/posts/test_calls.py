import re

import pytest

from tests.frameworks.cast import Game
from tests.posts.cast import reads, say
from tests.secrecy.looking import undo
from tests.support.heroes import id_of, ready
from tests.support.live import OpenPages


def call(table, hero, **body):
    return f"/calls/{table.gm.post(f'{table.path}/calls/', hero=hero, **body)['id']}/"


def waiting(table, person):
    return [each["hero"] or each["character"] for each in person.list(f"{table.path}/calls/")]


def title(person, path):
    return re.search("<title>(.*)</title>", person.browser.get(path).text)[1]


def test_a_call_is_on_each_page_of_that_player_and_in_its_title(table, stage):
    pages = OpenPages(table)
    sheet, others = (pages.open(each, f"/heroes/{stage.bo}/") for each in (table.owner, table.other))
    call(table, stage.ash, prompt="The rope frays.")
    assert table.history(table.other)[0]["text"] == "Greta calls on Ash: “The rope frays.”"
    news = pages.news()
    assert 'data-title="Your move, Ash · "' in news[sheet][f"{table.path}/for-me/"]
    assert others not in news
    assert title(table.owner, f"{table.path}/play/") == "Your move, Ash · Play · The Salt Road"
    assert title(table.other, f"{table.path}/play/") == "Play · The Salt Road"
    assert "Waiting for Ash" in reads(table.gm, f"{table.path}/dashboard/")


@pytest.mark.parametrize(
    "ending",
    [
        lambda stage, call: say(stage.table, stage.owner),
        lambda stage, call: say(stage.table, stage.owner, to=[stage.gm]),
        lambda stage, call: say(stage.table, stage.gm, hero=stage.ash),
        lambda stage, call: stage.roll(20),
        lambda stage, call: stage.owner.delete(call),
        lambda stage, call: stage.gm.delete(call),
        lambda stage, call: stage.gm.post(f"{stage.path}/end/"),
    ],
    ids=["post", "whisper", "the GM speaks for them", "roll", "pass", "taken back", "the scene ends"],
)
def test_it_ends_and_comes_back_if_that_is_undone(table, stage, ending):
    ending(stage, call(table, stage.ash))
    assert waiting(table, table.owner) == waiting(table, table.gm) == []
    undo(table)
    assert waiting(table, table.owner) == waiting(table, table.gm) == [stage.ash]


def test_what_others_do_does_not_end_it_and_a_new_call_replaces_it(table, stage):
    call(table, stage.ash)
    call(table, stage.ash, prompt="Well?")
    say(table, table.gm)
    stage.roll(20, hero=stage.bo)
    table.owner.patch(f"/heroes/{stage.ash}/", trouble="Debts")
    assert [each["prompt"] for each in table.owner.list(f"{table.path}/calls/")] == ["Well?"]


def test_a_call_between_scenes_outlasts_the_start_of_one(table):
    ash = id_of(ready(table))
    call(table, ash)
    table.gm.post(f"{table.path}/scenes/", title="The gate", start=True)
    assert waiting(table, table.owner) == [ash]


def test_a_character_answers_with_a_check(db):
    game = Game()
    call(game, game.wren)
    assert waiting(game, game.owner) == [game.wren]
    assert "The referee calls on Wren" in reads(game.owner, f"{game.path}/play/")
    game.check()
    assert waiting(game, game.owner) == []


def test_a_call_needs_someone_who_is_in_play(table):
    hero = ready(table)
    assert table.gm.refused(f"{table.path}/calls/")[0] == 400
    call(table, id_of(hero))
    table.gm.post(f"{hero}/retire/")
    assert waiting(table, table.owner) == []
    assert table.gm.refused(f"{table.path}/calls/", hero=id_of(hero)) == (422, "not_ready")
