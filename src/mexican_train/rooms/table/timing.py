"""Everything that a table does by the clock: its pace, the moves that no person makes, and the turn clock."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce
from itertools import takewhile
from typing import NamedTuple

from ...bots import choose_turn, is_compiled
from ...game.actions import Action, Draw, Play
from ...game.view import View
from ..errors import RequestError
from ..room import Room
from ..services import Services, sleep
from . import play, slow
from .state import Level, Pace, Table

log = logging.getLogger(__name__)

ALONE = 0.5
"""Pauses are multiplied by this for someone alone with bots, who has nothing else to follow."""
RETRY_SECONDS = 2
INLINE_LEVELS = ("random", "easy")
"""These bots choose faster than the work could be handed to a worker, so they run inline."""
TURN_SECONDS = (15, 3600)
"""The shortest and the longest turn clock."""
FIRST_TURN_TIMES = 2
"""A first turn gets extra time, to read a new hand and perhaps lay a whole train."""


class Pauses(NamedTuple):
    """In seconds."""

    move: float
    take_back: float
    deal: float
    """For the deal and the search for the engine to be seen."""
    own_pass: float
    """For a person to read why they must pass."""
    opening_tile: float
    after_draw: float
    """Between a bot's draw and what it does next."""


PAUSES: dict[Pace, Pauses] = {
    "instant": Pauses(0, 0, 0, 0, 0, 0),
    "fast": Pauses(0.6, 2.5, 2.5, 1.5, 0.12, 0.3),
    "normal": Pauses(1.3, 3.5, 4, 2.5, 0.2, 0.5),
    "slow": Pauses(2.5, 6, 6, 4, 0.3, 1),
}


def pause_before_next(table: Table) -> float:
    if table.skipping and set(_people(table)) <= set(table.skipping):
        return 0
    wait = _time_to_follow(table, PAUSES[table.pace])
    if table.alone and not table.guided:
        return wait * ALONE  # They can take a turn back later, so nothing waits for that.
    return wait if table.take_back_to is None else max(wait, PAUSES[table.pace].take_back)


def skips_its_pause(table: Table) -> bool:
    """Whether the next action belongs to a run of passes: a bot's forced pass or draw after a pass or draw.

    Draws in a row stay apart, so that they can be counted.
    """
    if table.turn is None or not table.seats[table.turn].played_by or not table.round.board.history:
        return False
    last = table.round.board.history[-1]
    if table.round.must_pass:
        return last.passed or isinstance(last.action, Draw)
    return last.passed and isinstance(table.round.legal[0], Draw)


def can_skip(table: Table, seat: int) -> bool:
    return table.plays_itself and seat in _people(table) and seat not in table.skipping


def skip(table: Table, seat: int) -> Table:
    """Asks to skip pauses until a person has something to decide. It takes effect once every person asks."""
    return replace(table, skipping=(*table.skipping, seat)) if can_skip(table, seat) else table


def _people(table: Table) -> list[int]:
    return [index for index, seat in enumerate(table.seats) if not seat.played_by]


def _time_to_follow(table: Table, pauses: Pauses) -> float:
    board = table.round.board
    if not board.history:
        return pauses.deal
    by_bot = table.seats[board.turn.seat].played_by
    if by_bot and isinstance(board.history[-1].action, Draw):
        return pauses.after_draw
    same_turn = takewhile(lambda event: not event.ends_turn, reversed(board.history[:-1]))
    tiles_just_laid = sum(isinstance(event.action, Play) for event in same_turn)
    return (pauses.move if by_bot else pauses.own_pass) + pauses.opening_tile * tiles_just_laid


# Moves that no person makes.


class Autoplay:
    """Makes bots' moves and forced passes. It holds its room only while busy, so idle rooms are freed."""

    def __init__(self, services: Services) -> None:
        self._clock, self._bots, self._entropy = services.clock, services.bots, services.entropy
        self._task: asyncio.Task[None] | None = None
        self._woken = asyncio.Event()

    @property
    def running(self) -> bool:
        return self._task is not None and not self._task.done()

    def wake(self, room: Room[Table]) -> None:
        self._woken.set()
        table = room.state
        if not table.finished and any(map(is_compiled, table.levels)):
            self._bots.warm_expert()
        if _has_work(room) and not self.running:
            self._task = asyncio.create_task(self._run(room))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None

    async def _run(self, room: Room[Table]) -> None:
        while _has_work(room):
            await self._move(room, room.state)

    async def _move(self, room: Room[Table], table: Table) -> None:
        began, retry_at = self._clock.time(), None
        seat = table.round.board.turn.seat
        level = table.seats[seat].played_by
        actions = await self._think(level, table.view(seat), room.code) if level else table.round.legal

        # The pace is read again on waking, since the host may have changed it or people may skip ahead.
        while not room.closed and _same_position(table, room.state):
            left = (retry_at or began + pause_before_next(room.state)) - self._clock.time()
            if left > 0:
                await sleep(self._clock, left, self._woken)
                continue
            try:
                await room.change(partial(_if_still_wanted, table, actions))
            except RequestError as error:
                if retry_at is None:
                    log.warning("Table %s waits to save a move: %s", room.code, error)
                retry_at = self._clock.time() + RETRY_SECONDS

    async def _think(self, level: Level, view: View, code: str) -> tuple[Action, ...]:
        if len(view.legal) == 1 and not view.may_open:
            return view.legal
        seed = self._entropy.getrandbits(63)
        try:
            actions = await self._ask(level, view, seed)
            _check(view, actions)
        except Exception:
            log.exception("The %s bot failed at table %s; the easy one makes this move", level, code)
            return choose_turn("easy", view, seed)
        return actions

    async def _ask(self, level: Level, view: View, seed: int) -> tuple[Action, ...]:
        if level in INLINE_LEVELS:
            return choose_turn(level, view, seed)
        if is_compiled(level):
            if self._bots.deep.ready:
                # With no seed, the expert limits its thinking by the clock.
                return await self._bots.deep.run(choose_turn, level, view)
            level = "medium"
        return await self._bots.quick.run(choose_turn, level, view, seed)


