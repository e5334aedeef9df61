"""Checks of the arguments that authors of bots pass to the sampler, the encoder and the environments."""

from typing import Any

from ..game.errors import InputError, Phrase, phrase, quoted
from ..game.typed import plain
from ..game.view import View


def check_view(view: object) -> None:
    if not isinstance(view, View):
        raise InputError("not_a_view", given=type(view).__name__)


def check_setting(name: str, value: object, *allowed: object) -> None:
    if getattr(value, "ndim", 0) or value not in allowed:
        raise bad_setting(name, value, list(map(repr, allowed)))


def checked_count(name: str, value: Any, most: int) -> int:
    count = plain(value)
    if type(count) is not int or not 1 <= count <= most:
        raise bad_setting(name, value, phrase("error.allowed.number", most=most))
    return count


def bad_setting(name: str, value: object, allowed: Phrase | list[str]) -> InputError:
    message = phrase("error.bad_setting", setting=name, value=quoted(value), allowed=allowed)
    return InputError("bad_setting", message, setting=name)
