import re
from urllib.parse import urlencode

import pytest

from tests.frameworks.cast import character, scene
from tests.support.markup import one_line, words_of


def panel(game, person=None, **picks):
    response = (person or game.owner).browser.get(f"{game.path}/check-panel/", {"who": game.wren, **picks})
    assert response.status_code == 200
    return one_line(response.text)


def roll(game, key="", **picks):
    return game.owner.browser.post(
        f"{game.path}/check-panel/roll/",
        urlencode({"who": game.wren, "named_scene": game.scene, "screen": "", **picks}),
        content_type="application/x-www-form-urlencoded",
        headers={"Idempotency-Key": key},
    )


def closed(html):
    return re.findall(r'name="privileges" value="(\w+)" disabled', html)


def test_the_panel_counts_the_sheet_the_scene_and_the_picks(game):
    game.owner.patch(game.sheet, markers={"resolve": 2})
    game.gm.post(game.modifiers, name="Moonlight", kind="bonus")
    picks = {"score": "Fight", "modifiers": ["style", "larger"], "range.keyword": "close", "range.areas": "5"}
    shown = words_of(panel(game, **picks))
    for words in ("− Shaken", "+ Moonlight", "3 bonuses, 2 penalties: 10 + 2", "12 or under · 74%"):
        assert words in shown
    assert "12 or under · 74% A check is three dice" in words_of(panel(game, **picks, faces="3 "))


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
    assert "Then Move 38%" in words_of(panel(game, **form))
    assert roll(game, **form).status_code == 200
    assert "then checks Move 9" in game.history(game.owner)[0]["text"]
    game.owner.post(f"{game.sheet}guard/")
    check = game.owner.browser.post(f"/do{game.checks}", form).json()
    assert (check["target"], [part["margin"] for part in check["parts"]]) == (10, [6])


def test_the_referee_sees_a_contests_chances(game):
    picks = {"who": "opponent", "value": 10, "rival": game.wren, "against.score": "Fight"}
    assert "45% that An opponent wins Draws 9% · loses 45%" in words_of(panel(game, game.gm, **picks))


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
    assert "Roll" in roll(game, **picks).text


def test_a_player_gets_no_panel_for_an_opponent_or_anothers_character(game):
    for who in ("opponent", character(game, game.other)):
        assert game.owner.browser.get(f"{game.path}/check-panel/", {"who": who}).status_code == 403


@pytest.mark.parametrize("typed", ["334", "3 3 4", "33 4", "3-3-4", "3,3,4", " ３３４ "])
def test_three_dice_are_read_however_they_are_typed(game, typed):
    assert game.check(faces=typed)["faces"] == [3, 3, 4]


@pytest.mark.parametrize("typed", ["10", "12", "3345", "337", "-3 3 4"])
def test_anything_but_three_dice_is_refused(game, typed):
    assert game.refusal(faces=typed) == (422, "wrong_faces")


def test_a_roll_answers_with_a_fresh_panel_the_card_and_the_guard(game):
    reply = roll(game, score="Fight", privileges="burst", faces="111")
    shown = words_of(reply.text)
    for words in ("Pick a score.", "Success by 5", "Guard spent", "Regain guard"):
        assert words in shown
    assert f"entry-{game.history(game.owner)[0]['seq']}" in reply["HX-Trigger-After-Settle"]


def test_a_second_try_shows_the_first_check_whatever_its_picks(game):
    roll(game, key="once", score="Fight", faces="111")
    again = roll(game, key="once", score="Move", faces="666")
    assert ("Success by 7" in words_of(again.text), '"repeated": true' in again["HX-Trigger"]) == (True, True)
    assert len(game.owner.get(game.checks)["results"]) == 1


def test_a_check_for_a_scene_that_has_ended_is_not_rolled_elsewhere(game):
    other = scene(game)
    game.gm.post(f"/scenes/{game.scene}/end/")
    assert "Not rolled." in roll(game, score="Fight").text
    assert game.owner.get(f"/scenes/{other}/checks/")["results"] == []


@pytest.mark.parametrize(
    ("mine", "theirs", "shown"),
    [
        ("333", "111", ["failure", "Loses", "success", "Wins"]),
        ("566", "666", ["success", "Wins", "failure", "Loses"]),
        ("111", "111", ["tie", "Draws", "tie", "Draws"]),
    ],
)
def test_a_contests_card_is_coloured_by_who_won(game, mine, theirs, shown):
    game.check(game.gm, faces=mine, against={"value": 10, "faces": theirs})
    html = one_line(game.owner.browser.get(f"{game.path}/play/").text)
    outcomes = re.findall(r'class="display toned (\w+)">([^<]+)', html)
    assert [word for outcome in outcomes for word in outcome] == shown


def test_a_furious_card_lists_modifiers_again_only_where_they_differ(game):
    parts = [{"score": "Fight"}, {"score": "Fight", "modifiers": ["larger"]}]
    game.check(modifiers=["style"], privileges=["burst"], parts=parts)
    card = words_of(game.owner.browser.get(f"{game.path}/play/frameworks/story/").text)
    assert re.findall(r"\+ (\w+) cancels", card) == ["Style", "Larger"]
