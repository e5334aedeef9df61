"""Databases that released versions wrote open whole, and play goes on.

Each folder of the fixtures holds one, with what its server answered for each token. Never rewrite one:
when the stored form changes, add a migration step, and a folder for the new version.
"""

import itertools
import json
import shutil
import sys
from pathlib import Path

import pytest

from mexican_train import loads
from mexican_train.server.store import schema
from mexican_train.server.store.folder import prepare
from tests.server.serving import Scorekeeper
from tests.support.client import Player, bearer, play_until
from tests.support.forked import killed_while_opening
from tests.support.records import upgraded_view

VERSIONS = sorted((Path(__file__).parents[1] / "fixtures" / "database").iterdir())


@pytest.fixture(params=VERSIONS, ids=lambda folder: folder.name)
def old(request, tmp_path, start_server):
    shutil.copytree(request.param, tmp_path / "data")
    return start_server(), json.loads((request.param / "expected.json").read_text(encoding="utf-8"))


def holders(server, game, kind=Player):
    return [kind(server, game["code"], token) for token in game["views"]]


def as_much_as(then, now):
    """`now` without the keys that later versions have added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_much_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [*map(as_much_as, then, now)]
    return now


def test_it_opens_whole(old):
    server, expected = old
    games = expected["games"]
    for name, game in games.items():
        for holder in holders(server, game, Scorekeeper if name == "pad" else Player):
            then, now = game["views"][holder.token], holder.view()
            assert (now.get("claim") is not None) == then.get("claiming", False)
            assert as_much_as(upgraded_view(then), now) == upgraded_view(then)
    record = holders(server, games["finished"])[0].get("/record").text
    assert loads(record) == loads(json.dumps(games["finished"]["record"]))
    assert server.sql("PRAGMA user_version") == [(len(schema.MIGRATIONS),)]
    assert server.store.codes_of("pad") == [games["pad"]["code"]]
    listed = server.http.get("/api/owner/games", headers=bearer(expected["owner"])).json()["games"]
    assert {game["code"] for game in listed} == {game["code"] for game in games.values()}


def test_play_goes_on(old):
    server, expected = old
    games = expected["games"]
    last = games["playing"]["last_move"]
    mover = Player(server, games["playing"]["code"], last["token"])
    assert mover.do("actions", **last["body"]) == last["answer"]
    mover.do("take-back", **last["answer"])

    holders(server, games["lobby"])[0].do("start")
    for name in ("lobby", "playing"):
        host, guest, *_ = holders(server, games[name])
        host.do("settings", pace="instant")
        view = play_until([host, guest], lambda view: view["finished"])
        assert [*loads(host.get("/record").content).totals] == view["totals"]
    assert holders(server, games["finished"])[0].post("rematch").status_code == 200

    (pad,) = holders(server, games["pad"], Scorekeeper)
    pad.post("undo", correction=0).raise_for_status()
    pad.write(1, 2, out=True).raise_for_status()
    assert pad.view()["totals"] == [7, 78, 31]


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
@pytest.mark.parametrize("released", VERSIONS, ids=lambda folder: folder.name)
def test_a_kill_at_any_statement_of_a_migration_loses_nothing(released, tmp_path, monkeypatch):
    """Today's steps, and then one that moves every round, so that there is always something to lose."""
    moving = "CREATE TABLE t AS SELECT * FROM rounds; DELETE FROM rounds; INSERT INTO rounds SELECT * FROM t"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, moving])

    def rows(path):
        with schema.reading(path) as database:
            tables = ("games", "rounds", "receipts", "owners")
            return [sorted(database.execute(f"SELECT * FROM {table}")) for table in tables]

    before, half_written = rows(released / schema.DATABASE_FILE), 0
    for step in itertools.count():
        folder = shutil.copytree(released, tmp_path / "data")
        killed = killed_while_opening(folder, schema.MIGRATIONS, step)
        half_written += bool(schema.size_of(folder / f"{schema.DATABASE_FILE}-wal"))
        prepare(folder)
        with schema.reading(folder / schema.DATABASE_FILE) as database:
            assert database.execute("PRAGMA user_version").fetchone() == (len(schema.MIGRATIONS),)
        assert (
            rows(folder / schema.DATABASE_FILE) == rows(min(folder.glob("backups/games-schema-*"))) == before
        )
        shutil.rmtree(folder)
        if not killed:
            break
    assert half_written > 3
