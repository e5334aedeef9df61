"""`mexican-train simulate`."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from ..bots import BUILT_IN
from ..game.errors import InputError, phrase
from ..game.rules import MAX_PLAYERS, MIN_PLAYERS
from ..words import Words
from . import INTERRUPTED, options
from .usage import described


def command(
    context: typer.Context,
    bots: Annotated[
        str,
        typer.Option(metavar="A,B,...", help=described("help.simulate.bots", bots=list(BUILT_IN))),
    ],
    matches: Annotated[int, typer.Option(metavar="N", help=described("help.simulate.matches"))] = 100,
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
    from ..arena.batch import Totals
    from ..arena.commands import split_bots
    from ..arena.entrants import labels
    from ..arena.plan import Plan
    from ..arena.report import as_text, report_of
    from .progress import print_json, print_thinking, run_with_progress

    words: Words = context.obj
    names = split_bots(bots)
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        message = phrase("error.bad_bot_list", least=MIN_PLAYERS, most=MAX_PLAYERS, players=len(names))
        raise InputError("bad_player_count", message, players=len(names))

    # What a bot prints must stay out of the results.
    with redirect_stdout(sys.stderr):
        plan = Plan.checked(
            names, matches, options.rules_from(preset, rule), seed, records is not None, seconds
        )
        totals = Totals(plan)
        finished = run_with_progress(plan, jobs, records, dask, words, totals.add)

    if totals.tally.matches:
        report = report_of(totals)
        if as_json:
            print_json(report, timing)
        else:
            print(as_text(report, matches, options.preset_name(preset), words))
            print_thinking(labels([bot.name for bot in report.bots]), report, timing, words)
    if not finished:
        raise typer.Exit(INTERRUPTED)
