"""Nothing answered is lost, and a database that cannot be used is left as it is."""

import asyncio
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from mexican_train import InputError
from mexican_train.rooms.table import timing
from mexican_train.server.store import Store, schema
from mexican_train.server.store.schema import DATABASE_FILE
from tests.server.serving import ANA_OPENS, BIA_OPENS, TIMEOUT, Scorekeeper, Screen, three_hands, watcher
from tests.support.client import Player, refusal
from tests.support.kills import survive
from tests.support.positions import positions, seat_at
from tests.support.process import ServerProcess, wait_for


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name.startswith(DATABASE_FILE)}


def open_database(folder):
    return closing(sqlite3.connect(folder / DATABASE_FILE, isolation_level=None))


def test_every_answered_move_survives_being_killed(tmp_path):
    with ServerProcess(tmp_path / "data") as server:
        counts = survive(server, kills=3, seed=1)
    assert counts["answered"] >= 3
    assert (tmp_path / "data.log").read_text() == ""


def test_the_database_is_in_wal_mode_and_syncs_every_commit(server):
    assert server.sql("PRAGMA journal_mode") == [("wal",)]
    assert server.sql("PRAGMA user_version") == [(len(schema.MIGRATIONS),)]
    assert server.store.writer.database.execute("PRAGMA synchronous").fetchone() == (2,)
    assert server.store.writer.database.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\my games\g.db", "file:////nas/my%20games/g.db"),
        (r"C:\100%#\g.db", "file:///C:/100%25%23/g.db"),
    ],
)
def test_a_windows_path_makes_a_uri_with_no_host(path, uri):
    assert schema.uri_of(PureWindowsPath(path)) == uri


def test_nobody_hears_of_a_move_until_it_is_saved(start_server):
    server = start_server()
    ana, bia, _ = seat_at(server, three_hands())
    committing, may_commit = threading.Event(), threading.Event()

    def hold_the_commit(statement):
        if statement == "COMMIT":
            committing.set()
            may_commit.wait(TIMEOUT)

    with Screen(bia) as screen, ThreadPoolExecutor(1) as threads:
        screen.view()
        server.store.writer.database.set_trace_callback(hold_the_commit)
        move = threads.submit(ana.act, *ANA_OPENS)
        assert committing.wait(TIMEOUT)
        held = (screen.ping(), bia.view()["version"], move.done())
        may_commit.set()
        assert held == ([], 1, False)
        assert screen.view()["version"] == move.result().json()["version"] == 2


def test_after_a_restart_everything_is_as_it_was(start_server):
    server = start_server()
    lobby = Player.host(server, bots=["hard"], preset="club", rules={"set": 9})
    guest = lobby.joined_by("Bia")
    lobby.do("order", seat_ids=[2, 0, 1])
    late = seat_at(server, next(match for match in positions(5, 2) if len(match.rounds) == 5))
    ana, bia, caio = seat_at(server, three_hands())
    ana.act(*ANA_OPENS, id="first").raise_for_status()
    ana.do("stand-in", seat_id=2)
    asker = Player(server, **watcher(ana).do("claims", seat_id=1))
    everyone = [lobby, guest, *late, ana, bia, caio, asker]
    before = [player.get().content for player in everyone]

    server.restart()
    assert [player.get().content for player in everyone] == before
    assert ana.act(*ANA_OPENS, id="first", version=1).json() == {"version": 2}
    ana.do("take-back", version=2)


def test_a_bot_that_was_to_move_moves_after_a_restart(start_server, monkeypatch):
    server = start_server()
    ana, *_ = seat_at(server, three_hands(), bots={1: "easy"})
    ana.act(*ANA_OPENS).raise_for_status()
    server.stop()
    monkeypatch.setitem(timing.PAUSES, "slow", timing.PAUSES["instant"])
    server.start()
    assert ana.wait_until(lambda view: view["legal"])["round"]["hand_sizes"] == [2, 2, 5]


def test_with_a_full_disk_a_move_is_refused_and_the_table_unchanged(start_server):
    server = start_server()
    ana, *_ = seat_at(server, three_hands())
    database, before = server.store.writer.database, ana.get().content
    # SQLite gives the same error at this limit as on a full disk. The trigger makes a move need a page.
    server.sql("CREATE TABLE ballast (filling)")
    server.sql(
        "CREATE TRIGGER fill AFTER INSERT ON receipts BEGIN INSERT INTO ballast VALUES (zeroblob(9999)); END"
    )
    database.execute("PRAGMA max_page_count = 1")
    with Screen(ana) as screen:
        screen.view()
        assert refusal(ana.act(*ANA_OPENS, id="move")) == (507, "disk_full")
        assert (screen.ping(), ana.get().content) == ([], before)
    assert "12-5" not in server.sql("SELECT json_extract(record, '$.actions') FROM rounds")[0][0]
    database.execute("PRAGMA max_page_count = 100000")
    assert ana.act(*ANA_OPENS, id="move").json() == {"version": 2}


