"""The terminal's languages, and which one the user's locale asks for."""

from __future__ import annotations

import locale
import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.resources import files
from typing import Annotated, Any

import typer

from ...game.errors import InputError, quoted

LANGUAGES = ("en", "pt", "es")
# Windows names its locales in words, and people type their language's own name.
_NAMES = {"english": "en", "portuguese": "pt", "portugues": "pt", "spanish": "es", "espanol": "es"}

LanguageOption = Annotated[
    str | None, typer.Option("--lang", metavar="CODE", help="en, pt or es. Default: your locale's.")
]


class Words:
    """One language's messages. Calling it with a key and the message's fields gives the sentence."""

    def __init__(self, language: str) -> None:
        source = files(__package__).joinpath("messages", f"{language}.toml").read_text(encoding="utf-8")
        self.messages = dict(_flattened(tomllib.loads(source)))

    def __call__(self, key: str, /, **fields: object) -> str:
        if key not in self.messages:
            key += ".one" if fields["count"] == 1 else ".other"
        return self.messages[key].format(**fields)

    def listing(self, items: Sequence[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return self("list", first=", ".join(items[:-1]), last=items[-1])


def words_for(asked: str | None) -> Words:
    """The language that `--lang` names or, without it, the locale's; English if that is none of ours."""
    if asked is None:
        return Words(next(filter(None, map(_language_of, _locale_names())), "en"))
    if language := _language_of(asked):
        return Words(language)
    raise InputError("unknown_language", f"there is no language {quoted(asked)}: choose en, pt or es")


def folded(text: str) -> str:
    """Text as it is compared with what people type: no case, no accents, single spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(letter for letter in letters if unicodedata.category(letter) != "Mn").split())


def _language_of(name: str) -> str | None:
    word = re.split("[^a-z]", folded(name))[0]
    return word if word in LANGUAGES else _NAMES.get(word)


def _locale_names() -> list[str]:
    """In gettext's order: the list in LANGUAGE, then the first locale variable that is set."""
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    if chosen is None:
        with suppress(ValueError):
            chosen = locale.getlocale()[0]
    return [*os.environ.get("LANGUAGE", "").split(":"), chosen or ""]


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
