"""Who is at a night: arriving, leaving, and being kept at a table or with a partner."""

from collections.abc import Sequence
from dataclasses import replace

from ...game.errors import phrase
from ..errors import Conflict
from ..names import check_distinct, look_alike
from .state import MAX_PEOPLE, Night, Person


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
