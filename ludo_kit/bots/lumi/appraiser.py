"""Puts a worth on a position, by the tables of a study. Like the core, this compiles natively.

It keeps to `+ - * /`, whose results are the same to the bit in both engines.
"""

from dataclasses import dataclass, field

from ludo_kit.bots.lumi.hands import HandAppraiser
from ludo_kit.core.machine import OVER, Machine
from ludo_kit.core.position import NOBODY, NOWHERE
from ludo_kit.core.reading import next_to_move
from ludo_kit.core.track import YARD

NO_SLOT = -1  # pads a list of slots
_NEXT_PLACE = 0.01  # what a place is worth, beside the one before it
_SCORE_TRUST = 0.3  # a score shows no risk, so at full weight it makes Lumi careless
# These two were fitted to Lumi's own playouts of backgammon.
_SPREAD = 0.6  # a lead wins 3 games in 4 if its square is this share of the moves to come
_TRUE_TEMPO = 0.25  # the share of `tempo` that counts toward the chances
_SLIGHT_EDGE = 1 / 3  # the chance of a win less that of a loss, up to which no stake is raised
_TIE = 1e-6
_TOKEN = 1.0  # in moves: what a token is worth while there is all the time to use it
_TOKEN_ROOM = 5.0  # the moves that a good use of one takes to come up
_NEAR = 8  # a marker so many steps ahead of a piece counts half, since it may be gone by then


def growth(power: float) -> float:
    """An estimate of `exp`, whose own last bit differs from one system to the next."""
    grown = 1 + min(abs(power), 30.0) / 64
    for _ in range(6):
        grown *= grown
    return grown if power > 0 else 1 / grown


@dataclass(slots=True)
class Standing:
    """What an appraisal has found of one player. Distances and losses are in moves."""

    distance: float = 0.0  # that its pieces have left
    full_distance: float = 1.0  # that they would have from the yard
    best: int = 0  # the index of the piece that has the least left
    hindmost: float = 0.0  # the share of the way that its last piece has left
    danger: float = 0.0  # about how many of its pieces will be captured
    loss: float = 0.0  # what that will cost it
    threat: float = 0.0  # what it will cost its rivals
    blocking: float = 0.0  # how far pairs of rivals stand in its pieces' way
    worst_blocking: float = 0.0  # the same, for the piece that has it worst


