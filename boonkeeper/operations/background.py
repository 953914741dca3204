"""What each server process does besides answering requests."""

import multiprocessing
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from boonkeeper.operations import daily
from boonkeeper.server import outages
from boonkeeper.transfer import leftovers
from boonkeeper.webhooks import worker
from campaign.models import Receipt
from campaign.recording import backstage, wakeups
from campaign.recording.deriving import derive_put_off
from campaign.recording.transactions import writing
from campaign.web import receipts
from wiki.moving import jobs

TIDY_SECONDS = 600


@contextmanager
def running(hear: Callable[[int], None]) -> Iterator[None]:
    """`hear(campaign_id)` is called when a campaign has news, in this process or another."""
    stopping = threading.Event()
    chores = [_keep_tidy]
    if db.connection.vendor == "postgresql":
        chores.append(_listen)
    if multiprocessing.parent_process():
        chores.append(_follow_parent)
    for chore in chores:
        threading.Thread(target=chore, args=[stopping], name=chore.__name__, daemon=True).start()
    wakeups.listeners.append(hear)
    try:
        with worker.running():
            yield
    finally:
        stopping.set()
        wakeups.listeners.remove(hear)
        if db.connection.vendor == "sqlite":
            closing = threading.Thread(target=_checkpoint, daemon=True)
            closing.start()
            closing.join(0.3)


def purge() -> None:
    """Delete old receipts, expired sign-ins and abandoned imports, a few rows at a time."""
    now = timezone.now()
    _delete(Receipt.objects.filter(at__lt=now - receipts.KEPT_FOR))
    _delete(Session.objects.filter(expire_date__lt=now))
    leftovers.clear_silent()
    jobs.clear_leftovers()
    derive_put_off()


def end_interrupted() -> None:
    """Before `play` serves. An SQLite file has one server, so whatever was under way died with the last."""
    if db.connection.vendor == "sqlite":
        with suppress(db.Error):
            backstage.give_up_all()
            leftovers.give_up_all()
            _delete(Receipt.objects.filter(reply=receipts.PENDING))


def _delete(rows: QuerySet) -> None:
    while keys := list(rows.values_list("pk", flat=True)[:500]):
        with writing():
            rows.filter(pk__in=keys).delete()


def _keep_tidy(stopping: threading.Event) -> None:
    while not stopping.is_set():
        with suppress(db.Error), outages.sound_connection():
            purge()
            daily.back_up_if_due()
        db.connection.close()
        stopping.wait(TIDY_SECONDS)


def _checkpoint() -> None:
    """Someone who copies only the main file of a stopped server should get everything."""
    with suppress(db.Error):
        db.connection.cursor().execute("PRAGMA wal_checkpoint(PASSIVE)")


def _listen(stopping: threading.Event) -> None:
    """Pass on the wake-ups of other processes. Polling makes up for those missed while reconnecting."""
    # Only here, as a machine that uses SQLite may have no libpq for it to load.
    import psycopg

    while not stopping.is_set():
        with (
            suppress(psycopg.Error),
            psycopg.connect(**db.connection.get_connection_params(), autocommit=True) as listener,
        ):
            listener.execute(f"LISTEN {wakeups.CHANNEL}")
            for notice in listener.notifies():
                campaign_id, _, sender = notice.payload.partition(" ")
                if sender != wakeups.THIS_PROCESS and campaign_id.isdecimal():
                    wakeups.tell(int(campaign_id))
        stopping.wait(0.5)


def _follow_parent(stopping: threading.Event) -> None:
    """A worker that outlived a killed `play` would keep its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
