"""A whole simulation: batches go out a few at a time, and come back in order."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from pathlib import Path

from ..bots import Bot
from ..game.rules import Rules
from . import archive
from .batch import Batch
from .cluster import cluster_workers
from .plan import Plan
from .report import Report, report_of
from .tally import Tally
from .workers import Workers, local_workers

_BATCH_SECONDS = 0.25
_MOST_IN_A_BATCH = 20_000
_BATCHES_A_WORKER = 4


def simulate(
    bots: Sequence[str | Callable[[], Bot]],
    matches: int = 100,
    *,
    rules: Rules | None = None,
    seed: int | None = None,
    jobs: int = 1,
    records: str | os.PathLike[str] | None = None,
    dask: str | None = None,
) -> Report:
    """Play `matches` matches, each deal with the bots rotated through the seats.

    A bot is a built-in name, `"module:Class"` or a class. `records` is a folder for every match's
    record, and `dask` a scheduler's address. Neither they nor `jobs` change the result of a seed.
    """
    plan = Plan.checked(bots, matches, rules, seed, keeps_records=records is not None)
    (tally,) = deque(running_tallies(plan, jobs, None if records is None else Path(records), dask), maxlen=1)
    return report_of(plan, tally)


def running_tallies(
    plan: Plan, jobs: int, records: Path | None, dask: str | None
) -> Generator[Tally, None, None]:
    """An empty tally once the run is ready to begin, then the tally after each batch."""
    with local_workers(plan, jobs) if dask is None else cluster_workers(plan, dask) as workers:
        if records is not None:
            archive.prepare_folder(records)
        tally = Tally.empty(plan.players)
        yield tally
        for batch in batches_in_order(workers, plan.matches):
            if records is not None:
                for number, record in enumerate(batch.records, tally.matches):
                    archive.keep_record(records, plan, number, record)
            if batch.failure:
                raise archive.keep_failure(records, plan, batch.failure)
            tally = tally.plus(batch.counts)
            yield tally


def batches_in_order(workers: Workers, matches: int) -> Iterator[Batch]:
    """Only a few batches a worker exist at once, so memory does not grow with the run."""
    pending: deque[Callable[[], Batch]] = deque()
    started, size = 0, 1
    while pending or started < matches:
        room = _BATCHES_A_WORKER * workers.width()
        while started < matches and len(pending) < room:
            # Batches shrink towards the end, so that the workers finish together.
            stop = started + min(size, 1 + (matches - started - 1) // room)
            pending.append(workers.start(range(started, stop)))
            started = stop
        batch = pending.popleft()()
        yield batch
        # A match takes from microseconds to minutes, so the size follows the pace.
        fitting = int(len(batch.counts) * _BATCH_SECONDS / max(batch.seconds, 1e-6))
        size = max(1, min(fitting, 4 * size, _MOST_IN_A_BATCH))
