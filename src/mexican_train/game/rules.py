"""House rules as data, and the presets."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from .errors import InputError, quoted
from .tiles import Tile, full_set

MIN_PLAYERS = 2
MAX_PLAYERS = 10

CHOICES: Mapping[str, tuple[int | str, ...]] = {
    "set": (12, 9, 15),
    "engine": ("search", "set-aside"),
    "opening": ("everyone", "starter", "single"),
    "draw": ("none", "one"),
    "choice": ("own-first", "free"),
    "doubles": ("fork", "spur", "cover"),
    "double_blank": (0, 25, 50),
    "ties": ("shared", "zero-rounds"),
}
OPTIONS = ("set", "hand", "rounds", *list(CHOICES)[1:])

PRESETS: Mapping[str, Mapping[str, str]] = {
    "railyard": {},
    "classic": {
        "engine": "set-aside",
        "draw": "one",
        "choice": "free",
        "doubles": "cover",
        "ties": "zero-rounds",
    },
    "club": {"opening": "single", "draw": "one", "choice": "free", "doubles": "cover"},
}

# Without these, most rounds of two or three players end blocked.
SMALL_TABLE_ADVICE: Mapping[str, str] = {"draw": "one", "engine": "set-aside"}

# Tiles dealt to up to 4, 6, 8 and 10 players.
_DEALS = {9: (9, 7, 6, 5), 12: (15, 12, 10, 8), 15: (18, 16, 14, 12)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """One mix of house rules. `Rules()` is the default game, the preset `railyard`.

    `hand` and `rounds` left as None follow the set and the number of players.
    """

    set: int = 12
    hand: int | None = None
    rounds: int | None = None
    engine: Literal["search", "set-aside"] = "search"
    opening: Literal["everyone", "starter", "single"] = "everyone"
    draw: Literal["none", "one"] = "none"
    choice: Literal["own-first", "free"] = "own-first"
    doubles: Literal["fork", "spur", "cover"] = "fork"
    double_blank: int = 0
    ties: Literal["shared", "zero-rounds"] = "shared"

    def __post_init__(self) -> None:
        for option, allowed in CHOICES.items():
            value = getattr(self, option)
            if type(value) not in (int, str) or value not in allowed:
                raise _bad_value(option, value, ", ".join(map(str, allowed)))
        for option, most in (("hand", len(self.tiles) // MIN_PLAYERS), ("rounds", self.set + 1)):
            value = getattr(self, option)
            if value is not None and (type(value) is not int or not 1 <= value <= most):
                raise _bad_value(option, value, f"a whole number from 1 to {most}")

    @classmethod
    def preset(cls, name: str = "railyard", /, **changes: object) -> Rules:
        """A preset with some options changed: `Rules.preset("classic", rounds=4)`."""
        options = PRESETS.get(name.strip().lower())
        if options is None:
            message = f"there is no preset {quoted(name)}: choose {', '.join(PRESETS)}"
            raise InputError("unknown_preset", message, preset=name[:40])
        return cls().changed({**options, **changes})

    def changed(self, changes: Mapping[str, object]) -> Rules:
        """These rules with some options changed. Names and values may be text as people type it."""
        tidy: dict[str, Any] = {}
        for name, value in changes.items():
            option = _tidy(name).replace("-", "_")
            if option not in OPTIONS:
                raise unknown_rule(name)
            if isinstance(value, str):
                text = _tidy(value)
                value = int(text) if text.isdecimal() and len(text) < 9 else text
            tidy[option] = value
        return replace(self, **tidy)

    def for_players(self, players: int) -> Rules:
        """These rules with `hand` and `rounds` filled in. An impossible table raises `InputError`."""
        hand = self.hand_size(players)
        available = len(self.tiles) - (self.engine == "set-aside")
        if hand * players > available:
            raise InputError(
                "deal_too_large",
                f"{players} hands of {hand} need {hand * players} tiles, "
                f"but a double-{self.set} set has only {available} to deal",
                players=players,
                hand=hand,
                available=available,
            )
        return replace(self, hand=hand, rounds=self.round_count)

    def hand_size(self, players: int) -> int:
        """How many tiles each of `players` is dealt."""
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            message = f"a table seats {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}"
            raise InputError("bad_player_count", message, players=players)
        return self.hand or _DEALS[self.set][max(0, (players - 3) // 2)]

    @property
    def round_count(self) -> int:
        return self.rounds or self.set + 1

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return full_set(self.set)

    def engine_of(self, round_index: int) -> Tile:
        """The double that begins the round; rounds count from 0."""
        return Tile(self.set - round_index, self.set - round_index)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def unknown_rule(name: str) -> InputError:
    message = f"there is no rule {quoted(name)}: the rules are {', '.join(OPTIONS)}"
    return InputError("unknown_rule", message, option=name[:40])


def _tidy(text: str) -> str:
    return "-".join(text.lower().replace("_", " ").split())


def _bad_value(option: str, value: object, allowed: str) -> InputError:
    message = f"the rule {option} cannot be {quoted(value)}: it takes {allowed}"
    return InputError("bad_rule_value", message, option=option, value=quoted(value), allowed=allowed)
