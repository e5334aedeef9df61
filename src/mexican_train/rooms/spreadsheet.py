"""CSV that Excel and LibreOffice open rightly. On a score sheet, each total is the sum of its column."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

from ..game.errors import Phrase
from ..game.tiles import Tile
from ..words import catalogue, languages, locale_parts, words_for

# What a spreadsheet would take for a formula, a number or a date.
_NOT_PLAIN_TEXT = re.compile(r"""[\s=+\-@'"#$€£(.,\d＝＋－＠]|[^\W\d]{3,9}\.?[ /-]\d+$""")


class SheetRow(NamedTuple):
    round_index: int
    engine: Tile | None
    points: Sequence[int | None]
    notes: Sequence[Phrase] = ()


def score_sheet_csv(
    names: Sequence[str],
    rounds: Sequence[SheetRow],
    ranks: Sequence[int | None],
    locale: str,
    notes: Sequence[Phrase] = (),
) -> bytes:
    """`notes` are about the totals. A column for notes comes last, if there are any."""
    words = words_for(locale)
    totals = [sum(it.points[seat] or 0 for it in rounds) for seat in range(len(names))]
    rows: list[list[Any]] = [
        [words("csv.round"), words("csv.engine"), *map(as_text, names)],
        # The engine's number alone: "12-12" would become a date.
        *([it.round_index + 1, it.engine and it.engine.high, *it.points] for it in rounds),
        [words("csv.total"), "", *totals],
        [words("csv.place"), "", *ranks],
    ]
    remarks = [" ".join(map(words.say, said)) for said in (*(it.notes for it in rounds), notes, ())]
    if any(remarks):
        for row, remark in zip(rows, [words("csv.notes"), *remarks], strict=True):
            row.append(as_text(remark))
    return csv_file(rows, locale)


def csv_file(rows: Iterable[Sequence[Any]], locale: str) -> bytes:
    """Users' text must have been through `as_text`."""
    text = io.StringIO()
    separator = ";" if _has_decimal_comma(locale) else ","
    # Text is always quoted, because LibreOffice splits on commas and semicolons alike.
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Without the byte order mark, Excel reads UTF-8 as a legacy code page.
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    truth_values = [word for code in languages() for word in catalogue(code)["csv.truth_values"].split()]
    return f"'{name}" if _NOT_PLAIN_TEXT.match(name) or name.upper() in truth_values else name


def _has_decimal_comma(locale: str) -> bool:
    """A page ends its tag with `-x-comma` or `-x-point`: the browser knows, and may have no Babel to ask."""
    language, *others = locale_parts(locale)
    if others[-2:] in (["x", "comma"], ["x", "point"]):
        return others[-1] == "comma"
    from babel import Locale, UnknownLocaleError
    from babel.numbers import get_decimal_symbol

    # Where a language is not known in a region, the region decides.
    subtags = [*takewhile(lambda part: len(part) > 1, others)]
    for tag in ("_".join([language, *subtags]), *(f"und_{part}" for part in reversed(subtags)), language):
        with suppress(ValueError, UnknownLocaleError):
            known = Locale.parse(tag)
            if tag != language and len(subtags[-1]) == 2 and known.territory != subtags[-1].upper():
                continue
            return get_decimal_symbol(known) == ","
    return False
