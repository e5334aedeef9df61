"""What runs inside a worker process. It imports nothing of the web server, so workers start fast."""

import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

from ..bots import make_bot
from ..game.actions import Action, Play
from ..game.turns import IN_OPENING
from ..game.view import View

EXPERT_SECONDS = 0.7


def start_worker(lifeline: Connection, prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_server, args=(lifeline,), daemon=True).start()
    if prepare:
        prepare()


def prepare_expert() -> None:
    # It can fill every core it is given, so it yields to the server and to the other bots.
    if hasattr(os, "nice"):
        os.nice(10)
    from ..bots.expert import warm_up

    warm_up()


def choose_turn(level: str, view: View, seed: int | None = None) -> tuple[Action, ...]:
    """A bot's next action, or its whole opening. With a seed, the view alone decides it."""
    if level == "hard":
        from ..bots.expert import ExpertBot

        expert = ExpertBot(seconds=EXPERT_SECONDS if seed is None else None)
        if seed is not None:
            expert.seed(seed)
        return expert.choose_turn(view)
    bot = make_bot(level, seed)
    actions = [bot.choose(view)]
    while isinstance(actions[-1], Play):
        view = view.after(actions[-1])
        if not view.legal or view.options.duty not in IN_OPENING:
            break
        actions.append(bot.choose(view))
    return tuple(actions)


def _exit_with_server(lifeline: Connection) -> None:
    """The pipe closes when the server does, even if it is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
