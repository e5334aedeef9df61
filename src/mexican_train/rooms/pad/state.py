"""The state of a score pad. Its field names are stored, so renaming one takes a migration."""

from dataclasses import dataclass, field, replace
from typing import Literal

from ...game.rules import Rules
from ..identity import Identity

Missed = Literal["average", "worst", "unranked"]
"""What a missed round counts as."""
Value = int | Literal["absent"] | None
"""What a cell shows: a score, that its player missed the round, or nothing."""


@dataclass(frozen=True)
class Entry:
    """One player's score in one round."""

    score: int
    out: bool = False
    tiles: tuple[str, ...] = ()
    """The leftover tiles, if they were tapped in."""
    absent: bool = False
    """The player missed the round, and `score` means nothing."""
    written_by: str = field(default="", compare=False)
    """The command's id, which lets a phone recognise its own score when the answer was lost."""


ABSENT = Entry(0, absent=True)
Row = tuple[Entry | None, ...]


@dataclass(frozen=True)
class Correction:
    round: int
    seat: int
    before: Entry
    after: Entry | None
    undone: bool = False
    took_flag: int | None = None
    """If this took the went-out flag from another player: the index of the correction that removed theirs."""


@dataclass(frozen=True)
class Offer:
    """A watcher's count, which waits for the scorekeeper."""

    round: int
    seat: int
    entry: Entry


@dataclass(frozen=True)
class Pad:
    names: tuple[str, ...]
    rules: Rules
    keys: tuple[str, ...]
    """The keys of the scorekeeper's links."""
    entries: tuple[Row, ...]
    """A row for every round of the match, and in it a place for every seat."""
    corrections: tuple[Correction, ...] = ()
    ended_early: bool = False
    version: int = 0
    skipped: tuple[int, ...] = ()
    missed: Missed = "average"
    latecomers: int = 0
    announced: tuple[int, ...] = ()
    """The winners last announced, if a later change has overturned them."""
    offers: tuple[Offer, ...] = ()
    identity: Identity = field(default_factory=Identity)

    @property
    def counted(self) -> tuple[int, ...]:
        """The rounds that count: those with a score for everyone who played."""
        return tuple(index for index, row in enumerate(self.entries) if all(row) and scores_in(row))

    @property
    def sheet(self) -> tuple[tuple[int, ...], ...]:
        """The points of the rounds that count."""
        return tuple(tuple(points or 0 for points in self.points(index)) for index in self.counted)

    @property
    def finished(self) -> bool:
        return self.ended_early or len(self.counted) + len(self.skipped) == len(self.entries)

    def offers_but(self, round_index: int, seat: int) -> tuple[Offer, ...]:
        return tuple(offer for offer in self.offers if (offer.round, offer.seat) != (round_index, seat))

    def points(self, round_index: int) -> tuple[int | None, ...]:
        """A round's row on the sheet. Those who missed it get their points once the others have theirs."""
        row = self.entries[round_index]
        scores, stand_in = scores_in(row), None
        if all(row) and scores and self.missed != "unranked":
            # `round` would send half of all halves down.
            average = (2 * sum(scores) + len(scores)) // (2 * len(scores))
            stand_in = max(scores) if self.missed == "worst" else average
        return tuple((stand_in if entry.absent else entry.score) if entry else None for entry in row)

    def deal(self, round_index: int) -> int:
        """The tiles for each of those who play that round. The usual hand follows their number."""
        playing = sum(entry != ABSENT for entry in self.entries[round_index])
        usual = replace(self.rules, hand=None)
        if self.rules.hand == usual.hand_size(len(self.names) - self.latecomers):
            return usual.hand_size(playing)
        return min(self.rules.hand_size(playing), self.rules.tiles_to_deal // playing)


def scores_in(row: Row) -> list[int]:
    return [entry.score for entry in row if entry and not entry.absent]


def value_of(entry: Entry | None) -> Value:
    return ("absent" if entry.absent else entry.score) if entry else None
