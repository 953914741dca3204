from boonkeeper.webhooks.models import Webhook
from tests.access.cases import GM, Case

# No worker runs in these tests, so nothing is sent. `conftest.py` lets loopback be added.
URL = "http://127.0.0.1/hook"


def a_webhook(table):
    webhook = Webhook.objects.create(campaign=table.campaign, sponsor=table.gm.member, url=URL, kind="json")
    return webhook.id, {}


def with_a_webhook(table):
    a_webhook(table)
    return table.campaign.id, {}


CASES = [
    Case("webhooks", GM, with_a_webhook),
    Case("list_webhooks", GM, with_a_webhook),
    Case("add_webhook", GM, lambda table: (table.campaign.id, {"url": URL})),
    *(Case(f"{verb}_webhook", GM, a_webhook) for verb in ("read", "edit", "remove", "try", "retry")),
    Case("renew_webhook_secret", GM, a_webhook),
]
