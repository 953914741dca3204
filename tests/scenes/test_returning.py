"""Leaving a scene and coming back to it, and helping with First Aid between scenes."""

import pytest

from tests.support.audit import unaudited
from tests.support.panel import post_to_panel
from tests.transfer.files import exported, imported, refusal

BEST = {"power": [12] * 2, "precision": [10], "possibility": [8]}


def leave(stage):
    stage.owner.post(f"{stage.path}/leave/", hero=stage.ash)


def come_back(stage):
    stage.owner.post(f"{stage.path}/join/", hero=stage.ash)


def wound(stage, kind="blood", amount=4):
    stage.gm.post(f"/heroes/{stage.ash}/harm/", kind=kind, amount=amount)


def first_aid(stage):
    return [(offer["harm"], offer["rolls"], offer["healable"]) for offer in stage.hero()["recoveries"]]


def test_a_hero_comes_back_as_they_left_and_gains_nothing_twice(stage):
    stage.owner.post(f"/edges/{stage.edge(10)}/use/")
    stage.owner.post(f"/edges/{stage.edge(11)}/use/")
    stage.adjust(favor=-2)
    wound(stage)
    wound(stage, "stress", 3)
    stage.owner.post(f"/heroes/{stage.ash}/take-out/")
    before = stage.hero() | {"favor": 1, "soakable_wounds": 0}
    for _ in range(2):
        leave(stage)
        away = stage.hero()
        assert (away["blood"], away["taken_out"], away["favor"]) == (0, False, 1)
        assert first_aid(stage) == [("wounds", 2, 1)]
        come_back(stage)
        assert stage.hero() == before
    assert stage.table.history()[0]["text"] == (
        "Ash joins the scene; Ash still has 3 Stress and 3 Blood; Ash is still taken out."
    )
    wound(stage, amount=1)
    stage.gm.post(f"{stage.path}/end/")
    assert (stage.hero()["favor"], first_aid(stage)) == (1, [("wounds", 2, 2)])


def test_first_aid_that_was_rolled_while_away_is_not_owed_again(stage):
    wound(stage)
    leave(stage)
    stage.owner.post(f"/heroes/{stage.ash}/recoveries/", harm="wounds")
    come_back(stage)
    wound(stage, amount=1)
    wound(stage, "stress")
    stage.gm.post(f"{stage.path}/end/")
    assert first_aid(stage) == [("trauma", 1, 1)]


def test_coming_back_renews_no_edge_and_charges_none_twice(stage):
    stage.adjust(wounds=1)
    boon = stage.boon()
    second_wind, grit = stage.edge(12, harm="wounds"), stage.edge(8, harm="wounds", boon=boon)
    stage.roll(20, strategy={"power": {"boon": boon}}, edges=[{"edge": grit}], max_favor=1, settle=True)
    stage.owner.post(f"/edges/{second_wind}/use/")
    leave(stage)
    assert stage.hero()["wounds"] == 2
    come_back(stage)
    assert stage.owner.refused(f"/edges/{second_wind}/use/") == (422, "edge_unavailable")
    assert stage.preview()["disadvantage"] == 0
    stage.gm.post(f"{stage.path}/end/")
    assert stage.hero()["wounds"] == 2


def test_tier_3_waits_until_the_scene_itself_has_ended(stage):
    stage.adjust(xp=30)
    leave(stage)
    sword = {"name": "Sword", "kind": "gear", "tier": 3}
    assert stage.owner.refused(f"/heroes/{stage.ash}/boons/", **sword) == (422, "creation_limit")
    stage.gm.post(f"{stage.path}/end/")
    assert stage.owner.post(f"/heroes/{stage.ash}/boons/", **sword)["tier"] == 3


def test_a_slip_can_still_be_mended_after_coming_back(stage):
    wound(stage, amount=2)
    slip = stage.table.history()[0]["seq"]
    leave(stage)
    come_back(stage)
    stage.gm.post(f"{stage.table.path}/history/{slip}/mend/")
    assert stage.hero()["blood"] == 0


def test_a_slip_that_is_mended_while_they_are_away_does_not_come_back(stage):
    wound(stage, amount=1)
    wound(stage, amount=2)
    slip = stage.table.history()[0]["seq"]
    leave(stage)
    stage.gm.post(f"{stage.table.path}/history/{slip}/mend/")
    come_back(stage)
    assert stage.hero()["blood"] == 1


