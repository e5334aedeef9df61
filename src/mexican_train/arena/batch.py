"""Playing a batch of consecutive matches: the unit of work for a thread, a process or a Dask worker."""

from __future__ import annotations

import atexit
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np

from ..bots import Bot, fast
from ..bots.chance import Chance
from ..game import record
from ..game.actions import Action
from ..game.errors import Phrase, phrase
from ..game.match import Match
from ..game.round import Round
from ..game.view import View
from ..kernel import has_numba
from .entrants import labels
from .errors import BotFault
from .estimates import Counts, Seatings, Tally, count, no_counts
from .lineup import Lineup
from .plan import Fixture, Plan

_lineup_of_process: list[Lineup] = []


class Failure(NamedTuple):
    number: int
    bot: str
    seat: int
    message: Phrase
    record: str


@dataclass
class Thinking:
    """How long a bot took over its decisions, by the clock. Those made in the kernel are not timed."""

    decisions: int = 0
    seconds: float = 0.0
    longest: float = 0.0

    def add(self, other: Thinking) -> None:
        self.decisions += other.decisions
        self.seconds += other.seconds
        self.longest = max(self.longest, other.longest)

    def timed(self, bot: Bot, view: View) -> Action:
        began = time.perf_counter()
        action = bot.choose(view)
        seconds = time.perf_counter() - began
        self.add(Thinking(1, seconds, seconds))
        return action

    def to_json(self) -> dict[str, float] | None:
        if not self.decisions:
            return None
        mean = self.seconds / self.decisions
        return {"decisions": self.decisions, "mean_seconds": mean, "longest_seconds": self.longest}


class Batch(NamedTuple):
    counts: Counts
    """A row for each match played, up to any failure."""
    seatings: Seatings
    records: list[str]
    failure: Failure | None
    seconds: float
    thinking: Sequence[Thinking] = ()
    """For each bot."""


class Totals:
    """All that a run's batches add up to."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.tally = plan, Tally.empty(len(plan.entrants))
        self.thinking = [Thinking() for _ in plan.entrants]

    def add(self, batch: Batch) -> None:
        self.tally = self.tally.plus(batch.counts)
        for total, more in zip(self.thinking, batch.thinking, strict=False):
            total.add(more)


def play_batch(plan: Plan, numbers: range, lineup: Lineup) -> Batch:
    began = time.perf_counter()
    fixtures, bots = plan.fixtures(numbers), len(plan.entrants)
    seatings, counts = fixtures.seatings, no_counts(len(numbers), bots)
    fits = np.array([plan.plays_in_kernel(entrant) for entrant in plan.entrants])
    in_kernel = fits[seatings].all(axis=1)
    if in_kernel.any() and has_numba():
        names = [entrant.name for entrant in compress(plan.entrants, fits)]
        seeds, seated = (fixtures.deal_seeds[in_kernel], fixtures.bot_seeds[in_kernel]), seatings[in_kernel]
        results = fast.play_matches(plan.rules, names, *seeds, (fits.cumsum() - 1)[seated])
        counts[in_kernel] = count(results, seated, bots, plan.rules)
    else:
        in_kernel = np.zeros(len(numbers), np.bool_)

    records: list[str] = []
    thinking = [Thinking() for _ in plan.entrants]
    for row in np.flatnonzero(~in_kernel).tolist():
        match, fault = play_match(plan, fixtures.at(row), lineup, thinking)
        if fault:
            failure = _failure(plan, fixtures.at(row), match, fault)
            return Batch(counts[:row], seatings[:row], records, failure, time.perf_counter() - began)
        counts[row] = count(_as_results(match.rounds), seatings[[row]], bots, plan.rules)[0]
        if plan.keeps_records:
            records.append(record.dumps(match))
    return Batch(counts, seatings, records, None, time.perf_counter() - began, thinking)


def play_in_own_process(plan: Plan, numbers: range) -> Batch:
    """In a process that serves only this run. Its bots' programs go on from one batch to the next."""
    if not _lineup_of_process:
        _lineup_of_process.append(plan.lineup())
        atexit.register(_lineup_of_process[0].close, graceful=True)
    return play_batch(plan, numbers, _lineup_of_process[0])


def _failure(plan: Plan, fixture: Fixture, match: Match, fault: Fault) -> Failure:
    name = plan.entrants[fixture.seating[fault.seat]].title
    place = phrase("error.bot_failed.match", match=fixture.number + 1, seed=plan.seed)
    if match.rounds:
        action = len(match.round.actions) + 1
        place = phrase("error.bot_failed.action", match=place, round=len(match.rounds), action=action)
    message = phrase("error.bot_failed.fault", place=place, bot=name, seat=fault.seat, what=fault.what)
    return Failure(fixture.number, name, fault.seat, message, record.dumps(match))


def _as_results(rounds: tuple[Round, ...]) -> fast.Results:
    return fast.Results(
        scores=np.array([[played.scores for played in rounds]]),
        starter=np.array([[played.board.starter for played in rounds]]),
        blocked=np.array([[played.blocked for played in rounds]]),
        actions=np.array([[len(played.board.history) for played in rounds]]),
        turns=np.array([[_turns_begun(played) for played in rounds]]),
    )


def _turns_begun(played: Round) -> int:
    history = played.board.history
    return bool(history) + sum(event.ends_turn for event in history[:-1])


class Fault(NamedTuple):
    seat: int
    what: Phrase


def play_match(
    plan: Plan, fixture: Fixture, lineup: Lineup, thinking: Sequence[Thinking]
) -> tuple[Match, Fault | None]:
    """One match through `game/`: finished, or as it stood when a bot failed."""
    names, seating = [entrant.full_name for entrant in plan.entrants], fixture.seating
    players = labels([entrant.title for entrant in plan.entrants])
    match = Match.new([players[index] for index in seating], plan.rules, [names[index] for index in seating])
    dealer = Chance(fixture.deal_seed)

    bots: list[Bot] = []
    try:
        with lineup.seated(seating, fixture.bot_seeds) as arriving:
            for bot in arriving:
                bots.append(bot)
            while not match.finished:
                if (seat := match.turn) is None:
                    match = match.deal(dealer)
                else:
                    match = match.apply(thinking[seating[seat]].timed(bots[seat], match.view(seat)))
    except BotFault as fault:
        # Whatever state the bot is in, it is not asked again.
        lineup.close()
        return match, Fault(len(bots) if match.turn is None else match.turn, fault.what)
    return match, None
