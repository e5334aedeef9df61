"""What a round's public history says about the hidden tiles.

What the rules prove is never contradicted. What only sensible play suggests makes a tile less likely
(a *hint*), or a whole hand (a *clue*: a planner with that hand would have chosen otherwise).
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...game.actions import Draw, End, Play, TrainId
from ...game.board import Board, Event
from ...game.rules import Rules
from ...game.scoring import tile_score
from ...game.tiles import Tile
from ...game.turns import Duty, advance, is_opening_play, places, reachable
from ...game.view import View
from ...kernel.bits import NUMBERS, TILE_CODES, first_number, second_number, tile_of
from ...kernel.jit import Structs, structs
from ...kernel.state import new_states
from ...kernel.views import mask_of, tile_code, tile_set
from ..sampling import options_behind, some_deal
from .compiled import playouts
from .compiled.deals import BUILT, MOST_CLUES, MOST_MISFITS, OPENED, SHED, YARD, Hidden
from .compiled.plans import new_plans, one_end

TileMask = NDArray[np.bool_]
"""A flag for each tile code."""

_SHOWING = np.array(
    [
        [number in (first_number(code), second_number(code)) for code in range(TILE_CODES)]
        for number in range(NUMBERS)
    ]
)


@dataclass(frozen=True)
class Hints:
    """The odds of holding a tile, against 1 for any other, after playing as if one did not.

    They are mild, because the clues count the same choices again.
    """

    better_opening: float = 0.2
    """It would have made the opening better."""
    own_train: float = 0.2
    """It would have begun the player's own train, or cleared its marker."""
    heavier: float = 0.35
    """It is heavier than the tile shed, and fitted too."""
    spare: float = 0.7
    """It could have been shed instead of using up a tile of the own train."""
    misfit: float = 0.03
    """The odds of a whole hand, for each choice that a planner who held it would have made otherwise."""


class _Rival:
    """What is known of the tiles that one seat has had."""

    def __init__(self, dealt: int) -> None:
        self.odds = np.ones((1, TILE_CODES), np.float32)
        """That each tile came with the deal, in the first row, or with each draw."""
        self.dealt = dealt
        """The tiles of the deal, less those laid that cannot have been drawn."""
        self.laid: list[Tile] = []
        self.maybe_drawn: list[Tile] = []
        """The others of those laid."""
        self.choices: list[RivalChoice] = []

    @property
    def draws(self) -> int:
        return len(self.odds) - 1

    def lay(self, tile: Tile) -> None:
        self.laid.append(tile)
        if self.odds[1:, tile_code(tile)].any():
            self.maybe_drawn.append(tile)
        else:
            self.dealt -= 1


