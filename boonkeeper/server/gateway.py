"""The ASGI application: Django in a fixed pool of threads, and all waiting on the network outside it."""

import asyncio
import json
import signal
from contextlib import closing
from string import punctuation
from typing import Any
from urllib.parse import quote_from_bytes

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.db import connection

from boonkeeper.live.hub import Hub
from boonkeeper.live.rooms import Rooms, Watch
from boonkeeper.live.streams import HANDOVER
from boonkeeper.operations import background
from boonkeeper.server.intake import HungUp, Intake, Stalled, discard
from boonkeeper.server.outages import Unavailable
from boonkeeper.server.outflow import Outflow
from campaign.errors import Problem
from campaign.web.problems import describe

THREADS = 10
BODY = "boonkeeper.body"
STOPPED = "The server was stopped before it had finished this. Send it again when the server is back."


class Gateway:
    def __init__(self, django: Any) -> None:
        def with_body(environ: Any, start_response: Any) -> Any:
            if BODY in environ["asgi.scope"]:
                environ["wsgi.input"], size = environ["asgi.scope"].pop(BODY)
                environ["CONTENT_LENGTH"] = str(size)
            return django(environ, start_response)

        self._django = WSGIMiddleware(with_body, workers=THREADS)
        self._intake = Intake()
        self._subpath = settings.FORCE_SCRIPT_NAME or ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan":
            return await self._live(receive, send)
        # A proxy may pass the subpath on or take it off.
        if self._subpath and f"{scope['path']}/".startswith(f"{self._subpath}/"):
            scope["root_path"] = self._subpath
        # The parser lets raw bytes through in a query, and WSGI wants ASCII.
        if not scope["query_string"].isascii():
            scope["query_string"] = quote_from_bytes(scope["query_string"], punctuation).encode()
        with closing(Outflow(send)) as outflow:
            try:
                async with self._intake.body(scope, receive) as scope[BODY]:
                    await self._django(scope, receive, outflow)
            except HungUp:
                return
            except asyncio.CancelledError:
                # The server is stopping, and uvicorn would answer 500 in plain text.
                if outflow.status:
                    raise
                await _refuse(Unavailable(STOPPED), outflow)
            except Problem as problem:
                await _refuse(problem, outflow)
                if not isinstance(problem, Stalled):
                    await discard(receive)
            await outflow.drain()
            if HANDOVER in scope and outflow.status == 200:
                if isinstance(listener := scope.pop(HANDOVER), Watch):
                    await self._rooms.serve(listener, outflow.write, receive())
                else:
                    await self._hub.serve(listener, outflow.write, receive())
            await send({"type": "http.response.body"})

    async def _live(self, receive: Any, send: Any) -> None:
        await receive()
        # PostgreSQL tells of other processes' writes. SQLite has to be asked.
        seconds = 2 if connection.vendor == "postgresql" else 0.25
        self._hub, self._rooms = Hub(seconds), Rooms(seconds)
        self._end_streams_on_signal()
        with background.running(self._hear):
            await send({"type": "lifespan.startup.complete"})
            await receive()
            self._end_streams()
        await send({"type": "lifespan.shutdown.complete"})

    def _hear(self, campaign_id: int) -> None:
        self._hub.hear(campaign_id)
        self._rooms.hear(campaign_id)

    def _end_streams(self) -> None:
        self._hub.close()
        self._rooms.close()

    def _end_streams_on_signal(self) -> None:
        """uvicorn waits for every reply to end before it stops, and a stream never would."""
        loop = asyncio.get_running_loop()
        uvicorns = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

        def stop(number: Any, frame: Any) -> None:
            loop.call_soon_threadsafe(self._end_streams)
            if callable(handler := uvicorns[number]):
                handler(number, frame)

        for number in uvicorns:
            signal.signal(number, stop)


async def _refuse(problem: Problem, outflow: Outflow) -> None:
    status, body = describe(problem)
    text = json.dumps(body).encode()
    headers = {"content-type": "application/json", "content-length": len(text), "connection": "close"}
    # A tool in a browser may read why. The reply is the same for everyone.
    headers["access-control-allow-origin"] = "*"
    headers |= {
        401: {"www-authenticate": "Bearer"},
        429: {"retry-after": "5"},
        503: {"retry-after": "5"},
    }.get(status, {})
    encoded = [(name.encode(), str(value).encode()) for name, value in headers.items()]
    await outflow({"type": "http.response.start", "status": status, "headers": encoded})
    await outflow.write(text)
