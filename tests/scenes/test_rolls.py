from fractions import Fraction

import pytest

WORKED = {"power": [8, 4], "precision": [2, 9, 5], "possibility": [3, 7, 1, 4], "pain": [4, 10, 8, 7, 2]}


def levels(reply):
    return [reply["pools"][name]["level"] for name in ("power", "precision", "possibility")]


def test_the_worked_example_from_roll_to_history(stage):
    strategy = {
        "power": {"prop": stage.prop(1)},
        "precision": {"boon": stage.boon(2)},
        "possibility": {"circumstance": stage.circumstance(3)},
    }
    roll = stage.roll(strategy=strategy, pain=5, faces=WORKED)
    wanted = {"status": "open", "total": 24, "against": 25, "margin": -1, "outcome": "failure", "effect": 0}
    wanted |= {"consequences": 1, "dominant": ["pain"], "favor_spent": 0, "created": None, "typed": True}
    assert wanted.items() <= roll.items()
    assert stage.hero()["stress"] == 0
    settled = stage.owner.post(f"/rolls/{roll['id']}/settle/", narration="The gate holds.")
    assert (settled["status"], settled["narration"], stage.hero()["stress"]) == (
        "settled",
        "The gate holds.",
        1,
    )
    entry = next(each for each in stage.table.history(stage.other) if each["seq"] == roll["entry"])
    assert entry["text"] == "Ash rolls “Slip past” with real dice: 24 against 25, a failure."
    assert entry["scene"] == stage.id
    assert stage.owner.refused(f"/rolls/{roll['id']}/settle/") == (409, "already_settled")


@pytest.mark.parametrize("typed", ["0 4", "0,4", "0, 4", " 10  4 ", "０　４", "0.4", [0, 4]])
def test_real_dice_are_read_as_people_type_them(stage, typed):
    roll = stage.roll(strategy={"precision": {"boon": stage.boon()}}, faces={"precision": typed})
    assert roll["pools"]["precision"]["faces"] == [10, 4]


@pytest.mark.parametrize(
    "faces", [{"power": [13]}, {"power": [0]}, {"power": [3, 4]}, {"power": []}, {"pain": [1, 2, 3]}]
)
def test_wrong_faces_are_refused(stage, faces):
    assert stage.refused(faces=faces) == (422, "wrong_faces")


@pytest.mark.parametrize(
    "fields",
    [
        {"faces": {"power": "eight"}},
        {"faces": {"might": [1]}},
        {"strategy": {"power": {}}},
        {"strategy": {"power": {"boon": 999}}},
        {"pain": 5, "difficulty": 16},
        {"pain": 2},
        {"pain": None},
        {"kind": "maneuver"},
        {"disadvantage_order": ["power", "power", "precision"]},
    ],
)
def test_malformed_rolls_are_refused(stage, fields):
    assert stage.refused(**fields) == (400, "invalid")


def test_a_preview_gives_the_odds_of_the_roll_and_changes_nothing(stage):
    before = len(stage.table.history())
    preview = stage.preview()
    assert sum(preview["odds"][name] for name in ("tie", "success", "critical_success")) == pytest.approx(
        551 / 960
    )
    assert len(stage.table.history()) == before
    assert stage.roll()["odds"] == preview["odds"]


def test_the_odds_route(table):
    reply = table.outsider.get("/odds/", dice="12,10,8", levels="0,0,0", difficulty=24)
    assert (reply["mean"], reply["totals"]["30"]) == (16.5, 1 / 960)
    assert reply["odds"]["tie"] + reply["odds"]["success"] == pytest.approx(float(Fraction(7, 80)))
    for wrong in ({"levels": "13,0,0"}, {"levels": "0,0"}, {"dice": "7,10,8"}, {"pain": 5}):
        query = {"dice": "12,10,8", "levels": "0,0,0", "difficulty": 24} | wrong
        assert table.outsider.send("GET", "/odds/", query).status_code == 400


def test_disadvantage_falls_on_the_highest_level_then_the_smallest_die(stage):
    stage.adjust(wounds=1, trauma=1)
    stage.gm.post(f"/heroes/{stage.ash}/disadvantages/", name="Smoke")
    strategy = {"power": {"boon": stage.boon(2)}}
    assert levels(stage.preview(strategy=strategy)) == [0, 0, -1]
    order = ["precision", "power", "possibility"]
    assert levels(stage.preview(strategy=strategy, disadvantage_order=order)) == [0, -1, 0]
    assert stage.roll(strategy=strategy, faces={"possibility": [7, 2]})["pools"]["possibility"]["kept"] == 2


