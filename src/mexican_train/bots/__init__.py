"""Bots and the train solver. The names in `__all__` are public."""

from importlib import import_module
from typing import Protocol

from ..game.actions import Action
from ..game.errors import InputError, quoted
from ..game.view import View

__all__ = ["Bot", "make_bot"]

# Imported on first use, because the expert loads Numba.
BUILT_IN = {
    "random": ("simple", "RandomBot"),
    "greedy": ("simple", "GreedyBot"),
    "planner": ("planner", "PlannerBot"),
    "expert": ("expert", "ExpertBot"),
}
LEVELS = {"easy": "greedy", "medium": "planner", "hard": "expert"}


class Bot(Protocol):
    """A class built with no arguments. If it has `seed(int)`, seeded runs call that before each match."""

    def choose(self, view: View) -> Action:
        """One of `view.legal`."""


def built_in_name(name: str) -> str:
    """The built-in bot that a name or a table's level stands for."""
    tidy = name.strip().lower()
    tidy = LEVELS.get(tidy, tidy)
    if tidy not in BUILT_IN:
        message = f"there is no bot {quoted(name)}: choose {', '.join([*BUILT_IN, *LEVELS])}"
        raise InputError("unknown_bot", message, bot=name[:40])
    return tidy


def make_bot(name: str, seed: int | None = None) -> Bot:
    """A built-in bot, by name or level. With a seed, its choices repeat."""
    module, class_name = BUILT_IN[built_in_name(name)]
    bot: Bot = getattr(import_module(f".{module}", __name__), class_name)()
    if seed is not None and hasattr(bot, "seed"):
        bot.seed(seed)
    return bot
