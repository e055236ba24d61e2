"""Workers, here or on a cluster, change no result and survive what they should."""

import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from functools import partial
from importlib import import_module
from pathlib import Path
from unittest.mock import Mock

import pytest

import ludo_kit
from ludo_kit import simulate
from ludo_kit.simulation import simulating
from ludo_kit.simulation.summary import results_of
from playing import ROOT

# Leaves a file named after each process that plays, so a test can tell who has begun.
# A process that plays alone dawdles, so that games are left when the next has started.
WITNESS = """
import os, time
from dataclasses import dataclass
from pathlib import Path
from ludo_kit import hookimpl

@dataclass(frozen=True)
class Witness:
    @hookimpl
    def on_win(self):
        Path({folder!r}, f"{{os.getpid()}}.pid").touch()
        if len(list(Path({folder!r}).glob("*.pid"))) < 2:
            time.sleep(0.3)
"""


def facts(summary):
    return summary.to_dict() | {"engine": None, "notes": None}


@pytest.fixture
def witnessed(write, tmp_path):
    rules = ludo_kit.load(
        "royal_ur", plugins=[write(WITNESS.format(folder=str(tmp_path)), "witness.py")]
    )
    return rules, lambda: {int(file.stem) for file in tmp_path.glob("*.pid")}


def interrupt_when(condition):
    def progress(done, total):
        if condition():
            raise KeyboardInterrupt

    return progress


@pytest.mark.slow
def test_workers_play_and_ctrl_c_keeps_what_was_played(witnessed):
    rules, players = witnessed
    with pytest.raises(KeyboardInterrupt) as raised:
        simulate(
            rules,
            10**6,
            engine="python",
            workers=2,
            progress=interrupt_when(lambda: len(players()) == 2),
        )
    found = raised.value.partial.to_dict()
    assert found["interrupted"]
    assert 0 < found["games"] == sum(found["wins"].values())
    assert multiprocessing.active_children() == []


@pytest.mark.slow
def test_a_run_inside_a_pool_plays_alone_and_says_so():
    options = {"seed": 1, "engine": "python", "workers": 2}
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        summary = pool.apply_async(simulate, ("quick", 9), options).get(60)
        comparison = pool.apply_async(ludo_kit.compare, (["quick", "royal_ur"], 3), options).get(60)
        with pytest.raises(ludo_kit.RulesetError, match="there is no preset"):
            pool.apply_async(simulate, ("quack",)).get(60)
    assert facts(summary) == facts(simulate("quick", 9, seed=1))
    assert "One process played" in summary.notes[0]
    assert [variant.games for variant in comparison.variants] == [3, 3]


def kill_one_of(players, spared):
    killed = []

    def progress(done, total):
        if not killed and len(players()) >= 2:
            killed.append(min(players() - {spared}))
            os.kill(killed[0], getattr(signal, "SIGKILL", signal.SIGTERM))

    return progress, killed


def assert_no_game_is_lost(summary):
    alone = simulate("royal_ur", 100, seed=1, engine="python", workers=1)
    assert summary.rows() == alone.rows()
    assert results_of(summary).tally.rolls == results_of(alone).tally.rolls


@pytest.mark.slow
def test_a_dead_workers_games_are_played_by_the_others(witnessed):
    rules, players = witnessed
    progress, killed = kill_one_of(players, os.getpid())
    summary = simulate(rules, 100, seed=1, engine="python", workers=3, progress=progress)
    assert killed
    assert "A worker died" in summary.notes[0]
    assert_no_game_is_lost(summary)


