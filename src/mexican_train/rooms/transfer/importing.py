"""An import: each game of a file is matched with its copy here, and all that is new is saved at once."""

import asyncio
import hmac
from base64 import urlsafe_b64encode
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from ...game.errors import phrase
from ..club.state import Night
from ..directory import GameDirectory, peek, read_game
from ..errors import Damaged, Invalid
from ..identity import (
    MAX_MARKS,
    Identity,
    Mark,
    digest_of,
    first_id,
    is_old,
    key_of,
    leads_to,
    old_id,
    second_id,
)
from ..operation import Caller
from ..pad.state import Pad
from ..season import sync
from ..season.state import Season
from ..services import Saved, WholeGame
from . import file
from .file import Copy, check_identity
from .kinds import KINDS, has_newer_results, with_ids

Outcome = Literal["new", "same", "earlier", "updated", "kept", "conflict", "not_yours"]
"""`earlier`: the file's copy is behind. `kept`: a person chose the one here."""

_NOT_TAKEN = ("earlier", "kept", "conflict", "not_yours")
_GAMES_AT_ONCE = 20
"""The batch size for a worker, which can serve a hint between batches."""


class Stored(NamedTuple):
    """A game in this store."""

    saved: Saved
    state: Any
    copy: Copy[Any]
    """As a file would hold it."""


@dataclass
class Arrival:
    """A game of the file, and what becomes of it."""

    number: int
    saved: Saved
    copy: Copy[Any]
    id: str
    here: Stored | None = None
    outcome: Outcome = "new"
    code: str | None = None
    tokens: list[str] = field(default_factory=list)
    night: str | None = None
    """For a club night's pad, the id of its night."""


async def read_stored(games: GameDirectory, saved: Saved) -> Stored:
    """Damage raises `Damaged`."""
    kind, store = KINDS[saved.kind], games.services.store
    state: Any
    if room := sync.season_room(games, saved.code):
        await sync.catch_up(room)
        saved, state = store.game(saved.code) or saved, room.state
    elif (state := read_game(saved)) is None:
        raise Damaged("damaged_game")
    identity = replace(state.identity, id=state.identity.id or old_id(saved.kind, saved.code))
    rounds = store.latest_rounds(saved.code, len(getattr(state, "sheet", ())) + 1)
    return Stored(saved, state, Copy(replace(kind.detach(state), identity=identity), [*rounds.values()]))


