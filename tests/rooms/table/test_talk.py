"""Table talk and nudges."""

import json
import logging

from mexican_train.rooms.live import Poll, PolledScreen
from mexican_train.rooms.table.talk import MAX_MESSAGES, NUDGE_SECONDS, WITHIN_SECONDS
from tests.rooms.table.evening import Evening, refused
from tests.support.rooms import Rooms, in_a_loop


@in_a_loop
async def test_talk_reaches_sockets_and_polls_once_and_is_neither_saved_nor_logged(caplog):
    caplog.set_level(logging.DEBUG)
    async with Rooms() as rooms:
        table = await Evening.begun(rooms)
        room, poll = rooms.games.find(table.code), Poll(page="p", bulletins=True)
        polled = PolledScreen(room, "p")
        await polled.answer(room, poll, "test")
        saved = repr(vars(rooms.store))
        async with rooms.screen(table.code) as tv:
            await table.post("talk", table.ana, saying=" Well_Played")
            for _ in range(2):
                await table.post("talk", table.bia, id="1", text=" <b>secret</b>\n\u202e{name} ", extra=1)
            heard = tv.of_type("talk")
        assert [(it["name"], it["saying"], it["text"]) for it in heard] == [
            ("Ana", "well-played", None),
            ("Bia", None, "<b>secret</b> {name}"),
        ]
        assert json.loads(await polled.answer(room, poll, "test"))["messages"] == heard
        async with rooms.screen(table.code) as later:
            assert later.of_type("talk") == []
        assert repr(vars(rooms.store)) == saved
        assert "extra" in caplog.text
        assert "secret" not in caplog.text


@in_a_loop
async def test_only_players_talk_briefly_and_not_too_often():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, start=False)
        assert await refused(table.post("talk", text="hi")) == "wrong_token"
        for text in ("", " \u200b", "x" * 141):
            assert await refused(table.post("talk", table.ana, text=text)) == "bad_talk"
        for body in ({}, {"saying": "boo"}, {"saying": "wow", "text": "wow"}):
            assert await refused(table.post("talk", table.ana, **body)) == "bad_request"
        for text in ("x" * 140, "👍🏽", "❤️", "?", "こんにちは")[:MAX_MESSAGES]:
            await table.post("talk", table.ana, text=text)
        assert await refused(table.post("talk", table.ana, saying="wow")) == "too_much_talk"
        await table.post("talk", table.bia, saying="wow")
        await rooms.pass_time(WITHIN_SECONDS)
        await table.post("talk", table.ana, saying="wow")


@in_a_loop
async def test_only_the_person_on_turn_is_nudged_and_only_now_and_then():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["easy"])
        room = rooms.games.find(table.code)
        await table.play_until(lambda view: view["turn"] == 2 and not room.state.round.must_pass)
        for token, seat_id in ((table.bia, 0), (table.ana, 1), (table.bia, 2)):
            assert await refused(table.post("nudge", token, seat_id=seat_id)) == "not_waited_for"
        async with rooms.screen(table.code, token=table.bia) as page:
            await table.post("nudge", table.ana, seat_id=2)
            assert await refused(table.post("nudge", table.ana, seat_id=2)) == "just_nudged"
            await rooms.pass_time(NUDGE_SECONDS)
            await table.post("nudge", table.ana, seat_id=2)
            assert [(it["name"], it["nudged"]) for it in page.of_type("talk")] == [("Ana", 2)] * 2
