"""Nothing prepared shows before its scene starts."""

import pytest

from tests.secrecy.looking import WORD, tellings, undo


@pytest.fixture
def later(table):
    return table.gm.post(f"{table.path}/scenes/", title="Later")["id"]


def clocks(table):
    return [(each["name"], each["scene"]) for each in table.other.list(f"{table.path}/clocks/")]


@pytest.mark.parametrize("from_the_first", [True, False])
def test_a_lasting_clock_waits_for_its_scene_and_then_outlasts_it(table, later, from_the_first):
    made = table.gm.post(f"{table.path}/clocks/", name=WORD, wedges=4, scene=later, lasting=from_the_first)
    assert table.gm.patch(f"/clocks/{made['id']}/", lasting=True)["lasting"]
    table.gm.post(f"/clocks/{made['id']}/fill/")
    assert (clocks(table), tellings(table)) == ([], [])
    assert WORD not in table.other.browser.get(f"{table.path}/display/").content.decode()
    table.gm.post(f"/scenes/{later}/start/")
    table.gm.post(f"/scenes/{later}/end/")
    assert clocks(table) == [(WORD, None)]


def test_it_is_copied_and_discarded_with_its_scene(table, later):
    table.gm.post(f"{table.path}/clocks/", name=WORD, wedges=4, scene=later, lasting=True)
    copy = table.gm.post(f"/scenes/{later}/copy/")["id"]
    table.gm.delete(f"/scenes/{later}/")
    assert clocks(table) == []
    table.gm.post(f"/scenes/{copy}/start/")
    assert clocks(table) == [(WORD, None)]
    undo(table)
    assert clocks(table) == []


def test_in_a_running_scene_it_lasts_at_once(table, stage):
    table.gm.post(f"{table.path}/clocks/", name="War", wedges=4, scene=stage.id, lasting=True)
    assert clocks(table) == [("War", None)]


def test_renaming_a_prepared_challenge_leaves_a_clock_that_is_in_view(table, later):
    siege = table.gm.post(f"{table.path}/clocks/", name="Siege", wedges=4, kind="effort")["id"]
    challenge = table.gm.post(f"/scenes/{later}/challenges/", name="Siege", pain=3, clock=siege)["id"]
    table.gm.patch(f"/challenges/{challenge}/", name=WORD)
    assert clocks(table) == [("Siege", None)]


def test_what_is_carried_passes_by_a_scene_that_a_roll_opens(table, stage):
    fire = stage.circumstance(name="Fire")
    table.gm.post(f"{stage.path}/end/", carry=[fire])
    untitled = table.owner.post(f"/heroes/{stage.ash}/draft/roll/", intent="Look about")["scene"]
    assert table.owner.get(f"/scenes/{untitled}/")["circumstances"] == []
    assert "Bring it here" in table.gm.browser.get(f"{table.path}/dashboard/").content.decode()
    table.gm.post(f"/scenes/{untitled}/end/")
    stage.start("The yard")
    assert [each["id"] for each in table.owner.get(f"{stage.path}/")["circumstances"]] == [fire]
