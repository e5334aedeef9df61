import json
import random
from itertools import combinations
from pathlib import Path

import pytest

from mexican_train import InputError, Tile, parse_tiles
from mexican_train.bots.solver import best_train
from mexican_train.game.tiles import full_set
from tests.solver.awkward import clustered_hand
from tests.solver.reference import assert_can_be_laid, brute_force

PROVEN = json.loads((Path(__file__).parent / "hands.json").read_text(encoding="utf-8"))

# Forks on one side of a bottleneck and odd numbers on the other: parity alone promises too much.
BOTTLENECKS = [
    (12, "0-0 1-0 1-1 2-0 2-1 2-2 4-2 5-1 12-0", (3, 4, 5), range(6, 13)),
    (7, "12-11 12-12 13-12 13-13 14-10 14-12 14-13 15-12 15-13 15-14 15-15", (9, 10, 11), range(9)),
]


def size(train):
    return train.tiles, train.pips


def check_against_brute_force(hand, ends, forks, most):
    train = best_train(hand, ends, forks=forks, most=most)
    assert_can_be_laid(train, hand, ends, forks)
    assert train.exact
    assert size(train) == brute_force(hand, ends, forks, most), (" ".join(map(str, hand)), ends, forks, most)


@pytest.mark.parametrize("case", PROVEN, ids=lambda case: f"{len(case['hand'].split())}-{case['doubles']}")
def test_hands_with_proven_optima(case):
    hand, ends, forks = parse_tiles(case["hand"]), [case["from"]], case["doubles"] != "cover"
    train = best_train(hand, ends, forks=forks, most=case["most"])
    assert (*size(train), train.exact) == (case["tiles"], case["pips"], True)
    assert_can_be_laid(train, hand, ends, forks)


@pytest.mark.parametrize("most", ["pips", "tiles"])
@pytest.mark.parametrize("forks", [True, False])
def test_small_hands_agree_with_brute_force(forks, most):
    chance = random.Random(f"{forks} {most}")
    for _ in range(150):
        highest = chance.choice([4, 5, 6, 9])
        hand = chance.sample(full_set(highest), chance.randint(0, 11))
        ends = chance.choices(range(highest + 1), k=chance.choice([1, 1, 2, 4]))
        check_against_brute_force(hand, ends, forks, most)


def test_clustered_hands_agree_with_brute_force():
    chance = random.Random(1)
    for _ in range(1500):
        highest = chance.choice([6, 7, 9])
        hand = clustered_hand(chance, highest)
        ends = chance.choices(range(highest + 1), k=chance.choice([1, 1, 2]))
        forks, most = chance.random() < 0.8, chance.choice(["pips", "tiles"])
        # Brute force is slow, so it is kept for the hands that the first bound does not settle.
        if len(hand) <= 16 and not best_train(hand, ends, forks=forks, most=most, budget=0).exact:
            check_against_brute_force(hand, ends, forks, most)


@pytest.mark.parametrize("highest", [9, 12, 15])
def test_large_and_awkward_hands_are_proven_within_a_tenth_of_the_budget(highest):
    chance, tiles = random.Random(highest), full_set(highest)
    hands = [clustered_hand(chance, highest) for _ in range(150)]
    hands += [chance.sample(tiles, count) for count in range(15, len(tiles) + 1, 2)]
    for hand in hands:
        ends, forks = [chance.randint(0, highest)], chance.random() < 0.7
        by_pips, by_tiles = (
            best_train(hand, ends, forks=forks, most=most, budget=200_000) for most in ("pips", "tiles")
        )
        for train in (by_pips, by_tiles):
            assert train.exact
            assert_can_be_laid(train, hand, ends, forks)
        assert by_pips.pips >= by_tiles.pips
        assert by_tiles.tiles >= by_pips.tiles


@pytest.mark.parametrize(("start", "forked", "hubs", "spokes"), BOTTLENECKS)
def test_a_bottleneck_does_not_stall_the_search(start, forked, hubs, spokes):
    hand = [*parse_tiles(forked), *(Tile(hub, spoke) for hub in hubs for spoke in spokes)]
    train = best_train(hand, [start], most="tiles", budget=200_000)
    assert train.exact
    assert_can_be_laid(train, hand, [start], forks=True)


def test_a_whole_set_in_one_line():
    # Every number of a double-12 set is on an even count of tiles. In the others, all but two need one less.
    for highest, left in ((12, 0), (9, 4), (15, 7)):
        assert len(best_train(full_set(highest), [highest], forks=False, most="tiles").left) == left


def test_a_double_forks_only_if_asked():
    hand = parse_tiles("12-5 5-5 9-5 5-1")
    assert best_train(hand, [12]).left == ()
    assert best_train(hand, [12], forks=False).left == (Tile(5, 1),)


def test_each_measure_breaks_the_other_s_ties():
    assert size(best_train(parse_tiles("6-1 1-0 12-6"), [6], most="pips")) == (1, 18)
    assert size(best_train(parse_tiles("6-1 1-0 6-2"), [6], most="pips")) == (2, 8)
    assert size(best_train(parse_tiles("6-1 6-5"), [6], most="tiles")) == (1, 11)


def test_a_costly_double_blank_is_worth_reaching():
    hand = parse_tiles("6-0 0-0 12-6")
    assert best_train(hand, [6]).left == parse_tiles("6-0 0-0")
    assert best_train(hand, [6], double_blank=25).left == parse_tiles("12-6")


def test_no_ends_or_no_tiles_give_an_empty_train():
    assert best_train(parse_tiles("1-0"), []).left == (Tile(1, 0),)
    assert size(best_train([], [3])) == (0, 0)


def test_the_order_of_the_hand_does_not_matter():
    hand = [Tile(*pair) for pair in combinations(range(6), 2)]
    assert best_train(hand, [2]) == best_train(reversed(hand), [2])


def test_a_search_cut_short_says_so_and_still_gives_a_train():
    chance, cut_short = random.Random(2), 0
    for _ in range(200):
        hand = clustered_hand(chance, 12)
        best, hurried = best_train(hand, [12]), best_train(hand, [12], budget=0)
        assert_can_be_laid(hurried, hand, [12], forks=True)
        assert hurried.pips == best.pips if hurried.exact else hurried.pips <= best.pips
        cut_short += not hurried.exact
    assert cut_short > 20


@pytest.mark.parametrize(
    ("hand", "ends", "most", "message"),
    [
        ([Tile(1, 0), Tile(0, 1)], [1], "pips", "1-0 is there twice"),
        ([Tile(16, 0)], [1], "pips", "no 16-0"),
        ([], [16], "pips", "not 16"),
        ([], ["5"], "pips", "not '5'"),
        ([], [1], "doubles", "not 'doubles'"),
    ],
)
def test_bad_input_is_named(hand, ends, most, message):
    with pytest.raises(InputError, match=message):
        best_train(hand, ends, most=most)
