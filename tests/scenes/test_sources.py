"""The rule of use, and Working Together."""

import re

import pytest

from scenes.lines import read_line
from tests.support.markup import words_of


def using(kind, source, **fields):
    return {"strategy": {"power": {kind: source}}, "max_favor": 1, **fields}


def test_one_free_use_for_the_table_then_each_hero_activates(stage):
    fog = stage.circumstance()
    turns = (stage.ash, stage.ash, stage.ash, stage.bo, stage.bo)
    assert [stage.roll(30, **using("circumstance", fog, hero=hero))["favor_spent"] for hero in turns] == [
        0,
        1,
        0,
        1,
        0,
    ]


def test_a_house_rule_lets_one_favor_serve_the_party(stage):
    stage.gm.patch(f"{stage.table.path}/", house_rules={"party_activation": True})
    fog = stage.circumstance()
    turns = (stage.ash, stage.ash, stage.bo)
    assert [stage.roll(30, **using("circumstance", fog, hero=hero))["favor_spent"] for hero in turns] == [
        0,
        1,
        0,
    ]


@pytest.mark.parametrize(
    ("party_activation", "for_bo", "for_the_gm"),
    [(False, "1 Favor", "1 Favor · active for Ash"), (True, "active", "active")],
)
def test_the_board_shows_what_the_next_use_costs(stage, party_activation, for_bo, for_the_gm):
    stage.gm.patch(f"{stage.table.path}/", house_rules={"party_activation": party_activation})
    fog = stage.circumstance()

    def shown(person, page):
        html = person.browser.get(f"{stage.table.path}/{page}/").text
        return words_of(re.search(rf'id="circumstance-{fog}".*?<small>(.*?)</small>', html, re.DOTALL)[1])

    assert shown(stage.table.other, "play") == "free use"
    stage.roll(30, **using("circumstance", fog))
    assert shown(stage.table.other, "play") == "1 Favor"
    stage.roll(30, **using("circumstance", fog))
    assert shown(stage.owner, "play") == "active"
    assert shown(stage.table.other, "play") == for_bo
    assert shown(stage.gm, "dashboard") == for_the_gm


def test_activation_needs_consent_and_favor(stage):
    rope = stage.prop()
    stage.roll(30, **using("prop", rope))
    assert stage.refused(**using("prop", rope, max_favor=0)) == (409, "favor_cost_exceeded")
    stage.adjust(favor=-3)
    assert stage.preview(**using("prop", rope, max_favor=0))["favor_cost"] == 1
    assert stage.refused(**using("prop", rope)) == (422, "not_enough_favor")


def test_a_handed_prop_keeps_its_spent_use_until_the_next_scene(stage):
    rope = stage.prop()
    stage.roll(30, **using("prop", rope))
    stage.owner.post(f"/props/{rope}/give/", to=stage.bo)
    assert stage.refused(**using("prop", rope)) == (422, "source_unavailable")
    assert stage.preview(**using("prop", rope, hero=stage.bo))["favor_cost"] == 1
    stage.next_scene()
    assert stage.preview(**using("prop", rope, hero=stage.bo))["favor_cost"] == 0


def test_slow_burn_loses_a_tier_each_use(stage):
    fire = stage.circumstance(2, modifiers=["slow_burn"])
    assert [stage.roll(30, **using("circumstance", fire))["pools"]["power"]["level"] for _ in range(2)] == [
        2,
        1,
    ]
    assert stage.gm.get(f"{stage.path}/")["circumstances"] == []


def test_of_two_who_reach_for_a_one_shot_one_gets_it(stage):
    keg = stage.circumstance(modifiers=["one_shot"])
    stage.roll(**using("circumstance", keg))
    assert stage.refused(**using("circumstance", keg, hero=stage.bo)) == (422, "source_unavailable")


def test_a_session_source_returns_with_the_next_play_session(stage):
    charm = stage.prop(modifiers=["session"])
    stage.roll(30, **using("prop", charm))
    stage.next_scene()
    assert stage.refused(**using("prop", charm)) == (422, "source_unavailable")
    stage.gm.post(f"{stage.table.path}/sessions/")
    assert stage.roll(**using("prop", charm))["favor_spent"] == 0


def test_a_source_fills_one_attribute_and_must_be_at_hand(stage):
    sabre = stage.boon()
    assert (
        stage.refused(strategy={"power": {"boon": sabre}, "precision": {"boon": sabre}})[1]
        == "source_unavailable"
    )
    assert stage.refused(**using("boon", sabre, hero=stage.bo))[1] == "source_unavailable"
    stage.gm.post(f"/boons/{sabre}/availability/", available=False)
    assert stage.refused(**using("boon", sabre))[1] == "source_unavailable"


def test_a_player_places_a_tier_one_circumstance_for_a_favor(stage):
    placed = stage.owner.post(f"{stage.path}/circumstances/", name="Awning", tier=3, hero=stage.ash)
    assert (placed["tier"], placed["activated_for"], stage.hero()["favor"]) == (1, [], 2)
    assert stage.owner.refused(f"{stage.path}/circumstances/", name="Free", tier=1) == (403, "forbidden")


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Weak cover 2 slow burn", ("Weak cover", 2, ["slow_burn"], False)),
        ("Powder keg, tier 3, One-Shot, hidden", ("Powder keg", 3, ["one_shot"], True)),
        ("Torch slow burn 2", ("Torch", 2, ["slow_burn"], False)),
        ("Jam session 2", ("Jam session", 2, [], False)),
        ("Room 101 1", ("Room 101", 1, [], False)),
        ("Fog", ("Fog", 1, [], False)),
        ("ضباب ٢", ("ضباب", 2, [], False)),
    ],
)
def test_one_typed_line_is_a_circumstance(line, read):
    assert tuple(read_line(line).values()) == read


