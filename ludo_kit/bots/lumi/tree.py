"""Searches the engine's own positions: the best at a choice, and the average at chance.

This compiles natively, so it keeps a stack and never calls itself. Its effort is counted and never
timed, so a seed always gives the same game.
"""

from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Final

from ludo_kit.bots.cards import chance_of, is_turns_card, turn_up
from ludo_kit.bots.lumi.appraiser import Appraiser
from ludo_kit.core.candidate import BARE, PASSING, WITH_CARD, Candidate, form
from ludo_kit.core.chance import draw
from ludo_kit.core.machine import A_MOVE, A_ROLL, OVER, Machine
from ludo_kit.core.reading import is_result_due

LONGEST_LINE = 9  # in positions, the first one included
SAMPLES = 12  # of an action that draws on `random`; it divides by 2, 3, 4 and 6
_FAILS = -1e6  # the worth of an action on which a rule fails
_CHOICE_COST = 1e-12  # for a choice, so that one which changes nothing is never taken
_LONG_TURN = 60  # after so many actions in a turn, no more choices are taken
SHORTLIST = 12  # of the moves with an argument, how many are searched
_FEW_ANSWERS = 6  # a line does not stop at a question that has no more
_MANY_MOVES = 48  # where there are more, finding them counts as work
_TIE = 1e-13


@cache
def even_lucks() -> list[int]:
    """Streams whose first draws are spread evenly, and whose second draws are too."""
    return [
        next(
            luck
            for luck in count()
            if draw(luck, 1, SAMPLES) == sample
            and draw(luck, 2, SAMPLES) == (5 * sample + 1) % SAMPLES
        )
        for sample in range(SAMPLES)
    ]


def has_argument(move: Candidate) -> bool:
    return move.way != 0 and form(move) != BARE


@dataclass(slots=True)
class Node:
    """A position on the line that is being tried. Its branches are its moves, or else the rolls."""

    machine: Machine
    worths: list[float]  # by team: of the best branch so far, or the average
    sums: list[float]  # by team: over the samples of this branch
    branches: int = 0
    branch: int = 0
    sample: int = 0
    best: int = -1
    depth: int = 0  # the moves that led here, a roll that gave none counting as one
    rolls: int = 0  # and the rolls after the first move
    has_chosen: bool = False
    is_by_choice: bool = False
    is_by_luck: bool = False

    def open(self, branches: int) -> None:
        self.branches, self.branch, self.sample, self.best = branches, 0, 0, -1
        for team in range(len(self.worths)):
            self.worths[team] = self.sums[team] = 0.0


