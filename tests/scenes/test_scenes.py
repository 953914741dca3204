"""Scenes from start to end: the cast, recovery, turns, clocks and flashbacks."""

from tests.support.heroes import id_of, ready

BEST = {"power": [12], "precision": [10, 10], "possibility": [8, 8]}


def harm(stage, kind, amount):
    stage.gm.post(f"/heroes/{stage.ash}/harm/", kind=kind, amount=amount)


def test_a_scene_starts_with_favor_for_those_who_have_none(stage):
    stage.adjust(favor=-3)
    stage.adjust(stage.bo, favor=-2)
    stage.next_scene()
    assert (stage.hero()["favor"], stage.hero(stage.bo)["favor"]) == (1, 1)
    stage.adjust(favor=-1)
    stage.owner.post(f"{stage.path}/leave/", hero=stage.ash)
    stage.owner.post(f"{stage.path}/join/", hero=stage.ash)
    assert stage.hero()["favor"] == 0


def test_the_end_settles_rolls_clears_harm_and_owes_first_aid(stage):
    stage.adjust(favor=-3, wounds=1)
    harm(stage, "blood", 3)
    stage.roll(12, risk="bloody")
    foreseen = stage.gm.get(f"{stage.path}/end/")
    assert (foreseen["open_rolls"], foreseen["heroes"][0]["favor"], foreseen["heroes"][0]["first_aid"]) == (
        1,
        1,
        ["wounds"],
    )
    assert stage.gm.post(f"{stage.path}/end/")["status"] == "ended"
    assert [stage.hero()[name] for name in ("blood", "wounds", "favor")] == [0, 2, 1]
    recover = f"/heroes/{stage.ash}/recoveries/"
    assert stage.owner.refused(recover, harm="trauma") == (422, "no_offer")
    roll = stage.owner.post(recover, harm="wounds", faces=BEST, settle=True)
    assert (roll["against"], roll["effect"], roll["scene"], stage.hero()["wounds"]) == (20, 2, stage.id, 1)
    assert stage.owner.refused(recover, harm="wounds") == (422, "no_offer")
    assert stage.refused() == (422, "scene_not_running")


def test_choosing_to_be_taken_out_gives_two_rolls_at_any_level(stage):
    harm(stage, "stress", 8)
    stage.owner.post(f"/heroes/{stage.ash}/take-out/")
    stage.gm.post(f"{stage.path}/end/")
    recover = f"/heroes/{stage.ash}/recoveries/"
    for _ in range(2):
        roll = stage.owner.post(recover, harm="trauma", faces={"power": [1, 1], "precision": [1, 1, 1]})
        assert (roll["against"], roll["pools"]["possibility"]["level"]) == (16, -2)
    assert stage.owner.refused(recover, harm="trauma") == (422, "no_offer")
    assert not stage.hero()["taken_out"]


def test_first_aid_lapses_with_the_next_roll_and_rest_does_not(stage):
    harm(stage, "blood", 5)
    stage.next_scene()
    assert stage.preview()["gives_up_first_aid"]
    stage.gm.post(f"/heroes/{stage.ash}/rest/", kind="sleep")
    stage.roll(30)
    assert {offer["kind"] for offer in stage.owner.list(f"/heroes/{stage.ash}/recoveries/")} == {"rest"}
    stage.owner.post(f"/heroes/{stage.ash}/recoveries/", harm="wounds", faces=BEST, settle=True)
    assert stage.hero()["wounds"] == 0


def test_the_end_can_lift_disadvantage_and_carry_a_circumstance(stage):
    smoke = stage.gm.post(f"/heroes/{stage.ash}/disadvantages/", name="Smoke")["id"]
    fire, _fog = stage.circumstance(3, modifiers=["slow_burn"]), stage.circumstance()
    stage.roll(30, strategy={"power": {"circumstance": fire}})
    stage.gm.post(f"{stage.path}/end/", lift=[smoke], carry=[fire])
    stage.start()
    (carried,) = stage.owner.get(f"{stage.path}/")["circumstances"]
    assert (carried["tier"], carried["free_use_spent"], stage.preview()["disadvantage"]) == (2, False, 0)


def test_a_split_party_keeps_each_hero_in_one_scene(stage):
    cellar = stage.gm.post(f"{stage.table.path}/scenes/", title="Cellar", heroes=[stage.ash])["id"]
    assert stage.gm.refused(f"/scenes/{cellar}/start/") == (422, "in_another_scene")
    harm(stage, "stress", 2)
    stage.gm.post(f"/scenes/{cellar}/start/", move=True)
    assert (stage.hero()["stress"], stage.gm.get(f"{stage.path}/")["heroes"]) == (2, [stage.bo])
    assert stage.refused() == (422, "not_in_scene")
    assert stage.owner.refused(f"{stage.path}/join/", hero=stage.ash) == (422, "in_another_scene")
    stage.owner.post(f"/scenes/{cellar}/leave/", hero=stage.ash)
    assert stage.hero()["stress"] == 0


