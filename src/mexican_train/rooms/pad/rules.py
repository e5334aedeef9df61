"""A pad's rules. Real tiles need no engine, so they go beyond its limits: 18 players, and a double-18 set."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...game.errors import InputError, phrase
from ...game.rules import CHOICES, MAX_PLAYERS, MIN_PLAYERS, Rules

MAX_NAMES = 18
LARGEST_SET = 18
SETS = (*CHOICES["set"], LARGEST_SET)

# Tiles dealt to up to 4, 6, 8 and 10 players, as in the engine's own table.
_LARGEST_SET_DEALS = (20, 18, 16, 14)
# Tiles dealt to up to 12, 14, 16 and 18 players.
_CROWDED_DEALS = {
    6: (2, 1, 1, 1),
    9: (4, 3, 3, 2),
    12: (6, 5, 5, 4),
    15: (9, 8, 7, 6),
    18: (13, 11, 10, 9),
}


@dataclass(frozen=True, kw_only=True)
class PadRules(Rules):
    def hand_size(self, players: int) -> int:
        if not MIN_PLAYERS <= players <= MAX_NAMES:
            why = phrase("pad.bad_player_count", most=MAX_NAMES, players=players)
            raise InputError("bad_player_count", why, players=players)
        if players > MAX_PLAYERS:
            return self.hand or _CROWDED_DEALS[self.set][(players - MAX_PLAYERS - 1) // 2]
        if self.set == LARGEST_SET:
            return self.hand or _LARGEST_SET_DEALS[max(0, (players - 3) // 2)]
        return super().hand_size(players)

    def _choices(self) -> Mapping[str, tuple[int | str, ...]]:
        return {**CHOICES, "set": SETS}

    def _most_engines(self) -> int:
        """Enough to go down the largest set, and back up."""
        return 2 * (LARGEST_SET + 1)


def usual_hands() -> dict[str, dict[str, int]]:
    """By set, and then by the number of players."""
    tables = range(MIN_PLAYERS, MAX_NAMES + 1)
    return {
        str(highest): {str(players): PadRules(set=int(highest)).hand_size(players) for players in tables}
        for highest in SETS
    }
