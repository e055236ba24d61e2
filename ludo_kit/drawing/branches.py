"""A board's branches, as they are drawn and told."""

from collections import defaultdict
from collections.abc import Iterator
from math import atan2, degrees, dist, hypot

from ludo_kit.board.geometry import Geometry, Point, heading
from ludo_kit.board.map import BoardMap, Branch, Cell, Link
from ludo_kit.drawing.markup import at, scaled

Course = list[tuple[Cell, ...]]  # its stops in order; a stop of hops may be several squares

_CLEARANCE = 0.5  # from a hole's middle to the tip of a hop's arrow
_BEND = 0.16  # of a hop's length, where it would cross a square


def branch_name(name: str) -> str:
    return name.replace("_", " ")


def is_open(branch: Branch) -> bool:
    """Whether it is a part of a maze, which players cannot tell from the route."""
    return branch.is_line and branch.is_passing and branch.is_both_ways


def courses(branch: Branch) -> list[Course]:
    """A branch's unbroken stretches: a line's by their corners, and hops by their stops."""
    if branch.is_line:
        return _joined([((start,), (end,)) for start, end in _straightened(branch.written)])
    ends: defaultdict[Cell, list[Cell]] = defaultdict(list)
    for start, end in branch.written:
        ends[start].append(end)
    starts: defaultdict[tuple[Cell, ...], list[Cell]] = defaultdict(list)
    for start, onward in ends.items():
        starts[tuple(onward)].append(start)
    return _joined([(tuple(before), onward) for onward, before in starts.items()])


def _straightened(links: tuple[Link, ...]) -> list[Link]:
    runs: list[Link] = []
    for start, end in links:
        if runs and runs[-1][1] == start and heading(runs[-1]) == heading((start, end)):
            runs[-1] = runs[-1][0], end
        else:
            runs.append((start, end))
    return runs


def _joined(legs: list[tuple[tuple[Cell, ...], tuple[Cell, ...]]]) -> list[Course]:
    found: list[Course] = []
    for start, end in legs:
        if found and found[-1][-1] == start:
            found[-1].append(end)
        else:
            found.append([start, end])
    return found


def branch_links(board: BoardMap, *, of_lines: bool) -> dict[Link, bool]:
    """The links of the lines or of the hops, each pair of squares once, and if it is one-way."""
    branches = [it for it in board.branches.values() if it.is_line == of_lines]
    links = dict.fromkeys(link for branch in branches for link in branch.links)
    return {
        link: link[::-1] not in links
        for link in links
        if link[::-1] not in links or link[0] < link[1]
    }


def branches_svg(geometry: Geometry, colour: str, ground: str) -> Iterator[str]:
    """The branches, over the squares. A line between holes is drawn already, but for arrows."""
    board, strokes, heads = geometry.board, [], []
    for (one, other), is_one_way in branch_links(board, of_lines=True).items():
        start, end = geometry.tiles[one][:2], geometry.tiles[other][:2]
        if not board.design.has_links:
            strokes.append('<path d="M{} {}L{} {}" opacity=".55"/>'.format(*scaled(*start, *end)))
        if is_one_way:
            heads.append(_head(_towards(start, end, dist(start, end) / 2 + 0.13), start))
    for (one, other), is_one_way in branch_links(board, of_lines=False).items():
        via = _bend(geometry, one, other)
        clearance = _CLEARANCE if board.design.has_links else _CLEARANCE / 3
        start, end = (_towards(geometry.tiles[it][:2], via, clearance) for it in (one, other))
        curve = "M{} {}Q{} {} {} {}".format(*scaled(*start, *via, *end))
        strokes.append(f'<path class="hop" d="{curve}" stroke-dasharray="5 7"/>')
        heads += [_head(end, via)] if is_one_way else [_head(end, via), _head(start, via)]
    if strokes or heads:
        yield f'<g class="branches" color="{colour}" stroke-linecap="round">'
        yield f'<g fill="none" stroke="currentColor" stroke-width="3.5">{"".join(strokes)}</g>'
        yield f'<g class="heads" fill="currentColor" stroke="{ground}">{"".join(heads)}</g></g>'


def _bend(geometry: Geometry, one: Cell, other: Cell) -> Point:
    """The point that a hop's curve leans to. It is halfway, unless a square lies between."""
    (x, y, _), (to_x, to_y, _) = geometry.tiles[one], geometry.tiles[other]
    across, down = to_x - x, to_y - y
    length = hypot(across, down)
    detours = (
        dist((x, y), tile[:2]) + dist(tile[:2], (to_x, to_y)) - length
        for cell, tile in geometry.tiles.items()
        if cell not in (one, other)
    )
    bend = 3 * _BEND if length < 1.5 else _BEND if min(detours, default=1) < 0.05 else 0
    return x + across / 2 - down * bend, y + down / 2 + across * bend


def _towards(start: Point, end: Point, length: float) -> Point:
    share = length / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _head(tip: Point, behind: Point) -> str:
    angle = degrees(atan2(tip[1] - behind[1], tip[0] - behind[0]))
    return f'<path d="M2 0-11-7.5V7.5Z" {at(*tip, angle)}/>'
