import re
from html import unescape

import pytest

from boonkeeper.screens.chronicle import reading
from tests.support.audit import unaudited
from tests.support.play import Stage
from tests.support.table import Table


@pytest.fixture
def stage(table):
    return Stage(table)


def read(table, path="history/", person=None, **query):
    response = (person or table.owner).browser.get(f"{table.path}/{path}", query)
    assert response.status_code == 200
    return response.text


def numbers(html):
    return [int(seq) for seq in re.findall(r'id="entry-(\d+)"', html)]


def headings(html):
    return [title.strip() for title in re.findall(r'class="\w+-heading"[^>]*>([^<]*)', html)]


def test_entries_are_grouped_by_play_session_and_scene(table, stage):
    table.gm.patch(f"/heroes/{stage.ash}/", name="Ashe")
    table.gm.post(f"{stage.path}/end/")
    table.gm.post(f"{table.path}/sessions/")
    stage.start("The yard")
    assert headings(read(table)) == [
        *("Play session 2", "The yard", "Outside a scene"),
        *("Play session 1", "The gate", "Before play"),
    ]


def test_scrolling_back_while_entries_arrive_has_no_repeat_or_gap(table, stage, monkeypatch):
    monkeypatch.setattr(reading, "STRETCH", 4)
    for number in range(9):
        table.gm.post(f"{stage.path}/narration/", text=f"Beat {number}")
    wanted = [entry["seq"] for entry in table.history(table.owner)]
    html = page = read(table)
    while older := re.search(r'older"\s+href="[^"]*"\s+hx-get="([^"]*)"', html):
        table.gm.post(f"{stage.path}/narration/", text="Meanwhile")
        html = table.owner.browser.get(unescape(older[1])).text
        page += html
    assert numbers(page) == wanted
    assert headings(page) == ["Play session 1", "The gate", "Before play"]


def test_filters_narrow_by_hero_kind_and_words(table, stage):
    ash, bo = stage.roll(20, intent="Öffne das Tor")["entry"], stage.roll(20, hero=stage.bo)["entry"]
    assert numbers(read(table, topic="rolls")) == [bo, ash]
    assert numbers(read(table, topic="rolls", hero=stage.bo)) == [bo]
    assert numbers(read(table, q="ÖFFNE")) == [ash]
    assert "Nothing matches" in read(table, q="dragon")


def test_a_frameworks_history_is_filtered_by_character(db):
    table = Table("frameworks")
    vera, _ = (table.owner.post(f"{table.path}/characters/", name=name)["id"] for name in ("Vera", "Wick"))
    html = read(table, character=vera)
    assert len(numbers(html)) == 1
    assert not re.search("Hero|Favor|Boon(?!keeper)|Circumstance", html)


@pytest.mark.parametrize("query", [{"hero": "x"}, {"before": "9" * 30}, {"topic": "?"}, {"q": "a\0"}])
def test_a_bad_filter_is_refused(table, query):
    assert table.gm.browser.get(f"{table.path}/history/", query).status_code == 400


@pytest.mark.parametrize("path", ["history/", "feed/"])
def test_a_roll_shows_its_latest_step_in_force(table, stage, path):
    roll = stage.roll(20)
    table.owner.post(f"/rolls/{roll['id']}/narration/", text="The hinge gives")
    assert read(table, path).split(f'id="entry-{roll["entry"]}"')[1].count("The hinge gives") == 1
    table.owner.post(f"{table.path}/history/{table.history()[0]['seq']}/undo/")
    assert "The hinge gives" not in read(table, path).split(f'id="entry-{roll["entry"]}"')[1]


def test_only_the_gm_is_offered_to_undo_or_reveal_a_roll(table, stage):
    roll = stage.roll(20, hidden=True)
    offers = [f"Undo entry {roll['entry']}", f"Reveal roll {roll['entry']}"]
    assert all(offer in read(table, "feed/", table.gm) for offer in offers)
    assert not any(offer in read(table, "feed/") for offer in offers)
    assert roll["entry"] not in numbers(read(table, "feed/", table.other))
    table.gm.post(f"/rolls/{roll['id']}/reveal/")
    assert offers[1] not in read(table, "feed/", table.gm)


def test_undo_first_says_what_it_reverses_or_what_blocks_it(table, stage):
    stage.circumstance(name="Thick fog")
    placed = table.history()[0]["seq"]
    assert "Undo this?" in read(table, "history/undo/", table.gm)
    fog = table.gm.get(f"{stage.path}/")["circumstances"][0]["id"]
    roll = stage.roll(20, strategy={"power": {"circumstance": fog}}, intent="Creep up")
    blocked = read(table, f"history/{placed}/undo/", table.gm)
    assert f"#{roll['entry']}" in blocked
    assert "That loses 1 roll." in blocked
    assert "Put it right now" not in blocked
    assert "Creep up" in blocked


def test_the_feed_costs_the_same_however_long_the_history(table, stage, django_assert_max_num_queries):
    with unaudited():
        for _ in range(30):
            stage.roll(20, settle=True)
    read(table, "feed/")
    with django_assert_max_num_queries(4):
        assert len(numbers(read(table, "feed/"))) == 30


def test_the_feed_does_not_repeat_what_the_card_beside_it_says(table, stage):
    roll = stage.roll(20)
    table.owner.post(f"/rolls/{roll['id']}/settle/")
    assert numbers(read(table, "feed/"))[0] == roll["entry"]
    table.gm.post(f"{stage.path}/narration/", text="Meanwhile")
    table.owner.post(f"/rolls/{roll['id']}/narration/", text="It clicks")
    assert numbers(read(table, "feed/"))[0] == table.history()[0]["seq"]
