"""Either engine gives the same result, and a run says why it used the other."""

import _thread
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

import ludo_kit
from ludo_kit import RuleError, simulate
from ludo_kit.simulation import engines, simulating
from ludo_kit.simulation.plan import Plan
from playing import ROOT, with_hook

RACE = "board: {line: 20}\npieces: 1\nrules: {finish: {hook: on home then win}}"  # compiles quickly


def facts(summary):
    return summary.to_dict() | {"engine": None, "notes": None}


@pytest.mark.slow
def test_the_engines_agree_with_plugins_and_any_switches():
    plugins = ["blocks", "two_dice", "gun_fight", *sorted(ROOT.glob("examples/[ht][uh]*.py"))]
    rules = with_hook("on land if move.target is star then emit star", plugins=plugins)
    for flipped in [], list(rules.rules)[1::2][1:], ["capture_to_finish", "play_for_places"]:
        switches = {
            name: not rules.rules[name].enabled for name in flipped if rules.rules[name].switch
        }
        plan = Plan.checked(ludo_kit.load(rules, rules=switches), 3, "random", False, 2, 10_000)
        python, native = engines.PythonEngine(plan), engines.NativeEngine(plan)
        assert native.play(range(25)) == python.play(range(25))


@pytest.mark.slow
def test_a_comparison_uses_code_that_is_ready_and_compiles_none_for_a_few_games():
    rules = with_hook("on land if turn.number == 8 then emit rare", ludo_kit.loads(RACE))
    both = [rules, ludo_kit.load(rules, rules={"house": False})]
    before = ludo_kit.compare(both, 2, seed=1, skill=False, workers=1).variants[0]
    engines.NativeEngine(Plan.checked(rules, None, "random", True, 1, 100))
    after = ludo_kit.compare(both, 2, seed=1, skill=False, workers=1).variants[0]
    assert (before.engine, after.engine, facts(after)) == ("python", "native", facts(before))


def test_a_function_plays_as_the_built_in_bot_does():
    def leader(game):
        return max(game.legal_moves(), key=lambda move: move.origin)

    hosted = simulate("classic", 5, bots=[leader, "random"], seed=1, engine="native", workers=2)
    assert facts(hosted) == facts(simulate("classic", 5, bots="leader,random", seed=1))
    assert "`leader` is a Python function" in hosted.notes[0]


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["python", "native"])
def test_a_rules_error_names_the_game_and_the_rule(engine):
    rules = with_hook("on land if turn.number == 420 then grant 1 / 0")
    with pytest.raises(
        RuleError, match=r"in game (\d+) of seed 1: .*`house` failed: division"
    ) as raised:
        simulate(rules, 500, seed=1, engine=engine, workers=1)
    number = int(str(raised.value).split()[2])
    assert number > 0
    assert simulate(rules, number, seed=1, engine=engine).games == number


def test_without_llvmlite_the_run_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "llvmlite", None)
    assert "llvmlite is not installed" in simulate("classic", 2, engine="native").notes[0]


def test_with_an_old_llvmlite_the_run_says_so(monkeypatch):
    monkeypatch.setattr("llvmlite.binding.llvm_version_info", (15, 0, 7))
    assert "llvmlite is older than 0.45" in simulate("classic", 2, engine="native").notes[0]


@pytest.mark.slow
def test_a_short_run_imports_no_extra():
    script = "import sys, ludo_kit; ludo_kit.simulate('classic', 5); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"llvmlite", "numpy", "distributed", "pettingzoo", "starlette"} & set(imported)


@pytest.mark.slow
def test_ctrl_c_stops_an_endless_native_game(write):
    dead = ludo_kit.load(write("extends: classic\ndice: {faces: [1, 2, 3, 4, 5, 7]}"))
    engine = engines.NativeEngine(Plan.checked(dead, None, "random", False, 1, 10**30))
    threads = set(threading.enumerate())
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        engine.play(range(5))
    for thread in set(threading.enumerate()) - threads:
        thread.join(10)
        assert not thread.is_alive()


@pytest.mark.slow
def test_a_run_fixes_its_switches_unless_it_is_short_and_other_code_serves(monkeypatch, tmp_path):
    rules = with_hook("on land if turn.number == 7 then emit rare", ludo_kit.loads(RACE))
    python, plans = simulate(rules, 20, seed=1, engine="python"), []
    monkeypatch.setenv("LUDO_KIT_CACHE", str(tmp_path))
    monkeypatch.setattr(
        simulating, "NativeEngine", lambda plan: plans.append(plan) or engines.NativeEngine(plan)
    )

    def has_fixed_switches():
        native = simulate(rules, 20, seed=1, engine="native", workers=1)
        assert (native.engine, facts(native)) == ("native", facts(python))
        return plans[-1].has_fixed_switches

    assert has_fixed_switches()
    engines.NativeEngine(replace(plans[-1], has_fixed_switches=False))
    assert not has_fixed_switches()
    monkeypatch.setattr(simulating, "_FIXED_SWITCHES_SECONDS", 0)
    monkeypatch.setattr(simulating, "_MANY_GAMES", 20)
    assert has_fixed_switches()
