"""Requests for seats, hand-backs and lists, on a fake clock."""

import asyncio
import json

import pytest

from mexican_train.rooms.errors import RequestError, Unavailable
from mexican_train.rooms.live import GONE_SECONDS, WAIT_SECONDS, Poll, PolledScreen
from tests.support.rooms import LIMITS, OWNER, Rooms, in_a_loop, settle

AWAY = LIMITS["away_seconds"] + 1
MINE, OTHER = "m" * 32, "o" * 32


async def refused(request):
    with pytest.raises(RequestError) as error:
        await request
    return error.value.code


class Family:
    """Ana, Bia and Caio at one table."""

    def __init__(self, rooms, code, tokens):
        self.rooms, self.code, self.tokens = rooms, code, tokens
        self.ana, self.bia, self.caio = tokens

    @classmethod
    async def seated(cls, rooms, start=True):
        ana = await rooms.post("/api/tables", name="Ana", pace="slow")
        guests = [await rooms.post(f"/api/tables/{ana['code']}/join", name=name) for name in ("Bia", "Caio")]
        family = cls(rooms, ana["code"], [player["token"] for player in (ana, *guests)])
        if start:
            await family.post("start", family.ana)
        return family

    async def post(self, path, token=None, /, **body):
        return await self.rooms.post(f"/api/tables/{self.code}/{path}", token, **body)

    async def view(self, token=None):
        return await self.rooms.get(f"/api/tables/{self.code}", token)

    async def ask(self, seat_id, token):
        await self.post("claims", seat_id=seat_id, token=token)
        return f"claims/{(await self.view(token))['claim']}"

    async def rematch(self):
        if not (await self.view())["round"]:
            await self.post("start", self.ana)
        await self.post("end", self.ana)
        return Family(self.rooms, (await self.post("rematch", self.ana))["code"], self.tokens)

    async def hand_back(self, seat_id):
        return (await self.rooms.post(f"/api/owner/tables/{self.code}/token", OWNER, seat_id=seat_id))[
            "token"
        ]


@in_a_loop
async def test_a_join_or_a_request_sent_twice_counts_once():
    async with Rooms() as rooms:
        family = await Family.seated(rooms, start=False)
        await family.ask(1, MINE)
        assert (await family.post("join", name="Cy", token=MINE))["token"] == MINE
        await family.post("start", family.ana)
        await family.post("join", name="Cy", token=MINE)
        view = await family.view(MINE)
        assert (view["seat"], len(view["seats"]), view["claims"]) == (3, 4, [])

        assert await family.ask(1, OTHER) == await family.ask(1, OTHER)
        await family.ask(2, OTHER)
        assert [claim["seat"] for claim in (await family.view())["claims"]] == [2]
        assert await refused(family.post("claims", seat_id=1, token="short")) == "bad_request"


@in_a_loop
async def test_each_asker_knows_its_own_request_and_can_cancel_only_that():
    async with Rooms() as rooms:
        family = await Family.seated(rooms)
        mine, other = await family.ask(1, MINE), await family.ask(1, OTHER)
        assert mine != other
        assert await refused(family.post(other, MINE, agree=False)) == "wrong_token"
        assert await refused(family.post(mine, MINE, agree=True)) == "wrong_token"
        await family.post(other, OTHER, agree=False)
        assert await refused(family.post(other, family.ana, agree=True)) == "no_such_claim"
        for token in (family.ana, family.caio):
            await family.post(mine, token, agree=True)
        assert (await family.view(MINE))["seat"] == 1


@pytest.mark.parametrize("giver", ["bia", "owner"])
@in_a_loop
async def test_only_its_player_or_the_owner_gives_away_a_seat_in_use(giver):
    async with Rooms() as rooms:
        family = await Family.seated(rooms)
        request = await family.ask(1, MINE)
        async with rooms.screen(family.code, token=family.bia) as bia:
            assert bia.view["claims"][0]["in_use"]
            assert (await rooms.get("/api/owner/games", OWNER))["games"][0]["claims"] == bia.view["claims"]
            assert await refused(family.post(request, family.ana, agree=True)) == "seat_in_use"
            assert "hand" not in await family.view(MINE)
            await family.post(request, family.bia if giver == "bia" else OWNER, agree=True)
            assert bia.view["seat"] is None


