"""Checks `review` where the truth is known, and times it. Each part prints a Markdown table.

`solved` needs the `fast` extra.
"""

import argparse
import time
from itertools import product
from pathlib import Path
from statistics import correlation, fmean, median
from tempfile import TemporaryDirectory

import solver
from printing import heading, row, with_interval

import ludo_kit
from ludo_kit.bots.choosing import act
from ludo_kit.game.model import session_of

FAIR_GAMES = {"classic": 20, str(Path(__file__).with_name("small_ur.yaml")): 200}
TIMED = {"classic": 7, "german": 1, "slide_race": 1, "backgammon": 3, "tock": 1}


def play(rules, bots, seed, players=None, watch=None):
    """The bots take the seats in turn, and move round with the seed. Gives each player's too."""
    game = ludo_kit.Game(rules, players, seed=seed)
    seats = {player: bots[(seat + seed) % len(bots)] for seat, player in enumerate(game.players)}
    while not game.over:
        if watch:
            watch(game)
        act(game, seats[game.turn])
    return game, seats


def judge_of(review):
    return "trained" if review.has_network else "untrained"


def fair(_):
    """Luck must average zero, and `random` must err more than `lumi`. A game is one sample."""
    bots, figures = ("lumi", "random"), ("luck", "errors", "accuracy")
    heading("game", "judge", "games", "player", *figures)
    for name, games in FAIR_GAMES.items():
        samples = {bot: {figure: [] for figure in figures} for bot in bots}
        for seed in range(games):
            game, seats = play(name, bots, seed)
            review = ludo_kit.review(game)
            for bot, figure in product(bots, figures):
                by_player = getattr(review, figure).items()
                own = [it for player, it in by_player if seats[player] == bot and it is not None]
                samples[bot][figure] += [100 * fmean(own)] if own else []
        for bot in bots:
            cells = (with_interval(it, 1) for it in samples[bot].values())
            row(game.ruleset.name, judge_of(review), games, f"`{bot}`", *cells)


def exact_game(solved, seed):
    """A game of `lumi` and `lumi:easy`, and the exact chances of the legal moves at each choice."""
    truths = {}

    def watch(game):
        session = session_of(game)
        if len(session.legal) > 1:
            own, rival = sorted(game.players, key=lambda player: player != game.turn)
            machine, pieces = session.machine, game.pieces
            by_origin = solved.moves(pieces[own], pieces[rival], machine.total, machine.repeats)
            truths[session.length] = by_origin

    return play(solved.rules, ("lumi", "lumi:easy"), seed, solved.players, watch)[0], truths


def against_exact(played, bot):
    gaps, moves, totals, confirmed = [], [], [], []
    for game, truths in played:
        review, sums = ludo_kit.review(game, bot=bot), {player: [0, 0] for player in game.players}
        for at, chances in truths.items():
            action, best = review.actions[at], max(chances.values())
            chosen = chances[session_of(game).actions[at].origin]
            gaps.append(abs(review.chances[at][action.player] - best))
            moves.append((action.error, best - chosen))
            sums[action.player][0] += action.error
            sums[action.player][1] += best - chosen
            if any(it.kind == "error" and it.number == action.number for it in review.moments):
                confirmed.append(chances[action.better.origin] > chosen)
        totals += sums.values()
    found, exact = zip(*totals, strict=True)
    return (
        f"{100 * fmean(gaps):.1f}",
        f"{100 * fmean(found):.1f}, truly {100 * fmean(exact):.1f}",
        f"{correlation(*zip(*moves, strict=True)):.2f}",
        f"{correlation(found, exact):.2f}",
        f"{sum(confirmed)} of {len(confirmed)}",
    )


def solved_games(games):
    titles = "chance off by", "errors a game", "correlation by move", "by game", "better move holds"
    heading("game", "judge", *titles)
    for solve in solver.solve_ur, solver.solve_ludo:
        solved = solve()
        played = [exact_game(solved, seed) for seed in range(games)]
        with TemporaryDirectory() as folder:
            file = Path(folder, "lumi.json")
            trained = ludo_kit.train(solved.rules, file, players=solved.players, seed=1)
            for judge, bot in ("untrained", "lumi:hard"), ("trained", trained):
                row(solved.rules.name, judge, *against_exact(played, bot))


def speed(_):
    """In processor time. The first review of a ruleset also studies it, and is the slowest."""
    heading("game", "judge", "games", "actions", "median seconds", "slowest")
    for name, games in TIMED.items():
        lengths, times = [], []
        for seed in range(games):
            game, start = play(name, ["lumi"], seed)[0], time.process_time()
            review = ludo_kit.review(game)
            times.append(time.process_time() - start)
            lengths.append(len(review.actions))
        seconds = (f"{it:.1f}" for it in (median(times), max(times)))
        row(f"`{name}`", judge_of(review), games, median(lengths), *seconds)


def main():
    parts = {"solved": solved_games, "fair": fair, "speed": speed}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--games", type=int, default=40, help="of each solved game")
    given = parser.parse_args()
    for name in [given.part] if given.part else parts:
        parts[name](given.games)


if __name__ == "__main__":
    main()
