"""`mexican-train join`."""

import os
from typing import Annotated

import typer

from ..bots import BUILT_IN
from ..game.errors import MexicanTrainError, Phrase
from ..server.settings import PASSPHRASE_VARIABLE
from ..words import Words
from . import INTERRUPTED
from .terminal import Terminal, hang_up_as_ctrl_c, termination_as_ctrl_c
from .usage import command_line, described


def command(
    context: typer.Context,
    url: Annotated[str, typer.Argument(metavar="URL", help=described("help.join.url"))],
    bot: Annotated[str, typer.Option(metavar="NAME", help=described("help.join.bot", bots=list(BUILT_IN)))],
    name: Annotated[str | None, typer.Option(metavar="NAME", help=described("help.join.name"))] = None,
    seconds: Annotated[float | None, typer.Option(metavar="S", help=described("help.join.seconds"))] = None,
    passphrase: Annotated[
        str | None,
        typer.Option(metavar="PHRASE", help=described("help.join.passphrase", variable=PASSPHRASE_VARIABLE)),
    ] = None,
) -> None:
    # Imported here so that --help does not wait for NumPy.
    from ..arena.connection import Connection, Invitation
    from ..arena.entrants import entrant_for
    from ..arena.join import Player, Seat, ready_bot

    words: Words = context.obj
    terminal = Terminal()

    def tell(news: Phrase) -> None:
        terminal.say_unbroken(words.say(news))

    invitation, entrant = Invitation.read(url), entrant_for(bot)
    seat = Seat(Connection(invitation, passphrase or os.environ.get(PASSPHRASE_VARIABLE), tell), tell)
    with hang_up_as_ctrl_c():
        try:
            with termination_as_ctrl_c(), ready_bot(entrant, seconds) as player:
                seat.take(name, entrant)
                Player(seat, entrant.title, player, tell).play()
        except (KeyboardInterrupt, MexicanTrainError) as reason:
            if seat.leave():
                again = command_line("join", seat.link, options={"--bot": bot, "--seconds": seconds})
                terminal.say_unbroken(f"  {again}")
            if isinstance(reason, MexicanTrainError):
                raise
            raise typer.Exit(INTERRUPTED) from None
