"""The `serve` command, and opening the server to phones. A second loopback address plays the home network."""

import asyncio
import ctypes
import os
import socket
import sys
import threading
import webbrowser
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import ifaddr
import psutil
import pytest
import segno
import uvicorn

from mexican_train import InputError, dumps
from mexican_train.cli import main
from mexican_train.cli import serve as serve_command
from mexican_train.server import computer, network, runner
from mexican_train.server.settings import DEFAULT_PORT, read_public_url
from tests.server.serving import Screen, watcher
from tests.support.checkout import ROOT
from tests.support.client import Player, bearer, refusal
from tests.support.photos import photograph
from tests.support.positions import positions
from tests.support.process import ServerProcess, wait_for

HOME = "127.0.0.2"


def has_second_loopback():
    try:
        socket.create_server((HOME, 0)).close()
    except OSError:
        return False
    return True


needs_second_loopback = pytest.mark.skipif(not has_second_loopback(), reason=f"{HOME} is not an address here")


@pytest.fixture(autouse=True)
def leave_logging_alone(monkeypatch):
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)


def health(host, port):
    return httpx.get(f"http://{host}:{port}/healthz", trust_env=False, verify=False, timeout=60).status_code


def refused_by_command(capsys, *arguments):
    with pytest.raises(SystemExit, match="2"):
        main(["serve", "--no-browser", *map(str, arguments)])
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    return printed.err


@needs_second_loopback
def test_inviting_phones_opens_the_server_with_no_restart(start_server, monkeypatch):
    monkeypatch.setattr(network, "home_addresses", lambda: [HOME])
    server = start_server()
    ana = Player.host(server)
    assert server.http.get("/api/server").json()["urls"] == []
    with pytest.raises(httpx.ConnectError):
        health(HOME, server.port)

    with Screen(ana) as screen:
        screen.view()
        for _ in range(2):
            (url,) = server.as_owner("POST", "invite-phones").json()["urls"]
        assert url == f"http://{HOME}:{server.port}"
        with httpx.Client(base_url=url, trust_env=False, headers={"origin": url}, timeout=60) as phone:
            phone.post(f"/api/tables/{ana.code}/join", json={"name": "Bia"}).raise_for_status()
            assert phone.get("/api/server").json()["open_to_network"]
        assert screen.view()["seats"][1]["name"] == "Bia"


@needs_second_loopback
def test_lan_is_open_from_the_start(start_server):
    assert health(HOME, start_server(lan=True).port) == 200


@needs_second_loopback
def test_if_the_port_cannot_be_opened_to_phones_the_server_carries_on(start_server):
    server = start_server()
    with socket.create_server((HOME, server.port)):
        assert refusal(server.as_owner("POST", "invite-phones")) == (409, "cannot_listen")
    assert health("127.0.0.1", server.port) == 200
    assert not server.http.get("/api/server").json()["open_to_network"]


def with_adapters(monkeypatch, adapters, dead=()):
    found = [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip, 32 if name == "corp0" else 24, name) for ip in ips])
        for name, ips in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    states = {name: SimpleNamespace(isup=name not in dead) for name in adapters}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


@pytest.mark.parametrize(
    "name",
    [
        *("docker0", "utun3", "wg0", "ppp0", "p2p-wlan0-0", "corp0", "VirtualBox Host-Only Ethernet Adapter"),
        *("Microsoft Wi-Fi Direct Virtual Adapter #2", "TAP-Windows Adapter V9", "NordLynx Tunnel"),
        "Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter for Windows x64",
    ],
)
def test_the_address_of_the_home_network_comes_first(monkeypatch, name):
    adapters = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        name: ["192.168.0.2"],
        "eth0": ["169.254.3.3"],
        "eth1": ["192.168.0.1"],
        "Intel(R) Wi-Fi 6 AX201 160MHz": [("fe80::1", 0, 3), "10.0.0.23"],
    }
    with_adapters(monkeypatch, adapters, dead=["eth1"])
    assert network.home_addresses() == ["10.0.0.23", "192.168.0.2"]


