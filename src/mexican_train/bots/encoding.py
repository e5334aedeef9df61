"""Views and actions as the environments' arrays and numbers. It needs only NumPy.

Seats are counted from the one that acts, so a policy can sit anywhere. The names in `__all__` are public.
"""

import math
import operator
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..game.actions import MEXICAN, Action, Draw, End, Play, TrainId
from ..game.errors import IllegalAction, InputError, Phrase, phrase, quoted
from ..game.rules import HOUSE_RULES, PRESETS, Rules
from ..game.scoring import hand_score
from ..game.tiles import Tile
from ..game.typed import plain
from ..game.view import View
from ..words import in_english
from .checks import bad_setting, check_setting, check_view

__all__ = ["Encoder"]


Observation = dict[str, NDArray[Any]]
Array = NDArray[np.float32]

END, DRAW, FIRST_PLAY = range(3)
"""Action numbers. Those from `FIRST_PLAY` on lay a tile."""
_MATCH_OPTIONS = ("rounds", "engines", "ties")
"""They do not change how a round is played, so a policy for single rounds need not share them."""


class Encoder:
    """The observations and action numbers of an environment that was made with the same arguments."""

    def __init__(
        self,
        players: int = 4,
        preset: str = "railyard",
        *,
        rules: Rules | Mapping[str, object] | None = None,
        episode: Literal["round", "match"] = "round",
    ) -> None:
        check_setting("episode", episode, "round", "match")
        if type(plain(players)) is not int:
            raise InputError("bad_player_count", players=quoted(players))
        if not isinstance(rules, Rules | Mapping | None):
            raise bad_setting("rules", rules, phrase("error.allowed.rules"))
        if not isinstance(preset, str):
            raise bad_setting("preset", preset, list(map(repr, PRESETS)))
        if not isinstance(rules, Rules):
            rules = Rules.preset(preset).changed(rules or {})
        self.players = operator.index(players)
        self.rules = rules.for_players(self.players)
        self.whole_match = episode == "match"
        self.layout = Layout(self.rules, self.players)
        self.observation_size = len(self.layout.limits)
        self.action_count = action_count(self.rules, self.players)

    def encode(self, view: View) -> Observation:
        """The `observation` and `action_mask` of the view's seat."""
        self._check_fits(view)
        mask = np.zeros(self.action_count, np.int8)
        mask[list(legal_by_number(view))] = 1
        rounds_left = view.rules.round_count - view.board.round_index - 1
        if not self.whole_match:
            # A policy that learned from single rounds has never seen the score of an earlier one.
            sheet = () if view.leftovers is None else view.sheet[-1:]
            view, rounds_left = replace(view, sheet=sheet), 0
        return {"observation": self.layout.encode(view, rounds_left), "action_mask": mask}

    def decode(self, number: SupportsIndex, view: View) -> Action:
        """The one of `view.legal` that an unmasked number stands for."""
        self._check_fits(view)
        try:
            number = operator.index(number)
        except TypeError:
            raise TypeError(in_english(phrase("error.not_an_action_number", given=quoted(number)))) from None
        legal = legal_by_number(view)
        if number not in legal:
            raise masked(number, agent_name(view.seat), sorted(legal))
        return legal[number]

    def number_of(self, action: Action, view: View) -> int:
        """The number of one of `view.legal`."""
        self._check_fits(view)
        if why := view.why_not(action):
            raise why
        return number_of(action, view)

    def parts(self, observation: Observation | ArrayLike) -> dict[str, Array]:
        """What `encode` gives, or its `observation` array, or a batch of those, split into named parts."""
        array: Any = observation.get("observation") if isinstance(observation, Mapping) else observation
        if isinstance(array, list | tuple):
            with suppress(TypeError, ValueError):
                array = np.asarray(array, np.float32)
        shape = tuple(getattr(array, "shape", ()))
        if shape[-1:] != (self.observation_size,):
            given = str(shape) if shape else type(observation).__name__
            raise InputError("not_an_observation", size=self.observation_size, given=given)
        return self.layout.parts(array)

    def _check_fits(self, view: View) -> None:
        check_view(view)
        if view.seat is None:
            raise InputError("spectator_not_encoded")
        if (view.players, view.rules.set) != (self.players, self.rules.set):
            found = {"view_players": view.players, "view_set": view.rules.set}
            raise InputError("other_encoding", players=self.players, set=self.rules.set, **found)
        if view.rules != self.rules:
            mine, theirs = self.rules.in_full(), view.rules.for_players(self.players).in_full()
            options = HOUSE_RULES.keys() - (() if self.whole_match else _MATCH_OPTIONS)
            if differing := sorted(name for name in options if mine[name] != theirs[name]):
                wanted, given = ([f"{name}={rules[name]}" for name in differing] for rules in (mine, theirs))
                raise InputError("other_rules_encoded", rules=wanted, view_rules=given)


def agent_name(seat: int | None) -> str:
    return f"player_{seat}"


def masked(number: int, agent: str | Phrase, legal: list[int], **details: int) -> IllegalAction:
    message = phrase("error.masked_action", action=number, agent=agent, legal=legal)
    return IllegalAction("masked_action", message, action=number, **details)


def action_count(rules: Rules, players: int) -> int:
    return FIRST_PLAY + (players + 1) * (rules.set + 1) ** 2 * 2


