"""Finds the legal moves, by weighing each piece with each waiting count."""

from dataclasses import dataclass, field

from ludo_kit.core.candidate import Candidate
from ludo_kit.core.fouls import LARGEST, Foul
from ludo_kit.core.position import NOBODY
from ludo_kit.core.table import Table
from ludo_kit.core.track import YARD

LONGEST_WALK = 10_000


@dataclass(slots=True)
class Referee(Table):
    _candidates: list[Candidate] = field(default_factory=list)  # reused from roll to roll
    _legal: list[int] = field(default_factory=list)  # the first `choices` index the candidates
    _last_is_distinct: bool = False  # whether some rule tells the piece moved last from its twin
    choices: int = 0

    def choice(self, index: int) -> Candidate:
        """One of the `choices` legal moves."""
        return self._candidates[self._legal[index]]

    def _find_moves(self) -> bool:
        """Settles the legal moves, dropping the counts that give none."""
        while self._granted or self._rolled:
            self._keep_most_preferred(self._weigh_all())
            self.piece = NOBODY
            if self.choices:
                return True
            if self._granted:
                self._granted -= 1
            else:
                self._rolled = 0
        return False

    def _weigh_all(self) -> int:
        """Fills the candidates with the moves that no rule forbids, and says how many."""
        allowed = 0
        first = self.player * self.pieces
        for index in range(1 if self._granted else self._rolled):
            count = self._grants[self._granted - 1] if self._granted else self._counts[index]
            if count == 0 or (index and self._repeats_a_count(index)):
                continue
            for piece in range(first, first + self.pieces):
                if self.steps[piece] != self.home and not self._has_twin(first, piece):
                    allowed = self._weigh_piece(piece, count, allowed)
        return allowed

    def _weigh_piece(self, piece: int, count: int, allowed: int) -> int:
        self.piece = piece
        self._backward_by = 0
        backward = False
        while True:
            move = self._candidates[allowed]
            move.piece, move.count, move.origin = piece, count, self.steps[piece]
            move.backward = backward
            self._weigh(move)
            if move._forbidden_by:
                self._tell_forbidden(move)
            else:
                allowed += 1
            if backward or not self._backward_by or move.origin == YARD:
                return allowed
            backward = True

    def _weigh(self, move: Candidate) -> None:
        move.target = move._walk_end = move.origin
        move.overshoot = move.captures = move._met = move._preference = move._forbidden_by = 0
        move._distance = -move.count if move.backward else move.count
        move._aimed_by = self._backward_by
        move._laps = False
        if not move.backward:
            self.on_offer(move)
        self.on_aim(move)
        if not self._walk(move):
            move._forbidden_by = move._aimed_by
            return
        self.on_arrive(move)
        square = self._track.square(self.player, move.target)
        if self.crowds[square]:
            self._meet(move, square)
        self.on_check(move)

    def _walk(self, move: Candidate) -> bool:
        """Sets the target, unless the walk leads nowhere."""
        track = self._track
        end = track.step_after(self.player, move.origin, move._distance, move._laps)
        if move._distance <= 0 and (not move._distance or not move.origin or end < track.lowest):
            return False
        if end > self.home:
            move.overshoot = end - self.home
            move._distance -= move.overshoot
            end = self.home
        if abs(move._distance) > LONGEST_WALK:
            self._rule = move._aimed_by or self._prolonged_by
            raise Foul("a walk of over 10,000 steps")
        move._walk_end = end
        move.target = track.jumps[end - track.lowest]
        return True

    def _meet(self, move: Candidate, square: int) -> None:
        for piece in range(len(self.squares)):
            if self.squares[piece] == square and self.is_rival(self.owners[piece]):
                move._rivals[move._met] = piece
                move._spared_by[move._met] = 0
                self.on_meet(move, piece)
                move.captures += not move._spared_by[move._met]
                move._met += 1

    def _keep_most_preferred(self, allowed: int) -> None:
        highest = -LARGEST - 1
        self.choices = 0
        for index in range(allowed):
            preference = self._candidates[index]._preference
            if preference > highest:
                highest = preference
                self.choices = 0
            if preference == highest:
                self._legal[self.choices] = index
                self.choices += 1
        if self.choices < allowed:
            self._tell_outranked(allowed)

    def _repeats_a_count(self, index: int) -> bool:
        earlier = 0
        while self._counts[earlier] != self._counts[index]:
            earlier += 1
        return earlier < index

    def _has_twin(self, first: int, piece: int) -> bool:
        """Whether an earlier piece is just like this one, and so stands for both."""
        for other in range(first, piece):
            if self.steps[other] == self.steps[piece] and self._are_alike(other, piece):
                return True
        return False

    def _are_alike(self, one: int, other: int) -> bool:
        for slot in range(self._first_piece_slot, len(self._memory), len(self.steps)):
            if self._memory[slot + one] != self._memory[slot + other]:
                return False
        return not (self._last_is_distinct and (self.last == one or self.last == other))

    # A ruleset overrides the hooks.

    def on_offer(self, move: Candidate) -> None: ...
    def on_aim(self, move: Candidate) -> None: ...
    def on_arrive(self, move: Candidate) -> None: ...
    def on_meet(self, move: Candidate, victim: int) -> None: ...
    def on_check(self, move: Candidate) -> None: ...

    def _tell_forbidden(self, move: Candidate) -> None: ...
    def _tell_outranked(self, allowed: int) -> None: ...
