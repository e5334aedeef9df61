"""The link for people far away, against a stand-in for cloudflared. Nothing here leaves loopback."""

import hashlib
import io
import json
import os
import re
import shutil
import socket
import tarfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from mexican_train.cli import main
from mexican_train.server import computer
from mexican_train.server import tunnel as tunnel_module
from mexican_train.server.tunnel import cloudflared
from tests.server.serving import Screen
from tests.support.client import NO_EARLY_END, Player, bearer, play_until, refusal
from tests.support.cloudflared import StandIn
from tests.support.process import ServerProcess, wait_for
from tests.support.push import PushService


@pytest.fixture(autouse=True)
def stand_in(tmp_path, monkeypatch):
    program = StandIn(tmp_path / "stand-in")
    monkeypatch.setenv("PATH", program.path)
    monkeypatch.setattr(tunnel_module, "RETRY_SECONDS", (0,))
    return program


def tunnel_of(server):
    return server.http.get("/api/server", headers=bearer(server.owner)).json()["tunnel"]


def tunnel_when(server, condition):
    return wait_for(lambda: condition(tunnel := tunnel_of(server)) and tunnel, 60)


def opened(server):
    server.as_owner("POST", "tunnel", agree=True).raise_for_status()
    return tunnel_when(server, lambda tunnel: tunnel["url"])


def problem_at_opening(server):
    server.as_owner("POST", "tunnel", agree=True).raise_for_status()
    return tunnel_when(server, lambda tunnel: tunnel["problem"])["problem"]


def far_device(stand_in, tunnel, address="192.0.2.7", invited=True):
    """A device far away, as cloudflared passes it on. It does for a `Player`'s server."""
    headers = {"host": urlsplit(tunnel["url"]).netloc, "origin": tunnel["url"], "cf-connecting-ip": address}
    http = httpx.Client(
        base_url=stand_in.origin(), headers=headers, trust_env=False, verify=False, timeout=60
    )
    if invited:
        given = http.post("/api/passphrase", json={"passphrase": tunnel["invitation"]}).raise_for_status()
        http.headers["cookie"] = given.headers["set-cookie"].partition(";")[0]
    return SimpleNamespace(http=http, port=http.base_url.port)


def far_screen(player):
    return Screen(player, additional_headers={"cookie": player.server.http.headers["cookie"]})


def seated_far(device, host, name):
    player = Player(device, host.code).joined_by(name)
    player.view()
    return player


def on_the_clock(hosts_device, device, hosts_name="Ana", name="Bia"):
    """A host and a far player at a timed table, on the far player's turn."""
    host = Player.host(hosts_device, hosts_name, turn_seconds=3600, pace="instant", rules=NO_EARLY_END)
    player = seated_far(device, host, name)
    host.do("start")
    play_until([host], lambda view: view["turn"] == 1)
    return host, player


def assert_cut(screen):
    with pytest.raises(ConnectionClosed):
        screen.view(lambda view: False)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_nothing_starts_until_the_owner_agrees_and_they_are_asked_once(start_server, stand_in, monkeypatch):
    monkeypatch.setenv("TUNNEL_NAME", "my-own")
    server = start_server()
    for method, path in (
        ("POST", "tunnel"),
        ("DELETE", "tunnel"),
        ("POST", "tunnel/token"),
        ("POST", "void-links"),
    ):
        answer = server.http.request(method, f"/api/owner/{path}", json={"agree": True})
        assert refusal(answer) == (401, "wrong_token")
    assert refusal(server.as_owner("POST", "tunnel", agree=False)) == (409, "consent_needed")
    assert (tunnel_of(server)["state"], stand_in.starts()) == ("shut", [])
    first = opened(server)
    assert (opened(server), first["address_changed"]) == (first, False)
    (start,) = stand_in.starts()
    assert ("--no-autoupdate" in start["arguments"], start["variables"]) == (True, [])

    server.restart()
    wait_for(lambda: has_ended(start["pid"]))
    assert tunnel_of(server)["state"] == "shut"
    assert server.as_owner("POST", "tunnel", agree=False).json()["state"] == "starting"


