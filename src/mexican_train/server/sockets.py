"""uvicorn's WebSocket, with a short way for what a live page does all day: it pings, and is sent views."""

import asyncio
from collections.abc import Callable
from struct import pack

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.http11 import Request
from websockets.protocol import State

from ..rooms.live import PING

BLOCKED_SECONDS = 30
_PING = PING.encode()
_WHOLE_TEXT = 0x81


class LiveSocket(WebSocketsSansIOProtocol):
    """A route finds it at `scope["socket"]`."""

    answer_ping: Callable[[], bool] | None = None
    """Says whether it has answered a ping, which is otherwise received like any message."""
    on_unblocked: Callable[[], None] | None = None
    blocked = False
    """The page has yet to take what it was sent. If that lasts, it is cut off."""

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["socket"] = self  # type: ignore[typeddict-unknown-key]

    def handle_text(self, event: Frame) -> None:
        # A ping must not overtake a message that waits to be received.
        is_next_ping = event.data == _PING and event.fin and self.queue.empty()
        if not (is_next_ping and self.answer_ping and self.answer_ping()):
            super().handle_text(event)

    def send_text(self, message: bytes) -> None:
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.transport.write(_text_header(len(message)) + message)

    def pause_writing(self) -> None:
        super().pause_writing()
        self.blocked = True
        self._cutting_off: asyncio.TimerHandle = self.loop.call_later(BLOCKED_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        self.blocked = False
        self._cutting_off.cancel()
        if self.on_unblocked:
            self.on_unblocked()


def _text_header(length: int) -> bytes:
    """Of a whole, unmasked text frame (RFC 6455, 5.2). The library takes longer over it than the sending."""
    if length < 126:
        return pack("!BB", _WHOLE_TEXT, length)
    return (
        pack("!BBH", _WHOLE_TEXT, 126, length) if length < 2**16 else pack("!BBQ", _WHOLE_TEXT, 127, length)
    )
