"""What the owner can set: where the server listens and saves, and its limits."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from ..game.errors import InputError, quoted

DEFAULT_PORT = 9112
LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 32_000
    name_length: int = 24
    saved_games: int = 50_000
    open_games: int = 2_000
    new_games_per_hour: int = 120
    connections: int = 5_000
    connections_per_address: int = 200
    connections_per_game: int = 100
    wrong_codes_per_hour: int = 120
    requests_per_second: int = 100
    coach_requests_at_once: int = 40
    idle_seconds: int = 300
    away_seconds: int = 20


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
    hosts: tuple[str, ...] = ()
    limit_changes: Mapping[str, int] = field(default_factory=dict)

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
        raise InputError(
            "unknown_limit", f"there is no limit {quoted(name)}: they are {', '.join(LIMIT_NAMES)}"
        )
    digits = value.strip().replace("_", "").replace(",", "")
    if not (digits.isdecimal() and len(digits) < 12 and int(digits) > 0):
        raise InputError("bad_limit", f"the limit {name} takes a whole number from 1, not {quoted(value)}")
    return name, int(digits)


def read_public_url(text: str) -> str:
    """The origin that a proxy serves, such as `https://train.example.org`."""
    text = text.strip().lower()
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
        plain = url.port != 0 and not (url.path.strip("/") or url.query or url.fragment or url.username)
    except ValueError:
        plain = False
    if not (plain and url.scheme in ("http", "https") and url.hostname and " " not in text):
        message = f"cannot use {quoted(text)} as the public URL: give a scheme and a host, with no path"
        raise InputError("bad_public_url", f"{message}, like https://train.example.org")
    return f"{url.scheme}://{url.netloc}".removesuffix(":443" if url.scheme == "https" else ":80")


def host_name(authority: str) -> str:
    """The bare, lower-case name in a Host header or a URL; empty if there is none."""
    try:
        name = urlsplit(authority if "://" in authority else f"//{authority.strip()}").hostname
    except ValueError:
        return ""
    return (name or "").rstrip(".")