def test_three_levels_below_zero_take_the_hero_out_and_spend_nothing(stage):
    stage.adjust(wounds=4)
    strategy = {"power": {"prop": stage.prop(modifiers=["one_shot"])}}
    assert stage.preview(strategy=strategy)["would_be_taken_out"]
    roll = stage.roll(strategy=strategy)
    hero = stage.hero()
    assert (roll["outcome"], roll["status"], hero["taken_out"], len(hero["props"])) == (
        "taken_out",
        "settled",
        True,
        1,
    )
    assert stage.refused() == (422, "taken_out")


def test_a_reroll_costs_one_favor_keeps_the_pain_and_happens_once(stage):
    burning = stage.prop(3, modifiers=["slow_burn"])
    roll = stage.roll(10, pain=3, strategy={"power": {"prop": burning}})
    faces = {"power": [1, 1, 1, 12], "precision": [10], "possibility": [8]}
    assert stage.owner.refused(f"/rolls/{roll['id']}/reroll/", faces={"pain": [1, 1, 1]}) == (
        422,
        "wrong_faces",
    )
    again = stage.owner.post(f"/rolls/{roll['id']}/reroll/", faces=faces)
    assert (again["total"], again["against"], again["favor_spent"]) == (30, roll["against"], 1)
    assert (stage.hero()["favor"], stage.hero()["props"][0]["tier"]) == (2, 2)
    assert stage.owner.refused(f"/rolls/{roll['id']}/reroll/") == (422, "already_rerolled")


@pytest.mark.parametrize(
    ("risk", "marked"), [("stressful", (2, 0, 3)), ("bloody", (0, 2, 3)), ("safe", (0, 0, 2))]
)
def test_harm_from_a_critical_failure_earns_favor(stage, risk, marked):
    stage.adjust(favor=-1)
    stage.roll(9, risk=risk, settle=True)
    assert tuple(stage.hero()[name] for name in ("stress", "blood", "favor")) == marked


def test_a_sacrifice_soaks_before_overflow(stage):
    stage.adjust(blood=3, favor=-3)
    first, second = stage.prop(), stage.prop()
    roll = stage.roll(12, risk="bloody")
    settle = f"/rolls/{roll['id']}/settle/"
    assert stage.owner.refused(settle, sacrifice=[first, second]) == (422, "nothing_to_soak")
    stage.owner.post(settle, sacrifice=[first])
    hero = stage.hero()
    assert (hero["wounds"], hero["favor"], [prop["id"] for prop in hero["props"]]) == (0, 1, [second])


def test_a_critical_failure_that_is_all_soaked_earns_only_the_props_favor(stage):
    stage.adjust(favor=-3)
    props = [stage.prop(), stage.prop()]
    stage.owner.post(f"/rolls/{stage.roll(5)['id']}/settle/", sacrifice=props)
    assert (stage.hero()["stress"], stage.hero()["favor"]) == (0, 2)


def test_an_open_roll_is_settled_by_the_next_and_a_preview_counts_that(stage):
    stage.adjust(stress=3)
    first = stage.roll(12)
    assert levels(stage.preview()) == [0, 0, -1]
    assert stage.hero()["trauma"] == 0
    assert stage.refused(faces={"power": [99]}) == (422, "wrong_faces")
    stage.roll(hero=stage.bo)
    assert stage.gm.get(f"/rolls/{first['id']}/")["status"] == "open"
    assert levels(stage.roll()) == [0, 0, -1]
    assert stage.gm.get(f"/rolls/{first['id']}/")["status"] == "settled"


@pytest.mark.parametrize(
    ("total", "favor", "has_prop", "status"),
    [(30, 3, True, "settled"), (17, 3, False, "open"), (12, 0, False, "settled"), (12, 0, True, "open")],
)
def test_the_panel_settles_only_when_nothing_is_left_to_decide(stage, total, favor, has_prop, status):
    if favor < 3:
        stage.adjust(favor=favor - 3)
    if has_prop:
        stage.prop()
    assert stage.roll(total, settle_if_decided=True)["status"] == status


def test_a_resent_roll_happens_once(stage):
    body, key = stage.body(), {"headers": {"Idempotency-Key": "tap"}}
    replies = [stage.owner.send("POST", f"{stage.path}/rolls/", body, **key).json() for _ in range(2)]
    assert replies[0] == replies[1]
    assert len(stage.gm.list(f"{stage.path}/rolls/")) == 1


