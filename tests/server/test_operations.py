"""What the server adds around the operations of rooms/."""

import asyncio
import gc
import socket
import weakref

from tests.server.serving import ANA_OPENS, Screen, three_hands
from tests.support.client import Player, refusal
from tests.support.positions import seat_at
from tests.support.process import wait_for


def test_a_review_stops_and_gives_up_its_place_when_its_client_hangs_up(start_server):
    server, events = start_server(limits={"coach_requests_at_once": 1}), []

    async def think(*_):
        events.append("begun")
        try:
            await asyncio.Event().wait()
        finally:
            events.append("stopped")

    server.workers.background.run_low_priority = think
    request = (
        b"POST /api/records/review?round=0&seat=0 HTTP/1.1\r\nhost: localhost\r\ncontent-length: 2\r\n\r\n{}"
    )
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(request)
        wait_for(lambda: events)
        assert refusal(server.http.post("/api/solve", json={})) == (429, "coach_busy")
    wait_for(lambda: events == ["begun", "stopped"])
    assert refusal(server.http.post("/api/solve", json={})) == (422, "bad_request")


def test_a_table_that_was_played_watched_and_refused_is_freed_with_no_collection(
    clock, start_server, monkeypatch
):
    monkeypatch.setattr(gc, "collect", lambda *_: 0)
    server = start_server()
    ana, bia, _ = seat_at(server, three_hands())
    gc.disable()
    try:
        with Screen(ana) as screen, Screen(bia) as rude:
            screen.view()
            room = weakref.ref(server.games.rooms[ana.code])
            ana.act(*ANA_OPENS).raise_for_status()
            assert [ana.act(*ANA_OPENS).status_code, ana.post("hint").status_code] == [422, 422]
            assert Player(server, ana.code, "stranger").post("hint").status_code == 401
            rude.socket.send("nonsense")
            assert rude.error() == "bad_request"
        wait_for(lambda: not room().screens)
        clock.skip(10**6)
        wait_for(lambda: room() is None, 15)
    finally:
        gc.enable()