def test_a_visitor_needs_the_secret_and_is_nobody_at_home(start_server, stand_in):
    server = start_server(open_to_all=True, lan=False)
    ana, at_home = Player.host(server), server.http.get("/api/server").json()
    tunnel = opened(server)
    assert server.http.get("/api/server").json() == at_home
    assert Player(server, ana.code).view()["seats"][0]["name"] == "Ana"

    stranger = far_device(stand_in, tunnel, "127.0.0.1", invited=False).http
    for headers in ({}, {"host": "127.0.0.1", "origin": "http://127.0.0.1"}, bearer(server.owner)):
        for path in ("/api/server", f"/api/tables/{ana.code}", "/api/owner/games"):
            assert refusal(stranger.get(path, headers=headers)) == (403, "passphrase_needed")
    assert refusal(stranger.post("/api/passphrase", json={"passphrase": "x"})) == (403, "wrong_invitation")

    guest = far_device(stand_in, tunnel).http
    assert refusal(guest.get("/api/owner/games", headers=bearer(server.owner))) == (401, "wrong_token")
    info = guest.get("/api/server", headers=bearer(server.owner)).json()
    assert (info["owner"], info["tunnel"], info["far"], info["urls"]) == (False, None, True, [tunnel["url"]])
    assert refusal(server.http.get("/", headers={"host": guest.headers["host"]})) == (400, "bad_host")


def test_a_chosen_passphrase_guards_the_tunnel_too(start_server, stand_in):
    tunnel = opened(start_server(passphrase="grandma always wins"))
    assert tunnel["invitation"] is None
    assert (
        refusal(far_device(stand_in, tunnel, invited=False).http.get("/api/server"))[1] == "passphrase_needed"
    )
    assert (
        far_device(stand_in, {**tunnel, "invitation": "Grandma always wins"})
        .http.get("/api/server")
        .is_success
    )


def test_limits_count_each_visitors_own_address(start_server, stand_in):
    server = start_server(limits={"new_games_per_hour": 1})
    tunnel = opened(server)
    devices = [far_device(stand_in, tunnel, address) for address in ("192.0.2.7", "192.0.2.8", "127.0.0.1")]
    for device in (*devices, server):
        made = [device.http.post("/api/tables", json={"name": "Ana"}).status_code for _ in range(2)]
        assert made == [200, 429]


def test_voiding_cuts_visitors_and_shutting_ends_the_tunnel(start_server, stand_in):
    server = start_server()
    tunnel, ana = opened(server), Player.host(server)
    bia = seated_far(far_device(stand_in, tunnel), ana, "Bia")
    watcher = Player(far_device(stand_in, tunnel), ana.code)
    with Screen(ana) as at_home:
        with far_screen(watcher) as watching:
            watching.view()
            server.as_owner("POST", "void-links", invitation=tunnel["invitation"]).raise_for_status()
            assert_cut(watching)
        assert refusal(watcher.get()) == (403, "passphrase_needed")
        assert bia.view()["seat"] == 1
        renewed = tunnel_of(server)
        server.as_owner("POST", "void-links", invitation=tunnel["invitation"]).raise_for_status()
        assert tunnel_of(server)["invitation"] == renewed["invitation"] != tunnel["invitation"]

        bia.server = far_device(stand_in, renewed)
        with far_screen(bia) as playing:
            playing.view()
            assert server.as_owner("DELETE", "tunnel").json()["state"] == "shut"
            assert_cut(playing)
        wait_for(lambda: has_ended(stand_in.starts()[0]["pid"]))
        assert refusal(bia.get()) == (400, "bad_host")  # On a connection that was already open.
        with pytest.raises(ConnectionError):
            socket.create_connection(("127.0.0.1", bia.server.port))
        at_home.ping()


