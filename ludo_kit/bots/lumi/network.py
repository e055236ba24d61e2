"""The network of a trained Lumi: a layer of hidden units that corrects the plain appraisal.

This compiles natively, and keeps to `+ - * /` and `sqrt`, which are exact. A position is seen from
the seat of whoever is in turn, so that all seats learn together. Trained files depend on the
meaning of every input.
"""

from dataclasses import dataclass, field
from math import sqrt

from ludo_kit.bots.lumi.appraiser import NO_SLOT, Appraiser, growth
from ludo_kit.core.machine import A_MOVE, Machine
from ludo_kit.core.position import NOBODY, NOWHERE

LEAK = 0.0625  # the slope of a hidden unit below 0
# A player's inputs for one step: a first piece, a second, a third, half of any more, and a piece
# whose only company is other players'.
FIRST, SECOND, THIRD, MORE, GUEST = range(STEP_INPUTS := 5)
TURN_INPUTS = 5
STANDING_INPUTS = 8
AT_ONCE = 4  # inputs that are added up in one pass, which is quicker on both engines
_LARGEST_INPUT = 4.0


@dataclass(slots=True)
class Row:
    weights: list[float]  # by hidden unit


@dataclass(slots=True)
class Network:
    inputs: list[Row]
    outputs: list[Row]  # by rank
    trusts: list[float]  # in a lead by the appraisal, and in a lead on points
    scales: list[float]  # by input; only a variable's is used, and 0 leaves it out
    divisors: list[int]  # by input: the slot that its variable is divided by, or NO_SLOT


@dataclass(slots=True)
class View:
    """A position as the inputs that are not 0."""

    inputs: list[int]
    values: list[float]
    leads: list[float]  # by team
    points: list[float]  # by team
    luck: list[float]  # by team, in training: what the roll that led here gave beyond its average
    size: int = 0
    viewer: int = 0

    def add(self, at: int, value: float) -> None:
        if value:
            self.put(at, bounded(value))

    def put(self, at: int, value: float) -> None:
        self.inputs[self.size], self.values[self.size] = at, value
        self.size += 1


def bounded(value: float) -> float:
    return max(-_LARGEST_INPUT, min(_LARGEST_INPUT, value))


