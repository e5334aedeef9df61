"""Bots against each other on rotated deals. The names in `__all__` are public."""

from .errors import SimulationError
from .estimates import Estimate
from .league import League, Standing, play_league
from .report import BotResult, GameResult, Report
from .run import simulate
from .view_json import view_from_json

__all__ = [
    "BotResult",
    "Estimate",
    "GameResult",
    "League",
    "Report",
    "SimulationError",
    "Standing",
    "play_league",
    "simulate",
    "view_from_json",
]
