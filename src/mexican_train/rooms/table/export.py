"""A table's score sheet for a spreadsheet, with notes on who played and how the match changed."""

from collections.abc import Iterator

from ...game import scoring
from ...game.errors import Phrase, phrase
from ...words import Words
from ..spreadsheet import Line, score_sheet_csv, words_for
from . import history, projection
from .state import PlayerKind, Table


def sheet_csv(table: Table, locale: str) -> bytes:
    words, played = words_for(locale), len(table.sheet)
    titles = [" + ".join(_label(words, *it) for it in history.title(seat, played)) for seat in table.seats]
    lines = [
        Line(index, engine, table.sheet[index], [*_who_played(table, titles, index, words)])
        for index, engine in enumerate(projection.engines(table))
    ]
    ranks = scoring.ranks(table.sheet, len(table.seats), table.rules)
    return score_sheet_csv(titles, lines, ranks, locale, [*_changes(table)])


def _who_played(table: Table, titles: list[str], index: int, words: Words) -> Iterator[Phrase]:
    """Wherever it was not simply the one whom the column names."""
    for seat, title in zip(table.seats, titles, strict=True):
        spells = [spell for spell in history.spells(seat, len(table.sheet)) if index in spell.rounds]
        names = [*dict.fromkeys(_label(words, spell.name, spell.kind) for spell in spells)]
        if names != [title] and all(spell.known for spell in spells):
            yield phrase("csv.played_by", seat=title, names=names)
        for spell in spells:
            if index in spell.stood_in:
                yield phrase("csv.stood_in", name=spell.name)


def _changes(table: Table) -> Iterator[Phrase]:
    for it in table.length_changes:
        yield phrase("history.length", name=it.by, was=it.was, rounds=it.rounds, played=it.after)
    if table.ended_early:
        yield phrase("match.ended_early", count=len(table.sheet))


def _label(words: Words, name: str, kind: PlayerKind) -> str:
    return words("history.bot_for", name=name) if kind == "bot_for" else name
