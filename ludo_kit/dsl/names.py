"""Resolves a dotted name, such as `victim.player.in_yard`, to a term."""

from dataclasses import dataclass, field, replace

from lark import Token

from ludo_kit.core import phases
from ludo_kit.core.position import NOBODY
from ludo_kit.dsl.parser import HookError
from ludo_kit.dsl.terms import Term, Vocabulary, constant
from ludo_kit.dsl.words import ATTRIBUTES, NUMBER, PIECE, PLAYER, REDUCERS, WORDS, Kind, Word
from ludo_kit.errors import closest, did_you_mean, listed, quoted

_GROUPS = {name.partition(".")[0] for name in WORDS if "." in name} | {"game"}
_SCOPE_OF = {PLAYER: "player", PIECE: "piece"}


def fault(token: Token, message: str) -> HookError:
    return HookError(token.start_pos or 0, message)


def in_phases(allowed: int) -> str:
    names = [f"`{name}`" for name in phases.names(allowed)]
    return f"the {listed(names, 'or')} phase"


@dataclass
class Names:
    """The names in force at one place in a hook."""

    vocabulary: Vocabulary
    phase: int
    members: dict[str, Term] = field(default_factory=dict)  # bound by the enclosing `for`s
    tags_used: int = 0

    def resolve(self, path: list[Token]) -> Term:
        head = path[0]
        taken = 2 if head in _GROUPS and len(path) > 1 else 1
        name = ".".join(path[:taken])
        if name in self.members:
            term = self.members[name]
        elif name in WORDS:
            word = self.word(name, head)
            if word.takes:
                raise fault(head, f"write it as `{spelling(name)}`")
            term = Term(word.kind, word.code, members=word.members, may_be_nobody=name == "last")
            term.constant = {"roll.dice": self.vocabulary.dice, "false": False}.get(name)
        elif taken == 2 and head in ("game", "turn"):
            term = self._variable(head, path[1], None)
        elif name in self.vocabulary.players:
            term = constant(PLAYER, self.vocabulary.players.index(name))
        elif taken == 1 and not self.vocabulary.board_is_known:
            term = constant(PLAYER, 0)
        else:
            raise fault(head, self._unknown(".".join(path), name))
        for attribute in path[taken:]:
            term = self._attribute(term, attribute)
        return term

    def word(self, name: str, place: Token) -> Word:
        word = WORDS[name]
        if not word.phases & self.phase:
            here = phases.names(self.phase)[0]
            message = f"`{name}` is not known in `{here}`; use it in {in_phases(word.phases)}"
            raise fault(place, message)
        return word

    def tag(self, name: Token) -> Term:
        tags = self.vocabulary.tags
        if name not in tags and self.vocabulary.board_is_known:
            advice = did_you_mean(name, tags) or "; add it under the board's `tags`"
            raise fault(name, f"the board has no tag {quoted(name)}{advice}")
        self.tags_used |= tags.get(name, 0)
        return constant(Kind.TAG, tags.get(name, 0))

    def is_taken(self, name: str) -> bool:
        return any(
            name in known for known in (WORDS, _GROUPS, self.members, self.vocabulary.players)
        )

    def _attribute(self, owner: Term, name: Token) -> Term:
        if owner.kind not in ATTRIBUTES:
            raise fault(name, f"{owner.kind.value} has no {quoted('.' + name)}")
        word = ATTRIBUTES[owner.kind].get(name)
        if word is None:
            return self._variable(_SCOPE_OF[owner.kind], name, owner)
        term = Term(word.kind, word.code, (owner,), members=word.members)
        term = _or_else(term, owner, "table.player" if word.kind is PLAYER else "0")
        if name == "step":
            term.route = self._attribute(owner, Token("NAME", "player"))
        return term

    def _variable(self, scope: str, name: Token, owner: Term | None) -> Term:
        full = f"{scope}.{name}"
        variable = self.vocabulary.variables.get(full)
        declare = f"`state: [{full}]`"
        if rule := self.vocabulary.dormant.get(full):
            raise fault(name, f"`{full}` belongs to `{rule}`, which is off; add {declare} here")
        if variable is None:
            close = closest(full, self._every_name())
            advice = f"did you mean `{close}`? To" if close else "to"
            raise fault(
                name, f"unknown word {quoted(full)}; {advice} remember a number, add {declare}"
            )
        slot = constant(NUMBER, variable.slot)
        if owner is None:
            return Term(NUMBER, "table._memory[_0]", (slot,), slot=slot)
        slot = Term(NUMBER, "_0 + _1", (slot, owner))
        value = _or_else(Term(NUMBER, "table._memory[_0]", (slot,)), owner, "0")
        return replace(value, slot=_or_else(slot, owner, str(NOBODY)))

    def _unknown(self, written: str, name: str) -> str:
        if name in self.vocabulary.tags:
            return f"`{name}` is a tag; test it as in `move.target is {name}`"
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
        return [*owners, *owned, *REDUCERS, *self.vocabulary.variables, *self.vocabulary.players]


def spelling(name: str) -> str:
    """A word as it is written, with its arguments: `next(TAG, N)`."""
    capitals = {Kind.SQUARE: "STEP", Kind.TAG: "TAG", NUMBER: "STEP" if name == "next" else "N"}
    takes = WORDS[name].takes
    return f"{name}({', '.join(capitals[kind] for kind in takes)})" if takes else name


def _or_else(term: Term, owner: Term, otherwise: str) -> Term:
    if not owner.may_be_nobody:
        return term
    return Term(term.kind, f"_0 if _1 != {NOBODY} else {otherwise}", (term, owner))
