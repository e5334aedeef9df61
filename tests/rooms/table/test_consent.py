"""Every road to someone else's hand: one person's word never uncovers it while it is in play."""

import pytest

from mexican_train.rooms.errors import Forbidden
from tests.rooms.table.evening import MINE, OTHER, Evening, refused
from tests.support.rooms import OWNER, Rooms, in_a_loop

ANA, BIA, CAIO = range(3)
"""Seats, and their ids."""


async def three_people(rooms, bots=(), caio=None, **settings):
    """Each on a device of their own. Any bots sit last."""
    made = await rooms.post(
        "/api/tables", name="Ana", preset="classic", rules={"set": 9, "rounds": 2}, **settings
    )
    table = Evening(rooms, made["code"], made["token"])
    table.bia = (await table.post("join", name="Bia"))["token"]
    table.caio = (await table.post("join", name="Caio", **caio or {}))["token"]
    table.people = [table.ana, table.bia, table.caio]
    for level in bots:
        await table.post("bots", table.ana, level=level)
    await table.post("start", table.ana)
    return table


async def ask(table, seat_id, token=MINE, name=None):
    if name:
        await table.post("take-over", seat_id=seat_id, name=name, token=token)
    else:
        await table.post("claims", seat_id=seat_id, token=token)
    return f"claims/{(await table.view(token))['claim']}"


async def agree(table, request, *tokens):
    for token in tokens:
        await table.post(request, token, agree=True)


async def has_hand(table, token=MINE):
    return "hand" in await table.view(token)


async def lost(table, token):
    (seat,) = (await table.post("lost-seats", tokens=[token, "a stranger's"]))["seats"]
    return seat["name"], seat["by"], seat["final"]


async def next_deal(table):
    view = await table.play_rounds(1)
    assert not await has_hand(table)
    await table.post("deal", table.people[0], round=len(view["sheet"]))


@pytest.mark.parametrize("stand_in", [False, True])
@in_a_loop
async def test_on_one_word_the_seat_passes_at_the_next_deal(stand_in):
    async with Rooms() as rooms:
        table = await three_people(rooms)
        if stand_in:
            await table.post("stand-in", table.ana, seat_id=BIA)
        await agree(table, await ask(table, BIA), table.ana, table.ana)
        rooms.restart()
        assert not await has_hand(table)
        assert await refused(table.post("draft", MINE)) == "wrong_token"
        assert (await table.view(table.bia))["claims"][0]["agreed"] == [ANA]
        await next_deal(table)
        assert (await table.view(MINE))["seat"] == BIA
        assert await lost(table, table.bia) == ("Bia", ["Ana"], False)


@pytest.mark.parametrize(
    ("givers", "names", "final"),
    [(["bia"], ["Bia"], True), (["owner"], [], True), (["ana", "caio"], ["Ana", "Caio"], False)],
)
@in_a_loop
async def test_its_own_device_the_owner_or_two_others_uncover_it_at_once(givers, names, final):
    async with Rooms() as rooms:
        table = await three_people(rooms)
        table.owner, hand = OWNER, (await table.view(table.bia))["hand"]
        await agree(table, await ask(table, BIA), *(getattr(table, giver) for giver in givers))
        assert (await table.view(MINE))["hand"] == hand
        assert await lost(table, table.bia) == ("Bia", names, final)
        if final:
            assert await refused(table.post("reclaim", table.bia)) == "seat_gone"
        else:
            await table.post("reclaim", table.bia)
            assert (await table.view(table.bia))["hand"] == hand
            assert await refused(table.post("reclaim", MINE)) == "seat_gone"


@in_a_loop
async def test_a_player_who_is_back_at_the_deal_keeps_the_seat():
    async with Rooms() as rooms:
        table = await three_people(rooms)
        await agree(table, await ask(table, BIA), table.ana)
        async with rooms.screen(table.code, token=table.bia) as bia:
            await next_deal(table)
            assert (bia.view["seat"], bia.view["claims"][0]["agreed"]) == (BIA, [])


@in_a_loop
async def test_two_seats_that_shared_a_device_are_one_word_for_good():
    async with Rooms() as rooms:
        table = await three_people(rooms)
        async with rooms.screen(table.code, tokens=[table.ana, table.caio]):
            pass
        rooms.restart()
        await agree(table, await ask(table, BIA), table.ana, table.caio)
        assert not await has_hand(table)


@pytest.mark.parametrize("in_rematch", [False, True])
@in_a_loop
async def test_two_seats_on_a_device_that_has_said_no_hello_are_one_word(in_rematch):
    async with Rooms() as rooms:
        table = in_play = await three_people(rooms)
        if in_rematch:
            await table.post("end", table.ana)
            in_play = Evening(rooms, (await table.post("rematch", table.ana))["code"], table.ana)
            await in_play.post("start", table.ana)
        await table.post(await ask(table, BIA), table.ana, agree=True, tokens=[table.ana, table.caio])
        await agree(in_play, await ask(in_play, BIA), table.caio)
        assert not await has_hand(in_play)


