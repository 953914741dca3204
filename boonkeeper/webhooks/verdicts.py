"""What an answer means for a webhook: go on, wait, leave the message out, or stop."""

import random
from dataclasses import dataclass
from enum import Enum, auto

from boonkeeper.webhooks import discord
from boonkeeper.webhooks.models import Kind, Webhook
from boonkeeper.webhooks.sending import Answer

# In seconds. The wait doubles with each failure.
FIRST_WAIT, LONGEST_WAIT = 1.0, 15 * 60.0
# A wait is shortened by up to this share, so that webhooks which failed together do not try again together.
JITTER = 0.2
# About three days of trying.
MOST_FAILURES = 300
# These refuse one message, which must not hold up the rest for good.
UNACCEPTABLE, TRIES_BEFORE_SKIPPING = (400, 413, 422), 5
# Standard Webhooks disables a receiver for 410 alone. Discord bans an address that repeats a 401 or 404.
GONE: dict[str, tuple[int, ...]] = {Kind.JSON: (410,), Kind.DISCORD: (401, 404, 410)}


class Next(Enum):
    GO_ON = auto()
    LEAVE_OUT = auto()
    RETRY = auto()
    STOP = auto()


@dataclass(frozen=True)
class Verdict:
    next: Next
    # For the GM.
    error: str = ""
    wait: float = 0


def judge(webhook: Webhook, answer: Answer) -> Verdict:
    status, failures = answer.status or 0, webhook.failures + 1
    if 200 <= status < 300:
        return Verdict(Next.GO_ON, wait=answer.wait or 0)
    if answer.code in discord.DEAD_ENDS:
        return Verdict(Next.STOP, discord.DEAD_ENDS[answer.code])
    if answer.code in discord.REFUSED_MESSAGES:
        return Verdict(Next.LEAVE_OUT, f"{discord.REFUSED_MESSAGES[answer.code]} It was left out.")
    error = answer.trouble or f"The receiver answered {status}."
    if answer.code:
        error = f"Discord answered {status}, with its error {answer.code}."
    if status in GONE[webhook.kind]:
        return Verdict(Next.STOP, f"{error} It no longer knows this address.")
    if status in UNACCEPTABLE and failures >= TRIES_BEFORE_SKIPPING:
        if webhook.kind == Kind.DISCORD and webhook.last_sent_at is None:
            return Verdict(Next.STOP, f"{error} It has never taken a message, so check the URL.")
        return Verdict(Next.LEAVE_OUT, f"{error} One message was left out.")
    if failures >= MOST_FAILURES:
        return Verdict(Next.STOP, f"{error} It has failed {failures} times in a row.")
    wait = min(FIRST_WAIT * 2 ** (failures - 1), LONGEST_WAIT) * random.uniform(1 - JITTER, 1)
    if status == 429:
        return Verdict(Next.RETRY, "The receiver asked for a pause.", answer.wait or wait)
    if 300 <= status < 400:
        error += " Redirects are not followed, so add the address that it points to."
    return Verdict(Next.RETRY, error, max(wait, answer.wait or 0))
