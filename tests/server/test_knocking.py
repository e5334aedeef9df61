"""A table where newcomers knock, over HTTP and sockets. tests/rooms/table has every operation."""

from tests.server.serving import Screen
from tests.support.client import Player, refusal

FAR_AWAY = {"x-forwarded-for": "203.0.113.7"}


def test_neither_a_socket_nor_a_poll_shows_the_table_until_one_is_let_in(server):
    ana = Player.host(server, bots=["easy"], start=True, pace="slow", knock=True)
    stranger = Player(server, ana.code)
    asked = stranger.do("knocks", name="Eve")
    eve = Player(server, ana.code, asked["token"])
    for outsider in (stranger, eve):
        with Screen(outsider) as screen:
            assert screen.error() == "knock_first"
        polled = outsider.post("live", page="p", token=outsider.token)
        assert refusal(polled) == (403, "knock_first")
    assert polled.json()["error"]["details"] == {"request": asked["request"]}

    ana.do(f"knocks/{asked['request']}", agree=True)
    with Screen(eve) as screen:
        assert screen.view()["seat"] is None
    assert stranger.do("live", page="p", passes=[server.owner])["messages"][0]["view"]["knock"]


def test_knocks_and_wrong_codes_share_one_allowance_and_whoever_has_knocked_is_still_answered(start_server):
    server = start_server(limits={"wrong_codes_per_hour": 3})
    ana = Player.host(server, knock=True)

    def knock(code, **body):
        return server.http.post(f"/api/tables/{code}/knocks", json={"name": "Eve", **body}, headers=FAR_AWAY)

    assert refusal(knock("000001")) == (404, "no_such_game")
    first = knock(ana.code).json()
    assert knock(ana.code, token=first["token"]).json() == first
    assert knock(ana.code).is_success
    assert refusal(knock(ana.code)) == (429, "too_many_guesses")
    assert len(ana.view()["knocks"]) == 2

    ana.do(f"knocks/{first['request']}", agree=True)
    hello = {"page": "p", "passes": ["a token that was lost", first["token"]]}
    assert server.http.post(f"/api/tables/{ana.code}/live", json=hello, headers=FAR_AWAY).is_success