class Beliefs:
    """Follows one round, from public facts alone."""

    def __init__(self, now: Board, hints: Hints | None = None) -> None:
        self._hints = hints or Hints()
        self._board = self._first_board = now.as_dealt()
        self._rivals = [_Rival(size) for size in self._board.hand_sizes]
        self._unlaid: TileMask = np.ones(TILE_CODES, np.bool_)
        self._scores = _tile_scores(now.rules)
        self._opening: list[Play] = []
        self._before_opening = self._board
        self._states, self._planners = new_states(now.rules, now.players), new_plans(now.rules)
        self.lacks = [0] * now.players
        """For each seat, a mask of the numbers that it last seemed to lack."""
        if now.rules.engine == "highest":
            higher = _flags(tile for tile in now.rules.tiles if tile.is_double and tile > now.engine)
            for seat in range(now.players):
                self._scale(seat, higher, 0)

    def can_follow(self, now: Board) -> bool:
        """Whether `now` is a later moment of the round followed so far."""
        seen = self._board.history
        return now.history[: len(seen)] == seen and now.as_dealt() == self._first_board

    def follow(self, now: Board) -> None:
        for event in now.history[len(self._board.history) :]:
            self._learn(event)

    def hidden_from(self, view: View) -> Structs:
        """The places of the tiles whose way `view` does not show, filled with one possible deal."""
        hiddens = structs(Hidden)
        hidden, tiles = hiddens[0], [*view.unseen]
        odds, owners, groups, first_row = hidden["odds"], [], [], 1
        odds[0], hidden["is_laid"] = self._unlaid, ~self._unlaid
        for seat, rival in enumerate(self._rivals):
            if seat == view.seat:
                continue
            rows = range(first_row, first_row + len(rival.odds))
            odds[rows] = rival.odds * (self._unlaid | _flags(rival.maybe_drawn))
            groups += [*rows[:0:-1], *[first_row] * rival.dealt]
            owners += [seat] * (rival.draws + rival.dealt)
            tiles += rival.maybe_drawn
            first_row = rows.stop
            if self._hints.misfit < 1:
                _write_clues(hidden["clues"], seat, rival, self._planners["worth"][0])
        hidden["in_hands"], hidden["total"] = len(owners), len(tiles)
        hidden["owner"] = YARD
        hidden["owner"][: len(owners)], hidden["group"][: len(owners)] = owners, groups
        allowed = np.packbits(odds[hidden["group"][: len(tiles)]].T > 0, axis=1, bitorder="little")
        origins = {tile: int.from_bytes(allowed[tile_code(tile)].tobytes(), "little") for tile in tiles}
        hidden["tiles"][: len(tiles)] = [tile_code(tile) for tile in some_deal(origins)]
        hidden["clues"]["forks"] = view.rules.doubles_branch
        hidden["misfit_odds"], hidden["misfits"] = self._hints.misfit, MOST_MISFITS
        return hiddens

    def _learn(self, event: Event) -> None:
        board, action = self._board, event.action
        seat, rival = action.seat, self._rivals[action.seat]
        allowed = options_behind(board, event)
        self._board = advance(board, allowed, action)

        if event.lacked:
            self._scale(seat, _showing(event.lacked), 0)
            if event.passed and board.turn.drew:
                self.lacks[seat] = 0
            self.lacks[seat] |= mask_of(event.lacked)
        if isinstance(action, End) and board.turn.opening is not None:
            self.lacks[seat] |= mask_of(
                end.number for _, end in places([board.train(board.turn.opening)], seat)
            )

        if isinstance(action, Play) and is_opening_play(board, allowed, action):
            if not self._opening:
                self._before_opening = board
            self._opening.append(action)
            if event.ends_turn:  # It was their last tile, and a lap goes on without them.
                self._opening = []
        else:
            if self._opening:
                self._learn_from_opening(seat)
            if isinstance(action, Play) and not board.turn.drew:
                self._learn_from_choice(board, allowed.duty, action)
                rival.choices.append(_ordinary_choice(board, allowed.duty, action, rival))

        if isinstance(action, Draw):
            rival.odds = np.vstack([rival.odds, self._unlaid])
        elif isinstance(action, Play):
            rival.lay(action.tile)
            self._unlaid[tile_code(action.tile)] = False

    def _learn_from_opening(self, seat: int) -> None:
        improves = np.zeros(TILE_CODES, np.bool_)
        laid = np.array(tile_set([play.tile for play in self._opening]))
        choice = _opening_choice(self._before_opening, self._opening, self._rivals[seat])
        self._rivals[seat].choices.append(choice)
        playouts.mark_improvers(self._states, self._planners, laid, choice.ends, improves)
        self._scale(seat, improves, self._hints.better_opening)
        self._opening = []

    def _learn_from_choice(self, board: Board, duty: Duty, play: Play) -> None:
        seat, hints = play.seat, self._hints
        if duty not in (Duty.ANY_OPEN_TRAIN, Duty.COVER):
            return
        ends = reachable(board, seat)
        own = _showing(end.number for train, end in ends if train == seat)
        elsewhere = _showing(end.number for train, end in ends if train != seat)
        needs_own_train = board.turn.first or board.trains[seat].marked
        if play.train == seat:
            if not needs_own_train:
                self._scale(seat, elsewhere & ~own, hints.spare)
            return
        if needs_own_train:
            self._scale(seat, own, hints.own_train)
        if not play.tile.is_double:
            heavier = self._scores > self._scores[tile_code(play.tile)]
            self._scale(seat, elsewhere & ~own & heavier, hints.heavier)

    def _scale(self, seat: int, tiles: TileMask, factor: float) -> None:
        odds = self._rivals[seat].odds
        # Hints add up, but never so far as to rule a tile out: people do not all play alike.
        floor = np.minimum(odds, 0.01 if factor else 0)
        np.copyto(odds, np.maximum(odds * factor, floor), where=tiles & self._unlaid)


