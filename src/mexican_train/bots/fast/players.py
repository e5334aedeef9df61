"""The bots `planner`, `greedy` and `random` again, for Numba, and whole matches between them.

The differential tests hold them to the same choices as `bots.planner` and `bots.simple`.
"""

from typing import Annotated

import numpy as np

from ...kernel.bits import (
    NONE,
    NUMBERS,
    Chances,
    below,
    bit,
    first_number,
    has,
    highest,
    lowest,
    move_of,
    parts_of,
    remove_tile,
    second_number,
    tile_under,
    without_lowest,
)
from ...kernel.jit import Ints, Structs, compiled, copy_struct, entry_point, inlined, structs
from ...kernel.match import deal
from ...kernel.state import MOVES, RoundState, may_use, score, tile_score
from ...kernel.turns import BLOCKED, OPENING, apply, is_opening_play, is_over, legal_moves, without_a_tile
from ..planner import BUDGET
from . import BOTS
from .solver.graph import Train, points_in
from .solver.search import Solver, solve

_RANDOM, _PLANNER = BOTS.index("random"), BOTS.index("planner")
_FOLLOWED = 256
"""More than any tile scores."""


class Planner:
    """Scratch space. It carries nothing from one move to the next, so one serves a whole thread."""

    moves: Annotated[Ints, np.int64, MOVES]
    play_count: int
    """How many of the `moves` lay a tile. They come first."""
    solver: Solver


def new_planners() -> Structs:
    return structs(Planner)


@compiled
def planner_move(state: RoundState, planner: Planner) -> int:
    """The planner's move in a round that is not over."""
    seat = state.seat
    planner.play_count = legal_moves(state, planner.moves) - (state.duty == OPENING)
    move: int = planner.moves[0]
    if planner.play_count <= 1:
        return move
    move = _opening_move(state, planner.solver)
    if move != NONE:
        return move

    plan = _plan(state, planner.solver, seat, NONE)
    own_train_fits, shedding = has(state.targets, seat), _shedding_move(state, planner, plan)
    if own_train_fits and (has(state.marked, seat) or shedding == NONE):
        return _first_move(state, seat, plan)
    return shedding if shedding != NONE else _least_stranding_move(state, planner)


@compiled
def _opening_move(state: RoundState, solver: Solver) -> int:
    """The next tile of the opening that sheds most, or `NONE` if no tile would belong to an opening."""
    best, most, trains = NONE, 0, state.targets
    while trains:
        train = lowest(trains)
        trains = without_lowest(trains)
        if is_opening_play(state, train):
            plan = _plan(state, solver, train, NONE)
            merit = 2 * plan.worth + (train == state.seat)
            if merit > most:
                best, most = _first_move(state, train, plan), merit
    return best


@inlined
def _shedding_move(state: RoundState, planner: Planner, plan: Train) -> int:
    """Off the own train, a spare double that the hand can follow, or else the heaviest spare, or `NONE`."""
    best, most = NONE, -1
    for at in range(planner.play_count):
        train, number, other = _laid_by(state, planner.moves[at])
        if train != state.seat and has(plan.left[number], other):
            followed = number == other and state.hands[state.seat, number] != bit(number)
            weight = followed * _FOLLOWED + tile_score(state, number, other)
            if weight > most:
                best, most = planner.moves[at], weight
    return best


@compiled
def _least_stranding_move(state: RoundState, planner: Planner) -> int:
    """The move that, together with the plan for the tiles that it leaves, sheds the most points."""
    best, most = NONE, -1
    for at in range(planner.play_count):
        _, number, other = _laid_by(state, planner.moves[at])
        plan = _plan(state, planner.solver, state.seat, planner.moves[at])
        points = tile_score(state, number, other) + points_in(plan.worth)
        if points > most:
            best, most = planner.moves[at], points
    return best


