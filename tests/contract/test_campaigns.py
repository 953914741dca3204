import json

import httpx
import pytest

from tests.contract.tool import DICE, Group, Tool, has, ids
from tests.webhooks.receiver import Receiver


def test_house_rules_merge_key_by_key(group):
    rules = {"starting_xp": 60, "favor_cap": 4, "critical_margin": 6, "edge_cost": 15, "free_talents": 2}
    group.gm.edit(f"{group.path}/", house_rules=rules)
    has(group.gm.edit(f"{group.path}/", house_rules={"free_edges": 3})["house_rules"], free_edges=3, **rules)
    group.ann.refused(403, f"{group.path}/", "PATCH", house_rules={"favor_cap": 9})
    has(group.ann.make(f"{group.path}/heroes/", name="Ash", dice=DICE), xp=60)
    has(group.gm.make("/campaigns/", name="Plain"), system="gnosis")


def test_a_removed_member_loses_access_and_their_stream(group):
    assert group.invite["code"] in group.invite["url"]
    members = group.ann.all(f"{group.path}/members/")
    assert [member["role"] for member in members] == ["gm", "player", "player"]
    assert all(member.keys() >= {"id", "name", "logos"} for member in members)
    group.ann.refused(403, f"/members/{group.seats[1]['id']}/", "DELETE")
    with group.ben.events(group.path) as events:
        group.gm.send(204, "DELETE", f"/members/{group.seats[1]['id']}/")
        assert events.rest() == []
    group.ben.refused(404, f"{group.path}/", "GET")


def test_a_revoked_token_loses_access_and_its_stream(server, group):
    token = group.ann.add("/tokens/", name="Overlay")
    bot = server.account("Bot")
    bot.api.headers["Authorization"] = f"Bearer {token['token']}"
    with bot.events(group.id) as events:
        group.ann.send(204, "DELETE", f"/tokens/{token['id']}/")
        assert events.rest() == []
    assert bot.api.get("/campaigns/").status_code == 401


@pytest.mark.parametrize("name", ["x" * 201, "a\0", "\ud800"], ids=["long", "nul", "surrogate"])
def test_a_name_that_cannot_be_kept_is_a_400(group, name):
    sent = {"content": json.dumps({"name": name}), "headers": {"Content-Type": "application/json"}}
    assert "name" in group.gm.send(400, "POST", "/campaigns/", **sent)["fields"]


def test_a_chunked_body_is_read_up_to_the_limit(group):
    typed = {"Content-Type": "application/json"}
    has(
        group.gm.send(201, "POST", "/campaigns/", content=iter([b'{"name": ', b'"Split"}']), headers=typed),
        name="Split",
    )
    for large in (b" " * 2**20 + b"{}", iter([b" " * 2**20, b"{}"])):
        has(group.gm.send(413, "POST", "/campaigns/", content=large, headers=typed), code="too_large")


def test_an_id_from_another_campaign_is_a_400_in_a_body_and_a_404_in_a_path(group, tools):
    foreign = Group(tools).hero(group.ann, "Ash")
    group.gm.refused(400, f"{group.path}/scenes/", title="Wrong cast", heroes=[foreign])
    group.stranger.refused(404, f"/heroes/{foreign}/", "GET")


def test_the_history_is_filtered_undone_and_retold(group):
    ash, bryn = group.hero(group.ann, "Ash"), group.hero(group.ben, "Bryn")
    scene, history = group.scene(ash), f"{group.path}/history/"
    group.gm.make(f"{scene}/circumstances/", name="Zymurgy", tier=1, hidden=True)
    group.gm.make(f"{scene}/narration/", text="Дождь on the Straße.")
    assert len(group.ann.all(history, q="дождь STRASSE", scene=scene.split("/")[2])) == 1
    assert group.gm.all(history, q="zymurgy") != group.ann.all(history, q="zymurgy") == []
    assert all("Bryn" in entry["text"] for entry in group.ann.all(history, hero=bryn))
    recap = group.gm.http.get(f"{group.path}/recap/", params={"session": 1, "scene": scene.split("/")[2]})
    assert recap.headers["Content-Type"].startswith("text/markdown")
    assert "Дождь" in recap.text
    assert "Zymurgy" not in recap.text

    boon = group.ann.make(f"/heroes/{ash}/boons/", name="Knife", kind="gear", tier=1)
    group.ann.do(f"/boons/{boon['id']}/raise/")
    raised, bought = (entry["seq"] for entry in group.ann.read(history, limit=2)["results"])
    assert group.ann.refused(409, f"{history}{bought}/undo/") == "undo_blocked"
    assert group.ann.make(f"{history}{raised}/undo/")["seq"] > raised
    has(group.ann.read(history, after=bought)["results"][0], seq=raised, undone=True)
    has(group.sheet(ash), xp=15)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_imports_with_its_history_and_running_scene(group, encoding):
    group.scene(group.hero(group.ann, "Åsa"))
    group.ann.refused(403, f"{group.path}/export/", "GET")
    document = has(group.gm.read(f"{group.path}/export/"), format=2)
    saved = json.dumps(document, ensure_ascii=False).encode(encoding)
    sent = {
        "content": saved,
        "headers": {"Content-Type": "application/json", "Idempotency-Key": f"{group.id}"},
    }
    copy = has(group.stranger.send(201, "POST", "/campaigns/import/", **sent), name="The Salt Road")
    before = group.stranger.all("/campaigns/")
    assert group.stranger.send(201, "POST", "/campaigns/import/", **sent) == copy
    assert group.stranger.all("/campaigns/") == before
    there = f"/campaigns/{copy['id']}"
    assert [scene["status"] for scene in group.stranger.all(f"{there}/scenes/")] == ["running"]
    told = [entry["text"] for entry in group.gm.all(f"{group.path}/history/", after=0)]
    assert [entry["text"] for entry in group.stranger.all(f"{there}/history/", after=0)][: len(told)] == told
    group.ann.refused(404, f"{there}/", "GET")


def test_an_operator_sets_the_rate_and_allows_a_local_webhook(start_server):
    server = start_server(env={"BOONKEEPER_RATE_LIMIT": "12", "BOONKEEPER_WEBHOOKS_ALLOW_PRIVATE": "1"})
    gm, receiver = Tool(server, "greta"), Receiver()
    try:
        campaign = f"/campaigns/{gm.make('/campaigns/', name='Hooked')['id']}"
        webhook = gm.add(f"{campaign}/webhooks/", url=f"{receiver.url}/hook")
        gm.make(f"{campaign}/sessions/")
        assert receiver.wait_for(1)
        gm.send(204, "DELETE", f"/webhooks/{webhook['id']}/")
        assert ids(gm.all(f"{campaign}/webhooks/")) == []
    finally:
        receiver.close()
    replies = [gm.http.get("/campaigns/") for _ in range(6)]
    assert [reply.status_code for reply in replies] == [200] * 5 + [429]
    assert 0 < int(replies[-1].headers["Retry-After"]) <= 60
    for path in ("/healthz", "/api/v1/schema/", "/api/v1/schema/?format=json", "/api/v1/docs/"):
        assert httpx.get(server.url + path, trust_env=False).status_code == 200
