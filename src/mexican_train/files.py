"""Files on disk: records, atomic writes, and the system's errors in words."""

import errno
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .game import record
from .game.errors import InputError, Phrase, phrase
from .game.match import Match

_CAUSES = {
    errno.ENOENT: "os.not_found",
    errno.EACCES: "os.not_permitted",
    errno.EPERM: "os.not_permitted",
    errno.EISDIR: "os.is_folder",
    errno.ENOTDIR: "os.not_folder",
    errno.EEXIST: "os.exists",
    errno.ENOSPC: "os.disk_full",
    errno.EDQUOT: "os.disk_full",
    errno.EFBIG: "os.disk_full",
    errno.EROFS: "os.read_only",
    errno.ENAMETOOLONG: "os.bad_name",
    errno.ELOOP: "os.link_loop",
    errno.EIO: "os.disk_fault",
}
_PAUSES = (0.01, 0.03, 0.1, 0.2, 0.4, 0.6, 0.8)
_WINDOWS_CAUSES = {32: "os.in_use", 33: "os.in_use", 123: "os.bad_name", 206: "os.bad_name"}


def cause_of(error: OSError) -> Phrase:
    """Why the system refused a file, in words that can be said in any language."""
    key = _WINDOWS_CAUSES.get(getattr(error, "winerror", 0)) or _CAUSES.get(error.errno or 0)
    return phrase(key) if key else phrase("as_written", text=str(error.strerror or error))


def load(path: str | os.PathLike[str]) -> Match:
    """Open a record file and check it by replay. Any fault raises `InputError`."""
    try:
        with Path(path).open("rb") as file:
            source = file.read(record.MAX_BYTES + 1)
    except OSError as error:
        raise InputError("unreadable_file", phrase("error.unreadable_file", cause=cause_of(error))) from error
    return record.loads(source)


def save(match: Match, path: str | os.PathLike[str]) -> None:
    """Write a record atomically: whatever happens, the file holds the old record or the new one."""
    write_atomically(path, record.dumps(match).encode() + b"\n")


def write_atomically(path: str | os.PathLike[str], content: bytes, mode: int = 0o666) -> None:
    """Even after a power cut, the file holds its old content or the new. A new file gets `mode`."""
    with replacing(Path(os.path.realpath(path)), mode) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(target: Path, mode: int = 0o600) -> Iterator[Path]:
    """An empty file to write in, which takes the target's place once the block has ended without an error."""
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        _replace(target, draft)
    finally:
        draft.unlink(missing_ok=True)


def _replace(target: Path, draft: Path) -> None:
    """Windows refuses while any program has the file open, as virus scanners do for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)
