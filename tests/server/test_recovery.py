"""Backups are made, damage is noticed and named, and `restore` brings back all that can be had."""

import builtins
import json
import os
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from mexican_train import InputError
from mexican_train.cli import main
from mexican_train.server import runner
from mexican_train.server.store import Store, backups, folder, salvage
from mexican_train.server.store.schema import DATABASE_FILE
from tests.server.serving import ANA_OPENS, Scorekeeper, Screen, ServerThread, three_hands
from tests.support.client import Player, refusal
from tests.support.positions import positions, seat_at
from tests.support.process import ServerProcess, wait_for

PAGE = 4096
TABLES = ("games", "rounds", "receipts", "owners")


def sql(path, query, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(query, values).fetchall()


def contents(path):
    return {table: set(sql(path, f"SELECT * FROM {table}")) for table in TABLES}


def run(capsys, *arguments, status=0):
    with pytest.raises(SystemExit, match=str(status)):
        main([*map(str, arguments)])
    return "".join(capsys.readouterr())


def overwrite(path, page):
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xa5" * PAGE)


def root_of(name):
    return lambda path: overwrite(
        path, sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", name)[0][0]
    )


def page_with(path, text):
    return path.read_bytes().index(text.encode()) // PAGE + 1


HARMLESS = {
    "index": root_of("sqlite_autoindex_games_1"),
    "index of times": root_of("games_by_time"),
    "root of the games": root_of("games"),
    "root of the rounds": root_of("rounds"),
    "mark": lambda path: sql(path, "PRAGMA application_id = 0"),
    "first page": lambda path: overwrite(path, 1),
}
"""Damage that takes no row with it."""
DESTRUCTIVE = {
    "half": lambda path: os.truncate(path, path.stat().st_size // PAGE // 2 * PAGE),
    "last bytes": lambda path: os.truncate(path, path.stat().st_size - 10),
    "empty": lambda path: os.truncate(path, 0),
    "missing": lambda path: path.unlink(),
    "games": lambda path: overwrite(path, page_with(path, '"host_id"')),
    "rounds": lambda path: overwrite(path, page_with(path, '"shuffle"')),
}


@pytest.fixture(autouse=True)
def look_often(monkeypatch):
    monkeypatch.setattr(folder, "CHECK_SECONDS", 0.05)
    monkeypatch.setattr(folder, "REST_FACTOR", 1)
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    server = ServerThread(tmp_path_factory.mktemp("evening")).start()
    late = next(match for match in positions(4, 1, bot="greedy") if len(match.rounds) == 4)
    for _ in range(6):
        seat_at(server, late)
        Scorekeeper.new(server).fill([0, 5, 9])
    server.stop()
    return server.data


@pytest.fixture
def path(evening, tmp_path):
    """A stopped server's database of twelve games, with one backup of them all."""
    shutil.copytree(evening, tmp_path / "data")
    for earlier in backups.newest_first(tmp_path / "data")[1:]:
        earlier.unlink()
    return tmp_path / "data" / DATABASE_FILE


def test_an_idle_servers_file_is_whole_alone_and_backed_up(start_server, tmp_path):
    server = start_server()
    for _ in range(20):
        Player.host(server)
    log = server.data / f"{DATABASE_FILE}-wal"
    assert log.stat().st_size < 400_000
    wait_for(lambda: log.stat().st_size == 0)
    assert sql(shutil.copy(server.data / DATABASE_FILE, tmp_path), "SELECT count(*) FROM games") == [(20,)]
    wait_for(lambda: backups.newest_first(server.data))
    server.stop()
    assert sql(backups.newest_first(server.data)[0], "SELECT count(*) FROM games") == [(20,)]


def test_backups_roll_and_the_owners_own_files_stay(path):
    place = path.parent / backups.FOLDER
    backups.newest_first(path.parent)[0].rename(place / "mine.sqlite3")
    for day in range(1, 8):
        for hour in (10, 11, 12):
            (place / f"games-2001-01-0{day}-{hour}0000Z.sqlite3").touch()
    made = folder.back_up(path.parent, None)
    kept = [each.name[14:19] for each in backups.newest_first(path.parent) if each != made]
    assert kept == ["07-12", "07-11", "06-12", "05-12", "04-12"]
    assert contents(made) == contents(place / "mine.sqlite3")


@pytest.mark.parametrize("damage", [*HARMLESS, *DESTRUCTIVE])
def test_damage_is_named_at_the_start_and_mended(path, capsys, damage):
    whole = contents(path)
    if damage in HARMLESS:
        shutil.rmtree(path.parent / backups.FOLDER)
    (HARMLESS | DESTRUCTIVE)[damage](path)
    damaged = [path.read_bytes()] if path.exists() else []

    with pytest.raises(InputError, match=r"are damaged .* mexican-train restore --data"):
        Store(path.parent)
    assert "are damaged" in run(capsys, "backup", "--data", path.parent, status=2)
    assert "Games ready to play: 12" in run(capsys, "restore", "--data", path.parent)
    mended = contents(path)
    assert (mended["games"], mended["rounds"], mended["owners"]) == (
        whole["games"],
        whole["rounds"],
        whole["owners"],
    )
    assert damage not in HARMLESS or mended == whole
    assert [each.read_bytes() for each in path.parent.glob(f"set-aside/*/{DATABASE_FILE}")] == damaged
    Store(path.parent).close()


def test_mending_keeps_later_moves_and_deletions_and_names_what_it_could_not(path, capsys):
    changed, deleted, broken, *_ = sorted(
        code for (code,) in sql(path, "SELECT code FROM games WHERE kind = 'pad'")
    )
    sql(path, "UPDATE games SET updated = 7 WHERE code = ?", changed)
    sql(path, "DELETE FROM receipts WHERE code = ?", deleted)
    sql(path, "DELETE FROM games WHERE code = ?", deleted)
    sql(path, "UPDATE games SET state = '{' WHERE code = ?", broken)
    sql(path, "INSERT INTO games VALUES ('000001', 'pad', 1, 1, '{')")
    HARMLESS["index"](path)

    said = run(capsys, "restore", "--data", path.parent)
    assert f"without any later moves: {broken}\nDamaged, and in no backup: 000001\n" in said
    times = dict(sql(path, "SELECT code, updated FROM games"))
    assert (times[changed], deleted in times, len(times)) == (7, False, 12)


def test_a_lost_round_in_play_comes_back_from_a_backup(path, capsys):
    whole = contents(path)
    ((code,),) = sql(path, "SELECT min(code) FROM games WHERE kind = 'table'")
    sql(path, "DELETE FROM rounds WHERE code = ? AND position = 3", code)
    assert f"without any later moves: {code}\n" in run(capsys, "restore", "--data", path.parent)
    assert contents(path) == whole


def test_moves_that_are_only_in_the_log_are_salvaged(path, tmp_path, capsys):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("UPDATE games SET updated = 7")
        killed = shutil.copytree(path.parent, tmp_path / "killed")
    os.truncate(killed / DATABASE_FILE, 0)
    with pytest.raises(InputError, match="the file is empty"):
        Store(killed)
    run(capsys, "restore", "--data", killed)
    assert sql(
        killed / DATABASE_FILE, "SELECT updated, count(*) FROM games WHERE kind = 'pad' GROUP BY 1"
    ) == [(7, 6)]


def test_the_page_reader_agrees_with_sqlite_and_skips_free_pages(tmp_path):
    with closing(sqlite3.connect(tmp_path / "any")) as database, database:
        database.execute("PRAGMA secure_delete = OFF")
        database.execute("CREATE TABLE t (number, text)")
        rows = [((-3) ** (size % 39), "é" * size) for size in range(0, 9000, 37)]
        database.executemany("INSERT INTO t VALUES (?, ?)", rows * 2)
        database.execute("DELETE FROM t WHERE rowid > ?", (len(rows),))
    assert sorted(salvage.readable_rows(tmp_path / "any")) == sorted(rows)


def test_a_sound_database_is_left_alone(path, capsys):
    before = path.read_bytes()
    said = run(capsys, "restore", "--data", path.parent)
    assert "nothing was changed" in said
    assert backups.newest_first(path.parent)[0].name in said
    assert (path.read_bytes(), (path.parent / "set-aside").exists()) == (before, False)


def test_a_backup_can_be_made_twice_while_playing_and_gone_back_to(start_server, tmp_path, capsys):
    server, copy = start_server(), tmp_path / "copy.sqlite3"
    ana, *_ = seat_at(server, three_hands())
    run(capsys, "backup", copy, "--data", server.data)
    ana.act(*ANA_OPENS).raise_for_status()
    run(capsys, "backup", copy, "--data", server.data)
    then = ana.view()
    Scorekeeper.new(server)
    assert "another server has the games" in run(capsys, "restore", copy, "--data", server.data, status=2)
    server.stop()
    assert "Games ready to play: 1" in run(capsys, "restore", copy, "--data", server.data)
    server.start()
    assert (ana.view(), server.store.count()) == (then, 1)
    (aside,) = server.data.glob(f"set-aside/*/{DATABASE_FILE}")
    assert sql(aside, "SELECT count(*) FROM games") == [(2,)]


def test_no_command_harms_a_file_that_it_was_wrongly_given(path, tmp_path, capsys):
    before, letter = path.read_bytes(), tmp_path / "letter.txt"
    letter.write_text("Dear Bia, " * 99)
    for file in (letter, path):
        assert "not an earlier backup" in run(capsys, "backup", file, "--data", path.parent, status=2)
    for file in (letter, tmp_path / "absent"):
        assert "nothing was changed" in run(capsys, "restore", file, "--data", path.parent, status=2)
    for command in ("backup", "restore"):
        assert "no saved games" in run(capsys, command, "--data", tmp_path / "typo", status=2)
    assert (path.read_bytes(), letter.read_text()) == (before, "Dear Bia, " * 99)


def test_on_a_terminal_the_start_offers_to_mend(path, capsys, monkeypatch):
    HARMLESS["index"](path)
    monkeypatch.setattr(runner, "serve", lambda settings, _: Store(settings.data).close())
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    for answer, status in (("N", 2), ("", 0)):
        monkeypatch.setattr(builtins, "input", lambda _, answer=answer: answer)
        run(capsys, "--data", path.parent, status=status)
        assert (path.parent / "set-aside").exists() == (status == 0)


def test_a_large_database_is_checked_after_the_start_and_never_backed_up_damaged(
    path, start_server, monkeypatch, caplog
):
    monkeypatch.setattr(folder, "CHECKED_AT_ONCE_BYTES", 0)
    monkeypatch.setattr(folder, "BACKUP_SECONDS", 0)
    ((code,),) = sql(path, "SELECT min(code) FROM games WHERE kind = 'pad'")
    HARMLESS["index of times"](path)
    good = {each: each.stat().st_mtime_ns for each in backups.newest_first(path.parent)}
    server = start_server()
    wait_for(lambda: server.http.get("/healthz").status_code == 503)
    assert server.http.get("/api/server").json()["trouble"]["code"] == "storage_damaged"
    assert "mexican-train restore" in caplog.text
    with Screen(Scorekeeper(server, code), kind="pads", bulletins=True) as screen:
        wait_for(lambda: screen.message().get("topic") == "damage")
    server.stop()
    assert {each: each.stat().st_mtime_ns for each in backups.newest_first(path.parent)} == good


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody delete an open file")
@pytest.mark.parametrize("damage", ["games", "missing"])
def test_damage_while_the_server_runs_fails_the_health_check(path, start_server, damage):
    server = start_server()
    assert server.http.get("/healthz").json() == {"status": "ok"}
    DESTRUCTIVE[damage](path)
    wait_for(lambda: server.http.get("/healthz").json()["status"] == "storage_damaged")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")
def test_closing_the_window_makes_a_last_backup(path):
    # Under `nohup` the tests ignore the signal, and the server would inherit that.
    hear_it = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with ServerProcess(path.parent, preexec_fn=hear_it) as server:
        Scorekeeper.new(server)
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(60) == 0
    assert sql(backups.newest_first(path.parent)[0], "SELECT count(*) FROM games") == [(13,)]


def test_restarts_and_backups_with_no_play_roll_nothing_away(path, start_server):
    server = start_server()
    Scorekeeper.new(server)
    server.stop()
    good = backups.newest_first(path.parent)
    for _ in range(3):
        server.start().stop()
        assert folder.back_up(path.parent, None) == good[0]
    assert (backups.newest_first(path.parent), len(good)) == (good, 2)

    root_of("games_by_time")(good[0])
    assert folder.back_up(path.parent, None) not in good


@pytest.mark.parametrize(
    ("first", "then"), [("2999-01-01-000000Z", None), (None, "1970-01-01-000000Z"), ("as 1.1 named it", None)]
)
def test_a_wrong_clock_does_not_make_a_stale_backup_the_newest(path, capsys, monkeypatch, first, then):
    def add_game_and_back_up(code, stamp):
        sql(path, "INSERT INTO games SELECT ?, kind, 1, 1, state FROM games WHERE kind = 'pad' LIMIT 1", code)
        with monkeypatch.context() as clock:
            if stamp:
                clock.setattr(backups, "time_stamp", lambda: stamp)
            return folder.back_up(path.parent, None)

    if first == "as 1.1 named it":
        (stale,) = backups.newest_first(path.parent)
        stale.rename(stale.with_name("games-2999-01-01-000000Z.sqlite3"))
        add_game_and_back_up("000002", None).rename(stale.with_name("games-2001-01-01-000000Z.sqlite3"))
    else:
        add_game_and_back_up("000001", first)
        add_game_and_back_up("000002", then)
    whole = contents(path)["games"]
    path.unlink()
    run(capsys, "restore", "--data", path.parent)
    assert contents(path)["games"] == whole


def with_change(name, change):
    return lambda text: json.dumps({**json.loads(text), name: change(json.loads(text)[name])})


SPOILED_ROUNDS = {
    "cut short": lambda text: text[:50],
    "one tile": with_change("shuffle", lambda tiles: [tiles[1], *tiles[1:]]),
    "one score": with_change("scores", lambda scores: [scores[0] + 1, *scores[1:]]),
    "one move less": with_change("actions", lambda actions: actions[:-1]),
    "no object": lambda _: "[]",
}


@pytest.mark.parametrize("damage", SPOILED_ROUNDS)
def test_a_damaged_early_round_is_never_served_and_is_mended_alone(path, capsys, start_server, damage):
    ((code, whole),) = sql(path, "SELECT code, record FROM rounds WHERE position = 0 LIMIT 1")
    sql(
        path,
        "UPDATE rounds SET record = ? WHERE code = ? AND position = 0",
        SPOILED_ROUNDS[damage](whole),
        code,
    )
    sql(path, "UPDATE games SET updated = 7 WHERE code = ?", code)
    server = start_server()
    assert refusal(server.http.get(f"/api/tables/{code}/record")) == (410, "damaged_game")
    server.stop()  # So the newest backup has the damage too.

    assert f"no move was lost: {code}" in run(capsys, "restore", "--data", path.parent)
    assert sql(path, "SELECT updated FROM games WHERE code = ?", code) == [(7,)]
    assert server.start().http.get(f"/api/tables/{code}/record").json()["rounds"][0] == json.loads(whole)


def test_a_changed_score_on_the_sheet_is_mended_and_what_no_backup_has_is_named(path, capsys):
    whole = contents(path)
    code = sql(path, "SELECT min(code) FROM rounds")[0][0]
    spoil = "UPDATE games SET state = json_set(state, '$.sheet[0][0]', 999) WHERE code = ?"
    sql(path, spoil, code)
    run(capsys, "restore", "--data", path.parent)
    assert contents(path) == whole

    shutil.rmtree(path.parent / backups.FOLDER)
    sql(path, spoil, code)
    said = run(capsys, "restore", "--data", path.parent)
    assert (f"in no backup: {code}" in said, "nothing to mend" in said) == (True, False)
