"""The match that `play`'s options ask for, new or resumed, and the file that it is saved in."""

import itertools
import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from ... import files
from ...bots import built_in_name
from ...game.errors import InputError, Phrase, phrase
from ...game.match import Match
from ...game.rules import OPTIONS, PRESETS
from ...words import Words
from ..options import as_typed, data_folder, rule_changes, rules_from

DEFAULT_PLAYERS = 4
DEFAULT_BOT = "planner"

_QUOTED = r"""\s*["“«]([^"”»]*)["”»]\s*(?=[,;]|$)"""
_SUFFIX = r",\s+(?i:jr|sr)\b\.?|,(?i:jr|sr)\.|,\s+(?:II|III|IV)\b"


@dataclass(frozen=True)
class Request:
    """The options as given: None where one was left out."""

    players: int | None
    humans: int | None
    names: str | None
    bots: str | None
    preset: str | None
    rules: list[str] | None


def new_match(request: Request, words: Words) -> Match:
    names, levels = _names(request.names), bots_named(request.bots)
    humans = max(1, len(names)) if request.humans is None else request.humans
    if request.humans is None and request.players is not None:
        humans = min(humans, max(1, request.players))
    players = request.players
    if players is None:
        players = humans + len(levels) if len(levels) > 1 else max(DEFAULT_PLAYERS, humans, len(names))
    rules = rules_from(request.preset, request.rules).for_players(players)
    bots = _seated(players, humans, levels)
    defaults = [
        words("terminal.name.bot" if bot else "terminal.name.person", number=seat + 1)
        for seat, bot in enumerate(bots)
    ]
    labels = [label for _, label in _bots_and_labels(request.bots)]
    for seat, label in zip(range(humans, players), itertools.cycle(labels), strict=False):
        if label:
            defaults[seat] = f"{label} {seat + 1}" if label in (*defaults, *names) else label
    return Match.new(_renamed(defaults, names), rules, bots)


def resumed_match(saved: Match, request: Request) -> Match:
    """The saved match. Who plays may change; the size of the table and its rules may not."""
    players = len(saved.players)
    if request.players not in (None, players):
        raise _differs("--players", players, request.players)
    _check_rules_agree(saved, request)

    bots, levels = saved.bots, bots_named(request.bots)
    if request.humans not in (None, bots.count(None)):
        bots = _seated(players, request.humans or 0, levels)
        if not levels:
            bots = tuple(new and (old or new) for old, new in zip(saved.bots, bots, strict=True))
    elif levels:
        fresh = iter(filter(None, _seated(players, bots.count(None), levels)))
        bots = tuple(None if bot is None else next(fresh) for bot in bots)
    return replace(saved, bots=bots, players=_renamed([*saved.players], _names(request.names)))


def _check_rules_agree(saved: Match, request: Request) -> None:
    changes = rule_changes(request.rules)
    if request.preset:
        preset = rules_from(request.preset, None).in_full()
        changes = {option: preset[option] for each in PRESETS.values() for option in each} | changes
    # These two are left open, or a smaller set would be refused for them and not for what was asked.
    asked = replace(saved.rules, hand=None, rounds=None).changed(changes)
    for option in OPTIONS:
        has, wanted = (
            [*rules.engine_order] if option == "engines" else getattr(rules, option)
            for rules in (saved.rules, asked)
        )
        if wanted not in (None, has):
            raise _differs(option, as_typed(has), as_typed(wanted))


def _seated(players: int, humans: int, levels: list[str]) -> tuple[str | None, ...]:
    if not 0 <= humans <= players:
        raise InputError("bad_human_count", players=players, humans=humans)
    seats = players - humans
    if len(levels) > 1 and len(levels) != seats:
        raise InputError("bad_bot_count", bots=len(levels), seats=seats)
    return (*[None] * humans, *(levels if len(levels) > 1 else (levels or [DEFAULT_BOT]) * seats))


def _renamed(players: list[str], names: list[str]) -> tuple[str, ...]:
    if len(names) > len(players):
        raise InputError("too_many_names", names=len(names), players=len(players))
    return (*names, *players[len(names) :])


def _names(text: str | None) -> list[str]:
    """A comma stays in a name that is in quotes, before "Jr.", and with its space among semicolons."""
    # Bytes that the locale cannot decode arrive as surrogates, which no record can hold.
    readable = (text or "").encode(errors="replace").decode()
    inner_comma = r",(?=\s)" if ";" in readable else _SUFFIX
    found = re.findall(rf"{_QUOTED}|((?:{inner_comma}|[^,;])+)", readable)
    return [name for quoted, bare in found if (name := " ".join((quoted or bare).split()))]


