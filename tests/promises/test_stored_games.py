"""The database and the records that release 1.0 wrote open whole, and play goes on."""

import json
import shutil

import pytest

from mexican_train import dumps, load, loads
from mexican_train.cli import main
from tests.promises.release import EXPECTED, PAD, RELEASE, VIEW, holds, players_of
from tests.support.client import Player, bearer, play_until
from tests.support.records import upgraded, upgraded_view


def test_the_database_opens_whole_and_play_goes_on(server):
    for name, table in EXPECTED["tables"].items():
        for player in players_of(server, name):
            now, then = player.view(), upgraded_view(table["views"][player.token])
            assert [field for field in VIEW if not holds(now[field], then[field])] == []
            assert [seat["name"] for seat in now["seats"]] == [seat["name"] for seat in then["seats"]]
    for pad in EXPECTED["pads"].values():
        now = server.http.get(f"/api/pads/{pad['code']}").json()
        assert [field for field in PAD if not holds(now[field], pad["view"][field])] == []
    listed = server.http.get("/api/owner/games", headers=bearer(EXPECTED["owner"])).json()["games"]
    assert len(listed) == 6
    record = players_of(server, "finished")[0].get("/record").content
    assert loads(record) == load(RELEASE / "record-of-server.json")

    host, joao = players_of(server, "running")
    seat, (claim,) = joao.view()["seat"], host.view()["claims"]
    joao.do(f"claims/{claim['id']}", agree=True)
    new_phone = Player(server, host.code, EXPECTED["claim"])
    assert new_phone.view()["seat"] == seat
    players_of(server, "lobby")[0].do("start")
    for players in ([host, new_phone], players_of(server, "lobby")):
        view = play_until(players, lambda view: view["finished"] or len(view["sheet"]) == 3)
        assert [*loads(players[0].get("/record").content).totals] == view["totals"]

    pad = EXPECTED["pads"]["running"]
    for seat, writing in ((1, {"out": True}), (2, {"score": 9})):
        body = {"id": f"new-{seat}", "round": 1, "seat": seat, **writing}
        server.http.post(f"/api/pads/{pad['code']}/scores", json=body, headers=bearer(pad["token"]))
    assert server.http.get(f"/api/pads/{pad['code']}").json()["totals"] == [7, 22, 40]


@pytest.mark.parametrize("name", ["record-of-server.json", "record-of-terminal.json"])
def test_a_record_is_written_back_whole(name):
    assert json.loads(dumps(load(RELEASE / name))) == upgraded((RELEASE / name).read_bytes())


def test_a_match_begun_in_the_releases_terminal_is_played_out(tmp_path):
    path = shutil.copy(RELEASE / "record-of-terminal.json", tmp_path)
    before = load(path)
    with pytest.raises(SystemExit, match="0"):
        main(["play", "--record", path, "--humans", "0"])
    after = load(path)
    assert (before.finished, after.finished) == (False, True)
    assert after.sheet[0] == before.sheet[0]
    assert after.round.actions[: len(before.round.actions)] == before.round.actions