def test_after_voiding_only_a_game_with_someone_at_home_lets_its_players_in(start_server, stand_in):
    server = start_server()
    tunnel = opened(server)
    visitor = far_device(stand_in, tunnel)

    def made(device, kind, **body):
        return device.http.post(f"/api/{kind}", json=body).raise_for_status().json()

    grandma, eve = (made(visitor, "tables", name=name) for name in ("Grandma", "Eve"))
    Player(server, grandma["code"]).joined_by("Ana")
    Player(server, eve["code"]).view()  # Looking in from home vouches for nobody.
    season = made(server, "seasons", name="Family")
    seen = server.http.get(f"/api/seasons/{season['code']}", headers=bearer(season["token"])).json()
    family = [grandma, season, made(server, "pads", names=["Ana", "Bia"])]
    strangers = [
        eve,
        made(visitor, "pads", names=["Eve", "Mal"]),
        made(visitor, "seasons", name="Mine"),
        made(visitor, "nights"),
        {"code": season["code"], "token": seen["reader_token"]},
    ]
    server.as_owner("POST", "void-links", invitation=tunnel["invitation"]).raise_for_status()

    for game in (*family, *strangers):
        shown = {"games": [{"code": game["code"], "tokens": [game["token"]]}]}
        answers = (
            visitor.http.get(f"/api/games/{game['code']}", headers=bearer(game["token"])),
            visitor.http.post("/api/passphrase", json=shown),
        )
        assert [it.status_code for it in answers] == ([200, 204] if game in family else [403, 403])


def test_a_drop_is_told_to_every_screen_and_mends_itself(start_server, stand_in):
    server = start_server()
    first = opened(server)

    def bulletin():
        while (message := screen.message())["type"] != "bulletin":
            pass
        return message["phrase"] and message["phrase"]["key"]

    with Screen(Player.host(server), bulletins=True) as screen:
        screen.view()
        stand_in.order("chatter")
        stand_in.order("drop")
        assert bulletin() == "bulletin.tunnel_down"
        assert (server.http.get("/api/server").json()["tunnel_down"], tunnel_of(server)["url"]) == (
            True,
            None,
        )
        stand_in.order("reconnect")
        assert (bulletin(), tunnel_of(server)) == (None, first)

        addresses = {first["url"]}
        for order in ("die", "forget"):
            stand_in.order(order)
            assert (bulletin(), bulletin()) == ("bulletin.tunnel_down", None)
            addresses.add(tunnel_of(server)["url"])
    assert (len(addresses), tunnel_of(server)["address_changed"]) == (3, True)
    wait_for(lambda: has_ended(stand_in.starts()[1]["pid"]))


def test_the_clock_waits_for_a_far_player_until_they_can_get_through(start_server, stand_in):
    server = start_server()
    tunnel = opened(server)
    ana, bia = on_the_clock(server, far_device(stand_in, tunnel))
    for order, runs in (("drop", False), ("reconnect", True), ("die", False)):
        stand_in.order(order)
        ana.wait_until(lambda view, runs=runs: ("seconds_left" in view) == runs)
    tunnel = tunnel_when(server, lambda now: now["url"] not in (None, tunnel["url"]))
    assert "seconds_left" not in ana.view()
    bia.server = far_device(stand_in, tunnel)
    bia.wait_until(lambda view: "seconds_left" in view)


def test_whoever_is_put_out_is_not_timed_and_is_not_offered_a_new_link(start_server, stand_in):
    server = start_server()
    tunnel, ana = opened(server), Player.host(server)
    visitor = far_device(stand_in, tunnel)
    seated_far(visitor, ana, "Bia")
    eve, mal = on_the_clock(visitor, visitor, "Eve", "Mal")
    mal.wait_until(lambda view: "seconds_left" in view)
    server.as_owner("POST", "void-links", invitation=tunnel["invitation"]).raise_for_status()
    eve.server = far_device(stand_in, tunnel_when(server, lambda now: now["url"]))
    eve.wait_until(lambda view: "seconds_left" not in view)
    stand_in.order("die")
    tunnel = tunnel_when(server, lambda now: now["url"] not in (None, tunnel["url"]))
    assert sorted(it["name"] for it in tunnel["players"]) == ["Bia", "Eve"]


