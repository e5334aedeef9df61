"""The search for one decision: its choices, what they cost on sampled deals, and the race between them.

A *choice* is one move or a whole opening.
"""

from __future__ import annotations

import json
import math
import time
from collections.abc import Sequence
from functools import cache
from importlib import resources

import numpy as np
from numpy.typing import NDArray

from ...game.actions import Action
from ...game.view import View
from ...kernel.bits import NONE
from ...kernel.jit import Structs, structs
from ...kernel.state import MOVES, TILES
from ...kernel.views import seen_from, to_action, to_move
from ..planner import best_opening
from .beliefs import Beliefs
from .compiled import playouts
from .compiled.network import Network
from .compiled.plans import new_plans
from .compiled.playouts import CHOICE_LENGTH, GOES_OUT, Tree

Choices = NDArray[np.int64]
"""A row of the kernel's moves for each choice, closed by `NONE`."""
Costs = NDArray[np.float64]

_LARGEST_LISTED_HAND = 15
"""A larger hand may have too many openings to list, so the solver's best is listed first."""
SWEEPS = 6
"""Enough between two deals for their results to count as independent."""
_CORRELATED_SWEEPS = 2
"""Where clues make a sweep slow, many deals that are somewhat alike tell more than a few independent ones."""
_BURN_IN = 7
"""Deals thrown away, so as to forget the one that the walk begins with."""
_MOST_SWEEP_WORK = 5_000
_DECAY = 0.65
"""The lambda of playouts in games with draws, whose long rounds hold much luck."""
_LARGEST_FITTED_HAND = 18
"""The network has seldom seen a larger one, so it is no judge of luck there."""


def is_opening(view: View) -> bool:
    """Whether the seat to act is laying its long opening, or could begin it now."""
    return view.in_opening or view.may_open


class Position:
    def __init__(self, view: View, beliefs: Beliefs, seed: int) -> None:
        seat = view.board.turn.seat
        self._view = view
        self._stakes = Stakes(view, seat)
        self._states = np.repeat(seen_from(view), len(view.hand) + 4)
        self._states["lacks"][0, : view.players] = beliefs.lacks
        self._planners = new_plans(view.rules)
        self._networks = fitted_network().copy()
        self._moves = np.empty(MOVES, np.int64)
        self._chances = np.array([seed], np.uint64)
        self._hiddens = beliefs.hidden_from(view)
        self._burn_in()

    def _burn_in(self) -> None:
        for _ in range(_BURN_IN):
            before, deal = self.work, np.empty((1, TILES), np.int64)
            playouts.sample_deals(self._hiddens, self._planners, self._chances, SWEEPS, deal)
            if self.work - before > SWEEPS * _MOST_SWEEP_WORK:
                # With so many tiles to try, the clues would cost more playouts than they are worth.
                self._hiddens["clues"]["seats"] = 0

    @property
    def work(self) -> int:
        """The work done so far, in the kernel's units."""
        return int(self._planners["work"][0])

    def candidates(self, most: int) -> tuple[Choices, Costs]:
        """Choices of different effect, the network's favourite first, and its cost for each."""
        view = self._view
        is_long = len(view.hand) > _LARGEST_LISTED_HAND and is_opening(view)
        (guide,) = self.choices_of([best_opening(view) if is_long else ()])
        choices, costs = np.full((most, CHOICE_LENGTH), NONE), np.empty(most)
        playouts.list_choices(
            self._states, self._planners, self._networks, structs(Tree), guide, choices, costs
        )
        best = np.argsort(costs, kind="stable")[: np.isfinite(costs).sum()]
        choices, costs = choices[best], costs[best]
        # The network has no figure for going out, so that starts level with the best other choice.
        goes_out = costs == GOES_OUT
        costs[goes_out] = min(costs[~goes_out], default=0)
        return choices, costs

    def play_out(self, choices: Choices, deals: int, work: int, rough: bool = False) -> Costs:
        """The cost of each choice (a column) on each of up to `deals` new deals, within about `work`.

        `rough` costs rank the choices better for the same work, but are no fair samples: a deal may resemble
        the one before, and the network's estimate of each playout's luck is taken off.
        """
        sweeps = _CORRELATED_SWEEPS if rough and self._hiddens["clues"]["seats"].any() else SWEEPS
        view = self._view
        blends = view.rules.draw != "none" and len(view.hand) <= _LARGEST_FITTED_HAND
        decay = _DECAY if rough and blends else 1.0
        scores, luck = (
            np.empty((deals, len(choices), view.players), np.int64),
            np.empty((deals, len(choices))),
        )
        arrays = (self._states, self._planners, self._networks, self._hiddens, self._chances, self._moves)
        played = playouts.play_choices(*arrays, choices, sweeps, work, decay, scores, luck)
        return self._stakes.cost(scores[:played]) - luck[:played]

    def choices_of(self, turns: Sequence[Sequence[Action]]) -> Choices:
        """The choices for these actions. An illegal one raises `IllegalAction`."""
        choices = np.full((len(turns), CHOICE_LENGTH), NONE)
        for choice, actions in zip(choices, turns, strict=True):
            view = self._view
            for at, action in enumerate(actions):
                view = view.after(actions[at - 1]) if at else view
                if why := view.why_not(action):
                    raise why
                choice[at] = to_move(action, view)
        return choices

    def actions_of(self, choice: Choices) -> tuple[Action, ...]:
        view, actions = self._view, list[Action]()
        for move in choice[: choice.tolist().index(NONE)].tolist():
            view = view.after(actions[-1]) if actions else view
            actions.append(to_action(move, view))
        return tuple(actions)


