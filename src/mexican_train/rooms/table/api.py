"""A table's routes: making it, its lobby, and playing at it. seating_api.py has the rest."""

from dataclasses import replace
from typing import Annotated, Any, Literal, cast

from pydantic import Field
from pydantic_core import to_json
from typing_extensions import TypedDict

from ...bots import LEVELS, built_in_name, check_can_play
from ...game.actions import Action, Play, action_from_json
from ...game.draft import preview
from ...game.errors import phrase
from ...game.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from ...game.tiles import Tile
from ..errors import Conflict, Damaged, Forbidden, Invalid
from ..identity import key_of
from ..names import LONGEST_RULES_NAME, clean_name
from ..operation import Answer, Caller, Operations
from ..requests import Admitted, Body, CommandId, Done, Index, Locale, Named, RuleChanges, Text, whole_number
from . import lobby, play, saving, seating, slow, timing
from .history import sheet_csv
from .play import opening_from_order
from .rematches import rematches
from .state import Level, Pace, Table
from .view import DraftView, TableView, draft_view

operations = Operations("table", "/api/tables")

Size = Annotated[int, Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)]
LevelName = Annotated[Text, Field(description="easy, medium or hard; a built-in bot's name works too.")]
RulesName = Annotated[Text, Field(description="What to call these rules. Other rules do not inherit it.")]
TurnSeconds = Annotated[int, *whole_number(), Field(description="For each turn; 0 for no clock.")]
Slow = Annotated[bool, Field(description="It is played over days, and its clock is in hours or days.")]
OwnToken = Annotated[
    str,
    Field(
        pattern=r"^[A-Za-z0-9_-]{32,64}$",
        description="A random token of the caller's making, so that the request can safely be sent again.",
    ),
]

MAX_ACTIONS = 140
Version = Annotated[int, *whole_number()]


class NewTable(Body):
    name: Text
    bots: Annotated[list[LevelName], Field(max_length=100)] = []
    preset: Text = "railyard"
    rules: RuleChanges = {}
    rules_name: RulesName | None = None
    pace: Pace = "normal"
    start: bool = False
    seats: Size | None = None
    coach: bool = True
    turn_seconds: TurnSeconds = 0
    knock: bool = False
    slow: Slow = False


class TableChanges(Body):
    """`preset` and `rules` together replace the table's rules."""

    preset: Text | None = None
    rules: RuleChanges | None = None
    rules_name: RulesName | None = None
    seats: Size | None = None
    pace: Pace | None = None
    coach: bool | None = None
    turn_seconds: TurnSeconds | None = None
    knock: bool | None = None
    slow: Slow | None = None


class JoinRequest(Named):
    token: OwnToken | None = None
    program: Annotated[
        bool, Field(description="A program plays this seat, so it never becomes the host.")
    ] = False


class NewBot(Body):
    level: LevelName = "medium"


class OneSeat(Body):
    seat_id: Index


class SeatOrder(Body):
    seat_ids: Annotated[list[Index], Field(max_length=MAX_PLAYERS)]


class Start(Body):
    fill: Annotated[LevelName | None, Field(description="Bots of this level take the empty seats.")] = None


class Rematch(TypedDict):
    code: str


def level_of(name: str) -> Level:
    bot = built_in_name(name)
    check_can_play(bot)
    return cast(Level, next((level for level, plays in LEVELS.items() if plays == bot), bot))


def _with_options(table: Table, body: NewTable | TableChanges) -> Table:
    if body.rules_name is not None:
        table = replace(table, rules_name=clean_name(body.rules_name, LONGEST_RULES_NAME))
    if body.slow is not None:
        table = slow.with_slow(table, body.slow)
    if body.turn_seconds is not None:
        least, most = slow.TURN_SECONDS if table.slow else timing.TURN_SECONDS
        if body.turn_seconds and not least <= body.turn_seconds <= most:
            raise Invalid("bad_turn_clock", least=least, most=most)
        table = replace(table, turn_seconds=body.turn_seconds)
    return table if body.knock is None else seating.with_knocking(table, body.knock)


