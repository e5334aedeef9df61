"""The rows that can still be read in a damaged SQLite file.

SQLite stops at the first bad page of a tree, and reads nothing of a file whose head or tail is gone. This
takes each page on its own, by the format at sqlite.org/fileformat2.html, and only ever reads.
"""

import struct
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

from . import schema

Row = tuple[int | str | None, ...]

_DEFAULT_PAGE_SIZE = 4096
_FILE_MAGIC = b"SQLite format 3\0"
_LOG_HEADER, _FRAME_HEADER = 32, 24
_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF = 2, 10, 13
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_UNREADABLE = (IndexError, KeyError, ValueError, struct.error, OSError)


def readable_rows(path: Path) -> Iterator[Row]:
    """The rows of every table and index, mixed together in no order."""
    with ExitStack() as files:
        database, log = (
            files.enter_context(each.open("rb")) if each.exists() else None
            for each in (path, schema.beside(path, "wal"))
        )
        pages = _Pages(database, log)
        for number in sorted(pages.numbers() - pages.free()):
            page = pages[number]
            if page[:1] and page[0] in (_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF):
                first = 12 if page[0] == _INDEX_BRANCH else 8
                for at in range(first, min(len(page), first + 2 * _number(page, 3, 2)), 2):
                    with suppress(*_UNREADABLE):
                        yield _row(_payload(pages, page, _number(page, at, 2)))


class _Pages:
    """The database's pages, with those that its log has committed in their place."""

    def __init__(self, database: BinaryIO | None, log: BinaryIO | None) -> None:
        header = _read(database, 0, 18) if database else b""
        size = _number(header, 16, 2) if header.startswith(_FILE_MAGIC) else 0
        self.size = size if size >= 512 and size.bit_count() == 1 else _DEFAULT_PAGE_SIZE
        self._places: dict[int, tuple[BinaryIO, int]] = {}
        if database:
            offsets = range(0, database.seek(0, 2), self.size)
            self._places = {number: (database, offset) for number, offset in enumerate(offsets, 1)}
        if log:
            self._apply_log(log)

    def __getitem__(self, number: int) -> bytes:
        return _read(*self._places[number], self.size)

    def numbers(self) -> set[int]:
        return set(self._places)

    def free(self) -> set[int]:
        """The pages on the free list, which may still hold old copies of rows."""
        free: set[int] = set()
        with suppress(*_UNREADABLE):
            trunk = _number(self[1], 32, 4) if self[1].startswith(_FILE_MAGIC) else 0
            while trunk and trunk not in free:
                page = self[trunk]
                free |= {trunk, *struct.unpack_from(f">{_number(page, 4, 4)}I", page, 8)}
                trunk = _number(page, 0, 4)
        return free

    def _apply_log(self, log: BinaryIO) -> None:
        salt, uncommitted = _read(log, 16, 8), {}
        frame_size = _FRAME_HEADER + self.size
        for offset in range(_LOG_HEADER, log.seek(0, 2) - frame_size + 1, frame_size):
            frame = _read(log, offset, _FRAME_HEADER)
            if frame[8:16] != salt:  # Left over from before the last checkpoint.
                return
            uncommitted[_number(frame, 0, 4)] = (log, offset + _FRAME_HEADER)
            if _number(frame, 4, 4):
                self._places |= uncommitted
                uncommitted.clear()


def _payload(pages: _Pages, page: bytes, at: int) -> bytes:
    """A cell's record: the part on its page, and the rest from its chain of overflow pages."""
    length, at = _varint(page, at + 4 if page[0] == _INDEX_BRANCH else at)
    if page[0] == _TABLE_LEAF:
        _, at = _varint(page, at)
    most = pages.size - 35 if page[0] == _TABLE_LEAF else (pages.size - 12) * 64 // 255 - 23
    if length <= most:
        return page[at : at + length]
    least = (pages.size - 12) * 32 // 255 - 23
    here = least + (length - least) % (pages.size - 4)
    here = here if here <= most else least
    payload, next_page, seen = page[at : at + here], _number(page, at + here, 4), set()
    while len(payload) < length and next_page not in seen:
        seen.add(next_page)
        overflow = pages[next_page]
        payload, next_page = payload + overflow[4:], _number(overflow, 0, 4)
    return payload[:length]


def _row(record: bytes) -> Row:
    """Raises at a kind of value that the server never stores."""
    header_end, at = _varint(record, 0)
    values: list[int | str | None] = []
    start = header_end
    while at < header_end:
        kind, at = _varint(record, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        is_text = kind >= 13 and kind % 2
        end = start + ((kind - 13) // 2 if is_text else _INTEGER_BYTES[kind])
        values.append(
            record[start:end].decode() if is_text else int.from_bytes(record[start:end], signed=True)
        )
        start = end
    if start != len(record):
        raise ValueError(record)
    return tuple(values)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return value, place + 1
    return value << 8 | data[at + 8], at + 9


def _number(data: bytes, at: int, size: int) -> int:
    return int.from_bytes(data[at : at + size])


def _read(file: BinaryIO, offset: int, size: int) -> bytes:
    """Empty where the disk itself fails."""
    try:
        file.seek(offset)
        return file.read(size)
    except OSError:
        return b""
