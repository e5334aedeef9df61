"""The one place where a table becomes something to send. It reads tiles only through a `View`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, cast

from ...game import scoring
from ...game.actions import Action, Play
from ...game.board import Board, Event
from ...game.draft import Draft
from ...game.rules import MIN_PLAYERS, Rules
from ...game.tiles import NAMES, Tile
from ...game.trains import Train
from ...game.view import View
from ..errors import error_json
from ..solo.lesson_view import lesson_view
from ..standings import standings
from . import pacing, play, seat_views
from .advice.guide import can_draft, drawbacks_of_opening, guide
from .state import Table
from .views import (
    ActionView,
    DraftView,
    EventView,
    HandView,
    MissedTurnView,
    MomentView,
    PlayView,
    ProgressView,
    RoundEndView,
    RoundStateView,
    RoundView,
    SettingView,
    TrainView,
)


def moment(table: Table) -> MomentView:
    """With `setting` and a spectator's `round_view`, what anyone with the code may see."""
    return {"version": table.version, "turn": table.turn, "skipping": table.skipping}


def setting(code: str, table: Table, presence: seat_views.Presence, host: int) -> SettingView:
    """What stays the same from one move of a round to the next."""
    ended = [played.view(None) for played in table.rounds if played.over]
    players = len(table.seats)
    return {
        "code": code,
        "finished": table.finished,
        "preset": table.preset,
        "rules_name": table.rules_name,
        "rules": _rules_in_full(table.rules, max(players, MIN_PLAYERS)),
        "usual_hand": table.rules.hand is None,
        "pace": table.pace,
        "coach": table.coach,
        "guided": table.guided,
        "alone": table.alone,
        "take_backs": table.take_backs,
        "last_round": round_end(ended[-1]) if ended else None,
        "engines": [engine and NAMES[engine] for engine in engines(table)],
        **seat_views.seating(table, presence, host),
        **standings(table.sheet, players, table.rules, table.finished),
    }


def private(table: Table, seat: int, view: View | None) -> HandView:
    """With its `guide`, what only this seat may see. It has no `view` in the lobby or after an early end."""
    legal = view.legal if view else ()
    return {
        **seat_views.own_seat(table, table.seats[seat].key),
        "hand": names(view.hand) if view else [],
        "legal": action_views(legal) if legal else [],
        "duty": view.options.duty.value if view and legal else None,
        "lesson": lesson_view(view, [it.name for it in table.seats]) if view and table.guided else None,
        "can_open": view is not None and can_draft(view),
        "can_take_back": play.can_take_back(table, seat),
        "can_skip": pacing.can_skip(table, seat),
    }


def engines(table: Table) -> list[Tile | None]:
    """The engine of each finished round."""
    found = {index: Tile(number, number) for index, number in enumerate(table.found_engines)}
    return [found.get(index) or table.rules.engine_of(index) for index in range(len(table.sheet))]


def round_view(view: View) -> RoundView:
    trains, history = map(train_view, view.trains), map(event_view, view.history)
    return {**round_state(view), "trains": [*trains], "history": [*history]}


def round_state(view: View) -> RoundStateView:
    board = view.board
    return {
        "index": board.round_index,
        "engine": NAMES[board.engine],
        "engine_rule": board.rules.engine,
        "starter": board.starter,
        "searched": board.searched,
        "hand_sizes": board.hand_sizes,
        "yard": board.yard_size,
        "over": view.turn is None,
        **progress(board),
    }


def progress(board: Board) -> ProgressView:
    cover = board.to_cover
    return {
        "to_cover": {"train": cover[0], "double": NAMES[cover[1]]} if cover else None,
        "waiting": [{"train": train, "double": NAMES[double]} for train, double in board.waiting],
        "gone_out": board.gone_out,
    }


def train_view(train: Train) -> TrainView:
    return {
        "owner": train.owner,
        "marked": train.marked,
        "tiles": [{"tile": NAMES[laid.tile], "on": NAMES[laid.on]} for laid in train.plays],
        "ends": [
            {"on": NAMES[end.on], "number": end.number, "reserved_for": end.reserved_for}
            for end in train.ends
        ],
    }


def draft_view(view: View, draft: Draft) -> DraftView:
    return {
        "plays": play_views(draft.plays),
        "refused": error_json(draft.refused) if draft.refused else None,
        "train": train_view(draft.view.train(draft.plays[0].train)) if draft.plays else None,
        "follows": play_views(draft.follows),
        "batch": action_views(draft.batch),
        "brings": drawbacks_of_opening(view, draft.plays),
        "guide": guide(draft.view, draft.follows),
    }


def action_views(actions: Iterable[Action]) -> list[ActionView]:
    return [cast(ActionView, action.to_json()) for action in actions]


def play_views(plays: Iterable[Play]) -> list[PlayView]:
    return [cast(PlayView, laid.to_json()) for laid in plays]


def names(tiles: Iterable[Tile]) -> list[str]:
    return [*map(NAMES.__getitem__, tiles)]


@lru_cache(maxsize=256)
def _rules_in_full(rules: Rules, players: int) -> dict[str, Any]:
    return rules.for_players(players).in_full()


def event_view(event: Event) -> EventView:
    written = event.action.to_json()
    if event.passed:
        written["passed"] = True
    if event.marker is not None:
        written["marker"] = event.marker
    if event.ends_turn:
        written["ends_turn"] = True
    return cast(EventView, written)


def round_end(view: View) -> RoundEndView:
    hands, gone_out = view.leftovers or (), view.board.gone_out
    return {
        "index": view.board.round_index,
        "engine": str(view.engine),
        "went_out": gone_out[0] if gone_out else None,
        "gone_out": gone_out,
        "missed_first_turn": _missed_turn(view),
        "scores": tuple(scoring.hand_score(hand, view.rules) for hand in hands),
        "leftovers": [names(hand) for hand in hands],
    }


def _missed_turn(view: View) -> MissedTurnView | None:
    if not (seats := view.missed_first_turn):
        return None
    return {
        "seats": seats,
        "had_to_cover": any(event.action.seat in seats for event in view.history),
        # A blocked round ends at once under any rules.
        "lap_avoids_it": bool(view.board.gone_out),
    }
