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
from .state import KeptLine, Saying, Table

MAX_CHARACTERS = 140
MAX_MESSAGES = 5
WITHIN_SECONDS = 15
NUDGE_SECONDS = 30
MAX_KEPT = 100
"""Unread lines of one speaker. The oldest gives way, so that someone who never reads silences nobody."""


class TalkMessage(TypedDict):
    """It has one of: a `saying`, for the reader's language; typed `text`; or who is `nudged`."""

    type: Literal["talk"]
    seat_id: int
    name: str
    saying: Saying | None
    text: str | None
    nudged: int | None
    kept: int | None
    """Its number, if it is kept until it has been read."""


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
        lines: list[KeptLine] = []

        def keep(table: Table) -> Table:
            readers = tuple(it.id for it in table.seats if it.can_host and it.id != speaker.id)
            lines.append(KeptLine(table.next_id, speaker.id, speaker.name, saying, text, readers))
            return _with_line(table, lines[0])

        try:
            await room.change(keep, id and f"{speaker.id} says {id}")
        except RequestError:
            self._recent.remove(said)
            raise
        if lines:  # Otherwise it was said before the table was last loaded.
            _deliver(room, kept_message(lines[0]))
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


# Kept talk.


def kept_message(line: KeptLine) -> TalkMessage:
    return {**_message(line.seat_id, line.name, line.saying, line.text), "kept": line.id}


def unread(table: Table, seat: int) -> list[KeptLine]:
    return [line for line in table.kept_talk if table.seats[seat].id in line.unread_by]


def read(table: Table, seat: int, ids: Collection[int]) -> Table:
    reader = table.seats[seat].id
    lines = tuple(
        replace(line, unread_by=tuple(it for it in line.unread_by if it != reader))
        if line.id in ids
        else line
        for line in table.kept_talk
    )
    return table if lines == table.kept_talk else replace(table, kept_talk=lines)


def without_read_lines(table: Table) -> Table:
    """Nothing is kept for someone who has left."""
    lines = tuple(line for line in table.kept_talk if any(seat.id in line.unread_by for seat in table.seats))
    return table if len(lines) == len(table.kept_talk) else replace(table, kept_talk=lines)


def _with_line(table: Table, new: KeptLine) -> Table:
    lines = (*table.kept_talk, new)
    too_old = [line for line in lines if line.seat_id == new.seat_id][:-MAX_KEPT]
    return replace(table, kept_talk=tuple(it for it in lines if it not in too_old), next_id=table.next_id + 1)
