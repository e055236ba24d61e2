"""This checkout against the first release, as ratios within one run. It prints Markdown.

Each side is a process of its own. They take turns at the same seeded games, and the ratio is the
median over the rounds of processor time, so that other work on the machine counts against neither.
With `--compiles` it also times cold compiles. It needs git, and the `fast` extra.
"""

import io
import os
import random
import resource
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

RELEASE = "aee5e9b"
ROOT = Path(__file__).parents[1]
ROUNDS, COLD_ROUNDS = 31, 2
COMPILES = (
    "simulate classic --games 100 --engine native --workers 1",
    "compare classic --each-switch --workers 1 --seed 1",
)


def game_loop(ludo_kit, classic):
    pick = random.Random(1).choice
    for seed in range(20):
        game = ludo_kit.Game(classic, seed=seed)
        while not game.over:
            game.roll() if game.awaiting == "roll" else game.play(pick(game.legal_moves()))


def python_engine(ludo_kit, classic):
    ludo_kit.simulate(classic, 30, seed=1, engine="python", workers=1)


def native_engine(ludo_kit, classic):
    summary = ludo_kit.simulate(classic, 10_000, seed=1, engine="native", workers=1)
    assert summary.engine == "native", summary.notes


LOADS = {
    "the `Game` loop": game_loop,
    "python engine": python_engine,
    "native engine": native_engine,
}


def serve():
    import ludo_kit

    classic = ludo_kit.load("classic")
    for line in sys.stdin:
        began = time.process_time()
        LOADS[line.strip()](ludo_kit, classic)
        print(time.process_time() - began, flush=True)


def environment(root, cache):
    paths = os.pathsep.join([str(root), str(root / "plugins")])
    return os.environ | {"PYTHONPATH": paths, "LUDO_KIT_CACHE": str(cache)}


def ask(side, load):
    print(load, file=side.stdin, flush=True)
    return float(side.stdout.readline())


def cold_seconds(root, command):
    with tempfile.TemporaryDirectory() as cache:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        arguments = [sys.executable, "-P", "-m", "ludo_kit", *command.split()]
        subprocess.run(arguments, env=environment(root, cache), check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder / "release", filter="data")
    roots, pipes = (folder / "release", ROOT), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, __file__, "--serve"]
    sides = [
        subprocess.Popen(command, env=environment(root, folder / "cache"), text=True, **pipes)
        for root in roots
    ]
    print("| `classic` | release | now | time, against the release |\n" + "| --- " * 4 + "|")
    for load in LOADS:
        rounds = [[ask(side, load) for side in sides] for _ in range(1 + ROUNDS)][1:]
        old, new = map(statistics.median, zip(*rounds, strict=True))
        ratio = statistics.median(now / before for before, now in rounds)
        print(f"| {load} | {old:.3f} s | {new:.3f} s | {ratio:.2f} |", flush=True)
    for side in sides:
        side.communicate()
    for command in COMPILES if "--compiles" in sys.argv else ():
        rounds = [[cold_seconds(root, command) for root in roots] for _ in range(COLD_ROUNDS)]
        old, new = map(min, zip(*rounds, strict=True))
        print(f"| cold `{command}` | {old:.1f} s | {new:.1f} s | {new / old:.2f} |", flush=True)


if __name__ == "__main__":
    if "--serve" in sys.argv:
        serve()
    else:
        with tempfile.TemporaryDirectory() as name:
            main(Path(name))
