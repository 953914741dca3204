"""An entry is blocked only by a later one that used a column which it wrote, or needs a row that it made."""

import pytest

from campaign.models import Entry
from campaign.recording.recorder import record
from heroes.models import Hero
from tests.campaign.test_undo import BLOCKED, undo_path
from tests.frameworks.cast import Game
from tests.support.play import Stage

STALE = (409, "stale_version")


@pytest.fixture
def stage(table):
    return Stage(table)


@pytest.fixture
def ash(stage):
    return f"/heroes/{stage.ash}/"


def test_stress_is_undone_past_an_edit_of_the_notes_and_a_new_prop(stage, table, ash):
    stage.gm.post(f"{ash}harm/", kind="stress")
    mark = undo_path(table)
    stage.owner.patch(ash, notes="Owes the ferryman")
    stage.owner.post(f"{ash}props/", name="Rope", tier=1)
    stage.gm.post(mark)
    hero = stage.hero()
    assert (hero["stress"], hero["notes"], len(hero["props"])) == (0, "Owes the ferryman", 1)


def test_a_trouble_is_undone_past_a_mark_of_blood(stage, table, ash):
    was = stage.hero()["trouble"]
    stage.owner.patch(ash, trouble="Debts")
    edit = undo_path(table)
    stage.gm.post(f"{ash}harm/", kind="blood")
    stage.owner.post(edit)
    assert (stage.hero()["trouble"], stage.hero()["blood"]) == (was, 1)


@pytest.mark.parametrize("settling", [{}, {"settle": True}, {"settle_if_decided": True}])
def test_a_new_name_for_the_scene_or_the_campaign_is_undone_past_a_roll(stage, table, settling):
    stage.gm.patch(f"{stage.path}/", title="The wrong gate")
    scene = undo_path(table)
    stage.gm.patch(f"{table.path}/", name="The Wrong Road")
    campaign = undo_path(table)
    roll = stage.roll(5, **settling)
    stage.gm.post(scene)
    stage.gm.post(campaign)
    assert stage.gm.get(f"{stage.path}/")["title"] == "The gate"
    assert stage.gm.get(f"{table.path}/")["name"] == "The Salt Road"
    assert stage.gm.get(f"/rolls/{roll['id']}/") == roll


def test_the_end_of_a_scene_is_undone_past_a_new_prop(stage, table, ash):
    stage.gm.post(f"{ash}harm/", kind="blood", amount=4)
    stage.gm.post(f"{stage.path}/end/")
    ending = undo_path(table)
    stage.owner.post(f"{ash}props/", name="Rope", tier=1)
    stage.gm.post(ending)
    hero = stage.hero()
    assert (hero["scene"], hero["blood"], hero["recoveries"], len(hero["props"])) == (stage.id, 3, [], 1)


def test_favor_that_was_awarded_and_then_spent_blocks(stage, table, ash):
    stage.adjust(favor=-3)
    stage.gm.post(f"{ash}favor/")
    award = undo_path(table)
    stage.owner.post(f"{ash}flashbacks/", text="I bribed the guard.")
    assert stage.gm.refused(award) == BLOCKED


def test_favor_that_a_roll_only_looked_at_for_its_choices_does_not_block(stage, table, ash):
    stage.adjust(favor=-3)
    stage.gm.post(f"{ash}favor/")
    award = undo_path(table)
    assert stage.roll(5, settle_if_decided=True)["status"] == "open"
    stage.gm.post(award)


def test_a_column_that_was_only_read_blocks(stage, table, ash):
    stage.adjust(wounds=1)
    wound = undo_path(table)
    assert stage.roll(20)["disadvantage"] == 1
    assert stage.gm.refused(wound) == BLOCKED


def test_a_column_that_was_set_to_what_it_held_blocks(stage, table, ash):
    stage.gm.post(f"{ash}take-out/")
    stage.gm.post(f"{ash}bring-back/")
    return_to_play = undo_path(table)
    stage.gm.post(f"{stage.path}/end/")
    assert stage.gm.refused(return_to_play) == BLOCKED


