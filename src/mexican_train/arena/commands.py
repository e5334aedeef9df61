"""Reading how people name bots: a list, `LABEL=BOT(ARGUMENTS)`, and `cmd:PROGRAM ARGS`, with no shell."""

import ast
import os
import re
import shutil
from collections.abc import Iterator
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


_LABEL = re.compile(r"""\s*([^\s=:(/\\"'][^=:(/\\]*?)\s*=\s*(?=\S)""")
_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)"
_ARGUMENTS = rf"(?<=\w)\s?(?=\(\s*\w+\s*=){_BRACKETS}"
"""They hold commas and spaces of their own, which separate no bots."""
_WITH_ARGUMENTS = re.compile(rf"(.*?[^\s/\\])\s*({_BRACKETS})\s*", re.DOTALL)

Arguments = tuple[tuple[str, object], ...]


def split_label(text: str) -> tuple[str | None, str]:
    """The label and the bot of `LABEL=BOT`. A path such as `rate=0.1/bot.py:Bot` has no label."""
    found = _LABEL.match(text)
    if not found or os.path.exists(text.strip().rpartition(":")[0]):  # noqa: PTH110 - Path's may raise
        return None, text
    return found[1], text[found.end() :]


def split_arguments(text: str) -> tuple[str, Arguments]:
    """The bot and the arguments of `BOT(NAME=VALUE, ...)`. A value is a Python literal or a bare word."""
    if not (found := _WITH_ARGUMENTS.fullmatch(text)):
        if "(" in text.rpartition(":")[2]:
            raise cannot_load(text, phrase("error.unloadable_bot.arguments"))
        return text, ()
    try:
        return found[1], tuple(_keywords(found[2]))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        raise cannot_load(text, phrase("error.unloadable_bot.arguments")) from None


def _keywords(brackets: str) -> Iterator[tuple[str, object]]:
    call = ast.parse(f"bot{brackets}", mode="eval").body
    if (
        not isinstance(call, ast.Call)
        or call.args
        or len({each.arg for each in call.keywords}) < len(call.keywords)
    ):
        raise ValueError
    for each in call.keywords:
        if each.arg is None:
            raise ValueError
        if isinstance(each.value, ast.Name):
            yield each.arg, {"true": True, "false": False}.get(each.value.id.lower(), each.value.id)
        else:
            yield each.arg, ast.literal_eval(each.value)


def is_command(name: str) -> bool:
    return name.lstrip().lower().startswith(PREFIX)


def split_bots(text: str) -> list[str]:
    """Commas or semicolons separate the bots. Where there are none, spaces do, up to the first command."""
    parts = _split(text, ",;", _ARGUMENTS)
    if not re.search("[,;]", re.sub(f"{_PROTECTED}|{_ARGUMENTS}", "", text)):
        plain, *commands = re.split(rf"(?i)(?:^|\s)(?=(?:[^\s=]+=)?{PREFIX})", text, maxsplit=1)
        parts = [*_split(plain, r"\s", _ARGUMENTS), *commands]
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


def _split(text: str, separators: str, kept_whole: str = "(?!)") -> list[str]:
    return re.findall(rf"(?:{_PROTECTED}|{kept_whole}|[^{separators}])+", text)


def _word(raw: str) -> str:
    word = _unquoted(raw)
    return os.path.expanduser(word) if raw.startswith("~") else word  # noqa: PTH111 - Path's may raise


def _unquoted(raw: str) -> str:
    def inside(found: re.Match[str]) -> str:
        text = found[0]
        if text.startswith("\\"):
            return text[1]
        return re.sub(_ESCAPED_QUOTE, '"', text[1:-1]) if text.startswith('"') else text[1:-1]

    return re.sub(_PROTECTED, inside, raw)
