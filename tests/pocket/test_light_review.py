"""The review where there is no Numba."""

from dataclasses import replace

import pytest

from mexican_train import End, Play, Tile, dumps
from mexican_train.bots import make_bot, review
from tests.support.positions import dealt
from tests.support.rooms import Rooms, in_a_loop

HANDS = "12-11 11-10 10-9 9-8 12-0 1-1", "12-7 7-6 6-5 5-4 4-3 3-2 2-2"
POOR_OPENING = Play(0, Tile(12, 0), 0, Tile(12, 12)), End(0)


@pytest.fixture(autouse=True)
def without_numba(monkeypatch):
    monkeypatch.setattr("mexican_train.bots.has_numba", lambda: False)


def played_out(match):
    while not match.finished:
        match = match.apply(make_bot("planner").choose(match.view(match.turn)))
    return match


async def reviewed(match):
    async with Rooms() as rooms:
        return await rooms.call("POST", "/api/records/review?round=0&seat=0", None, dumps(match).encode())


@in_a_loop
async def test_it_finds_a_large_mistake_and_says_that_it_is_light():
    found = await reviewed(played_out(dealt(*HANDS, rounds=1).apply(*POOR_OPENING)))
    (mistake,) = found["mistakes"]
    assert (found["light"], found["opening"]["best_points"], mistake["step"]) == (True, 80, 0)
    assert [action["tile"] for action in mistake["better"][:4]] == ["12-11", "11-10", "10-9", "9-8"]
    assert mistake["loss"] > max(20, mistake["margin"])


@in_a_loop
async def test_it_finds_nothing_in_the_medium_bots_own_play():
    assert (await reviewed(played_out(dealt(*HANDS, rounds=1))))["mistakes"] == []


def test_what_the_player_could_not_see_changes_nothing():
    def gaps(rival):
        view = dealt(HANDS[0], rival, rounds=1).view(0)
        decision = review.Decision(0, view, POOR_OPENING, True)
        other = review.other_choice(decision)
        assert review.gap(replace(decision, actions=other), other, 0) == 0
        return [review.gap(decision, other, deal) for deal in range(4)]

    assert gaps(HANDS[1]) == gaps("9-9 8-8 7-7 6-6 5-5 4-4 3-3")
