"""Lumi's levels, which differ in how they use one search. This compiles natively."""

from dataclasses import dataclass

from ludo_kit.bots.lumi.tree import Tree
from ludo_kit.bots.simple import ENDLESS_TURN, GREEDY, RANDOM, Simple
from ludo_kit.core.candidate import PASSING
from ludo_kit.core.chance import Die, draw, stream
from ludo_kit.core.machine import A_MOVE, A_ROLL, OVER, Machine
from ludo_kit.core.position import NOBODY

EASY, NORMAL, HARD = range(GREEDY + 1, GREEDY + 4)
TRAINED = HARD + 1  # with the first network; the next has the next number

# A unit of work is about one piece in one position.
WORK = 8000  # for one answer
QUICK_WORK = 3000  # for a move in a playout
TURN_WORK = 36_000  # for a network's whole turn, or for the last two turns of a race
_PLAYOUTS_WORK = 130_000  # for all the playouts of the hard level
PLAYOUTS = 36
_FEWEST_PLAYOUTS = 12  # fewer say too little to overrule the search
_DEALS = 6
_CLOSE = 0.97  # the hard level plays out only a move that is this nearly as good as the best
_CLOSE_AT_THE_END = 0.98
_SAME = 1e-11  # worths that differ by less differ only by the cost of a choice


