"""A game stays one game, wherever files take it."""

import json
import re
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from mexican_train.rooms.errors import Unavailable
from mexican_train.rooms.services import Saved
from mexican_train.rooms.table import room as table_room
from tests.promises.release import FIXTURES
from tests.rooms.transfer.test_transfer import export, pad_in_use, refusal, signed, table_in_play
from tests.support.pads import as_seen
from tests.support.rooms import OWNER, Rooms, in_a_loop, settle

RELEASE = FIXTURES / "release-1.1"
OLD_FILE = json.loads((RELEASE / "exported.games.json").read_bytes())


@asynccontextmanager
async def two_places():
    async with Rooms(1) as here, Rooms(2) as there:
        yield here, there


async def carry(whole, rooms, token=OWNER, **importer):
    return (await rooms.post("/api/import", token, **whole, importer=importer))["games"]


async def everything(rooms):
    return await export(rooms, *({"code": code} for code in rooms.store.games), token=OWNER)


def outcomes(games):
    return [game["outcome"] for game in games]


async def write(rooms, pad, round_index, *scores):
    for seat, score in enumerate(scores):
        cell = {"id": f"{round_index}-{seat}-{score}", "round": round_index, "seat": seat, "score": score}
        path = f"/api/pads/{pad['code']}"
        await rooms.post(f"{path}/scores", pad["tokens"][0], **as_seen(await rooms.get(path), "scores", cell))


async def new_pad(rooms, *rows):
    made = await rooms.post("/api/pads", names=["Ana", "Bia"], rules={"rounds": 2})
    pad = {"code": made["code"], "tokens": [made["token"]]}
    for index, row in enumerate(rows):
        await write(rooms, pad, index, *row)
    return pad


async def sheet(rooms, pad):
    return (await rooms.get(f"/api/pads/{pad['code']}"))["sheet"]


async def new_season(rooms, *games):
    made = await rooms.post("/api/seasons", name="Family")
    for game in games:
        await rooms.post(f"/api/seasons/{made['code']}/games", made["token"], code=game["code"])
    return {"code": made["code"], "tokens": [made["token"]]}


async def standing(rooms, season):
    view = await rooms.get(f"/api/seasons/{season['code']}", OWNER)
    return view["matches"], sorted(game["deleted"] for game in view["games"])


