"""`play_out` in the kernel: the random walk of `bots.sampling`, and playouts on the deals that it visits."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from ...game.actions import Action
from ...game.view import View
from ...kernel.bits import NONE, TILE_CODES, Chances, below, mixed
from ...kernel.jit import Ints, Structs, copy_struct, entry_point, inlined, structs
from ...kernel.state import MOVES, TILES, RoundState, give, score
from ...kernel.turns import apply, is_over, settle
from ...kernel.views import seen_from, tile_code, to_move
from ..sampling import CHAINS, MOST_MOVES_A_TILE, Evidence, Walk, listed_places
from . import BOTS
from .players import bot_move, new_planners

_CHAINS = CHAINS // 2
"""Fewer than `Walk` needs, since the deal before was already a fair one."""
_BATCH = 256
"""The deals of one call to the kernel. Between calls, Python can act on Ctrl-C."""


class _Deal:
    tiles: Annotated[Ints, np.uint8, TILES]
    """The code of the tile in each place."""


class _Walker:
    deal: _Deal
    trial: _Deal
    gap_count: int
    gaps: Annotated[Ints, np.uint8, TILES]
    choice_counts: Annotated[Ints, np.uint8, TILE_CODES]
    choices: Annotated[Ints, np.uint8, TILE_CODES, TILES]
    """For each tile, the places that it can have."""


def scores_of(
    view: View,
    actions: Sequence[Action],
    deals: int,
    policy: str,
    evidence: Evidence,
    walk: Walk,
    chance: Random,
) -> NDArray[np.int64]:
    """The scores by action, deal and seat."""
    states, first_moves = (
        np.repeat(seen_from(view), 3),
        np.array([to_move(a, view) for a in actions], np.int64),
    )
    owners = np.array([NONE if seat is None else seat for seat, _ in evidence.places], np.int64)
    hidden = np.zeros(TILE_CODES, np.bool_)
    hidden[[tile_code(tile) for tile in evidence.hidden]] = True
    bot, planners = BOTS.index(policy), new_planners() if policy == "planner" else None
    moves, chances = np.empty(MOVES, np.int64), np.empty(view.players, np.uint64)
    scores, done = np.empty((deals, len(actions), view.players), np.int64), 0
    table = states, owners, hidden, bot, planners, moves, chances
    for batch in sampled_deals(evidence, walk, deals, chance):
        _play_deals(*table, batch, first_moves, chance.getrandbits(62), scores[done : done + len(batch)])
        done += len(batch)
    return np.ascontiguousarray(scores.swapaxes(0, 1))


def sampled_deals(evidence: Evidence, walk: Walk, deals: int, chance: Random) -> Iterator[NDArray[np.uint8]]:
    """Batches of deals, each a row with the code of the tile in each place."""
    walkers, places = structs(_Walker), len(evidence.places)
    walker = walkers[0]
    walker["gap_count"], walker["gaps"][: len(walk.gaps)] = len(walk.gaps), walk.gaps
    counts, choices = walker["choice_counts"], walker["choices"].data.cast("B")
    for tile, listed in walk.choices.items():
        code = tile_code(tile)
        counts[code], choices[code * TILES : code * TILES + len(listed)] = len(listed), bytes(listed)
    escapes = np.zeros((len(evidence.escapes), TILE_CODES, places), np.bool_)
    for rows, escape in zip(escapes, evidence.escapes, strict=True):
        for tile, mask in escape.items():
            rows[tile_code(tile), listed_places(mask)] = True
    walker["deal"]["tiles"][:places] = [tile_code(tile) for tile in walk.deal(chance)]
    chances = np.array([chance.getrandbits(64)], np.uint64)
    for start in range(0, deals, _BATCH):
        batch = np.empty((min(_BATCH, deals - start), places), np.uint8)
        _walk(walkers, escapes, chances, batch)
        yield batch


@entry_point
def _walk(walkers: Structs, escapes: Ints, chances: Chances, deals: Ints) -> None:
    """As `Walk.deal`, but each deal goes on from the one before."""
    walker = walkers[0]
    for row in range(len(deals)):
        for _ in range(_CHAINS if walker.gap_count else 0):
            copy_struct(walker.trial, walker.deal)
            if _chain(walker, chances) and _meets_all(walker.trial, escapes):
                copy_struct(walker.deal, walker.trial)
        for place in range(deals.shape[1]):
            deals[row, place] = walker.deal.tiles[place]


@inlined
def _chain(walker: _Walker, chances: Chances) -> bool:
    """`Walk._chain`, on `walker.trial`. False if the chain grew too long to close."""
    tiles, gap = walker.trial.tiles, walker.gaps[below(chances, 0, walker.gap_count)]
    tile = tiles[gap]
    for _ in range(MOST_MOVES_A_TILE * walker.gap_count):
        place = walker.choices[tile, np.uint8(below(chances, 0, walker.choice_counts[tile]))]
        tiles[place], tile = tile, tiles[place]
        if place == gap:
            return True
    return False


@inlined
def _meets_all(deal: _Deal, escapes: Ints) -> bool:
    for at in range(len(escapes)):
        met = False
        for place in range(escapes.shape[2]):
            met |= escapes[at, deal.tiles[place], place]
        if not met:
            return False
    return True


@entry_point
def _play_deals(
    states: Structs,
    owners: Ints,
    hidden: Ints,
    bot: int,
    planners: Structs | None,
    moves: Ints,
    chances: Chances,
    deals: Ints,
    first_moves: Ints,
    seed: int,
    scores: Ints,
) -> None:
    """`states[0]` is what the view shows, and the other two are scratch space."""
    dealt, state = states[1], states[2]
    for row in range(len(deals)):
        copy_struct(dealt, states[0])
        _fill(dealt, deals[row], owners, hidden)
        for index in range(len(first_moves)):
            copy_struct(state, dealt)
            # Every action meets the same random choices too.
            for seat in range(state.players):
                chances[seat] = mixed(mixed(seed + row, 0), seat)
            move = first_moves[index]
            while True:
                apply(state, move)
                if is_over(state):
                    break
                move = bot_move(state, bot, moves, chances, planners)
            for seat in range(state.players):
                scores[row, index, seat] = score(state, seat)


@inlined
def _fill(state: RoundState, deal: Ints, owners: Ints, hidden: Ints) -> None:
    """Put the hidden tiles of `deal` in a state that has only their counts."""
    in_yard = 0
    for place in range(len(deal)):
        tile, seat = deal[place], owners[place]
        if seat == NONE:
            state.yard[in_yard] = tile
            in_yard += 1
        elif hidden[tile]:
            state.sizes[seat] -= 1
            give(state, seat, tile)
    settle(state)
