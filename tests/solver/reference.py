"""Slow and obvious answers to hold the solver against."""

from functools import cache

from mexican_train import Tile


def brute_force(hand, ends, forks, most):
    """The (tiles, pips) of the best train, by trying every play in every order."""

    @cache
    def best(tiles, open_ends):
        results = [(0, 0)]
        for number in set(open_ends):
            for tile in tiles:
                if number in tile:
                    after = [*open_ends, *[tile.other(number)] * (2 if forks and tile.is_double else 1)]
                    after.remove(number)
                    count, pips = best(tiles - {tile}, tuple(sorted(after)))
                    results.append((count + 1, pips + tile.pips))
        return max(results, key=lambda result: result if most == "tiles" else result[::-1])

    return best(frozenset(hand), tuple(sorted(ends)))


def assert_can_be_laid(train, hand, ends, forks):
    open_ends = [(Tile(number, number), number, None) for number in ends]
    for index, step in enumerate(train.plays):
        assert step.number in step.tile
        assert (step.on, step.number, step.parent) in open_ends
        open_ends.remove((step.on, step.number, step.parent))
        count = 2 if forks and step.tile.is_double else 1
        open_ends += [(step.tile, step.tile.other(step.number), index)] * count
    assert sorted([*(step.tile for step in train.plays), *train.left]) == sorted(hand)
