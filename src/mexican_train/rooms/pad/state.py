"""The state of a score pad, and the result that follows from it.

Its field names are stored, so renaming one takes a migration.
"""

import datetime
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from ...game import scoring
from ...game.errors import InputError, phrase
from ...game.rules import CHOICES, MAX_PLAYERS, MIN_PLAYERS, Rules
from ..errors import Conflict, Invalid, bad_request
from ..identity import Identity
from ..names import check_distinct, clean_name

MAX_BONUS = 999
TITLE_LENGTH = 60
FIRST_YEAR, LAST_YEAR = 1970, 2099
MAX_NAMES = 18
LARGEST_SET = 18
SETS = (*CHOICES["set"], LARGEST_SET)

# Tiles dealt to up to 4, 6, 8 and 10 players, as in the engine's own table.
_LARGEST_SET_DEALS = (20, 18, 16, 14)
# Tiles dealt to up to 12, 14, 16 and 18 players.
_CROWDED_DEALS = {
    6: (2, 1, 1, 1),
    9: (4, 3, 3, 2),
    12: (6, 5, 5, 4),
    15: (9, 8, 7, 6),
    18: (13, 11, 10, 9),
}

Missed = Literal["average", "worst", "unranked"]
"""What a missed round counts as."""
Value = int | Literal["absent"] | None
"""What a cell shows: a score, that its player missed the round, or nothing."""


