"""The parts of a view that tables and pads share: the rules and the standings."""

from typing import TYPE_CHECKING, Any, get_type_hints

from typing_extensions import TypedDict

from ..game import scoring
from ..game.rules import CHOICES, MAX_PLAYERS, MIN_PLAYERS, PRESETS, SMALL_TABLE_ADVICE, Rules
from .pad.state import usual_hands

if TYPE_CHECKING:
    PresetView = dict[str, Any]
    RulesView = dict[str, Any]
else:
    # Derived from `Rules`, so a new rule needs no change here. A table's `hand` and `rounds` are never None.
    PresetView = TypedDict("PresetView", get_type_hints(Rules))
    RulesView = TypedDict("RulesView", get_type_hints(Rules) | {"hand": int, "rounds": int})


class RuleChoices(TypedDict):
    """All that a form for a new game needs."""

    presets: dict[str, PresetView]
    choices: dict[str, tuple[int | str, ...]]
    small_table_advice: dict[str, str]
    hands: dict[str, dict[str, int]]
    pad_hands: dict[str, dict[str, int]]
    """As `hands`, for the larger sets and tables that only a pad takes, too."""


def rule_choices() -> RuleChoices:
    tables = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    return {
        "presets": {name: Rules.preset(name).in_full() for name in PRESETS},
        "choices": dict(CHOICES),
        "small_table_advice": dict(SMALL_TABLE_ADVICE),
        "hands": {
            str(highest): {str(players): Rules(set=int(highest)).hand_size(players) for players in tables}
            for highest in CHOICES["set"]
        },
        "pad_hands": usual_hands(),
    }


class Standings(TypedDict):
    sheet: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    ranks: tuple[int, ...]
    winners: tuple[int, ...]


def standings(sheet: tuple[tuple[int, ...], ...], players: int, rules: Rules, finished: bool) -> Standings:
    return {
        "sheet": sheet,
        "totals": scoring.totals(sheet, players),
        "ranks": scoring.ranks(sheet, players, rules),
        "winners": scoring.leaders(sheet, players, rules) if finished and sheet else (),
    }
