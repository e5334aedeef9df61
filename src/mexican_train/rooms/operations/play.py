"""Seeing a table, and playing at it."""

from typing import Annotated, Any, Literal

from pydantic import Field
from pydantic_core import to_json

from ...game.actions import Action, Play, action_from_json
from ...game.draft import preview
from ...game.rules import MIN_PLAYERS
from ...game.tiles import Tile
from ..api.caller import Caller
from ..api.fields import (
    Body,
    CommandId,
    Done,
    Index,
    Locale,
    Text,
    whole_number,
)
from ..api.operation import Answer, Operations
from ..errors import Conflict, Damaged
from ..table import pacing, play, projection, saving
from ..table.advice.rack import opening_from_order
from ..table.export import sheet_csv
from ..table.state import Table
from ..table.views import DraftView, TableView

operations = Operations("play", "/api/tables/{code}")

MOST_ACTIONS = 140
Version = Annotated[int, *whole_number()]


class WrittenAction(Body):
    """As in the record. `seat` may be left out."""

    do: Literal["play", "draw", "end"]
    seat: Index | None = None
    tile: Text | None = None
    train: Index | Literal["mexican"] | None = None
    on: Text | None = None

    def read(self, seat: int) -> Action:
        given = {name: value for name, value in vars(self).items() if value is not None}
        return action_from_json({"seat": seat, **given})


class Move(Body):
    id: CommandId
    version: Version
    actions: Annotated[list[WrittenAction], Field(min_length=1, max_length=MOST_ACTIONS)]


class TakeBack(Body):
    id: CommandId | None = None
    version: Version


class Deal(Body):
    round: Annotated[Index, Field(description="The round to deal, counted from 0.")]


class DraftRequest(Body):
    """Either the `plays` so far, or the `tiles` of a rack, to be laid in order as far as they go."""

    plays: Annotated[list[WrittenAction], Field(max_length=MOST_ACTIONS)] = []
    tiles: Annotated[list[Text], Field(max_length=MOST_ACTIONS)] = []


@operations.get("", answers=TableView)
async def view(caller: Caller, code: str) -> Answer:
    """With a token, that seat's view; without, a spectator's."""
    return Answer(caller.table(code).view(caller.key))


@operations.post("/actions")
async def act(caller: Caller, code: str, body: Move) -> Done:
    """Make a move, all or nothing. The same id again is answered as before, and changes nothing."""

    def command(table: Table, seat: int) -> Table:
        return play.move(table, seat, body.version, [action.read(seat) for action in body.actions])

    return {"version": await caller.table(code).as_seat(caller.key, command, str(body.id))}


@operations.post("/take-back")
async def take_back(caller: Caller, code: str, body: TakeBack) -> Done:
    """While `can_take_back`: undo your last tile or opening or, alone with bots, your last turn."""

    def command(table: Table, seat: int) -> Table:
        return play.take_back(table, seat, body.version)

    command_id = None if body.id is None else str(body.id)
    return {"version": await caller.table(code).as_seat(caller.key, command, command_id)}


@operations.post("/skip")
async def skip(caller: Caller, code: str) -> Done:
    """Once every person has asked, nothing pauses until one of them has something to decide."""
    return {"version": await caller.table(code).as_seat(caller.key, pacing.skip)}


@operations.post("/deal")
async def deal(caller: Caller, code: str, body: Deal) -> Done:
    """Any player deals the next round."""
    room = caller.table(code)
    return {
        "version": await room.as_seat(
            caller.key, lambda table, _: play.deal(table, body.round, caller.services.entropy)
        )
    }


@operations.post("/end")
async def end_early(caller: Caller, code: str) -> Done:
    """The host ends the match. A round in play does not count."""
    room = caller.table(code)
    return {
        "version": await room.as_host(
            caller.key, lambda table: play.end_early(table, table.seats[room.host].name)
        )
    }


@operations.post("/draft")
async def draft(caller: Caller, code: str, body: DraftRequest) -> DraftView:
    """Try out your opening, on turn or while you wait. Nothing changes, and nobody else is told."""
    table = caller.table(code).state
    seat = table.seated(caller.key)
    seen = table.view(seat)
    if body.tiles:
        plays = list(opening_from_order(seen, [Tile.parse(tile) for tile in body.tiles]))
    else:
        plays = [action for written in body.plays if isinstance(action := written.read(seat), Play)]
    return projection.draft_view(seen, preview(seen, plays))


@operations.get("/record", answers=dict[str, Any])
async def record(caller: Caller, code: str) -> Answer:
    """The record of the finished rounds."""
    room = caller.table(code)
    if len(room.state.seats) < MIN_PLAYERS:
        raise Conflict("too_few_players")
    rounds = caller.services.store.latest_rounds(room.code, room.state.rules.round_count)
    if saving.damaged_rounds(room.state, rounds):
        raise Damaged("damaged_game")
    written = saving.record_json(room.state, rounds)
    return Answer(to_json(written), "application/json", f"mexican-train-{room.code}.json")


@operations.get("/scores.csv", answers="text/csv")
async def scores(caller: Caller, code: str, lang: Locale = "en") -> Answer:
    """The score sheet, for a spreadsheet."""
    room = caller.table(code)
    return Answer(sheet_csv(room.state, lang), "text/csv", f"mexican-train-{room.code}.csv")
