"""Each limit holds, is refused by name, and spares everyone else."""

import asyncio
import gc
import json
import multiprocessing
import os
import socket
import time
import weakref
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from mexican_train import Rules
from mexican_train.game.record import MAX_BYTES
from mexican_train.rooms.errors import Unavailable
from mexican_train.server import guards, protocols, workers
from mexican_train.server.routes import live
from mexican_train.server.settings import Limits, Settings
from mexican_train.server.workers import WorkerPool
from tests.server.serving import ANA_OPENS, TIMEOUT, Scorekeeper, Screen, three_hands, watcher
from tests.support.client import Player, bearer, refusal
from tests.support.positions import positions, seat_at
from tests.support.process import wait_for

# As a proxy on this machine names its visitors. Nothing is ever sent to these addresses.
FAMILY, NEIGHBOUR = {"x-forwarded-for": "192.0.2.1"}, {"x-forwarded-for": "192.0.2.2"}
HANDSHAKE = (
    b"GET /api/tables/%s/live HTTP/1.1\r\nhost: localhost\r\nconnection: upgrade\r\nupgrade: websocket\r\n"
    b"sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
EMPTY_HELLO = b"\x81\x82\0\0\0\0{}"


def new_table(server, **options):
    return server.http.post("/api/tables", json={"name": "Ana"}, **options)


def raw(server, request):
    connection = socket.create_connection(("127.0.0.1", server.port), TIMEOUT)
    connection.sendall(request)
    return connection


def test_bodies(server):
    most = Limits().body_bytes
    body = b'{"name": "Ana"}'.ljust(most)
    assert server.http.post("/api/tables", content=body).status_code == 200
    for too_much in (body + b" ", iter([body, b" "])):
        assert refusal(server.http.post("/api/tables", content=too_much)) == (413, "body_too_large")


def test_a_record_is_refused_by_its_declared_size_before_it_is_sent(server):
    request = b"POST /api/records/replay HTTP/1.1\r\nhost: localhost\r\ncontent-length: %d\r\n\r\n"
    with raw(server, request % (MAX_BYTES + 1)) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize("line", [b"GET /api/tables/000000", b"DELETE /api/owner/games/000000"])
def test_a_body_that_is_not_wanted_is_not_waited_for(server, line):
    with raw(
        server, line + b" HTTP/1.1\r\nhost: localhost\r\ncontent-length: 9000000000\r\n\r\n{"
    ) as endless:
        assert endless.recv(10) == b"HTTP/1.1 4"


def test_a_body_that_never_ends(server, monkeypatch):
    monkeypatch.setattr(guards, "BODY_SECONDS", 0.05)
    with raw(server, b"POST /api/tables HTTP/1.1\r\nhost: localhost\r\ncontent-length: 9\r\n\r\n{") as slow:
        assert slow.recv(12) == b"HTTP/1.1 408"


def test_headers_that_never_end(server, monkeypatch):
    with raw(server, b"GET / HTTP/1.1\r\ncookie: ".ljust(protocols.HEADER_BYTES + 1, b"x")) as long:
        assert long.recv(12) == b"HTTP/1.1 400"
    monkeypatch.setattr(protocols, "HEADER_SECONDS", 0.2)
    with socket.create_connection(("127.0.0.1", server.port), TIMEOUT) as silent:
        assert silent.recv(1) == b""


@pytest.mark.parametrize("piece", [100_000, 1000])
@pytest.mark.parametrize(
    ("before", "line"),
    [
        (b"GET / HTTP/1.1\r\nhost: localhost\r\n", b"x: " + b"y" * 69_000 + b"\r\n"),
        (b"GET / HTTP/1.1\r\nhost: localhost\r\n", b"x: y\r\n" * 11_000),
        (b"GET /?", b"x" * 65_000 + b" HTTP/1.1\r\n"),
        (HANDSHAKE[:-2] % b"1", b"x: y\r\n" * 11_000),
        (
            b"POST /api/qr HTTP/1.1\r\nhost: localhost\r\ntransfer-encoding: chunked\r\n\r\n0\r\n",
            b"x: y\r\n" * 11_000,
        ),
    ],
    ids=["one", "many", "address", "socket", "trailers"],
)
def test_too_many_bytes_of_headers_however_they_arrive(server, before, line, piece):
    request = before + line + b"\r\n"
    with raw(server, b"") as connection:
        with suppress(ConnectionError):
            for start in range(0, len(request), piece):
                connection.sendall(request[start : start + piece])
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_headers_of_exactly_the_limit_again_and_again(server):
    request = b"HEAD /healthz HTTP/1.1\r\nx: ".ljust(protocols.HEADER_BYTES - 4, b"y") + b"\r\n\r\n"
    with raw(server, b"") as connection:
        for _ in range(3):
            connection.sendall(request)
            assert connection.recv(9999).startswith(b"HTTP/1.1 200")


def test_a_socket_that_never_says_hello_is_closed(server, monkeypatch):
    monkeypatch.setattr(live, "HELLO_SECONDS", 0.05)
    address = f"ws://127.0.0.1:{server.port}/api/tables/1/live"
    with connect(address, proxy=None) as silent, pytest.raises(ConnectionClosed):
        silent.recv(TIMEOUT)


def test_names(server):
    Player.host(server, "ã" * Limits().name_length)
    answer = server.http.post("/api/tables", json={"name": "ã" * (Limits().name_length + 1)})
    assert refusal(answer) == (422, "bad_name")
    assert answer.json()["error"]["details"] == {"most": Limits().name_length}


def test_saved_games(start_server):
    server = start_server(limits={"saved_games": 2})
    Player.host(server)
    pad = Scorekeeper.new(server)
    assert refusal(new_table(server)) == (429, "server_full")
    server.restart()
    assert refusal(new_table(server)) == (429, "server_full")
    server.as_owner("DELETE", f"games/{pad.code}").raise_for_status()
    assert new_table(server).status_code == 200


def test_open_games(start_server):
    server = start_server(limits={"open_games": 2})
    first, second, third = (Player.host(server) for _ in range(3))
    assert set(server.games.rooms) == {second.code, third.code}
    with Screen(first) as one, Screen(third) as other:
        one.view()
        other.view()
        assert refusal(second.get()) == refusal(new_table(server)) == (429, "server_full")
    wait_for(lambda: second.get().is_success)


def test_new_games_an_hour(clock, start_server):
    server = start_server(limits={"new_games_per_hour": 2})
    assert [new_table(server, headers=FAMILY).status_code for _ in range(2)] == [200, 200]
    assert refusal(new_table(server, headers=FAMILY)) == (429, "too_many_new_games")
    assert new_table(server, headers=NEIGHBOUR).status_code == 200
    clock.skip(1801)
    assert [new_table(server, headers=FAMILY).status_code for _ in range(2)] == [200, 429]


def test_guessing_codes_never_locks_out_a_player_or_the_owner(clock, start_server):
    server = start_server(limits={"wrong_codes_per_hour": 3})
    ana = Player.host(server)

    def look(path, token=None, visitor=FAMILY):
        return server.http.get(f"/api/{path}", headers=visitor | bearer(token))

    assert [look(f"{kind}/000001").status_code for kind in ("tables", "pads", "games")] == [404] * 3
    for token in (None, "guess"):
        for code in ("000001", ana.code):
            assert refusal(look(f"tables/{code}", token)) == (429, "too_many_guesses")
    with Screen(watcher(ana), additional_headers=FAMILY) as screen:
        assert screen.error() == "too_many_guesses"
    table = f"tables/{ana.code}"
    for answer in (look(table, ana.token), look(table, server.owner), look(table, visitor=NEIGHBOUR)):
        assert answer.status_code == 200
    clock.skip(1201)
    assert look(table).status_code == 200


def test_requests_a_second(clock, start_server):
    server = start_server(limits={"requests_per_second": 1})

    def ask(forwarded_for, path="/healthz"):
        return server.http.get(path, headers={"x-forwarded-for": forwarded_for})

    assert all(ask(f"2001:db8::{n}").is_success for n in range(guards.BURST_SECONDS))
    # Neither another address of the same home, nor one made up in front of the proxy's, is a way round.
    for same in ("2001:db8::ffff", "192.0.2.9, 2001:db8::1"):
        assert refusal(ask(same)) == (429, "too_many_requests")
    assert ask("2001:db8::1").headers["retry-after"] == "1"
    assert ask("2001:db8:0:1::1").is_success
    assert ask("2001:db8::1", "/static/build/main.js").is_success
    clock.skip(1.01)
    assert [ask("2001:db8::1").status_code for _ in range(2)] == [200, 429]


def test_loopback_runs_at_full_speed_unless_a_proxy_may_be_using_it(tmp_path):
    assert Settings(tmp_path).local_limits.requests_per_second >= 10_000
    assert Settings(tmp_path, public_url="https://train.example.org").local_limits == Limits()


@pytest.mark.parametrize("limit", ["connections", "connections_per_address", "connections_per_game"])
def test_connections(start_server, limit):
    server = start_server(limits={limit: 2})
    ana, other = Player.host(server), Player.host(server)

    def admitted(player, visitor):
        with Screen(player, additional_headers=visitor) as screen:
            return screen.message().get("error", {}).get("code", True)

    with ExitStack() as stack:
        for _ in range(2):
            stack.enter_context(Screen(watcher(ana), additional_headers=FAMILY)).view()
        assert admitted(watcher(ana), FAMILY) == "too_many_connections"
        assert (admitted(other, NEIGHBOUR) is True) == (limit != "connections")
        # Watchers cannot crowd a player out of their own game.
        assert (admitted(ana, FAMILY) is True) == (limit == "connections_per_game")
    wait_for(lambda: admitted(watcher(ana), FAMILY) is True)


def test_messages_on_a_socket(server, monkeypatch):
    monkeypatch.setattr(live, "MESSAGES_A_MINUTE", 1)
    with Screen(Player.host(server)) as screen:
        screen.socket.send("ping")
        screen.socket.send("ping")
        assert screen.error() == "too_many_requests"
    with Screen(Player.host(server)) as screen:
        screen.view()
        screen.socket.send("x" * 9000)
        with pytest.raises(ConnectionClosed):
            screen.message()


def test_requests_to_the_coach(start_server):
    server = start_server(limits={"coach_requests_at_once": 1})
    started, done = [], asyncio.Event()

    async def think(*_):
        started.append(True)
        await done.wait()
        return {}

    async def finish():
        done.set()

    server.workers.quick.run = think
    hand = json.dumps({"tiles": "12-5", "start": 12}).encode()
    request = b"POST /api/%s HTTP/1.1\r\nhost: localhost\r\ncontent-length: %d\r\n\r\n%s"
    with raw(server, request % (b"solve", len(hand), hand)) as first:
        wait_for(lambda: started)
        assert refusal(server.http.post("/api/solve", content=hand)) == (429, "coach_busy")
        server.wait(finish())
        assert first.recv(12) == b"HTTP/1.1 200"
    wait_for(lambda: server.http.post("/api/solve", content=hand).is_success)
    # A record that is still on its way holds a place too.
    # The server says "100 Continue" once it waits for the body, and so has given the place.
    asking = request.replace(b"host:", b"expect: 100-continue\r\nhost:")
    with raw(server, asking % (b"records/replay", MAX_BYTES, b"{")) as slow:
        assert slow.recv(12) == b"HTTP/1.1 100"
        assert refusal(server.http.post("/api/records/replay", content=b"{}")) == (429, "coach_busy")


def test_a_queue_for_the_coach_does_not_hold_up_the_bots(server):
    async def try_it():
        pool = WorkerPool(2)
        queue = [asyncio.create_task(pool.run_low_priority(time.sleep, 600)) for _ in range(5)]
        await asyncio.sleep(0)
        await pool.run(abs, 1, seconds=TIMEOUT)
        still_waiting = [not job.done() for job in queue]
        for job in queue:
            job.cancel()
        pool.stop()
        return still_waiting

    assert server.wait(try_it(), 2 * TIMEOUT)[1:] == [True] * 4


def test_a_stuck_or_abandoned_worker_is_killed_and_the_others_work_on(monkeypatch):
    monkeypatch.setattr(workers, "ABANDONED_SECONDS", 0.01)

    async def ended(pid):
        async with asyncio.timeout(TIMEOUT):
            while pid in [child.pid for child in multiprocessing.active_children()]:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def try_it(pool):
        pids = set(await asyncio.gather(pool.run(os.getpid), pool.run(os.getpid)))
        # This holds the GIL for ever, so the worker could not end itself.
        stuck = asyncio.create_task(pool.run(sum, range(10**18), seconds=0.2))
        await pool.run(time.sleep, 0.5)
        with pytest.raises(Unavailable, match="calculation failed"):
            await stuck
        survivor = await pool.run(os.getpid)
        (killed,) = pids - {survivor}
        await ended(killed)

        with pytest.raises(ZeroDivisionError):
            await pool.run(divmod, 1, 0)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(pool.run(time.sleep, 600), 0.05)
        await ended(survivor)
        assert await pool.run(abs, -1) == 1

    pool = WorkerPool(2)
    try:
        asyncio.run(try_it(pool))
    finally:
        pool.stop()


def test_a_frozen_client_delays_nobody(start_server):
    server = start_server()
    *_, long_round = positions(10, 1, Rules(set=15, rounds=1), "greedy")
    ana, bia, *_ = seat_at(server, long_round)
    # Small buffers, so that the server's writes really stall after a few views.
    server.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    frozen = socket.socket()
    frozen.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    frozen.connect(("127.0.0.1", server.port))
    with frozen, Screen(bia) as healthy:
        frozen.sendall(HANDSHAKE % ana.code.encode())
        assert frozen.recv(12) == b"HTTP/1.1 101"
        frozen.sendall(EMPTY_HELLO)
        room = wait_for(
            lambda: (room := server.games.rooms.get(ana.code)) and len(room.screens) == 2 and room
        )
        for number in range(40):
            ana.do("name", name=f"Ana {number}")
            healthy.view(lambda view, number=number: view["seats"][0]["name"] == f"Ana {number}")
        assert healthy.ping() == []
        # It is owed just the newest view, not a queue of them.
        assert sorted(screen.outdated for screen in room.screens) == [False, True]
        frozen.close()
        wait_for(lambda: len(room.screens) == 1)


def test_idle_games_leave_memory_and_come_back_whole(clock, start_server):
    server = start_server()
    ana, *_ = seat_at(server, three_hands())
    ana.act(*ANA_OPENS).raise_for_status()
    pad, watched = Scorekeeper.new(server), Player.host(server)
    before, room = ana.get().content, weakref.ref(server.games.rooms[ana.code])
    with Screen(watched) as screen:
        screen.view()
        clock.skip(3001)
        wait_for(lambda: list(server.games.rooms) == [watched.code])
    ana_again = ana.get().content
    gc.collect()
    assert room() is None
    assert ana_again == before
    assert pad.write(0, 0, 9).status_code == 200
