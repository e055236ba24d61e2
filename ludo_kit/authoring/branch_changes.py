"""What the board's tool for branches does to a draft's data."""

import re
from itertools import chain, count

from ludo_kit.authoring.board_changes import board_with_tags, own_board, written_out
from ludo_kit.authoring.boards import built_with
from ludo_kit.authoring.draft import Draft
from ludo_kit.authoring.fields import Json, field
from ludo_kit.authoring.keys import get, mapping_at, put, put_at_top, spelt
from ludo_kit.authoring.rewriting import Data
from ludo_kit.authoring.sentences.outdated import update_sentences
from ludo_kit.board.build import GEOMETRY
from ludo_kit.board.geometry import hub_of
from ludo_kit.board.map import BoardMap, Cell, parse_cell
from ludo_kit.documents.nodes import fold
from ludo_kit.errors import UsageError, quoted


def lay_branch(draft: Draft, data: Data, change: Json) -> None:
    """The branch is a `line` where there is room for a straight one, and otherwise one hop."""
    start, end = (parse_cell(field(change, it, str)) for it in ("origin", "target"))
    board, _ = board_with_tags(draft)
    if not (start and end and start != end and {start, end} <= {*board.squares}):
        raise UsageError("a branch joins two squares of the board")
    steps = {route.index(start) + 1 for route in board.routes.values() if start in route}
    if steps == {board.home}:
        raise UsageError("no branch leaves home; drag from where it begins to where it ends")
    if any((start, end) in branch.links for branch in board.branches.values()):
        raise UsageError(f"a branch leads from {start} to {end} already")
    names = (f"shortcut_{number}" if number > 1 else "shortcut" for number in count(1))
    name = next(name for name in names if name not in board.branches)
    entry = {"line" if _has_room(board, start, end) else "hops": [str(start), str(end)]}
    own = own_board(draft, data)
    put(own, "branches", mapping_at(own, "branches") | {name: entry})
    _put_board(draft, data, own)
    update_sentences(draft, data, change)


def _has_room(board: BoardMap, start: Cell, end: Cell) -> bool:
    """A line may cross another branch, but no route, yard or middle of a cross."""
    across, down = end.column - start.column, end.row - start.row
    is_on_a_grid = not board.design.points and (not board.cross or board.cross[0] in (2, 4))
    is_askew = across and down and abs(across) != abs(down)
    if not is_on_a_grid or board.design.drawn_at or is_askew:
        return False
    length, areas = max(abs(across), abs(down)), list(board.yards.values())
    between = {
        Cell(start.column + across // length * at, start.row + down // length * at)
        for at in range(1, length)
    }
    if hub := hub_of(board):
        areas.append((Cell(hub.column - 1, hub.row - 1), Cell(hub.column + 1, hub.row + 1)))
    return between.isdisjoint(chain(board.ring, *board.routes.values())) and not any(
        first.column <= cell.column <= last.column and first.row <= cell.row <= last.row
        for first, last in areas
        for cell in between
    )


def change_branch(draft: Draft, data: Data, change: Json) -> None:
    """Sets those of `line` or `hops`, `turn`, `both_ways` and `new_name` that are given."""
    name = _branch_meant(draft, change)
    new_name = fold(field(change, "new_name", str, name))
    own = own_board(draft, data) if new_name == name else _board_without_parent(draft, data, name)
    branches = mapping_at(own, "branches")
    entry = mapping_at(branches, name) or get(_whole_branches(draft), name)
    for key, other in ("line", "hops"), ("hops", "line"):
        if key in change:
            put(entry, other, None)
            entry = {spelt(entry, key): None} | entry
            put(entry, key, field(change, key, list))
    for key, kind in ("turn", str), ("both_ways", bool):
        if key in change:
            put(entry, key, field(change, key, kind))
    put(branches, name, entry)
    if new_name != name:
        if get(_whole_branches(draft), new_name) is not None:
            raise UsageError(f"there is a branch {quoted(new_name)} already")
        branches = {new_name if fold(key) == name else key: it for key, it in branches.items()}
    put(own, "branches", branches)
    _put_board(draft, data, own)


def remove_branch(draft: Draft, data: Data, change: Json) -> None:
    name = _branch_meant(draft, change)
    own = _board_without_parent(draft, data, name)
    branches = mapping_at(own, "branches")
    put(branches, name, None)
    put(own, "branches", branches or None)
    _put_board(draft, data, own)


def _whole_branches(draft: Draft) -> Data:
    branches: Data = draft.whole.document.section("board").get("branches", {})
    return branches


def _branch_meant(draft: Draft, change: Json) -> str:
    name = fold(field(change, "name", str))
    if get(_whole_branches(draft), name) is None:
        raise UsageError("the board has changed; pick the branch again")
    return name


def _board_without_parent(draft: Draft, data: Data, name: str) -> Data:
    """A board of the draft's own, from which that name can go. No hook may be left with it."""
    document = draft.whole.document
    texts = {rule: it.get("hook", "") for rule, it in document.section("rules").value.items()}
    for user, text in (texts | document.get("define", {})).items():
        if re.search(rf"(?i)\bmove\.uses\s*\(\s*{re.escape(name)}\s*\)", str(text)):
            raise UsageError(f"{quoted(user)} asks for this branch; change or delete that first")
    own = own_board(draft, data)
    inherited = draft.without_board.document.section("board").get("branches", {})
    if get(inherited, name) is None or any(get(own, key) for key in GEOMETRY):
        return own
    return written_out(document.section("board"))


def _put_board(draft: Draft, data: Data, own: Data) -> None:
    """Squares that have gone leave their tags. A branch may be left faulty, but nothing else."""
    before, tags = board_with_tags(draft)
    gone = {*map(str, before.squares)} - {*map(str, built_with(draft, own).board.squares)}
    for tag, items in tags.items():
        kept = [it for it in items.plain() if fold(str(it)) not in gone]
        if len(kept) < len(items.value):
            own_tags = mapping_at(own, "tags")
            put(own_tags, tag, kept)
            put(own, "tags", own_tags)
    known = built_with(draft, own_board(draft, data)).other_faults
    for fault in built_with(draft, own).other_faults:
        if fault not in known:
            raise UsageError(fault)
    put_at_top(data, "board", own or None)
