"""A draft's board as the editor draws it."""

import json
from dataclasses import asdict, replace
from functools import cache
from typing import NamedTuple

from ludo_kit.authoring.draft import DRAFT, Draft
from ludo_kit.authoring.fields import Json
from ludo_kit.authoring.layouts import SHAPES
from ludo_kit.board.build import GEOMETRY, build_board
from ludo_kit.board.geometry import geometry_of
from ludo_kit.board.map import BoardMap
from ludo_kit.board.model import Board, map_of
from ludo_kit.documents.nodes import Faults, Node, fold
from ludo_kit.drawing.look import look_of
from ludo_kit.drawing.markup import UNIT, in_units
from ludo_kit.drawing.svg import board_svg
from ludo_kit.errors import UsageError
from ludo_kit.ruleset.files import check_text, resolve
from ludo_kit.ruleset.loading import loads
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.ruleset.sections.settings import DEFAULT_LINE_PLAYERS, DEFAULT_PIECES


class Built(NamedTuple):
    board: BoardMap
    branch_faults: dict[str, list[str]]  # by the branch's name
    other_faults: list[str]


def _built(document: Node, faults: Faults) -> Built | None:
    seats = document.section("players").get("max", DEFAULT_LINE_PLAYERS)
    node = document.section("board")
    if not (board := build_board(node, seats, faults)):
        return None
    built = Built(board, {name: [] for name in board.branches}, [])
    places = {
        (place.source.name, place.line, place.column): built.branch_faults[fold(name)]
        for name, entry in node.section("branches").value.items()
        for place in [entry.name_place()]
    }
    for it in faults.found:
        places.get((it.file, it.line, it.column), built.other_faults).append(it.message)
    return built


def built_with(draft: Draft, board: Json) -> Built:
    """What the draft's board would be, if it said that. One that cannot be drawn is refused."""
    data = {key: draft.own.get(key) for key in ("extends", "include", "players")} | {"board": board}
    text = json.dumps({key: part for key, part in data.items() if part}, ensure_ascii=False)
    faults = Faults()
    document = resolve(check_text(DRAFT, text, "ruleset", faults), draft.reach, faults).document
    if faults.found or not (built := _built(document, faults)):
        raise UsageError(faults.found[0].message)
    return built


def bare_board(draft: Draft) -> Ruleset | None:
    """The draft's board under no rules, so that it can be drawn while one does not fit it."""
    document = draft.whole.document
    if "board" not in document.value:
        return None
    built = _built(document, Faults())
    pieces = document.get("pieces", DEFAULT_PIECES)
    name = document.get("name", "the draft")
    if built is None:
        return None
    return replace(_no_rules(), name=name, board=Board(built.board, pieces), pieces=pieces)


@cache
def _no_rules() -> Ruleset:
    return loads("board: {line: 2}")


def board_view(ruleset: Ruleset) -> Json:
    board = map_of(ruleset.board)
    geometry, styles = geometry_of(board, ruleset.pieces), look_of(ruleset).styles
    return {
        "svg": board_svg(ruleset, labels={}),
        "unit": UNIT,
        "home": board.home,
        "squares": {str(cell): in_units(tile[:2]) for cell, tile in geometry.tiles.items()},
        "ring": list(map(str, board.ring)),
        "jumps": dict(board.jumps),
        "points": board.design.points,
        "pitches": {str(cell): pitch * UNIT for cell, pitch in geometry.pitches.items()},
        "tags": {
            tag: sorted(map(str, cells & geometry.tiles.keys()))  # a faulty one may have more
            for tag, cells in board.tags.items()
        },
        "players": {
            player: asdict(styles[player])
            | {
                "route": [[step, str(board.cell(player, step))] for step in _steps(board, player)],
                "slots": list(map(in_units, geometry.yards[player].slots(ruleset.pieces))),
            }
            for player in board.players
        },
    }


def _steps(board: BoardMap, player: str) -> list[int]:
    """The steps behind the start come late, since the page takes a square's first step."""
    return [*range(1, board.home + 1), *range(-1, board.lowest - 1, -1), *board.off_route[player]]


def branch_views(draft: Draft, ruleset: Ruleset, is_sound: bool) -> list[Json]:
    """`through` is a branch's `line` or its `hops`, as they are written."""
    branches, document = map_of(ruleset.board).branches, draft.whole.document
    entries = {fold(k): it for k, it in document.section("board").get("branches", {}).items()}
    built = None if is_sound or not branches else _built(document, Faults())
    return [
        {
            "name": name,
            "kind": "line" if branch.is_line else "hops",
            "through": entries[name]["line" if branch.is_line else "hops"],
            "turn": "passing" if branch.is_passing else "resting",
            "both_ways": branch.is_both_ways,
            "links": [list(map(str, link)) for link in branch.written],
            "faults": built.branch_faults[name] if built else [],
        }
        for name, branch in branches.items()
    ]


def shape_view(draft: Draft) -> Json:
    """Which board the draft asks for. Its `kind` is empty if that is the parent's."""
    whole = draft.whole.document.section("board")
    own = draft.own.get("board", {})
    if isinstance(own, str):
        return {"kind": fold(own)}
    view: Json = {"kind": ""}
    if "cross" in own:
        view = {"kind": "cross", "sizes": {"arms": 4, "length": 6} | whole.get("cross")}
    elif "line" in own:
        view = {"kind": "line", "sizes": {"squares": own["line"]}}
    elif "players" in own:
        kinds = (kind for kind, it in SHAPES.items() if it.get("players") == own["players"])
        view = {"kind": next(kinds, "own")}
    tags = own.get("tags", {})
    is_tagged = any(item not in (1, *tags) for items in tags.values() for item in items)
    has_more = bool(own.keys() - {*GEOMETRY, "tags"})
    return view | {"is_handmade": view["kind"] == "own" or is_tagged or has_more}
