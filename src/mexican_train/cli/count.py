"""`mexican-train count`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from .. import photo
from ..files import cause_of
from ..game.errors import InputError, phrase
from ..game.rules import Rules
from ..game.tiles import HIGHEST_NUMBER
from ..words import Words
from . import BAD_INPUT, complain
from .terminal import harmless
from .usage import described


def command(
    context: typer.Context,
    photos: Annotated[list[str], typer.Argument(metavar="PHOTO...", help=described("help.count.photos"))],
    named_set: Annotated[
        str | None, typer.Option("--set", metavar="N", help=described("help.count.set"))
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help=described("help.count.json"))] = False,
) -> int:
    words: Words = context.obj
    highest = HIGHEST_NUMBER if named_set is None else Rules().changed({"set": named_set}).set
    status = 0
    for path in photos:
        try:
            count = photo.count(_bytes_of(path), highest)
        except InputError as error:
            status, cause = BAD_INPUT, words.say(error.phrase)
            complain(f"{path}: {cause}")
            if as_json:
                print(json.dumps({"error": cause, "code": error.code}), flush=True)
        else:
            print(json.dumps(_json(count)) if as_json else _lines(path, count, words), flush=True)
    return status


def _bytes_of(path: str) -> bytes:
    """One byte past the limit is enough to be refused."""
    try:
        if path == "-":
            return sys.stdin.buffer.read(photo.MAX_BYTES + 1)
        with Path(path).open("rb") as file:
            return file.read(photo.MAX_BYTES + 1)
    except OSError as error:
        raise InputError("unreadable_file", phrase("error.unreadable_file", cause=cause_of(error))) from error


def _json(count: photo.Count) -> dict[str, Any]:
    return {
        "tiles": [str(seen.tile) for seen in count.tiles],
        "total": count.total,
        "doubtful": [str(seen.tile) for seen in count.tiles if seen.doubtful],
    }


def _lines(path: str, count: photo.Count, words: Words) -> str:
    found = _json(count)
    lines = [
        words("count.total", photo=harmless(path), pips=count.total, tiles=len(count.tiles)),
        " ".join(found["tiles"]),
    ]
    if found["doubtful"]:
        lines.append(words("count.doubtful", tiles=found["doubtful"]))
    return "\n  ".join(lines)
