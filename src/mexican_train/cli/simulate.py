"""`mexican-train simulate`."""

import json
import re
import sys
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..game.errors import InputError
from ..game.rules import MAX_PLAYERS, MIN_PLAYERS
from . import INTERRUPTED
from .options import PresetOption, RuleOptions, rules_from

if TYPE_CHECKING:
    from rich.progress import Progress


def command(
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B,...", help="One bot a seat: random, greedy, planner, expert, or module:Class."
        ),
    ],
    matches: Annotated[int, typer.Option(metavar="N", help="How many matches, rotations included.")] = 100,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="Repeats a run. Default: a new one, which is reported.")
    ] = None,
    jobs: Annotated[int | None, typer.Option(metavar="J", help="Cores to use. Default: all.")] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep every match's record in this folder.")
    ] = None,
    dask: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
    ] = None,
    preset: PresetOption = None,
    rule: RuleOptions = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Measure bots and house rules over many matches."""
    # Imported here so that --help does not wait for NumPy.
    from ..arena.plan import Plan
    from ..arena.report import report_of
    from ..arena.run import running_tallies
    from ..arena.text import as_text
    from ..arena.workers import all_cores

    # What a bot prints must stay out of the results.
    with redirect_stdout(sys.stderr):
        plan = Plan.checked(_names(bots), matches, rules_from(preset, rule), seed, records is not None)
        with closing(running_tallies(plan, all_cores() if jobs is None else jobs, records, dask)) as tallies:
            tally = next(tallies)
            try:
                with _progress_bar() as bar:
                    task = bar.add_task("Matches", total=matches)
                    for tally in tallies:
                        bar.update(task, completed=tally.matches)
            except KeyboardInterrupt:
                print(f"Stopped after {tally.matches:,} of {matches:,} matches.")

    if tally.matches:
        report = report_of(plan, tally)
        print(json.dumps(report.to_json()) if as_json else as_text(report))
    if tally.matches < matches:
        raise typer.Exit(INTERRUPTED)


def _names(text: str) -> list[str]:
    parts = re.split("[,;]", text) if re.search("[,;]", text) else text.split()
    names = [part.strip() for part in parts if part.strip()]
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        message = (
            f"--bots takes one bot a seat, and a table seats {MIN_PLAYERS} to {MAX_PLAYERS} players, "
            f"not {len(names)}: try --bots planner,greedy,greedy,greedy"
        )
        raise InputError("bad_player_count", message, players=len(names))
    return names


def _progress_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    return Progress(
        "{task.description}",
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(elapsed_when_finished=True),
        console=Console(stderr=True),
        refresh_per_second=4,
    )
