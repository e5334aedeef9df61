"""Who played each seat in each round, who is credited with its result, and the score sheet that says so."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...game import scoring
from ...game.errors import Phrase, phrase
from ...words import Words, words_for
from ..spreadsheet import SheetRow, score_sheet_csv
from .state import PlayerKind, Seat, Spell, Table

MAX_SPELLS = 100
"""For one seat. Beyond it, the oldest spells without a whole round of their own are dropped."""


class Player(NamedTuple):
    name: str
    kind: PlayerKind


def inherit(table: Table, index: int, player: Seat) -> Seat:
    """Gives `player` the history of the seat that they are taking over."""
    if not table.rounds:
        return player
    seat, now = table.seats[index], len(table.sheet)
    events = () if table.round.over else table.round.board.history
    has_moved = any(event.action.seat == index for event in events)
    ended = replace(_current_spell(seat, now), until=now + has_moved, ended_at=(now, len(events)))
    earlier = (*_earlier_spells(seat), ended)
    if len(earlier) >= MAX_SPELLS:
        # There are more spells than rounds, so one of them added no round, and can be dropped.
        at = next(at for at in range(1, len(earlier)) if earlier[at].until <= earlier[at - 1].until)
        earlier = (*earlier[:at], *earlier[at + 1 :])
    return replace(player, since=now, earlier=earlier, stood_in=())


def with_stand_in_noted(table: Table, index: int) -> Table:
    seat, now = table.seats[index], len(table.sheet)
    if not seat.stand_in or now in seat.stood_in:
        return table
    return table.with_seat(index, stood_in=(*seat.stood_in, now))


def spells(seat: Seat, rounds: int) -> list[Spell]:
    """Everyone who has had the seat, the present player last, as far as the first `rounds` rounds go."""
    return [
        replace(it, until=min(it.until, rounds), stood_in=tuple(at for at in it.stood_in if at < rounds))
        for it in (*_earlier_spells(seat), _current_spell(seat, rounds))
    ]


def whole_rounds(seat: Seat, rounds: int) -> dict[Player, list[int]]:
    """The rounds that each played alone. Someone who left and came back is one player."""
    every = spells(seat, rounds)
    sitters = Counter(index for spell in every for index in spell.rounds)
    played: dict[Player, list[int]] = {}
    for spell in every:
        own = (index for index in spell.rounds if sitters[index] == 1)
        played.setdefault(Player(spell.name, spell.kind), []).extend(own)
    return played


def credited(seat: Seat, rounds: int) -> Player | None:
    """Who gets the result: the seat's only player, or the person who played at least half the rounds."""
    played = whole_rounds(seat, rounds)
    sat = _who_sat(seat, rounds)
    if len(sat) == 1 and sat[0].name:
        return sat[0]
    people = [player for player in reversed(played) if player.kind == "person"]
    most = max(people, key=lambda player: len(played[player]), default=None)
    return most if most and 2 * len(played[most]) >= rounds else None


def title(seat: Seat, rounds: int) -> list[Player]:
    """Whom a result names for the seat: whoever is credited, or else all who are known to have played."""
    if player := credited(seat, rounds):
        return [player]
    known = {Player(spell.name, spell.kind) for spell in spells(seat, rounds) if spell.known}
    return [it for it in _who_sat(seat, rounds) if it in known] or [Player(seat.name, kind_of(seat))]


def kind_of(seat: Seat) -> PlayerKind:
    if seat.bot:
        return "bot" if seat.since is None else "bot_for"
    return "program" if seat.program else "person"


def _who_sat(seat: Seat, rounds: int) -> list[Player]:
    every = spells(seat, rounds)
    sat = [spell for spell in every if spell.rounds] or every[-1:]
    return [*dict.fromkeys(Player(spell.name, spell.kind) for spell in sat)]


def _current_spell(seat: Seat, rounds: int) -> Spell:
    return Spell(seat.name, kind_of(seat), seat.since or 0, rounds, (rounds, 0), seat.stood_in)


def _earlier_spells(seat: Seat) -> tuple[Spell, ...]:
    if seat.earlier or seat.since is None:
        return seat.earlier
    # Saved by release 1.1. A bot bears the name of whoever left; a latecomer replaced a bot of unknown name.
    before = Player(seat.name, "person") if seat.bot else Player("", "bot")
    return (Spell(*before, 0, seat.since, (seat.since + 1, 0), known=False),)


def sheet_csv(table: Table, locale: str) -> bytes:
    words, played = words_for(locale), len(table.sheet)
    titles = [" + ".join(_label(words, *it) for it in title(seat, played)) for seat in table.seats]
    rows = [
        SheetRow(index, engine, table.sheet[index], [*_who_played(table, titles, index, words)])
        for index, engine in enumerate(table.engines)
    ]
    ranks = scoring.ranks(table.sheet, len(table.seats), table.rules)
    return score_sheet_csv(titles, rows, ranks, locale, [*_changes(table)])


def _who_played(table: Table, titles: list[str], index: int, words: Words) -> Iterator[Phrase]:
    """Notes for a round in which a seat was not played by the person whom its column names."""
    for seat, heading in zip(table.seats, titles, strict=True):
        sat = [spell for spell in spells(seat, len(table.sheet)) if index in spell.rounds]
        names = [*dict.fromkeys(_label(words, spell.name, spell.kind) for spell in sat)]
        if names != [heading] and all(spell.known for spell in sat):
            yield phrase("csv.played_by", seat=heading, names=names)
        for spell in sat:
            if index in spell.stood_in:
                yield phrase("csv.stood_in", name=spell.name)


def _changes(table: Table) -> Iterator[Phrase]:
    for it in table.length_changes:
        yield phrase("history.length", name=it.by, was=it.was, rounds=it.rounds, played=it.after)
    if table.ended_early:
        yield phrase("match.ended_early", count=len(table.sheet))


def _label(words: Words, name: str, kind: PlayerKind) -> str:
    return words("history.bot_for", name=name) if kind == "bot_for" else name