def test_a_far_player_who_comes_home_while_the_tunnel_is_down_is_timed(start_server, stand_in):
    server = start_server()
    ana, bia = on_the_clock(server, far_device(stand_in, opened(server)))
    stand_in.order("drop")
    tunnel_when(server, lambda now: now["state"] == "down")
    ana.wait_until(lambda view: "seconds_left" not in view)
    bia.server = server
    bia.wait_until(lambda view: "seconds_left" in view)


def test_a_tunnel_that_stays_down_is_started_again(start_server, stand_in, monkeypatch):
    monkeypatch.setattr(cloudflared, "RECONNECT_SECONDS", 0)
    server = start_server()
    first = opened(server)
    stand_in.order("drop")
    assert tunnel_when(server, lambda tunnel: tunnel["url"] not in (None, first["url"]))["address_changed"]


def test_a_refused_start_says_why_and_can_be_tried_again(start_server, stand_in, monkeypatch):
    monkeypatch.setattr(tunnel_module, "RETRY_SECONDS", (3600,))
    stand_in.plan("offline")
    server = start_server()
    problem = problem_at_opening(server)
    assert (problem["key"], problem["values"]["said"][-12:]) == ("error.tunnel_refused", "no such host")
    assert tunnel_of(server)["url"] is None
    assert opened(server)["problem"] is None


@pytest.mark.parametrize("start", ["hang", "unreachable"])
def test_a_hung_start_is_ended_and_the_next_does_without_udp(start_server, stand_in, monkeypatch, start):
    monkeypatch.setattr(tunnel_module, "RETRY_SECONDS", (3600,))
    follow = cloudflared._read_log

    async def follow_briefly(log, on_change):
        wait_for(stand_in.starts)  # However slow the machine, the time allowed begins once it runs.
        await follow(log, on_change)

    stand_in.plan(start)
    server = start_server()
    with monkeypatch.context() as patch:
        patch.setattr(cloudflared, "START_SECONDS", 0.3)
        patch.setattr(cloudflared, "_read_log", follow_briefly)
        assert problem_at_opening(server)["key"] == "error.tunnel_hung"
    wait_for(lambda: has_ended(stand_in.starts()[0]["pid"]))
    opened(server)
    assert "http2" in stand_in.starts()[1]["arguments"]


def test_a_program_that_cannot_run_is_named(start_server, stand_in, monkeypatch):
    monkeypatch.setattr(tunnel_module, "RETRY_SECONDS", (3600,))
    stand_in.program.write_bytes(b"\0not a program")
    assert problem_at_opening(start_server())["key"] == "error.tunnel_not_started"


def test_at_a_new_address_each_far_player_gets_a_link_to_their_own_seat(start_server, stand_in):
    server = start_server()
    tunnel, ana = opened(server), Player.host(server, rules={"rounds": 1, "hand": 2}, pace="instant")
    bia, caio, duda = (
        seated_far(far_device(stand_in, tunnel), ana, name) for name in ("Bia", "Caio", "Duda")
    )
    ana.do("start")
    play_until([ana, bia, caio, duda], lambda view: view["finished"])
    assert tunnel_of(server)["players"] == []
    server.restart()
    tunnel = opened(server)
    assert (tunnel["address_changed"], tunnel["players"]) == (True, [])

    code = ana.do("rematch")["code"]
    Player(server, code, duda.token).view()  # She has come home.
    waiting = tunnel_of(server)["players"]
    assert [(it["name"], it["code"]) for it in waiting] == [("Bia", code), ("Caio", code)]

    def link_for(player):
        return server.as_owner("POST", "tunnel/token", code=code, seat_id=player["seat_id"])

    link_for(waiting[0])
    assert [it["name"] for it in tunnel_of(server)["players"]] == ["Bia", "Caio"]
    tokens = [link_for(player).json()["token"] for player in (*waiting, waiting[0])]
    assert tokens[0] == tokens[2] != tokens[1]
    device = far_device(stand_in, tunnel, invited=False)
    view = Player(device, code, tokens[0]).view()
    assert view["seats"][view["seat"]]["name"] == "Bia"
    assert [it["name"] for it in tunnel_of(server)["players"]] == ["Caio"]
    for player in (waiting[0], {"seat_id": 0}):
        assert refusal(link_for(player)) == (409, "needs_no_link")

    server.as_owner("POST", "void-links", invitation=tunnel["invitation"]).raise_for_status()
    assert [Player(device, code, token).get().status_code for token in tokens[:2]] == [200, 403]
    assert Player(device, code, link_for(waiting[1]).json()["token"]).get().is_success


