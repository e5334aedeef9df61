"""Rules 7 to 13: what the player to act may do, and what follows.

Everything here takes the public board and one hand, so a seat can look ahead from its own view.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from .actions import MEXICAN, Action, Draw, End, Play, TrainId
from .board import Board, Event, Turn
from .tiles import Tile
from .trains import OpenEnd, Train

Place = tuple[TrainId, OpenEnd]


class Duty(Enum):
    """The rule that settles where the next tile goes."""

    COVER = "cover"
    OPENING = "opening"
    AFTER_OPENING_DOUBLE = "after_opening_double"
    OWN_TRAIN = "own_train"
    ANY_OPEN_TRAIN = "any_open_train"
    NOTHING_FITS = "nothing_fits"


IN_OPENING = (Duty.OPENING, Duty.AFTER_OPENING_DOUBLE)


class Options(NamedTuple):
    duty: Duty
    legal: tuple[Action, ...]
    lacked: frozenset[int]
    """The numbers of the ends that would have come first, had the hand fitted them."""


def options(board: Board, hand: Sequence[Tile]) -> Options:
    """What the player to act may do. Plays go by train, then by end, then in the hand's order."""
    turn = board.turn
    if turn.opening is not None and not turn.extra:
        plays = _plays(turn.seat, hand, places([board.train(turn.opening)], turn.seat))
        return Options(Duty.OPENING, (*plays, End(turn.seat)), frozenset())

    lacked: frozenset[int] = frozenset()
    for duty, where in _precedence(board):
        if plays := _plays(turn.seat, hand, where):
            return Options(duty, plays, lacked)
        lacked |= {end.number for _, end in where}
    must_draw = board.can_be_drawn_from() and not turn.drew
    return Options(Duty.NOTHING_FITS, (Draw(turn.seat) if must_draw else End(turn.seat),), lacked)


def _precedence(board: Board) -> Iterable[tuple[Duty, list[Place]]]:
    """Groups of ends. The tile must go in the first group that the hand fits."""
    turn, seat = board.turn, board.turn.seat
    if turn.opening is not None:
        yield Duty.AFTER_OPENING_DOUBLE, places([board.train(turn.opening)], seat)
    if board.to_cover is not None:
        yield Duty.COVER, reachable(board, seat)
        return
    if board.rules.choice == "own-first":
        own = [board.train(seat)]
        if _is_starters_first_tile(board):
            own.append(board.train(MEXICAN))
        yield Duty.OWN_TRAIN, places(own, seat)
    yield Duty.ANY_OPEN_TRAIN, reachable(board, seat)


def reachable(board: Board, seat: int) -> list[Place]:
    """Every end on which `seat` could lay a tile, leaving aside which comes first."""
    if board.to_cover is not None:
        train, double = board.to_cover
        return [(train, OpenEnd(double, double.high))]
    return places([train for train in board.trains if train.is_open_to(seat)], seat)


def places(trains: Iterable[Train], seat: int) -> list[Place]:
    """The ends of these trains that `seat` may use. A double's two ends count as one place."""
    found: list[Place] = []
    for train in trains:
        last = None
        for end in train.ends:
            if end.on != last and end.usable_by(seat):
                found.append((train.owner, end))
                last = end.on
    return found


def _plays(seat: int, hand: Sequence[Tile], where: list[Place]) -> tuple[Play, ...]:
    return tuple(
        Play(seat, tile, train, end.on) for train, end in where for tile in hand if end.number in tile
    )


def _is_starters_first_tile(board: Board) -> bool:
    return board.turn.first and board.turn.seat == board.starter


def advance(board: Board, allowed: Options, action: Action) -> Board:
    """The board after `action`, which must be one of `allowed.legal`."""
    seat = action.seat
    was_marked = board.trains[seat].marked
    passed = isinstance(action, End) and allowed.duty is Duty.NOTHING_FITS
    turn: Turn | None = None
    if isinstance(action, Play):
        marked = _marked_after(board, allowed.duty, action)
        turn = _turn_after(board, allowed.duty, action)
        board = _with_tile(board, action)
    elif isinstance(action, Draw):
        marked = was_marked
        # Having to draw shows that nothing fitted, so any opening is over.
        turn = board.turn._replace(drew=True, opening=None)
        board = board._replace(hand_sizes=_added(board.hand_sizes, seat, 1), yard_size=board.yard_size - 1)
    else:
        marked = was_marked or passed

    trains = board.trains
    if marked != was_marked:
        trains = (*trains[:seat], trains[seat]._replace(marked=marked), *trains[seat + 1 :])
    event = Event(action, passed, None if marked == was_marked else marked, allowed.lacked, turn is None)
    board = board._replace(trains=trains, history=(*board.history, event), turn=turn or board.turn)
    return board if turn else board.turn_of((seat + 1) % board.players)


def _marked_after(board: Board, duty: Duty, play: Play) -> bool:
    if play.train == play.seat:
        return False
    own_train_failed = duty is Duty.ANY_OPEN_TRAIN and board.rules.choice == "own-first"
    return own_train_failed or board.trains[play.seat].marked


def _turn_after(board: Board, duty: Duty, play: Play) -> Turn | None:
    """The same player's turn going on, or None if this tile ends it."""
    begins_opening = (
        board.turn.first
        and board.grants_long_opening(play.seat)
        and (board.rules.choice == "own-first" or play.train == play.seat)
    )
    if begins_opening or duty in IN_OPENING:
        return Turn(play.seat, opening=play.train, extra=play.tile.is_double)
    return Turn(play.seat, extra=True) if play.tile.is_double else None


def _with_tile(board: Board, play: Play) -> Board:
    trains = tuple(
        train.extended(play, board.rules) if train.owner == play.train else train for train in board.trains
    )
    to_cover = None
    if play.tile.is_double and board.rules.doubles == "cover":
        # Besides the double, its number is on `set` tiles; with all of them laid the duty lapses.
        covers_laid = sum(play.tile.high in tile for tile in board.laid())
        to_cover = (play.train, play.tile) if covers_laid < board.rules.set else None
    return board._replace(
        trains=trains, to_cover=to_cover, hand_sizes=_added(board.hand_sizes, play.seat, -1)
    )


def _added(sizes: tuple[int, ...], seat: int, change: int) -> tuple[int, ...]:
    return (*sizes[:seat], sizes[seat] + change, *sizes[seat + 1 :])
