"""Tables with no server, no thread and no real time."""

import gc
import json
import random
import subprocess
import sys
import weakref
from dataclasses import replace
from itertools import count

import pytest

from mexican_train import Rules
from mexican_train.game import record
from mexican_train.game.errors import phrase
from mexican_train.rooms.errors import NotFound, Unavailable
from mexican_train.rooms.identity import key_of
from mexican_train.rooms.operation import Caller
from mexican_train.rooms.table import lobby
from mexican_train.rooms.table.state import Table
from tests.support.rooms import OWNER, Rooms, in_a_loop


async def new_table(rooms, **settings):
    made = await rooms.post("/api/tables", **{"name": "Ana", "bots": ["easy"] * 3, "start": True} | settings)
    return made["code"], f"/api/tables/{made['code']}", made["token"]


async def play_on(rooms, table, token):
    """Ana's first legal move, the next deal, or a wait for the others."""
    view = await rooms.get(table, token)
    if view["legal"]:
        move = {"id": view["version"], "version": view["version"], "actions": view["legal"][:1]}
        await rooms.post(f"{table}/actions", token, **move)
    elif view["round"]["over"]:
        await rooms.post(f"{table}/deal", token, round=len(view["sheet"]))
    else:
        await rooms.pass_time(30)


async def whole_match(seed, **settings):
    async with Rooms(seed) as rooms:
        code, table, token = await new_table(rooms, **settings)
        async with rooms.screen(code, token=token) as screen:
            while not screen.view["finished"]:
                await play_on(rooms, table, token)
        rooms.restart()
        assert (await rooms.get(table))["sheet"] == screen.view["sheet"]
        return screen.view, await rooms.get(f"{table}/record"), rooms.clock.time()


async def until_a_bot_is_to_move(rooms, table, token):
    while (await rooms.get(table))["turn"] == 0:
        await play_on(rooms, table, token)


@in_a_loop
async def test_a_whole_match_at_the_slow_pace_takes_no_real_time():
    view, written, seconds = await whole_match(1, pace="slow", bots=["easy", "random", "easy"])
    match = record.loads(json.dumps(written))
    assert match.finished
    assert [list(row) for row in match.sheet] == view["sheet"]
    assert len(view["sheet"]) == 13
    assert seconds > 600


@in_a_loop
async def test_the_entropy_handed_in_decides_everything():
    settings = {"rules": {"rounds": 1}, "bots": ["random", "medium"]}
    first, again, other = [await whole_match(seed, **settings) for seed in (1, 1, 2)]
    assert first == again
    assert first[1] != other[1]


@in_a_loop
async def test_an_instant_table_that_begins_with_a_forced_pass_can_be_played():
    async with Rooms() as rooms:
        rules = {"hand": 2, "engine": "set-aside"}
        table = lobby.join(Table("railyard", Rules(**rules), 2, "instant", True), "Ana", key_of("Ana"))
        table = lobby.join(table, "Bia", key_of("Bia"))
        deals = (replace(lobby.start(table, random.Random(seed)), version=1) for seed in count())
        room = await Caller(rooms.games, None).new_table(next(it for it in deals if it.round.must_pass))
        await play_on(rooms, f"/api/tables/{room.code}", room.state.seats[room.state.turn].name)
        assert room.state.version == 3


