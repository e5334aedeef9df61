"""Why an action is not among the legal ones. `turns.options` judges; this only explains."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .actions import MEXICAN, Action, Draw, End, Play, train_name
from .board import Board
from .errors import IllegalAction
from .tiles import Tile
from .turns import Duty, Options

REASONS = {
    "no_round": "no round is being played",
    "round_over": "the round is over",
    "round_not_over": "the round is not over yet",
    "match_over": "the match is over",
    "not_your_turn": "it is the turn of seat {turn}",
    "not_in_hand": "you do not hold {tile}",
    "no_such_train": "there is no {train}",
    "no_such_end": "{train} has no open end on {on}",
    "does_not_fit": "{tile} does not fit an end that shows {number}",
    "must_cover": "the double {double} on {train} must be covered first",
    "opening_same_train": "an opening stays on one train, so the tile must go on {train}",
    "train_closed": "{train} has no marker, so it is closed to you",
    "end_reserved": "the end on {on} is reserved for seat {reserved_for}, who laid that double",
    "own_train_first": "your own train takes {fits}, so you must play there",
    "must_follow_double": "your double needs another tile, and {fits} fits on {train}",
    "must_play": "{fits} fits on {train}, so you must play",
    "must_draw": "nothing fits, so you must draw before you pass",
    "no_drawing": "nobody draws under these rules",
    "yard_empty": "the yard is empty",
    "already_drew": "you have already drawn in this turn",
    "no_draw_in_opening": "you cannot draw during your opening",
    "no_opening": "you have no opening to lay",
}
"""Every `IllegalAction.code`, with its English sentence. The fields are its `details`."""


def refusal(code: str, **details: Any) -> IllegalAction:
    details = {key: str(value) if isinstance(value, Tile) else value for key, value in details.items()}
    words = {**details, "train": train_name(details["train"])} if "train" in details else details
    return IllegalAction(code, REASONS[code].format(**words), **details)


def explain(board: Board, hand: Sequence[Tile], allowed: Options, action: Action) -> IllegalAction:
    if not isinstance(action, Play | Draw | End):
        raise TypeError(f"an action is a Play, Draw or End, not {type(action).__name__}")
    if action.seat != board.turn.seat:
        return refusal("not_your_turn", turn=board.turn.seat)
    if isinstance(action, Play):
        return _explain_play(board, hand, allowed, action)
    if isinstance(action, Draw):
        if board.rules.draw == "none":
            return refusal("no_drawing")
        if allowed.duty is Duty.OPENING:
            return refusal("no_draw_in_opening")
        if allowed.duty is Duty.NOTHING_FITS:
            return refusal("already_drew" if board.turn.drew else "yard_empty")
    example = allowed.legal[0]
    if not isinstance(example, Play):
        return refusal("must_draw")
    code = "must_follow_double" if allowed.duty is Duty.AFTER_OPENING_DOUBLE else "must_play"
    return refusal(code, fits=example.tile, train=example.train)


def _explain_play(board: Board, hand: Sequence[Tile], allowed: Options, play: Play) -> IllegalAction:
    if not (isinstance(play.tile, Tile) and isinstance(play.on, Tile)):
        raise TypeError('a Play takes tiles, such as Tile(12, 5) or Tile.parse("12-5")')
    if play.tile not in hand:
        return refusal("not_in_hand", tile=play.tile)
    if play.train != MEXICAN and play.train not in range(board.players):
        return refusal("no_such_train", train=play.train)
    train = board.train(play.train)
    ends = [end for end in train.ends if end.on == play.on]
    if not ends:
        return refusal("no_such_end", train=play.train, on=play.on)
    if ends[0].number not in play.tile:
        return refusal("does_not_fit", tile=play.tile, number=ends[0].number)
    if board.to_cover is not None:
        return refusal("must_cover", train=board.to_cover[0], double=board.to_cover[1])
    if not train.is_open_to(play.seat):
        return refusal("train_closed", train=play.train)
    if not any(end.usable_by(play.seat) for end in ends):
        return refusal("end_reserved", on=play.on, reserved_for=ends[0].reserved_for)
    example = allowed.legal[0]
    if allowed.duty is Duty.OWN_TRAIN and isinstance(example, Play):
        return refusal("own_train_first", fits=example.tile)
    return refusal("opening_same_train", train=board.turn.opening)