class Import:
    def __init__(self, caller: Caller, importer: file.Importer) -> None:
        self._caller, self._games, self._store = caller, caller.games, caller.services.store
        self._secret = importer.secret or caller.new_token()
        self._keys = {caller.key or "", *map(key_of, importer.tokens)}
        self._choices = {choice.id: choice for choice in importer.choices}
        self._codes: dict[str, str] = {}
        """The codes of the games in this store, by id."""
        self._old_games: dict[str, dict[str, str]] = {}
        """For each kind, the ids of the games here that an old release made, by fingerprint."""
        self._night_pads: dict[str, tuple[Arrival, str]] = {}
        """By the id of each pad that a club night in the file names: the night, and its key to the pad."""
        self._copied_pads: dict[str, str] = {}
        """New ids for the pads of a night that is kept beside its other copy, by their ids in the file."""

    async def run(self, games: Sequence[WholeGame]) -> list[Arrival]:
        arrivals = await self._read(games)
        async with self._games.importing:
            await self._match(arrivals)
            new = [it for it in arrivals if it.outcome == "new"]
            updated = [it for it in arrivals if it.outcome == "updated"]
            self._games.check_room_for(len(new))
            if new or updated:
                await self._save([*new, *updated])
        return arrivals

    async def _read(self, games: Sequence[WholeGame]) -> list[Arrival]:
        if any(game.saved.kind not in KINDS for game in games):
            raise file.newer_file()
        arrivals: dict[str, Arrival] = {}
        async for state in self._in_workers(_validate, games, self._caller.services.limits.name_length):
            number, (saved, rounds) = len(arrivals) + 1, games[len(arrivals)]
            game_id = state and (state.identity.id or old_id(saved.kind, saved.code))
            if state is None or game_id in arrivals:
                raise _bad_game(number)
            arrivals[game_id] = Arrival(number, saved, Copy(state, rounds), game_id)
        # Nights go first, to give their pads keys. Seasons go last, when their games' ids here are known.
        return sorted(arrivals.values(), key=lambda it: {Night: 0, Season: 2}.get(type(it.copy.state), 1))

    async def _match(self, arrivals: list[Arrival]) -> None:
        ids = [game_id for it in arrivals for game_id in _possible_ids(it)]
        self._codes = self._store.codes_by_id(ids)
        ids_here: dict[str, str] = {}
        ids_to_save: set[str] = set()
        for it in arrivals:
            if isinstance(it.copy.state, Season):
                it.copy = Copy(with_ids(it.copy.state, ids_here), ())
            filed_id, it.id = it.id, self._copied_pads.get(it.id, it.id)
            await self._find(it)
            ids_here[filed_id] = it.id
            if it.here:
                await self._compare(it, it.here)
            if isinstance(it.copy.state, Night):
                if it.id != filed_id:
                    self._copy_pads(it)
                self._note_night(it)
            elif night := self._night_of(it):
                it.night = night.id
                if it.outcome == "new" and night.outcome in _NOT_TAKEN:
                    it.outcome = "kept"
            # An old file may hold both a game and the copy that an old import made of it.
            if it.outcome in ("new", "updated") and it.id in ids_to_save:
                it.outcome = "same"
            elif it.outcome in ("new", "updated"):
                ids_to_save.add(it.id)
            if it.here and it.outcome != "not_yours":
                it.code, it.tokens = it.here.saved.code, self._tokens_given_before(it, it.here)
            await asyncio.sleep(0)

    def _copy_pads(self, it: Arrival) -> None:
        """Two nights never share a pad, or deleting one would take the other's scores."""
        ids = {table.pad: digest_of([it.id, table.pad]) for _, table in it.copy.state.seatings()}
        sittings = (
            replace(sitting, tables=tuple(replace(table, pad=ids[table.pad]) for table in sitting.tables))
            for sitting in it.copy.state.sittings
        )
        it.copy = Copy(replace(it.copy.state, sittings=tuple(sittings)), ())
        self._copied_pads |= ids
        self._codes |= self._store.codes_by_id(ids.values())

    def _note_night(self, it: Arrival) -> None:
        """Whoever holds a night holds its pads."""
        keys = it.here.state.keys if it.here else (key_of(self._token(it.id, 0)),)
        keys_to_pads = _pad_keys(replace(it.copy.state, keys=keys))
        if it.here and self._keys & {*keys}:
            self._keys.update(_pad_keys(it.here.state).values())
        self._night_pads |= {pad_id: (it, key) for pad_id, key in keys_to_pads.items()}

    def _night_of(self, it: Arrival) -> Arrival | None:
        return self._night_pads[it.id][0] if it.id in self._night_pads else None

    async def _find(self, it: Arrival) -> None:
        """Sets its copy here, if there is one, and the id that it has here."""
        kind, taken = KINDS[it.saved.kind], False
        for game_id in _possible_ids(it):
            if not (here := await self._with_id(game_id)):
                continue
            if here.saved.kind == it.saved.kind and (
                not is_old(game_id) or kind.is_same_game(here.copy, it.copy)
            ):
                it.id, it.here = game_id, here
                return
            if game_id == it.id:
                taken = True
        if is_old(it.id) and (twin := await self._twin(it)):
            it.id, it.here = twin.copy.state.identity.id, twin
        elif taken:
            it.id = _possible_ids(it)[-1]
            if await self._with_id(it.id):
                raise _bad_game(it.number)

    async def _with_id(self, game_id: str) -> Stored | None:
        """A damaged game counts as absent, so that a file can bring it back."""
        code = self._codes.get(game_id) or game_id.partition("-")[2]
        with suppress(Damaged, ValueError, LookupError):
            if saved := self._store.game(code):
                here = await read_stored(self._games, saved)
                KINDS[saved.kind].is_continued_by(here.copy, here.copy)  # Raises if a round cannot be read.
                return here if here.copy.state.identity.id == game_id else None
        return None

    async def _twin(self, it: Arrival) -> Stored | None:
        """Release 1.1 gave an imported game a new code, and kept nothing of the old one."""
        kind = KINDS[it.saved.kind]
        if (old_games := self._old_games.get(it.saved.kind)) is None:
            old_games = self._old_games[it.saved.kind] = {}
            for code in self._store.codes_of(it.saved.kind):
                saved, state = peek(self._store, code)
                with suppress(Damaged, ValueError, LookupError):
                    if saved and state and is_old(state.identity.id or "-"):
                        copy = (await read_stored(self._games, saved)).copy
                        old_games[kind.fingerprint(copy)] = copy.state.identity.id
                        self._codes[copy.state.identity.id] = code
                await asyncio.sleep(0)
        fingerprint = kind.fingerprint(it.copy)
        return (
            await self._with_id(old_games[fingerprint]) if fingerprint and fingerprint in old_games else None
        )

    async def _compare(self, it: Arrival, here: Stored) -> None:
        kind = KINDS[it.saved.kind]
        ours, theirs = _marks(here.saved.kind, here.copy), _marks(it.saved.kind, it.copy)
        may_write = self._caller.is_owner or all(keys & self._keys for keys in kind.keys(here.state).values())
        if ours[-1].digest == theirs[-1].digest:
            news = isinstance(here.state, Season) and has_newer_results(it.copy.state, here.state)
            it.outcome = "updated" if news and may_write else "same"
            return
        behind = leads_to(theirs, ours) and kind.is_continued_by(it.copy, here.copy)
        ahead = leads_to(ours, theirs) and kind.is_continued_by(here.copy, it.copy)
        choice = self._choices.get(it.id)
        keep = choice.keep if choice and choice.replaces == ours[-1].digest else None
        if behind and not ahead:
            it.outcome = "earlier"
        elif not may_write:
            it.outcome = "not_yours"
        elif (ahead and not behind) or keep == "file":
            it.outcome = "updated"
        elif keep == "here":
            it.outcome = "kept"
        else:
            # The second of two that were both kept has an id made from its state, so it is kept only once.
            other_id = digest_of([it.id, theirs[-1].digest])
            self._codes |= self._store.codes_by_id([other_id])
            if other := await self._with_id(other_id):
                it.id, it.here, it.outcome = other_id, other, "same"
            elif keep == "both":
                it.id, it.here, it.outcome = other_id, None, "new"
            else:
                it.outcome = "conflict"

    async def _save(self, arrivals: list[Arrival]) -> None:
        games: list[WholeGame] = []
        began = _dates_in_seasons(arrivals)
        async for copy in self._in_workers(_replay, [(it.saved.kind, it.copy) for it in arrivals]):
            it = arrivals[len(games)]
            state, created = self._state_to_save(it, copy), it.saved.created or began.get(it.id, 0)
            saved = Saved("", it.saved.kind, it.saved.updated or created, state, created)
            if it.here:
                saved = it.here.saved._replace(updated=it.saved.updated, state=state)
            games.append(WholeGame(saved, copy.rounds))
            await asyncio.sleep(0)
        replaced = {it.here.saved.code: it.here.saved.state for it in arrivals if it.here}
        if not self._caller.is_owner:
            self._caller.count_imported(len(games) - len(replaced))
        for it, code in zip(arrivals, await self._games.save_whole(games, replaced), strict=True):
            it.code = code

    def _state_to_save(self, it: Arrival, copy: Copy[Any] | None) -> str:
        kind, here, services = KINDS[it.saved.kind], it.here, self._caller.services
        if copy is None:
            raise _bad_game(it.number)
        night = self._night_of(it) if isinstance(copy.state, Pad) else None

        def new_key(place: int) -> str:
            if night:
                return self._night_pads[it.id][1]
            it.tokens.append(self._token(it.id, place))
            return key_of(it.tokens[-1])

        theirs = _marks(it.saved.kind, it.copy)
        ours = [mark for mark in _marks(it.saved.kind, here.copy) if mark not in theirs] if here else []
        identity = Identity(it.id, services.entropy.randbytes(8).hex(), (*ours, *theirs)[-MAX_MARKS:])
        version = max(copy.state.version, here.state.version + 1) if here else copy.state.version
        # The last check is that it can be shown to each of its players.
        with suppress(Exception):
            state = replace(copy.state, identity=identity, version=version)
            if isinstance(state, Pad):
                # Without its night, it is an ordinary pad.
                night_id = night.id if night else None
                state = replace(state, night=here.state.night if here else night_id)
            state = kind.attach(state, here and here.state, new_key)
            trial = kind.room("", state, services)
            for keys in kind.keys(state).values():
                trial.view(next(iter(keys)))
            return kind.write(trial.imported(state))
        raise _bad_game(it.number)

    def _tokens_given_before(self, it: Arrival, here: Stored) -> list[str]:
        places = KINDS[it.saved.kind].keys(here.state).items()
        return [token for place, keys in places if key_of(token := self._token(it.id, place)) in keys]

    def _token(self, game_id: str, place: int) -> str:
        secret = self._secret.encode(errors="replace")
        return urlsafe_b64encode(hmac.digest(secret, f"{game_id} {place}".encode(), "sha256")[:24]).decode()

    async def _in_workers(
        self, work: Callable[..., Any], items: Sequence[Any], *arguments: Any
    ) -> AsyncIterator[Any]:
        """The result for each item, or None where it fails."""
        workers = self._caller.services.bots.quick
        for first in range(0, len(items), _GAMES_AT_ONCE):
            for result in await workers.run_low_priority(
                _each, work, items[first : first + _GAMES_AT_ONCE], arguments
            ):
                yield result


