"""A whole simulation: batches go out a few at a time, come back in order, and their records are saved."""

import itertools
import logging
import os
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from ..bots import Bot
from ..files import cause_of, write_atomically
from ..game.errors import InputError, Phrase, phrase
from ..game.rules import Rules
from ..kernel import has_numba
from ..words import in_english
from .batch import Batch, Totals
from .cluster import cluster_runner
from .errors import SimulationError
from .plan import Plan
from .report import Report, report_of
from .runners import BatchRunner, local_runner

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
    seconds: float | None = None,
) -> Report:
    """Play `matches` matches, each deal with the bots rotated through the seats.

    A bot is a built-in name, `"module:Class"`, `"cmd:PROGRAM ARGS"` or a class. A name may have a label
    and arguments, as in `"deep=expert(effort=4)"`. `records` is a folder for
    every match's record, `dask` a scheduler's address, and `seconds` the limit on a decision of a user's
    bot. Neither they nor `jobs` change the result of a seed.
    """
    plan = Plan.checked(bots, matches, rules, seed, records is not None, seconds)
    totals = Totals(plan)
    with started(plan, jobs, records, dask) as batches:
        for batch in batches:
            totals.add(batch)
    return report_of(totals)


def _log_warning(warning: Phrase) -> None:
    logging.getLogger(__name__).warning(in_english(warning))


@contextmanager
def started(
    plan: Plan,
    jobs: int,
    records: str | os.PathLike[str] | None,
    dask: str | None,
    warn: Callable[[Phrase], None] = _log_warning,
) -> Iterator[Iterator[Batch]]:
    """The run's batches, in order. Whatever plays them is stopped on leaving."""
    folder = None if records is None else Path(records)
    if plan.fits_kernel and dask is None and not has_numba():
        warn(phrase("simulate.without_numba"))

    def runner_for(plan: Plan) -> BatchRunner:
        return stack.enter_context(
            local_runner(plan, jobs) if dask is None else cluster_runner(plan, dask, warn)
        )

    def batches(runner: BatchRunner) -> Iterator[Batch]:
        played = 0
        try:
            for batch in batches_in_order(runner, range(plan.matches)):
                yield batch
                played += len(batch.counts)
        except SimulationError as error:
            if error.code != "worker_died" or plan.isolated or not any(it.is_class for it in plan.entrants):
                raise
            # A user's class may have killed the worker. Playing on with classes isolated shows which one.
            stack.close()
            yield from batches_in_order(runner_for(replace(plan, isolated=True)), range(played, plan.matches))

    with ExitStack() as stack:
        runner = runner_for(plan)
        if folder is not None:
            prepare_folder(folder)
        yield _saving_records(batches(runner), plan, folder)


def _saving_records(batches: Iterator[Batch], plan: Plan, folder: Path | None) -> Iterator[Batch]:
    played = 0
    for batch in batches:
        if folder is not None:
            for number, record in enumerate(batch.records, played):
                save_record(folder, plan, number, record)
        if batch.failure:
            number, bot, seat, fault, record = batch.failure
            raise save_failure(folder, _name(plan, number), record, fault, "error.bot_failed.kept", bot, seat)
        played += len(batch.counts)
        yield batch


def batches_in_order(runner: BatchRunner, numbers: range) -> Iterator[Batch]:
    """Only a few batches a worker exist at once, so memory does not grow with the run."""
    pending: deque[Callable[[], Batch]] = deque()
    begun, matches, size = numbers.start, numbers.stop, 1
    while pending or begun < matches:
        room = _BATCHES_A_WORKER * runner.width()
        while begun < matches and len(pending) < room:
            # Batches shrink towards the end, so that the workers finish together.
            stop = begun + min(size, 1 + (matches - begun - 1) // room)
            pending.append(runner.start(range(begun, stop)))
            begun = stop
        batch = pending.popleft()()
        yield batch
        # A match takes from microseconds to minutes, so the size follows the pace.
        fitting = int(len(batch.counts) * _BATCH_SECONDS / max(batch.seconds, 1e-6))
        size = max(1, min(fitting, 4 * size, _MOST_IN_A_BATCH))


def prepare_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        why = phrase("error.folder_is_file") if isinstance(error, FileExistsError) else cause_of(error)
        message = phrase("error.cannot_keep_records", folder=str(folder), cause=why)
        raise InputError("unwritable_folder", message) from None


def save_record(folder: Path, plan: Plan, number: int, record: str) -> None:
    try:
        _write(folder, _name(plan, number), record)
    except OSError as error:
        message = phrase(
            "error.cannot_keep_record", match=number + 1, folder=str(folder), cause=cause_of(error)
        )
        raise SimulationError("unwritable_folder", message) from None


def save_failure(
    folder: Path | None, name: str, text: str, fault: Phrase, key: str, bot: str, seat: int | None
) -> SimulationError:
    """Saves the record or view on which a bot failed, and gives the error that says where it is."""
    path: Path | None = None
    try:
        try:
            path = _write(folder or Path(), f"failed-{name}", text)
        except OSError:
            path = _write(Path(tempfile.mkdtemp(prefix="mexican-train-")), f"failed-{name}", text)
        message = phrase(key, fault=fault, path=str(path))
    except OSError as error:
        message = phrase("error.bot_failed.not_kept", fault=fault, cause=cause_of(error))
    return SimulationError("bot_failed", message, bot=bot, seat=seat, record=path and str(path))


def _name(plan: Plan, number: int) -> str:
    return f"seed-{plan.seed}-match-{number + 1:0{len(str(plan.matches))}}"


def _write(folder: Path, name: str, record: str) -> Path:
    """A different file of that name is left alone, and this one is numbered."""
    content = record.encode() + b"\n"
    paths = (folder / (f"{name}-{copy}.json" if copy > 1 else f"{name}.json") for copy in itertools.count(1))
    path = next(path for path in paths if not path.exists() or path.read_bytes() == content)
    write_atomically(path, content)
    return path
