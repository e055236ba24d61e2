"""What the board's tools do to a draft's data."""

import json
import re
from collections.abc import Iterable
from itertools import chain
from typing import Any

from ludo_kit.authoring.boards import bare_board, built_with
from ludo_kit.authoring.draft import Draft
from ludo_kit.authoring.fields import Json, field
from ludo_kit.authoring.keys import get, mapping_at, put, put_at_top
from ludo_kit.authoring.layouts import SHAPES, drawn
from ludo_kit.authoring.rewriting import Data
from ludo_kit.board.build import GEOMETRY, JUMPS, is_steps, read_steps
from ludo_kit.board.map import BoardMap, Cell, parse_cell
from ludo_kit.board.model import map_of
from ludo_kit.documents import catalogue
from ludo_kit.documents.nodes import Faults, Node, fold
from ludo_kit.errors import RulesetError, UsageError, quoted
from ludo_kit.ruleset.loading import loads
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.ruleset.overlay import without


def set_shape(draft: Draft, data: Data, change: Json) -> None:
    """A new shape keeps the names of the tags, since rules need them, but not their squares.

    It keeps the `goal`, and the snakes, ladders and jumps of the draft's own that fit its route.
    """
    kind = field(change, "kind", str)
    if kind not in SHAPES:
        put_at_top(data, "board", kind if kind in catalogue.boards() else None)
        return
    _put_shape(draft, data, SHAPES[kind])


def draw(draft: Draft, data: Data, change: Json) -> None:
    """Like `set_shape`; but a redrawn board keeps its branches, and what is left of its tags."""
    shape = drawn(change)
    own = draft.own.section("board")
    is_redrawn = isinstance(own.value, dict) and "players" in own.value
    board = _map(shape)
    left = {*map(str, board.squares), *range(1, board.home + 1)} if is_redrawn else set()
    if is_redrawn and (branches := mapping_at(mapping_at(data, "board"), "branches")):
        shape |= {"branches": branches}
        left |= {*map(str, board_with_tags(draft)[0].branch_squares)}
    _put_shape(draft, data, shape, left)


def _put_shape(draft: Draft, data: Data, shape: Data, squares: Iterable[object] = ()) -> None:
    tags = draft.whole.document.section("board").get("tags", {})
    portable = {1, *tags, *squares}
    kept = {tag: [item for item in items if item in portable] for tag, items in tags.items()}
    put_at_top(data, "board", shape | ({"tags": kept} if kept else {}) | _what_fits(draft, shape))


def _map(shape: Data) -> BoardMap:
    try:
        geometry = {key: shape[key] for key in GEOMETRY if key in shape}
        return map_of(loads(json.dumps({"board": geometry})).board)
    except RulesetError as error:  # the shape's own, and not the text's
        raise UsageError(error.faults[0].message) from None


def _what_fits(draft: Draft, shape: Data) -> Data:
    home = _map(shape).home
    own, goal = draft.own.section("board"), draft.whole.document.section("board").get("goal", 0)
    parts: Data = {"goal": goal if goal < home else 0}
    for key in JUMPS if isinstance(own.value, dict) else ():
        jumps = {int(origin): target for origin, target in own.get(key, {}).items()}
        parts[key] = {at: to for at, to in jumps.items() if 0 < at < home and 0 <= to <= home}
    return {key: part for key, part in parts.items() if part}


def set_size(draft: Draft, data: Data, change: Json) -> None:
    """Tags and branches stay on their steps. A size that cuts one off, or a jump, is refused."""
    board, size, value = mapping_at(data, "board"), field(change, "size", str), change.get("value")
    if size == "squares":
        put(board, "line", value)
    else:
        cross = mapping_at(board, "cross")
        put(cross, size, value)
        put(board, "cross", cross)
    resized = _map({key: get(board, key) for key in ("line", "cross") if get(board, key)})
    if old := bare_board(draft):
        _check_jumps_fit(map_of(old.board), resized)
        for tag, items in draft.own.section("board").section("tags").value.items():
            moved = [_on_its_step(item, tag, map_of(old.board), resized) for item in items.value]
            put(board, "tags", mapping_at(board, "tags") | {tag: moved})
        if map_of(old.board).branches:
            _move_branches(draft, board, map_of(old.board), resized)
    put_at_top(data, "board", board)


def _move_branches(draft: Draft, board: Data, old: BoardMap, new: BoardMap) -> None:
    branches = mapping_at(board, "branches")
    for name, branch in draft.own.section("board").section("branches").value.items():
        entry = mapping_at(branches, name)
        for key in branch.value.keys() & {"line", "hops"}:
            put(entry, key, [_on_its_step(item, name, old, new) for item in branch.items(key)])
        put(branches, name, entry)
    put(board, "branches", branches)
    try:
        built = built_with(draft, board)
        faults = [*built.other_faults, *chain(*built.branch_faults.values())]
    except UsageError as error:
        faults = [str(error)]
    if faults:
        raise UsageError(f"the branches would not fit that size: {faults[0]}")


