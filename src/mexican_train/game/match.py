"""A match: its players, its rounds so far, and the standings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from . import scoring
from .actions import Action
from .errors import InputError, phrase
from .refusals import refusal
from .round import Round
from .rules import Rules
from .tiles import Tile
from .typed import plain
from .values import already_known
from .view import View


class Shuffler(Protocol):
    """A source of order, such as `random.Random(7)` or `random.SystemRandom()`."""

    def shuffle(self, tiles: list[Any], /) -> None: ...


@dataclass(frozen=True)
class Match:
    """An immutable match. Begin with `Match.new`; `deal` and `apply` each give the next state."""

    rules: Rules
    players: tuple[str, ...]
    bots: tuple[str | None, ...]
    """For each seat a bot's name, or None for a person."""
    rounds: tuple[Round, ...] = ()

    @classmethod
    def new(
        cls,
        players: int | Sequence[str] = 4,
        rules: Rules | None = None,
        bots: Sequence[str | None] | None = None,
    ) -> Match:
        """A match before its first deal. `players` is their names, or just how many."""
        if isinstance(players, str):
            raise TypeError("players is a number or a list of names, not one string")
        players = plain(players)
        count = players if isinstance(players, int) else len(players)
        rules = (rules or Rules()).for_players(count)
        names = [f"Player {seat + 1}" for seat in range(count)] if isinstance(players, int) else players
        if bots is not None and len(bots) != count:
            raise InputError("bad_bots", phrase("error.bad_bots", players=count, bots=len(bots)))
        return cls(rules, tuple(names), tuple(bots or [None] * count))

    @property
    def round(self) -> Round:
        """The round being played, or the last one played."""
        if not self.rounds:
            raise refusal("no_round")
        return self.rounds[-1]

    @property
    def turn(self) -> int | None:
        """The seat to act. None means that it is time to deal, or that the match is finished."""
        return self.rounds[-1].turn if self.rounds else None

    @property
    def legal(self) -> tuple[Action, ...]:
        return self.rounds[-1].legal if self.rounds else ()

    @property
    def finished(self) -> bool:
        return self.turn is None and len(self.rounds) == self.rules.round_count

    @cached_property
    def sheet(self) -> tuple[tuple[int, ...], ...]:
        """The scores of the finished rounds: a row a round, a column a seat."""
        return tuple([played.scores for played in self.rounds if played.scores is not None])

    @property
    def totals(self) -> tuple[int, ...]:
        return scoring.totals(self.sheet, len(self.players))

    @property
    def ranks(self) -> tuple[int, ...]:
        """Each seat's place so far, from 1; level seats share one."""
        return scoring.ranks(self.sheet, len(self.players), self.rules)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats. An unfinished match has none."""
        return scoring.leaders(self.sheet, len(self.players), self.rules) if self.finished else ()

    def deal(self, shuffle: Shuffler | Sequence[Tile]) -> Match:
        """Begin the next round, from a random generator or from the whole set in a given order."""
        if self.finished:
            raise refusal("match_over")
        if self.turn is not None:
            raise refusal("round_not_over")
        if isinstance(shuffle, Sequence):
            tiles = list(shuffle)
        else:
            tiles = list(self.rules.tiles)
            shuffle.shuffle(tiles)
        dealt = Round.deal(self.rules, len(self.players), len(self.rounds), tiles)
        return Match(self.rules, self.players, self.bots, (*self.rounds, dealt))

    def apply(self, *actions: Action) -> Match:
        """The match after these actions. An illegal one raises `IllegalAction`, which says why."""
        current = self.round
        for action in actions:
            current = current.apply(action)
        after = Match(self.rules, self.players, self.bots, (*self.rounds[:-1], current))
        if current.turn is not None:
            already_known(after, "sheet", self.sheet)
        return after

    def view(self, seat: int | None = None) -> View:
        """What `seat` may know of the current round; with no seat, what a spectator may."""
        current, seat = self.round, plain(seat)
        if seat is not None and seat not in range(len(self.players)):
            raise InputError("no_such_seat", phrase("error.no_such_seat.numbered", seat=seat), seat=seat)
        return current.view(seat, self.sheet)

    def __repr__(self) -> str:
        stage = "finished" if self.finished else f"round {len(self.rounds)} of {self.rules.round_count}"
        return f"<Match of {len(self.players)}, {stage}, totals {self.totals}>"
