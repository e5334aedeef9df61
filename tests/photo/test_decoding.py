import itertools

import numpy as np
import pytest

from mexican_train.game.tiles import Tile, full_set
from mexican_train.photo.counting import decode


def seen(*tiles):
    """Each half is a dictionary of numbers' chances."""
    return np.log([[[half.get(number, 1e-6) for number in range(16)] for half in tile] for tile in tiles])


def test_halves_keep_their_order():
    assert decode(seen(({5: 1}, {12: 0.9}), ({3: 1}, {1: 1})), 12) == [
        ((5, 12), pytest.approx(0.9)),
        ((3, 1), 1),
    ]


def test_a_number_above_the_set_gives_way_and_keeps_its_low_chance():
    assert decode(seen(({11: 0.8, 9: 0.2}, {2: 1})), 9) == [((9, 2), pytest.approx(0.2))]


def test_of_two_tiles_read_alike_the_less_sure_takes_its_second_reading():
    chosen = decode(seen(({11: 0.6, 10: 0.4}, {2: 1}), ({2: 1}, {11: 0.99, 12: 0.01})), 12)
    assert [numbers for numbers, _ in chosen] == [(10, 2), (2, 11)]


@pytest.mark.parametrize("count", [2, 4, 6])
def test_no_other_choice_of_different_tiles_is_likelier(count):
    rng = np.random.default_rng(count)
    for _ in range(20):
        numbers = np.log(rng.dirichlet([0.5] * 16, (count, 2)))
        chosen = decode(numbers, 2)
        scores = [
            {tile: max(a[tile.high] + b[tile.low], a[tile.low] + b[tile.high]) for tile in full_set(2)}
            for a, b in numbers
        ]
        best = max(sum(map(dict.get, scores, tiles)) for tiles in itertools.permutations(full_set(2), count))
        assert len({Tile(*pair) for pair, _ in chosen}) == count
        assert sum(np.log(chance) for _, chance in chosen) == pytest.approx(best, abs=1e-3)
