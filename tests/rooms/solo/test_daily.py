"""The daily train's hands, and the judging of a train."""

import hashlib
from datetime import date, timedelta

import pytest

from mexican_train.bots.simple import GreedyBot
from mexican_train.game.actions import Play
from mexican_train.game.errors import MexicanTrainError
from mexican_train.game.tiles import parse_tiles
from mexican_train.rooms.solo import daily
from tests.support.rooms import Rooms, in_a_loop

HAND = ["12-5", "5-5", "5-3", "5-1", "3-1", "9-9"]
FORK = [("12-5", "12-12"), ("5-5", "12-5"), ("5-3", "5-5"), ("5-1", "5-5"), ("3-1", "5-3")]


@pytest.fixture(scope="module")
def year():
    return [daily.puzzle_of(date(2027, 1, 1) + timedelta(days)) for days in range(366)]


def test_par_can_be_laid_and_beats_the_obvious_trains_every_day(year):
    assert len({puzzle.hand for puzzle in year}) == len(year)
    assert len({puzzle.engine for puzzle in year}) == 13
    for engine, hand, best in year:
        assert (
            len(daily.build(engine, hand, [step[:2] for step in best.plays]).plays) == best.tiles < len(hand)
        )
        assert all(
            daily.obvious_pips(hand, engine.high, it) <= best.pips - 10 for it in daily.HABITS.values()
        )

        # The easy bot, on the real engine, is a witness that shares no code with the habits.
        view, pips = daily.build(engine, hand, []).view, 0
        while view.legal and isinstance(action := GreedyBot().choose(view), Play):
            view, pips = view.after(action), pips + action.tile.pips
        assert pips <= best.pips - 10


def test_the_hands_never_change(year):
    """Players with different releases, Pythons and editions compare their results."""
    written = " ".join(f"{engine} {' '.join(map(str, hand))} {best.pips}" for engine, hand, best in year)
    assert hashlib.sha256(written.encode()).hexdigest()[:16] == "f848caf56160b72b"


@pytest.mark.parametrize(
    ("hand", "pips"),
    [
        ("12-11 12-2 2-2 9-2 8-2", {"heaviest": 23, "doubles first": 23, "no dead ends": 39}),
        ("12-2 2-2 9-2 8-2", {"heaviest": 25, "doubles first": 39, "no dead ends": 39}),
        ("12-3 3-3 6-3 3-0", {"heaviest": 24, "doubles first": 33, "no dead ends": 33}),
    ],
)
def test_what_each_habit_builds(hand, pips):
    assert {name: daily.obvious_pips(parse_tiles(hand), 12, it) for name, it in daily.HABITS.items()} == pips


async def train(rooms, laid, **more):
    tiles = [{"tile": tile, "on": on} for tile, on in laid]
    return await rooms.post("/api/train", **{"start": 12, "hand": HAND, "tiles": tiles} | more)


@in_a_loop
async def test_a_double_forks_and_a_lifted_tile_takes_its_branch_along():
    async with Rooms() as rooms:
        assert [(it["tile"], it["train"]) for it in (await train(rooms, []))["follows"]] == [("12-5", 0)]
        assert [end["number"] for end in (await train(rooms, FORK[:2]))["train"]["ends"]] == [5, 5]
        whole = await train(rooms, FORK)
        assert (whole["pips"], whole["follows"]) == (45, [])
        less = await train(rooms, FORK, lift="3-5")
        assert [it["tile"] for it in less["train"]["tiles"]] == ["12-5", "5-5", "5-1"]
        assert {it["tile"] for it in less["follows"]} == {"5-3", "3-1"}


@in_a_loop
async def test_the_answer_makes_par_and_bad_input_is_named():
    async with Rooms() as rooms:
        day = await rooms.post("/api/daily", date="2028-02-29")
        built = await rooms.post("/api/train", start=day["start"], hand=day["hand"], tiles=day["answer"])
        assert built["pips"] == day["par"]
        with pytest.raises(MexicanTrainError, match="2027-02-29"):
            await rooms.post("/api/daily", date="2027-02-29")
        for laid, more, named in [
            ([("5-3", "12-12")], {}, "5-3"),
            ([("12-7", "12-12")], {}, "12-7"),
            ([], {"hand": ["5-3", "3-5"]}, "5-3"),
        ]:
            with pytest.raises(MexicanTrainError, match=named):
                await train(rooms, laid, **more)
