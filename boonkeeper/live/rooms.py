"""Holds every open page of this process, on the event loop, and sends each its changed pieces."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

from django import db

from boonkeeper.live.hub import ask
from boonkeeper.live.screens import Drawing, Room, Screen
from campaign.models import Campaign

Write = Callable[[bytes], Awaitable[None]]

# A page trusts its stream once the first ping is there. A proxy that holds small writes back holds that.
FIRST_PING_SECONDS = 0.3
PING_SECONDS = 5
LONG_POLL_SECONDS = 20
SWEEP_SECONDS = 15
PUT_OFF_SECONDS = 0.4
# Their own threads, so that a slow page holds up neither requests nor the API's streams.
_drawers = ThreadPoolExecutor(4, "drawer")


@dataclass(eq=False)
class Watch:
    """A screen's connection: a stream, or a poll, which gets one message and waits that long for it."""

    screen: Screen
    poll_seconds: float | None = None
    ended: bool = False
    looking: bool = False
    stirred: asyncio.Event = field(default_factory=asyncio.Event)

    def has_missed(self, counters: tuple[int, int] | None) -> bool:
        return not (self.looking or self.stirred.is_set()) and self.screen.reached != counters

    async def stirred_by(self, deadline: float | None) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout_at(deadline):
                return await self.stirred.wait()
        return False

    def end(self) -> None:
        self.ended = True
        self.stirred.set()


def message(news: dict[str, Drawing] | None) -> bytes:
    return json.dumps({"gone": True} if news is None else {"pieces": news}, separators=(",", ":")).encode()


class Rooms:
    def __init__(self, check_seconds: float) -> None:
        self._loop = asyncio.get_running_loop()
        self._rooms: dict[int, Room] = {}
        self._watches: dict[int, set[Watch]] = {}
        self._closed = False
        self._chores = [asyncio.create_task(self._check(check_seconds)), asyncio.create_task(self._sweep())]

    def hear(self, campaign_id: int) -> None:
        """From any thread."""
        if campaign_id in self._rooms:
            with suppress(RuntimeError):  # The loop has just closed.
                self._loop.call_soon_threadsafe(self._stir, campaign_id)

    def close(self) -> None:
        self._closed = True
        for chore in self._chores:
            chore.cancel()
        for watches in self._watches.values():
            for watch in watches:
                watch.end()

    async def serve(self, watch: Watch, write: Write, hung_up: Awaitable[object]) -> None:
        campaign_id = watch.screen.campaign_id
        # A page asks anew after a write of its own, and not every write wakes the campaign.
        self._rooms.setdefault(campaign_id, Room(campaign_id)).stir()
        watches = self._watches.setdefault(campaign_id, set())
        watches.add(watch)
        watch.ended = self._closed
        listener = asyncio.ensure_future(hung_up)
        listener.add_done_callback(lambda _: watch.end())
        try:
            if watch.poll_seconds is None:
                await self._stream(watch, write)
            else:
                await write(message(await self._news_within(watch, watch.poll_seconds)))
        finally:
            listener.cancel()
            watches.remove(watch)

    async def _stream(self, watch: Watch, write: Write) -> None:
        pinger = asyncio.create_task(_ping(write))
        try:
            # The first message goes out even if it is empty: it tells the page that it is up to date.
            news = await self._news_within(watch, 0)
            while not watch.ended:
                await write(b"data: %s\n\n" % message(news))
                if news is None:
                    return
                if watch.screen.has_put_off:
                    await watch.stirred_by(self._loop.time() + PUT_OFF_SECONDS)
                else:
                    await watch.stirred.wait()
                news = await self._news_within(watch, None, hurry=not watch.screen.has_put_off)
        finally:
            pinger.cancel()

    async def _news_within(
        self, watch: Watch, seconds: float | None, hurry: bool = False
    ) -> dict[str, Drawing] | None:
        """A change that alters nothing on this screen does not end the wait, so its time is never told."""
        deadline = None if seconds is None else self._loop.time() + seconds
        room = self._rooms[watch.screen.campaign_id]
        while not watch.ended:
            watch.stirred.clear()
            watch.looking = True
            try:
                news = await ask(watch.screen.look, room, hurry, threads=_drawers)
            except db.Error:
                news = {}  # The connection stays open, and `_check` stirs it once the database is back.
            watch.looking = False
            if news != {}:
                return news
            if not await watch.stirred_by(deadline):
                break
        return {}

    def _stir(self, campaign_id: int) -> None:
        if room := self._rooms.get(campaign_id):
            room.stir()
            for watch in self._watches[campaign_id]:
                watch.stirred.set()

    async def _check(self, seconds: float) -> None:
        """Finds what no wake-up told of: another process's write."""
        while True:
            await asyncio.sleep(seconds)
            watched = [campaign_id for campaign_id, watches in self._watches.items() if watches]
            with suppress(db.Error):
                latest = await ask(_counters, watched) if watched else {}
                for campaign_id in watched:
                    watches = self._watches.get(campaign_id, ())
                    if any(watch.has_missed(latest.get(campaign_id)) for watch in watches):
                        self._stir(campaign_id)

    async def _sweep(self) -> None:
        """Checks every right afresh, as signing out wakes nobody, and drops what no screen shows any more."""
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            for campaign_id, room in list(self._rooms.items()):
                room.forget_unwanted()
                if self._watches[campaign_id]:
                    self._stir(campaign_id)
                elif not room.seats:
                    del self._rooms[campaign_id], self._watches[campaign_id]


def _counters(campaign_ids: list[int]) -> dict[int, tuple[int, int]]:
    campaigns = Campaign.objects.filter(pk__in=campaign_ids).values_list("pk", "seq", "pulse")
    return {pk: (seq, pulse) for pk, seq, pulse in campaigns}


async def _ping(write: Write) -> None:
    """An event, as a page's script cannot see a comment."""
    await asyncio.sleep(FIRST_PING_SECONDS)
    while True:
        await write(b"event: ping\ndata: 0\n\n")
        await asyncio.sleep(PING_SECONDS)