@operations.post("")
async def make_table(caller: Caller, body: NewTable) -> Admitted:
    """Make a table. Its maker has seat 0, and is the host."""
    token, rules = caller.new_token(), Rules.preset(body.preset).changed(body.rules)
    rules.for_players(max(body.seats or MIN_PLAYERS, 1 + len(body.bots)))
    size = body.seats or lobby.largest_table(rules)
    table = Table(body.preset.strip().lower(), rules, size, body.pace, body.coach)
    table = lobby.join(_with_options(table, body), caller.name(body.name), key_of(token))
    for name in body.bots:
        table = lobby.add_bot(table, level_of(name))
    if body.start:
        table.rules.for_players(len(table.seats))
        table = replace(lobby.start(table, caller.services.entropy), version=1)
    room = await caller.new_table(table)
    return {"code": room.code, "token": token}


@operations.post("/{code}/join")
async def join(caller: Caller, code: str, body: JoinRequest) -> Admitted:
    """Take an empty seat."""
    room, name, token = caller.table(code), caller.name(body.name), body.token or caller.new_token()

    def command(table: Table) -> Table:
        joined = lobby.join(table, name, key_of(token), body.program)
        if joined is table:
            return table
        # A guest who sits down with a new token stops being a guest.
        return seating.without_visitor(seating.tied(joined, (caller.key, key_of(token))), caller.key)

    await room.change(command)
    return {"code": room.code, "token": token}


@operations.post("/{code}/bots")
async def add_bot(caller: Caller, code: str, body: NewBot) -> Done:
    """The host seats a bot."""
    room, level = caller.table(code), level_of(body.level)
    return {"version": await room.as_host(caller.key, lambda table: lobby.add_bot(table, level))}


@operations.post("/{code}/remove")
async def remove(caller: Caller, code: str, body: OneSeat) -> Done:
    """The host empties a seat, or a player leaves their own. The first host stays, except in a rematch."""
    room = caller.table(code)

    def command(table: Table, seat: int) -> Table:
        if table.seats[seat].id != body.seat_id:
            room.check_host(seat)
            # A rematch seats its host unasked, and they may have gone home.
            if body.seat_id == table.host_id and not table.rematch_of:
                raise Forbidden("host_stays", name=table.seats[table.index_of(table.host_id)].name)
        return lobby.remove(table, body.seat_id)

    return {"version": await room.as_seat(caller.key, command)}


@operations.post("/{code}/order")
async def reorder(caller: Caller, code: str, body: SeatOrder) -> Done:
    """The host puts the seats in this order, clockwise."""
    room = caller.table(code)
    return {"version": await room.as_host(caller.key, lambda table: lobby.reorder(table, body.seat_ids))}


@operations.post("/{code}/settings")
async def change_settings(caller: Caller, code: str, body: TableChanges) -> Done:
    """The host changes the table. Its seats and rules cannot change after the start."""

    def command(table: Table) -> Table:
        # The host's powers go back to the host at a slow table, so anyone else could not undo this.
        host = table.seats[table.index_of(table.host_id)]
        if body.slow and caller.key != host.key:
            raise Forbidden("host_only", phrase("error.host_only.slow", name=host.name))
        if body.preset is not None or body.rules is not None:
            preset = (body.preset or table.preset).strip().lower()
            rules = Rules.preset(preset).changed(body.rules or {})
            table = lobby.set_up(table, preset, rules, body.seats or table.size)
        elif body.seats:
            table = lobby.set_up(table, table.preset, table.rules, body.seats)
        coach = table.coach if body.coach is None else body.coach
        return replace(_with_options(table, body), pace=body.pace or table.pace, coach=coach)

    return {"version": await caller.table(code).as_host(caller.key, command)}


@operations.post("/{code}/start")
async def start(caller: Caller, code: str, body: Start | None = None) -> Done:
    """The host deals the first round."""

    def command(table: Table) -> Table:
        while body and body.fill and len(table.seats) < table.size:
            table = lobby.add_bot(table, level_of(body.fill))
        return lobby.start(table, caller.services.entropy)

    return {"version": await caller.table(code).as_host(caller.key, command)}


@operations.post("/{code}/rematch")
async def rematch(caller: Caller, code: str) -> Rematch:
    """Any player opens a new lobby with the same seats and tokens, or learns the code of the one there is."""
    room = caller.table(code)
    room.state.seated(caller.key)
    async with room.rematch_lock:
        if not room.state.finished:
            raise Conflict("not_finished")
        if not any(rematches(caller.games, room)):
            new = await caller.new_table(lobby.rematch_of(room.state, room.code))
            await room.change(lambda table: replace(table, rematch=new.code))
    return {"code": room.state.rematch or ""}


