"""Mexican Train dominoes. The names in `__all__` are the engine's public API."""

from . import words
from .files import load, save
from .game import typed
from .game.actions import MEXICAN, Action, Draw, End, Play
from .game.errors import IllegalAction, InputError, MexicanTrainError
from .game.match import Match
from .game.record import dumps, loads
from .game.rules import Rules
from .game.tiles import Tile, parse_tiles
from .game.view import View

# The game reads no files, so it is handed its words.
MexicanTrainError.in_english = words.in_english
typed.vocabulary = words.typed_vocabulary

__version__ = "1.2.0"

__all__ = [
    "MEXICAN",
    "Action",
    "Draw",
    "End",
    "IllegalAction",
    "InputError",
    "Match",
    "MexicanTrainError",
    "Play",
    "Rules",
    "Tile",
    "View",
    "dumps",
    "load",
    "loads",
    "parse_tiles",
    "save",
]
