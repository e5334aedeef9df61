"""A real server on a real, small disk: a tmpfs that only this test's processes can see."""

import asyncio
import itertools
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from mexican_train.rooms.errors import Unavailable
from mexican_train.server.store import Store
from mexican_train.server.store.writer import FULL_BYTES, RESERVE_FILE
from tests.server.serving import Scorekeeper, Screen
from tests.support.client import NO_EARLY_END, Player, bearer, refusal
from tests.support.process import ServerProcess, wait_for
from tests.support.small_disk import can_mount, fill, free, run_on_small_disk


def test_a_disk_that_fills_and_is_freed(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if not can_mount(disk):
        pytest.skip("this system lets no test mount a disk of its own")
    command = (sys.executable, "-m", "tests.server.test_full_disk", disk)
    finished = run_on_small_disk(disk, 6, *command, capture_output=True, timeout=240)
    assert finished.returncode == 0, finished.stderr


def evening(server, disk):
    def health():
        return server.http.get("/healthz").json()["status"]

    def fill_and_wait():
        # The log gives its room back when it is emptied, and the film takes that too.
        wait_for(lambda: (server.data / "games.sqlite3-wal").stat().st_size == 0)
        fill(disk)
        wait_for(lambda: health() == "disk_full")

    def delete(game):
        answer = server.http.delete(f"/api/owner/games/{game.code}", headers=bearer(server.owner))
        assert answer.status_code == 204, answer.text

    old, pad = [Player.host(server, bots=["easy"], start=True) for _ in range(4)], Scorekeeper.new(server)
    for player in old:
        player.post("end")
    pad.write(0, 0, 11).raise_for_status()
    wait_for(lambda: (server.data / RESERVE_FILE).stat().st_size == FULL_BYTES)
    bots = Player.host(server, bots=["easy"], rules=NO_EARLY_END, start=True, pace="slow")
    bots.do("stand-in", seat_id=0)

    # Everyone is told, and deleting a game works each time, and lets play go on.
    for game in old[:3]:
        with Screen(Player(server, bots.code), bulletins=True) as screen:
            fill_and_wait()
            assert refusal(pad.write(0, 1, 22)) == (507, "disk_full")
            wait_for(lambda: (screen.message().get("phrase") or {}).get("key") == "bulletin.disk_full")
            delete(game)
            wait_for(lambda: screen.message().get("phrase", "none said") is None)
        pad.write(1, old.index(game), 5, confirm=True).raise_for_status()

    # So does making room by other means, with nobody doing anything.
    fill_and_wait()
    stalled = Player(server, bots.code).view()["version"]
    free(disk)
    wait_for(lambda: health() == "ok")
    Player(server, bots.code).wait_until(lambda view: view["version"] > stalled)

    # A start on a full disk gives an owner's link that works.
    server.process.terminate()
    server.process.wait()
    fill(disk)
    server.start()
    delete(old[3])
    assert [[entry and entry["score"] for entry in row] for row in pad.view()["entries"][:2]] == [
        [11, None, None],
        [5, 5, 5],
    ]


async def filled_by_the_games_themselves(store):
    codes = map(str, itertools.count())
    for turn in range(15):
        with suppress(Unavailable):
            while True:
                await store.save(next(codes), "table", "state", dict.fromkeys(range(13), "round" * 600))
        assert store.trouble.code == "disk_full"
        await store.delete(str(turn))
        for move in range(20):
            await store.save("30", "table", "state", {12: f"{move:5}" * 600}, (f"{turn}-{move}", move))


if __name__ == "__main__":
    small_disk = Path(sys.argv[1])
    process = ServerProcess(small_disk / "data")
    process.log = small_disk.with_name("server.log")
    with process:
        evening(process, small_disk)
    free(small_disk)
    with closing(Store(process.data)) as reopened:
        asyncio.run(filled_by_the_games_themselves(reopened))
