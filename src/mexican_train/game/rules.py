"""House rules as data, and the presets. Forms, commands, records and the docs all follow `HOUSE_RULES`."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args, get_origin, get_type_hints

from . import typed
from .errors import InputError, Phrase, phrase, quoted
from .tiles import Tile, full_set

MIN_PLAYERS = 2
MAX_PLAYERS = 10
MAX_ENGINES = 32

_BOXED = {"engine": "set-aside", "draw": "one", "choice": "free"}
PRESETS: Mapping[str, Mapping[str, str]] = {
    "railyard": {},
    "classic": {**_BOXED, "doubles": "cover", "ties": "zero-rounds"},
    "club": {"opening": "single", "draw": "one", "choice": "free", "doubles": "cover"},
    "traditional": {**_BOXED, "doubles": "cover-later", "own_only": "first-turn", "finish": "lap"},
}

# Without these, most rounds of two or three players end blocked.
SMALL_TABLE_ADVICE: Mapping[str, str] = {"draw": "one", "engine": "set-aside"}

_FORMAT_1: Mapping[str, Container[object] | None] = {
    "set": (12, 9, 15),
    "hand": None,
    "rounds": None,
    "engine": ("search", "set-aside"),
    "opening": None,
    "draw": ("none", "one"),
    "choice": None,
    "doubles": ("fork", "spur", "cover"),
    "double_blank": None,
    "ties": None,
}
"""The rules that a record of format 1 may name, with the values allowed there. None allows any."""

# Tiles dealt to up to 4, 6, 8 and 10 players.
_DEALS = {6: (5, 4, 3, 2), 9: (9, 7, 6, 5), 12: (15, 12, 10, 8), 15: (18, 16, 14, 12)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """One mix of house rules. `Rules()` is the default game, the preset `railyard`.

    `hand`, `rounds` and `engines` left as None follow the set and the number of players.
    """

    set: Annotated[int, 12, 9, 15, 6] = 12
    hand: int | None = None
    rounds: int | None = None
    engine: Literal["search", "set-aside", "highest"] = "search"
    opening: Literal["everyone", "starter", "single"] = "everyone"
    draw: Literal["none", "one", "until"] = "none"
    choice: Literal["own-first", "free"] = "own-first"
    doubles: Literal["fork", "spur", "cover", "plain", "cover-later"] = "fork"
    double_blank: Annotated[int, 0, 25, 50] = 0
    ties: Literal["shared", "zero-rounds"] = "shared"
    engines: Sequence[int] | None = None
    finish: Literal["at-once", "lap"] = "at-once"
    own_only: Literal["never", "first-turn", "until-started"] = "never"
    out_on_double: Literal["yes", "no"] = "yes"

    def __post_init__(self) -> None:
        for option, allowed in self._choices().items():
            value = self._plain(option)
            if type(value) not in (int, str) or value not in allowed:
                raise _bad_value(option, value, phrase("as_written", text=", ".join(map(str, allowed))))
        if self.engines is not None:
            object.__setattr__(self, "engines", self._checked_engines(self.engines))
        for option, most in (("hand", len(self.tiles) // MIN_PLAYERS), ("rounds", len(self.engine_order))):
            value = self._plain(option)
            if value is not None and (type(value) is not int or not 1 <= value <= most):
                raise _bad_value(option, value, phrase("error.allowed.number", most=most))

    @classmethod
    def preset(cls, name: str = "railyard", /, **changes: object) -> Rules:
        """A preset with some options changed: `Rules.preset("classic", rounds=4)`."""
        options = PRESETS.get(name.strip().lower())
        if options is None:
            why = phrase("error.unknown_preset", preset=quoted(name), presets=[*PRESETS])
            raise InputError("unknown_preset", why, preset=name[:40])
        return cls().changed({**options, **changes})

    def changed(self, changes: Mapping[str, object]) -> Self:
        """These rules with some options changed. Names and values may be text as people type it."""
        tidy: dict[str, Any] = {}
        for name, value in changes.items():
            option = typed.word(name).replace("-", "_")
            if option not in HOUSE_RULES:
                raise unknown_rule(name)
            read = typed.ranges if option == "engines" else typed.number_or_word
            tidy[option] = read(value) if isinstance(value, str) else value
        return replace(self, **tidy)

    def for_players(self, players: int) -> Self:
        """These rules with `hand` and `rounds` filled in. An impossible table raises `InputError`."""
        hand = self.hand_size(players)
        if hand * players > self.tiles_to_deal:
            details = {"players": players, "hand": hand, "available": self.tiles_to_deal}
            why = phrase("error.deal_too_large", **details, needed=hand * players, set=self.set)
            raise InputError("deal_too_large", why, **details)
        return replace(self, hand=hand, rounds=self.round_count)

    def hand_size(self, players: int) -> int:
        """How many tiles each of `players` is dealt."""
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise InputError("bad_player_count", players=players)
        return self.hand or _DEALS[self.set][max(0, (players - 3) // 2)]

    @property
    def round_count(self) -> int:
        return self.rounds or len(self.engine_order)

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return full_set(self.set)

    @property
    def tiles_to_deal(self) -> int:
        return len(self.tiles) - (self.engine == "set-aside")

    @property
    def engine_order(self) -> Sequence[int]:
        return self.engines or range(self.set, -1, -1)

    @property
    def doubles_branch(self) -> bool:
        """Whether a double leaves two ends."""
        return self.doubles in ("fork", "spur")

    @property
    def doubles_wait(self) -> bool:
        """Whether a double waits to be covered."""
        return self.doubles in ("cover", "cover-later")

    def engine_of(self, round_index: int) -> Tile | None:
        """The double that begins the round, counted from 0. None where the deal decides it."""
        number = self.engine_order[round_index]
        return None if self.engine == "highest" else Tile(number, number)

    def in_full(self) -> dict[str, Any]:
        """Every option, as JSON."""
        options = {option: getattr(self, option) for option in HOUSE_RULES}
        return {**options, "engines": self.engines and [*self.engines]}

    def to_json(self) -> dict[str, Any]:
        """As a record holds them: in full, but without `engines` if their order is the usual one."""
        return {name: value for name, value in self.in_full().items() if name != "engines" or value}

    def _choices(self) -> Mapping[str, tuple[int | str, ...]]:
        """A score pad's rules override this and `_most_engines`, since real tiles need no engine."""
        return CHOICES

    def _most_engines(self) -> int:
        return MAX_ENGINES

    def _plain(self, option: str) -> Any:
        """The option's value, with a NumPy integer turned into Python's own."""
        object.__setattr__(self, option, typed.plain(getattr(self, option)))
        return getattr(self, option)

    def _checked_engines(self, given: Any) -> tuple[int, ...] | None:
        """None for the usual order, so that equal rules are equal however they were written."""
        if self.engine == "highest":
            raise InputError("rules_clash")
        listed = getattr(given, "ndim", 0) == 1 or isinstance(given, list | tuple | range)
        most = self._most_engines()
        numbers = tuple(map(typed.plain, given[: most + 1])) if listed else ()
        in_set = all(type(number) is int and 0 <= number <= self.set for number in numbers)
        if not (in_set and 1 <= len(numbers) <= most):
            raise _bad_value("engines", given, phrase("error.allowed.engines", most=most, set=self.set))
        return None if numbers == tuple(range(self.set, -1, -1)) else numbers