@in_a_loop
async def test_the_others_are_told_once_the_seat_is_no_longer_in_use():
    async with Rooms() as rooms:
        family = await Family.seated(rooms)
        request = await family.ask(1, MINE)
        async with rooms.screen(family.code, token=family.ana) as ana:
            async with rooms.screen(family.code, token=family.bia):
                assert ana.view["claims"][0]["in_use"]
            await rooms.pass_time(1)
            assert not ana.view["claims"][0]["in_use"]
        await family.post(request, family.ana, agree=True)


@in_a_loop
async def test_nobody_removes_a_host_who_has_looked_away():
    async with Rooms() as rooms:
        family = await Family.seated(rooms, start=False)
        await rooms.pass_time(AWAY)
        assert await refused(family.post("remove", family.bia, seat_id=0)) == "host_stays"
        await family.post("remove", family.bia, seat_id=2)
        assert await refused(family.post("remove", family.bia, seat_id=2)) == "no_such_seat"
        await family.post("remove", family.ana, seat_id=0)
        assert (await family.view())["first_host"] == 0


@in_a_loop
async def test_a_program_never_runs_the_table_nor_holds_a_rematch_up():
    async with Rooms() as rooms:
        made = await rooms.post("/api/tables", name="Ana")
        table, ana = f"/api/tables/{made['code']}", made["token"]
        program = (await rooms.post(f"{table}/join", name="MyBot", program=True))["token"]
        assert await refused(rooms.post(f"{table}/remove", ana, seat_id=0)) == "last_person"
        bia = (await rooms.post(f"{table}/join", name="Bia"))["token"]
        await rooms.post(f"{table}/start", ana)
        await rooms.pass_time(AWAY)
        assert [(await rooms.get(table, token))["host"] for token in (program, bia)] == [0, 2]
        await rooms.post(f"{table}/leave", ana)
        assert (await rooms.get(table, bia))["first_host"] == 2
        await rooms.post(f"{table}/end", bia)
        again = (await rooms.post(f"{table}/rematch", bia))["code"]
        assert [seat["name"] for seat in (await rooms.get(f"/api/tables/{again}"))["seats"]] == ["Bia"]


@in_a_loop
async def test_a_hand_back_reaches_every_rematch_even_after_a_restart():
    async with Rooms() as rooms:
        first = await Family.seated(rooms)
        second = await first.rematch()
        await second.post("order", first.ana, seat_ids=[0, 2, 1])
        third = await second.rematch()
        elsewhere = await third.hand_back(1)
        rooms.restart()
        token = await first.hand_back(1)
        for family, seat in ((first, 1), (second, 2), (third, 2)):
            assert (await family.view(token))["seat"] == seat
            for dead in (first.bia, elsewhere):
                assert await refused(family.view(dead)) == "wrong_token"


@in_a_loop
async def test_a_request_at_the_old_table_is_no_way_round_the_rematchs_rules():
    async with Rooms() as rooms:
        old = await Family.seated(rooms)
        new = await old.rematch()
        request = await old.ask(1, MINE)
        async with rooms.screen(new.code, token=new.bia):
            assert await refused(old.post(request, old.ana, agree=True)) == "seat_in_use"
        rooms.store.failure = Unavailable("disk_full")
        assert await refused(old.post(request, old.ana, agree=True)) == "disk_full"
        rooms.store.failure = None
        await old.post(request, old.ana, agree=True)
        assert (await new.view(MINE))["seat"] == 1

        await new.post("remove", new.ana, seat_id=2)
        await old.post(await old.ask(1, OTHER), old.caio, agree=True)
        assert await refused(new.view(OTHER)) == "wrong_token"


