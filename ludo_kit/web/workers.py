"""Runs the table's slow jobs in processes, which can be stopped at a deadline."""

import os
import pickle
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from multiprocessing import Pipe
from queue import Empty, LifoQueue
from threading import Lock, Thread
from typing import Any

from loky import ProcessPoolExecutor  # whose workers never import the user's script

from ludo_kit.authoring.fields import Json
from ludo_kit.errors import LudoKitError
from ludo_kit.simulation.shipping import pickled
from ludo_kit.table import bounds
from ludo_kit.table.messages import Refused
from ludo_kit.table.services import JobKind
from ludo_kit.wording.errors import error_in_words

_RUNS_KEPT = 128  # of each kind, by their keys


class Workers:
    def __init__(self) -> None:
        self._pools = {
            "bot": Pool("bot", bounds.THINK_SECONDS, size=bounds.BOT_WORKERS),
            "check": Pool("check", bounds.CHECK_SECONDS),
            "trial": Pool("trial", bounds.TRIAL_SECONDS),
            "simulation": Pool("simulation", bounds.COMPARE_SECONDS, has_queue=False),
        }

    def run(self, kind: JobKind, work: Callable[[], Json], key: str = "") -> Json:
        return self._pools[kind].run(work, key)

    def cancel(self, kind: JobKind, key: str) -> None:
        self._pools[kind].cancel(key)

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()


@dataclass
class _Run:
    outcome: Future[Json] | None = None  # once it has begun
    cancelled: Future[Any] = field(default_factory=Future)


class Pool:
    """A job may take `seconds`. With a queue, it may first wait as long for a worker."""

    def __init__(self, job: str, seconds: float, size: int = 1, has_queue: bool = True) -> None:
        self._job, self._seconds, self._size, self._has_queue = job, seconds, size, has_queue
        self._idle: LifoQueue[_Worker] = LifoQueue()  # the latest in use has its process running
        for _ in range(size):
            self._idle.put(_Worker())
        self._run_of: Callable[[str], _Run] = lru_cache(_RUNS_KEPT)(lambda key: _Run())
        self._lock, self._closed = Lock(), Future[Any]()

    def run(self, work: Callable[[], Json], key: str = "") -> Json:
        """Joins the run with that key, unless it has failed."""
        with self._lock:
            run, own = self._run_of(key) if key else _Run(), Future[Json]()
            if run.outcome is None or (run.outcome.done() and run.outcome.exception()):
                run.outcome = own
            outcome = run.outcome
        if outcome is own:
            try:
                own.set_result(self._on_idle_worker(pickled(work), run.cancelled))
            except Exception as error:
                own.set_exception(error)
        return outcome.result()

    def cancel(self, key: str) -> None:
        """Returns once the job's worker is free."""
        with self._lock:
            run = self._run_of(key)
            if not run.cancelled.done():
                run.cancelled.set_result(None)
        wait([run.outcome] if run.outcome else [])

    def close(self) -> None:
        self._closed.set_result(None)
        for worker in [self._idle.get() for _ in range(self._size)]:
            worker.stop()
            self._idle.put(worker)

    def _on_idle_worker(self, work: bytes, cancelled: Future[Any]) -> Json:
        try:
            worker = self._idle.get(self._has_queue, self._seconds)
        except Empty:
            raise Refused(429, f"another {self._job} is running; try again in a moment") from None
        try:
            if not (cancelled.done() or self._closed.done()):
                job = worker.submit(work)
                wait([job, cancelled, self._closed], self._seconds, FIRST_COMPLETED)
                if job.done():
                    return self._result_of(job)
                worker.stop()
        finally:
            self._idle.put(worker)
        if cancelled.done() or self._closed.done():
            why = "was cancelled" if cancelled.done() else "was cut short, as the table has stopped"
        else:
            why = f"was stopped at its limit of {self._seconds:g} seconds"
        raise Refused(503, f"the {self._job} {why}")

    def _result_of(self, job: Future[Json]) -> Json:
        error = job.exception()
        if error and not isinstance(error, Refused):
            traceback.print_exception(error)
            why = "was cut short; see the terminal that runs the table"
            raise Refused(503, f"the {self._job} {why}")
        return job.result()


class _Worker:
    """A process that starts with its first job, and again after it was stopped or has died."""

    _executor: Any = None

    def submit(self, work: bytes) -> Future[Json]:
        with suppress(BrokenExecutor):
            if self._executor:
                return self._executor.submit(_perform, work)  # type: ignore[no-any-return]
        self.stop()
        far_end, self._lifeline = Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(1, initializer=_prepare, initargs=(far_end,))
        return self._executor.submit(_perform, work)  # type: ignore[no-any-return]

    def stop(self) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)
            self._executor = None


def _perform(work: bytes) -> Any:
    try:
        return pickle.loads(work)()  # a game is played again as it is unpickled, which may fail
    except LudoKitError as error:
        raise Refused(400, error_in_words(error)) from None


def _prepare(lifeline: Any) -> None:
    def end_with_table() -> None:
        """A table that is killed cannot stop its workers, but its end of the pipe closes."""
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the table, which stops this
    Thread(target=end_with_table, daemon=True).start()