def _has_work(room: Room[Table]) -> bool:
    return not room.closed and room.state.plays_itself


def _check(view: View, actions: tuple[Action, ...]) -> None:
    first, *others = actions
    reduce(View.after, others, view.after(first))


def _same_position(then: Table, now: Table) -> bool:
    seat = then.round.board.turn.seat
    return now.moved_at == then.moved_at and now.seats[seat].played_by == then.seats[seat].played_by


def _if_still_wanted(then: Table, actions: tuple[Action, ...], now: Table) -> Table:
    if not _same_position(then, now):
        return now
    table = play.move_automatically(now, actions)
    while skips_its_pause(table):
        table = play.move_automatically(table, table.round.legal)
    return table


# The turn clock. When a person's time runs out, a stand-in plays that one turn. The stand-in is saved, but
# the time left is not, so after a restart the player gets the whole time again. Only a slow table saves its
# deadline, and its clock runs with nobody there.


class _TimedTurn(NamedTuple):
    turn: tuple[int, int]
    key: str
    seconds: int


class TurnClock:
    def __init__(self, services: Services) -> None:
        self._now, self._wall_time = services.clock.time, services.wall_time
        self._is_cut_off = services.is_cut_off
        self._timed: _TimedTurn | None = None
        self._ends_at = 0.0
        self._expiring: asyncio.Task[None] | None = None

    def seconds_left(self, table: Table) -> float | None:
        if (deadline := slow.deadline(table)) is not None:
            return round(max(0, deadline - self._wall_time()), 1)
        return None if self._timed is None else round(max(0, self._ends_at - self._now()), 1)

    def tick(self, room: Room[Table], running: bool) -> None:
        """Nobody is timed while it is not `running`, or they are cut off. Then the turn starts afresh."""
        timed = _timed_turn(room.state) if running or room.state.slow else None
        if timed and not room.state.slow and self._is_cut_off(timed.key):
            timed = None
        if timed != self._timed:
            self._timed, self._ends_at = timed, self._now() + (timed.seconds if timed else 0)
            room.announce()
        elif timed and self._has_run_out(room.state) and not self._expiring:
            self._expiring = asyncio.create_task(self._expire(room, timed))

    def _has_run_out(self, table: Table) -> bool:
        deadline = slow.deadline(table)
        return self._now() >= self._ends_at if deadline is None else self._wall_time() >= deadline

    async def _expire(self, room: Room[Table], timed: _TimedTurn) -> None:
        try:
            with suppress(RequestError):  # Every screen is told that saving failed, and the clock stops.
                await room.change(partial(_time_out, timed, self._is_cut_off(timed.key)))
        finally:
            self._expiring = None


def without_spent_stand_ins(table: Table) -> Table:
    for index, seat in enumerate(table.seats):
        if seat.late_for and (table.turn != index or seat.late_for != table.this_turn):
            table = table.with_seat(index, stand_in=None, resting=False, late_for=None)
    return table


def _time_out(timed: _TimedTurn, cut_off: bool, table: Table) -> Table:
    if table.turn is None or _timed_turn(table) != timed:
        return table
    if cut_off:
        return replace(table, wait=None)  # A slow table then starts the wait again.
    late = table.with_seat(
        table.turn, stand_in="medium", resting=True, late_for=timed.turn, missed_turn=table.slow
    )
    return late.with_notice("timed_out", table.seats[table.turn].name)


def _timed_turn(table: Table) -> _TimedTurn | None:
    seat = table.turn
    if not table.turn_seconds or seat is None or table.seats[seat].played_by:
        return None
    has_played = any(event.ends_turn and event.action.seat == seat for event in table.round.board.history)
    seconds = table.turn_seconds * (1 if has_played or table.slow else FIRST_TURN_TIMES)
    return _TimedTurn(table.this_turn, table.seats[seat].key or "", seconds)
