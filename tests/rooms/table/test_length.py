"""Shortening and lengthening a match."""

from itertools import pairwise

import pytest

from mexican_train.game import record
from tests.rooms.table.evening import Evening, refused
from tests.support.rooms import Rooms, in_a_loop


@pytest.mark.parametrize(
    ("rules", "lengths", "engines"),
    [
        ({}, [7, 1], [6]),
        ({}, [7, 2], [6, 5]),
        ({"rounds": 1}, [1, 3], [6, 5, 4]),
        ({}, [7, 8, 9], [6, 5, 4, 3, 2, 1, 0, 6, 5]),
        ({"engines": "0,3"}, [2, 1, 4], [0, 3, 2, 1]),
        ({"engine": "highest", "rounds": 2}, [2, 3], None),
    ],
)
@in_a_loop
async def test_a_match_of_a_changed_length_ends_there_and_its_record_replays(rules, lengths, engines):
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, rules=rules)
        await table.play_rounds(1)
        for was, rounds in pairwise(lengths):
            await table.post("length", table.ana, was=was, rounds=rounds)
        before = await table.view(table.bia)
        rooms.restart()
        assert await table.view(table.bia) == before
        end = await table.play_until(lambda view: view["finished"])
        match = record.from_json(await table.get("/record"))
        assert (match.finished, len(match.rounds), list(match.totals)) == (True, lengths[-1], end["totals"])
        assert end["engines"] == [str(played.board.engine) for played in match.rounds]
        assert engines in (None, [played.board.engine.high for played in match.rounds])


@in_a_loop
async def test_only_the_host_changes_it_between_rounds_from_the_length_that_they_saw():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, start=False)

        def change(was, rounds, token=table.ana):
            return table.post("length", token, was=was, rounds=rounds)

        assert await refused(change(7, 5)) == "not_started"
        await table.post("start", table.ana)
        assert await refused(change(7, 5)) == "only_between_rounds"
        assert (await table.play_rounds(2))["lengths"] == {"least": 2, "most": 32}
        assert await refused(change(7, 5, table.bia)) == "host_only"
        assert {await refused(change(7, rounds)) for rounds in (0, 1, 33)} == {"bad_length"}
        assert await change(7, 5) == await change(7, 5)
        assert await refused(change(7, 3)) == "length_changed"
        notice = (await table.view())["notices"][-1]
        assert (notice["kind"], notice["rounds"]) == ("shortened", 5)

        await change(5, 2)
        await table.post("rematch", table.ana)
        assert await refused(change(2, 3)) == "match_over"


@in_a_loop
async def test_lengthened_and_shortened_again_the_record_is_of_the_first_format():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, rules={"set": 9})
        await table.play_rounds(1)
        await table.post("length", table.ana, was=10, rounds=32)
        assert len((await table.get("/record"))["rules"]["engines"]) == 32
        await table.post("length", table.ana, was=32, rounds=4)
        assert "engines" not in (await table.get("/record"))["rules"]


@in_a_loop
async def test_at_the_instant_pace_the_round_in_play_counts_and_highest_has_its_own_limit():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, pace="instant", rules={"engine": "highest"})
        assert (await table.play_rounds(1))["lengths"] == {"least": 2, "most": 7}
        assert await refused(table.post("length", table.ana, was=7, rounds=8)) == "bad_length"
        await table.post("length", table.ana, was=7, rounds=2)
        assert rooms.games.find(table.code).state.view(0).rules.round_count == 2
        assert (await table.play_rounds(2))["finished"]
        await table.post("length", table.ana, was=2, rounds=3)
        assert (await table.view())["round"]["index"] == 2
