import time
from contextlib import ExitStack

import pytest

from mexican_train.rooms.table import timing
from mexican_train.server import guards, runner
from tests.server.serving import ServerThread


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Shared by the tests that leave it as they found it."""
    running = ServerThread(tmp_path_factory.mktemp("server") / "data").start()
    yield running
    running.stop()


@pytest.fixture(scope="module")
def expert_server(tmp_path_factory):
    from mexican_train.bots.expert import warm_up

    # Compiled here, because a worker runs at low priority and would take minutes on a busy machine.
    warm_up()
    running = ServerThread(tmp_path_factory.mktemp("expert") / "data", expert=True).start()

    async def load():
        await running.workers.warm_expert()

    running.wait(load(), 900)
    assert running.workers.deep.ready
    yield running
    running.stop()


@pytest.fixture
def start_server(tmp_path):
    with ExitStack() as stack:

        def start(folder="data", **settings):
            running = ServerThread(tmp_path / folder, **settings).start()
            stack.callback(running.stop)
            return running

        yield start


@pytest.fixture(autouse=True)
def slow_means_never(monkeypatch):
    """At `slow` pace nothing moves by itself, so a test can take as long as it likes."""
    monkeypatch.setitem(timing.PAUSES, "slow", timing.Pauses(*[3600] * len(timing.Pauses._fields)))


class Clock:
    """Stands still until it is told to skip."""

    def __init__(self):
        self._now = time.monotonic()

    def monotonic(self):
        return self._now

    def skip(self, seconds):
        self._now += seconds


@pytest.fixture
def clock(monkeypatch):
    """The time by which presence, idleness and allowances are judged. Use it with `start_server`."""
    stopped = Clock()
    for module in (runner, guards):
        monkeypatch.setattr(module, "time", stopped)
    return stopped
