"""Rules 7 to 15, as in `game.turns` and `game.round`. The differential tests hold the two equal."""

from .bits import (
    DRAW,
    END,
    NONE,
    add_tile,
    bit,
    bit_if,
    bits_below,
    count,
    free_and_reserved,
    has,
    highest,
    lowest,
    members,
    move_of,
    parts_of,
    reserved,
    second_number,
    shown_by,
    tile_of,
    tile_under,
    without_lowest,
)
from .jit import Ints, compiled, inlined
from .state import RoundState, can_be_drawn_from, give, may_use, open_trains, reachable, take, usable

# The duties of `game.turns`, and the two ways in which a round ends.
COVER, OPENING, AFTER_OPENING_DOUBLE, OWN_TRAIN, ANY_OPEN_TRAIN, NOTHING_FITS, WENT_OUT, BLOCKED = range(8)


@inlined
def is_over(state: RoundState) -> bool:
    return state.duty >= WENT_OUT


@inlined
def in_opening(state: RoundState) -> bool:
    """Whether an opening has begun, and the next move belongs to it."""
    return OPENING <= state.duty <= AFTER_OPENING_DOUBLE


@inlined
def is_opening_play(state: RoundState, train: int) -> bool:
    """Whether a tile laid on `train` now would begin a long opening, or go on with it."""
    if not state.first:
        return in_opening(state)
    granted = state.everyone_opens != 0 or (state.starter_opens != 0 and state.seat == state.starter)
    return granted and (state.own_first != 0 or train == state.seat)


@inlined
def legal_moves(state: RoundState, moves: Ints) -> int:
    """Fill `moves` in the order of `game/`, and say how many there are."""
    total, seat, trains = 0, state.seat, state.targets
    while trains:
        train = lowest(trains)
        trains = without_lowest(trains)
        last = NONE
        for place in range(state.end_count[train]):
            end = state.ends[train, place]
            is_usable = (tile_under(end) != last) & may_use(state, end, seat)
            last = tile_under(end) if is_usable else last
            others = state.hands[seat, second_number(end)] * is_usable
            at, total = total, total + count(others)
            # Three at a time, whether or not there are so many: a loop's end is hard to predict.
            while True:
                for _ in range(3):
                    other = highest(others | 1)
                    others &= ~bit(other)
                    moves[at] = move_of(train, place, other)
                    at += 1
                if not others:
                    break
    if total == 0 or state.duty == OPENING:
        moves[total] = without_a_tile(state)
        total += 1
    return total


@inlined
def without_a_tile(state: RoundState) -> int:
    """The move of a player who lays nothing."""
    if state.duty != NOTHING_FITS:
        return END
    if not state.sizes[state.seat]:
        return DRAW
    return DRAW if can_be_drawn_from(state) and (not state.drew or state.draws_until) else END


@compiled
def apply(state: RoundState, move: int) -> bool:
    """Make a legal move, and say whether it ended the turn."""
    seat, ends_turn = state.seat, move == END
    if move == DRAW:
        give(state, seat, state.yard[state.yard_top])
        state.yard_top += 1
        state.drew, state.opening = 1, NONE
    elif move == END:
        state.marked |= bit_if(state.duty == NOTHING_FITS, seat)
    else:
        ends_turn = _play(state, move)
    if ends_turn:
        begin_turn(state, seat + 1 if seat + 1 < state.players else 0)
    settle(state)
    return ends_turn


@inlined
def begin_turn(state: RoundState, seat: int) -> None:
    """The turn comes round to `seat`. Once someone is out, a lap skips all but first turns."""
    owed = state.unopened
    if state.gone_out and state.finishes_lap:
        owed &= ~state.gone_out
        if owed:
            seat = lowest(owed & ~bits_below(seat) or owed)
    state.seat, state.opening, state.extra, state.drew = seat, NONE, 0, 0
    state.first = state.within_first = 0
    if has(owed, seat) and _to_cover(state) == NONE:
        state.first = state.within_first = 1
        state.unopened ^= bit(seat)


@inlined
def settle(state: RoundState) -> None:
    """Work out whether the round is over, and if not what comes next."""
    state.to_cover = _to_cover(state)
    if state.gone_out and not (state.finishes_lap and state.within_first):
        state.duty = WENT_OUT
    elif state.marked == bits_below(state.players) and _is_blocked(state):
        state.duty = BLOCKED
    else:
        state.duty, state.targets = _duty(state)


