"""What the card offers after the dice, and so whether the panel may settle the roll."""

import pytest


def offered(stage, roll):
    choices = stage.owner.get(f"/rolls/{roll['id']}/choices/")["improvements"]
    return {choice["name"]: (choice["cost"], choice["effect"]) for choice in choices}


def rerolled_to(stage, power, precision, possibility, **fields):
    """It costs 1 Favor, and the panel settles it if it can."""
    faces = {"power": power, "precision": [precision], "possibility": [possibility]}
    path = f"/rolls/{stage.roll(3, **fields)['id']}/reroll/"
    return stage.owner.post(path, faces=faces, settle_if_decided=True)


def fifteen_against_eighteen(stage):
    strategy = {"power": {"boon": stage.boon(2)}}
    return rerolled_to(stage, [2, 2, 2], 9, 4, strategy=strategy, pain=3, faces={"pain": [6, 6, 6]})


def test_two_edges_that_help_only_together_are_offered_and_give_what_they_promise(stage):
    floor, lower = stage.edge(2, attribute="power"), stage.edge(14)
    roll = fifteen_against_eighteen(stage)
    assert offered(stage, roll) == {
        "Edge 2": (1, "a tie, together with Edge 14"),
        "Edge 14": (1, "a tie, together with Edge 2"),
    }
    path = f"/rolls/{roll['id']}/edges/"
    steps = [stage.owner.post(path, edge=edge, settle_if_decided=True) for edge in (floor, lower)]
    assert [(step["status"], step["outcome"]) for step in steps] == [("open", "failure"), ("settled", "tie")]


def test_a_pair_that_the_hero_cannot_pay_for_is_not_offered(stage):
    stage.edge(2, attribute="power"), stage.edge(14)
    stage.adjust(favor=-1)
    assert fifteen_against_eighteen(stage)["status"] == "settled"


def test_an_edge_is_not_paired_with_itself(stage):
    stage.edge(14)
    assert fifteen_against_eighteen(stage)["status"] == "settled"


def test_a_reroll_that_needs_an_edge_is_offered_with_it(stage):
    stage.edge(14)
    # The best dice only tie, and on this scale a tie gives as little as a failure.
    roll = stage.roll(25, pain=3, faces={"pain": [10, 10, 10]}, scale="impossible", settle_if_decided=True)
    assert offered(stage, roll)["Re-roll"] == (1, "<1% to tie or better, together with Edge 14")


@pytest.mark.parametrize(("spent", "status"), [(0, "open"), (1, "settled")])
def test_two_spare_levels_count_together_while_the_hero_has_both(stage, spent, status):
    stage.owner.post(f"/edges/{stage.edge(11)}/use/")
    # Or else the Edge itself would be on offer again.
    stage.adjust(favor=-1)
    if spent:
        stage.roll(30, spare_levels={"power": 1}, settle=True)
    # It is 5 short of a tie, and no one die can add more than 3.
    assert rerolled_to(stage, [9], 7, 5, difficulty=26)["status"] == status


@pytest.mark.parametrize(
    ("countdown", "status"),
    [
        ({"countdown_wedges": 4}, "open"),
        ({"countdown_wedges": 4, "countdown_hidden": True}, "settled"),
        ({}, "settled"),
    ],
)
def test_an_edge_that_only_spares_a_wedge_is_offered_if_the_table_sees_the_countdown(
    stage, countdown, status
):
    stage.edge(6, lift_limit=True)
    # On this scale a failure gives as many Consequences as a critical one.
    challenge = stage.challenge(difficulty=20, scale="severe_underdog", wedges=4, **countdown)
    assert rerolled_to(stage, [1], 1, 1, challenge=challenge)["status"] == status
