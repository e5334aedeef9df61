"""A sampled round is one that could be the true one, and none of those is favoured."""

import math
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from mexican_train import Draw, IllegalAction, InputError, Match, Rules, Tile
from mexican_train.bots import sample_round
from mexican_train.bots.chance import Chance
from mexican_train.bots.sampling import evidence_of
from mexican_train.game.round import Round
from mexican_train.game.rules import CHOICES
from tests.bots.deals import dealt
from tests.kernel.mixes import mix, positions


def replayed(view, shuffle):
    """The round that the view's history leads to from this shuffle, judged by `game/` alone."""
    state = Round.deal(view.rules, view.players, view.board.round_index, shuffle)
    for event in view.history:
        state = state.apply(event.action)
    return state


def check_sample(view, chance):
    sample = sample_round(view, chance)
    assert sample.view(view.seat, view.sheet) == view
    assert replayed(view, sample.shuffle) == sample


def small_table(seed):
    """Few tiles and no room to spare, so that searches, empty yards and near blocks are common."""
    chance = random.Random(seed)
    rules = Rules(**{option: chance.choice(values) for option, values in CHOICES.items()} | {"set": 6})
    players = chance.randint(2, 4)
    return rules.changed({"hand": chance.randint(1, rules.tiles_to_deal // players)}), players


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_the_history_replays_to_the_sample_under_any_rules(bot):
    for seed in range(60):
        chance, (rules, players) = random.Random(seed), mix(seed)
        *matches, over = positions(rules, players, seed, bot)
        for match in [over, *matches[-1:], *chance.sample(matches, min(4, len(matches)))]:
            check_sample(match.view(chance.choice([None, match.turn, *range(players)])), chance)


def test_the_history_replays_to_the_sample_where_a_block_was_near():
    chance, near_blocks = random.Random(1), 0
    for seed in range(300):
        rules, players = small_table(seed)
        for match in [*positions(rules, players, seed)][-4:]:
            view = match.view(chance.choice([None, *range(players)]))
            near_blocks += bool(evidence_of(view).escapes)
            check_sample(view, chance)
    assert near_blocks > 20


def test_an_opening_under_way_goes_on_in_the_sample():
    views = [match.view(match.turn) for match in positions(Rules(), 4, 1, "greedy")]
    view = next(view for view in views if view.in_opening and len(view.legal) > 1)
    sample = sample_round(view, random.Random(1))
    assert (sample.in_opening, sample.legal) == (True, view.legal)
    assert sample.apply(view.legal[0]).view(view.seat) == view.after(view.legal[0])


def test_later_rounds_search_from_their_own_first_seat():
    match, chance = Match.new(3, Rules(hand=2, set=6)), random.Random(2)
    while not match.finished:
        match = match.deal(chance) if match.turn is None else match.apply(chance.choice(match.legal))
        check_sample(match.view(1), chance)


def test_the_evidence_never_rules_out_the_true_shuffle():
    for seed in range(200):
        for match in [*positions(*small_table(seed), seed)][::-5]:
            view = match.view(0)
            evidence = evidence_of(view)
            pile = [tile for tile in match.round.shuffle if tile in evidence.origins]
            assert all(evidence.origins[tile] >> place & 1 for place, tile in enumerate(pile))
            for escape in evidence.escapes:
                assert any(escape.get(tile, 0) >> place & 1 for place, tile in enumerate(pile))


def every_possible_round(true, seat):
    """By brute force: each order of the tiles that `seat` did not hold, if the history allows it."""
    view, pile = true.view(seat), [tile for tile in true.shuffle if tile != true.board.engine]
    own = {*view.hand, *(play.tile for train in view.trains for play in train.plays if play.seat == seat)}
    for order in map(iter, permutations(tile for tile in pile if tile not in own)):
        try:
            state = replayed(view, [view.engine, *(tile if tile in own else next(order) for tile in pile)])
        except IllegalAction:
            continue
        if state.view(seat) == view:
            yield state


def chi_squared_score(seen, weights):
    """In standard deviations above what fair draws would give."""
    scale, freedom = seen.total() / weights.total(), len(weights) - 1
    total = sum((seen[key] - weight * scale) ** 2 / (weight * scale) for key, weight in weights.items())
    return (total - freedom) / math.sqrt(2 * freedom)


class SmallSet(Rules):
    """Ten tiles, so that every shuffle can be tried."""

    tiles = Rules(set=6).tiles[:10]


@pytest.mark.parametrize(
    ("players", "hand", "draw", "seed", "actions"),
    [
        pytest.param(2, 2, "until", 0, 4, id="three draws, of which only the last may fit"),
        pytest.param(3, 2, "one", 1, 4, id="a drawn tile was laid"),
        pytest.param(3, 3, "none", 0, 4, id="no yard"),
        pytest.param(2, 3, "none", 24, 5, id="all passed, but it is no block"),
        pytest.param(3, 2, "none", 19, 6, id="one of two rivals prevents a block"),
    ],
)
def test_every_possible_round_comes_as_often_as_it_should(players, hand, draw, seed, actions):
    rules = SmallSet(set=6, engines=[3], hand=hand, engine="set-aside", draw=draw, opening="single")
    chance = random.Random(seed)
    true = Round.deal(rules, players, 0, chance.sample(rules.tiles, 10))
    for _ in range(actions):
        true = true.apply(true.legal[0])
    weights = Counter((state.hands, state.yard[:1]) for state in every_possible_round(true, 0))
    samples = (sample_round(true.view(0), chance) for _ in range(1500))
    seen = Counter((state.hands, state.yard[:1]) for state in samples)
    assert seen.keys() == weights.keys()
    assert chi_squared_score(seen, weights) < 4


def test_samples_repeat_for_any_kind_of_seeded_generator():
    view = [*positions(Rules.preset("classic"), 4, 1)][30].view(2)
    for kind in (random.Random, np.random.default_rng, Chance):
        chance = kind(5)
        first, second = sample_round(view, chance), sample_round(view, chance)
        assert first == sample_round(view, kind(5)) != second


def test_it_loads_neither_numba_nor_numpy():
    code = """
import random, sys
from mexican_train import Match
from mexican_train.bots import sample_round
sample_round(Match.new(4).deal(random.Random(1)).view(0), random)
print({"numba", "numpy"} & {*sys.modules})
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_bad_arguments_are_named():
    match = dealt("12-1 1-2", "3-4 5-6")
    with pytest.raises(InputError, match=r"match\.view\(seat\).*Match"):
        sample_round(match, random.Random(1))
    for rng in (7, None, random.Random):
        with pytest.raises(InputError, match=r"random\.Random\(7\)"):
            sample_round(match.view(0), rng)


def test_a_view_that_no_round_gives_is_refused():
    view = dealt("3-4 5-6", "12-1 1-2", draw="one").view(0)
    for impossible in (
        view.after(Draw(0)),
        replace(view, hand=view.hand[:1]),
        replace(view, hand=(view.engine, Tile(1, 1))),
        replace(view, hand=(Tile(15, 1), Tile(1, 1))),
        replace(view, board=view.board.turn_of(1)),
    ):
        with pytest.raises(InputError, match="no deal agrees"):
            sample_round(impossible, random.Random(1))
