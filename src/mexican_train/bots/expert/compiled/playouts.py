"""Listing the choices of one decision, and playing them out. The expert calls the entry points here.

A *choice* is a row of moves, closed by `NONE`: one move, or a whole opening. Of `states`, the first is the
position, as `seen_from` gives it, and the rest are scratch space.
"""

from typing import Annotated

import numpy as np

from ....kernel.bits import (
    NONE,
    NUMBERS,
    Chances,
    add_tile,
    bits_below,
    has,
    is_reserved,
    mixed,
    second_number,
    slot_of,
    tile_of,
)
from ....kernel.jit import Floats, Ints, Structs, compiled, copy_struct, entry_point
from ....kernel.state import MOVES, TILES, RoundState, score
from ....kernel.turns import in_opening, is_over, legal_moves, settle
from .deals import fill, resample
from .network import Network
from .plans import NEVER_ENOUGH, Plans, search
from .players import act, lay, planning_move, play_out, predict_after_turn

CHOICE_LENGTH = TILES + 2
MOST_POSITIONS = 12_000
GOES_OUT = -1e6
"""The cost given to going out, so that it is never overlooked."""
_SEEN = 2**14
_JUMP_EVERY = 150
_FEW_TILES = 9
"""With more tiles left than this, the most promising move is tried first."""
_HOPELESS = 80
"""An opening that leaves this many more points than another is not shown to the network."""


class Tree:
    """Scratch space for the walk through an opening's positions."""

    moves: Annotated[Ints, np.int64, CHOICE_LENGTH, MOVES]
    untried: Annotated[Ints, np.int64, CHOICE_LENGTH]
    seen: Annotated[Ints, np.int64, _SEEN]


@compiled
def find_choices(
    states: Structs,
    tree: Tree,
    plans: Plans,
    network: Network,
    guide: Ints,
    positions: int,
    choices: Ints,
    costs: Floats,
) -> None:
    """Keep in `choices` those from `states[0]` that the network likes best. Unused rows cost infinity.

    It walks through at most `positions` different positions, which is all of them for most hands, beginning
    along the choice `guide`. When they look too many, it jumps back now and then, so as to vary more than
    one choice's ending. `tree` must be zeroed, and there must be two more states than tiles in the hand.
    """
    seat, depth, least_left = states[0].seat, 0, 2**20
    guided = fresh = True
    jump_at = positions - positions // 4
    for row in range(len(costs)):
        costs[row] = np.inf
    while depth >= 0 and positions:
        if positions <= jump_at and not fresh:
            depth, jump_at = slot_of(mixed(2**20, positions), 2**16) % (depth + 1), positions - _JUMP_EVERY
        moves = tree.moves[depth]
        if fresh:
            total = tree.untried[depth] = legal_moves(states[depth], moves)
            guided &= guide[depth] != NONE
            first = guide[depth] if guided else NONE
            if not guided and total > 1 and states[depth].sizes[seat] > _FEW_TILES:
                first = planning_move(states[depth], plans)
            for index in range(total):
                if moves[index] == first:
                    moves[index], moves[total - 1] = moves[total - 1], moves[index]
        fresh = False
        if not tree.untried[depth]:
            depth -= 1
            continue
        tree.untried[depth] -= 1
        state = states[depth + 1]
        copy_struct(state, states[depth])
        act(state, moves[tree.untried[depth]])
        plans.work += 12
        if not _is_new(tree, state, seat):
            continue
        positions -= 1
        if in_opening(state):
            depth, fresh = depth + 1, True
            continue

        guided, left = False, score(state, seat)
        least_left = min(least_left, left)
        if depth and left > least_left + _HOPELESS:
            continue
        cost = GOES_OUT if has(state.gone_out, seat) else predict_after_turn(state, seat, plans, network)
        worst = 0
        for row in range(len(costs)):
            worst = row if costs[row] > costs[worst] else worst
        if cost < costs[worst]:
            costs[worst], choices[worst, depth + 1] = cost, NONE
            for at in range(depth + 1):
                choices[worst, at] = tree.moves[at, tree.untried[at]]


