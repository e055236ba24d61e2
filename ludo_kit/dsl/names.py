"""Resolves a dotted name, such as `victim.player.in_yard`, to a term.

The reserved words come first, then the names that a file declares, then the other words, and last
the cells' names. So a new word never changes what an old file means.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import count

from lark import Token

from ludo_kit.core import phases
from ludo_kit.core.position import NOBODY
from ludo_kit.dsl.parser import HookError
from ludo_kit.dsl.terms import OPTION, Definition, PluginWords, Term, Vocabulary, constant, listing
from ludo_kit.dsl.words import (
    ATTRIBUTES,
    CARD,
    NUMBER,
    PIECE,
    PLAYER,
    QUESTION,
    REDUCERS,
    SET,
    SQUARE,
    TRUTH,
    WAY,
    WORDS,
    Kind,
    Word,
    built_in,
)
from ludo_kit.errors import closest, did_you_mean, listed, quoted

_GROUPS = {name.partition(".")[0] for name in WORDS if "." in name} | {"game"}
# The first parts of names that no file can have for itself.
RESERVED = {name.partition(".")[0] for name, word in WORDS.items() if not word.yields} | {"game"}
_YIELDING = {name.partition(".")[0] for name, word in WORDS.items() if not word.takes} - RESERVED
_SCOPE_OF = {PLAYER: "player", PIECE: "piece", SQUARE: "square"}


def fault(token: Token, message: str) -> HookError:
    return HookError(token.start_pos or 0, message)


def in_phases(allowed: int) -> str:
    names = [f"`{name}`" for name in phases.names(allowed)]
    return f"the {listed(names, 'or')} phase"


@dataclass
class Names:
    """The names in force at one place in a hook, and what the hook has used of them."""

    vocabulary: Vocabulary
    phase: int
    members: dict[str, Term] = field(default_factory=dict)  # bound by the enclosing `for`s
    level: int = 0  # how many loops enclose this place, those round a definition's use included
    tags_used: int = 0
    plugins_called: set[str] = field(default_factory=set)
    words_used: dict[str, Word | None] = field(default_factory=dict)  # None for a reducer
    _held: "count[int]" = field(default_factory=count)

    def resolve(self, path: list[Token]) -> Term:
        term, taken = (None, 0) if path[0] in RESERVED else self._declared(path)
        if term is None:
            term, taken = self._built_in(path)
        return self.attributes(term, path[taken:])

    def attributes(self, term: Term, names: list[Token]) -> Term:
        for name in names:
            term = self._attribute(term, name)
        return term

    def function(self, path: list[Token]) -> Word:
        """A word that is called: the language's own, or a plugin's."""
        name, head = ".".join(path), path[0]
        if name in WORDS:
            return self.word(name, head)
        if len(path) == 2 and head in self.vocabulary.plugins:
            return self._plugin_word(head, path[1])
        functions = [known for known, word in WORDS.items() if word.takes]
        functions += self.vocabulary.definitions
        raise fault(head, f"unknown word {quoted(name)}{did_you_mean(name, functions)}")

    def word(self, name: str, place: Token) -> Word:
        self.words_used[name] = self._checked(WORDS[name], name, place)
        return WORDS[name]

    def _checked(self, word: Word, name: str, place: Token) -> Word:
        if word.kind is CARD and not self.vocabulary.cards and self.vocabulary.board_is_known:
            raise fault(place, f"`{name}` needs cards; add a `deck` in place of the dice")
        if not word.phases & self.phase:
            here = phases.name_of(self.phase)
            message = f"`{name}` is not known in `{here}`; use it in {in_phases(word.phases)}"
            raise HookError(place.start_pos or 0, message, is_a_guess=True)
        return word

    def need_hands(self, what: str, place: Token) -> None:
        if not self.vocabulary.has_hands and self.vocabulary.board_is_known:
            raise fault(place, f"`{what}` needs hands of cards; add a `deck` that has a `deal`")

    def card(self, name: Token) -> Term:
        cards = self.vocabulary.cards
        if name not in cards and self.vocabulary.board_is_known:
            advice = did_you_mean(name, cards) or "; add it under the deck's `cards`"
            raise fault(name, f"the deck has no card {quoted(name)}{advice}")
        return constant(CARD, cards.get(name, 0))

    def tag(self, name: Token) -> Term:
        tags = self.vocabulary.tags
        if name not in tags and self.vocabulary.board_is_known:
            advice = did_you_mean(name, tags) or "; add it under the board's `tags`"
            message = f"the board has no tag {quoted(name)}{advice}"
            raise HookError(name.start_pos or 0, message, missing_tag=str(name))
        self.tags_used |= tags.get(name, 0)
        return constant(Kind.TAG, tags.get(name, 0))

    def branch(self, name: Token) -> Term:
        branches = self.vocabulary.branches
        if name not in branches and self.vocabulary.board_is_known:
            advice = did_you_mean(name, branches) or "; add it under the board's `branches`"
            raise fault(name, f"the board has no branch {quoted(name)}{advice}")
        return constant(Kind.BRANCH, branches.get(name, 0))

    def as_progress(self, step: Term) -> Term:
        """One of the machine's steps, as the number that a hook reads."""
        if not (self.vocabulary.branches and step.is_place and step.route):
            return step
        parts = step, step.route
        return replace(step, code="table.progress_at(_0, _1)", parts=parts, exact=step, work=1)

    def way(self, name: Token) -> Term:
        ways = self.vocabulary.ways
        if name == "pass":
            advice = "the game adds it where there is a choice and no walk; pick another name"
            raise fault(name, f"no rule can offer or test `pass`: {advice}")
        if name == "backward":
            raise fault(name, "`backward` is no way; write `offer backward`, and `move.backward`")
        if name not in ways:
            advice = did_you_mean(name, ways) or f"; add a hook that ends in `then offer {name}`"
            raise fault(name, f"no rule offers the way {quoted(name)}{advice}")
        return constant(WAY, ways[name])

    def question(self, name: Token) -> Term:
        questions = self.vocabulary.questions
        if name not in questions:
            advice = did_you_mean(name, questions) or f"; add a hook that ends in `then ask {name}`"
            raise fault(name, f"no rule asks the question {quoted(name)}{advice}")
        return constant(QUESTION, questions[name])

    def definition(self, name: str) -> Definition | None:
        is_hidden = self.is_taken(name) or name in self.vocabulary.plugins
        return None if is_hidden else self.vocabulary.definitions.get(name)

    def is_taken(self, name: str) -> bool:
        vocabulary = self.vocabulary
        known = RESERVED, self.members, vocabulary.players, vocabulary.options
        return any(name in names for names in known)

    def hold(self, term: Term) -> tuple[Term, Term]:
        """For a term that is needed twice: one that works it out, and one that recalls it."""
        if not term.parts and "(" not in term.code:
            return term, term
        if term.exact and term.is_place:
            first, again = (
                self.as_progress(replace(it, route=term.route, is_place=True))
                for it in self.hold(term.exact)
            )
            return first, again
        name = f"held_{next(self._held)}"
        return Term(term.kind, f"({name} := _0)", (term,)), Term(term.kind, name)

    def _declared(self, path: list[Token]) -> tuple[Term | None, int]:
        head, vocabulary = path[0], self.vocabulary
        if head in self.members:
            return self.members[head], 1
        if head in vocabulary.options:
            return _option(head, vocabulary.options[head]), 1
        if head in _YIELDING and (head in vocabulary.players or head in vocabulary.plugins):
            self._allow_hiding(head, head)
        if head in vocabulary.players:
            return constant(PLAYER, vocabulary.players.index(head)), 1
        if head in vocabulary.plugins:
            return self._plugin_option(path), 2
        return None, 0

    def _built_in(self, path: list[Token]) -> tuple[Term, int]:
        head = path[0]
        taken = 2 if head in _GROUPS and len(path) > 1 else 1
        name = ".".join(path[:taken])
        if name in WORDS and name not in self.vocabulary.variables:
            word = self.word(name, head)
            if word.takes:
                raise fault(head, f"write it as `{spelling(name)}`")
            term = Term(word.kind, word.code, word=name, members=word.members)
            term.may_be_nobody = name == "last" or (name == "piece" and self.phase == phases.CHOOSE)
            term.is_own = name in ("player", "last") or (name == "piece" and not term.may_be_nobody)
            term.constant = {"roll.dice": self.vocabulary.dice, "false": False, "yard": 0}.get(name)
            if name in ("move.origin", "move.target", "move.path"):
                owner = "table._owner_of(move)" if self.phase == phases.CHOOSE else "table.player"
                term.route, term.is_place = Term(PLAYER, owner), True
            return term if term.kind is SET else self.as_progress(term), taken
        if taken == 2 and head in ("game", "turn"):
            return self._variable(head, path[1], None), taken
        if name in self.vocabulary.players:  # one that is called `game` or `team`
            return constant(PLAYER, self.vocabulary.players.index(name)), taken
        if name in self.vocabulary.cards:
            return self.card(head), taken
        if name in self.vocabulary.cells and name not in self.vocabulary.tags:
            return constant(SQUARE, self.vocabulary.cells[name]), taken
        if taken == 1 and not self.vocabulary.board_is_known:
            return constant(PLAYER, 0), taken
        raise fault(head, self._unknown(".".join(path), name))

    def _allow_hiding(self, name: str, place: Token) -> None:
        own = self.vocabulary.own_variables
        if own is not None and name not in own:
            message = f"this needs the word `{name}`, but the ruleset has that name for its own use"
            raise fault(place, f"{message}; rename it there")

    def _plugin(self, name: Token) -> PluginWords:
        plugin = self.vocabulary.plugins[name]
        if self.vocabulary.is_on and not plugin.enabled:
            raise fault(name, f"the plugin `{name}` is off; add `{name}: on` under `plugins`")
        return plugin

    def _plugin_option(self, path: list[Token]) -> Term:
        plugin, name = self._plugin(path[0]), path[min(1, len(path) - 1)]
        if name in plugin.words:
            raise fault(name, f"write it as `{spelling(f'{path[0]}.{name}', plugin.words[name])}`")
        if len(path) == 1 or name not in plugin.options:
            advice = did_you_mean(name, [*plugin.options, *plugin.words])
            raise fault(name, f"name one of the options or words of the plugin `{path[0]}`{advice}")
        return _option(name, plugin.options[name])

    def _plugin_word(self, owner: Token, name: Token) -> Word:
        plugin = self._plugin(owner)
        if name not in plugin.words:
            advice = did_you_mean(name, plugin.words) or "; it marks one with `@ludo_kit.word`"
            raise fault(name, f"the plugin `{owner}` has no word {quoted(name)}{advice}")
        word = plugin.words[name]
        if not plugin.enabled:  # and so is the rule, which never runs
            return replace(word, code="0" if word.kind is NUMBER else "False")
        self.plugins_called.add(str(owner))
        return word

    def _attribute(self, owner: Term, name: Token) -> Term:
        if owner.kind not in ATTRIBUTES:
            raise fault(name, f"{owner.kind.value} has no {quoted('.' + name)}")
        scope, word = _SCOPE_OF[owner.kind], ATTRIBUTES[owner.kind].get(name)
        if word is None or f"{scope}.{name}" in self.vocabulary.variables:
            return self._variable(scope, name, owner)
        if name in ("cards", "hand"):
            self.need_hands(f".{name}", name)
        if name == "hand" and owner.word != "player":
            raise fault(name, "a hand is secret, so a hook can read only `player.hand`")
        self.words_used[f".{name}"] = self._checked(word, f"{scope}.{name}", name)
        first, again = self.hold(owner) if owner.kind is PIECE else (owner, owner)
        term = _of_piece(word, first, again, owner.may_be_nobody)
        term.may_be_nobody = word.kind is PIECE
        term.is_own = owner.is_own and word.kind in (PIECE, SET)
        if name == "step":
            term.is_foreign = not owner.is_own
            term.route = _of_piece(ATTRIBUTES[PIECE]["player"], again, again, owner.may_be_nobody)
            term.is_place = True
        return self.as_progress(term)

    def _variable(self, scope: str, name: Token, owner: Term | None) -> Term:
        full = f"{scope}.{name}"
        variable = self.vocabulary.variables.get(full)
        declare = f"`state: [{full}]`"
        if variable and built_in(scope, name):
            self._allow_hiding(full, name)
        if rule := self.vocabulary.dormant.get(full):
            advice = f"turn that on, or add {declare} to the rule that uses it"
            raise fault(name, f"`{full}` belongs to `{rule}`, which is off; {advice}")
        if variable is None:
            known = (it.partition(".") for it in self._every_name())
            close = closest(name, [own for owner, _, own in known if owner == scope and own])
            advice = f"did you mean `{scope}.{close}`? To" if close else "to"
            raise fault(
                name, f"unknown word {quoted(full)}; {advice} remember a number, add {declare}"
            )
        base = constant(NUMBER, variable.slot)
        if owner is None:
            return Term(NUMBER, "table._memory[_0]", (base,), slot=base)
        value, slot = "table._memory[_0 + _1]", "_0 + _1"
        parts: tuple[Term, ...] = base, owner
        if owner.kind is SQUARE:
            slot = "_0 + table._settable(_1)"
        elif owner.may_be_nobody:
            first, again = self.hold(owner)
            value, slot = (
                f"{value} if _2 != {NOBODY} else 0",
                f"{slot} if _2 != {NOBODY} else {NOBODY}",
            )
            parts = base, again, first
        return Term(NUMBER, value, parts, slot=Term(NUMBER, slot, parts))

    def _unknown(self, written: str, name: str) -> str:
        if name in self.vocabulary.tags:
            return f"`{name}` is a tag; test it as in `move.target is {name}`"
        if name in self.vocabulary.ways:
            return f"`{name}` is a way; test it as in `move.way is {name}`"
        if name in self.vocabulary.questions:
            return f"`{name}` is a question; test it as in `question is {name}`"
        if re.fullmatch("[a-z][0-9]+", name):
            return f"unknown word {quoted(written)}; this board has no square of that name"
        every = self._every_name()
        fuller = [known for known in every if name in known.split(".")]
        close = fuller[0] if fuller else closest(written, every)
        return f"unknown word {quoted(written)}" + (f"; did you mean `{close}`?" if close else "")

    def _every_name(self) -> list[str]:
        owners = {name: word.kind for name, word in WORDS.items()}
        owners |= {name: term.kind for name, term in self.members.items()}
        owned = [
            f"{name}.{own}" for name, kind in owners.items() for own in ATTRIBUTES.get(kind, ())
        ]
        vocabulary = self.vocabulary
        declared = *vocabulary.variables, *vocabulary.players, *vocabulary.options
        declared += (*vocabulary.cards,)
        return [*owners, *owned, *REDUCERS, *declared, *vocabulary.definitions]


