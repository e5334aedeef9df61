"""Rounds in which one seat follows the network, and the examples that they give.

Each rival is a planner, the network itself or `greedy`, so that it does not learn one player's habits.
"""

import numpy as np

from mexican_train.bots.expert.compiled.inputs import INPUTS, Inputs
from mexican_train.bots.expert.compiled.network import Network
from mexican_train.bots.expert.compiled.plans import new_plans
from mexican_train.bots.expert.compiled.players import (
    NO_PREDICTION,
    act,
    is_opening_turn,
    lay,
    network_move,
    planning_move,
    predict_after_turn,
)
from mexican_train.bots.expert.compiled.playouts import CHOICE_LENGTH, Tree, find_choices
from mexican_train.bots.fast.players import greedy_move
from mexican_train.kernel.bits import NONE, below, bit, bit_if, has
from mexican_train.kernel.jit import compiled, copy_struct, entry_point, structs
from mexican_train.kernel.match import deal
from mexican_train.kernel.state import new_states, score
from mexican_train.kernel.turns import is_over, legal_moves

POSITIONS = 400
"""The most that are walked through to list a hand's openings."""
CHOICES_KEPT = 8
DECAY = 0.6
"""The lambda of TD(lambda): the weight that is left for the result after each later decision."""
HORIZON = 2
"""The later decision whose prediction stands for the rest of the round."""


def examples(weights, rules, players, seed, rows, rivals):
    """Every choice of the seat's decisions, played on with the true deal.

    Gives about `rows` of the network's inputs, what each choice cost, and how many choices each decision had.
    `rivals` is the percentage of rivals that are the network, and the percentage that are `greedy`.
    """
    inputs, costs, sizes = structs(Inputs, rows), np.empty(rows, np.float32), np.empty(rows, np.int64)
    written, decisions = _gather(*_arrays(weights, rules, players, seed), rivals, inputs, costs, sizes)
    return inputs.view(np.float32).reshape(rows, INPUTS)[:written], costs[:written], sizes[:decisions]


def points(weights, rules, players, seed, rounds, rivals):
    """For each round, the seat's points and the mean of its rivals'. The seed alone decides the deals."""
    scores = np.zeros((rounds, 2))
    _play_rounds(*_arrays(weights, rules, players, seed), rivals, scores)
    return scores


def _arrays(weights, rules, players, seed):
    networks = structs(Network)
    for name, values in weights.items():
        networks[name][0] = values
    search = structs(Tree), np.empty((CHOICES_KEPT + 1, CHOICE_LENGTH), np.int64), np.empty(CHOICES_KEPT)
    return (
        new_states(rules, players, CHOICE_LENGTH),
        new_plans(rules),
        networks,
        *search,
        np.array([seed], np.uint64),
    )


@entry_point
def _gather(states, planners, networks, trees, choices, predictions, chances, rivals, inputs, costs, sizes):
    game, playout, trial = states[0], states[1], states[2]
    plans, network, tree = planners[0], networks[0], trees[0]
    rows = decisions = 0
    while rows + CHOICES_KEPT <= len(costs):
        seat, seating = _new_round(game, chances, rivals)
        while _reach_decision(states, seat, seating, plans, network, tree, choices, predictions):
            first_row = rows
            # Once someone is out the network is not asked, so there is nothing to learn.
            wanted = rows + CHOICES_KEPT <= len(costs) and predictions[1] != np.inf and not game.gone_out
            for index in range(CHOICES_KEPT if wanted else 0):
                if predictions[index] == np.inf:
                    break
                copy_struct(playout, game)
                lay(playout, choices[index])
                copy_struct(trial, playout)
                predict_after_turn(trial, seat, plans, network)
                copy_struct(inputs[rows], network.inputs)
                costs[rows] = _cost(playout, seat, seating, trial, tree.moves[0], plans, network)
                rows += 1
            if rows > first_row:
                sizes[decisions] = rows - first_row
                decisions += 1
            lay(game, choices[predictions.argmin()])
    return rows, decisions


@entry_point
def _play_rounds(states, planners, networks, trees, choices, predictions, chances, rivals, scores):
    game = states[0]
    for number in range(len(scores)):
        seat, seating = _new_round(game, chances, rivals)
        while _reach_decision(
            states, seat, seating, planners[0], networks[0], trees[0], choices, predictions
        ):
            lay(game, choices[predictions.argmin()])
        scores[number, 0], scores[number, 1] = score(game, seat), _rivals_points(game, seat)


@compiled
def _new_round(game, chances, rivals):
    """Deal any round of the match. Gives the learner's seat, and masks of the network's and greedy's."""
    deal(game, below(chances, 0, game.top + 1), chances, 0)
    game.lacks[:] = 0
    seat = below(chances, 0, game.players)
    network_seats, greedy_seats = bit(seat), 0
    for rival in range(game.players):
        percentile = below(chances, 0, 100)
        network_seats |= bit_if(percentile < rivals[0], rival)
        greedy_seats |= bit_if(percentile >= 100 - rivals[1], rival)
    return seat, (network_seats, greedy_seats)


@compiled
def _move(state, seating, trial, moves, plans, network):
    network_seats, greedy_seats = seating
    if has(network_seats, state.seat):
        return network_move(state, trial, moves, plans, network)
    return greedy_move(state) if has(greedy_seats, state.seat) else planning_move(state, plans), NO_PREDICTION


@compiled
def _cost(state, seat, seating, trial, moves, plans, network):
    """Play on, and blend the network's later predictions, which hold far less luck than the round's end."""
    cost, weight, decisions = 0.0, 1.0, 0
    while not is_over(state):
        move, predicted = _move(state, seating, trial, moves, plans, network)
        if state.seat == seat and predicted != NO_PREDICTION and not state.gone_out:
            decisions += 1
            if decisions == HORIZON:
                return cost + weight * predicted
            cost += weight * (1 - DECAY) * predicted
            weight *= DECAY
        act(state, move)
    return cost + weight * (score(state, seat) - _rivals_points(state, seat))


@compiled
def _reach_decision(states, seat, seating, plans, network, tree, choices, predictions):
    """Play on until `seat` has a choice, and list its best in `choices`. False once the round is over."""
    game, trial, guide = states[0], states[2], choices[CHOICES_KEPT]
    while not is_over(game):
        if game.seat == seat and (legal_moves(game, tree.moves[0]) > 1 or is_opening_turn(game)):
            copy_struct(trial, game)
            length = 0
            while trial.seat == seat and not is_over(trial) and is_opening_turn(trial):
                guide[length] = planning_move(trial, plans)
                act(trial, guide[length])
                length += 1
            guide[length] = NONE
            tree.seen[:] = 0
            find_choices(states, tree, plans, network, guide, POSITIONS, choices, predictions)
            return True
        act(game, _move(game, seating, trial, tree.moves[0], plans, network)[0])
    return False


@compiled
def _rivals_points(state, seat):
    total = 0
    for player in range(state.players):
        total += score(state, player) * (player != seat)
    return total / (state.players - 1)
