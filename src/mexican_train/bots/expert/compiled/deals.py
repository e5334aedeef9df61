"""Deals of the hidden tiles, sampled by a Metropolis walk that swaps them between their places.

A hand is less likely if a planner who held it would not have made the choices that its player made.
"""

from typing import Annotated

import numpy as np

from ....game.rules import MAX_PLAYERS
from ....kernel.bits import (
    NUMBERS,
    TILE_CODES,
    Chances,
    add_tile,
    below,
    bit,
    bit_if,
    first_number,
    has,
    highest,
    members,
    remove_tile,
    second_number,
    tile_of,
)
from ....kernel.jit import Floats, Ints, compiled, inlined
from ....kernel.state import TILES, RoundState, give
from .plans import NEVER_ENOUGH, Plans, one_end, search

OPENED, BUILT, SHED = range(3)
"""The kinds of choice: a whole opening, a tile on the player's own train, and a tile elsewhere."""
MOST_CLUES = 12
"""For one seat."""
MOST_MISFITS = 2
"""A player who has made so many other choices than a planner's is no planner, so more count for nothing."""
_FOLLOWED = 2**16
"""More than any tile is worth."""


class Clue:
    """One choice. The hand at the time was the hand now and `laid`, less the tiles drawn since."""

    kind: int
    ends: int
    """Those of the opening's train, or else of the player's own."""
    shared: int
    """The numbers elsewhere on which a planner would have shed a spare tile."""
    step: int
    """The tile, if only one was laid."""
    worth: int
    """Of all that was laid, as `Plans.worth` counts."""
    draws_since: int
    laid: Annotated[Ints, np.int64, NUMBERS]
    """What the player has laid from then on."""


class Clues:
    forks: int
    seats: int
    """Those that have any."""
    counts: Annotated[Ints, np.int64, MAX_PLAYERS]
    of: Annotated[Ints, Clue, MAX_PLAYERS, MOST_CLUES]
    hand: Annotated[Ints, np.int64, NUMBERS]
    """The hand to be tried."""
    drawn: Annotated[Ints, np.int64, TILES]
    """The tiles that its player drew, the newest first."""
    held: Annotated[Ints, np.int64, NUMBERS]
    """What it was at the time of one clue."""


@compiled
def count_misfits(clues: Clues, seat: int, plans: Plans, most: int) -> int:
    """How many of the seat's choices a planner with `clues.hand` would not have made, up to `most`."""
    misfits = index = 0
    while index < clues.counts[seat] and misfits < most:
        misfits += not _fits(clues, clues.of[seat, index], plans)
        index += 1
    return misfits


@inlined
def _fits(clues: Clues, clue: Clue, plans: Plans) -> bool:
    _restore_hand(clues, clue, plans)
    if clue.kind == OPENED:
        return _take_best_train(plans, clue.ends, clues.forks, clue.worth + 1) <= clue.worth

    best = _take_best_train(plans, clue.ends, clues.forks, NEVER_ENOUGH)
    most = _highest_priority(clues, clue, plans)
    number, other = first_number(clue.step), second_number(clue.step)
    if most:
        was_spare = has(plans.hand[number], other) != 0
        return clue.kind == SHED and was_spare and most == _shedding_priority(clues, plans, number, other)
    if clue.kind == SHED:
        return True

    # A train can often be laid in several orders, so ask only that the tile cost it nothing.
    _restore_hand(clues, clue, plans)
    remove_tile(plans.hand, number, other)
    ends = clue.ends - one_end(number) + one_end(other) * (1 + (clues.forks and number == other))
    return clue.worth + _take_best_train(plans, ends, clues.forks, best - clue.worth) >= best


@inlined
def _restore_hand(clues: Clues, clue: Clue, plans: Plans) -> None:
    plans.work += 4
    for number in range(NUMBERS):
        clues.held[number] = clues.hand[number] | clue.laid[number]
    for at in range(clue.draws_since):
        remove_tile(clues.held, first_number(clues.drawn[at]), second_number(clues.drawn[at]))
    for number in range(NUMBERS):
        plans.hand[number] = clues.held[number]


@inlined
def _highest_priority(clues: Clues, clue: Clue, plans: Plans) -> int:
    """Among the spare tiles, in `plans.hand`, that could have been shed. 0 if there are none."""
    spare, most = plans.hand, 0
    for number in members(clue.shared):
        if spare[number]:
            most = max(most, _shedding_priority(clues, plans, number, highest(spare[number])))
        if has(spare[number], number):
            most = max(most, _shedding_priority(clues, plans, number, number))
    return most


@inlined
def _shedding_priority(clues: Clues, plans: Plans, number: int, other: int) -> int:
    """A double that the hand can follow comes first, and then the heaviest tile."""
    followed = number == other and clues.held[number] != bit(number)
    priority: int = followed * _FOLLOWED + plans.worth[tile_of(number, other)]
    return priority


@compiled
def _take_best_train(plans: Plans, ends: int, forks: int, enough: int) -> int:
    """Say what the best train of `plans.hand` is worth, and leave only the spare tiles there."""
    worth = 0
    for at in range(search(plans, ends, forks != 0, TILES, enough)):
        worth += plans.worth[plans.steps[at]]
        remove_tile(plans.hand, first_number(plans.steps[at]), second_number(plans.steps[at]))
    return worth


