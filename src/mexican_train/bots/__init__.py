"""Bots and the train solver. The names in `__all__` are public."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, Protocol, runtime_checkable

from ..game.actions import Action, Play
from ..game.errors import InputError, phrase, quoted
from ..game.view import View
from ..kernel import has_numba, require_numba
from .sampling import play_out, sample_round

__all__ = ["Bot", "TurnBot", "make_bot", "play_out", "sample_round", "whole_turn"]

# Imported on first use, because the expert loads Numba.
BUILT_IN = {
    "random": ("simple", "RandomBot"),
    "greedy": ("simple", "GreedyBot"),
    "casual": ("planner", "CasualBot"),
    "steady": ("planner", "SteadyBot"),
    "planner": ("planner", "PlannerBot"),
    "expert": ("expert", "ExpertBot"),
}
LEVELS = {"easy": "greedy", "casual": "casual", "steady": "steady", "medium": "planner", "hard": "expert"}
COMPILED = ("expert",)
"""The bots that need Numba. They are slow to load and to think, so they get workers of their own."""

TABLE_SECONDS = 0.7
"""The longest that people wait for a bot's decision."""


class Bot(Protocol):
    """A class built with no arguments. If it has `seed(int)`, seeded runs call that before each match."""

    def choose(self, view: View) -> Action:
        """One of `view.legal`."""


@runtime_checkable
class TurnBot(Bot, Protocol):
    """A bot that plans a whole turn at once."""

    def choose_turn(self, view: View) -> tuple[Action, ...]:
        """What `whole_turn` promises."""


def whole_turn(bot: Bot, view: View) -> tuple[Action, ...]:
    """All that any bot does before it can learn something new: its whole opening, or else one action."""
    if isinstance(bot, TurnBot):
        return bot.choose_turn(view)
    actions = [bot.choose(view)]
    while isinstance(actions[-1], Play):
        view = view.after(actions[-1])
        if not view.in_opening:
            break
        actions.append(bot.choose(view))
    return tuple(actions)


def choose_turn(name: str, view: View, seed: int | None = None) -> tuple[Action, ...]:
    """A built-in bot's whole turn. With a seed the view alone decides it; without, it minds the clock."""
    bot = make_bot(name, seed)
    if seed is None and hasattr(bot, "seconds"):
        bot.seconds = TABLE_SECONDS
    return whole_turn(bot, view)


def is_compiled(name: str) -> bool:
    return built_in_name(name) in COMPILED


def can_play(name: str) -> bool:
    """Whether this Python has what a built-in bot needs."""
    return not is_compiled(name) or has_numba()


def check_can_play(name: str) -> None:
    if is_compiled(name):
        require_numba()


@cache
def warm_up(name: str) -> None:
    """Load all that a built-in bot needs, so that its first decision is as quick as any."""
    if is_compiled(name):
        _module_of(name).warm_up()


def built_in_name(name: str) -> str:
    """The built-in bot that a name or a table's level stands for."""
    tidy = name.strip().lower()
    tidy = LEVELS.get(tidy, tidy)
    if tidy not in BUILT_IN:
        message = phrase("error.unknown_bot", bot=quoted(name), bots=[*{**BUILT_IN, **LEVELS}])
        raise InputError("unknown_bot", message, bot=name[:40])
    return tidy


def make_bot(name: str, seed: int | None = None, **arguments: Any) -> Bot:
    """A built-in bot, by name or level. With a seed, its choices repeat."""
    bot: Bot = class_of(name)(**arguments)
    if seed is not None and hasattr(bot, "seed"):
        bot.seed(seed)
    return bot


def class_of(name: str) -> Callable[..., Bot]:
    found: Callable[..., Bot] = getattr(_module_of(name), BUILT_IN[built_in_name(name)][1])
    return found


def _module_of(name: str) -> ModuleType:
    check_can_play(name)
    return import_module(f".{BUILT_IN[built_in_name(name)][0]}", __name__)