@dataclass(frozen=True, kw_only=True)
class PadRules(Rules):
    """Real tiles need no engine, so a pad goes beyond its limits: 18 players, and a double-18 set."""

    def hand_size(self, players: int) -> int:
        if not MIN_PLAYERS <= players <= MAX_NAMES:
            why = phrase("pad.bad_player_count", most=MAX_NAMES, players=players)
            raise InputError("bad_player_count", why, players=players)
        if players > MAX_PLAYERS:
            return self.hand or _CROWDED_DEALS[self.set][(players - MAX_PLAYERS - 1) // 2]
        if self.set == LARGEST_SET:
            return self.hand or _LARGEST_SET_DEALS[max(0, (players - 3) // 2)]
        return super().hand_size(players)

    def _choices(self) -> Mapping[str, tuple[int | str, ...]]:
        return {**CHOICES, "set": SETS}

    def _most_engines(self) -> int:
        """Enough to go down the largest set, and back up."""
        return 2 * (LARGEST_SET + 1)


def usual_hands() -> dict[str, dict[str, int]]:
    """By set, and then by the number of players."""
    tables = range(MIN_PLAYERS, MAX_NAMES + 1)
    return {
        str(highest): {str(players): PadRules(set=int(highest)).hand_size(players) for players in tables}
        for highest in SETS
    }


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
    """Its seats and rounds never change their numbers."""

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

    @classmethod
    def new(cls, names: Sequence[str], rules: Rules, key: str) -> "Pad":
        for seat, name in enumerate(names):
            check_distinct(name, names[:seat])
        rules = PadRules(**rules.in_full()).for_players(len(names))
        return cls(tuple(names), rules, (key,), ((None,) * len(names),) * rules.round_count)

    def knows(self, key: str) -> bool:
        return key in self.keys

    def again(self, code: str) -> "Pad":
        """An empty pad with the same players, rules and scorekeepers. `code` is that of this one."""
        rules = replace(self.rules, hand=self.hand_size(len(self.names)))
        entries = ((None,) * len(self.names),) * rules.round_count
        empty = Pad(self.names, rules, self.keys, entries, rematch_of=code)
        return replace(empty, title=self.title, missed=self.missed, out_bonus=self.out_bonus)

    def with_name(self, seat: int, name: str) -> "Pad":
        check_distinct(name, self.names[:seat] + self.names[seat + 1 :])
        return replace(self, names=(*self.names[:seat], name, *self.names[seat + 1 :]))

    def with_row(self, round_index: int, row: Row) -> "Pad":
        """A round with a score in it is no longer skipped."""
        if len(row) - row.count(ABSENT) < MIN_PLAYERS:
            raise Conflict("too_few_players", phrase("pad.too_few", round=round_index + 1))
        entries = (*self.entries[:round_index], row, *self.entries[round_index + 1 :])
        skipped = tuple(index for index in self.skipped if not scores_in(entries[index]))
        return replace(self, entries=entries, skipped=skipped)

    def with_entry(self, round_index: int, seat: int, entry: Entry | None) -> "Pad":
        row = self.entries[round_index]
        return self.with_row(round_index, (*row[:seat], entry, *row[seat + 1 :]))

    def check_place(self, round_index: int = 0, seat: int = 0) -> None:
        if round_index not in range(len(self.entries)):
            raise Invalid("no_such_round", phrase("pad.no_such_round", rounds=len(self.entries)))
        if seat not in range(len(self.names)):
            raise Invalid("no_such_seat")

    @property
    def can_remove_last(self) -> bool:
        """Whether the last seat is a latecomer's, with no score and no correction."""
        seat = len(self.names) - 1
        scored = scores_in(tuple(row[seat] for row in self.entries))
        return self.latecomers > 0 and not scored and all(made.seat != seat for made in self.corrections)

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

    @property
    def totals(self) -> tuple[int, ...]:
        return scoring.totals(self.sheet, len(self.names))

    @property
    def ranks(self) -> tuple[int | None, ...]:
        """Each seat's place among those who have one."""
        ranked = [seat for seat in range(len(self.names)) if self._is_ranked(seat)]
        pips = [[row[seat] or 0 for seat in ranked] for row in map(self.pips, self.counted)]
        bonuses = [[row[seat] for seat in ranked] for row in map(self.bonuses, self.counted)]
        places = dict(zip(ranked, scoring.ranks(pips, len(ranked), self.rules, bonuses), strict=True))
        return tuple(places.get(seat) for seat in range(len(self.names)))

    @property
    def winners(self) -> tuple[int, ...]:
        if not (self.finished and self.counted):
            return ()
        return tuple(seat for seat, rank in enumerate(self.ranks) if rank == 1)

    def missed_rounds(self, seat: int) -> list[int]:
        return [index for index in self.counted if self.entries[index][seat] == ABSENT]

    def _is_ranked(self, seat: int) -> bool:
        missed = self.missed_rounds(seat)
        return not missed or (self.missed != "unranked" and len(missed) < len(self.counted))

    def offers_but(self, round_index: int, seat: int) -> tuple[Offer, ...]:
        return tuple(offer for offer in self.offers if (offer.round, offer.seat) != (round_index, seat))

    def points(self, round_index: int) -> tuple[int | None, ...]:
        """A round's row on the sheet: the pips, with the bonuses and penalties."""
        cells = zip(self.pips(round_index), self.bonuses(round_index), strict=True)
        return tuple(None if pips is None else pips + bonus for pips, bonus in cells)

    def bonuses(self, round_index: int) -> tuple[int, ...]:
        return tuple(it.bonus + it.out * self.out_bonus if it else 0 for it in self.entries[round_index])

    def pips(self, round_index: int) -> tuple[int | None, ...]:
        """Whoever missed the round is given pips by the `missed` rule, once all the others have a score."""
        row = self.entries[round_index]
        scores, for_missed = scores_in(row), None
        if all(row) and scores and self.missed != "unranked":
            # `round` would send half of all halves down.
            average = (2 * sum(scores) + len(scores)) // (2 * len(scores))
            for_missed = max(scores) if self.missed == "worst" else average
        return tuple((for_missed if entry.absent else entry.score) if entry else None for entry in row)

    def tiles_dealt(self, round_index: int) -> int:
        """How many tiles each player is dealt in that round."""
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


def clean_title(text: str) -> str:
    try:
        return clean_name(text, TITLE_LENGTH) if text.strip() else ""
    except Invalid:
        raise Invalid("bad_name", phrase("pad.bad_title", most=TITLE_LENGTH), most=TITLE_LENGTH) from None


def clean_date(text: str) -> str:
    if not text.strip():
        return ""
    with suppress(ValueError):
        date = datetime.date.fromisoformat(text.strip())
        if FIRST_YEAR <= date.year <= LAST_YEAR:
            return date.isoformat()
    raise bad_request(phrase("pad.bad_date", first=FIRST_YEAR, last=LAST_YEAR))
