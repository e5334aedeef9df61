"""A short, seeded Schemathesis run against the server's own description."""

import os

import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.server.serving import Keeper, three_hands
from tests.support.client import Player, bearer
from tests.support.positions import seat_at

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", 8))


def test_no_request_gets_a_server_error_or_an_undescribed_answer(start_server, caplog, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    server = start_server(limits={"wrong_codes_per_hour": 10**6})
    # The test's server stays where it is: on the one loopback address.
    schema = schemathesis.openapi.from_url(f"{server.url}/openapi.json").exclude(path_regex="invite-phones")
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) > 35
    succeeded = {operation.label for operation in operations if fuzz(server, operation)}
    assert len(succeeded) > len(operations) / 2
    assert [record for record in caplog.records if record.levelname == "ERROR"] == []


def fuzz(server, operation):
    """Whether any request was accepted. Most name a real game and carry its token, to get past the door."""
    if "pads" in operation.path:
        games = [Keeper.new(server)]
    else:
        games = [seat_at(server, three_hands())[0], Player.host(server, bots=["easy"], pace="slow")]
    statuses = []
    cases = operation.as_strategy() | operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
    @given(cases, st.sampled_from([*games, *games, None]))
    def check(case, game):
        if game:
            case.headers = bearer(server.owner if "/owner/" in operation.path else game.token)
            if "code" in (case.path_parameters or {}):
                case.path_parameters["code"] = game.code
        checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
        statuses.append(case.call_and_validate(checks=checks, timeout=60).status_code)

    check()
    return min(statuses) < 300
