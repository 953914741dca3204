import pytest

from heroes.models import FavorLine, Hero, XpLine
from tests.campaign.test_undo import BLOCKED, undo_path
from tests.frameworks.cast import Game
from tests.support.play import Stage
from tests.transfer.files import exported, imported

MENDED = (409, "already_mended")


@pytest.fixture
def stage(table):
    return Stage(table)


@pytest.fixture
def ash(stage):
    return f"/heroes/{stage.ash}/"


def mend_path(table):
    return undo_path(table).replace("/undo/", "/mend/")


def total(model, hero, column="amount"):
    return sum(model.objects.filter(hero=hero).values_list(column, flat=True))


def test_a_mark_is_taken_back_in_one_entry_and_no_roll_is_lost(stage, table, ash):
    stage.gm.post(f"{ash}harm/", kind="stress")
    mark, mend, seq = undo_path(table), mend_path(table), table.history()[0]["seq"]
    roll = stage.roll(15, settle=True)
    assert stage.gm.get(mend)["effects"] == ["Ash's Stress goes from 2 to 1"]
    assert stage.owner.refused(mend) == (403, "forbidden")
    response = stage.gm.send("POST", mend)
    entry = response.json()
    assert (response.status_code, entry["seq"], entry["data"]) == (201, roll["entry"] + 1, {"mends": seq})
    assert entry["text"] == "Greta puts right “Ash takes 1 Stress”; Ash's Stress goes from 2 to 1."
    assert (entry["kind"], entry["scene"], entry["heroes"]) == ("mend", stage.id, [stage.ash])
    assert stage.hero()["stress"] == 1
    assert not any(each["undone"] for each in table.history())
    assert stage.gm.refused(mark) == BLOCKED


def test_it_is_done_once_unless_the_mend_is_undone(stage, table, ash):
    stage.gm.post(f"{ash}harm/", kind="stress")
    mark, mend = undo_path(table), mend_path(table)
    stage.gm.post(mend)
    assert stage.gm.refused(mend) == MENDED
    assert stage.gm.refused(mend_path(table)) == (422, "cannot_mend")
    stage.gm.post(undo_path(table))
    assert stage.gm.get(mend)["possible"]
    stage.gm.post(mark)
    assert stage.gm.refused(mend) == MENDED


def test_harm_that_overflowed_leaves_no_wound_and_earns_no_first_aid(stage, table, ash):
    stage.adjust(wounds=2)
    stage.gm.post(f"{ash}harm/", kind="blood", amount=4)
    stage.gm.post(mend_path(table))
    assert (stage.hero()["blood"], stage.hero()["wounds"]) == (0, 2)
    stage.gm.post(f"{stage.path}/end/")
    assert stage.hero()["recoveries"] == []


def test_a_mark_that_went_with_its_scene_takes_no_harm_out_of_the_next(stage, table, ash):
    stage.gm.post(f"{ash}harm/", kind="stress", amount=4)
    mend = mend_path(table)
    stage.next_scene()
    stage.gm.post(f"{ash}harm/", kind="stress", amount=2)
    assert stage.gm.get(mend)["effects"] == ["Ash's Trauma goes from 1 to 0"]
    stage.gm.post(mend)
    assert (stage.hero()["stress"], stage.hero()["trauma"]) == (2, 0)


def test_a_mark_that_was_taken_along_to_another_scene_is_mended_there(stage, table, ash):
    stage.gm.post(f"{ash}harm/", kind="stress", amount=4)
    mend = mend_path(table)
    cellar = stage.gm.post(f"{table.path}/scenes/", title="The cellar", start=True)["id"]
    stage.gm.post(f"/scenes/{cellar}/move/", hero=stage.ash)
    stage.gm.post(f"{stage.path}/end/")
    stage.gm.post(mend)
    assert (stage.hero()["stress"], stage.hero()["trauma"]) == (0, 0)


@pytest.mark.parametrize(("spent", "left"), [(0, 1), (2, 0), (3, 0)])
def test_an_award_is_taken_back_as_far_as_it_is_still_there(stage, table, ash, spent, left):
    stage.adjust(favor=-2)
    stage.gm.post(f"{ash}favor/", amount=3)  # The cap leaves 2 of these.
    mend = mend_path(table)
    for _ in range(spent):
        stage.owner.post(f"{ash}flashbacks/", text="Earlier.")
    said = stage.gm.post(mend)["text"]
    assert stage.hero()["favor"] == total(FavorLine, stage.ash) == left
    assert said.endswith("none of it was left to take back.") == (spent == 3)


def test_a_correction_is_reversed_within_the_limits_and_in_the_ledgers(stage, table, ash):
    xp = stage.hero()["xp"]
    stage.adjust(xp=7, favor=-3, trauma=1)
    mend = mend_path(table)
    stage.gm.post(f"{ash}favor/", amount=2)
    stage.gm.post(mend)
    hero = stage.hero()
    assert (hero["xp"], hero["favor"], hero["trauma"]) == (xp, 3, 0)
    assert (total(XpLine, stage.ash), total(FavorLine, stage.ash)) == (xp, 3)


