"""Who sits where. Tables differ by at most one seat, and whoever is kept somewhere stays there."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, combinations, pairwise
from typing import NamedTuple

from ...game.errors import phrase
from ..errors import Conflict
from .state import Person

Tables = dict[int, list[str]]
"""The names at each table, by its number."""

_SWAPS_TO_WEIGH = 300_000
"""Bounds the search for a mix, whatever the size of the hall."""
_TEMPERATURE = 0.3


class Party(NamedTuple):
    """One person, or two who are kept together."""

    names: tuple[str, ...]
    table: int | None


def in_order(people: Sequence[Person], size: int) -> Tables:
    """The first people at the first table, and so on."""
    parties = _parties(people)
    return _tables(parties, _place(parties, size))


def mixed(
    people: Sequence[Person], size: int, earlier: Iterable[Sequence[str]], rng: random.Random
) -> Tables:
    """As few as possible meet again someone with whom they shared an `earlier` table."""
    parties = _parties(rng.sample(people, len(people)))
    party_of = {name: index for index, party in enumerate(parties) for name in party.names}
    met: list[Counter[int]] = [Counter() for _ in parties]
    for names in earlier:
        for one, other in combinations([party_of[name] for name in names if name in party_of], 2):
            if one != other:
                met[one][other] += 1
                met[other][one] += 1
    return _tables(parties, _separate(parties, _place(parties, size), met, rng))


def ladder(people: Sequence[Person], size: int, results: Sequence[Sequence[str]]) -> Tables:
    """The better half of each table moves up one, and the worse half down. Newcomers join at the bottom.

    `results` has the last sitting's tables from the top, each with its lowest score first.
    """
    kept = {name for party in _parties(people) if party.table for name in party.names}
    tables = [[name for name in names if name not in kept] for names in results]
    level = {name: index for index, names in enumerate(results) for name in names}
    for index, (upper, lower) in enumerate(pairwise(tables)):
        movers = min(max(1, min(len(upper), len(lower)) // 2), len(upper), len(lower))
        level |= dict.fromkeys(lower[:movers], index) | dict.fromkeys(upper[len(upper) - movers :], index + 1)
    # In this order, a seat that someone has left goes to whoever would have moved down.
    before = {name: place for place, name in enumerate(chain(*results))}
    ordered = sorted(people, key=lambda it: (level.get(it.name, len(results)), before.get(it.name, 0)))
    return in_order(ordered, size)


def _parties(people: Sequence[Person]) -> list[Party]:
    """In the order of the people. Partners come half-way between their two places."""
    place = {person.name: index for index, person in enumerate(people)}
    parties = []
    for person in people:
        partner = people[place[person.partner]] if person.partner in place else None
        if partner is None:
            parties.append(Party((person.name,), person.table))
        elif place[person.name] < place[partner.name]:
            parties.append(Party((person.name, partner.name), person.table or partner.table))
    return sorted(parties, key=lambda party: sum(place[name] for name in party.names) / len(party.names))


def _tables(parties: Sequence[Party], places: Sequence[int]) -> Tables:
    tables: Tables = {number: [] for number in sorted({*places})}
    for party, number in zip(parties, places, strict=True):
        tables[number] += party.names
    return tables


def _place(parties: Sequence[Party], size: int) -> list[int]:
    """Each party's table: the first that has room, and still leaves room for the partners to come."""
    pairs = sum(len(party.names) == 2 for party in parties if not party.table)
    free, places = _free_seats(parties, size, pairs), []
    spare_pairs = _room_for_pairs(free) - pairs
    for names, kept in parties:
        if kept:
            places.append(kept)
            continue
        alone = len(names) == 1
        number = next(
            number
            for number, seats in free.items()
            if seats >= len(names) and (not alone or seats % 2 or spare_pairs)
        )
        spare_pairs -= alone and free[number] % 2 == 0
        free[number] -= len(names)
        places.append(number)
    return places


def _free_seats(parties: Sequence[Party], size: int, pairs: int) -> dict[int, int]:
    """At each table, once those who are kept there have sat down."""
    people = sum(len(party.names) for party in parties)
    if people < 2:
        raise Conflict("too_few_players", phrase("night.too_few"))
    # Nobody plays alone, so tables of two may need one of three.
    count = min(math.ceil(people / size), people // 2)
    least, larger = divmod(people, count)
    kept = Counter(party.table for party in parties for _ in party.names if party.table)
    if len(kept) > count:
        raise Conflict("cannot_seat", phrase("night.too_many_kept_tables", count=count))
    # A kept table is a place in the hall, so it keeps its number however few tables are in use.
    numbers = sorted([*kept, *(it for it in range(1, count + 1) if it not in kept)][:count])
    crowded = [number for number in numbers if kept[number] > least]
    for position, number in enumerate(crowded):
        if position >= larger or kept[number] > least + 1:
            raise Conflict("cannot_seat", phrase("night.table_too_small", number=number))

    others = [number for number in numbers if number not in crowded]
    odd_first = sorted(others, key=lambda number: (least - kept[number]) % 2 == 0)
    for order in (others, odd_first):
        with_extra = {*[*crowded, *order][:larger]}
        free = {number: least + (number in with_extra) - kept[number] for number in numbers}
        if _room_for_pairs(free) >= pairs:
            return free
    raise Conflict("cannot_seat", phrase("night.too_many_partners"))


def _room_for_pairs(free: Mapping[int, int]) -> int:
    return sum(seats // 2 for seats in free.values())


def _separate(
    parties: Sequence[Party], places: list[int], met: Sequence[Counter[int]], rng: random.Random
) -> list[int]:
    """A local search. A party that meets someone again takes its best swap, now and then even for the worse.

    Meetings are squared, so that a third meeting of two people is worse than two second meetings.
    """
    weights = [{other: times**2 for other, times in its.items()} for its in met]
    cost = [dict.fromkeys(places, 0) for _ in parties]  # For each party, of sitting at each table.
    for one, its in enumerate(weights):
        for other, weight in its.items():
            cost[one][places[other]] += weight

    def move(one: int, number: int) -> None:
        for other, weight in weights[one].items():
            cost[other][places[one]] -= weight
            cost[other][number] += weight
        places[one] = number

    movable = [index for index, party in enumerate(parties) if not party.table]
    of_size = {size: [it for it in movable if len(parties[it].names) == size] for size in (1, 2)}
    best, above_best = [*places], 0
    for _ in range(_SWAPS_TO_WEIGH // max(len(parties), 40)):
        if not (repeating := [it for it in movable if cost[it][places[it]]]):
            break
        one = rng.choice(repeating)
        here, mine, between = places[one], cost[one], weights[one]
        changes = {
            other: mine[there]
            - mine[here]
            + cost[other][here]
            - cost[other][there]
            - 2 * between.get(other, 0)
            for other in of_size[len(parties[one].names)]
            if (there := places[other]) != here
        }
        change = min(changes.values(), default=0)
        if changes and (change <= 0 or rng.random() < math.exp(-change / _TEMPERATURE)):
            other = rng.choice([it for it in changes if changes[it] == change])
            move(one, places[other])
            move(other, here)
            above_best += change
            if above_best < 0:
                best, above_best = [*places], 0
    return best
