"""Holds every open stream of the API in this process, on the event loop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from django import db

from boonkeeper.live import news
from boonkeeper.live.streams import Stream
from boonkeeper.server import outages

Result = TypeVar("Result")

logger = logging.getLogger(__name__)

PING_SECONDS = 15
# Their own threads, so that news goes out while every request thread waits to write.
_readers = ThreadPoolExecutor(2, "reader")


async def ask(
    query: Callable[..., Result], *arguments: Any, threads: ThreadPoolExecutor = _readers
) -> Result:
    """Run a short read of the database, off the event loop."""

    def run() -> Result:
        with outages.sound_connection():
            return query(*arguments)

    return await asyncio.get_running_loop().run_in_executor(threads, run)


class Line:
    """A stream's connection. Nothing more is read for it until what it has is sent."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.behind = True
        self.sending = False
        self.ended = False
        self.waiting = b""
        self.ready = asyncio.Event()

    def give(self, text: bytes) -> None:
        if text:
            self.waiting += text
            self.sending = True
            self.ready.set()

    def end(self) -> None:
        self.ended = True
        self.ready.set()


class Hub:
    def __init__(self, poll_seconds: float) -> None:
        self._loop = asyncio.get_running_loop()
        self._lines: dict[int, dict[Stream, Line]] = {}
        self._reading: dict[int, asyncio.Task[None]] = {}
        self._closed = False
        self._chores = [asyncio.create_task(self._poll(poll_seconds)), asyncio.create_task(self._ping())]

    def hear(self, campaign_id: int) -> None:
        """From any thread."""
        if campaign_id in self._lines:
            with suppress(RuntimeError):  # The loop has just closed.
                self._loop.call_soon_threadsafe(self._stir, campaign_id)

    def close(self) -> None:
        self._closed = True
        for chore in self._chores:
            chore.cancel()
        for line in self._every_line():
            line.end()

    async def serve(
        self, stream: Stream, write: Callable[[bytes], Awaitable[None]], hung_up: Awaitable[Any]
    ) -> None:
        """Write the stream's news until either side ends it."""
        line = Line(stream)
        watcher = asyncio.ensure_future(hung_up)
        watcher.add_done_callback(lambda _: line.end())
        lines = self._lines.setdefault(stream.campaign_id, {})
        lines[stream] = line
        try:
            while not (line.ended or self._closed) or line.waiting:
                if line.behind:
                    self._read_soon(stream.campaign_id)
                await line.ready.wait()
                line.ready.clear()
                text, line.waiting = line.waiting, b""
                await write(text)
                line.sending = bool(line.waiting)
        finally:
            watcher.cancel()
            del lines[stream]
            if not lines:
                del self._lines[stream.campaign_id]

    def _every_line(self) -> list[Line]:
        return [line for lines in self._lines.values() for line in lines.values()]

    def _stir(self, campaign_id: int) -> None:
        for line in self._lines.get(campaign_id, {}).values():
            line.behind = True
        self._read_soon(campaign_id)

    def _read_soon(self, campaign_id: int) -> None:
        if campaign_id not in self._reading:
            self._reading[campaign_id] = asyncio.create_task(self._read(campaign_id))

    def _due(self, campaign_id: int) -> dict[Stream, Line]:
        lines = self._lines.get(campaign_id, {}).items()
        return {stream: line for stream, line in lines if line.behind and not (line.sending or line.ended)}

    async def _read(self, campaign_id: int) -> None:
        try:
            while due := self._due(campaign_id):
                for line in due.values():
                    line.behind = False
                for stream, told in (await ask(news.read_news, campaign_id, list(due))).items():
                    line = due[stream]
                    if told.last:
                        line.end()
                    else:
                        stream.seq = told.seq
                    line.behind |= told.more
                    line.give(told.text)
        except db.Error:
            pass  # The streams stay open, and the poll catches them up once the database is back.
        except Exception:
            logger.exception("The streams of campaign %s failed.", campaign_id)
            for line in self._lines.get(campaign_id, {}).values():
                line.end()
        finally:
            del self._reading[campaign_id]

    async def _poll(self, seconds: float) -> None:
        """Finds what no wake-up told of: another process's write, or a token that has run out."""
        while True:
            await asyncio.sleep(seconds)
            if lines := {line.stream: line for line in self._every_line()}:
                with suppress(db.Error):
                    for stream in await ask(news.stirred, list(lines)):
                        lines[stream].behind = True
                        self._read_soon(stream.campaign_id)

    async def _ping(self) -> None:
        """Keeps proxies from closing a quiet stream, and checks every listener's right afresh."""
        while True:
            await asyncio.sleep(PING_SECONDS)
            for line in self._every_line():
                if not (line.sending or line.ended):
                    # A comment, as a tool expects events only for entries.
                    line.give(b": ping\n\n")
                line.behind = True
