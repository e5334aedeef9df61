"""rooms/ with no server: a store in memory, a clock that moves when told, and bots that think in place.

    async with Rooms() as rooms:
        ana = await rooms.post("/api/tables", name="Ana", bots=["easy"], start=True)
        await rooms.pass_time(5)
        view = await rooms.get(f"/api/tables/{ana['code']}", ana["token"])

Mark such a test with `@in_a_loop`. A refused request raises its error.
"""

import asyncio
import functools
import itertools
import json
import random
import re
import selectors
from contextlib import asynccontextmanager
from types import SimpleNamespace

from mexican_train.rooms.api import dispatch
from mexican_train.rooms.directory import GameDirectory
from mexican_train.rooms.identity import key_of
from mexican_train.rooms.live import Hello, LiveSession
from mexican_train.rooms.operation import Caller
from mexican_train.rooms.services import Saved, Services

OWNER = "the owner's token"
LIMITS = {"name_length": 24, "saved_games": 1000, "open_games": 100, "idle_seconds": 300, "away_seconds": 20}


class _IdleSelector(selectors.DefaultSelector):
    """The loop asks its selector to wait only when no task can run."""

    def __init__(self):
        super().__init__()
        self.waiters = []

    def select(self, timeout=None):
        if timeout != 0 and self.waiters:
            self.waiters.pop().set()
            timeout = 0
        return super().select(timeout)


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.selector = _IdleSelector()
        super().__init__(self.selector)


def run_in_loop(coroutine):
    """As `asyncio.run`, in a loop where `settle` works."""
    with asyncio.Runner(loop_factory=_Loop) as runner:
        return runner.run(coroutine)


def in_a_loop(test):
    return functools.wraps(test)(lambda *values, **named: run_in_loop(test(*values, **named)))


async def settle():
    """Let every task run until it waits for the clock, a screen or a test."""
    idle = asyncio.Event()
    asyncio.get_running_loop().selector.waiters.append(idle)
    await idle.wait()


class MemoryStore:
    """While `failure` is an error, every write raises one like it."""

    def __init__(self):
        self.games, self.rounds, self.receipts, self.failure = {}, {}, {}, None
        self._moments = itertools.count(1)

    async def save(self, code, kind, state, rounds, receipt=None):
        await self._write()
        before = self.games.pop(code, None)
        created = before.created if before else next(self._moments)
        self.games[code] = Saved(code, kind, created, state, created)
        self.rounds.setdefault(code, {}).update(rounds)
        if receipt:
            self.receipts[code, receipt[0]] = receipt[1]

    async def save_whole(self, games):
        await self._write()
        for saved, rounds in games:
            self.games[saved.code] = saved._replace(created=saved.created or next(self._moments))
            self.rounds[saved.code] = dict(enumerate(rounds))

    async def delete(self, code):
        await self._write()
        del self.games[code], self.rounds[code]

    def is_owner(self, key):
        return key == key_of(OWNER)

    def count(self):
        return len(self.games)

    def exists(self, code):
        return code in self.games

    def game(self, code):
        return self.games.get(code)

    def latest_games(self, count, skip):
        listed = [saved for saved in reversed(self.games.values()) if '"night":"' not in saved.state]
        return listed[skip : skip + count]

    def count_listed(self):
        return len(self.latest_games(self.count(), 0))

    def codes_of(self, kind):
        return [code for code, saved in self.games.items() if saved.kind == kind]

    def codes_by_id(self, ids):
        return {it: code for code, saved in self.games.items() for it in ids if f'"id":"{it}"' in saved.state}

    def codes_to_wake(self, now):
        times = ((code, re.search(r'"wake_at":([\d.]+)', saved.state)) for code, saved in self.games.items())
        return [code for code, found in times if found and float(found[1]) <= now]

    def latest_rounds(self, code, count):
        return dict(sorted(self.rounds[code].items())[-count:])

    def receipt(self, code, command):
        return self.receipts.get((code, command))

    async def _write(self):
        await asyncio.sleep(0)
        if self.failure:
            raise type(self.failure)(self.failure.code)


class FakeClock:
    def __init__(self):
        self._now, self._timers = 0.0, {}

    def time(self):
        return self._now

    def call_later(self, delay, callback):
        self._timers[timer := object()] = self._now + delay, callback
        return SimpleNamespace(cancel=lambda: self._timers.pop(timer, None))

    async def advance(self, seconds):
        end = self._now + seconds
        await settle()
        while due := [timer for timer, (when, _) in self._timers.items() if when <= end]:
            when, callback = self._timers.pop(min(due, key=lambda timer: self._timers[timer][0]))
            self._now = when
            callback()
            await settle()
        self._now = end


class InPlaceQueue:
    """It names the work that it is given in `asked`, and waits while `open` is cleared."""

    def __init__(self, ready=True):
        self.ready, self.asked, self.open = ready, [], asyncio.Event()
        self.open.set()

    async def run(self, work, *arguments):
        self.asked.append(work.__name__)
        await self.open.wait()
        return work(*arguments)

    run_low_priority = run


class InPlaceBots:
    """The expert is not `ready` until a test says so."""

    def __init__(self):
        self.quick, self.deep, self.background = InPlaceQueue(), InPlaceQueue(ready=False), InPlaceQueue()

    def warm_expert(self):
        (done := asyncio.Future()).set_result(None)
        return done


class FakeConnection:
    def __init__(self):
        self.heard, self._said = [], asyncio.Queue()

    async def say(self, message):
        self._said.put_nowait(message if isinstance(message, str) else json.dumps(message))
        await settle()

    def of_type(self, kind):
        return [message for message in self.heard if message["type"] == kind]

    @property
    def view(self):
        return self.of_type("view")[-1]["view"]

    async def receive(self):
        return await self._said.get()

    async def send(self, text):
        self.heard.append(json.loads(text))


class Rooms:
    def __init__(self, seed=0, push=None, **limits):
        self.store, self.clock, self.bots = MemoryStore(), FakeClock(), InPlaceBots()
        limits = SimpleNamespace(**LIMITS | limits)
        self.cut_off = set()
        """The tokens of those far away who cannot get through."""
        self.services = Services(
            self.store,
            self.clock,
            random.Random(seed),
            self.bots,
            limits,
            push=push,
            is_cut_off=lambda key: key in map(key_of, self.cut_off),
            wall_time=self.clock.time,
        )
        self.games = GameDirectory(self.services)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *failure):
        self.games.close()

    def restart(self):
        """Only the store remembers anything."""
        self.games.close()
        self.games = GameDirectory(self.services)

    async def pass_time(self, seconds):
        await self.clock.advance(seconds)
        await self.games.tick()
        await settle()

    async def call(self, method, path, token=None, body=b""):
        answer = await dispatch(Caller(self.games, token and key_of(token)), method, path, body)
        await settle()
        return answer and (
            json.loads(answer.body) if answer.media_type == "application/json" else answer.body
        )

    async def get(self, path, token=None):
        return await self.call("GET", path, token)

    async def post(self, path, token=None, /, **body):
        return await self.call("POST", path, token, json.dumps(body).encode())

    @asynccontextmanager
    async def screen(self, code, **hello):
        line = FakeConnection()
        task = asyncio.create_task(
            LiveSession(self.games.find(code), line, "test").run(Hello(bulletins=True, **hello))
        )
        await settle()
        try:
            yield line
        finally:
            task.cancel()
            del task
            await settle()