def on_wifi(monkeypatch, address=None, router=None):
    """Docker's own network goes everywhere with the computer."""
    gateway = f"{address.rpartition('.')[0]}.1" if address else None
    table = f"{gateway}  0x1  0x2  {router or '00:00:00:00:00:00'}  *  wlan0"
    monkeypatch.setattr(network, "_system_tables", lambda: ([gateway], table))
    with_adapters(monkeypatch, {"wlan0": [address] if address else [], "docker0": ["172.17.0.1"]})


AT_HOME, IN_A_CAFE = "a4:2b:b0:01:02:03", "c0:ff:ee:00:00:01"


@needs_second_loopback
@pytest.mark.parametrize(
    ("router_then", "address", "router", "is_open"),
    [
        (AT_HOME, "192.168.0.99", AT_HOME, True),
        (AT_HOME, "192.168.0.7", IN_A_CAFE, False),
        (AT_HOME, "192.168.0.7", None, False),
        (AT_HOME, None, None, False),
        (None, "192.168.0.7", None, True),
        (None, "192.168.0.99", IN_A_CAFE, False),
    ],
)
def test_a_restart_is_open_only_where_phones_were_invited(
    start_server, monkeypatch, router_then, address, router, is_open
):
    on_wifi(monkeypatch, "192.168.0.7", router_then)
    server = start_server()
    server.as_owner("POST", "invite-phones").raise_for_status()
    on_wifi(monkeypatch, address, router)
    server.restart()
    assert server.access.is_open == is_open
    with socket.socket() as phone:
        assert (phone.connect_ex((HOME, server.port)) == 0) == is_open


@needs_second_loopback
def test_a_running_server_follows_its_address_closes_elsewhere_and_opens_at_home(start_server, monkeypatch):
    monkeypatch.setattr(runner, "NETWORK_CHECK_SECONDS", 0.02)
    on_wifi(monkeypatch, "192.168.0.7", AT_HOME)
    server = start_server()
    server.as_owner("POST", "invite-phones").raise_for_status()
    on_wifi(monkeypatch, "192.168.0.7", IN_A_CAFE)
    wait_for(lambda: server.listener.fileno() != -1 and not server.access.is_open)
    on_wifi(monkeypatch, "192.168.0.8", AT_HOME)
    wait_for(lambda: server.access.is_open)
    assert health(HOME, server.port) == 200
    assert server.http.get("/api/server").json()["urls"][0] == f"http://192.168.0.8:{server.port}"


def test_a_gap_in_the_wifi_closes_nothing_and_an_early_invitation_waits_for_it(tmp_path, monkeypatch):
    (tmp_path / network.INVITED_NETWORK_FILE).write_text("{damaged")
    on_wifi(monkeypatch)
    invited = network.InvitedNetwork(tmp_path)
    invited.invite()
    for place in (("10.0.0.3", None), ("10.0.0.3", AT_HOME), (), ("10.0.0.3", None)):
        on_wifi(monkeypatch, *place)
        assert invited.should_be_open(True)
    on_wifi(monkeypatch, "10.0.0.3", IN_A_CAFE)
    assert not network.InvitedNetwork(tmp_path).should_be_open(False)


@pytest.mark.parametrize(
    ("system", "routes", "neighbours", "router"),
    [
        (
            "darwin",
            "default   link#17   UCSg  utun3\ndefault   192.168.0.1   UGScg  en0\n",
            "? (192.168.0.5) at 2:0:0:0:0:9 on en0\n? (192.168.0.1) at a4:2b:b0:1:2:3 on en0 ifscope\n",
            "a4:2b:b0:1:2:3",
        ),
        (
            "win32",
            "Rotas ativas:\r\n     0.0.0.0     0.0.0.0    192.168.0.1    192.168.0.7   35\r\n",
            "Interface: 192.168.0.7 --- 0xb\r\n  192.168.0.1     A4-2B-B0-01-02-03     dinâmico\r\n",
            "a4-2b-b0-01-02-03",
        ),
        ("darwin", "default   192.168.0.1   UGScg  en0\n", "? (192.168.0.1) at (incomplete) on en0\n", None),
    ],
)
def test_the_router_is_read_from_each_systems_tables(monkeypatch, system, routes, neighbours, router):
    with_adapters(monkeypatch, {"en0": ["192.168.0.7"]})
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(network, "_output", lambda name, _: neighbours if name == "arp" else routes)
    assert [found.router for found in network.current_networks()] == [router]


