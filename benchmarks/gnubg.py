"""How much winning chance a bot gives away in a game of backgammon, judged by GNU Backgammon.

The bot plays itself. For each turn, the judge gives the winning chance after its own best play and
after the bot's, at 0 plies, in a match to 1 point. It needs `gnubg` and the `fast` extra.
"""

import argparse
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from functools import partial

from printing import heading, row, with_interval

import ludo_kit
from ludo_kit.bots.registry import find_bot, new_chooser, strategies_of
from ludo_kit.bots.simple import Simple
from ludo_kit.core.chance import Die, stream
from ludo_kit.core.machine import A_ROLL, OVER, Machine
from ludo_kit.core.opening import Opening
from ludo_kit.game.start import arrange, new_opening, placed_machine
from ludo_kit.native.compiling import compiled
from ludo_kit.ruleset.model import program_of

SETTINGS = """set player 0 human
set player 1 human
set evaluation chequerplay evaluation plies 0
set evaluation cubedecision evaluation plies 0
set output digits 5
set display off
new match 1
set turn 1
"""
BEST, AFTER = re.compile(r" 1\. .*Eq\..*\s+(\S+)"), re.compile(r"static: +(\S+)")


@dataclass(slots=True)
class Turns:
    """Each `run` plays one turn, and notes whose it was and its dice."""

    machine: Machine
    start: Machine
    die: Die
    opening: Opening
    chooser: Simple
    strategy: int
    dice: list[int]
    seat: int = 0
    game: int = 0
    is_new: bool = True
    had_choice: bool = False

    def run(self):
        machine = self.machine
        if self.is_new:
            machine.copy_from(self.start)
            self.opening.launch(machine, stream(0, self.game))
            machine.advance()
        self.is_new = self.had_choice = False
        turn = machine.turn
        while machine.turn == turn and machine.awaiting != OVER:
            if machine.awaiting == A_ROLL:
                self.die.throw_all(machine.dice, stream(1, self.game), machine.rolls_made)
                machine.roll()
            else:
                self.seat = machine.roller
                self.dice[0], self.dice[1] = machine.dice[0], machine.dice[1]
                self.had_choice |= machine.choices > 1
                bots = stream(2, self.game)
                machine.play(machine.choice(self.chooser.choose(machine, self.strategy, bots)))
            machine.advance()


def set_board(steps, seat):
    """The command for a position in which that seat is to play."""
    own, rival = (steps[:15], steps[15:])[:: -1 if seat else 1]
    points = [own.count(25 - point) - rival.count(point) for point in range(1, 25)]
    return f"set board simple {own.count(0)} {' '.join(map(str, points))} {rival.count(0)}\n"


def turns_with_a_choice(bot, games):
    """For each: the game, the seat, the dice, and the steps before and after."""
    rules = ludo_kit.load("backgammon")
    position = arrange(rules, None, None)
    new_machine = partial(placed_machine, rules, Machine, position, True)
    machines, found = [new_machine() for _ in range(2)], [find_bot(bot, rules)]
    chooser = new_chooser(rules, machines[0].teams, found, new_machine)
    opening = new_opening(rules, list(position))
    records = compiled(
        Turns(*machines, program_of(rules).die, opening, chooser, strategies_of(found)[0], [0, 0])
    )
    turns, machine = records[0], records[0].machine
    for game in range(games):
        turns.game, turns.is_new, steps = game, True, machines[1].steps
        while turns.is_new or machine.awaiting != OVER:
            records.run()
            if turns.had_choice and machine.awaiting != OVER:
                yield game, turns.seat, turns.dice[:], steps, machine.steps[:]
            steps = machine.steps[:]


def losses(bot, games, program):
    """For each game, in points: the average of what the two sides gave away."""
    turns = list(turns_with_a_choice(bot, games))
    commands = SETTINGS + "".join(
        f"{set_board(before, seat)}set dice {dice[0]} {dice[1]}\nhint 1\n"
        f"{set_board(after, 1 - seat)}eval\n"
        for _, seat, dice, before, after in turns
    )
    arguments = [program, "--tty", "--quiet", "--no-rc", "--lang=en_US"]
    told = subprocess.run(arguments, input=commands, capture_output=True, text=True, check=True)
    chances = (map(float, it.findall(told.stdout)) for it in (BEST, AFTER))
    lost = [0.0] * games
    for (game, *_), best, rivals in zip(turns, *chances, strict=True):
        assert best - (1 - rivals) > -0.001, "the judge has not seen the bot's play"
        lost[game] += 100 * (best - (1 - rivals)) / 2
    return lost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["lumi", "lumi:hard"])
    parser.add_argument("--games", type=int, default=200)
    given = parser.parse_args()
    program = shutil.which("gnubg", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if not program:
        parser.error("gnubg is not installed")
    heading("bot", "points given away a game")
    for bot in given.bots:
        row(f"`{bot}`", with_interval(losses(bot, given.games, program)))


if __name__ == "__main__":
    main()