def test_reserved_xp_and_logos_are_taken_back(stage, table, ash):
    stage.gm.post(f"{ash}reserves/", amount=5, reason="Training", name="Fencing")
    stage.gm.post(mend_path(table))
    assert (stage.hero()["reserves"], total(XpLine, stage.ash, "reserved")) == ([], 0)
    seat = f"/members/{stage.owner.member.id}/"
    held = stage.gm.get(seat)["logos"]
    stage.gm.post(f"{seat}logos/", amount=-1, reason="Oops")
    stage.gm.post(mend_path(table))
    assert stage.gm.get(seat)["logos"] == held


def test_wedges_are_taken_back_and_the_challenge_that_they_decided_reopens(stage, table):
    lock = f"/challenges/{stage.challenge(difficulty=10, wedges=4)}/"
    clock = f"/clocks/{stage.gm.get(lock)['effort']['id']}/"
    stage.gm.post(f"{clock}fill/", amount=3)
    mend = mend_path(table)
    stage.gm.post(f"{clock}fill/")
    assert stage.gm.get(lock)["status"] == "overcome"
    stage.gm.post(mend)
    assert (stage.gm.get(clock)["filled"], stage.gm.get(lock)["status"]) == (1, "open")


def test_a_mend_is_as_hidden_as_its_entry_and_a_public_one_names_no_secret(stage, table):
    doom = stage.gm.post(f"{table.path}/clocks/", name="Doom", wedges=4, hidden=True)["id"]
    tide = stage.gm.post(f"{table.path}/clocks/", name="Tide", wedges=2, runs_into=doom)["id"]
    stage.gm.post(f"/clocks/{doom}/fill/")
    assert stage.gm.post(mend_path(table))["hidden"]
    stage.gm.post(f"/clocks/{tide}/fill/", amount=3)
    assert not stage.gm.post(mend_path(table))["hidden"]
    assert [stage.gm.get(f"/clocks/{clock}/")["filled"] for clock in (tide, doom)] == [0, 0]
    assert "Doom" not in str(table.history(stage.owner))


def test_a_mend_and_its_undo_are_hidden_when_the_entry_that_they_quote_is(stage, table):
    doom = stage.gm.post(f"{table.path}/clocks/", name="Doom", wedges=4)["id"]
    tide = stage.gm.post(f"{table.path}/clocks/", name="Tide", wedges=2, runs_into=doom)["id"]
    stage.gm.post(f"/clocks/{tide}/fill/", amount=3)
    mend = mend_path(table)
    stage.gm.post(f"/clocks/{doom}/fill/", amount=-1)
    assert "Doom" in stage.gm.post(mend)["text"]
    stage.gm.post(undo_path(table))
    stage.gm.post(f"/clocks/{doom}/hide/")
    assert "Doom" not in str(table.history(stage.owner))


@pytest.mark.parametrize("what", ["purchase", "roll", "start of a scene"])
def test_anything_else_is_refused(stage, table, what):
    if what == "purchase":
        stage.boon()
    elif what == "roll":
        stage.roll(5, settle=True)
    assert stage.gm.refused(mend_path(table)) == (422, "cannot_mend")
    assert stage.gm.get(mend_path(table))["possible"] is False
    assert stage.gm.refused(f"{table.path}/history/999/mend/") == (404, "not_found")


def test_markers_and_wedges_are_taken_back_in_adventure_frameworks(db):
    game = Game()
    game.owner.post(f"{game.sheet}markers/", marker="trouble", amount=2)
    markers = mend_path(game)
    game.owner.post(f"{game.sheet}markers/", marker="trouble")
    clock = game.gm.post(f"{game.path}/clocks/", name="Tide", wedges=4)["id"]
    game.gm.post(f"/clocks/{clock}/fill/", amount=2)
    game.gm.post(mend_path(game))
    assert game.gm.post(markers)["data"]["character"] == game.wren
    assert (game.gm.get(game.sheet)["markers"]["trouble"], game.gm.get(f"/clocks/{clock}/")["filled"]) == (
        1,
        0,
    )


def test_an_imported_campaign_blocks_and_mends_as_its_original_does(stage, table, ash):
    stage.gm.post(f"{ash}harm/", kind="stress")
    mended = stage.gm.post(mend_path(table))["data"]["mends"]
    stage.adjust(wounds=1)
    wound = table.history()[0]["seq"]
    stage.gm.post(f"{ash}harm/", kind="blood")
    stage.roll(20)
    imported(stage.gm, exported(stage.gm, table.path))
    copy = Hero.objects.filter(name="Ash").latest("id")
    history = f"/campaigns/{copy.campaign_id}/history"
    assert stage.gm.refused(f"{history}/{mended}/mend/") == MENDED
    assert stage.gm.refused(f"{history}/{wound}/undo/") == BLOCKED
    stage.gm.post(f"{history}/{wound + 1}/undo/")
    stage.gm.post(f"{history}/{wound}/mend/")
    copy.refresh_from_db()
    assert (copy.wounds, copy.blood, stage.hero()["wounds"], stage.hero()["blood"]) == (0, 0, 1, 1)
