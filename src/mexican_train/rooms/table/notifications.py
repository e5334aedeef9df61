"""Web Push: a player who has asked for it is told of each of their turns, once, unless they are looking.

Subscriptions are saved with the table, and are in no view and no export.
"""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ...words import words_for
from ..errors import RequestError
from ..room import Room
from ..services import PushAddress, PushMessage, PushOutcome, Services, sleep
from .state import Subscription, Table

MAX_DEVICES = 5
"""For one seat. One more replaces the oldest."""
RETRY_SECONDS = (30, 300)


def subscribe(table: Table, key: str, address: PushAddress, language: str) -> Table:
    """A seat's devices at a former address of the server are dropped, since their links lead nowhere."""
    table.seated(key)
    own = [it for it in table.subscriptions if it.key == key]
    if known := next((it for it in own if it.address == address), None):
        return table if known.language == language else _changed(table, [known], language=language)
    own = [it for it in own if it.address.site == address.site and it.address.endpoint != address.endpoint]
    # Whoever subscribes is looking at the table, so knows of the present turn.
    own.append(Subscription(key, address, language, table.this_turn if table.rounds else None))
    others = (it for it in table.subscriptions if it.key != key)
    return replace(table, subscriptions=(*others, *own[-MAX_DEVICES:]))


def unsubscribe(table: Table, key: str | None, endpoint: str) -> Table:
    remaining = tuple(it for it in table.subscriptions if (it.key, it.address.endpoint) != (key, endpoint))
    return table if remaining == table.subscriptions else replace(table, subscriptions=remaining)


def without_unseated(table: Table) -> Table:
    remaining = tuple(it for it in table.subscriptions if table.seat_of(it.key) is not None)
    return table if remaining == table.subscriptions else replace(table, subscriptions=remaining)


def was_notified(table: Table, seat: int) -> bool:
    """Whether a push service has accepted a message about this turn. Nobody can know that it was seen."""
    key = table.seats[seat].key
    return any(it.key == key and it.accepted == table.this_turn for it in table.subscriptions)


class Notifier:
    """It sends in the background, so no move waits for a push service."""

    def __init__(self, services: Services) -> None:
        self._push, self._clock = services.push, services.clock
        self._tasks: set[asyncio.Task[None]] = set()
        self._marking = False

    @property
    def running(self) -> bool:
        return bool(self._tasks)

    def tick(self, room: Room[Table]) -> None:
        due = room.state.to_notify
        if due and not self._marking and not room.is_watched_by(due[0].key):
            self._marking = True
            self._tasks.add(task := asyncio.create_task(self._notify(room)))
            task.add_done_callback(self._tasks.discard)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _notify(self, room: Room[Table]) -> None:
        sends: list[partial[Any]] = []

        def marked(table: Table) -> Table:
            sends.extend(partial(self._send, room, table, it) for it in table.to_notify)
            return _changed(table, table.to_notify, told=table.this_turn)

        # Saved before it is sent, so that a restart cannot tell anyone twice.
        try:
            await room.change(marked)
        except RequestError:
            return
        finally:
            self._marking = False
        await asyncio.gather(*(send() for send in sends))

    async def _send(self, room: Room[Table], table: Table, to: Subscription) -> None:
        if self._push is None:
            return
        message = _message(room.code, table, to, room.services.needs_new_link(to.key))
        outcome = await self._push.send(to.address, message)
        for seconds in RETRY_SECONDS:
            if outcome == "failed":
                await sleep(self._clock, seconds)
                if _still_wanted(room.state, to, table.this_turn):
                    outcome = await self._push.send(to.address, message)
        with suppress(RequestError):
            await room.change(partial(_with_outcome, to, table.this_turn, outcome))


def _message(code: str, table: Table, to: Subscription, needs_new_link: bool) -> PushMessage:
    words, name = words_for(to.language), table.seats[table.seated(to.key)].name
    others = [seat.name for seat in table.seats if seat.key != to.key]
    body = words("push.body", names=others, round=table.round.board.round_index + 1)
    return {
        "title": words("turn.named", name=name),
        "body": f"{words('push.new_link')} {body}" if needs_new_link else body,
        "lang": words("language.tag"),
        "code": code,
    }


def _still_wanted(table: Table, to: Subscription, turn: tuple[int, int]) -> bool:
    return table.turn is not None and table.this_turn == turn and bool(_saved_as(table, to))


def _with_outcome(to: Subscription, turn: tuple[int, int], outcome: PushOutcome, table: Table) -> Table:
    if outcome == "gone":
        return unsubscribe(table, to.key, to.address.endpoint)
    return _changed(table, _saved_as(table, to), accepted=turn) if outcome == "accepted" else table


def _saved_as(table: Table, to: Subscription) -> list[Subscription]:
    return [it for it in table.subscriptions if (it.key, it.address) == (to.key, to.address)]


def _changed(table: Table, some: Collection[Subscription], **changes: Any) -> Table:
    every = tuple(replace(it, **changes) if it in some else it for it in table.subscriptions)
    return replace(table, subscriptions=every) if some else table
