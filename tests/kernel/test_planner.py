"""The compiled planner and its solver choose exactly what the Python ones do."""

import random

import pytest

from mexican_train import Rules
from mexican_train.bots import solver as python_solver
from mexican_train.bots.fast.players import new_planners, planner_move
from mexican_train.bots.fast.solver.search import solve
from mexican_train.bots.planner import BUDGET, PlannerBot
from mexican_train.kernel.bits import NONE, tile_of
from mexican_train.kernel.jit import entry_point
from mexican_train.kernel.turns import settle
from mexican_train.kernel.views import seen_from, tile_set, to_action
from tests.kernel.mixes import mix, positions
from tests.solver.awkward import clustered_hand


@entry_point
def solved(planners, budget):
    solve(planners[0].solver, budget)


@entry_point
def planned(states, planners):
    settle(states[0])
    return planner_move(states[0], planners[0])


@pytest.fixture(scope="module")
def planners():
    """Shared, so that anything carried from one search to the next would show."""
    return new_planners()


def check_train(planners, chance, hand, budget):
    ends = chance.choices([number for tile in hand for number in tile] or [0], k=chance.randint(0, 4))
    forks, double_blank = chance.random() < 0.5, chance.choice([0, 25, 50])
    problem, train = planners["solver"]["problem"][0], planners["solver"]["train"][0]
    problem["hand"], problem["forks"], problem["double_blank"] = tile_set(hand), forks, double_blank
    problem["ends"][: len(ends)], problem["end_count"] = ends, len(ends)
    solved(planners, budget)
    best = python_solver.best_train(hand, ends, forks=forks, budget=budget, double_blank=double_blank)
    first = next((tile_of(step.number, step.tile.other(step.number)) for step in best.plays), NONE)
    assert (train["first"], train["left"].tolist()) == (first, tile_set(best.left)), (hand, ends, forks)
    return best


def test_it_finds_the_same_train_in_hands_of_any_size(planners):
    chance, tiles = random.Random(1), Rules(set=15).tiles
    for size in [*range(len(tiles) + 1), *[15, 25] * 300]:
        check_train(planners, chance, chance.sample(tiles, size), BUDGET)


def test_it_finds_the_same_train_in_hands_that_defeat_the_bound(planners):
    chance = random.Random(2)
    for _ in range(800):
        check_train(planners, chance, clustered_hand(chance, 15), BUDGET)


def test_it_settles_for_the_same_train_when_the_budget_runs_out(planners):
    chance = random.Random(3)
    trains = [
        check_train(planners, chance, clustered_hand(chance, 15), chance.randrange(3000)) for _ in range(800)
    ]
    assert sum(not train.exact for train in trains) > 30


def test_it_makes_the_same_choice_in_positions_that_careless_play_leaves(planners):
    for seed in range(100):
        for match in positions(*mix(seed), seed):
            if len(match.legal) > 1:
                view = match.view(match.turn)
                assert to_action(planned(seen_from(view), planners), view) == PlannerBot().choose(view), seed
