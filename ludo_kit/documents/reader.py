"""YAML (and so JSON) to nodes, within the limits. PyYAML parses; no value is typed here."""

import json
import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import yaml

from ludo_kit import limits
from ludo_kit.documents.nodes import Faults, Node, Source
from ludo_kit.errors import did_you_mean, quoted

YAML_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_STANDARD_TAG = re.compile(r"!|tag:yaml\.org,2002:(str|int|float|bool|null|seq|map)")
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_SURROGATE_PAIR = re.compile(r"(?<!\\)\\ud[89ab]\w\w\\ud[c-f]\w\w", re.IGNORECASE)
_COMMENTED_COLOUR = re.compile(r":\s+(#[0-9a-fA-F]{3,8})\b")
_NOTHING = ("", "~", "null", "Null", "NULL")

# What PyYAML says, and what that means to someone typing a rule file.
_PLAIN_WORDS = (
    ("nesting depth", f"nesting is over the limit of {limits.NESTING}"),
    ("mapping values are not allowed", "a colon cannot stand here; put text that holds `: ` in "
     "quotes, and line this key up with its neighbours"),
    ("expected ':'", "a colon and a space are missing after this name"),
    ("',' or ']'", "a `[` is not closed, or a comma is missing"),
    ("',' or '}'", "a `{` is not closed, or a comma is missing"),
    ("quoted scalar", "this quote is not closed, or holds a backslash that means nothing"),
    ("cannot start any token", "a value cannot begin with this character; put it in quotes"),
    ("block", "this does not line up with the lines above it, or follows a closed quote"),
)  # fmt: skip


class BadLayout:
    """The detail of a YAML error that other indentation might fix, unlike an open bracket."""


def read_yaml(name: str, text: str, faults: Faults, is_bundled: bool = False) -> Node:
    source = Source(name, _tidy(unicodedata.normalize("NFC", text)), is_bundled)
    if odd := _FORBIDDEN.search(source.text):
        line = source.text.count("\n", 0, odd.start()) + 1
        place = Node(None, source, line, odd.start() - source.text.rfind("\n", 0, odd.start()))
        raise faults.fatal(place, f"the invisible character U+{ord(odd[0]):04X} is not allowed")
    try:
        return _Composer(source, faults).document()
    except yaml.MarkedYAMLError as error:
        said = f"{error.context} {error.problem}"  # PyYAML tells its errors apart only in words
        is_layout = re.search("block|mapping values|simple key|document start", said)
        detail = BadLayout() if is_layout and not re.search(r"(?m)^ *\t", source.text) else None
        raise faults.fatal(*_explain(error, said, source), detail) from None


def first_bad_line(text: str) -> int:
    """Where the parser gives up; 0 if the text is YAML. It is far quicker than reading."""
    try:
        deque(yaml.parse(_tidy(text), Loader=YAML_LOADER), maxlen=0)
    except yaml.MarkedYAMLError as error:
        return int(error.problem_mark.line) + 1 if error.problem_mark else 1
    return 0


def _tidy(text: str) -> str:
    """Evens out white space that people cannot see. No character changes its column."""
    if text.lstrip().startswith("{"):
        # YAML reads JSON, but for tabs and characters escaped as surrogate pairs.
        return _SURROGATE_PAIR.sub(_join_pair, text.replace("\t", " "))
    if text.isascii() and "\t" not in text:
        return "\n".join(map(str.rstrip, text.split("\n")))
    lines = []
    for line in text.split("\n"):
        body = line.strip()
        indent = line[: line.find(body)] if body else ""
        if "\t" in body or not body.isascii():
            body = re.sub(r"(?:^-|[:,])\s+|\s#", lambda gap: re.sub(r"\s", " ", gap[0]), body)
        spaces = indent.replace("\t", " ") if body.startswith("#") else indent
        lines.append(_ODD_SPACES.sub(" ", spaces) + body)
    return "\n".join(lines)


def _join_pair(pair: re.Match[str]) -> str:
    try:
        return str(json.loads(f'"{pair[0]}"'))
    except ValueError:
        return pair[0]


