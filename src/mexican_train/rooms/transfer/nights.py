"""How a club night is exported, checked and imported. Its pads travel beside it, as games of their own."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import astuple, replace

from ..club.room import NightRoom, read_night, write_night
from ..club.state import (
    MAX_MINUTES,
    MAX_PEOPLE,
    MAX_ROUNDS,
    MAX_SITTINGS,
    MAX_TABLE_SIZE,
    MAX_TABLES,
    Night,
    Sitting,
)
from ..identity import digest_of, key_of
from ..names import clean_name
from ..pad.roster import clean_date, clean_title
from ..pad.state import MAX_BONUS
from .file import LAST_DATE, MAX_NUMBER, Copy, check_id, require

_TABLE_NUMBERS = range(1, MAX_TABLES + 1)


class Nights:
    room = NightRoom
    read = staticmethod(read_night)
    write = staticmethod(write_night)

    def names(self, state: Night) -> Sequence[str]:
        return [person.name for person in state.people]

    def keys(self, state: Night) -> dict[int, Set[str | None]]:
        return {0: {*state.keys}}

    def detached(self, state: Night) -> Night:
        return replace(state, keys=())

    def checked(self, state: Night, rounds: int, name_length: int) -> Night:
        night, plan, partners = state, state.plan, {it.name: it.partner for it in state.people}
        require(bool(night.identity.id) and not rounds and 0 <= night.version < MAX_NUMBER)
        require(clean_title(night.title) == night.title and abs(night.out_bonus) <= MAX_BONUS)
        require(clean_date(night.date) == night.date)
        require(len(partners) == len(night.people) <= MAX_PEOPLE)
        for it in night.people:
            require(clean_name(it.name, name_length) == it.name and it.table in (None, *_TABLE_NUMBERS))
            require(it.partner is None or partners[it.partner] == it.name != it.partner)
        require(2 <= plan.table_size <= MAX_TABLE_SIZE and 0 <= plan.minutes <= MAX_MINUTES)
        require(1 <= plan.rounds <= MAX_ROUNDS)
        if timer := night.timer:
            require(0 <= timer.seconds <= 60 * MAX_MINUTES and 0 <= (timer.since or 0) < LAST_DATE)
        require(len({sitting.id for sitting in night.sittings}) == len(night.sittings) <= MAX_SITTINGS)
        require(not any(sitting.final for sitting in night.sittings[:-1]))
        pads = [table.pad for _, table in night.seatings()]
        require(len({*pads}) == len(pads))
        for sitting in night.sittings:
            _check(sitting, partners.keys(), night.rules.round_count)
        return self.detached(night)

    def replayed(self, copy: Copy[Night]) -> Copy[Night]:
        return copy

    def digest(self, copy: Copy[Night]) -> str:
        night = copy.state
        parts = [astuple(night.plan), *map(astuple, night.people), *map(astuple, night.sittings)]
        return digest_of([night.title, night.date, night.finished, parts])

    def alike(self, one: Copy[Night], other: Copy[Night]) -> bool:
        """No night is so old that it lacks an id."""
        return False

    def fingerprint(self, copy: Copy[Night]) -> str:
        return ""

    def carries_on(self, earlier: Copy[Night], later: Copy[Night]) -> bool:
        return {it.pad for _, it in earlier.state.seatings()} <= {it.pad for _, it in later.state.seatings()}

    def arrived(self, state: Night, here: Night | None, new_key: Callable[[int], str]) -> Night:
        return replace(state, keys=here.keys if here else (new_key(0),))


def pad_keys(night: Night) -> dict[str, str]:
    """The key with which the night opens each of its pads, by the pad's id."""
    return {
        table.pad: key_of(night.pad_token(sitting.id, table.number)) for sitting, table in night.seatings()
    }


def with_pad_ids(night: Night, ids: Mapping[str, str]) -> Night:
    sittings = (
        replace(sitting, tables=tuple(replace(table, pad=ids[table.pad]) for table in sitting.tables))
        for sitting in night.sittings
    )
    return replace(night, sittings=tuple(sittings))


def _check(sitting: Sitting, people: Set[str], round_count: int) -> None:
    seated = [name for table in sitting.tables for name in table.names]
    require(0 < len(sitting.id) <= 100 and len({*seated} & people) == len(seated) > 0)
    require(0 <= sitting.first_round < round_count and 0 < sitting.rounds <= round_count)
    require(len({table.number for table in sitting.tables} & {*_TABLE_NUMBERS}) == len(sitting.tables))
    for table in sitting.tables:
        check_id(table.pad)
        require(2 <= len(table.names) <= MAX_TABLE_SIZE)
