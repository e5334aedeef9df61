"""`mexican-train league`."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from ..bots import BUILT_IN
from ..files import cause_of
from ..game.errors import InputError, phrase
from ..words import Words
from . import INTERRUPTED, options
from .usage import described


def command(
    context: typer.Context,
    bots: Annotated[
        str, typer.Option(metavar="A,B,...", help=described("help.league.bots", bots=list(BUILT_IN)))
    ],
    deals: Annotated[int, typer.Option(metavar="N", help=described("help.league.deals"))] = 100,
    players: Annotated[int | None, typer.Option(metavar="N", help=described("help.league.players"))] = None,
    chart: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help=described("help.league.chart"))
    ] = None,
    seed: options.SeedOption = None,
    seconds: options.SecondsOption = None,
    jobs: options.JobsOption = None,
    records: options.RecordsOption = None,
    dask: options.DaskOption = None,
    preset: options.PresetOption = None,
    rule: options.RuleOptions = None,
    as_json: options.JsonOption = False,
    timing: options.TimingOption = False,
) -> None:
    # Imported here so that --help does not wait for NumPy.
    from ..arena.commands import split_bots
    from ..arena.league import Results, Schedule
    from ..arena.league_chart import as_svg, as_text, short_names
    from .progress import print_json, print_thinking, run_with_progress
    from .terminal import Terminal

    words: Words = context.obj
    if chart:
        chart = Path(os.path.expanduser(chart))  # noqa: PTH111 - Path's raises on "~name"
        _check_can_write(chart)

    # What a bot prints must stay out of the results.
    with redirect_stdout(sys.stderr):
        rules = options.rules_from(preset, rule)
        schedule = Schedule.for_league(
            split_bots(bots), deals, players, rules, seed, records is not None, seconds
        )
    results = Results(schedule)
    try:
        with redirect_stdout(sys.stderr):
            if not run_with_progress(schedule, jobs, records, dask, words, results.add):
                raise typer.Exit(INTERRUPTED)
    finally:
        # However it ends, the complete deals may have taken hours.
        if results.deals:
            league, terminal = results.league(), Terminal()
            if as_json:
                print_json(league, timing)
            else:
                print(as_text(league, options.preset_name(preset), words, terminal.width, terminal.plain))
                print_thinking(short_names(league), league, timing, words)
            if chart:
                with _writing(chart):
                    chart.write_text(as_svg(league, options.preset_name(preset), words), encoding="utf-8")


def _check_can_write(chart: Path) -> None:
    """Before the league is played, which may take hours."""
    if chart.suffix.lower() != ".svg":
        raise InputError("unwritable_chart", path=str(chart), cause=phrase("error.unwritable_chart.not_svg"))
    with _writing(chart):
        chart.parent.mkdir(parents=True, exist_ok=True)
        with chart.open("ab") if chart.exists() else tempfile.TemporaryFile(dir=chart.parent):
            pass


@contextmanager
def _writing(chart: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError("unwritable_chart", path=str(chart), cause=cause_of(error)) from None
