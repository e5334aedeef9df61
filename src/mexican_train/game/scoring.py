"""Rules 16 and 17: what a hand costs, and who wins. The score pad uses them too."""

from collections.abc import Iterable, Sequence

from .rules import Rules
from .tiles import Tile

Sheet = Sequence[Sequence[int]]
"""One row a finished round, one score a seat."""


def tile_score(tile: Tile, rules: Rules) -> int:
    return tile.high + tile.low or rules.double_blank


def hand_score(hand: Iterable[Tile], rules: Rules) -> int:
    return sum(tile_score(tile, rules) for tile in hand)


def totals(sheet: Sheet, players: int) -> tuple[int, ...]:
    return tuple(sum(row[seat] for row in sheet) for seat in range(players))


def ranks(sheet: Sheet, players: int, rules: Rules, bonuses: Sheet = ()) -> tuple[int, ...]:
    """Each seat's place, from 1. Level seats share a place, and the next is skipped: 1, 1, 3.

    A score pad's `bonuses` count towards the totals, but the pips alone break a tie.
    """
    by_seat = enumerate(totals([*sheet, *bonuses], players))
    standings = [_standing(total, [row[seat] for row in sheet], rules) for seat, total in by_seat]
    return tuple(1 + sum(other < standing for other in standings) for standing in standings)


def leaders(sheet: Sheet, players: int, rules: Rules) -> tuple[int, ...]:
    return tuple(seat for seat, rank in enumerate(ranks(sheet, players, rules)) if rank == 1)


def _standing(total: int, scores: list[int], rules: Rules) -> tuple[int, ...]:
    if rules.ties == "shared":
        return (total,)
    return total, -scores.count(0), min((score for score in scores if score), default=0)
