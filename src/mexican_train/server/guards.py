"""What a request must pass before a route sees it.

`RequestGuard` checks its Host, Origin and rate, and adds the safety headers to its response. `BodyLimits`
reads its body whole, within limits of size and time. On a private server, `admission` comes between the two.
"""

import asyncio
import ipaddress
import re
import socket
import time
from collections import OrderedDict
from functools import lru_cache
from typing import NamedTuple

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..game.record import MAX_BYTES
from ..rooms.errors import Busy, Forbidden, Invalid, RequestError
from ..rooms.transfer import file
from .errors import send_error
from .settings import HEALTH_PATH, Limits, Settings, host_name
from .tunnel import Tunnel

_ADDRESSES_REMEMBERED = 20_000
BURST_SECONDS = 10
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self'; "
    "connect-src 'self'{sockets}; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_PLAIN_AUTHORITY = re.compile(r"[a-z0-9.-]+(:[0-9]+)?")
_SAFETY_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
BODY_SECONDS = 30
IMPORT_SECONDS = 600
IMPORTS_AT_ONCE = 2
"""Each may take several times its size in memory."""
RECORD_ROUTES = ("/api/records/", "/api/export")
SPREADSHEET_ROUTE = re.compile("/api/seasons/[^/]+/results")
"""Its body may be as large as a record."""
STREAMING_ROUTES = ("/api/photo",)
"""They keep limits of their own."""


class Visitor(NamedTuple):
    address: str
    limits: Limits


class RateLimiter:
    """A token bucket for each address, which refills completely in `seconds`."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._spent: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def has_left(self, address: str, size: int) -> bool:
        return self._spent_now(address, size) + 1 <= size

    def take(self, address: str, size: int, amount: float = 1) -> bool:
        spent = self._spent_now(address, size) + amount
        if spent > size:
            return False
        self._spent[address] = spent, time.monotonic()
        self._spent.move_to_end(address)
        if len(self._spent) > _ADDRESSES_REMEMBERED:
            self._spent.popitem(last=False)
        return True

    def _spent_now(self, address: str, size: int) -> float:
        if address not in self._spent:
            return 0
        spent, when = self._spent[address]
        return max(0, spent - (time.monotonic() - when) * size / self._seconds)


def _normalize_path(scope: Scope, headers: dict[bytes, str], settings: Settings) -> None:
    """Takes off the sub-path and any final slash, and sets `scope["base"]`, a page's link to the site's top.

    Nothing is ever redirected: behind a proxy the server cannot know the scheme or the sub-path to name.
    """
    path, base_path = scope["path"], settings.base_path
    has_base = f"{path}/".startswith(f"{base_path}/")
    if has_base:
        path = path.removeprefix(base_path)
    if base_path and (has_base or _names_public_host(headers, settings)):
        # A relative link would lead outside from "/train", which a proxy may pass on as "/".
        scope["base"] = f"{base_path}/"
    else:
        scope["base"] = "../" * (path.count("/") - 1) or "./"
    scope["path"] = path.rstrip("/") or "/"


def _names_public_host(headers: dict[bytes, str], settings: Settings) -> bool:
    host = headers.get(b"x-forwarded-host") or headers.get(b"host", "")
    return (settings.public_origin or "").endswith(f"://{host.lower()}")


class RequestGuard:
    def __init__(self, app: ASGIApp, settings: Settings, tunnel: Tunnel) -> None:
        self._app, self._settings, self._tunnel = app, settings, tunnel
        machine = socket.gethostname().lower()
        named = [*settings.hosts, settings.public_url or "localhost"]
        self._hosts = {"localhost", machine, f"{machine.split('.')[0]}.local", *map(host_name, named)} - {""}
        self._requests = RateLimiter(BURST_SECONDS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        _normalize_path(scope, headers, self._settings)
        scope["far"] = self._tunnel.carries(scope)

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                given = dict(message["headers"])
                is_page = given.get(b"content-type", b"").startswith(b"text/html")
                policy = _POLICY.format(sockets=self._socket_sources(headers) if is_page else "")
                message["headers"] = [
                    *message["headers"],
                    *_SAFETY_HEADERS,
                    (b"content-security-policy", policy.encode()),
                    *([] if b"cache-control" in given else [(b"cache-control", b"no-store")]),
                ]
            await send(message)

        try:
            scope["visitor"] = self._admit(scope, headers)
        except RequestError as refusal:
            return await send_error(scope, receive, send_safely, refusal)
        return await self._app(scope, receive, send_safely)

    def _socket_sources(self, headers: dict[bytes, str]) -> str:
        """Safari before 15.4 does not count a page's own WebSockets as 'self'."""
        public = (self._settings.public_origin or "").partition("://")[2]
        named = dict.fromkeys([headers.get(b"host", "").lower(), public])
        return "".join(f" ws://{name} wss://{name}" for name in named if _PLAIN_AUTHORITY.fullmatch(name))

    def _check_site(self, headers: dict[bytes, str], far: bool) -> None:
        host = headers.get(b"host", "").lower()
        # A bare address is safe: DNS rebinding needs a name.
        name = host_name(host)
        if far and not self._tunnel.url:
            raise Invalid("bad_host")
        if not (name in self._hosts or _address(name) or (far and name == host_name(self._tunnel.url or ""))):
            raise Invalid("bad_host")
        origin = headers.get(b"origin")
        if origin and origin.lower() not in (
            f"http://{host}",
            f"https://{host}",
            self._settings.public_origin,
        ):
            raise Forbidden("bad_origin")

    def _admit(self, scope: Scope, headers: dict[bytes, str]) -> Visitor:
        # Monitors call the server by any name or none, and its health gives nothing away.
        if scope["path"] != HEALTH_PATH:
            self._check_site(headers, scope["far"])
        visitor = self._visitor(scope, headers)
        # The client's files come from memory, and ten phones opening them at once is normal.
        counted = not scope["path"].startswith("/static/")
        if counted and not self._requests.take(
            visitor.address, visitor.limits.requests_per_second * BURST_SECONDS
        ):
            raise Busy("too_many_requests")
        return visitor

    def _visitor(self, scope: Scope, headers: dict[bytes, str]) -> Visitor:
        forwarded = headers.get(b"x-forwarded-for", "").rpartition(",")[2].strip()
        if scope["far"]:
            # Cloudflare writes both headers itself. The mark keeps any address apart from those at home.
            real = headers.get(b"cf-connecting-ip", forwarded)
            return Visitor(f"far {_rate_key(real[:60])}", self._settings.limits)
        address = (scope.get("client") or ("",))[0]
        peer = _address(address)
        if not (peer and peer.is_loopback):
            return Visitor(address, self._settings.limits)
        # Only a proxy on this machine is believed, and only the address that it added itself.
        if headers.get(b"x-forwarded-for"):
            return Visitor(_rate_key(forwarded[:60]), self._settings.limits)
        return Visitor(address, self._settings.local_limits)


