"""Players' names: any script, but visible, short, and distinct to the eye."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from .errors import Conflict, Invalid

LONGEST_RULES_NAME = 24

# Controls, lone surrogates, and the marks that would reorder the text around a name.
_UNWANTED = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
# Unicode counts these as letters or symbols, but they are drawn as a space.
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
# Drawn as nothing, like the format characters (Cf). Some shape an emoji or a script, so a name keeps them.
_IGNORABLE = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\ufffc\U000e0000-\U000e0fff]"
)

_CYRILLIC = dict(zip("АВЕКМНОРСТУХЅІЈаеорсухѕіјһԁԛԝ", "ABEKMHOPCTYXSIJaeopcyxsijhdqw", strict=True))
_GREEK = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧον", "ABEZHIKMNOPTYXov", strict=True))
_MARKS = dict.fromkeys("\u2018\u2019\u02bc`", "'") | dict.fromkeys("\u2010\u2012\u2013\u2014\u2212", "-")
_TWINS = str.maketrans(_CYRILLIC | _GREEK | _MARKS)
_STROKES = str.maketrans("I|0", "llO")
# Only the accents of Latin, Greek and Cyrillic: in other scripts a mark may be a vowel.
_ACCENTS_AND_SPACES = re.compile("[\u0300-\u036f ]")
_PLAIN = str.maketrans(dict(zip("øłđħı", "oldhi", strict=True)) | _MARKS)


def clean_name(text: str, most: int) -> str:
    name = " ".join(filter(None, (_UNWANTED.sub("", word) for word in text.split())))
    name = unicodedata.normalize("NFC", name)
    if len(name) > most or not any(unicodedata.category(letter)[0] in "LNPS" for letter in _drawn(name)):
        raise Invalid("bad_name", most=most)
    return name


def look_alike(one: str, other: str) -> bool:
    """Accents count: Vovó and Vovô are two people."""
    return any(mine == theirs for mine, theirs in zip(_looks(one), _looks(other), strict=True))


def spelling(name: str) -> str:
    """The name without case. No two names at one table have the same spelling."""
    return unicodedata.normalize("NFKD", name).casefold()


def loosely(name: str) -> str:
    """The name without case, accents or spaces."""
    return _ACCENTS_AND_SPACES.sub("", _drawn(name).casefold()).translate(_PLAIN)


def check_distinct(name: str, others: Iterable[str]) -> None:
    if any(look_alike(name, other) for other in others):
        raise Conflict("name_taken", name=name)


def _drawn(name: str) -> str:
    inked = "".join(letter for letter in _IGNORABLE.sub("", name) if unicodedata.category(letter) != "Cf")
    return " ".join(_BLANKS.sub(" ", unicodedata.normalize("NFKD", inked)).split())


@lru_cache(1000)
def _looks(name: str) -> tuple[str, str, str]:
    """Three separate forms: in a single one, "I" would link "i" with "l", and Ali would equal All."""
    drawn = _drawn(name)
    in_latin = drawn.translate(_TWINS)
    return drawn.casefold(), in_latin.casefold(), in_latin.translate(_STROKES)
