"""A `View` as JSON, as a `cmd:` bot is sent it, and back again."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ..game.actions import Action, Play, TrainId, action_from_json, action_phrase, tile_from_json
from ..game.board import Board
from ..game.errors import InputError, MexicanTrainError, phrase, quoted
from ..game.rules import Rules
from ..game.tiles import Tile, in_hand_order
from ..game.turns import Options, advance, options
from ..game.view import View


def view_to_json(view: View) -> dict[str, Any]:
    # Imported here, since it loads Pydantic, which other runs need not wait for.
    from ..rooms.table.view import action_views, names, round_view

    played = round_view(view)
    history = [
        {**written, "lacked": sorted(event.lacked)} if event.lacked else written
        for written, event in zip(played["history"], view.history, strict=True)
    ]
    return {
        "legal": action_views(view.legal),
        "seat": view.seat,
        "hand": names(view.hand),
        "round": {**played, "history": history},
        "rules": view.rules.in_full(),
        "sheet": view.sheet,
        "totals": view.totals,
    }


def view_from_json(data: Mapping[str, Any] | str | bytes) -> View:
    """The `View` of a seat in a round in play, from what a table or a `cmd:` bot is sent, parsed or not.

    The position is rebuilt from the history. If the rest of the message disagrees, this raises `InputError`.
    """
    with _reading("JSON"):
        message = json.loads(data) if isinstance(data, str | bytes) else data
    with _reading("round"):
        played = {**message["round"]}
    with _reading("history"):
        actions = [action_from_json(event) for event in played["history"]]
    with _reading("trains"):
        shown = [
            (train["owner"], tile_from_json(laid["tile"]), tile_from_json(laid["on"]))
            for train in played["trains"]
            for laid in train["tiles"]
        ]
    _check_plays(actions, shown)
    board = _as_dealt(message)
    for number, action in enumerate(actions, 1):
        if (allowed := _options_behind(board, action)) is None:
            raise _bad_action("error.view.illegal", number, action)
        board = advance(board, allowed, action)
    _check_markers(board, played["trains"])
    _check_sizes(board, played)
    view = _with_hand(message, board)
    _check_legal(view, message)
    return view


def _as_dealt(message: Mapping[str, Any]) -> Board:
    played = message["round"]
    with _reading("searched"):
        searched = tuple(map(operator.index, played["searched"]))
    with _reading("rules"):
        rules = Rules(**message["rules"]).for_players(len(searched))
    with _reading("starter"):
        starter = range(len(searched)).index(played["starter"])
    with _reading("index"):
        index = range(rules.round_count).index(played["index"])
    with _reading("engine"):
        engine = tile_from_json(played["engine"])
    sizes = [rules.hand_size(len(searched)) + drawn for drawn in searched]
    sizes[starter] -= rules.engine != "set-aside"
    return Board.dealt(
        rules, index, engine, starter, searched, tuple(sizes), len(rules.tiles) - 1 - sum(sizes)
    )


def _options_behind(board: Board, action: Action) -> Options | None:
    """The duty under which a player acted, which is the same for every hand that allows the action."""
    if action.seat != board.turn.seat:
        return None
    if isinstance(action, Play):
        hands = [] if action.tile in board.laid() else [[action.tile]]
    else:
        hands = [[tile] for tile in board.rules.tiles] if board.hand_sizes[action.seat] else [[]]
    return next((allowed for hand in hands if action in (allowed := options(board, hand)).legal), None)


def _check_plays(actions: Sequence[Action], shown: Sequence[tuple[TrainId, Tile, Tile]]) -> None:
    """The history's plays are the trains' tiles, no more and no fewer."""
    unexplained = [*shown]
    for number, action in enumerate(actions, 1):
        if isinstance(action, Play):
            if (laid := (action.train, action.tile, action.on)) not in unexplained:
                raise _bad_action("error.view.not_on_train", number, action)
            unexplained.remove(laid)
    if unexplained:
        raise _bad_view("error.view.not_in_history", tile=str(unexplained[0][1]))


def _check_markers(board: Board, trains: Sequence[Mapping[str, Any]]) -> None:
    with _reading("trains"):
        marked = {train["owner"]: train["marked"] for train in trains}
        for train in board.trains:
            if train.marked != marked[train.owner]:
                raise _bad_view("error.view.marker", train=train.owner, count=len(board.history))


def _check_sizes(board: Board, played: Mapping[str, Any]) -> None:
    with _reading("hand_sizes"):
        sizes = tuple(played["hand_sizes"])
    if (sizes, played.get("yard")) != (board.hand_sizes, board.yard_size):
        hands, count = [*board.hand_sizes], len(board.history)
        raise _bad_view("error.view.sizes", hands=str(hands), yard=board.yard_size, count=count)


def _with_hand(message: Mapping[str, Any], board: Board) -> View:
    with _reading("hand"):
        hand = in_hand_order(map(tile_from_json, message["hand"]))
    with _reading("seat"):
        seat = range(board.players).index(message["seat"])
    for number, event in enumerate(board.history, 1):
        if isinstance(event.action, Play) and event.action.tile in hand:
            raise _bad_action("error.view.still_in_hand", number, event.action)
    possible = {*hand} & {*board.rules.tiles} - {board.engine}
    if not len(possible) == len(hand) == board.hand_sizes[seat]:
        raise _bad_view("error.view.hand", count=board.hand_sizes[seat])
    return View(seat, hand, board, _sheet(message, board))


def _sheet(message: Mapping[str, Any], board: Board) -> tuple[tuple[int, ...], ...]:
    with _reading("sheet"):
        sheet = tuple(tuple(map(operator.index, scores)) for scores in message["sheet"])
    if [len(scores) for scores in sheet] != [board.players] * board.round_index:
        raise _bad_view("error.view.sheet", count=board.round_index)
    return sheet


def _check_legal(view: View, message: Mapping[str, Any]) -> None:
    with _reading("legal"):
        listed = [action_from_json(action) for action in message["legal"]]
    for key, these, others in (
        ("error.view.not_legal", listed, view.legal),
        ("error.view.not_listed", view.legal, listed),
    ):
        if odd := [action for action in these if action not in others]:
            action, count = action_phrase(odd[0]), len(view.history)
            raise _bad_view(key, action=action, count=count)


@contextmanager
def _reading(field: str) -> Iterator[None]:
    try:
        yield
    except (MexicanTrainError, LookupError, TypeError, ValueError, RecursionError) as error:
        if isinstance(error, InputError) and error.code == "unreadable_view":
            raise
        cause = error.phrase if isinstance(error, MexicanTrainError) else quoted(str(error), 100)
        raise _bad_view("error.view.field", field=field, cause=cause) from None


def _bad_action(key: str, number: int, action: Action) -> InputError:
    why = phrase(key, number=number, action=action_phrase(action))
    return InputError("unreadable_view", phrase("error.unreadable_view", why=why), action=number)


def _bad_view(key: str, /, **values: Any) -> InputError:
    return InputError("unreadable_view", phrase("error.unreadable_view", why=phrase(key, **values)))
