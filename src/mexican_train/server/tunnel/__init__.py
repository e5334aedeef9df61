"""The link for people far away: a Cloudflare quick tunnel, kept open for as long as the owner wants it.

The tunnel has a listener of its own, on loopback. Whatever arrives there is from far away, so no header can
make a visitor pass for this computer or the home network.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from starlette.types import Scope
from typing_extensions import TypedDict

from ...files import cause_of, write_atomically
from ...game.errors import phrase
from ...rooms.directory import GameDirectory
from ...rooms.errors import PhraseView
from ..settings import LOOPBACK
from . import cloudflared
from .cloudflared import TunnelError
from .players import FarPlayer, FarPlayers

AGREED_FILE = "tunnel-agreed"
ADDRESS_FILE = "tunnel-address"
RETRY_SECONDS = (1, 5, 15, 30, 60)
"""Then the last again. Cloudflare refuses whoever asks for tunnels too often."""
STEADY_SECONDS = 60
"""A tunnel that has run this long starts `RETRY_SECONDS` afresh."""

State = Literal["shut", "fetching", "starting", "open", "down"]
"""It is `down` when it has been open, and is on its way back."""


class TunnelView(TypedDict):
    state: State
    agreed: bool
    """The owner has accepted that the game's traffic passes through Cloudflare."""
    percent: int
    """How much of cloudflared has been fetched."""
    problem: PhraseView | None
    """Why the last try failed. Unless the tunnel is `shut`, another follows."""
    url: str | None
    invitation: str | None
    address_changed: bool
    players: list[FarPlayer]
    """Those who need a new link."""


class Tunnel:
    def __init__(self, folder: Path, games: GameDirectory, protocol: Callable[[], asyncio.Protocol]) -> None:
        """`protocol` serves one connection to the tunnel's listener."""
        self._folder, self._bulletins, self._protocol = folder, games.services.bulletins, protocol
        self.players = FarPlayers(folder, games)
        self.on_change: Callable[[], None] = lambda: None
        self.state: State = "shut"
        self.agreed = (folder / AGREED_FILE).exists()
        self.url: str | None = None
        """The latest address, which stays while the tunnel is down."""
        self._address_changed = False
        self._percent = 0
        self._problem: PhraseView | None = None
        self._ports: set[int] = set()
        """Of every listener so far, since a connection may outlast its listener."""
        self._task: asyncio.Task[None] | None = None
        self._retry_now = asyncio.Event()

    @property
    def working_url(self) -> str | None:
        return self.url if self.state == "open" else None

    def carries(self, scope: Scope) -> bool:
        return (scope.get("server") or ("", 0))[1] in self._ports

    def needs_new_link(self, key: str) -> bool:
        return self.players.last_url(key) not in (None, self.url)

    def is_cut_off(self, key: str) -> bool:
        return self.players.is_cut_off(key, self.working_url)

    def as_json(self, invitation: str | None) -> TunnelView:
        return {
            "state": self.state,
            "agreed": self.agreed,
            "percent": self._percent,
            "problem": self._problem,
            "url": self.working_url,
            "invitation": invitation,
            "address_changed": self._address_changed,
            "players": self.players.needing_new_links(self.url),
        }

    def open(self) -> None:
        """Only for an owner who has agreed. If it is waiting to try again, it tries now."""
        self.agreed = True
        with suppress(OSError):
            (self._folder / AGREED_FILE).touch()
        self._retry_now.set()
        if self.state == "shut":
            self._task = asyncio.create_task(self._run())
        self._set("starting" if self.state == "shut" else self.state)

    def shut(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self.url = None
        self._set("shut")

    async def _run(self) -> None:
        try:
            program = cloudflared.find(self._folder) or await self._fetch()
            listener = await asyncio.get_running_loop().create_server(self._protocol, LOOPBACK, 0)
        except TunnelError as error:
            return self._set("shut", error)
        except OSError as error:
            return self._set("shut", TunnelError("tunnel_not_started", cause=cause_of(error)))
        try:
            port = listener.sockets[0].getsockname()[1]
            self._ports.add(port)
            await self._keep_open(program, f"http://{LOOPBACK}:{port}")
        finally:
            listener.close()

    async def _fetch(self) -> Path:
        self._note_progress(0)
        program = await cloudflared.fetch(self._folder, self._note_progress)
        self._set("starting")
        return program

    def _note_progress(self, percent: int) -> None:
        self._percent = percent
        self._set("fetching")

    async def _keep_open(self, program: Path, origin: str) -> None:
        now = asyncio.get_running_loop().time
        failures, protocol = 0, "quic"
        while True:
            began = now()
            try:
                await cloudflared.run(program, self._folder, origin, protocol, self._note_connection)
            except TunnelError as error:
                self._set("down" if self.url else "starting", error)
                if error.code == "tunnel_hung":
                    # Some networks drop the UDP that QUIC needs.
                    protocol = "http2" if protocol == "quic" else "quic"
            failures = 0 if now() - began > STEADY_SECONDS else failures
            await self._pause(RETRY_SECONDS[min(failures, len(RETRY_SECONDS) - 1)])
            failures += 1

    async def _pause(self, seconds: float) -> None:
        self._retry_now.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._retry_now.wait()

    def _note_connection(self, url: str | None) -> None:
        if url and url != self.url:
            self.url, file = url, self._folder / ADDRESS_FILE
            with suppress(OSError):
                self._address_changed = file.exists() and file.read_bytes() != url.encode()
                write_atomically(file, url.encode())
        self._set("open" if url else "down")

    def _set(self, state: State, error: TunnelError | None = None) -> None:
        was, self.state, self._problem = self.state, state, error.phrase if error else None
        if state == "down":
            self._bulletins.post("tunnel", phrase("bulletin.tunnel_down"))
        else:
            self._bulletins.withdraw("tunnel")
        if state == "open" and was == "starting":
            self._bulletins.send("tunnel", phrase("bulletin.tunnel_open"))
        self.on_change()