def test_what_one_hero_of_a_roll_used_does_not_count_for_the_other(stage, table):
    stage.gm.post(f"/heroes/{stage.bo}/harm/", kind="stress")
    mark = undo_path(table)
    stage.roll(15, stage.gm, helpers=[stage.bo], settle=True)
    assert (stage.hero()["stress"], stage.hero(stage.bo)["stress"]) == (1, 1)
    stage.gm.post(mark)


def test_a_column_that_queries_filter_on_blocks_without_being_looked_at(stage, table):
    clock = stage.gm.post(f"{table.path}/clocks/", name="Doom", wedges=4, hidden=True)["id"]
    stage.gm.post(f"/clocks/{clock}/reveal/")
    reveal = undo_path(table)
    stage.gm.post(f"{table.path}/clocks/", name="Tide", wedges=4, runs_into=clock)
    assert stage.gm.refused(reveal) == BLOCKED


def test_an_entry_stored_without_its_reads_relies_on_whole_rows(stage, table, ash):
    stage.gm.post(f"{ash}harm/", kind="stress")
    mark = undo_path(table)
    stage.owner.patch(ash, notes="Owes the ferryman")
    Entry.objects.update(reads=None)
    assert stage.gm.refused(mark) == BLOCKED


def test_an_action_notes_what_is_read_but_not_what_is_peeked_at(stage, table):
    with record(table.gm.member) as act:
        hero = act.get(Hero, stage.ash)
        hero.blood = hero.favor
        entry = act.log("narration", f"{hero.peek('name')} bleeds.")
    assert entry.reads == [{"row": hero.key, "columns": ["blood", "favor"]}]
    Hero.objects.update(trouble="Debts")
    hero.refresh_from_db(fields=["trouble"])
    assert (hero.name, hero.trouble) == ("Ash", "Debts")


def test_the_version_never_blocks_and_still_guards_open_forms(stage, table, ash):
    first = stage.hero()["version"]
    stage.owner.patch(ash, trouble="Debts")
    trouble = undo_path(table)
    shown = stage.owner.patch(ash, notes="Owes the ferryman")["version"]
    notes = undo_path(table)
    stage.owner.post(trouble)
    assert stage.gm.refused(ash, "PATCH", notes="Overwritten", version=first) == STALE
    assert stage.gm.refused(ash, "PATCH", trouble="Debts and more", version=shown) == STALE
    stage.gm.patch(ash, trouble="Pride", version=stage.hero()["version"])
    stage.gm.post(undo_path(table))
    stage.owner.post(notes)
    assert stage.hero()["version"] == first


def test_a_player_cannot_undo_their_edit_of_a_hero_that_they_handed_over(stage, table, ash):
    stage.owner.patch(ash, notes="Owes the ferryman")
    edit = undo_path(table)
    stage.gm.post(f"{ash}hand-over/", to=stage.other.member.id)
    assert stage.owner.refused(edit) == BLOCKED
    stage.gm.post(edit)


def test_a_player_cannot_undo_their_edit_of_a_page_that_is_now_hidden(table):
    page = f"/notes/{table.gm.post(f'{table.path}/notes/', title='The inn', text='Warm.')['id']}/"
    table.owner.patch(page, text="Cold.")
    edit = undo_path(table)
    table.gm.post(f"{page}hide/")
    assert table.owner.send("POST", edit).status_code in (404, 409)
    assert table.gm.get(page)["text"] == "Cold."


def test_a_marker_is_undone_past_other_changes_to_the_sheet_by_whoever_plays_it(db):
    game = Game()
    game.owner.post(f"{game.sheet}markers/", marker="trouble")
    mark = undo_path(game)
    game.owner.patch(game.sheet, description="Quick.")
    game.owner.post(f"{game.sheet}markers/", marker="resolve")
    assert game.owner.get(mark)["possible"]
    game.gm.post(f"{game.sheet}hand-over/", to=game.other.member.id)
    assert game.owner.refused(mark) == BLOCKED
    game.gm.post(mark)
    assert game.gm.get(game.sheet)["markers"] == {"trouble": 0, "resolve": 1, "destruction": 0}