def bots_named(text: str | None) -> list[str]:
    """Each bot of `--bots` as a record names it. None of their code is run."""
    return [bot for bot, _ in _bots_and_labels(text)]


def _bots_and_labels(text: str | None) -> list[tuple[str, str | None]]:
    """A label is the one given, or for a user's own bot its class or script."""
    if not re.search("[:=(]", text := text or ""):
        return [(built_in_name(name), None) for name in re.findall(r"[^,;\s]+", text)]
    # Imported here, so that a match with the built-in bots does not wait for NumPy.
    from ...arena.commands import split_bots
    from ...arena.entrants import entrant_for

    entrants = map(entrant_for, split_bots(text))
    return [(each.full_name, each.label if each.built_in else each.player_name) for each in entrants]


def _differs(option: str, saved: object, asked: object) -> InputError:
    return InputError("record_differs", option=option, saved=saved, asked=asked)


class RecordFile(ExitStack):
    """While it is open, no other `play` can have the record. With no path, the first save makes a file."""

    def __init__(self, path: Path | None, tell: Callable[[Phrase], None]) -> None:
        super().__init__()
        self.path, self._tell = path, tell
        self._saved: bytes | None = None
        """What the last save left in the file."""

    def take(self) -> Match | None:
        """Lock the record, and give the match that it holds, if it exists."""
        if self.path is None:
            return None
        self.enter_context(_sole_writer(self.path))
        if not os.path.lexists(self.path):
            return None
        try:
            if not os.path.isfile(self.path):  # noqa: PTH113 - Path's raises where it may not look
                raise InputError("unreadable_file", phrase("terminal.file.not_ordinary"))
            return files.load(self.path)
        except InputError as error:
            raise InputError("cannot_resume", path=str(self.path), cause=error.phrase) from error

    def save(self, match: Match) -> None:
        """If another program has changed the record, or will not let go of it, both versions are kept."""
        if self._changed_by_another():
            self._save_elsewhere(match, phrase("terminal.file.changed"))
            return
        path = self.path or self._take_new_path()
        try:
            files.save(match, path)
            self._saved = path.read_bytes()
        except OSError as error:
            if not (self._saved and isinstance(error, PermissionError)):
                raise _cannot_save(path, error) from error
            self._save_elsewhere(match, files.cause_of(error))

    def _changed_by_another(self) -> bool:
        """A program that syncs folders can change the file, whatever lock is held."""
        with suppress(OSError):
            return bool(self.path and self._saved and self.path.read_bytes() != self._saved)
        return False

    def _save_elsewhere(self, match: Match, cause: Phrase) -> None:
        old, self.path, self._saved = self.path, None, None
        self.save(match)
        self._tell(phrase("terminal.file.moved", old=str(old), new=str(self.path), cause=cause))

    def _take_new_path(self) -> Path:
        folder, stamp = data_folder() / "records", f"{datetime.now():%Y-%m-%d-%H%M}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for copy in itertools.count(1):
                path = folder / (f"{stamp}.json" if copy == 1 else f"{stamp}-{copy}.json")
                # Creating the file claims its name against another match begun in the same minute.
                with suppress(FileExistsError):
                    path.touch(exist_ok=False)
                    break
        except OSError as error:
            raise _cannot_save(folder, error) from error
        self.enter_context(_sole_writer(path))
        self.path = path
        return path


@contextmanager
def _sole_writer(path: Path) -> Iterator[None]:
    """Keep another `play` off the record, by whatever name. The system frees the lock if this one dies."""
    # Each save replaces the record, so the lock is on a file beside it.
    record = Path(os.path.realpath(path))
    lock = record.parent / f".{record.name}.lock"
    with ExitStack() as stack:
        # Where no lock can be made, nothing can be saved either, and saving will say why.
        with suppress(OSError):
            record.parent.stat()  # FileLock would create a missing folder.
            try:
                stack.enter_context(FileLock(lock, blocking=False))
            except Timeout:
                raise InputError("record_in_use", path=str(path)) from None
            # Windows cannot delete an open file, so there FileLock deletes it after unlocking.
            stack.callback(_delete, lock)
        yield


def _delete(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _cannot_save(path: Path, error: OSError) -> InputError:
    return InputError("cannot_save", path=str(path), cause=files.cause_of(error))
