"""A private server: nothing is shown to a browser until it has given the passphrase or an invitation."""

import asyncio
import base64
import hmac
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from ..files import write_atomically
from ..game.errors import phrase
from ..rooms.directory import AnyGame, GameDirectory
from ..rooms.errors import Busy, Forbidden, RequestError
from ..rooms.identity import key_of
from ..rooms.table.state import Table
from .assets import page_at
from .errors import send_error
from .guards import RateLimiter, Visitor
from .settings import HEALTH_PATH, Settings, passphrase_letters

PASSPHRASE_PATH = "/api/passphrase"
SECRET_FILE = "server.secret"
INVITATION_FILE = "invitation.secret"
VOIDED_FILE = "invitation-voided"
HOME_KEYS_FILE = "home-seats"
GUESSERS_AT_ONCE = 20
"""All addresses together may guess this many times as often as one, so many addresses are little help."""
_SECRET_BYTES = 32
_INVITATION_LETTERS = 20
"""100 bits, too many to guess at any speed."""
_HOUR = 3600
_OPEN_PATHS = (HEALTH_PATH, PASSPHRASE_PATH, "/manifest.webmanifest")
_SPARE_TOKENS_PATH = "/api/device/tokens"
_GAME_PATH = re.compile(r"/api/(?:tables|pads|seasons|nights|games)/(\d{6})(?:/|$)")


class Passphrase:
    """Its cookie is an HMAC under the data folder's secret, so it cannot be forged and reveals nothing."""

    def __init__(self, text: str, folder: Path) -> None:
        self._secret = _secret_in(folder / SECRET_FILE)
        self.cookie = self._signed(text)
        # Cookies take no notice of ports, and two servers on one machine must not share theirs.
        self.cookie_name = f"let-in-{self._signed('')[:8]}"
        self._wrong = RateLimiter(_HOUR)

    def check(self, guess: str, visitor: Visitor) -> None:
        most = visitor.limits.wrong_passphrases_per_hour
        allowances = ((visitor.address, most), ("everyone", most * GUESSERS_AT_ONCE))
        if not all(self._wrong.has_left(*allowance) for allowance in allowances):
            raise Busy("too_many_passphrases")
        if not self._matches(guess):
            for allowance in allowances:
                self._wrong.take(*allowance)
            raise Forbidden("wrong_passphrase")

    def refusal(self) -> Forbidden:
        return Forbidden("passphrase_needed")

    def was_given_by(self, connection: HTTPConnection) -> bool:
        cookie = connection.cookies.get(self.cookie_name, "")
        return hmac.compare_digest(cookie.encode(errors="replace"), self.cookie.encode())

    def _matches(self, guess: str) -> bool:
        return hmac.compare_digest(self._signed(guess), self.cookie)

    def _signed(self, text: str) -> str:
        return hmac.new(self._secret, passphrase_letters(text).encode(), "sha256").hexdigest()


class Invitation(Passphrase):
    """A passphrase that the server makes up, and that its links carry. A seat's token also lets one in."""

    def __init__(self, folder: Path) -> None:
        secret = _secret_in(folder / INVITATION_FILE)
        self.text = base64.b32encode(secret).decode().lower()[:_INVITATION_LETTERS]
        super().__init__(self.text, folder)

    def check(self, guess: str, visitor: Visitor) -> None:
        # Wrong guesses are not counted, or a flood of them would keep the invited out.
        if not self._matches(guess):
            raise Forbidden("wrong_invitation")

    def refusal(self) -> Forbidden:
        return Forbidden("passphrase_needed", phrase("error.passphrase_needed.invitation"), invitation=True)


