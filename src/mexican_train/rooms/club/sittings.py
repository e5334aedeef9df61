"""Drawing the next sitting, with a new pad for each of its tables."""

import random
from collections.abc import Sequence
from dataclasses import replace

from ...game.errors import phrase
from ..errors import Conflict
from ..identity import Identity, key_of
from ..pad import result
from ..pad.roster import new_pad
from ..pad.rules import PadRules
from ..pad.state import Pad, scores_in
from . import seating
from .pads import Pads, with_latecomers
from .ranking import Ranking
from .state import MAX_SITTINGS, MAX_TABLE_SIZE, Night, Person, Seating, Sitting, Timer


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
    """The engines carry on after the last that any table began. If no score is in yet, all were played."""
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
    ranks = result.ranks(pads[table.pad].pad) if table.pad in pads else ()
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
    pad = new_pad(table.names, rules, key_of(night.pad_token(sitting.id, table.number)))
    return replace(pad, identity=Identity(table.pad), night=night.identity.id, out_bonus=night.out_bonus)
