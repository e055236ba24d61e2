"""Compiled code is kept between processes, and is never stale."""

import os
import subprocess
import sys
from collections import namedtuple
from enum import IntEnum
from types import ModuleType

import diskcache
import pytest
from native_modules import module_from

from ludo_kit.native import cache, jit
from ludo_kit.native.compiling import compiled

SCRIPT = """
import sys
from dataclasses import dataclass
from ludo_kit.native import compiling, jit

BONUS = int(sys.argv[1])

@dataclass
class Sum:
    total: int

    def run(self):
        self.total += BONUS * ("a" in {"a", "set", "has", "its", "own", "order", "each", "run"})

emit, jit.object_code = jit.object_code, lambda *given: print(end="c") or emit(*given)
records = compiling.compiled(Sum(1))
records.run()
print("", records[0].total)
"""
KEPT = cache.Compiled(b"\ncode\n", [[True, "a\ntrap"]])


@pytest.mark.slow
def test_processes_share_what_is_compiled(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)

    def start(bonus):
        command = [sys.executable, tmp_path / "script.py", str(bonus)]
        environment = os.environ | {"LUDO_KIT_CACHE": str(tmp_path)}
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)

    def said(process):
        return process.communicate()[0].split()

    assert [said(process)[-1] for process in [start(1), start(1)]] == ["2", "2"]
    assert said(start(1)) == ["2"]
    assert said(start(5)) == ["c", "6"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("LUDO_KIT_CACHE", str(tmp_path))
    cache.write("digest", KEPT)
    assert cache.read("digest") == KEPT
    return tmp_path / "native"


def test_a_damaged_entry_is_not_used(folder):
    with diskcache.Cache(folder) as entries:
        (key,) = entries
        entries[key] = entries[key].replace(b"code", b"edoc")
    assert cache.read("digest") is None


def test_an_entry_for_another_processor_is_not_used(folder, monkeypatch):
    triple, name, features = jit.processor()
    monkeypatch.setattr(jit, "processor", lambda: (triple, name, f"{features},+more"))
    assert cache.read("digest") is None


def test_a_damaged_index_is_begun_again(folder):
    (folder / "cache.db").write_bytes(b"scribbled" * 99)
    assert cache.read("digest") is None
    cache.write("digest", KEPT)
    assert cache.read("digest") == KEPT


def test_a_cache_that_cannot_be_written_only_costs_the_compile(folder, monkeypatch):
    monkeypatch.setenv("LUDO_KIT_CACHE", str(folder / "cache.db" / "below"))
    cache.write("digest", KEPT)
    assert cache.read("digest") is None


PRIZE = """
def fetch():
    return house.config.JACKPOT

@dataclass
class Prize:
    total: int = 0

    @property
    def fetched(self):
        return fetch()

    def run(self):
        self.total = {}
"""
Pair = namedtuple("Pair", "low high")


def fill(house, prize, jackpot):
    config = vars(house).setdefault("config", ModuleType("house.config"))
    config.JACKPOT = type(prize).JACKPOT = jackpot
    config.Level = IntEnum("Level", {"TOP": jackpot})
    config.Child = type("Child", (type("Parent", (), {"JACKPOT": jackpot}),), {})
    config.PAIR = Pair(0, jackpot)
    config.TABLES = ((0,) * 1000 + (jackpot,),)

    def closure():
        return jackpot

    def default(given=jackpot):
        return given

    config.closure, config.default = closure, default
    house.__getattr__ = lambda name: jackpot if name == "LAZY" else getattr(object, name)


@pytest.mark.parametrize(
    "expression",
    [
        "house.config.JACKPOT",
        "self.JACKPOT",
        "self.fetched",
        "house.config.Level.TOP.value",
        "house.config.Child.JACKPOT",
        "house.config.PAIR.high",
        "house.config.TABLES[0][1000]",
        "house.config.closure()",
        "house.config.default()",
        "house.LAZY",
    ],
)
def test_a_changed_value_is_seen_however_it_is_reached(expression):
    house = ModuleType("house")
    prize = module_from(PRIZE.format(expression), house=house).Prize()
    for jackpot in 5, 6, 5:
        fill(house, prize, jackpot)
        records = compiled(prize)
        records.run()
        assert records[0].total == jackpot
