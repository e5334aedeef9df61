"""How fast a club night seats its people, and how well it mixes them: python -m benchmarks.club

A sitting is a whole request on a store in memory, in CPU time: the draw, each pad, and the view.
"""

import time
from collections import Counter
from itertools import combinations

from tests.support.rooms import Rooms, run_in_loop

SEEDS = 20


async def night(people, table_size, movements, seed=0):
    """The seconds that each sitting took, and how many meetings were not the pair's first."""
    async with Rooms(seed) as rooms:
        made = await rooms.post("/api/nights", names=[f"Player {number}" for number in range(people)])
        path, token, sitting, seconds = f"/api/nights/{made['code']}", made["token"], None, []
        for number, movement in enumerate(movements):
            plan, began = {"table_size": table_size, "movement": movement}, time.process_time()
            await rooms.post(f"{path}/sittings", token, id=number, sitting=sitting, plan=plan)
            sittings = (await rooms.get(path))["sittings"]
            seconds.append(time.process_time() - began)
            sitting = sittings[-1]["id"]
            if {*movements} != {"mix"}:
                await play_a_round(rooms, sittings[-1], (await rooms.get(f"{path}/tokens", token))["pads"])
    tables = [sorted(table["names"]) for each in sittings for table in each["tables"]]
    meetings = Counter(pair for names in tables for pair in combinations(names, 2))
    return seconds, meetings.total() - len(meetings)


async def play_a_round(rooms, sitting, tokens):
    for table in sitting["tables"]:
        for seat in range(len(table["names"])):
            score = {"id": seat, "round": 0, "seat": seat, "score": rooms.services.entropy.randrange(1, 60)}
            await rooms.post(
                f"/api/pads/{table['code']}/scores", tokens[table["code"]], confirmed=True, **score
            )


async def main():
    print("| 200 people | Sittings | Slowest sitting | Repeated meetings |\n|---|---|---|---|")
    for size, movement, count in [(4, "mix", 5), (10, "mix", 13), (4, "standing", 5), (4, "ladder", 5)]:
        seconds, repeats = await night(200, size, [movement] * count)
        print(f"| Tables of {size}, {movement} | {count} | {max(seconds):.2f} s | {repeats} |")
    print(f"\n| 24 people at six tables | Nights of {SEEDS} with no repeat | Most repeats |\n|---|---|---|")
    for count in (3, 4, 5):
        repeats = [(await night(24, 4, ["mix"] * count, seed))[1] for seed in range(SEEDS)]
        print(f"| {count} mixed sittings | {repeats.count(0)} | {max(repeats)} |")


if __name__ == "__main__":
    run_in_loop(main())
