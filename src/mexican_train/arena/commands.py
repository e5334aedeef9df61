"""Reading `cmd:PROGRAM ARGS`, alone or in a list of bots. No shell is involved."""

from __future__ import annotations

import os
import re
import shutil
from pathlib import Path

from ..game.errors import phrase, quoted
from .errors import cannot_load

PREFIX = "cmd:"

# A backslash is part of a path. Outside Windows it also protects what would end a word, as in a shell.
_ESCAPED = r"(?!)" if os.name == "nt" else r"""\\[ ,;"']"""
_ESCAPED_QUOTE = r"(?!)" if os.name == "nt" else r'\\"'
# After a letter, as in O'Neil, an apostrophe opens nothing.
_PROTECTED = rf"""{_ESCAPED}|"(?:{_ESCAPED_QUOTE}|[^"])*"|(?<!\w)'[^']*'"""
_LOOSE_QUOTE = re.compile(r""""|(?<!\w)'""")


def is_command(name: str) -> bool:
    return name.lstrip().lower().startswith(PREFIX)


def split_bots(text: str) -> list[str]:
    """Commas or semicolons separate the bots. Where there are none, spaces do, up to the first command."""
    parts = _split(text, ",;")
    if not re.search("[,;]", re.sub(_PROTECTED, "", text)):
        plain, *commands = re.split(rf"(?i)(?:^|\s)(?={PREFIX})", text, maxsplit=1)
        parts = [*_split(plain, r"\s"), *commands]
    names = (part.strip() for part in parts)
    return [_unquoted(name) if re.fullmatch(_PROTECTED, name) else name for name in names if name]


def read_command(name: str, folder: Path) -> tuple[str, ...]:
    """The program and its arguments. Raises `InputError` unless the program can be found."""
    text = name.removeprefix(PREFIX)
    if _LOOSE_QUOTE.search(re.sub(_PROTECTED, "", text)):
        raise cannot_load(name, phrase("error.unloadable_bot.open_quote"))
    words = [_word(word) for word in _split(text, r"\s")]
    if not words:
        raise cannot_load(name, phrase("error.unloadable_bot.no_command"))
    # A path with spaces may have come without its quotes.
    readings = [(" ".join(words[:end]), *words[end:]) for end in range(1, len(words) + 1)]
    for reading in readings:
        if find_program(reading[0], folder):
            return reading
    for program, *_ in readings:
        if os.path.isfile(folder / program):  # noqa: PTH113 - Path's raises for a name that is too long
            raise cannot_load(name, phrase("error.unloadable_bot.not_runnable"))
    raise cannot_load(name, phrase("error.unloadable_bot.no_program", program=quoted(words[0], 100)))


def find_program(program: str, folder: Path) -> str | None:
    """A path is taken from `folder`. A bare name is looked for on the PATH, and then there."""
    on_path = shutil.which(program) if Path(program).name == program else None
    found = on_path or shutil.which(folder / program)
    return found and str(Path(found).absolute())


def _split(text: str, separators: str) -> list[str]:
    return re.findall(rf"(?:{_PROTECTED}|[^{separators}])+", text)


def _word(written: str) -> str:
    word = _unquoted(written)
    return os.path.expanduser(word) if written.startswith("~") else word  # noqa: PTH111 - Path's may raise


def _unquoted(written: str) -> str:
    def inside(found: re.Match[str]) -> str:
        text = found[0]
        if text.startswith("\\"):
            return text[1]
        return re.sub(_ESCAPED_QUOTE, '"', text[1:-1]) if text.startswith('"') else text[1:-1]

    return re.sub(_PROTECTED, inside, written)
