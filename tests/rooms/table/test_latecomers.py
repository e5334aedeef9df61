"""Coming late and leaving early."""

import asyncio

from mexican_train.game import record
from tests.rooms.table.evening import MINE, OTHER, Evening, refused
from tests.support.rooms import OWNER, Rooms, in_a_loop

BOT = 1


async def ask(table, name, token, seat_id=BOT):
    return f"claims/{(await table.post('take-over', seat_id=seat_id, name=name, token=token))['request']}"


@in_a_loop
async def test_a_latecomer_sees_no_hand_until_it_is_agreed_and_then_plays_the_match_out():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["easy"], rules={"rounds": 3})
        await table.play_rounds(1)
        await table.post("deal", table.ana, round=1)
        request = await ask(table, "Caio", MINE)
        assert await ask(table, "Caio", MINE) == request
        waiting = await table.view(MINE)
        assert waiting == {**await table.view(), "claim": waiting["claims"][0]["id"]}
        assert waiting["claims"][0]["newcomer"] == "Caio"
        for token in (MINE, None):
            assert await refused(table.post(request, token, agree=True)) == "wrong_token"

        await table.post(request, OWNER, agree=True)
        rooms.restart()
        seated = await table.view(MINE)
        assert (seated["seat"], seated["seats"][1]["since"], seated["totals"]) == (1, 1, waiting["totals"])
        assert len(seated["hand"]) == waiting["round"]["hand_sizes"][1]
        assert await table.last_notice() == ("took_over", "Caio", None)

        table.people.append(MINE)
        end = await table.play_rounds(3)
        match = record.from_json(await table.get("/record"))
        assert (match.players, list(match.totals)) == (("Ana", "Caio", "Bia"), end["totals"])


@in_a_loop
async def test_a_bot_that_was_thinking_does_not_play_the_latecomers_hand():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["medium"])
        rooms.bots.quick.open.clear()
        before = await table.play_until(
            lambda view: view["turn"] == 1 and not rooms.games.find(table.code).state.round.must_pass
        )
        await table.post(await ask(table, "Caio", MINE), OWNER, agree=True)
        rooms.bots.quick.open.set()
        await rooms.pass_time(60)
        assert (await table.view())["round"] == before["round"]


@in_a_loop
async def test_one_of_two_latecomers_gets_the_seat_and_nobody_gets_a_persons():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["easy"])
        await table.play_rounds(1)
        assert await refused(ask(table, "Caio", MINE, seat_id=0)) == "not_a_bot"
        assert await refused(ask(table, " BIA", MINE)) == "name_taken"
        caio, duda = await ask(table, "Caio", MINE), await ask(table, "Duda", OTHER)
        both = table.post(caio, table.ana, agree=True), refused(table.post(duda, table.bia, agree=True))
        assert (await asyncio.gather(*both))[1] == "no_such_claim"
        assert await refused(table.view(OTHER)) == "wrong_token"
        assert await refused(ask(table, "Duda", OTHER)) == "not_a_bot"


@in_a_loop
async def test_a_host_who_leaves_loses_the_token_and_the_powers_and_has_no_seat_in_the_rematch():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["easy"], rules={"rounds": 2})
        await table.post("claims", seat_id=0, token=MINE)
        async with rooms.screen(table.code, token=table.ana) as page:
            await table.post("leave", table.ana, level="easy")
            assert "hand" not in page.view
        rooms.restart()
        table.people.remove(table.ana)
        assert await refused(table.view(table.ana)) == "wrong_token"
        view = await table.view()
        assert (view["host"], view["first_host"], view["claims"]) == (2, 2, [])
        assert await table.last_notice() == ("left", "Ana", None)
        assert await refused(table.post("leave", table.bia)) == "last_person"

        await table.play_rounds(2)
        assert record.from_json(await table.get("/record")).finished
        assert await refused(ask(table, "Caio", MINE)) == "match_over"
        table.code = (await table.post("rematch", table.bia))["code"]
        assert [seat["name"] for seat in (await table.view())["seats"]] == ["Tito", "Bia"]


@in_a_loop
async def test_whoever_left_can_ask_to_come_back_and_old_command_ids_do_not_swallow_their_moves():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms)

        async def move(token):
            await table.play_until(lambda view: view["turn"] == 1)
            view = await table.view(token)
            await table.post("actions", token, id="1st", version=view["version"], actions=view["legal"][:1])
            assert (await table.view())["version"] > view["version"]

        await move(table.bia)
        await table.post("leave", table.bia)
        seat = (await table.view())["seats"][1]
        await table.post(await ask(table, "Bia", MINE, seat["id"]), OWNER, agree=True)
        table.people[1] = MINE
        assert not (await table.view(MINE))["can_take_back"]
        await move(MINE)
