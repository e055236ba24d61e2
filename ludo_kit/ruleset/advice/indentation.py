"""Finds the wrong indentation behind a file's faults, by trying which shift of lines fixes them.

A parser notices it only lines later, or it makes valid YAML that means something else. Many other
mistakes can be hidden by a shift too, so one is advised only if the keys speak for it.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ludo_kit.documents.nodes import Faults, FileText, Node, Source, fold
from ludo_kit.documents.reader import BadLayout, first_bad_line, read_yaml
from ludo_kit.documents.schemas import Schema, schema
from ludo_kit.documents.validate import validate
from ludo_kit.errors import Fault, RulesetError
from ludo_kit.ruleset.advice.outline import Line, Outline, Shift
from ludo_kit.ruleset.sections.rule_options import rule_keys

_Load = Callable[[Faults], object]

# These keep the refusal of any file quick.
_LONGEST_TEXT = 40_000
_CHARACTERS_TRIED = 600_000
_LOADS = 6


def indentation_faults(load: _Load, faults: Faults, error: RulesetError) -> list[Fault]:
    """The wrong indentation, and the faults that the file has besides. Empty if none is found."""
    name = error.faults[0].file
    file = faults.texts.get(name)
    is_bad_layout = any(isinstance(detail, BadLayout) for detail in faults.details.values())
    if not file or len(file.text) > _LONGEST_TEXT or (faults.has_stopped and not is_bad_layout):
        return []
    return _Search(load, name, file, error.faults).explanation()


class _Part(NamedTuple):
    """A key or a list's item, as one reading of the text has it."""

    line: int
    node: Node
    is_known: bool = False  # whether the schema has that key there
    is_known_above: bool = False  # whether it has it in a mapping further out
    inner_keys: Collection[str] = ()  # that the schema has inside it