def _explain(error: yaml.MarkedYAMLError, said: str, source: Source) -> tuple[Node, str]:
    opened = error.context_mark and re.search("simple key|flow [sm]|quoted scalar", said)
    mark = error.context_mark if opened else error.problem_mark
    place = Node(None, source, mark.line + 1 if mark else 1, mark.column + 1 if mark else 1)
    seen_on = error.problem_mark.line + 1 if error.problem_mark else 1
    if re.match(r" *\t", source.line(seen_on)):
        tab = Node(None, source, seen_on, source.line(seen_on).index("\t") + 1)
        return tab, "this line is indented with a tab, whose width is unknown; use spaces"
    if source.line(place.line).startswith("```"):
        return place, "this is a Markdown fence, which is no part of the file; remove the line"
    if "mapping values" in said and (tight := re.match(r"\s*\w+:\S", source.line(seen_on - 1))):
        return Node(None, source, seen_on - 1, tight.end()), "put a space after the colon"
    if "expected ':'" in said and (tight := re.match(r"\s*\w+:\S", source.line(place.line))):
        return replace(place, column=tight.end()), "put a space after the colon"
    if "mapping values" in said and (bare := re.fullmatch(r"\s*\w+", source.line(seen_on - 1))):
        return Node(None, source, seen_on - 1, bare.end() + 1), "put a colon after this name"
    plain = (meaning for sign, meaning in _PLAIN_WORDS if sign in said)
    return place, next(plain, "this is not valid YAML; if it is text, put it in quotes")


class _Composer:
    """Builds nodes from the parser's events, counting an alias as all that it stands for."""

    def __init__(self, source: Source, faults: Faults) -> None:
        self.source, self.faults = source, faults
        self.events: Iterator[Any] = yaml.parse(source.text, Loader=YAML_LOADER)
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # with its size and height
        self.values = 0
        self.deepest = 0

    def document(self) -> Node:
        root = Node(None, self.source, 1, 1)
        for event in self.events:
            if (
                isinstance(event, yaml.NodeEvent)
                and (node := self.node(event, 0)).value is not None
            ):
                if root.value is not None:
                    raise self.faults.fatal(node, "a file holds one document; remove the `---`")
                root = node
        return root

    def node(self, event: Any, depth: int) -> Node:
        node = Node(None, self.source, event.start_mark.line + 1, event.start_mark.column + 1)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event.anchor or "", node, depth)
        values_before, deepest_before, self.deepest = self.values, self.deepest, 0
        self.count(node, 1, depth)
        if event.tag and not _STANDARD_TAG.fullmatch(event.tag):
            self.faults.add(node, "YAML tags are not read; put text that begins with `!` in quotes")
        if isinstance(event, yaml.ScalarEvent):
            node.style = event.style or ""
            node.value = None if not node.style and event.value in _NOTHING else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            node.style, node.value = "[" if event.flow_style else "", list(self.children(depth))
        else:
            node.style, node.value = "{" if event.flow_style else "", self.entries(depth)
        if event.anchor:
            self.anchors[event.anchor] = node, self.values - values_before, self.deepest - depth
        self.deepest = max(self.deepest, deepest_before)
        return node

    def alias(self, name: str, place: Node, depth: int) -> Node:
        if name not in self.anchors:
            hint = did_you_mean(name, list(self.anchors)[: limits.RULES])
            raise self.faults.fatal(place, f"no finished anchor is named {quoted(name)}{hint}")
        node, size, height = self.anchors[name]
        self.count(place, size, depth + height)
        return replace(node)

    def count(self, place: Node, values: int, depth: int) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if self.values > limits.VALUES:
            message = f"the file is over the limit of {limits.VALUES:,} values, aliases counted"
            raise self.faults.fatal(place, message)
        if depth > limits.NESTING:
            raise self.faults.fatal(place, f"nesting is over the limit of {limits.NESTING}")

    def children(self, depth: int) -> Iterator[Node]:
        for event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield self.node(event, depth + 1)

    def entries(self, depth: int) -> dict[str, Node]:
        entries: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        children = self.children(depth)
        for key, node in zip(children, children, strict=False):
            node.key = key
            if not isinstance(key.value, str):
                self.faults.add(key, "a name is missing here; put `null` in quotes to use the word")
            elif key.value == "<<" and not key.style:
                merged = self.merge(node) | merged
            elif first := entries.get(key.value):
                line = first.name_place().line
                self.faults.add(key, f"duplicate key {quoted(key.value)}: line {line} has it too")
            elif not self.lost_colour(key, node):
                entries[key.value] = node
        return merged | entries

    def merge(self, node: Node) -> dict[str, Node]:
        merged: dict[str, Node] = {}
        for part in node.value if isinstance(node.value, list) else [node]:
            if isinstance(part.value, dict):
                merged = part.value | merged
            else:
                self.faults.add(node.name_place(), "`<<` merges mappings only")
        return merged

    def lost_colour(self, key: Node, node: Node) -> bool:
        if node.value is not None:
            return False
        colour = _COMMENTED_COLOUR.match(
            self.source.line(key.line), key.column - 1 + len(key.value)
        )
        if colour:
            place = replace(key, column=colour.start(1) + 1)
            self.faults.add(place, f'`#` begins a comment; put it in quotes: "{colour[1]}"')
        return bool(colour)
