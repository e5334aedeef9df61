"""The coach's work, as the bot runner does it, and the shapes of its answers."""

from collections.abc import Sequence
from typing import Any, NotRequired, cast

from typing_extensions import TypedDict

from ....bots import choose_turn, review
from ....bots.coach import reason_for
from ....bots.planner import best_opening, plan_own_train
from ....game import record
from ....game.actions import MEXICAN, Play
from ....game.match import Match
from ....game.round import Round
from ....game.turns import Duty
from ....game.view import View
from ...errors import Invalid
from ...rule_views import RulesView
from ...standings import Standings, standings
from ..projection import action_views, names, play_views, progress, round_view, train_view
from ..views import ActionView, EndView, LaidView, PlayView, ProgressView, RoundView
from .guide import Drawback, drawbacks, drawbacks_of_opening


class ReasonView(TypedDict):
    code: str
    tiles: NotRequired[int]
    points: NotRequired[int]
    left: NotRequired[int]


class HintView(TypedDict):
    actions: list[ActionView]
    reason: ReasonView
    brings: list[Drawback]
    as_starter: bool
    by: str


class ArrangementView(TypedDict):
    train: list[LaidView]
    spares: list[str]
    opening: list[PlayView]


class FrameTrainView(TypedDict):
    length: int
    ends: list[EndView]
    marked: bool


class FrameView(ProgressView):
    turn: int | None
    hands: list[list[str]]
    trains: list[FrameTrainView]


class ReplayView(Standings):
    players: tuple[str, ...]
    bots: tuple[str | None, ...]
    rules: RulesView
    round: RoundView
    frames: list[FrameView]


class OpeningReviewView(TypedDict):
    step: int
    laid: list[ActionView]
    best: list[ActionView]
    laid_points: int
    best_points: int
    was_best: bool


class MistakeView(TypedDict):
    step: int
    made: list[ActionView]
    better: list[ActionView]
    loss: float
    margin: float


class ReviewView(TypedDict):
    decisions: int
    opening: OpeningReviewView | None
    mistakes: list[MistakeView]


def hint(level: str, view: View) -> HintView:
    # Seeded, so that asking twice gives the same advice.
    actions = choose_turn(level, view, seed=0)
    plays = [action for action in actions if isinstance(action, Play)]
    return {
        "actions": action_views(actions),
        "reason": cast(ReasonView, reason_for(view, actions)),
        "brings": drawbacks(view, plays[0]) if len(plays) == 1 else drawbacks_of_opening(view, plays),
        # The one case in which a tile may go on the Mexican train though its player's own comes first.
        "as_starter": view.options.duty is Duty.OWN_TRAIN and getattr(actions[0], "train", None) == MEXICAN,
        "by": level,
    }


def arrangement(view: View) -> ArrangementView:
    opening = best_opening(view)
    train: Sequence[Any] = opening or plan_own_train(view).plays
    laid = {step.tile for step in train}
    return {
        "train": [{"tile": str(step.tile), "on": str(step.on)} for step in train],
        "spares": names(tile for tile in view.hand if tile not in laid),
        "opening": play_views(opening),
    }


def replay(source: bytes, round_index: int | None) -> ReplayView:
    """A round of a record with all hands open, and the position after each action."""
    match = record.loads(source)
    index = len(match.sheet) - 1 if round_index is None else round_index
    played = _finished_round(match, index)
    return {
        "players": match.players,
        "bots": match.bots,
        "rules": match.rules.in_full(),
        "round": round_view(played.view(None)),
        "frames": [_frame(state) for state in review.positions(played)],
        **standings(match.sheet, len(match.players), match.rules, match.finished),
    }


def decisions(
    source: bytes, round_index: int, seat: int
) -> tuple[list[review.Decision], OpeningReviewView | None]:
    """What there is to judge in a seat's round, and its opening beside the best possible one."""
    match = record.loads(source)
    _finished_round(match, round_index)
    if seat >= len(match.players):
        raise Invalid("no_such_seat")
    found = list(review.decisions(match, round_index, seat))
    opening = next((decision for decision in found if decision.is_opening), None)
    if opening is None:
        return found, None
    judged = review.review_opening(opening)
    return found, {
        "step": opening.step,
        "laid": action_views(opening.actions),
        "best": action_views(judged.best),
        "laid_points": judged.laid_points,
        "best_points": judged.best_points,
        "was_best": judged.was_best,
    }


def _finished_round(match: Match, index: int) -> Round:
    if index not in range(len(match.sheet)):
        raise Invalid("no_such_round")
    return match.rounds[index]


def _frame(state: Round) -> FrameView:
    """Trains only grow, so a frame gives each one's length, not its tiles again."""
    trains = [train_view(train) for train in state.board.trains]
    return {
        "turn": state.turn,
        **progress(state.board),
        "hands": [names(hand) for hand in state.hands],
        "trains": [{"length": len(it["tiles"]), "ends": it["ends"], "marked": it["marked"]} for it in trains],
    }
