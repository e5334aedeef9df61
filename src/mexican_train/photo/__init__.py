"""Tiles from a photograph. Nothing here writes to the disk, and any thread may call it.

`detection` finds and reads the tiles, `quality` says why a picture cannot be trusted, and `counting` puts
these together and chooses tiles that one set can hold. On a computer `native` runs them, on the file that
`picture` opens. In a browser, `pocket.api` does.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .seen import SeenTile

if TYPE_CHECKING:
    from .native import Count, count
    from .picture import MAX_BYTES, MAX_PIXELS

__all__ = ["MAX_BYTES", "MAX_PIXELS", "Count", "SeenTile", "count"]

# These need Pillow, which is slow to import, and which a browser lacks.
_MODULES = {"Count": "native", "count": "native", "MAX_BYTES": "picture", "MAX_PIXELS": "picture"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
