import pytest

from tests.contract.tool import has, ids


def test_an_edit_conflicts_only_on_a_field_that_changed(group):
    hero = f"/heroes/{group.hero(group.ann, 'Ash')}/"
    version = group.ben.read(hero)["version"]
    group.gm.edit(hero, trouble="Wanted")
    has(group.ann.edit(hero, name="Ashe", version=version), name="Ashe", trouble="Wanted")
    assert group.ann.refused(409, hero, "PATCH", trouble="Broke", version=version) == "stale_version"
    group.ben.refused(403, hero, "PATCH", name="Mine")


def test_the_gm_corrects_numbers_or_follows_the_rules(group):
    gm, hero = group.gm, f"/heroes/{group.hero(group.ann, 'Ash')}"
    changes = {"xp": 5, "favor": -2, "stress": 1, "blood": 2, "wounds": 1, "trauma": 1}
    has(gm.do(f"{hero}/adjust/", reason="From paper", **changes), **changes | {"xp": 30, "favor": 1})
    gm.refused(422, f"{hero}/adjust/", reason="Too much", blood=2)
    has(gm.do(f"{hero}/harm/", kind="stress", amount=3), stress=3, trauma=2)
    has(gm.do(f"{hero}/favor/", amount=5), favor=3)
    group.ann.refused(403, f"{hero}/favor/", amount=1)
    gm.add(f"{hero}/disadvantages/", name="Blinded")
    has(group.ann.do(f"{hero}/take-out/"), taken_out=True)


@pytest.mark.parametrize(
    ("kind", "price"),
    [("talent", 15), ("gear", 10), ("location", 5), ("companion", 10), ("ally", 5), ("contact", 0)],
)
def test_each_kind_of_boon_is_bought(group, kind, price):
    hero = group.hero(group.ann, "Ash")
    tier = {"tier": 1} if price else {}
    boon = has(group.ann.add(f"/heroes/{hero}/boons/", name="A boon", kind=kind, **tier), max_tier=3)
    assert has(group.sheet(hero), xp=25 - price)["boons"] == [boon]
    if kind == "gear":
        group.ann.add(f"/heroes/{hero}/boons/", name="Better", kind=kind, tier=2, parent=boon["id"])


def test_props_are_sacrificed_converted_given_and_destroyed(group):
    gm, ann = group.gm, group.ann
    ash, bryn = group.hero(ann, "Ash"), group.hero(group.ben, "Bryn")
    group.scene(ash, bryn)
    modifiers = ["slow_burn", "one_shot", "session"]
    props = [
        ann.add(f"/heroes/{ash}/props/", name="Thing", tier=2, modifiers=modifiers)["id"] for _ in range(4)
    ]
    cursed = gm.add(f"/heroes/{ash}/props/", name="Ring", tier=1, gm_note="Cursed")["id"]
    assert "Cursed" not in str(group.sheet(ash))
    gm.do(f"/heroes/{ash}/harm/", kind="blood", amount=1)
    ann.do(f"/props/{props[0]}/sacrifice/", harm="blood")
    ann.do(f"/props/{props[1]}/convert/", to="gear", tier=1)
    ann.do(f"/props/{props[2]}/convert/", to="kit")
    ann.do(f"/props/{props[3]}/give/", to=bryn)
    ann.refused(403, f"/props/{cursed}/destroy/")
    gm.do(f"/props/{cursed}/destroy/")
    ann.add(f"/heroes/{ash}/kit/", name="Lantern")
    sheet = has(group.sheet(ash), blood=0, xp=15, props=[])
    assert [thing["name"] for thing in sheet["boons"] + sheet["kit"]] == ["Thing", "Thing", "Lantern"]
    assert ids(group.sheet(bryn)["props"]) == props[3:]


def test_edges_are_bought_with_what_their_blueprint_needs(group):
    hero = group.hero(group.ann, "Ash", xp=400)
    boon = {"boon": group.ann.make(f"/heroes/{hero}/boons/", name="Knife", kind="gear", tier=1)["id"]}
    needs = dict.fromkeys(range(4, 10), boon) | {2: {"attribute": "power"}}
    needs |= {8: boon | {"harm": "wounds"}, 12: {"harm": "trauma"}}
    edges = [
        group.ann.add(f"/heroes/{hero}/edges/", name="An edge", blueprint=number, **needs.get(number, {}))
        for number in (*range(1, 15), None)
    ]
    assert ids(group.sheet(hero)["edges"]) == ids(edges)


def test_paths_are_walked_left_and_completed(group):
    ann, hero = group.ann, group.hero(group.ann, "Ash")
    mercy, greed = (ann.add(f"/heroes/{hero}/paths/", name=name)["id"] for name in ("Mercy", "Greed"))
    group.gm.do(f"/heroes/{hero}/adjust/", reason="Spent", favor=-3)
    ann.do(f"/paths/{mercy}/walk/")
    has(group.sheet(hero), favor=1)
    ann.do(f"/paths/{greed}/step-off/")
    ann.do(f"/paths/{mercy}/complete/")
    has(group.sheet(hero), favor=3, paths=[])


def test_quests_are_pursued_completed_and_abandoned(group):
    gm, ann, hero = group.gm, group.ann, group.hero(group.ann, "Ash")
    gm.make(f"{group.path}/sessions/")
    won, lost = (ann.add(f"/heroes/{hero}/quests/", name=name, goal="Find it")["id"] for name in "AB")
    ann.do(f"/quests/{won}/pursue/")
    ann.refused(403, f"/quests/{won}/complete/", heroes=[hero], xp=5)
    gm.do(f"/quests/{won}/complete/", heroes=[hero], xp=5)
    has(group.sheet(hero), xp=30)
    ann.refused(422, f"/quests/{lost}/abandon/")
    for _ in range(3):
        gm.make(f"{group.path}/sessions/")
    ann.do(f"/quests/{lost}/abandon/")


def test_a_fact_is_priced_accepted_used_and_disowned(group):
    gm, ann = group.gm, group.ann
    hero, _ = group.hero(ann, "Ash"), group.hero(ann, "Ash's twin")
    gm.make(f"{group.path}/sessions/")
    gm.do(f"/heroes/{hero}/adjust/", reason="Spent", favor=-3)
    fact = f"/facts/{ann.add(f'{group.path}/facts/', statement='The river is alive.')['id']}"
    has(gm.do(f"{fact}/price/", price="It is hungry."), price="It is hungry.")
    ann.do(f"{fact}/accept/")
    ann.do(f"{fact}/use/", hero=hero)
    has(group.sheet(hero), favor=1)
    for _ in range(3):
        gm.make(f"{group.path}/sessions/")
    ann.do(f"{fact}/disown/")
