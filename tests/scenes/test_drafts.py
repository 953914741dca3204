"""The Strategy as it is built."""

import pytest

from tests.support.panel import post_to_panel


@pytest.fixture
def draft(stage):
    return f"/heroes/{stage.ash}/draft/"


def test_a_source_goes_in_and_out_and_the_odds_follow(stage, draft):
    bare, sabre = stage.owner.get(draft)["preview"], {"boon": stage.boon()}
    assert stage.owner.patch(draft, pick=sabre)["preview"]["pools"]["power"]["level"] == 1
    assert stage.owner.patch(draft, pick=sabre)["preview"] == bare


def test_one_tap_arranges_for_the_best_odds(stage, draft):
    weak, middling, strong = ({"boon": stage.boon(tier)} for tier in (1, 2, 3))
    arranged = stage.owner.patch(draft, add=[weak, middling, strong], arrange=True)
    assert arranged["strategy"] == {"power": strong, "precision": middling, "possibility": weak}


def test_a_saved_strategy_is_rolled_again_in_two_steps(stage, draft):
    stage.owner.patch(draft, pick={"boon": stage.boon(2)}, intent="Lunge")
    saved = stage.owner.post(f"/heroes/{stage.ash}/strategies/", name="Duel")["id"]
    stage.owner.post(f"{draft}roll/")
    assert stage.owner.get(draft)["strategy"] == {}
    stage.owner.post(f"/strategies/{saved}/load/")
    roll = stage.owner.post(f"{draft}roll/")
    assert (roll["intent"], roll["pools"]["power"]["level"]) == ("Lunge", 2)


def test_nobody_rolls_other_than_what_they_looked_at(stage, draft):
    seen = stage.owner.get(draft)["seen"]
    stage.challenge(pain=12)
    assert stage.owner.refused(f"{draft}roll/", seen=seen) == (409, "stale_version")


def test_a_late_change_to_a_rolled_draft_is_dropped(stage, draft):
    old = stage.owner.patch(draft, intent="Lunge")["round"]
    stage.owner.post(f"{draft}roll/")
    assert stage.owner.patch(draft, intent="Lunge!", round=old)["intent"] == ""


def test_a_helper_sees_the_strategy_and_moves_only_their_own_sources(stage, draft):
    sabre, rope, fog = stage.boon(), stage.prop(hero=stage.bo), stage.circumstance()
    stage.owner.patch(draft, pick={"boon": sabre})
    offer = stage.other.post(f"{stage.path}/offers/", hero=stage.bo, to=stage.ash)["id"]
    assert stage.other.refused(f"/offers/{offer}/lend/", pick={"boon": sabre}) == (403, "forbidden")
    assert stage.other.refused(f"/offers/{offer}/lend/", pick={"prop": rope}, attribute="power")[0] == 403
    stage.other.post(f"/offers/{offer}/lend/", pick={"prop": rope})
    stage.other.post(f"/offers/{offer}/lend/", pick={"circumstance": fog})
    roll = stage.owner.post(f"{draft}roll/")
    assert [
        source["hero"] for source in map(roll["strategy"].get, ("power", "precision", "possibility"))
    ] == [stage.ash, stage.bo, stage.bo]


def test_an_offer_alone_does_not_show_a_hidden_strategy(stage, draft):
    stage.owner.patch(draft, hidden=True, intent="Pocket the gem")
    offer = stage.other.post(f"{stage.path}/offers/", hero=stage.bo, to=stage.ash)["id"]
    assert stage.other.send("GET", f"/offers/{offer}/draft/").status_code == 404
    stage.owner.patch(draft, helpers=[stage.bo])
    assert stage.other.get(f"/offers/{offer}/draft/")["intent"] == "Pocket the gem"


def test_a_struck_source_stays_out_for_that_roll(stage, draft):
    sabre = {"boon": stage.boon()}
    stage.owner.patch(draft, pick=sabre)
    (seen,) = stage.gm.get(f"{stage.path}/drafts/")["results"]
    stage.gm.post(f"/drafts/{seen['id']}/strike/", attribute="power", reason="No room to swing")
    refusal = stage.owner.send("PATCH", draft, {"pick": sabre}).json()
    assert refusal["detail"] == "Sabre is struck by the GM: No room to swing."
    assert stage.refused(strategy={"power": sabre}) == (422, "source_unavailable")
    stage.roll(30)
    assert stage.roll(strategy={"power": sabre})["pools"]["power"]["level"] == 1


def test_approval_covers_one_roll_of_the_strategy_that_was_approved(stage, draft):
    stage.gm.patch(f"{stage.table.path}/", approve_rolls=True)
    sabre = {"boon": stage.boon()}
    asked = stage.owner.patch(draft, ask=True)
    assert stage.owner.refused(f"{draft}roll/") == stage.refused() == (422, "needs_approval")
    stage.gm.post(f"/drafts/{asked['id']}/approve/", seen=asked["seen"])
    assert stage.owner.patch(draft, pick=sabre)["approval"] == "needed"
    assert stage.owner.patch(draft, pick=sabre)["approval"] == "given"
    stage.owner.post(f"{draft}roll/")
    assert stage.owner.refused(f"{draft}roll/") == (422, "needs_approval")


def test_the_panel_refuses_in_words_and_keeps_the_picks(stage):
    keys = [f"boon:{stage.boon(name=f'Blade {number}')}" for number in range(4)]
    for key in keys:
        page = post_to_panel(stage.owner, stage.ash, add=key).text
    assert "Choose the one to replace" in page
    assert page.count('name="drop"') == 3
    as_owner = f"/heroes/{stage.ash}/panel/?as={stage.owner.member.id}"
    assert stage.gm.browser.post(as_owner, {"kind": "challenge"}).status_code == 403


def test_a_tap_on_a_source_is_answered_with_the_parts_that_it_changes(stage):
    sabre, _ = stage.boon(), stage.boon(name="Lantern")
    reply = post_to_panel(stage.owner, stage.ash, add=f"boon:{sabre}")
    assert (reply["HX-Reswap"], "Sabre" in reply.text, "Lantern" in reply.text) == ("none", True, False)
    without_htmx = stage.owner.browser.post(f"/heroes/{stage.ash}/panel/", {"drop": f"boon:{sabre}"})
    assert without_htmx.url == f"{stage.table.path}/play/?hero={stage.ash}"


def test_with_a_helper_a_tap_brings_their_sources_too(stage):
    sabre = stage.boon()
    stage.other.post(f"/heroes/{stage.bo}/props/", name="Barrel lid", tier=1)
    stage.other.post(f"{stage.path}/offers/", hero=stage.bo, to=stage.ash)
    assert "Barrel lid" in post_to_panel(stage.owner, stage.ash, add=f"boon:{sabre}").text


def test_the_reply_to_the_roll_button_carries_the_card(stage):
    reply = post_to_panel(stage.owner, stage.ash, "roll/", intent="Lunge")
    assert "roll-result" in reply.text
    assert "Lunge" in reply.text
