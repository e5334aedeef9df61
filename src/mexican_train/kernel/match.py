"""Between rounds: the shuffle, the deal and the engine (rules 1 to 5), and the standings (rule 17)."""

from typing import Annotated

import numpy as np

from ..game.rules import MAX_PLAYERS
from .bits import (
    NONE,
    NUMBERS,
    Chances,
    bit,
    bit_if,
    bits_below,
    first_number,
    has,
    second_number,
    shuffle,
    tile_of,
)
from .jit import Ints, compiled, inlined
from .state import RoundState, give, score, take
from .turns import begin_turn, settle


@compiled
def deal(state: RoundState, index: int, chances: Chances, which: int) -> None:
    """Begin the round `index`, shuffled by the generator `which`."""
    players, yard = state.players, state.yard
    _shuffle(state, chances, which)
    engine, engine_at = state.engines[index], 0
    # The search for the engine stops with the lap that deals the tile at `engine_at`.
    if state.highest_engine:
        while first_number(yard[engine_at]) != second_number(yard[engine_at]):
            engine_at += 1
    else:
        while yard[engine_at] != tile_of(engine, engine):
            engine_at += 1
    if state.set_aside:
        state.yard_end -= 1
        for at in range(engine_at, state.yard_end):
            yard[at] = yard[at + 1]
        engine_at = NONE

    _clear_hands(state)
    state.starter = first = index % players
    dealt = 0
    for seat in range(players):
        for at in range(dealt, dealt + state.deal_size):
            give(state, seat, yard[at])
        dealt += state.deal_size
    while dealt <= engine_at:
        for offset in range(min(players, state.yard_end - dealt)):
            give(state, (first + offset) % players, yard[dealt])
            dealt += 1
    state.yard_top = dealt
    _lay_engine(state, _highest_double_dealt(state) if state.highest_engine else engine)
    begin_turn(state, state.starter)
    settle(state)


@inlined
def _shuffle(state: RoundState, chances: Chances, which: int) -> None:
    yard, size = state.yard, 0
    for high in range(state.top + 1):
        for low in range(high + 1):
            yard[size] = tile_of(high, low)
            size += 1
    shuffle(chances, which, yard, size, state.swaps)
    state.yard_end = size


@inlined
def _clear_hands(state: RoundState) -> None:
    for seat in range(state.players):
        state.sizes[seat] = state.numbers[seat] = state.doubled[seat] = 0
        for number in range(NUMBERS):
            state.hands[seat, number] = 0


@inlined
def _highest_double_dealt(state: RoundState) -> int:
    found = 0
    for at in range(state.yard_top):
        if first_number(state.yard[at]) == second_number(state.yard[at]):
            found = max(found, first_number(state.yard[at]))
    return found


@inlined
def _lay_engine(state: RoundState, engine: int) -> None:
    for seat in range(state.players):
        if has(state.hands[seat, engine], engine):
            state.starter = seat
            take(state, seat, engine, engine)
    for number in range(NUMBERS):
        state.laid[number] = 0
    state.laid[engine] = bit(engine)
    for train in range(state.players + 1):
        state.ends[train, 0], state.end_count[train] = tile_of(engine, engine), 1
        state.free[train], state.reserved[train] = bit(engine), 0
    state.marked = state.started = state.waiting_count = 0
    state.unopened = bits_below(state.players)
    state.gone_out = bit_if(state.sizes[state.starter] == 0, state.starter)


class Standings:
    """The scores of the finished rounds, as in `game.scoring`."""

    totals: Annotated[Ints, np.int32, MAX_PLAYERS]
    zero_rounds: Annotated[Ints, np.int32, MAX_PLAYERS]
    lowest_score: Annotated[Ints, np.int32, MAX_PLAYERS]
    """Each seat's lowest score above zero, or 0 if it has none."""


@inlined
def add_round(standings: Standings, state: RoundState) -> None:
    for seat in range(state.players):
        points, lowest = score(state, seat), standings.lowest_score[seat]
        standings.totals[seat] += points
        standings.zero_rounds[seat] += points == 0
        if lowest == 0 or 0 < points < lowest:
            standings.lowest_score[seat] = points


@inlined
def leaders(standings: Standings, players: int, ties_shared: int) -> int:
    """The seats in first place."""
    found, best = 0, _standing(standings, 0, ties_shared)
    for seat in range(players):
        standing = _standing(standings, seat, ties_shared)
        if standing < best:
            found, best = bit(seat), standing
        elif standing == best:
            found |= bit(seat)
    return found


@inlined
def _standing(standings: Standings, seat: int, ties_shared: int) -> tuple[int, int, int]:
    breaks_ties = 1 - ties_shared
    return (
        standings.totals[seat],
        -standings.zero_rounds[seat] * breaks_ties,
        standings.lowest_score[seat] * breaks_ties,
    )
