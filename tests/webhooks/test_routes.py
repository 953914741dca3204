import json

from boonkeeper.webhooks.models import Webhook
from campaign.models import Entry


def test_a_url_is_enough_and_the_table_is_the_default(table, receiver):
    made = table.gm.post(f"{table.path}/webhooks/", url=f" {receiver.url}/hook ")
    assert (made["url"], made["kind"], made["visibility"]) == (f"{receiver.url}/hook", "json", "table")
    assert made.pop("secret").startswith("whsec_")
    assert table.gm.list(f"{table.path}/webhooks/") == [made] == [table.gm.get(f"/webhooks/{made['id']}/")]
    assert "127.0.0.1" not in json.dumps(list(Entry.objects.values()), default=str)
    table.gm.delete(f"/webhooks/{made['id']}/")
    assert table.gm.list(f"{table.path}/webhooks/") == []


def test_loopback_is_refused_by_address_and_by_name(table, receiver, settings, names):
    settings.WEBHOOKS_ALLOW_PRIVATE = False
    names.add("mock.test")
    for url in (receiver.url, f"http://mock.test:{receiver.server_port}/"):
        response = table.gm.send("POST", f"{table.path}/webhooks/", {"url": url})
        assert response.status_code == 400
        assert "BOONKEEPER_WEBHOOKS_ALLOW_PRIVATE" in response.json()["fields"]["url"][0]
    assert not Webhook.objects.exists()


def test_a_name_that_cannot_be_looked_up_yet_is_accepted(table):
    assert table.gm.post(f"{table.path}/webhooks/", url="https://offline.test/hook")["status"] == "active"


def test_a_campaign_holds_ten(table, receiver):
    for _ in range(10):
        table.gm.post(f"{table.path}/webhooks/", url=receiver.url)
    assert table.gm.refused(f"{table.path}/webhooks/", url=receiver.url) == (422, "too_many")


def test_a_new_secret_replaces_the_old(table, receiver):
    made = table.gm.post(f"{table.path}/webhooks/", url=receiver.url)
    renewed = table.gm.post(f"/webhooks/{made['id']}/secret/")
    assert made["secret"] != renewed["secret"] == Webhook.objects.get().secret