def test_a_line_with_no_such_tier_is_refused(stage):
    assert stage.gm.refused(f"{stage.path}/circumstances/", line="Room 101") == (400, "invalid")


def test_a_helper_must_offer_and_the_roll_uses_the_offer_up(stage):
    assert stage.refused(helpers=[stage.bo]) == (422, "no_offer")
    stage.other.post(f"{stage.path}/offers/", hero=stage.bo, to=stage.ash)
    stage.roll(helpers=[stage.bo])
    assert stage.refused(helpers=[stage.bo]) == (422, "no_offer")
    assert stage.roll(person=stage.gm, helpers=[stage.bo])["helpers"] == [stage.bo]


def test_a_group_roll_pays_every_cost_and_the_bringer_pays(stage):
    rope, fire = stage.prop(hero=stage.bo), stage.circumstance(3, modifiers=["slow_burn"])
    strategy = {"power": {"prop": rope}, "precision": {"circumstance": fire, "hero": stage.bo}}
    for favor_spent in (0, 2):
        roll = stage.roll(30, stage.gm, helpers=[stage.bo], strategy=strategy, max_favor=2)
        assert roll["favor_spent"] == favor_spent
    assert (stage.hero()["favor"], stage.hero(stage.bo)["favor"]) == (3, 1)
    assert stage.gm.get(f"/circumstances/{fire}/")["tier"] == 1


def test_consequences_are_shared_evenly(stage):
    def blood():
        return [stage.hero(hero)["blood"] for hero in (stage.ash, stage.bo)]

    together = {"person": stage.gm, "helpers": [stage.bo], "risk": "bloody"}
    stage.other.post(f"/rolls/{stage.roll(12, **together)['id']}/settle/", consequences={stage.bo: 1})
    assert blood() == [0, 1]
    settle = f"/rolls/{stage.roll(5, **together)['id']}/settle/"
    assert stage.owner.refused(settle, consequences={stage.bo: 2}) == (422, "uneven_shares")
    stage.owner.post(settle)
    assert blood() == [1, 2]


def test_handing_over_a_prop_ends_its_pledge(stage):
    rope = stage.prop(hero=stage.bo)
    roll = stage.roll(5, stage.gm, helpers=[stage.bo])["id"]
    stage.other.post(f"/rolls/{roll}/pledge/", prop=rope)
    stage.other.post(f"/props/{rope}/give/", to=stage.hero()["id"])
    assert stage.other.post(f"/rolls/{roll}/settle/")["pledged"] == []
    assert (stage.hero()["stress"], [prop["id"] for prop in stage.hero()["props"]]) == (1, [rope])


def test_only_its_owner_gives_up_a_helpers_prop(stage):
    rope = stage.prop(hero=stage.bo)
    roll = stage.roll(5, stage.gm, helpers=[stage.bo])["id"]
    assert stage.owner.refused(f"/rolls/{roll}/settle/", sacrifice=[rope]) == (403, "forbidden")
    stage.other.post(f"/rolls/{roll}/pledge/", prop=rope)
    stage.owner.post(f"/rolls/{roll}/settle/")
    assert (stage.hero()["stress"], stage.hero(stage.bo)["stress"], stage.hero(stage.bo)["props"]) == (
        1,
        0,
        [],
    )


def test_an_activation_goes_with_a_prop_also_into_another_scene(stage):
    rope = stage.prop()
    with_rope = {"strategy": {"power": {"prop": rope}}}
    for cost in (0, 1):
        stage.roll(20, **with_rope, max_favor=cost, settle=True)
    stage.owner.post(f"/props/{rope}/give/", to=stage.bo)
    assert stage.preview(hero=stage.bo, **with_rope)["favor_cost"] == 0

    lamp = stage.prop(hero=stage.bo, name="Lamp")
    stage.roll(20, hero=stage.bo, strategy={"power": {"prop": lamp}}, settle=True)
    stage.id = stage.gm.post(f"{stage.table.path}/scenes/", title="The cellar", heroes=[stage.ash])["id"]
    stage.gm.post(f"{stage.path}/start/", move=True)
    for prop, cost in ((rope, 0), (lamp, 1)):
        stage.other.post(f"/props/{prop}/give/", to=stage.ash)
        assert stage.preview(strategy={"power": {"prop": prop}})["favor_cost"] == cost


def test_a_prop_prevents_what_the_gms_harm_has_just_overflowed_into(stage):
    def soak():
        stage.owner.post(f"/props/{stage.prop()}/sacrifice/", harm="blood")
        return stage.hero()["blood"], stage.hero()["wounds"]

    stage.adjust(wounds=1, favor=-3)
    stage.gm.post(f"/heroes/{stage.ash}/harm/", kind="blood", amount=4)
    assert [soak(), soak()] == [(3, 1), (2, 1)]
    assert stage.gm.get(f"{stage.path}/end/")["heroes"][0]["first_aid"] == []

    stage.gm.post(f"/heroes/{stage.ash}/harm/", kind="blood", amount=2)
    stage.roll(20, settle=True)
    assert soak() == (2, 2)
