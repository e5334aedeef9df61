"""Tiles from a photograph. Nothing here writes to the disk, and any thread may call it.

`picture` opens the file, `detection` finds and reads the tiles, `quality` says why a picture cannot be
trusted, and `counting` puts these together and chooses tiles that one set can hold.
"""

from .counting import Count, SeenTile, count
from .picture import MAX_BYTES, MAX_PIXELS

__all__ = ["MAX_BYTES", "MAX_PIXELS", "Count", "SeenTile", "count"]
