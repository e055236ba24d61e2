"""Finds and reads a rule file, the files that it extends and includes, and their boards."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from unicodedata import normalize

from ludo_kit import limits
from ludo_kit.board.build import is_empty
from ludo_kit.documents import bundled, catalogue
from ludo_kit.documents.catalogue import goes_by_name
from ludo_kit.documents.nodes import Faults, FileText, Node, Source, fold
from ludo_kit.documents.reader import read_yaml
from ludo_kit.documents.schemas import schema
from ludo_kit.documents.text import read_text
from ludo_kit.documents.validate import validate
from ludo_kit.errors import RulesetError, quoted
from ludo_kit.ruleset.bundled_files import read_bundled, shown_name
from ludo_kit.ruleset.changes import Changes
from ludo_kit.ruleset.fault_details import NoSuchFile
from ludo_kit.ruleset.overlay import HOUSE_RULE_KEYS, NOT_INHERITED, overlay, switches_only, without

_SUFFIXES = ("", ".yaml", ".yml", ".json")
_NOUNS = catalogue.NOUNS | {"board": "bundled board"}
_DEFAULT_TESTED_ON = "classic"
EMPTY_BOARD = "a board file needs routes, `tags`, `jumps`, `snakes`, `ladders` or a `look`"


@dataclass(frozen=True)
class Reach:
    """The files that a document may name, besides those that go by name."""

    folder: Path | None = None  # that paths are relative to; None allows no path at all
    named: Mapping[str, Path] = field(default_factory=dict)


@dataclass(frozen=True)
class HouseRule:
    name: str  # of its file
    asked_at: Node  # its entry in an `include`
    document: Node  # its file, as written
    board: Node | None  # the one that its `for_board` names

    @property
    def title(self) -> str:
        return " ".join(self.document.get("name", self.name).split())

    def is_in(self, rules: Mapping[str, Node]) -> bool:
        """Whether it is in force: one that adds a rule of its own name goes off with that rule."""
        if self.name not in map(fold, self.document.section("rules").value):
            return True
        return self.name in rules and bool(rules[self.name].get("enabled", True))


@dataclass(frozen=True)
class Layer:
    """One file, or one set of changes, as it was laid over those before it."""

    written: Node
    whole: Node  # with a board that it names written in place

    @property
    def files(self) -> set[str]:
        return {self.whole.source.name, self.whole.section("board").source.name}


@dataclass(frozen=True)
class Resolved:
    document: Node  # with all that it inherits laid under it
    parent: "Resolved | None"
    paths: tuple[Path, ...] = ()  # of every file that was read for it
    reusable: frozenset[Source] = frozenset()  # the presets and included files among them
    house_rules: tuple[HouseRule, ...] = ()  # that it or a parent includes
    tested_on: str = ""  # if it is a house rule on its own: the preset that it was laid over
    changes: Changes = field(default_factory=Changes)  # since the file was read
    layers: tuple[Layer, ...] = ()  # that make up the document, the lowest first
    fills_numbers: bool = True  # but not in a save from when `{home}` and `{pieces}` were text


def locate(name: Node, kind: str, reach: Reach, faults: Faults) -> Path | None:
    """The file that a name or a path stands for."""
    written, key = name.value.strip(), fold(name.value)
    if key not in bundled.FIRST_NAMES:  # a package means its own files, whatever else is installed
        own = catalogue.folder_at(reach.folder)
        if own and key in own.files(kind):
            return own.files(kind)[key]
    if goes_by_name(kind, key) and not is_hidden_by_a_file(name, kind, reach):
        return _named_file(name, kind, faults)
    if kind == "ruleset" and written in reach.named:
        return reach.named[written]
    if reach.folder is None:
        message = f"{quoted(written)} is no {_NOUNS[kind]}, and a path cannot be used here"
        faults.add(name, message, NoSuchFile(written, kind, [*catalogue.files(kind), *reach.named]))
        return None
    if not written:
        faults.add(name, f"the name of a {_NOUNS[kind]} or file is missing here")
        return None
    paths = _paths_for(written, reach.folder)
    found = next(filter(os.path.isfile, paths), None) or next(filter(os.path.exists, paths), None)
    if found is None and kind == "ruleset" and goes_by_name("house rule", key):
        return _named_file(name, "house rule", faults)
    if found is None:
        beside = [file.name for file in _files_beside(paths[0]) if file.suffix in (".yaml", ".yml")]
        detail = NoSuchFile(written, kind, [*catalogue.files(kind), *beside])
        faults.add(name, f"there is no {_NOUNS[kind]} or file {quoted(written)}", detail)
    return found


def _named_file(name: Node, kind: str, faults: Faults) -> Path | None:
    key = fold(name.value)
    if path := catalogue.bundled_file(kind, key):
        return path
    folders = catalogue.claims(kind)[key]
    if len(folders) == 1:
        return folders[0].files(kind)[key]
    points = [folder.point for folder in folders]
    faults.add(name, catalogue.claimed_twice(catalogue.NOUNS[kind], key, points))
    return None


def is_hidden_by_a_file(name: Node, kind: str, reach: Reach) -> bool:
    """Whether a name means a user's file, other than the one that it is written in."""
    written = name.value.strip()
    if fold(written) in bundled.FIRST_NAMES:
        return False
    if kind == "ruleset" and written in reach.named:
        return True
    paths = _paths_for(written, reach.folder) if reach.folder else []
    found = next(filter(os.path.isfile, paths), None)
    return found is not None and not (name.line and found == Path(name.source.name))


