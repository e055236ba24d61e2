import pickle

import pytest
from pettingzoo.test import api_test, seed_test

import ludo_kit
import ludo_kit.rl
from ludo_kit.game.model import session_of
from ludo_kit.rl import encoding
from playing import set_up, with_hook


# Its advice is for environments with anonymous agents and observations without a mask.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("preset", ludo_kit.presets())
def test_pettingzoos_own_tests(preset, capsys):
    api_test(ludo_kit.rl.env(preset), num_cycles=400)
    seed_test(lambda: ludo_kit.rl.env(preset), num_cycles=50)
    assert "Passed API test" in capsys.readouterr().out


def test_partners_share_the_reward_and_each_move_has_its_own_action():
    env, rewards = ludo_kit.rl.env(ludo_kit.load("team_up", plugins=["two_dice"])), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, rewards[agent], over, _, info = env.last()
        assert (
            seen["action_mask"].sum() == len(info["moves"]) == len(env.unwrapped.game.legal_moves())
        )
        env.step(None if over else max(info["moves"]))
    assert rewards["red"] == rewards["yellow"] == -rewards["green"] == -rewards["blue"] != 0


def test_the_observation_is_as_documented():
    game = set_up("quick", state={"yellow.captures": 2}, red=[9, 3], yellow=[57])
    game.roll(4)
    yellow, red, empty = [1, 1, 0, 0, 0, 0, 0, 57, 2], [1, 0, 1, 0, 0, 0, 3, 9, 0], [0] * 9
    counts, dice, turn, rolls, repeats, owed, last = [4, 0, 0], 4, 1, 1, 1, 0, 0
    moves, seen = encoded(game, "yellow")
    assert seen == [*yellow, *empty, *red, *empty, *counts, dice, turn, rolls, repeats, owed, last]
    assert moves == {2: "3 to 7", 3: "9 to 13"}


def test_a_masked_action_is_refused_and_a_long_game_is_truncated():
    env = ludo_kit.rl.env("classic", 2, max_rolls=40)
    env.reset(seed=1)
    for wrong in 7, min(actions(env)) + 0.5:
        with pytest.raises(ludo_kit.IllegalAction, match="masked"):
            env.step(wrong)
    while not env.last()[3]:
        env.step(min(env.last()[4]["moves"]))
    assert sum(event.kind == "roll" for event in env.unwrapped.game.events) == 40


@pytest.mark.parametrize("make", [ludo_kit.rl.env, ludo_kit.rl.batch])
def test_a_game_of_no_rolls_is_refused(make):
    with pytest.raises(ludo_kit.UsageError, match="at least 1"):
        make("classic", max_rolls=0)


def test_a_pickled_environment_plays_on():
    env = ludo_kit.rl.env("classic")
    env.reset(seed=1)
    twin = pickle.loads(pickle.dumps(env))
    for each in env, twin:
        each.step(min(each.last()[4]["moves"]))
    seen = twin.last()[0]["observation"]
    assert seen.tolist() == env.last()[0]["observation"].tolist()
    assert seen.flags.writeable


def begun(hook, players=2):
    env = ludo_kit.rl.env(with_hook(hook), players)
    env.reset(seed=1)
    return env


def actions(env):
    return {action: str(move) for action, move in env.last()[4]["moves"].items()}


def test_whoever_is_asked_acts_and_everyone_sees_the_question_and_the_streaks():
    env = begun(
        """on roll if roll.streak == 1 then ask price of player.next
        on ask for n in 2..4 if question is price and n != 3 then offer bid with n"""
    )
    game = env.unwrapped.game
    roll = next(event for event in game.events if event.kind == "roll")
    assert env.agent_selection == game.turn != roll.player
    # 8 walks, and 17 each for `pass` and a bare `bid`; then one for each number, modulo 3.
    assert actions(env) == {42 + 2: "bid with 2", 42 + 1: "bid with 4"}
    streak, none = [roll.total, 1], [0, 0]
    assert env.observe(game.turn)["observation"][45:].tolist() == [1, 0, *none * 2, *streak, *none]
    assert env.observe(roll.player)["observation"][45:].tolist() == [1, 2, *streak, *none * 3]


def test_numbers_that_are_equal_modulo_the_room_get_actions_of_their_own():
    env = begun("on turn then ask price on ask for n in (-3, 0, 300) then offer bid with n")
    assert actions(env) == {42: "bid with -3", 43: "bid with 0", 44: "bid with 300"}


def test_squares_are_numbered_along_the_route_of_whoever_acts():
    env = begun(
        """on start for who in players then ask site of who
        on ask then offer build with square(3)"""
    )
    first = actions(env)
    env.step(44)
    assert list(first) == list(actions(env)) == [42 + 2]
    assert first != actions(env)


def test_a_leap_has_an_action_for_each_target_and_a_part_for_each_size():
    env = begun(
        """on start for p in pieces then send p to 1
        on roll then drop roll, grant 3
        on offer for n in 1..2 then offer part by n
        on offer then offer leap to square(20)"""
    )
    found = {move: action for action, move in actions(env).items()}
    parts, leaps = 2 * 32 * 4, 2 * 32 * 4 + 2 * 32 * 4
    span = (env.action_space("red").n - leaps) // (32 * 4)
    assert found == {
        "1 to 4": 0,
        "1 to 2 as part": parts + 1,
        "1 to 3 as part": parts,
        "1 to 20 as leap": leaps + span - 1 - (57 - 20),
    }


def test_a_side_that_loses_is_paid_less_than_those_with_no_place():
    hook = "on roll if player is red then lose on roll if red not in players then win"
    env = ludo_kit.rl.env(with_hook(hook), reward="place")
    env.reset(seed=1)
    while actions(env):
        env.step(min(actions(env)))
    assert env.rewards == {"red": -1, "green": 1, "yellow": 0, "blue": 0}


def encoded(game, observer=None):
    session = session_of(game)
    encoder = encoding.Encoder(session)
    moves = {action: str(move) for action, move in encoder.actions(session).items()}
    return moves, encoder.observation(session, observer or game.turn)


def test_each_destination_has_an_action_and_the_nearest_home_comes_first():
    game = set_up("marble_race", red=[6, 57], green=[])
    game.roll(3)
    first = 2 * encoding.room_for(game.ruleset).branching.forks  # of the third hindmost piece
    ways = ["6 to 48", "6 to h8", "6 to 35", "6 to 22", "6 to 9"]
    assert encoded(game)[0] == dict(enumerate(ways, first))


def test_an_observation_tells_apart_squares_that_share_a_step():
    games = [set_up("yut", red=[at], blue=["d4"]) for at in (17, "d4")]
    on_rim, on_centre = (encoded(game)[1] for game in games)
    steps, squares, blue_squares = slice(4, 8), slice(8, 12), slice(24, 28)
    assert on_rim[steps] == on_centre[steps] == [0, 0, 0, 17]
    assert on_rim[squares] == [0, 0, 0, 17] != on_centre[squares] == on_centre[blue_squares]
