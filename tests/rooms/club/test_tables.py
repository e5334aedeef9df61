import random
from collections import Counter
from itertools import chain, combinations

import pytest

from mexican_train.rooms.club import seating
from mexican_train.rooms.club.state import Person
from mexican_train.rooms.errors import Conflict


def hall(count, tables=None, couples=0):
    """P0 and P1 are the first couple. `tables` keeps people, by their number."""
    return [
        Person(f"P{it}", table=(tables or {}).get(it), partner=f"P{it ^ 1}" if it < 2 * couples else None)
        for it in range(count)
    ]


def mixed_sittings(people, size, count, seed):
    rng, sittings = random.Random(seed), []
    for _ in range(count):
        sittings.append(seating.mixed(people, size, [it for each in sittings for it in each.values()], rng))
    return sittings


def repeats(sittings):
    pairs = Counter(pair for each in sittings for it in each.values() for pair in combinations(sorted(it), 2))
    return {pair for pair, times in pairs.items() if times > 1}


@pytest.mark.parametrize("size", range(2, 11))
def test_tables_differ_by_at_most_one_seat_and_nobody_sits_alone(size):
    for count in (*range(2, 40), 199, 200):
        tables = seating.in_order(hall(count), size)
        sizes = [*map(len, tables.values())]
        assert [*chain(*tables.values())] == [f"P{it}" for it in range(count)]
        assert [*tables] == [*range(1, len(tables) + 1)]
        assert min(sizes) >= max(2, max(sizes) - 1)
        assert max(sizes) <= max(size, 3)


@pytest.mark.parametrize("seed", range(10))
def test_three_mixed_sittings_of_24_repeat_no_pair(seed):
    assert not repeats(mixed_sittings(hall(24), 4, 3, seed))


@pytest.mark.parametrize("seed", range(5))
def test_kept_people_stay_and_only_partners_meet_again(seed):
    sittings = mixed_sittings(hall(22, {0: 6, 9: 2}, couples=2), 4, 3, seed)
    for tables in sittings:
        assert {"P0", "P1"} <= {*tables[6]}
        assert "P9" in tables[2]
        assert any({"P2", "P3"} <= {*names} for names in tables.values())
        assert sorted(map(len, tables.values())) == [3, 3, 4, 4, 4, 4]
    assert repeats(sittings) == {("P0", "P1"), ("P2", "P3")}


def test_a_kept_table_keeps_its_number_when_the_hall_empties():
    assert seating.in_order(hall(6, {0: 7}), 3) == {1: ["P1", "P2", "P3"], 7: ["P0", "P4", "P5"]}


@pytest.mark.parametrize("seed", range(20))
def test_as_many_couples_as_can_fit_are_seated(seed):
    [tables] = mixed_sittings(hall(22, {20: 1}, couples=10), 4, 1, seed)
    at = {name: number for number, names in tables.items() for name in names}
    assert all(at[f"P{it}"] == at[f"P{it ^ 1}"] for it in range(20))
    assert at["P20"] == 1


@pytest.mark.parametrize(
    ("people", "said"),
    [
        (hall(22, couples=11), "partners"),
        (hall(8, dict.fromkeys(range(5), 2)), "table 2"),
        (hall(8, {0: 1, 1: 2, 2: 3}), "more tables"),
        (hall(1), "two people"),
    ],
)
def test_an_impossible_seating_says_why(people, said):
    with pytest.raises(Conflict, match=said):
        seating.in_order(people, 4)


def test_on_the_ladder_the_lowest_scores_move_up_one_table():
    people = hall(11)
    before = [["P3", "P2", "P1", "P0"], ["P4", "P5", "P6", "P7"], ["P8", "P9", "P10"]]
    after = [{*names} for names in seating.ladder(people, 4, before).values()]
    assert after == [{"P3", "P2", "P4", "P5"}, {"P1", "P0", "P6", "P8"}, {"P7", "P9", "P10"}]


def test_on_the_ladder_nobody_climbs_two_tables_when_someone_leaves():
    before = [[f"P{it}" for it in range(first, first + 4)] for first in (0, 4, 8)]
    after = [{*names} for names in seating.ladder(hall(12)[1:], 4, before).values()]
    assert after == [{"P1", "P2", "P4", "P5"}, {"P3", "P6", "P8", "P9"}, {"P7", "P10", "P11"}]


def test_on_the_ladder_a_kept_person_stays_and_a_newcomer_starts_at_the_bottom():
    before = [["P0", "P1", "P2"], ["P3", "P4", "P5"], ["P6", "P7"]]
    after = [{*names} for names in seating.ladder(hall(9, {3: 2}), 3, before).values()]
    assert after == [{"P0", "P1", "P4"}, {"P2", "P3", "P6"}, {"P5", "P7", "P8"}]
