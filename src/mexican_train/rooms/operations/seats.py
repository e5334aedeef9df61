"""Who plays a seat: names, stand-ins, and seats asked for again."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from ..api.caller import Caller
from ..api.fields import (
    Admitted,
    Body,
    Done,
    Named,
    Text,
)
from ..api.operation import Operations
from ..errors import Conflict
from ..keys import key_of
from ..table import consent, seating
from ..table.rematches import move_seat, reclaim_seat
from ..table.state import Table
from .lobby import LevelName, OneSeat, OwnToken, level_of

operations = Operations("seats", "/api/tables/{code}")


class StandIn(OneSeat):
    level: LevelName = "medium"


class Claiming(OneSeat):
    token: OwnToken | None = None


class ClaimAnswer(Body):
    agree: bool


class Tokens(Body):
    tokens: Annotated[list[Text], Field(max_length=12)] = []


class LostSeatView(TypedDict):
    token: str
    name: str
    by: tuple[str, ...]
    """Those who agreed; nobody, if the server's owner decided."""
    final: bool
    waits: bool
    """It can be taken back only while no hand is in play."""


class LostSeats(TypedDict):
    seats: list[LostSeatView]


def _decider(table: Table, caller: Caller) -> int | None:
    """The caller's seat, or None for the server's owner. In the pocket edition a caller can be both."""
    return table.seat_of(caller.key) if caller.is_owner else table.seated(caller.key)


def decider_name(table: Table, caller: Caller) -> str | None:
    seat = _decider(table, caller)
    return None if seat is None else table.seats[seat].name


@operations.post("/name")
async def rename(caller: Caller, code: str, body: Named) -> Done:
    """Mend your own name."""
    room, name = caller.table(code), caller.name(body.name)
    return {"version": await room.as_seat(caller.key, lambda table, seat: seating.rename(table, seat, name))}


@operations.post("/stand-in")
async def seat_stand_in(caller: Caller, code: str, body: StandIn) -> Done:
    """Let a bot play your own seat, or that of someone away. The host and the owner may choose any seat."""
    room = caller.table(code)

    def command(table: Table) -> Table:
        by, seat = _decider(table, caller), table.index_of(body.seat_id)
        if by not in (None, seat, room.host) and room.is_present(seat):
            raise Conflict("player_present", name=table.seats[seat].name)
        return seating.seat_stand_in(table, seat, level_of(body.level), by)

    return {"version": await room.change(command)}


@operations.post("/return")
async def come_back(caller: Caller, code: str) -> Done:
    """Take your seat back from its stand-in. Reconnecting or making a move does that too."""
    return {"version": await caller.table(code).as_seat(caller.key, seating.come_back)}


@operations.post("/claims")
async def claim(caller: Caller, code: str, body: Claiming) -> Admitted:
    """Ask for a seat whose token is lost. The token given here holds the seat once it is agreed to."""
    room, token = caller.table(code), body.token or caller.new_token()
    await room.change(lambda table: seating.claim(table, table.index_of(body.seat_id), key_of(token)))
    return {"code": room.code, "token": token}


@operations.post("/claims/{claim_id}")
async def answer_claim(caller: Caller, code: str, claim_id: int, body: ClaimAnswer) -> Done:
    """A seated person or the server's owner agrees, or refuses. The asker can refuse, to cancel.

    A hand in play is uncovered only by the seat's own player, the owner, or two other people. On one word the
    seat passes at the next deal. Only its own player or the owner can give away a seat that is in use.
    """
    room = caller.outside_table(code)
    async with room.rematch_lock:
        own = room.state.claim_of(caller.key)
        cancelling = own is not None and own.id == claim_id and not body.agree
        if not cancelling:
            _decider(room.state, caller)
        asked, by = seating.find_claim(room.state, claim_id), None if caller.is_owner else caller.key

        def seated(table: Table) -> Table:
            still_asked = seating.find_claim(table, claim_id)
            if by is None:
                # In the pocket edition the owner has a seat, and is named by it.
                return consent.grant(table, still_asked, [it for it in table.seats if it.key == caller.key])
            return consent.agree(room.with_ties(table), still_asked, table.seated(by))

        if not body.agree:
            return {"version": await room.change(lambda table: seating.without_claim(table, asked.key))}
        if asked.name:
            return {"version": await room.change(seated)}
        return {"version": await move_seat(caller.games, room, asked.seat_id, asked.key, by)}


@operations.post("/lost-seats")
async def lost_seats(caller: Caller, code: str, body: Tokens) -> LostSeats:
    """Who gave away the seats that these tokens had. They need not knock to ask."""
    room = caller.outside_table(code)
    seats: list[LostSeatView] = [
        {
            "token": token,
            "name": lost.was.name,
            "by": lost.by,
            "final": lost.final,
            "waits": seating.reclaim_waits(room.state, lost),
        }
        for token in body.tokens
        if (lost := seating.lost_seat(room.state, key_of(token)))
    ]
    if not seats:
        room.check_admits([caller.key] if caller.key else [])
    return {"seats": seats}


@operations.post("/reclaim")
async def reclaim(caller: Caller, code: str) -> Done:
    """With its old token, take back a seat that other players gave away, here and in any rematch."""
    room = caller.outside_table(code)
    if not seating.lost_seat(room.state, caller.key):
        # A token that has its seat is a request sent twice.
        caller.table(code).state.seated(caller.key)
        return {"version": room.state.version}
    async with room.rematch_lock:
        return {"version": await reclaim_seat(caller.games, room, caller.key or "")}
