"""How quickly a season of 1,000 matches opens: `python -m benchmarks.season [--matches N]`.

The database is first opened in this process, for the CPU time of each opening and the longest that it holds
the event loop. Then a real server on loopback is timed from request to answer, which needs an idle machine.
Last comes a club's spreadsheet of 100 nights of 200 people.
"""

import argparse
import asyncio
import json
import random
import sys
import tempfile
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from types import SimpleNamespace

from mexican_train.rooms.api import dispatch
from mexican_train.rooms.directory import GameDirectory
from mexican_train.rooms.identity import key_of
from mexican_train.rooms.operation import Caller
from mexican_train.rooms.season import sync
from mexican_train.rooms.season.room import SeasonRoom
from mexican_train.rooms.season.state import Season
from mexican_train.rooms.services import Services
from mexican_train.server.store import Store
from tests.support.client import bearer
from tests.support.pads import as_seen
from tests.support.positions import NAMES
from tests.support.process import ServerProcess
from tests.support.rooms import LIMITS, InPlaceBots, run_in_loop
from tests.support.seasons import PAD_TOKEN, a_season, random_pads, stored, xlsx

TARGET_SECONDS = 0.3
REPEATS = 3
IDLE_TURN_SECONDS = 0.0002
"""A shorter turn of the loop did nothing but wait for the store's thread."""
PEOPLE = [*NAMES[:10], "Tia Zuleica", "Vovô Quim"]


def directory_of(store):
    limits = SimpleNamespace(**LIMITS | {"saved_games": 10**6})
    loop = asyncio.get_running_loop()
    return GameDirectory(Services(store, loop, random.Random(0), InPlaceBots(), limits))


async def fill(folder, matches, players):
    """The season's code, and its first pad's."""
    with closing(Store(folder)) as store:
        games, season = directory_of(store), Season("The family", (key_of(PAD_TOKEN),))
        for pad in random_pads(matches, PEOPLE, players):
            season = sync.added(season, store.game(await stored(games, pad)), pad, None, store)
        room = await games.make(SeasonRoom, season, lambda: None)
        await sync.catch_up(room)
        return room.code, season.games[0].code


def correction(view, score):
    return as_seen(view, "scores", {"id": score, "round": 0, "seat": 0, "score": score, "confirmed": True})


def over_http(folder, season, pad, matches):
    times = {}

    def open_it(when):
        began = time.perf_counter()
        view = server.http.get(f"/api/seasons/{season}").raise_for_status().json()
        times.setdefault(when, []).append(time.perf_counter() - began)
        assert view["matches"] == matches
        return view["people"]

    for repeat in range(REPEATS):
        with ServerProcess(folder) as server:
            open_it("after a restart")
            before = open_it("again")
            request = {
                "json": correction(server.http.get(f"/api/pads/{pad}").json(), 100 + repeat),
                "headers": bearer(PAD_TOKEN),
            }
            server.http.post(f"/api/pads/{pad}/scores", **request).raise_for_status()
            assert open_it("after a correction") != before
    return times


async def on_the_loop(folder, season, pad):
    """For each opening, its CPU time, and the most of that between two turns of the loop."""
    with closing(Store(folder)) as store:
        caller, times = Caller(directory_of(store), key_of(PAD_TOKEN)), {}
        for when in ("after a restart", "again", "after a correction"):
            if when == "after a correction":
                body = json.dumps(correction(caller.pad(pad).view(None), 99)).encode()
                await dispatch(caller, "POST", f"/api/pads/{pad}/scores", body)
            opening = asyncio.create_task(dispatch(caller, "GET", f"/api/seasons/{season}"))
            stretches = []
            while not opening.done():
                began = time.thread_time()
                await asyncio.sleep(0)
                stretches.append(time.thread_time() - began)
            await opening
            times[when] = sum(it for it in stretches if it > IDLE_TURN_SECONDS), max(stretches)
    return times


async def large_club():
    chance, nights = random.Random(0), [date(2023, 1, 1) + timedelta(weeks=week) for week in range(100)]
    rows = [[f"Member {number}", *(chance.randrange(50, 400) for _ in nights)] for number in range(200)]
    book = xlsx(["Name", *nights], *rows)
    async with a_season() as season:
        print("100 nights of 200 people")
        steps = {
            "reading the xlsx": lambda: season.bring(book),
            "first opening": season.view,
            "again": season.view,
        }
        for step, work in steps.items():
            began = time.thread_time()
            await work()
            print(f"  {step:20}{(time.thread_time() - began) * 1000:5.0f} ms of CPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    matches, slowest = parser.parse_args().matches, 0
    for players in (4, 10):
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary, "data")
            season, pad = run_in_loop(fill(folder, matches, players))
            print(f"{matches} matches of 13 rounds, {players} players at each, {len(PEOPLE)} people in all")
            for when, (cpu, held) in run_in_loop(on_the_loop(folder, season, pad)).items():
                print(f"  {when:20}{cpu * 1000:5.0f} ms of CPU, at most {held * 1000:.0f} ms at a stretch")
            for when, times in over_http(folder, season, pad, matches).items():
                print(
                    f"  {when:20}{median(times) * 1000:5.0f} ms by HTTP, at worst {max(times) * 1000:.0f} ms"
                )
                slowest = max(slowest, median(times))
    run_in_loop(large_club())
    sys.exit(slowest > TARGET_SECONDS)


if __name__ == "__main__":
    main()
