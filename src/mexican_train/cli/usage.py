"""The command line in the user's language: which language that is, `--help`, and usage errors.

Typer declares and parses the options, but its own words are English. So help is written here from the
declarations, and its errors are worded again from what they hold.
"""

import ctypes
import json
import locale
import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, cast

import typer
from typer.core import TyperArgument, TyperCommand, TyperOption

from ..game.errors import InputError, Phrase, phrase, quoted
from ..game.typed import folded
from ..words import Words, languages

PROGRAM = "mexican-train"
HELP_FLAGS = ("--help", "-h")
PLACEHOLDER = re.compile("[A-Z]{2,}")
"""A word of a metavar, such as FILE. Its text is `usage.word.FILE`."""

Parameter = TyperArgument | TyperOption
Row = tuple[str, str]

LANGUAGE_FLAG = "--lang"


def described(key: str, /, **values: Any) -> str:
    """An option's `help`: a text of the catalogues, packed as the string that Typer takes."""
    return json.dumps(phrase(key, **values))


def command_line(*words: str, options: Mapping[str, object]) -> str:
    """A command to be copied into this system's shell. Options that are None are left out."""
    given = [str(part) for option in options.items() if option[1] is not None for part in option]
    line = [PROGRAM, *words, *given]
    return subprocess.list2cmdline(line) if os.name == "nt" else shlex.join(line)


def program_help(commands: Sequence[str], words: Words) -> str:
    return _page(
        words("usage.program", program=PROGRAM),
        words("help.program"),
        (words("usage.commands"), [(name, words(f"help.{name}")) for name in commands]),
        (words("usage.options"), [("--version", words("help.version")), *_common_rows(words)]),
    )


def command_help(name: str, parameters: Sequence[Parameter], words: Words) -> str:
    arguments = [_row(each, words) for each in parameters if isinstance(each, TyperArgument)]
    options = [_row(each, words) for each in parameters if isinstance(each, TyperOption) and not each.hidden]
    usage = words("usage.command", program=PROGRAM, command=name)
    return _page(
        " ".join([usage, *(label for label, _ in arguments)]),
        words(f"help.{name}"),
        (words("usage.arguments"), arguments),
        (words("usage.options"), [*options, *_common_rows(words)]),
    )


def parsed(command: TyperCommand, argv: list[str], words: Words) -> typer.Context:
    """The arguments as Typer reads them, ready to invoke. A mistake raises `InputError`."""
    options = {flag: each for each in command.params for flag in each.opts if flag.startswith("-")}
    try:
        context = command.make_context(PROGRAM, argv, obj=words, allow_extra_args=True)
    except typer.BadParameter as error:
        raise _bad_parameter(error, words) from error
    except typer.TyperException as error:
        flag = getattr(error, "option_name", None)
        if flag is None:
            raise _misused("as_written", text=str(error)) from error
        if flag not in options:
            raise unknown("usage.unknown_option", flag, [*options, LANGUAGE_FLAG, *HELP_FLAGS]) from error
        key = "usage.takes_no_value" if getattr(options[flag], "is_flag", False) else "usage.needs_value"
        raise _misused(key, option=flag) from error
    if context.args:
        raise _misused("usage.unexpected", text=quoted(" ".join(context.args)))
    return cast(typer.Context, context)


def _bad_parameter(error: typer.BadParameter, words: Words) -> InputError:
    parameter = cast(Parameter, error.param)
    # Typer checks a value with Pydantic, whose error holds what was typed. A missing value has no cause.
    if not (problems := getattr(error.__cause__, "errors", None)):
        return _misused("usage.missing", option=_label(parameter, words))
    option = parameter.opts[0] if isinstance(parameter, TyperOption) else _label(parameter, words)
    value = quoted(str(problems()[0]["input"]))
    return _misused("usage.bad_value", option=option, value=value, takes=_takes(parameter))


def unknown(key: str, typed: str, known: Sequence[str]) -> InputError:
    """A command or an option that there is not, with the nearest that there is."""
    cause = phrase(key, name=quoted(typed))
    if nearest := get_close_matches(typed.lower(), known, n=1, cutoff=0.7):
        return _misused("usage.did_you_mean", cause=cause, nearest=nearest[0])
    return InputError("bad_usage", cause)