def _paths_for(written: str, folder: Path) -> list[Path]:
    # Text is read with its accents composed, and a file's name on disk may not have them so.
    spellings = [form.replace("\\", "/") for form in (written, normalize("NFD", written))]
    return [folder / (form + suffix) for form in spellings for suffix in _SUFFIXES]


def _files_beside(path: Path) -> list[Path]:
    try:
        return sorted(path.parent.iterdir())
    except (OSError, ValueError):
        return []


def resolve_file(
    path: Path, faults: Faults, children: tuple[Path, ...] = (), may_be_house_rule: bool = False
) -> Resolved:
    node = _read(path, "ruleset", faults)
    is_house_rule = _is_named_house_rule(path) or (may_be_house_rule and _lacks_a_game(node))
    if is_house_rule and "tested_on" not in node.value:
        node = node.with_value(node.value | {"tested_on": node.with_value(_DEFAULT_TESTED_ON)})
    found = resolve(node, Reach(path.parent), faults, (*children, path.resolve()))
    is_preset = _is_bundled(path, "ruleset") or catalogue.folder_at(path.parent)
    reusable = {node.source} if is_preset else set()
    return replace(found, paths=(path, *found.paths), reusable=found.reusable | reusable)


def _is_named_house_rule(path: Path) -> bool:
    if _is_bundled(path, "ruleset"):
        return path.parent == bundled.HOUSE_RULES
    folder = catalogue.folder_at(path.parent)
    return folder is not None and path in folder.files("house rule").values()


def _lacks_a_game(node: Node) -> bool:
    has_changes = bool(node.value.keys() - set(NOT_INHERITED))
    return has_changes and not node.damaged and not node.value.keys() & {"extends", "board"}


def resolve(node: Node, reach: Reach, faults: Faults, chain: tuple[Path, ...] = ()) -> Resolved:
    """Lays a checked document over its parent. `chain` holds the files that led to it."""
    parent = None
    base = node.with_value({})
    base.damaged = node.damaged and "extends" not in node.value
    for key in HOUSE_RULE_KEYS:
        if "extends" in node.value and key in node.value:
            message = "this is for a house rule, which extends nothing"
            faults.add(node.value[key].name_place(), message)
    if name := node.value.get("extends") or node.value.get("tested_on"):
        if path := _next_in_chain(name, "ruleset", reach, faults, chain):
            parent = resolve_file(path, faults, chain)
            if _is_named_house_rule(path):
                fix = f"write `extends: {parent.tested_on}` and `include: [{path.stem}]`"
                faults.add(name, f"{quoted(name.value)} is a house rule; {fix}")
        base = without(parent.document, *NOT_INHERITED) if parent else base
        base.damaged |= not parent
    under = replace(parent, document=base, parent=parent) if parent else Resolved(base, None)
    if "extends" not in node.value and node.value.keys() & set(HOUSE_RULE_KEYS):
        under = _with_house_rule(under, Node(None, node.source), node, reach, faults)
    return replace(
        laid_over(under, node, reach, faults, chain), tested_on=node.get("tested_on", "")
    )


