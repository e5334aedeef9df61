"""Table talk. It goes to the screens that are connected, and is never logged.

Only a slow table saves it, until every other person there has read it.
"""

import math
from collections import deque
from collections.abc import Collection
from dataclasses import replace
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from ..errors import Busy, Conflict, Invalid, RequestError
from ..names import clean_name
from ..room import Room
from ..services import Clock
from .state import SavedMessage, Saying, Table

MAX_CHARACTERS = 140
MAX_MESSAGES = 5
WITHIN_SECONDS = 15
NUDGE_SECONDS = 30
MAX_SAVED = 100
"""For each speaker. The oldest are dropped, so a player who never reads cannot stop others talking."""


class TalkMessage(TypedDict):
    """It has one of: a `saying`, for the reader's language; typed `text`; or who is `nudged`."""

    type: Literal["talk"]
    seat_id: int
    name: str
    saying: Saying | None
    text: str | None
    nudged: int | None
    kept: int | None
    """Its number, if it is saved until it has been read."""


class _Said(NamedTuple):
    at: float
    seat_id: int
    command_id: str | None
    nudged: int | None


def clean_text(text: str) -> str:
    """Like a name, it is one visible line that cannot reorder the text around it."""
    try:
        return clean_name(text, MAX_CHARACTERS)
    except Invalid:
        raise Invalid("bad_talk", most=MAX_CHARACTERS) from None


class Talk:
    """Remembers who spoke recently, to enforce the rate limits, but not what they said."""

    def __init__(self, clock: Clock) -> None:
        self._now = clock.time
        self._recent: deque[_Said] = deque(maxlen=200)

    async def say(
        self, room: Room[Table], seat: int, saying: Saying | None, text: str | None, id: str | None
    ) -> None:
        speaker = room.state.seats[seat]
        if id is not None and any((it.seat_id, it.command_id) == (speaker.id, id) for it in self._recent):
            return None
        said = self._count(speaker.id, id, None)
        if not room.state.slow:
            return _deliver(room, _message(speaker.id, speaker.name, saying, text))
        messages: list[SavedMessage] = []

        def keep(table: Table) -> Table:
            readers = tuple(it.id for it in table.seats if it.can_host and it.id != speaker.id)
            messages.append(SavedMessage(table.next_id, speaker.id, speaker.name, saying, text, readers))
            return _with_message(table, messages[0])

        try:
            await room.change(keep, id and f"{speaker.id} says {id}")
        except RequestError:
            self._recent.remove(said)
            raise
        if messages:  # Otherwise it was said before the table was last loaded.
            _deliver(room, saved_message(messages[0]))
        return None

    def nudge(self, room: Room[Table], seat: int, seat_id: int) -> None:
        """However many are waiting, the player is nudged only now and then."""
        table = room.state
        late, speaker = table.index_of(seat_id), table.seats[seat]
        name = table.seats[late].name
        if late != table.turn or late == seat or table.seats[late].played_by:
            raise Conflict("not_waited_for", name=name)
        if any(said.nudged == seat_id for said in self._within(NUDGE_SECONDS)):
            raise Busy("just_nudged", name=name)
        self._count(speaker.id, None, seat_id)
        _deliver(room, {**_message(speaker.id, speaker.name, None, None), "nudged": seat_id})

    def _count(self, seat_id: int, command_id: str | None, nudged: int | None) -> _Said:
        own = [said for said in self._within(WITHIN_SECONDS) if said.seat_id == seat_id]
        if len(own) >= MAX_MESSAGES:
            raise Busy("too_much_talk", seconds=math.ceil(own[0].at + WITHIN_SECONDS - self._now()))
        self._recent.append(_Said(self._now(), seat_id, command_id, nudged))
        return self._recent[-1]

    def _within(self, seconds: float) -> list[_Said]:
        return [said for said in self._recent if self._now() - said.at < seconds]


def _message(seat_id: int, name: str, saying: Saying | None, text: str | None) -> TalkMessage:
    return TalkMessage(
        type="talk", seat_id=seat_id, name=name, saying=saying, text=text, nudged=None, kept=None
    )


def _deliver(room: Room[Table], message: TalkMessage) -> None:
    for screen in room.screens:
        screen.deliver(message)


# Saved talk.


def saved_message(message: SavedMessage) -> TalkMessage:
    return {**_message(message.seat_id, message.name, message.saying, message.text), "kept": message.id}


def unread(table: Table, seat: int) -> list[SavedMessage]:
    return [message for message in table.kept_talk if table.seats[seat].id in message.unread_by]


def read(table: Table, seat: int, ids: Collection[int]) -> Table:
    reader = table.seats[seat].id
    messages = tuple(
        replace(message, unread_by=tuple(it for it in message.unread_by if it != reader))
        if message.id in ids
        else message
        for message in table.kept_talk
    )
    return table if messages == table.kept_talk else replace(table, kept_talk=messages)


def without_read_messages(table: Table) -> Table:
    """Nothing stays saved for someone who has left."""
    messages = tuple(
        message for message in table.kept_talk if any(seat.id in message.unread_by for seat in table.seats)
    )
    return table if len(messages) == len(table.kept_talk) else replace(table, kept_talk=messages)


def _with_message(table: Table, new: SavedMessage) -> Table:
    messages = (*table.kept_talk, new)
    too_old = [message for message in messages if message.seat_id == new.seat_id][:-MAX_SAVED]
    return replace(
        table, kept_talk=tuple(it for it in messages if it not in too_old), next_id=table.next_id + 1
    )