@cache
def fitted_network() -> Structs:
    """The weights that `training/fit_network.py` wrote."""
    networks = structs(Network)
    for name, weights in json.loads(
        resources.files(__package__).joinpath("network.json").read_bytes()
    ).items():
        networks[name][0] = weights
    return networks


_STAGES = 8
_MOST_DEALS = 2_000
"""In one stage."""
_NETWORK_ERROR = 2.0
"""How far the network is usually out, in points, on one choice against the others."""
_SURE = 2.3
"""A choice drops out when it trails by this many standard errors."""
_WIDE_GAP = 30
_FINALISTS = 3


def race(
    position: Position, choices: Choices, predictions: Costs, work: int, deadline: float | None
) -> Choices:
    """`choices`, best first. They are played on the same deals, and the worst drop out by stages."""
    left = np.arange(len(choices))
    dropped: list[int] = []
    costs = np.empty((0, len(choices)))
    for _ in range(_STAGES):
        if len(left) == 1 or (deadline is not None and time.monotonic() >= deadline):
            break
        new = position.play_out(choices[left], _MOST_DEALS, work // _STAGES, rough=True)
        costs = np.concatenate([costs, new])
        gaps, errors = _gaps(costs, predictions[left])
        order = np.argsort(gaps, kind="stable")
        hopeful = gaps[order] < _SURE * errors[order]
        hopeful[max(_FINALISTS, (2 * len(left) + 2) // 3) :] = False
        hopeful[0] = True
        dropped = [*left[order[~hopeful]], *dropped]
        left, costs = left[order[hopeful]], costs[:, order[hopeful]]
    return choices[[*left, *dropped]]


def _gaps(costs: Costs, predictions: Costs) -> tuple[Costs, NDArray[np.float64]]:
    """How far each choice trails the leader, by playouts and the network together, and the error of that."""
    deals, means = len(costs), costs.mean(axis=0)
    # One imagined deal on which the choices differ widely keeps a few equal results from looking certain.
    noise = ((costs - costs.mean(axis=1, keepdims=True)).var(axis=0).mean() * deals + _WIDE_GAP**2) / deals**2
    # Where the playouts disagree with the network by far more than their noise, the network is trusted less.
    network_variance = max(_NETWORK_ERROR**2, (means - predictions).var(ddof=1) - 6 * noise)
    trust = network_variance / (network_variance + noise)
    values = trust * means + (1 - trust) * predictions
    leader = int(values.argmin())
    variances = ((costs - costs[:, [leader]]).var(axis=0) * deals + _WIDE_GAP**2) / deals**2
    return values - values[leader], np.sqrt(1 / (1 / variances + 1 / (2 * network_variance)))


_ROUND_SPREAD = 15.0
"""The scale of the luck in one round's points, as a logistic distribution's."""


class Stakes:
    """What the end of a round costs a seat: its points less its rivals', weighted by their chance to win.

    As the match nears its end, points give way to the chance of winning, priced in points.
    """

    def __init__(self, view: View, seat: int) -> None:
        self._seat = seat
        self._totals = np.array(view.totals, np.float64)
        rounds_after = view.rules.round_count - 1 - view.board.round_index
        self._luck_after = _ROUND_SPREAD * math.sqrt(rounds_after) + 1
        self._prize = 40 / (1 + rounds_after)

        rivals = np.arange(view.players) != seat
        threat = _shares(self._totals[rivals], _ROUND_SPREAD * math.sqrt(rounds_after + 1))
        self._weights = np.ones(view.players)
        # A rival far behind still counts for something: second place is better than third.
        self._weights[rivals] = -(threat + 1 / len(threat)) / 2

    def cost(self, scores: NDArray[np.int64]) -> NDArray[np.float64]:
        """The cost of each way in which the round may end. The last axis of `scores` is the seats."""
        margin = (scores * self._weights).sum(axis=-1)
        wins = _shares(self._totals + scores, self._luck_after)[..., self._seat]
        cost: NDArray[np.float64] = margin - self._prize * wins
        return cost


def _shares(totals: NDArray[np.float64], luck: float) -> NDArray[np.float64]:
    """Each one's chance of ending lowest."""
    odds = np.exp((totals.min(axis=-1, keepdims=True) - totals) / luck)
    shares: NDArray[np.float64] = odds / odds.sum(axis=-1, keepdims=True)
    return shares
