"""Batches on an existing Dask cluster. Dask itself replays the work of a worker that is lost.

Users' bots travel with their source, and play in a child process of each worker. The worker's own threads
draw from `random` at any moment, which would change a seeded bot's choices, and a worker outlives a run,
so it would keep a module that has been edited since.
"""

import asyncio
import logging
import pickle
import sys
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from .. import __version__
from ..game.errors import InputError, MexicanTrainError, Phrase, phrase, quoted
from .batch import Batch, play_batch, play_in_own_process
from .entrants import Entrant
from .errors import BotFault, SimulationError, describe
from .plan import Plan
from .processes import Interpreter
from .runners import BatchRunner

CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2

# Paths travel as text, because the worker's system may differ from the user's.
Sources = dict[str, dict[str, bytes]]
"""For each bot's folder, its imported files by their relative paths."""
_PACKAGE = __name__.partition(".")[0]
_LARGEST_FILE = 1_000_000
_IDLE_SECONDS = 60
"""An idle child exits after this long, in case its run was killed and never stops it."""


@contextmanager
def cluster_runner(plan: Plan, address: str, warn: Callable[[Phrase], None]) -> Iterator[BatchRunner]:
    sources = local_sources(plan)
    with _without_tracebacks(), _connect(address) as client:
        cluster = _Cluster(client, plan, sources, warn)
        try:
            yield BatchRunner(cluster.start, cluster.threads)
        finally:
            if not plan.all_built_in:
                cluster.stop_children()


@contextmanager
def _without_tracebacks() -> Iterator[None]:
    """Dask's client logs one when it loses its scheduler, which `_reported` says in a line."""

    def is_plain(entry: logging.LogRecord) -> bool:
        return not entry.exc_info

    client_log = logging.getLogger("distributed.client")
    client_log.addFilter(is_plain)
    try:
        yield
    finally:
        client_log.removeFilter(is_plain)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        message = phrase("error.needs_dask")
        raise InputError("missing_extra", message) from None
    if not address.strip():
        raise _no_cluster(address, phrase("error.no_cluster.empty"))
    try:
        return Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise _no_cluster(address, str(error)) from None


def _no_cluster(address: str, cause: Phrase | str) -> InputError:
    return InputError("no_cluster", phrase("error.no_cluster", address=quoted(address, 100), cause=cause))


class _Cluster:
    def __init__(self, client: Any, plan: Plan, sources: Sources, warn: Callable[[Phrase], None]) -> None:
        self._client, self._warn = client, warn
        self._name = uuid.uuid4().hex
        self._job = (__version__, self._name, plan, sources)
        self._threads: int | None = None
        self._counted_at = 0.0

    def start(self, numbers: range) -> Callable[[], Batch]:
        with _reported():
            key = (f"matches-{self._name}", numbers.start)
            # Results are taken in order, so earlier matches go first.
            future = self._client.submit(
                _play_on_worker, *self._job, numbers, key=key, priority=-numbers.start
            )

        def wait() -> Batch:
            with _reported():
                batch: Batch = future.result()
                future.release()
                return batch

        return wait

    def threads(self) -> int:
        """Counted again and again, because clusters grow and shrink."""
        if self._threads is None or time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            with _reported():
                threads = sum(self._client.nthreads().values())
            if not threads and self._threads != 0:
                self._warn(phrase("simulate.no_workers"))
            self._threads, self._counted_at = threads, time.monotonic()
        return max(self._threads, 1)

    def stop_children(self) -> None:
        # If the cluster cannot be reached, they end when they have been idle for a while.
        with suppress(Exception):
            self._client.run(_stop_on_worker, self._name, on_error="ignore", callback_timeout=CONNECT_SECONDS)


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except MexicanTrainError:
        raise
    except Exception as error:
        message = phrase("error.cluster_failed", cause=describe(error), version=__version__)
        raise SimulationError("cluster_failed", message) from error


def _play_on_worker(version: str, run: str, plan: Plan, sources: Sources, numbers: range) -> Batch:
    if version != __version__:
        message = phrase("error.cluster_version", theirs=__version__, ours=version)
        raise SimulationError("cluster_failed", message)
    if plan.all_built_in:
        return play_batch(plan, numbers, plan.lineup())
    from distributed import get_worker
    from distributed.protocol.pickle import dumps

    scratch = Path(get_worker().local_directory, f"bots-{run}")
    return play_in_child(run, dumps(relocated(plan, sources, scratch)), numbers)


