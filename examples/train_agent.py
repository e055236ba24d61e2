"""Trains a linear policy with REINFORCE against a random player. It needs the `rl` extra."""

import numpy

import ludo_kit.rl

RULES = ludo_kit.load("classic")
env = ludo_kit.rl.env(RULES, players=["red", "yellow"])
random = numpy.random.default_rng(0)


def features(move):
    was_safe, is_safe = ("safe" in RULES.board.tags("red", s) for s in (move.origin, move.target))
    in_column = move.origin > 51
    return [len(move.captures), move.origin == 0, was_safe, is_safe, in_column, move.origin / 57]


def play(weights):
    """Plays one game as red. Returns the reward, and the gradient of its choices' likelihood."""
    gradient = numpy.zeros_like(weights)
    env.reset()
    for agent in env.agent_iter():
        _, reward, terminated, truncated, info = env.last(observe=False)
        if terminated or truncated:
            return (reward if agent == "red" else -reward), gradient
        actions = list(info["moves"])
        if agent == "red":
            rows = numpy.array([features(move) for move in info["moves"].values()], float)
            chances = numpy.exp(rows @ weights)
            chances /= chances.sum()
            picked = random.choice(len(actions), p=chances)
            gradient += rows[picked] - chances @ rows
        else:
            picked = random.integers(len(actions))
        env.step(actions[picked])
    raise AssertionError("every game ends")


def main(training_games=600, test_games=400):
    env.reset(seed=0)
    weights = numpy.zeros(6)
    for _ in range(training_games):
        reward, gradient = play(weights)
        weights += 0.02 * reward * gradient
    share = numpy.mean([play(weights)[0] > 0 for _ in range(test_games)])
    margin = 1.96 * (share * (1 - share) / test_games) ** 0.5
    print(f"The agent wins {share:.0%} +/- {margin:.0%} against random; level is 50%.")
    return share, margin


if __name__ == "__main__":
    main()
