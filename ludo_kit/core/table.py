"""What rules and plugins can do to a game."""

from dataclasses import dataclass
from typing import Final

from ludo_kit.core.candidate import LEAP, PART, WITH_CARD, WITH_NUMBER, WITH_SQUARE, Candidate
from ludo_kit.core.chance import draw
from ludo_kit.core.mistakes import RuleMistake, WrongPhase, fit
from ludo_kit.core.phases import (
    ACTING,
    ACTING_OR_CLOSING,
    AIM,
    ARRIVE,
    CAPTURE,
    CHANGING,
    CHECK,
    CHOICES,
    CLASH,
    LAND,
    LEGAL,
    MEET,
    OFFER,
    PREPARING,
    ROLL,
    WIN,
    WITH_HAND,
)
from ludo_kit.core.position import NOBODY, SQUARE_SCOPE, Position, Variable
from ludo_kit.core.track import OFF_ROUTE, YARD

# What has become of the latest roll. It is withdrawn if a rule dropped its counts unplayed.
PLAYED, UNPLAYED, WITHDRAWN = range(3)
UNFORESEEN = "an effect that this ruleset's machine was not built for"


@dataclass(slots=True)
class Table(Position):
    """What a phase hook is handed: the position to read, and the effects to change it.

    A hook must depend on this alone, since undo, `why` and loading play the game again.
    """

    _phase: int = 0
    _rule: int = 0  # the number of the rule that is running, counting from 1
    _effect_phases: int = 0  # where the latest effect belongs; shows that a plugin acted
    _preferring: bool = False  # whether any candidate of this round has a preference
    _roll: int = PLAYED
    _banked: int = 0  # how many of the waiting counts are from earlier rolls
    _total_waits: bool = False  # in `roll`: whether its total is the count after those
    _dropped: int = 0  # how many counts rules have dropped, for the look ahead
    _has_negative_faces: Final[bool] = False
    _watches_spent: Final[bool] = False
    _spent_is_due: bool = False
    _luck: int = 0  # the stream that `random` draws from
    _draws: int = 0
    # Each of these is the number of the rule that asked for it, or 0.
    _backward_by: int = 0
    _roll_owed_by: int = 0
    _prolonged_by: int = 0
    _turn_ended_by: int = 0
    _won_by: int = 0
    _played_on_by: int = 0
    _game_ended_by: int = 0
    _banked_by: int = 0
    _most_by: int = 0
    _highest_by: int = 0
    _all_by: int = 0
    _clash_spared_by: int = 0
    _mover_sent_by: int = 0
    _is_interrupted: bool = False  # whether a feature has work to do before the turn goes on

    def because(self, sentence: str) -> None:
        """Gives the effects that follow in this hook a sentence of their own."""

    def offer_backward(self) -> None:
        """In `on_offer`, also offers this piece and count as a walk backward."""
        self._expect(OFFER)
        self._backward_by = self._rule

    def offer(self, way: int, piece: int = NOBODY) -> None:
        """In `on_offer`, also offers the walk in that way. In other phases, offers a choice."""
        self._expect(OFFER | CHOICES if piece == NOBODY else CHOICES)
        self._offer(way, piece)

    def offer_leap(self, way: int, square: int) -> None:
        """In `on_offer`, also offers a leap to the square, which spends the count."""
        self._expect(OFFER)
        self._offer_argument(way, LEAP, square)

    def offer_part(self, way: int, count: int) -> None:
        """In `on_offer`, also offers a walk of that part of the count. The rest then waits."""
        self._expect(OFFER)
        self._offer_argument(way, PART, fit(count))

    def offer_with_square(self, way: int, square: int) -> None:
        """In `on_decide` or `on_ask`, adds a choice about a square, its `move.square`."""
        self._expect(CHOICES)
        self._offer_argument(way, WITH_SQUARE, square)

    def offer_with_number(self, way: int, number: int) -> None:
        """In `on_decide` or `on_ask`, adds a choice about a number, its `move.number`."""
        self._expect(CHOICES)
        self._offer_argument(way, WITH_NUMBER, fit(number))

    def offer_with_card(self, way: int, card: int) -> None:
        """In `on_decide` or `on_ask`, adds a choice about a card, its `move.card`."""
        self._expect(CHOICES)
        self._offer_argument(way, WITH_CARD, card)

    def holds(self, card: int) -> int:
        """In `on_decide`, `on_ask` or `on_choose`, how many of that card `player` holds."""
        if not self._phase & WITH_HAND:
            self._expect(WITH_HAND)
        held = 0
        for index in range(self.cards(self.player)):
            held += self._card_in_hand(index) == card
        return held

    def give(self, card: int, player: int) -> None:
        """Passes on a card that `table.player` holds. It arrives once no question is queued."""
        self._expect(ACTING)
        self._give(card, player)

    def ask(self, question: int, player: int = NOBODY) -> None:
        """Queues a question for that player, or by default for `table.player`."""
        self._expect(PREPARING | ACTING)
        self._ask(question, self.player if player == NOBODY else player)

    def walk(self, move: Candidate, distance: int) -> None:
        """In `on_aim`, makes the move walk this many steps in place of its count."""
        self._expect(AIM)
        move._distance = -fit(distance) if move.backward else fit(distance)
        move._aimed_by = self._rule

    def lap(self, move: Candidate) -> None:
        """In `on_aim`, keeps a piece that is on the ring from turning off toward home."""
        self._expect(AIM)
        if self._track.ring and move.origin <= self._track.ring_ends[self.player]:
            move._lapped_by = self._rule

    def bounce(self, move: Candidate) -> None:
        """In `on_aim`, makes a walk past home turn round there."""
        self._expect(AIM)
        move._bounced_by = self._rule

    def jump(self, move: Candidate, step: int) -> None:
        """In `on_arrive`, ends the move on another step."""
        self._expect(ARRIVE)
        if not self._can_stand_on(move.piece, step):
            raise RuleMistake("a jump off the route")
        move.target = step
        move.overshoot, move._jumped_by = 0, self._rule

    def spare(self, move: Candidate) -> None:
        """In `on_meet` or `on_clash`, leaves the victim where it stands."""
        self._expect(MEET | CLASH)
        if self._phase == CLASH:
            self._clash_spared_by = self._clash_spared_by or self._rule
        elif move._spared_by[move._met] <= 0:
            move._spared_by[move._met] = self._rule

    def swap(self, move: Candidate) -> None:
        """In `on_meet`, has the victim go to the square that the mover leaves, uncaptured."""
        self._expect(MEET)
        if not move._spared_by[move._met]:
            victim, left = self.owners[move._rivals[move._met]], self.square(move.origin)
            can_go = move.origin == YARD or self.step_on(left, victim) != YARD
            move._spared_by[move._met] = -self._rule if can_go else self._rule

    def forbid(self, move: Candidate) -> None:
        """In `on_check`, makes the move illegal."""
        self._expect(CHECK)
        move._forbidden_by = self._rule

    def prefer(self, move: Candidate, weight: int) -> None:
        """In `on_check`, adds to the move's preference. Only the most preferred are legal."""
        self._expect(CHECK)
        move._preference = fit(move._preference + fit(weight))
        self._preferring = True

    def capture(self, move: Candidate, piece: int) -> None:
        """In `on_land`, captures a rival piece anywhere but in its yard or at home."""
        self._expect(LAND)
        if not NOBODY <= piece < len(self.steps):
            raise RuleMistake("a capture of a piece that is not there")
        self._capture_anywhere(move, piece)

    def clear_counts(self) -> None:
        """In `on_roll`, takes away the counts that the latest roll gave."""
        self._expect(ROLL)
        self._rolled, self._total_waits = self._banked, False

    def drop_roll(self) -> None:
        """In `on_roll`, drops what the latest roll gave, and leaves banked counts. Skips `pass`."""
        self._expect(ROLL)
        self._rolled, self._roll = min(self._rolled, self._banked), WITHDRAWN
        self._total_waits = False

    def count_each_die(self) -> None:
        """In `on_roll`, splits the roll's total into a count for each die, if it still waits."""
        self._expect(ROLL)
        if self._is_format_1:  # which also undid what rules had added or dropped
            self.clear_counts()
            for die in range(len(self.dice)):
                self.add_count(self.dice[die])
        elif self._total_waits:
            self._split_total()

    def add_count(self, count: int) -> None:
        """Adds a count to those that wait, which are played in any order."""
        self._expect(ACTING)
        if count < 0 and not self._has_negative_faces:
            raise RuleMistake("a count below 0")
        self._add_count(count)
        self._prolonged_by, self._spent_is_due = self._rule, self._watches_spent
        if self._roll == WITHDRAWN:
            self._roll = UNPLAYED

    def drop_counts(self) -> None:
        """Removes the waiting counts. Granted counts and an extra roll stay."""
        self._expect(ACTING)
        self._dropped += self._rolled
        self._rolled = self._banked = 0
        self._total_waits = False
        if self._roll == UNPLAYED:
            self._roll = WITHDRAWN

    def spend(self, count: int) -> None:
        """Removes one waiting count of that size, if there is one. It counts as played."""
        self._expect(ACTING)
        self._spend(count)

    def bank(self) -> None:
        """In `on_roll`, `on_capture` or `on_land`, keeps the counts and rolls again first."""
        self._expect(ROLL | CAPTURE | LAND)
        self._banked_by = self._prolonged_by = self._banked_by or self._rule

    def require_most(self) -> None:
        """Until the next roll, only walks that let the most counts be played are legal."""
        self._expect(ROLL)
        self._look_ahead()
        self._most_by = self._most_by or self._rule

    def require_highest(self) -> None:
        """As `require_most`; and if only one count can be played, it is the highest that can."""
        self._expect(ROLL)
        self._look_ahead()
        self._most_by = self._most_by or self._rule
        self._highest_by = self._highest_by or self._rule

    def require_all(self) -> None:
        """Until the next roll, no walk is legal unless every count can be played."""
        self._expect(ROLL)
        self._look_ahead()
        self._all_by = self._all_by or self._rule

    def grant(self, count: int) -> None:
        """Gives the player a number to move, which is played next or else lost."""
        self._expect(ACTING)
        if count < 0 and not self._has_negative_faces:
            raise RuleMistake("a grant below 0")
        if self._granted == len(self._grants):
            raise RuleMistake("too many granted counts are waiting")
        self._grants[self._granted] = fit(count)
        self._granted += 1
        self._prolonged_by, self._spent_is_due = self._rule, self._watches_spent

    def roll_again(self) -> None:
        """Gives the player one extra roll, however often it is called."""
        self._expect(ACTING)
        if not self._roll_owed_by:
            self._roll_owed_by = self._prolonged_by = self._rule

    def end_turn(self) -> None:
        """Ends the turn, and removes all counts and any extra roll."""
        self._expect(ACTING)
        if not self._turn_ended_by:
            self._turn_ended_by = self._rule
            self._tell_end_turn()

    def send(self, piece: int, step: int) -> None:
        """Puts a piece on a step of its own route. It captures nothing there."""
        self._expect(CHANGING)
        if piece == NOBODY:
            return
        if not 0 <= piece < len(self.steps):
            raise RuleMistake("a send of a piece that is not there")
        if not self._can_stand_on(piece, step):
            raise RuleMistake("a send off the route")
        if step != YARD and self.teams[self.owners[piece]] == NOBODY:
            raise RuleMistake("a send of a piece whose seat is empty")
        if piece == self.piece:
            self._mover_sent_by = self._rule
        if step == self.home and self.steps[piece] != step:
            self._note_homecoming(piece)
        self._tell_send(piece, step)
        self._put(piece, step)

    def set(self, variable: Variable, value: int, owner: int = NOBODY) -> None:
        """Stores a variable's value. `owner` is as for `get`."""
        if variable.scope == SQUARE_SCOPE:
            self._settable(owner)
        self._store(self._slot(variable, owner), value)

    def random(self, sides: int) -> int:
        """A number from 1 to `sides`. It is saved and undone, and nobody can foresee it."""
        if not self._phase & CHANGING:
            self._expect(CHANGING)
        return self._random(sides)

    def emit(
        self, kind: str, numbers: tuple[int, ...] = (), says: str = "", quiet: bool = False
    ) -> None:
        """Emits an event with any `numbers`. Logs show what it `says`, or nothing if `quiet`."""
        self._expect(CHANGING)

    def win(self) -> None:
        """`player` wins, with its team."""
        self._expect(ACTING_OR_CLOSING)
        if self.teams[self.player] != self.teams[self.roller]:
            self._win_out_of_turn()
        elif not self._won_by:
            self._won_by = self._rule

    def lose(self) -> None:
        """The side of `player` takes the last free place, once the running phases have ended."""
        self._expect(ACTING)
        self._lose()

    def end_game(self) -> None:
        """Ends the game, and ranks the sides that have no place yet by their scores."""
        self._expect(ACTING_OR_CLOSING)
        self._end_game()

    def play_on(self) -> None:
        """In `on_win`, has the other sides play on for the remaining places."""
        self._expect(WIN)
        self._played_on_by = self._rule

    def _store(self, slot: int, value: int) -> None:
        self._expect(CHANGING | LEGAL)
        if slot != NOBODY:
            self._memory[slot] = fit(value)

    def _change(self, slot: int, change: int) -> None:
        self._store(slot, self._memory[slot] + change)

    def _offer_with(self, way: int, piece: int) -> None:
        self._expect(CHOICES)
        if piece != NOBODY:
            self.offer(way, piece)

    def _send_to(self, piece: int, square: int) -> None:
        self._expect(CHANGING)
        if piece != NOBODY and square > OFF_ROUTE:
            self.send(piece, self._step_at(piece, square))

    def _jump_to(self, move: Candidate, square: int) -> None:
        self._expect(ARRIVE)
        if square > OFF_ROUTE:
            self.jump(move, self._step_at(move.piece, square))

    def _add_count(self, count: int) -> None:
        if self._rolled == len(self._counts):
            raise RuleMistake("more counts than the 32 that may wait")
        self._counts[self._rolled] = fit(count)
        self._rolled += 1

    def _random(self, sides: int) -> int:
        if sides < 1:
            raise RuleMistake("a `random` of less than 1")
        return self._draw(fit(sides))

    def _draw(self, sides: int) -> int:
        self._draws += 1
        return 1 + draw(self._luck, self._draws, sides)

    def _expect(self, phases: int) -> None:
        self._effect_phases = phases
        if not self._phase & phases:
            raise WrongPhase("an effect in the wrong phase")

    # Features override these.

    def _split_total(self) -> None: ...
    def _note_homecoming(self, piece: int) -> None: ...
    def _win_out_of_turn(self) -> None: ...

    def _offer(self, way: int, piece: int) -> None:
        raise RuleMistake(UNFORESEEN)

    def _offer_argument(self, way: int, form: int, argument: int) -> None:
        raise RuleMistake(UNFORESEEN)

    def _ask(self, question: int, player: int) -> None:
        raise RuleMistake(UNFORESEEN)

    def _give(self, card: int, player: int) -> None:
        raise RuleMistake("a gift of a card, in a game that deals no hands")

    def _spend(self, count: int) -> None:
        raise RuleMistake(UNFORESEEN)

    def _lose(self) -> None:
        raise RuleMistake(UNFORESEEN)

    def _capture_anywhere(self, move: Candidate, piece: int) -> None:
        raise RuleMistake(UNFORESEEN)

    def _look_ahead(self) -> None:
        raise RuleMistake(UNFORESEEN)

    def _end_game(self) -> None:
        raise RuleMistake(UNFORESEEN)

    # A game with events overrides each `_tell` method; here they compile to nothing.

    def _tell_end_turn(self) -> None: ...
    def _tell_send(self, piece: int, step: int) -> None: ...
