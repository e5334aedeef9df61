"""How long one person waits for three bots in a round: `python -m benchmarks.pace`.

Whole matches go through rooms/ on a clock that only the table's pauses move. The person plays as the
medium bot does, and takes no time.
"""

from statistics import median, quantiles

from mexican_train.bots import choose_turn
from tests.support.rooms import Rooms, run_in_loop

MATCHES = 6
BOTS = ["easy", "medium", "easy"]
TICK = 0.05


async def waits_in_a_match(preset, seed):
    """For each round, the seconds from the deal to the last move, and the number of the person's turns."""
    async with Rooms(seed) as rooms:
        made = await rooms.post("/api/tables", name="Ana", bots=BOTS, preset=preset, start=True)
        room, path, token = rooms.games.find(made["code"]), f"/api/tables/{made['code']}", made["token"]
        rounds = []
        while not room.state.finished:
            await rooms.post(f"{path}/deal", token, round=len(rounds))
            began = rooms.clock.time()
            while (table := room.state).turn is not None:
                if table.plays_itself:
                    await rooms.clock.advance(TICK)
                    continue
                actions = [action.to_json() for action in choose_turn("medium", table.view(0), seed)]
                version = table.version
                await rooms.post(f"{path}/actions", token, id=f"{version}", version=version, actions=actions)
            turns = sum(event.ends_turn and event.action.seat == 0 for event in table.round.board.history)
            rounds.append((rooms.clock.time() - began, turns))
        return rounds


def report(preset):
    rounds = [each for seed in range(MATCHES) for each in run_in_loop(waits_in_a_match(preset, seed))]
    waits, turns = zip(*rounds, strict=True)
    print(
        f"{preset:9} median {median(waits):5.1f} s, nine in ten under "
        f"{quantiles(waits, n=10)[-1]:5.1f} s; {median(turns):.0f} turns; {len(rounds)} rounds"
    )


if __name__ == "__main__":
    for preset in ("railyard", "classic"):
        report(preset)
