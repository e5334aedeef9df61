"""Records on disk."""

import os
import shutil
from pathlib import Path

from .game import record
from .game.errors import InputError
from .game.match import Match


def load(path: str | os.PathLike[str]) -> Match:
    """Open a record file and check it by replay. Any fault raises `InputError`."""
    try:
        with Path(path).open("rb") as file:
            source = file.read(record.MAX_BYTES + 1)
    except OSError as error:
        raise InputError("unreadable_file", f"cannot open the file: {error.strerror or error}") from error
    return record.loads(source)


def save(match: Match, path: str | os.PathLike[str]) -> None:
    """Write a record atomically: whatever happens, the file holds the old record or the new one."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(record.dumps(match).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
