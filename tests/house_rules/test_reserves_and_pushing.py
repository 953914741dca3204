import pytest

from tests.support.heroes import add


def purse(stage, hero=None):
    sheet = stage.hero(hero)
    return sheet["favor"], sheet["favor_reserve"]


def latest(stage):
    return stage.table.history()[0]


def test_by_the_book_there_are_no_reserves_and_no_pushing(stage):
    stage.adjust(favor=-3)
    assert stage.owner.refused(f"/heroes/{stage.ash}/push/", harm="wounds") == (422, "rule_off")
    assert stage.refused(kind="maneuver", creates="Smoke", with_favor=True, max_favor=1, push="wounds") == (
        422,
        "rule_off",
    )
    assert stage.gm.refused(f"/heroes/{stage.ash}/adjust/", favor_reserve=1, reason="No") == (
        422,
        "out_of_range",
    )
    stage.gm.post(f"/heroes/{stage.ash}/favor/")
    assert purse(stage) == (1, 0)


def test_every_gain_but_a_scenes_start_goes_to_reserves_up_to_their_cap(stage, rules):
    rules(favor_reserve_cap=3, favor_every_scene=True)
    stage.adjust(favor=-2)
    ash = f"/heroes/{stage.ash}"
    stage.owner.post(f"{add(stage.owner, ash, 'paths')}/walk/")
    stage.roll(3, settle=True)
    assert purse(stage) == (1, 2)
    stage.gm.post(f"{ash}/favor/", amount=3)
    line = stage.gm.list(f"{ash}/favor-ledger/")[-1]
    assert (line["amount"], line["reserve"], line["lost_to_cap"]) == (0, 1, 2)
    stage.next_scene()
    assert purse(stage) == (2, 3)


def test_reserves_pay_last(stage, rules):
    rules(favor_reserve_cap=3)
    stage.adjust(favor=-2, favor_reserve=2)
    blunt = stage.edge(14)
    assert stage.refused(pain=5, edges=[{"edge": blunt, "favor": 4}], max_favor=4) == (
        422,
        "not_enough_favor",
    )
    roll = stage.roll(pain=5, edges=[{"edge": blunt, "favor": 2}], max_favor=2)
    assert purse(stage) == (0, 1)
    assert "pays 2 Favor (1 from Reserves)" in latest(stage)["text"]
    stage.owner.post(f"/rolls/{roll['id']}/reroll/")
    assert purse(stage) == (0, 0)


def test_a_completed_quest_gives_one_to_its_creator_whoever_is_rewarded(stage, rules):
    rules(favor_reserve_cap=3)
    quest = add(stage.owner, f"/heroes/{stage.ash}", "quests")
    stage.gm.post(f"{quest}/complete/", heroes=[stage.bo], xp=2)
    assert (purse(stage), purse(stage, stage.bo)) == ((3, 1), (3, 0))


def test_turning_reserves_off_empties_them_until_that_is_undone(stage, rules):
    rules(favor_reserve_cap=3)
    stage.adjust(favor_reserve=2)
    rules(favor_reserve_cap=0)
    assert purse(stage) == (3, 0)
    assert "Ash loses 2 Favor from Reserves" in latest(stage)["text"]
    stage.gm.post(f"{stage.table.path}/history/{latest(stage)['seq']}/undo/")
    assert purse(stage) == (3, 2)


def test_an_award_to_reserves_can_be_mended(stage, rules):
    rules(favor_reserve_cap=3)
    stage.gm.post(f"/heroes/{stage.ash}/favor/", amount=2)
    slip = latest(stage)["seq"]
    stage.gm.post(f"/heroes/{stage.ash}/favor/")
    stage.gm.post(f"{stage.table.path}/history/{slip}/mend/")
    assert purse(stage) == (3, 1)


