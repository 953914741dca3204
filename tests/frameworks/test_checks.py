import json

import pytest

from tests.frameworks.cast import character, scene

FOG = {"name": "Fog", "kind": "penalty"}


def undo(game, person, seq):
    return person.send("POST", f"{game.path}/history/{seq}/undo/").status_code


def test_a_check_gives_its_target_total_margin_and_chance(game):
    check = game.check(modifiers=["style", "crouch"], custom=[FOG], faces=[3, 3, 4], intent="Parry")
    told = [check[name] for name in ("target", "total", "margin", "success", "chance", "typed")]
    assert told == [12, 10, 2, True, 160 / 216, True]
    assert game.other.get(f"/checks/{check['id']}/") == check == game.other.list(game.checks)[0]
    entry = game.history(game.other)[0]
    assert (entry["kind"], entry["scene"], entry["data"]["character"]) == ("check", game.scene, game.wren)
    assert entry["text"] == (
        "Wren, for “Parry”, checks Fight 10 (Style cancels Fog, +2 for Crouch) "
        "and rolls 10 against 12, a success by 2."
    )


def test_no_total_succeeds_or_fails_by_itself(game):
    game.owner.patch(game.sheet, scores={"Fight": 20, "Study": 2})
    assert game.check(faces=[6, 6, 6])["success"]
    assert not game.check(score="Study", faces=[1, 1, 1])["success"]


@pytest.mark.parametrize("typed", ["3 4 5", "3,4,5", " 3, 4, 5 "])
def test_real_dice_are_read_as_people_type_them(game, typed):
    assert game.owner.browser.post(f"/do{game.checks}", game.body(faces=typed)).json()["faces"] == [3, 4, 5]


def test_the_server_rolls_three_six_sided_dice(game):
    checks = [game.check() for _ in range(8)]
    faces = [face for check in checks for face in check["faces"]]
    assert (len(faces), checks[0]["typed"]) == (24, False)
    assert len(set(faces)) > 1
    assert set(faces) <= set(range(1, 7))


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ({"modifiers": ["lucky"]}, (400, "invalid")),
        ({"privileges": ["flurry"]}, (400, "invalid")),
        ({"score": "Swim"}, (400, "invalid")),
        ({"custom": [{"name": "Fog", "kind": "both"}]}, (400, "invalid")),
        ({"range": {"keyword": "close"}}, (400, "invalid")),
        ({"modifiers": ["smaller", "larger"]}, (422, "opposite_modifiers")),
        ({"modifiers": ["negative", "positive"]}, (422, "opposite_modifiers")),
        ({"modifiers": ["short"], "range": {"keyword": "close", "areas": 5}}, (422, "opposite_modifiers")),
        ({"range": {"keyword": "close", "areas": 9}}, (422, "out_of_range")),
        ({"modifiers": ["burdened"]}, (422, "not_movement")),
        ({"modifiers": ["cover"], "privileges": ["target"]}, (422, "privilege_unavailable")),
        ({"privileges": ["target", "burst"]}, (422, "privilege_unavailable")),
        ({"modifiers": ["style"], "privileges": ["burst", "charge"]}, (422, "no_guard")),
        ({"parts": [{"score": "Fight"}]}, (422, "not_furious")),
        ({"privileges": ["charge"], "parts": [{"score": "Move"}] * 2}, (422, "too_many_checks")),
        ({"faces": [3, 4]}, (422, "wrong_faces")),
        ({"faces": [3, 4, 7]}, (422, "wrong_faces")),
        ({"privileges": ["burst"], "parts": [{"score": "Fight", "faces": [0, 1, 2]}]}, (422, "wrong_faces")),
        ({"waived": ["shaken"]}, (403, "forbidden")),
        ({"character": None, "value": 9}, (403, "forbidden")),
        ({"against": {"value": 9}}, (403, "forbidden")),
    ],
    ids=str,
)
def test_bad_input_gets_a_reason_and_changes_nothing(game, body, answer):
    assert game.refusal(**body) == answer