class HomeKeys:
    """The keys of the tokens that people at home have held. They tell the family's games from a visitor's."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / HOME_KEYS_FILE
        self._keys: set[str] = set()
        with suppress(OSError):
            self._keys = {*self._file.read_text("ascii", "replace").split()}

    def add(self, keys: Iterable[str]) -> None:
        if new := {*keys} - self._keys:
            self._keys |= new
            # It is not synced, since a key that is lost only means that someone needs a new link.
            with suppress(OSError), self._file.open("a") as file:
                file.writelines(f"{key}\n" for key in new)

    def shares_game(self, game: AnyGame, key: str) -> bool:
        """Whether `key` plays or keeps a game in which someone at home does too."""
        keys = [seat.key for seat in game.seats] if isinstance(game, Table) else game.keys
        return key in keys and not self._keys.isdisjoint(keys)


class Admission:
    """The passphrase or invitation that a newcomer needs, if any. It may change while the server runs."""

    def __init__(self, settings: Settings, games: GameDirectory) -> None:
        self._settings, self._games = settings, games
        self._chosen = Passphrase(settings.passphrase, settings.data) if settings.passphrase else None
        self._sockets: set[asyncio.Timeout] = set()
        self._voided = (settings.data / VOIDED_FILE).exists()
        self.home_keys = HomeKeys(settings.data)

    @cached_property
    def _invitation(self) -> Invitation:
        return Invitation(self._settings.data)

    def passphrase(self, far: bool) -> Passphrase | None:
        """A visitor from `far` away, through the tunnel, always needs one."""
        return self._chosen or (self._invitation if far or self._settings.needs_invitation else None)

    def invitation(self, far: bool) -> str | None:
        """The secret for links to carry. A passphrase that the owner chose never goes in one."""
        passphrase = self.passphrase(far)
        return passphrase.text if isinstance(passphrase, Invitation) else None

    def void_invitation(self) -> None:
        """From now on it takes a new link to come in, or a seat in a game with someone at home."""
        self._voided = True
        with suppress(OSError):
            (self._settings.data / VOIDED_FILE).touch()
        (self._settings.data / INVITATION_FILE).unlink(missing_ok=True)
        self._invitation = Invitation(self._settings.data)
        self.cut_sockets()

    def cut_sockets(self) -> None:
        """Closes every WebSocket of an invited visitor, which was checked only when it opened."""
        while self._sockets:
            self._sockets.pop().reschedule(0)

    @contextmanager
    def cutting(self, socket: asyncio.Timeout) -> Iterator[None]:
        self._sockets.add(socket)
        try:
            yield
        finally:
            self._sockets.discard(socket)

    def is_at_home(self, far: bool) -> bool:
        """A server with a public address has no home network that it could tell from the internet."""
        return not (far or self._settings.public_url)

    def accepts_seat(self, code: str, token: str) -> bool:
        """A pad's or a season's token counts as a seat. A knock or a request for a seat does not.

        Once links have been voided, a game of visitors alone does not count: a stranger may have made it.
        """
        if self._chosen:
            return False
        try:
            room, key = self._games.find(code), key_of(token)
        except RequestError:
            return False
        return self.home_keys.shares_game(room.state, key) if self._voided else room.seat_of(key) is not None

    def is_owner(self, connection: HTTPConnection) -> bool:
        return self._games.services.store.is_owner(key_of(_token_of(connection)))

    def lets_in(self, passphrase: Passphrase, connection: HTTPConnection) -> bool:
        path = connection.scope["path"]
        # The client's files are the same on every server, and the page that asks is one of them.
        if path in _OPEN_PATHS or path.startswith("/static/") or passphrase.was_given_by(connection):
            return True
        # It only gives a browser its own tokens back, which may be all that is left of its seats.
        if path == _SPARE_TOKENS_PATH and not self._chosen:
            return True
        if not (token := _token_of(connection)):
            return False
        game = _GAME_PATH.match(path)
        return self.is_owner(connection) or bool(game and self.accepts_seat(game[1], token))


def _token_of(connection: HTTPConnection) -> str:
    return connection.headers.get("authorization", "").strip().partition(" ")[2].strip()


class PassphraseGate:
    def __init__(self, app: ASGIApp, admission: Admission) -> None:
        self._app, self._admission = app, admission

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        passphrase = self._admission.passphrase(scope["far"])
        if passphrase is None:
            return await self._app(scope, receive, send)
        # The owner's routes never answer through the tunnel, even to the owner's link.
        if scope["far"] and self._admission.is_owner(HTTPConnection(scope)):
            scope["headers"] = [header for header in scope["headers"] if header[0] != b"authorization"]
        if self._admission.lets_in(passphrase, connection := HTTPConnection(scope)):
            if scope["type"] == "websocket" and (scope["far"] or isinstance(passphrase, Invitation)):
                return await self._serve_until_cut(scope, receive, send)
            return await self._app(scope, receive, send)
        if scope.get("method") not in ("GET", "HEAD") or scope["path"].startswith("/api/"):
            return await send_error(scope, receive, send, passphrase.refusal())
        # The form is shown with no redirect, so that an invitation or a seat's link still works after it.
        page = page_at(scope["base"], "home/passphrase.js")
        response = page.response(connection.headers.get("accept-encoding", ""), "no-store")
        response.status_code = 403
        return await response(scope, receive, send)

    async def _serve_until_cut(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            async with asyncio.timeout(None) as socket:
                with self._admission.cutting(socket):
                    await self._app(scope, receive, send)
        except TimeoutError:
            with suppress(RuntimeError, OSError):  # It has closed by itself.
                await send({"type": "websocket.close", "code": 1008})


def _secret_in(file: Path) -> bytes:
    """If it cannot be saved, everyone is asked again after the next start."""
    with suppress(OSError):
        if len(secret := file.read_bytes()) == _SECRET_BYTES:
            return secret
    secret = secrets.token_bytes(_SECRET_BYTES)
    with suppress(OSError):
        write_atomically(file, secret, 0o600)
    return secret
