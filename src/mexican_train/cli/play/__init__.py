"""`mexican-train play`."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from ...bots import LEVELS, can_play, is_compiled
from ...game.errors import MexicanTrainError
from ...game.match import Match
from ...game.rules import MAX_PLAYERS, MIN_PLAYERS, SMALL_TABLE_ADVICE
from ...words import Words
from .. import INTERRUPTED
from ..options import PresetOption, RuleOptions, SecondsOption
from ..terminal import Terminal, harmless, termination_as_ctrl_c
from ..usage import command_line, described
from .prompt import Quit
from .session import STAND_IN, Session, built_in
from .setup import RecordFile, Request, bots_named, new_match, resumed_match


def command(
    context: typer.Context,
    players: Annotated[
        int | None,
        typer.Option(metavar="N", help=described("help.play.players", least=MIN_PLAYERS, most=MAX_PLAYERS)),
    ] = None,
    humans: Annotated[int | None, typer.Option(metavar="K", help=described("help.play.humans"))] = None,
    names: Annotated[str | None, typer.Option(metavar="A,B,...", help=described("help.play.names"))] = None,
    bots: Annotated[
        str | None, typer.Option(metavar="LEVEL,...", help=described("help.play.bots", levels=[*LEVELS]))
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help=described("help.play.seed"))] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help=described("help.play.record"))
    ] = None,
    seconds: SecondsOption = None,
    preset: PresetOption = None,
    rule: RuleOptions = None,
) -> None:
    """Play a match in the terminal."""
    words: Words = context.obj
    terminal, request = Terminal(), Request(players, humans, names, bots, preset, rule)
    path = Path(os.path.expanduser(record)) if record else None  # noqa: PTH111 - Path's raises on "~name"
    with RecordFile(path, lambda news: terminal.say_unbroken(words.say(news))) as file, ExitStack() as stack:
        saved = file.take()
        match = resumed_match(saved, request) if saved else new_match(request, words)
        # Only a name from the command line is ever run, never one from the record.
        named = {name for name in bots_named(bots) if name in match.bots and not built_in(name)}
        own_bots = {}
        if named and not match.finished:
            from .own_bots import seated_in_processes

            stack.enter_context(termination_as_ctrl_c())
            own_bots = stack.enter_context(seated_in_processes(match.bots, named, seed, seconds))
        if not match.finished:
            file.save(match)
        _prepare_keyboard()
        terminal.say_unbroken(
            words("terminal.file.resumed" if saved else "terminal.file.saving", path=file.path)
        )
        terminal.say_lines(_remarks(match, named, words, is_new=not saved, is_seeded=seed is not None))
        try:
            Session(terminal, words, match, seed, file.save, own_bots).run()
        except (Quit, EOFError, KeyboardInterrupt, MexicanTrainError) as reason:
            if isinstance(reason, MexicanTrainError) and reason.code != "bot_failed":
                raise
            terminal.say()
            terminal.say(words("terminal.file.stopped"))
            again = {
                "--record": file.path,
                "--seed": seed,
                "--bots": bots if named else None,
                "--seconds": seconds,
            }
            terminal.say_unbroken(f"  {command_line('play', options=again)}")
            if isinstance(reason, KeyboardInterrupt):
                raise typer.Exit(INTERRUPTED) from None
            if isinstance(reason, MexicanTrainError):
                raise


def _remarks(match: Match, named: set[str], words: Words, is_new: bool, is_seeded: bool) -> Iterator[str]:
    if match.finished:
        return
    for name in dict.fromkeys(bot for bot in match.bots if bot is not None and bot not in named):
        if not (bot := built_in(name)):
            yield words("terminal.file.stand_in", bot=harmless(name[:40]), stand_in=STAND_IN)
        elif not can_play(bot):
            yield words("terminal.without_numba")
        elif is_compiled(bot) and is_seeded:
            yield words("terminal.compiling")
    if is_new and len(match.players) < 4 and match.rules.draw == "none":
        advice = ",".join(f"{option}={value}" for option, value in SMALL_TABLE_ADVICE.items())
        yield words("terminal.small_table", advice=advice)


def _prepare_keyboard() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
    if sys.stdin and sys.stdin.isatty():
        # Where it exists, importing it gives `input` the arrow keys.
        with suppress(ImportError):
            import_module("readline")
