"""A season's rating is fair across table sizes and match lengths."""

import random
from statistics import mean

import pytest

from mexican_train.rooms.season import standings
from mexican_train.rooms.season.standings import LUCK, START, Finisher, Ratings


def changes(places, rounds=13, played=None):
    ratings = Ratings()
    ratings.rate([Finisher(person, place, played or rounds) for person, place in enumerate(places)], rounds)
    return [ratings.of(person) - START for person in range(len(places))]


@pytest.mark.parametrize("players", [*range(2, 12), 200])
@pytest.mark.parametrize("rounds", [1, 13])
def test_taking_part_earns_nothing_at_any_table(players, rounds):
    by_place = changes(range(1, players + 1), rounds)
    assert by_place == sorted({*by_place}, reverse=True)
    assert by_place == pytest.approx([-change for change in reversed(by_place)])
    assert changes([1] * players, rounds) == pytest.approx([0] * players)


def test_a_win_is_worth_more_in_a_longer_match_and_at_a_bigger_table_but_never_double():
    by_size = [changes(range(1, players + 1))[0] for players in range(2, 11)]
    by_length = [changes([1, 2], rounds)[0] for rounds in (1, 4, 13, 16)]
    assert (by_size, by_length) == (sorted({*by_size}), sorted({*by_length}))
    assert by_size[-1] < 2 * by_size[0]
    assert changes([1, 2], 12, played=3)[0] == pytest.approx(changes([1, 2], 12)[0] / 4)


def settled_lead(players, rounds, skill):
    """Of one player over ordinary ones. Each round has its own luck, as wide as the model supposes."""
    chance, ratings, leads = random.Random(0), Ratings(), []
    for _ in range(16_000 // (rounds * players) + 600):
        totals = [sum(chance.gauss(0, LUCK * 1.7) for _ in range(rounds)) for _ in range(players)]
        totals[0] -= skill * rounds
        places = [1 + sum(other < total for other in totals) for total in totals]
        ratings.rate([Finisher(person, place, rounds) for person, place in enumerate(places)], rounds)
        leads.append(ratings.of(0) - mean(map(ratings.of, range(1, players))))
    return mean(leads[len(leads) // 5 :])


@pytest.mark.parametrize(("players", "rounds"), [(2, 1), (2, 13), (4, 4), (8, 1), (8, 13)])
def test_the_same_skill_settles_at_the_same_rating(players, rounds):
    assert settled_lead(players, rounds, 200) == pytest.approx(200, abs=40)


def test_large_nights_are_rated_nearly_as_the_model_s_own_duels_would_rate_them(monkeypatch):
    def rated():
        chance, ratings = random.Random(0), Ratings()
        for _ in range(30):
            totals = {person: chance.randrange(40) + person for person in chance.sample(range(20), 14)}
            places = {person: 1 + sum(it < own for it in totals.values()) for person, own in totals.items()}
            ratings.rate([Finisher(person, place, 13) for person, place in places.items()], 13)
        return [*map(ratings.of, range(20))]

    quick = rated()
    monkeypatch.setattr(standings, "MAX_PLAYERS", 14)
    assert max(quick) - min(quick) > 150
    assert quick == pytest.approx(rated(), abs=3)
