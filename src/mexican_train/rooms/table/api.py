"""A table's routes: its lobby, playing, who has each seat, talk and notifications. coach.py has its own."""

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
from ..errors import Conflict, Damaged, Forbidden, Invalid, bad_request
from ..identity import key_of
from ..names import LONGEST_RULES_NAME, clean_name
from ..operation import Answer, Caller, Operations
from ..requests import Admitted, Body, CommandId, Done, Index, Locale, Named, RuleChanges, Text, whole_number
from ..services import PushAddress
from . import lobby, notifications, play, saving, seating, slow, talk, timing
from .history import sheet_csv
from .rematches import move_seat, reclaim_seat, rematches
from .state import Level, Pace, Saying, Table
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
        return seating.without_visitor(seating.tie_seats(joined, (caller.key, key_of(token))), caller.key)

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
            # A rematch seats the old host automatically, so there an absent host can be removed.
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
        # It decides who has the host's powers from then on, so borrowed ones are not enough.
        host = table.seats[table.index_of(table.host_id)]
        if body.slow not in (None, table.slow) and caller.key != host.key:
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


class NewLength(Body):
    rounds: Index
    was: Annotated[Index, Field(description="The number of rounds that this replaces.")]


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

    def command(table: Table, seat: int) -> Table:
        return play.deal_on_request(table, body.round, caller.services.entropy)

    return {"version": await caller.table(code).as_seat(caller.key, command)}


@operations.post("/{code}/end")
async def end_early(caller: Caller, code: str) -> Done:
    """The host ends the match. A round in play does not count."""
    room = caller.table(code)
    version = await room.as_host(caller.key, lambda table: play.end_early(table, table.seats[room.host].name))
    return {"version": version}


@operations.post("/{code}/length")
async def change_length(caller: Caller, code: str, body: NewLength) -> Done:
    """The host shortens or lengthens the match, between rounds or after the last."""
    room = caller.table(code)

    def command(table: Table) -> Table:
        return play.change_length(table, body.rounds, body.was, table.seats[room.host].name)

    async with room.rematch_lock:
        return {"version": await room.as_host(caller.key, command)}


@operations.post("/{code}/draft")
async def draft(caller: Caller, code: str, body: DraftRequest) -> DraftView:
    """Try out your opening, on turn or while you wait. Nothing changes, and nobody else is told."""
    table = caller.table(code).state
    seat = table.seated(caller.key)
    seen = table.view(seat)
    if body.tiles:
        plays = list(play.opening_from_order(seen, [Tile.parse(tile) for tile in body.tiles]))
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


# Names, stand-ins and lost seats.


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


def _decider_name(table: Table, caller: Caller) -> str | None:
    seat = _decider(table, caller)
    return None if seat is None else table.seats[seat].name


@operations.post("/{code}/name")
async def rename(caller: Caller, code: str, body: Named) -> Done:
    """Mend your own name."""
    room, name = caller.table(code), caller.name(body.name)
    return {"version": await room.as_seat(caller.key, lambda table, seat: seating.rename(table, seat, name))}


@operations.post("/{code}/stand-in")
async def seat_stand_in(caller: Caller, code: str, body: StandIn) -> Done:
    """Let a bot play your own seat, or that of someone away. The host and the owner may choose any seat."""
    room = caller.table(code)

    def command(table: Table) -> Table:
        by, seat = _decider(table, caller), table.index_of(body.seat_id)
        room.check_may_seat_stand_in(seat, by)
        return seating.seat_stand_in(table, seat, level_of(body.level), by)

    return {"version": await room.change(command)}


@operations.post("/{code}/return")
async def come_back(caller: Caller, code: str) -> Done:
    """Take your seat back from its stand-in. Reconnecting or making a move does that too."""
    return {"version": await caller.table(code).as_seat(caller.key, seating.come_back)}


