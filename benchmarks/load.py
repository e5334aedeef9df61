"""One server under load, on loopback: `python -m benchmarks.load [--tables N] [--rate N] [--seconds N]`.

Moves arrive at random times, whether or not the server keeps up. Each is timed from when it was due
until the last of its table's four screens has the new view. docs/performance.md has the results.
"""

import argparse
import asyncio
import gc
import itertools
import json
import os
import random
import re
import secrets
import sqlite3
import statistics
import tempfile
import time
from collections import deque
from contextlib import closing
from pathlib import Path

import psutil
from pydantic_core import from_json
from websockets.asyncio.client import connect

from mexican_train.server.runner import allow_open_files
from mexican_train.server.store.schema import DATABASE_FILE
from tests.support.client import Player
from tests.support.positions import insert, positions, table_of
from tests.support.process import ServerProcess

try:
    from uvloop import run
except ImportError:
    from asyncio import run

PLAYERS = 4
HARD_TABLES = 20
PING_SECONDS = 4
GOAL_MS = 50
STEP_SECONDS = 8
VERSION, TURN = re.compile(rb'"version":(\d+)'), re.compile(rb'"turn":(\w+)')


class Table:
    """Four players, each with a socket, as their phones would be."""

    def __init__(self, server, code, tokens):
        self.server, self.code, self.tokens = server, code, tokens
        self.views, self.versions = [b""] * PLAYERS, [0] * PLAYERS
        self.sockets, self.readers = [], []
        self.changed = asyncio.Event()
        self._http = None

    @property
    def turn(self):
        return from_json(TURN.search(self.views[0])[1])

    async def connect(self):
        address = f"ws://127.0.0.1:{self.server.port}/api/tables/{self.code}/live"
        for seat, token in enumerate(self.tokens):
            socket = await connect(address, proxy=None, ping_interval=None, compression=None)
            await socket.send(json.dumps({"token": token}))
            self.sockets.append(socket)
            self.readers.append(asyncio.create_task(self._read(seat, socket)))
        await self._all_past(0)

    async def move(self, chance):
        """Returns when every screen shows the move, and the mover has the answer."""
        seat, version = self.turn, self.versions[0]
        legal = from_json(self.views[seat])["view"]["legal"]
        action = chance.choice([action for action in legal if action["do"] == "play"] or legal)
        body = json.dumps({"id": secrets.token_urlsafe(24), "version": version, "actions": [action]})
        if self._http is None or self._http[0].at_eof():
            self._http = await asyncio.open_connection("127.0.0.1", self.server.port)
        reader, writer = self._http
        writer.write(
            f"POST /api/tables/{self.code}/actions HTTP/1.1\r\nhost: localhost\r\n"
            f"authorization: Bearer {self.tokens[seat]}\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode()
        )
        answer = await reader.readuntil(b"}")
        if not answer.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"a move was refused: {answer!r}")
        await self._all_past(version)

    async def _all_past(self, version):
        async with asyncio.timeout(60):
            while min(self.versions) <= version:
                self.changed.clear()
                await self.changed.wait()

    async def _read(self, seat, socket):
        while True:
            message = await socket.recv(decode=False)
            if not message.startswith(b'{"type":"pong"'):
                # The rest is read when it is needed, since this script shares the server's cores.
                self.views[seat], self.versions[seat] = message, int(VERSION.search(message)[1])
                self.changed.set()


async def connected_tables(server, count, chance):
    """At positions taken at random from the first six rounds of matches, so views are of the usual size."""
    played = [match for seed in range(3) for match in positions(PLAYERS, seed)]
    choices = [
        match
        for match in played
        if len(match.rounds) <= 6 and match.turn is not None and not match.round.must_pass
    ]
    tables = [
        Table(server, str(100_000 + n), [secrets.token_urlsafe(24) for _ in range(PLAYERS)])
        for n in range(count)
    ]
    with closing(sqlite3.connect(server.data / DATABASE_FILE)) as database, database:
        for table in tables:
            insert(database, table.code, table_of(chance.choice(choices), table.tokens, pace="instant"))
    for table in tables:
        await table.connect()
    return tables


async def keep_pinging(tables):
    began = time.monotonic()
    for count, table in enumerate(itertools.cycle(tables), 1):
        for socket in table.sockets:
            await socket.send("ping")
        await asyncio.sleep(began + count * PING_SECONDS / len(tables) - time.monotonic())


