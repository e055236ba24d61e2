"""Ways with an argument: a leap `to` a square, and a walk `by` a part of the count."""

from ludo_kit.core.candidate import LEAP, PART, Candidate
from ludo_kit.core.features.choices import Choices
from ludo_kit.core.track import YARD

OFFER_FIELDS = 4  # of each offer in `_arguments`: its way, its form, its argument, and its rule


class LeapsAndParts(Choices):
    """The offers wait in `_arguments` until the plain walk has been evaluated."""

    __slots__ = ()

    def _queue_argument(self, way: int, form: int, argument: int) -> None:
        offers, end = self._arguments, OFFER_FIELDS * self._arguments_due
        self._spend_work(self._arguments_due)
        for at in range(0, end, OFFER_FIELDS):
            if offers[at] == way and offers[at + 1] == form and offers[at + 2] == argument:
                return
        self._check_room(self._arguments_due)
        offers[end], offers[end + 1] = way, form
        offers[end + 2], offers[end + 3] = argument, self._rule
        self._arguments_due += 1

    def _evaluate_arguments(self, origin: int, count: int) -> None:
        offers, first = self._arguments, self.choices
        for at in range(0, OFFER_FIELDS * self._arguments_due, OFFER_FIELDS):
            way, argument, self._rule = offers[at], offers[at + 2], offers[at + 3]
            self._check_room(self.choices)
            self._make_room(self._moves_a_count + 1)
            if offers[at + 1] == PART and 0 < argument < count:
                self._rest = count - argument
                self._evaluate(origin, argument, False, way)
                self._rest = 0
            elif offers[at + 1] == LEAP and argument != self.square(origin):
                self._evaluate_leap(count, way, argument, first)
        self._arguments_due = 0

    def _evaluate_leap(self, count: int, way: int, square: int, first: int) -> None:
        step = self.step_on(square, self.player)
        if step == YARD:
            return
        move = self.choice(self.choices)
        move.piece, move.count, move.way, move.backward = self.piece, count, way, False
        move.origin = move._walk_end = self.steps[self.piece]
        move._form, move.square, move.target = LEAP, square, self._track.jumps[step]
        move.overshoot = move.captures = move.rest = move._distance = move._met = 0
        move._lapped_by = move._aimed_by = move._bounced_by = move._forbidden_by = 0
        move._preference = move._walk = 0
        self._arrive(move)
        if move._forbidden_by:
            self._tell_forbidden(move)
        elif not self._is_repeated(move, first):
            self.choices += 1

    def _is_repeated(self, leap: Candidate, first: int) -> bool:
        """Jumps can bring leaps to several squares to one target."""
        for index in range(first, self.choices):
            other = self.choice(index)
            if other.way == leap.way and other.target == leap.target and other._form == LEAP:
                return True
        return False
