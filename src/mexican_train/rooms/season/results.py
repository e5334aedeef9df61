"""What a season copies from a table or a pad."""

from collections.abc import Sequence
from dataclasses import replace

from ...game import scoring
from ..pad import result
from ..pad.state import Pad
from ..table import history
from ..table.state import PlayerKind, Table
from .state import Access, Game, Holder, Score

COPY_VERSION = 2
"""Raised when the same game would give another result, so that seasons copy theirs again."""


def copied(game: Game, source: Table | Pad) -> Game:
    access = _access(game, source)
    if access == "shut":
        return replace(game, access=access, finished=False, rounds=0, scores=())
    finished, sheet = source.finished, source.sheet
    sheet = sheet if finished else ()
    scores = _of_pad(source, sheet) if isinstance(source, Pad) else _of_table(source, sheet)
    return replace(game, access=access, finished=finished, rounds=len(sheet), scores=tuple(scores))


def _access(game: Game, source: Table | Pad) -> Access:
    if isinstance(source, Pad) or not source.knock:
        return "open"
    let_in = game.access == "private" or any(seat.id == game.added_by for seat in source.seats)
    return "private" if let_in else "shut"


def _of_pad(pad: Pad, sheet: scoring.Sheet) -> list[Score]:
    if not sheet:
        return [*map(Score, pad.names)]
    rows, totals = [pad.entries[index] for index in pad.counted], scoring.totals(sheet, len(pad.names))
    played = [[it.score for it in column if it and not it.absent] for column in zip(*rows, strict=True)]
    return [
        _score(name, "person", place, totals[seat], played[seat])
        for seat, (name, place) in enumerate(zip(pad.names, result.ranks(pad), strict=True))
    ]


def _of_table(table: Table, sheet: scoring.Sheet) -> list[Score]:
    if not sheet:
        return [Score(seat.name, _holder(history.kind_of(seat))) for seat in table.seats]
    places, scores = scoring.ranks(sheet, len(table.seats), table.rules), []
    for seat, place, column in zip(table.seats, places, zip(*sheet, strict=True), strict=True):
        credited = history.credited(seat, len(sheet))
        # A seat that is nobody's bears the name of the last person who had it.
        player = credited if credited and credited.kind != "bot_for" else history.Player(seat.name, "person")
        own = [column[index] for index in history.whole_rounds(seat, len(sheet)).get(player, ())]
        scores.append(_score(player.name, _holder(credited and credited.kind), place, sum(column), own))
    return scores


def _holder(kind: PlayerKind | None) -> Holder:
    if kind == "person":
        return "person"
    return "bot" if kind in ("bot", "program") else "several"


def _score(name: str, holder: Holder, place: int | None, total: int, played: Sequence[int]) -> Score:
    return Score(
        name, holder, place, total, len(played), sum(played), played.count(0), max(played, default=0)
    )
