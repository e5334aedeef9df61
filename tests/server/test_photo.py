"""Photographs over HTTP, and the offers that follow them."""

import base64
import io

from PIL import Image

from mexican_train import photo
from mexican_train.server.routes import photo as route
from tests.server.serving import Scorekeeper
from tests.support.client import refusal
from tests.support.photos import photograph, saved


def test_a_photograph_is_answered_with_its_tiles_and_a_preview(server):
    answer = server.http.post("/api/photo?set=12", content=photograph())
    found = answer.raise_for_status().json()
    assert sorted(seen["tile"] for seen in found["tiles"]) == ["12-5", "3-1", "7-0", "9-9"]
    assert (found["total"], found["width"], found["height"]) == (46, 800, 600)
    assert Image.open(io.BytesIO(base64.b64decode(found["preview"]))).size == (800, 600)
    assert answer.headers["cache-control"] == "no-store"


def test_refusals_name_their_cause_and_free_their_place(server, monkeypatch):
    def sent(content, query=""):
        return refusal(server.http.post(f"/api/photo{query}", content=content))

    monkeypatch.setattr(route, "MOST_AT_ONCE", 1)
    monkeypatch.setattr(photo, "MAX_BYTES", 100_000)
    assert sent(b"") == (422, "photo_not_a_picture")
    assert sent(saved(Image.new("RGB", (60, 40)))) == (422, "photo_too_dark")
    assert sent(b"", "?set=16") == (422, "bad_request")
    assert sent(bytes(100_001)) == (413, "photo_too_many_bytes")
    assert sent(iter([bytes(60_000)] * 2)) == (413, "photo_too_many_bytes")
    monkeypatch.setattr(route, "MOST_AT_ONCE", 0)
    assert sent(b"") == (429, "photo_busy")


def test_anyone_may_offer_but_only_the_scorekeeper_dismisses(server):
    keeper = Scorekeeper.new(server)
    watcher = Scorekeeper(server, keeper.code)
    server.http.post(f"/api/pads/{keeper.code}/offers", json={"round": 0, "seat": 1, "tiles": "6-3"})
    entry = {"score": 9, "out": False, "tiles": ["6-3"]}
    assert keeper.view()["offers"] == [{"round": 0, "seat": 1, "entry": entry}]
    assert refusal(watcher.post("dismiss", round=0, seat=1, score=9)) == (401, "wrong_token")
    keeper.post("dismiss", round=0, seat=1, score=9).raise_for_status()
    assert watcher.view()["offers"] == []
