"""Checks the sets in a hook: ranges, lists, `in`, and loops."""

from typing import Any

from lark import Token

from ludo_kit import limits
from ludo_kit.core.bounds import LONGEST_LOOP
from ludo_kit.dsl.names import fault
from ludo_kit.dsl.terms import (
    ANY_OF,
    LISTING,
    OverSet,
    Term,
    Vocabulary,
    constant,
    listing,
    loses_a_square,
)
from ludo_kit.dsl.values import (
    CHAINS,
    NAMED,
    Syntax,
    Values,
    bare_word,
    first_token,
    negated_if,
    of_kind,
    unwrapped,
)
from ludo_kit.dsl.words import CARD, NUMBER, PIECE, PLAYER, REDUCERS, SET, SPAN, SQUARE, TRUTH
from ludo_kit.errors import did_you_mean, quoted

_MEMBER_KINDS = (NUMBER, PIECE, PLAYER, SQUARE, CARD)


class Sets(Values):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary)
        self.roll_lists: set[tuple[str, str]] = set()

    def span(self, low: Syntax, high: Syntax) -> Term:
        ends = self.expect(low, NUMBER), self.expect(high, NUMBER)
        chosen = Term(SET, "table._span(_0, _1)", ends, members=SPAN, may_fail=True)
        chosen.is_inexact = loses_a_square(*ends)
        return chosen

    def group(self, first: Syntax, *rest: Syntax) -> Term:
        items = self.alike(self.term(first), *rest)
        return listing(tuple(items), items[0].kind)

    def among(self, left: Syntax, negated: Token | None, right: Syntax) -> Term:
        sought, written = self.term(left), unwrapped(right, CHAINS)
        if sought.kind is SET:
            raise fault(first_token(left), "a set cannot be a member of a set")
        is_named = sought.kind in (*NAMED, CARD)
        if written.data == "group" and (len(written.children) > 1 or is_named):
            given: list[Any] = written.children
            sought, *items = self.alike(sought, *given)
            chosen = listing(tuple(items), sought.kind)
        else:
            chosen = self.expect(right, SET)
        assert chosen.members
        if chosen.members.kind is CARD:
            sought = self.expect(left, CARD)
        if {sought.kind, chosen.members.kind} == {NUMBER, SQUARE} and chosen.members is not SPAN:
            sought = self.square_of(sought)
        else:
            of_kind(sought, chosen.members.kind, first_token(left))
        if (option := bare_word(right)) in self.names.vocabulary.options:
            self._note_roll_list(str(option), sought)
        self.compares_nobody |= sought.may_be_nobody or chosen.may_be_nobody
        return negated_if(negated, self._membership(sought, chosen))

    def _note_roll_list(self, option: str, sought: Term) -> None:
        if sought.word in ("roll.total", "move.count", "roll.shown"):
            self.roll_lists.add((option, sought.word))

    def _membership(self, sought: Term, chosen: Term) -> Term:
        if chosen.members is SPAN:
            return Term(TRUTH, "_1 <= _0 <= _2", (sought, *chosen.parts))

        def equal(one: Term, member: Term) -> Term:
            return self._compared(
                one, "==", self.square_of(member) if one.kind is SQUARE else member
            )

        if chosen.code != LISTING:
            level = self.names.level
            member = self._member_of(chosen)
            is_exact = member.exact and sought.exact  # then the test needs its route too
            test = equal(sought if is_exact else Term(sought.kind, "sought"), member)
            parts = chosen, constant(TRUTH, True), test, sought
            return OverSet(TRUTH, "", parts, may_fail=True, reducer=REDUCERS["any"], level=level)
        if not chosen.parts:
            return constant(TRUTH, False)
        first, again = self.names.hold(sought)
        tests = [equal(again, item) for item in chosen.parts[1:]]
        return Term(TRUTH, ANY_OF, (equal(first, chosen.parts[0]), *tests))

    def over_set(self, path: Any, value: Syntax, loop: Any, test: Syntax | None) -> Term:
        name, place, level = ".".join(path.children), first_token(path), self.names.level
        if name not in REDUCERS:
            raise fault(place, f"unknown word {quoted(name)}{did_you_mean(name, REDUCERS)}")
        if level >= limits.NESTED_SETS:
            raise fault(place, f"nesting of sets is over the limit of {limits.NESTED_SETS}")
        reducer, chosen = REDUCERS[name], self.enter_loop(loop)
        self.names.words_used[name] = None
        try:
            condition = self.expect(test, TRUTH) if test else constant(TRUTH, True)
            parts = chosen, condition, self.expect(value, reducer.takes)
        finally:
            del self.names.members[loop.children[0]]
            self.names.level = level
        term = OverSet(reducer.kind, "", parts, may_fail=True, reducer=reducer, level=level)
        term.may_be_nobody = reducer.kind is PIECE
        term.is_own, term.is_foreign = parts[2].is_own, parts[2].is_foreign
        term.is_inexact = loses_a_square(parts[2])
        return term

    def enter_loop(self, loop: Any) -> Term:
        """Binds a `for`'s name, and gives its set."""
        member, source = loop.children
        if self.names.is_taken(member):
            raise fault(member, f"{quoted(member)} means something already; pick another name")
        chosen = self.expect(source, SET)
        assert chosen.members
        if chosen.members.kind not in _MEMBER_KINDS:
            raise fault(
                first_token(source), "a loop goes over numbers, pieces, players, squares or cards"
            )
        ends = [part.constant for part in chosen.parts]
        is_long = chosen.code == LISTING and len(ends) > LONGEST_LOOP
        if chosen.members is SPAN and isinstance(ends[0], int) and isinstance(ends[1], int):
            is_long = ends[1] - ends[0] >= LONGEST_LOOP
        if is_long:
            raise fault(first_token(source), f"this loop is over the limit of {LONGEST_LOOP:,}")
        self.names.members[member] = self._member_of(chosen)
        self.names.level += 1
        return chosen

    def _member_of(self, chosen: Term) -> Term:
        assert chosen.members
        member = Term(
            chosen.members.kind,
            f"member_{self.names.level}",
            word=chosen.word,
            route=chosen.route,
            is_place=chosen.is_place,
            is_inexact=chosen.is_inexact,
            is_own=chosen.is_own,
            may_be_nobody=chosen.may_be_nobody,
        )
        return self.names.as_progress(member)
