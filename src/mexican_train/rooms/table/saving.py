"""A table as it is stored: one row for its state, and one for each round."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from ...bots import built_in_name
from ...game import record
from ...game.actions import action_from_json, tile_from_json
from ...game.errors import MexicanTrainError
from ...game.match import Match
from ...game.round import Round
from . import slow
from .state import Table

ROUNDS_IN_MEMORY = 2
_TABLE = TypeAdapter(Table)


def to_rows(table: Table, before: Table | None) -> tuple[str, dict[int, str]]:
    """The table's state, and the rounds that have changed since `before`."""
    unchanged = before.rounds if before else ()
    rounds = {
        played.board.round_index: to_json(record.round_to_json(played)).decode()
        for played in table.rounds
        if not any(played is old for old in unchanged)
    }
    return write_table(replace(table, turn_when_saved=table.turn, wake_at=slow.wake_at(table))), rounds


def write_table(table: Table) -> str:
    return _TABLE.dump_json(table).decode()


def without_rounds(state: str) -> Table:
    return _TABLE.validate_json(state)


def from_rows(state: str, rounds: Mapping[int, str]) -> Table:
    """Rebuild a table by replaying its latest rounds. Damage raises some `Exception`."""
    table = without_rounds(state)
    replayed = tuple(_replayed(table, index, json.loads(text)) for index, text in rounds.items())
    scores = [played.scores for played in replayed if played.over]
    first = min(rounds, default=0)
    if list(table.sheet[first:]) != scores or bool(replayed) != (table.moved_at > 0):
        raise ValueError("the saved rounds disagree with the score sheet")
    return replace(table, rounds=replayed)


def record_json(table: Table, rounds: Mapping[int, str]) -> dict[str, Any]:
    """The record of the finished rounds. The round in play would give every hand away."""
    bots = [seat.bot and built_in_name(seat.bot) for seat in table.seats]
    heading = record.to_json(Match.new([seat.name for seat in table.seats], table.rules, bots))
    return {**heading, "rounds": [json.loads(rounds[index]) for index in range(len(table.sheet))]}


def finished_round(table: Table, index: int, text: str | None) -> Round | None:
    """None unless its row still replays to the scores on the sheet."""
    try:
        saved = json.loads(text or "")
        played = _replayed(table, index, saved)
        return played if played.scores == table.sheet[index] == tuple(saved["scores"]) else None
    except (MexicanTrainError, ValueError, LookupError, TypeError):
        return None


def is_whole(table: Table, index: int, text: str | None) -> bool:
    return finished_round(table, index, text) is not None


def damaged_rounds(table: Table, rounds: Mapping[int, str]) -> list[int]:
    """Loading a table replays only its latest rounds, so damage to the others goes unseen until this."""
    return [index for index in range(len(table.sheet)) if not is_whole(table, index, rounds.get(index))]


def is_intact(state: str, rounds: Mapping[int, str]) -> bool:
    """Whether every round replays, including the one in play."""
    try:
        table = from_rows(state, dict([*rounds.items()][-1:]))
    except (MexicanTrainError, ValueError, LookupError, TypeError):
        return False
    return not damaged_rounds(table, rounds)


def _replayed(table: Table, index: int, saved: dict[str, Any]) -> Round:
    played = Round.deal(table.rules, len(table.seats), index, [*map(tile_from_json, saved["shuffle"])])
    for action in saved["actions"]:
        played = played.apply(action_from_json(action))
    return played
