"""Running the server: its start and stop, its background tasks, and opening it to the home network."""

import asyncio
import gc
import random
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from ..game.errors import InputError, phrase
from ..rooms.directory import GameDirectory
from ..rooms.errors import Conflict
from ..rooms.identity import key_of, new_token
from ..rooms.room import report_saving
from ..rooms.services import Services
from .admission import Admission
from .app import create_app
from .assets import client
from .computer import is_another_device, keep_awake, on_window_closed
from .logs import report
from .network import InvitedNetwork, NetworkAccess, listen
from .protocols import LimitedHttp, LimitedWebSocket
from .push import WebPushSender
from .routes.live import Connections
from .second_start import save_port
from .settings import LOOPBACK, Settings
from .store import Store
from .tunnel import Tunnel
from .workers import WorkerPools

LISTENER_CHECK_SECONDS = 0.5
NETWORK_CHECK_SECONDS = 10
OnReady = Callable[[NetworkAccess, str], None]
"""Called with how the server is reached, and the owner's token."""


class SystemClock:
    def time(self) -> float:
        return time.monotonic()

    def call_later(self, delay: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(delay, callback)


class Server:
    def __init__(self, settings: Settings, on_ready: OnReady) -> None:
        self.settings, self._on_ready = settings, on_ready
        self._invited = InvitedNetwork(settings.data)
        is_open = settings.lan or self._invited.should_be_open(False)
        self.listener = listen(settings.lan_host if is_open else LOOPBACK, settings.port)
        self._listener_lock = asyncio.Lock()
        try:
            self.store = Store(settings.data)
        except BaseException:
            self.listener.close()
            raise
        self.workers = WorkerPools()
        self.games = GameDirectory(
            Services(
                self.store,
                SystemClock(),
                random.SystemRandom(),
                self.workers,
                settings.limits,
                push=WebPushSender(settings.data),
                needs_new_link=lambda key: self.access.tunnel.needs_new_link(key),
                is_cut_off=lambda key: self.access.tunnel.is_cut_off(key),
            )
        )
        self.access = NetworkAccess(
            self.listener.getsockname()[1],
            settings.public_url,
            Admission(settings, self.games),
            Tunnel(settings.data, self.games, self._new_connection),
            self._invite_phones,
        )
        self.access.is_open = is_open
        self._connections = Connections()
        save_port(settings.data, self.access.port)
        self._uvicorn = uvicorn.Server(
            uvicorn.Config(
                create_app(self.games, self.store, self.access, self._connections, settings),
                lifespan="off",
                log_config=None,
                access_log=False,
                proxy_headers=False,
                server_header=False,
                http=LimitedHttp,
                ws=LimitedWebSocket,
                ws_max_size=8192,
                ws_ping_interval=30,
                ws_ping_timeout=30,
                ws_per_message_deflate=False,
                limit_concurrency=2 * settings.limits.connections + 100,
                timeout_keep_alive=30,
                timeout_graceful_shutdown=2,
            )
        )

    def _new_connection(self) -> asyncio.Protocol:
        """For a listener that uvicorn does not know of. It still closes the connection when it stops."""
        return LimitedHttp(config=self._uvicorn.config, server_state=self._uvicorn.server_state, app_state={})

    def run(self) -> None:
        """Blocks until `stop` is called, or a signal stops uvicorn."""
        with asyncio.Runner(loop_factory=self._uvicorn.config.get_loop_factory()) as runner:
            runner.run(self._serve())

    def stop(self) -> None:
        self._uvicorn.should_exit = True

    def stop_at_once(self) -> None:
        """Waits for no request, so that the last backup fits in the few seconds that a closed window gets."""
        self._uvicorn.should_exit = self._uvicorn.force_exit = True

    async def _serve(self) -> None:
        owner_token = new_token(self.games.services.entropy)
        await self.store.add_owner(key_of(owner_token))
        client()  # Read its files now, so that no request waits for them.
        loops = (self._tick(), self._keep_listening(), self._follow_network(), self.store.watch_disk())
        tasks = [*map(asyncio.create_task, loops)]
        stopping = threading.Event()
        threading.Thread(
            target=keep_awake, args=(self._has_visitors, stopping), name="awake", daemon=True
        ).start()
        try:
            self._on_ready(self.access, owner_token)
            if self.settings.share:
                self.access.tunnel.open()
            await self._uvicorn.serve([self.listener])
        finally:
            stopping.set()
            self.access.tunnel.shut()
            for task in tasks:
                task.cancel()
            self.games.close()
            self.workers.close()
            self.store.close()

    def _has_visitors(self) -> bool:
        """An open tunnel counts as one, since a sleeping computer would lose its address."""
        connected = any(map(is_another_device, self._connections.recent_addresses()))
        return connected or self.access.tunnel.url is not None

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(1)
            self._report_storage()
            await self.games.tick()

    def _report_storage(self) -> None:
        bulletins = self.games.services.bulletins
        report_saving(bulletins, self.store.cannot_save)
        if self.store.maintenance.damage:
            bulletins.post("damage", phrase("bulletin.damage"))
        else:
            bulletins.withdraw("damage")

    async def _invite_phones(self) -> None:
        async with self._listener_lock:
            try:
                await self._set_open(True)
            except InputError as error:
                said = phrase("error.cannot_listen", problem=error.phrase)
                raise Conflict("cannot_listen", said, problem=str(error)) from error
            await asyncio.to_thread(self._invited.invite)

    async def _follow_network(self) -> None:
        """A laptop that was open to the phones at home must not be open in a café."""
        while not self.settings.lan:
            await asyncio.sleep(NETWORK_CHECK_SECONDS)
            async with self._listener_lock:
                with suppress(InputError):  # Another program has the port there.
                    await self._set_open(
                        await asyncio.to_thread(self._invited.should_be_open, self.access.is_open)
                    )

    async def _set_open(self, is_open: bool) -> None:
        if is_open == self.access.is_open:
            return
        self.access.is_open = False
        try:
            await self._listen_on(self.settings.lan_host if is_open else LOOPBACK)
        except InputError:
            await self._listen_on(LOOPBACK)
            raise
        self.access.is_open = is_open

    async def _keep_listening(self) -> None:
        """On Windows, asyncio closes the listener when one phone drops while connecting (cpython#93821)."""
        while True:
            await asyncio.sleep(LISTENER_CHECK_SECONDS)
            async with self._listener_lock:
                if self.listener.fileno() == -1 and not self._uvicorn.should_exit:
                    with suppress(InputError):  # The port is not free yet.
                        await self._listen_on(self.settings.lan_host if self.access.is_open else LOOPBACK)
                        report(phrase("serve.log.listening_again", port=self.access.port))

    async def _listen_on(self, host: str) -> None:
        """Swap the listening socket. Connections already made carry on."""
        if self._uvicorn.should_exit:
            return
        for server in self._uvicorn.servers:
            # A selector loop refuses to forget a socket that is already closed.
            with suppress(ValueError, OSError):
                server.close()
        self.listener.close()
        await asyncio.sleep(0)
        self.listener = listen(host, self.access.port)
        await self._uvicorn.startup([self.listener])


def serve(settings: Settings, on_ready: OnReady) -> None:
    """Run until interrupted."""
    server = Server(settings, on_ready)
    allow_open_files(2 * settings.limits.connections + 500)
    # The writer gives up the GIL at every statement, and would wait 5 ms each time to have it back.
    sys.setswitchinterval(0.001)
    # A move makes and frees hundreds of objects, which by default starts a search for cycles every few moves.
    gc.set_threshold(10_000)
    # uvicorn raises its signal again once it has stopped, which must not end the process before the backup.
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: server.stop())
    with on_window_closed(server.stop_at_once):
        server.run()


def allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, allowed), most))
