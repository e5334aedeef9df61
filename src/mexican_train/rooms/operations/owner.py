"""What the server's owner can do. The owner is known by the secret link, never by address."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from ..api.caller import Caller
from ..api.fields import (
    Admitted,
)
from ..api.operation import Operations
from ..errors import Damaged, UnknownToken
from ..keys import key_of
from ..season.following import results_kept
from ..summary import Summary, read_game, summarise
from ..table.rematches import forget_rematch, move_seat
from ..table.state import Table
from .lobby import OneSeat

KEEPER_LINKS_KEPT = 20


def _owner_only(caller: Caller) -> None:
    if not caller.is_owner:
        raise UnknownToken("wrong_token")


operations = Operations("owner", "/api/owner", check=_owner_only)


class SavedGames(TypedDict):
    count: int
    games: list[Summary]


@operations.get("/games")
async def saved_games(
    caller: Caller,
    count: Annotated[int, Field(ge=1, le=200)] = 20,
    skip: Annotated[int, Field(ge=0, le=10**9)] = 0,
) -> SavedGames:
    """Saved games, the most recently played first."""
    store = caller.services.store
    games = [summarise(saved, read_game(saved), caller.games) for saved in store.latest_games(count, skip)]
    return {"count": store.count(), "games": games}


@operations.delete("/games/{code}")
async def delete_game(caller: Caller, code: str) -> None:
    game = None
    with suppress(Damaged):
        saved = caller.services.store.game(code)
        game = saved and read_game(saved)
    async with results_kept(caller.games, code):
        await caller.games.delete(code)
    if isinstance(game, Table) and game.rematch_of:
        await forget_rematch(caller.games, code, game.rematch_of)


@operations.post("/tables/{code}/token")
async def hand_seat_back(caller: Caller, code: str, body: OneSeat) -> Admitted:
    """A new token for a seat, here and in any rematch. The old one dies, and the table is told."""
    room, token = caller.table(code), caller.new_token()
    async with room.rematch_lock:
        await move_seat(caller.games, room, body.seat_id, key_of(token), None)
    return {"code": room.code, "token": token}


@operations.post("/pads/{code}/token")
async def hand_pad_back(caller: Caller, code: str) -> Admitted:
    """One more scorekeeper's token."""
    room, token = caller.pad(code), caller.new_token()
    await room.change(lambda pad: replace(pad, keys=(*pad.keys, key_of(token))[-KEEPER_LINKS_KEPT:]))
    return {"code": room.code, "token": token}
