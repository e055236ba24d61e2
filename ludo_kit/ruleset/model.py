"""A ruleset, as programs see it."""

from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from ludo_kit.board.model import Board
from ludo_kit.documents.nodes import Node
from ludo_kit.extension.finding import LocalPlugin
from ludo_kit.ruleset.changes import Changes
from ludo_kit.ruleset.compile.blueprint import RULE_NUMBERS
from ludo_kit.ruleset.compile.program import Program
from ludo_kit.ruleset.files import Resolved


class _OwnOptions:
    """Each reader of `options` gets a copy of its own, so that a ruleset never changes."""

    if not TYPE_CHECKING:  # which would take any name for an attribute

        def __getattribute__(self, name: str) -> Any:
            value = super().__getattribute__(name)
            return deepcopy(value) if name == "options" else value


@dataclass(frozen=True)
class Rule(_OwnOptions):
    """One rule of a ruleset, on or off: its `name`, the sentence that it `says`, and its `hook`."""

    name: str
    label: str
    says: str
    hook: str
    enabled: bool
    switch: bool  # whether a match screen offers it
    source: str  # `file:line` of its hook
    idle: bool  # with this number of dice, its conditions can never hold
    options: Mapping[str, Any] = field(default_factory=dict, hash=False)
    otherwise: str = ""  # the rulebook's line while it is off
    _schema: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)
    tells: Mapping[str, str] = field(default_factory=dict, hash=False)  # a short line, by effect


@dataclass(frozen=True)
class Plugin(_OwnOptions):
    """What a ruleset knows of a plugin that it names, on or off: its sentence and its `options`."""

    name: str
    label: str
    says: str
    enabled: bool
    switch: bool
    source: str
    options: Mapping[str, Any]
    _schema: Mapping[str, Any] = field(repr=False)


@dataclass(frozen=True)
class Dice:
    """A ruleset's `count` dice, each with these `faces`, which come up by their `weights`."""

    faces: tuple[int, ...]
    weights: tuple[int, ...]
    count: int
    play: str = "total"  # or `each`, for a count from each die
    names: tuple[str, ...] = ()  # of the faces, in their order, if they have names

    def name_of(self, face: int) -> str:
        """What players call a face: its name, or else its number."""
        return self.names[self.faces.index(face)] if self.names else str(face)


def face_weights(dice: Dice) -> Counter[int]:
    """The whole weight of each face, since a die may have one face several times."""
    weights: Counter[int] = Counter()
    for face, weight in zip(dice.faces, dice.weights, strict=True):
        weights[face] += weight
    return weights


@dataclass(frozen=True)
class Card:
    """One kind of card: the `count` that it moves, and how many `copies` the deck has."""

    name: str
    count: int
    copies: int
    label: str
    says: str = ""
    icon: str = ""
    colour: str = ""


@dataclass(frozen=True)
class Deck:
    """A ruleset's `cards`, by name. With no `deal`, each turn turns up the top card."""

    cards: Mapping[str, Card]
    deal: tuple[int, ...] = ()  # how many each player gets, in each deal of a round
    stuck: str = "fold"  # or `discard`: what a player does who can play no card


@dataclass(frozen=True)
class Origin:
    """What a ruleset was built from, so that it can be built again with changes."""

    resolved: Resolved
    local_plugins: tuple[LocalPlugin, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Ruleset:
    """A checked and compiled rule file, as `load` returns it and `Game` takes it.

    It never changes, so any number of games can share it.
    """

    name: str
    description: str
    sources: tuple[str, ...]
    choices: tuple[str, ...]
    board: Board
    min_players: int
    max_players: int
    pieces: int
    setup: tuple[int, ...]
    dice: Dice  # with a deck, one die that has the cards' counts
    deck: Deck | None
    opening: str
    teams: tuple[tuple[str, ...], ...]
    rules: Mapping[str, Rule]
    plugins: Mapping[str, Plugin]
    terms: Mapping[str, str]  # the game's own words, by the usual ones: `{"pieces": "checkers"}`
    _origin: Origin
    _program: Program

    def __repr__(self) -> str:
        return f"<Ruleset {self.name!r}>"

    def __copy__(self) -> "Ruleset":
        return self

    def __deepcopy__(self, memo: object) -> "Ruleset":
        return self


def origin_of(ruleset: Ruleset) -> Origin:
    return ruleset._origin  # noqa: SLF001


def changes_of(ruleset: Ruleset) -> Changes:
    return origin_of(ruleset).resolved.changes


def is_changed(ruleset: Ruleset) -> bool:
    """Whether it plays otherwise than its file says."""
    return any(changes_of(ruleset))


def game_numbers(ruleset: Ruleset) -> dict[str, int]:
    """What `{home}` and `{pieces}` stand for, to fill a sentence that is read from its files."""
    numbers = {"home": ruleset.board.home, "pieces": ruleset.pieces}
    return numbers if origin_of(ruleset).resolved.fills_numbers else {}


def sides_of(ruleset: Ruleset, about: Rule | Plugin) -> dict[str, str] | None:
    """What its switch is called when `off` and when `on`, if the file names the two."""
    section = "rules" if isinstance(about, Rule) else "plugins"
    switch = origin_of(ruleset).resolved.document.section(section).section(about.name).get("switch")
    return switch if isinstance(switch, dict) else None


def program_of(ruleset: Ruleset) -> Program:
    return ruleset._program  # noqa: SLF001


def with_fixed_switches(ruleset: Ruleset) -> Ruleset:
    return replace(ruleset, _program=program_of(ruleset).with_fixed_switches)


def options_schema_of(about: Rule | Plugin) -> Mapping[str, Any]:
    return about._schema  # noqa: SLF001


def rules_and_plugins(ruleset: Ruleset) -> list[Rule | Plugin]:
    return [*ruleset.rules.values(), *ruleset.plugins.values()]


def in_force(ruleset: Ruleset) -> list[Rule | Plugin]:
    return [rule for rule in rules_and_plugins(ruleset) if rule.enabled]


def numbered(ruleset: Ruleset, number: int) -> Rule | Plugin:
    """The rule or plugin that the machine knows by a number."""
    program, number = program_of(ruleset), number % RULE_NUMBERS
    if program.score and number == program.score.number:
        return Rule(
            "score", "Score", "", program.score.text, True, False, program.score.source, False
        )
    name = program.names[number]
    return ruleset.rules[name] if number <= len(ruleset.rules) else ruleset.plugins[name]


def label_for(name: str) -> str:
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def source_of(node: Node) -> str:
    return f"{node.source.name}:{node.line}" if node.line else node.source.name
