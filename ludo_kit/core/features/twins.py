"""Pieces on one step that a rule may tell apart, say by which came later.

Each is evaluated, and its move is kept unless it is just like one that is legal already.
"""

from ludo_kit.core.candidate import NO_WAY, Candidate
from ludo_kit.core.machine import Machine


class Twins(Machine):
    """`_twins_are_assumed` if only a plugin's word, or code that cannot be read, calls for it."""

    __slots__ = ()

    def _evaluate_twin(self, piece: int, count: int) -> None:
        if self._is_format_1 and self._twins_are_assumed:
            return
        earlier, self.piece = self.choices, piece
        self._evaluate(self.steps[piece], count, False, NO_WAY)
        if self._offers:
            self._evaluate_offers(self.steps[piece], count)
        evaluated, self.choices = self.choices, earlier
        for index in range(earlier, evaluated):
            if not self._is_among(self.choice(index), earlier):
                self._keep(index)

    def _is_among(self, move: Candidate, moves: int) -> bool:
        for index in range(moves):
            other = self.choice(index)
            if self._are_alike(move.piece, other.piece) and _do_the_same(move, other):
                return True
        return False


def _do_the_same(one: Candidate, other: Candidate) -> bool:
    if one.count != other.count or one.backward != other.backward or one.way != other.way:
        return False
    if one.target != other.target or one._distance != other._distance or one.rest != other.rest:
        return False
    for index in range(one._met):
        if _fate(one, index) != _fate(other, index):
            return False
    return one._preference == other._preference and one._walk == other._walk


def _fate(move: Candidate, index: int) -> int:
    """Whether a rival is captured, spared or swapped."""
    return min(1, max(-1, move._spared_by[index]))
