"""`mexican-train backup`."""

from pathlib import Path
from typing import Annotated

import typer

from ..server.store.folder import back_up
from ..words import Words
from .options import DataOption, data_folder
from .usage import described


def command(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help=described("help.backup.file"))] = None,
    data: DataOption = None,
) -> None:
    words: Words = context.obj
    print(words("serve.backup.made", path=back_up(data_folder(data), file and file.expanduser())))
