"""A finished round looked at again, each decision judged only on what its player could know."""

import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from ..game.actions import Action, Draw, Play
from ..game.match import Match
from ..game.round import Round
from ..game.turns import IN_OPENING
from ..game.view import View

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
        opens = (
            state.board.turn.first
            and state.board.grants_long_opening(seat)
            and isinstance(actions[step], Play)
        )
        while opens and last < len(actions) and states[last].duty in IN_OPENING:
            last += 1
        if state.turn == seat and not isinstance(actions[step], Draw) and (opens or len(state.legal) > 1):
            yield Decision(step, state.view(seat, match.sheet[:round_index]), actions[step:last], opens)
        step = last


def judge(decision: Decision) -> Mistake | None:
    """A better choice, if there was one beyond doubt. This loads the expert."""
    from .expert import evaluate

    view, made = decision.view, decision.actions
    better = evaluate(view, include=[made], seed=1)[0].actions
    if better == made:
        return None
    # Measured again on fresh deals: the best of many noisy figures is flattered by its luck.
    costs = {
        estimate.actions: estimate.samples for estimate in evaluate(view, include=[made, better], seed=2)
    }
    gaps = (costs[made] - costs[better]).tolist()
    loss = statistics.fmean(gaps)
    margin = STANDARD_ERRORS * statistics.stdev(gaps) / math.sqrt(len(gaps))
    return Mistake(better, loss, margin) if loss > margin and loss >= LEAST_LOSS else None