@in_a_loop
async def test_a_hidden_page_leaves_the_stand_in_until_it_is_looked_at():
    async with Rooms() as rooms:
        family = await Family.seated(rooms)
        await rooms.pass_time(AWAY)
        await family.post("stand-in", family.ana, seat_id=1)
        async with rooms.screen(family.code, token=family.bia, hidden=True) as bia:
            assert (bia.view["seats"][1]["stand_in"], bia.view["seats"][1]["present"]) == ("medium", False)
            await bia.say({"token": family.bia})
            assert (bia.view["seats"][1]["stand_in"], bia.view["seats"][1]["present"]) == (None, True)


@in_a_loop
async def test_a_shared_device_learns_who_is_playing_on_a_device_of_their_own():
    async with Rooms() as rooms:
        family = await Family.seated(rooms)
        both = {"tokens": [family.ana, family.bia]}
        async with rooms.screen(family.code, **both) as shared, rooms.screen(family.code, **both):
            assert shared.heard[-1]["elsewhere"] == []
            async with rooms.screen(family.code, token=family.bia) as own:
                assert (shared.heard[-1]["elsewhere"], own.heard[-1]["elsewhere"]) == ([1], [])
            assert shared.heard[-1]["elsewhere"] == []


@in_a_loop
async def test_a_polling_page_gets_each_change_once_and_is_present_only_while_it_polls():
    async with Rooms() as rooms:
        family = await Family.seated(rooms)
        room = rooms.games.find(family.code)

        async def poll(token=family.bia, **more):
            asked = Poll(page="one", token=token, bulletins=True, **more)
            screen = PolledScreen.of(room, asked) or PolledScreen(room, asked.page)
            return json.loads(await screen.answer(room, asked, "test"))["messages"]

        async def waiting():
            task = asyncio.create_task(poll())
            await settle()
            return task

        assert (await poll())[0]["view"]["seat"] == 1
        assert (await poll(token=None))[0]["view"]["seat"] is None
        abandoned, current = await waiting(), await waiting()
        await family.post("name", family.ana, name="Anita")
        assert await abandoned == []
        assert (await current)[0]["view"]["seats"][0]["name"] == "Anita"
        room.bulletins.send("talk", {"key": "join", "values": {}})
        assert [message["type"] for message in await poll()] == ["bulletin"]
        assert len(await poll(fresh=True)) == 1

        await family.post("stand-in", family.ana, seat_id=1)
        for _ in range(AWAY):
            task = await waiting()
            await rooms.pass_time(WAIT_SECONDS)
            await task
        seat = (await family.view())["seats"][1]
        assert (seat["present"], seat["stand_in"], len(room.screens)) == (True, "medium", 1)
        await rooms.pass_time(max(AWAY, GONE_SECONDS))
        assert ((await family.view())["seats"][1]["present"], room.screens) == (False, set())


@in_a_loop
async def test_a_device_lists_its_games_with_their_rematches_and_learns_nothing_of_others():
    async with Rooms() as rooms:
        first, strangers = await Family.seated(rooms), await Family.seated(rooms)
        second = await first.rematch()
        pad = await rooms.post("/api/pads", names=["Ana", "Bia"], rules={"rounds": 1})
        for seat, score in enumerate((9, 0)):
            await rooms.post(
                f"/api/pads/{pad['code']}/scores", pad["token"], id=seat, round=0, seat=seat, score=score
            )
        rooms.restart()
        held = [{"code": code, "tokens": [first.bia]} for code in (first.code, strangers.code, "000000", "é")]
        held.append({"code": pad["code"], "tokens": [pad["token"]]})
        games = {game["code"]: game for game in (await rooms.post("/api/device/games", games=held))["games"]}
        assert games.keys() == {first.code, second.code, pad["code"]}
        assert (games[first.code]["finished"], games[second.code]["rematch_of"]) == (True, first.code)
        assert games[pad["code"]]["winners"] == [1]
        assert rooms.games.rooms == {}