@lru_cache(maxsize=1024)
def _address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None


def _rate_key(text: str) -> str:
    """What counts as one address. One home has a whole /64 of IPv6 addresses to choose from."""
    address = _address(text)
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or address.packed[:8].hex())
    return text


class BodyLimits:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits
        self._records_arriving = self._large_imports = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and scope["path"] not in STREAMING_ROUTES:
            try:
                if scope["path"] == "/api/import" and (_declared_length(scope) or MAX_BYTES) >= MAX_BYTES:
                    return await self._large_import(scope, receive, send)
                if scope["path"].startswith((*RECORD_ROUTES, "/api/import")) or SPREADSHEET_ROUTE.fullmatch(
                    scope["path"]
                ):
                    receive = await self._with_record(scope, receive)
                else:
                    receive = await _with_whole_body(scope, receive, self._limits.body_bytes)
            except RequestError as refusal:
                return await send_error(scope, receive, send, refusal)
        return await self._app(scope, receive, send)

    async def _with_record(self, scope: Scope, receive: Receive) -> Receive:
        """Records are far larger than other bodies, so only so many may be on their way."""
        if self._records_arriving >= self._limits.coach_requests_at_once:
            raise Busy("coach_busy")
        self._records_arriving += 1
        try:
            return await _with_whole_body(scope, receive, MAX_BYTES)
        finally:
            self._records_arriving -= 1

    async def _large_import(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (_declared_length(scope) or 0) > file.MAX_BYTES:
            raise file.too_large()
        if self._large_imports >= IMPORTS_AT_ONCE:
            raise Busy("coach_busy")
        self._large_imports += 1
        try:
            await self._app(
                scope, await _with_whole_body(scope, receive, file.MAX_BYTES, IMPORT_SECONDS), send
            )
        finally:
            self._large_imports -= 1


def _declared_length(scope: Scope) -> int | None:
    length = dict(scope["headers"]).get(b"content-length", b"")
    return int(length[:15]) if length.isdigit() else None


async def read_body(scope: Scope, receive: Receive, most: int, seconds: float) -> bytes:
    if (_declared_length(scope) or 0) > most:
        raise Invalid("body_too_large", most=most)
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(seconds):
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise TimeoutError
                body += message.get("body", b"")
                more = message.get("more_body", False)
                if len(body) > most:
                    raise Invalid("body_too_large", most=most)
    except TimeoutError:
        raise Invalid("too_slow") from None
    return bytes(body)


async def _with_whole_body(
    scope: Scope, receive: Receive, most: int, seconds: float | None = None
) -> Receive:
    """Reads the body, and returns a `receive` that gives it to the route."""
    body = await read_body(scope, receive, most, seconds or BODY_SECONDS)
    # Every body is JSON, whatever `curl -d` calls it; the Origin check is what stops other sites' forms.
    others = [header for header in scope["headers"] if header[0] != b"content-type"]
    scope["headers"] = [*others, (b"content-type", b"application/json")]
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
