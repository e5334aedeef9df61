"""A server in a thread of the test's own process, where its parts can be made to fail, and its screens."""

import asyncio
import copy
import json
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import patch

import httpx
from starlette.datastructures import State
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from mexican_train.server import app
from mexican_train.server.runner import Server
from mexican_train.server.settings import Settings
from mexican_train.server.store.schema import DATABASE_FILE
from tests.support.client import Player, bearer
from tests.support.pads import as_seen
from tests.support.positions import dealt

TIMEOUT = 60
_ROUTES = app.with_routes()


def _with_shared_routes():
    """Making the routes is most of what a start costs, and they hold no state."""
    own = copy.copy(_ROUTES)
    own.state = State()
    return own


class ServerThread:
    """Has the attributes of a `ServerProcess`. Without `expert`, the hard bot is for ever loading."""

    def __init__(self, data, expert=False, limits=None, **settings):
        self.data, self.port = Path(data), 0
        self._expert = expert
        # Nobody is away or idle just because the machine is busy; tests move the clock instead.
        limits = {"away_seconds": 600, "idle_seconds": 3000, **(limits or {})}
        self._settings = {"limit_changes": limits, "lan_host": "127.0.0.2", **settings}

    def start(self):
        ready = threading.Event()

        def on_ready(access, owner):
            self.port, self.owner, self.url = access.port, owner, access.local_url
            self._loop = asyncio.get_running_loop()
            ready.set()

        with patch.object(app, "with_routes", _with_shared_routes):
            self._server = Server(Settings(self.data, self.port, **self._settings), on_ready)
        self.games, self.access = self._server.games, self._server.access
        self.store, self.workers = self._server.store, self._server.workers
        if not self._expert:
            self.workers.warm_expert = lambda: None
        self._thread = threading.Thread(target=self._server.run, daemon=True)
        self._thread.start()
        assert ready.wait(TIMEOUT)
        self.http = httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=TIMEOUT)
        return self

    @property
    def listener(self):
        return self._server.listener

    def stop(self):
        self.http.close()
        self._server.stop()
        self._thread.join(TIMEOUT)
        assert not self._thread.is_alive()

    def restart(self):
        self.stop()
        self.start()

    def wait(self, coroutine, seconds=TIMEOUT):
        """Run it in the server's event loop."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(seconds)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.data / DATABASE_FILE)) as database, database:
            return database.execute(statement, values).fetchall()

    def as_owner(self, method, path, **body):
        return self.http.request(method, f"/api/owner/{path}", json=body or None, headers=bearer(self.owner))


class Screen:
    """A page's live socket."""

    def __init__(self, player, tokens=(), kind="tables", bulletins=False, **options):
        address = f"ws://127.0.0.1:{player.server.port}/api/{kind}/{player.code}/live"
        self._connection = connect(address, proxy=None, open_timeout=TIMEOUT, close_timeout=1, **options)
        self._hello = json.dumps({"token": player.token, "tokens": list(tokens), "bulletins": bulletins})

    def __enter__(self):
        self.socket = self._connection.__enter__()
        # A refused socket may be closed already; what it was told can still be read.
        with suppress(ConnectionClosed):
            self.socket.send(self._hello)
        return self

    def __exit__(self, *failure):
        self._connection.__exit__(*failure)

    def text(self):
        return self.socket.recv(TIMEOUT)

    def message(self):
        return json.loads(self.text())

    def view(self, condition=lambda view: True):
        """The next view of which `condition` is true."""
        while not condition(view := self.message()["view"]):
            pass
        return view

    def error(self):
        while (message := self.message())["type"] != "error":
            pass
        return message["error"]["code"]

    def ping(self):
        """The views that came before the answer."""
        self.socket.send("ping")
        return [message["view"] for message in iter(self.message, {"type": "pong"})]


class Scorekeeper:
    """A phone with a score pad open."""

    def __init__(self, server, code, token=None):
        self.server, self.code, self.token = server, code, token
        self._sent = 0

    @classmethod
    def new(cls, server, names=("Ana", "Bia", "Caio"), **rules):
        made = server.http.post("/api/pads", json={"names": list(names), "rules": rules})
        return cls(server, **made.raise_for_status().json())

    def get(self, path=""):
        return self.server.http.get(f"/api/pads/{self.code}{path}", headers=bearer(self.token))

    def view(self):
        return self.get().raise_for_status().json()

    def post(self, path, **body):
        self._sent += 1
        view = self.server.http.get(f"/api/pads/{self.code}").json()
        body = {"id": f"{id(self)}-{self._sent}", **(body if "error" in view else as_seen(view, path, body))}
        return self.server.http.post(f"/api/pads/{self.code}/{path}", json=body, headers=bearer(self.token))

    def write(self, round, seat, score=None, **more):
        return self.post("scores", round=round, seat=seat, score=score, **more)

    def fill(self, *rows):
        for index, row in enumerate(rows):
            for seat, score in enumerate(row):
                self.write(index, seat, score).raise_for_status()


def watcher(player):
    return Player(player.server, player.code)


def lay(tile, on, train):
    return {"do": "play", "tile": tile, "on": on, "train": train}


END, DRAW = {"do": "end"}, {"do": "draw"}
ANA_OPENS = (lay("12-5", "12-12", 0), lay("5-3", "12-5", 0), END)
BIA_OPENS = (lay("12-4", "12-12", 1), END)


def three_hands(**rules):
    """Ana starts. She and Bia can open, and go on for a turn after it; Caio has no twelve."""
    return dealt("12-5 5-3 3-1 9-8", "12-4 4-2 2-0 7-6 11-7", "11-10 10-9 8-6 6-0 11-9", **rules)
