from boonkeeper.webhooks.models import Webhook
from campaign.recording.recorder import record
from tests.webhooks.receiver import until


def add(table, url, **options):
    return table.gm.post(f"{table.path}/webhooks/", url=url, **options)


def say(table, *texts, **details):
    with record(table.gm.member) as act:
        for text in texts:
            act.log("narration", text, **details)


def reaches(**state):
    return until(lambda: Webhook.objects.filter(**state).first())
