"""The expert as a player, and its evaluation of each choice for the coach."""

from __future__ import annotations

import secrets
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from ...game.actions import Action, Draw
from ...game.errors import InputError, phrase, quoted
from ...game.match import Match
from ...game.refusals import refusal
from ...game.rules import Rules
from ...game.view import View
from ..chance import Chance, derive_seed
from ..checks import bad_setting
from .beliefs import Beliefs
from .search import Position, is_opening, race

MOVE_WORK = 2_800_000
OPENING_WORK = 3_300_000
CANDIDATES = 16
MOST_EFFORT = 1000


class ExpertBot:
    """Its budget is counted in work, so a seed repeats. `effort` multiplies it.

    With `seconds`, it also stops on the clock, which it reads several times in a decision.
    One bot serves one thread at a time.
    """

    def __init__(self, *, seconds: float | None = None, effort: float = 1.0) -> None:
        if not (_is_number(effort) and 0 <= effort <= MOST_EFFORT):
            raise InputError("bad_effort", effort=quoted(effort), most=MOST_EFFORT)
        if not (seconds is None or (_is_number(seconds) and seconds >= 0)):
            raise bad_setting("seconds", seconds, phrase("error.allowed.seconds"))
        self.seconds, self._effort = seconds, float(effort)
        self._beliefs: Beliefs | None = None
        self.seed(secrets.randbits(64))

    def seed(self, seed: int) -> None:
        self._seed = seed
        self._expected: View | None = None
        self._rest: tuple[Action, ...] = ()

    def choose(self, view: View) -> Action:
        """One of `view.legal`. An opening is chosen whole, and then laid a tile at a time."""
        action, *rest = self._rest if view == self._expected else self.choose_turn(view)
        self._rest, self._expected = tuple(rest), view.after(action) if rest else None
        return action

    def choose_turn(self, view: View) -> tuple[Action, ...]:
        """The whole opening, or the rest of it, if the seat is in its opening; otherwise one action.

        An opening that ends on a double stops there, and the extra turn is a decision of its own.
        """
        deadline = None if self.seconds is None else time.monotonic() + self.seconds
        _check_turn(view)
        opening = is_opening(view)
        if len(view.legal) == 1 and not view.is_opening_play(view.legal[0]):
            return view.legal
        if self._beliefs is None or not self._beliefs.can_follow(view.board):
            self._beliefs = Beliefs(view.board)
        self._beliefs.follow(view.board)
        position = Position(view, self._beliefs, _seed_for(view, self._seed))
        choices, predictions = position.candidates(CANDIDATES)
        if work := int(self._effort * (OPENING_WORK if opening else MOVE_WORK)):
            choices = race(position, choices, predictions, work, deadline)
        return position.actions_of(choices[0])


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _check_turn(view: View) -> None:
    if view.turn is None:
        raise refusal("round_over")
    if view.seat != view.turn:
        raise refusal("not_your_turn", turn=view.turn)


def _seed_for(view: View, seed: int) -> int:
    """A seed for this decision, whatever decisions came before it."""
    return derive_seed(seed, view.board.round_index, len(view.history))


def warm_up() -> None:
    """Compile all that the expert needs, or load it from the cache. Later calls return at once."""
    bot = ExpertBot(effort=0.05)
    bot.seed(0)
    match = Match.new(4, Rules()).deal(Chance(1))
    while match.turn is not None and match.round.board.unopened:
        match = match.apply(bot.choose(match.view(match.turn)))


_OPENINGS_SHOWN = 4
_LEAST_DEALS, _MOST_DEALS = 30, 5_000


@dataclass(frozen=True, eq=False)
class Evaluation:
    actions: tuple[Action, ...]
    """One action, or a whole opening."""
    points: float
    """The mean of `samples`. Lower is better, and the gap between two is what one choice loses."""
    samples: NDArray[np.float64] = field(repr=False)
    """The cost on each sampled deal: the seat's points less its rivals', weighed by the match score.

    The evaluations of one call share their deals, in the same order.
    """


def evaluate(
    view: View, *, include: Iterable[Sequence[Action]] = (), seed: int = 0, effort: float = 1.0
) -> list[Evaluation]:
    """The choices of the seat to act, best first: its few best openings, or else its moves.

    Of moves that come to the same position only one is listed, and of very many only the likelier.
    Each of `include` is among them as given; an illegal one raises `IllegalAction`.
    """
    if not (_is_number(effort) and 0 < effort <= MOST_EFFORT):
        raise InputError(
            "bad_effort", phrase("error.bad_effort.above_zero", effort=quoted(effort), most=MOST_EFFORT)
        )
    effort = float(effort)
    _check_turn(view)
    wanted = list(dict.fromkeys(tuple(actions) for actions in include))
    if not all(wanted):
        raise InputError("empty_choice")
    if any(isinstance(action, Draw) for actions in wanted for action in actions[:-1]):
        raise InputError("choice_past_draw")
    beliefs = Beliefs(view.board)
    beliefs.follow(view.board)
    position = Position(view, beliefs, _seed_for(view, seed))
    included = position.choices_of(wanted)

    choices, predictions = position.candidates(CANDIDATES)
    work = int(effort * (OPENING_WORK if is_opening(view) else MOVE_WORK))
    if is_opening(view):
        # The figures come from fresh deals, so that the luck which won the race does not bias them.
        choices = race(position, choices, predictions, work, None)[:_OPENINGS_SHOWN]
    found = [actions for actions in map(position.actions_of, choices) if actions not in wanted]
    choices = np.concatenate([position.choices_of(found), included])

    costs = position.play_out(choices, max(_LEAST_DEALS, int(effort * _MOST_DEALS)), 2 * work)
    while len(costs) < _LEAST_DEALS:
        costs = np.concatenate([costs, position.play_out(choices, _LEAST_DEALS - len(costs), work)])
    evaluations = [
        Evaluation(actions, float(samples.mean()), samples)
        for actions, samples in zip([*found, *wanted], costs.T.copy(), strict=True)
    ]
    return sorted(evaluations, key=lambda evaluation: evaluation.points)
