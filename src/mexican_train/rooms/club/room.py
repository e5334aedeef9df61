"""A night in memory. It watches its pads, and tells its screens when they change."""

from contextlib import suppress

from pydantic import TypeAdapter

from ..errors import RequestError
from ..room import KeyedRoom
from ..screen import Screen
from ..services import Services
from .pads import Pads, read_pads
from .state import Night
from .view import NightView, night_view


class NightRoom(KeyedRoom[Night]):
    kind = "night"
    adapter = TypeAdapter(Night)
    # Everyone in the hall may be watching.
    screens_allowed = 5

    def __init__(self, code: str, night: Night, services: Services) -> None:
        super().__init__(code, night, services)
        self._pads: Pads = {}
        self._shown: tuple[Night, NightView] | None = None

    def seat_of(self, key: str) -> int | None:
        """0 for the organiser."""
        return 0 if key in self.state.keys else None

    def pads(self) -> Pads:
        """As they are saved now. Screens are told if that changes what they show."""
        pads, store = read_pads(self.state, self.services.store, self._pads), self.services.store
        if not (self._shown and self._shown[0] is self.state and pads == self._pads):
            saved = store.game(self.code)
            view = night_view(self.state, pads, self.code, saved.created if saved else 0)
            if self._shown and view != self._shown[1]:
                self.announce()
            self._pads, self._shown = pads, (self.state, view)
        return pads

    def view(self, key: str | None) -> NightView:
        if not (self._shown and self._shown[0] is self.state):
            self.pads()
        assert self._shown
        view, timer = self._shown[1], self.state.timer
        if timer is None or self.state.finished:
            return view
        return {
            **view,
            "timer": {"left": timer.left(self.services.wall_time()), "running": timer.since is not None},
        }

    def enter(self, screen: Screen) -> None:
        if not self.screens:
            self.pads()
        super().enter(screen)

    def tick(self) -> None:
        # If the store cannot be read for now, screens keep what they have.
        with suppress(RequestError):
            if self.screens:
                self.pads()
