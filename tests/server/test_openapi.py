"""A short, seeded Schemathesis run against the server's own description."""

import os
from types import SimpleNamespace

import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from mexican_train.server.tunnel import Tunnel
from tests.server.serving import Scorekeeper, three_hands
from tests.support.client import Player, bearer
from tests.support.positions import seat_at

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", 8))
NEVER_REACHED_THE_GAME = {"no_such_game", "not_found", "wrong_token", "bad_request", "bad_name"}


def test_no_request_gets_a_server_error_or_an_undescribed_answer(start_server, caplog, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    server = start_server(limits={"wrong_codes_per_hour": 10**6})
    # The test's server stays where it is: on the one loopback address.
    monkeypatch.setattr(Tunnel, "open", lambda _: None)
    schema = schemathesis.openapi.from_url(f"{server.url}/openapi.json").exclude(path_regex="invite-phones")
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) > 35
    outcomes = {operation.label: fuzz(server, operation) for operation in operations}
    assert sum("accepted" in seen for seen in outcomes.values()) > len(operations) / 2
    for kind in ("seasons", "nights"):
        on_one = {label: seen for label, seen in outcomes.items() if f"/{kind}/{{code}}" in label}
        assert len(on_one) >= 10
        assert [label for label, seen in on_one.items() if seen <= NEVER_REACHED_THE_GAME] == []
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


def season_with_a_pad(server):
    pad = Scorekeeper.new(server, rounds=1)
    pad.fill([0, 5, 9])
    season = SimpleNamespace(**server.http.post("/api/seasons", json={"name": "Winter"}).json(), pad=pad.code)
    path = f"/api/seasons/{season.code}/games"
    server.http.post(path, json={"code": pad.code}, headers=bearer(season.token)).raise_for_status()
    return season


def night_in_play(server, as_a_table):
    made = server.http.post("/api/nights", json={"names": ["Ana", "Bia", "Caio"]}).json()
    path, organiser = f"/api/nights/{made['code']}", bearer(made["token"])
    server.http.post(f"{path}/sittings", json={"id": "first"}, headers=organiser).raise_for_status()
    tables_token = server.http.get(f"{path}/tokens", headers=organiser).json()["tables"]["1"]
    return SimpleNamespace(code=made["code"], token=tables_token if as_a_table else made["token"])


def fuzz(server, operation):
    """The error codes that came back, and "accepted". Most requests name a real game and carry its token."""
    if "seasons" in operation.path:
        games = [season_with_a_pad(server)]
    elif "nights" in operation.path:
        games = [night_in_play(server, as_a_table=operation.path.endswith("/table"))]
    elif "pads" in operation.path:
        games = [Scorekeeper.new(server)]
    else:
        games = [seat_at(server, three_hands())[0], Player.host(server, bots=["easy"], pace="slow")]
    outcomes = set()
    cases = operation.as_strategy() | operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
    @given(cases, st.sampled_from([*games, *games, None]))
    def check(case, game):
        if game:
            case.headers = bearer(server.owner if "/owner/" in operation.path else game.token)
            if "code" in (case.path_parameters or {}):
                case.path_parameters["code"] = game.code
            if operation.path == "/api/seasons/{code}/games" and isinstance(case.body, dict):
                case.body["code"] = game.pad
            # The first case is the smallest. With real names, it gets through whatever the others are.
            if isinstance(case.body, dict):
                case.body |= {
                    field: "Ana" for field in ("name", "into", "person") if case.body.get(field) == ""
                }
        checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
        answer = case.call_and_validate(checks=checks, timeout=60)
        outcomes.add("accepted" if answer.status_code < 300 else answer.json()["error"]["code"])

    check()
    return outcomes
