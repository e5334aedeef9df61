"""A `View` as JSON, in the shape that docs/api.md gives a table's view, and back again."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..game.actions import Action, Draw, Play, action_from_json, tile_from_json
from ..game.board import Board
from ..game.errors import InputError
from ..game.rules import Rules
from ..game.turns import Options, advance, options
from ..game.view import View


def view_to_json(view: View) -> dict[str, Any]:
    """What a `cmd:` bot is sent."""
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


def view_from_json(data: Mapping[str, Any]) -> View:
    """The `View` of a seat in a round that is being played, from what a table or a `cmd:` bot is sent."""
    played = data["round"]
    actions = [action_from_json(event) for event in played["history"]]
    sizes, yard = [*played["hand_sizes"]], played["yard"]
    for action in actions:
        sizes[action.seat] += isinstance(action, Play) - isinstance(action, Draw)
        yard += isinstance(action, Draw)
    deal = Rules(**data["rules"]), played["index"], tile_from_json(played["engine"]), played["starter"]
    board = Board.dealt(*deal, tuple(played["searched"]), tuple(sizes), yard)
    for action in actions:
        board = advance(board, _options_behind(board, action), action)
    return View(
        data["seat"], tuple(map(tile_from_json, data["hand"])), board, tuple(map(tuple, data["sheet"]))
    )


def _options_behind(board: Board, action: Action) -> Options:
    """The duty under which a player acted, which is the same for every hand that allows the action."""
    if isinstance(action, Play):
        hands = [[action.tile]]
    else:
        hands = [[tile] for tile in board.rules.tiles] if board.hand_sizes[action.seat] else [[]]
    for hand in hands:
        if action in (allowed := options(board, hand)).legal:
            return allowed
    raise InputError("unreadable_view")
