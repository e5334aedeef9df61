"""A sampled round could be the true one, none of those is favoured, and `play_out` plays on such rounds."""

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
from mexican_train.bots import make_bot, play_out, sample_round, sampling
from mexican_train.bots.chance import Chance
from mexican_train.bots.fast.playouts import sampled_deals
from mexican_train.bots.sampling import evidence_of
from mexican_train.game.round import Round
from mexican_train.game.rules import CHOICES
from mexican_train.kernel.views import tile_code
from tests.bots.deals import dealt
from tests.kernel.mixes import mix, positions


def replayed(view, shuffle):
    """The round that the view's history leads to from this shuffle, judged by `game/` alone."""
    state = Round.deal(view.rules, view.players, view.board.round_index, shuffle)
    for event in view.history:
        state = state.apply(event.action)
    return state


def one_by_one(view, deals, chance):
    return [sample_round(view, chance) for _ in range(deals)]


def in_the_kernel(view, deals, chance):
    """The rounds on which `play_out` plays, given the same generator."""
    evidence, walk, chance = sampling._sampler(view, chance)
    tiles = {tile_code(tile): tile for tile in evidence.origins}
    rows = np.concatenate([*sampled_deals(evidence, walk, deals, chance)]).tolist()
    return [sampling._round_of(view, evidence, [tiles[code] for code in row]) for row in rows]


def check_sample(view, chance):
    for sample in sample_round(view, chance), in_the_kernel(view, 5, chance)[-1]:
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
@pytest.mark.parametrize("sampler", [one_by_one, in_the_kernel])
def test_every_possible_round_comes_as_often_as_it_should(players, hand, draw, seed, actions, sampler):
    rules = SmallSet(set=6, engines=[3], hand=hand, engine="set-aside", draw=draw, opening="single")
    chance = random.Random(seed)
    true = Round.deal(rules, players, 0, chance.sample(rules.tiles, 10))
    for _ in range(actions):
        true = true.apply(true.legal[0])
    weights = Counter((state.hands, state.yard[:1]) for state in every_possible_round(true, 0))
    samples = sampler(true.view(0), 1500, chance)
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


def finished(state, bot):
    while not state.over:
        state = state.apply(bot.choose(state.view(state.turn)))
    return list(state.scores)


@pytest.mark.parametrize("policy", ["greedy", "planner"])
def test_play_out_gives_the_scores_of_the_engine_under_any_rules(policy):
    bot = make_bot(policy)
    for seed in range(40):
        *matches, _ = positions(*mix(seed), seed)
        for match in matches[-1:] + random.Random(seed).sample(matches, min(1, len(matches))):
            view = match.view(match.turn)
            actions, rounds = (view.legal[-1], view.legal[0]), in_the_kernel(view, 2, random.Random(seed))
            wanted = [[finished(each.apply(action), bot) for each in rounds] for action in actions]
            assert play_out(view, actions, 2, random.Random(seed), policy).tolist() == wanted


def late_choice():
    views = [match.view(match.turn) for match in positions(Rules.preset("classic", set=6), 3, 2, "greedy")]
    return [view for view in views if len(view.legal) > 1][-1]


def test_random_playouts_score_as_the_engines_do():
    view, chance, bot = late_choice(), random.Random(1), make_bot("random", 1)
    slow = np.array([finished(each.apply(view.legal[0]), bot) for each in one_by_one(view, 1000, chance)])
    (fast,) = play_out(view, view.legal[:1], 50_000, chance, "random")
    assert (abs(fast.mean(axis=0) - slow.mean(axis=0)) < 4 * slow.std(axis=0) / math.sqrt(1000)).all()


def test_one_deal_of_play_out_says_nothing_of_the_next():
    view = [*positions(Rules(), 4, 1, "greedy")][45].view(0)
    hands = [{*each.hands[1]} for each in in_the_kernel(view, 1000, random.Random(1))]
    neighbours, strangers = (
        np.mean([len(hand & hands[at - gap]) for at, hand in enumerate(hands)]) for gap in (1, 100)
    )
    assert neighbours == pytest.approx(strangers, rel=0.1)


@pytest.mark.parametrize("policy", ["random", "greedy", "planner"])
def test_every_action_meets_the_same_deals_and_a_seed_repeats(policy):
    view, chance = late_choice(), random.Random(3)
    first, last = view.legal[0], view.legal[-1]
    scores = play_out(view, iter([first, last, first]), np.int64(600), chance, policy)
    assert scores.shape == (3, 600, 3)
    assert np.array_equal(scores[0], scores[2])
    assert np.array_equal(scores[1:2], play_out(view, [last], 600, random.Random(3), policy))
    assert not np.array_equal(scores[1:2], play_out(view, [last], 600, chance, policy))
    assert play_out(view, [], 5, chance, policy).shape == (0, 5, 3)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"view": None}, r"match\.view\(seat\)"),
        ({"actions": Draw(0)}, "a list of actions"),
        ({"actions": ["6-5"]}, "a list of actions.*6-5"),
        ({"deals": 0}, "deals cannot be 0"),
        ({"deals": 2.5}, "deals cannot be 2.5"),
        ({"deals": 10**9}, "from 1 to 1,?000,?000"),
        ({"rng": 7}, r"random\.Random\(7\)"),
        ({"policy": "expert"}, "policy cannot be 'expert'.*planner"),
    ],
)
def test_a_bad_argument_of_play_out_is_named(changes, complaint):
    view = late_choice()
    with pytest.raises(InputError, match=complaint):
        play_out(**{"view": view, "actions": view.legal, "deals": 2, "rng": random.Random(1)} | changes)


def test_play_out_refuses_an_illegal_action():
    match = dealt("12-1 1-2", "3-4 5-6")
    for view, action in [
        (match.view(0), Draw(0)),
        *((match.view(seat), match.legal[0]) for seat in (1, None)),
    ]:
        with pytest.raises(IllegalAction):
            play_out(view, [action], 2, random.Random(1))