def test_a_player_is_sent_to_the_address_that_has_their_seat(start_server, stand_in, monkeypatch):
    server = start_server()
    tunnel, ana = opened(server), Player.host(server, slow=True, pace="instant", rules=NO_EARLY_END)
    bia = seated_far(far_device(stand_in, tunnel), ana, "Bia")
    assert ana.get("/seats/1/address").json() == {"far": True, "url": tunnel["url"]}
    assert bia.get("/seats/0/address").json() == {"far": False, "url": None}
    assert Player(server, ana.code).get("/seats/1/address").status_code == 401

    with PushService(monkeypatch) as service:
        bia.do("subscribe", **service.subscription, site="example.org")
        server.restart()
        opened(server)
        assert ana.get("/seats/1/address").json() == {"far": True, "url": None}
        ana.do("start")
        play_until([ana], lambda view: view["turn"] == 1)
        message = service.next_message(server.http.get("/api/push").json()["key"])
    assert message["body"].startswith("Your link no longer works")


def test_the_owners_link_opens_no_knocking_table_from_far_away(start_server, stand_in):
    server = start_server()
    tunnel, ana = opened(server), Player.host(server, knock=True)
    live, hello = f"/api/tables/{ana.code}/live", {"page": "1", "fresh": True, "passes": [server.owner]}
    assert server.http.post(live, json=hello).is_success
    assert refusal(far_device(stand_in, tunnel).http.post(live, json=hello)) == (403, "knock_first")


def test_the_computer_stays_awake_while_the_link_is_open(start_server, monkeypatch):
    awake = []

    @contextmanager
    def running(on_fail):
        awake.append(True)
        yield
        awake.append(False)

    monkeypatch.setattr(computer, "keep", SimpleNamespace(running=running))
    for wait in ("CHECK_SECONDS", "LINGER_SECONDS"):
        monkeypatch.setattr(computer, wait, 0.01)
    opened(server := start_server())
    wait_for(lambda: awake == [True])
    server.as_owner("DELETE", "tunnel").raise_for_status()
    wait_for(lambda: awake == [True, False])


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def release(tmp_path, monkeypatch):
    """An empty folder in the place of the makers' release, on a computer that has no cloudflared."""
    (folder := tmp_path / "release").mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv(cloudflared.MIRROR_VARIABLE, f"http://127.0.0.1:{host.server_port}")
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setenv("PATH", str(folder))
        yield folder
        host.shutdown()


def on_platform(monkeypatch, system, machine):
    monkeypatch.setattr(
        cloudflared, "platform", SimpleNamespace(system=lambda: system, machine=lambda: machine)
    )
    return cloudflared.ASSETS.get((system, machine))