class HouseRule(NamedTuple):
    name: str
    values: tuple[int | str, ...]
    """Empty for a rule that takes numbers."""
    default: Any
    key: str
    """Of its question in the catalogues. Each answer is at `KEY.VALUE`."""


def _values_of(annotation: object) -> tuple[int | str, ...]:
    if get_origin(annotation) is Annotated:
        return get_args(annotation)[1:]
    return get_args(annotation) if get_origin(annotation) is Literal else ()


_ANNOTATIONS = get_type_hints(Rules, include_extras=True)
HOUSE_RULES: Mapping[str, HouseRule] = {
    field.name: HouseRule(
        field.name, _values_of(_ANNOTATIONS[field.name]), field.default, f"rule.{field.name}"
    )
    for field in fields(Rules)
}
OPTIONS = tuple(HOUSE_RULES)
CHOICES = {name: rule.values for name, rule in HOUSE_RULES.items() if rule.values}


def beyond_format_1(options: Mapping[str, object]) -> str | None:
    """The first of these options that format 1 cannot hold."""
    for name, value in options.items():
        known = _FORMAT_1.get(name, ())
        if known is not None and value not in known:
            return name
    return None


def unknown_rule(name: str) -> InputError:
    why = phrase("error.unknown_rule", option=quoted(name), options=OPTIONS)
    return InputError("unknown_rule", why, option=name[:40])


def _bad_value(option: str, value: object, allowed: Phrase) -> InputError:
    why = phrase("error.bad_rule_value", option=option, value=quoted(value), allowed=allowed)
    return InputError("bad_rule_value", why, option=option, value=quoted(value))