def _check_jumps_fit(old: BoardMap, new: BoardMap) -> None:
    for origin, target in old.jumps.items():
        if max(origin, target) > new.home:
            raise UsageError(f"the jump from {origin} to {target} would not fit; take it off first")


def _on_its_step(item: Node, tag: str, old: BoardMap, new: BoardMap) -> Any:
    """The item on the resized board. A square keeps the step of whoever reaches it soonest."""
    cell = None if is_steps(item.value) else parse_cell(item.value)
    places = [
        (route.index(cell) + 1, player) for player, route in old.routes.items() if cell in route
    ]
    if is_steps(item.value):
        step, player = max(read_steps(item, old, Faults()), default=0), new.players[0]
    elif places:
        step, player = min(places, key=lambda place: place[0])
    else:
        return item.value
    if step > new.home or player not in new.players:
        raise UsageError(
            f"{player}'s step {step} is in `{tag}` and would not fit; take it out first"
        )
    return str(new.cell(player, step)) if cell else item.value


def link_steps(draft: Draft, data: Data, change: Json) -> None:
    """Lays a ladder or a snake. One from a step to itself takes away what begins there."""
    origin, target = (field(change, end, int) for end in ("origin", "target"))
    board, _ = board_with_tags(draft)
    if not (0 < origin < board.home and 0 < target <= board.home):
        raise UsageError("a snake or a ladder joins two squares of the route, and none leaves home")
    whole, own = draft.whole.document.section("board"), own_board(draft, data)
    links = {key: {int(at): to for at, to in whole.get(key, {}).items()} for key in JUMPS}
    if origin in links["jumps"]:
        put(own, "jumps", mapping_at(own, "jumps") | {str(origin): target})
    else:
        for key, is_meant in ("snakes", target < origin), ("ladders", target > origin):
            kept = {str(at): to for at, to in links[key].items() if at != origin}
            if is_meant or links[key]:  # writing either replaces both of the inherited ones
                put(own, key, kept | ({str(origin): target} if is_meant else {}))
    put_at_top(data, "board", own or None)


def toggle_square(draft: Draft, data: Data, change: Json) -> None:
    """With a `step`, it is that step of every player that goes into the tag, or out of it."""
    tag, square = fold(field(change, "tag", str)), parse_cell(field(change, "square", str))
    board, written = board_with_tags(draft)
    if square not in board.squares:
        raise UsageError("the board has changed; pick the square again")
    if not re.fullmatch(r"[^\W\d]\w*", tag) or parse_cell(tag):
        raise UsageError(f"{quoted(tag)} cannot be a tag's name; use one word, such as `trap`")
    items = written[tag].value if tag in written else []
    step = field(change, "step", int, 0)
    if square in board.tags.get(tag, ()):
        leaving = {square} | {board.cell(player, step) for player in board.players if step}
        listed = [part for item in items for part in _without(item, leaving, board)]
    else:
        listed = [*(item.value for item in items), step or str(square)]
    if tag not in written:  # a plugin's tag, which the file's own would replace
        listed = sorted(map(str, board.tags.get(tag, frozenset()) - {square})) + listed
    own = own_board(draft, data)
    tags = mapping_at(own, "tags")
    put(tags, tag, listed)
    put(own, "tags", tags)
    put_at_top(data, "board", own)


def board_with_tags(draft: Draft) -> tuple[BoardMap, dict[str, Node]]:
    try:
        ruleset: Ruleset | None = draft.load()
    except RulesetError:
        ruleset = bare_board(draft)
    if ruleset is None:
        raise UsageError("the board cannot be drawn; mend its errors first")
    tags = draft.whole.document.section("board").section("tags").value
    return map_of(ruleset.board), {fold(tag): items for tag, items in tags.items()}


def _without(item: Node, leaving: set[Cell | None], board: BoardMap) -> list[Any]:
    """What stands in a tag for one of its items, once those squares have left it."""
    if not is_steps(item.value):
        if gone := leaving & board.tags.get(fold(item.value), frozenset()):
            square, inner = min(map(str, gone)), quoted(item.value)
            raise UsageError(f"{square} is here because it is in {inner}; take it out of {inner}")
        return [] if parse_cell(item.value) in leaving else [item.value]
    rest: list[Any] = []
    steps = read_steps(item, board, Faults())
    for step in steps:
        cells = {board.cell(player, step) for player in board.players}
        rest += sorted(map(str, cells - leaving)) if cells & leaving else [step]
    return [item.value] if rest == list(steps) else rest


def own_board(draft: Draft, data: Data) -> Data:
    """A board that is only named is written out, since a name can have no tags beside it."""
    if isinstance(get(data, "board"), str):
        return written_out(draft.whole.document.section("board"))
    return mapping_at(data, "board")


def written_out(board: Node) -> Data:
    """A board's file, as a rule file would hold it."""
    data: Data = without(board, "$schema", "format", "description").plain()
    return {key: part for key, part in data.items() if part or key in GEOMETRY}