def spelling(name: str, word: Word | None = None) -> str:
    """A word as it is written, with its arguments: `next(TAG, STEP)`."""
    capitals = {Kind.STEP_OR_SQUARE: "STEP", NUMBER: "STEP" if name == "next" else "N"}
    takes = (word or WORDS[name]).takes
    arguments = ", ".join(capitals.get(kind, kind.name) for kind in takes)
    return f"{name}({arguments})" if takes or word else name


def _of_piece(word: Word, first: Term, again: Term, may_be_nobody: bool) -> Term:
    """An attribute. Nobody is in the yard, and belongs to `player`."""
    if not may_be_nobody:
        return Term(word.kind, word.code, (first,), members=word.members, work=word.work)
    otherwise = "table.player" if word.kind is PLAYER else "0"
    return Term(word.kind, f"{word.code} if _1 != {NOBODY} else {otherwise}", (again, first))


def _option(name: Token, value: object) -> Term:
    if isinstance(value, bool):
        return constant(TRUTH, value)
    if isinstance(value, int):
        return Term(NUMBER, "", constant=value, word=OPTION)
    if isinstance(value, list) and all(type(item) is int for item in value):
        return listing(tuple(_option(name, item) for item in value), NUMBER)
    raise fault(
        name, f"hooks cannot read `{name}`: it is no whole number, switch or list of numbers"
    )
