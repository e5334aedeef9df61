"""A pad's scores: reading what people type, checking that it is plausible, writing it, and undoing.

Whatever is overwritten is saved as a correction, so it can be brought back. The *flag* marks who went out.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from typing import Any, Literal

from ...game.errors import InputError, phrase
from ...game.rules import Rules
from ...game.scoring import hand_score, tile_score
from ...game.tiles import Tile, in_hand_order, parse_tiles
from ...words import catalogue, languages
from ..errors import Conflict, Invalid
from .state import Correction, Entry, Pad

MAX_CORRECTIONS = 500

_SUM = re.compile(r"\d{1,4}(?:(?:\s*[+,;][\s+,;]*|\s+)\d{1,4})*")
# One number with a stray or a thousands mark in it, or two numbers: 1,5 or 1 5 or 1 000.
_SPLIT_NUMBER = re.compile(r"\d+(?:[ ,]+0\d+)+|(?<![\d,])\d+,\d+(?![\d,])|^\d(?: \d|[ ,]+\d{3})$")
_ARITHMETIC = re.compile(r"\d+ ?[-‐‑‒–—−/:x×*] ?\d+(?: ?\+.*)?")
Kind = Literal[
    "skipped", "engine_tile", "no_engine", "two_out", "tile_twice", "no_hand", "round_too_high", "above_deal"
]
Reason = tuple[Kind, dict[str, Any]]


def entry_from_tiles(pad: Pad, tiles: tuple[Tile, ...]) -> Entry:
    return Entry(hand_score(tiles, pad.rules), out=not tiles, tiles=tuple(map(str, in_hand_order(tiles))))


def entry_from_text(pad: Pad, round_index: int, seat: int, text: str, confirmed: bool = False) -> Entry:
    """The entry for whatever was typed in a score's box: a number, a sum or tiles."""
    read = read_score(text, pad.rules, confirmed)
    if not isinstance(read, int):
        return entry_from_tiles(pad, read)
    # A typed zero means that the player went out, unless another player already has.
    return Entry(read, out=read == 0 and not rivals_for_flag(pad, round_index, seat))


def unflagged(pad: Pad, round_index: int, seat: int) -> Entry | None:
    """What a cell holds if its player did not go out after all: whatever the flag replaced."""
    entry = cell(pad, round_index, seat)
    if not (entry and entry.out):
        return entry
    standing = [it for it in pad.corrections if (it.round, it.seat) == (round_index, seat) and not it.undone]
    # A bonus that was given since is a correction too, but it replaced nothing.
    last = next((it for it in reversed(standing) if not (it.before.out and it.after and it.after.out)), None)
    return with_bonus(last.before, entry.bonus) if last and last.after and last.after.out else None


def with_bonus(entry: Entry | None, bonus: int) -> Entry | None:
    """Only a score can carry one."""
    return replace(entry, bonus=bonus) if entry and not entry.absent else entry


def rivals_for_flag(pad: Pad, round_index: int, seat: int) -> list[int]:
    """Who else went out, under rules by which only one can."""
    if pad.rules.finish == "lap":
        return []
    row = pad.entries[round_index]
    return [other for other, entry in enumerate(row) if entry and entry.out and other != seat]


def cell(pad: Pad, round_index: int, seat: int) -> Entry | None:
    pad.check_place(round_index, seat)
    return pad.entries[round_index][seat]


def write(pad: Pad, round_index: int, seat: int, entry: Entry | None) -> Pad:
    """Whoever loses the flag to this entry gets back what the flag had replaced."""
    before = cell(pad, round_index, seat)
    if entry == before:
        return pad
    if before and len(pad.corrections) >= MAX_CORRECTIONS:
        raise Conflict("pad_full", most=MAX_CORRECTIONS)
    pad, took_flag = _taking_the_flag(pad, round_index, seat, entry)
    if before:
        correction = Correction(round_index, seat, before, entry, took_flag=took_flag)
        pad = replace(pad, corrections=(*pad.corrections, correction))
    return _placed(pad, round_index, seat, entry)


