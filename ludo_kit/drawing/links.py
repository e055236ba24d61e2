"""The lines that join squares, for a board that is drawn as holes."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, pairwise

from ludo_kit.board.geometry import Geometry, heading
from ludo_kit.board.map import BoardMap, Cell, Link
from ludo_kit.drawing.branches import branch_links
from ludo_kit.drawing.markup import scaled

_STROKES = {(1, 0): "-", (0, 1): "|", (1, 1): "\\", (1, -1): "/"}
ARROWS = {(1, 0): ">", (-1, 0): "<", (0, 1): "v", (0, -1): "^"}


def links_of(board: BoardMap) -> tuple[Link, ...]:
    """Each pair of squares that a route or a branch's line joins, once, in order."""
    if not board.design.has_links:
        return ()
    runs = [board.ring + board.ring[:1], *board.routes.values()]
    pairs = chain(*map(pairwise, runs), branch_links(board, of_lines=True))
    return tuple(dict.fromkeys((min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]))


def links_svg(geometry: Geometry, links: Iterable[Link], colour: str) -> Iterator[str]:
    ends = (scaled(*geometry.tiles[one][:2], *geometry.tiles[other][:2]) for one, other in links)
    if path := "".join("M{} {}L{} {}".format(*four) for four in ends):
        yield f'<path class="links" d="{path}" fill="none" stroke="{colour}" stroke-width="4"/>'


def board_strokes(board: BoardMap, links: Iterable[Link]) -> tuple[dict[Cell, str], list[Link]]:
    """The `link_strokes` of a board, with arrows on one-way branches, and the hops that fit."""
    lines, hops = (branch_links(board, of_lines=it) for it in (True, False))
    one_way = {link for link, is_one_way in (lines | hops).items() if is_one_way}
    strokes, undrawn = link_strokes(links, board.squares, one_way)
    for (column, row), stroke in link_strokes(hops, board.squares, one_way)[0].items():
        if not (column % 2 or row % 2):
            strokes.setdefault(Cell(column, row), "~" if stroke == "-" else stroke)
    return strokes, undrawn


def link_strokes(
    links: Iterable[Link], squares: Collection[Cell], one_way: Collection[Link] = ()
) -> tuple[dict[Cell, str], list[Link]]:
    """The terminal's strokes, on a grid that has a row and a column between every two.

    With them come the links that cannot be drawn so: those that are askew, or pass over a square.
    """
    strokes: dict[Cell, str] = {}
    undrawn, taken = [], {Cell(2 * column, 2 * row) for column, row in squares}
    for link in links:
        first, last = sorted(link)
        across, down = last.column - first.column, last.row - first.row
        length = max(across, abs(down))
        way = across // length, down // length
        places = [
            Cell(2 * first.column + half * way[0], 2 * first.row + half * way[1])
            for half in range(1, 2 * length)
        ]
        if (way[0] * length, way[1] * length) != (across, down) or taken.intersection(places):
            undrawn.append(link)
            continue
        ahead = next((it for it in (link, link[::-1]) if it in one_way), None)
        stroke = ARROWS.get(heading(ahead), _STROKES[way]) if ahead else _STROKES[way]
        for place in places:
            both = {strokes.get(place, stroke), stroke}
            strokes[place] = both.pop() if len(both) == 1 else "+" if both == {"-", "|"} else "X"
    return strokes, undrawn
