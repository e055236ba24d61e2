"""Finds the legal moves, by evaluating each piece with each waiting count."""

from dataclasses import dataclass, field
from typing import Final

from ludo_kit.core.bounds import LONGEST_WALK
from ludo_kit.core.candidate import BARE, NO_RULE, NO_WAY, PART, Candidate
from ludo_kit.core.mistakes import SMALLEST, RuleMistake
from ludo_kit.core.position import NOBODY
from ludo_kit.core.table import UNFORESEEN, Table
from ludo_kit.core.track import YARD


@dataclass(slots=True)
class Referee(Table):
    _candidates: list[Candidate] = field(default_factory=list)  # reused from roll to roll
    _order: list[int] = field(default_factory=list)  # of the candidates, the legal ones first
    _evaluated_in: list[int] = field(
        default_factory=list
    )  # by step: the latest round to start there
    _round: int = 0
    _offered: int = 0  # the ways that this piece and count are offered in, a bit each
    _arguments_due: int = 0  # how many more it is offered in, each with an argument
    _rest: int = 0  # of the count, while a part of it is evaluated
    _pieces_differ: Final[bool] = False  # whether rules can tell apart two own pieces on one step
    _last_is_distinct: Final[bool] = False  # whether they tell the piece moved last from its twin
    _offers: Final[bool] = False  # whether the offer phase is used, or a count can be negative
    _moves_a_count: Final[int] = 0  # the most that one count can give one player's pieces
    choices: int = 0

    def choice(self, index: int) -> Candidate:
        """One of the `choices` legal moves."""
        return self._candidates[self._order[index]]

    def _find_walks(self) -> None:
        """Evaluates the latest granted count, or else each of those that wait."""
        if self._granted or self._rolled == 1:
            count = self._grants[self._granted - 1] if self._granted else self._counts[0]
            if count:
                self._evaluate_count(count)
        else:
            self._evaluate_each_count()
        self.piece = NOBODY
        if self._preferring:
            allowed, self._preferring = self.choices, False
            self._keep_most_preferred(SMALLEST)
            self._tell_outranked(allowed)

    def _evaluate_pieces(self, count: int) -> None:
        """One piece on each step stands for all there, unless rules can tell them apart."""
        if len(self._order) < self.choices + self._moves_a_count:
            self._make_room(self._moves_a_count)
        steps, home, evaluated_in = self.steps, self.home, self._evaluated_in
        this_round = evaluated_in[home] = self._round = self._round + 1
        piece = self.player * self.pieces
        end = piece + self.pieces
        while piece < end:
            origin = steps[piece]
            if evaluated_in[origin] != this_round or (
                self._pieces_differ and origin != home and not self._has_twin(piece)
            ):
                evaluated_in[origin], self.piece = this_round, piece
                self._evaluate(origin, count, False, NO_WAY)
                if self._offers:
                    self._evaluate_offers(origin, count)
            elif self._pieces_differ and origin != home:
                self._evaluate_twin(piece, count)
            piece += 1

    def _evaluate_offers(self, origin: int, count: int) -> None:
        if self._backward_by and origin != YARD and count > 0:
            self._evaluate(origin, count, True, NO_WAY)
        self._backward_by = 0
        if self._offered:
            self._evaluate_ways(origin, count)
        if self._arguments_due:
            self._evaluate_arguments(origin, count)

    def _evaluate(self, origin: int, count: int, backward: bool, way: int) -> None:
        """Takes one candidate through the five phases, and keeps it unless it is forbidden."""
        move = self._candidates[self._order[self.choices]]
        move.piece = self.piece
        move.origin = move.target = origin
        move.count = move._distance = count
        move.backward, move.way = backward, way
        move.overshoot = move.captures = move._met = move._preference = 0
        move._lapped_by = move._aimed_by = move._bounced_by = move._forbidden_by = 0
        if self._offers:
            self._open_offer(move)
        self.on_aim(move)
        end = move._walk_end = origin + move._distance
        if (YARD <= origin < end <= self.home and not move._lapped_by) or self._walk(move):
            move.target = self._track.jumps[move._walk_end]
            self.on_arrive(move)
            square = self._track.routes[self._route + move.target]
            if self.crowds[square]:
                self._meet(move, square)
            self.on_check(move)
        if move._forbidden_by:
            self._tell_forbidden(move)
        else:
            self.choices += 1

    def _arrive(self, move: Candidate) -> None:
        """The phases after a walk. `_evaluate` has them written out, to spare every roll a call."""
        self.on_arrive(move)
        square = self._track.routes[self._route + move.target]
        if self.crowds[square]:
            self._meet(move, square)
        self.on_check(move)

    def _open_offer(self, move: Candidate) -> None:
        move.rest, move._form = self._rest, PART if self._rest else BARE
        if move.backward:
            move._distance, move._aimed_by = -move.count, self._backward_by
        else:
            move.backward = move.count < 0
            if move.way == NO_WAY:
                self.on_offer(move)

    def _walk(self, move: Candidate) -> bool:
        """Finds the end of a walk that laps, overshoots or goes back. False if it has none."""
        end = self._track.step_after(self.player, move.origin, move._distance, move._lapped_by > 0)
        if end <= self.home:
            move._bounced_by = 0
        elif move._bounced_by:
            end = self._turn_round(move)
        if move._distance == 0 or end < self._track.lowest or move._distance < move.origin == YARD:
            move._forbidden_by = move._bounced_by or move._aimed_by or NO_RULE
            return False
        move.overshoot = max(0, end - self.home)
        move._distance -= move.overshoot
        move._walk_end = end - move.overshoot
        if abs(move._distance) > LONGEST_WALK:
            self._rule = move._aimed_by or move._lapped_by or move._bounced_by
            raise RuleMistake("a walk of over 10,000 steps")
        return True

    def _meet(self, move: Candidate, square: int) -> None:
        first = self.player * self.pieces
        unseen = self.crowds[square]
        for piece in range(first, first + self.pieces):
            unseen -= self.squares[piece] == square
        piece = NOBODY
        while unseen:
            piece += 1
            while self.squares[piece] != square:
                piece += 1
            unseen -= self.owners[piece] != self.player
            if self.is_rival(self.owners[piece]):
                move._rivals[move._met] = piece
                move._spared_by[move._met] = 0
                self.on_meet(move, piece)
                move.captures += not move._spared_by[move._met]
                move._met += 1

    def _keep_most_preferred(self, at_least: int) -> None:
        """Those left out stay behind the legal ones, so that they can be told."""
        allowed, highest = self.choices, at_least
        for index in range(allowed):
            highest = max(highest, self.choice(index)._preference)
        self.choices = 0
        for index in range(allowed):
            if self.choice(index)._preference == highest:
                self._keep(index)

    def _keep(self, index: int) -> None:
        """Makes a candidate that stands behind the legal moves the next of them."""
        kept, order = self.choices, self._order
        order[kept], order[index] = order[index], order[kept]
        self.choices += 1

    def _has_twin(self, piece: int) -> bool:
        """Whether an earlier piece is just like this one, and so stands for both."""
        for other in range(self.owners[piece] * self.pieces, piece):
            if self._are_alike(other, piece):
                return True
        return False

    def _are_alike(self, one: int, other: int) -> bool:
        if self.steps[one] != self.steps[other] or self.owners[one] != self.owners[other]:
            return False
        for slot in range(self._first_piece_slot, len(self._memory), len(self.steps)):
            if self._memory[slot + one] != self._memory[slot + other]:
                return False
        return not (self._last_is_distinct and (self.last == one or self.last == other))

    # Features override these.

    _evaluate_count = _evaluate_pieces

    def _evaluate_each_count(self) -> None: ...
    def _evaluate_ways(self, origin: int, count: int) -> None: ...
    def _evaluate_arguments(self, origin: int, count: int) -> None: ...
    def _evaluate_twin(self, piece: int, count: int) -> None: ...
    def _make_room(self, moves: int) -> None: ...

    def _turn_round(self, move: Candidate) -> int:
        self._rule = move._bounced_by
        raise RuleMistake(UNFORESEEN)

    # A ruleset overrides the hooks.

    def on_offer(self, move: Candidate) -> None: ...
    def on_aim(self, move: Candidate) -> None: ...
    def on_arrive(self, move: Candidate) -> None: ...
    def on_meet(self, move: Candidate, victim: int) -> None: ...
    def on_check(self, move: Candidate) -> None: ...

    def _tell_forbidden(self, move: Candidate) -> None: ...
    def _tell_outranked(self, allowed: int) -> None: ...
