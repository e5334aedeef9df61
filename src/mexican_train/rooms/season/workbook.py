"""A spreadsheet's bytes as rows of text: xlsx, CSV, or cells pasted with tabs between them."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from datetime import date
from itertools import islice
from typing import NamedTuple

from ...game import record
from ...game.errors import Phrase, phrase
from ..errors import Invalid

MAX_BYTES = record.MAX_BYTES
MAX_UNPACKED_BYTES = 25_000_000
MAX_PACKING = 100
"""How many times larger an xlsx may be when unpacked. Real ones grow about ten times."""
MAX_CELLS = 2_000_000
MAX_ROWS = 200_000
HEADING_ROWS = 50
"""The headings must be among so many rows, not counting empty ones."""

_SEPARATORS = "\t;,|"
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LAST_LINE = "end"


class Row(NamedTuple):
    sheet: str
    """Empty unless the file has several."""
    number: int
    cells: Sequence[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def label(self) -> Phrase:
        return phrase(
            "import.row_of_sheet" if self.sheet else "import.row", row=self.number, sheet=self.sheet
        )

    def refusal(self, cause: Phrase) -> Invalid:
        said = phrase("error.bad_row", where=self.label, cause=cause)
        return Invalid("bad_row", said, row=self.number, sheet=self.sheet)


def read_sheets(data: bytes, fit: Callable[[list[Row]], int]) -> list[list[Row]]:
    """The rows of each sheet that are not empty. Text is split at the separator that `fit` rates highest."""
    if len(data) > MAX_BYTES:
        raise _too_large()
    if data.startswith(_ZIP):
        return _read_xlsx(data)
    # Imported late, here and below, so that the pocket edition starts without them.
    from charset_normalizer import from_bytes

    decoded = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if decoded is None or data.startswith(_OLD_EXCEL):
        raise Invalid("not_a_spreadsheet")
    text = str(decoded)

    def fit_of(separator: str) -> int:
        rows = []
        with suppress(Invalid):
            for row in islice(_split(text, separator), HEADING_ROWS):
                rows.append(row)
        return fit(rows)

    return [[*_split(text, max(_SEPARATORS, key=fit_of))]]


def _split(text: str, separator: str) -> Iterator[Row]:
    # A quote that is never closed swallows the rest of the file, which an added last line gives away.
    lines = io.StringIO(f"{text}\n{_LAST_LINE}", newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    last, cells_read = Row("", 0, ()), 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(last.cells):
                yield last
            last = Row("", number, [" ".join(cell.split()) for cell in cells])
            if (cells_read := cells_read + len(cells)) > MAX_CELLS or number > MAX_ROWS:
                raise _too_large()
    except csv.Error:
        raise Row("", last.number + 1, ()).refusal(phrase("import.open_quote")) from None
    if last.cells != [_LAST_LINE]:
        raise last.refusal(phrase("import.open_quote"))


def _read_xlsx(data: bytes) -> list[list[Row]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile unpacks no more of a part than the size that it declares.
            unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > min(MAX_UNPACKED_BYTES, MAX_PACKING * len(data)):
            raise _too_large()
        with warnings.catch_warnings(action="ignore"):  # They are about formatting, which is not read.
            sheets = _xlsx_rows(data, results=False)
            if any(cell.startswith("=") for rows in sheets for row in rows for cell in row.cells):
                sheets = [*map(_with_results, sheets, _xlsx_rows(data, results=True))]
    except Invalid:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise Invalid("not_a_spreadsheet") from None
    return sheets


def _xlsx_rows(data: bytes, results: bool) -> list[list[Row]]:
    """A formula is never worked out. It is read as its text, or as the result that the file has saved."""
    from openpyxl import load_workbook

    sheets, cells_read = [], 0
    with closing(
        load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
    ) as book:
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in shown:
            sheet.reset_dimensions()  # Some programs write a wrong size.
            title, rows = sheet.title[:40] if len(shown) > 1 else "", []
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                if (cells_read := cells_read + len(values)) > MAX_CELLS or number > MAX_ROWS:
                    raise _too_large()
                if any(cells := [*map(_as_text, values)]):
                    rows.append(Row(title, number, cells))
            sheets.append(rows)
    return sheets


def _with_results(rows: list[Row], results: list[Row]) -> list[Row]:
    by_number = {row.number: row for row in results}
    # A program that saves results saves an empty one for a formula such as =IF(B2="","",B2).
    saves_results = any(
        cell.startswith("=") and by_number[row.number].at(column) not in ("", cell)
        for row in rows
        if row.number in by_number
        for column, cell in enumerate(row.cells)
    )
    return results if saves_results else rows


def _as_text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        # Four decimals, so that 12.345 is never taken for twelve thousand.
        return f"{value:.4f}".removesuffix(".0000")
    return "" if value is None else " ".join(str(value).split())


def _too_large() -> Invalid:
    return Invalid("spreadsheet_too_large", megabytes=MAX_BYTES // 10**6, rows=MAX_ROWS, cells=MAX_CELLS)
