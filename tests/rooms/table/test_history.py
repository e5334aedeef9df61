"""Who played each round and how the match changed, in the view, Home, the CSV, a season and a rematch."""

import csv
import io
import json

import pytest

from mexican_train.rooms.table.history import MAX_SPELLS
from tests.rooms.table.evening import MINE, OTHER, Evening, refused
from tests.support.rooms import LIMITS, OWNER, Rooms, in_a_loop

TITO, BIA = 1, 2


async def take_over(table, seat, name, token=MINE):
    seat_id = (await table.view())["seats"][seat]["id"]
    asked = await table.post("take-over", seat_id=seat_id, name=name, token=token)
    await table.post(f"claims/{asked['request']}", OWNER, agree=True)
    table.people.append(token)


async def leave(table, token):
    await table.post("leave", token, level="easy")
    table.people.remove(token)


async def told(table, seat):
    """The seat's spells, and whom the result names."""
    view = (await table.view())["seats"][seat]
    spells = [(it["name"], it["kind"], it["rounds"]) for it in view["spells"]]
    assert (await table.rooms.get(f"/api/games/{table.code}"))["titles"][seat] == view["title"]
    return spells, [(it["name"], it["kind"]) for it in view["title"]]


async def sheet(table):
    return [*csv.reader(io.StringIO((await table.get("/scores.csv")).decode("utf-8-sig")))]


async def in_a_season(table, seat):
    season = await table.rooms.post("/api/seasons", name="Summer")
    await table.rooms.post(f"/api/seasons/{season['code']}/games", season["token"], code=table.code)
    score = table.rooms.games.find(season["code"]).state.games[0].scores[seat]
    return score.name, score.holder, score.rounds


@in_a_loop
async def test_taking_over_and_leaving_at_once_earns_no_round():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["easy"])
        await table.play_rounds(5)
        await take_over(table, TITO, "Caio")
        await leave(table, MINE)
        await table.play_rounds(7)
        rooms.restart()
        assert await told(table, TITO) == (
            [("Tito", "bot", [0, 1, 2, 3, 4]), ("Caio", "person", []), ("Caio", "bot_for", [5, 6])],
            [("Tito", "bot"), ("Caio", "bot_for")],
        )
        assert await in_a_season(table, TITO) == ("Caio", "several", 0)


@in_a_loop
async def test_whoever_left_after_the_deal_has_no_result():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["easy"], rules={"rounds": 1})
        await leave(table, table.bia)
        await table.play_rounds(1)
        assert (await told(table, BIA))[1] == [("Bia", "bot_for")]
        assert (await sheet(table))[0][2:] == ["Ana", "Tito", "Bot for Bia"]
        assert await in_a_season(table, BIA) == ("Bia", "several", 0)


@in_a_loop
async def test_a_leaver_keeps_their_rounds_when_the_seat_is_taken_again_and_a_shared_round_is_nobodys():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["easy"], rules={"rounds": 4})
        await table.play_rounds(2)
        await table.post("deal", table.ana, round=2)
        await table.play_until(lambda view: any(it["seat"] == BIA for it in view["round"]["history"]))
        await leave(table, table.bia)
        await table.play_rounds(3)
        await take_over(table, BIA, "Duda", OTHER)
        await table.play_rounds(4)
        assert await told(table, BIA) == (
            [("Bia", "person", [0, 1, 2]), ("Bia", "bot_for", [2]), ("Duda", "person", [3])],
            [("Bia", "person")],
        )
        assert [row[-1] for row in (await sheet(table))[1:5]] == [
            "",
            "",
            "Bia: played by Bia and Bot for Bia.",
            "Bia: played by Duda.",
        ]
        assert await in_a_season(table, BIA) == ("Bia", "person", 2)


@in_a_loop
async def test_a_stand_ins_rounds_are_noted_and_stay_the_players():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["easy"], rules={"rounds": 2})
        await table.play_rounds(1)
        await table.post("stand-in", table.people.pop(), seat_id=BIA)
        await table.play_rounds(2)
        assert [row[-1] for row in (await sheet(table))[1:3]] == ["", "A bot stood in for Bia."]
        assert await in_a_season(table, BIA) == ("Bia", "person", 2)


