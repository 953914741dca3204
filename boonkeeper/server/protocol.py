"""Bounds that uvicorn's HTTP protocol lacks: on sockets, on headers, and on a reader that has stopped."""

import asyncio
import logging
import math
import sys

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

logger = logging.getLogger(__name__)

# There, `select` takes 512 sockets, and one more would end the server. The rest are the loop's own.
MOST_CONNECTIONS_ON_WINDOWS = 500
MOST_CONNECTIONS = MOST_CONNECTIONS_ON_WINDOWS if sys.platform == "win32" else math.inf
LONGEST_HEAD = 64 * 1024
HEAD_SECONDS = 30
UNREAD_SECONDS = 60


class BoundedHttp(HttpToolsProtocol):
    # Bytes that have come without completing the headers or adding to a body.
    _head = 0
    _head_timer: asyncio.TimerHandle | None = None
    _unread_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > MOST_CONNECTIONS:
            transport.abort()
            return
        if len(self.connections) == MOST_CONNECTIONS:
            logger.warning("%d connections are open, and more are refused. Add --workers.", MOST_CONNECTIONS)
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._progress()
        if self._unread_timer:
            self._unread_timer.cancel()

    def data_received(self, data: bytes) -> None:
        # In pieces, so that headers which end past the limit are never complete, however they arrive.
        while data and not self.transport.is_closing():
            room = LONGEST_HEAD - self._head
            piece, data = data[:room], data[room:]
            self._head += len(piece)
            super().data_received(piece)
            if self._head == LONGEST_HEAD and not self.transport.is_closing():
                self.send_400_response(f"The request's headers are longer than {LONGEST_HEAD // 1024} KB.")
        if self._head or (self.cycle and self.cycle.response_complete):
            self._await_head()

    def on_headers_complete(self) -> None:
        self._progress()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._progress()
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._progress()
        super().on_message_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._unread_timer = self.loop.call_later(UNREAD_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._unread_timer:
            self._unread_timer.cancel()

    def shutdown(self) -> None:
        if self.flow.write_paused:
            self.transport.abort()
        else:
            super().shutdown()

    def _await_head(self) -> None:
        self._head_timer = self._head_timer or self.loop.call_later(HEAD_SECONDS, self.transport.abort)

    def _progress(self) -> None:
        self._head = 0
        if self._head_timer:
            self._head_timer.cancel()
            self._head_timer = None
