"""Making a pad, and changing who plays and which rounds. Seats and rounds never change their numbers."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ...game.errors import phrase
from ...game.rules import MIN_PLAYERS, Rules
from ..errors import Conflict, Invalid, bad_request
from ..names import check_distinct, clean_name
from .rules import MAX_NAMES, PadRules
from .state import ABSENT, TITLE_LENGTH, Pad, Row, scores_in

FIRST_YEAR, LAST_YEAR = 1970, 2099


def new_pad(names: Sequence[str], rules: Rules, key: str) -> Pad:
    for seat, name in enumerate(names):
        check_distinct(name, names[:seat])
    rules = PadRules(**rules.in_full()).for_players(len(names))
    return Pad(tuple(names), rules, (key,), ((None,) * len(names),) * rules.round_count)


def again(pad: Pad, code: str) -> Pad:
    """An empty pad with the same players, rules and scorekeepers. `code` is that of the old one."""
    rules = replace(pad.rules, hand=pad.hand_size(len(pad.names)))
    entries = ((None,) * len(pad.names),) * rules.round_count
    empty = Pad(pad.names, rules, pad.keys, entries, rematch_of=code)
    return replace(empty, title=pad.title, missed=pad.missed, out_bonus=pad.out_bonus)


def clean_title(text: str) -> str:
    try:
        return clean_name(text, TITLE_LENGTH) if text.strip() else ""
    except Invalid:
        raise Invalid("bad_name", phrase("pad.bad_title", most=TITLE_LENGTH), most=TITLE_LENGTH) from None


def clean_date(text: str) -> str:
    if not text.strip():
        return ""
    with suppress(ValueError):
        date = datetime.date.fromisoformat(text.strip())
        if FIRST_YEAR <= date.year <= LAST_YEAR:
            return date.isoformat()
    raise bad_request(phrase("pad.bad_date", first=FIRST_YEAR, last=LAST_YEAR))


def rename(pad: Pad, seat: int, name: str) -> Pad:
    check_distinct(name, pad.names[:seat] + pad.names[seat + 1 :])
    return replace(pad, names=(*pad.names[:seat], name, *pad.names[seat + 1 :]))


def add_player(pad: Pad, name: str, first_round: int) -> Pad:
    """They have also missed any later round that counts already, so that it goes on counting."""
    check_place(pad, first_round)
    check_distinct(name, pad.names)
    if len(pad.names) >= MAX_NAMES:
        raise Conflict("table_full")
    missed = {*range(first_round), *pad.counted}
    entries = tuple((*row, ABSENT if index in missed else None) for index, row in enumerate(pad.entries))
    return replace(pad, names=(*pad.names, name), entries=entries, latecomers=pad.latecomers + 1)


def can_remove_last(pad: Pad) -> bool:
    """Whether the last seat is a latecomer's, with no score and no correction."""
    seat = len(pad.names) - 1
    scored = scores_in(tuple(row[seat] for row in pad.entries))
    return pad.latecomers > 0 and not scored and all(made.seat != seat for made in pad.corrections)


def remove_last(pad: Pad, name: str) -> Pad:
    """Undo `add_player`. Only the last seat can go, since the others would change their numbers."""
    if name != pad.names[-1] or not can_remove_last(pad):
        raise Conflict("cannot_undo", phrase("pad.cannot_remove", name=name))
    seat = len(pad.names) - 1
    for index, row in enumerate(pad.entries):
        pad = with_row(pad, index, row[:seat])
    offers = tuple(offer for offer in pad.offers if offer.seat != seat)
    return replace(pad, names=pad.names[:seat], latecomers=pad.latecomers - 1, offers=offers)


def set_away(pad: Pad, seat: int, first_round: int, away: bool) -> Pad:
    """Leave, or come back, from that round on. Written scores stay, and so do the rounds that count."""
    check_place(pad, first_round, seat)
    old, new = (None, ABSENT) if away else (ABSENT, None)
    for index in range(first_round, len(pad.entries)):
        row = pad.entries[index]
        if row[seat] == old and index not in pad.counted:
            pad = with_row(pad, index, (*row[:seat], new, *row[seat + 1 :]))
    return pad


def set_skipped(pad: Pad, round_index: int, skipped: bool) -> Pad:
    check_place(pad, round_index)
    if skipped and scores_in(pad.entries[round_index]):
        raise Conflict("round_has_scores", round=round_index + 1)
    rounds = {*pad.skipped, round_index} if skipped else {*pad.skipped} - {round_index}
    return replace(pad, skipped=tuple(sorted(rounds)))


def with_row(pad: Pad, round_index: int, row: Row) -> Pad:
    """A round with a score in it is no longer skipped."""
    if len(row) - row.count(ABSENT) < MIN_PLAYERS:
        raise Conflict("too_few_players", phrase("pad.too_few", round=round_index + 1))
    pad = replace(pad, entries=(*pad.entries[:round_index], row, *pad.entries[round_index + 1 :]))
    return set_skipped(pad, round_index, False) if scores_in(row) else pad


def check_place(pad: Pad, round_index: int = 0, seat: int = 0) -> None:
    if round_index not in range(len(pad.entries)):
        raise Invalid("no_such_round", phrase("pad.no_such_round", rounds=len(pad.entries)))
    if seat not in range(len(pad.names)):
        raise Invalid("no_such_seat")
