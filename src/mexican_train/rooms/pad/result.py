"""A pad's result: the ranking when some players have missed rounds, and the score sheet as CSV."""

from dataclasses import replace

from ...game import scoring
from ...game.errors import Phrase, phrase
from ..errors import Conflict
from ..spreadsheet import SheetRow, score_sheet_csv
from .state import ABSENT, Pad, scores_in


def totals(pad: Pad) -> tuple[int, ...]:
    return scoring.totals(pad.sheet, len(pad.names))


def ranks(pad: Pad) -> tuple[int | None, ...]:
    """Each seat's place among those who have one."""
    ranked = [seat for seat in range(len(pad.names)) if _is_ranked(pad, seat)]
    pips = [[row[seat] or 0 for seat in ranked] for row in map(pad.pips, pad.counted)]
    bonuses = [[row[seat] for seat in ranked] for row in map(pad.bonuses, pad.counted)]
    places = dict(zip(ranked, scoring.ranks(pips, len(ranked), pad.rules, bonuses), strict=True))
    return tuple(places.get(seat) for seat in range(len(pad.names)))


def winners(pad: Pad) -> tuple[int, ...]:
    if not (pad.finished and pad.counted):
        return ()
    return tuple(seat for seat, rank in enumerate(ranks(pad)) if rank == 1)


def explanations(pad: Pad) -> list[Phrase]:
    """How the rounds that each seat missed were counted."""
    return [_explanation(pad, seat) for seat in range(len(pad.names)) if _missed_rounds(pad, seat)]


def guard_winners(before: Pad, after: Pad, may_overturn: tuple[int, ...]) -> Pad:
    """Announced winners change only by a command that names them. Every screen then shows the change."""
    announced, now = winners(before), winners(after)
    if not announced or now == announced:
        return after
    if may_overturn != announced:
        old, new = ([after.names[seat] for seat in seats] for seats in (announced, now))
        said = phrase("error.winner_announced", old=old, new=new)
        reason = said if now else phrase("pad.would_reopen", old=old)
        raise Conflict("winner_announced", reason, winners=list(announced))
    carrying_on = before.ended_early and not after.ended_early
    return replace(after, announced=() if carrying_on else announced)


def _missed_rounds(pad: Pad, seat: int) -> list[int]:
    return [index for index in pad.counted if pad.entries[index][seat] == ABSENT]


def _is_ranked(pad: Pad, seat: int) -> bool:
    missed = _missed_rounds(pad, seat)
    return not missed or (pad.missed != "unranked" and len(missed) < len(pad.counted))


def _explanation(pad: Pad, seat: int) -> Phrase:
    missed = _missed_rounds(pad, seat)
    if len(missed) == len(pad.counted):
        return phrase("pad.has_not_played", name=pad.names[seat])
    points = sum(pad.points(index)[seat] or 0 for index in missed)
    return phrase(f"pad.counted.{pad.missed}", name=pad.names[seat], count=len(missed), points=points)


def pad_csv(pad: Pad, locale: str) -> bytes:
    shown = [index for index, row in enumerate(pad.entries) if scores_in(row) or index in pad.skipped]
    rows = [row for index in shown for row in (_sheet_row(pad, index), _bonus_row(pad, index)) if row]
    about = [phrase("csv.about", text=text) for text in (pad.title, pad.date) if text]
    return score_sheet_csv(pad.names, rows, ranks(pad), locale, [*about, *explanations(pad)])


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
