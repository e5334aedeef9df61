"""The routes that belong to no one kind of game, and the list of every route, which both editions serve."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated
from urllib.parse import parse_qsl, unquote

from pydantic import Field
from typing_extensions import TypedDict

from .club import api as club
from .club.pads import own_pads, read_pads
from .club.state import Night
from .directory import peek, read_game
from .errors import NotFound, UnknownToken
from .identity import key_of
from .lists import MyGames, Summary, has_place, summarise
from .operation import Answer, Caller, Operation, Operations
from .pad import api as pad
from .requests import Admitted
from .room import KeyedRoom
from .season import api as season
from .season.sync import preserving_results
from .solo import api as solo
from .table import api as table
from .table import coach
from .table.rematches import forget_rematch, move_seat
from .table.state import Table
from .transfer import api as transfer

MAX_LINKS = 20

operations = Operations("general", "/api")


class Summaries(TypedDict):
    games: list[Summary]


@operations.get("/games/{code}")
async def game_summary(caller: Caller, code: str) -> Summary:
    """What a code leads to: a table, a score pad, a season or a club night."""
    saved = caller.services.store.game(caller.room(code).code)
    if saved is None:
        raise NotFound("no_such_game")
    return summarise(saved, read_game(saved), caller.games)


@operations.post("/device/games")
async def my_games(caller: Caller, body: MyGames) -> Summaries:
    """The games, and their rematches, in which these tokens have a place: the most recently played first.

    Other games are left out whether or not they exist, so this cannot be used to guess codes.
    """
    found: dict[str, Summary] = {}
    for sent in body.games:
        keys, code = {*map(key_of, sent.tokens)}, sent.code
        while code not in found and (summary := _summary_for(caller, code, keys)):
            found[code] = summary
            code = summary["rematch"] or code
            await asyncio.sleep(0)
    return {"games": sorted(found.values(), key=lambda summary: -summary["updated"])}


def _summary_for(caller: Caller, code: str, keys: set[str]) -> Summary | None:
    saved, game = peek(caller.services.store, code)
    return summarise(saved, game, caller.games, keys) if saved and game and has_place(game, keys) else None


class PushKey(TypedDict):
    key: str | None
    """The `applicationServerKey` to subscribe with. None if this server cannot send notifications."""


@operations.get("/push")
async def push_key(caller: Caller) -> PushKey:
    """What a browser needs to subscribe to this server's notifications."""
    push = caller.services.push
    return {"key": push.public_key if push else None}


# The server's owner, who is known by a secret link and never by address.


def owner_only(caller: Caller) -> None:
    if not caller.is_owner:
        raise UnknownToken("wrong_token")


owner_operations = Operations("owner", "/api/owner", check=owner_only)


class SavedGames(TypedDict):
    count: int
    games: list[Summary]


@owner_operations.get("/games")
async def saved_games(
    caller: Caller,
    count: Annotated[int, Field(ge=1, le=200)] = 20,
    skip: Annotated[int, Field(ge=0, le=10**9)] = 0,
) -> SavedGames:
    """Saved games, the most recently played first."""
    store = caller.services.store
    games = [summarise(saved, read_game(saved), caller.games) for saved in store.latest_games(count, skip)]
    return {"count": store.count_listed(), "games": games}


@owner_operations.delete("/games/{code}")
async def delete_game(caller: Caller, code: str) -> None:
    _, game = peek(caller.services.store, code)
    async with preserving_results(caller.games, code):
        await caller.games.delete(code)
    if isinstance(game, Table) and game.rematch_of:
        await forget_rematch(caller.games, code, game.rematch_of)
    if isinstance(game, Night):
        for each in own_pads(game, read_pads(game, caller.services.store)).values():
            await caller.games.delete(each.saved.code)


@owner_operations.post("/tables/{code}/token")
async def hand_seat_back(caller: Caller, code: str, body: table.OneSeat) -> Admitted:
    """A new token for a seat, here and in any rematch. The old one dies, and the table is told."""
    room, token = caller.table(code), caller.new_token()
    async with room.rematch_lock:
        await move_seat(caller.games, room, body.seat_id, key_of(token), None)
    return {"code": room.code, "token": token}


@owner_operations.post("/pads/{code}/token")
@owner_operations.post("/seasons/{code}/token")
@owner_operations.post("/nights/{code}/token")
async def hand_game_back(caller: Caller, code: str) -> Admitted:
    """One more token for a pad's scorekeeper, a season's keeper or a night's organiser."""
    room, token = caller.find(code), caller.new_token()
    if not isinstance(room, KeyedRoom):
        raise NotFound("no_such_game")
    # The first key always stays, since a night's other tokens are derived from it.
    await room.change(lambda it: replace(it, keys=(it.keys[0], *it.keys[1:][-MAX_LINKS:], key_of(token))))
    return {"code": room.code, "token": token}


OPERATIONS: tuple[Operation, ...] = (
    *(it for feature in (table, coach, pad, season, club, solo, transfer) for it in feature.operations),
    *operations,
    *owner_operations,
)


def find_operation(
    method: str, address: str, among: Iterable[Operation] = OPERATIONS
) -> tuple[Operation, dict[str, str]]:
    """The operation at a path, which may have a query, and the values that the address gives it."""
    path, _, query = address.partition("?")
    for operation in among:
        if operation.method == method and (values := operation.match(unquote(path))) is not None:
            return operation, dict(parse_qsl(query)) | values
    raise NotFound("not_found")


async def dispatch(caller: Caller, method: str, address: str, body: bytes = b"") -> Answer | None:
    """Perform an operation with no server in between."""
    operation, values = find_operation(method, address)
    return await operation.perform(caller, values, body)
