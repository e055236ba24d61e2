"""How much winning chance Lumi gives away in a game against exact play. It prints a Markdown table.

Each of Lumi's moves is set against the best, and the losses are summed. The engine and the solver
must agree on the legal moves at every choice. It needs the `fast` extra.
"""

import argparse
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import solver
from printing import heading, row, with_interval

import ludo_kit
from ludo_kit.bots.registry import find_bot, new_chooser, strategies_of
from ludo_kit.bots.simple import Simple
from ludo_kit.core.chance import Die, stream
from ludo_kit.core.machine import A_ROLL, OVER, Machine
from ludo_kit.game.start import arrange, placed_machine
from ludo_kit.native.compiling import compiled
from ludo_kit.ruleset.model import program_of

NEW_GAME = -1


@dataclass(slots=True)
class Duel:
    """Each `run` plays `move`, goes on to the next choice, and has the bot pick at its own."""

    machine: Machine
    start: Machine
    die: Die
    chooser: Simple
    origins: list[int]  # of the legal moves
    strategy: int = 0
    seat: int = 0
    game: int = 0
    move: int = NEW_GAME

    def run(self):
        machine = self.machine
        if self.move == NEW_GAME:
            machine.copy_from(self.start)
            machine.begin_turn(0)
        while True:
            if machine.choices:
                machine.play(machine.choice(self.move))
            elif self.move != NEW_GAME and machine.awaiting == A_ROLL:
                self.die.throw_all(machine.dice, stream(1, self.game), machine.rolls_made)
                machine.roll()
            machine.advance()
            self.move = 0
            if machine.awaiting == OVER or machine.choices > 1:
                break
        for index in range(machine.choices):
            self.origins[index] = machine.choice(index).origin
        if machine.choices and machine.roller == self.seat:
            self.move = self.chooser.choose(machine, self.strategy, stream(2, self.game))


def losses(solved, bot, games):
    """For each game, in points. The bot begins every other game."""
    rules = solved.rules
    position = arrange(rules, solved.players, None)
    new_machine = partial(placed_machine, rules, Machine, position, True)
    machine, start = new_machine(), new_machine()
    found = [find_bot(bot, rules)]
    chooser = new_chooser(rules, machine.teams, found, new_machine)
    duel = Duel(machine, start, program_of(rules).die, chooser, [0] * rules.pieces)
    records = compiled(duel)
    record, machine = records[0], records[0].machine
    record.strategy = strategies_of(found)[0]
    seats = [rules.board.players.index(player) for player in solved.players]
    for game in range(games):
        record.game, record.seat, record.move = game, seats[game % 2], NEW_GAME
        lost = 0.0
        records.run()
        while machine.awaiting != OVER:
            own, rival = sorted(seats, key=lambda seat: seat != machine.roller)
            hands = [
                machine.steps[at * rules.pieces : (at + 1) * rules.pieces] for at in (own, rival)
            ]
            chances = solved.moves(*hands, machine.total, machine.repeats)
            origins = record.origins[: machine.choices]
            assert sorted(origins) == list(chances), (game, hands)
            best = max(chances, key=chances.get)
            if own == record.seat:
                lost += chances[best] - chances[origins[record.move]]
            else:
                record.move = origins.index(best)
            records.run()
        yield 100 * lost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    games = parser.parse_args().games
    heading("game", "the first player wins", "`lumi`", "trained")
    for solve in solver.solve_ur, solver.solve_ludo:
        solved = solve()
        with TemporaryDirectory() as folder:
            file = Path(folder, "lumi.json")
            trained = ludo_kit.train(
                solved.rules, file, players=solved.players, games=10_000, seed=1
            )
            cells = [with_interval(list(losses(solved, bot, games))) for bot in ("lumi", trained)]
        row(solved.rules.name, f"{solved.first_players_chance():.2%}", *cells)


if __name__ == "__main__":
    main()
