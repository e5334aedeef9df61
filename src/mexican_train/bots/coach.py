"""Why a move is good, in a fact that can be checked on the table."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from ..game.actions import Action, End, Play
from ..game.scoring import hand_score, tile_score
from ..game.view import View
from .planner import plan_from_tile, plan_own_train


def reason_for(view: View, actions: Sequence[Action]) -> dict[str, Any]:
    """A `code` and its particulars, for the seat's next action or whole opening."""
    first, after = actions[0], reduce(View.after, actions, view)
    if view.seat in after.board.gone_out:
        return {"code": "goes_out"}
    if len(actions) > 1 and view.is_opening_play(first):
        before, left = (hand_score(state.hand, view.rules) for state in (view, after))
        return {
            "code": "opening",
            "tiles": len(view.hand) - len(after.hand),
            "points": before - left,
            "left": left,
        }
    if len(view.legal) == 1:
        return {"code": "only_move"}
    if isinstance(first, Play):
        return _reason_for_play(view, first, after)
    return {"code": "stop_opening" if view.in_opening and _has_later_turns(view) else "best_tried"}


def _reason_for_play(view: View, play: Play, after: View) -> dict[str, Any]:
    others = [action for action in view.legal if isinstance(action, Play) and action != play]
    if _has_later_turns(view) and play.train == play.seat:
        if view.train(play.seat).marked and any(other.train != play.seat for other in others):
            return {"code": "clears_marker"}
        if tiles := plan_from_tile(after, play).tiles:
            return {"code": "keeps_train", "tiles": tiles}
    # An extra turn that could only be passed is no reason, and a blocked round would not even give it.
    if play.tile.is_double and any(not isinstance(action, End) for action in after.legal):
        return {"code": "double"}
    if _has_later_turns(view) and play.train != play.seat:
        plan = plan_own_train(view)
        if plan.exact and play.tile in plan.left:
            return {"code": "spare"}
    points = tile_score(play.tile, view.rules)
    if all(points >= tile_score(other.tile, view.rules) for other in others):
        return {"code": "heaviest", "points": points}
    return {"code": "best_tried"}


def _has_later_turns(view: View) -> bool:
    """A seat that plays after someone has gone out is taking its last turn."""
    return not view.board.gone_out
