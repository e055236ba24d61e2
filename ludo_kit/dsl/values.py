"""Checks the names and types of the values in a hook."""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

from lark import Token, Tree

from ludo_kit import limits
from ludo_kit.core.mistakes import LARGEST
from ludo_kit.dsl import parser
from ludo_kit.dsl.definitions import Expander
from ludo_kit.dsl.names import Names, fault, spelling
from ludo_kit.dsl.parser import HookError
from ludo_kit.dsl.places import Places
from ludo_kit.dsl.terms import (
    ALL_OF,
    ANY_OF,
    NEGATED,
    Term,
    Vocabulary,
    constant,
    listing,
    loses_a_square,
)
from ludo_kit.dsl.words import (
    CARD,
    NUMBER,
    PIECE,
    PLAYER,
    QUESTION,
    REDUCERS,
    RESERVED_EVENTS,
    SET,
    SQUARE,
    TRUTH,
    WAY,
    WORDS,
    Kind,
)

Syntax = Tree[Token]
_Result = TypeVar("_Result")

_ARITHMETIC = {
    "+": "fit(_0 + _1)",
    "-": "fit(_0 - _1)",
    "*": "fit(_0 * _1)",
    "/": "divide(_0, _1)",
    "%": "remainder(_0, _1)",
}
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ADVICE = {  # by what was expected, and what was found
    (TRUTH, NUMBER): "; compare it, as in `> 0`",
    (TRUTH, WAY): "; test it as in `move.way is NAME`",
    (TRUTH, QUESTION): "; test it as in `question is NAME`",
    (TRUTH, CARD): "; test it as in `card is NAME`",
    (NUMBER, CARD): "; a card's count is `roll.total`",
    (NUMBER, PIECE): "; add `.step`",
    (NUMBER, PLAYER): "; add `.seat`",
    (NUMBER, SQUARE): "; add the name of a variable, as in `.mine`",
    (NUMBER, SET): "; use `in`, or `count(true for x in ...)`",
    (SET, NUMBER): "; write a range such as `1..6`, or a list such as `(1, 6)`",
    (SET, PLAYER): "; add `.pieces`",
}
CHAINS = ("any_of", "all_of", "arithmetic")  # rules that may hold just one value
NAMED = (WAY, QUESTION)  # kinds whose values are written as bare names


