"""`mexican-train replay`."""

import json
from typing import Annotated

import typer

from .. import files
from ..game.errors import InputError
from ..game.match import Match
from ..words import Words
from . import BAD_INPUT, complain
from .display import show_leftovers, show_sheet, show_trains
from .narrator import Narrator
from .options import as_typed
from .terminal import Terminal
from .usage import described


def command(
    context: typer.Context,
    paths: Annotated[list[str], typer.Argument(metavar="FILE...", help=described("help.replay.files"))],
    as_json: Annotated[bool, typer.Option("--json", help=described("help.replay.json"))] = False,
    moves: Annotated[bool, typer.Option("--moves", help=described("help.replay.moves"))] = False,
) -> None:
    """Check records by replaying them, and show their scores."""
    words, failed = context.obj, False
    for path in paths:
        try:
            match = files.load(path)
        except InputError as error:
            failed = True
            complain(f"{path}: {words.say(error.phrase)}")
            if as_json:
                print(json.dumps({"error": str(error)}), flush=True)
            continue
        if as_json:
            result = {"finished": match.finished, "totals": match.totals, "winners": match.winners}
            print(json.dumps(result), flush=True)
        else:
            _show(path, match, words, moves)
    if failed:
        raise typer.Exit(BAD_INPUT)


def _show(path: str, match: Match, words: Words, moves: bool) -> None:
    terminal, narrator = Terminal(), Narrator(words, match.players)
    terminal.say_unbroken(path)
    terminal.say(
        " ".join(f"{option}={as_typed(value)}" for option, value in match.rules.to_json().items()), "dim"
    )
    for played in match.rounds if moves else ():
        terminal.heading(narrator.heading(played.board))
        terminal.say(narrator.deal(played.board))
        terminal.say_lines(narrator.events(played.board))
        terminal.say()
        show_trains(terminal, narrator, played.view(None), whole=True)
        if played.over:
            terminal.say()
            show_leftovers(terminal, narrator, played)
    show_sheet(terminal, narrator, match)
    terminal.say()
    terminal.say(narrator.result(match), "bold")
    terminal.say()
