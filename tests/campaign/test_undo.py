import pytest

from campaign.recording.recorder import record
from heroes.models import Hero
from tests.support.heroes import draft, id_of
from tests.support.play import Stage

BLOCKED = (409, "undo_blocked")


@pytest.fixture
def stage(table):
    return Stage(table)


def undo_path(table, seq=None):
    return f"{table.path}/history/{seq or table.history()[0]['seq']}/undo/"


def test_a_roll_takes_its_steps_with_it_and_its_dice_stay_visible(stage, table):
    before = stage.hero()
    roll = stage.roll(5)
    stage.owner.post(f"/rolls/{roll['id']}/reroll/", faces={"power": [1], "precision": [1]})
    stage.owner.post(f"/rolls/{roll['id']}/settle/")
    path = undo_path(table, roll["entry"])
    assert [entry["kind"] for entry in stage.gm.get(path)["entries"]] == ["roll", "reroll", "roll_settled"]
    assert stage.owner.refused(path) == (403, "forbidden")
    undoing = stage.gm.post(path)
    assert stage.hero() == before
    entries = table.history(stage.other)[:4]
    assert [entry["undone"] for entry in entries] == [False, True, True, True]
    assert entries[-1]["data"]["card"]["total"] == 5
    assert stage.gm.refused(path) == stage.gm.refused(undo_path(table, undoing["seq"])) == BLOCKED


def test_another_heros_unrelated_roll_blocks_nothing(stage, table):
    stage.edge(1)
    first = stage.roll(5, strategy={"power": {"prop": stage.prop()}}, settle=True)
    stage.roll(
        5, hero=stage.bo, strategy={"power": {"circumstance": stage.circumstance()}}, settle_if_decided=True
    )
    stage.gm.post(undo_path(table, first["entry"]))
    assert stage.hero()["stress"] == 0


def test_what_a_later_entry_relied_on_is_blocked_until_that_is_undone(stage, table):
    sabre = stage.boon()
    purchase = undo_path(table)
    roll = stage.roll(30, strategy={"power": {"boon": sabre}})
    refusal = stage.gm.send("POST", purchase).json()
    assert (refusal["blocker"], "Slip past" in refusal["detail"]) == (roll["entry"], True)
    stage.gm.post(undo_path(table))
    stage.gm.post(purchase)
    assert stage.hero()["boons"] == []


def test_a_hidden_blocker_is_not_named_to_a_player(stage, table):
    hero = id_of(draft(table, stage.other, "Cy"))
    creation = undo_path(table)
    stage.gm.post(f"{table.path}/scenes/", title="The quokka's lair", heroes=[hero])
    refusal = stage.other.send("POST", creation).json()
    assert (refusal["code"], refusal["blocker"]) == ("undo_blocked", None)
    assert refusal["detail"] == "Only the GM can undo this now."


def test_an_action_between_the_steps_of_a_roll_can_be_reached(stage, table):
    roll = stage.roll(12, kind="maneuver", creates="Smoke", with_favor=True, max_favor=1)
    stage.gm.post(f"/heroes/{stage.ash}/favor/", amount=1)
    stage.owner.post(f"/rolls/{roll['id']}/settle/")
    assert stage.gm.refused(undo_path(table, roll["entry"])) == BLOCKED
    for seq in range(roll["entry"] + 2, roll["entry"] - 1, -1):
        stage.gm.post(undo_path(table, seq))
    assert (stage.hero()["favor"], stage.hero()["stress"]) == (3, 0)


def test_an_edit_conflicts_only_on_fields_that_changed_even_through_an_undo(stage, table):
    hero, opened = f"/heroes/{stage.ash}/", stage.hero()["version"]
    stage.gm.post(f"{hero}harm/", kind="blood", amount=4)
    renamed = stage.owner.patch(hero, name="Ember", version=opened)
    assert renamed["wounds"] == 1
    assert stage.gm.refused(hero, "PATCH", name="Cinder", version=opened) == (409, "stale_version")
    stage.owner.post(undo_path(table))
    assert stage.gm.refused(hero, "PATCH", name="Cinder", version=renamed["version"]) == (
        409,
        "stale_version",
    )
    assert stage.gm.patch(hero, trouble="Debts", version=renamed["version"])["trouble"] == "Debts"


def test_a_change_with_no_entry_is_an_error_and_is_not_saved(stage, table):
    with pytest.raises(RuntimeError, match="without an entry"), record(table.gm.member) as act:
        act.get(Hero, stage.ash).favor = 0
    assert stage.hero()["favor"] == 3