_FINE = 2**24
YARD = MAX_PLAYERS


class Hidden:
    """A place for each tile whose way is unknown: first those of each rival, then the yard's.

    A rival has a place for each draw, the newest first, and then those of the deal. A tile on the table has
    a place too if it may have been drawn, since that decides which of the hidden tiles were.

    A deal is as likely as the product of `odds[group[place], tiles[place]]` over the places,
    times `misfit_odds` for each clue that it does not fit.
    """

    in_hands: int
    total: int
    owner: Annotated[Ints, np.int64, TILES]
    """A seat, or `YARD`."""
    group: Annotated[Ints, np.int64, TILES]
    tiles: Annotated[Ints, np.int64, TILES]
    """The current deal. It must begin as a possible one, and then stays so."""
    odds: Annotated[Floats, np.float32, TILES + 1, TILE_CODES]
    is_laid: Annotated[Ints, np.uint8, TILE_CODES]
    clues: Clues
    misfit_odds: float
    misfits: Annotated[Ints, np.int64, MAX_PLAYERS]
    """Of each seat's hand in the current deal."""
    new_misfits: Annotated[Ints, np.int64, MAX_PLAYERS]


@inlined
def _odds(hidden: Hidden, place: int, tile_at: int) -> float:
    return float(hidden.odds[hidden.group[place], hidden.tiles[tile_at]])


@compiled
def resample(hidden: Hidden, plans: Plans, chances: Chances, sweeps: int) -> None:
    """Offer each tile in a hand `sweeps` swaps. One must pass the tiles' odds, and then the slower clues."""
    tiles = hidden.tiles
    plans.work += sweeps * hidden.in_hands
    for _ in range(sweeps):
        for one in range(hidden.in_hands):
            other = below(chances, 0, hidden.total)
            before = _odds(hidden, one, one) * _odds(hidden, other, other)
            after = _odds(hidden, one, other) * _odds(hidden, other, one)
            if after * _FINE > before * below(chances, 0, _FINE):
                tiles[one], tiles[other] = tiles[other], tiles[one]
                matters = hidden.group[one] != hidden.group[other]
                seats = bit_if(matters, hidden.owner[one]) | bit_if(matters, hidden.owner[other])
                if not _clues_allow(hidden, plans, chances, seats):
                    tiles[one], tiles[other] = tiles[other], tiles[one]
    # With no yard, swaps alone may not reach every deal: pass tiles round three places too.
    for one in range(hidden.in_hands if hidden.in_hands == hidden.total else 0):
        other, third = below(chances, 0, hidden.total), below(chances, 0, hidden.total)
        before = _odds(hidden, one, one) * _odds(hidden, other, other) * _odds(hidden, third, third)
        after = _odds(hidden, one, other) * _odds(hidden, other, third) * _odds(hidden, third, one)
        if one != other != third != one and after * _FINE > before * below(chances, 0, _FINE):
            tiles[one], tiles[other], tiles[third] = tiles[other], tiles[third], tiles[one]
            seats = bit(hidden.owner[one]) | bit(hidden.owner[other]) | bit(hidden.owner[third])
            if not _clues_allow(hidden, plans, chances, seats):
                tiles[other], tiles[third], tiles[one] = tiles[one], tiles[other], tiles[third]


@compiled
def _clues_allow(hidden: Hidden, plans: Plans, chances: Chances, seats: int) -> bool:
    """Whether to keep the new hands of `seats`. Each clue more that one does not fit has `misfit_odds`."""
    seats &= hidden.clues.seats
    for seat in members(seats):
        _take_hand(hidden, seat)
        allowed = hidden.misfits[seat]
        while allowed < MOST_MISFITS and below(chances, 0, _FINE) < hidden.misfit_odds * _FINE:
            allowed += 1
        hidden.new_misfits[seat] = count_misfits(hidden.clues, seat, plans, min(allowed + 1, MOST_MISFITS))
        if hidden.new_misfits[seat] > allowed:
            return False
    for seat in members(seats):
        hidden.misfits[seat] = hidden.new_misfits[seat]
    return True


@inlined
def _take_hand(hidden: Hidden, seat: int) -> None:
    """Give the clues the seat's tiles in the current deal."""
    clues, taken = hidden.clues, 0
    for number in range(NUMBERS):
        clues.hand[number] = 0
    for place in range(hidden.in_hands):
        if hidden.owner[place] == seat:
            tile = clues.drawn[taken] = hidden.tiles[place]
            taken += 1
            if not hidden.is_laid[tile]:
                add_tile(clues.hand, first_number(tile), second_number(tile))


@compiled
def fill(state: RoundState, hidden: Hidden, chances: Chances) -> None:
    """Put the current deal in a state that has only one seat's hand."""
    for place in range(hidden.in_hands):
        if not hidden.is_laid[hidden.tiles[place]]:
            state.sizes[hidden.owner[place]] -= 1
            give(state, hidden.owner[place], hidden.tiles[place])
    for at in range(hidden.total - hidden.in_hands if state.uses_yard else 0):
        other = below(chances, 0, at + 1)
        state.yard[at] = state.yard[other]
        state.yard[other] = hidden.tiles[hidden.in_hands + at]