@dataclass(slots=True)
class TrainedAppraiser(Appraiser):
    """An appraiser with networks. A seat's rank is how many players after the viewer it sits."""

    networks: list[Network] = field(default_factory=list)
    in_use: int = 0  # below 0 for the plain appraisal
    teams: list[int] = field(default_factory=list)  # by seat
    ranks: list[int] = field(default_factory=list)  # by viewer, then by seat
    span: int = 0  # of a route, in steps
    # The steps' inputs come first. These say where the other kinds begin.
    first_seat: int = 0
    first_lead: int = 0
    first_turn: int = 0
    first_standing: int = 0
    # By viewer, then by cell: where each variable is in memory, and its input.
    slots: list[int] = field(default_factory=list)
    slot_inputs: list[int] = field(default_factory=list)
    # Room to work in.
    current: View = field(default_factory=lambda: View([], [], [], [], []))
    hidden: Row = field(default_factory=lambda: Row([]))

    def knows(self, machine: Machine) -> bool:
        """A network serves until someone has a place, since it has learned only that race."""
        is_known = self.in_use >= 0
        for place in machine.places:
            is_known = is_known and place == 0
        return is_known

    def edge_of(self, machine: Machine, one: int, other: int) -> float:
        if self.knows(machine):
            return self.worths[one] - self.worths[other]
        return Appraiser.edge_of(self, machine, one, other)

    def set_strengths(self, machine: Machine) -> None:
        if self.knows(machine):
            self.encode(machine, self.current)
            self.predict(self.current)
        else:
            Appraiser.set_strengths(self, machine)

    def encode(self, machine: Machine, view: View) -> None:
        """Fills a view with the inputs of a position. Call `measure` first."""
        view.size, view.viewer = 0, machine.roller
        seats = len(self.teams)
        for stack in range(self.stacked):
            self.encode_stack(machine, view, stack)
        view.add(self.first_seat + view.viewer, 1.0)
        self.encode_leads(view)
        self.encode_standings(view)
        has_rolled = machine.rolls > 0
        view.add(self.first_turn, machine.counts_waiting() / 2)
        view.add(self.first_turn + 1, 1.0 if has_rolled and machine.awaiting == A_MOVE else 0.0)
        view.add(self.first_turn + 2, machine.repeats / 2 if has_rolled else 0.0)
        view.add(self.first_turn + 3, 1.0 if machine.is_roll_owed() else 0.0)
        view.add(self.first_turn + 4, 1.0 if has_rolled and machine.question else 0.0)
        network, cells = self.networks[self.in_use], len(self.slots) // seats
        for cell in range(view.viewer * cells, (view.viewer + 1) * cells):
            at = self.slot_inputs[cell]
            value = machine.read(self.slots[cell]) * network.scales[at]
            if network.divisors[at] != NO_SLOT:
                value /= max(1, machine.read(network.divisors[at]))
            view.add(at, value)
        for spare in range(view.size, view.size + AT_ONCE - 1):
            view.values[spare] = 0.0

    def encode_stack(self, machine: Machine, view: View, stack: int) -> None:
        piece, index = self.stack_pieces[stack], self.stacks[stack]
        seat, square, height = machine.owners[piece], machine.squares[piece], self.heights[index]
        rank = self.ranks[view.viewer * len(self.teams) + seat]
        first = STEP_INPUTS * (index + (rank - seat) * self.span)
        view.put(first + FIRST, 1.0)
        if height > 1:
            view.put(first + SECOND, 1.0)
            if height > 2:
                view.put(first + THIRD, 1.0)
                if height > 3:
                    view.put(first + MORE, (height - 3) / 2)
        elif square != NOWHERE and machine.crowds[square] > 1:
            view.put(first + GUEST, 1.0)

    def encode_standings(self, view: View) -> None:
        seats, total, players = len(self.teams), 0.0, 0
        for seat in range(seats):
            if self.teams[seat] != NOBODY:
                total += self.standings[seat].distance
                players += 1
        average = total / players
        for seat in range(seats):
            rank, standing = self.ranks[view.viewer * seats + seat], self.standings[seat]
            if rank != NOBODY:
                first = self.first_standing + STANDING_INPUTS * rank
                view.add(first, (average - standing.distance) / sqrt(max(0.0, average) + 1))
                view.add(first + 1, 1 - standing.distance / standing.full_distance)
                view.add(first + 2, 1 - standing.hindmost)
                view.add(first + 3, standing.danger * 2)
                view.add(first + 4, standing.loss / 2)
                view.add(first + 5, standing.threat / 2)
                view.add(first + 6, standing.blocking)
                view.add(first + 7, standing.worst_blocking * 2)

    def encode_leads(self, view: View) -> None:
        seats, total, sides = len(self.teams), 0.0, 0
        for team in range(seats):
            total += self.paces[team]
            sides += self.sizes[team] > 0
        for team in range(seats):
            view.leads[team] = bounded(4 * (self.paces[team] * sides / total - 1))
            view.points[team] = bounded(self.scores[team] * self.point)
        for seat in range(seats):
            rank = self.ranks[view.viewer * seats + seat]
            if rank != NOBODY:
                view.add(self.first_lead + 2 * rank, view.leads[self.teams[seat]])
                view.add(self.first_lead + 2 * rank + 1, view.points[self.teams[seat]])

    def predict(self, view: View) -> None:
        """Fills `hidden`, and `worths` with the teams' strengths."""
        network, hidden, seats = self.networks[self.in_use], self.hidden.weights, len(self.teams)
        rows, inputs, values = network.inputs, view.inputs, view.values
        for unit in range(len(hidden)):
            hidden[unit] = 0.0
        for at in range(0, view.size, AT_ONCE):
            a, b = rows[inputs[at]].weights, rows[inputs[at + 1]].weights
            c, d = rows[inputs[at + 2]].weights, rows[inputs[at + 3]].weights
            p, q, r, s = values[at], values[at + 1], values[at + 2], values[at + 3]
            for unit in range(len(hidden)):
                hidden[unit] += (a[unit] * p + b[unit] * q) + (c[unit] * r + d[unit] * s)
        for unit in range(len(hidden)):
            hidden[unit] = hidden[unit] if hidden[unit] > 0 else LEAK * hidden[unit]
        for team in range(seats):
            lead, points = view.leads[team], view.points[team]
            self.worths[team] = network.trusts[0] * lead + network.trusts[1] * points
        for seat in range(seats):
            rank = self.ranks[view.viewer * seats + seat]
            if rank != NOBODY:
                weights, total = network.outputs[rank].weights, 0.0
                for unit in range(len(hidden)):
                    total += weights[unit] * hidden[unit]
                self.worths[self.teams[seat]] += total
        for team in range(seats):
            self.worths[team] = growth(self.worths[team]) if self.sizes[team] else 0.0
