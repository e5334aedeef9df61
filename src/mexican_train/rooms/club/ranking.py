"""A night's ranking, derived from its pads.

The one rule: every round counts as if it were played at a table of the usual size. Pips at tables of another
size are scaled to the same average, and a round that someone did not play counts as that average. So where
all have played as much at tables of one size, the ranking is by their plain totals.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ...words import words_for
from ..pad.state import Pad
from ..spreadsheet import as_text, csv_file
from .pads import Pads, with_latecomers
from .state import Night, Seating

CSV_COLUMNS = ("csv.place", "csv.player", "night.points", "night.written", "csv.rounds_played", "night.final")


class Played(NamedTuple):
    """One person's round."""

    pips: int
    bonus: int
    players: int

    @property
    def points(self) -> int:
        return self.pips + self.bonus


class Standing(NamedTuple):
    name: str
    place: int | None
    """None until they have played a round."""
    points: int
    """By the rule above."""
    played: Sequence[Played]
    final: Sequence[Played]
    """Their rounds at the final table, which decide the first places and are no part of `points`."""

    @property
    def written(self) -> int:
        return sum(it.points for it in self.played)

    @property
    def final_points(self) -> int | None:
        return sum(it.points for it in self.final) if self.final else None


class Ranking:
    def __init__(self, night: Night, pads: Pads) -> None:
        night = with_latecomers(night, pads)
        played: dict[str, list[Played]] = {person.name: [] for person in night.people}
        final: dict[str, list[Played]] = defaultdict(list)
        self.rounds = 0
        """In each sitting, as many as its fastest table has played."""
        self._final_rounds = 0
        for sitting in night.sittings:
            tables = [(table, pads[table.pad].pad) for table in sitting.tables if table.pad in pads]
            most = max((len(pad.counted) for _, pad in tables), default=0)
            if sitting.final:
                self._final_rounds = most
            else:
                self.rounds += most
            for table, pad in tables:
                for name, one in rounds_at(table, pad):
                    (final if sitting.final else played)[name].append(one)

        rounds = [one for its in played.values() for one in its]
        sizes = Counter(one.players for one in rounds)
        self.usual_size = max(sizes, key=lambda size: (sizes[size], size), default=night.plan.table_size)
        pips = {size: _mean([it.pips for it in rounds if it.players == size]) for size in sorted(sizes)}
        usual = pips.get(self.usual_size)
        self.scales = {size: usual / mean if usual and mean else Fraction(1) for size, mean in pips.items()}
        self.average = _mean([it.points for it in rounds if it.players == self.usual_size])
        self._final_average = _mean([one.points for its in final.values() for one in its])
        self._breaks_ties = night.rules.ties == "zero-rounds"

        unplaced = [Standing(name, None, self._fair(its), its, final[name]) for name, its in played.items()]
        ranked = sorted((it for it in unplaced if it.played or it.final), key=self._order)
        first: dict[object, int] = {}
        self.standings = [
            *(it._replace(place=first.setdefault(self._order(it), at)) for at, it in enumerate(ranked, 1)),
            *(it for it in unplaced if not (it.played or it.final)),
        ]

    def _fair(self, played: Sequence[Played]) -> int:
        scaled = sum(it.pips * self.scales[it.players] + it.bonus for it in played)
        # `round` would send half of all halves down.
        return math.floor(scaled + (self.rounds - len(played)) * self.average + Fraction(1, 2))

    def _order(self, it: Standing) -> tuple[Any, ...]:
        in_final = (it.final_points or 0) + (self._final_rounds - len(it.final)) * self._final_average
        pips = [one.pips for one in it.played]
        tie = (-pips.count(0), min(filter(None, pips), default=0)) if self._breaks_ties else ()
        return not it.final, in_final, it.points, tie


def rounds_at(table: Seating, pad: Pad) -> Iterator[tuple[str, Played]]:
    """The rounds that count, of those who really played them."""
    for index in pad.counted:
        row = pad.entries[index]
        players = sum(not it.absent for it in row if it)
        for name, entry, bonus in zip(table.names, row, pad.bonuses(index), strict=False):
            if name and entry and not entry.absent:
                yield name, Played(entry.score, bonus, players)


def _mean(values: Sequence[int]) -> Fraction:
    return Fraction(sum(values), len(values) or 1)


def ranking_csv(ranking: Ranking, locale: str) -> bytes:
    rows: list[list[Any]] = [[*map(words_for(locale), CSV_COLUMNS)]]
    for it in ranking.standings:
        if it.place:
            rows.append([it.place, as_text(it.name), it.points, it.written, len(it.played), it.final_points])
    return csv_file(rows, locale)