@dataclass(slots=True)
class Tree:
    appraiser: Appraiser
    line: list[Node]
    faces: list[int]  # of every roll, one after another; with a deck, the cards
    odds: list[float]  # by roll
    rolls: int
    lucks: list[int]
    worths: list[float]  # by legal move: for whoever must act, after `best_move`
    trials: list[float]  # the same, of the round that is under way
    shortlist: list[int]  # the first `listed` are the moves with an argument that look best
    has_deck: Final[bool]
    has_hands: Final[bool]
    position_work: int
    scouting_work: int  # for each position of a `require`'s look ahead
    work: int = 0
    # The bounds of one search.
    counts_points: bool = False  # whether worths are the points to expect, and not the chances
    listed: int = 0  # 0 if every move is searched
    most_work: int = 0
    most_rolls: int = 0
    last_turn: int = 0
    # What the latest round left unseen.
    unseen: int = 0  # about how many positions one more move would add
    is_mid_move: bool = False  # some line stopped with a count to play
    is_at_end: bool = False  # some line reached the end of the last turn

    def best_move(self, machine: Machine, work: int, rolls: int, turns: int) -> int:
        """Looks one move deeper each round, through at most so many more rolls and turns."""
        self.make_shortlist(machine)
        self.begin_search(machine, work, rolls, turns)
        root, best = self.line[0], 0
        for depth in range(1, LONGEST_LINE):
            began = self.work
            self.search(machine, depth)
            if root.branch < root.branches:
                break
            best = root.best
            for index in range(machine.choices):
                self.worths[index] = self.trials[index]
            # A throw of dice that follows every move alike seldom tells them apart.
            rolls_matter = self.is_at_end or turns > 0 or machine.question != 0 or self.has_deck
            is_open = self.is_mid_move or (self.unseen > 0 and rolls_matter)
            needed = self.work - began + self.unseen * self.position_work
            if not is_open or self.work + needed > self.most_work:
                break
        return best

    def average_roll(self, machine: Machine, work: int) -> None:
        """Leaves in the first node's `worths` the average over the rolls, after a move of each."""
        self.listed = 0
        self.begin_search(machine, work, 0, 0)
        self.search(machine, 1)

    def search_through(self, machine: Machine, work: int, rolls: int, turns: int) -> bool:
        """Fills `trials` in one round, however deep. False if the work did not suffice."""
        self.begin_search(machine, work, rolls, turns)
        self.search(machine, LONGEST_LINE)
        return self.work <= self.most_work

    def begin_search(self, machine: Machine, work: int, rolls: int, turns: int) -> None:
        self.most_work, self.most_rolls = self.work + work, 0 if self.counts_points else rolls
        self.last_turn = machine.turn + turns
        self.line[0].machine.copy_from(machine)
        self.line[0].has_chosen = machine.actions > _LONG_TURN

    def make_shortlist(self, machine: Machine) -> None:
        """Where many moves have an argument, keeps those that look best at once."""
        self.listed = offers = 0
        for index in range(machine.choices if machine.choices > SHORTLIST else 0):
            offers += has_argument(machine.choice(index))
        for index in range(machine.choices if offers > SHORTLIST else 0):
            if has_argument(machine.choice(index)):
                # Of equals, the last and some from all over: the lowest numbers would tell little.
                is_outermost = not self.listed or index == machine.choices - 1
                tie = _TIE * (1.0 if is_outermost else draw(0, index, 1024) / 1024)
                self.trials[index] = self.worth_at_once(machine, index) + tie
                self.consider(index)

    def worth_at_once(self, machine: Machine, index: int) -> float:
        """A move's worth before the game runs on, which could mean finding all the offers again."""
        after = self.line[1].machine
        after.copy_from(machine)
        after.set_luck(self.lucks[0] - machine.draws_made())
        self.work += self.position_work
        try:
            after.play(machine.choice(index))
            if is_result_due(after):
                after.advance()
        except Exception:
            return _FAILS
        side = machine.teams[machine.player]
        return self.appraiser.worths[side] if self.try_appraisal(after) else _FAILS

    def consider(self, index: int) -> None:
        """Puts a move on the shortlist, if there is room or it beats the worst."""
        worst, shortlist = 0, self.shortlist
        for at in range(self.listed):
            worst = at if self.trials[shortlist[at]] < self.trials[shortlist[worst]] else worst
        if self.listed < SHORTLIST:
            shortlist[self.listed] = index
            self.listed += 1
        elif self.trials[index] > self.trials[shortlist[worst]]:
            shortlist[worst] = index

    def is_left_out(self, parent: Node, move: Candidate, level: int) -> bool:
        """Whether a move with an argument is one too many to search."""
        if level == 1:
            return self.listed > 0 and parent.branch not in self.shortlist
        return parent.branches > _MANY_MOVES and not move.count and not parent.machine.question

    def search(self, machine: Machine, depth: int) -> None:
        """Searches to one depth. Any search but the first is given up when the work runs out."""
        self.unseen, self.is_mid_move, self.is_at_end = 0, False, False
        self.line[0].open(machine.choices if machine.awaiting == A_MOVE else self.rolls)
        level = 0
        while depth == 1 or self.work <= self.most_work:
            node = self.line[level]
            if node.branch < node.branches:
                # A copy has no moves of its own, so the first position's are the game's.
                index = node.branch if node.machine.awaiting == A_MOVE else 0
                move = node.machine.choice(index) if level else machine.choice(index)
                level += 1
                self.descend(node, move, level, depth)
            elif level:
                level -= 1
                self.back_up(node, level)
            else:
                return

    def descend(self, parent: Node, move: Candidate, level: int, depth: int) -> None:
        node, before = self.line[level], parent.machine
        after, rolls = node.machine, before.awaiting == A_ROLL
        is_answer = before.question != 0  # which is no choice, since one must be given
        is_card = self.has_hands and is_turns_card(before, move)  # and so must a card
        node.is_by_choice = not (rolls or is_answer or is_card or move.count or move.way == PASSING)
        node.is_by_luck = False
        node.open(0)
        if (node.is_by_choice and (parent.has_chosen or self.work > self.most_work)) or (
            not rolls and has_argument(move) and self.is_left_out(parent, move, level)
        ):
            self.rule_out(node)
            return
        if rolls and not self.odds_of(parent):
            return
        after.copy_from(before)
        after.set_luck(self.lucks[parent.sample] - before.draws_made())
        if self.has_deck and rolls:
            turn_up(after, self.faces[parent.branch])
        elif rolls:
            for die in range(len(after.dice)):
                after.dice[die] = self.faces[parent.branch * len(after.dice) + die]
        if not self.try_action(after, move, rolls):
            self.rule_out(node)
            return
        node.is_by_luck = after.draws_made() != before.draws_made()
        # A new deal ends a line. One deal serves every line, since it favours none.
        is_dealt = self.has_hands and node.is_by_luck and not after.rolls
        node.is_by_luck &= not is_dealt
        node.has_chosen = parent.has_chosen or node.is_by_choice
        goes_deeper = after.awaiting != A_MOVE if rolls or is_card else not node.is_by_choice
        if is_answer:  # the walk that it held up is its measure
            goes_deeper = after.awaiting != A_MOVE or after.question != 0
        node.depth = parent.depth + goes_deeper
        node.rolls = parent.rolls + (rolls and parent.depth > 0)
        node.branches = 0 if is_dealt else self.branches_of(node, level, depth)
        if node.branches:
            return
        if not self.try_appraisal(after):
            self.rule_out(node)
            return
        for team in range(len(node.worths)):
            node.worths[team] = self.appraiser.worths[team]

    def branches_of(self, node: Node, level: int, depth: int) -> int:
        """How many moves or rolls to try from a node; 0 where the line stops."""
        machine = node.machine
        if machine.awaiting == OVER or machine.turn > self.last_turn:
            self.is_at_end = True
            return 0
        moves = machine.awaiting == A_MOVE
        if level + 1 == LONGEST_LINE or self.work > self.most_work:
            return 0
        if self.has_hands and machine.question and form(machine.choice(0)) == WITH_CARD:
            return 1  # any card will do, from a hand that is only a guess
        if self.has_hands and not moves:
            return 0
        if not moves and node.depth and node.rolls == self.most_rolls:
            return 0
        if node.depth < depth or (machine.question and machine.choices <= _FEW_ANSWERS):
            return machine.choices if moves else self.rolls
        self.is_mid_move |= moves
        self.unseen += machine.choices if moves else 3 * self.rolls
        return 0

    def odds_of(self, node: Node) -> float:
        """The chance of the roll that is being tried from a node."""
        if self.has_deck:
            return chance_of(node.machine, self.faces[node.branch])
        return self.odds[node.branch]

    def back_up(self, node: Node, level: int) -> None:
        parent = self.line[level]
        teams = len(parent.worths)
        for team in range(teams):
            parent.sums[team] += node.worths[team]
        parent.sample += 1
        if node.is_by_luck and parent.sample < SAMPLES:
            return
        if parent.machine.awaiting == A_ROLL:
            odds = self.odds_of(parent)
            for team in range(teams):
                parent.worths[team] += odds * parent.sums[team] / parent.sample
        else:
            side = parent.machine.teams[parent.machine.player]
            is_free = node.is_by_choice or parent.machine.question != 0
            worth = parent.sums[side] / parent.sample - (_CHOICE_COST if is_free else 0.0)
            if parent.best < 0 or worth > parent.worths[side]:
                for team in range(teams):
                    parent.worths[team] = parent.sums[team] / parent.sample
                parent.best, parent.worths[side] = parent.branch, worth
            if not level:
                self.trials[parent.branch] = worth
        for team in range(teams):
            parent.sums[team] = 0.0
        parent.branch, parent.sample = parent.branch + 1, 0

    def rule_out(self, node: Node) -> None:
        for team in range(len(node.worths)):
            node.worths[team] = _FAILS

    def try_action(self, machine: Machine, move: Candidate, rolls: bool) -> bool:
        """Takes the roll that the dice show, or else the move. False if a rule fails on it."""
        self.work += self.position_work
        try:
            if rolls:
                machine.roll()
            else:
                machine.play(move)
            self.advance(machine)
        except Exception:  # compiled code can catch nothing narrower
            return False
        self.work += self.scouting_work * machine.choices * max(0, machine.counts_waiting() - 1)
        if machine.choices > _MANY_MOVES:  # each offer is compared with those before it
            self.work += machine.choices * machine.choices // _MANY_MOVES
        return True

    def advance(self, machine: Machine) -> None:
        """With hands, it stops before the next player's cards, which are only a guess."""
        if self.has_hands:
            turn = machine.turn
            Machine.advance(machine)
            if machine.awaiting != A_ROLL or machine.turn != turn:
                return
        machine.advance()

    def try_appraisal(self, machine: Machine) -> bool:
        """Appraises a position, and says whether that worked: the score may fail."""
        try:
            self.appraiser.appraise(machine)
            if self.counts_points:
                self.appraiser.expect_points(machine)
        except Exception:
            return False
        return True
