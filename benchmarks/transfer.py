"""Ten years of play in one file: `python -m benchmarks.transfer [--matches N]`.

A real server on loopback imports it, imports it again and exports it, while a pad is being written there.
"""

import argparse
import json
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from mexican_train.rooms.services import Saved, WholeGame
from mexican_train.rooms.transfer import file
from tests.support.client import bearer
from tests.support.process import ServerProcess
from tests.support.rooms import OWNER, Rooms, run_in_loop


async def full_match():
    """Thirteen rounds of four players, as a file holds them."""
    async with Rooms() as rooms:
        made = await rooms.post("/api/tables", name="Ana", bots=["easy"] * 3, pace="instant", start=True)
        path, token = f"/api/tables/{made['code']}", made["token"]
        while not (view := await rooms.get(path, token))["finished"]:
            move = {"id": view["version"], "version": view["version"], "actions": view["legal"][:1]}
            await rooms.post(f"{path}/actions", token, **move)
        return (await rooms.post("/api/export", OWNER, games=[{"code": made["code"]}]))["games"][0]


def file_of(matches):
    game = run_in_loop(full_match())
    states = (json.dumps(game["state"] | {"identity": {"id": f"{it:x}"}}) for it in range(matches))
    rounds = [*map(json.dumps, game["rounds"])]
    return file.write([WholeGame(Saved(game["code"], "table", 0, state), rounds) for state in states])


def beside_a_pad(server, what, path, body):
    """The answer. It prints how long that took, and how long the pad's scores waited meanwhile."""
    pad = server.http.post("/api/pads", json={"names": ["Ana", "Bia"]}).json()
    waits, began = [], time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        work = pool.submit(server.http.post, path, content=body, headers=bearer(server.owner), timeout=3600)
        for number in count():
            sent, offer = time.perf_counter(), {"round": 0, "seat": 0, "score": 1 + number % 2}
            server.http.post(f"/api/pads/{pad['code']}/offers", json=offer, timeout=60).raise_for_status()
            waits.append(time.perf_counter() - sent)
            if work.done():
                break
            time.sleep(0.02)
    waits.sort()
    slow = f"median {1000 * waits[len(waits) // 2]:.0f} ms, longest {1000 * waits[-1]:.0f} ms"
    print(f"{what}: {time.perf_counter() - began:.1f} s. Another game's saves: {slow}", flush=True)
    return work.result().raise_for_status()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2600)
    whole = file_of(matches := parser.parse_args().matches)
    print(f"{matches} matches: {len(whole) / 1e6:.0f} MB")
    with tempfile.TemporaryDirectory() as folder, ServerProcess(Path(folder)) as server:
        games = beside_a_pad(server, "Import", "/api/import", whole).json()["games"]
        beside_a_pad(server, "The same again", "/api/import", whole)
        beside_a_pad(
            server, "Export", "/api/export", json.dumps({"games": [{"code": it["code"]} for it in games]})
        )


if __name__ == "__main__":
    main()
