"""More bots than a table holds, rated on the same deals.

For each deal the bots stand in a new circle, and each run of neighbours is a table. So every bot plays
every hand of every deal once, and the deals are independent of each other.
"""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..bots import Bot
from ..bots.chance import Chance, derive_seed
from ..game.errors import InputError, quoted
from ..game.rules import MIN_PLAYERS, Rules
from .batch import Batch, Thinking, Totals
from .entrants import entrant_for, labels
from .estimates import MATCHES, ROUNDS, WIN, Estimate, points_of, ratio, share, wins_of
from .plan import Plan, check_is_list, seed_for
from .ratings import Integers, Ratings
from .report import flattened
from .run import started

MAX_BOTS = 64
MAX_MATCHES = 5_000_000
"""Limited, since the ratings' intervals need every match's order of finish in memory."""
DEFAULT_PLAYERS = 4
_CIRCLE_SEED = 1


def play_league(
    bots: Sequence[str | Callable[[], Bot]],
    deals: int = 100,
    *,
    players: int | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    jobs: int = 1,
    records: str | os.PathLike[str] | None = None,
    dask: str | None = None,
    seconds: float | None = None,
) -> League:
    """Every bot plays each of `deals` deals from each seat of a table of `players`.

    The bots and the other arguments are as for `simulate`.
    """
    schedule = Schedule.for_league(bots, deals, players, rules, seed, records is not None, seconds)
    results = Results(schedule)
    with started(schedule, jobs, records, dask) as batches:
        for batch in batches:
            results.add(batch)
    return results.league()


@dataclass(frozen=True)
class Schedule(Plan):
    seats: int = DEFAULT_PLAYERS

    @classmethod
    def for_league(
        cls,
        bots: Sequence[str | Callable[[], Bot]],
        deals: int,
        players: int | None,
        rules: Rules | None,
        seed: int | None,
        keeps_records: bool,
        seconds: float | None,
    ) -> Schedule:
        check_is_list(bots)
        if not MIN_PLAYERS <= len(bots) <= MAX_BOTS:
            raise InputError("bad_league_size", least=MIN_PLAYERS, most=MAX_BOTS, bots=len(bots))
        deals, most = operator.index(deals), MAX_MATCHES // len(bots)
        if not 1 <= deals <= most:
            raise InputError("bad_deal_count", most=most, deals=quoted(deals))
        seats = min(DEFAULT_PLAYERS, len(bots)) if players is None else operator.index(players)
        rules = (rules or Rules()).for_players(seats)
        if seats > len(bots):
            raise InputError("too_few_bots", players=seats, bots=len(bots))
        entrants = tuple(map(entrant_for, bots))
        schedule = cls(entrants, rules, deals * len(bots), seed_for(seed), keeps_records, seats=seats)
        return schedule.with_bots_checked(seconds)

    @property
    def players(self) -> int:
        return self.seats

    def circle(self, deal: int) -> list[int]:
        circle = super().circle(deal)
        Chance(derive_seed(self.seed, deal, _CIRCLE_SEED)).shuffle(circle)
        return circle


class Standing(NamedTuple):
    name: str
    """Copies of one bot are numbered."""
    rating: Estimate
    lead: Estimate | None
    """Its rating less the next bot's. None for the last."""
    out_of_reach: bool
    """No bot below it ever finished level with it or with one above, so its lead may be larger still."""
    win_share: Estimate
    """Of the matches that it played."""
    points_per_round: Estimate


@dataclass(frozen=True)
class League:
    rules: Rules
    seed: int
    players: int
    matches: int
    deals: int
    bots: tuple[Standing, ...]
    """Best first."""
    thinking: tuple[Thinking, ...] = field(default=(), compare=False)
    """In the order of `bots`. A seed does not repeat it, so `==` and `to_json` leave it out."""

    def to_json(self) -> dict[str, Any]:
        return {
            "bots": [flattened(bot) for bot in self.bots],
            "players": self.players,
            "matches": self.matches,
            "deals": self.deals,
            "seed": self.seed,
            "rules": self.rules.to_json(),
        }


class Results(Totals):
    """The matches played so far. Only whole deals count."""

    def __init__(self, schedule: Schedule) -> None:
        super().__init__(schedule)
        self._seatings: list[Integers] = []
        self._points: list[Integers] = []

    @property
    def deals(self) -> int:
        return self.tally.deals

    def add(self, batch: Batch) -> None:
        self._seatings.append(batch.seatings.astype(np.int8))
        self._points.append(np.take_along_axis(batch.counts, points_of(batch.seatings), 1).astype(np.int32))
        super().add(batch)

    def league(self) -> League:
        schedule, tally = self.plan, self.tally
        names, players = labels([entrant.title for entrant in schedule.entrants]), schedule.players
        bots, matches = len(names), tally.deals * len(names)
        ratings = Ratings(
            np.concatenate(self._seatings)[:matches], np.concatenate(self._points)[:matches], bots
        )
        order = sorted(range(bots), key=lambda bot: -ratings.of(bot).value)

        def standing(place: int, bot: int) -> Standing:
            above, below = order[: place + 1], order[place + 1 :]
            won_back, lost = ratings.ahead[np.ix_(below, above)], ratings.ahead[np.ix_(above, below)]
            # Of a deal's matches, one for each bot, each plays `players`.
            return Standing(
                names[bot],
                rating=ratings.of(bot),
                lead=ratings.lead(bot, below[0]) if below else None,
                out_of_reach=bool(lost.any() and not won_back.any()),
                win_share=share(tally, {wins_of(bot): bots}, {MATCHES: WIN * players}),
                points_per_round=ratio(tally, {points_of(bot): bots}, {ROUNDS: players}),
            )

        standings = tuple(standing(place, bot) for place, bot in enumerate(order))
        thinking = tuple(self.thinking[bot] for bot in order)
        return League(schedule.rules, schedule.seed, players, matches, tally.deals, standings, thinking)
