"""Whether stored matches, or late rounds, slow the server: `python -m benchmarks.storage [--matches N]`.

Two servers, one with an empty database and one with many finished matches, take turns at the same work,
so that whatever else the machine is doing weighs on both alike. docs/performance.md has the results.
"""

import argparse
import random
import secrets
import sqlite3
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from itertools import zip_longest
from pathlib import Path

import psutil

from mexican_train.rooms.table import saving
from mexican_train.server.store.schema import DATABASE_FILE
from tests.support.client import Player
from tests.support.positions import positions, seat_at, table_of
from tests.support.process import ServerProcess

STARTS = 9
MATCHES_PLAYED = 24


def fill(server, count, matches):
    """Copies of real matches, each with the receipts of one person's moves."""
    now, rows = int(time.time()), []
    for match in matches:
        moves = sum(action.seat == 0 for played in match.rounds for action in played.actions)
        rows.append(
            (
                *saving.to_rows(table_of(match, [secrets.token_urlsafe(24) for _ in match.players]), None),
                moves,
            )
        )
    with closing(sqlite3.connect(server.data / DATABASE_FILE)) as database:
        for number, code in enumerate(random.Random(0).sample(range(100_000, 1_000_000), count)):
            state, rounds, moves = rows[number % len(rows)]
            database.execute("INSERT INTO games VALUES (?, 'table', ?, ?, ?)", (code, now, now, state))
            database.executemany(
                "INSERT INTO rounds VALUES (?, ?, ?)", [(code, *row) for row in rounds.items()]
            )
            receipts = [(code, f"0:{secrets.token_urlsafe(24)[:20]}", move) for move in range(moves)]
            database.executemany("INSERT INTO receipts VALUES (?, ?, ?)", receipts)
            if number % 500 == 0:
                database.commit()
        database.commit()
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def timed(times, work, *arguments, **named):
    began = time.perf_counter()
    result = work(*arguments, **named)
    times.append(1000 * (time.perf_counter() - began))
    return result


def moves_of_round(server, states, index, times, name):
    """Plays one round of a match again, yielding after each move: its request, and the view after it."""
    states = [match for match in states if len(match.rounds) == index + 1]
    players = seat_at(server, states[0], coach=False)
    view = timed(times[name, f"open a table in round {index + 1}"], players[0].view)

    def move(action):
        players[action.seat].act(action.to_json(), version=view["version"]).raise_for_status()
        return players[0].view()

    for before, action in zip(states, states[-1].round.actions, strict=False):
        row = [] if before.round.must_pass else times[name, f"move in round {index + 1}"]
        view = timed(row, move, action)
        yield


def main(folder, count):
    times = defaultdict(list)
    played = [list(positions(4, seed)) for seed in range(MATCHES_PLAYED)]
    with ServerProcess(folder / "none") as none, ServerProcess(folder / "many") as many:
        servers = {"none": none, "many": many}
        fill(many, count, [states[-1] for states in played])
        for _ in range(STARTS):
            for name, server in servers.items():
                server.kill()
                server.http.close()
                timed(times[name, "start"], server.start)
                timed(times[name, "make the first table"], Player.host, server)
        for states in played:
            rounds = [
                moves_of_round(server, states, index, times, name)
                for index in (0, 12)
                for name, server in servers.items()
            ]
            for _ in zip_longest(*rounds):
                pass
        size = (many.data / DATABASE_FILE).stat().st_size / 1e6

    print(f"{count} finished matches take {size:.0f} MB. Load average {psutil.getloadavg()[0]:.1f}.")
    print(f"{'median ms':<26}{'none':>8}{count:>8}   ratio  samples")
    medians = {key: statistics.median(values) for key, values in times.items()}
    for work in dict.fromkeys(work for _, work in times):
        few, lots = medians["none", work], medians["many", work]
        print(f"{work:<26}{few:8.2f}{lots:8.2f}{lots / few:8.2f}{len(times['many', work]):9}")
    late = [medians[name, "move in round 13"] / medians[name, "move in round 1"] for name in servers]
    print(f"{'round 13 / round 1':<26}{late[0]:8.2f}{late[1]:8.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000, choices=range(1, 40_001), metavar="1..40000")
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), parser.parse_args().matches)
