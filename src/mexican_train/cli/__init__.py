"""The `mexican-train` command. Each subcommand is the function `command` of a module here."""

import io
import sys
from importlib import import_module
from typing import Annotated

import typer

from .. import __version__
from ..game.errors import MexicanTrainError

COMMANDS = ("serve", "play", "replay", "simulate", "solve")
BAD_INPUT = 2
INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("--help", "-h", "--version")):
        arguments = ["serve", *arguments]
    for stream in (sys.stdout, sys.stderr):
        # A console that cannot show a player's name must not stop the game.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        _app(arguments[0])(arguments, prog_name="mexican-train")
    except MexicanTrainError as error:
        print(f"mexican-train: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)


def _app(wanted: str) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback()(_top_level)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        app.command(name)(import_module(f".{name}", __name__).command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"mexican-train {__version__}")
        raise typer.Exit


def _top_level(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Mexican Train dominoes. With no command, it starts the table server and opens the browser."""
