"""Rows that are loaded once for all players, beside what one of them alone may know."""

import pytest

from boonkeeper.screens.play import story
from scenes.queries import board


def assert_as_if_asked_for(phone):
    """An ordinary request shares no rows."""
    for url, html in phone.shown.items():
        if url.endswith(("/story/", "/cue/")):
            assert html == phone.client.get(url).text, url


@pytest.mark.parametrize("reach", [2, 16])
def test_a_hidden_roll_counts_for_its_player_alone(table, stage, pages, monkeypatch, reach):
    monkeypatch.setattr(story, "STORY_LENGTH", reach)
    monkeypatch.setattr(board, "_RECENT_ACTIONS", reach)
    olive, otto = (pages.open(player, f"{table.path}/play/") for player in (table.owner, table.other))
    stage.roll(30, intent="Pocket the key", hidden=True, settle=True, risk="safe")
    assert list(pages.news()) == [olive]
    assert "Pocket the key" in olive.text
    assert "Next to act" in olive.text
    for _ in range(3):
        assert_as_if_asked_for(olive)
        assert_as_if_asked_for(otto)
        assert "Pocket the key" not in otto.text
        stage.roll(30, hero=stage.bo, settle=True, risk="safe")
        pages.news()


def test_a_bystander_is_offered_an_edge_that_arrives_during_a_roll(table, stage, pages):
    otto = pages.open(table.other, f"{table.path}/play/")
    roll = stage.roll(3)
    pages.news()
    assert f'id="roll-{roll["id"]}"' in otto.text
    assert "decisions-" not in otto.text
    stage.edge(1, stage.bo, serves="others")
    pages.news()
    assert f"decisions-{roll['id']}" in otto.text


def test_a_hidden_roll_that_is_still_open_is_on_its_players_table_alone(table, stage, pages):
    olive, otto = (pages.open(player, f"{table.path}/play/") for player in (table.owner, table.other))
    public = stage.roll(3, hero=stage.bo, intent="Over the wall")
    pages.news()
    hidden = stage.roll(3, intent="Pocket the key", hidden=True)
    assert list(pages.news()) == [olive]
    assert f"decisions-{hidden['id']}" in olive.text
    assert f'id="roll-{public["id"]}"' in olive.text

    # Now Otto's story is drawn again, after Olive's and from the same store.
    table.gm.post(f"{stage.path}/narration/", text="Rain.")
    assert list(pages.news()) == [olive, otto]
    assert "Pocket the key" not in otto.text
    assert f'id="roll-{hidden["id"]}"' not in otto.text
    assert_as_if_asked_for(olive)
    assert_as_if_asked_for(otto)
