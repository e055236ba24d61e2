"""A sentence, the rule that it writes, and the way back from that rule."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from ludo_kit.authoring.fields import Json
from ludo_kit.authoring.sentences.blanks import Blanks
from ludo_kit.authoring.sentences.phrases import (
    BLANK,
    Phrase,
    phases_of_effect,
    phases_of_words,
    phrases,
)
from ludo_kit.core import phases
from ludo_kit.errors import UsageError

MOST_CLAUSES = 6  # conditions, and as many outcomes
_MOST_READINGS = 50
_ON_THE_MOVERS_ROUTE = re.compile(r"\b(square|next)\(")
_OF_ANOTHER = re.compile(r"\b(victim|rivals\.pieces|player\.(next|partner))\b")


@dataclass(frozen=True)
class Clause:
    """A phrase with its blanks filled."""

    phrase: Phrase
    picks: dict[str, str]  # the words in each blank
    blanks: Blanks
    number: int = 1  # among the sentence's outcomes

    @property
    def says(self) -> str:
        return self.worded(self.phrase.says)

    def worded(self, text: str) -> str:
        return BLANK.sub(lambda blank: self.picks[blank[1]], text)

    def filled(self, code: str) -> str:
        """A pick's code may name another blank."""
        code = code.replace("#", str(self.number))
        return BLANK.sub(lambda it: self.filled(self.blanks[it[1]][self.picks[it[1]]]), code)

    @cached_property
    def phases(self) -> int:
        """The phases in which its words can be read; none if it would count on the wrong route."""
        phrase = self.phrase
        code = self.filled(f"{phrase.code} {phrase.loop} {phrase.only_if}")
        is_wrong = _ON_THE_MOVERS_ROUTE.search(code) and _OF_ANOTHER.search(code)
        return 0 if is_wrong else phases_of_words(code)


@dataclass(frozen=True)
class Sentence:
    moment: Clause
    conditions: tuple[Clause, ...] = ()
    outcomes: tuple[Clause, ...] = ()

    @property
    def says(self) -> str:
        conditions, outcomes = (
            " and ".join(clause.says for clause in part)
            for part in (self.conditions, self.outcomes)
        )
        return f"When {self.moment.says}{conditions and f', if {conditions}'}, then {outcomes}."

    @property
    def fits(self) -> bool:
        """Whether the conditions, and every outcome, work at the moment."""
        return bool(self.phase_for()) and all(map(self.phase_for, self.outcomes))

    def phase_for(self, outcome: Clause | None = None) -> str | None:
        """The first of the moment's phases in which the conditions, and that outcome, work."""
        allowed = outcome.phases & phases_of_effect(outcome.phrase.code) if outcome else -1
        for condition in self.conditions:
            allowed &= condition.phases
        for phase, code in self.moment.phrase.phases.items():
            if phases.BY_NAME[phase] & allowed & phases_of_words(code):
                return phase
        return None

    def rule(self, name: str) -> Json:
        """The sentence's entry in a rule file."""
        if not self.outcomes:
            raise UsageError("pick what happens")
        by_phase: dict[str, list[Clause]] = {}
        outcomes = [replace(it, number=number) for number, it in enumerate(self.outcomes, 1)]
        for outcome in outcomes:
            if not (phase := self.phase_for(outcome)):
                raise UsageError(f"“{outcome.says}” cannot happen at that moment")
            by_phase.setdefault(phase, []).append(outcome)
        hooks = [line for phase, some in by_phase.items() for line in self._lines(phase, some)]
        state: Json = {"turn.{rule}": {}} if any("turn.{rule}" in it for it in hooks) else {}
        ways: Json = {}
        for clause in *self.conditions, *outcomes:
            hooks += [line for line in map(clause.filled, clause.phrase.hooks) if line not in hooks]
            state |= {variable: dict(about) for variable, about in clause.phrase.state.items()}
            ways |= {
                clause.filled(way): clause.worded(it) for way, it in clause.phrase.ways.items()
            }
        entry = {
            "says": self.says,
            "ways": {way.format(rule=name): label for way, label in ways.items()},
            "state": {variable.format(rule=name): about for variable, about in state.items()},
            "hook": "\n".join(hooks).replace("{rule}", name),
        }
        return {key: value for key, value in entry.items() if value}

    def _lines(self, phase: str, outcomes: list[Clause]) -> Iterator[str]:
        tests = [self.moment.filled(self.moment.phrase.phases[phase])]
        tests += [clause.filled(clause.phrase.code) for clause in self.conditions]
        condition = " and ".join(filter(None, tests))
        groups: list[tuple[str, str, list[str]]] = []
        for outcome in outcomes:
            loop, only_if = map(outcome.filled, (outcome.phrase.loop, outcome.phrase.only_if))
            if loop or only_if or not groups or any(groups[-1][:2]):
                groups.append((loop, only_if, []))
            groups[-1][2].append(outcome.filled(outcome.phrase.code))
        is_asked_again = len(groups) > 1 or (groups[0][0] and "random(" in condition)
        if condition and is_asked_again and phases.BY_NAME[phase] & phases.CHANGING:
            # The answer is kept: an outcome may change what it reads, and luck is tried once.
            yield f"on {phase} then set turn.{{rule}} = (1 if {condition} else 0)"
            condition = "turn.{rule} == 1"
        for loop, only_if, effects in groups:
            whole = " and ".join(filter(None, (condition, only_if)))
            head = f"on {phase}{loop and f' for {loop}'}{whole and f' if {whole}'}"
            yield f"{head} then {', '.join(effects)}"

    def to_json(self) -> Json:
        parts = {"moment": [self.moment], "conditions": self.conditions, "outcomes": self.outcomes}
        return {
            part: [{"phrase": it.phrase.says, "picks": it.picks} for it in clauses]
            for part, clauses in parts.items()
        }


