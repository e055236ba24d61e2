"""Boards with branches, where a piece has several walks for one count. Each is evaluated."""

from dataclasses import dataclass
from typing import Final

from ludo_kit.core.bounds import MOST_WALKS
from ludo_kit.core.candidate import NO_RULE, Candidate, copy_numbers
from ludo_kit.core.machine import Machine
from ludo_kit.core.mistakes import RuleMistake
from ludo_kit.core.phases import AIM
from ludo_kit.core.position import Position

FORWARD, BACKWARD, LAPPING = MANNERS = range(3)
HAS_LAPPED = 1 << 60  # among the bits of the branches


@dataclass(frozen=True, slots=True)
class Paths:
    """Every walk of up to `longest` steps. Each is a shorter walk and one step more.

    They are numbered by count, then manner, then origin; and those with fewer branches come first.
    """

    longest: Final[int]
    widest: Final[int]  # the most walks that one piece has for one count
    firsts: list[int]  # by count, manner and origin: the first of its walks
    ends: list[int]  # by walk: its last step
    lengths: list[int]  # by walk: less than the count, if it comes home early
    before: list[int]  # by walk: the walk that is one step shorter
    branches: list[int]  # by walk: a bit for each branch that it uses


class Branches(Machine):
    """`_paths` has the walks."""

    __slots__ = ()

    def uses(self, move: Candidate, branch: int) -> bool:
        paths: Paths = self._paths
        return paths.branches[move._walk] & branch != 0

    def count_pieces(self, player: int, low: int, high: int) -> int:
        found = 0
        for piece in range(player * self.pieces, (player + 1) * self.pieces):
            found += low <= self._progress_of(piece) <= high
        return found

    _count_in_play = count_pieces

    def path_step(self, move: Candidate, index: int) -> int:
        if index >= abs(move._distance):
            return move.target
        paths: Paths = self._paths
        walk = move._walk
        behind = paths.lengths[walk] - 1 - index
        if behind < 0:  # on the way back from a bounce
            return self._track.step_after(self.player, self.home, behind, False)
        for _ in range(behind):
            walk = paths.before[walk]
        return paths.ends[walk]

    def lap(self, move: Candidate) -> None:
        """A piece on a branch may come back to the ring within its walk."""
        self._expect(AIM)
        is_in_lane = self._track.ring_ends[self.player] < move.origin <= self.home
        if self._track.ring and not is_in_lane:
            move._lapped_by = self._rule

    def _put(self, piece: int, step: int) -> None:
        owner = self.owners[piece]
        counts_as, start = self._track.progress, self._track.starts[owner]
        others = self.progress[owner] - counts_as[start + self.steps[piece]]
        Position._put(self, piece, step)
        self.progress[owner] = others + counts_as[start + step]

    def _evaluate(self, origin: int, count: int, backward: bool, way: int) -> None:
        """Aims once, and takes each walk through the phases that follow."""
        paths: Paths = self._paths
        first = self.choices
        move = self._aim(origin, count, backward, way)
        distance, lapped_by, bounced_by = move._distance, move._lapped_by, move._bounced_by
        at = self._walks_at(move)
        if not distance or paths.firsts[at] == paths.firsts[at + 1]:
            move._forbidden_by = move._aimed_by or NO_RULE
            self._tell_forbidden(move)
            return
        for walk in range(paths.firsts[at], paths.firsts[at + 1]):
            if move._walk:  # it has been evaluated, and may have been kept
                copy_numbers(move, self.choice(self.choices))
                move = self.choice(self.choices)
            move._walk, move._distance, move._bounced_by = walk, distance, bounced_by
            move._lapped_by = lapped_by if paths.branches[walk] & HAS_LAPPED else 0
            move.captures = move._met = move._preference = move._forbidden_by = 0
            if self._follow(move):
                move.target = self._track.jumps[move._walk_end]
                self._arrive(move)
            if move._forbidden_by:
                self._tell_forbidden(move)
            else:
                self._merge(move, first)

    def _aim(self, origin: int, count: int, backward: bool, way: int) -> Candidate:
        move = self.choice(self.choices)
        move.piece, move.backward, move.way = self.piece, backward, way
        move.origin = move.target = origin
        move.count = move._distance = count
        move.overshoot = move.captures = move._met = move._preference = move._walk = 0
        move._lapped_by = move._aimed_by = move._bounced_by = move._forbidden_by = 0
        if self._offers:
            self._open_offer(move)
        self.on_aim(move)
        return move

    def _walks_at(self, move: Candidate) -> int:
        """Where in `firsts` the walks of an aimed move are."""
        paths: Paths = self._paths
        length = max(1, abs(move._distance))
        if length > paths.longest:
            self._rule = move._aimed_by or self._prolonged_by
            raise RuleMistake("a walk that is too long for a board with so many branches")
        manner = BACKWARD if move._distance < 0 else LAPPING if move._lapped_by else FORWARD
        row = (length - 1) * (LAPPING + 1) + manner
        at = row * len(self._track.routes) + self._route + move.origin
        if paths.firsts[at + 1] - paths.firsts[at] > MOST_WALKS:
            self._rule = move._aimed_by
            raise RuleMistake("over 64 walks for one piece and one count")
        return at

    def _follow(self, move: Candidate) -> bool:
        """Finds where the move's walk ends. False if it bounces off the route."""
        paths: Paths = self._paths
        left = abs(move._distance) - paths.lengths[move._walk]
        move._walk_end, move.overshoot = paths.ends[move._walk], 0
        if left and move._bounced_by:
            move._walk_end = self._track.step_after(self.player, self.home, -left, False)
            if move._walk_end < self._track.lowest:
                move._forbidden_by = move._bounced_by
        else:
            move.overshoot, move._bounced_by = left, 0
            move._distance -= left if move._distance > 0 else -left
        return not move._forbidden_by

    def _merge(self, move: Candidate, first: int) -> None:
        """Of the walks to one target, the first stands for all, unless a later is preferred."""
        for index in range(first, self.choices):
            if self.choice(index).target == move.target:
                if move._preference > self.choice(index)._preference:
                    order, last = self._order, self.choices
                    order[index], order[last] = order[last], order[index]
                return
        self.choices += 1
