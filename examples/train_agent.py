"""Trains a linear policy by self-play on a batch of games, and then tries it against `greedy`.

It needs the `rl` and `fast` extras.
"""

import numpy

import ludo_kit
import ludo_kit.rl

RULES, PLAYERS, SIZE = ludo_kit.load("classic"), ["red", "yellow"], 1024
IS_OPEN = numpy.array([0 < s < 52 and "safe" not in RULES.board.tags("red", s) for s in range(64)])
random = numpy.random.default_rng(0)


def features(observation):
    """For each game and each of the player's pieces, what moving it would do."""
    seen = observation.astype(int)
    origin, theirs, count = seen[:, 4:8], seen[:, 22:26], seen[:, 36:37]
    target = numpy.where(origin == 0, 1, origin + count)
    rivals = numpy.where((theirs > 0) & (theirs < 52), theirs + 26, -1)[:, None, :]

    def behind(steps, nearest, furthest):
        gaps = (steps[:, :, None] - rivals) % 52
        return IS_OPEN[steps] & ((rivals > 0) & (gaps >= nearest) & (gaps <= furthest)).any(2)

    facts = behind(target, 0, 0), behind(origin, 1, 6), behind(target, 1, 6), IS_OPEN[target]
    return numpy.stack([*facts, IS_OPEN[origin], origin == 0, origin > 51, origin / 57], 2)


def train(steps):
    """REINFORCE: when a game ends, each player's choices are made likelier by its reward."""
    batch = ludo_kit.rl.batch(RULES, SIZE, players=PLAYERS, skip_forced=True)
    step, games = batch.reset(seed=0), numpy.arange(SIZE)
    weights, gradients = numpy.zeros(8), numpy.zeros((SIZE, len(PLAYERS), 8))
    for _ in range(steps):
        rows = features(step.observation)
        scores = numpy.where(step.action_mask[:, :4], rows @ weights, -numpy.inf)
        actions = (scores + random.gumbel(size=scores.shape)).argmax(1)
        likelihoods = numpy.exp(scores) / numpy.exp(scores).sum(1, keepdims=True)
        expected = (likelihoods[..., None] * rows).sum(1)
        gradients[games, step.player] += rows[games, actions] - expected
        step = batch.step(actions)
        weights += 0.003 * numpy.einsum("gp,gpf->f", step.rewards, gradients)
        gradients[step.terminated] = 0
    return weights


def wins_against_greedy(weights, games):
    env, wins = ludo_kit.rl.env(RULES, PLAYERS, skip_forced=True), 0
    for number in range(games):
        env.reset(seed=number)
        while not env.game.over:
            seen, _, _, _, info = env.last()
            if env.agent_selection == "red":
                scores = features(seen["observation"][None])[0] @ weights
                env.step(max(info["moves"], key=scores.__getitem__))
            else:
                move = ludo_kit.choose(env.game, "greedy")
                env.step(next(action for action, legal in info["moves"].items() if legal == move))
        wins += env.game.winner == "red"
    return wins / games


def main(training_steps=1500, test_games=1000):
    share = wins_against_greedy(train(training_steps), test_games)
    margin = 1.96 * (share * (1 - share) / test_games) ** 0.5
    print(f"The agent wins {share:.0%} +/- {margin:.0%} against greedy; level is 50%.")
    return share, margin


if __name__ == "__main__":
    main()