class _Search:
    def __init__(self, load: _Load, name: str, file: FileText, faults: tuple[Fault, ...]) -> None:
        self.load, self.file, self.faults = load, file, faults
        self.source = Source(name, file.text)
        self.outline = Outline(self.source.lines)
        self.root = self.read(file.text)
        self.parts = self.parts_of(self.root) if self.root else []
        self.known = _known(self.parts)
        self.first_of_several: list[Shift] = []  # after which the parser fails only further on

    def explanation(self) -> list[Fault]:
        best: list[Fault] = []
        for shift, parts, is_progress in islice(self.likely_shifts(), _LOADS):
            moved, left = self.outline.moved(shift), self.faults_in(self.outline.text_after(shift))
            if left and (not is_progress or any(self.tells_against(shift, it) for it in left)):
                continue
            if self.is_meant(shift, parts, len(left)):
                found = [self.fault(shift), *(it for it in left if not _is_on(it, moved))]
                best = min(best or found, found, key=len)
                if not left:
                    return found
        return best or [self.fault(shift) for shift in self.first_of_several[:1]]

    def tells_against(self, shift: Shift, fault: Fault) -> bool:
        """Whether a fault after a shift is on a moved key, on an old parent, or is the old one."""
        moved = self.outline.moved(shift)
        if any((fault.line, fault.column) == (it.number, it.inner + shift.by + 1) for it in moved):
            return True
        near = self.faults[0].line, *self.outline.parents_of(shift.start)
        return self.root is not None and fault.line in near and not _is_on(fault, moved)

    def is_meant(self, shift: Shift, parts: list[_Part], faults_left: int) -> bool:
        """Whether anything but the loss of a fault speaks for a shift of text that was YAML."""
        first = self.outline.lines[shift.start]
        if not self.root or not first.key or _known(parts) - self.known:
            return True
        were_empty = {part.line for part in self.parts if part.node.value is None}
        if any(part.line in were_empty and part.node.value for part in parts):
            return True
        lines = self.outline.text_after(shift).split("\n")  # would any other name do as well?
        lines[first.number - 1] = lines[first.number - 1].replace(first.key, "no_such_name", 1)
        return len(self.faults_in("\n".join(lines))) > faults_left

    def likely_shifts(self) -> Iterator[tuple[Shift, list[_Part], bool]]:
        """Yields each shift, with whether it is surely a step forward even if faults remain."""
        imperfect = []
        for shift, root, parts in self.other_readings():
            moved, found = self.outline.moved(shift), self.schema_faults(root)
            if any(_is_on(fault, moved) for fault in found):
                continue
            are_keys = all(line.key for line in moved)
            is_better = self.root is None or len(found) < self.own_schema_faults
            if not found:
                yield shift, parts, is_better and (are_keys or _is_a_hook(moved[0]))
            elif is_better and are_keys:
                imperfect.append((shift, parts, True))
        yield from imperfect

    def other_readings(self) -> Iterator[tuple[Shift, Node, list[_Part]]]:
        """The shifts that make YAML of the text, each with a meaning that no other has had."""
        keys = {line.number for line in self.outline.lines if line.key}
        swallowed = keys - {part.line for part in self.parts} if self.root else ()
        shifts = self.outline.shifts_near(self.faults[0].line, swallowed)
        meanings = [self.root.plain()] if self.root else []
        for shift in shifts[: _CHARACTERS_TRIED // max(1, len(self.file.text))]:
            if self.misplaces_a_key(shift):
                continue
            moved, text = self.outline.moved(shift), self.outline.text_after(shift)
            if stop := first_bad_line(text):
                is_further = stop > max(self.faults[0].line, moved[-1].number) + 1
                if self.root is None and is_further and all(line.key for line in moved):
                    self.first_of_several.append(shift)
                continue
            root = self.read(text)
            if root and (meaning := root.plain()) not in meanings:
                parts = self.parts_of(root)
                if self.hides_nothing(parts, moved):
                    meanings.append(meaning)
                    yield shift, root, parts

    def misplaces_a_key(self, shift: Shift) -> bool:
        """Whether a known key would move to where it is unknown. This is seen without parsing."""
        first, parent = self.outline.lines[shift.start], self.outline.parent_after(shift)
        if (first.number, first.key) not in self.known or first.inner != first.indent:
            return False
        holders = [it for it in self.parts if it.line == parent] if parent else self.parts[:1]
        return bool(holders) and all(fold(first.key) not in it.inner_keys for it in holders)

    def hides_nothing(self, parts: list[_Part], moved: list[Line]) -> bool:
        """A fault is not fixed by making a key or an item into text, or a key into a free name."""
        begun, numbers = {part.line for part in parts}, {line.number for line in moved}
        must_begin = {
            it.number for it in moved if it.key or fold(it.text.split()[0]) in rule_keys()
        }
        must_begin |= {part.line for part in self.parts if part.node.key is None}
        is_hidden = any(it.is_known_above and not it.is_known for it in parts if it.line in numbers)
        return must_begin <= begun and self.known <= _known(parts) and not is_hidden

    def parts_of(self, root: Node) -> list[_Part]:
        whole = schema(self.file.kind)
        top = _Part(root.line, root, inner_keys=whole["properties"])
        return [top, *_parts(root, whole, frozenset())]

    def read(self, text: str) -> Node | None:
        try:
            return read_yaml(self.source.name, text, Faults())
        except RulesetError:
            return None

    def schema_faults(self, root: Node) -> list[Fault]:
        """What the schema finds, which is much quicker than loading."""
        faults = Faults()
        with suppress(RulesetError):  # there are too many to count
            validate(root, schema(self.file.kind), faults)
        return faults.found

    @cached_property
    def own_schema_faults(self) -> int:
        return len(self.schema_faults(self.root)) if self.root else 0

    def faults_in(self, text: str) -> tuple[Fault, ...]:
        try:
            self.load(Faults(texts={self.source.name: self.file._replace(text=text)}))
        except RulesetError as error:
            return error.faults
        return ()

    def fault(self, shift: Shift) -> Fault:
        line, advice = self.outline.lines[shift.start], self.outline.advice(shift)
        excerpt = self.source.line(line.number)
        return Fault(self.source.name, line.number, line.indent + 1, advice, excerpt)


def _is_on(fault: Fault, moved: list[Line]) -> bool:
    return moved[0].number <= fault.line <= moved[-1].number


def _is_a_hook(line: Line) -> bool:
    return line.text.split()[0].lower() in ("on", "if", "then", "and", "or")


def _known(parts: list[_Part]) -> set[tuple[int, str]]:
    return {(part.line, part.node.name_place().value) for part in parts if part.is_known}


def _parts(node: Node, wanted: Schema, outer_keys: frozenset[str]) -> Iterator[_Part]:
    keys, others = wanted.get("properties", {}), wanted.get("additionalProperties")
    if isinstance(node.value, list):
        for item in node.value:
            inner = wanted.get("items", {})
            yield _Part(item.line, item, inner_keys=inner.get("properties", ()))
            yield from _parts(item, inner, outer_keys)
    elif isinstance(node.value, dict):
        all_keys = outer_keys.union(keys)
        for written, child in node.value.items():
            name = fold(written)
            inner = keys.get(name, others if isinstance(others, dict) else {})
            line = child.name_place().line
            yield _Part(line, child, name in keys, name in outer_keys, inner.get("properties", ()))
            yield from _parts(child, inner, all_keys)
