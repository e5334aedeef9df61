"""The players of a playout. Each looks only at the table and at its own hand."""

from ....kernel.bits import END, NONE, bit, has, highest, lowest, move_of, second_number, without_lowest
from ....kernel.jit import Ints, compiled, copy_struct, inlined
from ....kernel.state import TILES, RoundState, may_use, reachable, score, tile_score, usable
from ....kernel.turns import (
    ANY_OPEN_TRAIN,
    NOTHING_FITS,
    apply,
    in_opening,
    is_opening_play,
    is_over,
    legal_moves,
    without_a_tile,
)
from .network import Network, predict_cost
from .plans import Plans, ends_for, plan, step_move

NO_PREDICTION = 1e9
_FOLLOWED = 256
"""More than any tile scores."""


@compiled
def act(state: RoundState, move: int) -> None:
    """Make a move, and note the numbers that it shows its player to lack."""
    seat = state.seat
    if state.duty == NOTHING_FITS:
        if state.drew:
            state.lacks[seat] = 0
        state.lacks[seat] |= reachable(state, seat)
    elif state.duty == ANY_OPEN_TRAIN and state.own_first:
        state.lacks[seat] |= usable(state, seat, seat)
    elif move == END:
        state.lacks[seat] |= usable(state, state.opening, seat)
    apply(state, move)


@inlined
def lay(state: RoundState, choice: Ints) -> int:
    """Make the moves of a choice, unless the round ends first, and say how many were made."""
    made = 0
    while choice[made] != NONE and not is_over(state):
        act(state, choice[made])
        made += 1
    return made


@compiled
def planning_move(state: RoundState, plans: Plans) -> int:
    """Play much as `PlannerBot` does."""
    if not state.targets:
        return without_a_tile(state)
    seat, best, most = state.seat, NONE, -1
    trains = state.targets if state.first or in_opening(state) else 0
    while trains:
        train = lowest(trains)
        trains = without_lowest(trains)
        if is_opening_play(state, train):
            at = plan(state, plans, seat, ends_for(state, train, seat))
            merit = (plans.points[at] * TILES + plans.tiles[at]) * 2 + (train == seat)
            if merit > most:
                best, most = step_move(state, train, plans.first[at]), merit
    if best != NONE:
        return best

    if not usable(state, seat, seat) & state.numbers[seat]:
        return _shedding_move(state, state.targets, state.hands[seat])
    at = plan(state, plans, seat, ends_for(state, seat, seat))
    on_plan = step_move(state, seat, plans.first[at]) if has(state.targets, seat) else NONE
    elsewhere = state.targets & ~bit(seat)
    if not elsewhere or (on_plan != NONE and has(state.marked, seat)):
        return on_plan
    best = _shedding_move(state, elsewhere, plans.spare[at])
    if best != NONE:
        return best
    return on_plan if on_plan != NONE else _shedding_move(state, elsewhere, state.hands[seat])


@inlined
def _shedding_move(state: RoundState, trains: int, tiles: Ints) -> int:
    """Of `tiles`, a double that the hand can follow, or else the heaviest. `NONE` if none fits."""
    seat, best, most = state.seat, NONE, -1
    while trains:
        train = lowest(trains)
        trains = without_lowest(trains)
        for place in range(state.end_count[train]):
            end = state.ends[train, place]
            number = second_number(end)
            if tiles[number] and may_use(state, end, seat):
                followed = has(tiles[number], number) & (state.hands[seat, number] != bit(number))
                other = number if followed else highest(tiles[number])
                weight = followed * _FOLLOWED + tile_score(state, number, other)
                if weight > most:
                    best, most = move_of(train, place, other), weight
    return best


@inlined
def is_opening_turn(state: RoundState) -> bool:
    """Whether the seat to act is laying its long opening, or could begin it now."""
    trains, found = state.targets, in_opening(state)
    while trains:
        found |= is_opening_play(state, lowest(trains))
        trains = without_lowest(trains)
    return found


@compiled
def predict_after_turn(state: RoundState, seat: int, plans: Plans, network: Network) -> float:
    """Follow the seat's double on `state`, if it can, and predict the cost from there.

    The network is a poor judge of a double until it sees which tile that uses up.
    """
    while state.extra and state.targets and not is_over(state):
        plans.work += 10
        act(state, planning_move(state, plans))
    return predict_cost(state, seat, plans, network)


@compiled
def network_move(
    state: RoundState, trial: RoundState, moves: Ints, plans: Plans, network: Network
) -> tuple[int, float]:
    """The network's favourite move, tried on the state `trial`, and its predicted cost.

    An opening is left to `planning_move`. There, and for a forced move, the cost is `NO_PREDICTION`.
    """
    if is_opening_turn(state):
        return planning_move(state, plans), NO_PREDICTION
    total = legal_moves(state, moves)
    best, least = moves[0], NO_PREDICTION
    for index in range(total if total > 1 else 0):
        copy_struct(trial, state)
        act(trial, moves[index])
        cost = predict_after_turn(trial, state.seat, plans, network)
        if cost < least:
            best, least = moves[index], cost
    return best, least


@inlined
def margin(state: RoundState, seat: int) -> float:
    """What the network predicts: the seat's points less the mean of its rivals'."""
    rivals = 0
    for player in range(state.players):
        rivals += score(state, player) * (player != seat)
    return score(state, seat) - rivals / (state.players - 1)


@compiled
def play_out(
    state: RoundState, seat: int, decay: float, trial: RoundState, moves: Ints, plans: Plans, network: Network
) -> float:
    """Finish the round. `seat` follows the network, and the others plan.

    Gives an estimate of the luck in the seat's margin: how far it exceeds the TD(lambda) return, which blends
    it with the predictions made on the way. `decay` is lambda, so with 1 the estimate is 0.
    """
    blend, weight = 0.0, 1.0
    while not is_over(state):
        plans.work += 10
        if state.seat != seat:
            act(state, planning_move(state, plans))
            continue
        move, predicted = network_move(state, trial, moves, plans, network)
        if predicted != NO_PREDICTION and not state.gone_out:
            blend += weight * (1 - decay) * predicted
            weight *= decay
        act(state, move)
    return (1 - weight) * margin(state, seat) - blend
