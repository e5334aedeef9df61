"""What the table waits for, skipping ahead, and a lone player's take-back."""

import pytest

from mexican_train import End, Play, Tile
from mexican_train.rooms.errors import Conflict
from mexican_train.rooms.operation import Caller
from mexican_train.rooms.table import timing
from tests.support.positions import dealt, table_of
from tests.support.rooms import Rooms, in_a_loop

TOKENS = ["ana", "bia", "caio", "duda"]
NORMAL = timing.PAUSES["normal"]
ALL_BOTS = {1: "easy", 2: "easy", 3: "easy"}
OPENING = [Play(0, Tile(12, 5), 0, Tile(12, 12)), End(0)]


def everyone_lays():
    return dealt(
        "12-5 5-4 4-3 9-8", "12-1 1-0 7-6 9-7 9-6", "12-2 2-0 11-7 11-6 11-9", "12-3 3-0 8-7 8-6 10-7"
    )


def two_pass(**rules):
    return dealt("12-5 5-4 9-8", "1-0 7-6 9-7 9-6", "2-0 11-7 11-6 11-9", "12-3 3-0 8-7 8-6", **rules)


class Sitting:
    def __init__(self, rooms, code):
        self.rooms, self.code = rooms, code

    @classmethod
    async def after_the_opening(cls, rooms, match, bots):
        room = await Caller(rooms.games, None).new_table(table_of(match, TOKENS, bots, pace="normal"))
        sitting = cls(rooms, room.code)
        await sitting.act(*OPENING)
        return sitting

    async def view(self, token="ana"):
        return await self.rooms.get(f"/api/tables/{self.code}", token)

    async def post(self, path, token="ana", **body):
        return await self.rooms.post(f"/api/tables/{self.code}/{path}", token, **body)

    async def act(self, *actions):
        version = (await self.view())["version"]
        written = [action.to_json() for action in actions]
        await self.post("actions", TOKENS[actions[0].seat], id=f"{version}", version=version, actions=written)

    async def take_back(self):
        await self.post("take-back", version=(await self.view())["version"])

    async def actors(self):
        return [event["seat"] for event in (await self.view())["round"]["history"] if "ends_turn" in event]


@pytest.mark.parametrize("rules", [{}, {"draw": "one", "yard": "1-1 2-2"}], ids=["passes", "draws too"])
@in_a_loop
async def test_a_run_of_passes_takes_one_beat_and_so_does_an_opening(rules):
    async with Rooms() as rooms:
        table = await Sitting.after_the_opening(rooms, two_pass(**rules), ALL_BOTS)
        version = (await table.view())["version"]
        await rooms.pass_time(0.7)
        assert await table.actors() == [0]
        await rooms.pass_time(0.1)
        assert (await table.actors(), (await table.view())["version"]) == ([0, 1, 2], version + 1)
        await rooms.pass_time(0.65)
        view = await table.view()
        assert (len(view["round"]["trains"][3]["tiles"]), view["version"]) == (2, version + 2)


@in_a_loop
async def test_a_persons_pass_is_shown_to_them_even_in_a_run():
    async with Rooms() as rooms:
        table = await Sitting.after_the_opening(rooms, two_pass(), {1: "easy", 3: "easy"})
        await rooms.pass_time(NORMAL.take_back + NORMAL.own_pass - 0.1)
        assert await table.actors() == [0, 1]
        await rooms.pass_time(0.2)
        assert await table.actors() == [0, 1, 2]


@in_a_loop
async def test_a_skip_runs_to_the_players_next_decision_and_no_further():
    async with Rooms() as rooms:
        table = await Sitting.after_the_opening(rooms, everyone_lays(), ALL_BOTS)
        assert (await table.view())["can_skip"]
        await table.post("skip")
        view = await table.view()
        assert (await table.actors(), view["turn"], view["can_skip"]) == ([0, 1, 2, 3], 0, False)
        assert await table.post("skip") == {"version": view["version"]}
        await table.act(Play(0, Tile(5, 4), 0, Tile(12, 5)))
        assert (await table.view())["turn"] == 1


@in_a_loop
async def test_one_persons_skip_takes_nothing_from_another():
    async with Rooms() as rooms:
        table = await Sitting.after_the_opening(rooms, everyone_lays(), {1: "easy", 2: "easy"})
        await table.post("skip", "duda")
        await rooms.pass_time(NORMAL.take_back - 0.1)
        await table.take_back()
        await table.act(*OPENING)
        await table.post("skip")
        assert await table.actors() == [0]
        await table.post("skip", "duda")
        view = await table.view()
        assert (view["turn"], view["can_take_back"], view["take_backs"]) == (3, False, 0)


@in_a_loop
async def test_alone_the_last_turn_is_taken_back_after_the_bots_have_moved_and_is_counted():
    async with Rooms() as rooms:
        table = await Sitting.after_the_opening(rooms, everyone_lays(), ALL_BOTS)
        await rooms.pass_time(10)
        before = await table.view()
        await table.act(Play(0, Tile(5, 4), 0, Tile(12, 5)))
        seen = (await table.view())["version"]
        await rooms.pass_time(10)
        rooms.restart()
        assert (await table.view())["version"] > seen
        with pytest.raises(Conflict, match="already moved on"):
            await table.post("take-back", version=before["version"])
        await table.post("take-back", version=seen)
        after = await table.view()
        assert (after["round"], after["hand"], after["take_backs"]) == (before["round"], before["hand"], 1)
        with pytest.raises(Conflict, match="Too late"):
            await table.take_back()
        await table.post("end")
        assert (await table.view(None))["take_backs"] == 1


@in_a_loop
async def test_alone_a_turn_of_several_requests_goes_back_whole_and_past_a_forced_pass():
    match = dealt("12-5 5-5 5-4 9-8", "12-1 1-0 3-0 7-6 11-7", opening="single", doubles="cover")
    async with Rooms() as rooms:
        room = await Caller(rooms.games, None).new_table(table_of(match, TOKENS, {1: "easy"}, pace="normal"))
        table = Sitting(rooms, room.code)
        await table.act(OPENING[0])
        await table.post("skip")
        before = await table.view()
        await table.act(Play(0, Tile(5, 5), 0, Tile(12, 5)))
        await table.act(Play(0, Tile(5, 4), 0, Tile(5, 5)))
        await rooms.pass_time(2.2)
        assert await table.actors() == [0, 1, 0, 1, 0]
        await table.take_back()
        assert (await table.view())["round"] == before["round"]
