"""Who plays: built-in bots, anyone's class named as `module:Class`, and programs named as `cmd:PROGRAM`."""

from __future__ import annotations

import importlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..bots import Bot, built_in_name, check_can_play, make_bot
from ..game.errors import InputError, phrase, quoted
from . import import_paths
from .commands import PREFIX, is_command, read_command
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

    def build(self, seed: int) -> Bot:
        """A built-in bot or an instance of a class, in this process."""
        if self.built_in:
            return make_bot(self.name, seed)
        bot: Bot = (self.factory or self.load())()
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
    """Read a bot's name. None of its code is run."""
    if not isinstance(bot, str):
        name = getattr(bot, "__name__", type(bot).__name__)
        if not callable(bot):
            raise cannot_load(name, phrase("error.unloadable_bot.not_class"))
        return Entrant(name, factory=bot)
    if is_command(bot):
        name = PREFIX + bot.strip()[len(PREFIX) :].strip()
        return Entrant(name, folder=str(Path.cwd()), command=read_command(name, Path.cwd()))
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
