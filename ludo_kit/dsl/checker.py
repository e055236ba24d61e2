"""Checks a parsed hook's phase, loop and effects, and gives terms that the compiler can trust."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from lark import Token, Tree

from ludo_kit import limits
from ludo_kit.core import phases
from ludo_kit.core.track import YARD
from ludo_kit.dsl import parser
from ludo_kit.dsl.definitions import parse_body
from ludo_kit.dsl.effects import ARGUMENTS, EFFECTS
from ludo_kit.dsl.names import fault, in_phases
from ludo_kit.dsl.parser import HookError
from ludo_kit.dsl.places import slot_of, variables_in
from ludo_kit.dsl.sets import Sets
from ludo_kit.dsl.terms import NEGATED, Hook, Term, Vocabulary, constant, loses_a_square
from ludo_kit.dsl.values import Syntax, bare_word, first_token, of_kind
from ludo_kit.dsl.words import (
    NUMBER,
    PHASES,
    SQUARE,
    TIE_BREAKERS,
    TRUTH,
    Kind,
)
from ludo_kit.errors import did_you_mean, quoted

_COUNTING = ("walk N", "grant N", "add N")
_ADDING_UP = ("add N", "spend N", "prefer N", "set VARIABLE += N", "set VARIABLE -= N")


@lru_cache(maxsize=1024)  # most rules are inherited, and meet the same names at every load
def check(text: str, vocabulary: Vocabulary) -> tuple[list[Hook], list[HookError]]:
    """The sound hooks in the text, and the faults of the others. The result is shared."""
    hooks: list[Hook] = []
    errors: list[HookError] = []
    for start, part in parser.split(text):
        checker = _Checker(vocabulary)
        hook = checker.attempt(checker.hook, part)
        errors += [replace(error, offset=start + error.offset) for error in checker.errors]
        if hook and not checker.errors:
            hooks.append(hook)
        if len(errors) >= limits.FAULTS:
            break
    return hooks, errors


@lru_cache(maxsize=64)
def check_score(text: str, vocabulary: Vocabulary) -> tuple[list[Hook], list[HookError]]:
    """A file's `score`, as a hook whose one effect is the number."""
    checker = _Checker(vocabulary)
    hook = checker.attempt(checker.score, text)
    return [hook] if hook and not checker.errors else [], checker.errors