@operations.post("/{code}/claims")
async def claim(caller: Caller, code: str, body: ClaimRequest) -> Admitted:
    """Ask for a seat whose token is lost. The token given here holds the seat once it is agreed to."""
    room, token = caller.table(code), body.token or caller.new_token()
    await room.change(lambda table: seating.claim(table, table.index_of(body.seat_id), key_of(token)))
    return {"code": room.code, "token": token}


@operations.post("/{code}/claims/{claim_id}")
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
            await each.change(lambda table: seating.tie_seats(table, [caller.key, *map(key_of, body.tokens)]))
        if asked.name:
            return {"version": await room.change(seated)}
        return {"version": await move_seat(caller.games, room, asked.seat_id, asked.key, by)}


@operations.post("/{code}/lost-seats")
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


@operations.post("/{code}/reclaim")
async def reclaim(caller: Caller, code: str) -> Done:
    """With its old token, take back a seat that other players gave away, here and in any rematch."""
    room = caller.outside_table(code)
    if not seating.lost_seat(room.state, caller.key):
        # A token that has its seat is a request sent twice.
        caller.table(code).state.seated(caller.key)
        return {"version": room.state.version}
    async with room.rematch_lock:
        return {"version": await reclaim_seat(caller.games, room, caller.key or "")}


# Latecomers, leavers and knocking.


class TakeOverRequest(JoinRequest, OneSeat):
    pass


class LeaveRequest(Body):
    level: Annotated[LevelName, Field(description="Of the bot that plays on.")] = "medium"


class OneGuest(Body):
    guest_id: Index


class Asked(Admitted):
    request: int | None
    """Its number, or None if the token has what it asks for already."""


@operations.post("/{code}/knocks")
async def knock(caller: Caller, code: str, body: JoinRequest) -> Asked:
    """Ask to be let in where newcomers knock. The token given here opens the table once someone agrees."""
    room, name, token = caller.outside_table(code), caller.name(body.name), body.token or caller.new_token()
    key = key_of(token)
    if room.state.knock and not room.knows(key):
        caller.count_knock()
    await room.change(lambda table: seating.knock(table, name, key))
    waiting = seating.knock_of(room.state, key)
    return {"code": room.code, "token": token, "request": waiting.id if waiting else None}


@operations.post("/{code}/knocks/{knock_id}")
async def answer_knock(caller: Caller, code: str, knock_id: int, body: ClaimAnswer) -> Done:
    """A seated person or the server's owner lets someone in, or refuses. Whoever knocked can refuse too."""
    room = caller.outside_table(code)

    def command(table: Table) -> Table:
        own = seating.knock_of(table, caller.key)
        if own and own.id == knock_id and not body.agree:
            return seating.without_visitor(table, own.key)
        by, waiting = _decider_name(table, caller), seating.find_knock(table, knock_id)
        return (
            seating.let_in(table, waiting, by) if body.agree else seating.without_visitor(table, waiting.key)
        )

    return {"version": await room.change(command)}


@operations.post("/{code}/show-out")
async def show_out(caller: Caller, code: str, body: OneGuest) -> Done:
    """The host shuts out someone who was let in and has no seat."""
    room = caller.table(code)
    return {"version": await room.as_host(caller.key, lambda table: seating.show_out(table, body.guest_id))}


@operations.post("/{code}/take-over")
async def take_over(caller: Caller, code: str, body: TakeOverRequest) -> Asked:
    """Ask for a bot's seat. It is answered as any claim is, and until then the token shows no hand."""
    room, name, token = caller.table(code), caller.name(body.name), body.token or caller.new_token()
    await room.change(
        lambda table: seating.ask_for_bot_seat(table, body.seat_id, name, key_of(token), body.program)
    )
    asked = room.state.claim_of(key_of(token))
    return {"code": room.code, "token": token, "request": asked.id if asked else None}


