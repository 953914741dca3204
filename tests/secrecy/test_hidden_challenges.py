"""An ambush: a challenge that the players learn of only when the GM says so."""

from tests.secrecy.looking import WORD, numbers, tellings, undo


def board(stage, person=None):
    """The names of the challenges and clocks that a player can find."""
    person = person or stage.other
    challenges = person.list(f"{stage.path}/challenges/")
    assert challenges == person.get(f"{stage.path}/")["challenges"]
    clocks = person.list(f"{stage.table.path}/clocks/")
    return [each["name"] for each in challenges], [each["name"] for each in clocks]


def ambush(stage, **fields):
    terms = {"pain": 7, "wedges": 4, "countdown_wedges": 6, "countdown_name": "Horns"}
    return f"/challenges/{stage.challenge(WORD, **terms | fields)}"


def test_it_and_its_clocks_are_nowhere_until_it_is_revealed(stage):
    path = ambush(stage, hidden=True)
    stage.gm.patch(f"{path}/", pain=8)
    stage.gm.post(f"/clocks/{stage.gm.get(f'{path}/')['effort']['id']}/fill/")
    assert board(stage) == ([], [])
    assert stage.other.send("GET", f"{path}/").status_code == 404
    assert not tellings(stage.table)
    for page in ("play", "display"):
        assert WORD not in stage.other.browser.get(f"{stage.table.path}/{page}/").text

    stage.gm.post(f"{path}/reveal/")
    assert board(stage) == ([WORD], [WORD, "Horns"])
    assert tellings(stage.table)
    assert stage.gm.refused(f"{path}/reveal/") == (422, "not_hidden")


def test_a_prepared_one_stays_hidden_when_its_scene_or_a_copy_starts(stage):
    ambush(stage, hidden=True)
    stage.gm.post(f"{stage.path}/end/")
    stage.id = stage.gm.post(f"{stage.path}/copy/")["id"]
    (copy,) = stage.gm.post(f"{stage.path}/start/")["challenges"]
    assert board(stage) == ([], [])
    stage.gm.post(f"/challenges/{copy['id']}/reveal/")
    assert board(stage) == ([WORD], [WORD, "Horns"])


def test_a_countdown_that_is_a_secret_of_its_own_outlasts_the_reveal(stage):
    path = ambush(stage, hidden=True, countdown_hidden=True)
    stage.gm.post(f"{path}/reveal/")
    assert board(stage) == ([WORD], [WORD])
    stage.gm.post(f"{path}/hide/")
    stage.gm.post(f"{path}/reveal/")
    assert board(stage) == ([WORD], [WORD])


def test_hiding_takes_back_its_entries_and_its_clocks_and_undo_gives_them_back(stage):
    path = ambush(stage)
    stage.gm.post(f"/clocks/{stage.gm.get(f'{path}/')['effort']['id']}/fill/")
    seen = numbers(stage.table, stage.other)
    assert len(stage.gm.get(f"{path}/hide/")["entries"]) == 2

    stage.gm.post(f"{path}/hide/")
    assert board(stage) == ([], [])
    assert not tellings(stage.table)
    assert stage.gm.refused(f"{path}/hide/") == (422, "no_change")

    undo(stage.table)
    assert board(stage) == ([WORD], [WORD, "Horns"])
    assert numbers(stage.table, stage.other) == seen


def test_a_lasting_clock_stays_in_view_and_never_names_it(stage):
    siege = stage.gm.post(f"{stage.table.path}/clocks/", name="Siege", wedges=2, kind="effort")["id"]
    path = f"/challenges/{stage.challenge('Siege', pain=5, clock=siege)}"
    stage.gm.post(f"{path}/hide/")
    stage.gm.patch(f"{path}/", name=WORD)
    stage.gm.post(f"/clocks/{siege}/fill/", amount=2)
    assert stage.gm.get(f"{path}/")["overcome"]
    assert board(stage) == ([], ["Siege"])
    assert not tellings(stage.table)


def test_a_clock_that_a_challenge_in_view_shares_stays(stage):
    path = ambush(stage)
    stage.challenge("The gate", pain=4, clock=stage.gm.get(f"{path}/")["effort"]["id"])
    stage.gm.post(f"{path}/hide/")
    assert board(stage) == (["The gate"], [WORD])


def test_to_a_players_roll_it_is_a_challenge_that_does_not_exist(stage):
    hidden = stage.challenge(WORD, pain=9, hidden=True)
    for action in ("rolls/", "rolls/preview/"):
        replies = [
            stage.owner.send("POST", f"{stage.path}/{action}", stage.body(challenge=challenge))
            for challenge in (hidden, hidden + 50)
        ]
        assert replies[0].status_code == 400
        assert replies[0].json() == replies[1].json()


def test_no_panel_picks_it_not_even_the_gms(stage):
    stage.challenge(WORD, pain=9, hidden=True)
    lock = stage.challenge("The lock", pain=3)
    for person in (stage.owner, stage.gm):
        assert person.get(f"/heroes/{stage.ash}/draft/")["challenge"] == lock


def test_the_gm_cannot_roll_against_it_as_the_card_would_name_it(stage):
    hidden = stage.challenge(WORD, pain=9, hidden=True)
    assert stage.refused(stage.gm, challenge=hidden)[0] == 400
