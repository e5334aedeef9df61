"""The routes for the people at a table: names, stand-ins, lost seats, knocking, leaving, and talk."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from ...game.errors import phrase
from ..errors import bad_request
from ..identity import key_of
from ..operation import Caller, Operations
from ..requests import Admitted, Body, CommandId, Done, Index, Named, Text
from . import notifications, play, seating
from .api import JoinRequest, LevelName, OneSeat, OwnToken, level_of
from .rematches import move_seat, reclaim_seat, rematches
from .state import Saying, Table
from .talk import clean_text

operations = Operations("seats", "/api/tables/{code}")


class StandIn(OneSeat):
    level: LevelName = "medium"


class ClaimRequest(OneSeat):
    token: OwnToken | None = None


class ClaimAnswer(Body):
    agree: bool


class Tokens(Body):
    tokens: Annotated[list[Text], Field(max_length=12)] = []


class SeatAnswer(ClaimAnswer, Tokens):
    """`tokens` are all those on the sender's device. Their seats count as one person."""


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
        room.check_may_seat_stand_in(seat, by)
        return seating.seat_stand_in(table, seat, level_of(body.level), by)

    return {"version": await room.change(command)}


@operations.post("/return")
async def come_back(caller: Caller, code: str) -> Done:
    """Take your seat back from its stand-in. Reconnecting or making a move does that too."""
    return {"version": await caller.table(code).as_seat(caller.key, seating.come_back)}


@operations.post("/claims")
async def claim(caller: Caller, code: str, body: ClaimRequest) -> Admitted:
    """Ask for a seat whose token is lost. The token given here holds the seat once it is agreed to."""
    room, token = caller.table(code), body.token or caller.new_token()
    await room.change(lambda table: seating.claim(table, table.index_of(body.seat_id), key_of(token)))
    return {"code": room.code, "token": token}


@operations.post("/claims/{claim_id}")
async def answer_claim(caller: Caller, code: str, claim_id: int, body: SeatAnswer) -> Done:
    """A seated person or the server's owner agrees, or refuses. The asker can refuse, to cancel.

    A hand in play is revealed only by the seat's own player, the owner, or two other people. With one
    approval, the seat passes at the next deal. Only its player or the owner can give away a seat in use.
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
                return seating.grant(table, still_asked, [it for it in table.seats if it.key == caller.key])
            return seating.agree(room.with_ties(table), still_asked, table.seated(by))

        if not body.agree:
            return {"version": await room.change(lambda table: seating.without_claim(table, asked.key))}
        for each in (room, *rematches(caller.games, room)):
            await each.change(lambda table: seating.tied(table, [caller.key, *map(key_of, body.tokens)]))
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


class TakeOverRequest(JoinRequest, OneSeat):
    pass


class LeaveRequest(Body):
    level: Annotated[LevelName, Field(description="Of the bot that plays on.")] = "medium"


class OneGuest(Body):
    guest_id: Index


class NewLength(Body):
    rounds: Index
    was: Annotated[Index, Field(description="The number of rounds that this replaces.")]


class TalkRequest(Body):
    """Either a ready-made `saying`, or `text`."""

    id: CommandId | None = None
    saying: Saying | None = None
    text: Text | None = None


class Asked(Admitted):
    request: int | None
    """Its number, or None if the token has what it asks for already."""


class Sent(TypedDict):
    sent: bool


class Nudged(Sent):
    reached: bool
    """The player has the table open and in sight."""
    notified: bool
    """A push service has accepted their notification of this turn."""


@operations.post("/knocks")
async def knock(caller: Caller, code: str, body: JoinRequest) -> Asked:
    """Ask to be let in where newcomers knock. The token given here opens the table once someone agrees."""
    room, name, token = caller.outside_table(code), caller.name(body.name), body.token or caller.new_token()
    key = key_of(token)
    if room.state.knock and not room.knows(key):
        caller.count_knock()
    await room.change(lambda table: seating.knock(table, name, key))
    waiting = seating.knock_of(room.state, key)
    return {"code": room.code, "token": token, "request": waiting.id if waiting else None}


@operations.post("/knocks/{knock_id}")
async def answer_knock(caller: Caller, code: str, knock_id: int, body: ClaimAnswer) -> Done:
    """A seated person or the server's owner lets someone in, or refuses. Whoever knocked can refuse too."""
    room = caller.outside_table(code)

    def command(table: Table) -> Table:
        own = seating.knock_of(table, caller.key)
        if own and own.id == knock_id and not body.agree:
            return seating.without_visitor(table, own.key)
        by, waiting = decider_name(table, caller), seating.find_knock(table, knock_id)
        return (
            seating.let_in(table, waiting, by) if body.agree else seating.without_visitor(table, waiting.key)
        )

    return {"version": await room.change(command)}


@operations.post("/show-out")
async def show_out(caller: Caller, code: str, body: OneGuest) -> Done:
    """The host shuts out someone who was let in and has no seat."""
    room = caller.table(code)
    return {"version": await room.as_host(caller.key, lambda table: seating.show_out(table, body.guest_id))}


@operations.post("/take-over")
async def take_over(caller: Caller, code: str, body: TakeOverRequest) -> Asked:
    """Ask for a bot's seat. It is answered as any claim is, and until then the token shows no hand."""
    room, name, token = caller.table(code), caller.name(body.name), body.token or caller.new_token()
    await room.change(
        lambda table: seating.ask_for_bot_seat(table, body.seat_id, name, key_of(token), body.program)
    )
    asked = room.state.claim_of(key_of(token))
    return {"code": room.code, "token": token, "request": asked.id if asked else None}


@operations.post("/leave")
async def leave(caller: Caller, code: str, body: LeaveRequest | None = None) -> Done:
    """Leave a match for good. Your token dies, and a bot plays on under your name."""
    room, level = caller.table(code), level_of((body or LeaveRequest()).level)
    return {"version": await room.as_seat(caller.key, lambda table, seat: seating.leave(table, seat, level))}


@operations.post("/length")
async def change_length(caller: Caller, code: str, body: NewLength) -> Done:
    """The host shortens or lengthens the match, between rounds or after the last."""
    room = caller.table(code)

    def command(table: Table) -> Table:
        return play.change_length(table, body.rounds, body.was, table.seats[room.host].name)

    async with room.rematch_lock:
        return {"version": await room.as_host(caller.key, command)}


@operations.post("/talk")
async def talk(caller: Caller, code: str, body: TalkRequest) -> Sent:
    """Say something to the connected screens; a slow table also keeps it. An id is said only once."""
    room = caller.table(code)
    seat = room.state.seated(caller.key)
    if (body.saying is None) == (body.text is None):
        raise bad_request(phrase("request.saying_or_text"))
    text = None if body.text is None else clean_text(body.text)
    await room.talk.say(room, seat, body.saying, text, None if body.id is None else str(body.id))
    return {"sent": True}


@operations.post("/nudge")
async def nudge(caller: Caller, code: str, body: OneSeat) -> Nudged:
    """Remind the person whose turn it is that the table is waiting."""
    room = caller.table(code)
    table = room.state
    room.talk.nudge(room, table.seated(caller.key), body.seat_id)
    seat = table.index_of(body.seat_id)
    reached = room.is_watched_by(table.seats[seat].key)
    return {"sent": True, "reached": reached, "notified": notifications.was_notified(table, seat)}
