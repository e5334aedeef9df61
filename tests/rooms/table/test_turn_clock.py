"""The turn clock."""

import pytest

from mexican_train.rooms.errors import Unavailable
from mexican_train.rooms.room import report_saving
from tests.rooms.table.evening import Evening, refused
from tests.support.rooms import Rooms, in_a_loop

FIRST_TURN = 60


async def on_turn(rooms, **settings):
    """A first turn with a choice to make, and the token of whoever has it."""
    table = await Evening.begun(rooms, preset="railyard", rules={"set": 12}, **settings)
    assert not rooms.games.find(table.code).state.round.must_pass
    return table, table.people[(await table.view())["turn"]]


def turns_ended(view):
    return [event["seat"] for event in view["round"]["history"] if event.get("ends_turn")]


@in_a_loop
async def test_it_is_off_unless_asked_for_and_the_host_can_set_it_in_play():
    async with Rooms() as rooms:
        table, token = await on_turn(rooms)
        async with rooms.screen(table.code, token=table.ana) as page:
            await rooms.pass_time(10_000)
            assert (page.view["notices"], "seconds_left" in page.view) == ([], False)
            await page.say("ping")
            for seconds in (-1, 14, 3601):
                assert (
                    await refused(table.post("settings", table.ana, turn_seconds=seconds)) == "bad_turn_clock"
                )
            await table.post("settings", table.ana, turn_seconds="30")
            assert page.view["seconds_left"] == FIRST_TURN
            await rooms.pass_time(7)
            assert (await table.view(token))["seconds_left"] == FIRST_TURN - 7


@pytest.mark.parametrize("restart", [False, True])
@in_a_loop
async def test_a_stand_in_plays_that_one_turn(restart):
    async with Rooms() as rooms:
        table, token = await on_turn(rooms, turn_seconds=30)
        async with rooms.screen(table.code, token=token, hidden=True) as page:
            seat = page.view["turn"]
            await rooms.pass_time(FIRST_TURN - 1)
            assert page.view["notices"] == []
            await rooms.pass_time(1)
            assert page.view["seats"][seat]["timed_out"]
        if restart:
            rooms.restart()
        async with rooms.screen(table.code, token=token) as page:
            await rooms.pass_time(20)
            assert turns_ended(page.view).count(seat) == 1
            assert [it["played_by"] for it in page.view["seats"]] == [None, None]
            assert [it["kind"] for it in page.view["notices"]] == ["timed_out"]
            assert (await table.play_until(lambda view: view["turn"] == seat))["seconds_left"] == 30


@in_a_loop
async def test_a_stand_in_that_a_person_seats_meanwhile_stays():
    async with Rooms() as rooms:
        table, token = await on_turn(rooms, turn_seconds=30)
        async with rooms.screen(table.code, token=token) as page:
            seat = page.view["turn"]
            await rooms.pass_time(FIRST_TURN)
            await table.post("stand-in", token, seat_id=seat)
            await rooms.pass_time(20)
            assert (seat in turns_ended(page.view), page.view["seats"][seat]["stand_in"]) == (True, "medium")


@in_a_loop
async def test_nobody_loses_a_turn_to_a_restart_an_empty_table_or_a_full_disk():
    async with Rooms() as rooms:
        table, token = await on_turn(rooms, turn_seconds=30)
        await rooms.pass_time(15)
        rooms.restart()
        assert (await table.view())["seconds_left"] == FIRST_TURN
        async with rooms.screen(table.code) as tv:
            for _ in range(10):
                await rooms.pass_time(25)
            assert (tv.view["notices"], "seconds_left" in tv.view) == ([], False)

        async with rooms.screen(table.code, token=token) as page:
            rooms.store.failure = Unavailable("disk_full")
            for _ in range(10):
                await rooms.pass_time(25)
            rooms.store.failure = None
            report_saving(rooms.services.bulletins, None)
            await rooms.pass_time(1)
            assert (page.view["notices"], page.view["seconds_left"]) == ([], FIRST_TURN)


@in_a_loop
async def test_it_stops_for_a_player_who_is_cut_off_and_for_nobody_else():
    async with Rooms() as rooms:
        table, token = await on_turn(rooms, turn_seconds=30)
        (other,) = {*table.people} - {token}
        async with rooms.screen(table.code, token=other) as page:
            await rooms.pass_time(FIRST_TURN - 1)
            rooms.cut_off = {token}
            for _ in range(10):
                await rooms.pass_time(25)
            assert (page.view["notices"], "seconds_left" in page.view) == ([], False)
            rooms.cut_off = {other}
            await rooms.pass_time(1)
            assert page.view["seconds_left"] == FIRST_TURN
            await rooms.pass_time(FIRST_TURN)
            assert [it["kind"] for it in page.view["notices"]] == ["timed_out"]