@compiled
def _is_new(tree: Tree, state: RoundState, seat: int) -> bool:
    """Note a position by what matters in it: not the tile under an end, nor how one ended the round."""
    key = mixed(mixed(mixed(mixed(2**28, state.opening), state.extra), state.seat), state.marked)
    for number in range(state.top + 1):
        key = mixed(key, state.hands[seat, number])
    for train in range(state.players + 1):
        ends = 0
        for place in range(state.end_count[train]):
            end = state.ends[train, place]
            ends += mixed(mixed(2**10, second_number(end) + NUMBERS * is_reserved(end)), 0)
        key = mixed(key, ends)
    key = 1 if is_over(state) and has(state.gone_out, seat) else key
    at = slot_of(key, _SEEN)
    while tree.seen[at] and tree.seen[at] != key:
        at = (at + 1) % _SEEN
    is_new: bool = tree.seen[at] != key
    tree.seen[at] = key
    return is_new


@entry_point
def list_choices(
    states: Structs,
    planners: Structs,
    networks: Structs,
    trees: Structs,
    guide: Ints,
    choices: Ints,
    costs: Floats,
) -> None:
    """Fill `choices` with the network's favourites, as `find_choices` does."""
    state = states[1]
    copy_struct(state, states[0])
    # Whether the round is blocked is not the seat's to know.
    for rival in range(state.players):
        state.numbers[rival] |= (rival != state.seat) * bits_below(NUMBERS)
    settle(state)
    find_choices(states[1:], trees[0], planners[0], networks[0], guide, MOST_POSITIONS, choices, costs)


@entry_point
def play_choices(
    states: Structs,
    planners: Structs,
    networks: Structs,
    hiddens: Structs,
    chances: Chances,
    moves: Ints,
    choices: Ints,
    sweeps: int,
    work: int,
    decay: float,
    scores: Ints,
    luck: Floats,
) -> int:
    """Play every choice out on each of some sampled deals, into `scores[deal, choice, seat]` and `luck`.

    It stops when `scores` is full or `work` is spent, and says how many deals it played: at least one.
    """
    dealt, state, plans, hidden, seat = states[1], states[2], planners[0], hiddens[0], states[0].seat
    limit = plans.work + work
    for deal in range(len(scores)):
        resample(hidden, plans, chances, sweeps)
        copy_struct(dealt, states[0])
        fill(dealt, hidden, chances)
        settle(dealt)
        for index in range(len(choices)):
            copy_struct(state, dealt)
            plans.work += 3 * lay(state, choices[index])
            luck[deal, index] = play_out(state, seat, decay, states[3], moves, plans, networks[0])
            for player in range(state.players):
                scores[deal, index, player] = score(state, player)
        if plans.work >= limit:
            return deal + 1
    return len(scores)


@entry_point
def sample_deals(hiddens: Structs, planners: Structs, chances: Chances, sweeps: int, deals: Ints) -> None:
    """Move on from deal to deal as `play_choices` does, with a row of `deals` for the tiles of each."""
    hidden = hiddens[0]
    for deal in range(len(deals)):
        resample(hidden, planners[0], chances, sweeps)
        for place in range(hidden.total):
            deals[deal, place] = hidden.tiles[place]


@entry_point
def mark_improvers(states: Structs, planners: Structs, opening: Ints, ends: int, improves: Ints) -> None:
    """Mark each tile with which the set of tiles `opening` would have made a better train from `ends`."""
    state, plans = states[0], planners[0]
    size = worth = 0
    for high in range(state.top + 1):
        for low in range(high + 1):
            size += has(opening[high], low)
            worth += has(opening[high], low) * plans.worth[tile_of(high, low)]
    for high in range(state.top + 1):
        for low in range(high + 1):
            if has(opening[high], low):
                continue
            for number in range(NUMBERS):
                plans.hand[number] = opening[number]
            add_tile(plans.hand, high, low)
            found = 0
            for at in range(search(plans, ends, state.doubles_branch != 0, size + 1, NEVER_ENOUGH)):
                found += plans.worth[plans.steps[at]]
            improves[tile_of(high, low)] = found > worth
