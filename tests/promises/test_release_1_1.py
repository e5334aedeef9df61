"""The database, the exported file and the record that release 1.1 wrote open whole, and play goes on."""

import json
import shutil

import pytest

from mexican_train import dumps, load, loads
from tests.promises.release import FIXTURES, PAD, VIEW, holds
from tests.support.client import Player, bearer, play_until
from tests.support.process import ServerProcess
from tests.support.records import upgraded, upgraded_view

RELEASE = FIXTURES / "release-1.1"
EXPECTED = json.loads((RELEASE / "expected.json").read_bytes())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("upgraded") / "data"
    shutil.unpack_archive(RELEASE / "data.zip", data)
    with ServerProcess(data) as running:
        yield running


def differences(now, then, fields):
    return [field for field in fields if not holds(now[field], then[field])]


def names_in(season):
    return sorted(row["name"] for row in season["people"])


def test_the_database_opens_whole_and_play_goes_on(server):
    for table in EXPECTED["tables"].values():
        for token, then in table["views"].items():
            now = Player(server, table["code"], token).view()
            assert differences(now, upgraded_view(then), VIEW) == []
            assert [seat["name"] for seat in now["seats"]] == [seat["name"] for seat in then["seats"]]
    for pad in EXPECTED["pads"].values():
        now = server.http.get(f"/api/pads/{pad['code']}", headers=bearer(pad["token"])).json()
        assert differences(now, pad["view"], [*PAD, "offers"]) == []
    season = EXPECTED["season"]
    now = server.http.get(f"/api/seasons/{season['code']}", headers=bearer(season["token"])).json()
    assert (now["name"], names_in(now)) == ("Verão 2027", names_in(season["view"]))

    table = EXPECTED["tables"]["running"]
    players = [Player(server, table["code"], token) for token in table["views"]]
    view = play_until(players, lambda view: view["finished"])
    assert [*loads(players[0].get("/record").content).totals] == view["totals"]
    assert len(view["sheet"]) == 4


def test_the_exported_file_opens_whole_on_another_server(tmp_path):
    with ServerProcess(tmp_path / "data") as other:
        file = (RELEASE / "exported.games.json").read_bytes()
        games = other.http.post("/api/import", content=file).raise_for_status().json()["games"]
        routes = [(game["kind"], f"/api/{game['kind']}s/{game['code']}", game["tokens"][0]) for game in games]
        views = [(kind, other.http.get(path, headers=bearer(token)).json()) for kind, path, token in routes]
    tables = [next(iter(EXPECTED["tables"][name]["views"].values())) for name in ("running", "finished")]
    pads = [pad["view"] for pad in EXPECTED["pads"].values()]
    sheets = [view["sheet"] for kind, view in views if kind != "season"]
    assert sorted(sheets, key=str) == sorted((view["sheet"] for view in (*tables, *pads)), key=str)
    assert [names_in(view) for kind, view in views if kind == "season"] == [
        names_in(EXPECTED["season"]["view"])
    ]


def test_a_record_is_written_back_whole():
    path = RELEASE / "record-of-server.json"
    assert json.loads(dumps(load(path))) == upgraded(path.read_bytes())
