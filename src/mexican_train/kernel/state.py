"""A round and its house rules as one flat structure of integers, and what can be read from it."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Annotated, Any

import numpy as np

from ..game.errors import InputError, quoted
from ..game.rules import MAX_ENGINES, MAX_PLAYERS, Rules
from ..game.tiles import HIGHEST_NUMBER, full_set
from .bits import (
    NUMBERS,
    add_tile,
    bit,
    bit_if,
    count,
    first_number,
    has,
    is_reserved,
    lowest,
    remove_tile,
    second_number,
    without_lowest,
)
from .jit import Ints, Structs, compiled, inlined, structs


class RuleFields:
    players: int
    top: int
    """The set's highest number."""
    deal_size: int
    double_blank: int
    engines: Annotated[Ints, np.int8, MAX_ENGINES]

    set_aside: int
    highest_engine: int
    everyone_opens: int
    starter_opens: int
    drawing: int
    draws_until: int
    uses_yard: int
    own_first: int
    doubles_branch: int
    reserves_both: int
    doubles_wait: int
    covers_later: int
    finishes_lap: int
    own_in_first_turn: int
    own_until_started: int
    draws_after_last_double: int


_FLAGS: Mapping[str, Mapping[object, tuple[str, ...]]] = {
    "set": dict.fromkeys((6, 9, 12, 15), ()),
    "engine": {"search": (), "set-aside": ("set_aside",), "highest": ("highest_engine",)},
    "opening": {"everyone": ("everyone_opens",), "starter": ("starter_opens",), "single": ()},
    "draw": {"none": (), "one": ("drawing", "uses_yard"), "until": ("drawing", "uses_yard", "draws_until")},
    "choice": {"own-first": ("own_first",), "free": ()},
    "doubles": {
        "fork": ("doubles_branch", "reserves_both"),
        "spur": ("doubles_branch",),
        "cover": ("doubles_wait",),
        "plain": (),
        "cover-later": ("doubles_wait", "covers_later"),
    },
    "ties": {"shared": (), "zero-rounds": ()},
    "finish": {"at-once": (), "lap": ("finishes_lap",)},
    "own_only": {"never": (), "first-turn": ("own_in_first_turn",), "until-started": ("own_until_started",)},
    "out_on_double": {"yes": (), "no": ("draws_after_last_double", "uses_yard")},
}
"""For each value of each option, the fields that it turns on. The kernel refuses any that is not here."""
_NUMBERS = ("hand", "rounds", "engines", "double_blank")
"""The options whose numbers are taken as they are."""


def rule_fields(rules: Rules, players: int) -> dict[str, Any]:
    """The fields that are not zero. An impossible table, or a rule unknown here, raises `InputError`."""
    flags: list[str] = []
    for option in (field.name for field in fields(rules) if field.name not in _NUMBERS):
        value = getattr(rules, option)
        if value not in _FLAGS.get(option, ()):
            raise InputError("rule_not_in_kernel", option=option, value=quoted(value))
        flags += _FLAGS[option][value]
    return {
        "players": players,
        "top": rules.set,
        "deal_size": rules.for_players(players).hand,
        "double_blank": rules.double_blank,
        "engines": np.resize(rules.engine_order, MAX_ENGINES),
        **dict.fromkeys(flags, 1),
    }


TILES = len(full_set(HIGHEST_NUMBER))
TRAINS = MAX_PLAYERS + 1
ENDS = NUMBERS + 1
"""The most on one train: each double adds one."""
MOVES = (TRAINS + NUMBERS) * NUMBERS + 4
"""The most that can be legal at once, and the three more that `legal_moves` may write past them."""


