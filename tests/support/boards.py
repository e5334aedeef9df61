"""Real positions for the board's layout, as JSON: `python -m tests.support.boards`."""

import json
import sys
from collections.abc import Iterator
from itertools import cycle
from typing import Any

from mexican_train import Play, Rules, Tile
from mexican_train.bots.solver import best_train
from mexican_train.game.rules import PRESETS
from mexican_train.game.trains import OpenEnd, Train
from mexican_train.rooms.table.view import train_view
from tests.support.positions import positions

MIXES: list[dict[str, Any]] = [
    *PRESETS.values(),
    {"doubles": "spur", "draw": "until", "choice": "free"},
    {"doubles": "plain", "engine": "highest", "own_only": "until-started", "out_on_double": "no"},
    {"set": 6, "opening": "starter"},
    {"set": 9, "finish": "lap"},
    {"set": 15, "draw": "one"},
]


def rounds(players: int, seed: int, rules: Rules, bot: str = "planner") -> Iterator[dict[str, Any]]:
    """Each round of a match, with its trains after every tile."""
    steps: list[list[Any]] = []
    for match in positions(players, seed, rules, bot):
        board = match.round.board
        if len(board.laid()) > len(steps):
            steps.append([train_view(train) for train in board.trains])
        if match.turn is None:
            name = f"{players} seats, seed {seed}, round {len(match.rounds)}, {rules}"
            yield {"name": name, "tiles": len(rules.tiles), "steps": steps}
            steps = []


def of_every_kind() -> Iterator[dict[str, Any]]:
    seats = cycle((4, 8, 10, 2, 6, 3, 7))
    for seed, mix in enumerate(MIXES):
        for bot in ("planner", "greedy", "planner"):
            yield from rounds(next(seats), seed, Rules(**mix, rounds=1), bot)


def whole_set(doubles: str) -> Any:
    """The longest train that there can be."""
    rules, engine = Rules(doubles=doubles), Tile(12, 12)
    plan = best_train([tile for tile in rules.tiles if tile != engine], [12], forks=doubles == "fork")
    train = Train(0, (OpenEnd(engine, 12),))
    for step in plan.plays:
        train = train.extended(Play(0, step.tile, 0, step.on), rules)
    return train_view(train)


if __name__ == "__main__":
    json.dump({"rounds": [*of_every_kind()], "longest": [whole_set("fork"), whole_set("cover")]}, sys.stdout)
