"""A table in memory: who is present, who holds the host's powers, and what each screen sees."""

import asyncio
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Self

from ...bots import can_play
from ..errors import Conflict, Forbidden, RequestError
from ..room import Room
from ..screen import Screen
from ..services import Saved, Services
from . import notifications, play, saving, seating, slow, talk, timing
from .state import Level, Table
from .timing import Autoplay
from .view import Presence, PublicView, TableView, private_view, public_view


class TableRoom(Room[Table]):
    kind = "table"
    read = staticmethod(saving.without_rounds)

    def __init__(self, code: str, table: Table, services: Services) -> None:
        super().__init__(code, _with_levels_that_play(table), services)
        self._now = services.clock.time
        # Everyone starts out present, so that a restart does not hand the host's powers around. A slow table
        # is loaded for each visit, which says nothing of who else is there.
        seen = -math.inf if table.slow and table.version else self._now()
        self._seen = dict.fromkeys((seat.key for seat in table.seats if seat.key), seen)
        self._presence = self._presence_now()
        self._public_view: PublicView | None = None
        """The same for every screen, so it is made once for each change."""
        self.autoplay = Autoplay(services)
        self.talk = talk.Talk(services.clock)
        self._turn_clock = timing.TurnClock(services)
        self._notifier = notifications.Notifier(services)
        self.rematch_lock = asyncio.Lock()
        """Held while a rematch is created, and while a change is copied to it."""

    @classmethod
    def load(cls, saved: Saved, services: Services) -> Self:
        rounds = services.store.latest_rounds(saved.code, saving.ROUNDS_IN_MEMORY)
        return cls(saved.code, saving.from_rows(saved.state, rounds), services)

    @property
    def busy(self) -> bool:
        return super().busy or self.autoplay.running or self._notifier.running or self.rematch_lock.locked()

    def knows(self, key: str) -> bool:
        table = self.state
        return seating.lets_in(table, key) or bool(table.claim_of(key) or seating.knock_of(table, key))

    def check_admits(self, keys: Sequence[str]) -> None:
        table, store = self.state, self.services.store
        if table.knock and not any(seating.lets_in(table, key) or store.is_owner(key) for key in keys):
            waiting = (knock.id for knock in table.knocks if knock.key in keys)
            raise Forbidden("knock_first", request=next(waiting, None))

    def seat_of(self, key: str) -> int | None:
        return self.state.seat_of(key)

    def view(self, key: str | None) -> TableView:
        if self._public_view is None:
            self._public_view = public_view(self.code, self.state, self._presence)
        view: TableView = {**self._public_view, **private_view(self.state, key)}
        if (left := self._turn_clock.seconds_left(self.state)) is not None:
            view["seconds_left"] = left
        return view

    @property
    def host(self) -> int:
        """The seat with the host's powers: the host's own, or while they are away the next person's.

        At a slow table they stay with the host, who like everyone there is away most of the time. Only its
        rematch, where all are seated already, can be started without them.
        """
        table = self.state
        first = table.index_of(table.host_id)
        if table.slow and (table.rounds or not table.rematch_of):
            return first
        clockwise = [*range(first, len(table.seats)), *range(first)]
        return next(
            (seat for seat in clockwise if table.seats[seat].can_host and self.is_present(seat)), first
        )

    def is_present(self, seat: int) -> bool:
        key = self.state.seats[seat].key
        if key is None or self._now() - self._seen[key] < self.services.limits.away_seconds:
            return True
        return self.is_watched_by(key)

    def check_may_seat_stand_in(self, seat: int, by: int | None) -> None:
        table = self.state
        if by in (None, seat, self.host):
            return
        if table.slow and seat != slow.overdue(table, self.services.wall_time()):
            raise Conflict("player_not_late", name=table.seats[seat].name)
        if self.is_present(seat):
            raise Conflict("player_present", name=table.seats[seat].name)

    def is_in_use(self, seat: int) -> bool:
        """Its player is present at a connected page. A dead connection stops counting once they are away."""
        key = self.state.seats[seat].key
        return self.is_present(seat) and any(key in screen.keys for screen in self.screens)

    @property
    def claimed_in_use(self) -> frozenset[int]:
        table = self.state
        return frozenset(it.seat_id for it in table.claims if self.is_in_use(table.index_of(it.seat_id)))

    def check_may_give(self, seat: int, by: int | None) -> None:
        """Only its own player or the server's owner can give away a seat that is in use."""
        if by not in (None, seat) and self.is_in_use(seat):
            raise Conflict("seat_in_use", name=self.state.seats[seat].name)

    def with_ties(self, table: Table) -> Table:
        """Records which seats share a device, so that their approvals count as one."""
        for screen in self.screens:
            if len(screen.keys) > 1:
                table = seating.tie_seats(table, screen.keys)
        return table

    def saw(self, key: str) -> None:
        """A request with this key shows that its player is present."""
        if key in self._seen:
            self._seen[key] = self._now()
        if not self.is_watched_by(key):
            self._review_presence()

    async def as_seat(
        self, key: str | None, command: Callable[[Table, int], Table], command_id: str | None = None
    ) -> int:
        seat_id = self.state.seats[self.state.seated(key)].id
        scoped_id = command_id and f"{seat_id}:{command_id}"
        return await self.change(lambda table: command(table, table.seated(key)), scoped_id)

    async def as_host(self, key: str | None, command: Callable[[Table], Table]) -> int:
        def checked(table: Table, seat: int) -> Table:
            self.check_host(seat)
            return command(table)

        return await self.as_seat(key, checked)

    def check_host(self, seat: int) -> None:
        if seat != self.host:
            raise Forbidden("host_only")

    def imported(self, state: Table) -> Table:
        state = slow.start_wait(state, self.services.wall_time())
        return replace(state, wake_at=slow.wake_at(state))

    def hear(self, screen: Screen) -> None:
        super().hear(screen)
        for key in screen.keys:
            if key in self._seen:
                self._seen[key] = screen.heard_at

    async def welcome(self, screen: Screen) -> None:
        if all(self.seat_of(key) is None for key in screen.keys):
            return
        self._review_presence()
        if self.state.coach:
            self.services.bots.warm_expert()
        if not self.state.finished:
            with suppress(RequestError):  # With the disk full the stand-in stays, and the page still opens.
                await self.change(lambda table: _without_stand_ins(self.with_ties(table), screen))

    def tick(self) -> None:
        self._review_presence()
        self.autoplay.wake(self)
        self._turn_clock.tick(self, running=self._can_be_played)
        self._notifier.tick(self)

    def close(self) -> None:
        super().close()
        self.autoplay.stop()
        self._notifier.stop()

    @property
    def _can_be_played(self) -> bool:
        """Saving works, and some player is connected or present, even in a hidden tab."""
        people = {seat.key: index for index, seat in enumerate(self.state.seats) if seat.key}
        connected = any(key in people for screen in self.screens for key in screen.keys)
        saving_works = "cannot_save" not in self.services.bulletins.standing
        return saving_works and (connected or any(map(self.is_present, people.values())))

    def _settled(self, state: Table) -> Table:
        state = timing.without_spent_stand_ins(play.auto_advance(state, self.services.entropy))
        state = seating.with_approved_claims_granted(state, self.claimed_in_use)
        state = notifications.without_unseated(talk.without_read_messages(state))
        return slow.start_wait(state, self.services.wall_time())

    def _rows(self, state: Table, before: Table | None) -> tuple[str, Mapping[int, str]]:
        return saving.to_rows(state, before)

    def _adopt(self, state: Table) -> None:
        keys = (seat.key for seat in state.seats if seat.key)
        self._seen = {key: self._seen.get(key, self._now()) for key in keys}
        self._public_view = None
        if len(state.rounds) > saving.ROUNDS_IN_MEMORY:
            state = replace(state, rounds=state.rounds[-saving.ROUNDS_IN_MEMORY :])
        super()._adopt(state)

    def _presence_now(self) -> Presence:
        """A slow table shows nobody as away."""
        table = self.state
        shown = tuple(table.slow or self.is_present(seat) for seat in range(len(table.seats)))
        return Presence(shown, self.claimed_in_use, self.host, slow.overdue(table, self.services.wall_time()))

    def _review_presence(self) -> None:
        if (presence := self._presence_now()) != self._presence:
            self._presence, self._public_view = presence, None
            self.announce()


def _with_levels_that_play(table: Table) -> Table:
    """Replaces bot levels that cannot run here with medium. A finished match is left as it was."""

    def playing(level: Level | None) -> Level | None:
        return level if level is None or can_play(level) else "medium"

    if table.finished or all(map(can_play, table.levels)):
        return table
    seats = (replace(it, bot=playing(it.bot), stand_in=playing(it.stand_in)) for it in table.seats)
    return replace(table, seats=tuple(seats))


def _without_stand_ins(table: Table, screen: Screen) -> Table:
    for index, seat in enumerate(table.seats):
        if seat.key in screen.keys and not seat.resting:
            table = seating.come_back(table, index)
    return table
