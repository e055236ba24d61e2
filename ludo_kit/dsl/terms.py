"""What the checker hands to the compiler: hooks whose names are resolved and whose types agree."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from ludo_kit.core.position import Variable
from ludo_kit.dsl.words import SPAN, Kind, Members, Reducer, Word


@dataclass(frozen=True)
class PluginWords:
    """What hooks can read of one plugin."""

    enabled: bool
    options: Mapping[str, object]
    words: Mapping[str, Word]


@dataclass(frozen=True)
class Definition:
    """An entry of `define`: a value in the language, or a table of numbers."""

    parameters: tuple[str, ...]
    body: str | Mapping[int, int]
    source: str  # `file:line`


@dataclass(frozen=True)
class Vocabulary:
    """The names that one ruleset adds to the language, as one of its rules sees them."""

    players: tuple[str, ...]
    tags: Mapping[str, int]
    variables: Mapping[str, Variable]  # by `scope.name`
    dice: int
    ways: Mapping[str, int]
    plugins: Mapping[str, PluginWords]
    board_is_known: bool  # if not, its fault is reported already: take names on trust
    cells: Mapping[str, int] = field(default_factory=dict)  # each square's number, by its name
    branches: Mapping[str, int] = field(default_factory=dict)  # each one's bit
    has_squares_off_route: bool = False
    cards: Mapping[str, int] = field(default_factory=dict)  # each kind's number
    has_hands: bool = False
    questions: Mapping[str, int] = field(default_factory=dict)
    definitions: Mapping[str, Definition] = field(default_factory=dict)
    options: Mapping[str, object] = field(default_factory=dict)
    is_on: bool = True
    dormant: Mapping[str, str] = field(default_factory=dict)  # variable: its rule, which is off
    # In a preset or an included file: the variables that it declares itself. It cannot mean any
    # other name that hides a word.
    own_variables: Collection[str] | None = None

    def __hash__(self) -> int:
        """Options count by their text, since `True == 1` and a hook tells the two apart."""
        options = self.options, [plugin.options for plugin in self.plugins.values()]
        return hash((self.players, *self.tags, *self.variables, repr(options)))


@dataclass(slots=True)
class Term:
    """Python code with holes `_0`, `_1` ... for its parts. No user's text is ever in `code`."""

    kind: Kind
    code: str
    parts: tuple["Term", ...] = ()
    constant: int | str | None = None  # its value, where that is known at load
    word: str = ""  # that it is, or that it is a member of
    members: Members | None = None  # of a set
    route: "Term | None" = None  # of a step: the player along whose route it counts
    is_place: bool = False  # of a step: whether it stands for its square, as no sum does
    # On a board with branches, several squares share a step. So a number may also have:
    exact: "Term | None" = None  # the machine's own step, which tells those squares apart
    is_inexact: bool = False  # or it was worked out from such a step, and its square is lost
    is_own: bool = False  # of a player, a piece or a set: whether it is surely `player`'s
    is_foreign: bool = False  # of a number: whether it is worked out from another player's step
    slot: "Term | None" = None  # of a variable: its place in memory
    may_be_nobody: bool = False  # of a piece, or of a set's members
    may_fail: bool = False  # whether working it out can raise, or draw
    work: int = 1  # about how many terms it costs, its parts included
    depth: int = field(init=False)

    def __post_init__(self) -> None:
        self.depth = 1 + max((part.depth for part in self.parts), default=0)
        self.may_fail |= any(part.may_fail for part in self.parts)
        self.work += sum(part.work for part in self.parts)


# Codes that the compiler builds itself, because they are no single template.
ALL_OF, ANY_OF, LISTING = "and", "or", ","
NEGATED = "fit(-_0)"
OPTION = "an option"  # the `word` of a term that is a number from an option


@dataclass(slots=True)
class OverSet(Term):
    """A loop. Its parts are the set, the condition, the value, and what is `sought` in the set."""

    reducer: Reducer | None = None
    level: int = 0  # how many others enclose it; its member is `member_<level>`


@dataclass(frozen=True, eq=False)  # by identity, so that loads which share hooks share their code
class Hook:
    phase: int
    loop: Term | None  # the set of its `for`, whose member is `member_0`
    condition: Term
    effects: tuple[Term, ...]
    otherwise: tuple[Term, ...]  # those after `else`
    spellings: tuple[str, ...]  # of all its effects; each is also its term's `word`
    offers: frozenset[tuple[int, str]]  # each way that it offers, with the spelling
    # On a board with branches, by their slots: the variables that it sets from a step, each that
    # it sets from another variable with that one, and those that it uses as places.
    keeps_steps_in: frozenset[int]
    copies: frozenset[tuple[int, int]]
    takes_places_from: frozenset[int]
    misplaces_steps: bool  # whether a number from another player's step is used as a place
    tags: int  # those that it tests, as bits
    plugins: frozenset[str]  # those whose words it calls
    words: frozenset[str]  # of the language, an attribute as in `.step`
    reads: frozenset[str]  # the table's fields that those words name
    methods: frozenset[str]  # of the table, which its effects call
    numbers: frozenset[int]  # those written in it
    counts: tuple[int | None, ...]  # that it walks, grants or adds; None if not known at load
    # The list options that it looks a roll up in, each with the word: `roll.total` for the sum
    # of the dice, and else `move.count` or `roll.shown`.
    roll_lists: frozenset[tuple[str, str]]
    sends_far: bool  # whether a `send` may lead elsewhere than to the yard
    depends_on_order: bool  # whether running it for several members in another order could matter
    tells_last_apart: bool
    tells_twins_apart: bool

    def loops_over(self, kind: Kind) -> bool:
        return bool(self.loop and self.loop.members and self.loop.members.kind is kind)

    @property
    def restacks(self) -> bool:
        return self.loops_over(Kind.PIECE) and not self.methods.isdisjoint(("send", "_send_to"))

    @property
    def is_idle(self) -> bool:
        """Whether it is known at load that it can never do anything."""
        return self.condition.constant is False and not self.otherwise

    @property
    def known_loop_length(self) -> int | None:
        """1 if it has no loop."""
        if self.loop is None or self.loop.code == LISTING:
            return len(self.loop.parts) if self.loop else 1
        low, high = (
            (end.constant for end in self.loop.parts) if self.loop.members is SPAN else ("", "")
        )
        return max(0, high - low + 1) if isinstance(low, int) and isinstance(high, int) else None


@dataclass(frozen=True)
class Lookups:
    """The names that a plugin's code looks up on the table and the move."""

    seen: frozenset[str] = frozenset()
    is_complete: bool = True  # if not, the code calls something that cannot be read

    def __or__(self, other: "Lookups") -> "Lookups":
        return Lookups(self.seen | other.seen, self.is_complete and other.is_complete)

    def may_use(self, *names: str) -> bool:
        return not self.is_complete or not self.seen.isdisjoint(names)


def constant(kind: Kind, value: int | str) -> Term:
    return Term(kind, "", constant=value)


def listing(items: tuple[Term, ...], kind: Kind) -> Term:
    """A set that is written out."""
    members = Members(kind, f"range({len(items)})", "_0[index]")
    may_be_nobody = any(item.may_be_nobody for item in items)
    chosen = Term(Kind.SET, LISTING, items, members=members, may_be_nobody=may_be_nobody)
    chosen.is_inexact = loses_a_square(*items)
    return chosen


def loses_a_square(*parts: Term) -> bool:
    """Whether a number that is worked out from these is inexact."""
    return any(part.exact or part.is_inexact for part in parts)
