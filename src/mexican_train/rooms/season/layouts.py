"""Finds the results in a spreadsheet, which has a row for each result, for each person, or for each night."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from enum import IntEnum
from typing import NamedTuple, get_args

from ...game.errors import Phrase, phrase
from ..errors import Invalid
from ..names import clean_name, spelling
from . import cells
from .cells import DateOrder, DecimalMark, Heading, Readings
from .history import PaperGame, ranked
from .state import MAX_RESULTS, MAX_ROUNDS, MAX_SEATS, Score
from .workbook import HEADING_ROWS, Row, read_sheets

MAX_NAMED = 10
"""Of the bad rows in a refusal, and of the rows and columns that were left out."""
_NEEDED: tuple[Heading, ...] = ("date", "name", "total")


class Choices(NamedTuple):
    """What a file may not say itself."""

    rounds: int
    name_length: int
    dates: DateOrder | None = None
    decimal: DecimalMark | None = None
    year: int | None = None


class Found(NamedTuple):
    games: list[PaperGame]
    left_out: list[Phrase]


class Layout(IntEnum):
    """Of the rows that could be the headings, the one with the highest layout is."""

    NONE = 0
    INCOMPLETE = 1
    PEOPLE_WITHOUT_HEADING = 2
    NIGHTS = 3
    PEOPLE = 4
    RESULTS = 5


class Result(NamedTuple):
    """One person's result, as it is written."""

    row: Row
    date_row: Row
    date: str
    name: str
    total: str
    rounds: str = ""
    match: str = ""
    place: str = ""
    notes: str = ""
    length: str = ""
    """The game's rounds, where nobody played them all."""


def read_results(data: bytes, choices: Choices) -> Found:
    sheets = read_sheets(data, lambda rows: _find_headings(rows)[0])
    results: list[Result] = []
    left_out: list[Phrase] = []
    for rows in filter(None, sheets):
        layout, start = _find_headings(rows)
        if layout <= Layout.INCOMPLETE:
            left_out.append(phrase("import.sheet", sheet=rows[0].sheet))
            continue
        for result in _Table(rows[start], rows[start + 1 :], left_out).results(layout):
            results.append(result)
            if len(results) > MAX_RESULTS:
                raise Invalid("too_many_results", most=MAX_RESULTS)
    if not results:
        raise _why_empty(sheets)
    if others := len(left_out[MAX_NAMED:]):
        left_out[MAX_NAMED:] = [phrase("season.others", count=others)]
    return Found(_Reader(results, choices).games(), left_out)


# Finding the headings.


def _find_headings(rows: Sequence[Row]) -> tuple[Layout, int]:
    layouts = [*map(_layout_under, rows[:HEADING_ROWS])] or [Layout.NONE]
    return max(layouts), layouts.index(max(layouts))


def _layout_under(row: Row) -> Layout:
    found = {meaning.heading for meaning in map(cells.heading_of, row.cells) if meaning}
    found |= {"name"} if "first_name" in found else set()
    dates = [column for column, cell in enumerate(row.cells) if cells.is_date(cell)]
    others = [cell for cell in row.cells if cell and not cells.heading_of(cell) and not cells.is_date(cell)]
    if found.issuperset(_NEEDED):
        return Layout.RESULTS
    if dates and "name" in found:
        return Layout.PEOPLE
    if "date" in found and "name" not in found and len(others) > 1 and not dates:
        return Layout.NIGHTS
    if dates and dates[0] > 0 and (len(dates) > 1 or not any(row.cells[: dates[0]])):
        return Layout.PEOPLE_WITHOUT_HEADING
    return Layout.INCOMPLETE if len(found.intersection(_NEEDED)) > 1 else Layout.NONE


def _why_empty(sheets: list[list[Row]]) -> Invalid:
    layout, start, rows = max(
        ((*_find_headings(rows), rows) for rows in sheets), key=lambda it: it[0], default=(Layout.NONE, 0, [])
    )
    if layout == Layout.INCOMPLETE:
        missing = next(it for it in _NEEDED if it not in _columns(rows[start]))
        return rows[start].refusal(phrase(f"import.no_column.{missing}"))
    return Invalid("no_headings" if layout == Layout.NONE else "no_results")