async def _stop_on_worker(run: str) -> None:
    await asyncio.to_thread(stop_children, run)


_copying = threading.Lock()


def local_sources(plan: Plan) -> Sources:
    """In the bots' folders, the modules that loading them imports and the files that commands name."""
    sources: Sources = {}
    for entrant in plan.entrants:
        if entrant.folder:
            folder = Path(entrant.folder)
            paths = _named_files(entrant, folder) if entrant.command else _imported_files(entrant, folder)
            sources.setdefault(entrant.folder, {}).update(
                (path, (folder / path).read_bytes()) for path in paths
            )
    return sources


def _imported_files(entrant: Entrant, folder: Path) -> Iterator[str]:
    entrant.load()
    for name, module in sorted(sys.modules.copy().items()):
        file = getattr(module, "__dict__", {}).get("__file__")
        path = name.replace(".", "/")
        for relative in (f"{path}.py", f"{path}/__init__.py"):
            if file and Path(file) == folder / relative and name.partition(".")[0] != _PACKAGE:
                yield relative


def _named_files(entrant: Entrant, folder: Path) -> Iterator[str]:
    for path in map(Path, entrant.command):
        with suppress(OSError):
            is_inside = not path.anchor and ".." not in path.parts
            if is_inside and (folder / path).is_file() and (folder / path).stat().st_size <= _LARGEST_FILE:
                yield path.as_posix()


def relocated(plan: Plan, sources: Sources, scratch: Path) -> Plan:
    """`plan`, with its bots in folders of this machine that hold exactly these sources."""
    places = {
        folder: _place(Path(folder), files, scratch / str(index))
        for index, (folder, files) in enumerate(sorted(sources.items()))
    }
    moved = (replace(entrant, folder=places.get(entrant.folder or "")) for entrant in plan.entrants)
    return replace(plan, entrants=tuple(moved))


def _place(original: Path, files: dict[str, bytes], copy: Path) -> str:
    """The original folder if it is the same here, since its data files then work too; else a copy."""
    with suppress(OSError):
        if original.is_dir() and all((original / name).read_bytes() == text for name, text in files.items()):
            return str(original)
    with _copying:
        copy.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            if not (copy / name).exists():
                (copy / name).parent.mkdir(parents=True, exist_ok=True)
                (copy / name).write_bytes(text)
                (copy / name).chmod(0o700)  # It may be a command's program.
    return str(copy)


_lock = threading.Lock()
_runs: dict[Interpreter, str] = {}
_idle: dict[Interpreter, threading.Timer] = {}
_stopped_runs: deque[str] = deque(maxlen=100)
"""Remembered, since a batch may reach a thread just after its run has ended."""


def play_in_child(run: str, pickled_plan: bytes, numbers: range) -> Batch:
    """Play a batch in a process that serves only this run."""
    died = SimulationError("worker_died", phrase("error.child_died", match=numbers.start + 1))
    with _lock:
        if run in _stopped_runs:
            raise died
        child = next((child for child in _idle if _runs[child] == run), None)
        if child:
            _idle.pop(child).cancel()
        child = child or Interpreter()
        _runs[child] = run
    try:
        return child.call(_play, pickled_plan, numbers)
    except BotFault:
        _stop(child)
        raise died from None
    finally:
        with _lock:
            if child in _runs:
                timer = _idle[child] = threading.Timer(_IDLE_SECONDS, _stop, [child, True])
                timer.daemon = True
                timer.start()


def stop_children(run: str) -> None:
    """End a run's processes, even under a stuck bot."""
    with _lock:
        _stopped_runs.append(run)
        children = [child for child in _runs if _runs[child] == run]
    for child in children:
        _stop(child)


def _stop(child: Interpreter, only_if_idle: bool = False) -> None:
    with _lock:
        timer = _idle.pop(child, None)
        if only_if_idle and not timer:
            return
        _runs.pop(child, None)
    if timer:
        timer.cancel()
        child.child.finish()
    child.child.stop()


def _play(pickled_plan: bytes, numbers: range) -> Batch:
    return play_in_own_process(pickle.loads(pickled_plan), numbers)