def test_a_modifier_that_is_sent_and_automatic_counts_once(game):
    game.owner.patch(game.sheet, markers={"resolve": 2})
    game.gm.post(game.modifiers, modifier="shaken")
    sent = ["shaken", "close", "style", "crouch"]
    check = game.check(modifiers=sent, range={"keyword": "close", "areas": 4})
    assert (check["bonuses"], check["penalties"], check["target"]) == (2, 2, 10)


def test_the_referee_waives_for_one_check_or_for_the_scene(game):
    game.owner.patch(game.sheet, markers={"destruction": 2})
    fog = game.gm.post(game.modifiers, **FOG)["id"]
    assert game.target(game.gm, waived=["wounded"]) == 8
    assert game.target(game.gm, waived=["wounded"], waived_placed=[fog]) == 10
    assert "Wounded waived, Fog waived" in game.history()[0]["text"]
    game.gm.post(f"/modifiers/{fog}/remove/")
    assert game.target() == 8
    game.gm.post(game.modifiers, modifier="wounded", waived=True, character=game.wren)
    assert game.target() == 10


def test_a_scenes_modifier_reaches_only_its_scene_and_its_character(game):
    bram = character(game, game.other, "Bram")
    game.gm.post(game.modifiers, name="High ground", kind="bonus", character=bram)
    game.gm.post(f"/scenes/{scene(game)}/modifiers/", **FOG)
    assert (game.target(), game.target(game.other, character=bram)) == (10, 8)


def test_a_copied_scene_has_its_modifiers(game):
    game.gm.post(game.modifiers, **FOG)
    copy = game.gm.post(f"/scenes/{game.scene}/copy/")["id"]
    assert [placed["name"] for placed in game.gm.list(f"/scenes/{copy}/modifiers/")] == ["Fog"]


def test_opposites_cannot_both_be_placed(game):
    game.gm.post(game.modifiers, modifier="negative")
    assert game.gm.refused(game.modifiers, modifier="positive") == (422, "opposite_modifiers")
    waiting = game.gm.post(game.modifiers, modifier="positive", hidden=True)["id"]
    assert game.gm.refused(f"/modifiers/{waiting}/reveal/") == (422, "opposite_modifiers")


def test_a_hidden_modifier_sways_nothing_until_it_is_revealed(game):
    smoke = game.gm.post(game.modifiers, name="Quokka smoke", hidden=True)["id"]
    game.gm.post(f"/scenes/{scene(game, start=False)}/modifiers/", name="Quokka den")
    assert game.target() == game.target(game.gm) == 10
    assert "Quokka" not in json.dumps([game.owner.list(game.modifiers), game.history(game.owner)])
    game.gm.post(f"/modifiers/{smoke}/reveal/")
    assert game.target() == 8


def test_a_burst_is_one_action_and_spends_the_guard_until_the_next_turn(game):
    entries = len(game.history())
    parts = [{"score": "Fight", "faces": [6, 6, 6]}, {"score": "Fight"}]
    burst = game.check(privileges=["burst"], faces=[1, 1, 1], parts=parts)
    assert [check["target"] for check in (burst, *burst["parts"])] == [8, 8, 8]
    assert (burst["parts"][0]["margin"], burst["parts"][1]["typed"]) == (-10, False)
    assert (len(game.history()), game.owner.get(game.sheet)["guard"]) == (entries + 1, False)
    assert game.refusal(privileges=["sundry"]) == (422, "no_guard")
    assert game.target(privileges=["target"]) == 8
    assert game.owner.post(f"{game.sheet}guard/")["guard"]
    assert game.target(privileges=["sundry"]) == 8


def test_the_guard_returns_with_a_new_scene(game):
    game.check(privileges=["burst"])
    game.gm.post(f"/scenes/{game.scene}/end/")
    assert game.refusal() == (422, "scene_not_running")
    assert not game.owner.get(game.sheet)["guard"]
    game.checks = f"/scenes/{scene(game)}/checks/"
    assert game.owner.get(game.sheet)["guard"]
    game.check(privileges=["burst"])
    assert game.refusal(privileges=["burst"]) == (422, "no_guard")


def test_a_charge_is_a_penalty_on_both_checks_and_burdened_only_on_the_move(game):
    game.owner.patch(game.sheet, burdened=True)
    charge = {"privileges": ["charge"], "parts": [{"score": "Move"}]}
    assert game.refusal(**charge) == (422, "privilege_unavailable")
    check = game.check(modifiers=["style"], **charge)
    assert (check["target"], check["parts"][0]["target"]) == (10, 7)