@operations.post("/{code}/leave")
async def leave(caller: Caller, code: str, body: LeaveRequest | None = None) -> Done:
    """Leave a match for good. Your token dies, and a bot plays on under your name."""
    room, level = caller.table(code), level_of((body or LeaveRequest()).level)
    return {"version": await room.as_seat(caller.key, lambda table, seat: seating.leave(table, seat, level))}


# Talk.


class TalkRequest(Body):
    """Either a ready-made `saying`, or `text`."""

    id: CommandId | None = None
    saying: Saying | None = None
    text: Text | None = None


class Sent(TypedDict):
    sent: bool


class Nudged(Sent):
    reached: bool
    """The player has the table open and in sight."""
    notified: bool
    """A push service has accepted their notification of this turn."""


@operations.post("/{code}/talk")
async def say(caller: Caller, code: str, body: TalkRequest) -> Sent:
    """Say something to the connected screens; a slow table also saves it. An id is said only once."""
    room = caller.table(code)
    seat = room.state.seated(caller.key)
    if (body.saying is None) == (body.text is None):
        raise bad_request(phrase("request.saying_or_text"))
    text = None if body.text is None else talk.clean_text(body.text)
    await room.talk.say(room, seat, body.saying, text, None if body.id is None else str(body.id))
    return {"sent": True}


@operations.post("/{code}/nudge")
async def nudge(caller: Caller, code: str, body: OneSeat) -> Nudged:
    """Remind the person whose turn it is that the table is waiting."""
    room = caller.table(code)
    table = room.state
    room.talk.nudge(room, table.seated(caller.key), body.seat_id)
    seat = table.index_of(body.seat_id)
    reached = room.is_watched_by(table.seats[seat].key)
    return {"sent": True, "reached": reached, "notified": notifications.was_notified(table, seat)}


class UnreadTalk(TypedDict):
    lines: list[talk.TalkMessage]


class ReadMessages(Body):
    kept: Annotated[list[Index], Field(max_length=1000)]


@operations.get("/{code}/talk")
async def unread_talk(caller: Caller, code: str) -> UnreadTalk:
    """What was said at a slow table that you have not marked as read, the oldest first."""
    table = caller.table(code).state
    return {"lines": [*map(talk.saved_message, talk.unread(table, table.seated(caller.key)))]}


@operations.post("/{code}/talk/read")
async def mark_read(caller: Caller, code: str, body: ReadMessages) -> Done:
    """A message is deleted once everyone has read it."""
    room = caller.table(code)
    return {"version": await room.as_seat(caller.key, lambda table, seat: talk.read(table, seat, body.kept))}


# Notifications.


class Unsubscribe(Body):
    endpoint: Annotated[str, Field(max_length=2000)]


class Subscribe(Unsubscribe):
    """The browser's `PushSubscription`."""

    p256dh: Annotated[str, Field(max_length=100)]
    auth: Annotated[str, Field(max_length=100)]
    site: Annotated[
        str, Field(pattern=r"^[A-Za-z0-9.:\[\]_-]{1,253}$", description="The host name of the page.")
    ]
    lang: Locale = "en"


@operations.post("/{code}/subscribe")
async def subscribe(caller: Caller, code: str, body: Subscribe) -> Done:
    """Have your turns pushed to a browser. Only the browsers' own push services are accepted."""
    room, address = caller.table(code), PushAddress(body.endpoint, body.p256dh, body.auth, body.site)
    room.state.seated(key := caller.key or "")
    if (push := caller.services.push) is None or push.public_key is None:
        raise Conflict("push_unavailable")
    push.check(address)
    return {"version": await room.change(lambda it: notifications.subscribe(it, key, address, body.lang))}


@operations.post("/{code}/unsubscribe")
async def unsubscribe(caller: Caller, code: str, body: Unsubscribe) -> Done:
    """Stop your notifications to that browser."""
    room, key = caller.table(code), caller.key
    version = await room.as_seat(key, lambda table, _: notifications.unsubscribe(table, key, body.endpoint))
    return {"version": version}
