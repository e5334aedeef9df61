"""Limits on a request's headers, of which uvicorn would take any amount, for any length of time."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from ..game.errors import phrase
from ..words import in_english

HEADER_BYTES = 64_000
HEADER_SECONDS = 30
_SLICE_BYTES = 500
"""The parser does not say where in its input a request begins, so it is fed this much at a time."""


class HeaderLimits(HttpToolsProtocol):
    _deadline: asyncio.TimerHandle | None = None
    """Set while headers are awaited."""
    _in_headers = False
    _header_bytes = 0
    """What has come since the last piece of a body or the end of a request, so trailers count too."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_waiting()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        fed = 0
        while fed < len(data) and not self.transport.is_closing() and self.transport.get_protocol() is self:
            if self._header_bytes >= HEADER_BYTES:
                self.send_400_response(in_english(phrase("serve.headers_too_large", most=HEADER_BYTES)))
                return
            piece = data[fed : fed + min(_SLICE_BYTES, HEADER_BYTES - self._header_bytes)]
            fed += len(piece)
            self._header_bytes += len(piece)
            super().data_received(piece)
        if self._in_headers and not self.transport.is_closing():
            self._start_waiting()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._in_headers = True

    def on_headers_complete(self) -> None:
        self._stop_waiting()
        self._header_bytes, self._in_headers = 0, False
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._header_bytes = 0
        self.scope["arrived_whole"] = True  # type: ignore[typeddict-unknown-key]
        super().on_message_complete()

    def _start_waiting(self) -> None:
        if self._deadline is None:
            self._deadline = self.loop.call_later(HEADER_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
