"""All that everyone at the table can see during a round. No hidden tile affects any of it."""

from __future__ import annotations

from typing import NamedTuple

from .actions import MEXICAN, Action, TrainId
from .rules import Rules
from .tiles import Tile
from .trains import Train


class Event(NamedTuple):
    """An action, with what the table learned from it."""

    action: Action
    passed: bool
    """True for an `End` that was a pass, not the close of an opening."""
    marker: bool | None
    """True if the player's marker went on, False if it came off."""
    lacked: frozenset[int]
    """Numbers that, by the rules, the player cannot have held just before this action."""
    ends_turn: bool


class Turn(NamedTuple):
    """How far the player to act has got."""

    seat: int
    first: bool = False
    """This is the seat's first turn of the round, and it has laid nothing yet."""
    opening: TrainId | None = None
    """The train on which an opening is being laid."""
    extra: bool = False
    """A double has earned this action."""
    drew: bool = False


class Board(NamedTuple):
    rules: Rules
    round_index: int
    """The round's place in the match, from 0."""
    starter: int
    searched: tuple[int, ...]
    """How many tiles each seat drew in the search for the engine."""
    trains: tuple[Train, ...]
    """One for each seat, then the Mexican train."""
    hand_sizes: tuple[int, ...]
    yard_size: int
    turn: Turn
    unopened: frozenset[int]
    """Seats whose first turn has not begun."""
    to_cover: tuple[TrainId, Tile] | None = None
    """Under `doubles=cover`, the double that must be covered, and its train."""
    history: tuple[Event, ...] = ()

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def engine(self) -> Tile:
        return self.rules.engine_of(self.round_index)

    def train(self, owner: TrainId) -> Train:
        return self.trains[-1 if owner == MEXICAN else owner]

    def laid(self) -> list[Tile]:
        """Every tile on the table, the engine included."""
        return [self.engine, *(play.tile for train in self.trains for play in train.plays)]

    def can_be_drawn_from(self) -> bool:
        return self.rules.draw == "one" and self.yard_size > 0

    def grants_long_opening(self, seat: int) -> bool:
        return self.rules.opening == "everyone" or (self.rules.opening == "starter" and seat == self.starter)

    def turn_of(self, seat: int) -> Board:
        """The board as `seat` begins a turn. A double to cover keeps their first turn waiting."""
        if seat in self.unopened and self.to_cover is None:
            return self._replace(turn=Turn(seat, first=True), unopened=self.unopened - {seat})
        return self._replace(turn=Turn(seat))
