"""What an organiser does: changing who is there, and drawing the next sitting with a pad for each table."""

import random
from collections.abc import Sequence
from dataclasses import replace

from ...game.errors import phrase
from ..errors import Conflict
from ..identity import Identity
from ..names import check_distinct, look_alike
from ..pad.state import Pad, PadRules, scores_in
from . import seating
from .pads import Pads, with_latecomers
from .ranking import Ranking
from .state import MAX_PEOPLE, MAX_SITTINGS, MAX_TABLE_SIZE, Night, Person, Seating, Sitting, Timer

# Who is there.


def arrive(night: Night, names: Sequence[str]) -> Night:
    """A name that the night knows is someone who has come back. A name twice in the list is refused."""
    if len(names) > MAX_PEOPLE:
        raise Conflict("night_full", most=MAX_PEOPLE)
    people = {person.name: person for person in night.people}
    for index, typed in enumerate(names):
        if any(look_alike(typed, other) for other in names[:index]):
            raise Conflict("name_taken", phrase("night.name_twice", name=typed), name=typed)
        name = next((it.name for it in night.people if look_alike(it.name, typed)), typed)
        people[name] = replace(people.get(name, Person(name)), present=True)
    if len(people) > MAX_PEOPLE:
        raise Conflict("night_full", most=MAX_PEOPLE)
    return replace(night, people=tuple(people.values()))


def set_present(night: Night, name: str, present: bool) -> Night:
    return _with(night, replace(night.person(name), present=present))


def remove(night: Night, name: str, seated: bool) -> Night:
    if seated:
        raise Conflict("cannot_undo", phrase("night.cannot_remove", name=name))
    people = (replace(it, partner=None) if it.partner == name else it for it in night.people)
    return replace(night, people=tuple(it for it in people if it.name != name))


def keep(night: Night, name: str, table: int | None, partner: str | None) -> Night:
    """Partners share their table, so it is set for both. Any former partner of either is left without one."""
    pair = [night.person(name), *([night.person(partner)] if partner and partner != name else [])]
    names = [it.name for it in pair]
    night = _with(night, *(replace(it, partner=None) for it in night.people if it.partner in names))
    if len(pair) == 1:
        return _with(night, replace(pair[0], table=table, partner=None))
    one, other = pair
    if other.partner != name:
        table = table or other.table
    return _with(
        night, replace(one, table=table, partner=other.name), replace(other, table=table, partner=name)
    )


def rename(night: Night, old: str, new: str) -> Night:
    night.person(old)
    check_distinct(new, (it.name for it in night.people if it.name != old))

    def renamed(name: str) -> str:
        return new if name == old else name

    people = (
        replace(it, name=renamed(it.name), partner=it.partner and renamed(it.partner)) for it in night.people
    )
    sittings = (
        replace(sitting, tables=tuple(replace(it, names=(*map(renamed, it.names),)) for it in sitting.tables))
        for sitting in night.sittings
    )
    return replace(night, people=tuple(people), sittings=tuple(sittings))


def _with(night: Night, *changed: Person) -> Night:
    by_name = {person.name: person for person in changed}
    return replace(night, people=tuple(by_name.get(it.name, it) for it in night.people))


# Sittings.


def draw(
    night: Night, pads: Pads, sitting_id: str, finalists: int | None, rng: random.Random, now: float
) -> tuple[Night, list[Pad]]:
    """Seats those who are present by the night's plan, or the best of them at a final table."""
    if night.finished or (night.current and night.current.final):
        raise Conflict("night_over")
    if len(night.sittings) >= MAX_SITTINGS:
        raise Conflict("too_many_sittings", most=MAX_SITTINGS)
    known = with_latecomers(night, pads)
    tables = _final_table(known, pads, finalists) if finalists else _tables(known, pads, rng)
    first = next_round(night, pads) % night.rules.round_count
    left = night.rules.round_count - first
    rounds = min(night.plan.rounds, night.rules.round_count if finalists else left)
    seatings = tuple(Seating(number, (*names,), rng.randbytes(12).hex()) for number, names in tables.items())
    sitting = Sitting(sitting_id, first, rounds, seatings, final=bool(finalists))
    timer = Timer(60 * night.plan.minutes, int(now)) if night.plan.minutes else None
    night = replace(night, sittings=(*night.sittings, sitting), timer=timer)
    return night, [_pad(night, sitting, table) for table in seatings]


def next_round(night: Night, pads: Pads) -> int:
    """The one after the last that any table began. A sitting with no scores yet counts as played in full."""
    if not (sitting := night.current):
        return 0
    return sitting.first_round + (rounds_begun(sitting, pads) or sitting.rounds)


def rounds_begun(sitting: Sitting, pads: Pads) -> int:
    sheets = (pads[table.pad].pad.entries for table in sitting.tables if table.pad in pads)
    return max((at for rows in sheets for at, row in enumerate(rows, 1) if scores_in(row)), default=0)


def engines(rules: PadRules, sitting: Sitting) -> list[int]:
    """Empty where the deal decides them. Only a final runs past the last engine, and on to the first."""
    if rules.engine == "highest":
        return []
    rounds = range(sitting.first_round, sitting.first_round + sitting.rounds)
    return [rules.engine_order[index % rules.round_count] for index in rounds]


def _tables(night: Night, pads: Pads, rng: random.Random) -> seating.Tables:
    present, plan = [person for person in night.people if person.present], night.plan
    if plan.movement == "mix" or not night.current:
        return seating.mixed(present, plan.table_size, [it.names for _, it in night.seatings()], rng)
    standings = Ranking(night, pads).standings
    if not any(it.place for it in standings):
        raise Conflict("no_scores_yet")
    # A newcomer has the average for every round, and so starts in the middle.
    place = {it.name: at for at, it in enumerate(sorted(standings, key=lambda it: it.points))}
    if plan.movement == "standing":
        return seating.in_order(sorted(present, key=lambda it: place[it.name]), plan.table_size)
    results = [_by_result(table, pads, place) for table in night.current.tables]
    return seating.ladder(present, plan.table_size, results)


def _by_result(table: Seating, pads: Pads, place: dict[str, int]) -> list[str]:
    """The lowest score first. The night's ranking breaks a tie."""
    ranks = pads[table.pad].pad.ranks if table.pad in pads else ()
    rank = {name: it for name, it in zip(table.names, ranks, strict=False) if it}
    return sorted(filter(None, table.names), key=lambda name: (rank.get(name, len(place)), place[name]))


def _final_table(night: Night, pads: Pads, seats: int) -> seating.Tables:
    """Whoever is level with the last finalist gets a seat too, while there is room."""
    ranked = [it for it in Ranking(night, pads).standings if it.place and night.person(it.name).present]
    if not ranked:
        raise Conflict("no_scores_yet")
    last = ranked[:seats][-1].place or 0
    people: Sequence[Person] = [night.person(it.name) for it in ranked if (it.place or 0) <= last]
    if len(people) < 2:
        raise Conflict("too_few_players", phrase("night.too_few"))
    people = people[:MAX_TABLE_SIZE]
    return {next((it.table for it in people if it.table), 1): [it.name for it in people]}


def _pad(night: Night, sitting: Sitting, table: Seating) -> Pad:
    rules = replace(night.rules, engines=engines(night.rules, sitting) or None, rounds=sitting.rounds)
    pad = Pad.new(table.names, rules, night.pad_key(sitting, table))
    return replace(pad, identity=Identity(table.pad), night=night.identity.id, out_bonus=night.out_bonus)
