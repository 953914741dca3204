"""A scene names its place and its cast, and its challenges are made from pages."""

import pytest

from tests.scene_pages.world import COVER, TERMS, appearances, can_fetch, give_picture, write
from tests.secrecy.looking import WORD, numbers, tellings, undo
from tests.support.table import Table
from tests.transfer.files import exported, imported


def named(person, path):
    scene = person.get(f"{path}/")
    return scene["place_note"], scene["cast_notes"]


def cover(person, path):
    return [(each["name"], each["tier"]) for each in person.get(f"{path}/")["circumstances"]]


@pytest.mark.parametrize("system", ["gnosis", "frameworks"])
def test_a_scene_names_its_pages_and_appears_on_them_once_it_starts(db, system):
    table = Table(system)
    mill, reeve = write(table, "The mill"), write(table, "The Reeve")
    scene = table.gm.post(f"{table.path}/scenes/", title="Dusk", place_note=mill, cast_notes=[reeve])["id"]
    assert (appearances(table.gm, reeve), appearances(table.other, reeve)) == (["Dusk"], [])
    table.gm.post(f"/scenes/{scene}/start/")
    assert named(table.other, f"/scenes/{scene}") == (mill, [reeve])
    assert table.other.list(f"/notes/{mill}/appearances/") == [
        {"scene": scene, "title": "Dusk", "status": "running", "role": "place", "challenges": []}
    ]


def test_a_player_learns_of_neither_a_secret_page_nor_a_hidden_link(stage):
    table = stage.table
    lair, reeve = write(table, WORD, hidden=True), write(table, "The Reeve")
    before, seen = stage.other.get(f"{stage.path}/"), numbers(table, stage.other)
    stage.gm.patch(f"{stage.path}/", place_note=lair, cast_notes=[reeve], hidden_notes=[reeve])
    assert stage.other.get(f"{stage.path}/") == before
    assert numbers(table, stage.other) == seen
    assert appearances(stage.other, reeve) == []

    stage.gm.post(f"{stage.path}/notes/", note=reeve, hidden=False)
    stage.gm.post(f"/notes/{lair}/reveal/", to=[stage.owner.member.id])
    assert named(stage.other, stage.path) == (None, [reeve])
    assert named(stage.owner, stage.path) == (lair, [reeve])
    assert not tellings(table)


def test_each_part_is_replaced_alone(stage):
    mill, ford, reeve, cat = (write(stage.table, title) for title in ("Mill", "Ford", "Reeve", "Cat"))
    stage.gm.patch(f"{stage.path}/", place_note=mill, cast_notes=[reeve, cat])
    stage.gm.patch(f"{stage.path}/", place_note=ford)
    assert named(stage.gm, stage.path) == (ford, [reeve, cat])
    stage.gm.patch(f"{stage.path}/", cast_notes=[cat])
    assert named(stage.gm, stage.path) == (ford, [cat])
    stage.gm.patch(f"{stage.path}/", place_note=None)
    stage.gm.post(f"{stage.path}/notes/", note=reeve)
    stage.gm.post(f"{stage.path}/notes/remove/", note=cat)
    assert named(stage.gm, stage.path) == (None, [reeve])
    stage.gm.delete(f"/notes/{reeve}/")
    assert named(stage.gm, stage.path) == (None, [])


def test_bad_input_changes_nothing(stage):
    reeve = write(stage.table, "The Reeve")
    for body in ({"place_note": 999}, {"cast_notes": [reeve, 999]}, {"hidden_notes": [reeve]}):
        assert stage.gm.refused(f"{stage.path}/", "PATCH", **body)[0] == 400
    assert stage.gm.refused(f"{stage.path}/notes/remove/", note=reeve)[0] == 400
    for body in ({"note": reeve}, {"note": 999, "pain": 4}, {"pain": 4}):
        assert stage.gm.refused(f"{stage.path}/challenges/", **body)[0] == 400


def test_a_place_brings_its_circumstances_once_and_one_undo_takes_them(stage):
    mill = write(stage.table, "The mill", kind="place", circumstances=COVER)
    for _ in range(2):
        stage.gm.post(f"{stage.path}/notes/", note=mill, role="place")
    assert cover(stage.gm, stage.path) == [("Fog", 2), ("Trapdoor", 1)]
    assert cover(stage.other, stage.path) == [("Fog", 2)]
    assert stage.table.history(stage.other)[0]["text"].endswith("the place brings 1 Circumstance.")
    undo(stage.table)
    assert (cover(stage.gm, stage.path), named(stage.gm, stage.path)) == ([], (None, []))


def test_a_hidden_place_brings_them_hidden(stage):
    mill = write(stage.table, "The mill", kind="place", circumstances=COVER)
    stage.gm.post(f"{stage.path}/notes/", note=mill, role="place", hidden=True)
    assert (len(cover(stage.gm, stage.path)), cover(stage.other, stage.path)) == (2, [])