def test_a_roll_with_no_scene_running_opens_an_untitled_one(table):
    ash, bo = id_of(ready(table)), id_of(ready(table, table.other, "Bo"))
    roll = table.owner.post(f"/heroes/{ash}/draft/roll/", intent="Listen")
    scene = table.other.get(f"/scenes/{roll['scene']}/")
    assert (scene["title"], scene["status"], scene["heroes"]) == ("Untitled scene", "running", [ash, bo])


def test_who_acted_least_recently_goes_next_and_the_gm_is_reminded(stage):
    seen = []
    for hero in (stage.ash, stage.bo, stage.bo, stage.ash):
        stage.roll(30, hero=hero)
        seen.append(tuple(stage.gm.get(f"{stage.path}/turns/").values()))
    assert seen == [([stage.bo], False), ([stage.ash], False), ([stage.ash], True), ([stage.bo], False)]


def test_effect_fills_the_clock_until_the_challenge_is_overcome(stage):
    simple, lock = stage.challenge(difficulty=16), stage.challenge(difficulty=16, wedges=4)
    stage.roll(16, challenge=simple, settle=True)
    assert stage.owner.get(f"/challenges/{simple}/")["overcome"]
    seen = []
    for total in (17, 23, 12, 30):
        stage.roll(total, challenge=lock, settle=True)
        challenge = stage.owner.get(f"/challenges/{lock}/")
        seen.append((challenge["filled"], challenge["overcome"]))
    assert seen == [(1, False), (3, False), (3, False), (4, True)]


def test_the_first_clock_to_fill_decides_and_the_rest_runs_on(stage):
    lock = stage.challenge(difficulty=16, wedges=2, countdown_wedges=2, risk="safe")
    countdown = stage.gm.get(f"/challenges/{lock}/")["countdown"]["id"]
    war = stage.gm.post(f"{stage.table.path}/clocks/", name="War", wedges=8)["id"]
    stage.gm.patch(f"/clocks/{countdown}/", runs_into=war)
    assert stage.gm.refused(f"/clocks/{war}/", "PATCH", runs_into=countdown) == (422, "clock_loop")
    for total in (12, 5, 30):
        stage.roll(total, challenge=lock, settle=True)
    challenge = stage.gm.get(f"/challenges/{lock}/")
    assert (challenge["status"], challenge["filled"]) == ("lost", 0)
    stage.gm.post(f"/clocks/{countdown}/fill/", amount=-1)
    assert stage.gm.get(f"/challenges/{lock}/")["status"] == "open"
    stage.next_scene()
    lasting = stage.owner.list(f"{stage.table.path}/clocks/", scene=stage.id)
    assert [(clock["name"], clock["filled"]) for clock in lasting] == [("War", 1)]


def test_planning_earns_flashbacks_that_lapse_with_the_job(stage):
    stage.roll(23, kind="planning", settle=True)
    assert stage.refused(kind="planning") == (422, "already_planned")
    stage.owner.post(f"/heroes/{stage.ash}/flashbacks/", text="I hid a key.")
    assert (stage.hero()["flashbacks"], stage.hero()["favor"]) == (1, 3)
    stage.gm.post(f"{stage.table.path}/end-job/")
    stage.owner.post(f"/heroes/{stage.ash}/flashbacks/", text="I bribed him.")
    assert stage.hero()["favor"] == 2
    stage.roll(5, kind="planning", settle=True)
    assert stage.hero()["stress"] == 0


def test_a_copy_is_prepared_afresh_and_can_be_reordered(stage):
    stage.circumstance(hidden=True)
    stage.roll(20, challenge=stage.challenge(difficulty=16, wedges=4), settle=True)
    first, second = (stage.gm.post(f"{stage.path}/copy/") for _ in range(2))
    assert (first["status"], first["challenges"][0]["filled"], len(first["circumstances"])) == (
        "prepared",
        0,
        1,
    )
    stage.gm.post(f"/scenes/{second['id']}/reorder/", place=1)
    assert [each["position"] for each in stage.gm.list(f"{stage.table.path}/scenes/", status="prepared")] == [
        2,
        1,
    ]
    assert [each["id"] for each in stage.owner.list(f"{stage.table.path}/scenes/")] == [stage.id]


def test_the_gm_sees_each_heros_odds_against_a_difficulty(stage):
    for tier in (1, 2, 1, 1):
        stage.boon(tier)
    ash, bo = stage.gm.get(f"{stage.table.path}/odds/", difficulty=20)["results"]
    best = stage.gm.get("/odds/", dice="12,10,8", levels="2,1,1", difficulty=20)["odds"]
    assert (ash["best"], ash["bare"]) == (best, bo["best"])
