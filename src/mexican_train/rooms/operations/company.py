"""Knocking, coming late and leaving early, the length of the match, and table talk."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from ...game.errors import phrase
from ..api.caller import Caller
from ..api.fields import Admitted, Body, CommandId, Done, Index, Text
from ..api.operation import Operations
from ..errors import bad_request
from ..keys import key_of
from ..table.company import door, latecomers, length
from ..table.company.talk import Saying, clean_text
from ..table.state import Table
from .lobby import Joining, LevelName, OneSeat, level_of
from .seats import ClaimAnswer, decider_name

operations = Operations("seats", "/api/tables/{code}")


class TakingOver(Joining, OneSeat):
    pass


class Leaving(Body):
    level: Annotated[LevelName, Field(description="Of the bot that plays on.")] = "medium"


class OneGuest(Body):
    guest_id: Index


class NewLength(Body):
    rounds: Index
    was: Annotated[Index, Field(description="The number of rounds that this replaces.")]


class Speaking(Body):
    """Either a ready-made `saying`, or `text`."""

    id: CommandId | None = None
    saying: Saying | None = None
    text: Text | None = None


class Asked(Admitted):
    request: int | None
    """Its number, or None if the token has what it asks for already."""


class Sent(TypedDict):
    sent: bool


@operations.post("/knocks")
async def knock(caller: Caller, code: str, body: Joining) -> Asked:
    """Ask to be let in where newcomers knock. The token given here opens the table once someone agrees."""
    room, name, token = caller.outside_table(code), caller.name(body.name), body.token or caller.new_token()
    key = key_of(token)
    if room.state.knock and not room.knows(key):
        caller.count_knock()
    await room.change(lambda table: door.knock(table, name, key))
    waiting = door.knock_of(room.state, key)
    return {"code": room.code, "token": token, "request": waiting.id if waiting else None}


@operations.post("/knocks/{knock_id}")
async def answer_knock(caller: Caller, code: str, knock_id: int, body: ClaimAnswer) -> Done:
    """A seated person or the server's owner lets someone in, or refuses. Whoever knocked can refuse too."""
    room = caller.outside_table(code)

    def command(table: Table) -> Table:
        own = door.knock_of(table, caller.key)
        if own and own.id == knock_id and not body.agree:
            return door.without_visitor(table, own.key)
        by, waiting = decider_name(table, caller), door.find_knock(table, knock_id)
        return door.let_in(table, waiting, by) if body.agree else door.without_visitor(table, waiting.key)

    return {"version": await room.change(command)}


@operations.post("/show-out")
async def show_out(caller: Caller, code: str, body: OneGuest) -> Done:
    """The host shuts out someone who was let in and has no seat."""
    room = caller.table(code)
    return {"version": await room.as_host(caller.key, lambda table: door.show_out(table, body.guest_id))}


@operations.post("/take-over")
async def take_over(caller: Caller, code: str, body: TakingOver) -> Asked:
    """Ask for a bot's seat. It is answered as any claim is, and until then the token shows no hand."""
    room, name, token = caller.table(code), caller.name(body.name), body.token or caller.new_token()
    await room.change(lambda table: latecomers.ask(table, body.seat_id, name, key_of(token), body.program))
    asked = room.state.claim_of(key_of(token))
    return {"code": room.code, "token": token, "request": asked.id if asked else None}


@operations.post("/leave")
async def leave(caller: Caller, code: str, body: Leaving | None = None) -> Done:
    """Leave a match for good. Your token dies, and a bot plays on under your name."""
    room, level = caller.table(code), level_of((body or Leaving()).level)
    return {
        "version": await room.as_seat(caller.key, lambda table, seat: latecomers.leave(table, seat, level))
    }


@operations.post("/length")
async def change_length(caller: Caller, code: str, body: NewLength) -> Done:
    """The host shortens or lengthens the match, between rounds or after the last."""
    room = caller.table(code)

    def command(table: Table) -> Table:
        return length.change(table, body.rounds, body.was, table.seats[room.host].name)

    async with room.rematch_lock:
        return {"version": await room.as_host(caller.key, command)}


@operations.post("/talk")
async def talk(caller: Caller, code: str, body: Speaking) -> Sent:
    """Say something to the screens that are connected. The same id again is not said twice."""
    room = caller.table(code)
    seat = room.state.seated(caller.key)
    if (body.saying is None) == (body.text is None):
        raise bad_request(phrase("request.saying_or_text"))
    text = None if body.text is None else clean_text(body.text)
    room.talk.say(room.state, seat, body.saying, text, None if body.id is None else str(body.id))
    return {"sent": True}


@operations.post("/nudge")
async def nudge(caller: Caller, code: str, body: OneSeat) -> Sent:
    """Remind the person whose turn it is that the table is waiting."""
    room = caller.table(code)
    room.talk.nudge(room.state, room.state.seated(caller.key), body.seat_id)
    return {"sent": True}
