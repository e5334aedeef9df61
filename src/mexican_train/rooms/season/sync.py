"""Keeps a season's copies of its games' results up to date.

Games never notify a season. Whenever it is used, it compares a hash of each saved game with the one that it
last copied. So no correction is missed, even if the server stops between two saves.
"""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import date
from typing import cast

from ...game import scoring
from ..club.pads import read_pads, saved_pads
from ..club.ranking import Ranking
from ..club.state import Night
from ..directory import GameDirectory, peek, read_game
from ..errors import Damaged, NotFound, RequestError
from ..identity import is_old, old_id, second_id, share_players, tidy_code
from ..pad.state import Pad
from ..services import Saved, Store
from ..table import history
from ..table.rematches import is_rematch
from ..table.state import PlayerKind, Table
from .room import SeasonRoom
from .state import MAX_GAMES, Access, Game, GameKind, Holder, Score, Season, check_limits, moment_in

Source = Table | Pad | Night

_GAMES_AT_ONCE = 25

COPY_VERSION = 3
"""Increase it when the same game would give a different result, so that seasons copy theirs again."""


def season_room(games: GameDirectory, code: str) -> SeasonRoom | None:
    """It opens no game of another kind."""
    with suppress(Damaged, NotFound):
        if code.isascii() and (saved := games.services.store.game(code)) and saved.kind == SeasonRoom.kind:
            return cast(SeasonRoom, games.find(code))
    return None


async def catch_up(room: SeasonRoom) -> None:
    async def updated(season: Season) -> Season:
        games = []
        for count, game in enumerate(games_now(season, room.services.store), 1):
            games.append(game)
            if count % _GAMES_AT_ONCE == 0:
                await asyncio.sleep(0)
        return with_games(season, games)

    await room.apply_results(updated)


def games_now(season: Season, store: Store) -> Iterator[Game]:
    """Its games, and then the rematches that they have gained."""
    games, codes, next_id = list(season.games), {game.code for game in season.games}, season.next_id
    absent = [game for game in games if not game.code and game.kind != "paper"]
    awaited = [game_id for game in absent for game_id in _possible_ids(game)]
    arrived = store.codes_by_id(awaited) if awaited else {}
    for known in games:
        if known.kind == "paper":
            yield known
            continue
        game, source = _refreshed(known, store)
        if not game.code and (found := _found(game, arrived, store)) and found.code not in codes:
            game, source = _refreshed(found, store)
            codes.add(game.code)
        if isinstance(source, Table | Pad) and (later := _new_rematch(game, source, store)):
            if later.code in codes:
                game = replace(game, rematch=later.code)
            elif len(games) < MAX_GAMES:
                games.append(_new_game(next_id, later, game.added_by))
                codes.add(later.code)
                game, next_id = replace(game, rematch=later.code), next_id + 1
        # Drop a game that was deleted before it finished: there is nothing to count or to wait for.
        if game.code or game.rounds or (game.lasting_id and not game.created):
            yield game


def with_games(season: Season, games: list[Game]) -> Season:
    next_id = max([season.next_id, *(game.id + 1 for game in games)])
    return replace(season, games=tuple(games), next_id=next_id)


def added(season: Season, saved: Saved, source: Source, seat_id: int | None, store: Store) -> Season:
    """Adding a game again changes nothing, unless it is now one of its players who adds it."""
    if known := season.game_at(saved.code):
        if seat_id is None or (known.added_by is not None and known.access != "shut"):
            return season
        again = replace(known, added_by=seat_id, stamp="")
        return with_games(season, [again if game is known else game for game in season.games])
    new = _synced(_new_game(season.next_id, saved, seat_id), saved, source, store)
    if twin := next((game for game in season.games if not game.code and _is_copy(game, new)), None):
        dated = isinstance(source, Pad | Night) and source.date
        new = replace(new, id=twin.id, began=new.began if dated else twin.began)
    games = [*season.without(new.id).games, new]
    check_limits(games)
    return with_games(season, games)


