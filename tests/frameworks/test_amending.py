"""The referee's last word, and the other places that tell a check's result."""

import csv
import io

import pytest
from django.utils.html import strip_tags

FOG = {"name": "Fog", "kind": "penalty"}
GUARD = {"opponent": "Guard", "value": 9, "faces": [3, 3, 3]}


def amend(game, check, **body):
    return game.gm.post(f"/checks/{check['id']}/amend/", **body)


def words_on(person, path):
    return " ".join(strip_tags(person.browser.get(path).text).split())


def test_the_faces_stand_and_the_result_is_worked_out_again(game):
    check = game.check(modifiers=["style"], faces=[3, 4, 4])
    amended = amend(game, check, waived=["style"], custom=[FOG])
    told = [amended[name] for name in ("faces", "target", "margin", "success", "chance", "modifiers")]
    assert told == [[3, 4, 4], 8, -3, False, 56 / 216, []]
    assert game.history(game.other)[0]["text"] == (
        "Greta changes the modifiers, and the dice stand: "
        "Wren checks Fight 10 (−2 for Fog, Style waived) and rolls 11 against 8, a failure by 3."
    )
    for page in ("play", "history"):
        words = words_on(game.owner, f"{game.path}/{page}/")
        assert "Failure by 3" in words
        assert "Success by 1" not in words
    again = amend(game, check, restored=["Style"], waived=["Fog"])
    assert (again["target"], again["custom"]) == (12, [])

    game.gm.post(f"{game.path}/history/{game.history()[0]['seq']}/undo/")
    assert game.owner.get(f"/checks/{check['id']}/") == amended
    game.gm.post(f"{game.path}/history/{check['entry']}/undo/")
    assert game.gm.list(game.checks) == []


def test_a_privilege_stands_and_one_check_of_an_action_can_change_alone(game):
    game.owner.patch(game.sheet, scores={"Fight": 10, "Move": 9})
    check = game.check(modifiers=["style"], privileges=["charge"], parts=[{"score": "Move"}])
    amended = amend(game, check, modifiers=["burdened"])
    assert (amended["target"], amended["parts"][0]["target"]) == (10, 7)
    amended = amend(game, check, part=1, modifiers=["cover", "flank"])
    assert (amended["target"], amended["penalties"], amended["parts"][0]["penalties"]) == (8, 3, 2)
    assert amended["privileges"] == ["charge"]
    assert game.gm.refused(f"/checks/{check['id']}/amend/", waived=["Charge"]) == (400, "invalid")


def test_a_contest_can_change_hands_from_the_dialog(game):
    check = game.check(game.gm, faces=[3, 3, 3], against=GUARD)
    form = {"against.modifiers": "style", "against.custom[0]name": "Uphill", "against.custom[0]kind": "bonus"}
    blank = {"custom[0]name": "", "custom[0]kind": "penalty"}
    amended = game.gm.browser.post(f"/do/checks/{check['id']}/amend/", form | blank).json()
    assert (check["winner"], amended["winner"], amended["against"]["bonuses"]) == ("first", "second", 2)
    assert amended["chances"]["first"] == check["chances"]["second"]


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ({}, (422, "no_change")),
        ({"modifiers": ["larger"]}, (422, "no_change")),
        ({"modifiers": ["smaller"]}, (422, "opposite_modifiers")),
        ({"modifiers": ["burdened"]}, (422, "not_movement")),
        ({"modifiers": ["lucky"]}, (400, "invalid")),
        ({"waived": ["cover"]}, (400, "invalid")),
        ({"modifiers": ["cover"], "part": 2}, (400, "invalid")),
        ({"against": {"modifiers": ["cover"]}}, (400, "invalid")),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(game, body, answer):
    check = game.check(modifiers=["larger"])
    assert game.gm.refused(f"/checks/{check['id']}/amend/", **body) == answer


def test_an_amendment_is_as_hidden_as_its_check_and_follows_it_once_revealed(game):
    check = game.check(hidden=True, faces=[3, 3, 3])
    before = game.history(game.other)
    amend(game, check, custom=[FOG])
    assert game.history(game.other) == before
    game.gm.post(f"/checks/{check['id']}/reveal/")
    amend(game, check, waived=["Fog"], modifiers=["style"])
    assert "Success by 3" in words_on(game.other, f"{game.path}/history/")
    assert "Success by 3" in words_on(game.other, f"/scenes/{game.scene}/")


def test_burdened_on_the_scene_counts_for_an_opponent_unless_it_is_waived(game):
    placed = game.gm.post(game.modifiers, modifier="burdened")["id"]
    assert game.gm.post(game.checks, **GUARD)["target"] == 7
    assert game.gm.post(game.checks, **GUARD, waived_placed=[placed])["target"] == 9
    contest = game.check(game.gm, against=GUARD)
    assert (contest["target"], contest["against"]["target"]) == (10, 7)
    assert "Burdened, on Move" in words_on(game.owner, f"{game.path}/check-panel/?who={game.wren}")


def test_the_line_of_a_hidden_check_has_all_its_dice(game):
    game.check(game.gm, hidden=True, faces=[1, 2, 3], against=GUARD)
    game.check(
        hidden=True, faces=[1, 1, 1], privileges=["burst"], parts=[{"score": "Move", "faces": [6] * 3}]
    )
    words = words_on(game.gm, f"{game.path}/dashboard/")
    assert "Hidden: Wren, 6 against 10 (wins); Guard, 9 against 9 (loses)" in words
    assert "Hidden: Wren, 3 against 8 (success by 5); 18 against 7 (failure by 11)" in words


def test_the_spreadsheet_has_the_figures_of_checks(game):
    amend(game, game.check(faces=[3, 3, 3]), modifiers=["cover"])
    game.check(game.gm, faces=[6, 6, 6], against=GUARD)
    text = game.gm.send("GET", f"{game.path}/history/export/").getvalue().decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text, newline="")))[-3:]
    assert [[row[name] for name in ("total", "against", "outcome", "other_checks")] for row in rows] == [
        ["9", "10", "success", ""],
        ["9", "8", "failure", ""],
        ["18", "10", "loss", "9 against 9"],
    ]


def test_no_page_offers_to_approve_rolls(game):
    for page in ("", "dashboard/", "table/", "prep/", "play/"):
        reply = game.gm.browser.get(f"{game.path}/{page}", follow=True)
        assert reply.status_code == 200
        assert "approve_rolls" not in reply.text
    assert game.gm.browser.get(f"{game.path}/house-rules/").status_code >= 400


def test_no_page_offers_to_approve_checks(game):
    for page in ("dashboard", "play", "prep", "table", "session-zero", "house-rules"):
        assert "approve_rolls" not in game.gm.browser.get(f"{game.path}/{page}/").text
