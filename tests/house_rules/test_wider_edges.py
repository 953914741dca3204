import pytest

from tests.house_rules.test_equal_help import levels
from tests.support.panel import post_to_panel


@pytest.fixture(autouse=True)
def wider(rules):
    rules(edge_terms=True)


def test_who_may_give_an_edge_wider_terms(stage, rules):
    edges = f"/heroes/{stage.ash}/edges/"
    assert stage.owner.refused(edges, name="Wide", blueprint=9, any_pool=True)[0] == 403
    assert stage.gm.refused(edges, name="Wide", blueprint=1, any_pool=True)[0] == 400
    assert stage.gm.refused(edges, name="Wide", blueprint=1, banks_reroll=True)[0] == 400
    assert stage.owner.post(edges, name="Again", banks_reroll=True)["favor_cost"] == 0
    wide = stage.edge(9, any_pool=True)
    assert stage.owner.refused(f"/edges/{wide}/", "PATCH", free_with_favor=True)[0] == 403
    rules(edge_terms=False)
    assert stage.gm.refused(edges, name="Again", banks_reroll=True) == (422, "rule_off")
    assert stage.gm.refused(f"/edges/{wide}/", "PATCH", free_with_favor=True) == (422, "rule_off")
    # A purchase stays as it was, until the GM narrows it.
    assert levels(stage.preview(strategy={"power": {"prop": stage.prop(1)}}, edges=[{"edge": wide}])) == [
        0,
        0,
        0,
    ]
    assert not stage.gm.patch(f"/edges/{wide}/", any_pool=False)["any_pool"]


def test_blueprint_4_doubles_the_chosen_boon_before_or_after_the_dice(stage):
    edge = stage.edge(4, lift_limit=True)
    strategy = {"power": {"boon": stage.boon(1)}, "precision": {"boon": stage.boon(2, name="Bow")}}
    assert levels(stage.preview(strategy=strategy, edges=[{"edge": edge, "attribute": "power"}])) == [2, 2, 0]
    roll = stage.roll(
        12, strategy=strategy, faces={"power": [4, 4], "precision": [4, 4, 4], "possibility": [4]}
    )
    choices = stage.owner.get(f"/rolls/{roll['id']}/choices/")["improvements"]
    assert {choice["name"]: choice["attribute"] for choice in choices if choice["edge"]} == {
        "Edge 4 on Sabre": "power",
        "Edge 4 on Bow": "precision",
    }


def test_blueprint_9_on_any_pools_comes_after_disadvantage_and_leaves_a_die(stage):
    edge = stage.edge(9, any_pool=True)
    stage.adjust(wounds=1)
    strategy = {"power": {"prop": stage.prop(3)}, "precision": {"circumstance": stage.circumstance(1)}}

    def trading(**trades):
        return {"strategy": strategy, "edges": [{"edge": edge, "trades": trades}], "max_favor": 1}

    for too_many in ({"power": 3}, {"possibility": 1}, {"power": 0}):
        assert stage.refused(**trading(**too_many)) == (422, "edge_unavailable")
    assert stage.refused(**trading(pain=1))[0] == 400
    assert stage.refused(edges=[{"edge": stage.edge(1), "trades": {"power": 1}}])[0] == 400
    roll = stage.roll(
        **trading(power=2, precision=1), faces={"power": [11], "precision": [3], "possibility": [5]}
    )
    assert (levels(roll), roll["total"]) == ([0, 0, 0], 12 + 4 + 5)


def test_an_edge_is_free_when_other_favor_is_spent(stage):
    free, twin = ({"edge": stage.edge(9, any_pool=True, free_with_favor=True)} for _ in range(2))
    surge = {"edge": stage.edge(1)}
    strategy = {"power": {"boon": stage.boon(2)}}

    def cost(*edges, **more):
        return stage.preview(stage.gm, strategy=strategy, edges=list(edges), **more)["favor_cost"]

    assert [cost(free), cost(free, surge), cost(free, twin), cost(free, surge | {"waive": True})] == [
        1,
        1,
        1,
        1,
    ]
    assert cost(free, kind="maneuver", with_favor=True) == 1
    stage.roll(strategy=strategy, edges=[free, surge], max_favor=1)
    assert stage.hero()["favor"] == 2


def test_a_paid_reroll_banks_a_free_one_for_that_scene(stage):
    edge = stage.edge(None, banks_reroll=True)
    assert stage.owner.refused(f"/edges/{edge}/use/") == (422, "edge_unavailable")

    def reroll():
        roll = stage.owner.post(f"/rolls/{stage.roll(risk='safe')['id']}/reroll/")
        assert stage.owner.refused(f"/rolls/{roll['id']}/reroll/") == (422, "already_rerolled")
        return roll["favor_spent"], stage.hero()["favor"], stage.hero()["banked_reroll"]

    assert [reroll(), reroll(), reroll()] == [(1, 2, True), (0, 2, False), (1, 1, True)]
    stage.next_scene()
    assert reroll() == (1, 0, True)
    roll = stage.roll(10, risk="safe", settle_if_decided=True)
    [choice] = stage.owner.get(f"/rolls/{roll['id']}/choices/")["improvements"]
    assert (choice["name"], choice["cost"]) == ("Banked re-roll", 0)


def test_the_panel_says_when_a_trade_outlives_its_dice(stage):
    edge, sabre = stage.edge(9, any_pool=True), stage.boon(2)
    post_to_panel(stage.owner, stage.ash, add=f"boon:{sabre}")
    post_to_panel(stage.owner, stage.ash, edge=edge, **{f"trades.{edge}.power": 2})
    assert levels(stage.owner.get(f"/heroes/{stage.ash}/draft/")["preview"]) == [0, 0, 0]
    panel = post_to_panel(stage.owner, stage.ash, drop=f"boon:{sabre}").content.decode()
    assert "asks too much of Power, which has 0 dice to spare" in panel
    assert f'id="trade-{edge}-power"' in panel


def test_the_doubling_stays_with_its_boon_when_the_sources_move(stage):
    cloak, sabre = stage.boon(2, name="Cloak"), stage.boon(3)
    edge = stage.edge(4, lift_limit=True)
    post_to_panel(stage.owner, stage.ash, add=[f"boon:{sabre}", f"boon:{cloak}"])
    post_to_panel(stage.owner, stage.ash, edge=edge, **{f"doubles.{edge}": "precision"})
    post_to_panel(stage.owner, stage.ash, arrange="true")
    roll = stage.owner.post(f"/heroes/{stage.ash}/draft/roll/", max_favor=1)
    doubled = {source["name"]: roll["pools"][name]["level"] for name, source in roll["strategy"].items()}
    assert (roll["strategy"]["power"]["name"], doubled) == ("Cloak", {"Cloak": 4, "Sabre": 3})