@pytest.mark.parametrize("system", [("Linux", "x86_64"), ("Darwin", "arm64")])
def test_it_is_fetched_once_and_only_run_if_its_hash_is_right(
    start_server, stand_in, release, monkeypatch, system
):
    file, content = release / on_platform(monkeypatch, *system), stand_in.script.encode() + b"#" * 1_000_000
    server = start_server()
    assert problem_at_opening(server) == {"key": "error.tunnel_not_fetched", "values": {"cause": "HTTP 404"}}

    file.write_bytes(content)
    if file.suffix == ".tgz":
        with tarfile.open(file, "w:gz", compresslevel=0) as archive:
            (member := tarfile.TarInfo("cloudflared")).size = len(content)
            archive.addfile(member, io.BytesIO(content))
    assert problem_at_opening(server)["key"] == "error.tunnel_wrong_hash"
    assert ([*server.data.glob("*cloudflared*")], stand_in.starts()) == ([], [])

    monkeypatch.setitem(cloudflared.SHA256, file.name, hashlib.sha256(file.read_bytes()).hexdigest())
    progress = []
    server.access.tunnel.on_change = lambda: progress.append(server.access.tunnel_view()["percent"])
    opened(server)
    assert any(0 < percent < 100 for percent in progress)
    file.unlink()
    server.restart()
    assert opened(server)["address_changed"]


def test_a_computer_with_no_pinned_release_is_told_how_to_install_one(start_server, release, monkeypatch):
    assert on_platform(monkeypatch, "FreeBSD", "amd64") is None
    assert problem_at_opening(start_server())["key"] == "error.tunnel_no_release"
    assert {*cloudflared.ASSETS.values()} == cloudflared.SHA256.keys()


def test_a_public_server_has_no_tunnel(start_server, tmp_path, capsys):
    server = start_server(public_url="https://train.example.org")
    assert (tunnel_of(server), refusal(server.as_owner("POST", "tunnel", agree=True))[1]) == (
        None,
        "already_public",
    )
    with pytest.raises(SystemExit, match="2"):
        main(["serve", "--share", "--public-url", "train.example.org", "--data", str(tmp_path)])
    assert "leave out" in capsys.readouterr().err


def test_a_second_start_shares_the_running_server(start_server, stand_in, monkeypatch, capsys):
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    monkeypatch.setattr(tunnel_module, "RETRY_SECONDS", (3600,))
    server = start_server()
    command = ["serve", "--share", "--no-browser", "--data", str(server.data), "--port", str(server.port)]
    stand_in.plan("busy")
    with pytest.raises(SystemExit, match="2"):
        main(command)
    assert "Cloudflare gave no link" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="0"):
        main(command)
    assert "{url}/#invite={invitation}".format(**tunnel_of(server)) in capsys.readouterr().out


@pytest.mark.skipif(not (shutil.which("caddy") or os.getenv("REQUIRE_EVERY_BROWSER")), reason="needs Caddy")
def test_share_prints_a_link_that_works_over_tls_and_dies_with_a_killed_server(tmp_path):
    edge = StandIn(tmp_path / "edge", with_caddy=True)
    with ServerProcess(tmp_path / "data", "--share", env=os.environ | {"PATH": edge.path}) as server:
        assert "Cloudflare" in server.welcome
        printed = (re.search(r"(https://(.+):(\d+))/#invite=(\w+)", line) for line in server.process.stdout)
        url, host, port, secret = next(filter(None, printed)).groups()
        ana = Player.host(server)
        with httpx.Client(verify=edge.trust(), trust_env=False, headers={"host": f"{host}:{port}"}) as phone:
            ask = partial(phone.post, timeout=60, extensions={"sni_hostname": host})
            assert ask(f"https://127.0.0.1:{port}/api/tables", json={"name": "Bia"}).status_code == 403
            given = ask(f"https://127.0.0.1:{port}/api/passphrase", json={"passphrase": secret})
        headers = {"cookie": given.headers["set-cookie"].partition(";")[0], "origin": url}
        live, sock = (
            f"wss://{host}:{port}/api/tables/{ana.code}/live",
            socket.create_connection(("127.0.0.1", port)),
        )
        with connect(live, sock=sock, ssl=edge.trust(), proxy=None, additional_headers=headers) as screen:
            screen.send("{}")
            assert json.loads(screen.recv(60))["view"]["seats"][0]["name"] == "Ana"

        program = psutil.Process(edge.starts()[0]["pid"])
        pids = [it.pid for it in (program.parent(), program, *program.children())]
    assert len(pids) == 3
    wait_for(lambda: all(map(has_ended, pids)))
