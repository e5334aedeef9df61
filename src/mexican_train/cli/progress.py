"""What `simulate` and `league` share: a run with a progress bar, and printing its results."""

import json
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from ..arena.batch import Batch
from ..arena.league import League
from ..arena.plan import Plan
from ..arena.report import Report, figure, thinking_table
from ..arena.run import started
from ..arena.runners import all_cores
from ..game.errors import Phrase, phrase
from ..words import Words
from .terminal import termination_as_ctrl_c


def run_with_progress(
    plan: Plan,
    jobs: int | None,
    records: Path | None,
    dask: str | None,
    words: Words,
    take: Callable[[Batch], None],
) -> bool:
    """Hands each batch to `take`. False if Ctrl-C came first."""

    def warn(warning: Phrase) -> None:
        print(words.say(warning), file=sys.stderr)

    played = 0
    jobs = all_cores() if jobs is None else jobs
    try:
        with (
            termination_as_ctrl_c() if plan.starts_processes else nullcontext(),
            started(plan, jobs, records, dask, warn) as batches,
            _progress_bar() as bar,
        ):
            task = bar.add_task(words("simulate.progress"), total=plan.matches)
            for batch in batches:
                take(batch)
                played += len(batch.counts)
                bar.update(task, completed=played)
    except KeyboardInterrupt:
        done, asked = (figure(count, ",", words) for count in (played, plan.matches))
        warn(phrase("simulate.stopped", played=done, asked=asked))
    return played == plan.matches


def print_json(results: Report | League, timing: bool) -> None:
    thinking = {"thinking": [each.to_json() for each in results.thinking]} if timing else {}
    print(json.dumps(results.to_json() | thinking))


def print_thinking(names: Sequence[str], results: Report | League, timing: bool, words: Words) -> None:
    """Times differ from run to run, so unless asked they stay out of the output that a seed repeats."""
    sys.stdout.flush()
    print(f"\n{thinking_table(names, results.thinking, words)}", file=sys.stdout if timing else sys.stderr)


def _progress_bar() -> Progress:
    return Progress(
        "{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(elapsed_when_finished=True),
        console=Console(stderr=True),
        refresh_per_second=4,
    )
