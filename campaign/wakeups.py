"""Tells streams and webhooks that a campaign has news. They then read the history by number."""

from collections.abc import Callable

from django.db import transaction

listeners: list[Callable[[int], None]] = []


def wake(campaign_id: int) -> None:
    """Call this inside the transaction: listeners hear of it once that commits."""

    def tell() -> None:
        for listener in listeners:
            listener(campaign_id)

    transaction.on_commit(tell)
