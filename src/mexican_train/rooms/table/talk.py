"""Table talk. It goes to the screens that are connected, and is neither saved nor logged."""

import math
from collections import deque
from collections.abc import Iterable
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from ..errors import Busy, Conflict, Invalid
from ..names import clean_name
from ..screen import Screen
from ..services import Clock
from .state import Table

Saying = Literal[
    "hello",
    "good-luck",
    "well-played",
    "thanks",
    "sorry",
    "thinking",
    "right-back",
    "good-game",
    "applause",
    "laugh",
    "wow",
    "ouch",
    "love",
    "toot",
]

MAX_CHARACTERS = 140
MAX_MESSAGES = 5
WITHIN_SECONDS = 15
NUDGE_SECONDS = 30


class TalkMessage(TypedDict):
    """One of the last three is given: a saying, for the reader's language; typed text; or who is nudged."""

    type: Literal["talk"]
    seat_id: int
    name: str
    saying: Saying | None
    text: str | None
    nudged: int | None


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

    def __init__(self, clock: Clock, screens: Iterable[Screen]) -> None:
        self._now, self._screens = clock.time, screens
        self._recent: deque[_Said] = deque(maxlen=200)

    def say(self, table: Table, seat: int, saying: Saying | None, text: str | None, id: str | None) -> None:
        speaker = table.seats[seat].id
        if id is None or not any((said.seat_id, said.command_id) == (speaker, id) for said in self._recent):
            self._send(table, seat, id, saying=saying, text=text)

    def nudge(self, table: Table, seat: int, seat_id: int) -> None:
        """However many are waiting, the player is nudged only now and then."""
        slow = table.index_of(seat_id)
        name = table.seats[slow].name
        if slow != table.turn or slow == seat or table.seats[slow].played_by:
            raise Conflict("not_waited_for", name=name)
        if any(said.nudged == seat_id for said in self._within(NUDGE_SECONDS)):
            raise Busy("just_nudged", name=name)
        self._send(table, seat, None, nudged=seat_id)

    def _send(
        self,
        table: Table,
        seat: int,
        command_id: str | None,
        saying: Saying | None = None,
        text: str | None = None,
        nudged: int | None = None,
    ) -> None:
        speaker = table.seats[seat]
        own = [said for said in self._within(WITHIN_SECONDS) if said.seat_id == speaker.id]
        if len(own) >= MAX_MESSAGES:
            raise Busy("too_much_talk", seconds=math.ceil(own[0].at + WITHIN_SECONDS - self._now()))
        self._recent.append(_Said(self._now(), speaker.id, command_id, nudged))
        message = TalkMessage(
            type="talk", seat_id=speaker.id, name=speaker.name, saying=saying, text=text, nudged=nudged
        )
        for screen in self._screens:
            screen.deliver(message)

    def _within(self, seconds: float) -> list[_Said]:
        return [said for said in self._recent if self._now() - said.at < seconds]
