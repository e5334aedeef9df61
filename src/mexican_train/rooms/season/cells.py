"""What a spreadsheet's cells mean: headings, dates and numbers, in all our languages at once.

A date or a number has a reading for each way of writing that it fits. The file's other cells, or else the
user, decide between them.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import Generic, Literal, NamedTuple, TypeVar, get_args

from ...game.typed import folded
from ...words import catalogue, languages
from ..pad.state import FIRST_YEAR, LAST_YEAR
from ..spreadsheet import as_text
from .state import Holder

Heading = Literal[
    "date",
    "name",
    "first_name",
    "surname",
    "total",
    "rounds",
    "round",
    "match",
    "place",
    "notes",
    "summary",
    "length",
]
DateOrder = Literal["day_first", "month_first"]
DecimalMark = Literal["point", "comma"]
Way = TypeVar("Way", bound=str)
Value = TypeVar("Value")

MAX_TOTAL = 10**6
_LONGEST_CELL = 80
_SERIAL_ZERO = date(1899, 12, 30)
_LOCALE_WITH: dict[DecimalMark, str] = {"point": "en", "comma": "pt"}
_TIME = re.compile(r"(?:(?<=\d)t|[ ,]+)\d{1,2}[:h]\d\d.*")
_SIGNS = str.maketrans("−–—", "---")
# The headings of our own results CSV.
_WRITTEN_AS: dict[Heading, str] = {
    "date": "csv.date",
    "name": "csv.player",
    "total": "csv.total",
    "rounds": "csv.rounds_played",
    "round": "csv.round",
    "match": "csv.match",
    "place": "csv.place",
    "notes": "csv.notes",
    "summary": "csv.rating",
    "length": "csv.rounds_in_total",
}


class Readings(Generic[Way, Value]):
    """Narrows down the way in which a file writes its dates, or its numbers."""

    def __init__(self, ways: tuple[Way, ...], chosen: Way | None) -> None:
        self.ways = [chosen] if chosen else [*ways]

    def learn(self, readings: Mapping[Way, Value]) -> None:
        self.ways = [way for way in self.ways if way in readings] or self.ways

    def of(self, readings: Mapping[Way, Value]) -> list[Value]:
        """More than one value means that the user must be asked."""
        return [*dict.fromkeys(readings[way] for way in self.ways if way in readings)]


class Meaning(NamedTuple):
    heading: Heading
    rank: int
    """Of two columns that could have one meaning, such as Total and Points, the lower rank has it."""


def heading_of(cell: str) -> Meaning | None:
    return _headings().get(_bare(cell))


def is_summary(cell: str) -> bool:
    """Whether it labels a row or a column of sums: "Total", "Average 2025"."""
    meaning = heading_of(re.sub(r"\b\d{4}\b", "", cell))
    return meaning is not None and meaning.heading in ("total", "summary")


def is_absent(cell: str) -> bool:
    """Whether it stands in place of a score, for someone who did not play."""
    return _bare(cell) in _listed("typed.absent") or not cell.translate(_SIGNS).strip("-./: ")


def without_guard(name: str) -> str:
    """Our CSV puts an apostrophe before a name that a spreadsheet would take for a formula."""
    return name[1:] if name.startswith("'") and as_text(name[1:]) == name else name


def holder_in(note: str) -> Holder:
    """Our CSV notes the seats that were nobody's."""
    holders: tuple[Holder, ...] = ("bot", "several")
    return next((it for it in holders if _bare(note) in _listed(f"season.seat.{it}")), "person")


def points_in(note: str) -> int | None:
    """Our CSV notes the points that were really scored, where they are not the total."""
    found = re.fullmatch(r"(\D+?)(-?[0-9]{1,9})", note)
    return int(found[2]) if found and _bare(found[1]) in _listed("csv.points_played") else None


