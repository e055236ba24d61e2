"""One game of a batch: it takes an action, rolls on, and encodes what it waits for.

Like the core, this compiles natively. It must give what `encoding` and `environment` give.
"""

from dataclasses import dataclass
from typing import Final

from ludo_kit.core.candidate import BARE, Candidate, form
from ludo_kit.core.chance import Die, stream
from ludo_kit.core.machine import A_MOVE, A_ROLL, OVER, Machine
from ludo_kit.core.opening import Opening
from ludo_kit.core.position import NOBODY
from ludo_kit.core.reading import streak_of
from ludo_kit.errors import UsageError
from ludo_kit.rl.arguments import UNSEEN_OFFER, ArgumentActions
from ludo_kit.rl.branching import Branching
from ludo_kit.rl.cards import SeenCards
from ludo_kit.rl.encoding import TOO_MANY_COUNTS
from ludo_kit.rl.rewards import reward_of

RESET = -1  # in place of an action


@dataclass(slots=True)
class Checkpoint:
    """A game as it was before the latest step."""

    machine: Machine
    number: int = 0
    index: int = 0  # of the move that the step took


@dataclass(slots=True)
class Stepper:
    """One row of a batch. What every step uses comes first, to lie together in memory."""

    action: int
    player: int
    terminated: bool
    truncated: bool
    rewards: list[float]  # by agent
    observation: list[int]
    action_mask: list[int]
    actions: list[int]  # of each legal move
    ranks: list[int]  # by piece: its place among its player's, by rising step
    number: int
    dice: int
    max_rolls: int
    skips_forced: bool
    agents: list[int]  # by seat
    counts: Final[int]
    counts_shown: Final[int]
    ways: Final[int]
    walks: Final[int]
    has_score: Final[bool]
    shows_question: Final[bool]
    shows_streaks: Final[bool]
    has_ways: Final[bool]
    player_slots: list[int]
    piece_slots: list[int]
    other_slots: list[int]
    square_slots: list[int]
    die: Die
    machine: Machine
    squares: list[int]  # for each observer in turn
    arguments: ArgumentActions | None
    branching: Branching | None
    cards: SeenCards | None
    by_place: bool
    stride: int  # from one game's number to the next
    dice_key: int
    opening_key: int
    luck_key: int
    opening: Opening
    start: Machine
    checkpoint: Checkpoint | None  # only a plugin's code can need a step to be taken again

    def run(self) -> None:
        index = NOBODY
        for legal in range(self.machine.choices):
            index = legal if self.actions[legal] == self.action else index
        if self.checkpoint is not None:
            self.checkpoint.machine.copy_from(self.machine)
            self.checkpoint.machine.copy_moves_from(self.machine)
            self.checkpoint.number, self.checkpoint.index = self.number, index
        self.step(index)

    def step_again(self, checkpoint: Checkpoint) -> None:
        """In CPython, takes the step that compiled code could not finish."""
        self.number = checkpoint.number
        self.load(checkpoint.machine)
        self.machine.copy_moves_from(checkpoint.machine)
        self.step(checkpoint.index)

    def step(self, index: int) -> None:
        self.terminated = self.truncated = False
        for agent in range(len(self.rewards)):
            self.rewards[agent] = 0.0
        must_begin = self.action == RESET
        while True:  # twice if a game ends; a loop, so that the turn is compiled only once
            self.play_on(index, must_begin)
            if must_begin or self.is_waiting():
                break
            self.pay()
            self.number += self.stride
            must_begin = True
        self.encode()

    def encode(self) -> None:
        self.rank_pieces()
        self.encode_moves()
        self.observe(self.machine.player)

    def play_on(self, index: int, must_begin: bool) -> None:
        """Takes the move of that index or begins a game, and goes on until an agent must choose."""
        machine = self.machine
        if must_begin:
            self.begin()
        elif index == NOBODY:  # the game was over before anyone could choose
            return
        while True:
            if must_begin:
                must_begin = False
            elif machine.awaiting == A_ROLL:
                machine.throw(self.die, self.dice, machine.rolls_made)
                machine.roll()
            else:
                machine.play(machine.choice(index))
            machine.advance()
            if machine.awaiting == OVER or machine.is_cut_short(self.max_rolls):
                return
            if machine.awaiting == A_MOVE and (machine.choices > 1 or not self.skips_forced):
                return
            index = 0

    def load(self, position: Machine) -> None:
        self.dice = stream(self.dice_key, self.number)
        self.machine.copy_from(position)
        self.machine.set_luck(stream(self.luck_key, self.number))

    def begin(self) -> None:
        self.load(self.start)
        self.opening.launch(self.machine, stream(self.opening_key, self.number))

    def is_waiting(self) -> bool:
        return self.machine.awaiting == A_MOVE and not self.machine.is_cut_short(self.max_rolls)

    def pay(self) -> None:
        self.terminated = self.machine.awaiting == OVER
        self.truncated = not self.terminated
        for seat in range(len(self.agents)):
            if self.agents[seat] != NOBODY:
                self.rewards[self.agents[seat]] = reward_of(self.machine, seat, self.by_place)

    def rank_pieces(self) -> None:
        pieces = self.machine.pieces
        for seat in range(len(self.agents)):
            for own in range(pieces):
                piece, rank = seat * pieces + own, 0
                for other in range(pieces):
                    rank += self.order(seat * pieces + other) - (other < own) < self.order(piece)
                self.ranks[piece] = rank

    def order(self, piece: int) -> int:
        if self.branching is None:
            return self.machine.steps[piece]
        return self.branching.order(self.machine.owners[piece], self.machine.steps[piece])

    def encode_moves(self) -> None:
        machine = self.machine
        self.player = self.agents[machine.player]
        for action in range(len(self.action_mask)):
            self.action_mask[action] = 0
        for index in range(machine.choices):
            self.actions[index] = self.action_of(machine.choice(index))
            self.action_mask[self.actions[index]] = self.is_waiting()
        if not self.is_waiting():
            machine.choices = 0

    def action_of(self, move: Candidate) -> int:
        machine, seats, pieces = self.machine, len(self.agents), self.machine.pieces
        owner = (machine.owners[move.piece] - machine.player) % seats
        index = 0
        while move.count and machine.waiting_count(index) != move.count + move.rest:
            index += 1
        if index >= self.counts:
            raise UsageError(TOO_MANY_COUNTS)
        if self.has_ways and move.way and form(move) != BARE:
            if self.arguments is None:
                raise UsageError(UNSEEN_OFFER)
            row = (owner * self.counts + index) * pieces + self.ranks[move.piece]
            row = row if move.count else 0
            return self.arguments.action_of(move, machine.player, row, self.action_mask)
        if not move.count:
            piece = 0 if move.piece == NOBODY else 1 + owner * pieces + self.ranks[move.piece]
            return self.walks + (move.way - 1) * (1 + seats * pieces) + piece
        index += (owner * self.ways + max(0, move.way - 1)) * self.counts
        action = (2 * index + move.backward) * pieces + self.ranks[move.piece]
        if self.branching is None:
            return action
        return action * self.branching.forks + self.branching.fork_of(machine, move)

    def observe(self, own: int) -> None:
        machine, seen, seats = self.machine, self.observation, len(self.agents)
        at = 0
        for offset in range(seats):
            at = self.observe_seat((own + offset) % seats, own, at)
        for index in range(self.counts_shown):
            seen[at + index] = machine.waiting_count(index)
        at += self.counts_shown
        for die in range(len(machine.dice)):
            seen[at + die] = machine.dice[die] if machine.rolls else 0
        at += len(machine.dice)
        seen[at], seen[at + 1] = machine.turn, machine.rolls
        seen[at + 2], seen[at + 3] = machine.repeats if machine.rolls else 0, machine.is_roll_owed()
        seen[at + 4] = 0 if machine.last == NOBODY else machine.steps[machine.last]
        if self.branching is not None and machine.last != NOBODY:
            seen[at + 4] = self.branching.place(machine, machine.last, own)
        at += 5
        for slot in self.other_slots:
            seen[at] = machine.read(slot)
            at += 1
        squares = len(self.squares) // seats
        for slot in self.square_slots:
            for index in range(squares):
                seen[at + index] = machine.read(slot + self.squares[own * squares + index])
            at += squares
        for offset in range(seats if self.has_score else 0):
            seat = (own + offset) % seats
            seen[at + offset] = 0 if machine.teams[seat] == NOBODY else machine.score_of(seat)
        at += seats * self.has_score
        if self.shows_question:
            seen[at] = machine.question
            seen[at + 1] = (machine.player - own) % seats if machine.question else 0
            at += 2
        for offset in range(seats if self.shows_streaks else 0):
            total, length = streak_of(machine, (own + offset) % seats)
            seen[at + 2 * offset], seen[at + 2 * offset + 1] = total, length
        if self.cards is not None:
            at += 2 * seats * self.shows_streaks
            self.cards.observe(machine, own, seen, at)  # type: ignore[arg-type]  # it has a deck

    def observe_seat(self, seat: int, own: int, at: int) -> int:
        machine, seen, pieces = self.machine, self.observation, self.machine.pieces
        team = machine.teams[seat]
        seen[at], seen[at + 1] = team != NOBODY, team == machine.teams[own]
        seen[at + 2], seen[at + 3] = seat == machine.roller, machine.places[seat]
        at += 4
        for piece in range(seat * pieces, (seat + 1) * pieces):
            if self.branching is None:
                seen[at + self.ranks[piece]] = machine.steps[piece]
            else:
                seen[at + self.ranks[piece]] = self.branching.progress(machine, piece)
                seen[at + pieces + self.ranks[piece]] = self.branching.place(machine, piece, own)
        at += pieces if self.branching is None else 2 * pieces
        for slot in self.player_slots:
            seen[at] = machine.read(slot + seat)
            at += 1
        for slot in self.piece_slots:
            for piece in range(seat * pieces, (seat + 1) * pieces):
                seen[at + self.ranks[piece]] = machine.read(slot + piece)
            at += pieces
        return at