def test_with_a_locked_database_people_are_refused_and_bots_try_again(start_server, monkeypatch, caplog):
    monkeypatch.setattr(timing, "RETRY_SECONDS", 0.05)
    server = start_server()
    ana, *_ = seat_at(server, three_hands())
    _, bia, _ = seat_at(server, three_hands(), bots={0: "easy"}, pace="instant")
    before = ana.get().content
    server.store.writer.database.execute("PRAGMA busy_timeout = 20")
    with open_database(server.data) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert refusal(ana.act(*ANA_OPENS)) == (503, "storage_locked")
        assert refusal(server.http.post("/api/tables", json={"name": "Ana"})) == (503, "storage_locked")
        assert ana.get().content == before
        bia.view()
        wait_for(lambda: "waits to save a move" in caplog.text)
        assert bia.view()["version"] == 1
    assert ana.act(*ANA_OPENS).status_code == 200
    bia.wait_until(lambda view: view["legal"])
    assert bia.act(*BIA_OPENS).status_code == 200


def test_one_failing_change_does_not_fail_those_that_share_its_commit(tmp_path):
    async def save_together(store):
        with open_database(tmp_path) as other:
            other.execute("BEGIN IMMEDIATE")
            saves = [store.save(code, "pad", None if code == "3" else "{}", {}) for code in "12345"]
            results = asyncio.gather(*saves, return_exceptions=True)
            await asyncio.sleep(0)
        return await results

    with closing(Store(tmp_path)) as store:
        store.writer.database.execute("PRAGMA busy_timeout = 60000")
        results = asyncio.run(save_together(store))
        assert [result and result.code for result in results] == [None, None, "storage_failed", None, None]
        assert store.count() == 4


def newer(folder):
    Store(folder).close()
    with open_database(folder) as database:
        database.execute("PRAGMA user_version = 99")


def foreign(folder):
    with open_database(folder) as database:
        database.execute("CREATE TABLE recipes (name)")


def garbage(folder):
    (folder / DATABASE_FILE).write_bytes(b"Dear diary, " * 500)


@pytest.mark.parametrize(
    ("make", "words"),
    [(newer, "version 99, newer than"), (foreign, "another program's"), (garbage, "not a database")],
)
def test_a_database_that_is_not_for_this_version_is_refused_untouched(tmp_path, make, words):
    make(tmp_path)
    before = files_in(tmp_path)
    with pytest.raises(InputError, match=words):
        Store(tmp_path)
    assert files_in(tmp_path) == before


def test_a_newer_version_is_seen_even_if_it_is_only_in_the_log(tmp_path):
    Store(tmp_path).close()
    with open_database(tmp_path) as database:
        database.execute("PRAGMA user_version = 99")
        with pytest.raises(InputError, match="newer"):
            Store(tmp_path)


def test_a_data_folder_that_is_a_file_is_refused(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(InputError, match=r"cannot use .* as the data folder"):
        Store(tmp_path / "file")


def test_a_migration_step_keeps_the_games_and_runs_once(start_server, monkeypatch):
    server = start_server()
    ana, *_ = seat_at(server, three_hands())
    before, version = ana.get().content, len(schema.MIGRATIONS)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "CREATE TABLE later (note)"])
    for _ in range(2):
        server.restart()
        assert (server.sql("PRAGMA user_version"), server.sql("SELECT * FROM later")) == (
            [(version + 1,)],
            [],
        )
    assert ana.get().content == before


def test_a_migration_step_that_fails_is_undone(tmp_path, monkeypatch):
    Store(tmp_path).close()
    before = files_in(tmp_path)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "DROP TABLE rounds; DROP TABLE missing"])
    with pytest.raises(InputError, match="no such table: missing"):
        Store(tmp_path)
    assert files_in(tmp_path) == before


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET state = substr(state, 1, 99) WHERE code = ?",
        "UPDATE games SET state = CAST(x'fffe00' AS TEXT) WHERE code = ?",
        "UPDATE games SET state = json_set(state, '$.host_id', 7) WHERE code = ?",
        "UPDATE games SET state = json_set(state, '$.sheet', json('[[1, 2, 3]]')) WHERE code = ?",
        "UPDATE rounds SET record = json_set(record, '$.actions[0].tile', '9-8') WHERE code = ?",
        "UPDATE rounds SET record = '[]' WHERE code = ?",
        "DELETE FROM rounds WHERE code = ?",
    ],
)
def test_one_damaged_table_does_not_stop_the_rest(server, damage):
    match = three_hands()
    broken, *_ = seat_at(server, match.apply(match.legal[0]))
    sound, *_ = seat_at(server, match)
    server.sql(damage, broken.code)
    saved = server.sql("SELECT hex(state) FROM games WHERE code = ?", broken.code)

    assert refusal(broken.get()) == (410, "damaged_game")
    with Screen(broken) as screen:
        assert screen.error() == "damaged_game"
    assert sound.act(*ANA_OPENS).status_code == 200
    assert broken.code in [game["code"] for game in server.as_owner("GET", "games?count=200").json()["games"]]
    assert server.sql("SELECT hex(state) FROM games WHERE code = ?", broken.code) == saved
    assert server.as_owner("DELETE", f"games/{broken.code}").status_code == 204


def test_a_copy_taken_while_the_server_runs_is_a_backup(start_server, tmp_path):
    server = start_server()
    ana, *_ = seat_at(server, three_hands())
    ana.act(*ANA_OPENS).raise_for_status()
    pad = Scorekeeper.new(server)
    (tmp_path / "restored").mkdir()
    server.sql("VACUUM INTO ?", str(tmp_path / "restored" / DATABASE_FILE))
    restored = start_server("restored")
    assert Player(restored, ana.code, ana.token).view() == ana.view()
    assert Scorekeeper(restored, pad.code, pad.token).view() == pad.view()
    assert restored.sql("PRAGMA journal_mode") == [("wal",)]
