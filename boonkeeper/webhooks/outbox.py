"""What each webhook has still to send. The history is the queue, so a restart loses nothing."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from boonkeeper.webhooks.messages import Message, entry_messages, trial_message
from boonkeeper.webhooks.models import Status, Visibility, Webhook
from boonkeeper.webhooks.sending import DEADLINE, Answer
from campaign.models import Entry
from campaign.recording.secrecy import onlooker
from campaign.recording.transactions import writing

LEASE = timedelta(seconds=2 * DEADLINE)
# In seconds. The wait doubles with each failure.
FIRST_WAIT, LONGEST_WAIT = 1.0, 15 * 60.0
# About three days of trying.
MOST_FAILURES = 300
# These refuse one message, which must not hold up the rest for good.
UNACCEPTABLE, TRIES_BEFORE_SKIPPING = (400, 413, 422), 5
GONE = (404, 410)


@dataclass(frozen=True)
class Delivery:
    webhook: Webhook
    message: Message
    # The webhook's columns once this message is dealt with.
    progress: dict[str, int]


def survey() -> tuple[set[int], dict[int, datetime]]:
    """The campaigns that have webhooks, and when each webhook with something to send may next be taken."""
    campaigns, due = set(), {}
    columns = ("sent_seq", "campaign__seq", "tests_sent", "tests_asked", "next_try_at", "held_until")
    live = Webhook.objects.exclude(status=Status.STOPPED).values_list("id", "campaign_id", *columns)
    for webhook_id, campaign_id, sent, latest, tests_sent, tests_asked, *times in live:
        campaigns.add(campaign_id)
        if sent < latest or tests_sent < tests_asked:
            due[webhook_id] = max(times)
    return campaigns, due


def take(webhook_id: int, holder: str) -> Delivery | None:
    """Lease the webhook and give its next message, unless another worker has it or there is none."""
    now = timezone.now()
    free = Webhook.objects.filter(pk=webhook_id, held_until__lte=now, next_try_at__lte=now)
    with writing():
        if not free.exclude(status=Status.STOPPED).update(holder=holder, held_until=timezone.now() + LEASE):
            return None
        return _next(webhook_id, holder)


def settle(delivery: Delivery, answer: Answer, holder: str) -> Delivery | None:
    """Record how a try went. Keep the lease only if the next message can go at once, and give that."""
    webhook = delivery.webhook
    changes, wait = _verdict(delivery, answer)
    with writing():
        now = timezone.now()
        changes |= {"last_status": answer.status, "next_try_at": now + timedelta(seconds=wait)}
        if wait or changes["status"] == Status.STOPPED:
            _held(webhook.id, holder).update(**changes, holder="", held_until=now)
        elif _held(webhook.id, holder).update(**changes, held_until=now + LEASE):
            return _next(webhook.id, holder)
    return None


def release(holder: str) -> None:
    held = Webhook.objects.filter(holder=holder)
    if held.exists():
        with writing():
            held.update(holder="", held_until=timezone.now())


def _held(webhook_id: int, holder: str) -> QuerySet[Webhook]:
    return Webhook.objects.filter(pk=webhook_id, holder=holder)


def _next(webhook_id: int, holder: str) -> Delivery | None:
    webhook = Webhook.objects.select_related("campaign", "sponsor").get(pk=webhook_id)
    if webhook.sponsor.gone or not webhook.sponsor.is_gm:
        why = f"{webhook.sponsor.name} added it, and no longer runs this campaign."
        ending: dict[str, Any] = {"status": Status.STOPPED, "last_error": why}
    elif delivery := _first_unsent(webhook):
        return delivery
    else:
        ending = {"sent_seq": webhook.campaign.seq, "sent_parts": 0}
    _held(webhook_id, holder).update(**ending, holder="", held_until=timezone.now())
    return None


def _first_unsent(webhook: Webhook) -> Delivery | None:
    if webhook.testing:
        return Delivery(webhook, trial_message(webhook), {"tests_sent": webhook.tests_asked})
    reader = webhook.sponsor if webhook.visibility == Visibility.GM else onlooker(webhook.campaign)
    entry = Entry.seen_by(reader).filter(seq__gt=webhook.sent_seq).order_by("seq").first()
    if entry is None:
        return None
    messages = entry_messages(webhook, entry, reader)
    part = min(webhook.sent_parts if entry.seq == webhook.sent_seq + 1 else 0, len(messages) - 1)
    if part + 1 < len(messages):
        return Delivery(webhook, messages[part], {"sent_seq": entry.seq - 1, "sent_parts": part + 1})
    return Delivery(webhook, messages[part], {"sent_seq": entry.seq, "sent_parts": 0})


def _verdict(delivery: Delivery, answer: Answer) -> tuple[dict[str, Any], float]:
    """The columns to change, and the seconds to wait."""
    status, failures = answer.status or 0, delivery.webhook.failures + 1
    onward = {**delivery.progress, "status": Status.ACTIVE, "failures": 0}
    if 200 <= status < 300:
        return onward | {"last_error": "", "last_sent_at": timezone.now()}, answer.wait or 0
    error = answer.trouble or f"The receiver answered {status}."
    if status in GONE:
        return {"status": Status.STOPPED, "last_error": f"{error} It no longer knows this address."}, 0
    if status in UNACCEPTABLE and failures >= TRIES_BEFORE_SKIPPING:
        return onward | {"last_error": f"{error} One message was left out."}, 0
    if failures >= MOST_FAILURES:
        return {
            "status": Status.STOPPED,
            "last_error": f"{error} It has failed {failures} times in a row.",
        }, 0
    wait = max(min(FIRST_WAIT * 2 ** (failures - 1), LONGEST_WAIT), answer.wait or 0)
    if status == 429:
        error = "The receiver asked for a pause."
        wait = answer.wait or wait
    elif 300 <= status < 400:
        error += " Redirects are not followed, so add the address that it points to."
    return {"status": Status.RETRYING, "failures": failures, "last_error": error}, wait
