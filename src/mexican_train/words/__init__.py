"""Every text of the product: one catalogue a language, for the terminal and the browser alike.

In a text, `{name}` is a value and `{count|tile|tiles}` picks a plural. A list is joined with commas, or
as the language says it with `{names:and}` or `{names:or}`. web/lib/i18n.js reads the same forms.
"""

import json
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from ..game.errors import Phrase
from ..game.typed import folded

_FIELD = re.compile(r"\{(\w+)(?::(and|or)|\|([^}]*))?\}")
_NEVER_IN_A_BROWSER = ("terminal.", "help.", "usage.", "launcher.", "simulate.", "env.", "serve.")


class Words:
    """One language. Calling it with a key and the text's values gives the sentence."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.texts = catalogue(language)

    def __call__(self, key: str, /, **values: Any) -> str:
        def filled(field: re.Match[str]) -> str:
            name, joiner, forms = field.groups()
            if forms is not None:
                return self._plural(values[name], forms.split("|"))
            return self.listing(values[name], joiner) if joiner else self._shown(values[name])

        return _FIELD.sub(filled, self.texts[key])

    def say(self, phrase: Phrase) -> str:
        return self(phrase["key"], **phrase["values"])

    def listing(self, items: Sequence[Any], joiner: str = "and") -> str:
        from babel.lists import format_list

        shown = [self._shown(item) for item in items]
        return format_list(shown, "or" if joiner == "or" else "standard", self._grammar)

    def _shown(self, value: Any) -> str:
        if isinstance(value, dict):
            return self(value["key"], **value["values"])
        return ", ".join(map(self._shown, value)) if type(value) in (list, tuple) else str(value)

    def _plural(self, count: int, forms: list[str]) -> str:
        # Imported late, so that the engine can word its errors where Babel is not installed.
        from babel import Locale

        kinds, kind = self.texts["language.plurals"].split(), Locale.parse(self._grammar).plural_form(count)
        return forms[kinds.index(kind) if kind in kinds else -1]

    @property
    def _grammar(self) -> str:
        return self.texts["language.grammar"].replace("-", "_")


@cache
def languages() -> tuple[str, ...]:
    """The code of each language that has a catalogue, English first."""
    codes = [
        entry.name.removesuffix(".json")
        for entry in files(__name__).iterdir()
        if entry.name.endswith(".json")
    ]
    return tuple(sorted(codes, key=lambda code: (code != "en", code)))


@cache
def catalogue(language: str) -> dict[str, str]:
    texts: dict[str, str] = json.loads(files(__name__).joinpath(f"{language}.json").read_bytes())
    return texts


def words_for(locale: str) -> Words:
    """The language of a tag such as `es-MX`, or English if it has no catalogue."""
    language = locale_parts(locale)[0]
    return Words(language if language in languages() else "en")


def locale_parts(locale: str) -> list[str]:
    return re.split("[-_]", re.split("[.@]", locale.strip().lower())[0])


def in_english(phrase: Phrase) -> str:
    return Words("en").say(phrase)


@cache
def typed_vocabulary() -> dict[str, str]:
    """What the words in a typed hand stand for, in every language at once."""
    kinds = {
        "typed.blank": "0",
        "typed.double": "d",
        "typed.joiner": "j",
        "typed.and": ";",
        "typed.filler": " ",
    }
    meanings: dict[str, str] = {}
    for texts in map(catalogue, languages()):
        meanings |= {word: kind for key, kind in kinds.items() for word in folded(texts[key]).split()}
        for number, words in enumerate(texts["typed.numbers"].split(",")):
            meanings |= dict.fromkeys(folded(words).split(), str(number))
    return meanings


def client_modules() -> dict[str, bytes]:
    """The catalogues as the browser's files: a list of the languages, and each one's texts apart."""

    def module(value: object) -> bytes:
        return f"export default {json.dumps(value, ensure_ascii=False, separators=(',', ':'))};".encode()

    listed, modules = {}, {}
    for language in languages():
        texts = catalogue(language).items()
        listed[language] = {key: text for key, text in texts if key.startswith("language.")}
        modules[f"words/{language}.js"] = module(
            {key: text for key, text in texts if not key.startswith(_NEVER_IN_A_BROWSER)}
        )
    return {**modules, "lib/catalogues.js": module(listed)}
