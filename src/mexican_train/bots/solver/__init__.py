"""The provably best train from a hand. docs/algorithms.md explains the method."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from operator import index
from typing import Any, Literal

from ...game.errors import InputError, phrase, quoted
from ...game.tiles import HIGHEST_NUMBER, Tile, check_tiles, in_hand_order
from ...game.typed import plain
from .graph import Problem, Step, lay
from .search import search

__all__ = ["DEFAULT_BUDGET", "BestTrain", "Step", "best_train"]

DEFAULT_BUDGET = 2_000_000

# More than any hand's tiles or pips, so that the second measure only breaks ties.
FIRST_MEASURE = 1 << 12


@dataclass(frozen=True)
class BestTrain:
    plays: tuple[Step, ...]
    """In an order that can be laid."""
    left: tuple[Tile, ...]
    """The spare tiles, highest first."""
    exact: bool
    """False if the budget ran out: the train can be laid, but a better one may exist."""

    @property
    def tiles(self) -> int:
        return len(self.plays)

    @property
    def pips(self) -> int:
        return sum(step.tile.pips for step in self.plays)


def train_json(train: BestTrain) -> dict[str, Any]:
    """As `solve --json` prints it."""
    return {
        "tiles": train.tiles,
        "pips": train.pips,
        "plays": [{"tile": str(step.tile), "on": str(step.on)} for step in train.plays],
        "left": [str(tile) for tile in train.left],
        "exact": train.exact,
    }


def best_train(
    hand: Iterable[Tile],
    ends: Iterable[int],
    *,
    forks: bool = True,
    most: Literal["pips", "tiles"] = "pips",
    budget: int = DEFAULT_BUDGET,
    double_blank: int = 0,
) -> BestTrain:
    """The train with the most pips, or the most tiles, from open ends that show the numbers `ends`.

    Ties go to the other measure. With `forks`, a double leaves two ends. `budget` counts steps of work,
    so an answer never depends on the machine. `double_blank` is how many pips 0-0 is worth shedding.
    """
    tiles, numbers = in_hand_order(hand), tuple(map(plain, ends))
    budget, double_blank = index(budget), index(double_blank)
    check_tiles(tiles, HIGHEST_NUMBER)
    for number in numbers:
        if type(number) is not int or not 0 <= number <= HIGHEST_NUMBER:
            message = phrase("error.bad_end", highest=HIGHEST_NUMBER, end=quoted(number))
            raise InputError("bad_end", message, end=quoted(number))
    if most not in ("pips", "tiles"):
        raise InputError("bad_measure", phrase("error.bad_measure", most=quoted(most)))

    per_pip, per_tile = (FIRST_MEASURE, 1) if most == "pips" else (1, FIRST_MEASURE)
    worth = {tile: (tile.pips or double_blank) * per_pip + per_tile for tile in tiles}
    problem = Problem(worth, numbers, bool(forks))
    candidates, exact = search(problem, budget)
    plays = max(
        (lay(problem, arrows) for arrows in candidates),
        key=lambda steps: sum(worth[step.tile] for step in steps),
    )
    laid = {step.tile for step in plays}
    return BestTrain(plays, tuple(tile for tile in tiles if tile not in laid), exact)