# Playing.


class RequestedAction(Body):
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
    actions: Annotated[list[RequestedAction], Field(min_length=1, max_length=MAX_ACTIONS)]


class TakeBack(Body):
    id: CommandId | None = None
    version: Version


class Deal(Body):
    round: Annotated[Index, Field(description="The round to deal, counted from 0.")]


class DraftRequest(Body):
    """Either the `plays` so far, or the `tiles` of a rack, to be laid in order as far as they go."""

    plays: Annotated[list[RequestedAction], Field(max_length=MAX_ACTIONS)] = []
    tiles: Annotated[list[Text], Field(max_length=MAX_ACTIONS)] = []


@operations.get("/{code}")
async def view(caller: Caller, code: str) -> TableView:
    """With a token, that seat's view; without, a spectator's."""
    return caller.table(code).view(caller.key)


@operations.post("/{code}/actions")
async def act(caller: Caller, code: str, body: Move) -> Done:
    """Make a move, all or nothing. The same id again is answered as before, and changes nothing."""

    def command(table: Table, seat: int) -> Table:
        return play.move(table, seat, body.version, [action.read(seat) for action in body.actions])

    return {"version": await caller.table(code).as_seat(caller.key, command, str(body.id))}


@operations.post("/{code}/take-back")
async def take_back(caller: Caller, code: str, body: TakeBack) -> Done:
    """While `can_take_back`: undo your last tile or opening or, alone with bots, your last turn."""

    def command(table: Table, seat: int) -> Table:
        return play.take_back(table, seat, body.version)

    command_id = None if body.id is None else str(body.id)
    return {"version": await caller.table(code).as_seat(caller.key, command, command_id)}


@operations.post("/{code}/skip")
async def skip(caller: Caller, code: str) -> Done:
    """Once every person has asked, nothing pauses until one of them has something to decide."""
    return {"version": await caller.table(code).as_seat(caller.key, timing.skip)}


@operations.post("/{code}/deal")
async def deal(caller: Caller, code: str, body: Deal) -> Done:
    """Any player deals the next round."""
    room = caller.table(code)
    return {
        "version": await room.as_seat(
            caller.key, lambda table, _: play.deal(table, body.round, caller.services.entropy)
        )
    }


@operations.post("/{code}/end")
async def end_early(caller: Caller, code: str) -> Done:
    """The host ends the match. A round in play does not count."""
    room = caller.table(code)
    return {
        "version": await room.as_host(
            caller.key, lambda table: play.end_early(table, table.seats[room.host].name)
        )
    }


@operations.post("/{code}/draft")
async def draft(caller: Caller, code: str, body: DraftRequest) -> DraftView:
    """Try out your opening, on turn or while you wait. Nothing changes, and nobody else is told."""
    table = caller.table(code).state
    seat = table.seated(caller.key)
    seen = table.view(seat)
    if body.tiles:
        plays = list(opening_from_order(seen, [Tile.parse(tile) for tile in body.tiles]))
    else:
        plays = [action for given in body.plays if isinstance(action := given.read(seat), Play)]
    return draft_view(seen, preview(seen, plays))


@operations.get("/{code}/record", answers=dict[str, Any])
async def record(caller: Caller, code: str) -> Answer:
    """The record of the finished rounds."""
    room = caller.table(code)
    if len(room.state.seats) < MIN_PLAYERS:
        raise Conflict("too_few_players")
    rounds = caller.services.store.latest_rounds(room.code, room.state.rules.round_count)
    if saving.damaged_rounds(room.state, rounds):
        raise Damaged("damaged_game")
    given = saving.record_json(room.state, rounds)
    return Answer(to_json(given), "application/json", f"mexican-train-{room.code}.json")


@operations.get("/{code}/scores.csv", answers="text/csv")
async def scores(caller: Caller, code: str, lang: Locale = "en") -> Answer:
    """The score sheet, for a spreadsheet."""
    room = caller.table(code)
    return Answer(sheet_csv(room.state, lang), "text/csv", f"mexican-train-{room.code}.csv")