async def timed_moves(tables, rate, seconds, chance):
    """Makes moves at random times, and gives how long each took in milliseconds."""
    idle = deque(table for table in chance.sample(tables, len(tables)) if table.turn is not None)
    free, times = asyncio.Semaphore(len(idle)), []

    async def move(due):
        await free.acquire()
        table = idle.popleft()
        await table.move(chance)
        times.append(1000 * (time.perf_counter() - due))
        if table.turn is not None:
            idle.append(table)
            free.release()

    began = time.perf_counter()
    async with asyncio.timeout(seconds + 120), asyncio.TaskGroup() as moves:
        for offset in sorted(chance.uniform(0, seconds) for _ in range(rate * seconds)):
            await asyncio.sleep(began + offset - time.perf_counter())
            moves.create_task(move(min(began + offset, time.perf_counter())))
    return times


def cpu_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


async def measure(name, server, tables, rate, seconds, chance):
    """Prints a row of the results, and gives the 99th percentile in milliseconds."""
    cpu, own_cpu, began = cpu_seconds(server), time.process_time(), time.perf_counter()
    times = await timed_moves(tables, rate, seconds, chance)
    took = time.perf_counter() - began
    cuts, process = statistics.quantiles(times, n=100), psutil.Process(server.process.pid)
    memory = [member.memory_info().rss / 1e6 for member in (process, *process.children(recursive=True))]
    print(
        f"{name:<16} {len(times) / took:7.0f} {cuts[49]:7.1f} {cuts[98]:7.1f} {max(times):7.1f}"
        f" {(cpu_seconds(server) - cpu) / took:10.0%} {(time.process_time() - own_cpu) / took:10.0%}"
        f" {memory[0]:9.0f} {sum(memory):12.0f} {psutil.getloadavg()[0]:5.1f}",
        flush=True,
    )
    return cuts[98]


def load_the_expert(server):
    """Its process is part of the memory, and until it is ready the medium bot plays for it."""
    player = Player.host(server, bots=["easy"], start=True, pace="instant")
    player.wait_until(lambda view: view["legal"])
    deadline = time.monotonic() + 900
    while player.do("hint")["by"] != "hard":
        if time.monotonic() > deadline:
            raise TimeoutError("the hard bot did not load")
        time.sleep(0.5)


def tables_of_hard_bots(server):
    """Four hard bots a table, moving as fast as they can think."""
    hosts = [Player.host(server, bots=["hard"] * 3, start=True, pace="instant") for _ in range(HARD_TABLES)]
    for host in hosts:
        host.do("stand-in", seat_id=0, level="hard")
    return hosts


async def main(server, options):
    chance = random.Random(options.seed)
    load_the_expert(server)
    tables = await connected_tables(server, options.tables, chance)
    pinging = asyncio.create_task(keep_pinging(tables))
    # This process's own pauses would be counted against the server.
    gc.disable()
    print(f"{len(tables)} tables, {PLAYERS * len(tables)} sockets, {os.cpu_count()} cores")
    print(
        "run              moves/s  p50 ms  p99 ms  max ms server CPU script CPU server MB with workers  load"
    )
    await measure("steady", server, tables, options.rate, options.seconds, chance)

    hosts = await asyncio.to_thread(tables_of_hard_bots, server)
    await measure("with hard bots", server, tables, options.rate, options.seconds, chance)
    views = await asyncio.to_thread(lambda: [host.view() for host in hosts])
    still = sum(not view["finished"] for view in views)
    print(f"({sum(view['version'] - 2 for view in views)} moves by hard bots; {still} tables still playing)")
    await asyncio.to_thread(lambda: [host.post("end") for host in hosts])

    for step in range(1, options.steps + 1):
        rate = options.rate + step * options.rate // 2
        if await measure(f"{rate} a second", server, tables, rate, STEP_SECONDS, chance) > GOAL_MS:
            break
    for task in (pinging, *(reader for table in tables for reader in table.readers)):
        task.cancel()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=500, choices=range(50, 1251), metavar="50..1250")
    parser.add_argument("--rate", type=int, default=200, choices=range(10, 2001), metavar="10..2000")
    parser.add_argument("--seconds", type=int, default=30, choices=range(1, 301), metavar="1..300")
    parser.add_argument("--steps", type=int, default=10, choices=range(21), metavar="0..20", help="of rate")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    allow_open_files(6 * arguments.tables + 500)
    with tempfile.TemporaryDirectory() as folder, ServerProcess(Path(folder) / "data") as running:
        run(main(running, arguments))
        print(running.log.read_text(), end="")