def _flags(tiles: Iterable[Tile]) -> TileMask:
    flags = np.zeros(TILE_CODES, np.bool_)
    flags[[tile_code(tile) for tile in tiles]] = True
    return flags


def _showing(numbers: Iterable[int]) -> TileMask:
    tiles: TileMask = np.logical_or.reduce(_SHOWING[list(numbers)])
    return tiles


def _tile_scores(rules: Rules) -> NDArray[np.int64]:
    scores = np.zeros(TILE_CODES, np.int64)
    for tile in rules.tiles:
        scores[tile_code(tile)] = tile_score(tile, rules)
    return scores


_LARGEST_HAND = 24
"""Trying a choice made from more tiles than this takes too long."""


class RivalChoice(NamedTuple):
    """The first four fields are those of `compiled.deals.Clue`."""

    kind: int
    ends: int
    shared: int
    step: int
    plays: Sequence[Play]
    hand_size: int
    laid_before: int
    draws_before: int


def _opening_choice(board: Board, plays: Sequence[Play], rival: _Rival) -> RivalChoice:
    """A whole opening, begun on `board` and now laid."""
    seat = plays[0].seat
    ends, laid_before = _ends(board, plays[0].train, seat), len(rival.laid) - len(plays)
    return RivalChoice(OPENED, ends, 0, 0, plays, board.hand_sizes[seat], laid_before, rival.draws)


def _ordinary_choice(board: Board, duty: Duty, play: Play, rival: _Rival) -> RivalChoice:
    """A tile that is about to be laid."""
    seat = play.seat
    number = next(end.number for _, end in places([board.train(play.train)], seat) if end.on == play.on)
    on_own_train = play.train == seat
    own_came_first = on_own_train and (duty is Duty.OWN_TRAIN or board.trains[seat].marked)
    shared = mask_of(end.number for train, end in reachable(board, seat) if train != seat)
    return RivalChoice(
        BUILT if on_own_train else SHED,
        _ends(board, seat, seat),
        0 if own_came_first else shared,
        tile_of(number, play.tile.other(number)),
        (play,),
        board.hand_sizes[seat],
        len(rival.laid),
        rival.draws,
    )


def _write_clues(clues: Any, seat: int, rival: _Rival, worths: Any) -> None:
    """Fill in the seat's part of `Clues`, the newest first: those are the quickest to try."""
    rows = [choice for choice in reversed(rival.choices) if choice.hand_size <= _LARGEST_HAND]
    # The oldest choice is often the opening, which says the most.
    del rows[MOST_CLUES - 1 : -1]
    for index, choice in enumerate(rows):
        worth = sum(worths[tile_code(play.tile)] for play in choice.plays)
        laid = tile_set(rival.laid[choice.laid_before :])
        clues["of"][seat, index] = (*choice[:4], worth, rival.draws - choice.draws_before, laid)
    clues["counts"][seat] = len(rows)
    clues["seats"] |= bool(rows) << seat


def _ends(board: Board, train: TrainId, seat: int) -> int:
    return sum(one_end(end.number) for _, end in places([board.train(train)], seat))
