"""Plays numbered games between bots, with no names and no events. This compiles natively."""

from dataclasses import dataclass, field
from typing import Annotated, Final

from ludo_kit.bots.simple import RANDOM, Simple, random_bits, random_move
from ludo_kit.core.chance import Die, stream
from ludo_kit.core.machine import A_MOVE, A_ROLL, OVER, Machine
from ludo_kit.core.opening import Opening
from ludo_kit.core.position import NOBODY
from ludo_kit.simulation.tally import DRAWN, UNFINISHED

ROWS = 4096  # the most games that one `run` plays


def _column() -> list[int]:
    return field(default_factory=lambda: [0] * ROWS)


@dataclass(slots=True)
class Batch:
    machine: Machine
    start: Machine  # the position that every game begins from
    die: Die
    opening: Opening
    bots: Simple
    given_order: list[int]  # by player: its place in the list of players
    strategies: list[int]  # of the bots, in the order given
    has_partners: Final[bool]
    has_questions: Final[bool]
    has_deck: Final[bool]
    may_begin_tied: Final[bool]  # whether sides can have steps before anyone has walked
    totals: list[int]  # room for a number for each team
    # Natively these are drawn ahead, so that the processor does not wait for them.
    next_dice: list[int]
    next_bits: int
    rotations: int  # 1 if every bot keeps its chair
    players: int
    # Ctrl-C stops a native run by setting these two and `games` to 0, from another thread.
    max_rolls: Annotated[int, "volatile"]
    max_moves: Annotated[int, "volatile"]
    dice_key: int
    opening_key: int
    bots_key: int
    luck_key: int

    next_roll: int = -1  # the number of the roll that `next_dice` are for
    first_game: int = 0
    games: Annotated[int, "volatile"] = 0
    is_hosted: Final[bool] = False  # whether a `Game` runs the machine on, after each action
    is_interpreted: Final[bool] = False  # CPython and the processor favour different code
    resumes: bool = False  # whether the games go on from `start`, which is then in mid-play
    played: int = 0  # so that an error can name its game

    # A row for each game of the latest run.
    rolls: list[int] = _column()
    beginner: list[int] = _column()
    winners: list[int] = _column()  # a bit for each player; or UNFINISHED, or DRAWN
    captures: list[int] = _column()
    lead_changes: list[int] = _column()
    choices: list[int] = _column()  # rolls that left the roller more than one move or answer

    def run(self) -> None:
        self.played = 0
        while self.played < self.games:
            self.play_game(self.first_game + self.played, self.played)
            self.played += 1

    def play_game(self, number: int, row: int) -> None:
        dice, bots = stream(self.dice_key, number), stream(self.bots_key, number)
        rotation = number % self.rotations
        lead_changes = choices = last_choice = 0
        leader, is_under_way = NOBODY, True
        self.beginner[row] = self.begin(number)
        machine = self.machine
        self.next_roll, self.next_bits = -1, random_bits(machine, bots)
        is_waiting = self.resumes or self.is_hosted
        while True:
            if not is_waiting:
                machine.advance()
            is_waiting = self.is_hosted
            if self.has_deck and machine.is_cut_short(self.max_rolls):  # a card counts as a roll
                break
            if machine.awaiting == A_MOVE and machine.moves_made < self.max_moves:
                # Written without an `if`, which the processor would guess wrong half the time.
                is_choice = machine.choices > 1
                if self.has_questions:  # an answer may come before a roll, or from a rival
                    is_choice &= machine.rolls > 0 and machine.player == machine.roller
                    is_under_way = machine.turn > 0
                choices += is_choice & (last_choice != machine.rolls_made)
                last_choice += (machine.rolls_made - last_choice) * is_choice
                self.move(self.choose(rotation, bots))
                if not self.is_interpreted:
                    self.next_bits = random_bits(machine, bots)
                ahead = self.leader(leader)
                if self.may_begin_tied and leader == NOBODY:
                    ahead = ahead if is_under_way and not self.is_shared(ahead) else NOBODY
                lead_changes += (leader != NOBODY) & (leader != ahead)
                leader = ahead
            elif machine.awaiting == A_ROLL and machine.rolls_made < self.max_rolls:
                self.roll(dice)
            else:
                break
        self.rolls[row], self.winners[row] = machine.rolls_made, self.winner_bits()
        self.captures[row], self.choices[row] = machine.captures_made, choices
        self.lead_changes[row] = lead_changes

    def begin(self, number: int) -> int:
        self.machine.copy_from(self.start)
        self.machine.set_luck(stream(self.luck_key, number))
        if self.resumes:
            self.machine.copy_moves_from(self.start)
            self.machine.deal_unseen(self.machine.player, stream(~self.luck_key, number))
            # A question of `start` may be holding it up.
            self.opening.roll_off_for(self.machine, stream(self.opening_key, number))
            return self.machine.player
        return self.opening.launch(self.machine, stream(self.opening_key, number))

    def roll(self, dice: int) -> None:
        machine = self.machine
        if self.has_deck:  # the next card depends on this one, so it cannot be drawn ahead
            machine.throw(self.die, dice, machine.rolls_made)
        elif self.is_interpreted:
            self.die.throw_all(machine.dice, dice, machine.rolls_made)
        else:
            if self.next_roll != machine.rolls_made:  # the first, or after a shared opening
                self.die.throw_all(self.next_dice, dice, machine.rolls_made)
            self.next_roll = machine.rolls_made + 1
            for die, face in enumerate(self.next_dice):
                machine.dice[die] = face
            self.die.throw_all(self.next_dice, dice, self.next_roll)
        machine.roll()

    def choose(self, rotation: int, bots: int) -> int:
        if self.is_interpreted and self.machine.choices == 1:
            return 0
        strategy = self.strategies[self.bot_in_turn(rotation)]
        if strategy == RANDOM and self.bots.trial is None:
            bits = random_bits(self.machine, bots) if self.is_interpreted else self.next_bits
            return random_move(self.machine, bits)
        return self.bots.choose(self.machine, strategy, bots)

    def bot_in_turn(self, rotation: int) -> int:
        bot = self.given_order[self.machine.player] + rotation
        return bot if bot < self.players else bot - self.players

    def move(self, index: int) -> None:
        self.machine.play(self.machine.choice(index))

    def leader(self, so_far: int) -> int:
        """The team with the most steps made. A tie leaves the lead where it was."""
        steps = self.machine.progress
        if self.has_partners:
            self.add_up_teams()
            steps = self.totals
        leader, most = so_far, steps[so_far] * ((so_far != NOBODY) & (steps[so_far] > 0))
        for team in range(len(steps)):
            if steps[team] > most:
                leader, most = team, steps[team]
        return leader

    def is_shared(self, leader: int) -> bool:
        """Whether another team has made as many steps as the one that `leader` has just given."""
        steps, equals = self.totals if self.has_partners else self.machine.progress, 0
        for team in range(len(steps)):
            equals += steps[team] == steps[leader]
        return equals > 1

    def add_up_teams(self) -> None:
        machine, totals = self.machine, self.totals
        for team in range(len(totals)):
            totals[team] = 0
            for player in range(len(totals)):
                totals[team] += machine.progress[player] * (machine.teams[player] == team)

    def winner_bits(self) -> int:
        bits = 0
        for player in range(len(self.machine.places)):
            bits |= (self.machine.places[player] == 1) << player
        if self.machine.awaiting != OVER:
            return UNFINISHED
        return DRAWN if self.machine.is_drawn() else bits
