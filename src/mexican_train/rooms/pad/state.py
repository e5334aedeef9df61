"""The state of a score pad. Its field names are stored, so renaming one takes a migration."""

from dataclasses import dataclass, field, replace
from typing import Literal

from ..identity import Identity
from .rules import PadRules

MAX_BONUS = 999
TITLE_LENGTH = 60

Missed = Literal["average", "worst", "unranked"]
"""What a missed round counts as."""
Value = int | Literal["absent"] | None
"""What a cell shows: a score, that its player missed the round, or nothing."""


@dataclass(frozen=True)
class Entry:
    """One player's score in one round."""

    score: int
    """The pips."""
    out: bool = False
    tiles: tuple[str, ...] = ()
    """The leftover tiles, if they were tapped in."""
    absent: bool = False
    """The player missed the round, and `score` means nothing."""
    written_by: str = field(default="", compare=False)
    """The command's id, which lets a phone recognise its own score when the answer was lost."""
    bonus: int = 0
    """Added to the pips: below zero for a bonus, and above it for a penalty."""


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
    rules: PadRules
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
    title: str = ""
    date: str = ""
    """As 2026-03-31. If it is empty, the pad was played on the day when it was made."""
    out_bonus: int = 0
    """Added to the score of whoever goes out."""
    rematch: str | None = None
    """The code of the pad on which the same players played again."""
    rematch_of: str | None = None
    night: str | None = None
    """The `Identity.id` of the club night at one of whose tables it is."""

    @property
    def counted(self) -> tuple[int, ...]:
        """The rounds that count: those with a score for everyone who played."""
        return tuple(index for index, row in enumerate(self.entries) if all(row) and scores_in(row))

    @property
    def sheet(self) -> tuple[tuple[int, ...], ...]:
        """The points of the rounds that count, with their bonuses and penalties."""
        return tuple(tuple(points or 0 for points in self.points(index)) for index in self.counted)

    @property
    def finished(self) -> bool:
        return self.ended_early or len(self.counted) + len(self.skipped) == len(self.entries)

    def offers_but(self, round_index: int, seat: int) -> tuple[Offer, ...]:
        return tuple(offer for offer in self.offers if (offer.round, offer.seat) != (round_index, seat))

    def points(self, round_index: int) -> tuple[int | None, ...]:
        """A round's row on the sheet: the pips, with the bonuses and penalties."""
        cells = zip(self.pips(round_index), self.bonuses(round_index), strict=True)
        return tuple(None if pips is None else pips + bonus for pips, bonus in cells)

    def bonuses(self, round_index: int) -> tuple[int, ...]:
        return tuple(it.bonus + it.out * self.out_bonus if it else 0 for it in self.entries[round_index])

    def pips(self, round_index: int) -> tuple[int | None, ...]:
        """Those who missed the round get theirs once the others have, and share in nobody's bonus."""
        row = self.entries[round_index]
        scores, stand_in = scores_in(row), None
        if all(row) and scores and self.missed != "unranked":
            # `round` would send half of all halves down.
            average = (2 * sum(scores) + len(scores)) // (2 * len(scores))
            stand_in = max(scores) if self.missed == "worst" else average
        return tuple((stand_in if entry.absent else entry.score) if entry else None for entry in row)

    def deal(self, round_index: int) -> int:
        """The tiles for each of those who play that round."""
        return self.hand_size(sum(entry != ABSENT for entry in self.entries[round_index]))

    def hand_size(self, playing: int) -> int:
        """The usual hand follows the number of players. A chosen one shrinks only if the set is too small."""
        usual = replace(self.rules, hand=None)
        if self.rules.hand == usual.hand_size(len(self.names) - self.latecomers):
            return usual.hand_size(playing)
        return min(self.rules.hand_size(playing), self.rules.tiles_to_deal // playing)

    def starters(self) -> list[int | None]:
        """Who starts each round, or None where the tiles decide. The turn passes over anyone who is away."""
        starters: list[int | None] = [None] * len(self.entries)
        if self.rules.engine != "set-aside":
            return starters
        due = 0
        for index, row in enumerate(self.entries):
            if index not in self.skipped:
                playing = [seat for seat, entry in enumerate(row) if entry != ABSENT]
                starters[index] = starter = next((seat for seat in playing if seat >= due), playing[0])
                due = starter + 1
        return starters


def scores_in(row: Row) -> list[int]:
    return [entry.score for entry in row if entry and not entry.absent]


def value_of(entry: Entry | None) -> Value:
    return ("absent" if entry.absent else entry.score) if entry else None
