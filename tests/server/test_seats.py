"""Who holds a seat and who holds the host's powers, as people come and go."""

from mexican_train.rooms.screen import SILENCE_SECONDS
from tests.server.serving import ANA_OPENS, Scorekeeper, Screen, three_hands, watcher
from tests.support.client import Player, bearer, refusal
from tests.support.positions import seat_at

AWAY = 601


def last_notice(view):
    return tuple(view["notices"][-1][key] for key in ("kind", "name", "by"))


def ask_for_seat(player, seat_id):
    asker = Player(player.server, **watcher(player).do("claims", seat_id=seat_id))
    return asker, asker.view()["claims"][-1]["id"]


def test_the_token_is_the_seat_in_any_number_of_tabs(server):
    ana, *_ = seat_at(server, three_hands())
    with Screen(ana) as old, Screen(ana) as new:
        ana.act(*ANA_OPENS).raise_for_status()
        for tab in (old, new):
            assert tab.view(lambda view: view["version"] == 2)["hand"] == ["9-8", "3-1"]


def test_a_lost_seat_is_given_back_when_two_other_players_agree(clock, start_server):
    ana, bia, caio = seat_at(start_server(), three_hands())
    hand = ana.view()["hand"]
    asker, claim = ask_for_seat(ana, 0)
    assert asker.view()["claim"] is not None
    assert "hand" not in asker.view()
    for outsider in (asker, watcher(ana)):
        assert refusal(outsider.post(f"claims/{claim}", agree=True)) == (401, "wrong_token")

    with Screen(ana) as old, Screen(asker) as new, Screen(caio) as other:
        old.ping()
        assert refusal(bia.post(f"claims/{claim}", agree=True)) == (409, "seat_in_use")
        clock.skip(AWAY)
        bia.do(f"claims/{claim}", agree=True)
        assert "hand" not in asker.view()
        caio.do(f"claims/{claim}", agree=True)
        assert new.view(lambda view: view["notices"])["hand"] == hand
        assert "hand" not in old.view(lambda view: view["notices"])
        assert last_notice(other.view(lambda view: view["notices"])) == ("seat_moved", "Ana", "Bia")
    assert refusal(ana.act(*ANA_OPENS, version=1)) == (401, "wrong_token")
    assert asker.act(*ANA_OPENS).status_code == 200


def test_a_refused_or_beaten_claim_is_void(server):
    ana, bia, _ = seat_at(server, three_hands(), bots={2: "easy"})
    (refused, first), (beaten, second), (_, third) = (ask_for_seat(ana, 0) for _ in range(3))
    bia.do(f"claims/{first}", agree=False)
    assert ana.view()["seat"] == 0
    Player(server, ana.code, server.owner).do(f"claims/{third}", agree=True)
    assert refusal(bia.post(f"claims/{second}", agree=True)) == (409, "no_such_claim")
    assert [asker.get().status_code for asker in (refused, beaten)] == [401, 401]
    assert refusal(watcher(ana).post("claims", seat_id=2)) == (409, "not_a_person")


def test_coming_from_loopback_makes_nobody_the_owner(server):
    ana = Player.host(server)
    paths = server.http.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path in paths for method in paths[path] if path.startswith("/api/owner/")]
    assert len(routes) >= 5
    for method, path in routes:
        for token in (None, "", ana.token):
            answer = server.http.request(method, path.format(code=ana.code), json={}, headers=bearer(token))
            assert refusal(answer) == (401, "wrong_token")
    assert not server.http.get("/api/server").json()["owner"]
    assert server.http.get("/api/server", headers=bearer(server.owner)).json()["owner"]


def test_the_owner_sees_all_games_and_hands_seats_back(start_server):
    server = start_server()
    ana, *_ = seat_at(server, three_hands())
    pad, hand, first_link = Scorekeeper.new(server), ana.view()["hand"], server.owner
    server.restart()
    listed = server.http.get("/api/owner/games", headers=bearer(first_link)).json()
    assert [(game["code"], game["kind"]) for game in listed["games"]] == [
        (pad.code, "pad"),
        (ana.code, "table"),
    ]
    assert [game["code"] for game in server.as_owner("GET", "games?count=1&skip=1").json()["games"]] == [
        ana.code
    ]

    again = Player(server, **server.as_owner("POST", f"tables/{ana.code}/token", seat_id=0).json())
    assert again.view()["hand"] == hand
    assert last_notice(again.view()) == ("seat_moved", "Ana", None)
    assert ana.get().status_code == 401
    keeper = Scorekeeper(server, **server.as_owner("POST", f"pads/{pad.code}/token").json())
    assert keeper.write(0, 0, 12).status_code == 200


