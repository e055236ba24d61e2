"""Ways of making a walk, and choices, which walk nothing and spend no count."""

from ludo_kit.core.bounds import MOST_OFFERS
from ludo_kit.core.candidate import (
    BARE,
    PART,
    PASSING,
    WITH_CARD,
    WITH_NUMBER,
    WITH_SQUARE,
    Candidate,
)
from ludo_kit.core.machine import Machine
from ludo_kit.core.mistakes import RuleMistake
from ludo_kit.core.phases import OFFER
from ludo_kit.core.position import NOBODY
from ludo_kit.core.table import UNFORESEEN
from ludo_kit.core.track import OFF_ROUTE, YARD


class Choices(Machine):
    """`_ways` is one more than the highest way's number."""

    __slots__ = ()

    def _offer(self, way: int, piece: int) -> None:
        self._check_way(way)
        if not NOBODY <= piece < len(self.steps):
            raise RuleMistake("an offer with a piece that is not there")
        if self._phase == OFFER:
            self._offered |= 1 << way
        elif piece == NOBODY or self.teams[self.owners[piece]] != NOBODY:
            self._prolonged_by = self._rule
            if not self._is_offered(way, piece):
                self._add_choice(way, piece)

    def _offer_argument(self, way: int, form: int, argument: int) -> None:
        self._check_way(way)
        if form == WITH_CARD:
            if not self._is_card(argument):
                return
        elif form != WITH_NUMBER and form != PART:
            if argument <= OFF_ROUTE:
                return
            if argument >= len(self.crowds):
                raise RuleMistake("an offer with a square that is not there")
        if self._phase == OFFER:
            self._queue_argument(way, form, argument)
        else:
            self._add_choice_about(way, form, argument)

    def _check_way(self, way: int) -> None:
        if not PASSING < way < self._ways:
            raise RuleMistake("an offer of something that is no way; declare one with `way`")

    def _evaluate_ways(self, origin: int, count: int) -> None:
        for way in range(self._ways):
            if self._offered >> way & 1:
                self._evaluate(origin, count, False, way)
        self._offered = 0

    def _decide(self) -> None:
        self.on_decide()
        if self.choices and not self._walks:
            self._add_choice(PASSING, NOBODY)

    def _choose(self, move: Candidate) -> None:
        self._tell_choice(move)
        if move.way == PASSING:
            self._lose_counts()
        else:
            self.piece = move.piece
            self.on_choose(move)
            self.piece = NOBODY
        if self.question:
            self._close_question()

    def _is_offered(self, way: int, piece: int) -> bool:
        for index in range(self._walks, self.choices):
            other = self.choice(index).piece
            if self.choice(index).way != way or self.choice(index)._form != BARE:
                continue
            if other == piece or (min(other, piece) != NOBODY and self._are_alike(other, piece)):
                return True
        return False

    def _add_choice_about(self, way: int, form: int, argument: int) -> None:
        self._spend_work(self.choices)
        for index in range(self._walks, self.choices):
            other = self.choice(index)
            is_alike = other._form == form and other.square + other.number + other.card == argument
            if is_alike and other.way == way:
                return
        self._check_room(self.choices)
        self._add_choice(way, NOBODY)
        move = self.choice(self.choices - 1)
        move._form, move.square = form, argument * (form == WITH_SQUARE)
        move.number, move.card = argument * (form == WITH_NUMBER), argument * (form == WITH_CARD)
        self._prolonged_by = self._rule

    def _check_room(self, offers: int) -> None:
        if offers >= MOST_OFFERS:
            raise RuleMistake("over 2,000 offers to pick from")

    def _add_choice(self, way: int, piece: int) -> None:
        self._make_room(1)
        move = self.choice(self.choices)
        move.way, move.piece, move.backward = way, piece, False
        move.origin = move.target = move._walk_end = YARD if piece == NOBODY else self.steps[piece]
        move.count = move.overshoot = move.captures = move._met = move._distance = 0
        move.rest = move.square = move.number = move.card = move._walk = 0
        move._form = BARE
        self.choices += 1

    def _is_card(self, card: int) -> bool:
        return False

    def _queue_argument(self, way: int, form: int, argument: int) -> None:
        raise RuleMistake(UNFORESEEN)