@in_a_loop
async def test_a_program_is_a_bot_in_a_season_and_the_rematch_says_that_it_is_gone():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, start=False, rules={"rounds": 1})
        table.people.append((await table.post("join", name="Robbie", program=True))["token"])
        await table.post("start", table.ana)
        await table.play_rounds(1)
        assert await in_a_season(table, 2) == ("Robbie", "bot", 1)
        table.code = (await table.post("rematch", table.ana))["code"]
        assert await table.last_notice() == ("program_left_out", "Robbie", None)
        await table.post("start", table.ana)
        assert (await table.view())["notices"][-1]["round"] is None


@in_a_loop
async def test_what_release_1_1_did_not_store_stays_unsaid():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["easy"], rules={"rounds": 3})
        await table.play_rounds(3)
        await rooms.games.find(table.code).change(lambda state: state.with_seat(BIA, since=2))
        assert await told(table, BIA) == ([("", "bot", [0, 1]), ("Bia", "person", [2])], [("Bia", "person")])
        assert (await sheet(table))[0][2:] == ["Ana", "Tito", "Bia"]


@in_a_loop
async def test_a_shortened_match_says_so_and_its_rematch_has_the_first_length():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, rules={"rounds": 5})
        rules = (await table.play_rounds(2))["rules"]
        for was, rounds in ((5, 9), (9, 2)):
            await table.post("length", table.ana, was=was, rounds=rounds)
        rooms.restart()
        assert (await table.view())["length_changes"] == [{"after": 2, "was": 5, "rounds": 2, "by": "Ana"}]
        assert (await rooms.get(f"/api/games/{table.code}"))["first_rounds"] == 5
        assert (await sheet(table))[3][
            -1
        ] == "With 2 rounds played, Ana changed the match from 5 to 2 rounds."
        table.code = (await table.post("rematch", table.ana))["code"]
        assert (await table.view())["rules"] == rules


@pytest.mark.parametrize("host_is_away", [False, True])
@in_a_loop
async def test_only_an_absent_host_can_be_removed_from_a_rematch(host_is_away):
    async with Rooms() as rooms:
        table = await Evening.begun(rooms)
        await table.post("end", table.ana)
        table.code = (await table.post("rematch", table.bia))["code"]
        if host_is_away:
            await rooms.pass_time(LIMITS["away_seconds"] + 1)
            await table.post("remove", table.bia, seat_id=0)
            assert [seat["name"] for seat in (await table.view())["seats"]] == ["Bia"]
        else:
            assert await refused(table.post("remove", table.bia, seat_id=0)) == "host_only"


@pytest.mark.parametrize("fault", [None, {"since": -(10**9)}, {"name": "a\nb"}, {"stood_in": [99]}])
@in_a_loop
async def test_a_history_travels_in_a_file_unless_it_is_impossible(fault):
    async with Rooms(1) as here, Rooms(2) as there:
        table = await Evening.begun(here, ["easy"], rules={"rounds": 3})
        await table.play_rounds(1)
        await take_over(table, TITO, "Caio")
        await table.post("length", table.ana, was=3, rounds=2)
        before = await table.play_rounds(2)
        file = await here.post("/api/export", games=[{"code": table.code, "tokens": table.people}])
        file["games"][0]["state"]["seats"][TITO]["earlier"][0].update(fault or {})
        arriving = there.call("POST", "/api/import", None, json.dumps(file).encode())
        if fault:
            assert await refused(arriving) == "bad_file"
        else:
            after = await there.get(f"/api/tables/{(await arriving)['games'][0]['code']}")
            assert (after["seats"], after["length_changes"]) == (before["seats"], before["length_changes"])


@in_a_loop
async def test_a_seat_that_changes_hands_without_end_keeps_its_rounds_in_a_bounded_history():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["easy"])
        await table.play_rounds(1)
        for _ in range(MAX_SPELLS):
            await take_over(table, TITO, "Caio")
            await leave(table, MINE)
        await table.post("end", table.ana)
        spells, _ = await told(table, TITO)
        assert (len(spells), spells[0]) == (MAX_SPELLS, ("Tito", "bot", [0]))


@in_a_loop
async def test_a_match_forgets_a_rematch_that_is_deleted():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms)
        await table.post("end", table.ana)
        rematch = (await table.post("rematch", table.ana))["code"]
        await rooms.call("DELETE", f"/api/owner/games/{rematch}", OWNER)
        assert (await table.view())["rematch"] is None
