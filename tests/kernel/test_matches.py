import random

import numpy as np
import pytest

from mexican_train.bots import fast, make_bot
from mexican_train.bots.chance import Chance
from mexican_train.game.errors import InputError
from mexican_train.game.match import Match
from mexican_train.game.rules import Rules
from tests.kernel.mixes import mix, presets


def played_by_the_engine(rules, names, deal_seed, bot_seeds):
    match, chance = Match.new(len(names), rules), Chance(deal_seed)
    bots = [make_bot(name, seed) for name, seed in zip(names, bot_seeds, strict=True)]
    while not match.finished:
        if match.turn is None:
            match = match.deal(chance)
        else:
            match = match.apply(bots[match.turn].choose(match.view(match.turn)))
    return match


def turns(history):
    return sum(event.ends_turn for event in history[:-1]) + bool(history)


def check_matches(rules, players, seed, matches, bots=fast.BOTS):
    chance = random.Random(seed)
    names = [chance.choice(bots) for _ in range(players)]
    deal_seeds = [chance.getrandbits(64) for _ in range(matches)]
    bot_seeds = [[chance.getrandbits(64) for _ in names] for _ in range(matches)]
    results = fast.play_matches(rules, names, deal_seeds, bot_seeds)
    for index in range(matches):
        rounds = played_by_the_engine(rules, names, deal_seeds[index], bot_seeds[index]).rounds
        assert {name: column[index].tolist() for name, column in results._asdict().items()} == {
            "scores": [list(played.scores) for played in rounds],
            "starter": [played.board.starter for played in rounds],
            "blocked": [played.blocked for played in rounds],
            "actions": [len(played.actions) for played in rounds],
            "turns": [turns(played.board.history) for played in rounds],
        }, (rules, names)


def test_whole_matches_of_the_presets_equal_the_engines():
    for seed, (rules, players) in enumerate(presets()):
        check_matches(rules, players, seed, matches=2)


def test_matches_equal_the_engines_under_mixed_house_rules():
    for seed in range(120):
        check_matches(*mix(seed), seed, matches=1)


def test_planners_with_the_largest_hands_equal_the_engines():
    for seed, doubles in enumerate(["fork", "spur", "cover"]):
        check_matches(Rules(set=15, hand=60, rounds=2, doubles=doubles), 2, seed, 1, bots=["planner"])


def test_matches_that_share_a_deal_are_played_as_they_would_be_alone():
    rules, bots, chance = Rules.preset("classic", rounds=3), ["random", "greedy", "random"], random.Random(1)
    deal_seeds = [5, 5, 5, 6, 5, 7, 7]
    bot_seeds = [[chance.getrandbits(64) for _ in range(4)] for _ in deal_seeds]
    seatings = [chance.choices(range(3), k=4) for _ in deal_seeds]
    sheets = fast.play_matches(rules, bots, deal_seeds, bot_seeds, seatings).scores
    for sheet, seating, *seeds in zip(sheets, seatings, deal_seeds, bot_seeds, strict=True):
        assert np.array_equal(sheet, played_by_the_engine(rules, [bots[at] for at in seating], *seeds).sheet)


def test_the_callers_seeds_are_left_as_they_were():
    deal_seeds, bot_seeds = np.arange(3, dtype=np.uint64), np.ones((3, 2), np.uint64)
    fast.play_matches(Rules(), ["random", "random"], deal_seeds, bot_seeds)
    assert deal_seeds.tolist() == [0, 1, 2]
    assert (bot_seeds == 1).all()


@pytest.mark.parametrize(
    ("rules", "bots", "cause"),
    [
        (Rules(), ["greedy", "expert"], "not .expert."),
        (Rules(), ["greedy"] * 11, "2 to 10 players"),
        (Rules(hand=40), ["greedy"] * 3, "need 120 tiles"),
    ],
)
def test_a_table_that_the_kernel_cannot_play_is_refused(rules, bots, cause):
    with pytest.raises(InputError, match=cause):
        fast.play_matches(rules, bots, [1], [[1] * len(bots)])


def test_seeds_of_the_wrong_shape_are_refused():
    with pytest.raises(ValueError, match="one bot seed a seat"):
        fast.play_matches(Rules(), ["greedy"] * 4, [1, 2], [[1, 2, 3, 4]])
