import pytest

from tests.contract.tool import DICE, OUTCOMES, Group, has, ids

HIGH = {"power": [10], "precision": [8], "possibility": [3]}


@pytest.fixture
def ash(group):
    return group.hero(group.ann, "Ash", xp=100)


def test_circumstances_are_placed_revealed_and_removed(group, ash):
    gm, ann, scene = group.gm, group.ann, group.scene(ash)
    trap = gm.add(f"{scene}/circumstances/", name="Trap", tier=2, hidden=True)["id"]
    ann.refused(
        400, f"{scene}/rolls/", hero=ash, intent="Guess", pain=3, strategy={"power": {"circumstance": trap}}
    )
    crowd = has(ann.make(f"{scene}/circumstances/", name="Crowd", hero=ash), name="Crowd", tier=1)["id"]
    assert ids(ann.read(f"{scene}/")["circumstances"]) == [crowd]
    has(gm.do(f"/circumstances/{trap}/reveal/"), hidden=False)
    gm.do(f"/circumstances/{crowd}/remove/")
    assert ids(ann.read(f"{scene}/")["circumstances"]) == [trap]
    gm.do(f"/heroes/{ash}/adjust/", reason="Spent", favor=-2)
    assert ann.refused(422, f"{scene}/circumstances/", name="Rain", hero=ash) == "not_enough_favor"
    has(ann.do(f"{scene}/leave/", hero=ash), heroes=[])


def test_a_maneuver_and_an_assess_create_circumstances(group, ash):
    bryn = group.hero(group.ben, "Bryn")
    ann, scene = group.ann, group.scene(ash, bryn)
    body = {"hero": ash, "intent": "Look about", "faces": HIGH, "settle": True}
    ann.make(f"{scene}/rolls/", **body, kind="maneuver", creates="High ground")
    found = ann.make(f"{scene}/rolls/", **body, kind="assess", creates="A gap", with_favor=True, max_favor=1)
    has(found, total=21, outcome="success", favor_spent=1)
    assert [(one["name"], one["tier"]) for one in ann.read(f"{scene}/")["circumstances"]] == [
        ("High ground", 2),
        ("A gap", 2),
    ]
    gap = has(found["created"], name="A gap")["id"]
    through = {
        "hero": bryn,
        "intent": "Follow",
        "difficulty": 16,
        "strategy": {"power": {"circumstance": gap}},
    }
    assert group.ben.refused(422, f"{scene}/rolls/", **through) == "source_unavailable"
    ann.do(f"/circumstances/{gap}/share/")
    has(group.ben.make(f"{scene}/rolls/", **through)["pools"]["power"], level=2)


@pytest.mark.parametrize(
    ("scale", "effect", "consequences"),
    [
        *(("unheroic", 2, 0), ("punching_down", 1, 0), ("similar_power", 1, 0)),
        *(("punching_up", 0, 1), ("severe_underdog", 0, 2), ("impossible", 0, 3)),
    ],
)
def test_a_roll_against_a_difficulty_called_aloud(group, ash, scale, effect, consequences):
    body = {"hero": ash, "intent": "Leap", "difficulty": 21, "scale": scale, "risk": "bloody", "settle": True}
    roll = group.gm.make(f"{group.scene(ash)}/rolls/", **body, faces=HIGH)
    has(roll, outcome="tie", effect=effect, consequences=consequences, at_a_cost=scale == "similar_power")
    has(group.sheet(ash), blood=consequences)


def test_a_hidden_roll_is_narrated_and_kept_from_other_players(group, ash):
    scene = group.scene(ash)
    challenge = has(group.gm.add(f"{scene}/challenges/", name="Lock", difficulty=20), scale="similar_power")
    body = {"hero": ash, "intent": "Pick the zither's lock", "challenge": challenge["id"], "hidden": True}
    assert group.ann.refused(422, f"{scene}/rolls/", **body, faces={"power": [13]}) == "wrong_faces"
    roll = group.ann.make(f"{scene}/rolls/", **body)
    group.ann.do(f"/rolls/{roll['id']}/narration/", text="It clicks.")
    assert ids(group.ann.all(f"{scene}/rolls/")) == [roll["id"]]
    group.ben.refused(404, f"/rolls/{roll['id']}/", "GET")
    assert "zither" not in str(group.ben.all(f"{group.path}/history/"))


