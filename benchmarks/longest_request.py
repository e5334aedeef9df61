"""How long the costliest requests hold the event loop: `python -m benchmarks.longest_request`.

Each goes through rooms/ alone, at the largest size that its limits allow. Work that is handed to the bot
runner is left out, since a server does it in other processes.
"""

import json
import logging
import random
import time
from contextlib import suppress
from dataclasses import replace

from mexican_train import Match, Rules
from mexican_train.game.draft import preview
from mexican_train.game.errors import MexicanTrainError
from mexican_train.game.tiles import MAX_TEXT
from mexican_train.rooms.api import dispatch
from mexican_train.rooms.identity import key_of
from mexican_train.rooms.operation import Caller
from tests.support.positions import positions, table_of
from tests.support.rooms import OWNER, Rooms, run_in_loop

TOKENS = [f"token {seat}" for seat in range(10)]


def long_opening(seed):
    """The largest hand that can be dealt, and a long opening from it that is rich in doubles."""
    chance = random.Random(seed)
    match = Match.new(["Ana", "Bia"], Rules(set=15, hand=68)).deal(chance)
    view, plays = match.view(match.turn), []
    while follows := preview(view, plays).follows:
        plays.append(max(follows, key=lambda play: (play.tile.is_double, chance.random())))
    return match, plays


async def main():
    rooms = Rooms()

    async def handed_over(*_):
        return {}

    async def timed(label, method, path, token=None, **body):
        began = time.process_time()
        with suppress(MexicanTrainError):
            await dispatch(
                Caller(rooms.games, token and key_of(token)), method, path, json.dumps(body).encode()
            )
        worst[label] = max(worst.get(label, 0), time.process_time() - began)

    async def opened(match):
        return f"/api/tables/{(await Caller(rooms.games, None).new_table(table_of(match, TOKENS))).code}"

    worst, rooms.bots.quick.run_low_priority = {}, handed_over
    for seed in range(5):
        match, plays = long_opening(seed)
        table, token, written = await opened(match), TOKENS[match.turn], [play.to_json() for play in plays]
        tiles = [str(play.tile) for play in plays]
        await timed("a draft from a rack", "POST", f"{table}/draft", token, tiles=[*tiles, tiles[0]])
        await timed("a draft from plays", "POST", f"{table}/draft", token, plays=written)
        await timed(
            "the longest opening", "POST", f"{table}/actions", token, id=1, version=1, actions=written
        )
        await timed("taking it back", "POST", f"{table}/take-back", token, version=2)

    *_, finished = positions(10, 1, Rules(set=15, draw="one"), "greedy")
    for _ in range(40):
        table = await opened(finished)
    rooms.restart()
    await timed("loading a table of ten", "GET", table)
    await timed("its record", "GET", f"{table}/record")
    for _ in range(160):
        await Caller(rooms.games, None).new_table(replace(table_of(finished, TOKENS), rounds=()))
    await timed("a list of 200 games", "GET", "/api/owner/games?count=200", OWNER)
    for filler in ("1-1 ", "(", "1 ", "one "):
        text = filler * (MAX_TEXT // len(filler))
        await timed("reading a hand", "POST", "/api/solve", tiles=text, more=text, start=12)
    await timed("unknown fields", "POST", "/api/tables", name="Ana", **{f"f{n}": 0 for n in range(3000)})

    for label, seconds in worst.items():
        print(f"{label:24} {seconds * 1000:6.1f} ms")


if __name__ == "__main__":
    logging.disable()
    run_in_loop(main())
