import itertools
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from mexican_train import Draw, Rules, Tile
from mexican_train.bots.expert.beliefs import Beliefs, Hints
from mexican_train.bots.expert.compiled.plans import new_plans
from mexican_train.bots.expert.compiled.playouts import sample_deals
from mexican_train.bots.expert.search import SWEEPS
from mexican_train.game.tiles import in_hand_order
from mexican_train.kernel.bits import first_number, second_number
from mexican_train.kernel.views import tile_code
from tests.kernel.mixes import mix, positions

RULES_ALONE = Hints(1, 1, 1, 1, 1)


def sampled_hands(view, count, hints=None):
    """For each sampled deal, a hand for each seat."""
    beliefs = Beliefs(view.board, hints)
    beliefs.follow(view.board)
    hiddens = beliefs.hidden_from(view)
    hidden = hiddens[0]
    deals = np.empty((count, hidden["total"]), np.int64)
    sample_deals(hiddens, new_plans(view.rules), np.array([1], np.uint64), SWEEPS, deals)
    owners = hidden["owner"][: hidden["in_hands"]].tolist()
    laid = {*view.board.laid()}
    for deal in deals.tolist():
        tiles = [Tile(first_number(code), second_number(code)) for code in deal]
        assert sorted(tile for tile in tiles if tile not in laid) == list(view.unseen)
        hands = [list(view.hand) if seat == view.seat else [] for seat in range(view.players)]
        for owner, tile in zip(owners, tiles, strict=False):
            if tile not in laid:
                hands[owner].append(tile)
        yield tuple(map(in_hand_order, hands))


def could_be_held(hand, seat, history):
    """Whether some order of drawing explains this hand, worked backwards from the rules alone."""
    held = list(hand)
    events = [event for event in history if event.action.seat == seat]
    for index in reversed(range(len(events))):
        event = events[index]
        kind = event.action.to_json()["do"]
        if kind == "play":
            held.append(event.action.tile)
        elif kind == "draw":
            # The drawn tile is the one that the most recent evidence rules out from having been held.
            def ruled_out_at(tile, index=index):
                return max((at for at in range(index + 1) if events[at].lacked & set(tile)), default=-1)

            held.remove(max(held, key=ruled_out_at))
        if any(event.lacked & set(tile) for tile in held):
            return False
    return True


def test_sampled_deals_agree_with_all_that_was_seen():
    for seed in range(60):
        for match in list(positions(*mix(seed), seed))[:-1][5::17]:
            view = match.view(match.turn)
            for hands in sampled_hands(view, 3):
                assert tuple(map(len, hands)) == view.hand_sizes
                assert all(could_be_held(hand, seat, view.history) for seat, hand in enumerate(hands)), seed


def drawn_by(seat, played):
    """The tiles that the seat drew, the newest first."""
    drawers = [action.seat for action in played.actions if isinstance(action, Draw)]
    yard = played.rewound(0).yard
    return [tile for drawer, tile in zip(drawers, yard, strict=False) if drawer == seat][::-1]


def assert_allows(beliefs, match, seed):
    hidden = beliefs.hidden_from(match.view())[0]
    placed = {*hidden["tiles"][: hidden["total"]].tolist()}
    for seat, dealt in enumerate(match.round.rewound(0).hands):
        codes = [tile_code(tile) for tile in (*drawn_by(seat, match.round), *dealt)]
        codes = [code for code in codes if code in placed]
        groups = hidden["group"][hidden["owner"] == seat]
        assert len(groups) == len(codes), seed
        assert hidden["odds"][groups, codes].all(), seed


def test_the_true_deal_is_never_ruled_out():
    for seed in range(60):
        for match in list(positions(*mix(seed), seed))[:-1][::-29]:
            beliefs = Beliefs(match.round.board)
            beliefs.follow(match.round.board)
            assert_allows(beliefs, match, seed)


def test_no_tile_that_is_held_is_ever_ruled_out_in_the_corners_of_the_house_rules():
    """Small sets reach long runs of draws, emptied hands and last laps. Every moment is checked."""
    for seed in range(150):
        rules = replace(mix(seed, rounds=1)[0], set=6, engines=None, hand=1 + seed % 5)
        matches = list(positions(rules, 2 + seed % 4, seed, "planner" if seed % 2 else "random"))
        beliefs = Beliefs(matches[0].round.board)
        for match in matches:
            assert beliefs.can_follow(match.round.board)
            beliefs.follow(match.round.board)
            assert_allows(beliefs, match, seed)


def test_nobody_is_dealt_a_double_above_the_highest():
    checked = 0
    for seed in range(8):
        view = next(positions(Rules(engine="highest", hand=5), 3, seed)).view(0)
        for hands in sampled_hands(view, 30) if view.engine.high < 12 else ():
            assert all(tile < view.engine for hand in hands for tile in hand if tile.is_double)
            checked += 1
    assert checked


def test_with_no_yard_every_possible_deal_is_equally_likely():
    rules, checked = Rules(set=9, hand=18, engine="set-aside", opening="single"), 0
    for seed in range(12):
        for match in positions(rules, 3, seed):
            view = match.view(0)
            if match.turn is None or len(view.unseen) != 8:
                continue
            possible = {
                (view.hand, in_hand_order(hand), in_hand_order(set(view.unseen) - set(hand)))
                for hand in itertools.combinations(view.unseen, view.hand_sizes[1])
            }
            possible = {
                hands for hands in possible if all(could_be_held(hands[s], s, view.history) for s in (1, 2))
            }
            counts = Counter(sampled_hands(view, 150 * len(possible), RULES_ALONE))
            assert set(counts) == possible
            assert 100 < min(counts.values()) <= max(counts.values()) < 200
            checked += len(possible) > 1
            break
    assert checked >= 3


def test_a_pass_rules_out_the_old_tiles_but_not_one_drawn_later():
    weakened = 0
    for seed in range(8):
        *_, match, _ = positions(Rules.preset("classic"), 4, seed, "greedy")
        view = match.view(0)
        events = [event for event in view.history if event.action.seat == 1]
        draws = [at for at, event in enumerate(events) if event.action.to_json()["do"] == "draw"]
        for hands in sampled_hands(view, 20) if draws else ():
            against = sum(bool(events[draws[0]].lacked & set(tile)) for tile in hands[1])
            assert against <= len(draws)
            weakened += against
    assert weakened


@pytest.mark.parametrize("preset", ["railyard", "classic"])
def test_hints_make_the_sampled_hands_more_like_the_true_ones(preset):
    right = Counter()
    for seed in range(25):
        matches = list(positions(Rules.preset(preset), 4, seed, "planner"))
        match = matches[-4]
        for hints in (Hints(), RULES_ALONE):
            for hands in sampled_hands(match.view(0), 30, hints):
                right[hints] += sum(len({*hands[seat]} & {*match.round.hands[seat]}) for seat in (1, 2, 3))
    assert right[Hints()] > 1.08 * right[RULES_ALONE]
