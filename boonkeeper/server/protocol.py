"""Two bounds that uvicorn's HTTP protocol lacks: on a request's headers, and on a reader that has stopped."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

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
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._progress()
        if self._unread_timer:
            self._unread_timer.cancel()

    def data_received(self, data: bytes) -> None:
        self._head += len(data)
        super().data_received(data)
        if self._head > LONGEST_HEAD and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")
        elif self._head or (self.cycle and self.cycle.response_complete):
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