@pytest.mark.parametrize(("slip", "wounds"), [(0, 2), (1, 3)])
def test_mending_harm_that_a_prop_has_soaked_takes_no_older_wound(stage, slip, wounds):
    stage.adjust(wounds=2, blood=3)
    marks = []
    for amount in (2, 1):
        wound(stage, amount=amount)
        marks.append(stage.table.history()[0]["seq"])
    # These prevent the second mark's Wound, and one of the first's.
    for _ in range(2):
        stage.owner.post(f"/props/{stage.prop()}/sacrifice/", harm="blood")
    stage.gm.post(f"{stage.path}/end/")
    stage.gm.post(f"{stage.table.path}/history/{marks[slip]}/mend/")
    assert stage.hero()["wounds"] == wounds


def test_walking_out_of_another_scene_is_no_way_to_come_back_unhurt(stage):
    cellar = f"/scenes/{stage.gm.post(f'{stage.table.path}/scenes/', title='The cellar')['id']}"
    stage.gm.post(f"{cellar}/start/")
    stage.adjust(favor=-2)
    wound(stage)
    stage.owner.post(f"/heroes/{stage.ash}/take-out/")
    before = stage.hero() | {"favor": 2, "soakable_wounds": 0}
    for _ in range(2):
        stage.gm.post(f"{cellar}/move/", hero=stage.ash)
        stage.owner.post(f"{cellar}/leave/", hero=stage.ash)
        come_back(stage)
        assert stage.hero() == before
    # A scene that has truly ended clears it.
    stage.gm.post(f"{cellar}/move/", hero=stage.ash)
    stage.gm.post(f"{cellar}/end/")
    come_back(stage)
    assert (stage.hero()["blood"], stage.hero()["favor"]) == (0, 2)


def test_another_player_helps_with_first_aid_between_scenes(stage):
    salve = stage.boon(2, stage.bo, "Salve")
    wound(stage)
    stage.gm.post(f"{stage.path}/end/")
    roll = {"harm": "wounds", "helpers": [stage.bo], "strategy": {"power": {"boon": salve}}}
    recoveries = f"/heroes/{stage.ash}/recoveries/"
    assert stage.owner.refused(recoveries, **roll) == (422, "no_offer")
    unhurt = {"hero": stage.ash, "to": stage.bo}
    assert stage.owner.refused(f"{stage.path}/offers/", **unhurt) == (422, "scene_not_running")

    offer = stage.other.post(f"{stage.path}/offers/", hero=stage.bo, to=stage.ash)["id"]
    # It is for the recovery roll alone.
    assert stage.owner.get(f"/heroes/{stage.ash}/draft/")["helpers"] == []
    post_to_panel(stage.owner, stage.ash, kind="recovery", harm="wounds")
    stage.other.post(f"/offers/{offer}/lend/", pick={"boon": salve})
    made = stage.owner.post(f"/heroes/{stage.ash}/draft/roll/", faces=BEST, settle=True)
    assert (made["helpers"], made["scene"], stage.hero()["wounds"]) == ([stage.bo], stage.id, 0)
    assert stage.gm.list(f"{stage.path}/offers/") == []


def test_an_offer_of_care_lapses_with_the_next_scene(stage):
    wound(stage)
    stage.gm.post(f"{stage.path}/end/")
    stage.other.post(f"{stage.path}/offers/", hero=stage.bo, to=stage.ash)
    stage.start()
    refused = stage.owner.refused(f"/heroes/{stage.ash}/recoveries/", harm="wounds", helpers=[stage.bo])
    assert refused == (422, "no_offer")


def test_what_a_hero_left_with_moves_with_the_campaign(stage):
    ogre = stage.challenge(difficulty=20, wedges=6)
    stage.roll(20, challenge=ogre, edges=[{"edge": stage.edge(11)}], max_favor=1, settle=True)
    wound(stage, amount=2)
    leave(stage)
    document = exported(stage.gm, stage.table.path)
    with unaudited():
        copy = imported(stage.gm, document)
    scene, ash = (stage.gm.list(f"{copy}/{rows}/")[0]["id"] for rows in ("scenes", "heroes"))
    stage.gm.post(f"/scenes/{scene}/join/", hero=ash)
    assert (stage.hero(ash)["blood"], stage.hero(ash)["spare_levels"]) == (2, 2)

    next(part for part in document["part"] if part["left_with"])["left_with"]["blood"] = -9
    assert "blood" in refusal(stage.gm, document)
