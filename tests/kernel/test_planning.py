"""The playouts' planning, against the exact solver and the bot that it imitates."""

import random

import numpy as np

from mexican_train import Rules
from mexican_train.bots.expert.compiled.plans import NEVER_ENOUGH, new_plans, one_end, search
from mexican_train.bots.expert.compiled.players import planning_move
from mexican_train.bots.planner import PlannerBot
from mexican_train.bots.solver import best_train
from mexican_train.kernel.bits import first_number, second_number
from mexican_train.kernel.jit import entry_point
from mexican_train.kernel.turns import settle
from mexican_train.kernel.views import seen_from, tile_set, to_action
from tests.kernel.mixes import mix, positions


@entry_point
def quick_train(planners, ends, forks, size):
    return search(planners[0], ends, forks, size, NEVER_ENOUGH)


@entry_point
def planned(states, planners):
    settle(states[0])
    return planning_move(states[0], planners[0])


def planned_action(view):
    return to_action(planned(seen_from(view), new_plans(view.rules)), view)


def choices(rules, players, seed, bot):
    views = (match.view(match.turn) for match in positions(rules, players, seed, bot))
    return [view for view in views if len(view.legal) > 1]


def test_the_quick_search_is_exact_on_small_hands():
    chance, planners = random.Random(1), new_plans(Rules())
    for _ in range(400):
        hand = chance.sample(Rules(set=9).tiles, chance.randint(1, 9))
        ends, forks = chance.choices(range(10), k=chance.randint(1, 3)), chance.random() < 0.5
        planners["hand"] = tile_set(hand)
        length = quick_train(planners, sum(one_end(end) for end in ends), forks, len(hand))
        steps, best = planners["steps"][0, :length], best_train(hand, ends, forks=forks)
        assert (length, np.sum(first_number(steps) + second_number(steps))) == (best.tiles, best.pips), (
            hand,
            ends,
            forks,
        )


def test_a_planning_move_is_legal_under_any_rules():
    for seed in range(60):
        for view in choices(*mix(seed), seed, "random"):
            assert planned_action(view) in view.legal


def test_after_the_opening_it_nearly_always_plays_as_the_planner_does():
    views = [
        view
        for preset in ("railyard", "classic")
        for seed in range(20)
        for view in choices(Rules.preset(preset), 4, seed, "planner")
        if not view.board.turn.first and view.board.turn.opening is None
    ]
    assert sum(planned_action(view) == PlannerBot().choose(view) for view in views) > 0.93 * len(views)
