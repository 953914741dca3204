"""Each blueprint alone, and together where the order matters."""

import pytest

from tests.scenes.test_rolls import levels

UNAVAILABLE = (422, "edge_unavailable")


@pytest.fixture
def sabre(stage):
    return stage.boon(2)


def with_edges(*edges, boon=None, **fields):
    uses = [edge if isinstance(edge, dict) else {"edge": edge} for edge in edges]
    return {"edges": uses, "max_favor": 9, "strategy": {"power": {"boon": boon}} if boon else {}, **fields}


def after(stage, roll, edge, **fields):
    return stage.owner.post(f"/rolls/{roll['id']}/edges/", edge=edge, **fields)


def not_after(stage, roll, edge, **fields):
    return stage.owner.refused(f"/rolls/{roll['id']}/edges/", edge=edge, **fields)


def test_1_adds_a_level_to_all_and_afterwards_rolls_only_the_new_dice(stage):
    surge = stage.edge(1)
    assert levels(stage.preview(**with_edges(surge))) == [1, 1, 1]
    assert stage.refused(**with_edges(surge, surge)) == UNAVAILABLE
    roll = after(stage, stage.roll(3), surge, faces={"power": [9], "precision": [1], "possibility": [4]})
    assert (roll["pools"]["power"]["faces"], roll["total"], stage.hero()["favor"]) == ([1, 9], 14, 2)
    assert not_after(stage, roll, surge) == UNAVAILABLE


def test_levels_are_not_added_after_a_roll_with_disadvantage(stage):
    stage.adjust(wounds=1)
    assert not_after(stage, stage.roll(3), stage.edge(1)) == UNAVAILABLE


def test_2_scores_twice_the_final_level_up_to_the_die(stage, sabre):
    steady = stage.edge(2, attribute="power")
    assert after(stage, stage.roll(3, **with_edges(boon=sabre)), steady)["pools"]["power"]["kept"] == 4
    great, small = stage.boon(3), stage.edge(2, attribute="possibility")
    both = with_edges(small, stage.edge(4, boon=great), strategy={"possibility": {"boon": great}})
    assert stage.roll(3, **both)["pools"]["possibility"]["kept"] == 8


def test_3_builds_with_each_failure_until_a_success(stage):
    dogged, lock = stage.edge(3), stage.challenge(difficulty=16, wedges=6, risk="safe")
    assert not_after(stage, stage.roll(12, risk="safe"), dogged) == UNAVAILABLE
    after(stage, stage.roll(12, challenge=lock), dogged)
    seen = [levels(stage.roll(total, challenge=lock))[0] for total in (12, 16, 12, 20, 12)]
    assert (seen, stage.hero()["favor"]) == ([1, 2, 2, 3, 0], 2)


def test_3_ends_on_turning_to_something_else(stage):
    lock = stage.challenge(difficulty=16, wedges=6)
    after(stage, stage.roll(12, challenge=lock), stage.edge(3))
    stage.roll(20)
    assert levels(stage.preview(challenge=lock)) == [0, 0, 0]


def test_4_doubles_its_boon_which_must_be_in_the_strategy(stage, sabre):
    mastery = stage.edge(4, boon=sabre)
    assert stage.refused(**with_edges(mastery)) == UNAVAILABLE
    assert levels(stage.preview(**with_edges(stage.edge(1), mastery, boon=sabre))) == [5, 1, 1]
    assert len(after(stage, stage.roll(3, **with_edges(boon=sabre)), mastery)["pools"]["power"]["faces"]) == 5


@pytest.mark.parametrize(
    ("blueprint", "total", "outcome"),
    [
        (5, 16, "success"),
        (5, 17, "critical_success"),
        (5, 15, None),
        (6, 9, "failure"),
        (6, 15, "tie"),
        (6, 16, None),
    ],
)
def test_5_and_6_shift_the_outcome(stage, sabre, blueprint, total, outcome):
    edge, roll = stage.edge(blueprint, boon=sabre), stage.roll(total, **with_edges(boon=sabre))
    if outcome:
        assert after(stage, roll, edge)["outcome"] == outcome
    else:
        assert not_after(stage, roll, edge) == UNAVAILABLE
    assert stage.refused(**with_edges(edge, boon=sabre)) == UNAVAILABLE


def test_6_then_5_turn_a_failure_into_a_success_but_not_on_a_maneuver(stage, sabre):
    save, flourish = stage.edge(6, boon=sabre), stage.edge(5, boon=sabre)
    roll = stage.roll(15, **with_edges(boon=sabre))
    assert after(stage, after(stage, roll, save), flourish)["effect"] == 1
    maneuver = stage.roll(15, **with_edges(boon=sabre, kind="maneuver", creates="Smoke"))
    assert not_after(stage, maneuver, save) == UNAVAILABLE


def test_7_takes_one_less_harm(stage, sabre):
    roll = after(stage, stage.roll(5, **with_edges(boon=sabre)), stage.edge(7, boon=sabre))
    stage.owner.post(f"/rolls/{roll['id']}/settle/")
    assert stage.hero()["stress"] == 1


