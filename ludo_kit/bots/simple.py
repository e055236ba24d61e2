"""The bots that do not search. Like the core, this compiles natively."""

from dataclasses import dataclass

from ludo_kit.bots.cards import is_turns_card
from ludo_kit.core.candidate import PASSING, WITH_SQUARE, Candidate, form, has_path
from ludo_kit.core.chance import draw, splitmix, stream
from ludo_kit.core.machine import OVER, Machine
from ludo_kit.core.position import NOBODY

RANDOM, LEADER, GREEDY = range(3)

ENDLESS_TURN = 200  # after so many actions in a turn, answers are random, so that it ends
_WINS, _GIVES_UP = 1 << 50, -(1 << 50)
_NEAR = 60  # a wall is put no further ahead of a rival, in steps
_WALL_PRIORITIES = 128  # `wall_priority` is below this


def random_bits(machine: Machine, bot_stream: int) -> int:
    """The 32 bits that decide the next random move. They are known before the legal moves are."""
    return splitmix(bot_stream + machine.moves_made) >> 32 & 0xFFFFFFFF


def random_move(machine: Machine, bits: int) -> int:
    return bits * machine.choices >> 32


def has_nothing_to_go_by(machine: Machine) -> bool:
    """Whether a turn will not end, or no walk is legal. A random choice may then free the bot."""
    if machine.question:
        return machine.actions > ENDLESS_TURN
    return machine.choice(machine.choices - 1).way == PASSING


def wall_priority(machine: Machine, index: int) -> int:
    """Orders squares for a wall: out of its own leader's way, and close before a rival's."""
    move, is_clear, nearness = machine.choice(index), True, 0
    if form(move) != WITH_SQUARE:
        return 0
    for seat in range(len(machine.teams)):
        if machine.teams[seat] != NOBODY:
            piece = machine.leader(seat)
            reached = 0 if piece == NOBODY else machine.progress_at(machine.steps[piece], seat)
            gap = machine.progress_at(machine.step_on(move.square, seat), seat) - reached
            if machine.is_rival(seat):
                nearness = max(nearness, _NEAR - gap if gap > 0 else 0)
            else:
                is_clear &= gap <= 0
    return _NEAR * is_clear + nearness


@dataclass(slots=True)
class Simple:
    trial: Machine | None  # to try a choice on; only for rules that have hands, `ask` or `lose`
    seen: Machine | None  # the game as the player knows it; only for rules that have hands

    def choose(self, machine: Machine, strategy: int, bot_stream: int) -> int:
        """The index of a legal move. No bot sees a card that its player cannot."""
        if self.seen is None:
            return self.decide(machine, strategy, bot_stream)
        self.seen.copy_from(machine)
        self.seen.copy_moves_from(machine)
        self.seen.deal_unseen(machine.player, stream(~bot_stream, machine.moves_made))
        return self.decide(self.seen, strategy, bot_stream)

    def decide(self, machine: Machine, strategy: int, bot_stream: int) -> int:
        if strategy == RANDOM or has_nothing_to_go_by(machine):
            picked = random_move(machine, random_bits(machine, bot_stream))
            if self.trial is not None and self.gives_up(machine, picked):
                return self.pick_again(machine, picked, bot_stream)
            return picked
        best = highest = 0
        for index in range(machine.choices):
            if self.trial is not None and machine.question:
                priority = self.try_choice(machine, index) * _WALL_PRIORITIES
                priority += wall_priority(machine, index)
            elif self.seen is not None and is_turns_card(machine, machine.choice(index)):
                priority = self.try_card(machine, index, strategy)
            else:
                priority = self.priority(machine, machine.choice(index), strategy)
            if index == 0 or priority > highest:
                best, highest = index, priority
        return best

    def pick_again(self, machine: Machine, picked: int, bot_stream: int) -> int:
        """Draws among the moves that do not give the game up. If all do, `picked` stands."""
        others, second_stream = 0, stream(bot_stream, machine.moves_made)
        for index in range(machine.choices):
            if not self.gives_up(machine, index):
                others += 1
                picked = picked if draw(second_stream, index, others) else index
        return picked

    def gives_up(self, machine: Machine, index: int) -> bool:
        return not machine.choice(index).count and self.try_choice(machine, index) == _GIVES_UP

    def priority(self, machine: Machine, move: Candidate, strategy: int) -> int:
        """Orders walks by whether they capture (if greedy), then by origin, then by target.

        A way or a branch that leads back comes after them, and a choice last: either may be on
        offer for ever.
        """
        if not move.count:
            return -(1 << 40)
        captures = strategy == GREEDY and move.captures > 0
        owner = machine.owners[move.piece]
        origin = machine.progress_at(move.origin, owner)
        target = machine.progress_at(move.target, owner)
        if (move.way or has_path(move)) and target < origin and not captures:
            return -(1 << 36) + target
        return (captures << 32) + (origin << 16) + target

    def try_card(self, machine: Machine, index: int, strategy: int) -> int:
        """A card ranks as the best walk that it gives."""
        after, highest = self.trial, _GIVES_UP
        if after is not None and self.try_choice(machine, index) != _GIVES_UP:
            for walk in range(after.choices if after.turn == machine.turn else 0):
                highest = max(highest, self.priority(after, after.choice(walk), strategy))
        return highest

    def try_choice(self, machine: Machine, index: int) -> int:
        """Orders choices by what they bring at once.

        First comes a result, then the side's lead in steps, then whether its turn goes on or a
        rival's ends, and last whether no further question follows.
        """
        after, player, side = self.trial, machine.player, machine.teams[machine.player]
        if after is None:
            return 0
        after.copy_from(machine)
        after.set_luck(0)  # the game's own draws must not be foreseen
        try:
            after.play(machine.choice(index))
            after.advance()
        except Exception:  # compiled code can catch nothing narrower
            return _GIVES_UP
        if after.places[player] or after.awaiting == OVER:
            is_beaten = (
                after.awaiting == OVER and after.places[player] != 1 and not any(machine.places)
            )
            return _GIVES_UP if is_beaten or after.resigned >> player & 1 else _WINS
        lead = 0
        for seat in range(len(after.teams)):
            if after.teams[seat] != NOBODY:
                lead += after.progress[seat] if after.teams[seat] == side else -after.progress[seat]
        is_same_turn = after.turn == machine.turn
        is_own_turn = machine.teams[machine.roller] == side
        asks_again = is_same_turn and after.question != 0
        return 4 * lead + 2 * (is_same_turn == is_own_turn) - asks_again
