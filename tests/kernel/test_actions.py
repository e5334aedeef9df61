"""The kernel against `game/`, one action at a time."""

import itertools
import random
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pytest

from mexican_train import InputError, Rules
from mexican_train.game.rules import CHOICES
from mexican_train.kernel import turns
from mexican_train.kernel.jit import entry_point
from mexican_train.kernel.match import deal
from mexican_train.kernel.state import MOVES, new_states
from mexican_train.kernel.turns import apply, legal_moves
from mexican_train.kernel.views import seen_from, tile_code, tile_set, to_action, to_move
from tests.kernel.mixes import mix, positions

TURN = ["starter", "seat", "first", "within_first", "opening", "extra", "drew", "unopened", "gone_out"]
TABLE = [
    "marked",
    "started",
    "to_cover",
    "waiting_count",
    "sizes",
    "doubled",
    "free",
    "reserved",
    "end_count",
    "laid",
]
DEAL = -9


@entry_point
def step(states, move, chances, moves):
    """Deal or make a move. Returns whether it ended the turn, and how many moves follow."""
    ends_turn = False
    if move == DEAL:
        deal(states[0], 0, chances, 0)
    else:
        ends_turn = apply(states[0], move)
    return ends_turn, legal_moves(states[0], moves)


def check_round(rules, players, seed, bot="random"):
    """Returns what came up: the duties, the endings and the rare turns."""
    states, chances = new_states(rules, players), np.array([seed], np.uint64)
    state, moves, view, seen = states[0], np.empty(MOVES, np.int64), None, set()
    for match in positions(rules, players, seed, bot):
        played, where = match.round, (rules, players, seed, len(match.round.actions))
        board = played.board
        move = to_move(played.actions[-1], view) if view else DEAL
        ends_turn, total = step(states, move, chances, moves)
        assert not view or ends_turn == board.history[-1].ends_turn, where

        view = match.view(board.turn.seat)
        expected = seen_from(view)[0]
        for field in TURN + TABLE:
            assert state[field].tolist() == expected[field].tolist(), (field, where)
        for train, length in enumerate(expected["end_count"].tolist()):
            assert state["ends"][train, :length].tolist() == expected["ends"][train, :length].tolist(), where
        waiting = slice(len(board.waiting))
        assert state["waiting"][waiting].tolist() == expected["waiting"][waiting].tolist(), where
        assert state["hands"][:players].tolist() == [tile_set(hand) for hand in played.hands], where
        yard = state["yard"][state["yard_top"] : state["yard_end"]]
        assert yard.tolist() == [tile_code(tile) for tile in played.yard], where

        if played.over:
            duty = "BLOCKED" if played.blocked else "WENT_OUT"
        else:
            duty = played.duty.name
            assert tuple(to_action(move, view) for move in moves[:total].tolist()) == played.legal, where
        # To the kernel, a hand emptied by a double is one more hand that nothing fits.
        assert state["duty"] == getattr(turns, duty.replace("AFTER_LAST_DOUBLE", "NOTHING_FITS")), where
        rare = {
            "several wait": len(board.waiting) > 1,
            "two are out": len(board.gone_out) > 1,
            "out with the engine": board.gone_out and not board.history and not played.over,
        }
        seen |= {duty, *(name for name, happened in rare.items() if happened)}
    return seen


def test_every_combination_of_the_rules_of_play():
    options = ["opening", "draw", "choice", "doubles", "finish", "own_only", "out_on_double"]
    seen, chance = Counter(), random.Random(1)
    for seed, values in enumerate(itertools.product(*(CHOICES[option] for option in options))):
        # Small hands from a small set reach a round's rare corners in few actions.
        dealt = {"set": 6, "engine": chance.choice(CHOICES["engine"]), "hand": chance.choice([1, 2, 3, 4, 5])}
        rules = Rules(**dealt, **dict(zip(options, values, strict=True)))
        seen.update(check_round(rules, chance.randint(2, 5), seed, chance.choice(["random", "greedy"])))
    assert len(seen) == 12
    assert min(seen.values()) >= 5, seen


def test_every_set_and_size_of_hand():
    for seed in range(1000, 1120):
        check_round(*mix(seed), seed)


def test_a_rule_that_the_kernel_does_not_know_is_refused():
    @dataclass(frozen=True, kw_only=True)
    class NewerRules(Rules):
        jokers: str = "none"

    newer_value = Rules()
    object.__setattr__(newer_value, "draw", "two")
    for rules, option in ((NewerRules(), "jokers"), (newer_value, "draw")):
        with pytest.raises(InputError, match="kernel does not know") as raised:
            new_states(rules, 4)
        assert (raised.value.code, raised.value.details["option"]) == ("rule_not_in_kernel", option)