def test_8_ignores_wounds_for_the_scene_then_adds_one_beyond_first_aid(stage, sabre):
    stage.adjust(wounds=5)
    stage.gm.post(f"/heroes/{stage.ash}/disadvantages/", name="Smoke")
    grit = stage.edge(8, boon=sabre, harm="wounds")
    assert levels(stage.roll(30, **with_edges(grit, boon=sabre))) == [1, 0, 0]
    assert levels(stage.preview()) == [0, 0, -1]
    stage.next_scene()
    assert (stage.hero()["wounds"], stage.preview()["would_be_taken_out"]) == (6, True)
    assert stage.owner.refused(f"/heroes/{stage.ash}/recoveries/", harm="wounds") == (422, "no_offer")


def test_9_trades_dice_for_points_after_4_and_before_1(stage, sabre):
    trade = stage.edge(9, boon=sabre)
    roll = stage.roll(
        **with_edges({"edge": trade, "dice": 2}, boon=sabre), faces={"power": [11]}, risk="safe"
    )
    assert roll["pools"]["power"]["kept"] == 12
    assert stage.refused(**with_edges(stage.edge(1), {"edge": trade, "dice": 3}, boon=sabre)) == UNAVAILABLE
    doubled = with_edges({"edge": trade, "dice": 3}, stage.edge(4, boon=sabre), boon=sabre)
    assert levels(stage.preview(**doubled)) == [1, 0, 0]


def test_10_gives_restricted_favor_that_is_spent_first_and_lapses(stage):
    fortune = stage.edge(10)
    stage.adjust(favor=-2)
    stage.owner.post(f"/edges/{fortune}/use/")
    assert stage.owner.refused(f"/edges/{fortune}/use/") == (422, "not_enough_favor")
    stage.owner.post(f"/rolls/{stage.roll(risk='safe')['id']}/reroll/")
    assert (stage.hero()["favor"], stage.hero()["restricted_favor"]) == (0, 1)
    stage.next_scene()
    assert stage.hero()["restricted_favor"] == 0


def test_11_gives_two_spare_levels_until_the_challenge_ends(stage):
    reserve, lock = stage.edge(11), stage.challenge(difficulty=16, risk="safe")
    for _ in range(2):
        stage.owner.post(f"/edges/{reserve}/use/", to=stage.bo)
    roll = stage.roll(3, hero=stage.bo, challenge=lock, spare_levels={"precision": 1})
    spend = f"/rolls/{roll['id']}/spare-levels/"
    assert stage.other.refused(spend, levels={"power": 2}) == (422, "spare_levels")
    assert levels(stage.other.post(spend, levels={"power": 1}, faces={"power": [1]})) == [1, 1, 0]
    stage.roll(20, challenge=lock, settle=True)
    assert stage.hero(stage.bo)["spare_levels"] == 0


def test_12_grants_one_recovery_roll_a_scene(stage):
    mend = stage.edge(12, harm="trauma")
    stage.adjust(stage.bo, trauma=2)
    stage.owner.post(f"/edges/{mend}/use/", to=stage.bo)
    faces = {"power": [12], "precision": [5, 5], "possibility": [3, 3]}
    stage.other.post(f"/heroes/{stage.bo}/recoveries/", harm="trauma", faces=faces, settle=True)
    assert stage.hero(stage.bo)["trauma"] == 1
    assert stage.owner.refused(f"/edges/{mend}/use/", to=stage.bo) == UNAVAILABLE


def test_13_takes_a_pain_die_for_good_once_and_never_below_three(stage):
    edge, ogre = stage.edge(13), stage.challenge(pain=5, wedges=8, risk="safe")
    assert len(stage.roll(**with_edges(edge, challenge=ogre))["pain_faces"]) == 4
    assert stage.gm.get(f"/challenges/{ogre}/")["pain"] == 4
    for opposition in ({"challenge": ogre}, {"pain": 3}, {"difficulty": 16}):
        assert stage.refused(**with_edges(edge, **opposition)) == UNAVAILABLE


def test_14_lowers_the_pain_by_the_favor_spent(stage):
    edge, roll = stage.edge(14), stage.roll(16, pain=3, faces={"pain": [6, 6, 6]})
    offered = stage.owner.get(f"/rolls/{roll['id']}/choices/")["improvements"]
    assert [(each["cost"], each["effect"]) for each in offered if each["edge"]] == [
        (2, "a tie"),
        (3, "a success"),
    ]
    assert offered[0]["effect"] == "43% to tie or better"  # 409 in 960
    roll = after(stage, roll, edge, favor=2)
    assert (roll["against"], roll["outcome"], stage.hero()["favor"]) == (16, "tie", 1)


def test_a_custom_edge_is_paid_for_and_logged(stage):
    stage.owner.post(f"/edges/{stage.edge(None, favor_cost=2)}/use/")
    assert (stage.hero()["favor"], stage.table.history()[0]["kind"]) == (1, "edge_used")


def test_an_edge_serves_another_at_its_owners_cost_if_it_allows(stage):
    theirs, selfish = stage.edge(1, stage.bo), stage.edge(1, stage.bo, serves="self")
    roll = stage.roll(3)
    assert not_after(stage, roll, theirs) == (403, "forbidden")
    assert stage.other.refused(f"/rolls/{roll['id']}/edges/", edge=selfish) == UNAVAILABLE
    stage.other.post(f"/rolls/{roll['id']}/edges/", edge=theirs)
    assert (stage.hero()["favor"], stage.hero(stage.bo)["favor"]) == (3, 2)


def test_only_the_gm_waives_the_cost(stage):
    waived = with_edges({"edge": stage.edge(1), "waive": True})
    assert stage.refused(**waived) == (403, "forbidden")
    assert stage.roll(person=stage.gm, **waived)["favor_spent"] == 0