def test_the_computer_stays_awake_only_for_other_devices(start_server, monkeypatch):
    awake, looked_at = [], []

    @contextmanager
    def running(on_fail):
        awake.append(True)
        yield
        awake.append(False)

    monkeypatch.setattr(computer, "keep", SimpleNamespace(running=running))
    monkeypatch.setattr(computer, "home_addresses", lambda: looked_at.append(1) or ["192.0.2.7"])
    for wait in ("CHECK_SECONDS", "LINGER_SECONDS"):
        monkeypatch.setattr(computer, wait, 0.01)
    ana = Player.host(start_server())
    with Screen(ana), Screen(ana, additional_headers={"x-forwarded-for": "192.0.2.7"}):
        wait_for(lambda: len(looked_at) > 2)
        assert awake == []
        with Screen(ana, additional_headers={"x-forwarded-for": "192.0.2.8"}):
            wait_for(lambda: awake == [True])
        wait_for(lambda: awake == [True, False])


def test_a_listener_that_the_system_closes_is_opened_again(start_server, monkeypatch):
    # Python's own loop, as on Windows, where a failed accept closes the socket behind the server's back.
    monkeypatch.setattr(uvicorn.Config, "get_loop_factory", lambda _: None)
    server = start_server()

    async def fail_to_accept():
        asyncio.get_running_loop().remove_reader(server.listener)
        server.listener.close()

    with Screen(Player.host(server)) as screen:
        screen.view()
        server.wait(fail_to_accept())
        wait_for(lambda: server.listener.fileno() != -1)
        assert health("127.0.0.1", server.port) == 200
        assert screen.ping() == []


@pytest.mark.parametrize("number", [10048, 10013])
def test_a_port_in_use_on_windows_is_named_as_such(monkeypatch, number):
    def refuse(*_, **__):
        raise OSError(number, "Unknown error")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(InputError, match="port 9112 is taken"):
        network.listen("127.0.0.1", 9112)


def test_without_numba_the_hard_level_is_not_offered(server, monkeypatch):
    assert server.http.get("/api/server").json()["levels"] == ["easy", "casual", "steady", "medium", "hard"]
    monkeypatch.setitem(sys.modules, "numba", None)
    assert server.http.get("/api/server").json()["levels"] == ["easy", "casual", "steady", "medium"]


def test_a_qr_code_holds_its_link(server):
    link = "http://train.test:9112/t/123456#token=" + "x" * 32
    rows = server.http.post("/api/qr", json={"text": link}).json()["rows"]
    assert [[*map(int, row)] for row in rows] == [[*row] for row in segno.make_qr(link, error="m").matrix]


def test_a_taken_port_gets_a_clear_message(capsys, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is taken" in refused_by_command(
            capsys, "--port", port, "--data", tmp_path / "new"
        )
    assert not (tmp_path / "new").exists()


def test_a_second_server_is_refused_the_same_games(start_server, capsys):
    server = start_server()
    ana = Player.host(server)
    owners = server.sql("SELECT * FROM owners")
    assert "another server has the games" in refused_by_command(capsys, "--port", 0, "--data", server.data)
    assert server.sql("SELECT * FROM owners") == owners
    assert watcher(ana).post("join", name="Bia").status_code == 200


@pytest.mark.parametrize("same_port", [True, False])
def test_a_second_start_opens_the_running_game_as_its_owner(start_server, monkeypatch, capsys, same_port):
    server, opened = start_server(), []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    with pytest.raises(SystemExit, match="0"):
        main(["--port", str(server.port if same_port else 0), "--data", str(server.data), "--lang", "pt"])
    assert f"já está no ar em {server.url}" in capsys.readouterr().out
    url, token = opened[0].split("/#owner=")
    assert url == server.url
    for owner in (token, server.owner):
        assert server.http.get("/api/server", headers=bearer(owner)).json()["owner"]


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("--limit", "tables=5", "there is no limit 'tables'"),
        ("--limit", "connections=0", "a whole number from 1"),
        ("--limit", "connections", "a whole number from 1"),
        ("--public-url", "https://example.org/pad", "the game itself uses the path /pad"),
        ("--public-url", "https://example.org/a/../b", "at most a plain path"),
        ("--public-url", "ftp://example.org", "as the public URL"),
    ],
)
def test_bad_settings_are_named(capsys, tmp_path, option, value, words):
    assert words in refused_by_command(capsys, "--port", 0, "--data", tmp_path, option, value)