def undo(pad: Pad, number: int) -> Pad:
    """Undo that correction, if its score still stands. A flag that it took goes back."""
    found = correction_at(pad, number)
    if not can_undo(pad, found):
        raise Conflict("cannot_undo")
    corrections = (*pad.corrections[:number], replace(found, undone=True), *pad.corrections[number + 1 :])
    pad, _ = _taking_the_flag(replace(pad, corrections=corrections), found.round, found.seat, found.before)
    pad = _placed(pad, found.round, found.seat, found.before)
    if found.took_flag is not None and can_undo(pad, pad.corrections[found.took_flag]):
        return undo(pad, found.took_flag)
    return pad


def correction_at(pad: Pad, number: int) -> Correction:
    if number >= len(pad.corrections) or pad.corrections[number].undone:
        raise Conflict("cannot_undo")
    return pad.corrections[number]


def can_undo(pad: Pad, correction: Correction) -> bool:
    return not correction.undone and pad.entries[correction.round][correction.seat] == correction.after


def _taking_the_flag(pad: Pad, round_index: int, seat: int, entry: Entry | None) -> tuple[Pad, int | None]:
    if not (entry and entry.out and (rivals := rivals_for_flag(pad, round_index, seat))):
        return pad, None
    left = unflagged(pad, round_index, rivals[0])
    return write(pad, round_index, rivals[0], left), len(pad.corrections)


def _placed(pad: Pad, round_index: int, seat: int, entry: Entry | None) -> Pad:
    """Writing a cell settles any offer for it."""
    return replace(pad, offers=pad.offers_but(round_index, seat)).with_entry(round_index, seat, entry)


# Reading what people type. Text that could mean two things is refused with both readings.


def read_score(text: str, rules: Rules, confirmed: bool = False) -> int | tuple[Tile, ...]:
    """`39`, `39 points`, `12+7+20`, `12, 7, 20`, `=12 + 7 +`, `12+7=19` or `12-5 5|3`.

    A refusal lists in `readings` what may have been meant. Once `confirmed`, `1,5` is a sum.
    """
    text = _tidied(text)
    terms, _, stated = (part.strip() for part in text.partition("="))
    if _SUM.fullmatch(terms) and (not stated or re.fullmatch(r"\d{1,4}", stated)):
        total = _total(terms)
        if stated and int(stated) != total:
            raise _ambiguous(text, [terms, stated])
        if not (stated or confirmed) and _SPLIT_NUMBER.search(terms):
            raise _ambiguous(text, [_SPLIT_NUMBER.sub(lambda found: _digits(found[0]), terms), terms])
        return total
    if re.fullmatch(r"\d[.'’]\d{3}", text):
        raise Invalid("bad_sum", phrase("pad.ambiguous", text=text), readings=_readings([_digits(text)]))
    if re.fullmatch(r"[\d\s.,;+]*", text):
        raise Invalid("bad_sum")
    return _tiles(text, rules)


def _tiles(text: str, rules: Rules) -> tuple[Tile, ...]:
    could_be_arithmetic = _ARITHMETIC.fullmatch(text)
    try:
        tiles = parse_tiles(text, rules.set)
    except InputError as error:
        if could_be_arithmetic or error.code == "unreadable_tile":
            raise Invalid("bad_sum") from None
        raise
    if not tiles:
        raise Invalid("bad_sum")
    if could_be_arithmetic:
        reading = {"score": hand_score(tiles, rules), "tiles": " ".join(map(str, tiles))}
        raise Invalid("bad_sum", phrase("pad.ambiguous", text=text), readings=[reading])
    return tiles


def _tidied(text: str) -> str:
    text = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    units = "|".join(unit for code in languages() for unit in catalogue(code)["pad.units"].split())
    text = re.sub(rf"(?<=\d) ?(?:{units})\b", "", " ".join(text.lower().split()))
    return text.lstrip(" =+,;").rstrip(" =+,;.")