@compiled
def _plan(state: RoundState, solver: Solver, train: int, after_move: int) -> Train:
    """The best train on `train`, without the tile of `after_move`. It lasts until the next call."""
    problem = solver.problem
    problem.forks, problem.double_blank, problem.end_count = state.doubles_branch, state.double_blank, 0
    for number in range(NUMBERS):
        problem.hand[number] = state.hands[state.seat, number]
    if after_move != NONE:
        _, number, other = _laid_by(state, after_move)
        remove_tile(problem.hand, number, other)
    for place in range(state.end_count[train]):
        if may_use(state, state.ends[train, place], state.seat):
            problem.ends[problem.end_count] = second_number(state.ends[train, place])
            problem.end_count += 1
    solve(solver, BUDGET)
    return solver.train


@compiled
def _first_move(state: RoundState, train: int, plan: Train) -> int:
    """The plan's first tile goes on the newest tile that shows its number, by that tile's first end."""
    chosen, under = NONE, NONE
    for place in range(state.end_count[train]):
        end = state.ends[train, place]
        fits = second_number(end) == first_number(plan.first) and may_use(state, end, state.seat)
        if fits and tile_under(end) != under:
            chosen, under = place, tile_under(end)
    return move_of(train, chosen, second_number(plan.first))


@inlined
def _laid_by(state: RoundState, move: int) -> tuple[int, int, int]:
    """A move's train, the number that its tile is laid on, and the number left showing."""
    train, place, other = parts_of(move)
    return train, second_number(state.ends[train, place]), other


@inlined
def greedy_move(state: RoundState) -> int:
    seat, trains = state.seat, state.targets
    if not trains:
        return without_a_tile(state)
    if has(trains, seat):
        trains = bit(seat)
    best = best_weight = -1
    while trains:
        train = lowest(trains)
        trains = without_lowest(trains)
        for place in range(state.end_count[train]):
            end = state.ends[train, place]
            number = second_number(end)
            others = state.hands[seat, number] * may_use(state, end, seat)
            other = highest(others | 1)
            weight = ((number + other) * NUMBERS + max(number, other) + 1) * (others != 0)
            best = move_of(train, place, other) if weight > best_weight else best
            best_weight = max(weight, best_weight)
    return best


@inlined
def random_move(state: RoundState, moves: Ints, chances: Chances) -> int:
    total = legal_moves(state, moves)
    move: int = moves[below(chances, state.seat, total) if total > 1 else 0]
    return move


@inlined
def bot_move(state: RoundState, bot: int, moves: Ints, chances: Chances, planners: Structs | None) -> int:
    """The move of `BOTS[bot]`. With None for `planners`, Numba leaves out the slow compile of the planner."""
    if planners is not None and bot == _PLANNER:
        return planner_move(state, planners[0])
    return random_move(state, moves, chances) if bot == _RANDOM else greedy_move(state)


@entry_point
def run_matches(
    states: Structs,
    moves: Ints,
    bots: Ints,
    planners: Structs | None,
    dealers: Chances,
    bot_chances: Chances,
    scores: Ints,
    starter: Ints,
    blocked: Ints,
    actions: Ints,
    turns: Ints,
) -> None:
    """`bots[match, seat]` is an index of `BOTS`. Neighbouring matches with one seed share each shuffle."""
    dealt, state, first = states[0], states[1], 0
    while first < len(dealers):
        end = first + 1
        while end < len(dealers) and dealers[end] == dealers[first]:
            end += 1
        for index in range(scores.shape[1]):
            deal(dealt, index, dealers, first)
            for match in range(first, end):
                copy_struct(state, dealt)
                seated, chances = bots[match], bot_chances[match]
                moves_made = turns_begun = 0
                new_turn = True
                while not is_over(state):
                    turns_begun += new_turn
                    moves_made += 1
                    new_turn = apply(state, bot_move(state, seated[state.seat], moves, chances, planners))
                for seat in range(state.players):
                    scores[match, index, seat] = score(state, seat)
                starter[match, index] = state.starter
                blocked[match, index] = state.duty == BLOCKED
                actions[match, index] = moves_made
                turns[match, index] = turns_begun
        first = end
