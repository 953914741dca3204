from tests.support.table import DICE
from tests.webhooks.receiver import DISCORD, until


def test_a_narration_outlives_a_restart_and_two_workers_send_it_once(start_server, receiver):
    server = start_server("--workers", "2", env={"BOONKEEPER_WEBHOOKS_ALLOW_PRIVATE": "1"})
    gm = server.account("Greta")
    path = f"/campaigns/{server.campaign(gm)}"
    hero = gm.post(f"{path}/heroes/", name="@everyone", dice=DICE)["id"]
    gm.post(f"/heroes/{hero}/ready/")
    scene = gm.post(f"{path}/scenes/", title="The gate", heroes=[hero], start=True)["id"]
    webhook = gm.post(f"{path}/webhooks/", url=receiver.url + DISCORD)["id"]
    receiver.answers = ["drip"]
    roll = gm.post(f"/scenes/{scene}/rolls/", hero=hero, pain=5, settle=True)
    gm.post(f"/rolls/{roll['id']}/narration/", text="ж" * 7000)
    receiver.wait_for(1)
    server.restart()
    until(lambda: gm.get(f"/webhooks/{webhook}/")["sent_seq"] == roll["entry"] + 1, seconds=60)
    cut_off, again, *narration = (message.json["content"] for message in receiver.received)
    assert cut_off == again
    assert again.startswith("@everyone rolls")
    assert "".join(narration).count("ж") == 7000
    assert max(map(len, narration)) <= 2000
