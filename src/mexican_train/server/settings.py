"""What the owner can set: where the server listens and saves, and its limits."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from urllib.parse import urlsplit

from ..game.errors import InputError, phrase, quoted
from ..game.typed import folded
from ..rooms.services import RoomLimits

DEFAULT_PORT = 9112
LOOPBACK = "127.0.0.1"
HEALTH_PATH = "/healthz"
PASSPHRASE_VARIABLE = "MEXICAN_TRAIN_PASSPHRASE"
PASSPHRASE_LETTERS = range(8, 201)

_SCREENS = (files("mexican_train") / "web" / "screens.js").read_text(encoding="utf-8")
PAGES = ("/", *re.findall(r'^  "(/[^"]*)":', _SCREENS, re.MULTILINE))
"""The path of every screen, from the client's own list."""

OWN_PATHS = {
    *("api", "healthz", "manifest.webmanifest", "openapi.json", "push-worker.js", "static"),
    *(page.split("/")[1] for page in PAGES if page != "/"),
}
"""No sub-path may begin with one: it could not be told from a page whose proxy has taken the sub-path off."""
_SUB_PATH = re.compile(r"(/[\w~-][\w.~-]*)*/*", re.ASCII)


@dataclass(frozen=True)
class Limits(RoomLimits):
    body_bytes: int = 32_000
    new_games_per_hour: int = 120
    connections: int = 5_000
    connections_per_address: int = 500
    connections_per_game: int = 100
    wrong_codes_per_hour: int = 120
    wrong_passphrases_per_hour: int = 20
    requests_per_second: int = 100
    coach_requests_at_once: int = 40


LIMIT_NAMES = tuple(limit.name for limit in fields(Limits))

# A script on this machine plays at full speed, unless the owner sets these limits too.
_LOCAL_LIMITS = Limits(new_games_per_hour=100_000, connections_per_address=5_000, requests_per_second=20_000)


@dataclass(frozen=True)
class Settings:
    data: Path
    port: int = DEFAULT_PORT
    lan: bool = False
    lan_host: str = "0.0.0.0"
    """What the server listens on once it is open to the home network."""
    public_url: str | None = None
    passphrase: str | None = field(default=None, repr=False)
    open_to_all: bool = False
    share: bool = False
    """Open the tunnel at the start."""
    hosts: tuple[str, ...] = ()
    limit_changes: Mapping[str, int] = field(default_factory=dict)

    @property
    def needs_invitation(self) -> bool:
        """On the internet, six digits are too few to guard a game."""
        return bool(self.public_url) and not (self.passphrase or self.open_to_all)

    @cached_property
    def base_path(self) -> str:
        """The public URL's sub-path, such as `/train`, or nothing."""
        return urlsplit(self.public_url or "").path

    @cached_property
    def public_origin(self) -> str | None:
        return self.public_url and self.public_url.removesuffix(self.base_path)

    @cached_property
    def limits(self) -> Limits:
        return replace(Limits(), **self.limit_changes)

    @cached_property
    def local_limits(self) -> Limits:
        """For loopback, unless a proxy may be bringing the whole world through it."""
        return self.limits if self.public_url else replace(_LOCAL_LIMITS, **self.limit_changes)


def read_limit(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    name = name.strip().lower().replace("-", "_")
    if name not in LIMIT_NAMES:
        raise InputError("unknown_limit", name=quoted(name), limits=list(LIMIT_NAMES))
    digits = value.strip().replace("_", "").replace(",", "")
    if not (digits.isdecimal() and len(digits) < 12 and int(digits) > 0):
        raise InputError("bad_limit", name=name, value=quoted(value))
    return name, int(digits)


def read_public_url(text: str) -> str:
    """The address that a proxy serves, such as `https://example.org/train`, with no final slash."""
    text = text.strip()
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
        plain = url.port != 0 and not (url.query or url.fragment or url.username or " " in text)
    except ValueError:
        plain = False
    if not (plain and url.scheme in ("http", "https") and url.hostname and _SUB_PATH.fullmatch(url.path)):
        raise InputError("bad_public_url", url=quoted(text))
    path = url.path.rstrip("/")
    if path and (first := path.split("/")[1]) in OWN_PATHS:
        raise InputError("bad_public_url", phrase("serve.own_path", url=quoted(text), path=first))
    authority = url.netloc.lower().removesuffix(":443" if url.scheme == "https" else ":80")
    return f"{url.scheme}://{authority}{path}"


def passphrase_letters(text: str) -> str:
    """It is said aloud and typed on phones, so capitals, accents, spaces and stops make no difference."""
    return "".join(filter(str.isalnum, folded(text)))


def read_passphrase(text: str) -> str:
    """An empty one is refused too: a variable left unfilled must not leave the server open."""
    if len(passphrase_letters(text)) not in PASSPHRASE_LETTERS:
        raise InputError("bad_passphrase", least=PASSPHRASE_LETTERS[0], most=PASSPHRASE_LETTERS[-1])
    return text


def host_name(authority: str) -> str:
    """The bare, lower-case name in a Host header or a URL; empty if there is none."""
    try:
        name = urlsplit(authority if "://" in authority else f"//{authority.strip()}").hostname
    except ValueError:
        return ""
    return (name or "").rstrip(".")
