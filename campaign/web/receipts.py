"""Request keys: a write that is sent twice happens once."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django.db import connection
from django.http import QueryDict
from rest_framework.utils.encoders import JSONEncoder

from accounts.keys import digest
from campaign.errors import Conflict
from campaign.models import Receipt
from campaign.transactions import writing

if TYPE_CHECKING:
    from campaign.web.calls import Call


def once(call: "Call", key: str, raw: Any, perform: Callable[[], Any]) -> Any:
    """The stored reply for this key, or else a new one, stored in the same transaction as its changes."""
    key = digest(key)
    sent = dict(raw.lists()) if isinstance(raw, QueryDict) else raw
    fingerprint = digest(json.dumps([call.route.name, call.path, sent], sort_keys=True, default=str))
    with writing():
        if connection.vendor == "postgresql":
            # A twin request waits here until the first has its receipt. SQLite has one writer anyway.
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [int(key[:15], 16) ^ call.user.pk])
        for receipt in Receipt.objects.filter(user=call.user, key=key):
            if receipt.fingerprint != fingerprint:
                raise Conflict("That request key was used for a different request.", code="key_reused")
            return json.loads(receipt.reply)
        reply = perform()
        kept = reply | dict.fromkeys(call.route.shown_once) if call.route.shown_once else reply
        Receipt.objects.create(
            user=call.user,
            campaign_id=call.member.campaign_id if call.member else None,
            key=key,
            fingerprint=fingerprint,
            reply=json.dumps(kept, cls=JSONEncoder),
        )
        return reply
