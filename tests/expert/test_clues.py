"""Whole hands, tried against the choices that their holders made."""

import itertools
from collections import Counter
from dataclasses import replace

import pytest

from mexican_train import Rules, parse_tiles
from mexican_train.bots import make_bot
from mexican_train.bots.expert import search
from mexican_train.bots.expert.beliefs import Beliefs, Hints
from mexican_train.bots.expert.compiled.deals import MOST_MISFITS, count_misfits
from mexican_train.bots.expert.compiled.plans import new_plans
from mexican_train.game.tiles import in_hand_order
from mexican_train.kernel.jit import entry_point
from mexican_train.kernel.views import tile_code, tile_set
from tests.bots.deals import dealt
from tests.expert.test_beliefs import RULES_ALONE, could_be_held, drawn_by, sampled_hands
from tests.kernel.mixes import mix, positions

WITH_CLUES = Hints()


@entry_point
def _misfits(hiddens, seat, planners):
    return count_misfits(hiddens[0].clues, seat, planners[0], MOST_MISFITS)


def hidden_from(view, hints=WITH_CLUES):
    beliefs = Beliefs(view.board, hints)
    beliefs.follow(view.board)
    return beliefs.hidden_from(view)


def misfits(hiddens, rules, seat, hand, drawn=()):
    hiddens["clues"]["hand"] = tile_set(hand)
    hiddens["clues"]["drawn"][0, : len(drawn)] = [tile_code(tile) for tile in drawn]
    return _misfits(hiddens, seat, new_plans(rules))


def judge_of_seat_0(match, actions):
    """After planners have made so many actions, whether a hand would fit the choices of seat 0."""
    for _ in range(actions):
        match = match.apply(make_bot("planner").choose(match.view(match.turn)))
    hiddens = hidden_from(match.view(1))
    return lambda hand, drawn="": not misfits(hiddens, match.rules, 0, parse_tiles(hand), parse_tiles(drawn))


def test_two_tiles_that_only_together_would_have_made_a_better_opening_do_not_fit():
    would_fit = judge_of_seat_0(dealt("12-11 11-10 3-2 5-4", "8-7 7-6 9-8 9-6"), 3)
    assert would_fit("12-1 3-2")
    assert would_fit("11-1 3-2")
    assert not would_fit("12-1 11-1")


def test_a_tile_that_would_have_begun_a_better_train_does_not_fit():
    would_fit = judge_of_seat_0(dealt("12-5 3-2 1-0", "8-7 7-6 9-8", opening="single"), 1)
    assert would_fit("12-4 3-2")
    assert not would_fit("12-4 4-2")


def test_a_tile_drawn_after_the_opening_cannot_have_made_it_better():
    match = dealt("12-11 11-10 3-2 5-4", "12-7 9-8 9-6 8-1", draw="one", choice="free")
    would_fit = judge_of_seat_0(match, 6)
    assert would_fit("12-1 11-1 3-2", drawn="11-1")
    assert not would_fit("12-1 11-1 3-2", drawn="3-2")


def share_that_fit(tables, bot):
    """Of the true hands of the players who have left any clue."""
    results = []
    for seed, (rules, players) in enumerate(tables):
        for match in list(positions(rules, players, seed, bot))[-2::-15]:
            hiddens = hidden_from(match.view(match.turn))
            results += [
                not misfits(hiddens, rules, seat, hand, drawn_by(seat, match.round))
                for seat, hand in enumerate(match.round.hands)
                if hand and hiddens["clues"]["counts"][0, seat]
            ]
    assert len(results) > 100
    return sum(results) / len(results)


def test_a_planners_true_hand_fits_its_choices_under_any_rules_and_a_greedy_players_seldom_does():
    # Two trains of the same worth may leave different tiles spare, so a few do not.
    assert share_that_fit([mix(seed, rounds=1) for seed in range(40)], "planner") > 0.97
    assert share_that_fit([(Rules(), 4)] * 20, "planner") > 0.99
    assert share_that_fit([(Rules(), 4)] * 20, "greedy") < 0.4


@pytest.mark.parametrize("preset", ["railyard", "classic"])
def test_clues_make_the_sampled_hands_more_like_the_true_ones(preset):
    right = Counter()
    for seed in range(40):
        match = list(positions(Rules.preset(preset), 4, seed, "planner"))[-4]
        for hints in (Hints(), Hints(misfit=1)):
            for hands in sampled_hands(match.view(0), 60, hints):
                right[hints] += sum(len({*hands[seat]} & {*match.round.hands[seat]}) for seat in (1, 2, 3))
    assert right[Hints()] > 1.03 * right[Hints(misfit=1)]


def test_each_clue_that_does_not_fit_makes_a_deal_less_likely_by_the_same_odds():
    rules, checked = Rules(set=6, hand=9, engine="set-aside", opening="single"), 0
    for seed in range(8):
        views = (match.view(0) for match in positions(rules, 3, seed, "planner") if match.turn is not None)
        for view in itertools.islice((view for view in views if len(view.unseen) == 7), 1):
            hiddens, odds = hidden_from(view), {}
            for hand in itertools.combinations(view.unseen, view.hand_sizes[1]):
                hands = (view.hand, in_hand_order(hand), in_hand_order(set(view.unseen) - set(hand)))
                if all(could_be_held(hands[seat], seat, view.history) for seat in (1, 2)):
                    odds[hands] = 0.5 ** sum(misfits(hiddens, rules, seat, hands[seat]) for seat in (1, 2))
            if len(set(odds.values())) == 1:
                continue
            samples = round(400 * sum(odds.values()))
            counts = Counter(sampled_hands(view, samples, replace(RULES_ALONE, misfit=0.5)))
            assert counts == pytest.approx({hands: 400 * each for hands, each in odds.items()}, rel=0.3)
            checked += 1
    assert checked >= 3


def test_clues_are_given_up_only_where_trying_them_is_slow(monkeypatch):
    def work_of_first_deals(rules, players):
        match = list(positions(rules, players, 1, "planner"))[24]
        beliefs = Beliefs(match.round.board)
        beliefs.follow(match.round.board)
        return search.Position(match.view(match.turn), beliefs, 1).work

    tables = (Rules(set=9, hand=22, opening="single", engine="set-aside"), 2), (Rules(), 4)
    dense, usual = (work_of_first_deals(*table) for table in tables)
    monkeypatch.setattr(search, "_MOST_SWEEP_WORK", 10**9)
    assert work_of_first_deals(*tables[0]) > 3 * dense
    assert work_of_first_deals(*tables[1]) == usual
