"""What one seat, or a spectator, may know. Bots and screens get nothing else."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from .actions import Action, Play, TrainId
from .board import Board, Event
from .errors import IllegalAction
from .refusals import explain, refusal
from .rules import Rules
from .scoring import totals
from .tiles import Tile
from .trains import Train
from .turns import OFF_TURN, Options, advance, is_opening_play, options


@dataclass(frozen=True)
class View:
    """Built from the public board and one hand, so it has no secret to leak."""

    seat: int | None
    """None for a spectator."""
    hand: tuple[Tile, ...]
    board: Board
    sheet: tuple[tuple[int, ...], ...] = ()
    """The scores of the finished rounds."""
    leftovers: tuple[tuple[Tile, ...], ...] | None = None
    """Everyone's hand, once the round is over."""

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def players(self) -> int:
        return self.board.players

    @property
    def engine(self) -> Tile:
        return self.board.engine

    @property
    def trains(self) -> tuple[Train, ...]:
        """One for each seat, then the Mexican train."""
        return self.board.trains

    def train(self, owner: TrainId) -> Train:
        return self.board.train(owner)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return self.board.hand_sizes

    @property
    def yard_size(self) -> int:
        return self.board.yard_size

    @property
    def history(self) -> tuple[Event, ...]:
        return self.board.history

    @property
    def totals(self) -> tuple[int, ...]:
        return totals(self.sheet, self.players)

    @property
    def turn(self) -> int | None:
        """The seat to act, or None once the round is over."""
        over = self.leftovers is not None or self.board.played_out
        return None if over else self.board.turn.seat

    @property
    def unseen(self) -> tuple[Tile, ...]:
        """The tiles in other hands or in the yard."""
        seen = {*self.hand, *self.board.laid()}
        return tuple(tile for tile in self.rules.tiles if tile not in seen)

    @property
    def legal(self) -> tuple[Action, ...]:
        """What this seat may do now. Empty off turn."""
        return self.options.legal

    @cached_property
    def options(self) -> Options:
        on_turn = self.seat is not None and self.seat == self.turn
        return options(self.board, self.hand) if on_turn else OFF_TURN

    @property
    def in_opening(self) -> bool:
        """Whether this seat has begun its opening, and its next action belongs to it."""
        return self.options.in_opening

    @property
    def may_open(self) -> bool:
        """Whether some tile that this seat may lay now would begin its long opening."""
        return self.board.turn.first and any(map(self.is_opening_play, self.legal))

    def is_opening_play(self, action: Action) -> bool:
        """Whether this legal action lays a tile of the seat's long opening, first or later."""
        return isinstance(action, Play) and is_opening_play(self.board, self.options, action)

    @property
    def missed_first_turn(self) -> tuple[int, ...]:
        """Once the round is over, the seats left with tiles whose first turn never came."""
        board, turn = self.board, self.board.turn
        seats = board.unopened | ({turn.seat} if turn.first and not turn.drew else set())
        return tuple(sorted(seat for seat in seats if board.hand_sizes[seat])) if self.turn is None else ()

    def why_not(self, action: Action) -> IllegalAction | None:
        """The refusal that `action` would get, or None if it is legal."""
        if action in self.legal:
            return None
        if self.turn is None:
            return refusal("round_over")
        if self.seat != self.turn:
            return refusal("not_your_turn", turn=self.turn)
        return explain(self.board, self.hand, self.options, action)

    def after(self, action: Action) -> View:
        """Look ahead to this seat's view after its own legal action.

        Nothing hidden is consulted: a drawn tile stays unknown, and a blocked round goes unnoticed.
        """
        if why := self.why_not(action):
            raise why
        action = self.legal[self.legal.index(action)]
        laid = action.tile if isinstance(action, Play) else None
        hand = tuple(tile for tile in self.hand if tile != laid)
        return replace(self, hand=hand, board=advance(self.board, self.options, action))

    def __repr__(self) -> str:
        who = "spectator" if self.seat is None else f"seat {self.seat}"
        return f"<View of {who}, engine {self.engine}, hand [{' '.join(map(str, self.hand))}]>"
