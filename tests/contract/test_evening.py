"""One evening of Gnosis, from the first invite to a restart."""

import pytest

from tests.contract.tool import DICE, OUTCOMES, Group, Tool, has, ids


def test_a_group_plays_an_evening_through_the_api(start_server):
    server = start_server()
    group = Group([Tool(server, name) for name in ("greta", "ann", "ben", "cleo")])
    gm, ann, ben, cleo = group.gm, group.ann, group.ben, group.stranger

    # Heroes are made, and the ledger explains their xp.
    ash = ann.add(f"{group.path}/heroes/", name="Ash", dice=DICE, high_concept="Smuggler", trouble="In debt")
    has(ash, status="draft", xp=25, favor=3, stress=0, blood=0, wounds=0, trauma=0, taken_out=False)
    has(ash["boons"][0], name="Smuggler", kind="talent", tier=1)
    ash = ash["id"]
    knife = ann.add(f"/heroes/{ash}/boons/", name="Knife", kind="gear", tier=1, max_tier=2)["id"]
    has(ann.do(f"/boons/{knife}/raise/"), tier=2)
    assert ann.refused(422, f"/heroes/{ash}/boons/", name="Sword", kind="gear", tier=1) == "not_enough_xp"
    assert len(ann.all(f"/heroes/{ash}/ledger/")) >= 3
    rope = ann.add(f"/heroes/{ash}/props/", name="Rope", tier=1)["id"]
    has(ann.do(f"/heroes/{ash}/ready/"), status="ready", xp=5)
    bryn = group.hero(ben, "Bryn")

    # The GM sets the scene, which players cannot see until it starts.
    gm.make(f"{group.path}/sessions/")
    scene = has(gm.add(f"{group.path}/scenes/", title="The gate", heroes=[ash, bryn]), status="prepared")[
        "id"
    ]
    at = f"/scenes/{scene}"
    ann.refused(404, f"{at}/", "GET")
    fog = gm.add(f"{at}/circumstances/", name="Fog", tier=3, modifiers=["slow_burn"])["id"]
    called = {"pain": 5, "scale": "similar_power", "risk": "stressful"}
    guard = has(gm.add(f"{at}/challenges/", name="The guard", wedges=2, **called), filled=0, overcome=False)[
        "id"
    ]
    gm.do(f"{at}/start/")
    shown = has(ann.read(f"{at}/"), status="running")
    assert (ids(shown["circumstances"]), ids(shown["challenges"])) == ([fog], [guard])

    # A roll is previewed, typed in, and heard by the table.
    strategy = {"power": {"prop": rope}, "precision": {"boon": knife}, "possibility": {"circumstance": fog}}
    body = {"hero": ash, "intent": "Slip past the gate", "strategy": strategy, "challenge": guard}
    preview = has(
        ann.send(200, "POST", f"{at}/rolls/preview/", json=body), favor_cost=0, would_be_taken_out=False
    )
    assert [(pool["die"], pool["level"]) for pool in preview["pools"].values()] == [(12, 1), (10, 2), (8, 3)]
    assert preview["odds"].keys() == OUTCOMES
    assert preview["odds"] == pytest.approx(
        ann.read("/odds/", dice="12,10,8", levels="1,2,3", pain=5)["odds"]
    )
    faces = {"power": [8, 4], "precision": [2, 9, 5], "possibility": [3, 7, 1, 4], "pain": [4, 10, 8, 7, 2]}
    tap = {"json": body | {"faces": faces}, "headers": {"Idempotency-Key": "first-roll"}}
    with ben.events(group.path) as events:
        roll = ann.send(201, "POST", f"{at}/rolls/", **tap)
        event = events.until(roll["entry"])[-1]
    assert ann.send(201, "POST", f"{at}/rolls/", **tap) == roll
    ann.send(409, "POST", f"{at}/rolls/", **tap | {"json": body})
    has(roll, status="open", total=24, against=25, margin=-1, outcome="failure", effect=0, at_a_cost=False)
    has(roll, consequences=1, dominant=["pain"], favor_spent=0, created=None, hero=ash, intent=body["intent"])
    has(roll["pools"]["power"], die=12, level=1, faces=[8, 4], kept=8)
    entry = has(event.json(), seq=event.id, scene=scene, undone=False)
    assert entry.keys() >= {"kind", "at", "actor", "text", "data"}
    assert "Ash" in entry["text"]
    assert "Slip past the gate" in entry["text"]

    # The table re-rolls, sacrifices a Prop, narrates and accepts.
    again = {"power": [1, 4], "precision": [2, 9, 5], "possibility": [3, 7, 1, 4]}
    has(ann.do(f"/rolls/{roll['id']}/reroll/", faces=again), total=20, against=25, outcome="failure")
    has(group.sheet(ash), favor=2, stress=0)
    settling = {"consequences": {str(ash): 1}, "sacrifice": [rope], "narration": "The rope snaps."}
    has(ann.do(f"/rolls/{roll['id']}/settle/", **settling), status="settled")
    assert ann.refused(409, f"/rolls/{roll['id']}/settle/") == "already_settled"
    has(group.sheet(ash), favor=3, stress=0, props=[])
    has(gm.read(f"{at}/")["circumstances"][0], tier=2)

    # Working together, and paying for a second use of the fog.
    fogged = {"possibility": {"circumstance": fog, "hero": bryn}}
    high = {"power": [12], "precision": [10], "possibility": [8, 1, 1], "pain": [1, 1, 1, 1, 1]}
    together = body | {"helpers": [bryn], "strategy": fogged, "faces": high, "settle": True}
    assert ann.refused(422, f"{at}/rolls/", **together, max_favor=1) == "no_offer"
    ben.make(f"{at}/offers/", hero=bryn, to=ash)
    assert ann.refused(409, f"{at}/rolls/", **together) == "favor_cost_exceeded"
    won = ann.make(f"{at}/rolls/", **together, max_favor=1)
    has(won, status="settled", outcome="critical_success", effect=2, favor_spent=1)
    has(group.sheet(bryn), favor=2)
    has(ann.read(f"/challenges/{guard}/"), filled=2, overcome=True)

    # A late player joins, is hurt, and the scene ends.
    group.join(cleo)
    cass = group.hero(cleo, "Cass")
    cleo.do(f"{at}/join/", hero=cass)
    has(gm.do(f"/heroes/{cass}/harm/", kind="blood", amount=4), blood=3, wounds=1)
    has(gm.do(f"{at}/end/"), status="ended")
    has(group.sheet(cass), blood=0, wounds=1)
    aid = {"power": [12], "precision": [10], "possibility": [8, 8]}
    healed = cleo.make(f"/heroes/{cass}/recoveries/", harm="wounds", strategy={}, faces=aid, settle=True)
    has(healed, status="settled", against=20, total=30)
    has(group.sheet(cass), wounds=0)
    group.scene(ash, bryn, cass)

    history = ann.all(f"{group.path}/history/", limit=7)
    server.restart()
    assert ann.all(f"{group.path}/history/", after=0) == history[::-1]
    with ann.events(group.path, **{"Last-Event-ID": str(history[3]["seq"])}) as events:
        assert [event.json() for event in events.until(history[0]["seq"])] == history[2::-1]