def test_old_entries_keep_old_names_and_tiers(stage):
    boon = stage.boon()
    stage.roll(strategy={"power": {"boon": boon}}, settle=True)
    before = stage.table.history()[0]
    stage.gm.patch(f"/boons/{boon}/", name="Rapier")
    stage.gm.post(f"/boons/{boon}/raise/")
    stage.gm.patch(f"/heroes/{stage.ash}/", name="Ember")
    assert before in stage.table.history()
    assert before["data"]["card"]["strategy"]["power"] == {
        "name": "Sabre",
        "tier": 1,
        "hero": stage.ash,
        "boon": boon,
    }


@pytest.mark.parametrize(
    ("total", "outcome", "tier", "stress"),
    [
        (9, "critical_failure", None, 2),
        (15, "failure", None, 1),
        (16, "success", 1, 0),
        (29, "success", 3, 0),
    ],
)
def test_a_maneuver_creates_a_circumstance_by_its_total(stage, total, outcome, tier, stress):
    roll = stage.roll(total, kind="maneuver", creates="Smoke", settle=True)
    assert (roll["outcome"], (roll["created"] or {}).get("tier"), stage.hero()["stress"]) == (
        outcome,
        tier,
        stress,
    )


def test_the_favor_for_a_free_maneuver_is_told_as_a_number(stage):
    roll = stage.roll(21, kind="maneuver", creates="Smoke", with_favor=True, max_favor=1)
    assert roll["notes"] == ["Ash pays 1 Favor for a free Maneuver"]


def test_a_maneuver_for_favor_takes_no_action_and_starts_activated(stage):
    assert stage.refused(kind="maneuver", creates="Smoke", with_favor=True) == (409, "favor_cost_exceeded")
    roll = stage.roll(21, kind="maneuver", creates="Smoke", with_favor=True, max_favor=1, settle=True)
    assert stage.gm.get(f"{stage.path}/turns/")["next_to_act"] == [stage.ash, stage.bo]
    strategy = {"power": {"circumstance": roll["created"]["id"]}}
    spent = [
        stage.roll(30, hero=hero, strategy=strategy)["favor_spent"]
        for hero in (stage.ash, stage.ash, stage.bo)
    ]
    assert (spent, stage.hero()["favor"]) == ([0, 0, 0], 2)


def test_an_assess_is_safe_and_its_find_is_private_until_shared(stage):
    stage.roll(5, kind="assess", creates="A crack", settle=True)
    assert stage.hero()["stress"] == 0
    found = stage.roll(22, kind="assess", creates="A crack", settle=True)["created"]
    strategy = {"power": {"circumstance": found["id"]}}
    assert stage.refused(hero=stage.bo, strategy=strategy) == (422, "source_unavailable")
    stage.owner.post(f"/circumstances/{found['id']}/share/")
    assert levels(stage.roll(hero=stage.bo, strategy=strategy)) == [2, 0, 0]


def test_a_hero_who_is_taken_out_cannot_reroll(stage):
    path = f"/rolls/{stage.roll(5)['id']}"
    stage.owner.post(f"/heroes/{stage.ash}/take-out/")
    assert stage.owner.get(f"{path}/choices/")["improvements"] == []
    assert stage.owner.refused(f"{path}/reroll/") == (422, "taken_out")


def test_the_favor_ledger_does_not_tell_how_a_hidden_roll_went(stage):
    roll = stage.roll(12, hidden=True, edges=[{"edge": stage.edge(1)}], max_favor=1)
    ones = {name: [1, 1] for name in roll["pools"]}
    stage.owner.post(f"/rolls/{roll['id']}/reroll/", faces=ones)
    stage.owner.post(f"/rolls/{roll['id']}/settle/")
    lines = stage.other.list(f"/heroes/{stage.ash}/favor-ledger/")[1:]
    assert [(line["amount"], line["reason"]) for line in lines] == [(n, "a hidden roll") for n in (-1, -1, 1)]
    assert "for harm from a critical failure" in stage.table.history(stage.owner)[0]["text"]


def test_an_id_that_a_roll_has_no_use_for_must_still_be_this_campaigns(stage):
    nowhere, sabre = 999_999, stage.boon()
    for fields in (
        {"kind": "maneuver", "creates": "Smoke", "challenge": nowhere},
        {"strategy": {"power": {"boon": sabre, "hero": nowhere}}},
        {"edges": [{"edge": stage.edge(1), "to": nowhere}], "max_favor": 1},
    ):
        assert stage.refused(**fields) == (400, "invalid")
