"""Batches on an existing Dask cluster. Dask itself replays the work of a worker that is lost."""

from __future__ import annotations

import logging
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .. import __version__
from ..game.errors import InputError, MexicanTrainError, quoted
from .batch import Batch, play_batch
from .errors import SimulationError, describe
from .guest import play_apart
from .plan import Plan
from .sources import Sources, local_sources, relocated
from .workers import Workers

CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2

_log = logging.getLogger(__name__)


@contextmanager
def cluster_workers(plan: Plan, address: str) -> Iterator[Workers]:
    sources = local_sources(plan)
    with _without_tracebacks(), _connect(address) as client:
        cluster = _Cluster(client, plan, sources)
        yield Workers(cluster.start, cluster.threads)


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
        message = 'a run on a cluster needs Dask: in the checkout, run pip install ".[cluster]"'
        raise InputError("missing_extra", message) from None
    try:
        if not address.strip():
            raise ValueError("give its address, like tcp://scheduler:8786")
        return Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        message = f"cannot reach a Dask scheduler at {quoted(address, 100)}: {error}"
        raise InputError("no_cluster", message) from None


class _Cluster:
    def __init__(self, client: Any, plan: Plan, sources: Sources) -> None:
        self._client = client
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
                _log.warning("The cluster has no workers. Waiting for one.")
            self._threads, self._counted_at = threads, time.monotonic()
        return max(self._threads, 1)


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except MexicanTrainError:
        raise
    except Exception as error:
        message = (
            f"the cluster failed with {describe(error)}. "
            f"Its scheduler and workers must stay up, and have mexican-train {__version__}"
        )
        raise SimulationError("cluster_failed", message) from error


def _play_on_worker(version: str, run: str, plan: Plan, sources: Sources, numbers: range) -> Batch:
    if version != __version__:
        message = f"a worker has mexican-train {__version__}, not {version}, so its results could differ"
        raise SimulationError("cluster_failed", message)
    if plan.all_built_in:
        return play_batch(plan, numbers)
    from distributed import get_worker
    from distributed.protocol.pickle import dumps

    scratch = Path(get_worker().local_directory, f"bots-{run}")
    return play_apart(run, dumps(relocated(plan, sources, scratch)), numbers)