@lru_cache(4096)
def number_readings(cell: str) -> dict[DecimalMark, int]:
    """Scores are whole, so 1.234 can only be over a thousand. But 12.000 may be twelve."""
    from babel.numbers import NumberFormatError, parse_decimal

    words = re.findall(r"[^\W\d]+\.?|[^a-z]+", folded(cell[:_LONGEST_CELL]).translate(_SIGNS))
    text = "".join(word for word in words if word.rstrip(".") not in _listed("typed.points")).strip()
    text = re.sub(r"(?<=\d)[ '’](?=\d{3}\b)", "", text.removeprefix("'"))
    text = re.sub(r"\((.+)\)|(.+)-$", r"-\1\2", text)
    readings: dict[DecimalMark, int] = {}
    if re.fullmatch(r"[+-]?[0-9][0-9.,]{0,20}(e\+?[0-9]{1,2})?", text):
        for mark, locale in _LOCALE_WITH.items():
            with suppress(NumberFormatError):
                value = parse_decimal(text.lstrip("+-"), locale, strict=True)
                if value == int(value) and value < MAX_TOTAL:
                    readings[mark] = -int(value) if text[0] == "-" else int(value)
    return readings


@lru_cache(4096)
def date_readings(cell: str, year: int | None) -> dict[DateOrder, date]:
    """`year` is for a date that has none."""
    text = _TIME.sub("", folded(cell[:_LONGEST_CELL]))
    if serial := re.fullmatch(r"([0-9]{5})([.,][0-9]+)?", text):
        text = (_SERIAL_ZERO + timedelta(int(serial[1]))).isoformat()
    text = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", text)
    months, fillers = _date_words()
    numbers, words = re.findall("[0-9]+", text), re.findall(r"[^\W0-9_]+", text)
    # In "mar 4 feb", the first word is a Spanish or French Tuesday.
    named = [months[word] for word in words if word in months][-1:] if len(numbers) < 3 else []
    if any(word not in fillers and not (named and word in months) for word in words):
        return {}
    year_first = bool(numbers) and len(numbers[0]) == 4
    if len(numbers) + len(named) == 3:
        written = int(numbers.pop(0 if year_first else -1))
        year = written if written > 99 else FIRST_YEAR + (written - FIRST_YEAR) % 100
    if len(numbers) + len(named) != 2 or year is None or not FIRST_YEAR <= year <= LAST_YEAR:
        return {}
    first, second = *named, *map(int, numbers)
    readings: dict[DateOrder, date] = {}
    for order in get_args(DateOrder):
        month, day = (first, second) if named or year_first or order == "month_first" else (second, first)
        with suppress(ValueError, OverflowError):
            readings[order] = date(year, month, day)
    return readings


def is_date(cell: str) -> bool:
    """With a year or without. 2000 has a 29 February."""
    return bool(date_readings(cell, 2000))


@lru_cache(4096)
def _bare(cell: str) -> str:
    """Without case, accents, spaces, punctuation, or a unit in brackets."""
    return re.sub(r"(?<=.)(\(.*?\)|\[.*?\])|\{.*?\}|[\W_]", "", folded(cell[:_LONGEST_CELL]))


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(_bare(word) for code in languages() for word in catalogue(code)[key].split(","))


@cache
def _headings() -> dict[str, Meaning]:
    meanings: dict[str, Meaning] = {}
    for texts in map(catalogue, languages()):
        for heading in get_args(Heading):
            ours = texts[_WRITTEN_AS[heading]] if heading in _WRITTEN_AS else ""
            for rank, word in enumerate([ours, *texts[f"typed.heading.{heading}"].split(",")]):
                if word:
                    meanings.setdefault(_bare(word), Meaning(heading, rank))
    return meanings


@cache
def _date_words() -> tuple[dict[str, int], set[str]]:
    """The months, and the words that add nothing to a date."""
    from babel import Locale

    months: dict[str, int] = {}
    fillers = {*_listed("typed.date_filler"), *_listed("typed.heading.date")}
    for locale in map(Locale, languages()):
        for width in ("wide", "abbreviated"):
            months |= {_bare(name): number for number, name in locale.months["format"][width].items()}
            for name in locale.days["format"][width].values():
                fillers.update(re.findall(r"\w+", folded(name)))
    return months, fillers