def test_disadvantage_follows_the_order_given_until_the_hero_is_taken_out(group, ash):
    rolls = f"{group.scene(ash)}/rolls/"
    body = {"hero": ash, "intent": "Limp on", "pain": 3, "risk": "safe", "disadvantage_order": list(DICE)}
    group.gm.do(f"/heroes/{ash}/adjust/", reason="Hurt", wounds=1)
    pools = group.ann.send(200, "POST", f"{rolls}preview/", json=body)["pools"]
    assert [pools[attribute]["level"] for attribute in DICE] == [-1, 0, 0]
    group.gm.do(f"/heroes/{ash}/adjust/", reason="Hurt", wounds=2)
    has(group.ann.send(200, "POST", f"{rolls}preview/", json=body), would_be_taken_out=True)
    has(group.ann.make(rolls, **body), outcome="taken_out")


def test_edges_are_used_before_and_after_the_dice(group, ash):
    ann, scene = group.ann, group.scene(ash)
    group.gm.edit(f"{group.path}/", house_rules={"favor_cap": 6})
    group.gm.do(f"/heroes/{ash}/favor/", amount=3)
    knife = ann.make(f"/heroes/{ash}/boons/", name="Knife", kind="gear", tier=1)["id"]
    surge = ann.make(f"/heroes/{ash}/edges/", name="Surge", blueprint=1)["id"]
    steady = ann.make(f"/heroes/{ash}/edges/", name="Steady", blueprint=9, boon=knife)["id"]
    blunt = ann.make(f"/heroes/{ash}/edges/", name="Blunt", blueprint=14)["id"]
    body = {"hero": ash, "intent": "Cut", "pain": 3, "strategy": {"power": {"boon": knife}}}
    both = [{"edge": steady, "dice": 1}, {"edge": blunt, "favor": 2}]
    has(ann.send(200, "POST", f"{scene}/rolls/preview/", json=body | {"edges": both}), favor_cost=3)
    roll = ann.make(f"{scene}/rolls/", **body, edges=both[:1], max_favor=1, faces=HIGH | {"pain": [9, 9, 9]})
    has(roll["pools"]["power"], faces=[10], kept=11)
    has(ann.do(f"/rolls/{roll['id']}/edges/", edge=blunt, favor=2), against=25)
    added = {"power": [1], "precision": [10], "possibility": [8]}
    has(ann.do(f"/rolls/{roll['id']}/edges/", edge=surge, faces=added), total=29, favor_spent=4)


def test_odds_are_exact(group):
    odds = group.stranger.read("/odds/", dice="12,10,8", levels="0,0,0", difficulty=20)
    has(odds, mean=pytest.approx(16.5))
    assert odds["odds"].keys() == OUTCOMES
    assert sum(chance for total, chance in odds["totals"].items() if int(total) >= 20) == pytest.approx(
        55 / 192
    )
    assert sum(
        group.ann.read("/odds/", dice="12,10,8", levels="-6,12,1", pain=12)["odds"].values()
    ) == pytest.approx(1)
    group.ann.refused(400, "/odds/?dice=12,10,8&levels=13,0,0&pain=5", "GET")


def test_frameworks_checks(server, tools):
    group = Group(tools, "frameworks")
    ann, checks = group.ann, f"{group.scene()}/checks/"
    sheet = {"name": "Vex", "scores": {"Fight": 10}, "markers": {"trouble": 2}, "burdened": True}
    vex = has(ann.make(f"{group.path}/characters/", **sheet), name="Vex", burdened=True)
    has(vex["scores"], Fight=10, Strength=8)
    has(vex["markers"], trouble=2)
    body = {"character": vex["id"], "score": "Fight", "faces": [3, 3, 4]}
    check = ann.make(checks, **body, modifiers=["style", "positive", "hysterical"])
    has(check, target=12, total=10, margin=2, success=True, chance=pytest.approx(160 / 216))
    fog, far = [{"name": "Fog", "kind": "penalty"}], {"keyword": "close", "areas": 5}
    has(ann.make(checks, **body, modifiers=["style", "larger"], custom=fog, range=far), target=8)
    ann.refused(422, checks, **body, privileges=["target"])
    ann.refused(422, checks, **body, range={"keyword": "close", "areas": 9})
    for modifier in [
        *("cover", "close", "short", "inaccurate", "smaller", "hidden", "burdened", "flank"),
        *("shaken", "wounded", "authority", "intoxicant", "negative"),
    ]:
        has(ann.make(checks, **body | {"score": "Move"}, modifiers=[modifier]), target=4)
    parts = [{"score": "Move", "faces": [1, 1, 1]}]
    bonuses = ["crouch", "style"]
    has(ann.make(checks, **body, modifiers=bonuses, privileges=["charge"], parts=parts), target=10)
    for furious in ("burst", "sundry"):
        ann.refused(422, checks, **body, modifiers=bonuses, privileges=[furious], parts=parts)
    assert ann.refused(422, f"{group.path}/heroes/", name="Ash", dice=DICE) == "wrong_system"
