"""What one request may cost the others."""

import asyncio
import json
from itertools import pairwise

import pytest

from mexican_train import Rules, Tile, View
from mexican_train.game import record
from mexican_train.rooms.table.play import opening_from_order
from tests.support.positions import dealt, positions
from tests.support.rooms import Rooms, in_a_loop, settle


def test_a_rack_is_laid_with_one_step_a_tile(monkeypatch):
    numbers = [12, *range(12), *range(1, 12, 2)]
    tiles = [Tile.parse(f"{one}-{other}") for one, other in pairwise(numbers)]
    others = [tile for tile in Rules().tiles if tile not in [*tiles, Tile(12, 12)]][: len(tiles) + 1]
    view = dealt(" ".join(map(str, tiles)), " ".join(map(str, others))).view(0)
    steps, after = [], View.after
    monkeypatch.setattr(View, "after", lambda view, action: steps.append(action) or after(view, action))
    assert [play.tile for play in opening_from_order(view, tiles)] == tiles
    assert len(steps) <= len(tiles)


@pytest.fixture(scope="module")
def written():
    *_, match = positions(4, 1, Rules(rounds=1, draw="one"), "greedy")
    return json.dumps(record.to_json(match)).encode()


@in_a_loop
async def test_reviews_wait_apart_from_hints_and_stop_when_abandoned(written, monkeypatch):
    monkeypatch.setattr("mexican_train.rooms.table.coach.judge", lambda decision: None)
    async with Rooms() as rooms:
        made = await rooms.post("/api/tables", name="Ana", bots=["easy"], start=True, pace="instant")
        rooms.bots.background.open.clear()
        path = "/api/records/review?round=0&seat=0"
        kept, abandoned = [asyncio.create_task(rooms.call("POST", path, None, written)) for _ in range(2)]
        await settle()
        assert (await rooms.post(f"/api/tables/{made['code']}/hint", made["token"]))["actions"]
        abandoned.cancel()
        rooms.bots.background.open.set()
        judged = (await kept)["decisions"]
        assert judged > 1
        assert (rooms.bots.quick.asked, rooms.bots.deep.asked) == (["hint_view"], [])
        assert rooms.bots.background.asked.count("<lambda>") == judged
