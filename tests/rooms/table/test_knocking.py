"""A table where newcomers knock."""

import asyncio
import re

from mexican_train.rooms.api import OPERATIONS
from mexican_train.rooms.live import Hello, LiveSession, Poll, PolledScreen
from tests.rooms.table.evening import MINE, OTHER, Evening, refused
from tests.support.rooms import OWNER, FakeConnection, Rooms, in_a_loop, settle

ANY_BODY = {
    **dict.fromkeys(("seat_id", "guest_id", "round", "rounds", "was", "version", "id"), 1),
    "name": "Eve",
    "agree": True,
    "seat_ids": [],
    "actions": [{"do": "end"}],
    "text": "hi",
    "kept": [],
    **dict.fromkeys(("endpoint", "p256dh", "auth", "site"), "x"),
}


async def knock(table, name, token):
    return f"knocks/{(await table.post('knocks', name=name, token=token))['request']}"


@in_a_loop
async def test_no_operation_answers_a_stranger_or_someone_who_has_only_knocked():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, knock=True)
        await table.play_rounds(1)
        await knock(table, "Caio", MINE)
        about_a_game = [it for it in OPERATIONS if re.match(r"/api/(tables|games)/\{code\}", it.path)]
        assert len(about_a_game) > 25
        for operation in about_a_game:
            path = re.sub(r"\{\w+\}", "1", operation.path.replace("{code}", table.code))
            if path.endswith("/knocks"):
                continue
            for token in (None, MINE, OTHER):
                post = operation.method == "POST"
                code = await refused(rooms.post(path, token, **ANY_BODY) if post else rooms.get(path, token))
                answers_a_request = "_id}" in operation.path
                assert code == ("wrong_token" if answers_a_request else "knock_first"), path
        held = [{"code": table.code, "tokens": [MINE]}]
        assert await rooms.post("/api/device/games", games=held) == {"games": []}
        assert (await table.view(OWNER))["knocks"][0]["name"] == "Caio"


@in_a_loop
async def test_a_guest_watches_until_shown_out_and_then_hears_nothing_more():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, knock=True)
        request = await knock(table, "TV", MINE)
        assert await knock(table, "TV", MINE) == request
        assert await refused(table.post(request, MINE, agree=True)) == "wrong_token"
        await table.post(request, table.bia, agree=True)
        assert await table.last_notice() == ("let_in", "TV", "Bia")
        rooms.restart()
        assert await refused(table.post(await knock(table, "Eve", OTHER), MINE, agree=True)) == "wrong_token"

        room, line, poll = rooms.games.find(table.code), FakeConnection(), Poll(page="p", passes=[MINE])
        watching = asyncio.create_task(LiveSession(room, line, "").run(Hello(passes=[MINE], bulletins=True)))
        polled = PolledScreen(room, "p")
        await polled.answer(room, poll, "")
        polling = asyncio.create_task(polled.answer(room, poll, ""))
        await settle()
        assert "hand" not in line.view
        (guest,) = line.view["guests"]
        assert await refused(table.post("show-out", table.bia, guest_id=guest["id"])) == "host_only"
        await table.post("show-out", table.ana, guest_id=guest["id"])
        await table.post("talk", table.ana, saying="hello")
        assert (await refused(watching), await refused(polling), len(line.heard)) == (
            "knock_first",
            "knock_first",
            1,
        )
        assert await refused(table.post("show-out", table.ana, guest_id=guest["id"])) == "no_such_guest"


@in_a_loop
async def test_a_token_that_loses_its_seat_opens_nothing():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, start=False, knock=True)
        for name, token in (("Caio", MINE), ("Caio's tablet", OTHER)):
            await table.post(await knock(table, name, token), table.ana, agree=True)
        await table.post("join", MINE, name="Caio", token=MINE)
        seat_id = (await table.view(MINE))["seats"][2]["id"]
        await table.post("claims", OTHER, seat_id=seat_id, token=OTHER)
        await table.post(f"claims/{(await table.view(OTHER))['claim']}", MINE, agree=True)
        await table.post("remove", table.ana, seat_id=seat_id)
        assert {await refused(table.view(token)) for token in (MINE, OTHER)} == {"knock_first"}


@in_a_loop
async def test_knocks_are_refused_or_taken_back_and_the_options_and_guests_go_to_the_rematch():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, turn_seconds=60)
        assert (await table.post("knocks", name="Caio"))["request"] is None
        await table.post("settings", table.ana, knock=True)
        for answering in (table.bia, OTHER):
            await table.post(await knock(table, "Eve", OTHER), answering, agree=False)
            assert (await table.view(table.ana))["knocks"] == []
        await table.post(await knock(table, "TV", MINE), OWNER, agree=True)
        await table.post("end", table.ana)
        table.code = (await table.post("rematch", table.ana))["code"]
        assert (await table.view(MINE))["turn_seconds"] == 60
        assert {await refused(table.view(token)) for token in (None, OTHER)} == {"knock_first"}
        await table.post("settings", table.ana, knock=False)
        assert (await table.view())["guests"] == []