class _Checker(Sets):
    def hook(self, text: str) -> Hook:
        children: list[Any] = parser.parse(text).children
        phase, loop, test, effects, word, others = children
        if phase not in PHASES:
            raise fault(phase, f"unknown phase {quoted(phase)}{did_you_mean(phase, PHASES)}")
        if word and loop:
            raise fault(word, "a hook with `for` cannot have `else`; write a second hook")
        if word and not test:
            raise fault(word, "`else` needs an `if` before the `then`")
        self.names.phase = phases.BY_NAME[phase]
        if self.names.phase == phases.DEAL:
            self.names.need_hands("on deal", phase)
        looped = loop and self.enter_loop(loop)
        condition = test and self.attempt(self.expect, test, TRUTH)
        done, otherwise = self.effects(effects, text), self.effects(others, text) if others else ()
        return self.finished(looped, condition, done, otherwise)

    def score(self, text: str) -> Hook:
        self.names.phase = phases.SCORE
        value = replace(self.expect(parse_body(text), NUMBER), word="")
        return self.finished(None, None, (value,), ())

    def finished(
        self,
        loop: Term | None,
        condition: Term | None,
        effects: tuple[Term, ...],
        otherwise: tuple[Term, ...],
    ) -> Hook:
        names, evaluates = self.names, bool(self.names.phase & phases.EVALUATING)
        used, every = names.words_used, [term for term in effects + otherwise if term.word]
        orders_pieces = bool(used.keys() & {".arrival", *TIE_BREAKERS} or names.plugins_called)
        stores = [(slot_of(it.parts[0]), it.parts[1]) for it in every if it.word.startswith("set ")]
        return Hook(
            phase=names.phase,
            loop=loop,
            condition=condition or constant(TRUTH, True),
            effects=effects,
            otherwise=otherwise,
            spellings=tuple(term.word for term in every),
            offers=frozenset(
                (way, term.word)
                for term in every
                if term.word.startswith("offer WAY")
                and isinstance(way := term.parts[0].constant, int)
            ),
            keeps_steps_in=frozenset(slot for slot, value in stores if loses_a_square(value)),
            copies=frozenset((slot, it) for slot, value in stores for it in variables_in(value)),
            takes_places_from=frozenset(self.takes_places_from),
            misplaces_steps=self.misplaces_steps,
            tags=names.tags_used,
            plugins=frozenset(names.plugins_called),
            words=frozenset(used),
            reads=frozenset(word.reads for word in used.values() if word and word.reads),
            methods=frozenset(EFFECTS[term.word].method for term in every),
            numbers=frozenset(self.numbers),
            counts=tuple(_known(term.parts[0]) for term in every if term.word in _COUNTING),
            roll_lists=frozenset(self.roll_lists),
            sends_far=any(map(_sends_far, every)),
            depends_on_order="random" in used or any(map(_depends_on_order, every)),
            tells_last_apart=evaluates and self.compares_nobody and "last" in used,
            tells_twins_apart=evaluates and orders_pieces and "piece" in used,
        )

    def effects(self, tree: Syntax, hook: str) -> tuple[Term, ...]:
        found = (self.attempt(self.effect, effect, hook) for effect in tree.children)
        return tuple(filter(None, found))

    def effect(self, tree: Any, hook: str) -> Term:
        verb, *given = (child for child in tree.children if child is not None)
        spellings = _spellings_of(verb, given)
        if not spellings:
            raise parser.effect_error(hook, verb.start_pos)
        written = spellings[0]
        if not EFFECTS[written].phases & self.names.phase:
            here, there = phases.name_of(self.names.phase), in_phases(EFFECTS[written].phases)
            message = f"`{written}` does nothing in `{here}`; use it in {there}"
            raise HookError(verb.start_pos, message, is_a_guess=True)
        if verb == "give":
            self.names.need_hands(verb, verb)
        pairs = zip(written.split()[1:], given, strict=True)
        arguments = [(ARGUMENTS[word], part) for word, part in pairs if word in ARGUMENTS]
        is_overloaded = len(spellings) > 1
        parts = [
            self.expect(part, kind) for kind, part in arguments[: -1 if is_overloaded else None]
        ]
        if is_overloaded:
            last = self.term(given[-1])
            written = next((it for it in spellings if _last_kind(it) is last.kind), written)
            parts.append(of_kind(last, _last_kind(written), first_token(given[-1])))
        if written.endswith("STEP"):
            parts = self.on_own_route(*parts)
        code = f"table.{EFFECTS[written].method}({EFFECTS[written].arguments})"
        return Term(TRUTH, code, tuple(parts), word=written)


def _known(number: Term) -> int | None:
    if number.code == NEGATED and (size := _known(number.parts[0])) is not None:
        return -size
    return number.constant if isinstance(number.constant, int) else None


def _sends_far(effect: Term) -> bool:
    if effect.word == "send PIECE to STEP":
        return effect.parts[-1].constant != YARD
    return effect.word in ("send PIECE to SQUARE", "swap")


def _depends_on_order(effect: Term) -> bool:
    if effect.word.startswith("offer"):
        return False
    if effect.word in _ADDING_UP:
        return effect.parts[-1].constant is None and effect.parts[-1].code != "member_0"
    if effect.word == "give CARD to PLAYER":
        return False
    if effect.word.endswith((" N", " STEP", " SQUARE", " PLAYER")):
        return effect.parts[-1].constant is None
    return effect.word == "capture PIECE"


def _spellings_of(verb: Token, given: list[Any]) -> list[str]:
    """The effects that fit as a whole. Several differ only in the kind of their last argument."""
    fitting = [
        written
        for written in EFFECTS
        if (words := written.split())[0] == verb
        and len(words) == len(given) + 1
        and all(map(_fits, words[1:], given))
    ]
    return fitting if len(given) > 1 else fitting[:1]


def _last_kind(spelling: str) -> Kind:
    kind = ARGUMENTS[spelling.split()[-1]]
    return SQUARE if kind is Kind.STEP_OR_SQUARE else kind


def _fits(word: str, given: Syntax | Token) -> bool:
    return isinstance(given, Tree) if word in ARGUMENTS else bare_word(given) == word
