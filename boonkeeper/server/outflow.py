"""Sends a reply at the reader's pace, while the thread that makes it runs ahead and is soon free."""

import asyncio
import os
import tempfile
from typing import IO, Any

from django.conf import settings

PIECE = 256 * 1024


class Outflow:
    """Stands in for ASGI's `send`, and leaves the reply open, so that a stream can go on from it."""

    def __init__(self, send: Any) -> None:
        self._send = send
        self.status = 0
        self._begun = False
        self._backlog: IO[bytes] | None = None
        self._sent = 0
        self._pump: asyncio.Task[None] | None = None
        self._trouble: OSError | None = None

    async def __call__(self, message: Any) -> None:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            await self._send(message)
        elif message["body"] and not self._begun:
            # Most replies are this one piece.
            self._begun = True
            await self.write(message["body"])
        elif message["body"] and not self._trouble:
            try:
                self._keep(message["body"])
            except OSError as error:
                # Raised later: a2wsgi's thread would wait for ever on a `send` that has failed.
                self._trouble = error

    async def write(self, text: bytes) -> None:
        await self._send({"type": "http.response.body", "body": text, "more_body": True})

    async def drain(self) -> None:
        if self._pump:
            await self._pump
        if self._trouble:
            raise self._trouble

    def close(self) -> None:
        if self._pump:
            self._pump.cancel()
        if self._backlog:
            self._backlog.close()

    def _keep(self, text: bytes) -> None:
        if self._backlog is None:
            self._backlog = tempfile.SpooledTemporaryFile(PIECE, dir=str(settings.DATA_DIR))  # noqa: SIM115
        self._backlog.seek(0, os.SEEK_END)
        self._backlog.write(text)
        if self._pump is None or self._pump.done():
            self._pump = asyncio.create_task(self._send_backlog(self._backlog))

    async def _send_backlog(self, backlog: IO[bytes]) -> None:
        while True:
            backlog.seek(self._sent)
            if not (piece := backlog.read(PIECE)):
                break
            self._sent += len(piece)
            await self.write(piece)
        # A reader that keeps up needs no disk.
        self._sent = backlog.seek(0)
        backlog.truncate(0)
