import random
import runpy
from dataclasses import dataclass

import numpy
import pytest

import ludo_kit
import ludo_kit.rl
from ludo_kit import IllegalAction, RuleError, UsageError
from ludo_kit.native import compiling
from playing import ROOT, changed, with_hook

MIXED = ludo_kit.load(ROOT / "tests/core/mixed.yaml")
WORDS = "bank sprint reroll mines duel swaps leaps parts toll streaks scatter"
EVERY_WORD = ludo_kit.load(MIXED, rules=dict.fromkeys(WORDS.split(), True))
LEAPS_IN_A_MAZE = with_hook(
    """on offer for n in 1..5 then offer part by n
    on offer if move.count == 6 then offer leap to i14, offer leap to q3
    on land if turn.number > 60 then win""",
    "barricade",
)


@pytest.fixture
def without_llvmlite(monkeypatch):
    monkeypatch.setattr(compiling, "find_spec", lambda name: None)
    with pytest.warns(UserWarning, match="slow, because llvmlite is not installed"):
        yield


def assert_steps_alike(ruleset, steps, size=1, **options):
    """Row 0 of a batch against the PettingZoo environment. Gives the rewards of each game."""
    batch, env = ludo_kit.rl.batch(ruleset, size, **options), ludo_kit.rl.env(ruleset, **options)
    step, chooser, paid = batch.reset(seed=3), random.Random(1), []
    env.reset(seed=3)
    for _ in range(steps):
        if moves := env.last()[4]["moves"]:
            seen = env.last()[0]
            assert len(moves) == len(env.game.legal_moves())
            assert step.observation[0].tolist() == seen["observation"].tolist()
            assert step.action_mask[0].tolist() == seen["action_mask"].tolist()
            assert batch.players[step.player[0]] == env.agent_selection
        actions = step.action_mask.argmax(1)
        if moves:
            actions[0] = chooser.choice(list(moves))
            env.step(actions[0])
        step = batch.step(actions)
        assert (step.terminated[0], step.truncated[0]) == env.last()[2:4]
        assert step.rewards[0].tolist() == pytest.approx(list(env.rewards.values()))
        if step.terminated[0] or step.truncated[0]:
            paid.append(sorted(env.rewards.values()))
            for _ in range(size):
                env.reset()
    return paid


@pytest.mark.parametrize("preset", ludo_kit.presets())
def test_a_batch_matches_the_environment(preset, without_llvmlite):
    assert assert_steps_alike(preset, 200, max_rolls=70)


def test_it_does_with_leaps_and_parts_on_branches(without_llvmlite):
    assert assert_steps_alike(LEAPS_IN_A_MAZE, 200, max_rolls=70)


@pytest.mark.parametrize(
    ("ruleset", "steps"),
    [
        ("classic", 700),
        (EVERY_WORD, 400),
        pytest.param(LEAPS_IN_A_MAZE, 400, marks=pytest.mark.exhaustive),
        pytest.param("slide_race", 900, marks=pytest.mark.exhaustive),
        pytest.param("tock", 2_500, marks=pytest.mark.exhaustive),
    ],
)
@pytest.mark.slow
def test_so_does_a_compiled_one(ruleset, steps, recwarn):
    assert assert_steps_alike(ruleset, steps, size=3)
    assert assert_steps_alike(ruleset, steps, size=2, skip_forced=True, reward="place")
    assert not recwarn.list


def test_rewards_by_place_and_after_a_win_that_is_cut_short(without_llvmlite):
    rules = with_hook("on roll if turn.number in (9, 14, 20) then win on win then play on")
    assert assert_steps_alike(rules, 30, reward="place")[0] == [-1, -1 / 3, 1 / 3, 1]
    assert assert_steps_alike(rules, 30, max_rolls=13)[0] == [-1 / 3, -1 / 3, -1 / 3, 1]


def test_sides_that_share_the_first_place_split_one_win(without_llvmlite):
    hook = {"hook": "on roll if turn.number == 9 then end game"}
    rules = changed(rules={"stop": hook}, score="player.seat / 2")
    assert assert_steps_alike(rules, 12)[0] == [-0.5, -0.5, 0.5, 0.5]


def test_a_game_with_nothing_to_choose_still_takes_a_step(without_llvmlite):
    assert len(assert_steps_alike("snakes_and_ladders", 3, skip_forced=True)) == 3


def test_skipping_leaves_only_real_choices_and_the_moves_are_the_callers_own():
    env = ludo_kit.rl.env("quick", skip_forced=True)
    env.reset(seed=1)
    while moves := env.last()[4]["moves"]:
        assert len(moves) > 1
        action, _ = moves.popitem()
        env.step(action)
    assert env.unwrapped.game.over


def test_a_masked_action_changes_no_game():
    batch = ludo_kit.rl.batch("classic", 4)
    with pytest.raises(UsageError, match="reset"):
        batch.step([0] * 4)
    legal = batch.reset(seed=1).action_mask.argmax(1)
    for wrong in 7, -1, 99:
        with pytest.raises(IllegalAction, match="masked in game 3"):
            batch.step([*legal[:3], wrong])
    with pytest.raises(UsageError, match="4 whole numbers"):
        batch.step(legal[:3])
    after = batch.step(legal)
    batch.reset(seed=1)
    assert numpy.array_equal(batch.step(legal).observation, after.observation)


@pytest.mark.slow
def test_a_rule_that_fails_in_a_compiled_batch_is_named():
    batch = ludo_kit.rl.batch(with_hook("on land then grant 1 / 0", "snakes_and_ladders"), 2)
    with pytest.raises(RuleError, match="`house` failed: division by zero"):
        batch.step(batch.reset(seed=1).action_mask.argmax(1))


@pytest.mark.slow
def test_the_example_agent_beats_greedy():
    found = runpy.run_path(ROOT / "examples/train_agent.py")["main"](test_games=600)
    assert found[0] - found[1] > 0.5


@dataclass(frozen=True)
class Auction:
    """The next player names a bonus for each roll."""

    price: int = ludo_kit.question()
    bid: int = ludo_kit.way("Bid")

    @ludo_kit.hookimpl
    def on_roll(self, table):
        table.ask(self.price, table.next_player(table.player))

    @ludo_kit.hookimpl
    def on_ask(self, table):
        for number in range(1, 4):
            table.offer_with_number(self.bid, number)

    @ludo_kit.hookimpl
    def on_choose(self, table, move):
        table.grant(move.number)


@pytest.mark.slow
def test_a_plugins_questions_and_numbers_have_actions_too(recwarn):
    assert assert_steps_alike(ludo_kit.load("royal_ur", plugins=[Auction]), 600)
    assert not recwarn.list
