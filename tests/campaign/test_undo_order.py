"""Undoing something that is not the latest action must break no rule, and be blocked by nothing unrelated."""

import pytest

from tests.campaign.test_undo import BLOCKED, undo_path
from tests.support.play import Stage


@pytest.fixture
def stage(table):
    return Stage(table)


@pytest.mark.parametrize("then", ["rolls", "helps", "leaves", "ends"])
def test_a_roll_is_not_reopened_after_what_would_have_settled_it(stage, table, then):
    roll = stage.roll(20)
    stage.owner.post(f"/rolls/{roll['id']}/settle/")
    settling = undo_path(table)
    {
        "rolls": lambda: stage.roll(20),
        "helps": lambda: stage.roll(20, stage.gm, hero=stage.bo, helpers=[stage.ash]),
        "leaves": lambda: stage.owner.post(f"{stage.path}/leave/", hero=stage.ash),
        "ends": lambda: stage.gm.post(f"{stage.path}/end/"),
    }[then]()
    assert stage.gm.refused(settling) == BLOCKED
    assert stage.gm.get(undo_path(table, roll["entry"]))["possible"]
    stage.gm.post(undo_path(table))
    stage.roll(20, hero=stage.bo)
    stage.gm.post(settling)
    assert stage.gm.get(f"/rolls/{roll['id']}/")["status"] == "open"


def test_first_aid_does_not_come_back_past_a_later_roll(stage, table):
    stage.gm.post(f"/heroes/{stage.ash}/harm/", kind="blood", amount=4)
    stage.next_scene()
    first, second = (stage.roll(20, settle=True) for _ in range(2))
    stage.roll(20, hero=stage.bo)
    assert stage.gm.refused(undo_path(table, first["entry"])) == BLOCKED
    for roll in (second, first):
        stage.gm.post(undo_path(table, roll["entry"]))
    assert len(stage.hero()["recoveries"]) == 1


def test_a_play_session_does_not_reopen_beside_the_next(table):
    session = table.gm.post(f"{table.path}/sessions/")["id"]
    table.gm.post(f"/sessions/{session}/end/")
    ending = undo_path(table)
    table.gm.post(f"{table.path}/sessions/")
    assert table.gm.refused(ending) == BLOCKED


def test_a_player_cannot_undo_their_way_into_a_hero_they_handed_over(stage, table):
    stage.owner.post(f"/heroes/{stage.ash}/props/", name="Rope", tier=1)
    claim = undo_path(table)
    stage.gm.post(f"/heroes/{stage.ash}/hand-over/", to=stage.other.member.id)
    assert stage.owner.refused(claim) == BLOCKED
    stage.gm.post(claim)


def test_a_former_gm_cannot_undo_what_they_did_as_gm(stage, table):
    seat = f"/members/{stage.other.member.id}/"
    stage.gm.patch(seat, role="gm")
    stage.other.post(f"/heroes/{stage.ash}/harm/", kind="stress", amount=1)
    harm = undo_path(table)
    stage.gm.patch(seat, role="player")
    assert stage.other.refused(harm) == (403, "forbidden")


def test_preparing_a_scene_blocks_only_the_undo_that_would_take_its_hero_away(stage, table):
    roll = stage.roll(12, settle=True)
    dice = stage.hero()["dice"]
    newcomer = stage.owner.post(f"{table.path}/heroes/", name="Cy", dice=dice)["id"]
    creation = undo_path(table)
    stage.gm.post(f"{table.path}/scenes/", title="Later", heroes=[stage.ash, newcomer])
    assert stage.gm.refused(creation) == BLOCKED
    stage.gm.post(undo_path(table, roll["entry"]))
    assert stage.hero()["stress"] == 0
