"""The spare copy of a browser's tokens, and polling over HTTP."""

import random

import httpx
import pytest

from tests.server.serving import Scorekeeper
from tests.support.client import Player, refusal


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


def sync(browser, *games, **more):
    body = {"games": [{"code": code, "tokens": tokens} for code, *tokens in games], **more}
    return browser.post("/api/device/tokens", json=body).raise_for_status()


def test_the_cookie_gives_tokens_back_and_authorises_nothing(server, browser):
    ana = Player.host(server, bots=["easy"], start=True)
    assert "set-cookie" not in sync(browser).headers
    sync(browser, (ana.code, ana.token), owner=server.owner)

    wiped = sync(browser, (ana.code, "second"), owner="stale")
    assert wiped.json() == {
        "games": [{"code": ana.code, "tokens": [ana.token, "second"]}],
        "owner": server.owner,
    }
    cookie, *attributes = wiped.headers["set-cookie"].split("; ")
    assert sorted(attributes) == ["HttpOnly", f"Max-Age={400 * 86400}", "SameSite=strict"]
    assert cookie.startswith(f"spare-tokens-{server.port}=")

    headers = {"cookie": cookie}
    assert "hand" not in server.http.get(f"/api/tables/{ana.code}", headers=headers).json()
    assert refusal(server.http.post(f"/api/tables/{ana.code}/end", headers=headers)) == (401, "wrong_token")
    assert refusal(server.http.get("/api/owner/games", headers=headers)) == (401, "wrong_token")
    other_site = server.http.post(
        "/api/device/tokens", json={}, headers={**headers, "origin": "http://other.test"}
    )
    assert refusal(other_site) == (403, "bad_origin")

    sync(browser, dropped=[ana.token, "second"])
    assert sync(browser).json()["games"] == []


def test_a_full_cookie_keeps_the_games_visited_last_and_takes_no_junk(server, browser):
    games = [(str(100_000 + number), f"{number:032}") for number in range(150)]
    answer = sync(browser, ("1; Path=/", "x"), ("999999", "a|b", "é"), *games)
    assert len(answer.headers["set-cookie"]) < 4096
    kept = [game["code"] for game in sync(browser).json()["games"]]
    assert kept == [code for code, _ in games[:97]]

    secure = browser.post(
        "/api/device/tokens", json={}, headers={"origin": server.url.replace("http", "https")}
    )
    assert "Secure" in secure.headers["set-cookie"]
    broken = {"cookie": f"spare-tokens-{server.port}=|..|é|7".encode()}
    assert server.http.post("/api/device/tokens", json={}, headers=broken).json() == {
        "games": [],
        "owner": None,
    }


def test_polls_keep_to_the_limits_of_sockets(start_server):
    server = start_server(limits={"connections_per_game": 1})
    pad = Scorekeeper.new(server)

    def poll(page, kind="pads", **hello):
        return server.http.post(f"/api/{kind}/{pad.code}/live", json={"page": page, "fresh": True, **hello})

    assert poll("one").json()["messages"][0]["view"]["code"] == pad.code
    assert refusal(poll("two")) == (429, "too_many_connections")
    assert poll("three", token=pad.token).json()["messages"][0]["held"] == [0]
    assert refusal(poll("one", "tables")) == (404, "no_such_game")


def test_a_cookie_gives_kept_mixes_back_until_they_are_dropped(server, browser):
    def names(**body):
        answer = browser.post("/api/device/mixes", json=body).raise_for_status()
        assert len(answer.headers.get("set-cookie", "")) < 4096
        return answer.json()["mixes"]

    choices, chance = server.http.get("/api/server").json()["choices"], random.Random(0)
    mixes = [
        {
            "name": f"Vovó’s; {number}",
            "mix": {rule: chance.choice(values) for rule, values in choices.items()},
        }
        for number in range(50)
    ]
    mixes[0]["mix"] |= {"hand": None, "engines": [9, 3]}
    browser.cookies.set(f"spare-mixes-{server.port}", "no mixes", "127.0.0.1", "/api/device")
    assert names(mixes=mixes) == names() == mixes
    assert names(dropped=["VOVÓ’S; 0"]) == names() == mixes[1:]
