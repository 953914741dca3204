from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.support.panel import post_to_panel


@pytest.fixture
def team(stage, rules):
    """Bo has offered to help, and each has a tier 1 Boon: Ash's, then Bo's."""
    rules(equal_help=True)
    stage.other.post(f"{stage.path}/offers/", hero=stage.bo, to=stage.ash)
    return stage.boon(1), stage.boon(1, stage.bo, "Shield")


def levels(reply):
    return [reply["pools"][name]["level"] for name in ("power", "precision", "possibility")]


def best(count, die, keep=1):
    """The ways to each sum of the highest dice, by trying every throw."""
    return Counter(sum(sorted(faces)[-keep:]) for faces in product(range(1, die + 1), repeat=count))


def brute_force(counts, pain):
    ways = Counter()
    pools = [best(count, die) for count, die in zip(counts, (12, 10, 8), strict=True)]
    for scores in product(*(pool.items() for pool in [*pools, best(pain, 10, keep=3)])):
        (a, i), (b, j), (c, k), (against, n) = scores
        margin = a + b + c - against
        name = "tie" if not margin else "success" if margin > 0 else "failure"
        ways[f"critical_{name}" if abs(margin) >= 7 else name] += i * j * k * n
    return {name: float(Fraction(count, ways.total())) for name, count in ways.items()}


@pytest.mark.parametrize(
    ("doubled", "wounds", "dice"), [(False, 0, (3, 4, 1)), (True, 0, (4, 4, 1)), (False, 2, (3, 2, 1))]
)
def test_the_odds_are_those_of_trying_every_throw(stage, team, doubled, wounds, dice):
    sabre, shield = team
    stage.adjust(wounds=wounds)
    strategy = {
        "power": {"boon": sabre, "backed_by": shield},
        "precision": {"boon": stage.boon(2), "backed_by": stage.boon(2, stage.bo)},
    }
    edges = [{"edge": stage.edge(4, boon=sabre)}] if doubled else []
    attempt = {"strategy": strategy, "helpers": [stage.bo], "pain": 4, "edges": edges, "max_favor": 1}
    assert stage.preview(**attempt)["odds"] == brute_force(dice, pain=4)
    roll = stage.roll(**attempt)
    assert roll["odds"] == brute_force(dice, pain=4)
    assert tuple(len(roll["pools"][name]["faces"]) for name in ("power", "precision", "possibility")) == dice
    assert roll["strategy"]["power"]["backed_by"] == shield


def test_what_cannot_back(stage, rules, team):
    sabre, shield = team

    def refusal(helpers=(stage.bo,), **strategy):
        status, code = stage.refused(strategy=strategy, helpers=list(helpers))
        return code if status == 422 else status

    backed = {"boon": sabre, "backed_by": shield}
    assert refusal(power={"boon": stage.boon(2), "backed_by": shield}) == "cannot_back"
    assert refusal(power={"boon": shield, "backed_by": sabre}) == "cannot_back"
    assert refusal(power={"prop": stage.prop(1), "backed_by": shield}) == "cannot_back"
    assert refusal(power=backed, precision={"boon": shield}) == "cannot_back"
    assert refusal(power=backed, precision={"boon": stage.boon(1), "backed_by": shield}) == "cannot_back"
    assert refusal(helpers=(), power=backed) == "source_unavailable"
    assert refusal(power={"boon": sabre, "backed_by": 10**6}) == 400
    assert refusal(power={"backed_by": shield}) == 400
    rules(equal_help=False)
    assert refusal(power=backed) == "rule_off"


def test_a_backing_die_is_not_the_boons_to_trade(stage, team):
    sabre, shield = team
    attempt = {"strategy": {"power": {"boon": sabre, "backed_by": shield}}, "helpers": [stage.bo]}
    measured = stage.edge(9, boon=sabre)
    assert levels(stage.preview(**attempt, edges=[{"edge": measured}])) == [1, 0, 0]
    assert stage.refused(**attempt, edges=[{"edge": measured, "dice": 2}]) == (422, "edge_unavailable")


def test_a_helper_backs_a_draft_and_the_backing_goes_with_its_reason(stage, rules, team):
    sabre, shield = team
    draft = f"/heroes/{stage.ash}/draft/"
    lend = f"/offers/{stage.gm.list(f'{stage.path}/offers/')[0]['id']}/lend/"
    back = {"pick": {"boon": shield}, "attribute": "power", "back": True}
    stage.owner.patch(draft, pick={"boon": sabre})
    assert levels(stage.other.post(lend, **back)["preview"]) == [2, 0, 0]
    second = {**back, "pick": {"boon": stage.boon(1, stage.bo)}}
    assert stage.other.refused(lend, **second) == (422, "cannot_back")
    # Lent as a source, it stops backing.
    assert levels(stage.other.post(lend, pick={"boon": shield})["preview"]) == [1, 1, 0]
    stage.other.post(lend, pick={"boon": shield})
    post_to_panel(stage.owner, stage.ash, pick=f"boon:{shield}", back="true", attribute="power")
    assert levels(stage.owner.get(draft)["preview"]) == [2, 0, 0]
    assert stage.owner.post(f"/heroes/{stage.ash}/strategies/", name="Cut")["strategy"] == {
        "power": {"boon": sabre}
    }
    rules(equal_help=False)
    assert levels(stage.owner.get(draft)["preview"]) == [1, 0, 0]
    rules(equal_help=True)
    struck = stage.gm.post(f"/drafts/{stage.owner.get(draft)['id']}/strike/", attribute="power", backer=True)
    assert struck["strategy"] == {"power": {"boon": sabre}}
    assert stage.other.refused(lend, **back) == (422, "source_unavailable")
