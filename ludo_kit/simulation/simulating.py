"""`simulate`: picks the engine and the number of processes, and sees the run to its end."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any, Literal, get_args

from ludo_kit import limits
from ludo_kit.bots.registry import Bot
from ludo_kit.errors import UsageError, did_you_mean, quoted
from ludo_kit.native.errors import NotNative
from ludo_kit.ruleset.loading import RulesetLike, load
from ludo_kit.simulation.cluster import Cluster, play_on_cluster
from ludo_kit.simulation.engines import (
    Engine,
    NativeEngine,
    PythonEngine,
    check_native,
    is_compiled,
)
from ludo_kit.simulation.plan import Plan, checked_count
from ludo_kit.simulation.pool import Pool, Schedule
from ludo_kit.simulation.results import Results
from ludo_kit.simulation.summary import Summary

Progress = Callable[[int, int], None]
EngineName = Literal["auto", "python", "native"]

_ENGINES = get_args(EngineName)
_TRIAL_SECONDS = 0.05  # of play, from which the length of a run is estimated
_NATIVE_SPEED_UP = 120
# About how many seconds a run must take for each of these to pay.
_WORKER_SECONDS = 1.5  # one more worker
_LOAD_SECONDS = 0.3  # loading compiled code, in place of CPython
_COMPILE_SECONDS = 2.0  # compiling, in place of CPython
_FIXED_SWITCHES_SECONDS = 10 * _NATIVE_SPEED_UP  # in CPython: compiling again, with switches fixed
_MANY_GAMES = 100_000  # a run of fewer is seldom long enough for that last one


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the summary of what had been played."""

    def __init__(self, partial: Any) -> None:
        super().__init__(partial)
        self.partial = partial


def simulate(
    ruleset: RulesetLike,
    games: int = 1000,
    *,
    players: int | Iterable[str] | None = None,
    bots: str | Bot | Sequence[str | Bot] = "random",
    rotate: bool = False,
    seed: int | None = None,
    max_rolls: int = limits.ROLLS,
    engine: EngineName = "auto",
    workers: int | None = None,
    cluster: Cluster | None = None,
    progress: Progress | None = None,
) -> Summary:
    """Plays games between bots. One seed gives one result, whatever the engine and the workers.

    Bots sit in the order of the players; with `rotate`, they move one seat on for each game.
    `progress(done, total)` is called now and then. On Ctrl-C, the `KeyboardInterrupt` has the
    summary of the games played so far as its `partial`.
    """
    plan = Plan.checked(load(ruleset), players, bots, rotate, seed, max_rolls)
    run = Run(plan, games, engine, workers, cluster, progress)
    try:
        return Summary(run.finish())
    except KeyboardInterrupt:
        raise Interrupted(Summary(run.so_far())) from None


def check_engine(engine: str) -> None:
    if engine not in _ENGINES:
        advice = did_you_mean(str(engine), _ENGINES)
        raise UsageError(f"there is no engine {quoted(engine)}{advice}")


class Run:
    def __init__(
        self,
        plan: Plan,
        games: int,
        engine: str,
        workers: int | None,
        cluster: Cluster | None,
        progress: Progress | None,
        runs_alike: int = 1,
    ) -> None:
        """`runs_alike` is how many runs, this one included, one compile would serve."""
        check_engine(engine)
        self.plan, self.asked, self.cluster, self.runs_alike = plan, engine, cluster, runs_alike
        self.workers = None if workers is None else checked_count("workers", workers)
        self.schedule = Schedule(checked_count("games", games), progress)
        self.engine = "python"

    def finish(self) -> Results:
        """Plays every game. After a `KeyboardInterrupt`, `so_far` has those that were played."""
        if self.cluster:
            self._play_on_cluster(self.cluster)
        else:
            with closing(Pool(self.schedule)) as pool:
                pool.finish(self._prepare(pool))
        return self.so_far()

    def so_far(self) -> Results:
        schedule, notes = self.schedule, tuple(dict.fromkeys(self.schedule.notes))
        return Results(self.plan, schedule.tally, schedule.games, self.engine, notes)

    def _play_on_cluster(self, cluster: Cluster) -> None:
        native = self.asked != "python"
        try:
            play_on_cluster(cluster, self.plan, native, self.schedule)
        finally:  # after Ctrl-C too
            self.engine = "native" if native and not self.schedule.notes else "python"

    def _prepare(self, pool: Pool) -> Engine:
        """Picks this process's engine, and starts the workers."""
        if self.asked == "auto" and self.runs_alike > 1:
            with suppress(NotNative):  # most runs of a comparison find their code ready
                ready, self.engine = NativeEngine(self.plan, may_compile=False), "native"
                pool.start(self.plan, NativeEngine, self._more_workers(self._estimate(ready)))
                return ready
        python = PythonEngine(self.plan)
        seconds = self._estimate(python)
        if self.asked == "native" or (self.asked == "auto" and seconds > _LOAD_SECONDS):
            try:
                if native := self._prepare_native(pool, seconds):
                    return native
            except NotNative as reason:
                pool.close()
                self.schedule.notes.append(f"The python engine played, because {reason}.")
        pool.start(self.plan, PythonEngine, self._more_workers(seconds))
        return python

    def _prepare_native(self, pool: Pool, seconds: float) -> NativeEngine | None:
        check_native(self.plan)
        workers = self._more_workers(seconds / _NATIVE_SPEED_UP)
        # Fixed switches compile sooner and play faster, but their code serves only one mix of them.
        is_long = seconds > _FIXED_SWITCHES_SECONDS
        if self.runs_alike == 1 and (is_long or not is_compiled(self.plan)):
            self.plan = replace(self.plan, has_fixed_switches=True)
        is_worth_compiling = self.asked == "native" or seconds * self.runs_alike > _COMPILE_SECONDS
        if (workers or not is_worth_compiling) and is_compiled(self.plan):
            pool.start(self.plan, NativeEngine, workers)
            native = NativeEngine(self.plan)
        elif is_worth_compiling:
            native = NativeEngine(self.plan)  # first, so that the workers find it in the cache
            pool.start(self.plan, NativeEngine, workers)
        else:
            return None
        self.engine = "native"
        return native

    def _estimate(self, engine: Engine) -> float:
        """How long an engine would need for the games that remain, by playing a few."""
        schedule, began = self.schedule, time.perf_counter()
        may_fix = self.asked == "native" and schedule.games >= _MANY_GAMES
        if self.asked != "auto" and self.workers and not may_fix:
            return 0.0
        # These games are the run's own, unless all of it was asked to be native.
        trial = Schedule(schedule.games, None) if self.asked == "native" else schedule
        while trial.remaining and time.perf_counter() - began < _TRIAL_SECONDS:
            trial.play_batch(engine)
        return (time.perf_counter() - began) / trial.tally.games * schedule.remaining

    def _more_workers(self, seconds: float) -> int:
        """How many processes to start beside this one, for a run of that length."""
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        wanted = self.workers or min(cores or 1, 1 + int(seconds / _WORKER_SECONDS))
        return max(0, min(wanted, self.schedule.remaining) - 1)
