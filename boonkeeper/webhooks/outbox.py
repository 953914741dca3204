"""What each webhook has still to send. The history is the queue, so a restart loses nothing."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from boonkeeper.webhooks.discord import UNKNOWN_CHANNEL
from boonkeeper.webhooks.messages import Message, entry_messages, trial_message
from boonkeeper.webhooks.models import Status, Visibility, Webhook
from boonkeeper.webhooks.sending import DEADLINE, Answer
from boonkeeper.webhooks.verdicts import Next, Verdict, judge
from campaign.models import Entry
from campaign.recording.secrecy import onlooker
from campaign.recording.transactions import writing

LEASE = timedelta(seconds=2 * DEADLINE)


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
    verdict = judge(webhook, answer)
    changes = _changes(delivery, verdict) | _thread(answer)
    with writing():
        now = timezone.now()
        changes |= {"last_status": answer.status, "next_try_at": now + timedelta(seconds=verdict.wait)}
        if verdict.wait or verdict.next is Next.STOP:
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


def _changes(delivery: Delivery, verdict: Verdict) -> dict[str, object]:
    error: dict[str, object] = {"last_error": verdict.error}
    onward = {**error, **delivery.progress, "status": Status.ACTIVE, "failures": 0}
    match verdict.next:
        case Next.GO_ON:
            return onward | {"last_sent_at": timezone.now()}
        case Next.LEAVE_OUT:
            return onward
        case Next.RETRY:
            return error | {"status": Status.RETRYING, "failures": delivery.webhook.failures + 1}
        case Next.STOP:
            return error | {"status": Status.STOPPED}


def _thread(answer: Answer) -> dict[str, object]:
    """Keep the forum post that it has started. Forget a deleted one, so that a restart begins another."""
    if answer.thread_id or answer.code == UNKNOWN_CHANNEL:
        return {"thread_id": answer.thread_id}
    return {}