@pytest.fixture
def pushed(stage, rules):
    """Ash has pushed for a Wound, while holding Reserves. Gives that entry's number."""
    rules(push_for_favor=True, favor_reserve_cap=3)
    stage.adjust(favor=-3, favor_reserve=1)
    stage.owner.post(f"/heroes/{stage.ash}/push/", harm="wounds")
    return latest(stage)["seq"]


def test_pushed_harm_lands_as_the_scene_ends_and_earns_first_aid(stage, rules, pushed):
    push = f"/heroes/{stage.ash}/push/"
    assert purse(stage) == (1, 1)
    assert stage.owner.refused(push, harm="trauma") == (422, "has_favor")
    assert stage.owner.refused(push, harm="blood")[0] == 400
    for harm in ("wounds", "trauma"):
        stage.owner.post(f"/heroes/{stage.ash}/flashbacks/", text="Earlier.")
        stage.owner.post(push, harm=harm)
    assert stage.preview()["disadvantage"] == 0
    # What is owed stays owed.
    rules(push_for_favor=False)
    stage.gm.post(f"{stage.path}/end/")
    ash = stage.hero()
    assert (ash["wounds"], ash["trauma"], ash["pushed_wounds"], ash["pushed_trauma"]) == (2, 1, 0, 0)
    assert {offer["harm"]: offer["healable"] for offer in ash["recoveries"]} == {"wounds": 2, "trauma": 1}
    recap = stage.other.api.get(f"/api/v1{stage.table.path}/recap/").text
    assert "Ash takes 2 Wounds and 1 Trauma for the Favor that they pushed for." in recap
    assert purse(stage) == (1, 2)


def test_there_is_no_pushing_outside_a_scene(stage, rules):
    rules(push_for_favor=True)
    stage.gm.post(f"{stage.path}/end/")
    stage.adjust(favor=-3)
    assert stage.owner.refused(f"/heroes/{stage.ash}/push/", harm="wounds") == (422, "not_in_scene")


@pytest.mark.parametrize("since", [[], ["end"], ["leave", "join"]])
def test_a_push_can_be_mended_before_or_after_it_lands(stage, pushed, since):
    for step in since:
        stage.gm.post(f"{stage.path}/{step}/", hero=stage.ash)
    stage.gm.post(f"{stage.table.path}/history/{pushed}/mend/")
    ash = stage.hero()
    assert (ash["favor"], ash["wounds"], ash["pushed_wounds"]) == (0, 0, 0)


def test_a_roll_can_push_for_what_it_lacks_and_stays_open_for_a_pushed_reroll(stage, rules):
    rules(push_for_favor=True)
    stage.adjust(favor=-2)
    edges = [{"edge": stage.edge(1)}, {"edge": stage.edge(2, attribute="power")}]
    assert stage.refused(edges=edges, max_favor=2) == (422, "not_enough_favor")
    roll = stage.roll(12, edges=edges, max_favor=2, push="trauma", settle_if_decided=True)
    assert (roll["status"], stage.hero()["pushed_trauma"], stage.hero()["favor"]) == ("open", 1, 0)
    [choice] = stage.owner.get(f"/rolls/{roll['id']}/choices/")["improvements"]
    assert (choice["kind"], choice["pushes"]) == ("reroll", 1)
    assert stage.owner.refused(f"/rolls/{roll['id']}/reroll/") == (422, "not_enough_favor")
    stage.owner.post(f"/rolls/{roll['id']}/reroll/", push="wounds")
    assert stage.hero()["pushed_wounds"] == 1


def test_a_roller_cannot_push_a_helper(stage, rules):
    rules(push_for_favor=True)
    stage.adjust(stage.bo, favor=-3)
    stage.other.post(f"{stage.path}/offers/", hero=stage.bo, to=stage.ash)
    theirs = [{"edge": stage.edge(1, stage.bo)}]
    assert stage.refused(helpers=[stage.bo], edges=theirs, max_favor=1, push="wounds") == (
        422,
        "not_enough_favor",
    )