def relative(train: TrainId, seat: int, players: int) -> int:
    """0 for `seat` itself, 1 for the next clockwise, and `players` for the Mexican train."""
    return players if train == MEXICAN else (train - seat) % players


def number_of(action: Action, view: View) -> int:
    """The number of one of `view.legal`.

    Two ends of one train that show the same number differ only if one is on a double, so plays
    that share a number leave the same game.
    """
    if not isinstance(action, Play):
        return END if isinstance(action, End) else DRAW
    numbers = view.rules.set + 1
    shown = view.train(action.train).end_on(action.on).number
    train = relative(action.train, action.seat, view.players)
    place = (train * numbers + shown) * numbers + action.tile.other(shown)
    return FIRST_PLAY + 2 * place + action.on.is_double


def legal_by_number(view: View) -> dict[int, Action]:
    return {number_of(action, view): action for action in reversed(view.legal)}


class Layout:
    """Where each part of an observation lies, and the most it can hold."""

    def __init__(self, rules: Rules, players: int) -> None:
        numbers, tiles, trains = rules.set + 1, len(rules.tiles), players + 1
        shapes_and_limits = {
            "hand": ((tiles,), 1),
            "laid": ((tiles,), 1),
            "ends": ((trains, numbers), numbers),
            "double_ends": ((trains, numbers), 1),
            "reserved_ends": ((trains, numbers), 2),
            "reserved_for": ((players, numbers), 1),
            "lacks": ((players, numbers), 1),
            "markers": ((players,), 1),
            "hand_sizes": ((players,), tiles),
            "unopened": ((players,), 1),
            "starter": ((players,), 1),
            "turn": ((players,), 1),
            "turn_state": ((3,), 1),
            "opening": ((trains,), 1),
            "to_cover": ((numbers,), 1),
            "engine": ((numbers,), 1),
            "yard_size": ((1,), tiles),
            "rounds_left": ((1,), rules.round_count),
            "totals": ((players,), rules.round_count * hand_score(rules.tiles, rules)),
        }
        # These come last, and only under the rules that need them, so that no other part ever moves.
        if rules.own_only == "first-turn" or rules.finish == "lap":
            shapes_and_limits["within_first"] = (1,), 1
        if rules.doubles == "cover-later" or (rules.doubles_wait and rules.own_only == "first-turn"):
            shapes_and_limits["waiting"] = (numbers,), trains
        self.places: dict[str, tuple[slice, tuple[int, ...]]] = {}
        limits: list[int] = []
        for name, (shape, limit) in shapes_and_limits.items():
            self.places[name] = slice(len(limits), len(limits) + math.prod(shape)), shape
            limits += [limit] * math.prod(shape)
        self.limits: Array = np.array(limits, np.float32)

    def parts(self, observation: Array) -> dict[str, Array]:
        batch = observation.shape[:-1]
        return {
            name: observation[..., where].reshape(batch + shape)
            for name, (where, shape) in self.places.items()
        }

    def encode(self, view: View, rounds_left: int) -> Array:
        seat, board = view.seat, view.board
        assert seat is not None
        observation = np.zeros_like(self.limits)
        part = self.parts(observation)

        def place(train: TrainId) -> int:
            return relative(train, seat, view.players)

        part["hand"][[_index(tile) for tile in view.hand]] = 1
        part["laid"][[_index(tile) for tile in board.laid()]] = 1
        for train in view.trains:
            for end in train.ends:
                if end.reserved_for is None:
                    part["double_ends" if end.on.is_double else "ends"][place(train.owner), end.number] += 1
                else:
                    part["reserved_ends"][place(train.owner), end.number] += 1
                    part["reserved_for"][place(end.reserved_for), end.number] = 1
        for other, (size, total, lacks) in enumerate(
            zip(view.hand_sizes, view.totals, _lacks(view), strict=True)
        ):
            part["lacks"][place(other), list(lacks)] = 1
            part["markers"][place(other)] = view.trains[other].marked
            part["hand_sizes"][place(other)] = size
            part["unopened"][place(other)] = other in board.unopened
            part["totals"][place(other)] = total
        if view.turn is not None:
            part["turn"][place(view.turn)] = 1
            part["turn_state"][:] = board.turn.first, board.turn.extra, board.turn.drew
            if board.turn.opening is not None:
                part["opening"][place(board.turn.opening)] = 1
            if board.to_cover is not None:
                part["to_cover"][board.to_cover[1].high] = 1
        part["starter"][place(board.starter)] = 1
        part["engine"][view.engine.high] = 1
        part["yard_size"][0] = view.yard_size
        part["rounds_left"][0] = rounds_left
        if "within_first" in part:
            part["within_first"][0] = view.turn is not None and board.turn.within_first
        for age, (_, double) in enumerate(board.waiting if "waiting" in part else (), 1):
            part["waiting"][double.high] = age
        return observation


def _index(tile: Tile) -> int:
    return tile.high * (tile.high + 1) // 2 + tile.low


def _lacks(view: View) -> list[set[int]]:
    """For each seat, the numbers that its actions since it last drew show it not to hold."""
    lacks: list[set[int]] = [set() for _ in range(view.players)]
    for event in view.history:
        if isinstance(event.action, Draw):
            lacks[event.action.seat].clear()
        else:
            lacks[event.action.seat] |= event.lacked
    return lacks