def test_rooms_need_nothing_that_a_browser_lacks():
    absent = ("fastapi", "starlette", "uvicorn", "babel", "numba", "multiprocessing", "sqlite3")
    script = f"""
import sys, threading
sys.modules.update(dict.fromkeys({absent}))
threading.Thread.start = None
from mexican_train import Rules
from mexican_train.rooms.operation import Caller
from mexican_train.rooms.identity import key_of
from mexican_train.rooms.table import lobby
from mexican_train.rooms.table.state import Table
from tests.support.rooms import Rooms, run_in_loop

async def main():
    async with Rooms() as rooms:
        made = await rooms.post("/api/tables", name="Ana", bots=["medium", "easy"], start=True, pase="slow")
        await rooms.post(f"/api/tables/{{made['code']}}/stand-in", made["token"], seat_id=0)
        await rooms.pass_time(3600)
        print(len((await rooms.get(f"/api/tables/{{made['code']}}"))["sheet"]), len(made["warnings"]))
        await rooms.post("/api/solve", tiles="12-5 5-3", start=12)
        pad = await rooms.post("/api/pads", names=["Ana", "Bia"])
        await rooms.get(f"/api/pads/{{pad['code']}}/scores.csv?lang=pt-BR-x-comma")

run_in_loop(main())
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.stdout == "1 1\n", ran.stderr
    assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize(
    ("code", "said"), [("disk_full", "bulletin.disk_full"), ("storage_locked", "bulletin.cannot_save")]
)
@in_a_loop
async def test_when_a_bot_s_move_cannot_be_saved_all_are_told_and_play_resumes(code, said):
    async with Rooms() as rooms:
        game, table, token = await new_table(rooms)
        pad = await rooms.post("/api/pads", names=["Ana", "Bia"])
        await until_a_bot_is_to_move(rooms, table, token)
        async with rooms.screen(game, token=token) as player, rooms.screen(pad["code"]) as elsewhere:
            before, rooms.store.failure = player.view["version"], Unavailable(code)
            await rooms.pass_time(60)
            async with rooms.screen(game) as late:
                screens = player, elsewhere, late
                told = {"type": "bulletin", "topic": "cannot_save", "phrase": phrase(said), "standing": True}
                assert [screen.of_type("bulletin") for screen in screens] == [[told]] * 3
                assert player.view["version"] == before

                rooms.store.failure = None
                await rooms.pass_time(2)
                assert player.view["version"] > before
                over = told | {"phrase": None}
                assert [screen.of_type("bulletin") for screen in screens] == [[told, over]] * 3


@in_a_loop
async def test_a_game_s_bulletin_reaches_its_screens_once_and_is_not_saved():
    async with Rooms() as rooms:
        (code, *_), (other, *_) = [await new_table(rooms, start=False) for _ in range(2)]
        saved = dict(rooms.store.games)
        async with rooms.screen(code) as here, rooms.screen(other) as elsewhere:
            rooms.games.find(code).bulletins.send("talk", phrase("as_written", text="Olá"))
            async with rooms.screen(code) as late:
                assert [len(it.of_type("bulletin")) for it in (here, elsewhere, late)] == [1, 0, 0]
        assert rooms.store.games == saved


@pytest.mark.parametrize("leaves", ["idle", "deleted"])
@in_a_loop
async def test_a_game_is_freed_without_the_cycle_collector(leaves):
    gc.disable()
    try:
        async with Rooms() as rooms:
            code, table, token = await new_table(rooms)
            codes = code, (await rooms.post("/api/pads", names=["Ana", "Bia"]))["code"]
            held = [weakref.ref(rooms.games.find(code)) for code in codes]
            async with rooms.screen(codes[0], token=token), rooms.screen(codes[1]):
                for _ in range(6):
                    await play_on(rooms, table, token)
            if leaves == "deleted":
                await until_a_bot_is_to_move(rooms, table, token)
                for code in codes:
                    await rooms.call("DELETE", f"/api/owner/games/{code}", OWNER)
            else:
                await rooms.pass_time(1000)
                await rooms.pass_time(1000)
            assert [room() for room in held] == [None, None]
    finally:
        gc.enable()


@in_a_loop
async def test_an_unknown_address_is_not_found():
    async with Rooms() as rooms:
        for method, path in [("GET", "/api/tables/123456/nothing"), ("PUT", "/api/tables")]:
            with pytest.raises(NotFound, match="nothing at this address"):
                await rooms.call(method, path)