def _misused(key: str, /, **values: Any) -> InputError:
    return InputError("bad_usage", phrase(key, **values))


def _takes(parameter: Parameter) -> Phrase:
    kind, least, most = parameter.type_descriptor, parameter.min, parameter.max
    if kind.choices:
        return phrase("usage.takes.choice", choices=list(kind.choices))
    if kind.is_path:
        return phrase("usage.takes.path")
    number = phrase("usage.takes.number" if kind.annotation is float else "usage.takes.whole_number")
    if least is None:
        return number
    if most is None:
        return phrase("usage.takes.at_least", number=number, least=least)
    return phrase("usage.takes.between", number=number, least=least, most=most)


def _common_rows(words: Words) -> list[Row]:
    return [
        (
            f"{LANGUAGE_FLAG} {words('usage.word.CODE')}",
            words("help.lang", languages=language_choices()),
        ),
        (", ".join(HELP_FLAGS), words("help.help")),
    ]


def _row(parameter: Parameter, words: Words) -> Row:
    help_text = parameter.help or ""
    text = words.say(json.loads(help_text)) if help_text.startswith("{") else help_text
    if parameter.required and isinstance(parameter, TyperOption):
        text = f"{text} {words('usage.required')}"
    elif type(parameter.default) in (int, float, str):
        text = f"{text} {words('usage.default', value=parameter.default)}"
    return _label(parameter, words), text


def _label(parameter: Parameter, words: Words) -> str:
    value = PLACEHOLDER.sub(lambda word: words(f"usage.word.{word[0]}"), parameter.metavar or "")
    if isinstance(parameter, TyperArgument):
        return value if parameter.required else f"[{value}]"
    return f"{', '.join(parameter.opts)} {value or '|'.join(parameter.type_descriptor.choices or ())}".strip()


def _page(usage: str, summary: str, *sections: tuple[str, Sequence[Row]]) -> str:
    width = max(50, min(100, shutil.get_terminal_size().columns - 1))
    blocks = [usage, textwrap.fill(summary, width)]
    blocks += ["\n".join([title, *_columns(rows, width)]) for title, rows in sections if rows]
    return "\n\n".join(blocks)


def _columns(rows: Sequence[Row], width: int) -> Iterator[str]:
    column = min(max(len(label) for label, _ in rows), 24) + 4
    for label, text in rows:
        start = f"  {label}  ".ljust(column)
        if len(start) > column:
            yield start.rstrip()
            start = " " * column
        yield textwrap.fill(
            text, width, initial_indent=start, subsequent_indent=" " * column, break_on_hyphens=False
        )


def words_of_user() -> Words:
    """English, unless the user's settings ask for a language that has a catalogue."""
    return Words(next(filter(None, map(_language_of, _preferred())), "en"))


def words_named(name: str) -> Words:
    if language := _language_of(name):
        return Words(language)
    raise InputError("unknown_language", language=quoted(name), languages=language_choices())


def language_choices() -> list[str]:
    return [f"{code} ({Words(code)('language.name')})" for code in languages()]


def _language_of(name: str) -> str | None:
    """Reads a code or a locale (`pt`, `pt_BR.UTF-8`), or a language's name in any of our languages."""
    word = _first_word(name)
    if word in languages():
        return word
    if len(word) <= 2 or word == "posix":
        return None
    from babel import Locale

    for code in languages():
        if word in (_first_word(Locale(code).get_language_name(reader) or "") for reader in languages()):
            return code
    return None


def _first_word(name: str) -> str:
    return re.split(r"[\W_]", folded(name))[0]


def _preferred() -> Iterator[str]:
    """In gettext's order: the list in LANGUAGE, then the first locale variable that is set."""
    yield from os.environ.get("LANGUAGE", "").split(":")
    yield next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None) or _of_desktop()


def _of_desktop() -> str:
    """Windows, and a Mac outside its Terminal, keep the user's language in no variable."""
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        if sys.platform == "win32":
            return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
        if sys.platform == "darwin":
            return subprocess.check_output(["defaults", "read", "-g", "AppleLocale"], text=True, timeout=2)
        return locale.getlocale()[0] or ""
    return ""
