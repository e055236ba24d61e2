"""Plays a run on this machine: in this process, and in worker processes."""

import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import current_process
from typing import Any

from ludo_kit import limits
from ludo_kit.errors import LudoKitError
from ludo_kit.simulation.batch import ROWS
from ludo_kit.simulation.engines import Engine
from ludo_kit.simulation.plan import Plan
from ludo_kit.simulation.shipping import pickled
from ludo_kit.simulation.tally import Tally

_BATCH_SECONDS = 0.1  # short, since Ctrl-C loses the batch that is being played
_BATCHES_AHEAD = 3  # so that a worker never waits while this process is busy playing


class Schedule:
    """Deals out the games of a run in batches, and adds up those that come back."""

    def __init__(self, games: int, progress: Callable[[int, int], None] | None) -> None:
        self.games, self.progress = games, progress
        self.unassigned = deque([range(games)])
        self.tally = Tally()
        self.batch_size = 1
        self.notes: list[str] = []

    def next_batch(self) -> range:
        """The next games to play; none once every game is dealt out."""
        games = self.unassigned.popleft() if self.unassigned else range(0)
        if games[self.batch_size :]:
            self.unassigned.appendleft(games[self.batch_size :])
        return games[: self.batch_size]

    def add(self, tally: Tally, seconds: float) -> None:
        if self.games > limits.GAME_ROWS:
            tally.batches = ()
        self.tally = self.tally + tally  # in one step, so that Ctrl-C leaves it whole
        fitting = int(tally.games * _BATCH_SECONDS / max(seconds, 1e-6))
        self.batch_size = max(1, min(fitting, 4 * self.batch_size, ROWS))
        if self.progress:
            self.progress(self.tally.games, self.games)

    def play_batch(self, engine: Engine) -> None:
        if games := self.next_batch():
            self.add(*timed(engine, games))

    @property
    def remaining(self) -> int:
        return self.games - self.tally.games


def timed(engine: Engine, games: range) -> tuple[Tally, float]:
    began = time.perf_counter()
    return engine.play(games), time.perf_counter() - began


class Pool:
    """The worker processes. Whatever one of them leaves unplayed goes back to the schedule."""

    def __init__(self, schedule: Schedule) -> None:
        self.schedule = schedule
        self.workers: list[_Worker] = []

    def start(self, plan: Plan, kind: type[Engine], count: int) -> None:
        """Starts workers while this process goes on. They get no games until they are ready."""
        if not count:
            return
        if current_process().daemon:
            reason = "a daemonic one, such as a `multiprocessing.Pool`'s, can start no others"
            self.schedule.notes.append(f"One process played, because {reason}.")
            return
        try:
            sent = pickled(plan)
        except Exception as error:  # whatever a bot holds may raise anything
            reason = f"a bot or a plugin cannot be sent to another ({error})"
            self.schedule.notes.append(f"One process played, because {reason}.")
            return
        for _ in range(count):
            self.workers.append(_Worker(sent, kind))

    def finish(self, engine: Engine) -> None:
        schedule = self.schedule
        while schedule.remaining:
            for worker in self.workers[:]:
                try:
                    worker.exchange(schedule, wait=0 if schedule.unassigned else _BATCH_SECONDS)
                except (EOFError, OSError):
                    self.workers.remove(worker)
                    schedule.unassigned += worker.holding
                    schedule.notes.append(worker.stop_and_explain())
            schedule.play_batch(engine)

    def close(self) -> None:
        while self.workers:
            self.workers.pop().stop()


class _Worker:
    def __init__(self, plan: bytes, kind: type[Engine]) -> None:
        from loky.backend import get_context  # unlike `spawn`, it never imports the user's script

        context = get_context("loky")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end, plan, kind), daemon=True)
        self.holding: deque[range] = deque()
        self.is_ready = False
        with _ignoring_ctrl_c():
            self.process.start()
        far_end.close()

    def exchange(self, schedule: Schedule, wait: float) -> None:
        while self.pipe.poll(wait if self.holding else 0):
            message, wait = self.pipe.recv(), 0
            if isinstance(message, LudoKitError):
                raise message
            if message == "ready":
                self.is_ready = True
            else:
                self.holding.popleft()
                schedule.add(*message)
        while (
            self.is_ready
            and len(self.holding) < _BATCHES_AHEAD
            and (games := schedule.next_batch())
        ):
            self.holding.append(games)
            self.pipe.send(games)

    def stop_and_explain(self) -> str:
        self.stop()
        if self.is_ready:
            return "A worker died, and the others played its games."
        return "A worker could not start, and the others played its games."

    def stop(self) -> None:
        if self.process.is_alive():  # loky's processes have no `kill`
            os.kill(self.process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        self.process.join()
        self.pipe.close()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Ignores Ctrl-C. A process started meanwhile inherits that, even while it imports."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(pipe: Any, plan: bytes, kind: type[Engine]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C does
    # Anything but a rule's or a bot's error ends this worker; the parent then meets it for itself.
    with suppress(Exception):
        engine = kind(pickle.loads(plan))
        pipe.send("ready")
        while True:
            games = pipe.recv()
            try:
                pipe.send(timed(engine, games))
            except LudoKitError as error:
                pipe.send(error)
