"""The routes for a player who has been away: the moves that they missed, kept talk, and notifications."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from ...bots.review import positions
from ...game.round import Round
from ...game.view import View
from ..errors import Conflict, Damaged, Invalid
from ..operation import Caller, Operations
from ..requests import Body, Done, Index, Locale
from ..services import PushAddress, PushSender
from ..views import Standings, standings
from . import notifications, saving, talk
from .room import TableRoom
from .view import EndView, ProgressView, RoundEndView, RoundView, progress, round_end, round_view, train_view

operations = Operations("slow tables", "/api")

Step = Annotated[int, Field(ge=0, le=10**6)]
Endpoint = Annotated[str, Field(max_length=2000)]


class TrainFrame(TypedDict):
    length: int
    ends: list[EndView]
    marked: bool


class PublicFrame(ProgressView):
    """The board after `step` actions. Trains only grow, so it gives their lengths and not their tiles."""

    step: int
    turn: int | None
    hand_sizes: tuple[int, ...]
    yard: int
    trains: list[TrainFrame]


class PlayedRound(Standings):
    round: RoundView
    frames: list[PublicFrame]
    end: RoundEndView | None


@operations.get("/tables/{code}/rounds/{index}", thinks=True)
async def played_round(caller: Caller, code: str, index: Step, since: Step = 0) -> PlayedRound:
    """A round as a watcher saw it, from `since` actions on, with the standings after it."""
    room = caller.table(code)
    table, played = room.state, _round_at(room, index)
    whole, sheet = played.view(None), table.sheet[: index + 1]
    return {
        "round": round_view(whole),
        "frames": [_frame(it.view(None)) for it in positions(played)[min(since, len(whole.history)) :]],
        "end": round_end(whole) if played.over else None,
        **standings(sheet, len(table.seats), table.rules, table.finished and sheet == table.sheet),
    }


def _round_at(room: TableRoom, index: int) -> Round:
    table = room.state
    behind = table.round.board.round_index - index
    if behind < 0:
        raise Invalid("no_such_round")
    if behind < len(table.rounds):
        return table.rounds[-1 - behind]
    text = room.services.store.latest_rounds(room.code, table.rules.round_count).get(index)
    if (played := saving.finished_round(table, index, text)) is None:
        raise Damaged("damaged_game")
    return played


def _frame(view: View) -> PublicFrame:
    return {
        "step": len(view.history),
        "turn": view.turn,
        "hand_sizes": view.board.hand_sizes,
        "yard": view.board.yard_size,
        "trains": [
            {"length": len(it["tiles"]), "ends": it["ends"], "marked": it["marked"]}
            for it in map(train_view, view.trains)
        ],
        **progress(view.board),
    }


class UnreadTalk(TypedDict):
    lines: list[talk.TalkMessage]


class ReadLines(Body):
    kept: Annotated[list[Index], Field(max_length=1000)]


@operations.get("/tables/{code}/talk")
async def unread_talk(caller: Caller, code: str) -> UnreadTalk:
    """What was said at a slow table that you have not marked as read, the oldest first."""
    table = caller.table(code).state
    return {"lines": [*map(talk.kept_message, talk.unread(table, table.seated(caller.key)))]}


@operations.post("/tables/{code}/talk/read")
async def mark_read(caller: Caller, code: str, body: ReadLines) -> Done:
    """A line is deleted once everyone has read it."""
    room = caller.table(code)
    return {"version": await room.as_seat(caller.key, lambda table, seat: talk.read(table, seat, body.kept))}


class PushKey(TypedDict):
    key: str | None
    """The `applicationServerKey` to subscribe with. None if this server cannot send notifications."""


class Unsubscribe(Body):
    endpoint: Endpoint


class Subscribe(Unsubscribe):
    """The browser's `PushSubscription`."""

    p256dh: Annotated[str, Field(max_length=100)]
    auth: Annotated[str, Field(max_length=100)]
    site: Annotated[
        str, Field(pattern=r"^[A-Za-z0-9.:\[\]_-]{1,253}$", description="The host name of the page.")
    ]
    lang: Locale = "en"


@operations.get("/push")
async def push_key(caller: Caller) -> PushKey:
    """What a browser needs to subscribe to this server's notifications."""
    push = caller.services.push
    return {"key": push.public_key if push else None}


@operations.post("/tables/{code}/subscribe")
async def subscribe(caller: Caller, code: str, body: Subscribe) -> Done:
    """Have your turns pushed to a browser. Only the browsers' own push services are accepted."""
    room, address = caller.table(code), PushAddress(body.endpoint, body.p256dh, body.auth, body.site)
    room.state.seated(key := caller.key or "")
    _sender(caller).check(address)
    return {"version": await room.change(lambda it: notifications.subscribe(it, key, address, body.lang))}


@operations.post("/tables/{code}/unsubscribe")
async def unsubscribe(caller: Caller, code: str, body: Unsubscribe) -> Done:
    """Stop your notifications to that browser."""
    room, key = caller.table(code), caller.key
    return {
        "version": await room.as_seat(key, lambda it, _: notifications.unsubscribe(it, key, body.endpoint))
    }


def _sender(caller: Caller) -> PushSender:
    push = caller.services.push
    if push is None or push.public_key is None:
        raise Conflict("push_unavailable")
    return push
