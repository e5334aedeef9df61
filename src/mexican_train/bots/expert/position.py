"""One decision, in the kernel's terms: the lines that could be played, and playouts of them."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache
from importlib import resources

import numpy as np
from numpy.typing import NDArray

from ...game.actions import Action, Play
from ...game.draft import opening_view, preview
from ...game.view import View
from ..kernel import playouts
from ..kernel.appraisal import Network
from ..kernel.plans import Plans
from ..kernel.table import MOVES, NONE, TILES, Records, records, seen_from, to_action, to_move
from ..planner import best_opening
from .beliefs import Beliefs
from .stakes import Stakes

Lines = NDArray[np.int64]
"""A row of the kernel's moves for each line, closed by `NONE`."""
Costs = NDArray[np.float64]

_LINE = TILES + 2
_OPENING_TRIES = 300
_SURE_HAND = 12
"""The kernel's quick search can be trusted to find the best train in a hand up to this size."""
_BURN_IN = 12


def is_opening(view: View) -> bool:
    """Whether the seat to act is laying its long opening, or could begin it now."""
    return opening_view(view) is view


class Position:
    def __init__(self, view: View, beliefs: Beliefs, seed: int) -> None:
        seat = view.board.turn.seat
        self._view = view
        self._stakes = Stakes(view, seat)
        self._tables = np.repeat(seen_from(view), playouts.TABLES)
        self._tables["lacks"][0, : view.players] = beliefs.lacks
        self._planners = records(Plans)
        self._networks = fitted_network().copy()
        self._moves = np.empty(MOVES, np.int64)
        self._chances = np.array([seed], np.uint64)
        self._hiddens = beliefs.hidden_from(view)
        playouts.sample_deals(self._hiddens, self._chances, np.empty((_BURN_IN, TILES), np.int64))

    @property
    def work(self) -> int:
        """The work done so far, in the kernel's units."""
        return int(self._planners["work"][0])

    def candidates(self, most: int) -> tuple[Lines, Costs]:
        """Lines of different effect, the network's favourite first, and its cost for each."""
        view = self._view
        lines = self.lines_of([(action,) for action in view.legal if not _opens(view, action)])
        if len(lines) < len(view.legal):
            tried = np.full((_OPENING_TRIES, _LINE), NONE)
            playouts.list_openings(self._tables, self._planners, self._chances, tried)
            lines = np.concatenate([lines, tried[tried[:, 0] != NONE]])
            if len(view.hand) > _SURE_HAND:
                lines = np.concatenate([lines, self.lines_of([preview(view, best_opening(view)).batch])])
        costs, keys = np.empty(len(lines)), np.empty(len(lines), np.int64)
        playouts.appraise_lines(self._tables, self._planners, self._networks, lines, costs, keys)
        distinct = np.sort(np.unique(keys, return_index=True)[1])
        best = distinct[np.argsort(costs[distinct], kind="stable")[:most]]
        return lines[best], costs[best]

    def play_out(self, lines: Lines, deals: int, work: int) -> Costs:
        """The cost of each line (a column) on each of up to `deals` new deals, within about `work`."""
        scores = np.empty((deals, len(lines), self._view.players), np.int64)
        room = (self._tables, self._planners, self._networks, self._hiddens, self._chances, self._moves)
        played = playouts.play_lines(*room, lines, work, scores)
        return self._stakes.cost(scores[:played])

    def lines_of(self, turns: Sequence[Sequence[Action]]) -> Lines:
        """The lines for these actions. An illegal one raises `IllegalAction`."""
        lines = np.full((len(turns), _LINE), NONE)
        for line, actions in zip(lines, turns, strict=True):
            view = self._view
            for at, action in enumerate(actions):
                view = view.after(actions[at - 1]) if at else view
                if why := view.why_not(action):
                    raise why
                line[at] = to_move(action, view)
        return lines

    def actions_of(self, line: Lines) -> tuple[Action, ...]:
        view, actions = self._view, list[Action]()
        for move in line[: line.tolist().index(NONE)].tolist():
            view = view.after(actions[-1]) if actions else view
            actions.append(to_action(move, view))
        return tuple(actions)


def _opens(view: View, action: Action) -> bool:
    """Whether `action` lays a tile of a long opening."""
    if not isinstance(action, Play) or not is_opening(view):
        return False
    return not view.board.turn.first or view.rules.choice == "own-first" or action.train == action.seat


@cache
def fitted_network() -> Records:
    """The weights that `benchmarks/fit_network.py` wrote."""
    networks = records(Network)
    for name, weights in json.loads(
        resources.files(__package__).joinpath("network.json").read_bytes()
    ).items():
        networks[name][0] = weights
    return networks