def _columns(headings: Row) -> dict[Heading, int]:
    best: dict[Heading, tuple[int, int]] = {}
    for column, cell in enumerate(headings.cells):
        if meaning := cells.heading_of(cell):
            rank, _ = best.get(meaning.heading, (None, None))
            if rank == meaning.rank and meaning.heading in _NEEDED[:2]:
                raise headings.refusal(phrase("import.column_twice", text=cell[:40]))
            if rank is None or meaning.rank < rank:
                best[meaning.heading] = meaning.rank, column
    columns = {heading: column for heading, (_, column) in best.items()}
    if "first_name" in columns:
        # Beside a first name, "Name" is the surname.
        if "name" in columns:
            columns.setdefault("surname", columns["name"])
        columns["name"] = columns.pop("first_name")
    return columns


# The three layouts.


class _Table:
    """The rows under some headings. Those that hold no result, and unread columns, go in `left_out`."""

    def __init__(self, headings: Row, rows: Sequence[Row], left_out: list[Phrase]) -> None:
        self._headings, self._columns, self._left_out = headings, _columns(headings), left_out
        self._rows = [row for row in rows if row.cells != headings.cells]

    def results(self, layout: Layout) -> Iterator[Result]:
        if layout == Layout.RESULTS:
            return self._by_result()
        return self._by_night() if layout == Layout.NIGHTS else self._by_person()

    def _by_result(self) -> Iterator[Result]:
        dates = [it for row in self._rows if cells.is_date(it := self._cell(row, "date"))]
        totals = [row for row in self._rows if cells.number_readings(self._cell(row, "total"))]
        # Some write a night's date only once, above or beside its first name.
        written_once = len({*dates}) == len(dates) <= len(totals) / 2
        dated, last = None, totals[-1].number if totals else 0
        for row in self._rows:
            day, name, total = self._cell(row, "date"), self._name(row), self._cell(row, "total")
            if cells.is_date(day):
                dated = row
            if self._is_remark(row, last) or (total and cells.is_absent(total)):
                self._leave_out(row)
            elif name or (day and total) or (cells.number_readings(total) and row.number < last):
                # A stray comma, as in 1,234, moves the rest of a row past the last heading.
                if cells.number_readings(stray := row.at(len(self._headings.cells))):
                    raise row.refusal(phrase("import.no_heading_above", text=stray[:40]))
                source = dated if dated and written_once and not day else row
                optional: tuple[Heading, ...] = ("rounds", "match", "place", "notes", "length")
                more = (self._cell(row, it) for it in optional)
                yield Result(row, source, self._cell(source, "date"), name, total, *more)
                if "round" in self._columns and "rounds" not in self._columns:
                    raise self._headings.refusal(phrase("import.single_rounds"))
            elif row is not dated:
                self._leave_out(row)
        self._leave_out_columns(read={*self._columns.values()})

    def _by_person(self) -> Iterator[Result]:
        headings = self._headings
        # A heading such as 31/02/2025 is a night too, so that it is refused and not passed over.
        dates = [
            column
            for column, cell in enumerate(headings.cells)
            if cells.is_date(cell) or (re.search(r"\d", cell) and not cells.is_summary(cell))
        ]
        self._columns.setdefault("name", max(dates[0] - 1, 0))
        nights = [column for column in dates if column != self._columns["name"]]
        rounds = next((row for row in self._rows if self._means(self._name(row), "rounds")), None)
        for row in self._rows:
            name, played = self._name(row), [it for it in nights if not cells.is_absent(row.at(it))]
            unlabelled_sums = not name and row is self._rows[-1]
            if cells.is_summary(name) or unlabelled_sums:
                self._leave_out(row)
            elif row is not rounds:
                self._check_width(row)
                for it in played:
                    count = rounds.at(it) if rounds else ""
                    yield Result(row, headings, headings.at(it), name, row.at(it), count, match=str(it))
        self._leave_out_columns(read={*nights, self._columns["name"], self._columns.get("surname")})

    def _by_night(self) -> Iterator[Result]:
        headings = self._headings
        others = [column for column, cell in enumerate(headings.cells) if cell and not cells.heading_of(cell)]
        people = [it for it in others if any(cells.number_readings(row.at(it)) for row in self._rows)]
        dates = [self._cell(row, "date") for row in self._rows]
        # Repeated dates beside a column of text are a row for each result, with names under an odd heading.
        if len(people) < 2 or (people != others and len({*dates}) <= len(dates) / 2):
            raise headings.refusal(phrase("import.no_column.name"))
        for row in self._rows:
            day, rounds = self._cell(row, "date"), self._cell(row, "rounds")
            if cells.is_summary(day) or (not day and row is self._rows[-1]):
                self._leave_out(row)
                continue
            self._check_width(row)
            for it in people:
                if not cells.is_absent(row.at(it)):
                    yield Result(row, row, day, headings.at(it), row.at(it), rounds, match=str(row.number))
        self._leave_out_columns(read={*people, self._columns["date"], self._columns.get("rounds")})

    def _cell(self, row: Row, heading: Heading) -> str:
        return row.at(self._columns.get(heading))

    def _name(self, row: Row) -> str:
        return f"{self._cell(row, 'name')} {self._cell(row, 'surname')}".strip()

    @staticmethod
    def _means(cell: str, heading: Heading) -> bool:
        return (meaning := cells.heading_of(cell)) is not None and meaning.heading == heading

    def _is_remark(self, row: Row, last_result: int) -> bool:
        """A row of sums, a comment, or a line of text under the table."""
        filled = [cell for cell in row.cells if cell]
        if len(filled) == 1 and (row.number > last_result or filled[0].startswith("#")):
            return True
        if cells.is_date(self._cell(row, "date")):
            return cells.is_summary(self._name(row)) and not self._cell(row, "place")
        return any(map(cells.is_summary, filled))

    def _check_width(self, row: Row) -> None:
        """A score with no heading above it would be lost."""
        for column, cell in enumerate(row.cells):
            after_names = column > self._columns.get("name", self._columns.get("date", 0))
            if after_names and not self._headings.at(column) and cells.number_readings(cell):
                raise row.refusal(phrase("import.no_heading_above", text=cell[:40]))

    def _leave_out(self, row: Row) -> None:
        self._left_out.append(row.label)

    def _leave_out_columns(self, read: set[int | None]) -> None:
        unread = (cell for column, cell in enumerate(self._headings.cells) if cell and column not in read)
        self._left_out += [phrase("import.column", text=cell[:40]) for cell in unread]