def test_each_weapon_of_a_sundry_can_have_its_own_range(game):
    parts = [{"score": "Fight", "range": {"keyword": "short", "areas": 5}}]
    check = game.check(
        modifiers=["style"], privileges=["sundry"], range={"keyword": "close", "areas": 5}, parts=parts
    )
    assert (check["target"], check["parts"][0]["target"]) == (8, 10)


def test_the_preview_agrees_with_the_check_and_says_why_a_privilege_is_closed(game):
    body, entries = game.body(modifiers=["style"], privileges=["burst"]), len(game.history())
    preview = game.owner.post(f"{game.checks}preview/", **body)
    assert [claim["possible"] for claim in preview.pop("claimable")] == [True, True, False, False]
    assert (len(game.history()), game.owner.get(game.sheet)["guard"]) == (entries, True)
    assert preview.items() <= game.owner.post(game.checks, **body).items()


def test_an_opponent_checks_from_a_bare_score(game):
    game.gm.post(game.modifiers, **FOG)
    check = game.gm.post(game.checks, opponent="A sentry", value=11, faces=[3, 3, 3])
    assert (check["character"], check["name"], check["target"], check["margin"]) == (None, "A sentry", 9, 0)


@pytest.mark.parametrize(
    ("theirs", "winner"), [([5, 5, 1], "first"), ([4, 4, 2], "draw"), ([3, 3, 3], "second")]
)
def test_the_higher_margin_wins_a_contest_even_if_both_fail(game, theirs, winner):
    contest = game.check(game.gm, faces=[4, 4, 4], against={"value": 8, "faces": theirs})
    assert (contest["success"], contest["against"]["success"], contest["winner"]) == (False, False, winner)


def test_a_hidden_check_is_for_its_players_until_it_is_revealed(game):
    check = game.check(hidden=True, intent="quokka")
    assert "quokka" in game.history(game.owner)[0]["text"]
    assert "quokka" not in json.dumps([game.history(game.other), game.other.list(game.checks)])
    assert game.other.send("GET", f"/checks/{check['id']}/").status_code == 404
    game.gm.post(f"/checks/{check['id']}/reveal/")
    assert "quokka" in game.history(game.other)[0]["text"]


def test_only_the_referee_undoes_a_check_and_the_guard_comes_back(game):
    first = game.check(privileges=["burst"])["entry"]
    game.check(game.other, character=character(game, game.other, "Bram"))
    assert (undo(game, game.owner, first), undo(game, game.gm, first)) == (403, 201)
    assert game.owner.get(game.sheet)["guard"]


def test_a_modifier_that_a_check_counted_cannot_be_undone_from_under_it(game):
    game.gm.post(game.modifiers, **FOG)
    placing = game.history()[0]["seq"]
    game.check()
    assert undo(game, game.gm, placing) == 409


def test_an_old_check_keeps_its_names(game):
    check = game.check()
    game.owner.patch(game.sheet, name="Robin")
    game.owner.post(f"{game.sheet}scores/", score="Fight", name="Brawl")
    assert game.owner.get(f"/checks/{check['id']}/") == check


def test_with_no_scene_running_a_check_opens_one(game):
    game.gm.post(f"/scenes/{game.scene}/end/")
    assert game.owner.refused(f"{game.path}/checks/", **game.body(faces=[7])) == (422, "wrong_faces")
    opened = game.owner.post(f"{game.path}/checks/", **game.body())["scene"]
    assert opened != game.scene
    assert game.owner.post(f"{game.path}/checks/", **game.body())["scene"] == opened


def test_undo_does_not_bring_a_modifier_back_beside_its_opposite(game):
    negative = game.gm.post(game.modifiers, modifier="negative")
    game.gm.post(f"/modifiers/{negative['id']}/remove/")
    removal = f"{game.path}/history/{game.history()[0]['seq']}/undo/"
    game.gm.post(game.modifiers, modifier="positive")
    assert game.gm.refused(removal) == (409, "undo_blocked")
