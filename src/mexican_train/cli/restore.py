"""`mexican-train restore`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from ..server.store import backups
from ..server.store.restoring import restore_backup, salvage
from ..words import Words
from .options import DataOption, data_folder
from .usage import described


def command(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help=described("help.restore.file"))] = None,
    data: DataOption = None,
) -> None:
    words: Words = context.obj
    folder = data_folder(data)
    if file is None:
        restored = salvage(folder)
    else:
        rolling = folder / backups.FOLDER / file
        restored = restore_backup(
            folder, rolling if rolling.exists() and not file.exists() else file.expanduser()
        )

    print(words("serve.restore.games", count=restored.games))
    for backup in sorted(set(restored.from_backups.values()), reverse=True):
        codes = [code for code, source in restored.from_backups.items() if source == backup]
        print(words("serve.restore.from_backup", time=_time_of(backup), codes=codes))
    if restored.mended:
        print(words("serve.restore.mended", codes=restored.mended))
    if restored.without_record:
        print(words("serve.restore.without_record", codes=restored.without_record))
    if restored.lost:
        print(words("serve.restore.lost", codes=restored.lost))
    if restored.list_was_damaged:
        print(words("serve.restore.list_was_damaged"))
    if restored.set_aside:
        print(words("serve.restore.set_aside", folder=restored.set_aside))
    elif not (file or restored.from_backups):
        beyond_mending = restored.lost or restored.without_record
        print(words("serve.restore.cannot_mend" if beyond_mending else "serve.restore.unchanged"))
        for backup in backups.newest_first(folder):
            print(f"  {_time_of(backup)}  {backup.name}")


def _time_of(backup: Path) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(backup.stat().st_mtime))
