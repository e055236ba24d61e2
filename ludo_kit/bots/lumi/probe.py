"""Asks the engine what its rules do, by trying moves on an all but empty board."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from math import fsum, prod
from typing import NamedTuple

from ludo_kit.bots.cards import turn_up
from ludo_kit.bots.lumi.tree import even_lucks
from ludo_kit.core import chance
from ludo_kit.core.bounds import MOST_WORK
from ludo_kit.core.candidate import Candidate, has_path, victims
from ludo_kit.core.machine import A_ROLL, OVER, Machine
from ludo_kit.core.mistakes import RuleMistake
from ludo_kit.core.position import NOBODY, NOWHERE, PIECE_SCOPE, PLAYER_SCOPE, SQUARE_SCOPE
from ludo_kit.core.track import YARD
from ludo_kit.ruleset.compile.program import Program

_MOST_ROLLS = 216
_MOST_COUNTS, _MOST_CARDS = 12, 24
_MOST_FLAGS = 8  # that are tried one by one
_MOST_WORK = 2 * MOST_WORK  # in the whole study
# With any of these, a choice may place a marker or spend a token.
_CHOICE_METHODS = "ask", "offer", "_offer_with", "offer_with_square", "offer_with_number"
_TRIAL_ACTIONS = 300
_MOST_MARKERS = 4
_MOST_LEAPS = 2

Placing = Iterable[tuple[int, int]]  # pieces, with their steps


class Count(NamedTuple):
    value: int
    share: float  # of all the counts that rolls give
    dice: tuple[int, ...]  # a roll that gives it; with a deck, the card


class Outcome(NamedTuple):
    """What happens when a lone piece plays one count."""

    landing: int  # where it could capture
    end: int  # where it is left, once every rule has run
    rolls_again: bool


@dataclass(slots=True)
class _WithoutObligations(Machine):
    def prefer(self, move: Candidate, weight: int) -> None:
        """Does nothing: a move that only yields to others is one that its piece can make."""

    def require_most(self) -> None: ...
    def require_highest(self) -> None: ...
    def require_all(self) -> None: ...
    def bank(self) -> None: ...
    def ask(self, question: int, player: int = NOBODY) -> None: ...


@dataclass(slots=True)
class _WithFewOffers(_WithoutObligations):
    """The study plays only the first walk of a count, and a hundred offers would slow each try."""

    def offer_leap(self, way: int, square: int) -> None:
        if self._arguments_due < _MOST_LEAPS:
            _WithoutObligations.offer_leap(self, way, square)

    def offer_part(self, way: int, count: int) -> None: ...
    def offer_with_square(self, way: int, square: int) -> None: ...
    def offer_with_number(self, way: int, number: int) -> None: ...


class Probe:
    """Tries moves out. A rule may fail where no game ever goes, which counts as no move."""

    def __init__(self, program: Program, teams: Sequence[int]) -> None:
        self.program, self.work = program, 0
        self.empty = program.new_machine(_WithFewOffers, teams)
        self.machine = program.new_machine(_WithFewOffers, teams)
        self.after = program.new_machine(_WithFewOffers, teams)
        self.seats = [seat for seat, team in enumerate(teams) if team != NOBODY]
        variables = program.memory.variables.values()
        self._take_over_start()
        if program.has_hands:  # once, or else every try would deal
            with suppress(Exception):
                self.empty.begin_turn(self.seats[0])
                Machine.advance(self.empty)
        has_choices = program.seen_needs.uses(*_CHOICE_METHODS)
        self.markers = self._clear_markers() if has_choices else []
        slots = [variable.slot for variable in variables if variable.scope == PLAYER_SCOPE]
        self.tokens = self._find_tokens(slots) if has_choices and slots else {}
        # A player's variables: penalties cost it its turn, and flags may change its moves.
        self.penalties = [slot for slot in slots if self._costs_the_turn(slot)]
        self.flags = [slot for slot in slots if slot not in self.penalties]
        self._all_flags = self.flags  # a win may need any of them
        self.counts, self.counts_per_roll = self._find_counts()
        self.piece_slots = [it.slot for it in variables if it.scope == PIECE_SCOPE]
        # Where a piece in the yard must move first, a player's other pieces wait at home.
        self.parking_step = YARD
        if not self._can_walk():
            self.parking_step = program.track.home
        self.flags = self._flags_that_change_walks()

    def walk(
        self, seat: int, step: int, count: Count, flags: Sequence[int], marked: Sequence[int] = ()
    ) -> list[Outcome]:
        """Plays a count with a lone piece, once for each target that branches give it.

        The player's variables in `flags` are 1, and so are the places in memory in `marked`.
        """
        piece, outcomes = seat * self.machine.pieces, []
        with suppress(Exception):
            flags = [*(slot + seat for slot in flags), *marked]
            moves = self._moves(seat, [*self._parked(seat), (piece, step)], count, flags)
            first, *others = (move for move in moves if move.backward == (count.value < 0))
            for move in first, *(it for it in others if has_path(it) and it.way == first.way):
                outcomes.append(self._outcome(move))
        return outcomes

    def _outcome(self, move: Candidate) -> Outcome:
        after = self.after
        self.work += after.work_done()
        after.copy_from(self.machine)
        after.play(move)
        end = after.steps[move.piece]
        Machine.advance(after)
        is_same_turn = after.turn == self.machine.turn
        return Outcome(move.target, end, is_same_turn and after.awaiting == A_ROLL)

    def captures(self, seat: int, step: int, count: Count, rivals: Placing) -> bool:
        # A second piece keeps it company, since some rules treat a lone piece apart.
        first = seat * self.machine.pieces
        own = [(piece, step) for piece in range(first, first + min(2, self.machine.pieces))]
        with suppress(Exception):
            placing = [*self._parked(seat), *own, *rivals]
            return any(move.captures for move in self._moves(seat, placing, count))
        return False

    def takes(
        self, seat: int, step: int, count: Count, victim: tuple[int, int], flags: Sequence[int]
    ) -> bool:
        """Whether the capture comes about, once it is played."""
        placing = [*self._parked(seat), (seat * self.machine.pieces, step), victim]
        with suppress(Exception):
            moves = self._moves(seat, placing, count, flags)
            self.machine.play(next(move for move in moves if move.captures))
            return self.machine.captures_made > 0
        return False

    def wins(self, seat: int, step: int, count: Count, others: Sequence[int] = ()) -> bool:
        """Whether that move wins, with the player's other pieces on those steps or in the yard."""
        placing = enumerate([step, *others], seat * self.machine.pieces)
        with suppress(Exception):
            flags = [slot + seat for slot in self._all_flags]
            self.machine.play(next(self._moves(seat, placing, count, flags)))
            Machine.advance(self.machine)
            return self.machine.places[seat] == 1
        return False

    def score_on(self, seat: int, step: int) -> int:
        """The player's score if all its pieces stand on that step."""
        pieces = range(seat * self.machine.pieces, (seat + 1) * self.machine.pieces)
        with suppress(Exception):
            return self._begin(seat, [(piece, step) for piece in pieces], ()).score_of(seat)
        return 0

    def roll(self, machine: Machine, dice: tuple[int, ...]) -> None:
        """Rolls, or turns up a card from no pile. `Machine.advance` then offers no hand."""
        if self.program.deck:
            turn_up(machine, *dice)
            Machine.roll(machine)
        else:
            machine.dice[:] = dice
            machine.roll()

    def _take_over_start(self) -> None:
        """Keeps the variables that the phase `start` sets, and leaves the board empty."""
        with suppress(Exception):
            self.machine.begin_game(self.seats[0], True, False)
            for slot in range(len(self.program.memory.starts)):
                self.empty.write(slot, self.machine.read(slot))

    def _clear_markers(self) -> list[int]:
        """Takes the markers off the board: the variables that are 0 on most squares."""
        squares = range(len(self.program.track.tags))
        markers: list[int] = []
        for variable in self.program.memory.variables.values():
            if variable.scope == SQUARE_SCOPE and len(markers) < _MOST_MARKERS:
                marked = [at for at in squares if self.empty.read(variable.slot + at)]
                if 2 * len(marked) < len(squares):
                    markers.append(variable.slot)
                    for square in marked:
                        self.empty.write(variable.slot + square, 0)
        return markers

    def _find_tokens(self, slots: Sequence[int]) -> dict[int, int]:
        """The player's variables that a choice lowers in some random play, each with how far."""
        tokens: dict[int, int] = {}
        machine, work = self.program.new_machine(Machine, self.machine.teams), 0
        with suppress(Exception):
            machine.begin_game(self.seats[0], True, False)
            for action in range(_TRIAL_ACTIONS):
                machine.advance()
                work += machine.work_done()
                if machine.awaiting == OVER or work > _MOST_WORK:
                    break
                if machine.awaiting == A_ROLL:
                    machine.throw(self.program.die, 0, action)
                    machine.roll()
                    continue
                move, seat = machine.choice(chance.draw(1, action, machine.choices)), machine.player
                before = {} if move.count else {slot: machine.read(slot + seat) for slot in slots}
                machine.play(move)
                for slot, held in before.items():
                    if 0 <= (left := machine.read(slot + seat)) < held:
                        tokens.setdefault(slot, held - left)
        return tokens

    def _can_walk(self) -> bool:
        return any(self._all_walks(self.flags, 1))

    def _flags_that_change_walks(self) -> list[int]:
        """The player's variables that change a walk, unlike a count of tokens, say."""
        if not 0 < len(self.flags) <= _MOST_FLAGS:
            return self.flags
        plain = list(self._all_walks((), YARD))
        if list(self._all_walks(self.flags, YARD)) == plain:
            return []
        alone = [slot for slot in self.flags if list(self._all_walks([slot], YARD)) != plain]
        return alone or self.flags

    def _all_walks(self, flags: Sequence[int], first: int) -> Iterator[list[Outcome]]:
        for step, count in product(range(first, self.machine.home), self.counts):
            yield self.walk(self.seats[0], step, count, flags)

    def _parked(self, seat: int) -> Placing:
        pieces = range(seat * self.machine.pieces, (seat + 1) * self.machine.pieces)
        return [(piece, self.parking_step) for piece in pieces if self.parking_step != YARD]

    def _moves(
        self, seat: int, placing: Placing, count: Count, flags: Sequence[int] = ()
    ) -> Iterator[Candidate]:
        machine = self._begin(seat, placing, flags)
        self.roll(machine, count.dice)
        Machine.advance(machine)
        for move in map(machine.choice, range(machine.choices)):
            if move.piece == seat * machine.pieces and move.count == count.value:
                yield move

    def _begin(self, seat: int, placing: Placing, flags: Sequence[int]) -> Machine:
        """Begins a turn from that placing, with the places in memory that `flags` names at 1."""
        machine = self.machine
        self.work += machine.work_done()
        machine.copy_from(self.empty)
        if self.work > _MOST_WORK:
            raise RuleMistake("these rules are too much work to study")
        for piece, step in placing:
            machine.place(piece, step)
        for slot in flags:
            machine.write(slot, 1)
        machine.begin_turn(seat)
        return machine

    def _costs_the_turn(self, slot: int) -> bool:
        with suppress(Exception):
            seat = self.seats[0]
            ended = [self._begin(seat, (), flags).is_turn_ended() for flags in ((), (slot + seat,))]
            return bool(ended[1] and not ended[0])
        return False

    def _find_counts(self) -> tuple[list[Count], float]:
        """The likeliest counts, and how many a roll gives on average. Each card has its own."""
        chances: defaultdict[tuple[int, int], float] = defaultdict(float)
        examples: dict[tuple[int, int], tuple[int, ...]] = {}
        seat, most = self.seats[0], _MOST_CARDS if self.program.deck else _MOST_COUNTS
        for dice, likelihood in self.rolls():
            with suppress(Exception):
                machine = self._begin(seat, [(seat * self.machine.pieces, YARD)], ())
                self.roll(machine, dice)
                for count in machine.rolled_counts():
                    chances[count, machine.card] += likelihood
                    examples.setdefault((count, machine.card), dice)
        likeliest = sorted(chances, key=lambda key: (-chances[key], key))
        kept = likeliest[:: -(-len(likeliest) // most) or 1]
        total = fsum(chances[key] for key in kept)
        counts = [Count(key[0], chances[key] / total, examples[key]) for key in kept]
        return counts, fsum(chances.values())

    def rolls(self) -> Iterator[tuple[tuple[int, ...], float]]:
        """Every roll with its chance; or, if there are too many, a fixed sample."""
        die, count = self.program.die, self.program.dice
        if deck := self.program.deck:
            for card in range(1, deck.kinds + 1):
                yield (card,), deck.copies[card] / deck.copies[0]
            return
        if len(die.faces) ** count <= _MOST_ROLLS:
            for roll in product(zip(die.faces, die.weights, strict=True), repeat=count):
                faces, weights = zip(*roll, strict=True)
                yield faces, prod(weights) / die.total_weight**count
            return
        dice = [0] * count
        for number in range(_MOST_ROLLS):
            die.throw_all(dice, chance.key(0, "probe"), number)
            yield tuple(dice), 1 / _MOST_ROLLS


def is_in_reach(probe: Probe, position: Machine, piece: int) -> bool:
    """Whether some rival, if it were to roll there, could capture the piece with one count."""
    if position.squares[piece] == NOWHERE:
        return False
    teams, memory = position.teams, probe.program.memory
    before, after = (probe.program.new_machine(_WithoutObligations, teams) for _ in range(2))
    rivals = [seat for seat in probe.seats if teams[seat] != teams[position.owners[piece]]]
    for rival, count in product(filter(position.takes_turns, rivals), probe.counts):
        with suppress(Exception):
            before.copy_from(probe.empty)
            for other, step in enumerate(position.steps):
                before.place(other, step)
            for slot in range(memory.turn_slots, len(memory.starts)):
                before.write(slot, position.read(slot))
            before.begin_turn(rival)
            probe.roll(before, count.dice)
            Machine.advance(before)
            for move in map(before.choice, range(before.choices)):
                if before.roller == rival and _takes(before, move, after, piece):
                    return True
    return False


def _takes(before: Machine, move: Candidate, after: Machine, piece: int) -> bool:
    """Whether a move captures that piece. Rules may spare it, or capture it from afar."""
    for luck in even_lucks() if piece in victims(move) else [0]:
        after.copy_from(before)
        after.set_luck(luck - before.draws_made())
        after.play(move)
        if after.captures_made > before.captures_made and after.steps[piece] != before.steps[piece]:
            return True
    return False