@pytest.mark.parametrize("typed", ["Train.Example.org", " https://train.example.org:443/ "])
def test_a_public_url_is_read_as_people_write_it(typed):
    assert read_public_url(typed) == "https://train.example.org"
    assert read_public_url(f"{typed.strip(' /')}/Games/") == "https://train.example.org/Games"


def test_the_bare_command_keeps_its_port_and_opens_the_owners_link(monkeypatch, capsys):
    served, opened = [], []

    def serve(settings, on_ready):
        served.append(settings)
        admission = SimpleNamespace(invitation=lambda far: "abc" if settings.needs_invitation else None)
        tunnel = SimpleNamespace(state="shut")
        on_ready(network.NetworkAccess(settings.port, settings.public_url, admission, tunnel, None), "secret")

    monkeypatch.setattr(runner, "serve", serve)
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.setattr(serve_command, "_follow_address", lambda *_: None)
    with pytest.raises(SystemExit, match="0"):
        main([])
    assert (served[0].port, served[0].lan, served[0].data.name) == (DEFAULT_PORT, False, "mexican-train")
    assert wait_for(lambda: opened) == [f"http://127.0.0.1:{DEFAULT_PORT}/#owner=secret"]

    with pytest.raises(SystemExit, match="0"):
        main(["--no-browser", "--public-url", "train.example.org", "--limit", "Saved-Games=1,000"])
    assert served[1].limits.saved_games == 1000
    said = capsys.readouterr().out
    assert "https://train.example.org/#owner=secret" in said
    assert "Phones join at https://train.example.org/#invite=abc" in said


def test_a_browser_at_a_mistyped_address_gets_a_page(server):
    def answer(path, accept):
        got = server.http.get(path, headers={"accept": accept})
        return got.status_code, got.headers["content-type"].split(";")[0]

    assert answer("/tv/123456", "text/html,*/*") == (404, "text/html")
    assert answer("/tv/123456", "*/*") == answer("/api/tv", "text/html,*/*") == (404, "application/json")


@pytest.mark.parametrize("fault", ["ImportError", "OSError"])
def test_a_library_that_will_not_load_counts_as_absent(tmp_path, fault):
    for library in ("numba", "onnxruntime", "pi_heif"):
        (tmp_path / f"{library}.py").write_text(f"raise {fault}('DLL load failed')")
    with ServerProcess(tmp_path / "data", env=os.environ | {"PYTHONPATH": str(tmp_path)}) as server:
        assert "there is no hard bot" in server.welcome
        assert "hard" not in server.http.get("/api/server").json()["levels"]
        table = server.http.post("/api/tables", json={"name": "Ana", "bots": ["hard"]})
        assert refusal(table)[1] == "missing_numba"
        record = dumps(next(match for match in positions(2, 1, bot="greedy") if len(match.rounds) == 2))
        assert server.http.post("/api/records/review?round=0&seat=0", content=record).json()["light"]
        for picture in (photograph(), (ROOT / "tests/photo/quarters.heic").read_bytes()):
            assert refusal(server.http.post("/api/photo", content=picture))[1] == "photo_unavailable"


def test_a_closed_windows_console_is_kept_waiting_until_the_server_has_stopped(monkeypatch):
    handlers, stopping = [], threading.Event()
    kernel32 = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, _: handlers.append(handler))
    monkeypatch.setattr(computer, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    ctrl_c, close = 0, 2
    with computer.on_window_closed(stopping.set):
        assert (handlers[0](ctrl_c), stopping.is_set()) == (0, False)
        closing = threading.Thread(target=handlers[0], args=(close,), daemon=True)
        closing.start()
        assert stopping.wait(60)
        closing.join(0.1)
        assert closing.is_alive()
    wait_for(lambda: not closing.is_alive())
