"""The GM's side of webhooks. None of it is in the history: an address is a secret, and no part of play."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from boonkeeper.webhooks import worker
from boonkeeper.webhooks.addresses import BadAddress, check_host, host_of, is_discord, parse_url
from boonkeeper.webhooks.lookup import look_up
from boonkeeper.webhooks.models import Kind, Status, Visibility, Webhook, new_secret
from campaign.access import visible_row
from campaign.errors import BadInput
from campaign.recording.recorder import Action, action
from rulebook.refusal import Refusal, RefusalCode

MOST_WEBHOOKS = 10
LOOKUP_SECONDS = 3


def check_address(url: str, *, by_lookup: bool = False) -> None:
    """A look-up can be slow, so hold no lock for one.

    An unknown name passes, as the table may be offline for now. Each delivery checks again.
    """
    allow_private = settings.WEBHOOKS_ALLOW_PRIVATE
    try:
        host = host_of(parse_url(url))
        check_host(host, allow_private=allow_private)
        if by_lookup and not allow_private:
            with suppress(TimeoutError):
                check_host(host, look_up(host).result(LOOKUP_SECONDS), allow_private=False)
    except BadAddress as refusal:
        raise BadInput("url", str(refusal)) from None


@action(gm=True)
def add_webhook(
    act: Action, *, url: str, name: str = "", kind: str = "", visibility: str = Visibility.TABLE
) -> Webhook:
    """Send the history to a URL, from the next entry on."""
    check_address(url)
    if Webhook.seen_by(act.member).count() >= MOST_WEBHOOKS:
        raise Refusal(RefusalCode.TOO_MANY, f"A campaign holds at most {MOST_WEBHOOKS} webhooks.")
    transaction.on_commit(worker.nudge)
    return Webhook.objects.create(
        campaign=act.campaign,
        sponsor=act.member,
        name=name,
        url=url,
        kind=kind or (Kind.DISCORD if is_discord(parse_url(url)) else Kind.JSON),
        visibility=visibility,
        sent_seq=act.campaign.seq,
    )


@action(gm=True)
def edit_webhook(act: Action, webhook_id: int, **values: str) -> Webhook:
    """Rename a webhook, or change what it may see."""
    return _update(act, webhook_id, **values)


@action(gm=True)
def retry_webhook(act: Action, webhook_id: int) -> Webhook:
    """Try again now, from where it left off. This also restarts a webhook that has stopped."""
    return _restart(act, webhook_id)


@action(gm=True)
def try_webhook(act: Action, webhook_id: int) -> Webhook:
    """Send a test. The webhook is `testing` until the receiver has taken it."""
    return _restart(act, webhook_id, tests_asked=F("tests_asked") + 1, tested_at=timezone.now())


@action(gm=True)
def renew_webhook_secret(act: Action, webhook_id: int) -> Webhook:
    """Replace the signing secret, and show the new one once."""
    return _update(act, webhook_id, secret=new_secret())


@action(gm=True)
def remove_webhook(act: Action, webhook_id: int) -> None:
    """Remove a webhook. What it has not sent yet is never sent."""
    visible_row(act.member, Webhook, webhook_id).delete()


def _restart(act: Action, webhook_id: int, **values: Any) -> Webhook:
    # A receiver that asked for a pause gets all of it.
    Webhook.seen_by(act.member).filter(pk=webhook_id).exclude(last_status=429).update(
        next_try_at=timezone.now()
    )
    return _update(
        act, webhook_id, status=Status.ACTIVE, failures=0, last_error="", sponsor=act.member, **values
    )


def _update(act: Action, webhook_id: int, **values: Any) -> Webhook:
    """Writes only these columns, as the worker writes the others meanwhile."""
    Webhook.seen_by(act.member).filter(pk=webhook_id).update(**values)
    transaction.on_commit(worker.nudge)
    return visible_row(act.member, Webhook, webhook_id)
