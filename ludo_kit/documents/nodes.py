"""Values that remember where they were written, and the faults found in them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from ludo_kit import limits
from ludo_kit.errors import Fault, RulesetError

_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")  # as YAML counts them
# What stands before a scalar's text: an anchor or a tag, and then a quote or a block's first line.
_OPENING = re.compile(r"""(?:[&!]\S*\s+(?:#.*\s+)*)*(?:["']|[|>].*)?""")
# By the scalar's style, how one character that is no white space is written.
_CHARACTERS = {
    "'": re.compile(r"(''|\S)"),
    '"': re.compile(
        r"\\(?:[\snrtvfN_LP]|(?:x|u00)(?i:20|a0|0[9a-d]))|(\\(?:x..|u.{4}|U.{8}|.)|\S)"
    ),
}
_PLAIN_CHARACTER = re.compile(r"(\S)")


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    text: str = ""
    is_bundled: bool = False  # so that its reader cannot change it

    @cached_property
    def lines(self) -> list[str]:
        return _LINE_BREAK.split(self.text)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(found.end() for found in _LINE_BREAK.finditer(self.text))]

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""


@dataclass(slots=True, eq=False)
class Node:
    """A scalar, a list of nodes or a mapping to nodes. A scalar is text until a schema types it."""

    value: Any
    source: Source
    line: int = 0
    column: int = 0
    style: str = ""  # a quote or block mark; "{" or "[" for a collection in flow style
    key: "Node | None" = None  # where its name was written, in a mapping
    damaged: bool = False  # something inside was faulty and has been dropped

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {name: item.plain() for name, item in self.value.items()}
        if isinstance(self.value, list):
            return [item.plain() for item in self.value]
        return self.value

    def with_value(self, value: Any) -> "Node":
        return Node(value, self.source, self.line, self.column, self.style, self.key, self.damaged)

    def get(self, name: str, default: Any = None) -> Any:
        """The plain value under a name in a mapping."""
        return self.value[name].plain() if name in self.value else default

    def section(self, name: str) -> "Node":
        """The mapping under a name; an empty one if there is none."""
        found: Node | None = self.value.get(name)
        return found or Node({}, self.source, self.line, self.column)

    def items(self, name: str) -> "list[Node]":
        """The nodes of the list under a name."""
        return list(self.value[name].value) if name in self.value else []

    def name_place(self) -> "Node":
        return self.key or self

    def inside(self, offsets: list[int]) -> "list[Node]":
        """Where characters of this scalar stand in the file, whatever YAML folded or escaped."""
        places = list(islice(self.places(), max(offsets, default=0) + 1))
        places = places or [(self.line, self.column)]
        found = (places[min(offset, len(places) - 1)] for offset in offsets)
        return [replace(self, line=line, column=column) for line, column in found]

    def places(self) -> Iterator[tuple[int, int]]:
        """Yields the line and column of each character of this scalar, and one more for its end."""
        text, starts = self.source.text, self.source.line_starts
        opening = text and _OPENING.match(text, starts[self.line - 1] + self.column - 1)
        if not opening:
            return
        pattern, end = _CHARACTERS.get(self.style, _PLAIN_CHARACTER), opening.end()
        written = (found for found in pattern.finditer(text, end) if found[1])
        for character in self.value + " ":
            at = end  # white space stands just after the character before it
            if not character.isspace() and (found := next(written, None)):
                at, end = found.span()
            line = bisect_right(starts, at)
            yield line, at - starts[line - 1] + 1


def fault_at(place: Node, message: str) -> Fault:
    excerpt = place.source.line(place.line)
    return Fault(place.source.name, place.line, place.column, message, excerpt)


class FileText(NamedTuple):
    text: str
    kind: str  # the name of its schema


@dataclass
class Faults:
    """Collects faults, so that one run reports them all."""

    found: list[Fault] = field(default_factory=list)
    # The files that were read, by name. One put here beforehand is read in its file's place.
    texts: dict[str, FileText] = field(default_factory=dict)
    details: dict[Fault, object] = field(default_factory=dict)  # for advice on how to fix them
    has_stopped: bool = False  # whether the run ended early, at a limit or at unreadable text

    def add(self, place: Node, message: str, detail: object = None) -> None:
        fault = fault_at(place, message)
        self.details[fault] = detail
        self.keep(fault)

    def keep(self, fault: Fault) -> None:
        if fault not in self.found:
            self.found.append(fault)
        if len(self.found) == limits.FAULTS:
            self.has_stopped = True
            enough = Fault(fault.file, 0, 0, f"stopped after {limits.FAULTS} faults")
            raise RulesetError([*self.error().faults, enough])

    def fatal(self, place: Node, message: str, detail: object = None) -> RulesetError:
        """The error to raise for a fault that nothing can be read past."""
        self.has_stopped = True
        self.add(place, message, detail)
        return self.error()

    def error(self) -> RulesetError:
        files = list(dict.fromkeys(fault.file for fault in self.found))
        return RulesetError(
            sorted(self.found, key=lambda f: (files.index(f.file), f.line, f.column))
        )

    def raise_any(self) -> None:
        if self.found:
            raise self.error()


def from_python(value: object, source: Source, faults: Faults, depth: int = 0) -> Node:
    """Nodes for values that came from a program or from JSON, and so have no line."""
    if depth > limits.NESTING:
        raise faults.fatal(Node(None, source), f"nesting is over the limit of {limits.NESTING}")
    if isinstance(value, Mapping):
        entries = {str(k): from_python(v, source, faults, depth + 1) for k, v in value.items()}
        return Node(entries, source)
    if isinstance(value, list | tuple):
        return Node([from_python(item, source, faults, depth + 1) for item in value], source)
    return Node(value if isinstance(value, int | float | None) else str(value), source, style='"')


def fold(name: str) -> str:
    """The form in which names are compared: `Must Capture` is `must_capture`."""
    return name.lower() if name.isidentifier() else re.sub(r"[\s-]+", "_", name.strip().lower())
