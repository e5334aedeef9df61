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
from ...game.turns import Duty, advance, is_opening_play, places, reachable
from ...game.view import View
from ...kernel.bits import NUMBERS, TILE_CODES, first_number, second_number, tile_of
from ...kernel.jit import Structs, structs
from ...kernel.state import new_states
from ...kernel.views import mask_of, tile_code, tile_set
from ..sampling import options_behind, some_deal
from .compiled import playouts
from .compiled.deals import BUILT, MOST_CLUES, OPENED, SHED, YARD, Hidden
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
    """The odds of holding a tile, against 1 for any other, after playing as if one did not."""

    better_opening: float = 0.15
    """It would have made the opening better."""
    own_train: float = 0.1
    """It would have begun the player's own train, or cleared its marker."""
    heavier: float = 0.25
    """It is heavier than the tile shed, and fitted too."""
    spare: float = 0.5
    """It could have been shed instead of using up a tile of the own train."""
    misfit: float = 0.1
    """The odds of a whole hand with which a planner would have made any choice otherwise."""


_WITHOUT_CLUES = Hints(better_opening=0.05, heavier=0.2, misfit=1)
"""For games with draws. There clues say little, and the long rounds leave no playouts to spare for them."""


@dataclass
class _Group:
    """Tiles that came to a hand at the same time, and so have the same evidence against them."""

    size: int
    odds: NDArray[np.float32]


class Beliefs:
    """Follows one round, from public facts alone."""

    def __init__(self, now: Board, hints: Hints | None = None) -> None:
        self._hints = hints or (Hints() if now.rules.draw == "none" else _WITHOUT_CLUES)
        self._board = self._first_board = now.as_dealt()
        self._groups = [[_new_group(size)] if size else [] for size in self._board.hand_sizes]
        self._scores = _tile_scores(now.rules)
        self._opening: list[Play] = []
        self._before_opening = self._board
        self._choices: list[list[RivalChoice]] = [[] for _ in range(now.players)]
        self._states, self._planners = new_states(now.rules, now.players), new_plans(now.rules)
        self.lacks = [0] * now.players
        """For each seat, a mask of the numbers that it last seemed to lack."""
        if now.rules.engine == "highest":
            higher = np.zeros(TILE_CODES, np.bool_)
            higher[[tile_code(tile) for tile in now.rules.tiles if tile.is_double and tile > now.engine]] = (
                True
            )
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
        """The places of the tiles that `view` cannot see, filled with one possible deal."""
        hiddens = structs(Hidden)
        hidden = hiddens[0]
        odds, owners, groups = hidden["odds"], [], []
        odds[0] = 1
        index = 0
        for seat, held in enumerate(self._groups):
            for group in held if seat != view.seat else ():
                index += 1
                odds[index] = group.odds
                owners += [seat] * group.size
                groups += [index] * group.size
        unseen = view.unseen
        hidden["in_hands"], hidden["total"] = len(owners), len(unseen)
        hidden["owner"] = YARD
        hidden["owner"][: len(owners)], hidden["group"][: len(owners)] = owners, groups
        allowed = np.packbits(odds[hidden["group"][: len(unseen)]].T > 0, axis=1, bitorder="little")
        origins = {tile: int.from_bytes(allowed[tile_code(tile)].tobytes(), "little") for tile in unseen}
        hidden["tiles"][: len(unseen)] = [tile_code(tile) for tile in some_deal(origins)]
        hidden["clues"]["forks"] = view.rules.doubles_branch
        for seat, choices in enumerate(self._choices):
            if seat != view.seat and self._hints.misfit < 1:
                write_clues(hidden["clues"], seat, choices, self._planners["worth"][0])
        hidden["misfit_odds"] = self._hints.misfit
        return hiddens

    def _learn(self, event: Event) -> None:
        board, action = self._board, event.action
        seat = action.seat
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
                self._choices[seat].append(ordinary_choice(board, allowed.duty, action))
        if board.turn.drew and (self._opening or not isinstance(action, Play)):
            # With a drawn tile in it, the hand no longer says what the earlier choices were made from.
            self._choices[seat] = []

        if isinstance(action, Draw):
            self._groups[seat].append(_new_group(1))
        elif isinstance(action, Play):
            self._take(seat, tile_code(action.tile), just_drawn=board.turn.drew)

    def _learn_from_opening(self, seat: int) -> None:
        improves = np.zeros(TILE_CODES, np.bool_)
        laid = np.array(tile_set([play.tile for play in self._opening]))
        choice = opening_choice(self._before_opening, self._opening)
        self._choices[seat].append(choice)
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
        for group in self._groups[seat]:
            # Hints add up, but never so far as to rule a tile out: people do not all play alike.
            floor = np.minimum(group.odds, 0.01 if factor else 0)
            np.copyto(group.odds, np.maximum(group.odds * factor, floor), where=tiles)

    def _take(self, seat: int, tile: int, *, just_drawn: bool) -> None:
        # The oldest group that could have had it is the safe guess: it leaves least ruled out.
        held = self._groups[seat]
        index = len(held) - 1 if just_drawn else next(at for at, group in enumerate(held) if group.odds[tile])
        held[index].size -= 1
        if not held[index].size:
            del held[index]


def _new_group(size: int) -> _Group:
    return _Group(size, np.ones(TILE_CODES, np.float32))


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


def opening_choice(board: Board, plays: Sequence[Play]) -> RivalChoice:
    """A whole opening, begun on `board`."""
    seat = plays[0].seat
    return RivalChoice(OPENED, _ends(board, plays[0].train, seat), 0, 0, plays, board.hand_sizes[seat])


def ordinary_choice(board: Board, duty: Duty, play: Play) -> RivalChoice:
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
    )


def write_clues(clues: Any, seat: int, choices: Sequence[RivalChoice], worth: Any) -> None:
    """Fill in the seat's part of `Clues`. `choices` has all that it laid since its hand last grew."""
    laid, rows = [], []
    for choice in reversed(choices):
        tiles = [play.tile for play in choice.plays]
        laid += tiles
        if choice.hand_size <= _LARGEST_HAND:
            rows.append((*choice[:4], sum(worth[tile_code(tile)] for tile in tiles), tile_set(laid)))
    # The oldest choice is often the opening, which says the most.
    del rows[MOST_CLUES - 1 : -1]
    for index, row in enumerate(reversed(rows)):
        clues["of"][seat, index] = row
    clues["counts"][seat] = len(rows)
    clues["seats"] |= bool(rows) << seat


def _ends(board: Board, train: TrainId, seat: int) -> int:
    return sum(one_end(end.number) for _, end in places([board.train(train)], seat))