@asynccontextmanager
async def preserving_results(games: GameDirectory, code: str) -> AsyncIterator[None]:
    """Wraps a game's deletion: its seasons copy its last result first, and forget its code afterwards."""
    store, seasons = games.services.store, []
    # A season that has not yet added a rematch knows only the code of the earlier match.
    codes = _matches(store, tidy_code(code))
    for each in store.codes_of(SeasonRoom.kind):
        with suppress(Damaged):
            if (saved := store.game(each)) and any(f'"{it}"' in saved.state for it in codes):
                seasons.append(each)
        await asyncio.sleep(0)

    async def catch_all_up() -> None:
        for each in seasons:
            with suppress(RequestError):
                if room := season_room(games, each):
                    await catch_up(room)

    await catch_all_up()
    yield
    await catch_all_up()


def _matches(store: Store, code: str) -> list[str]:
    """A game's code, that of the match which it is a rematch of, and so on."""
    codes = [code]
    while True:
        _, game = peek(store, codes[-1])
        if not isinstance(game, Table | Pad) or not game.rematch_of or game.rematch_of in codes:
            return codes
        codes.append(game.rematch_of)


def _new_game(game_id: int, saved: Saved, added_by: int | None) -> Game:
    began = saved.created or saved.updated
    return Game(game_id, cast(GameKind, saved.kind), saved.code, began, saved.created, added_by)


def _refreshed(game: Game, store: Store) -> tuple[Game, Source | None]:
    """The game as it is now, and what was read if it has changed. A damaged one keeps its last result."""
    try:
        saved = store.game(game.code) if game.code else None
    except Damaged:
        return game, None
    if saved is None or saved.kind != game.kind or game.created not in (0, saved.created):
        return (replace(game, code=None) if game.code else game), None
    states = f"{COPY_VERSION}{saved.state}{_pad_states(saved, store)}"
    stamp = hashlib.sha256(states.encode()).hexdigest()[:16]
    source = read_game(saved) if stamp != game.stamp or not game.lasting_id else None
    if not isinstance(source, Source):
        return game, None
    return _synced(replace(game, stamp=stamp), saved, source, store), source


def _pad_states(saved: Saved, store: Store) -> str:
    """A club night's result changes with its pads, while its own state stays the same."""
    if saved.kind != "night" or not isinstance(night := read_game(saved), Night):
        return ""
    return "".join(sorted(pad.state for pad in saved_pads(night, store).values()))


def _synced(game: Game, saved: Saved, source: Source, store: Store) -> Game:
    lasting_id = source.identity.id or old_id(saved.kind, saved.code)
    game = replace(
        game, code=saved.code, created=saved.created, lasting_id=lasting_id, version=source.version
    )
    if isinstance(source, Pad | Night):
        began = moment_in(date.fromisoformat(source.date)) if source.date else saved.created or game.began
        game = replace(game, began=began, title=source.title)
    return _of_night(game, source, store) if isinstance(source, Night) else copied(game, source)


def _possible_ids(game: Game) -> list[str]:
    if is_old(game.lasting_id):
        return [game.lasting_id, second_id(game.lasting_id, (score.name for score in game.scores))]
    return [game.lasting_id] if game.lasting_id else []


def _found(game: Game, codes: Mapping[str, str], store: Store) -> Game | None:
    """A game that was not here, if it is now. `codes` are by id."""
    for game_id in _possible_ids(game):
        # An old id holds the code of a game that has never moved. If that one was here, it was deleted.
        saved, source = peek(store, codes.get(game_id) or ("" if game.created else game_id.partition("-")[2]))
        if saved and isinstance(source, Source):
            found = _synced(replace(game, stamp=""), saved, source, store)
            if found.lasting_id == game_id and _is_copy(game, found):
                # Anyone can write an old id in a file, so it opens no table where newcomers knock.
                sure = not is_old(game_id) or found.access == "open"
                return found if sure or (game.rounds and game.scores == found.scores) else None
    return None


