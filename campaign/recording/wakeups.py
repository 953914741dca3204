"""Tells streams and webhooks that a campaign has news. They then read the history by number."""

import uuid
from collections.abc import Callable

from django.db import connection, transaction

# On PostgreSQL, other processes hear "<campaign id> <sender>" on this channel.
CHANNEL = "boonkeeper"
THIS_PROCESS = uuid.uuid4().hex

# Called from any thread, so each must only pass the news on.
listeners: list[Callable[[int], None]] = []


def wake(campaign_id: int) -> None:
    """Call this inside the transaction: listeners hear of it once that commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{campaign_id} {THIS_PROCESS}"])
    transaction.on_commit(lambda: tell(campaign_id))


def tell(campaign_id: int) -> None:
    for listener in list(listeners):
        listener(campaign_id)