@pytest.mark.slow
def test_a_cluster_survives_a_killed_worker(witnessed):
    import distributed

    rules, players = witnessed
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        address = cluster.scheduler_address
        command = [sys.executable, "-m", "dask", "worker", address, "--no-nanny", "--no-dashboard"]
        command += ["--nthreads", "1", "--host", "127.0.0.1"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            cluster.wait_for_workers(2, timeout=90)
            progress, killed = kill_one_of(players, None)
            summary = simulate(
                rules, 100, seed=1, engine="python", cluster=address, progress=progress
            )
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert killed
    assert_no_game_is_lost(summary)


def test_an_interrupted_run_on_a_cluster_names_its_engine(monkeypatch):
    monkeypatch.setattr(simulating, "play_on_cluster", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(ludo_kit.Interrupted) as raised:
        simulate("quick", engine="native", cluster="unused")
    assert raised.value.partial.engine == "native"


# It has no guard, and notes each time that it is run.
SCRIPT = """
from __future__ import annotations
import json, os, time
from typing import Literal
from dataclasses import dataclass
from pathlib import Path
import ludo_kit

with open("runs.log", "a") as log:
    log.write("ran\\n")

@dataclass(frozen=True)
class Bonus:
    count: int = 1
    kind: Literal["a", "b"] = "a"

    @ludo_kit.hookimpl
    def on_capture(self, table):
        table.grant(self.count)

def last(game):
    Path(f"{os.getpid()}.pid").touch()
    return game.legal_moves()[-1]

def until_two_play(done, total, deadline=time.time() + 20):
    if len(list(Path().glob("*.pid"))) == 2 or time.time() > deadline:
        raise KeyboardInterrupt
    time.sleep(0.3)

rules = ludo_kit.load("royal_ur", plugins=[Bonus])
options = dict(bots=last, seed=1, engine="python", workers=2, progress=until_two_play)
try:
    CALL
except ludo_kit.Interrupted as stop:
    print(json.dumps(stop.partial.to_dict()))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "call"),
    [
        (["script.py"], "ludo_kit.simulate(rules, 20_000, **options)"),
        (["-m", "script"], "ludo_kit.compare([rules, rules], 10_000, skill=False, **options)"),
        (["-c", "import script"], "ludo_kit.simulate(rules, 20_000, **options)"),
    ],
)
def test_workers_play_a_scripts_bots_and_plugins_without_running_it(write, start, call):
    write(SCRIPT.replace("CALL", call), "script.py")
    run = subprocess.run([sys.executable, *start], capture_output=True, text=True)
    assert (run.stderr, Path("runs.log").read_text()) == ("", "ran\n")
    found = json.loads(run.stdout)
    found = found.get("variants", [found])[0]
    assert (found["notes"], found["fired"]["bonus"] > 0) == ([], True)
    assert len(list(Path().glob("*.pid"))) == 2


def test_a_bot_that_cannot_be_sent_plays_in_one_process():
    lock = threading.Lock()

    def careful(game):
        with lock:
            return game.legal_moves()[0]

    summary = simulate("royal_ur", 3, bots=careful, engine="python", workers=2)
    assert summary.games == 3
    assert "cannot be sent to another (cannot pickle '_thread.lock'" in summary.notes[0]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs a process group")
def test_ctrl_c_at_the_terminal_stops_every_worker_quietly(write, witnessed):
    _, players = witnessed
    command = [sys.executable, "-m", "ludo_kit", "simulate", "royal_ur", "--plugin", "witness.py"]
    command += ["--games", "1000000", "--engine", "python", "--workers", "2", "--json"]
    pipes = dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as process:
        while len(players()) < 2 and process.poll() is None:
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)  # which waits for every worker, too
    assert (process.returncode, json.loads(out)["interrupted"]) == (130, True)
    assert err == "Plugins on from witness.py: witness.\n"


@pytest.mark.slow
@pytest.mark.parametrize("is_changed", [True, False])
def test_a_cluster_whose_worker_has_other_code_is_refused(write, tmp_path, monkeypatch, is_changed):
    import distributed

    for side in "ours", "theirs":
        write("import bot_helper\ndef bot(game): return bot_helper.pick(game)", f"{side}/a_bot.py")
        write("def pick(game): return game.legal_moves()[0]\n", f"{side}/bot_helper.py")
    theirs = tmp_path / "theirs"
    for folder in "ludo_kit", "plugins/ludo_kit_plugins", "rulesets", "schemas":
        shutil.copytree(ROOT / folder, theirs / Path(folder).name)
    if is_changed:
        for name in "ludo_kit/core/machine.py", "ludo_kit_plugins/blocks.py", "bot_helper.py":
            (theirs / name).write_bytes((theirs / name).read_bytes() + b"EDITED = True\n")
    else:  # as Git checks it out on Windows
        write(b"def pick(game): return game.legal_moves()[0]\r\n", "theirs/bot_helper.py")
    monkeypatch.syspath_prepend(tmp_path / "ours")
    for name in "a_bot", "bot_helper":
        monkeypatch.delitem(sys.modules, name, raising=False)
    rules = ludo_kit.load("quick", plugins=["blocks"])
    play = partial(simulate, rules, 3, seed=1, engine="python", bots=import_module("a_bot").bot)
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        command = [sys.executable, "-m", "dask", "worker", cluster.scheduler_address]
        command += ["--no-nanny", "--no-dashboard", "--nthreads", "1", "--host", "127.0.0.1"]
        with subprocess.Popen(command, cwd=theirs, stderr=subprocess.DEVNULL) as worker:
            try:
                if is_changed:
                    said = "other code for `ludo_kit`, `bot_helper` and `ludo_kit_plugins`;"
                    with pytest.raises(ludo_kit.LudoKitError, match=said):
                        play(cluster=cluster)
                else:
                    assert facts(play(cluster=cluster)) == facts(play())
            finally:
                worker.kill()