class Values(Places):
    """Has a method for each rule of the grammar that gives a value. `Sets` adds those for sets."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__(Names(vocabulary, 0))
        self.errors: list[HookError] = []
        self.compares_nobody = False  # whether a piece such as `last` is compared with another
        self.numbers: set[int] = set()
        self.definitions = Expander(self.names, self.term, self.errors)
        self.depth = 0

    def attempt(self, step: Callable[..., _Result], *arguments: Any) -> _Result | None:
        """Notes a fault and goes on, so that its neighbours' faults are found too."""
        try:
            return step(*arguments) if len(self.errors) < limits.FAULTS else None
        except HookError as error:
            self.errors.append(error)
            return None

    def expect(self, tree: Syntax, kind: Kind) -> Term:
        place = first_token(tree)
        if kind in (Kind.TAG, Kind.BRANCH, Kind.NAME, *NAMED):
            return self._name(tree, kind)
        if kind is CARD and self._names_a_card(bare_word(tree)):
            return self.names.card(place)
        if kind is Kind.STEP:
            return self.own_step(self.expect(tree, NUMBER))
        if kind is Kind.STEP_OR_SQUARE:
            term = self.term(tree)
            return self.square_of(term if term.kind is SQUARE else of_kind(term, NUMBER, place))
        term = self.set_or_value(tree) if kind is SET else self.term(tree)
        if kind is Kind.VARIABLE:
            if term.slot is None:
                raise fault(place, "only a variable that a rule declares under `state` can be set")
            return term.slot
        return of_kind(term, kind, place)

    def _names_a_card(self, word: str) -> bool:
        """Where a card is due, its name comes before a player's or any other but a loop's."""
        names = self.names
        is_value = word in names.members or (
            word not in names.vocabulary.cards and (word == "card" or names.definition(word))
        )
        return bool(word) and not is_value

    def alike(self, first: Term, *others: Syntax) -> list[Term]:
        """Values of one kind. Where steps and squares are mixed, all become squares."""
        if first.kind not in (NUMBER, SQUARE):
            return [first, *(self.expect(tree, first.kind) for tree in others)]
        terms = [first]
        for tree in others:
            term = self.term(tree)
            is_place = term.kind in (NUMBER, SQUARE)
            terms.append(term if is_place else of_kind(term, first.kind, first_token(tree)))
        has_squares = any(term.kind is SQUARE for term in terms)
        return list(map(self.square_of, terms)) if has_squares else terms

    def _name(self, tree: Syntax, kind: Kind) -> Term:
        place = first_token(tree)
        if not bare_word(tree):
            raise fault(place, f"expected {kind.value} here")
        if kind is Kind.NAME and place in RESERVED_EVENTS:
            raise fault(place, f"`{place}` is one of the game's own events; pick another name")
        if kind is Kind.NAME:
            return constant(kind, str(place))
        names = self.names
        finders = {QUESTION: names.question, WAY: names.way, Kind.BRANCH: names.branch}
        return finders.get(kind, names.tag)(place)

    def set_or_value(self, tree: Syntax) -> Term:
        """Where a set is due, one value in brackets is a set too."""
        term = self.term(tree)
        is_lone_item = term.kind is not SET and unwrapped(tree, CHAINS).data == "group"
        return listing((term,), term.kind) if is_lone_item else term

    def term(self, tree: Syntax) -> Term:
        tree = unwrapped(tree, (*CHAINS, "group"))
        self.depth += 1
        try:
            if self.depth > limits.NESTING:
                raise fault(first_token(tree), f"nesting is over the limit of {limits.NESTING}")
            term: Term = getattr(self, tree.data)(*tree.children)
        finally:
            self.depth -= 1
        if term.depth > limits.OPERATIONS + limits.NESTING:
            raise fault(first_token(tree), parser.too_many_operations())
        self.latest = first_token(tree)
        return term

    def any_of(self, *trees: Syntax) -> Term:
        parts = self._truths(trees)
        never = all(part.constant is False for part in parts)
        return Term(TRUTH, ANY_OF, parts, constant=False if never else None)

    def all_of(self, *trees: Syntax) -> Term:
        parts = self._truths(trees)
        never = any(part.constant is False for part in parts)
        return Term(TRUTH, ALL_OF, parts, constant=False if never else None)

    def _truths(self, trees: tuple[Syntax, ...]) -> tuple[Term, ...]:
        return tuple(
            self.attempt(self.expect, tree, TRUTH) or Term(TRUTH, "False") for tree in trees
        )

    def negate(self, _: Token, tree: Syntax) -> Term:
        return Term(TRUTH, "not _0", (self.expect(tree, TRUTH),))

    def compare(self, left: Syntax, sign: Token, right: Syntax) -> Term:
        one = self.term(left) if sign in ("==", "!=") else self.expect(left, NUMBER)
        if one.kind is SET:
            raise fault(sign, "sets cannot be compared; use `in`, or `count(true for x in ...)`")
        one, other = (
            self.alike(one, right) if sign in ("==", "!=") else (one, self.expect(right, NUMBER))
        )
        return self._compared(one, sign, other)

    def _compared(self, one: Term, sign: str, other: Term) -> Term:
        if one.kind is SQUARE:  # where there is no square, it equals none
            return negated_if(sign == "!=", Term(TRUTH, "_0 == _1 != 0", (one, other)))
        if sign in ("==", "!=") and (same := self.same_step(one, other)):
            return negated_if(sign == "!=", same)
        self.compares_nobody |= one.may_be_nobody or other.may_be_nobody
        term = Term(TRUTH, f"_0 {sign} _1", (one, other))
        if isinstance(one.constant, int) and isinstance(other.constant, int):
            term.constant = _COMPARISONS[sign](one.constant, other.constant)
        return term

    def tagged(self, left: Syntax, negated: Token | None, name: Token) -> Term:
        names, subject = self.names, unwrapped(left, (*CHAINS, "group"))
        is_value = names.is_taken(name) or names.definition(name) or name in names.vocabulary.cells
        is_named = subject.data == "path" and (
            subject.children == ["move", "way"]
            or (subject.children == ["question"] and self.term(subject).kind is QUESTION)
        )
        is_named = is_named or (subject.data == "path" and self.term(subject).kind is CARD)
        if is_named or (is_value and name not in names.vocabulary.tags):
            equals = Token.new_borrow_pos("COMPARE", "==", name)  # as in `move.target is home`
            return negated_if(negated, self.compare(left, equals, Tree("path", [name])))
        parts = self.expect(left, Kind.STEP_OR_SQUARE), names.tag(name)
        return negated_if(negated, Term(TRUTH, "table.has_tag(_0, _1)", parts))

    def conditional(self, chosen: Syntax, test: Syntax, word: Token, other: Syntax) -> Term:
        yes, no = self.alike(self.term(chosen), other)
        if yes.kind is SET:
            raise fault(word, "`if` and `else` cannot choose between sets")
        term = self.one_of(self.expect(test, TRUTH), yes, no)
        term.may_be_nobody = yes.may_be_nobody or no.may_be_nobody
        term.is_own, term.is_foreign = yes.is_own and no.is_own, yes.is_foreign or no.is_foreign
        return term

    def arithmetic(self, first: Syntax, *rest: Any) -> Term:
        term = self.expect(first, NUMBER)
        for sign, tree in zip(rest[::2], rest[1::2], strict=True):
            route = term.route if sign in "+-" else None
            parts = term, self.expect(tree, NUMBER)
            term = Term(NUMBER, _ARITHMETIC[sign], parts, route=route, may_fail=True)
            term.is_foreign = any(part.is_foreign for part in parts)
            term.is_inexact = loses_a_square(*parts)
        return term

    def minus(self, _: Token, tree: Syntax) -> Term:
        return Term(NUMBER, NEGATED, (self.expect(tree, NUMBER),), may_fail=True)

    def number(self, digits: Token) -> Term:
        if len(digits) > 20 or int(digits) > LARGEST:
            raise fault(digits, f"a number must fit 32 bits; the limit is {LARGEST:,}")
        self.numbers.add(int(digits))
        return constant(NUMBER, int(digits))

    def path(self, *names: Token) -> Term:
        if self.names.definition(names[0]):
            return self.names.attributes(self._defined(names[0], []), list(names[1:]))
        return self.names.resolve(list(names))

    def _defined(self, name: Token, given: list[Syntax]) -> Term:
        definition = self.names.vocabulary.definitions[name]
        if len(given) != len(definition.parameters):
            brackets = f"({', '.join(definition.parameters)})" if definition.parameters else ""
            raise fault(name, f"write it as `{name}{brackets}`")
        is_table = not isinstance(definition.body, str)
        arguments = [self.expect(it, NUMBER) if is_table else self.term(it) for it in given]
        return self.definitions.expand(name, definition, arguments)

    def attributes(self, call: Syntax, *names: Token) -> Term:
        return self.names.attributes(self.term(call), list(names))

    def call(self, path: Any, arguments: Any) -> Term:
        name, place = ".".join(path.children), first_token(path)
        given = arguments.children if arguments else []
        if self.names.definition(name):
            return self._defined(place, given)
        if name in REDUCERS:
            raise fault(place, f"write it as `{reducer_spelling(name)}`")
        word = self.names.function(path.children)
        if len(word.takes) != len(given) or (name in WORDS and not given):
            raise fault(place, f"write it as `{spelling(name, None if name in WORDS else word)}`")
        parts = tuple(map(self.expect, given, word.takes))
        term = Term(word.kind, word.code, parts, word=name, members=word.members, work=word.work)
        term.may_fail |= word.may_fail
        term.is_inexact = name == "abs" and loses_a_square(*parts)
        return self.next_tagged(term) if name == "next" else term


def reducer_spelling(name: str) -> str:
    value = {TRUTH: "CONDITION", NUMBER: "N", PIECE: "x"}[REDUCERS[name].takes]
    return f"{name}({value} for x in SET)"


def bare_word(given: Syntax | Token) -> str:
    """The one word that was written; nothing if it is anything more."""
    while isinstance(given, Tree) and len(given.children) == 1 and given.data != "number":
        given = given.children[0]
    return given if isinstance(given, Token) else ""


def of_kind(term: Term, kind: Kind, place: Token) -> Term:
    if term.kind is not kind:
        advice = _ADVICE.get((kind, term.kind), "")
        raise fault(place, f"expected {kind.value} here, but this is {term.kind.value}{advice}")
    return term


def unwrapped(tree: Any, wrappers: tuple[str, ...]) -> Syntax:
    while tree.data in wrappers and len(tree.children) == 1:
        tree = tree.children[0]
    inner: Syntax = tree
    return inner


def negated_if(negated: object, term: Term) -> Term:
    return Term(TRUTH, "not _0", (term,)) if negated else term


def first_token(given: Syntax | Token) -> Token:
    while isinstance(given, Tree):
        given = given.children[0]
    return given