class RoundState(RuleFields):
    """A field means what it does in `game.board`, with masks for sets and `NONE` for None."""

    starter: int
    seat: int
    first: int
    within_first: int
    opening: int
    extra: int
    drew: int
    unopened: int
    gone_out: int
    marked: int
    started: int
    """The trains that have a tile."""
    to_cover: int
    """The train whose double needs covering now."""
    waiting_count: int
    duty: int
    targets: int
    """The trains on which the seat to act can lay a tile now."""
    yard_top: int
    yard_end: int

    sizes: Annotated[Ints, np.int32, MAX_PLAYERS]
    numbers: Annotated[Ints, np.int32, MAX_PLAYERS]
    """The numbers in each hand."""
    doubled: Annotated[Ints, np.int32, MAX_PLAYERS]
    """The numbers whose double each seat laid."""
    lacks: Annotated[Ints, np.int32, MAX_PLAYERS]
    """The numbers that each seat is known to lack. Bots keep this up to date; the rules never read it."""
    free: Annotated[Ints, np.int32, TRAINS]
    """The numbers on each train's unreserved ends."""
    reserved: Annotated[Ints, np.int32, TRAINS]
    end_count: Annotated[Ints, np.int32, TRAINS]
    waiting: Annotated[Ints, np.int32, TRAINS + 1]
    """The trains whose double waits, oldest first. Where doubles wait, a train has only one end."""
    laid: Annotated[Ints, np.int32, NUMBERS]
    hands: Annotated[Ints, np.int32, MAX_PLAYERS, NUMBERS]
    ends: Annotated[Ints, np.int16, TRAINS, ENDS]
    yard: Annotated[Ints, np.int16, TILES]
    swaps: Annotated[Ints, np.uint8, TILES]
    """Scratch space for the shuffle."""


def new_states(rules: Rules, players: int, count: int = 1) -> Structs:
    """Rounds under `rules`, not yet dealt. Rules that the kernel cannot play raise `InputError`."""
    states = structs(RoundState, count)
    for name, value in rule_fields(rules, players).items():
        states[name] = value
    return states


@inlined
def give(state: RoundState, seat: int, tile: int) -> None:
    one, other = first_number(tile), second_number(tile)
    add_tile(state.hands[seat], one, other)
    state.numbers[seat] |= bit(one) | bit(other)
    state.sizes[seat] += 1


@inlined
def take(state: RoundState, seat: int, one: int, other: int) -> None:
    hand = state.hands[seat]
    remove_tile(hand, one, other)
    state.numbers[seat] &= ~(bit_if(hand[one] == 0, one) | bit_if(hand[other] == 0, other))
    state.sizes[seat] -= 1


@inlined
def usable(state: RoundState, train: int, seat: int) -> int:
    """The numbers on the ends of `train` that `seat` may use."""
    numbers: int = state.free[train] | state.reserved[train] & state.doubled[seat]
    return numbers


@inlined
def may_use(state: RoundState, end: int, seat: int) -> bool:
    return is_reserved(end) <= has(state.doubled[seat], second_number(end))


@inlined
def open_trains(state: RoundState, seat: int) -> int:
    """Rule 7, unless `own_only` keeps the seat to its own train."""
    if state.own_in_first_turn and (has(state.unopened, seat) or (state.within_first and seat == state.seat)):
        return bit(seat)
    if state.own_until_started and not has(state.started, seat):
        return bit(seat)
    return state.marked | bit(seat) | bit(state.players)


@inlined
def reachable(state: RoundState, seat: int) -> int:
    """The numbers on which `seat` could lay a tile, leaving aside which comes first."""
    numbers, trains = 0, open_trains(state, seat) if state.to_cover < 0 else bit(state.to_cover)
    while trains:
        numbers |= usable(state, lowest(trains), seat)
        trains = without_lowest(trains)
    return numbers


@inlined
def can_be_drawn_from(state: RoundState) -> bool:
    return state.drawing != 0 and state.yard_top < state.yard_end


@inlined
def tile_score(state: RoundState, one: int, other: int) -> int:
    return one + other if one + other else state.double_blank


@compiled
def score(state: RoundState, seat: int) -> int:
    """Rule 16."""
    points, numbers = state.double_blank * has(state.hands[seat, 0], 0), state.numbers[seat]
    while numbers:
        number = lowest(numbers)
        numbers = without_lowest(numbers)
        row = state.hands[seat, number]
        points += number * (count(row) + has(row, number))
    return points
