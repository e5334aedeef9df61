"""A pad in memory, and the view that its screens are sent."""

import asyncio
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NotRequired

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from ...game.scoring import tile_score
from ..errors import PhraseView, UnknownToken
from ..room import Room
from ..views import RulesView
from . import result
from .roster import can_remove_last
from .scores import can_undo
from .state import Correction, Entry, Missed, Pad


class EntryView(TypedDict):
    score: int
    out: bool
    tiles: tuple[str, ...]
    absent: NotRequired[bool]
    bonus: NotRequired[int]


class CorrectionView(TypedDict):
    round: int
    seat: int
    before: EntryView
    after: EntryView | None
    undone: bool
    can_undo: bool


class OfferView(TypedDict):
    round: int
    seat: int
    entry: EntryView


class PadView(TypedDict):
    code: str
    version: int
    title: str
    date: str
    """As 2026-03-31. If it is empty, the date is that of `created`."""
    created: int
    out_bonus: int
    rematch: str | None
    night: str | None
    """The code of its club night."""
    finished: bool
    ended_early: bool
    can_write: bool
    can_remove_last: bool
    names: tuple[str, ...]
    rules: RulesView
    engines: list[str | None]
    deals: list[int]
    starters: list[int | None]
    """Who starts each round, or None where the tiles decide."""
    tile_scores: dict[str, int]
    entries: list[list[EntryView | None]]
    points: list[tuple[int | None, ...]]
    """For every round, what the sheet shows: the scores, and what a missed round counts as."""
    bonuses: list[tuple[int, ...]]
    """The part of `points` that is no pips: each score's own bonus or penalty, and `out_bonus`."""
    corrections: list[CorrectionView]
    offers: list[OfferView]
    skipped: tuple[int, ...]
    missed: Missed
    counted: tuple[int, ...]
    """The round of each row of `sheet`."""
    sheet: tuple[tuple[int, ...], ...]
    totals: tuple[int, ...]
    ranks: tuple[int | None, ...]
    winners: tuple[int, ...]
    former_winners: tuple[int, ...]
    explanations: list[PhraseView]


def pad_view(pad: Pad, code: str, key: str | None, created: int = 0, night: str | None = None) -> PadView:
    rounds, winners = range(len(pad.entries)), result.winners(pad)
    return {
        "code": code,
        "version": pad.version,
        "title": pad.title,
        "date": pad.date,
        "created": created,
        "out_bonus": pad.out_bonus,
        "rematch": pad.rematch,
        "night": night,
        "finished": pad.finished,
        "ended_early": pad.ended_early,
        "can_write": key in pad.keys,
        "can_remove_last": can_remove_last(pad),
        "names": pad.names,
        "rules": pad.rules.in_full(),
        "engines": [engine and str(engine) for engine in map(pad.rules.engine_of, rounds)],
        "deals": [*map(pad.deal, rounds)],
        "starters": pad.starters(),
        "tile_scores": {str(tile): tile_score(tile, pad.rules) for tile in pad.rules.tiles},
        "entries": [[_entry(entry) if entry else None for entry in row] for row in pad.entries],
        "points": [*map(pad.points, rounds)],
        "bonuses": [*map(pad.bonuses, rounds)],
        "corrections": [_correction(pad, correction) for correction in pad.corrections],
        "offers": [{"round": it.round, "seat": it.seat, "entry": _entry(it.entry)} for it in pad.offers],
        "skipped": pad.skipped,
        "missed": pad.missed,
        "counted": pad.counted,
        "sheet": pad.sheet,
        "totals": result.totals(pad),
        "ranks": result.ranks(pad),
        "winners": winners,
        "former_winners": pad.announced if winners and winners != pad.announced else (),
        "explanations": result.explanations(pad),
    }


def _entry(entry: Entry) -> EntryView:
    view: EntryView = {"score": entry.score, "out": entry.out, "tiles": entry.tiles}
    if entry.bonus:
        view["bonus"] = entry.bonus
    return {**view, "absent": True} if entry.absent else view


def _correction(pad: Pad, correction: Correction) -> CorrectionView:
    return {
        "round": correction.round,
        "seat": correction.seat,
        "before": _entry(correction.before),
        "after": _entry(correction.after) if correction.after else None,
        "undone": correction.undone,
        "can_undo": can_undo(pad, correction),
    }


_PAD = TypeAdapter(Pad)


def read_pad(state: str) -> Pad:
    return _PAD.validate_json(state)


def write_pad(pad: Pad) -> str:
    return _PAD.dump_json(pad).decode()


class PadRoom(Room[Pad]):
    kind = "pad"

    read = staticmethod(read_pad)

    def knows(self, key: str) -> bool:
        return key in self.state.keys

    async def as_scorekeeper(self, key: str | None, command: Callable[[Pad], Pad], command_id: str) -> int:
        if not (key and self.knows(key)):
            raise UnknownToken("wrong_token")
        return await self.change(command, command_id)

    def view(self, key: str | None) -> PadView:
        return pad_view(self.state, self.code, key, self._created, self.state.night and self._night_code)

    @cached_property
    def rematch_lock(self) -> asyncio.Lock:
        return asyncio.Lock()

    @cached_property
    def _created(self) -> int:
        saved = self.services.store.game(self.code)
        return (saved.created or saved.updated) if saved else 0

    @cached_property
    def _night_code(self) -> str | None:
        night = self.state.night or ""
        return self.services.store.codes_by_id([night]).get(night)

    def _rows(self, state: Pad, before: Pad | None) -> tuple[str, Mapping[int, str]]:
        return write_pad(state), {}
