import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.frameworks.cast import character, scene
from tests.support.table import Table


def test_scores_are_merged_over_the_defaults(game):
    made = game.other.post(
        f"{game.path}/characters/", name="Bram", scores={"fight": 12, "Check": 7}, markers={"resolve": 2}
    )
    assert len(made["scores"]) == 13
    assert [made["scores"][name] for name in ("Strength", "Fight", "Perform", "Check")] == [8, 12, 6, 7]
    assert made["markers"] == {"trouble": 0, "resolve": 2, "destruction": 0}
    assert (made["conditions"], made["guard"], made["burdened"]) == (["shaken"], True, False)


@pytest.mark.parametrize(
    "sheet",
    [
        {"scores": {"Fight": 0}},
        {"scores": {"Fight": 21}},
        {"scores": {" ": 6}},
        {"scores": {f"Skill {number}": 6 for number in range(60)}},
        {"scores": ["Fight"]},
        {"markers": {"luck": 1}},
        {"markers": {"trouble": -1}},
        {"movement": "Swim"},
    ],
    ids=lambda sheet: str(sheet)[:30],
)
def test_a_bad_sheet_is_refused(game, sheet):
    assert game.owner.refused(f"{game.path}/characters/", name="Bram", **sheet) == (400, "invalid")
    assert game.owner.refused(game.sheet, "PATCH", **sheet) == (400, "invalid")


def test_burdened_follows_the_movement_score_through_a_new_name(game):
    game.owner.patch(game.sheet, burdened=True)
    renamed = game.owner.post(f"{game.sheet}scores/", score="Move", name="Run")
    assert (list(renamed["scores"])[2], renamed["movement"]) == ("Run", "Run")
    assert (game.target(score="Run"), game.target(score="Fight")) == (7, 10)
    assert game.owner.refused(f"{game.sheet}scores/", score="Run", name="FIGHT") == (400, "invalid")
    assert game.owner.post(f"{game.sheet}scores/", score="Run", remove=True)["movement"] == ""


def test_markers_say_when_a_condition_comes_and_goes(game):
    game.gm.post(f"{game.sheet}markers/", marker="destruction", amount=2)
    game.owner.post(f"{game.sheet}markers/", marker="destruction", amount=-1)
    assert [entry["text"] for entry in game.history()[:2]] == [
        "Wren has 1 destruction marker and is no longer Wounded.",
        "Wren has 2 destruction markers and is Wounded.",
    ]
    assert game.owner.refused(f"{game.sheet}markers/", marker="trouble", amount=-1) == (422, "out_of_range")


def test_a_marker_and_an_edit_from_an_older_page_both_hold(game):
    read = game.owner.get(game.sheet)["version"]
    game.gm.post(f"{game.sheet}markers/", marker="trouble")
    sheet = game.owner.patch(game.sheet, name="Wren Halloway", scores={"Sneak": 11}, version=read)
    assert (sheet["markers"]["trouble"], sheet["scores"]["Sneak"]) == (1, 11)
    assert game.gm.refused(game.sheet, "PATCH", name="Robin", version=read) == (409, "stale_version")


def test_only_edits_to_the_same_score_conflict(game):
    read = game.owner.get(game.sheet)["version"]
    game.gm.patch(game.sheet, scores={"Fight": 12}, version=read)
    game.gm.post(f"{game.sheet}scores/", score="Study", name="Lore")
    scores = game.owner.patch(game.sheet, scores={"Sneak": 11}, version=read)["scores"]
    assert (scores["Fight"], scores["Sneak"]) == (12, 11)
    for name in ("fight", "Study"):
        assert game.owner.refused(game.sheet, "PATCH", scores={name: 7}, version=read) == (
            409,
            "stale_version",
        )


def test_the_referees_note_is_secret_until_revealed(game):
    game.gm.patch(game.sheet, gm_note="quokka")
    game.gm.patch(game.sheet, gm_note="quokka again", name="Robin")
    assert "quokka" not in json.dumps([game.owner.get(game.sheet), game.history(game.owner)])
    assert game.owner.refused(game.sheet, "PATCH", gm_note="") == (403, "forbidden")
    game.gm.post(f"{game.sheet}reveal-note/")
    assert "quokka again" in game.history(game.owner)[0]["text"]


def test_a_retired_or_handed_over_character_makes_no_check_for_the_old_player(game):
    game.owner.post(f"{game.sheet}retire/")
    assert game.refusal() == (422, "retired")
    game.owner.post(f"{game.sheet}restore/")
    game.owner.post(f"{game.sheet}hand-over/", to=game.other.member.id)
    assert (game.refusal(), game.target(game.other)) == ((403, "forbidden"), 10)


def test_a_route_of_the_other_game_answers_422_both_ways(game):
    gnosis = Table(prefix="Other ")
    there, wrong = scene(gnosis), (422, "wrong_system")
    assert gnosis.gm.refused(f"{gnosis.path}/characters/", name="Wren") == wrong
    assert gnosis.gm.refused(f"/scenes/{there}/checks/", character=1, score="Fight") == wrong
    assert gnosis.gm.refused(f"/scenes/{there}/checks/preview/", value=8) == wrong
    assert gnosis.gm.refused(f"/scenes/{there}/modifiers/", name="Fog") == wrong
    assert game.gm.refused(f"{game.path}/heroes/", name="Ash") == wrong
    assert game.gm.refused(f"/scenes/{game.scene}/rolls/", hero=1) == wrong
    assert game.gm.refused(f"/scenes/{game.scene}/circumstances/", name="Fog", tier=1) == wrong


def test_listing_characters_takes_no_more_queries_for_more(game, django_assert_max_num_queries):
    def look():
        game.gm.list(f"{game.path}/characters/")
        game.gm.browser.get(f"{game.path}/characters/")

    look()
    with CaptureQueriesContext(connection) as few:
        look()
    allowed = len(few)
    for _ in range(4):
        character(game, game.other)
    with django_assert_max_num_queries(allowed):
        look()
