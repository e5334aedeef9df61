"""A live socket keeps its messages in order, and waits only so long for a page that takes none."""

import json
import socket

from websockets.sync.client import connect

from mexican_train import Rules
from mexican_train.server import protocols
from tests.server.serving import TIMEOUT, Screen, watcher
from tests.support.client import Player
from tests.support.positions import positions, seat_at
from tests.support.process import wait_for


def test_a_ping_does_not_overtake_a_hello(server):
    ana = Player.host(server)
    with Screen(watcher(ana)) as screen:
        screen.ping()
        for token, seat in [(ana.token, 0), (None, None)] * 10:
            screen.socket.send(json.dumps({"token": token}))
            assert screen.ping()[-1]["seat"] == seat


def blocked_page(server):
    """A page that has stopped reading, with more owed to it than its connection holds."""
    *_, long_round = positions(10, 1, Rules(set=15, rounds=1), "greedy")
    ana, *_ = seat_at(server, long_round)
    server.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    page = connect(f"ws://localhost/api/tables/{ana.code}/live", sock=narrow, max_queue=1, close_timeout=0)
    return ana, page


def test_a_page_that_reads_again_gets_the_newest_view(start_server):
    ana, connection = blocked_page(server := start_server())
    with connection as page:
        page.send("{}")
        (screen,) = wait_for(lambda: (room := server.games.rooms.get(ana.code)) and list(room.screens))
        for number in range(20):
            ana.do("name", name=f"Ana {number}")
        assert screen.outdated
        names = iter(lambda: json.loads(page.recv(TIMEOUT))["view"]["seats"][0]["name"], "Ana 19")
        assert len(list(names)) < 19


def test_a_page_that_never_reads_again_is_cut_off(start_server, monkeypatch):
    monkeypatch.setattr(protocols, "BLOCKED_SECONDS", 0.05)
    ana, connection = blocked_page(server := start_server())
    with connection as page:
        page.send("{}")
        room = wait_for(lambda: (room := server.games.rooms.get(ana.code)) and room.screens and room)
        for number in range(20):
            ana.do("name", name=f"Ana {number}")
        wait_for(lambda: not room.screens)
