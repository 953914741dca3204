"""Agreeing who takes an open roll's Consequences."""

import pytest


@pytest.fixture
def roll(stage):
    """A failure of Ash's, with Bo's help, that leaves 1 Stress."""
    stage.other.post(f"{stage.path}/offers/", hero=stage.bo, to=stage.ash)
    return f"/rolls/{stage.roll(15, helpers=[stage.bo])['id']}"


def stress(stage):
    return stage.hero()["stress"], stage.hero(stage.bo)["stress"]


def test_agreed_shares_hold_when_the_next_roll_settles_this_one(stage, roll):
    assert stage.other.post(f"{roll}/shares/", consequences={stage.bo: 1})["shares"] == [0, 1]
    stage.roll(30, settle=True)
    assert stress(stage) == (0, 1)


def test_settling_may_still_name_other_shares(stage, roll):
    stage.other.post(f"{roll}/shares/", consequences={stage.bo: 1})
    assert stage.owner.post(f"{roll}/settle/", consequences={stage.ash: 1})["shares"] == [1, 0]
    assert stress(stage) == (1, 0)


def test_shares_must_be_even_and_lapse_with_the_dice_that_they_were_for(stage, roll):
    assert stage.other.refused(f"{roll}/shares/", consequences={stage.bo: 2}) == (422, "uneven_shares")
    stage.other.post(f"{roll}/shares/", consequences={stage.bo: 1})
    faces = {"power": [12], "precision": [10], "possibility": [8]}
    assert stage.owner.post(f"{roll}/reroll/", faces=faces)["shares"] == [0, 0]


def test_a_promise_that_new_shares_make_needless_ends_aloud(stage, roll):
    stage.owner.post(f"{roll}/pledge/", prop=stage.prop())
    assert stage.other.post(f"{roll}/shares/", consequences={stage.bo: 1})["pledged"] == []
    said = "shared: Ash 0 and Bo 1. There is no longer a need to sacrifice Rope."
    assert any(entry["text"].endswith(said) for entry in stage.table.history())
