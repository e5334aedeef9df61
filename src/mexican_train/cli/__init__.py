"""The `mexican-train` command. Each subcommand is the function `command` of a module here.

It finds the user's language as `Words` in its context's `obj`, and any `MexicanTrainError` that it raises
is said in that language.
"""

import io
import sys
from importlib import import_module
from typing import Any

import typer

from .. import __version__
from ..game.errors import InputError, MexicanTrainError, phrase
from ..words import Words
from . import usage
from .usage import HELP_FLAGS, PROGRAM

COMMANDS = ("serve", "play", "join", "replay", "simulate", "league", "solve", "count", "backup", "restore")
BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        # A console that cannot show a player's name must not stop the game.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    argv, words = sys.argv[1:] if arguments is None else list(arguments), usage.words_of_user()
    try:
        words = _take_language(argv) or words
        status = _run(argv, words)
    except MexicanTrainError as error:
        complain(words.say(error.phrase))
        if error.code == "bad_usage":
            asked = [PROGRAM, *(word for word in argv[:1] if word in COMMANDS), HELP_FLAGS[0]]
            print(words("usage.try_help", command=" ".join(asked)), file=sys.stderr)
        status = BAD_INPUT
    sys.exit(status)


def complain(text: str) -> None:
    from .terminal import harmless

    print(*map(harmless, f"{PROGRAM}: {text}".split("\n")), sep="\n", file=sys.stderr)


def declared(name: str) -> Any:
    """A subcommand as Typer builds it, with its parameters in `params`."""
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, add_help_option=False)(import_module(f".{name}", __name__).command)
    return typer.main.get_command(app)


def _run(argv: list[str], words: Words) -> int:
    first = argv[0] if argv else "serve"
    if first in (*HELP_FLAGS, "--version"):
        print(f"{PROGRAM} {__version__}" if first == "--version" else usage.program_help(COMMANDS, words))
        return 0
    name, rest = ("serve", argv) if first.startswith("-") else (first, argv[1:])
    if name not in COMMANDS:
        raise usage.unknown("usage.unknown_command", name, COMMANDS)
    command = declared(name)
    if any(word in HELP_FLAGS for word in _before_dashes(rest)):
        print(usage.command_help(name, command.params, words))
        return 0
    try:
        with usage.parsed(command, [*rest], words) as context:
            return command.invoke(context) or 0
    except typer.Exit as stop:
        return stop.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED


def _take_language(argv: list[str]) -> Words | None:
    """Takes `--lang` out of the arguments first, wherever it stands, so that the rest is judged in it."""
    words = None
    while found := [word for word in _before_dashes(argv) if word.partition("=")[0] == usage.LANGUAGE_FLAG]:
        place = argv.index(found[0])
        _, equals, name = argv.pop(place).partition("=")
        if not equals and place == len(argv):
            raise InputError("bad_usage", phrase("usage.needs_value", option=usage.LANGUAGE_FLAG))
        words = usage.words_named(name if equals else argv.pop(place))
    return words


def _before_dashes(argv: list[str]) -> list[str]:
    return argv[: argv.index("--")] if "--" in argv else argv
