"""The link to a table, as people pass it on."""

from __future__ import annotations

import re
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from ...game.errors import InputError, quoted

_TABLE_PATH = re.compile(r"(.*)/(?:t|api/tables)/([0-9]{3})(?:[ -]|%20)?([0-9]{3})(?:/\w*)?", re.IGNORECASE)
_TOKEN = re.compile(r"\btoken=([\w-]+)", re.ASCII)
_SECRET = re.compile(r"\binvite=(\w+)", re.ASCII)
_IN_A_MESSAGE = re.compile(r"https?://\S*?/t/[0-9]{6}[^\s<>)\]]*", re.IGNORECASE)
_AROUND_A_LINK = " \t\r\n\xa0\u200b\ufeff<>\"'\u2018\u2019“”«».,;!()"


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
