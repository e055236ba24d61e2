"""Lumi against three `probabilistic` bots of ludo-king-engine, in that engine.

That engine rolls and judges. A ludo-kit game under `ludo_king.yaml` follows it for Lumi to think
in, and must agree with it on the turn and on the legal moves at every roll.
"""

import argparse
import random
from pathlib import Path

from ludo_engine import LudoGame, PlayerColor, StrategyFactory

import ludo_kit
from ludo_kit.simulation.statistics import share

RULES = ludo_kit.load(Path(__file__).with_name("ludo_king.yaml"))
COLUMN, TRACK = 100, 52


def step_of(player, position):
    if position < 0:
        return 0
    if position >= COLUMN:
        return position - COLUMN + 52
    return (position - player.start_position) % TRACK + 1


def lumi_wins(number, bot):
    random.seed(number)
    theirs = LudoGame([PlayerColor(name) for name in RULES.board.players])
    ours = ludo_kit.Game(RULES, turn="red", seed=number)
    lumi = theirs.players[number % 4]
    for player in theirs.players:
        player.set_strategy(StrategyFactory.create_strategy("probabilistic"))
    while not theirs.game_over:
        player, die = theirs.get_current_player(), theirs.roll_dice()
        # Asked for moves after a third 6, that engine forgets the run instead of ending the turn.
        moves = theirs.get_valid_moves(player, die) if theirs.consecutive_sixes < 3 else []
        origins = {move.token_id: step_of(player, move.current_position) for move in moves}
        assert ours.turn == player.color.value
        ours.roll(die)
        legal = {move.origin: move for move in ours.legal_moves()}
        assert set(legal) == set(origins.values()), (number, ours)
        token = None
        if moves and player is lumi:
            origin = ludo_kit.choose(ours, bot).origin
            token = next(token for token, step in origins.items() if step == origin)
        elif moves:
            token = player.make_strategic_decision(theirs.get_ai_decision_context(die))
        if moves:
            ours.play(legal[origins[token]])
        theirs.play_turn(token, die)
    assert ours.winner == theirs.winner.color.value
    return theirs.winner is lumi


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--bot", default="lumi")
    given = parser.parse_args()
    found = share(sum(lumi_wins(number, given.bot) for number in range(given.games)), given.games)
    print(f"{given.bot} wins {found.value:.1%} ({found.low:.1%} to {found.high:.1%})")


if __name__ == "__main__":
    main()
