"""Where a game stands, and the questions that rules ask about it."""

from dataclasses import dataclass
from typing import Final

from ludo_kit.core.bounds import LONGEST_LOOP, MOST_WORK
from ludo_kit.core.candidate import Candidate
from ludo_kit.core.mistakes import RuleMistake
from ludo_kit.core.track import OFF_ROUTE, YARD, Track

NOBODY = -1  # in place of a piece, a player or a team
NOWHERE = -1  # the square of a piece in its yard or at home, where pieces never meet

GAME_SCOPE, TURN_SCOPE, PLAYER_SCOPE, PIECE_SCOPE, SQUARE_SCOPE = range(5)


@dataclass(frozen=True, slots=True)
class Variable:
    """A remembered integer: one for the game, the turn, or each player, piece or square."""

    scope: int
    slot: int


@dataclass(slots=True)
class Position:
    """Players are numbered in the board's order; player `p` owns `pieces` pieces in a row."""

    _track: Track
    home: Final[int]
    pieces: Final[int]
    owners: list[int]  # by piece
    steps: list[int]  # by piece
    squares: list[int]  # by piece
    arrivals: list[int]  # by piece: higher for one that came to its step later
    crowds: list[int]  # by square: how many pieces stand there
    teams: list[int]  # by player; NOBODY for an empty seat
    progress: list[int]  # by player: the sum of its steps
    places: list[int]  # by player: 1 for a winner; 0 until it has a place
    dice: list[int]
    _goal: Final[int]  # the first of the steps on which a piece has finished
    _finished: Final[int]  # the least progress of a player whose pieces have all finished
    _no_square_at: Final[int]  # home, unless the board has a goal, whose slots are all squares
    # The turn's variables come first in memory, and the pieces' variables last.
    _memory: list[int]
    _turn_starts: list[int]  # what the turn's variables are as it begins
    _turn_slots: Final[int]
    _first_piece_slot: Final[int]
    _counts: list[int]  # the first `_rolled` are waiting
    _grants: list[int]  # a stack of `_granted` counts, each played before anything under it
    _found: list[int]  # the members that a hook's `for` has found
    _streaks: list[int]  # by player, if any rule asks: its latest total, and how often in a row
    _questions: list[int]  # those that wait: each a question, whom to ask, and the rule

    roller: int = 0  # the player in turn
    player: int = 0  # the same; but a piece's owner while it is evaluated or moved, or who is asked
    piece: int = NOBODY  # the mover, while a move is evaluated or played
    last: int = NOBODY
    turn: int = 0
    rolls: int = 0
    total: int = 0
    repeats: int = 0
    card: int = 0  # this turn's latest, by its kind's number from 1; 0 for none
    question: int = 0  # the one that is being put or answered, counting from 1
    _route: int = 0  # where the route of `player` starts, in the track
    _rolled: int = 0
    _granted: int = 0
    _walks: int = 0
    _clock: int = 0
    _work: int = 0
    # While a save of format 1 is replayed: its actions must give the results that they gave then.
    _is_format_1: bool = False

    def counts_waiting(self) -> int:
        """How many counts are still to be played, granted ones included."""
        return self._rolled + self._granted

    def legal_walks(self) -> int:
        """In `on_legal` and `on_decide`, how many walks are legal."""
        return self._walks

    def takes_turns(self, player: int) -> bool:
        """Whether that player is in the game, has no place yet, and has a piece to move."""
        if self.teams[player] == NOBODY or self.places[player]:
            return False
        return self.progress[player] < self._finished or self._can_still_move(player)

    def is_done(self, player: int) -> bool:
        """Whether all that player's pieces are home, or on the slots of the board's `goal`."""
        if self.progress[player] < self._finished:  # as it mostly is, which spares the count
            return False
        finished = 0
        for piece in range(player * self.pieces, (player + 1) * self.pieces):
            finished += self._has_finished(piece)
        return finished == self.pieces

    def next_player(self, player: int) -> int:
        """The next player after that one who takes turns; or the same, if there is none."""
        other = self._track.next_seats[player]
        while other != player and not self.takes_turns(other):
            other = self._track.next_seats[other]
        return other

    def partner(self, player: int) -> int:
        """The next player of the same team; without a team, the same player."""
        other = self._track.next_seats[player]
        while other != player and not self.teams[other] == self.teams[player] != NOBODY:
            other = self._track.next_seats[other]
        return other

    def leader(self, player: int) -> int:
        """That player's piece on the board that is furthest along; -1 if it has none."""
        return self._furthest(player, 1)

    def straggler(self, player: int) -> int:
        """That player's piece on the board that is least far along; -1 if it has none."""
        return self._furthest(player, -1)

    def die(self, number: int) -> int:
        """What that die of this turn's latest roll shows, counting from 1; 0 if there is none."""
        return self.dice[number - 1] if 0 < number <= self._dice_shown() else 0

    def streak(self) -> int:
        """The roller's rolls in a row with this total, across its turns, this one included."""
        return self._streaks[2 * self.roller + 1]

    def cards(self, player: int) -> int:
        """How many cards that player holds."""
        return 0

    def counts_rolled(self) -> int:
        """How many counts are waiting, granted ones left out."""
        return self._rolled

    def rolled_count(self, index: int) -> int:
        """One of the `counts_rolled()` counts, from index 0; 0 if there is no such index."""
        return self._counts[index] if 0 <= index < self._rolled else 0

    def shows(self, face: int) -> bool:
        """Whether any die of this turn's latest roll shows that face."""
        showing = 0
        for die in range(len(self.dice)):
            showing += self.dice[die] == face
        return self.rolls > 0 and showing > 0

    def doubles(self) -> bool:
        """Whether there are several dice, and all show the same."""
        alike = 0
        for die in range(len(self.dice)):
            alike += self.dice[die] == self.dice[0]
        return self.rolls > 0 and alike == len(self.dice) > 1

    def is_rival(self, player: int) -> bool:
        """Whether that player is in the game, and on another side than `table.player`."""
        return self.teams[player] != NOBODY and self.teams[player] != self.teams[self.player]

    def count_pieces(self, player: int, low: int, high: int) -> int:
        """How many of that player's pieces are on the steps from `low` to `high`."""
        found = 0
        for piece in range(player * self.pieces, (player + 1) * self.pieces):
            found += low <= self.steps[piece] <= high
        return found

    def count_team(self, low: int, high: int) -> int:
        """How many pieces of `player` and its partners are on the steps from `low` to `high`."""
        found = 0
        for player in range(len(self.teams)):
            if self.teams[player] == self.teams[self.player]:
                found += self.count_pieces(player, low, high)
        return found

    def square(self, step: int) -> int:
        """The square of a step on the route of `player`."""
        return self._track.square(self.player, step)

    def step_on(self, square: int, player: int) -> int:
        """That player's step on the square; 0 if none. Of several, the lowest positive one."""
        return self._track.step_on(player, square) if square > OFF_ROUTE else YARD

    def progress_at(self, step: int, player: int) -> int:
        """The step itself; or for a square off that player's route, how far along it is."""
        return self._track.progress_at(player, step)

    def uses(self, move: Candidate, branch: int) -> bool:
        """Whether the move walks a branch that the plugin declared with `ludo_kit.branch`."""
        return False

    def has_tag(self, square: int, tag: int) -> bool:
        """Whether the square carries a tag that the plugin declared with `ludo_kit.tag`."""
        return self._track.tags[square] & tag != 0

    def next_tagged(self, tag: int, step: int) -> int:
        """The first step after this one that carries the tag; with none, the step itself."""
        if self._track.lowest <= step:
            for ahead in range(step + 1, self.home + 1):
                if ahead != YARD and self.has_tag(self.square(ahead), tag):
                    return ahead
        return step

    def pieces_on(self, square: int, player: int) -> int:
        """How many of that player's pieces stand on the square, the mover left out."""
        found = 0
        if self.crowds[square]:
            for piece in range(player * self.pieces, (player + 1) * self.pieces):
                found += self.squares[piece] == square and piece != self.piece
        return found

    def rivals_on(self, square: int) -> int:
        """How many rival pieces stand on the square."""
        found = 0
        if self.crowds[square]:
            for piece in range(len(self.squares)):
                found += self.squares[piece] == square and self.is_rival(self.owners[piece])
        return found

    def path_length(self, move: Candidate) -> int:
        """How many steps the move's path has: those walked, and the target if it jumped."""
        return abs(move._distance) + (move.target != move._walk_end)

    def path_step(self, move: Candidate, index: int) -> int:
        """A step of the move's path, counting from 0. The origin is no part of it."""
        if index >= abs(move._distance):
            return move.target
        if move._bounced_by and move._walk_end != move.origin + move._distance:
            return self._bounced_step(move, index + 1)
        walked = index + 1 if move._distance > 0 else -index - 1
        return self._track.step_after(self.player, move.origin, walked, move._lapped_by > 0)

    def get(self, variable: Variable, owner: int = NOBODY) -> int:
        """A variable's value. `owner` is a square, player or piece; by default, the one moving."""
        return self._memory[self._slot(variable, owner)]

    def _slot(self, variable: Variable, owner: int) -> int:
        if variable.scope < PLAYER_SCOPE:
            return variable.slot
        if variable.scope == SQUARE_SCOPE:
            if not NOWHERE <= owner < len(self.crowds):
                raise RuleMistake("a variable of a square that is not there")
            return variable.slot + max(owner, OFF_ROUTE)
        per_player = variable.scope == PLAYER_SCOPE
        if owner == NOBODY:
            owner = self.player if per_player else self.piece
        if not 0 <= owner < (len(self.teams) if per_player else len(self.steps)):
            raise RuleMistake("a variable of a player or piece that is not there")
        return variable.slot + owner

    def _can_still_move(self, player: int) -> bool:
        """For a player who has come so far that it may be done."""
        return not self.is_done(player) or self._moves_for_partners(player)

    def _furthest(self, player: int, direction: int) -> int:
        found, furthest = NOBODY, 0
        for piece in range(player * self.pieces, (player + 1) * self.pieces):
            step = self._progress_of(piece)
            is_on_board = step != YARD and step != self.home
            if is_on_board and (found == NOBODY or (step - furthest) * direction > 0):
                found, furthest = piece, step
        return found

    def _progress_of(self, piece: int) -> int:
        return self._track.progress_at(self.owners[piece], self.steps[piece])

    def _has_finished(self, piece: int) -> bool:
        return self._goal <= self.steps[piece] <= self.home

    def _can_stand_on(self, piece: int, step: int) -> bool:
        if step <= self.home:
            return self._track.lowest <= step
        return self._track.square(self.owners[piece], step) != OFF_ROUTE

    def _stand_for(self, player: int) -> None:
        self.player, self._route = player, self._track.starts[player]

    def _put(self, piece: int, step: int) -> None:
        """Places a piece, and keeps the tallies that depend on it."""
        owner, square = self.owners[piece], self.squares[piece]
        if square != NOWHERE:
            self.crowds[square] -= 1
        if step == YARD or step == self._no_square_at:
            self.squares[piece] = NOWHERE
        else:
            square = self.squares[piece] = self._track.routes[self._track.starts[owner] + step]
            self.crowds[square] += 1
        self.progress[owner] += step - self.steps[piece]
        self.steps[piece] = step
        self._clock = self.arrivals[piece] = self._clock + 1

    # For compiled hooks.

    def _spend_work(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise RuleMistake(
                "over 10,000,000 steps of work in one roll or move; use smaller loops"
            )

    def _dice_shown(self) -> int:
        return len(self.dice) if self.rolls else 0

    def _span(self, low: int, high: int) -> tuple[int, int]:
        if high - low >= LONGEST_LOOP:
            raise RuleMistake("a loop over more than 2,000 numbers")
        return low, high + 1

    def _find(self, first: int, found: int, member: int) -> None:
        if found == LONGEST_LOOP:
            raise RuleMistake("a loop over more than 2,000 members")
        self._found[first + found] = member

    def _foremost(self, one: int, other: int) -> int:
        if one == NOBODY or other == NOBODY:
            return max(one, other)
        ahead, behind = self._progress_of(one), self._progress_of(other)
        if ahead == behind:
            return min(one, other)
        return one if behind == YARD or (ahead != YARD and ahead > behind) else other

    def _square_along(self, step: int, player: int) -> int:
        return self._track.square(player, step)

    def _on_route(self, number: int) -> int:
        """A mere number as a step. Past home it must not be taken for a branch's square."""
        return number if number <= self.home else self._track.highest + 1

    def _is_same_step(self, one: int, player: int, other: int, other_player: int) -> bool:
        if player == other_player:
            return one == other
        return self.progress_at(one, player) == self.progress_at(other, other_player)

    def _owner_of(self, move: Candidate) -> int:
        """Whose route a choice's steps are on. It may be about a rival's piece."""
        return self.player if move.piece == NOBODY or self._is_format_1 else self.owners[move.piece]

    def _step_for(self, piece: int, step: int, player: int) -> int:
        """The piece's own step on the square where that player has that step."""
        if piece == NOBODY or self.owners[piece] == player or self._is_format_1:
            return step
        if step == YARD or step == self.home:
            return step
        return self._step_at(piece, self._track.square(player, step))

    def _step_at(self, piece: int, square: int) -> int:
        own = self.step_on(square, self.owners[piece])
        if own == YARD:
            raise RuleMistake("a send or jump to a square that is not on the piece's route")
        return own

    def _is_home(self, square: int) -> bool:
        for player in range(len(self.teams)):
            if self._track.square(player, self._no_square_at) == square:
                return True
        return False

    def _settable(self, square: int) -> int:
        if square <= OFF_ROUTE:
            raise RuleMistake("a variable was set in a yard or off the route, where no square is")
        return square

    # Features override these.

    _count_in_play = count_pieces

    def _card_in_hand(self, index: int) -> int:
        return 0

    def _moves_for_partners(self, player: int) -> bool:
        return False

    def _bounced_step(self, move: Candidate, walked: int) -> int:
        return YARD