def test_the_owner_deletes_a_game_with_all_its_rows(server):
    ana, *_ = seat_at(server, three_hands())
    ana.act(*ANA_OPENS).raise_for_status()
    with Screen(ana) as screen:
        screen.view()
        assert server.as_owner("DELETE", f"games/{ana.code}").status_code == 204
        assert screen.error() == "no_such_game"
    assert (
        refusal(ana.get()) == refusal(server.as_owner("DELETE", f"games/{ana.code}")) == (404, "no_such_game")
    )
    for table in ("games", "rounds", "receipts"):
        assert server.sql(f"SELECT * FROM {table} WHERE code = ?", ana.code) == []


def test_the_hosts_powers_pass_on_while_they_are_away(clock, start_server):
    ana = Player.host(start_server(), bots=["easy"], pace="slow")
    bia = ana.joined_by("Bia")
    assert refusal(bia.post("start")) == (403, "host_only")
    clock.skip(AWAY)
    bia.do("start")
    assert [seat["present"] for seat in bia.view()["seats"]] == [False, True, True]
    assert bia.view()["host"] == 2
    assert ana.view()["host"] == 0
    assert refusal(bia.post("end")) == (403, "host_only")


def test_a_locked_phone_that_keeps_its_socket_open_is_away(clock, start_server):
    ana, bia, _ = seat_at(start_server(), three_hands())
    with Screen(ana) as locked, Screen(bia) as awake:
        locked.ping()
        awake.ping()
        clock.skip(AWAY - SILENCE_SECONDS / 2)
        awake.ping()
        clock.skip(SILENCE_SECONDS / 2)
        assert awake.view(lambda view: view["host"] == 1)["seats"][0]["present"] is False
        bia.do("stand-in", seat_id=0)
        locked.ping()
        back = watcher(ana).view()
        assert (back["host"], back["seats"][0]["stand_in"]) == (0, None)


def test_no_bot_plays_for_someone_who_only_looked_away(clock, start_server):
    ana, bia, _ = seat_at(start_server(), three_hands(), pace="instant")
    with Screen(bia) as screen:
        screen.view()
        clock.skip(100 * AWAY)
        view = screen.view(lambda view: not view["seats"][0]["present"])
    assert (view["version"], view["turn"], view["seats"][0]["stand_in"]) == (1, 0, None)
    assert ana.act(*ANA_OPENS, version=1).status_code == 200


def test_people_seat_a_stand_in_and_the_player_takes_the_seat_back(clock, start_server):
    ana, bia, caio = seat_at(start_server(), three_hands(), pace="instant")
    ana.act(*ANA_OPENS).raise_for_status()
    assert refusal(caio.post("stand-in", seat_id=1)) == (409, "player_present")
    clock.skip(AWAY)
    assert refusal(watcher(ana).post("stand-in", seat_id=1)) == (401, "wrong_token")
    assert ana.view()["host"] == 0
    caio.do("stand-in", seat_id=1, level="easy")
    view = ana.wait_until(lambda view: view["legal"])
    assert last_notice(view) == ("stand_in", "Bia", "Caio")
    assert view["round"]["trains"][1]["tiles"]

    with Screen(bia) as screen:
        view = screen.view()
    assert (view["seats"][1]["stand_in"], last_notice(view)) == (None, ("returned", "Bia", None))


def test_a_stand_in_that_the_player_asked_for_stays_until_they_say(server):
    ana, bia, _ = seat_at(server, three_hands())
    for player, seat_id in ((ana, 0), (bia, 1)):
        player.do("stand-in", seat_id=seat_id)
    with Screen(bia) as screen:
        assert screen.view()["seats"][1]["stand_in"] == "medium"
    bia.do("return")
    ana.act(*ANA_OPENS).raise_for_status()
    assert [seat["stand_in"] for seat in ana.view()["seats"]] == [None] * 3
