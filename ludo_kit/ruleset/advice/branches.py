"""What people write for a branch before they know its form, and how it is written."""

from collections.abc import Iterator

from ludo_kit.board.build import is_steps
from ludo_kit.board.map import parse_cell
from ludo_kit.documents.nodes import Node, fold
from ludo_kit.errors import quoted

_Messages = Iterator[tuple[Node, str]]
_FORM = "`branches: {across: {line: [g4, a4]}}`"
_OTHER_NAMES = {"shortcut", "shortcuts", "fork", "forks", "paths", "crossings", "junctions"}
_ENDS = "its squares go under `line`, from the first to the last, as in `line: [g4, a4]`"
_BOTH_WAYS = "a branch is one-way, unless it has `both_ways: on`"
_FOR_ALL = (
    "a branch is open to every player; a rule can close it, "
    "as in `on check if move.uses({name}) and player != red then forbid`"
)
_BY_KEY = {
    **dict.fromkeys("from to start end route path squares cells corners".split(), _ENDS),
    **dict.fromkeys("one_way oneway bidirectional reverse reversible".split(), _BOTH_WAYS),
    **dict.fromkeys("player players for only owner".split(), _FOR_ALL),
    **dict.fromkeys(("passing", "resting"), "write `turn: passing` or `turn: resting`"),
}


def mistakes_in_branches(file: Node) -> _Messages:
    """`file` is as it was written, before the schema dropped anything."""
    board = entries_of(file).get("board")
    for part in filter(None, (file, board)):
        for key, node in entries_of(part).items():
            if key in _OTHER_NAMES and (part is board or entries_of(node)):
                fix = f"write {_FORM} under `board`"
                yield node.name_place(), f"unknown key {quoted(key)}; {fix}"
    for name, entry in entries_of(board and entries_of(board).get("branches")).items():
        yield from _in_branch(name, entry)


def entries_of(node: Node | None) -> dict[str, Node]:
    """A mapping's entries by their folded keys; none if the node is no mapping."""
    items = node.value.items() if node and isinstance(node.value, dict) else ()
    return {fold(key): entry for key, entry in items}


def _in_branch(name: str, entry: Node) -> _Messages:
    if name in ("line", "hops") or parse_cell(name) or name.isdecimal():
        fix = f"a branch has a name, and then its squares, as in {_FORM}"
        if name.isdecimal():
            fix += "; for a jump from step to step, use `ladders` or `snakes`"
        if not entries_of(entry):
            yield entry, fix
    elif isinstance(entry.value, str) and fold(entry.value) in ("off", "remove"):
        fix = f"close it with a rule: `on check if move.uses({name}) then forbid`"
        yield entry, f"a branch cannot be switched off; {fix}"
    for key, node in entries_of(entry).items():
        if key in _BY_KEY:
            yield node.name_place(), f"unknown key {quoted(key)}; {_BY_KEY[key].format(name=name)}"
        elif key in ("line", "hops"):
            yield from _in_squares(key, node)


def _in_squares(key: str, squares: Node) -> _Messages:
    if isinstance(squares.value, str) and " to " in squares.value:
        yield (
            squares,
            f"write the squares as a list: `[{squares.value[:80].replace(' to ', ', ')}]`",
        )
    for item in squares.value if isinstance(squares.value, list) else ():
        if not isinstance(item.value, str) or parse_cell(item.value):
            continue
        if item.value.isdecimal() or is_steps(item.value):
            why = "a branch joins squares such as `b7`, since a step differs from player to player"
            yield item, f"{why}; `ludo-kit show --squares` has their names"
        elif key == "line" and item.value.isidentifier() and fold(item.value) != "ring":
            yield item, f"{quoted(item.value)} is no square such as `b7`; a tag goes under `hops`"
