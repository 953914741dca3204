import re

import pytest

from tests.frameworks.cast import character
from tests.support.markup import one_line, words_of


def panel(game, person=None, **picks):
    response = (person or game.owner).browser.get(f"{game.path}/check-panel/", {"who": game.wren, **picks})
    assert response.status_code == 200
    return one_line(response.text)


def closed(html):
    return re.findall(r'name="privileges" value="(\w+)" disabled', html)


def test_the_panel_counts_the_sheet_the_scene_and_the_picks(game):
    game.owner.patch(game.sheet, markers={"resolve": 2})
    game.gm.post(game.modifiers, name="Moonlight", kind="bonus")
    picks = {"score": "Fight", "modifiers": ["style", "larger"], "range.keyword": "close", "range.areas": "5"}
    shown = words_of(panel(game, **picks, faces="3 "))
    for words in ("− Shaken", "+ Moonlight", "3 bonuses, 2 penalties: 10 + 2", "12 or under · 74%"):
        assert words in shown


def test_it_offers_only_the_privileges_that_can_still_be_claimed(game):
    assert closed(panel(game, score="Fight")) == []
    assert closed(panel(game, score="Fight", privileges="target")) == ["burst", "charge", "sundry"]
    assert closed(panel(game, score="Fight", privileges="burst", modifiers="style")) == ["charge", "sundry"]
    covered = panel(game, score="Fight", modifiers="cover")
    assert (len(closed(covered)), "below the score" in covered) == (4, True)
    game.check(privileges=["burst"])
    assert closed(panel(game)) == ["burst", "charge", "sundry"]


def test_a_claim_that_a_new_penalty_spoils_can_still_be_taken_back(game):
    html = panel(game, score="Fight", privileges="target", modifiers="cover")
    assert (closed(html), "or under" in html) == (["burst", "charge", "sundry"], False)


def test_blank_rows_of_the_form_are_left_out(game):
    form = game.body(privileges="burst") | {
        **{"custom[0]name": "Luck", "custom[0]kind": "bonus", "custom[1]kind": "penalty"},
        **{"parts[0]score": "Move", "parts[0]faces": "1 1 1", "parts[1]score": ""},
    }
    assert "Then Move: 9 or under" in words_of(panel(game, **form))
    check = game.owner.browser.post(f"/do{game.checks}", form).json()
    assert (check["target"], [part["margin"] for part in check["parts"]]) == (10, [6])


def test_the_referee_sees_a_contests_chances(game):
    picks = {"who": "opponent", "value": 10, "rival": game.wren, "against.score": "Fight"}
    assert "wins 45% · draw 9% · loses 45%" in words_of(panel(game, game.gm, **picks))


@pytest.mark.parametrize(
    "picks",
    [
        {"score": "\0"},
        {"score": "Fight", "modifiers": "lucky", "privileges": "flurry"},
        {"score": "Fight", "range.keyword": "close", "range.areas": "9" * 5000},
        {"score": "Fight", "custom": "Fog", "parts": "x", "privileges": "burst"},
        {"score": "Fight", f"custom[{'9' * 5000}]name": "Fog"},
        {"score": "Fight", "scene": "²", "rival": "opponent", "against.value": "x"},
        {"score": "Fight", "waived_placed": "404", "against.character": "1"},
    ],
    ids=lambda picks: ",".join(picks)[:40],
)
def test_no_picks_break_the_panel(game, picks):
    for person in (game.owner, game.gm):
        assert "Roll" in panel(game, person, **picks)


def test_a_player_gets_no_panel_for_an_opponent_or_anothers_character(game):
    for who in ("opponent", character(game, game.other)):
        assert game.owner.browser.get(f"{game.path}/check-panel/", {"who": who}).status_code == 403
