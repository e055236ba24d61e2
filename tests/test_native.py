"""The bridge and its cache, on a record small enough to compile in a moment."""

import os
import subprocess
import sys
from dataclasses import dataclass

import pytest

from ludo_kit.core.chance import draw
from ludo_kit.native.bridge import compile_record
from ludo_kit.native.layout import layout_of

SCRIPT = """
import sys
from dataclasses import dataclass
from ludo_kit.native import bridge, layout

BONUS = {bonus}

def bonus():
    return BONUS

@dataclass
class Sum:
    total: int

    def run(self):
        self.total += bonus()

compile, bridge._compile = bridge._compile, lambda *a, **k: print(end="c") or compile(*a, **k)
record, run = bridge.compile_record(Sum(1), layout.layout_of(Sum(1)))
run()
print("", record["total"])
"""


@pytest.fixture
def start(tmp_path):
    def start(bonus, cache=tmp_path / "cache"):
        command = [sys.executable, "-c", SCRIPT.format(bonus=bonus)]
        environment = os.environ | {"LUDO_KIT_CACHE": str(cache)}
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)

    return start


def outcome(process):
    """Whether it compiled, and its result."""
    *compiled, total = process.communicate()[0].split()
    return bool(compiled), int(total)


def test_the_cache_is_shared_never_stale_and_survives_damage(start, tmp_path):
    assert [total for _, total in map(outcome, [start(1), start(1)])] == [2, 2]
    assert outcome(start(1)) == (False, 2)
    (entry,) = (tmp_path / "cache").iterdir()
    entry.write_bytes(entry.read_bytes()[:-9] + b"scribbled")
    assert outcome(start(1)) == (True, 2)
    assert outcome(start(5)) == (True, 6)


def test_a_cache_that_cannot_be_written_only_costs_the_compile(start, tmp_path):
    (tmp_path / "file").touch()
    assert outcome(start(1, cache=tmp_path / "file" / "cache")) == (True, 2)


@dataclass
class Lookup:
    items: list
    index: int
    found: int = 0

    def run(self):
        self.items[self.index] += 1
        self.found = self.plus(amount=self.items[self.index]) + self.plus(0, 0)

    def plus(self, amount, more=100):
        return amount + more


def test_lists_and_calls_mean_what_they_do_in_python():
    for index in range(-4, 4):
        lookup = Lookup([10, 20, 30], index)
        record, run = compile_record(lookup, layout_of(lookup))
        if -3 <= index < 3:
            run()
            lookup.run()
            assert (record["found"], record["items"].tolist()) == (lookup.found, lookup.items)
        else:
            with pytest.raises(IndexError):
                run()


@dataclass
class Coins:
    stream: int
    heads: list

    def run(self):
        for toss in range(len(self.heads)):
            self.heads[toss] = 7 if draw(self.stream, toss, 2) else 3


def test_the_generator_wraps_round_even_where_only_its_sign_matters():
    coins = Coins(-123456789012345678, [0] * 64)
    record, run = compile_record(coins, layout_of(coins))
    run()
    coins.run()
    assert record["heads"].tolist() == coins.heads
