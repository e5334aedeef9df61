"""The link to a table, and requests to it, which are sent again until the server answers."""

from __future__ import annotations

import ipaddress
import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

import httpx

from .. import __version__
from ..game.errors import InputError, MexicanTrainError, Phrase, phrase, quoted

_ANSWER_SECONDS = 15
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 2

_TABLE_PATH = re.compile(r"(.*)/(?:t|api/tables)/([0-9]{3})(?:[ -]|%20)?([0-9]{3})(?:/\w*)?", re.IGNORECASE)
_TOKEN = re.compile(r"\btoken=([\w-]+)", re.ASCII)
_SECRET = re.compile(r"\binvite=(\w+)", re.ASCII)
_IN_A_MESSAGE = re.compile(r"https?://\S*?/t/[0-9]{6}[^\s<>)\]]*", re.IGNORECASE)
_AROUND_A_LINK = " \t\r\n\xa0\u200b\ufeff<>\"'\u2018\u2019“”«».,;!()"


class Refused(MexicanTrainError):
    """The server's own refusal, with its code."""


class Connection:
    """Only requests that are safe to repeat may be sent through it."""

    def __init__(
        self, invitation: Invitation, passphrase: str | None, tell: Callable[[Phrase], None]
    ) -> None:
        self.invitation, self._passphrase, self._tell = invitation, passphrase, tell
        self.token = invitation.token or secrets.token_urlsafe(32)
        self.shows_token = bool(invitation.token)
        """A table refuses a token that it does not know yet."""
        self.retries = False
        """Off until the server has answered once, so that a mistyped address fails at once."""
        self.was_disconnected = False
        # It follows no redirect, which would take the seat's token to another address.
        self._client = httpx.Client(
            headers={"User-Agent": f"mexican-train/{__version__}"},
            timeout=_ANSWER_SECONDS,
            trust_env=not _is_nearby(invitation.server),
        )

    def call(self, path: str = "", body: dict[str, Any] | None = None) -> dict[str, Any]:
        """Post `body` to the table's route, or with none get it. Raises `Refused`."""
        route = f"/api/tables/{self.invitation.code}{path}"
        try:
            return self._send_until_answered(route, body)
        except Refused as refusal:
            if refusal.code != "passphrase_needed":
                raise
            by_invitation = refusal.details.get("invitation")
        if not (passphrase := self.invitation.secret if by_invitation else self._passphrase):
            advice = "error.join.invitation" if by_invitation else "error.join.passphrase"
            raise InputError("passphrase_needed", phrase(advice))
        self._send_until_answered("/api/passphrase", {"passphrase": passphrase})
        return self._send_until_answered(route, body)

    def show_presence(self) -> None:
        """One try, whose failure the next real request will meet too."""
        with suppress(_Unanswered, Refused):
            self._send(f"/api/tables/{self.invitation.code}", None)

    def _send_until_answered(self, route: str, body: dict[str, Any] | None) -> dict[str, Any]:
        pause, waited = _FIRST_PAUSE, False
        while True:
            try:
                answer = self._send(route, body)
            except _Unanswered as error:
                if not self.retries:
                    raise InputError("no_server", server=self.invitation.server, cause=error.cause) from None
                if not waited:
                    self._tell(phrase("terminal.join.waiting_for_server", cause=error.cause))
                self.was_disconnected = waited = True
                time.sleep(pause)
                pause = min(2 * pause, _LONGEST_PAUSE)
            else:
                if waited:
                    self._tell(phrase("terminal.join.server_is_back"))
                return answer

    def _send(self, route: str, body: dict[str, Any] | None) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {self.token}"} if self.shows_token else {}
        method, address = "GET" if body is None else "POST", self.invitation.server + route
        try:
            response = self._client.request(method, address, json=body, headers=headers)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise _Unanswered(_cause(error)) from None
        if response.status_code == 204:
            return {}
        with suppress(ValueError):
            if response.status_code == 200 and isinstance(answer := response.json(), dict):
                return answer
        raise _failure(response)


class _Unanswered(Exception):
    def __init__(self, cause: Phrase | str) -> None:
        self.cause = cause


def _cause(error: BaseException) -> Phrase | str:
    """The system's own words are English, so the usual causes have ours."""
    if isinstance(error, httpx.ReadError | httpx.WriteError | httpx.RemoteProtocolError):
        return phrase("error.no_server.cut")
    while inner := error.__cause__ or error.__context__:
        error = inner
    if isinstance(error, ConnectionRefusedError):
        return phrase("error.no_server.refused")
    return str(getattr(error, "strerror", None) or error)


def _failure(response: httpx.Response) -> Exception:
    status, moved_to = response.status_code, response.headers.get("location")
    try:
        error = response.json()["error"]
        code, details, message = error["code"], {**error["details"]}, error["message"]
    except (ValueError, KeyError, TypeError):
        # Such as a proxy's page, while the server behind it restarts.
        if moved_to:
            return _Unanswered(phrase("error.no_server.moved", address=moved_to[:200]))
        return _Unanswered(phrase("error.no_server.foreign", status=status))
    try:
        refusal = Refused(code, error["phrase"], **details)
    except (KeyError, TypeError):  # A server of another version may have other texts.
        refusal = Refused(code, str(message), **details)
    will_pass = status >= 500 or status == 408 or (status == 429 and code != "too_many_passphrases")
    return _Unanswered(refusal.phrase) if will_pass else refusal


def _is_nearby(server: str) -> bool:
    """A proxy could not reach this computer, or the home network."""
    host = urlsplit(server).hostname or ""
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return host == "localhost" or host.endswith(".local")


class Invitation(NamedTuple):
    server: str
    """With any sub-path, and no final slash."""
    code: str
    token: str | None
    """A seat's own link has one."""
    secret: str | None = None
    """What lets a newcomer into a private server."""

    @classmethod
    def read(cls, text: str) -> Invitation:
        found = _IN_A_MESSAGE.search(text)
        link = (found[0] if found else text).strip(_AROUND_A_LINK)
        # The message must not repeat a seat's token.
        unreadable = InputError("bad_invitation", link=quoted(link.partition("#")[0], 100))
        try:
            parts = urlsplit(link if "://" in link else f"http://{link}")
            is_reachable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            raise unreadable from None
        if not (is_reachable and (path := _TABLE_PATH.fullmatch(parts.path))):
            raise unreadable
        token, secret = _TOKEN.search(parts.fragment), _SECRET.search(parts.fragment)
        server = f"{parts.scheme}://{parts.netloc}{quote(path[1].rstrip('/'), '/%')}"
        return cls(server, path[2] + path[3], token[1] if token else None, secret[1] if secret else None)