def sentence_of(name: str, says: str, hook: str, blanks: Blanks) -> Sentence | None:
    """The sentence that wrote a rule; None if it has been changed by hand, or never was one."""
    found = (it for it in islice(readings(says, blanks), _MOST_READINGS) if it.fits)
    return next((it for it in found if it.rule(name)["hook"].split() == hook.split()), None)


def readings(says: str, blanks: Blanks) -> Iterator[Sentence]:
    """Each way to pick these very words."""
    if not (parts := re.fullmatch(r"When (.+?)(?:, if (.+?))?, then (.+)\.", says[:2000])):
        return
    for moment in _clauses("moment", parts[1], blanks, 1):
        for conditions in _clauses("conditions", parts[2], blanks) if parts[2] else [()]:
            for outcomes in _clauses("outcomes", parts[3], blanks):
                yield Sentence(moment[0], conditions, outcomes)


def _clauses(
    part: str, text: str, blanks: Blanks, most: int = MOST_CLAUSES
) -> Iterator[tuple[Clause, ...]]:
    for phrase in phrases(blanks)[part].values():
        for picks, rest in _matches(BLANK.split(phrase.says), text, blanks):
            clause = Clause(phrase, picks, blanks)
            if not rest:
                yield (clause,)
            elif rest.startswith(" and ") and most > 1:
                later = _clauses(part, rest.removeprefix(" and "), blanks, most - 1)
                yield from ((clause, *others) for others in later)


def _matches(parts: list[str], text: str, blanks: Blanks) -> Iterator[tuple[dict[str, str], str]]:
    """`parts` are fixed words and blanks by turns. Gives the picks, and the text after them."""
    if not text.startswith(parts[0]):
        return
    text = text.removeprefix(parts[0])
    if len(parts) == 1:
        yield {}, text
        return
    for pick in filter(text.startswith, blanks[parts[1]]):
        for picks, rest in _matches(parts[2:], text.removeprefix(pick), blanks):
            yield {parts[1]: pick} | picks, rest
