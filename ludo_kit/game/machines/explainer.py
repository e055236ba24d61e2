"""A machine that notes why each move is refused. To do that in play would slow every roll."""

from collections import Counter
from dataclasses import dataclass, field
from typing import cast

from ludo_kit.core import candidate
from ludo_kit.core.bounds import LONGEST_TURN
from ludo_kit.core.candidate import NO_RULE, Candidate
from ludo_kit.core.cloning import clone
from ludo_kit.core.features.hands import Hands
from ludo_kit.core.table import UNPLAYED
from ludo_kit.game.machines.named import NamedMachine
from ludo_kit.game.moves import Refusal
from ludo_kit.ruleset.compile.program import Program
from ludo_kit.ruleset.model import numbered
from ludo_kit.wording import wording_of


def cause(program: Program, rule: int) -> tuple[str, str]:
    """A rule's name and sentence. A count that leads behind the route is refused by none."""
    if rule == NO_RULE:
        return "", wording_of(None).say("nowhere_to_go")
    return program.name_and_sentence(rule)


@dataclass(slots=True)
class Explainer(NamedMachine):
    refused: list[Refusal] = field(default_factory=list)
    refusers: list[int] = field(default_factory=list)  # the rules that forbade, since the roll
    passes: list[list[int]] = field(default_factory=list)  # the refusers of each lost roll
    refused_cards: dict[str, list[Refusal]] = field(default_factory=dict)  # by their holder
    # For each candidate, what each rule has added to its preference.
    preferences: dict[int, Counter[int]] = field(default_factory=dict)

    def prefer(self, move: Candidate, weight: int) -> None:
        self.preferences[id(move)] = self._preferred_by(move)
        self.preferences[id(move)][self._rule] += weight
        NamedMachine.prefer(self, move, weight)

    def _preferred_by(self, move: Candidate) -> Counter[int]:
        return self.preferences[id(move)].copy() if candidate.preference(move) else Counter()

    def _refuse(self, piece: int, count: int, number: int, move: Candidate | None = None) -> None:
        name, says = cause(self.program, number)
        source = numbered(self.ruleset, number).source if name else self.ruleset.name
        backward = bool(move and move.backward)
        owner = self.names[self.owners[piece]] if self.owners[piece] != self.roller else ""
        way = self._name_way(move) if move else None
        target = self._ends_of(move)[1] if move and candidate.has_path(move) else None
        reason = name, says, source, backward, way, owner, target
        self.refused.append(Refusal(self.step_of(piece), count, *reason))

    def refusers_now(self) -> list[int]:
        """Evaluates the waiting counts, and returns the rules that refuse them."""
        self._find_walks()
        self._apply_requirements()
        return self.refusers

    def _tell_roll(self) -> None:
        self.refusers = []
        self.refused_cards.pop(self.names[self.roller], None)

    def _tell_turn(self) -> None:
        if self._has_hands:
            self._tell_roll()

    def _tell_unplayable(self, card: int) -> None:
        twin = clone(self)
        twin.refused, twin.refused_cards = [], {}
        twin.known_draws = [1] * (self._draws + LONGEST_TURN)  # as when the card was tried
        cast(Hands, twin).can_play(card)
        named = [why._replace(card=self.program.cards[card]) for why in twin.refused]
        self.refused_cards.setdefault(self.names[self.roller], []).extend(named)

    def _tell_pass(self) -> None:
        self.passes.append(sorted(self.refusers))

    def _tell_forbidden(self, move: Candidate) -> None:
        self.refusers.append(candidate.refusing_rule(move))
        self._refuse(move.piece, move.count, candidate.refusing_rule(move), move)

    def _tell_outranked(self, allowed: int) -> None:
        """Blames the rule that did most to put a legal move ahead of each one left out."""
        for move in map(self.choice, range(self.choices, allowed)):
            lead = self._preferred_by(self.choice(0))
            lead.subtract(self._preferred_by(move))
            self._refuse(move.piece, move.count, lead.most_common(1)[0][0], move)

    def _tell_end_turn(self) -> None:
        """A rule that voids the roll is the reason for every piece."""
        for count in self.rolled_counts() if self._roll == UNPLAYED else ():
            for piece in filter(self._may_move, range(len(self.steps))):
                self._refuse(piece, count, self._rule)

    def _may_move(self, piece: int) -> bool:
        owner, is_done = self.owners[piece], self.is_done(self.roller)
        helps = self._has_partners and (is_done or not self._waits_until_done)
        is_partners = helps and self.teams[owner] == self.teams[self.roller]
        return (owner == self.roller or is_partners) and self.steps[piece] != self.home
