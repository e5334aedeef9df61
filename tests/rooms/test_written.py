"""What a table keeps from one move to the next never makes a view or a row differ from one made afresh."""

import json
import random
from itertools import count

import pytest

from mexican_train.game.record import round_to_json
from mexican_train.rooms.identity import key_of
from mexican_train.rooms.table.room import TableRoom
from mexican_train.rooms.table.view import guide, round_view
from tests.rooms.company.evening import Evening
from tests.support.rooms import Rooms, in_a_loop


def check(table):
    room = table.rooms.games.find(table.code)
    fresh = TableRoom(room.code, room.state, room.services)
    for key in (*map(key_of, table.people), None):
        assert json.loads(room.view(key)) == json.loads(fresh.view(key))
    played, seen = room.state.round, json.loads(room.view(key_of(table.ana)))
    plain = round_view(played.view(None)), guide(view := played.view(0), view.legal)
    assert [seen["round"], seen["guide"]] == json.loads(json.dumps(plain))
    (saved,) = table.rooms.store.latest_rounds(room.code, 1).values()
    assert json.loads(saved) == round_to_json(played)


@pytest.mark.parametrize(
    ("preset", "pace", "rules"),
    [
        ("railyard", "fast", {}),
        ("railyard", "instant", {"engine": "highest"}),
        ("classic", "fast", {"own_only": "until-started"}),
        ("traditional", "instant", {"doubles": "cover-later", "own_only": "first-turn"}),
    ],
)
@in_a_loop
async def test_through_moves_take_backs_and_changes_of_the_table(preset, pace, rules):
    chance, ids, done = random.Random(5), count(), set()
    async with Rooms(away_seconds=10**6) as rooms:
        table = await Evening.begun(rooms, ["easy"], rules={"rounds": 4, **rules}, preset=preset, pace=pace)
        while not (view := await table.view(token := chance.choice(table.people)))["finished"]:
            if chance.random() < 0.05:
                command, body = "name", {"name": f"Name {next(ids)}"}
            elif view["can_take_back"] and chance.random() < 0.3:
                command, body = "take-back", {"version": view["version"]}
            elif view["legal"]:
                actions = [chance.choice(view["legal"])]
                command, body = "actions", {"id": next(ids), "version": view["version"], "actions": actions}
            elif view["turn"] is None:
                command, body = "deal", {"round": len(view["sheet"])}
            else:
                command, body = "skip", {}
                await rooms.pass_time(1)
            await table.post(command, token, **body)
            done.add(command)
            check(table)
    assert {"name", "take-back", "actions"} <= done