@dataclass(slots=True)
class Lumi(Simple):
    tree: Tree
    die: Die
    scratch: Machine
    samples: list[int]  # for each roll of each playout: where in the die's weights it falls
    horizon: int  # the turns that a playout lasts
    has_stake: bool  # whether the score says what a win is worth
    counts_per_roll: float
    first_lasting_slot: int  # the memory before it is the turn's
    slots: int
    sums: list[float]  # room for each move's worth over several deals

    def decide(self, machine: Machine, strategy: int, bot_stream: int) -> int:
        if machine.choices == 1:
            return 0
        if strategy == EASY:
            careless = draw(bot_stream, -1 - machine.moves_made, 2)
            strategy = RANDOM if careless and not machine.question else NORMAL
        if strategy < EASY or (machine.question and machine.actions > ENDLESS_TURN):
            return Simple.decide(self, machine, strategy, bot_stream)
        if self.is_near_the_end(machine):
            return self.finish_soonest(machine)
        # An answer may change the stake, so it is weighed in points; any other move in chances.
        is_for_points = self.tree.counts_points = self.has_stake and machine.question != 0
        best = self.search(machine, strategy)
        self.tree.counts_points = False
        if is_for_points:
            return best
        own_stream = stream(bot_stream, machine.moves_made)
        if self.tree.has_hands and machine.question:
            best = self.average_deals(machine, strategy, own_stream)
        best = self.vary(machine, best, stream(own_stream, -1))
        if strategy == HARD and not self.tree.has_hands:
            return self.compare_by_playouts(machine, best, own_stream)
        return best

    def search(self, machine: Machine, strategy: int) -> int:
        return self.tree.best_move(machine, WORK, 1, 0)

    def average_deals(self, seen: Machine, strategy: int, bot_stream: int) -> int:
        """Adds some more deals to a search. Which card to give depends on what the others hold."""
        worths, best = self.tree.worths, 0
        for deal in range(_DEALS):
            if deal:
                seen.deal_unseen(seen.player, stream(bot_stream, deal))
                self.search(seen, strategy)
            for index in range(seen.choices):
                self.sums[index] = worths[index] / _DEALS + (self.sums[index] if deal else 0.0)
        for index in range(seen.choices):
            worths[index] = self.sums[index]
            best = index if worths[index] > worths[best] else best
        return best

    def vary(self, machine: Machine, best: int, bot_stream: int) -> int:
        """Draws among the best and the choices that seem as good, whose effects may come later."""
        worths, picked, equals = self.tree.worths, best, 1
        for index in range(machine.choices if 0 <= worths[best] < 1 else 0):
            is_equal = index != best and worths[index] >= worths[best] - _SAME
            if is_equal and self.may_matter_later(machine, index):
                equals += 1
                picked = picked if draw(bot_stream, index, equals) else index
        return picked

    def may_matter_later(self, machine: Machine, index: int) -> bool:
        """Whether a move is a choice that sets a variable which outlasts the turn."""
        move, after = machine.choice(index), self.scratch
        if move.count or move.way == PASSING:
            return False
        after.copy_from(machine)
        after.set_luck(0)
        try:
            after.play(move)
        except Exception:  # compiled code can catch nothing narrower
            return False
        is_changed = False
        for slot in range(self.first_lasting_slot, self.slots):
            is_changed |= after.read(slot) != machine.read(slot)
        return is_changed

    def is_near_the_end(self, machine: Machine) -> bool:
        """Whether the side may finish with its next roll, if that gives several counts.

        Then what counts is which rolls suit all its pieces at once, and no sum over them says that.
        """
        appraiser = self.tree.appraiser
        if self.counts_per_roll < 1.5 or machine.question or appraiser.point or self.tree.has_deck:
            return False
        appraiser.measure(machine)
        distance = 0.0
        for seat in range(len(machine.teams)):
            if machine.teams[seat] == machine.teams[machine.player]:
                distance += appraiser.standings[seat].distance
        return distance <= machine.counts_waiting() + self.counts_per_roll

    def finish_soonest(self, machine: Machine) -> int:
        """Of the moves that seem about as good, the best if the side played its next turn alone."""
        tree, alone, best = self.tree, self.scratch, self.search(machine, NORMAL)
        if tree.worths[best] >= 1:
            return best
        alone.copy_from(machine)
        alone.copy_moves_from(machine)
        for seat in range(len(alone.teams)):
            if machine.teams[seat] != machine.teams[machine.player]:
                alone.teams[seat] = NOBODY
        enough = tree.worths[best] * _CLOSE_AT_THE_END
        for index in range(machine.choices if tree.search_through(alone, TURN_WORK, 1, 1) else 0):
            is_close = machine.choice(index).count != 0 and tree.worths[index] >= enough
            if is_close and tree.trials[index] > tree.trials[best] + _SAME:
                best = index
        return best

    def compare_by_playouts(self, machine: Machine, best: int, bot_stream: int) -> int:
        """Plays the two best moves on through the same sampled rolls, for a round of turns."""
        tree, second = self.tree, 1 if best == 0 else 0
        for index in range(machine.choices):
            if index != best and tree.worths[index] > tree.worths[second]:
                second = index
        if tree.worths[second] < tree.worths[best] * _CLOSE or tree.worths[best] >= 1:
            return best
        if not machine.choice(second).count and not machine.question:
            return best  # a choice that is free would win by luck, again and again
        self.sample_rolls(bot_stream)
        limit, lead, tries = tree.work + _PLAYOUTS_WORK, 0.0, 0
        while tries < 2 * PLAYOUTS and (tries % 2 or tree.work < limit):
            playout = tries // 2
            index = best if tries % 2 else second
            worth = self.play_out(machine, index, playout, stream(bot_stream, playout))
            lead += -worth if tries % 2 else worth
            tries += 1
        return second if lead > 0 and tries >= 2 * _FEWEST_PLAYOUTS else best

    def sample_rolls(self, bot_stream: int) -> None:
        """Samples the rolls, so that over the playouts each face has its fair share."""
        weight = self.die.total_weight
        for at in range(len(self.samples)):
            playout = at % PLAYOUTS
            other = at - draw(bot_stream, 2 * at, playout + 1)
            sample = playout * weight + draw(bot_stream, 2 * at + 1, weight)
            self.samples[at] = self.samples[other]
            self.samples[other] = sample // PLAYOUTS

    def play_out(self, machine: Machine, index: int, playout: int, luck: int) -> float:
        position, tree = self.scratch, self.tree
        position.copy_from(machine)
        position.set_luck(luck)
        move, limit = machine.choice(index), tree.work + _PLAYOUTS_WORK // 8
        while tree.try_action(position, move, position.awaiting == A_ROLL):
            is_far = position.awaiting == A_ROLL and position.turn > machine.turn + self.horizon
            if position.awaiting == OVER or is_far or tree.work > limit:
                side = machine.teams[machine.player]
                return tree.appraiser.worths[side] if tree.try_appraisal(position) else 0.0
            if position.awaiting == A_MOVE:
                index = tree.best_move(position, QUICK_WORK, 0, 0) if position.choices > 1 else 0
                move = position.choice(index)
            elif tree.has_deck:
                roll = 2 * (position.turn - machine.turn) + position.rolls
                position.throw(self.die, stream(luck, -1), roll)
            else:
                self.set_dice(position.turn - machine.turn, playout)
        return 0.0

    def set_dice(self, turn: int, playout: int) -> None:
        """Sets a roll of a playout. A player's first is the same after either of the two moves."""
        position = self.scratch
        roll = (turn * 2 + position.rolls) * len(position.dice)
        for die in range(len(position.dice)):
            sample = self.samples[((roll + die) * PLAYOUTS + playout) % len(self.samples)]
            position.dice[die] = self.die.weighted_face(sample)


@dataclass(slots=True)
class TrainedLumi(Lumi):
    """Lumi with networks. Only a run that has a trained bot compiles this class."""

    hard: int = HARD  # the strategy that plays for the hard level

    def decide(self, machine: Machine, strategy: int, bot_stream: int) -> int:
        return Lumi.decide(self, machine, self.hard if strategy == HARD else strategy, bot_stream)

    def search(self, machine: Machine, strategy: int) -> int:
        """Searches into the next turns too, since a network's worths compare across turns."""
        self.tree.appraiser.in_use = strategy - TRAINED  # type: ignore[attr-defined]
        work, rolls, turns = WORK, 1, 0
        if strategy >= TRAINED and machine.counts_waiting() > 1:
            work = TURN_WORK  # the whole turn, since no input shows which counts wait
        elif strategy >= TRAINED and not self.tree.counts_points and not self.tree.has_hands:
            rolls = turns = 2
        return self.tree.best_move(machine, work, rolls, turns)
