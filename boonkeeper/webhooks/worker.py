"""Sends every webhook from two threads: an event loop that waits on receivers, and one for the database."""

import asyncio
import logging
import queue
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from django.db import Error as DatabaseTrouble
from django.db import connection
from django.utils import timezone

from boonkeeper.webhooks import outbox
from boonkeeper.webhooks.sending import send
from campaign.recording import wakeups

Result = TypeVar("Result")

logger = logging.getLogger(__name__)

# In seconds. Polling finds what another process wrote without our hearing of it.
POLL = 2.0
# Lets the table's own screens hear the news first, and takes a burst in one go.
BREATH = 0.05
LAST_WORDS = 0.3
MOST_AT_ONCE = 200

_workers: list["Worker"] = []


@contextmanager
def running() -> Iterator[None]:
    """Deliver webhooks until the block ends. Any number of processes may do so at once."""
    worker = Worker()
    _workers.append(worker)
    wakeups.listeners.append(worker.hear)
    try:
        yield
    finally:
        wakeups.listeners.remove(worker.hear)
        _workers.remove(worker)
        worker.stop()


def nudge() -> None:
    """A webhook was added or changed: look now, not at the next poll."""
    for worker in list(_workers):
        worker.wake()


class Worker:
    def __init__(self) -> None:
        self._name = uuid.uuid4().hex
        self._campaigns: set[int] = set()
        self._sending: dict[int, asyncio.Task[None]] = {}
        self._stopping = False
        self._news = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
        # Daemons, so that a database that hangs cannot keep the process from exiting.
        self._threads = [
            threading.Thread(target=self._run_loop, name="webhooks", daemon=True),
            threading.Thread(target=self._run_jobs, name="webhooks-database", daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def hear(self, campaign_id: int) -> None:
        if campaign_id in self._campaigns:
            self.wake()

    def wake(self) -> None:
        with suppress(RuntimeError):  # The loop has just closed.
            self._loop.call_soon_threadsafe(self._news.set)

    def stop(self) -> None:
        self._stopping = True
        self.wake()
        for thread in self._threads:
            thread.join(2 * LAST_WORDS)

    def _run_loop(self) -> None:
        try:
            self._loop.run_until_complete(self._serve())
            self._loop.run_until_complete(self._loop.shutdown_asyncgens())
        finally:
            self._loop.close()
            self._jobs.put((Future(), outbox.release, [self._name]))
            self._jobs.put(None)

    async def _serve(self) -> None:
        while not self._stopping:
            self._news.clear()
            pause = POLL
            with _surviving():
                pause = await self._start_due()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), pause)
                await asyncio.sleep(BREATH)
        if tasks := list(self._sending.values()):
            # A message that is nearly through is not worth sending twice.
            await asyncio.wait(tasks, timeout=LAST_WORDS)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _start_due(self) -> float:
        """Start on each webhook that is due, and give the seconds until the next one is."""
        self._campaigns, due = await self._ask(outbox.survey)
        now, pause = timezone.now(), POLL
        for webhook_id in sorted(due.keys() - self._sending.keys(), key=due.__getitem__):
            if due[webhook_id] > now:
                pause = min(pause, (due[webhook_id] - now).total_seconds())
            elif len(self._sending) < MOST_AT_ONCE:
                self._sending[webhook_id] = asyncio.create_task(self._drain(webhook_id))
        return pause

    async def _drain(self, webhook_id: int) -> None:
        try:
            with _surviving():
                delivery = await self._ask(outbox.take, webhook_id, self._name)
                while delivery and not self._stopping:
                    answer = await send(delivery.webhook, delivery.message)
                    delivery = await self._ask(outbox.settle, delivery, answer, self._name)
                self._news.set()
        finally:
            del self._sending[webhook_id]

    async def _ask(self, query: Callable[..., Result], *arguments: Any) -> Result:
        answer: Future[Result] = Future()
        self._jobs.put((answer, query, arguments))
        return await asyncio.wrap_future(answer)

    def _run_jobs(self) -> None:
        for answer, query, arguments in iter(self._jobs.get, None):
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(query(*arguments))
                except Exception as error:
                    answer.set_exception(error)
                    with suppress(DatabaseTrouble):
                        connection.close()
        connection.close()


@contextmanager
def _surviving() -> Iterator[None]:
    """The next poll tries again. Only the kind of an error is logged, as its message might quote a URL."""
    try:
        yield
    except DatabaseTrouble:
        logger.debug("Webhooks wait for the database.")
    except Exception as error:
        logger.error("A webhook could not be sent: %s.", type(error).__name__)