async def move(rooms, table):
    path = f"/api/tables/{table['code']}"
    token = table["tokens"][(await rooms.get(path))["turn"] // 2]
    view = await rooms.get(path, token)
    await rooms.post(
        f"{path}/actions", token, id=view["version"], version=view["version"], actions=view["legal"][:1]
    )


def open_the_release_s_database(rooms, folder):
    shutil.unpack_archive(RELEASE / "data.zip", folder)
    with closing(sqlite3.connect(folder / "games.sqlite3")) as database:
        for row in database.execute("SELECT code, kind, updated, state, created FROM games").fetchall():
            rooms.store.games[row[0]] = Saved(*row)
            rounds = database.execute("SELECT position, record FROM rounds WHERE code = ?", row[:1])
            rooms.store.rounds[row[0]] = dict(rounds.fetchall())


@in_a_loop
async def test_a_trip_there_and_back_and_a_second_import_change_nothing_and_dates_are_kept():
    async with two_places() as (here, there):
        await new_season(here, await table_in_play(here), await new_pad(here, (0, 5), (3, 0)))
        whole = await everything(here)
        for game in whole["games"]:
            game.update(created=1_700_000_000, updated=1_700_009_000)
        whole = signed(whole["games"])
        assert outcomes(await carry(whole, there)) == ["new"] * 3
        dates = [(it.created, it.updated) for it in there.store.games.values()]
        assert dates == [(1_700_000_000, 1_700_009_000)] * 3
        back = await everything(there)
        for rooms, file in ((there, whole), (here, back), (here, whole)):
            before = dict(rooms.store.games)
            for token in (OWNER, None):
                assert outcomes(await carry(file, rooms, token)) == ["same"] * 3
            assert rooms.store.games == before


@in_a_loop
async def test_a_later_state_reaches_the_same_seats_and_their_screens_and_an_earlier_one_is_left_out():
    async with two_places() as (here, there):
        table = await table_in_play(here)
        first = await everything(here)
        (copy,) = await carry(first, there)
        for _ in range(3):
            await move(there, copy)
        path = f"/api/tables/{table['code']}"
        # A new token changes the version, but is no play.
        table["tokens"][1] = (await here.post(f"/api/owner{path[4:]}/token", OWNER, seat_id=2))["token"]
        async with here.screen(table["code"], token=table["tokens"][0]) as screen:
            (back,) = await carry(await everything(there), here, None, tokens=table["tokens"])
            now = await there.get(f"/api/tables/{copy['code']}", copy["tokens"][0])
            assert (screen.view["hand"], screen.view["round"]) == (now["hand"], now["round"])
        assert (back["outcome"], back["code"], back["tokens"]) == ("updated", table["code"], [])
        assert outcomes(await carry(first, here)) == ["earlier"]
        here.restart()
        await move(here, table)
        assert outcomes(await carry(await everything(here), there)) == ["updated"]


@pytest.mark.parametrize(
    ("keep", "sheets"),
    [
        ("here", [[[0, 5], [1, 0]]]),
        ("file", [[[0, 5], [0, 2]]]),
        ("both", [[[0, 5], [1, 0]], [[0, 5], [0, 2]]]),
    ],
)
@in_a_loop
async def test_if_both_have_moved_on_a_person_chooses(keep, sheets):
    async with two_places() as (here, there):
        pad = await new_pad(here, (0, 5))
        (copy,) = await carry(await everything(here), there)
        await write(here, pad, 1, 1, 0)
        await write(there, copy, 1, 0, 2)
        whole = await everything(there)
        (asked,) = await carry(whole, here)
        assert [asked["conflict"][side]["totals"] for side in ("here", "file")] == [[1, 5], [0, 7]]
        choice = {"id": asked["id"], "keep": keep, "replaces": asked["conflict"]["digest"]}
        assert outcomes(await carry(whole, here, choices=[choice | {"replaces": "stale"}])) == ["conflict"]
        for _ in range(2):
            await carry(whole, here, choices=[choice])
            assert [await sheet(here, {"code": code}) for code in [*here.store.games]] == sheets


@in_a_loop
async def test_a_rename_here_is_not_lost_to_scores_there_nor_scores_to_a_version_used_twice():
    async with two_places() as (here, there):
        pad = await new_pad(here, (0, 5))
        backup = dict(here.store.games)
        (copy,) = await carry(await everything(here), there)
        await write(there, copy, 1, 0, 2)
        await write(here, pad, 1, 9, 0)
        before_the_restore = await everything(here)
        for command, body in (
            ("scores", {"round": 1, "score": 4}),
            ("name", {"name": "Aninha", "replaces": "Ana"}),
        ):
            here.store.games = dict(backup)
            here.restart()
            await here.post(
                f"/api/pads/{pad['code']}/{command}", pad["tokens"][0], id=command, seat=0, **body
            )
            whole = before_the_restore if command == "scores" else await everything(there)
            assert outcomes(await carry(whole, here)) == ["conflict"]


@in_a_loop
async def test_a_file_gives_a_stranger_or_one_player_no_power_over_a_game():
    async with two_places() as (here, there):
        table, pad = await table_in_play(here), await new_pad(here, (0, 5))
        await new_season(here, pad)
        far_table, far_pad, far_season = sorted(
            await carry(await everything(here), there), key=lambda it: "tps".index(it["kind"][0])
        )
        await move(there, far_table)
        await write(there, far_pad, 1, 0, 2)
        await there.post(f"/api/seasons/{far_season['code']}/name", far_season["tokens"][0], name="Mine")
        whole, before = await everything(there), dict(here.store.games)
        told = await carry(whole, here, None, tokens=[table["tokens"][0], *far_pad["tokens"]])
        assert [(it["outcome"], it["code"], it["tokens"]) for it in told] == [("not_yours", None, [])] * 3
        assert here.store.games == before


@in_a_loop
async def test_a_second_try_gets_the_tokens_of_one_whose_answer_was_lost():
    async with two_places() as (here, there):
        await table_in_play(here)
        whole = await everything(here)
        tries = [await carry(whole, there, None, secret=letter * 24) for letter in "aab"]
        assert [len(game["tokens"]) for (game,) in tries] == [2, 2, 0]
        assert tries[0][0]["tokens"] == tries[1][0]["tokens"]


@pytest.mark.parametrize("season_first", [True, False])
@in_a_loop
async def test_a_season_finds_its_games_whichever_file_brings_them(season_first):
    async with two_places() as (here, there):
        done, going = await new_pad(here, (0, 5), (3, 0)), await new_pad(here, (0, 7))
        files = [await export(here, game) for game in (await new_season(here, done, going), done, going)]
        arrived = {}
        for place in (0, 1, 2) if season_first else (2, 1, 0):
            (arrived[place],) = await carry(files[place], there)
            if season_first and not place:
                assert await standing(there, arrived[0]) == (1, [True, True])
        await write(there, arrived[2], 1, 4, 0)
        assert await standing(there, arrived[0]) == (2, [False, False])

        await there.call("DELETE", f"/api/owner/games/{arrived[1]['code']}", OWNER)
        assert await standing(there, arrived[0]) == (2, [False, True])
        await carry(files[1], there)
        assert await standing(there, arrived[0]) == (2, [False, False])


@in_a_loop
async def test_a_season_that_travels_alone_brings_its_new_games_and_results():
    async with two_places() as (here, there):
        going = await new_pad(here, (0, 7))
        season = await new_season(here, going)
        (copy,) = await carry(await export(here, season), there)
        await write(here, going, 1, 4, 0)
        assert outcomes(await carry(await export(here, season), there)) == ["updated"]
        assert await standing(there, copy) == (1, [True])
        later = await new_pad(here, (0, 5), (3, 0))
        await here.post(f"/api/seasons/{season['code']}/games", season["tokens"][0], code=later["code"])
        assert outcomes(await carry(await export(here, season), there)) == ["updated"]
        assert await standing(there, copy) == (2, [True, True])


@in_a_loop
async def test_an_import_that_cannot_be_saved_or_meets_a_move_changes_nothing():
    async with two_places() as (here, there):
        pad = await new_pad(here, (0, 5))
        (copy,) = await carry(await everything(here), there)
        await write(there, copy, 1, 0, 2)
        await pad_in_use(there)
        whole, before = await everything(there), dict(here.store.games)
        here.store.failure = Unavailable("disk_full")
        assert (await refusal(carry(whole, here))).code == "disk_full"
        assert here.store.games == before
        here.store.failure, run = None, here.bots.quick.run

        async def with_a_score_meanwhile(work, *arguments):
            if getattr(arguments[0], "__name__", "") == "_replay":
                await write(here, pad, 1, 8)
                await settle()
            return await run(work, *arguments)

        here.bots.quick.run_low_priority = with_a_score_meanwhile
        assert (await refusal(carry(whole, here))).code == "changed_while_importing"
        assert [*here.store.games] == [pad["code"]]


@in_a_loop
async def test_a_file_of_release_1_1_doubles_nothing_where_it_was_made_or_anywhere_else(tmp_path):
    async with two_places() as (maker, other):
        open_the_release_s_database(maker, tmp_path)
        count, size = maker.store.count(), len(OLD_FILE["games"])
        assert outcomes(await carry(OLD_FILE, maker, None)) == ["same"] * size
        assert maker.store.count() == count
        # As it split them: the season in one file, its games in another.
        for wanted in (True, False):
            part = [game for game in OLD_FILE["games"] if (game["kind"] == "season") == wanted]
            assert outcomes(await carry(signed(part), other)) == ["new"] * len(part)
        *_, season = again = await carry(OLD_FILE, other)
        assert outcomes(again) == ["same"] * size
        await carry(await everything(maker), other)
        assert other.store.count() == count
        assert await standing(other, season) == await standing(
            maker, {"code": maker.store.codes_of("season")[0]}
        )
        assert outcomes(await carry(await everything(other), maker)) == ["same"] * count


@in_a_loop
async def test_old_games_are_told_by_what_was_played_and_not_by_their_codes_alone(tmp_path):
    async with Rooms() as rooms:
        open_the_release_s_database(rooms, tmp_path)
        count, games = rooms.store.count(), json.loads(json.dumps(OLD_FILE["games"]))
        copies = [game | {"code": f"10000{place}"} for place, game in enumerate(games)]
        assert {*outcomes(await carry(signed(copies), rooms))} == {"same"}

        pad = next(game for game in games if game["kind"] == "pad")
        pad["state"]["names"] = [f"Neighbour {seat}" for seat, _ in enumerate(pad["state"]["names"])]
        pad = json.loads(re.sub(r'"written_by": "[^"]*"', '"written_by": ""', json.dumps(pad)))
        assert [outcomes(await carry(signed([pad]), rooms)) for _ in range(2)] == [["new"], ["same"]]
        assert rooms.store.count() == count + 1


@in_a_loop
async def test_a_bot_whose_level_cannot_play_here_is_called_what_plays(monkeypatch):
    async with two_places() as (here, there):
        for ended in (False, True):
            made = await here.post("/api/tables", name="Ana", bots=["hard"], start=True)
            if ended:
                await here.post(f"/api/tables/{made['code']}/end", made["token"])
        whole = await everything(here)
        monkeypatch.setattr(table_room, "can_play", lambda level: level != "hard")
        going, over = await carry(whole, there)
        rematch = await there.post(f"/api/tables/{over['code']}/rematch", over["tokens"][0])
        views = [await there.get(f"/api/tables/{game['code']}") for game in (going, over, rematch)]
        assert [view["seats"][1]["bot"] for view in views] == ["medium", "hard", "medium"]


@in_a_loop
async def test_who_had_each_seat_and_the_changes_of_length_travel():
    async with two_places() as (here, there):
        table = await table_in_play(here, set=9)
        path, (ana, bia) = f"/api/tables/{table['code']}", table["tokens"]
        await here.post(f"{path}/length", ana, rounds=4, was=10)
        await here.post(f"{path}/leave", bia)
        (copy,) = await carry(await everything(here), there)
        was, now = here.games.find(table["code"]).state, there.games.find(copy["code"]).state
        assert was.seats[2].earlier[0].name == "Bia"
        assert [seat.earlier for seat in now.seats] == [seat.earlier for seat in was.seats]
        assert now.length_changes == was.length_changes != ()
