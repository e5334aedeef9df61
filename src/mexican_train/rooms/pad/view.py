"""A pad as its screens see it, and as CSV."""

from typing import NotRequired

from typing_extensions import TypedDict

from ...game.errors import Phrase, phrase
from ...game.scoring import tile_score
from ..errors import PhraseView
from ..spreadsheet import SheetRow, score_sheet_csv
from ..views import RulesView
from .scores import can_undo
from .state import ABSENT, Correction, Entry, Missed, Pad, scores_in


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
    rounds, winners = range(len(pad.entries)), pad.winners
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
        "can_remove_last": pad.can_remove_last,
        "names": pad.names,
        "rules": pad.rules.in_full(),
        "engines": [engine and str(engine) for engine in map(pad.rules.engine_of, rounds)],
        "deals": [*map(pad.tiles_dealt, rounds)],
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
        "totals": pad.totals,
        "ranks": pad.ranks,
        "winners": winners,
        "former_winners": pad.announced if winners and winners != pad.announced else (),
        "explanations": _explanations(pad),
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


def _explanations(pad: Pad) -> list[Phrase]:
    """How the rounds that each seat missed were counted."""
    return [_explanation(pad, seat) for seat in range(len(pad.names)) if pad.missed_rounds(seat)]


def _explanation(pad: Pad, seat: int) -> Phrase:
    missed = pad.missed_rounds(seat)
    if len(missed) == len(pad.counted):
        return phrase("pad.has_not_played", name=pad.names[seat])
    points = sum(pad.points(index)[seat] or 0 for index in missed)
    return phrase(f"pad.counted.{pad.missed}", name=pad.names[seat], count=len(missed), points=points)


def pad_csv(pad: Pad, locale: str) -> bytes:
    shown = [index for index, row in enumerate(pad.entries) if scores_in(row) or index in pad.skipped]
    rows = [row for index in shown for row in (_sheet_row(pad, index), _bonus_row(pad, index)) if row]
    about = [phrase("csv.about", text=text) for text in (pad.title, pad.date) if text]
    return score_sheet_csv(pad.names, rows, pad.ranks, locale, [*about, *_explanations(pad)])


def _bonus_row(pad: Pad, index: int) -> SheetRow | None:
    """A row of their own keeps them apart from the pips, and each total the sum of its column."""
    if index not in pad.counted or not any(pad.bonuses(index)):
        return None
    return SheetRow(index, None, [bonus or None for bonus in pad.bonuses(index)], [phrase("csv.bonuses")])


def _sheet_row(pad: Pad, index: int) -> SheetRow:
    points, blank = pad.points(index), [None] * len(pad.names)
    if index in pad.skipped:
        return SheetRow(index, pad.rules.engine_of(index), blank, [phrase("csv.skipped")])
    if index not in pad.counted:
        scores = [
            f"{name} {score}" for name, score in zip(pad.names, points, strict=True) if score is not None
        ]
        return SheetRow(index, pad.rules.engine_of(index), blank, [phrase("csv.not_counted", scores=scores)])
    absent = [name for name, entry in zip(pad.names, pad.entries[index], strict=True) if entry == ABSENT]
    notes = [phrase(f"csv.missed.{pad.missed}", names=absent)] if absent else []
    return SheetRow(index, pad.rules.engine_of(index), pad.pips(index), notes)
