"""The daily train: one long opening, built from a hand that depends only on the date."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from ...bots.chance import Chance, derive_seed
from ...bots.solver import BestTrain, best_train
from ...game.actions import Play
from ...game.board import Board
from ...game.draft import Draft, preview
from ...game.rules import Rules
from ...game.tiles import Tile, in_hand_order
from ...game.view import View

BUILDER = 0
RULES = Rules(own_only="first-turn")
"""The default rules, with every train but the builder's own closed."""

HAND = 15
LEAST_TILES = 9
LEAST_SPARES = 2
MARGIN = 10
"""Par is at least this many pips above every obvious train."""
Habit = Callable[[Tile, int, frozenset[Tile]], tuple[int, ...]]
"""How much a player likes laying a tile on a number, given the other tiles in hand."""
HABITS: dict[str, Habit] = {
    "heaviest": lambda tile, number, rest: (tile.pips,),
    "doubles first": lambda tile, number, rest: (tile.is_double, tile.pips),
    "no dead ends": lambda tile, number, rest: (
        any(tile.other(number) in other for other in rest),
        tile.is_double,
        tile.pips,
    ),
}


def build(engine: Tile, hand: Sequence[Tile], laid: Iterable[tuple[Tile, Tile]]) -> Draft:
    """Lay each tile on the tile paired with it. A play that does not hold raises the engine's refusal."""
    board = Board.dealt(RULES, 0, engine, BUILDER, (0, 0), (len(hand), len(hand)), 0)
    view = View(BUILDER, in_hand_order(hand), board)
    draft = preview(view, [Play(BUILDER, tile, BUILDER, on) for tile, on in laid])
    if draft.refused:
        raise draft.refused
    return draft


def without(laid: Iterable[tuple[Tile, Tile]], lifted: Tile) -> list[tuple[Tile, Tile]]:
    """The train less one tile, and less all that was built on it."""
    gone, kept = {lifted}, []
    for tile, on in laid:
        if tile in gone or on in gone:
            gone.add(tile)
        else:
            kept.append((tile, on))
    return kept


class Puzzle(NamedTuple):
    engine: Tile
    hand: tuple[Tile, ...]
    best: BestTrain


@lru_cache(maxsize=8)
def puzzle_of(day: date) -> Puzzle:
    """The first of the day's hands that is worth solving. Only the solver's totals decide, not its route."""
    chance = Chance(derive_seed(day.toordinal()))
    number = chance.below(RULES.set + 1)
    engine = Tile(number, number)
    tiles = [tile for tile in RULES.tiles if tile != engine]
    while True:
        chance.shuffle(tiles)
        hand = in_hand_order(tiles[:HAND])
        best = best_train(hand, [number])
        if (
            best.exact
            and LEAST_TILES <= best.tiles <= HAND - LEAST_SPARES
            and all(obvious_pips(hand, number, habit) + MARGIN <= best.pips for habit in HABITS.values())
        ):
            return Puzzle(engine, hand, best)


def obvious_pips(hand: tuple[Tile, ...], start: int, habit: Habit) -> int:
    """The pips of the train that a habit builds, if it has the luck to break every tie the best way."""

    @cache
    def most(in_hand: frozenset[Tile], ends: tuple[int, ...]) -> int:
        liking = {
            (tile, number): habit(tile, number, in_hand - {tile})
            for tile in in_hand
            for number in ends
            if number in tile
        }
        favourite = max(liking.values(), default=None)
        return max(
            (
                tile.pips + most(in_hand - {tile}, _ends_after(ends, tile, number))
                for (tile, number), liked in liking.items()
                if liked == favourite
            ),
            default=0,
        )

    return most(frozenset(hand), (start,))


def _ends_after(ends: tuple[int, ...], tile: Tile, number: int) -> tuple[int, ...]:
    left = [*ends, *[tile.other(number)] * (2 if tile.is_double else 1)]
    left.remove(number)
    return tuple(sorted(left))
