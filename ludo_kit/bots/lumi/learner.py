"""Lumi plays itself, and moves its network toward what came of each position: TD(λ).

This compiles natively.
"""

from dataclasses import dataclass
from typing import Annotated

from ludo_kit.bots.lumi.network import LEAK, Row, TrainedAppraiser, View
from ludo_kit.bots.lumi.search import WORK
from ludo_kit.bots.lumi.tree import Tree
from ludo_kit.core.chance import Die, draw, stream
from ludo_kit.core.machine import A_MOVE, A_ROLL, OVER, Machine
from ludo_kit.core.opening import Opening
from ludo_kit.core.position import NOBODY

PATH = 256  # positions that are learned from at once
_FEW_ROLLS = 8  # with no more kinds of roll than this, trying them all pays
_DECAY, _DECAY_WITHOUT_LUCK = 0.7, 0.9  # λ
_MOST_ROLLS = 5000  # in a game
_EXPLORES_ONCE_IN = 25  # once in so many times, where a choice is on offer, any move is played


@dataclass(slots=True)
class Learner:
    machine: Machine
    start: Machine
    die: Die
    opening: Opening
    tree: Tree
    path: list[View]
    targets: list[float]  # by team
    errors: list[float]  # by team
    averages: list[float]  # by team: what the latest roll was expected to lead to
    hidden_errors: Row
    key: int
    games: int  # in all; the rate falls to 0 over them
    # Each step is divided by the size of its inputs, so that one rate serves every game.
    rate: float = 1.5
    output_rate: float = 0.15
    played: int = 0
    until: Annotated[int, "volatile"] = 0  # Ctrl-C sets it to 0, from another thread
    seen: int = 0
    is_averaged: bool = False  # whether `averages` are of the position that was seen last

    def run(self) -> None:
        while self.played < self.until:
            self.play_game(stream(self.key, self.played))
            self.played += 1

    def play_game(self, game_stream: int) -> None:
        machine, appraiser = self.machine, self.appraiser()
        machine.copy_from(self.start)
        machine.set_luck(stream(game_stream, 1))
        self.opening.launch(machine, stream(game_stream, 0))
        dice, exploring, has_moved = stream(game_stream, 2), stream(game_stream, 3), False
        self.seen, self.is_averaged = 0, False
        while True:
            machine.advance()
            is_won = is_placed = False  # a side that loses has a place before any has won
            for place in machine.places:
                is_won |= place == 1
                is_placed |= place > 0
            stops = is_placed or machine.awaiting == OVER or machine.is_cut_short(_MOST_ROLLS)
            if machine.awaiting == OVER and not is_won:
                return  # with no result to learn from
            if stops or self.seen == PATH - 1:
                appraiser.appraise(machine)
                self.note_luck(self.path[self.seen])
                self.learn(is_won)
            if stops:
                return
            if has_moved or machine.awaiting == A_ROLL:  # these are what a search may end on
                self.remember()
            has_moved = machine.awaiting == A_MOVE
            if has_moved:
                machine.play(machine.choice(self.choose(exploring)))
            else:
                machine.throw(self.die, dice, machine.rolls_made)
                machine.roll()

    def appraiser(self) -> TrainedAppraiser:
        return self.tree.appraiser  # type: ignore[return-value]

    def remember(self) -> None:
        machine, appraiser, view = self.machine, self.appraiser(), self.path[self.seen]
        appraiser.measure(machine)
        appraiser.encode(machine, view)
        if self.is_averaged:
            appraiser.predict(view)
            appraiser.share_out(machine)
        self.note_luck(view)
        self.seen += 1
        self.tree.work += 2 * self.tree.position_work
        if machine.awaiting == A_ROLL and self.tree.rolls <= _FEW_ROLLS:
            self.tree.average_roll(machine, WORK)
            self.is_averaged = True
            for team in range(len(self.averages)):
                self.averages[team] = self.tree.line[0].worths[team]
                self.is_averaged &= self.averages[team] >= 0  # or else a rule may fail

    def note_luck(self, view: View) -> None:
        """Luck averages 0, so taking it off the targets leaves them true, and far less noisy."""
        for team in range(len(self.averages)):
            luck = self.appraiser().worths[team] - self.averages[team]
            view.luck[team] = luck if self.is_averaged else 0.0
        self.is_averaged = False

    def choose(self, exploring: int) -> int:
        machine = self.machine
        if machine.choices == 1:
            return 0
        has_choice = not machine.choice(machine.choices - 1).count
        if has_choice and not draw(exploring, 2 * machine.moves_made, _EXPLORES_ONCE_IN):
            return draw(exploring, 2 * machine.moves_made + 1, machine.choices)
        return self.tree.best_move(machine, WORK, 0, 0)

    def learn(self, is_won: bool) -> None:
        """Goes back along the path, from the position that was appraised last."""
        appraiser, teams = self.appraiser(), len(self.targets)
        for team in range(teams):
            has_lost = is_won and self.machine.places[appraiser.first_seats[team]] != 1
            self.targets[team] = 0.0 if has_lost else appraiser.worths[team]
        decay = _DECAY_WITHOUT_LUCK if self.tree.rolls <= _FEW_ROLLS else _DECAY
        while self.seen:
            self.seen -= 1
            appraiser.predict(self.path[self.seen])
            everyone = excess = 0.0
            for team in range(teams):
                everyone += appraiser.worths[team]
                self.targets[team] -= self.path[self.seen + 1].luck[team]
                excess += self.targets[team]
            for team in range(teams):
                # The errors must add up to 0, or every output would grow without end.
                chance = appraiser.worths[team] / everyone
                self.errors[team] = self.targets[team] - chance * excess
                self.targets[team] = chance + decay * self.errors[team]
            self.correct(self.path[self.seen], 1 - self.played / self.games)

    def correct(self, view: View, pace: float) -> None:
        appraiser, seats, size = self.appraiser(), len(self.targets), 1.0
        network, hidden = appraiser.networks[0], appraiser.hidden.weights
        hidden_errors = self.hidden_errors.weights
        for unit in range(len(hidden)):
            hidden_errors[unit] = 0.0
            size += hidden[unit] * hidden[unit]
        for seat in range(seats):
            rank = appraiser.ranks[view.viewer * seats + seat]
            if rank != NOBODY:
                # Partners' outputs add up. So that a team learns no faster, each gets less.
                weights, team = network.outputs[rank].weights, appraiser.teams[seat]
                error = self.errors[team] / (appraiser.sizes[team] * appraiser.sizes[team])
                step = pace * self.output_rate * error / size
                for unit in range(len(hidden)):
                    hidden_errors[unit] += error * weights[unit]
                    weights[unit] += step * hidden[unit]
        for unit in range(len(hidden)):
            hidden_errors[unit] *= 1.0 if hidden[unit] > 0 else LEAK
        size = 1.0
        for entry in range(view.size):
            size += view.values[entry] * view.values[entry]
        for entry in range(view.size):
            weights = network.inputs[view.inputs[entry]].weights
            step = pace * self.rate * view.values[entry] / size
            for unit in range(len(hidden)):
                weights[unit] += step * hidden_errors[unit]
        for team in range(seats):
            step = pace * self.output_rate * self.errors[team] / size
            network.trusts[0] += step * view.leads[team]
            network.trusts[1] += step * view.points[team]