def _each(work: Callable[..., Any], items: Sequence[Any], arguments: tuple[Any, ...]) -> list[Any]:
    results = [None] * len(items)
    for place, item in enumerate(items):
        with suppress(Exception):
            results[place] = work(*item, *arguments)
    return results


def _validate(saved: Saved, rounds: Sequence[str], name_length: int) -> Any:
    kind = KINDS[saved.kind]
    state = kind.detach(kind.room.read(saved.state))
    kind.validate(state, len(rounds), name_length)
    check_identity(state.identity)
    copy = Copy(state, rounds)
    kind.is_continued_by(copy, copy)  # Raises if a round cannot be read.
    return state


def _replay(kind: str, copy: Copy[Any]) -> Copy[Any]:
    return KINDS[kind].replay(copy)


def _marks(kind: str, copy: Copy[Any]) -> tuple[Mark, ...]:
    identity: Identity = copy.state.identity
    return identity.marks(copy.state.version, KINDS[kind].digest(copy))


def _pad_keys(night: Night) -> dict[str, str]:
    return {table.pad: night.pad_key(sitting, table) for sitting, table in night.seatings()}


def _possible_ids(it: Arrival) -> list[str]:
    if not is_old(it.id):
        return [it.id]
    names = KINDS[it.saved.kind].names(it.copy.state)
    return [*dict.fromkeys([it.id, first_id(it.id), second_id(it.id, names)])]


def _dates_in_seasons(arrivals: list[Arrival]) -> dict[str, int]:
    """Release 1.1's files give a game no date, but its season does."""
    seasons = [it.copy.state for it in arrivals if isinstance(it.copy.state, Season)]
    return {game.lasting_id: game.began for season in seasons for game in season.games}


def _bad_game(number: int) -> Invalid:
    return Invalid("bad_file", phrase("transfer.bad_game", number=number))
