"""The source of `module:Class` bots, carried to workers that cannot see the user's folder."""

from __future__ import annotations

import hashlib
import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from .plan import Plan
from .referee import GUEST_LOCK

# Paths travel as text, because the worker's system may differ from the user's.
Sources = dict[str, dict[str, bytes]]
"""For each bot's folder, its imported files by their relative paths."""

_PACKAGE = __name__.partition(".")[0]
_in_use: dict[str, str] = {}
"""Of the sources that this process last imported, each original folder and its copy."""
_in_use_digest = ""


def local_sources(plan: Plan) -> Sources:
    """The modules that loading the bots imported from their folders."""
    sources: Sources = {}
    for folder in {entrant.folder for entrant in plan.entrants if entrant.folder}:
        files = sources[folder] = {}
        for name, module in sorted(sys.modules.copy().items()):
            file = getattr(module, "__dict__", {}).get("__file__")
            path = name.replace(".", "/")
            for relative in (f"{path}.py", f"{path}/__init__.py"):
                if file and Path(file) == Path(folder, relative) and name.partition(".")[0] != _PACKAGE:
                    files[relative] = Path(file).read_bytes()
    return sources


@contextmanager
def installed(plan: Plan, sources: Sources, scratch: str) -> Iterator[Plan]:
    """`plan`, with its bots importable here from exactly these sources."""
    global _in_use_digest
    digest = hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()[:16]
    with GUEST_LOCK:
        if digest != _in_use_digest:
            # A worker outlives a run, and the bot has usually been edited since the last.
            sys.path[:] = [entry for entry in sys.path if entry not in _in_use.values()]
            _in_use.clear()
            for index, (folder, files) in enumerate(sorted(sources.items())):
                _in_use[folder] = _place(Path(folder), files, Path(scratch, f"bots-{digest}-{index}"))
                _forget_modules(files)
            sys.path[:0] = _in_use.values()
            importlib.invalidate_caches()
            _in_use_digest = digest
        moved = (replace(entrant, folder=_in_use.get(entrant.folder or "")) for entrant in plan.entrants)
        yield replace(plan, entrants=tuple(moved))


def _place(original: Path, files: dict[str, bytes], copy: Path) -> str:
    """The original folder if it is the same here, since its data files then work too; else a copy."""
    try:
        if all((original / name).read_bytes() == text for name, text in files.items()):
            return str(original)
    except OSError:
        pass
    for name, text in files.items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        (copy / name).write_bytes(text)
    return str(copy)


def _forget_modules(files: dict[str, bytes]) -> None:
    tops = {name.partition("/")[0].removesuffix(".py") for name in files}
    for name in list(sys.modules):
        if name.partition(".")[0] in tops:
            del sys.modules[name]