def test_a_prepared_scene_that_moves_leaves_the_old_places_circumstances(table):
    mill, ford = write(table, "The mill", kind="place", circumstances=COVER), write(table, "The ford")
    path = f"/scenes/{table.gm.post(f'{table.path}/scenes/', title='Dusk', place_note=mill)['id']}"
    copy = f"/scenes/{table.gm.post(f'{path}/copy/')['id']}"
    table.gm.post(f"{path}/circumstances/", name="Rain", tier=1)
    table.gm.patch(f"{path}/", place_note=ford)
    assert cover(table.gm, path) == [("Rain", 1)]
    assert (named(table.gm, copy), len(cover(table.gm, copy))) == ((mill, []), 2)


def test_a_page_gives_a_challenge_its_defaults(stage):
    reeve = write(stage.table, "The Reeve", opposition=TERMS)
    made = stage.gm.post(f"{stage.path}/challenges/", note=reeve)
    assert {name: made[name] for name in TERMS} == TERMS
    assert (made["name"], made["note"], made["note_hidden"]) == ("The Reeve", reeve, False)
    own = stage.gm.post(f"{stage.path}/challenges/", note=reeve, difficulty=18, wedges=None, risk="safe")
    terms = [own[name] for name in ("pain", "difficulty", "wedges", "risk", "scale")]
    assert terms == [None, 18, None, "safe", "punching_up"]


def test_a_secret_pages_portrait_shows_with_its_challenge_and_the_page_does_not(stage):
    reeve = write(stage.table, "The Reeve", opposition=TERMS, hidden=True)
    path = f"/challenges/{stage.gm.post(f'{stage.path}/challenges/', note=reeve, hidden=True)['id']}"
    picture = give_picture(stage.table, reeve)
    assert not can_fetch(stage.other, picture)
    stage.gm.post(f"{path}/reveal/")
    seen = stage.other.get(f"{path}/")
    assert (seen["image"], seen["note"]) == (picture, None)
    assert can_fetch(stage.other, picture)
    assert stage.other.send("GET", f"/notes/{reeve}/").status_code == 404


def test_a_masked_rider_is_not_the_reeve_until_the_gm_says_so(stage):
    reeve = write(stage.table, "The Reeve", opposition=TERMS)
    picture = give_picture(stage.table, reeve)
    rider = stage.challenge("A masked rider", note=reeve)
    roll = stage.roll(challenge=rider, settle=True)

    def known(person):
        seen = person.get(f"/challenges/{rider}/")
        rolls = [(each["id"], each["outcome"]) for each in person.list(f"/notes/{reeve}/rolls/")]
        return seen["note"], seen["image"], appearances(person, reeve), rolls

    assert known(stage.other) == (None, None, [], [])
    assert "note_hidden" not in stage.other.get(f"/challenges/{rider}/")
    assert appearances(stage.gm, reeve) == ["The gate"]
    stage.gm.patch(f"/challenges/{rider}/", note_hidden=False)
    assert known(stage.other) == (reeve, picture, ["The gate"], [(roll["id"], roll["outcome"])])
    undo(stage.table)
    assert known(stage.other) == (None, None, [], [])


def test_rolls_outlast_their_challenge_and_a_hidden_roll_stays_hidden(stage):
    reeve = write(stage.table, "The Reeve", opposition=TERMS | {"risk": "safe", "wedges": 12})
    guards = stage.challenge("The Reeve's guards", note=reeve)
    stage.roll(challenge=guards, settle=True)
    stage.roll(challenge=guards, settle=True, hidden=True)
    stage.gm.post(f"/challenges/{guards}/remove/")
    assert [len(person.list(f"/notes/{reeve}/rolls/")) for person in (stage.gm, stage.other)] == [2, 1]
    assert appearances(stage.other, reeve) == ["The gate"]


def test_it_all_comes_through_an_export(stage):
    mill, reeve = write(stage.table, "The mill"), write(stage.table, "The Reeve", opposition=TERMS)
    picture = give_picture(stage.table, reeve)
    stage.gm.patch(f"{stage.path}/", place_note=mill, cast_notes=[reeve], hidden_notes=[mill])
    stage.gm.post(f"{stage.path}/challenges/", note=reeve, hidden=True)
    stage.gm.post(f"/notes/{reeve}/show/", picture=picture)

    path = imported(stage.gm, exported(stage.gm, stage.table.path))
    mill, reeve = sorted(stage.gm.list(f"{path}/notes/"), key=lambda page: page["id"])
    (scene,) = stage.gm.list(f"{path}/scenes/")
    (challenge,) = scene["challenges"]
    assert [scene[part] for part in ("cast_notes", "hidden_notes")] == [[reeve["id"]], [mill["id"]]]
    assert (challenge["note"], challenge["image"], challenge["hidden"]) == (reeve["id"], reeve["image"], True)
    shown = stage.gm.list(f"{path}/history/", kind="shown")[0]["data"]["showing"]
    assert stage.gm.get(f"/showings/{shown}/")["picture"] == reeve["image"] != picture
    assert not stage.gm.post(f"/challenges/{challenge['id']}/reveal/")["effort"]["hidden"]
