"""Requests that arrive together, against the real server."""

from collections import Counter

from tests.support.play import staged
from tests.support.server import together


def test_favor_is_never_spent_twice(server):
    stage = staged(server)
    body = {"name": "Awning", "hero": stage.ash}
    replies = together(*[lambda: stage.owner.api.post(f"{stage.path}/circumstances/", json=body)] * 12)
    assert Counter(reply.status_code for reply in replies) == {201: 3, 422: 9}
    assert (stage.hero()["favor"], len(stage.gm.get(f"{stage.path}/")["circumstances"])) == (0, 3)


def test_a_one_shot_goes_to_one_of_two_heroes(server):
    stage = staged(server)
    body = stage.body(strategy={"power": {"circumstance": stage.circumstance(modifiers=["one_shot"])}})
    replies = together(
        lambda: stage.owner.api.post(f"{stage.path}/rolls/", json=body),
        lambda: stage.other.api.post(f"{stage.path}/rolls/", json=body | {"hero": stage.bo}),
    )
    assert sorted(reply.status_code for reply in replies) == [201, 422]


def test_one_request_key_is_one_roll_and_one_favor(server):
    stage = staged(server)
    body = stage.body(kind="assess", creates="A crack", with_favor=True, max_favor=1)
    options = {"json": body, "headers": {"Idempotency-Key": "tap"}}
    replies = together(*[lambda: stage.owner.api.post(f"{stage.path}/rolls/", **options)] * 6)
    assert len({reply.json()["id"] for reply in replies}) == 1
    assert stage.hero()["favor"] == 2
