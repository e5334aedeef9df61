"""Imports over HTTP and into SQLite."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from mexican_train.rooms.errors import Unavailable
from mexican_train.rooms.services import Saved, WholeGame
from mexican_train.server.store import Store, schema
from mexican_train.server.store.restoring import salvage
from tests.rooms.transfer.test_transfer import signed
from tests.support.client import bearer, refusal
from tests.support.process import ServerProcess


def test_a_phone_imports_and_exports_hundreds_of_games_and_a_refusal_costs_it_nothing(tmp_path):
    with ServerProcess(tmp_path, "--limit", "new_games_per_hour=8") as server:
        made = server.http.post("/api/pads", json={"names": ["Ana", "Bia"]}).json()
        wanted = {"games": [{"code": made["code"], "tokens": [made["token"]]}]}
        (pad,) = server.http.post("/api/export", json=wanted).json()["games"]
        pads = [pad | {"state": pad["state"] | {"identity": {"id": f"{it:x}"}}} for it in range(900)]
        assert refusal(server.http.post("/api/import", json=signed(pads))) == (429, "too_many_new_games")

        padded = json.dumps(signed(pads[:300])) + " " * 6_000_000
        games = server.http.post("/api/import", content=padded, timeout=60).raise_for_status().json()["games"]
        held = [{"code": game["code"], "tokens": game["tokens"]} for game in games]
        whole = server.http.post("/api/export", json={"games": held * 3}).raise_for_status().json()
        assert [game["created"] for game in whole["games"]] == [pad["created"]] * 300
        assert {game["outcome"] for game in server.http.post("/api/import", json=whole).json()["games"]} == {
            "same"
        }


def test_a_fault_at_the_last_game_leaves_none_and_games_are_found_by_id(tmp_path):
    games = [
        WholeGame(Saved(f"{it}", "table", 2, f'{{"identity":{{"id":"a{it}"}}}}', 1), ["{}"])
        for it in range(200)
    ]

    async def check(store):
        with pytest.raises(Unavailable):
            await store.save_whole([*games, WholeGame(Saved("200", None, 2, "{}", 1), [])])
        assert (store.count(), store.latest_rounds("0", 1)) == (0, {})
        await store.save_whole(games)
        await store.save("200", "pad", "{ damaged", {})
        assert store.codes_by_id(["a7", "b"]) == {"a7": "7"}
        assert (store.game("7"), store.latest_rounds("7", 5)) == (games[7].saved, {0: "{}"})

    with closing(Store(tmp_path)) as store:
        asyncio.run(check(store))
    with closing(sqlite3.connect(tmp_path / schema.DATABASE_FILE)) as database:
        assert "games_by_id" in str(
            database.execute(f"EXPLAIN QUERY PLAN {schema.CODES_BY_ID}", ["[]"]).fetchall()
        )


def test_an_import_that_is_killed_before_its_last_commit_leaves_no_game(tmp_path):
    games = [WholeGame(Saved(f"{100_000 + it}", "table", 2, "{}", 1), ["{}"]) for it in range(200)]

    async def killed(store):
        work = asyncio.create_task(store.save_whole(games))
        while len(store.codes_of(schema.STAGED)) < 27:
            await store.writer.commit([])
        work.cancel()
        assert (store.count(), store.latest_games(5, 0), store.game("100000")) == (0, [], None)

    async def restarted(store):
        chore = asyncio.create_task(store.watch_disk())
        await asyncio.sleep(0)
        await store.writer.commit([])
        chore.cancel()
        assert (store.exists("100000"), store.latest_rounds("100000", 1)) == (False, {})

    with closing(Store(tmp_path)) as store:
        asyncio.run(killed(store))
    assert salvage(tmp_path).lost == []
    with closing(Store(tmp_path)) as store:
        asyncio.run(restarted(store))


def test_a_spreadsheet_may_be_larger_than_other_bodies_and_is_read_in_a_worker(server):
    season = server.http.post("/api/seasons", json={"name": "Club"}).json()
    path, headers = f"/api/seasons/{season['code']}/results", bearer(season["token"])
    sheet = "Date,Name,Total,Notes\n2025-01-05,Ana,1," + "x" * 90_000 + "\n2025-01-05,Bia,"
    refused = server.http.post(path, content=f"{sheet}many", headers=headers)
    assert (refused.status_code, refused.json()["error"]["details"]["row"]) == (422, 3)
    assert server.http.post(path, content=f"{sheet}2", headers=headers).json()["added"] == 1