# From text to games.


class _Reader:
    def __init__(self, results: Sequence[Result], choices: Choices) -> None:
        self._results, self._choices = results, choices
        self._dates = Readings[DateOrder, date](get_args(DateOrder), choices.dates)
        self._numbers = Readings[DecimalMark, int](get_args(DecimalMark), choices.decimal)
        for result in results:
            self._dates.learn(cells.date_readings(result.date, choices.year or 2000))
            self._numbers.learn(cells.number_readings(result.total))

    def games(self) -> list[PaperGame]:
        """In the order of their dates. A game that another sheet repeats is taken once."""
        days: dict[tuple[date, str, str], list[tuple[Result, Score]]] = defaultdict(list)
        refusals: dict[str, Invalid] = {}
        for result in self._results:
            try:
                score = self._score(result)
                match = str(min(cells.number_readings(result.match).values(), default=spelling(result.match)))
                days[self._date(result), result.row.sheet, match].append((result, score))
            except Invalid as refusal:
                refusals.setdefault(str(refusal), refusal)
        # A question waits until the rows are right, since mending one may answer it.
        if bad := [it for it in refusals.values() if it.code == "bad_row"]:
            rows = [it.phrase for it in bad[:MAX_NAMED]]
            raise Invalid("bad_row", bad[0].phrase, **bad[0].details, rows=rows, count=len(bad))
        if refusals:
            raise next(iter(refusals.values()))
        games: list[PaperGame] = []
        first_sheet: dict[object, str] = {}
        matches = Counter((day, sheet) for day, sheet, _ in days)
        for (day, sheet, _), scores in days.items():
            first, score = scores[0]
            if len(scores) == 1 < matches[day, sheet] and first.place != "1":
                raise first.row.refusal(phrase("import.alone", name=score.name))
            for each in _split_by_game(scores):
                totals = frozenset((spelling(score.name), score.total) for _, score in each)
                if first_sheet.setdefault((day, totals), sheet) == sheet:
                    games.append(self._game(day, each))
        return sorted(games, key=lambda game: game.day)

    def _game(self, day: date, results: list[tuple[Result, Score]]) -> PaperGame:
        if len(results) > MAX_SEATS:
            raise results[MAX_SEATS][0].row.refusal(phrase("import.too_many_people", most=MAX_SEATS))
        stated = max(max(score.rounds, _rounds_in(result.length, result.row)) for result, score in results)
        rounds = stated or self._choices.rounds
        scores = [score if result.rounds else score._replace(rounds=rounds) for result, score in results]
        places = [result.place for result, _ in results]
        # Only numbered matches, as in our own CSV, keep their places: a night's may be those at each table.
        allowed = {"", *map(str, range(1, len(places) + 1))}
        if results[0][0].match and "1" in places and allowed.issuperset(places):
            scores = [
                it._replace(place=int(at) if at else None) for it, at in zip(scores, places, strict=True)
            ]
        else:
            scores = ranked(scores)
        return PaperGame(day, tuple(scores), rounds, rounds_assumed=not stated)

    def _score(self, result: Result) -> Score:
        row, longest = result.row, self._choices.name_length
        try:
            name = clean_name(cells.without_guard(result.name), longest)
        except Invalid:
            key = "import.bad_name" if result.name else "import.no_name"
            raise row.refusal(phrase(key, text=result.name[:40], most=longest)) from None
        totals = self._numbers.of(cells.number_readings(result.total))
        if not totals:
            key = "import.bad_total" if result.total else "import.no_total"
            raise row.refusal(phrase(key, text=result.total[:40], name=name))
        if len(totals) > 1:
            raise Invalid("ambiguous_number", where=row.label, text=result.total, readings=totals)
        must_have_played = bool(result.rounds and totals[0] and not result.notes)
        rounds = _rounds_in(result.rounds, row, least=1 if must_have_played else 0)
        points = cells.points_in(result.notes)
        holder = cells.holder_in(result.notes)
        return Score(name, holder, None, totals[0], rounds, totals[0] if points is None else points)

    def _date(self, result: Result) -> date:
        row, text = result.date_row, result.date
        days = self._dates.of(readings := cells.date_readings(text, self._choices.year))
        if len(days) == 1:
            return days[0]
        if days:
            raise Invalid("ambiguous_date", where=row.label, text=text, readings=[*map(str, days)])
        if not readings and cells.is_date(text) and not self._choices.year:
            raise Invalid("missing_year", where=row.label, text=text)
        key = "import.swapped_date" if readings else "import.bad_date" if text else "import.no_date"
        raise row.refusal(phrase(key, text=text[:40]))


def _rounds_in(cell: str, row: Row, least: int = 0) -> int:
    rounds = min(cells.number_readings(cell or "0").values(), default=-1)
    if not least <= rounds <= MAX_ROUNDS:
        raise row.refusal(phrase("import.bad_rounds", text=cell[:40], most=MAX_ROUNDS))
    return rounds


def _split_by_game(results: list[tuple[Result, Score]]) -> list[list[tuple[Result, Score]]]:
    """If everyone has two rows on a date, they played two games. Any other repeated name is a fault."""
    games: dict[int, list[tuple[Result, Score]]] = defaultdict(list)
    seen = Counter[str]()
    for result, score in results:
        games[seen[spelling(score.name)]].append((result, score))
        seen[spelling(score.name)] += 1
    totals = {frozenset((spelling(it.name), it.total) for _, it in game) for game in games.values()}
    if len(games) > 1 and (len({*seen.values()}) > 1 or len(seen) == 1 or len(totals) < len(games)):
        result, score = games[1][0]
        raise result.row.refusal(phrase("import.name_twice", name=score.name, text=result.date[:40]))
    return [*games.values()]
