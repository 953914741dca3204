"""Luck counts each old roll once, and still gives what counting them all would."""

import pytest
from django.core.cache import caches

from boonkeeper.screens.chronicle import luck
from tests.support.play import Stage


@pytest.fixture
def stage(table, monkeypatch):
    monkeypatch.setattr(luck, "UNSETTLED", 1)
    caches["luck"].clear()
    return Stage(table)


def roll(stage, **fields):
    return stage.roll(risk="safe", settle=True, **fields)["entry"]


def rolls_of_ash(stage, person, **span):
    results = person.get(f"{stage.table.path}/luck/", **span)["results"]
    return next(each["rolls"] for each in results if each["hero"] == stage.ash)


def test_an_old_roll_is_counted_once(stage, monkeypatch):
    entries = [roll(stage) for _ in range(3)]
    stage.gm.post(f"{stage.path}/narration/", text="Rain.")
    first = stage.other.get(f"{stage.table.path}/luck/")
    counted, add = [], luck.Luck.add
    monkeypatch.setattr(luck.Luck, "add", lambda *given: (counted.append(given[1]), add(*given)))
    assert stage.other.get(f"{stage.table.path}/luck/") == first
    latest = roll(stage)
    assert rolls_of_ash(stage, stage.other) == len(entries) + 1
    assert counted == [latest]


def test_undoing_a_roll_that_was_counted_takes_it_out(stage):
    roll(stage)
    entry = roll(stage)
    stage.gm.post(f"{stage.table.path}/clocks/", name="Dusk", wedges=4)
    assert rolls_of_ash(stage, stage.other) == 2
    stage.gm.post(f"{stage.table.path}/history/{entry}/undo/")
    assert rolls_of_ash(stage, stage.other) == 1


def test_each_viewer_and_span_has_its_own_count(stage):
    roll(stage)
    roll(stage, hidden=True)
    stage.gm.post(f"{stage.path}/narration/", text="Rain.")
    for _ in range(2):
        assert [rolls_of_ash(stage, person) for person in (stage.gm, stage.owner, stage.other)] == [2, 2, 1]
        assert [rolls_of_ash(stage, stage.gm, session=number) for number in (0, 1)] == [0, 2]