def _is_copy(game: Game, other: Game) -> bool:
    if game.kind != other.kind:
        return False
    if other.lasting_id in _possible_ids(game):
        names = [[score.name for score in it.scores] for it in (game, other)]
        return not is_old(game.lasting_id) or share_players(*names)
    # Release 1.1 kept no id for a game that was not there, and gave an imported one a new code.
    return is_old(game.lasting_id or "-") and bool(game.rounds) and game.scores == other.scores


def _new_rematch(game: Game, source: Table | Pad, store: Store) -> Saved | None:
    if source.rematch in (None, game.rematch) or game.access == "shut":
        return None
    saved, later = peek(store, source.rematch)
    if isinstance(source, Pad):
        return saved if isinstance(later, Pad) and later.rematch_of == game.code else None
    return saved if isinstance(later, Table) and is_rematch(later, game.code or "", source) else None


# What a season copies from a table, a pad or a club night.


def copied(game: Game, source: Table | Pad) -> Game:
    access = _access(game, source)
    if access == "shut":
        return replace(game, access=access, finished=False, rounds=0, scores=())
    finished, sheet = source.finished, source.sheet
    sheet = sheet if finished else ()
    scores = _of_pad(source, sheet) if isinstance(source, Pad) else _of_table(source, sheet)
    return replace(game, access=access, finished=finished, rounds=len(sheet), scores=tuple(scores))


def _access(game: Game, source: Table | Pad) -> Access:
    if isinstance(source, Pad) or not source.knock:
        return "open"
    let_in = game.access == "private" or any(seat.id == game.added_by for seat in source.seats)
    return "private" if let_in else "shut"


def _of_pad(pad: Pad, sheet: scoring.Sheet) -> list[Score]:
    if not sheet:
        return [*map(Score, pad.names)]
    scores = []
    for seat, (name, place, total) in enumerate(zip(pad.names, pad.ranks, pad.totals, strict=True)):
        cells = [(pad.entries[index][seat], row[seat]) for index, row in zip(pad.counted, sheet, strict=True)]
        played = [(entry.score, points) for entry, points in cells if entry and not entry.absent]
        scores.append(_score(name, "person", place, total, played))
    return scores


def _of_night(game: Game, night: Night, store: Store) -> Game:
    """One event, with the night's own places and points. A final decides places, and adds no points."""
    pads = read_pads(night, store)
    ranking = Ranking(night, pads)
    rounds, scores = ranking.rounds if night.finished else 0, []
    for it in ranking.standings:
        if not night.finished:
            scores.append(Score(it.name))
        elif it.place and rounds:
            played = [(one.pips, one.points) for one in it.played]
            scores.append(_score(it.name, "person", it.place, it.points, played))
    version = night.version + sum(it.pad.version for it in pads.values())
    return replace(game, finished=night.finished, rounds=rounds, scores=tuple(scores), version=version)


def _of_table(table: Table, sheet: scoring.Sheet) -> list[Score]:
    if not sheet:
        return [Score(seat.name, _holder(history.kind_of(seat))) for seat in table.seats]
    places, scores = scoring.ranks(sheet, len(table.seats), table.rules), []
    for seat, place, column in zip(table.seats, places, zip(*sheet, strict=True), strict=True):
        credited = history.credited(seat, len(sheet))
        # If nobody is credited with the seat, it is listed under its last player's name.
        player = credited if credited and credited.kind != "bot_for" else history.Player(seat.name, "person")
        own = [(column[at], column[at]) for at in history.whole_rounds(seat, len(sheet)).get(player, ())]
        scores.append(_score(player.name, _holder(credited and credited.kind), place, sum(column), own))
    return scores


def _holder(kind: PlayerKind | None) -> Holder:
    if kind == "person":
        return "person"
    return "bot" if kind in ("bot", "program") else "several"


def _score(name: str, holder: Holder, place: int | None, total: int, played: list[tuple[int, int]]) -> Score:
    """`played` has each round's pips and points. A round of zero has no pips, whatever its bonus."""
    points, zeros = [it for _, it in played], sum(not pips for pips, _ in played)
    return Score(name, holder, place, total, len(played), sum(points), zeros, max([0, *points]))