def laid_over(
    base: Resolved, node: Node, reach: Reach, faults: Faults, chain: tuple[Path, ...] = ()
) -> Resolved:
    """The house rules that a document includes, in order, and then its own keys."""
    for name in node.items("include"):
        if len(base.paths) > limits.INCLUDES:
            raise faults.fatal(name, f"this is over the limit of {limits.INCLUDES} files in all")
        base = _included(base, name, reach, faults, chain)
    whole, board_paths = _with_board(node, reach, faults)
    return replace(
        base,
        document=overlay(base.document, whole, faults),
        paths=(*base.paths, *board_paths),
        layers=(*base.layers, Layer(node, whole)),
    )


def _included(
    base: Resolved, name: Node, reach: Reach, faults: Faults, chain: tuple[Path, ...]
) -> Resolved:
    key = fold(name.value)
    is_preset = not goes_by_name("house rule", key) and goes_by_name("ruleset", key)
    is_preset = is_preset and not is_hidden_by_a_file(name, "house rule", reach)
    path = None if is_preset else _next_in_chain(name, "house rule", reach, faults, chain)
    house = path and _read(path, "house rule", faults)
    if is_preset or (house and "extends" in house.value):
        message = "is a whole game, which can only be extended; a house rule has no `extends`"
        faults.add(name, f"{quoted(name.value)} {message}")
    elif path and house:
        base = replace(base, paths=(*base.paths, path), reusable=base.reusable | {house.source})
        changes = without(house, *NOT_INHERITED)
        earlier = (without(it.document, *NOT_INHERITED).plain() for it in base.house_rules)
        if changes.plain() in earlier:
            changes = switches_only(changes, base.document)
        base = _with_house_rule(base, name, house, Reach(path.parent), faults)
        return laid_over(base, changes, Reach(path.parent), faults, (*chain, path.resolve()))
    return replace(base, document=replace(base.document, damaged=True))


def _with_house_rule(
    base: Resolved, asked_at: Node, house: Node, reach: Reach, faults: Faults
) -> Resolved:
    board_name = house.value.get("for_board")
    path = board_name and locate(board_name, "board", reach, faults)
    board = _read(path, "board", faults) if path else None
    found = HouseRule(fold(PurePath(house.source.name).stem), asked_at, house, board)
    paths = (*base.paths, path) if path else base.paths
    return replace(base, paths=paths, house_rules=(*base.house_rules, found))


def _next_in_chain(
    name: Node, kind: str, reach: Reach, faults: Faults, chain: tuple[Path, ...]
) -> Path | None:
    key, path = "extends" if kind == "ruleset" else "include", locate(name, kind, reach, faults)
    if path and path.resolve() in chain:
        faults.add(name, f"{quoted(name.value)} leads back to this file: `{key}` goes in a circle")
        return None
    if len(chain) > limits.EXTENDS:
        raise faults.fatal(name, f"the chain is over the limit of {limits.EXTENDS} `{key}`")
    return path


def _with_board(node: Node, reach: Reach, faults: Faults) -> tuple[Node, list[Path]]:
    """The document with a board that it names written in place, and the file that was read."""
    name = node.value.get("board")
    if not name or not isinstance(name.value, str):
        return node, []
    path = locate(name, "board", reach, faults)
    # A missing board counts as faulty geometry, so that the inherited one does not stand in.
    missing = Node({"players": Node({}, name.source, damaged=True)}, name.source, damaged=True)
    board = _read(path, "board", faults) if path else missing
    if is_empty(board):
        faults.add(name, f"{quoted(name.value)} is empty: {EMPTY_BOARD}")
        board = missing
    return node.with_value(node.value | {"board": board}), [path] if path else []


def check_text(name: str, text: str, kind: str, faults: Faults) -> Node:
    text = faults.texts.setdefault(name, FileText(text, kind)).text
    return validate(read_yaml(name, text, faults), schema(kind), faults)


def _read(path: Path, kind: str, faults: Faults) -> Node:
    kind = "board" if kind == "board" else "ruleset"
    if _is_bundled(path, kind):
        return read_bundled(path, kind)
    try:
        text = read_text(path, shown_name(path), limits.FILE_BYTES)
    except RulesetError as error:
        raise RulesetError([*faults.found, *error.faults]) from None
    return check_text(shown_name(path), text, kind, faults)


def _is_bundled(path: Path, kind: str) -> bool:
    folders = [bundled.BOARDS] if kind == "board" else [bundled.PRESETS, bundled.HOUSE_RULES]
    return path.parent in folders
