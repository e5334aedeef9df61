"""Limits on a connection that uvicorn lacks: on a request's headers, and on a WebSocket that nobody reads.

Each is an asyncio protocol that passes everything on to uvicorn's own.
"""

import asyncio
from contextlib import suppress
from typing import Any

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from ..game.errors import phrase
from ..words import in_english

HEADER_BYTES = 64_000
HEADER_SECONDS = 30
BLOCKED_SECONDS = 30
_SLICE_BYTES = 500
"""The parser does not say where in its input a request begins, so it is fed this much at a time."""
_BAD_REQUEST = (
    b"HTTP/1.1 400 Bad Request\r\ncontent-type: text/plain; charset=utf-8\r\n"
    b"content-length: %d\r\nconnection: close\r\n\r\n%b"
)


class _Wrapper(asyncio.Protocol):
    """Passes every event on, and can drop the connection at a deadline."""

    def __init__(self, inner: asyncio.Protocol) -> None:
        self._inner = inner
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.Transport = transport
        self._inner.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._clear_deadline()
        self._inner.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._inner.data_received(data)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()

    def _set_deadline(self, seconds: float) -> None:
        """One that is already set stays."""
        if self._deadline is None:
            self._deadline = asyncio.get_running_loop().call_later(seconds, self._transport.abort)

    def _clear_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None


class LimitedWebSocket(_Wrapper):
    """Drops a page that has stopped reading, as a frozen phone does."""

    def __init__(self, **options: Any) -> None:
        super().__init__(WebSocketsSansIOProtocol(**options))

    def pause_writing(self) -> None:
        self._set_deadline(BLOCKED_SECONDS)
        super().pause_writing()

    def resume_writing(self) -> None:
        self._clear_deadline()
        super().resume_writing()


class LimitedHttp(_Wrapper):
    """Limits headers in size and time. A parser of its own tells where they begin and end."""

    def __init__(self, **options: Any) -> None:
        super().__init__(HttpToolsProtocol(**options))
        self._parser = HttpRequestParser(self)
        self._in_headers = False
        self._header_bytes = 0
        """Counted from the last piece of a body or the end of a request, so trailers count too."""

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._set_deadline(HEADER_SECONDS)

    def data_received(self, data: bytes) -> None:
        fed, transport = 0, self._transport
        # An upgrade to a WebSocket gives the transport another protocol.
        while fed < len(data) and not transport.is_closing() and transport.get_protocol() is self:
            if self._header_bytes >= HEADER_BYTES:
                reason = in_english(phrase("serve.headers_too_large", most=HEADER_BYTES)).encode()
                transport.write(_BAD_REQUEST % (len(reason), reason))
                transport.close()
                return
            piece = data[fed : fed + min(_SLICE_BYTES, HEADER_BYTES - self._header_bytes)]
            fed += len(piece)
            self._header_bytes += len(piece)
            with suppress(HttpParserError, HttpParserUpgrade):  # uvicorn meets the same, and deals with it.
                self._parser.feed_data(piece)
            super().data_received(piece)
        if self._in_headers and not transport.is_closing():
            self._set_deadline(HEADER_SECONDS)

    def on_message_begin(self) -> None:
        self._in_headers = True

    def on_headers_complete(self) -> None:
        self._clear_deadline()
        self._header_bytes, self._in_headers = 0, False

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0

    def on_message_complete(self) -> None:
        self._header_bytes = 0
