"""Which deal, seats and seeds each match has. They depend on the seed and its number alone."""

from __future__ import annotations

import operator
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..bots import Bot, fast
from ..bots.chance import derive_seed, nth_output
from ..game.errors import InputError, phrase, quoted
from ..game.rules import Rules
from ..words import in_english
from .entrants import Entrant, entrant_for
from .lineup import Lineup, checked_seconds

MAX_MATCHES = 10**12


class Fixture(NamedTuple):
    number: int
    """The match's place in the run, from 0."""
    seating: tuple[int, ...]
    """For each seat, its bot's index in the plan's `entrants`."""
    deal_seed: int
    bot_seeds: list[int]
    """One for each seat."""


class Fixtures(NamedTuple):
    """The same for many matches, with a row of each array for each."""

    numbers: range
    seatings: NDArray[np.int64]
    deal_seeds: NDArray[np.uint64]
    bot_seeds: NDArray[np.uint64]

    def at(self, row: int) -> Fixture:
        seating = tuple(self.seatings[row].tolist())
        return Fixture(self.numbers[row], seating, int(self.deal_seeds[row]), self.bot_seeds[row].tolist())


@dataclass(frozen=True)
class Plan:
    entrants: tuple[Entrant, ...]
    rules: Rules
    matches: int
    seed: int
    keeps_records: bool = False
    seconds: float | None = None
    """The limit on a decision of a user's bot."""
    isolated: bool = False
    """Users' classes play in a process of their own."""

    @classmethod
    def checked(
        cls,
        bots: Sequence[str | Callable[[], Bot]],
        matches: int,
        rules: Rules | None,
        seed: int | None,
        keeps_records: bool,
        seconds: float | None = None,
    ) -> Plan:
        check_is_list(bots)
        matches = operator.index(matches)
        if not 1 <= matches <= MAX_MATCHES:
            message = phrase("error.bad_match_count", most=MAX_MATCHES, matches=quoted(matches))
            raise InputError("bad_match_count", message)
        rules = (rules or Rules()).for_players(len(bots))
        plan = cls(tuple(map(entrant_for, bots)), rules, matches, seed_for(seed), keeps_records)
        return plan.with_bots_checked(seconds)

    def with_bots_checked(self, seconds: float | None) -> Self:
        plan = replace(self, seconds=checked_seconds(seconds), isolated=seconds is not None)
        with plan.lineup() as lineup:
            lineup.check()
        return plan

    @property
    def players(self) -> int:
        return len(self.entrants)

    @property
    def all_built_in(self) -> bool:
        return all(entrant.built_in for entrant in self.entrants)

    @property
    def starts_processes(self) -> bool:
        return any(entrant.command or (entrant.is_class and self.isolated) for entrant in self.entrants)

    @property
    def fits_kernel(self) -> bool:
        return all(map(self.plays_in_kernel, self.entrants))

    def plays_in_kernel(self, entrant: Entrant) -> bool:
        plain = entrant.built_in and not entrant.arguments
        return plain and entrant.name in fast.BOTS and not self.keeps_records

    def lineup(self) -> Lineup:
        return Lineup(self.entrants, self.seconds, self.isolated)

    def circle(self, deal: int) -> list[int]:
        """The order in which the bots sit for this deal."""
        return list(range(len(self.entrants)))

    def fixtures(self, numbers: range) -> Fixtures:
        """A deal is played once for each bot, and every time the circle moves one seat on.

        Each deal has the generator `Chance(derive_seed(self.seed, deal))`. It gives the seed of the deal,
        and then one for each seat of each rotation.
        """
        bots, seats, first = len(self.entrants), np.arange(self.players), numbers.start // len(self.entrants)
        deals, rotations = np.divmod(np.arange(numbers.start, numbers.stop), bots)
        circles = np.array([self.circle(deal) for deal in range(first, (numbers.stop - 1) // bots + 1)])
        seatings = circles[deals[:, None] - first, (seats - rotations[:, None]) % bots]
        generators = nth_output(deals.astype(np.uint64) ^ derive_seed(self.seed), 1)
        calls = (2 + rotations[:, None] * self.players + seats).astype(np.uint64)
        return Fixtures(numbers, seatings, nth_output(generators, 1), nth_output(generators[:, None], calls))


def check_is_list(bots: object) -> None:
    if isinstance(bots, str):
        raise TypeError(in_english(phrase("error.bots_not_a_list")))


def seed_for(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else operator.index(seed)