@dataclass(slots=True)
class Appraiser:
    """Appraises positions. A piece's index in the tables is its place in the track's `routes`."""

    costs: list[float]  # two for each index: the moves still needed, with no flag set and with one
    exposure: list[float]  # likewise: 1 if a lone piece there can be captured, and if a pair can
    reach: int
    targets: list[int]  # `reach` for each index: the squares that it threatens
    odds: list[float]  # of each of those threats
    flags: list[int]  # the slots of the variables that may change how a player moves
    penalties: list[int]  # the slots of the variables that cost a player a turn
    sizes: list[float]  # by team: its players
    first_seats: list[int]  # by team: the seat of its first player, which has the team's place
    warning: float  # this and the next three are explained in `tables.Weights`
    tempo: float
    luck: float
    reserve: float
    guards: list[int]  # the slots of the variables that keep a piece from capture
    point: float  # what a point of score is worth; 0 unless scores can end the game
    routes: list[int]  # by index: its square
    onward: list[int]  # by index: the next on its way home; only where squares have variables
    markers: list[int]  # the slots of the squares' variables that hinder or help a piece
    tolls: list[float]  # by marker, then by index: the moves that it costs a piece that must pass
    tokens: list[int]  # the slots of the players' variables that a choice spends
    prices: list[float]  # by token: how much of it a choice takes
    hands: HandAppraiser | None
    # Room to work in.
    at_risk: list[float] = field(default_factory=list)  # by square: what a capture there would cost
    holders: list[int] = field(default_factory=list)  # by square: the player who would pay
    heights: list[int] = field(default_factory=list)  # by index: how many pieces are there
    stacks: list[int] = field(default_factory=list)  # the first `stacked` are the indexes in use
    stack_pieces: list[int] = field(default_factory=list)  # for each of those: its first piece
    stacked: int = 0
    standings: list[Standing] = field(default_factory=list)  # by seat
    # The rest are by team.
    moves_left: list[float] = field(default_factory=list)  # with its risks, in moves
    paces: list[float] = field(default_factory=list)  # the fewer moves left, the higher
    scores: list[float] = field(default_factory=list)  # above the average
    worths: list[float] = field(default_factory=list)

    def appraise(self, machine: Machine) -> None:
        """Fills `worths`: from 0 to 1, how well each team stands."""
        if machine.awaiting != OVER:
            self.measure(machine)
            self.set_strengths(machine)
        self.share_out(machine)

    def measure(self, machine: Machine) -> None:
        """Fills `paces`, `scores`, `standings` and the stacks."""
        while self.stacked:
            self.stacked -= 1
            self.heights[self.stacks[self.stacked]] = 0
        for team in range(len(self.moves_left)):
            self.moves_left[team] = 0.0
        for seat in range(len(machine.teams)):
            if machine.teams[seat] != NOBODY:
                self.add_distance(machine, seat)
        mover = next_to_move(machine)
        for stack in range(self.stacked):  # one roll moves only one piece of a stack
            self.add_threats(machine, stack, mover)
        for marker in range(len(self.markers)):
            if self.markers[marker] != NO_SLOT:
                self.add_tolls(machine, marker)
        for square in machine.squares:
            self.at_risk[square] = 0.0
        self.moves_left[machine.teams[mover]] -= self.tempo
        for team in range(len(self.moves_left)):
            if self.sizes[team]:
                moves_left = self.moves_left[team] / self.sizes[team]
                self.paces[team] = 10 / (max(0.0, moves_left + self.luck) + 1)
        if self.point:
            self.count_scores(machine)

    def count_scores(self, machine: Machine) -> None:
        total, sides = 0.0, 0
        for team in range(len(self.scores)):
            self.scores[team] = 0.0
            sides += self.sizes[team] > 0
        for seat in range(len(machine.teams)):
            if machine.teams[seat] != NOBODY:
                score = machine.score_of(seat)
                self.scores[machine.teams[seat]] += score
                total += score
        for team in range(len(self.scores)):
            self.scores[team] -= total / max(2, sides)  # a side that plays alone still wants points

    def set_strengths(self, machine: Machine) -> None:
        """Fills `worths` with numbers in proportion to the teams' chances."""
        for team in range(len(self.worths)):
            pace = self.paces[team]
            self.worths[team] = pace * pace * pace * pace
            if self.point:
                self.worths[team] *= growth(self.scores[team] * self.point * _SCORE_TRUST)

    def share_out(self, machine: Machine) -> None:
        """Gives each placed team its prize, and shares the next among the others by strength."""
        everyone, racing, prize = 0.0, 0, 1.0
        for team in range(len(self.worths)):
            seat = self.first_seats[team]
            if self.sizes[team] and not machine.places[seat]:
                everyone += self.worths[team]
                racing += 1
            elif self.sizes[team] and not machine.resigned >> seat & 1:
                prize *= _NEXT_PLACE
        everyone += racing == 1
        for team in range(len(self.worths)):
            seat = self.first_seats[team]
            if not self.sizes[team] or machine.resigned >> seat & 1:
                self.worths[team] = 0.0
            elif machine.places[seat]:
                self.worths[team] = self.prize_of(machine, machine.places[seat])
            elif machine.awaiting == OVER:
                self.worths[team] = 0.0
            else:
                self.worths[team] = prize * self.worths[team] / everyone

    def prize_of(self, machine: Machine, place: int) -> float:
        """What a place is worth. Equals share its prize, and the last place has none."""
        prize, equals, is_last = 1.0, 0, place > 1
        for team in range(len(self.sizes)):
            if self.sizes[team]:
                other = machine.places[self.first_seats[team]]
                prize *= _NEXT_PLACE if 0 < other < place else 1.0
                equals += other == place
                is_last = is_last and 0 < other <= place
        return 0.0 if is_last else prize / max(1, equals)

    def expect_points(self, machine: Machine) -> None:
        """After `appraise`, turns the two sides' `worths` from chances into points.

        A slight edge counts for nothing. So a side raises the stake only once it is well ahead, for
        it could still do so later, and gives up only when it is far behind.
        """
        one = other = NOBODY
        for team in range(len(self.sizes)):
            if self.sizes[team]:
                one, other = team, one
        # While play goes on, the lesser counts: the other may hold a bonus that is far from sure.
        own, rivals = self.win_worth(machine, one), self.win_worth(machine, other)
        stake, edge = min(own, rivals), self.worths[one] - self.worths[other]
        if machine.awaiting == OVER:
            stake = own if edge > 0 else rivals
        else:
            edge = self.edge_of(machine, one, other)
        clear = max(0.0, abs(edge) - _SLIGHT_EDGE) / (1 - _SLIGHT_EDGE)
        points = stake * (clear if edge > 0 else -clear) + _TIE * edge
        self.worths[one], self.worths[other] = points - _TIE * stake, -points - _TIE * stake

    def win_worth(self, machine: Machine, team: int) -> int:
        """The side's score, if it had won in this position."""
        seat = self.first_seats[team]
        place, machine.places[seat] = machine.places[seat], 1
        score = machine.score_of(seat)
        machine.places[seat] = place
        return max(1, score)

    def edge_of(self, machine: Machine, one: int, other: int) -> float:
        """How much likelier one side is to win a race than the other.

        `worths` rank positions well, but are too near to even for this.
        """
        own = self.moves_left[one] / self.sizes[one]
        rivals = self.moves_left[other] / self.sizes[other]
        excess = self.tempo * (1 - _TRUE_TEMPO)
        lead = rivals - own + (-excess if machine.teams[next_to_move(machine)] == one else excess)
        return lead * abs(lead) / (lead * lead + _SPREAD * max(1.0, own + rivals))

    def add_tolls(self, machine: Machine, marker: int) -> None:
        """Charges each piece for the markers on its way home, the far ones less."""
        slot, first = self.markers[marker], marker * len(self.routes)
        for stack in range(self.stacked):
            index, piece, total = self.stacks[stack], self.stack_pieces[stack], 0.0
            seat = machine.owners[piece]
            weight = self.heights[index] * self.reserve
            if index == self.standings[seat].best:
                weight += (1 - self.reserve) * machine.pieces
            gap = 2 * _NEAR * (machine.steps[piece] == YARD)
            while (index := self.onward[index]) != NOWHERE:
                gap += 1
                if machine.read(slot + self.routes[index]):
                    total += self.tolls[first + index] * _NEAR / (_NEAR + gap)
            self.moves_left[machine.teams[seat]] += total * weight

    def add_distance(self, machine: Machine, seat: int) -> None:
        """Adds what the seat's pieces still need, and notes what they have to lose."""
        start, flagged, total = machine.route_index(seat, YARD), 0, 0.0
        for slot in self.flags:
            flagged |= slot != NO_SLOT and machine.read(slot + seat) != 0
        for slot in self.penalties:
            if slot != NO_SLOT:
                total += self.tempo * max(0, min(3, machine.read(slot + seat)))
        best = from_yard = self.costs[2 * start + flagged]
        standing, worst = self.standings[seat], 0.0
        standing.best = start
        for piece in range(seat * machine.pieces, (seat + 1) * machine.pieces):
            index, square = start + machine.steps[piece], machine.squares[piece]
            cost = self.costs[2 * index + flagged]
            total += cost * self.reserve
            if cost < best:
                best, standing.best = cost, index
            worst = max(worst, cost)
            if not self.heights[index]:
                self.stacks[self.stacked], self.stack_pieces[self.stacked] = index, piece
                self.stacked += 1
            self.heights[index] += 1
            if square != NOWHERE:
                exposed = self.exposure[2 * index + (machine.crowds[square] > 1)]
                for slot in self.guards:
                    if slot != NO_SLOT and machine.read(slot + piece):
                        exposed = 0.0
                self.at_risk[square] += exposed * (from_yard - cost)
                self.holders[square] = seat
        from_yard = max(1.0, from_yard)
        standing.distance = total + best * (1 - self.reserve) * machine.pieces
        standing.full_distance, standing.hindmost = from_yard * machine.pieces, worst / from_yard
        standing.danger = standing.loss = standing.threat = 0.0
        standing.blocking = standing.worst_blocking = 0.0
        self.moves_left[machine.teams[seat]] += standing.distance
        if self.hands is not None:
            self.moves_left[machine.teams[seat]] -= self.hands.worth(machine, seat, self.costs)
        for token in range(len(self.tokens)):
            if self.tokens[token] != NO_SLOT:
                uses = max(0, machine.read(self.tokens[token] + seat)) / self.prices[token]
                room = standing.distance / (standing.distance + _TOKEN_ROOM * uses + 1)
                self.moves_left[machine.teams[seat]] -= _TOKEN * uses * room

    def add_threats(self, machine: Machine, stack: int, mover: int) -> None:
        piece, teams, crowds = self.stack_pieces[stack], machine.teams, machine.crowds
        seat = machine.owners[piece]
        if machine.places[seat] or machine.steps[piece] == machine.home:
            return
        seats, first = len(teams), self.stacks[stack] * self.reach
        standing, blocked = self.standings[seat], 0.0
        for entry in range(first, first + self.reach):
            square = self.targets[entry]
            if crowds[square] and teams[self.holders[square]] != teams[seat]:
                victim, odds = self.holders[square], self.odds[entry]
                blocked += odds if crowds[square] > 1 else 0.0
                if self.at_risk[square]:
                    warned = (victim - mover) % seats < (seat - mover) % seats
                    loss = self.at_risk[square] * odds * (self.warning if warned else 1.0)
                    self.moves_left[teams[victim]] += loss
                    self.standings[victim].loss += loss
                    self.standings[victim].danger += odds
                    standing.threat += loss
        blocked *= 2 / max(1.0, self.tempo)
        standing.blocking += blocked * blocked
        standing.worst_blocking = max(standing.worst_blocking, blocked)
