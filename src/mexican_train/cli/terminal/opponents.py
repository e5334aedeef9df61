"""The bots of a terminal match."""

from __future__ import annotations

import threading

from ...bots import BUILT_IN, LEVELS, make_bot
from ...bots.chance import derive_seed
from ...game.actions import Action
from ...game.view import View

STAND_IN = "planner"


def built_in(name: str) -> str | None:
    """The bot that a record's name stands for. A record never causes code to be imported."""
    name = LEVELS.get(name, name)
    return name if name in BUILT_IN else None


class Opponents:
    """With a seed, a decision depends on the position alone, so a resumed match goes on as before."""

    def __init__(self, names: tuple[str | None, ...], seed: int | None) -> None:
        self._names = [name if name is None else built_in(name) or STAND_IN for name in names]
        self._seed = seed
        self._warming: threading.Thread | None = None
        if "expert" in self._names and None in self._names and seed is None:
            self._warming = threading.Thread(target=_warm_expert, daemon=True)
            self._warming.start()

    def choose(self, view: View) -> tuple[Action, ...]:
        """The next action of the bot to act, or the whole of its opening."""
        name = self._names[view.board.turn.seat] or STAND_IN
        if name == "expert" and self._warming and self._warming.is_alive():
            name = STAND_IN
        seed = self._seed
        if seed is not None:
            seed = derive_seed(seed, view.board.round_index, len(view.history))
        bot = make_bot(name, seed)
        return bot.choose_turn(view) if hasattr(bot, "choose_turn") else (bot.choose(view),)


def _warm_expert() -> None:
    from ...bots.expert import warm_up

    warm_up()
