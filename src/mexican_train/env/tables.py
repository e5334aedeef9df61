"""The vector environment's episodes, on the kernel: the agent's choices, the opponents' turns and the reward.

The tests hold them equal to those of `aec`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bots import encoding
from ..bots.fast.players import greedy_move, planner_move, random_move
from ..kernel.bits import (
    DRAW,
    END,
    NONE,
    Chances,
    below,
    count,
    first_number,
    has,
    lowest,
    parts_of,
    second_number,
    tile_under,
)
from ..kernel.jit import (
    Floats,
    Ints,
    Structs,
    accessor,
    clear_struct,
    compiled,
    entry_point,
    inlined,
    structs,
)
from ..kernel.match import Standings, add_round, deal, leaders
from ..kernel.state import MOVES, RoundState, new_states, reachable, usable
from ..kernel.turns import COVER, NOTHING_FITS, OWN_TRAIN, apply, in_opening, is_over, legal_moves
from ..kernel.views import mask_of


class Table:
    round_count: int
    whole_match: int
    pays_points: int
    ties_shared: int
    wanted_seat: int
    """`NONE` for a seat picked at random in each episode."""
    random_places: int
    """The opponents that are `random`, by their place from the agent."""
    planner_places: int

    agent: int
    """The agent's seat."""
    next_round: int
    rounds_left: int
    """Those of the episode that are not dealt yet."""
    between_rounds: int
    engine: int
    points_paid: int
    chosen: int
    """The move that the agent is about to make, or `NONE`."""
    choices: int
    """How many of `moves` are the agent's now. It has none once the episode is over."""

    standings: Standings
    state: RoundState
    moves: Annotated[Ints, np.int16, MOVES]
    numbers: Annotated[Ints, np.int16, MOVES]
    """The action number of each move."""


def new_tables(
    count: int, encoder: encoding.Encoder, opponents: Sequence[str], seat: int | None, pays_points: bool
) -> Structs:
    """Tables at which nothing is dealt yet. `opponents` sit clockwise from the agent."""
    tables = structs(Table, count)
    for name, value in {
        "round_count": encoder.rules.round_count,
        "whole_match": encoder.whole_match,
        "pays_points": pays_points,
        "ties_shared": encoder.rules.ties == "shared",
        "wanted_seat": NONE if seat is None else seat,
        "random_places": mask_of(place for place, bot in enumerate(opponents, 1) if bot == "random"),
        "planner_places": mask_of(place for place, bot in enumerate(opponents, 1) if bot == "planner"),
        "state": new_states(encoder.rules, encoder.players),
    }.items():
        tables[name] = value
    return tables


@inlined
def place_of(table: Table, train: int) -> int:
    """0 for the agent's seat or train, 1 for the next clockwise, and `players` for the Mexican train."""
    players = table.state.players
    if train == players:
        return train
    return train - table.agent + players * (train < table.agent)


@accessor
def is_on_double(end: int) -> bool:
    return first_number(tile_under(end)) == second_number(end)


@inlined
def list_choices(table: Table) -> None:
    table.choices = 0 if is_over(table.state) else legal_moves(table.state, table.moves)
    for at in range(table.choices):
        table.numbers[at] = _number_of(table, table.moves[at])


@inlined
def _number_of(table: Table, move: int) -> int:
    if move == END:
        return encoding.END
    if move == DRAW:
        return encoding.DRAW
    train, place, other = parts_of(move)
    end, numbers = table.state.ends[train, place], table.state.top + 1
    play = (place_of(table, train) * numbers + second_number(end)) * numbers + other
    return encoding.FIRST_PLAY + 2 * play + is_on_double(end)


@entry_point
def choose(tables: Structs, numbers: Ints) -> int:
    """Note each table's move without making it. Give the first table whose number is masked, or `NONE`."""
    for which in range(len(tables)):
        table, at = tables[which], 0
        while at < table.choices and table.numbers[at] != numbers[which]:
            at += 1
        if at < table.choices:
            table.chosen = table.moves[at]
        elif table.choices:
            return which
    return NONE


