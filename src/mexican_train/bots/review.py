"""Reviewing a finished round. Each decision is judged only on what its player could know.

`judge` asks the expert. Where there is no Numba, `other_choice` and `gap` compare a decision with the
medium bot's alone, over a few quick playouts.
"""

import math
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean

from ..game.actions import Action, Play
from ..game.match import Match
from ..game.round import Round
from ..game.scoring import hand_score
from ..game.tiles import in_hand_order
from ..game.view import View
from . import check_can_play, whole_turn
from .chance import Chance, derive_seed
from .planner import PlannerBot, best_opening
from .simple import GreedyBot

LEAST_LOSS = 0.5
STANDARD_ERRORS = 3


@dataclass(frozen=True)
class Decision:
    step: int
    """How many of the round's actions came before it."""
    view: View
    actions: tuple[Action, ...]
    """One action, or a whole opening."""
    is_opening: bool


@dataclass(frozen=True)
class Mistake:
    better: tuple[Action, ...]
    loss: float
    """In expected points."""
    margin: float
    """The noise of `loss`: `STANDARD_ERRORS` standard errors. It is always the smaller of the two."""


@dataclass(frozen=True)
class OpeningReview:
    """An opening beside the one that sheds most. Both are in points, which 0-0 can set apart from pips."""

    best: tuple[Action, ...]
    laid_points: int
    best_points: int

    @property
    def was_best(self) -> bool:
        return self.laid_points == self.best_points


def positions(played: Round) -> list[Round]:
    """The round before its first action, and after each one."""
    return list(accumulate(played.actions, Round.apply, initial=played.rewound(0)))


def decisions(match: Match, round_index: int, seat: int) -> Iterator[Decision]:
    """The seat's opening, and every other moment at which it had a choice."""
    played = match.rounds[round_index]
    actions, states = played.actions, positions(played)
    step = 0
    while step < len(actions):
        state, last = states[step], step + 1
        if state.turn == seat:
            view = state.view(seat, match.sheet[:round_index])
            opens = view.is_opening_play(actions[step])
            while opens and last < len(actions) and states[last].in_opening:
                last += 1
            if opens or len(view.legal) > 1:
                yield Decision(step, view, actions[step:last], opens)
        step = last


def review_opening(opening: Decision) -> OpeningReview:
    def points(actions: tuple[Action, ...]) -> int:
        return hand_score((action.tile for action in actions if isinstance(action, Play)), opening.view.rules)

    # The solver's budget can run out, and then the player may have found more.
    best = max(best_opening(opening.view), opening.actions, key=points)
    return OpeningReview(best, points(opening.actions), points(best))


def judge(decision: Decision) -> Mistake | None:
    """A better choice, if there was one beyond doubt. This loads the expert."""
    check_can_play("expert")
    from .expert import evaluate

    view, made = decision.view, decision.actions
    better = evaluate(view, include=[made], seed=1)[0].actions
    if better == made:
        return None
    # Measured again on fresh deals: the best of many noisy figures is biased by luck.
    costs = {each.actions: each.samples for each in evaluate(view, include=[made, better], seed=2)}
    return beyond_doubt(better, (costs[made] - costs[better]).tolist())


def beyond_doubt(better: tuple[Action, ...], gaps: Sequence[float]) -> Mistake | None:
    """A mistake, if what `better` gains on each sampled deal stands clear of the noise."""
    loss = statistics.fmean(gaps)
    margin = STANDARD_ERRORS * statistics.stdev(gaps) / math.sqrt(len(gaps))
    return Mistake(better, loss, margin) if loss > margin and loss >= LEAST_LOSS else None


FIRST_LOOK = range(16)
"""The deals on which the other choice must come out ahead, to be measured at all."""
MEASURING = range(16, 96)
"""Fresh deals, since a choice that passed the first look was probably lucky there."""


def other_choice(decision: Decision) -> tuple[Action, ...] | None:
    """The medium bot's, if it differs."""
    choice = whole_turn(PlannerBot(), decision.view)
    return None if set(choice) == set(decision.actions) else choice


def gap(decision: Decision, other: Sequence[Action], deal: int) -> float:
    """On one deal, how many points more the choice that was made costs than the other."""
    dealt = _blind_deal(decision.view, Chance(derive_seed(decision.step, deal)))
    return _cost(dealt, decision.actions) - _cost(dealt, other)


def _blind_deal(view: View, chance: Chance) -> Round:
    """The unseen tiles are dealt blindly: nothing is inferred from the others' passes."""
    unseen, hands = [*view.unseen], []
    chance.shuffle(unseen)
    for seat, size in enumerate(view.hand_sizes):
        hands.append(view.hand if seat == view.seat else in_hand_order(unseen.pop() for _ in range(size)))
    return Round((), view.board, tuple(hands), tuple(unseen))


def _cost(state: Round, actions: Sequence[Action]) -> float:
    """The seat's points at the round's end, less the others' average. It plans, and they play greedily."""
    seat, planned = actions[0].seat, [*actions]
    while (turn := state.turn) is not None:
        if planned:
            state = state.apply(planned.pop(0))
        elif len(state.legal) == 1:
            state = state.apply(state.legal[0])
        else:
            state = state.apply((PlannerBot() if turn == seat else GreedyBot()).choose(state.view(turn)))
    scores = list(state.scores or ())
    return scores.pop(seat) - fmean(scores)
