"""A machine that knows its ruleset: it speaks in names, takes actions, and keeps its draws."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Self, cast

from ludo_kit.board.model import map_of
from ludo_kit.core import candidate
from ludo_kit.core.candidate import BARE, WITH_CARD, WITH_NUMBER, WITH_SQUARE, Candidate
from ludo_kit.core.cloning import clone
from ludo_kit.core.features.deck import Deck
from ludo_kit.core.features.gifts import GIFT_FIELDS
from ludo_kit.core.features.hands import Hands
from ludo_kit.core.features.questions import QUESTION_FIELDS
from ludo_kit.core.features.resigning import Resigning
from ludo_kit.core.features.starting import TO_BE_ROLLED
from ludo_kit.core.machine import A_ROLL, OVER
from ludo_kit.core.mistakes import RuleMistake
from ludo_kit.core.position import NOBODY
from ludo_kit.core.table import UNPLAYED
from ludo_kit.game.events import Event
from ludo_kit.game.machines.variables import memory_slots
from ludo_kit.game.moves import NO_PIECE, Action, Draw, Move, Piece, Resignation, Roll
from ludo_kit.game.seeds import Seed
from ludo_kit.ruleset.compile.program import Program
from ludo_kit.ruleset.model import Ruleset, program_of

_new_tuple = tuple.__new__  # much faster than calling `Move`


@dataclass(slots=True)
class NamedMachine(Resigning):
    counts_firings = False
    ruleset: Ruleset = field(init=False)
    program: Program = field(init=False)
    names: tuple[str, ...] = ()  # of the board's players
    seed: Seed = field(init=False)
    opening_events: Callable[[], Iterable[Event]] = tuple  # told once `start` is over
    known_draws: Sequence[int] = ()  # what `random` must give, as far as they go
    draws: list[int] = field(default_factory=list)  # what it has given

    def attach(self, ruleset: Ruleset) -> None:
        self.ruleset, self.program, self.names = ruleset, program_of(ruleset), ruleset.board.players

    @contextmanager
    def as_format_1(self) -> Iterator[None]:
        """Has actions give the results that they gave when saves were of format 1."""
        adds_counts = self._moves_add_counts
        self._moves_add_counts = self.program.seen_needs.moves_add_counts
        self._is_format_1 = True
        try:
            yield
        finally:
            self._is_format_1, self._moves_add_counts = False, adds_counts

    def frozen(self) -> Self:
        """A clone to store as a checkpoint. It leaves out the draws, which grow with the game."""
        twin = clone(self)
        twin.draws = []
        return twin

    def take_over(self, other: "NamedMachine") -> None:
        self.copy_from(other)
        self.copy_moves_from(other)

    def visible_state(self) -> object:
        """A value that two machines share if players could tell no difference between them."""
        turn = self.player, self.turn, self.awaiting, self._rolled, self._granted
        return self.steps, self.places, self._memory, self._piles, turn, self.legal_moves()

    def allows(self, action: Action, legal: list[Move]) -> bool:
        if isinstance(action, Resignation):
            return self.awaiting != OVER
        return self.awaiting == A_ROLL if isinstance(action, Roll) else action in legal

    def take(self, action: Action, legal: list[Move]) -> None:
        """Takes an action, and runs on. `legal` are the moves that are waiting."""
        if type(action) is Roll:
            if len(action) == 1:  # a slice takes five times as long
                self.dice[0] = action[0]
            else:
                self.dice[:] = action
            self.roll()
        elif type(action) is Draw:
            cast(Deck, self).turn_up(self.program.cards.index(action[0]))
            self.roll()
        elif type(action) is Resignation:
            self.resign(self.names.index(action.player))
            return
        else:
            self.play(self._candidates[self._order[legal.index(action)]])  # type: ignore[arg-type]
        self.advance()

    def in_turn(self) -> str:
        """Who must act: the player whose turn it is, or else the one who is asked."""
        return self.names[self.player if self.question else self.roller]

    def seated(self) -> tuple[str, ...]:
        return tuple(
            name for name, team in zip(self.names, self.teams, strict=True) if team != NOBODY
        )

    def position(self) -> dict[str, tuple[int, ...]]:
        """The steps of those who play, by the piece's number."""
        steps = [*map(self.step_of, range(len(self.steps)))] if self._paths else self.steps
        return {
            player: tuple(steps[seat * self.pieces : (seat + 1) * self.pieces])
            for seat, player in enumerate(self.names)
            if self.teams[seat] != NOBODY
        }

    def named_step(self, step: int, player: int) -> int:
        """A step as programs see it: a square off that player's route is its cell's name."""
        return self.program.board.named_step(self.names[player], step)

    def step_of(self, piece: int) -> int:
        return self.named_step(self.steps[piece], self.owners[piece])

    def state(self) -> dict[str, int]:
        slots = memory_slots(self.ruleset, self.seated())
        return {name: self._memory[slot.at] for name, slot in slots.items()}

    def memory(self) -> Sequence[int]:
        """Every variable, by slot."""
        return self._memory

    def variables_of_piece(self, piece: int) -> tuple[int, ...]:
        return tuple(self._memory[self._first_piece_slot + piece :: len(self.steps)])

    def turn_so_far(self) -> tuple[object, ...]:
        """For a key: all variables but the pieces', the grants, and what is owed or required."""
        owed = self._roll == UNPLAYED, self._roll_owed_by, self._spent_is_due
        owed_if_asked = (self._turn_ended_by, self._banked_by) if self.question else ()
        required = self._most_by, self._highest_by, self._all_by
        return (
            tuple(self._memory[: self._first_piece_slot]),
            tuple(self._grants[: self._granted]),
            tuple(map(bool, owed + required)) if self.choices and self.rolls else (),
            tuple(map(bool, owed_if_asked)),
        )

    def questions_waiting(self) -> tuple[tuple[int, int], ...]:
        """The questions that are due, each with the player to ask. The open one comes first."""
        waiting = self._questions[: QUESTION_FIELDS * self._questions_due]
        return tuple(zip(waiting[::QUESTION_FIELDS], waiting[1::QUESTION_FIELDS], strict=True))

    def opening_to_come(self) -> tuple[int, ...]:
        """For a key: who begins and the first roll, while a question holds the opening up."""
        return self._first, *(self.dice if self._is_thrown and self._first == NOBODY else ())

    def is_roll_off_due(self) -> bool:
        return self._first == TO_BE_ROLLED

    def pile(self, pile: int) -> tuple[str, ...]:
        """The names of a pile's cards, in the order of the deck's `cards`."""
        names = enumerate(self.program.cards) if self.program.deck else ()
        tallies = ((name, cast(Deck, self).tally(pile, card)) for card, name in names if card)
        return tuple(name for name, copies in tallies for _ in range(copies))

    def cards_so_far(self) -> tuple[object, ...]:
        """For a key: the piles, the gifts on their way, and how far the round of deals has come."""
        if not self._has_hands:
            return (*(self._piles or ()), self.card if self.choices else 0)
        due = self._gifts[: GIFT_FIELDS * self._gifts_made][::-1][: GIFT_FIELDS * self._gifts_due]
        return *self._piles, *due, self.card, self._deals_made, self._opener, self._awaits_turn

    def skip_first_deal(self) -> None:
        self._deals_made = 1

    def offer_anew(self, original: "NamedMachine") -> bool:
        """Finds the moves again once the hand in turn has changed. Returns whether any is left."""
        self.choices = 0
        self.copy_moves_from(original)
        walks = [move for move in self.legal_moves() if move.count]
        was_choosing_a_card = self.is_choosing_a_card()
        self.choices = self._walks = len(walks)
        if self.question:
            self.on_ask()
        elif was_choosing_a_card:
            cast(Hands, self).offer_cards()
        else:
            self._decide()
        return self.choices > 0

    def streaks(self) -> tuple[int, ...]:
        return tuple(self._streaks)

    def legal_moves(self) -> list[Move]:
        player = self.names[self.roller]
        moves: list[Move] = []
        while len(moves) < self.choices:  # quicker than a slice or a range
            move = self._candidates[self._order[len(moves)]]
            if move.way or move.captures or self._has_partners or self._paths:
                moves.append(self._name_move(move))
            else:
                fields = (
                    player, move.piece % self.pieces, move.origin, move.target, move.count,
                    (), move.backward, None, False, 0, None, None, None,
                )  # fmt: skip
                moves.append(_new_tuple(Move, fields))
        return moves

    def _name_move(self, move: Candidate) -> Move:
        player, piece = self.in_turn(), NO_PIECE
        if move.piece != NOBODY:
            player, piece, _ = self._name_piece(move.piece)
        victims = tuple(map(self._name_piece, candidate.victims(move)))
        fields = player, piece, *self._ends_of(move), move.count, victims, move.backward
        named = Move(*fields, self._name_way(move), bool(move.count) and player != self.in_turn())
        form = candidate.form(move) if move.way else BARE
        if form == WITH_CARD:
            return named._replace(card=self.program.cards[move.card])
        if form == WITH_SQUARE:
            return named._replace(square=self.square_name(move.square))
        return (
            named._replace(number=move.number)
            if form == WITH_NUMBER
            else named._replace(rest=move.rest)
        )

    def _ends_of(self, move: Candidate) -> tuple[int, int]:
        owner = self.player if move.piece == NOBODY else self.owners[move.piece]
        return self.named_step(move.origin, owner), self.named_step(move.target, owner)

    def branches_of(self, move: Candidate) -> tuple[str, ...]:
        bits = self.program.board.branch_bits
        return tuple(name for name, bit in bits.items() if self.uses(move, bit))

    def square_name(self, square: int) -> str:
        return map_of(self.ruleset.board).square_names[square]

    def _name_way(self, move: Candidate) -> str | None:
        return self.program.way_names[move.way] or None

    def _name_piece(self, piece: int) -> Piece:
        return Piece(self.names[self.owners[piece]], piece % self.pieces, self.step_of(piece))

    def because(self, sentence: str) -> None:
        if not isinstance(sentence, str):
            raise RuleMistake("`because` takes a sentence")
        self._rule = self.program.with_sentence(self._rule, sentence)

    def _draw(self, sides: int) -> int:
        self._luck = self.seed.stream("luck")
        index, drawn = self._draws, super(NamedMachine, self)._draw(sides)
        if index < len(self.known_draws):
            drawn = self.known_draws[index]
        if drawn > sides:
            raise RuleMistake(
                f"draw {index + 1} is given as {drawn}, which `random({sides})` cannot be"
            )
        self.draws.append(drawn)
        return drawn
