"""Who plays: built-in bots, anyone's class named as `module:Class`, and programs named as `cmd:PROGRAM`."""

from __future__ import annotations

import importlib
import inspect
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..bots import Bot, built_in_name, check_can_play, class_of, make_bot
from ..game.errors import InputError, MexicanTrainError, phrase, quoted
from . import import_paths
from .commands import PREFIX, Arguments, is_command, read_command, split_arguments, split_label
from .errors import cannot_load, describe


@dataclass(frozen=True)
class Entrant:
    """All that another process needs to build one bot."""

    name: str
    module: str | None = None
    folder: str | None = None
    """Where `module` is looked for first, or where `command` is run."""
    factory: Callable[[], Bot] | None = None
    command: tuple[str, ...] = ()
    arguments: Arguments = ()
    """For the class's constructor."""
    label: str | None = None

    @property
    def full_name(self) -> str:
        """With its arguments, as a record holds it."""
        given = ", ".join(f"{name}={value!r}" for name, value in self.arguments)
        return f"{self.name}({given})" if given else self.name

    @property
    def title(self) -> str:
        """What reports call it."""
        return self.label or self.full_name

    @property
    def player_name(self) -> str:
        """For a table: its label, its class or its script. Never a whole command, which may hold secrets."""
        if self.label or not self.command:
            return self.label or self.name.rpartition(":")[2]
        files = [re.split(r"[/\\]", word)[-1] for word in self.command[:2]]
        script = re.fullmatch(r"(\w[\w -]*)\.[a-z]{1,4}", files[-1])
        return script[1] if script else files[0]

    @property
    def is_class(self) -> bool:
        return self.module is not None or self.factory is not None

    @property
    def built_in(self) -> bool:
        return not (self.is_class or self.command)

    def check(self) -> None:
        """Import a class here, so that a mistake shows before any match is played."""
        found = self.factory if self.module is None else self.load()
        if not callable(found):
            raise cannot_load(self.name, phrase("error.unloadable_bot.not_class"))
        if isinstance(found, type) and not callable(getattr(found, "choose", None)):
            raise cannot_load(self.name, phrase("error.unloadable_bot.no_choose"))
        self.check_arguments(found)

    def check_arguments(self, make: Callable[..., object]) -> None:
        if not self.arguments:
            return
        signature = inspect.signature(make)
        try:
            signature.bind_partial(**dict(self.arguments))
        except TypeError:
            taken = [*signature.parameters]
            unknown = next((name for name, _ in self.arguments if name not in taken), self.arguments[0][0])
            why = "error.unloadable_bot.unknown_argument" if taken else "error.unloadable_bot.no_arguments"
            raise cannot_load(self.full_name, phrase(why, name=unknown, taken=taken)) from None

    def build(self, seed: int) -> Bot:
        """A built-in bot or an instance of a class, in this process."""
        if self.built_in:
            return make_bot(self.name, seed, **dict(self.arguments))
        bot: Bot = (self.factory or self.load())(**dict(self.arguments))
        if callable(reseed := getattr(bot, "seed", None)):
            reseed(seed)
        return bot

    def load(self) -> Any:
        """The class that `module:Class` names."""
        assert self.module is not None
        assert self.folder is not None
        import_paths.enter(self.folder)
        try:
            module = importlib.import_module(self.module)
        except (Exception, SystemExit) as error:
            if isinstance(error, ModuleNotFoundError) and f"{self.module}.".startswith(f"{error.name}."):
                raise self._missing(self.module) from None
            raise cannot_load(
                self.name, phrase("error.unloadable_bot.raised", error=describe(error))
            ) from error
        place, _, class_name = self.name.rpartition(":")
        where, top = getattr(module, "__file__", None) or self.module, self.module.partition(".")[0]
        if _is_path(place) and not import_paths.is_from(self.folder, top):
            if top not in import_paths.names_in(self.folder):
                raise self._missing(self.module)
            raise cannot_load(self.name, phrase("error.unloadable_bot.name_taken", file=where, module=top))
        found: Any = module
        for part in class_name.split("."):
            if not hasattr(found, part):
                raise cannot_load(
                    self.name, phrase("error.unloadable_bot.no_class", file=where, name=quoted(part))
                )
            found = getattr(found, part)
        return found

    def _missing(self, module: str) -> InputError:
        file = module.replace(".", "/") + ".py"
        return cannot_load(self.name, phrase("error.unloadable_bot.no_file", file=file, folder=self.folder))


def entrant_for(bot: str | Callable[[], Bot]) -> Entrant:
    """Read a bot's name. None of a user's code is run."""
    if not isinstance(bot, str):
        name = getattr(bot, "__name__", type(bot).__name__)
        if not callable(bot):
            raise cannot_load(name, phrase("error.unloadable_bot.not_class"))
        return Entrant(name, factory=bot)
    label, bot = split_label(bot)
    if is_command(bot):
        name = PREFIX + bot.strip()[len(PREFIX) :].strip()
        return Entrant(name, folder=str(Path.cwd()), command=read_command(name, Path.cwd()), label=label)
    bot, arguments = split_arguments(bot)
    entrant = replace(_class_named(bot), arguments=arguments, label=label)
    if entrant.built_in and arguments:
        entrant.check_arguments(class_of(entrant.name))
        try:
            entrant.build(0)
        except (TypeError, ValueError) as error:
            why = (
                error.phrase
                if isinstance(error, MexicanTrainError)
                else phrase("as_written", text=str(error))
            )
            raise cannot_load(entrant.full_name, why) from None
    return entrant


def _class_named(bot: str) -> Entrant:
    place, colon, class_name = (part.strip() for part in bot.rpartition(":"))
    if not colon:
        try:
            name = built_in_name(bot)
        except InputError as error:
            message = phrase("error.unknown_bot.or_own", choose=error.phrase)
            raise InputError(error.code, message, **error.details) from None
        check_can_play(name)
        return Entrant(name)

    name, folder, module = f"{place}:{class_name}", Path.cwd(), place
    if _is_path(place):
        file = folder / place.replace("\\", "/")
        folder, module = file.parent.resolve(), file.name.removesuffix(".py")
    if not class_name or not all(module.split(".")):
        raise cannot_load(name, phrase("error.unloadable_bot.form"))
    importlib.invalidate_caches()
    import_paths.names_in.cache_clear()
    return Entrant(name, module, str(folder))


def _is_path(place: str) -> bool:
    return place.endswith(".py") or "/" in place or "\\" in place


def labels(names: Sequence[str]) -> list[str]:
    """Names that tell the bots apart: copies of one bot are numbered."""
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(f"{name} {seen[name]}" if names.count(name) > 1 else name)
    return numbered
