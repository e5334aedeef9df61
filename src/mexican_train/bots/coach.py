"""Why a move is good, in a fact that can be checked on the table."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from ..game.actions import Action, Play
from ..game.scoring import hand_score, tile_score
from ..game.turns import IN_OPENING
from ..game.view import View
from .planner import plan_own_train


def reason_for(view: View, actions: Sequence[Action]) -> dict[str, Any]:
    """A `code` and its particulars, for the seat's next action or whole opening."""
    plays = [action for action in actions if isinstance(action, Play)]
    after = reduce(View.after, actions, view)
    if not after.hand:
        return {"code": "goes_out"}
    in_opening = view.options.duty in IN_OPENING
    if len(plays) > 1 or (plays and len(actions) > 1):
        laid = hand_score((play.tile for play in plays), view.rules)
        return {
            "code": "opening",
            "tiles": len(plays),
            "points": laid,
            "left": hand_score(after.hand, view.rules),
        }
    if len(view.legal) == 1:
        return {"code": "only_move"}
    if not plays:
        return {"code": "stop_opening" if in_opening else "best_tried"}
    return _reason_for_play(view, plays[0], after)


def _reason_for_play(view: View, play: Play, after: View) -> dict[str, Any]:
    others = [action for action in view.legal if isinstance(action, Play) and action != play]
    if play.train == play.seat:
        if view.train(play.seat).marked and any(other.train != play.seat for other in others):
            return {"code": "clears_marker"}
        if following := plan_own_train(after).tiles:
            return {"code": "keeps_train", "tiles": following}
    if play.tile.is_double:
        return {"code": "double"}
    if play.train != play.seat and play.tile in plan_own_train(view).left:
        return {"code": "spare"}
    points = tile_score(play.tile, view.rules)
    if all(points >= tile_score(other.tile, view.rules) for other in others):
        return {"code": "heaviest", "points": points}
    return {"code": "best_tried"}