@in_a_loop
async def test_a_seat_added_from_a_players_device_is_no_second_person():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["easy"])
        await agree(table, await ask(table, 1, name="Duda"), table.ana, table.bia)
        assert not await has_hand(table)


@pytest.mark.parametrize(("seat_id", "name"), [(CAIO, None), (3, "Duda")])
@in_a_loop
async def test_a_seat_got_on_someones_word_does_not_second_them(seat_id, name):
    async with Rooms() as rooms:
        table = await three_people(rooms, ["easy"])
        await table.play_rounds(1)
        await agree(table, await ask(table, seat_id, OTHER, name), table.ana)
        await table.post("deal", OTHER, round=1)
        await agree(table, await ask(table, BIA), table.ana, OTHER)
        assert not await has_hand(table)


@in_a_loop
async def test_neither_a_program_nor_a_guest_is_a_second_person():
    async with Rooms() as rooms:
        table = await three_people(rooms, caio={"program": True})
        request = await ask(table, BIA)
        await table.post("settings", table.ana, knock=True)
        knock = (await table.post("knocks", name="Eve", token=OTHER))["request"]
        await agree(table, f"knocks/{knock}", table.ana)
        await agree(table, request, table.ana)
        assert await refused(agree(table, request, table.caio)) == "people_only"
        assert await refused(agree(table, request, OTHER)) == "wrong_token"
        assert (await table.view(table.bia))["seat"] == BIA


@pytest.mark.parametrize("left", [False, True])
@in_a_loop
async def test_a_bots_hand_is_as_private_as_a_persons(left):
    async with Rooms() as rooms:
        table = await three_people(rooms, ["easy"])
        if left:
            await table.post("leave", table.people.pop())
        seat = CAIO if left else 3
        await agree(
            table, await ask(table, (await table.view())["seats"][seat]["id"], name="Duda"), table.ana
        )
        await next_deal(table)
        assert (await table.view(MINE))["seat"] == seat


@in_a_loop
async def test_a_promised_seat_passes_when_the_match_ends_and_so_reaches_the_rematch():
    async with Rooms() as rooms:
        table = await three_people(rooms)
        await agree(table, await ask(table, BIA), table.ana)
        await table.post("end", table.ana)
        assert (await table.view(MINE))["hand"] == []
        table.code = (await table.post("rematch", table.ana))["code"]
        assert (await table.view(MINE))["seat"] == BIA
        await table.post("reclaim", table.bia)
        assert await refused(table.view(MINE)) == "wrong_token"


@in_a_loop
async def test_a_finished_match_is_no_way_to_a_hand_in_its_rematch():
    async with Rooms() as rooms:
        old = await three_people(rooms)
        await old.post("end", old.ana)
        new = Evening(rooms, (await old.post("rematch", old.ana))["code"], old.ana)
        await new.post("start", old.ana)
        await agree(old, await ask(old, BIA), old.ana)
        await agree(old, await ask(old, BIA, OTHER), MINE)
        assert not await has_hand(new)
        assert await refused(new.view(OTHER)) == "wrong_token"
        await old.post("reclaim", old.bia)
        assert (await new.view(old.bia))["claims"] == []


@in_a_loop
async def test_moving_a_seat_on_and_leaving_it_does_not_keep_it_from_its_player():
    async with Rooms() as rooms:
        table = await three_people(rooms)
        await agree(table, await ask(table, BIA), table.ana, table.caio)
        holder = MINE
        for letter in "abcdefgh":
            await agree(table, await ask(table, BIA, letter * 32), holder)
            holder = letter * 32
        await table.post("name", holder, name="Eve")
        await table.post("leave", holder)
        await table.post("reclaim", table.bia)
        view = await table.view(table.bia)
        assert (view["seat"], view["seats"][BIA]["name"], view["seats"][BIA]["bot"]) == (BIA, "Bia", None)


@in_a_loop
async def test_a_token_let_in_on_one_word_takes_no_hand_back_and_the_owners_word_is_the_last():
    async with Rooms() as rooms:
        table = await three_people(rooms)
        await table.play_rounds(1)
        await agree(table, await ask(table, BIA), table.ana)
        await agree(table, await ask(table, BIA, OTHER), table.caio)
        await table.post("deal", OTHER, round=1)
        assert await refused(table.post("reclaim", MINE)) == "hand_in_play"
        await rooms.post(f"/api/owner/tables/{table.code}/token", OWNER, seat_id=BIA)
        assert await refused(table.post("reclaim", table.bia)) == "seat_gone"


@in_a_loop
async def test_a_device_outside_a_knocking_table_learns_why_and_gets_back_in():
    async with Rooms() as rooms:
        table = await three_people(rooms)
        await agree(table, await ask(table, BIA), table.ana, table.caio)
        await table.post("settings", table.ana, knock=True)
        with pytest.raises(Forbidden):
            await table.view(table.bia)
        assert await lost(table, table.bia) == ("Bia", ["Ana", "Caio"], False)
        assert await refused(table.post("reclaim", OTHER)) == "knock_first"
        await table.post("reclaim", table.bia)
        assert await has_hand(table, table.bia)
