"""The exported file: JSON with any number of games. The checksum covers their values, not the formatting."""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, Field

from ...game import record
from ...game.errors import phrase
from ..errors import Invalid
from ..identity import MAX_MARKS, Identity
from ..requests import Text, read_body
from ..services import Saved, WholeGame

FORMAT = "mexican-train-games"
VERSION = 1
LAST_DATE = 2**33
IMPORTER_BYTES = 5_000_000
MAX_BYTES = 150_000_000 + IMPORTER_BYTES
"""The limit on a file together with its `Importer`."""
MAX_GAMES = 5000
MAX_GAME_BYTES = record.MAX_BYTES

_Date = Annotated[int, Field(ge=0, lt=LAST_DATE)]

State = TypeVar("State")
MAX_NUMBER = 10**9
"""The limit on any count or score, so that a browser and a database can hold it exactly."""


class _Entry(BaseModel):
    kind: Text
    code: Annotated[str, Field(pattern=r"^[0-9]{1,12}$")]
    """Where it came from. It gets another where it goes."""
    created: _Date = 0
    updated: _Date = 0
    state: dict[str, Any]
    rounds: list[dict[str, Any]]


class Choice(BaseModel):
    id: Text
    keep: Literal["here", "file", "both"]
    replaces: Text
    """The `digest` of the game here, as the person saw it. If it has moved on, they are asked again."""


class Importer(BaseModel):
    """What a request may add to the file, as its `importer`."""

    tokens: Annotated[list[Text], Field(max_length=100_000)] = []
    """The caller's tokens for games that are already here."""
    choices: Annotated[list[Choice], Field(max_length=MAX_GAMES)] = []
    secret: Annotated[str, Field(min_length=24, max_length=500)] | None = None
    """New tokens are derived from it, so that a retry gets the same tokens if the first answer was lost."""


class _Compact(NamedTuple):
    """A game as text, which takes a tenth of the memory of its values."""

    game: WholeGame
    checked_text: str


def write(games: Sequence[WholeGame]) -> bytes:
    """Writes one game to a line."""
    lines = [json.dumps(_entry(game), ensure_ascii=False, separators=(",", ":")).encode() for game in games]
    checksum = _checksum(json.dumps(json.loads(line), sort_keys=True) for line in lines)
    heading = f'{{"format":"{FORMAT}","version":{VERSION},"checksum":"{checksum}","games":['
    text = b"%s\n%s\n]}" % (heading.encode(), b",\n".join(lines))
    check_size(len(text), len(games))
    return text


def read(source: bytes) -> tuple[list[WholeGame], Importer]:
    check_size(len(source), 0, MAX_BYTES)
    try:
        whole = json.loads(source, object_hook=_compacted)
    except (ValueError, RecursionError):
        ours = FORMAT.encode() in source[:200].replace(b"\0", b"")
        raise _bad_file("transfer.damaged" if ours else "transfer.not_ours") from None
    named = whole.get("format") if isinstance(whole, dict) else None
    if named != FORMAT:
        raise _bad_file("transfer.a_record" if named == record.FORMAT else "transfer.not_ours")
    version, entries = whole.get("version"), whole.get("games")
    if isinstance(version, int) and version > VERSION:
        raise newer_file()
    if version != VERSION or not (isinstance(entries, list) and entries):
        raise _bad_file("transfer.damaged")
    check_size(0, len(entries))
    are_games = all(isinstance(entry, _Compact) for entry in entries)
    if not are_games or whole.get("checksum") != _checksum(entry.checked_text for entry in entries):
        raise _bad_file("transfer.damaged")
    importer, _ = read_body(Importer, json.dumps(whole.get("importer", {})).encode())
    return [entry.game for entry in entries], importer


def newer_file() -> Invalid:
    return _bad_file("transfer.newer")


def too_large() -> Invalid:
    return Invalid("file_too_large", megabytes=(MAX_BYTES - IMPORTER_BYTES) // 10**6, games=MAX_GAMES)


def _bad_file(key: str) -> Invalid:
    return Invalid("bad_file", phrase(key))


def check_size(size: int, games: int, most: int = MAX_BYTES - IMPORTER_BYTES) -> None:
    if size > most or games > MAX_GAMES:
        raise too_large()


def _entry(game: WholeGame) -> dict[str, Any]:
    saved = game.saved
    return saved._asdict() | {"state": json.loads(saved.state), "rounds": [*map(json.loads, game.rounds)]}


def _compacted(value: dict[str, Any]) -> Any:
    if "state" not in value or "rounds" not in value:
        return value
    try:
        entry, text = _Entry.model_validate(value), json.dumps(value, sort_keys=True)
    except ValueError:
        return None
    saved = Saved(entry.code, entry.kind, entry.updated, json.dumps(entry.state), entry.created)
    game = WholeGame(saved, [json.dumps(it, separators=(",", ":")) for it in entry.rounds])
    return _Compact(game, text) if len(text) <= MAX_GAME_BYTES else None


def _checksum(texts: Iterable[str]) -> str:
    """The SHA-256 of the list of these games, as `json.dumps` writes it with sorted keys."""
    checksum = hashlib.sha256(b"[")
    for place, text in enumerate(texts):
        checksum.update(f"{', ' if place else ''}{text}".encode())
    checksum.update(b"]")
    return checksum.hexdigest()


class Copy(NamedTuple, Generic[State]):
    """A game as a file holds it: its state, and a table's rounds as JSON."""

    state: State
    rounds: Sequence[str]


def require(holds: bool) -> None:
    if not holds:
        raise ValueError("no game could have come to this")


def check_id(text: str) -> None:
    require(bool(re.fullmatch(r"[a-z0-9-]{0,100}", text)))


def check_identity(identity: Identity) -> None:
    require(
        len(identity.trail) <= MAX_MARKS and all(0 <= mark.version < MAX_NUMBER for mark in identity.trail)
    )
    for text in (
        identity.id,
        identity.copy,
        *(it for mark in identity.trail for it in (mark.copy, mark.digest)),
    ):
        check_id(text)
