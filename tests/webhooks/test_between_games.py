"""What each kind of receiver is sent of posts, calls and dates."""

import json

from boonkeeper.webhooks import outbox
from boonkeeper.webhooks.models import Webhook
from boonkeeper.webhooks.sending import Answer
from tests.dates.cast import NEXT_FRIDAY, offer
from tests.posts.cast import post_of, say
from tests.support.heroes import id_of, ready
from tests.world.cast import note


def play(table, kind):
    """Gives the bodies that the table's webhook then has to send. Nothing is sent."""
    ash, cult = id_of(ready(table)), note(table, "The cult", hidden=True)
    webhook = Webhook.objects.create(
        campaign=table.campaign, sponsor=table.gm.member, kind=kind, sent_seq=table.history()[0]["seq"]
    )
    date = offer(table, place="The inn", confirmed=True)
    table.gm.patch(date, starts_at=NEXT_FRIDAY)
    table.gm.post(f"{table.path}/calls/", hero=ash, prompt="Well, @everyone?")
    table.owner.patch(post_of(say(table, table.owner, "Psst.", to=[table.gm])), text="Hush.")
    table.gm.patch(post_of(say(table, table.gm, "Kneel.", note=cult)), text="Rise.")
    bodies, delivery = [], outbox.take(webhook.id, "test")
    while delivery:
        bodies.append(json.loads(delivery.message.body))
        delivery = outbox.settle(delivery, Answer(200), "test")
    return bodies


def test_discord_shows_each_reader_their_own_time(table):
    bodies = play(table, "discord")
    assert [body["content"] for body in bodies] == [
        "The table meets on <t:4961930400:F> (The inn).",
        "The game moves from <t:4961930400:F> to <t:4962531600:F> (The inn).",
        "Greta calls on Ash: “Well, @everyone?”",
        "Greta, as Someone, says: “Rise.”",
        "Greta corrects a post.\nRise.",
    ]
    assert all(body["allowed_mentions"] == {"parse": []} for body in bodies)


def test_json_has_the_time_and_the_player(table):
    confirmed, _, called, _, corrected = (body["data"] for body in play(table, "json"))
    assert (confirmed["kind"], confirmed["data"]["starts_at"]) == ("date_confirmed", "2127-03-28T18:00:00Z")
    assert (called["kind"], called["data"]["player"]) == ("hero_called", table.owner.member.id)
    assert (corrected["kind"], corrected["data"]["text"]) == ("post_corrected", "Rise.")
