"""Plays a run on a Dask cluster, whose scheduler gives a dead worker's games to another."""

import pickle
import threading
import time
from contextlib import nullcontext
from functools import lru_cache
from typing import Any, Protocol
from uuid import uuid4

from ludo_kit.errors import SimulationError, UsageError, listed
from ludo_kit.simulation.engines import Engine, new_engine
from ludo_kit.simulation.plan import Plan
from ludo_kit.simulation.pool import Schedule, timed
from ludo_kit.simulation.shipping import Code, pickled
from ludo_kit.simulation.tally import Tally

_CONNECT_SECONDS, _POLL_SECONDS = 10, 0.05
_NO_WORKER_SECONDS = 30
_BATCHES_A_TASK = 5  # the scheduler's round trip is too slow for one
_SAME_CODE = "install the same ludo-kit, plugins and bots on every worker, and restart them"


class _Client(Protocol):
    def submit(self, *arguments: Any, **options: Any) -> Any: ...


class _Deployment(Protocol):
    @property
    def scheduler_address(self) -> str: ...


Cluster = str | _Client | _Deployment  # an address, a Dask `Client`, or a `LocalCluster` or such


def play_on_cluster(cluster: Cluster, plan: Plan, native: bool, schedule: Schedule) -> None:
    """Plays the schedule. A worker that cannot play natively says why in the schedule's notes."""
    try:
        import distributed
    except ImportError:
        raise SimulationError(
            "a cluster needs Dask, which comes with the `cluster` extra"
        ) from None
    dask: Any = distributed
    is_client = isinstance(cluster, dask.Client)  # the caller's own, which is left open
    address = _address_of(cluster, is_client)
    try:
        # The random id keeps a worker from reusing the engine of another run.
        job = pickle.dumps((Code.of(plan), pickled(plan), uuid4()))
    except (pickle.PicklingError, TypeError) as error:
        raise SimulationError(f"a bot or a plugin cannot be sent to a cluster: {error}") from error
    try:
        with (
            nullcontext(cluster)
            if is_client
            else dask.Client(cluster, timeout=_CONNECT_SECONDS, set_as_default=False)
        ) as client:
            _drive(client, job, native, schedule)
    except (OSError, ValueError, ImportError, dask.KilledWorker, dask.CancelledError) as error:
        played = f"after {schedule.tally.games:,} of {schedule.games:,} games"
        cause = f"{error}; {_SAME_CODE}" if isinstance(error, ImportError) else error
        raise SimulationError(f"the cluster at {address} failed {played}: {cause}") from error


def _address_of(cluster: Any, is_client: bool) -> str:
    if is_client:
        if cluster.status != "running" or cluster.asynchronous:
            raise UsageError("`cluster` must be a Dask `Client` that is open, and not asynchronous")
        return str(cluster.scheduler.address)
    address = getattr(cluster, "scheduler_address", None) or getattr(cluster, "address", cluster)
    if not isinstance(address, str):
        raise UsageError(f"`cluster` must be an address or a Dask `Client`, not {cluster!r}")
    return address


def _drive(client: Any, job: bytes, native: bool, schedule: Schedule) -> None:
    running: set[Any] = set()
    last_had_worker = time.monotonic()
    while schedule.remaining:
        threads = sum(client.nthreads().values())
        if threads:
            last_had_worker = time.monotonic()
        elif time.monotonic() - last_had_worker > _NO_WORKER_SECONDS:
            raise OSError(f"it has had no worker for {_NO_WORKER_SECONDS} seconds")
        while schedule.unassigned and len(running) < 2 * max(1, threads):
            batches = [games for _ in range(_BATCHES_A_TASK) if (games := schedule.next_batch())]
            running.add(client.submit(_play, job, native, batches, pure=False))
        done = {future for future in running if future.done()}
        running -= done
        time.sleep(0 if done else _POLL_SECONDS)
        for future in done:
            try:
                results, reason = future.result(timeout=1)
            except TimeoutError:  # its worker died with the result, which is being played again
                running.add(future)
                continue
            if reason:
                schedule.notes.append(f"A worker used the python engine, because {reason}.")
            for result in results:
                schedule.add(*result)


def _play(job: bytes, native: bool, batches: list[range]) -> tuple[list[tuple[Tally, float]], str]:
    engine, reason = _engine(job, native, threading.get_ident())
    return [timed(engine, games) for games in batches], reason


@lru_cache(maxsize=64)
def _engine(job: bytes, native: bool, thread: int) -> tuple[Engine, str]:
    """A worker's engine for a run. Each thread has its own, since it plays on one machine."""
    code, sent, _ = pickle.loads(job)
    if other := code.differences():
        raise ImportError(f"a worker has other code for {listed(f'`{name}`' for name in other)}")
    return new_engine(pickle.loads(sent), native)
