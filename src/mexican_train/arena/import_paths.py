"""Bots' folders on the import path.

`old/bot.py` and `new/bot.py` are both `bot` to Python, and each may have its own `helpers.py`. So the
modules of a bot's folder take over their names whenever that bot is about to run.
"""

import os
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

_NEVER_MOVED = ("__main__", __name__.partition(".")[0])

_entered: set[Path] = set()
_hidden: dict[tuple[Path, str], dict[str, ModuleType]] = {}
"""Modules taken out of `sys.modules` while another folder has their name, by folder and top-level name."""


def enter(folder: str) -> None:
    """From now on, an import finds what `folder` holds before what any other bot's folder does."""
    _entered.add(real := _real(folder))
    if sys.path[:1] == [folder]:
        return
    sys.path[:] = [folder, *(entry for entry in sys.path if entry != folder)]
    for name in names_in(folder):
        home = home_of(name)
        if home is not None and home != real and home in _entered:
            _hidden[home, name] = {each: sys.modules.pop(each) for each in _with_submodules(name)}
        if name not in sys.modules:
            sys.modules.update(_hidden.pop((real, name), {}))


def is_from(folder: str, name: str) -> bool:
    return home_of(name) == _real(folder)


def home_of(name: str) -> Path | None:
    """The folder from which this top-level module or package was imported."""
    about = getattr(sys.modules.get(name), "__dict__", {})
    place = next(iter(about.get("__path__", ())), about.get("__file__"))
    return _real(str(Path(place).parent)) if place else None


@cache
def names_in(folder: str) -> frozenset[str]:
    """The top-level names that could be imported from the folder."""
    _, folders, files = next(os.walk(folder), (folder, [], []))
    modules = (file.partition(".")[0] for file in files if file.endswith((".py", ".so", ".pyd")))
    return frozenset(name for name in (*folders, *modules) if name not in _NEVER_MOVED)


def _with_submodules(name: str) -> list[str]:
    is_package = hasattr(sys.modules[name], "__path__")
    return [each for each in [*sys.modules] if each.partition(".")[0] == name] if is_package else [name]


@cache
def _real(folder: str) -> Path:
    return Path(folder).resolve()