def _ambiguous(text: str, sums: list[str]) -> Conflict:
    said = phrase("pad.ambiguous", text=text)
    return Conflict("doubtful_score", said, doubt="ambiguous", readings=_readings(sums))


def _readings(sums: list[str]) -> list[dict[str, Any]]:
    readable = filter(_SUM.fullmatch, sums)
    return [{"score": _total(terms), "sum": "+".join(re.findall(r"\d+", terms))} for terms in readable]


def _total(terms: str) -> int:
    return sum(map(int, re.findall(r"\d+", terms)))


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


# Plausibility: reasons to ask before saving a score. The scorekeeper can always confirm it.


def check_plausible(pad: Pad, round_index: int, seat: int, entry: Entry | None) -> None:
    """Refuses an unlikely score. Further reasons go in `also`, so that confirming one hides none."""
    if not entry or entry.absent or not (found := list(_why_unlikely(pad, round_index, seat, entry))):
        return
    first, *rest = ({"doubt": kind, **details} for kind, details in found)
    reasons = [
        phrase(f"doubt.{kind}", **details, name=pad.names[details.get("other", seat)])
        for kind, details in found
    ]
    said = reduce(lambda before, reason: phrase("pad.doubts", first=before, rest=reason), reasons)
    details = {**first, "also": rest} if rest else first
    raise Conflict("doubtful_score", said, **details)


def _why_unlikely(pad: Pad, round_index: int, seat: int, entry: Entry) -> Iterator[Reason]:
    others = {index: other for index, other in enumerate(pad.entries[round_index]) if other and index != seat}
    if round_index in pad.skipped:
        yield "skipped", {"round": round_index + 1}
    if entry.out:
        yield from (("two_out", {"other": other}) for other in rivals_for_flag(pad, round_index, seat))
    elif about_tiles := list(_about_tiles(pad, round_index, entry, others)):
        yield from about_tiles
    else:
        yield from _about_size(pad, round_index, entry, list(others.values()))


def _about_tiles(pad: Pad, round_index: int, entry: Entry, others: dict[int, Entry]) -> Iterator[Reason]:
    engine = pad.rules.engine_of(round_index)
    if engine and str(engine) in entry.tiles:
        yield "engine_tile", {"tile": str(engine)}
    doubles = {str(tile) for tile in pad.rules.tiles if tile.is_double}
    uncounted = doubles.difference(*(other.tiles for other in others.values()))
    if not engine and uncounted and uncounted <= {*entry.tiles}:
        yield "no_engine", {}
    for seat, other in others.items():
        yield from (
            ("tile_twice", {"tile": tile, "other": seat}) for tile in entry.tiles if tile in other.tiles
        )


def _about_size(pad: Pad, round_index: int, entry: Entry, others: list[Entry]) -> Iterator[Reason]:
    claimed, engine = {tile for other in others for tile in other.tiles}, pad.rules.engine_of(round_index)
    tiles = [tile for tile in pad.rules.tiles if tile != engine and str(tile) not in claimed]
    free, dealt = [tile_score(tile, pad.rules) for tile in tiles], pad.tiles_dealt(round_index)
    if not entry.tiles and not _some_hand_makes(entry.score, free):
        yield "no_hand", {"score": entry.score}
    elif entry.score + sum(other.score for other in others if not other.tiles) > sum(free):
        yield "round_too_high", {"score": entry.score}
    elif not entry.tiles and entry.score > sum(sorted(free, reverse=True)[:dealt]):
        yield "above_deal", {"score": entry.score, "dealt": dealt}


def _some_hand_makes(score: int, tile_scores: list[int]) -> bool:
    # Bit n is set when one or more of the tiles so far add up to n.
    sums = 0
    for points in tile_scores:
        sums |= (sums | 1) << points
    return bool(sums >> score & 1)