class Outcome(NamedTuple):
    """Of one step, by table. `points` and `won` are the agent's, where the episode has `ended`."""

    rewards: NDArray[np.float64]
    ended: NDArray[np.bool_]
    points: NDArray[np.int64]
    won: NDArray[np.bool_]

    @classmethod
    def of_nothing(cls, tables: int) -> Outcome:
        return cls(
            np.zeros(tables), np.zeros(tables, bool), np.zeros(tables, np.int64), np.zeros(tables, bool)
        )


@entry_point
def play(
    tables: Structs,
    chances: Chances,
    planners: Structs | None,
    moving: Ints,
    dealing: Ints,
    round_index: int,
    rewards: Floats,
    ended: Ints,
    points: Ints,
    won: Ints,
) -> None:
    """Make the chosen move at the `moving` tables, and begin an episode at the `dealing` ones.

    A table has a generator in `chances` for each seat, then one for the dealer. With None for
    `planners`, Numba leaves the planner out: it takes long to compile.
    """
    for which in range(len(tables)):
        table = tables[which]
        if moving[which]:
            _play_on(table, chances[which], planners)
            total = table.standings.totals[table.agent]
            if not table.choices:
                winners = leaders(table.standings, table.state.players, table.ties_shared)
                ended[which], points[which], won[which] = True, total, has(winners, table.agent)
                rewards[which] = won[which] / count(winners)
            if table.pays_points:
                rewards[which], table.points_paid = table.points_paid - total, total
        elif dealing[which]:
            _seat_agent(table, chances[which])
            table.choices = 0
            # An episode that is over before the agent has acted is dealt again.
            while not table.choices:
                _new_episode(table, chances[which], round_index)
                _play_on(table, chances[which], planners)


@inlined
def _seat_agent(table: Table, chances: Chances) -> None:
    dealer = players = table.state.players
    table.agent = below(chances, dealer, players) if table.wanted_seat == NONE else table.wanted_seat


@inlined
def _new_episode(table: Table, chances: Chances, round_index: int) -> None:
    dealer = table.state.players
    if table.whole_match:
        table.next_round, table.rounds_left = 0, table.round_count
    else:
        table.next_round = below(chances, dealer, table.round_count) if round_index == NONE else round_index
        table.rounds_left = 1
    table.between_rounds, table.points_paid, table.chosen = True, 0, NONE
    clear_struct(table.standings)


@compiled
def _play_on(table: Table, chances: Chances, planners: Structs | None) -> None:
    """Until the agent has to choose, or the episode is over.

    Each function that stands between `play` and the rules compiles them again, so this is the only one.
    """
    state = table.state
    while table.rounds_left or not table.between_rounds:
        if table.between_rounds:
            deal(state, table.next_round, chances, state.players)
            _note_deal(table)
        else:
            place = place_of(table, state.seat)
            if place == 0:
                move, table.chosen = table.chosen, NONE
            elif planners is not None and has(table.planner_places, place):
                move = planner_move(state, planners[0])
            elif has(table.random_places, place):
                move = random_move(state, table.moves, chances)
            else:
                move = greedy_move(state)
            if move == NONE:
                break
            state.lacks[state.seat] = 0 if move == DRAW else state.lacks[state.seat] | _lacked(state)
            apply(state, move)
        table.between_rounds = is_over(state)
        if table.between_rounds:
            add_round(table.standings, state)
    list_choices(table)


@inlined
def _note_deal(table: Table) -> None:
    state = table.state
    table.next_round += 1
    table.rounds_left -= 1
    table.engine = lowest(state.free[0])
    for seat in range(state.players):
        state.lacks[seat] = 0


@inlined
def _lacked(state: RoundState) -> int:
    """The numbers of the ends that would have come first, had the hand fitted them: `Event.lacked`."""
    if in_opening(state):
        return 0
    seat = state.seat
    numbers = 0 if state.opening == NONE else usable(state, state.opening, seat)
    if state.duty == NOTHING_FITS:
        return numbers | reachable(state, seat)
    if state.own_first and state.duty != COVER and state.duty != OWN_TRAIN:
        numbers |= usable(state, seat, seat)
    return numbers
