"""Moves a fault in an inherited file to the later entry that caused it, where the user can act.

The cause is found by laying the files over each other again, and seeing where the fault appears.
"""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import replace
from functools import cache, reduce
from typing import NamedTuple

from ludo_kit.documents.nodes import Faults, Node, fault_at, fold
from ludo_kit.errors import Fault, RulesetError, quoted
from ludo_kit.ruleset.files import HouseRule, Layer, Resolved
from ludo_kit.ruleset.overlay import overlay

_Build = Callable[[Resolved, Faults], object]


class _Entry(NamedTuple):
    name: str
    section: str = ""  # `rules`, `plugins` or `define`, unless it is one of the file's own keys


def at_their_causes(
    advised: Mapping[Fault, Fault], of_reading: Container[Fault], resolved: Resolved, build: _Build
) -> tuple[Fault, ...]:
    """Moves each fault, in its `advised` wording. No later file caused those `of_reading`."""
    search = _Search(resolved, build)
    moved = [
        placed if found in of_reading else search.moved(placed)
        for found, fault in advised.items()
        for placed in [_at_its_include(fault, resolved)]
    ]
    return Faults(list(dict.fromkeys(moved))).error().faults


def _at_its_include(fault: Fault, resolved: Resolved) -> Fault:
    """A fault inside a bundled house rule moves to the `include` that names it."""
    for house in _bundled_house_rules(resolved):
        if fault.file == house.document.source.name:
            message = f"{quoted(house.name)} does not fit this game: {fault.message}"
            return fault_at(house.asked_at, message)
    return fault


def fault_for_user(resolved: Resolved, place: Node, message: str, name: str = "") -> Fault:
    """A fault at that place; but if the place is in a bundled file, at a line of the user's.

    That is the entry for the rule or plugin `name`, or else the `include` or the `extends`.
    """
    own = [it.written for it in resolved.layers if not it.written.source.is_bundled]
    if not (place.source.is_bundled and place.line and own and own[0].line):
        return fault_at(place, message)
    entries = [
        entry.name_place()
        for file in reversed(own)
        for section in ("rules", "plugins")
        for key, entry in file.section(section).value.items()
        if fold(key) == name
    ]
    entries += [it.asked_at for it in resolved.house_rules if it.document.source is place.source]
    entries += [file.value["extends"].name_place() for file in own if "extends" in file.value]
    return fault_at([*entries, own[0]][0], f"in {place.source.name}:{place.line}, {message}")


def _bundled_house_rules(resolved: Resolved) -> list[HouseRule]:
    return [house for house in resolved.house_rules if house.document.source.is_bundled]


class _Search:
    def __init__(self, resolved: Resolved, build: _Build) -> None:
        self.resolved, self.build, self.layers = resolved, build, resolved.layers
        self.faults_with = cache(self._faults_with)

    def moved(self, fault: Fault) -> Fault:
        """The fault stays, unless its file had no fault until a later one was laid over it."""
        own = [at for at, layer in enumerate(self.layers) if fault.file in layer.files]
        for at in reversed(range(own[0] + 1, len(self.layers))) if own and fault.line else ():
            before = self.faults_with(at)
            if not _has(before, fault):
                has_board = any("board" in layer.whole.value for layer in self.layers[:at])
                was_valid = has_board and all(other.file != fault.file for other in before)
                return self.caused_by(at, fault) if was_valid else fault
        return fault

    def caused_by(self, at: int, fault: Fault) -> Fault:
        written, entries = self.layers[at].written, list(_entries(self.layers[at]))
        broken = f"breaks {fault.file}:{fault.line}: {fault.message}"
        for house in _bundled_house_rules(self.resolved):
            if house.document.source is written.source:
                return fault_at(house.asked_at, f"including {quoted(house.name)} {broken}")
        if not entries:
            return fault
        counts = range(1, len(entries))  # with all of them, it is known to be there
        first = bisect_left(
            counts, True, key=lambda count: _has(self.faults_with(at, count), fault)
        )
        name, section = entries[first]
        place = (written.section(section) if section else written).value[name].name_place()
        return fault_at(place, f"setting {quoted(name)} {broken}")

    def _faults_with(self, whole_layers: int, more_entries: int = 0) -> tuple[Fault, ...]:
        nodes = [layer.whole for layer in self.layers[:whole_layers]]
        if more_entries:
            nodes.append(_first_entries(self.layers[whole_layers], more_entries))
        files = {node.source.name for node in nodes}
        houses = tuple(it for it in self.resolved.house_rules if it.document.source.name in files)
        empty = Node({}, nodes[0].source)
        try:
            document = reduce(lambda base, node: overlay(base, node, Faults()), nodes, empty)
            self.build(replace(self.resolved, document=document, house_rules=houses), Faults())
        except RulesetError as error:
            return tuple(_at_its_include(fault, self.resolved) for fault in error.faults)
        return ()


def _has(faults: tuple[Fault, ...], fault: Fault) -> bool:
    """Compares faults by place, since their wording may differ."""
    return any(
        (it.file, it.line, it.column) == (fault.file, fault.line, fault.column) for it in faults
    )


def _entries(layer: Layer) -> Iterator[_Entry]:
    """Yields a layer's entries, the board last: it is to blame, not a rule that fitted the old."""
    for key, node in sorted(layer.written.value.items(), key=lambda item: item[0] == "board"):
        if key in ("rules", "plugins", "define"):
            yield from (_Entry(name, key) for name in node.value)
        else:
            yield _Entry(key)


def _first_entries(layer: Layer, count: int) -> Node:
    part = layer.whole.with_value({})
    for name, section in list(_entries(layer))[:count]:
        if section:
            whole = layer.whole.section(section)
            part.value.setdefault(section, whole.with_value({})).value[name] = whole.value[name]
        else:
            part.value[name] = layer.whole.value[name]
    return part
