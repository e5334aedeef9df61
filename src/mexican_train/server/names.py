"""Players' names: any script, but visible, short and distinct."""

import re
import unicodedata
from collections.abc import Iterable

from .refusal import refuse

# Controls, lone surrogates, and the marks that would reorder the text around a name.
_UNWANTED = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def clean_name(text: str, most: int) -> str:
    name = " ".join(filter(None, (_UNWANTED.sub("", word) for word in text.split())))
    name = unicodedata.normalize("NFC", name)
    if len(name) > most or not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise refuse("bad_name", most=most)
    return name


def check_distinct(name: str, others: Iterable[str]) -> None:
    if name.casefold() in (other.casefold() for other in others):
        raise refuse("name_taken", name=name)
