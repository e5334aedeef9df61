"""The vector environment's episodes, on the kernel: the agent's choices, the opponents' turns and the reward.

The tests hold them equal to those of `aec`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bots import encoding, fast
from ..bots.fast.players import bot_move
from ..game.rules import MAX_PLAYERS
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

SELF = "self"
"""The opponent that is the learner too."""
LEARNER = -1


class Table:
    round_count: int
    whole_match: int
    pays_points: int
    ties_shared: int
    skips_forced: int
    wanted_seat: int
    """`NONE` for a seat picked at random in each episode."""
    bots: Annotated[Ints, np.int8, MAX_PLAYERS]
    """Who plays each seat, clockwise from `first_seat`: an index of `fast.BOTS`, or `LEARNER`."""

    first_seat: int
    agent: int
    """The learner's seat that acts next or, once the episode is over, that acted last."""
    next_round: int
    rounds_left: int
    """Those of the episode that are not dealt yet."""
    between_rounds: int
    engine: int
    chosen: int
    """The move that the agent is about to make, or `NONE`."""
    choices: int
    """How many of `moves` are the agent's now. It has none once the episode is over."""

    points_paid: Annotated[Ints, np.int32, MAX_PLAYERS]
    chances_at_deal: Annotated[Ints, np.uint64, MAX_PLAYERS + 1]
    standings: Standings
    state: RoundState
    moves: Annotated[Ints, np.int16, MOVES]
    numbers: Annotated[Ints, np.int16, MOVES]
    """The action number of each move."""


def new_tables(
    count: int,
    encoder: encoding.Encoder,
    opponents: Sequence[str],
    seat: int | None,
    pays_points: bool,
    skips_forced: bool,
) -> Structs:
    """Tables at which nothing is dealt yet. `opponents` sit clockwise from the agent."""
    tables, seated = structs(Table, count), [SELF, *opponents]
    for name, value in {
        "round_count": encoder.rules.round_count,
        "whole_match": encoder.whole_match,
        "pays_points": pays_points,
        "ties_shared": encoder.rules.ties == "shared",
        "wanted_seat": NONE if seat is None else seat,
        "skips_forced": skips_forced,
        "bots": np.resize([LEARNER if bot == SELF else fast.BOTS.index(bot) for bot in seated], MAX_PLAYERS),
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
def _offer_choices(table: Table, skips_forced: int) -> bool:
    """List the moves of the seat to act, and make it the agent, unless its move is to be skipped."""
    total = legal_moves(table.state, table.moves)
    if skips_forced and total == 1:
        return False
    last_agent, table.agent = table.agent, table.state.seat
    offered = not skips_forced
    for at in range(total):
        table.numbers[at] = _number_of(table, table.moves[at])
        # Moves that share a number are one choice.
        offered |= table.numbers[at] != table.numbers[0]
    table.choices, table.agent = (total, table.agent) if offered else (0, last_agent)
    return offered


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
    """Of one step, by table. `points` and `won` are filled in where the episode has `ended`."""

    rewards: NDArray[np.float64]
    """That of the seat that acted."""
    ended: NDArray[np.bool_]
    seat_rewards: NDArray[np.float64]
    """This and the next two have a column for each seat in self-play, and otherwise the agent's alone."""
    points: NDArray[np.int64]
    won: NDArray[np.bool_]

    @classmethod
    def of_nothing(cls, tables: int, columns: int) -> Outcome:
        by_seat = (np.zeros((tables, columns), kind) for kind in (np.float64, np.int64, np.bool_))
        return cls(np.zeros(tables), np.zeros(tables, np.bool_), *by_seat)  # type: ignore[arg-type]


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
    seat_rewards: Floats,
    points: Ints,
    won: Ints,
) -> None:
    """Make the chosen move at the `moving` tables, and begin an episode at the `dealing` ones.

    A table has a generator in `chances` for each seat, then one for the dealer.
    """
    for which in range(len(tables)):
        table = tables[which]
        if moving[which]:
            actor = table.agent
            _play_on(table, chances[which], planners, table.skips_forced)
            ended[which] = not table.choices
            winners = 0 if table.choices else leaders(table.standings, table.state.players, table.ties_shared)
            for column in range(points.shape[1]):
                seat = column if points.shape[1] > 1 else actor
                seat_rewards[which, column] = _pay(table, seat, winners)
                if seat == actor:
                    rewards[which] = seat_rewards[which, column]
                if winners:
                    points[which, column], won[which, column] = (
                        table.standings.totals[seat],
                        has(winners, seat),
                    )
        elif dealing[which]:
            _begin_episode(table, chances[which], planners, round_index)


@inlined
def _pay(table: Table, seat: int, winners: int) -> float:
    """The seat's reward since it was last paid."""
    if not table.pays_points:
        return has(winners, seat) / max(count(winners), 1)
    unpaid = table.standings.totals[seat] - table.points_paid[seat]
    table.points_paid[seat] += unpaid
    return float(-unpaid)


@inlined
def _begin_episode(table: Table, chances: Chances, planners: Structs | None, round_index: int) -> None:
    """An episode in which the learner never acts is dealt again.

    One in which it has only forced moves is played again up to the first of them. Leaving it out would
    bias the returns, and under some rules every episode is like that.
    """
    dealer = players = table.state.players
    table.first_seat = below(chances, dealer, players) if table.wanted_seat == NONE else table.wanted_seat
    table.choices, again = 0, False
    while not table.choices:
        for at in range(len(chances)):
            if again:
                chances[at] = table.chances_at_deal[at]
            table.chances_at_deal[at] = chances[at]
        if table.whole_match:
            table.next_round, table.rounds_left = 0, table.round_count
        else:
            table.next_round = (
                below(chances, dealer, table.round_count) if round_index == NONE else round_index
            )
            table.rounds_left = 1
        table.between_rounds, table.chosen = True, NONE
        clear_struct(table.standings)
        for seat in range(players):
            table.points_paid[seat] = 0
        _play_on(table, chances, planners, 0 if again else table.skips_forced)
        again = table.skips_forced != 0 and not again


@compiled
def _play_on(table: Table, chances: Chances, planners: Structs | None, skips_forced: int) -> None:
    """Until the learner has to choose, or the episode is over.

    Each function that stands between `play` and the rules compiles them again, so this is the only one.
    """
    state = table.state
    table.choices = 0
    while table.rounds_left or not table.between_rounds:
        if table.between_rounds:
            deal(state, table.next_round, chances, state.players)
            _note_deal(table)
        else:
            bot = table.bots[state.seat - table.first_seat + state.players * (state.seat < table.first_seat)]
            if table.chosen != NONE:
                move, table.chosen = table.chosen, NONE
            elif bot != LEARNER:
                move = bot_move(state, bot, table.moves, chances, planners)
            elif _offer_choices(table, skips_forced):
                return
            else:
                move = table.moves[0]
            state.lacks[state.seat] = 0 if move == DRAW else state.lacks[state.seat] | _lacked(state)
            apply(state, move)
        table.between_rounds = is_over(state)
        if table.between_rounds:
            add_round(table.standings, state)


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
