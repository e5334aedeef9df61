"""Databases that released versions wrote open whole, and play goes on.

Each folder of the fixtures holds one, with what its server answered for each token. Never rewrite one:
when the stored form changes, add a migration step, and a folder for the new version.
"""

import json
import shutil
from pathlib import Path

import pytest

from mexican_train import loads
from tests.server.serving import Keeper
from tests.support.client import Player, bearer, play_until

VERSIONS = sorted((Path(__file__).parents[1] / "fixtures" / "database").iterdir())


@pytest.fixture(params=VERSIONS, ids=lambda folder: folder.name)
def old(request, tmp_path, start_server):
    shutil.copytree(request.param, tmp_path / "data")
    return start_server(), json.loads((request.param / "expected.json").read_text(encoding="utf-8"))


def holders(server, game, kind=Player):
    return [kind(server, game["code"], token) for token in game["views"]]


def as_much_as(then, now):
    """`now` without the keys that later versions have added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_much_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [*map(as_much_as, then, now)]
    return now


def test_it_opens_whole(old):
    server, expected = old
    games = expected["games"]
    for name, game in games.items():
        for holder in holders(server, game, Keeper if name == "pad" else Player):
            then = game["views"][holder.token]
            assert as_much_as(then, holder.view()) == then
    record = holders(server, games["finished"])[0].get("/record").text
    assert loads(record) == loads(json.dumps(games["finished"]["record"]))
    listed = server.http.get("/api/owner/games", headers=bearer(expected["owner"])).json()["games"]
    assert {game["code"] for game in listed} == {game["code"] for game in games.values()}


def test_play_goes_on(old):
    server, expected = old
    games = expected["games"]
    last = games["playing"]["last_move"]
    mover = Player(server, games["playing"]["code"], last["token"])
    assert mover.do("actions", **last["body"]) == last["answer"]
    mover.do("take-back", **last["answer"])

    holders(server, games["lobby"])[0].do("start")
    for name in ("lobby", "playing"):
        host, guest, *_ = holders(server, games[name])
        host.do("settings", pace="instant")
        view = play_until([host, guest], lambda view: view["finished"])
        assert [*loads(host.get("/record").content).totals] == view["totals"]
    assert holders(server, games["finished"])[0].post("rematch").status_code == 200

    (pad,) = holders(server, games["pad"], Keeper)
    pad.post("undo", correction=0).raise_for_status()
    pad.write(1, 2, out=True).raise_for_status()
    assert pad.view()["totals"] == [7, 78, 31]
