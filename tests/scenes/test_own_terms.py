"""One roll's own scale and risk, in place of its challenge's."""

import pytest

from tests.support.panel import post_to_panel


@pytest.fixture
def fight(stage):
    return stage.challenge(difficulty=20, risk="bloody", scale="punching_up", wedges=6)


def terms(roll):
    return roll["scale"], roll["risk"], roll["own_terms"]


def claims(stage):
    page = stage.gm.browser.get(f"{stage.table.path}/dashboard/").text
    return page.count('id="claim-')


def test_a_roll_has_the_challenges_terms_unless_it_asks_for_its_own(stage, fight):
    bound = stage.roll(20, challenge=fight, risk="safe", scale="unheroic", settle=True)
    assert (terms(bound), stage.hero()["blood"], claims(stage)) == (("punching_up", "bloody", False), 1, 0)
    own = stage.roll(15, challenge=fight, risk="safe", own_terms=True, settle=True)
    assert (terms(own), stage.hero()["blood"], claims(stage)) == (("punching_up", "safe", True), 1, 1)
    assert "on its own terms (Punching Up, Safe)" in stage.table.history()[0]["text"]
    assert "own terms: Punching Up, Safe" in stage.other.browser.get(f"{stage.table.path}/play/").text
    by_the_gm = stage.roll(15, stage.gm, challenge=fight, scale="unheroic", own_terms=True)
    assert (terms(by_the_gm), by_the_gm["effect"], claims(stage)) == (("unheroic", "bloody", True), 1, 1)


def test_own_terms_neither_take_from_nor_carry_to_another_roll(stage, fight):
    draft = f"/heroes/{stage.ash}/draft/"
    stage.owner.patch(draft, pain=4, scale="impossible")
    post_to_panel(stage.owner, stage.ash, challenge=fight)
    post_to_panel(stage.owner, stage.ash, risk="safe", own_terms="true")
    assert terms(stage.owner.post(f"{draft}roll/")) == ("punching_up", "safe", True)
    assert terms(stage.owner.post(f"{draft}roll/")) == ("punching_up", "bloody", False)

    stage.adjust(wounds=-stage.hero()["wounds"])
    stage.owner.patch(draft, challenge=fight, risk="safe", own_terms=True)
    stage.owner.patch(draft, challenge=None)
    assert terms(stage.owner.post(f"{draft}roll/")) == ("impossible", "stressful", False)


def test_an_approval_does_not_cover_other_terms(stage, fight):
    stage.gm.patch(f"{stage.table.path}/", approve_rolls=True)
    draft = stage.owner.patch(f"/heroes/{stage.ash}/draft/", challenge=fight, ask=True)
    stage.gm.post(f"/drafts/{draft['id']}/approve/")
    assert (
        stage.owner.patch(f"/heroes/{stage.ash}/draft/", risk="safe", own_terms=True)["approval"] == "needed"
    )


def test_own_terms_do_not_pass_on_to_another_challenge(stage):
    ogre = stage.challenge("The ogre", difficulty=10, risk="bloody")
    stage.challenge("The troll", difficulty=20, risk="bloody")
    post_to_panel(stage.owner, stage.ash, own_terms="true", risk="safe")
    stage.roll(25, hero=stage.bo, challenge=ogre, settle=True)
    post_to_panel(stage.owner, stage.ash, intent="Duck")
    roll = stage.owner.post(f"/heroes/{stage.ash}/draft/roll/")
    assert (roll["challenge_name"], roll["risk"]) == ("The troll", "bloody")

    stage.next_scene()
    stage.challenge("The wolf", difficulty=20, risk="bloody")
    post_to_panel(stage.owner, stage.ash, own_terms="true", risk="safe")
    stage.next_scene()
    stage.challenge("The bear", difficulty=20, risk="bloody")
    assert stage.owner.post(f"/heroes/{stage.ash}/draft/roll/")["risk"] == "bloody"
