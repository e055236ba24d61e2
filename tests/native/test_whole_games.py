"""The two engines play the same games, even where a plugin goes beyond 64 bits."""

import json

import numpy
import pytest

import ludo_kit
import ludo_kit.rl
from ludo_kit.documents.bundled import house_rules
from ludo_kit.native import compiling
from ludo_kit.simulation.engines import NativeEngine, PythonEngine
from ludo_kit.simulation.plan import Plan
from playing import ROOT

pytestmark = pytest.mark.slow

PLUGIN = """
from dataclasses import dataclass
from ludo_kit import hookimpl

@dataclass(frozen=True)
class Mine:
    "A plugin."

    @hookimpl
    def on_land(self, table, move):
        {}
"""
# Some games have the 7 captures that take this beyond 64 bits, and some do not.
POWERS = "if 10 ** (table.captures_made + 12) % 7 == 3: table.roll_again()"
SMALL_POWERS = "if (table.captures_made + 12) % 6 == 1: table.roll_again()"  # the same, by Fermat


@pytest.fixture
def with_plugin(write):
    def load(statement):
        file = write(PLUGIN.format(statement), f"{abs(hash(statement))}/mine.py")
        return ludo_kit.load("royal_ur", plugins=[file])

    return load


def assert_engines_agree(rules, bots="random", games=20):
    plan = Plan.checked(rules, None, bots, True, 1, 3000)
    assert NativeEngine(plan).play(range(games)) == PythonEngine(plan).play(range(games))


def test_every_kind_of_bot():
    assert_engines_agree(ludo_kit.load("ludo_fighters"), "lumi,greedy,leader,lumi:easy", 2)


@pytest.mark.exhaustive
@pytest.mark.parametrize("preset", ludo_kit.presets())
def test_every_preset_with_lumi(preset):
    assert_engines_agree(ludo_kit.load(preset), "lumi:easy", 1)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", sorted(house_rules()))
def test_every_house_rule(name):
    assert_engines_agree(ludo_kit.load(name))  # on the preset that it is `tested_on`


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "name", "blocks two_dice gun_fight fair_fight huffing power_ups three_sixes_undo".split()
)
def test_every_plugin(name):
    example = ROOT / f"examples/{name}.py"
    assert_engines_agree(ludo_kit.load("classic", plugins=[example if example.exists() else name]))


def test_a_plugins_word():
    folder = ROOT / "examples/lookout"
    rules = ludo_kit.load(folder / "narrow_escapes.yaml", plugins=[folder / "lookout.py"])
    assert_engines_agree(rules, games=5)


def test_only_the_games_that_overflow_are_played_in_cpython(with_plugin, monkeypatch):
    plan, in_python = Plan.checked(with_plugin(POWERS), None, "random", False, 1, 3000), []
    expected, play = PythonEngine(plan).play(range(40)), PythonEngine.play
    monkeypatch.setattr(PythonEngine, "play", lambda *it: in_python.append(it) or play(*it))
    assert NativeEngine(plan).play(range(40)) == expected
    assert 0 < len(in_python) < 40


def test_lumi_does_not_take_an_overflow_for_a_rule_that_fails(with_plugin):
    assert_engines_agree(with_plugin(POWERS), "lumi,random", 4)


def test_a_large_number_is_followed_into_the_tables_methods(with_plugin):
    rules = with_plugin("table.count_pieces(2**64 // 7 + 1, 0, 9)")  # times 7 pieces, 5 is left
    with pytest.raises(ludo_kit.RuleError, match="`mine` failed: IndexError"):
        ludo_kit.simulate(rules, 1, engine="native")


def test_playouts_that_overflow(with_plugin):
    game = ludo_kit.Game(with_plugin(POWERS), seed=1)
    game.roll(2)
    assert ludo_kit.chances(game, 30, engine="native") == ludo_kit.chances(
        game, 30, engine="python"
    )


def test_a_batch_that_overflows(with_plugin, monkeypatch):
    native = ludo_kit.rl.batch(with_plugin(POWERS), 3)
    monkeypatch.setattr(compiling, "find_spec", lambda name: None)
    with pytest.warns(UserWarning, match="slow"):
        plain = ludo_kit.rl.batch(with_plugin(POWERS), 3)
    steps, chances = (native.reset(1), plain.reset(1)), numpy.random.default_rng(1)
    for _ in range(400):
        assert all(map(numpy.array_equal, *steps))
        actions = (steps[0].action_mask * (1 + chances.random(steps[0].action_mask.shape))).argmax(
            1
        )
        steps = native.step(actions), plain.step(actions)


def test_training_that_overflows(with_plugin, tmp_path):
    learned = []
    for number, statement in enumerate([POWERS, SMALL_POWERS]):
        ludo_kit.train(with_plugin(statement), file := tmp_path / f"{number}.json", games=6, seed=1)
        learned.append(json.loads(file.read_text()))
    assert learned[0] == learned[1]


def test_a_plugin_that_does_not_compile_is_named_with_its_line_and_still_plays(with_plugin):
    summary = ludo_kit.simulate(with_plugin("sorted(table.steps)"), 5, seed=1, engine="native")
    assert (summary.engine, summary.games) == ("python", 5)
    assert "the plugin `mine` does not compile (" in summary.notes[0]
    assert "mine.py:10: `sorted` is not one of the functions that compile" in summary.notes[0]
