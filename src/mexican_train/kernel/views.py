"""From the views and actions of `game/` to the kernel's states and moves, and back."""

from collections.abc import Iterable

from ..game.actions import MEXICAN, Action, Draw, End, Play, TrainId
from ..game.tiles import Tile
from ..game.view import View
from .bits import DRAW, END, NONE, NUMBERS, add_tile, bit, bit_if, move_of, parts_of, reserved, tile_of
from .jit import Structs
from .state import new_states


def seen_from(view: View) -> Structs:
    """One state with all that `view` shows. The other hands and the yard have sizes, but no tiles."""
    board, turn = view.board, view.board.turn
    states = new_states(view.rules, view.players)
    state = states[0]
    for name, value in {
        "starter": board.starter,
        "seat": turn.seat,
        "first": turn.first,
        "within_first": turn.within_first,
        "opening": NONE if turn.opening is None else train_index(turn.opening, view),
        "extra": turn.extra,
        "drew": turn.drew,
        "unopened": mask_of(board.unopened),
        "gone_out": mask_of(board.gone_out),
        "marked": mask_of(index for index, train in enumerate(view.trains) if train.marked),
        "started": mask_of(index for index, train in enumerate(view.trains) if train.plays),
        "to_cover": NONE if board.to_cover is None else train_index(board.to_cover[0], view),
        "waiting_count": len(board.waiting),
        "yard_end": view.yard_size,
        "laid": tile_set(board.laid()),
    }.items():
        state[name] = value
    state["sizes"][: view.players] = view.hand_sizes
    state["waiting"][: len(board.waiting)] = [train_index(train, view) for train, _ in board.waiting]
    for index, train in enumerate(view.trains):
        state["end_count"][index] = len(train.ends)
        for place, end in enumerate(train.ends):
            code, is_free = tile_of(end.on.other(end.number), end.number), end.reserved_for is None
            state["ends"][index, place] = code if is_free else reserved(code)
            state["free" if is_free else "reserved"][index] |= bit(end.number)
        for play in train.plays:
            state["doubled"][play.seat] |= bit_if(play.tile.is_double, play.tile.high)
    if view.seat is not None:
        state["hands"][view.seat] = tile_set(view.hand)
        state["numbers"][view.seat] = mask_of(number for tile in view.hand for number in tile)
    return states


def train_index(train: TrainId, view: View) -> int:
    return view.players if train == MEXICAN else train


def mask_of(indices: Iterable[int]) -> int:
    return sum(map(bit, set(indices)))


def tile_code(tile: Tile) -> int:
    return tile_of(tile.high, tile.low)


def tile_set(tiles: Iterable[Tile]) -> list[int]:
    rows = [0] * NUMBERS
    for high, low in tiles:
        add_tile(rows, high, low)
    return rows


def to_move(action: Action, view: View) -> int:
    """The move for an action that is legal on the board of `view`."""
    if not isinstance(action, Play):
        return DRAW if isinstance(action, Draw) else END
    ends = view.train(action.train).ends
    place = next(at for at, end in enumerate(ends) if end.on == action.on and end.usable_by(action.seat))
    return move_of(train_index(action.train, view), place, action.tile.other(ends[place].number))


def to_action(move: int, view: View) -> Action:
    seat = view.board.turn.seat
    if move in (DRAW, END):
        return Draw(seat) if move == DRAW else End(seat)
    index, place, number = parts_of(move)
    train = view.trains[index]
    return Play(seat, Tile(train.ends[place].number, number), train.owner, train.ends[place].on)