@inlined
def _to_cover(state: RoundState) -> int:
    if not state.waiting_count or state.gone_out:
        return NONE
    if state.own_in_first_turn and (state.unopened or state.within_first):
        return NONE
    return NONE if state.covers_later and (state.extra or state.opening != NONE) else state.waiting[0]


@inlined
def _is_blocked(state: RoundState) -> bool:
    """Rule 15, once every train is marked."""
    if can_be_drawn_from(state):
        return False
    for seat in range(state.players):
        if not state.sizes[seat] or state.numbers[seat] & reachable(state, seat):
            return False
    return True


@inlined
def _duty(state: RoundState) -> tuple[int, int]:
    if state.opening != NONE:
        targets = _fitting(state, state.opening)
        if not state.extra:
            return OPENING, targets
        if targets:
            return AFTER_OPENING_DOUBLE, targets
    if state.to_cover != NONE:
        duty, targets = COVER, _fitting(state, state.to_cover)
    else:
        duty, targets = ANY_OPEN_TRAIN, 0
        # Trying every train is quicker than a loop whose length changes from turn to turn.
        for train in members(bits_below(state.players + 1)):
            targets |= _fitting(state, train)
        targets &= open_trains(state, state.seat)
        own = bit(state.seat) | bit_if(state.first & (state.seat == state.starter), state.players)
        if state.own_first and targets & own:
            return OWN_TRAIN, targets & own
    return duty if targets else NOTHING_FITS, targets


@inlined
def _fitting(state: RoundState, train: int) -> int:
    """The bit of `train` if the hand of the seat to act fits it, and otherwise 0."""
    return bit_if(usable(state, train, state.seat) & state.numbers[state.seat] != 0, train)


@inlined
def _play(state: RoundState, move: int) -> bool:
    train, place, other = parts_of(move)
    seat, number = state.seat, second_number(state.ends[train, place])
    is_double = number == other
    if train == seat:
        state.marked &= ~bit(seat)
    elif state.duty == ANY_OPEN_TRAIN:
        state.marked |= bit_if(state.own_first, seat)
    take(state, seat, number, other)
    add_tile(state.laid, number, other)
    state.doubled[seat] |= bit_if(is_double, number)
    _extend(state, train, place, tile_of(number, other), is_double and state.doubles_branch != 0)
    if state.doubles_wait and (is_double or state.waiting_count):
        _note_waiting(state, train, is_double)

    state.opening = train if is_opening_play(state, train) else NONE
    state.first, state.extra, state.drew = 0, is_double, 0
    if not state.sizes[seat]:
        if is_double and state.draws_after_last_double and state.yard_top < state.yard_end:
            return False
        state.gone_out |= bit(seat)
        if state.finishes_lap:
            return True
    return state.opening == NONE and not is_double


@inlined
def _extend(state: RoundState, train: int, place: int, end: int, branches: bool) -> None:
    """Replace the end at `place` with the new tile's, which go last."""
    state.started |= bit(train)
    last = state.end_count[train] - 1
    if not last and not branches:
        # Most trains have one end, and then the masks need no recount.
        state.ends[train, 0], state.free[train], state.reserved[train] = end, bit(second_number(end)), 0
        return
    shown = at = 0
    while at < last:
        other = state.ends[train, at] = state.ends[train, at + (at >= place)]
        shown |= shown_by(other)
        at += 1
    newest = state.ends[train, last] = reserved(end) if branches and state.reserves_both else end
    shown |= shown_by(newest)
    if branches:
        state.ends[train, last + 1], state.end_count[train] = reserved(end), last + 2
        shown |= shown_by(reserved(end))
    state.free[train], state.reserved[train] = free_and_reserved(shown)


@inlined
def _note_waiting(state: RoundState, played_on: int, is_double: bool) -> None:
    """A double waits until a tile is laid on it, or every tile with its number is on the table."""
    state.waiting[state.waiting_count] = played_on
    still = 0
    for at in range(state.waiting_count + is_double):
        train = state.waiting[at]
        if (is_double or train != played_on) and count(state.laid[lowest(state.free[train])]) <= state.top:
            state.waiting[still] = train
            still += 1
    state.waiting_count = still
