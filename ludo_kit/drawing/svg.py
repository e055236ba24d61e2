"""A board as SVG that stands alone. Its parts have classes, so that a page can restyle them."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import atan2, ceil, degrees, hypot, sqrt

from ludo_kit.board.branch_square import in_order
from ludo_kit.board.colours import PlayerStyle
from ludo_kit.board.geometry import Geometry, Point, geometry_of
from ludo_kit.board.map import Cell
from ludo_kit.board.model import map_of
from ludo_kit.core.track import YARD
from ludo_kit.drawing.branches import branches_svg
from ludo_kit.drawing.labels import Pieces, Shown, captions, route_numbers
from ludo_kit.drawing.links import links_svg
from ludo_kit.drawing.look import Look, look_of
from ludo_kit.drawing.markup import UNIT, WALL, at, box, escape, scaled
from ludo_kit.drawing.palette import INK, TILE, legible, mix
from ludo_kit.drawing.points import NUMBER_RIM, point_number, points_svg
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.wording import Fact, Wording, wording_of

_LABEL_INK = "#3d372c"
_HOLE_RADIUS, _LARGE_RADIUS = 15, 23
_MARGIN, _LEGEND_LINE, _LETTERS_A_SQUARE = 0.3, 0.55, 4.2
_LONGEST_ICON_TEXT = 8  # an emoji may be several characters; anything longer is a path
_STROKED = 'fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round"'
_PICTURES = {
    "star": '<path d="M0-14 4-5 13.5-4.3 6.3 2.2 8.3 11.5 0 6.7-8.3 11.5-6.3 2.2-13.5-4.3-4-5Z"/>',
    "safe": '<path d="M0-13 11-9V0C11 7 6 11 0 14-6 11-11 7-11 0V-9Z"/>',
    "globe": f'<g {_STROKED} stroke-width="2"><circle r="12"/><ellipse rx="5.5" ry="12"/>'
    '<path d="M-12 0H12"/></g>',
    "castle": f'<path d="M-14-14 14 14M14-14-14 14" {_STROKED} stroke-width="3"/>',
    "rosette": "".join(
        f'<ellipse cy="-9.5" rx="2.8" ry="6" transform="rotate({turn * 45})"/>' for turn in range(8)
    ),
    "home": '<path d="M0-12 13 0H9V11H3V3H-3V11H-9V0H-13Z"/>',
    "start": f'<path d="M-9 0H9M2-7 9 0 2 7" {_STROKED} stroke-width="3"/>',
}


def board_svg(
    ruleset: Ruleset,
    pieces: Pieces | None = None,
    *,
    labels: Mapping[Cell, str] | None = None,
    arrows: Sequence[tuple[str, int, int]] = (),
    shown: Sequence[Shown] = (),
    viewer: str | None = None,
) -> str:
    """The board, with any pieces. Each of the `arrows` is a player, an origin and a target.

    Where each player numbers the squares its own way, they are numbered for the `viewer`.
    """
    geometry, look = geometry_of(map_of(ruleset.board), ruleset.pieces), look_of(ruleset)
    left, top, width, height = geometry.bounds()
    if geometry.pitches and look.counts_down:
        top, height = top - NUMBER_RIM, height + 2 * NUMBER_RIM
    legend = _legend(shown, pieces or {}, width, wording_of(ruleset))
    below = len(legend) * _LEGEND_LINE
    view = scaled(left - _MARGIN, top - _MARGIN, width + 2 * _MARGIN, height + below + 2 * _MARGIN)
    paper, kind = look.palette.background, "board own-colours" if look.palette.is_own else "board"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(view)}" width="{view[2]}" '
        f'class="{kind}" role="img" aria-label="{escape(_summary(ruleset, pieces))}" '
        'font-family="system-ui, sans-serif" text-anchor="middle">',
        '<rect class="paper" x="{}" y="{}" width="{}" height="{}" rx="14" '.format(*view)
        + f'fill="{paper}"/>',
        *_background(geometry, look, ruleset.pieces),
        *branches_svg(geometry, look.palette.link, paper),
        *(_wall(geometry, item.cell) for item in shown if item.cell and item.is_wall),
        *_jumps(geometry),
        *_dashed_arrows(geometry, look),
        *(_numbers(geometry, look, viewer) if labels is None else _labels(geometry, look, labels)),
        *(
            _arrow(geometry.spot(p, origin), geometry.spot(p, target))
            for p, origin, target in arrows
        ),
        *_pieces(geometry, look, pieces or {}),
        *_icons(geometry, pieces or {}, shown),
        *(
            f'<text class="legend" {at(left, top + height + row * _LEGEND_LINE)} font-size="16" '
            f'text-anchor="start" fill="{legible(INK, paper)}">{escape(line)}</text>'
            for row, line in enumerate(legend, 1)
        ),
    ]
    return "\n".join([*parts, "</svg>"])


def piece_svg(ruleset: Ruleset, player: str) -> str:
    """One piece by itself, centred on 0, 0 in a picture that is one square wide."""
    view, token = " ".join(scaled(-0.5, -0.5, 1, 1)), _token(look_of(ruleset).styles[player], 1)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" '
        f'font-family="system-ui, sans-serif" text-anchor="middle">{token}</svg>'
    )


def _legend(shown: Sequence[Shown], pieces: Pieces, width: float, words: Wording) -> list[str]:
    """Lines for under the board, which is that many squares wide."""
    said = captions(shown, pieces, words)
    lines = [f"{player}: {', '.join(said[player])}" for player in pieces if player in said]
    letters = max(12, int(width * _LETTERS_A_SQUARE))
    return [part for line in lines + said.get(None, []) for part in textwrap.wrap(line, letters)]


def _wall(geometry: Geometry, cell: Cell) -> str:
    return f'<g class="wall" {at(*geometry.tiles[cell])}>{WALL}</g>'


def _icons(geometry: Geometry, pieces: Pieces, shown: Sequence[Shown]) -> Iterator[str]:
    """The variables' icons: at a square's bottom right, and at a piece's top left."""
    icons: defaultdict[Point, dict[str, None]] = defaultdict(dict)
    for item in shown:
        if item.is_wall and item.value == 1:
            continue
        if item.cell:
            x, y, _ = geometry.tiles[item.cell]
            icons[x + 0.22, y + 0.22][item.sign] = None
        elif item.player and item.piece is not None:
            steps = pieces[item.player]
            x, y = geometry.spot(item.player, steps[item.piece])
            if steps[item.piece] == YARD:
                x, y = geometry.yards[item.player].slots(len(steps))[item.piece]
            icons[x - 0.3, y - 0.3][item.sign] = None
    for place, here in icons.items():
        yield (
            f'<g class="icon" {at(*place)}><circle r="10" fill="#fff" stroke="{INK}"/>'
            f'<text y="4.5" font-size="13" font-weight="700">{escape("".join(here))}</text></g>'
        )


def _summary(ruleset: Ruleset, pieces: Pieces | None) -> str:
    stands = [
        Fact("board.on", what=name, places=[Fact("end", step=step) for step in in_order(steps)])
        for name, steps in (pieces or {}).items()
    ]
    facts = [Fact("board.title", name=ruleset.name), *stands]
    return "; ".join(map(wording_of(ruleset).text, facts))


def _background(geometry: Geometry, look: Look, pieces: int) -> Iterator[str]:
    if geometry.pitches:
        yield from points_svg(geometry, look)
        for cell, mark in look.marks.items():
            if mark != "start" and not _is_shown_by_colour(geometry, mark):
                yield _mark(geometry, look, cell, mark)
        return
    if geometry.board.design.has_yards:
        yield from _yards(geometry, look, pieces)
    yield from links_svg(geometry, look.links, look.palette.link)
    yield from _squares(geometry, look)


def _yards(geometry: Geometry, look: Look, pieces: int) -> Iterator[str]:
    for player, yard in geometry.yards.items():
        colour, corner = look.styles[player].colour, yard.width / 2 if yard.is_round else 0.35
        yield f'<g class="yard" data-player="{escape(player)}"><g {at(yard.x, yard.y)}>'
        yield box(yard.width - 0.12, yard.height - 0.12, corner, f'fill="{colour}"')
        inner = yard.inner()[0] - 0.12, yard.inner()[1] - 0.12
        yield box(*inner, corner * 0.85, f'class="inside" fill="{look.palette.square}"') + "</g>"
        slots = yard.slots(pieces)
        for slot in slots:
            yield f'<circle {at(*slot)} r="{_slot_radius(slots)}" fill="{colour}" opacity=".25"/>'
        yield "</g>"


def _slot_radius(slots: list[Point]) -> float:
    pitch = hypot(slots[1][0] - slots[0][0], slots[1][1] - slots[0][1]) if len(slots) > 1 else 1
    return round(UNIT * min(0.56, pitch * 0.44), 1)


def _squares(geometry: Geometry, look: Look) -> Iterator[str]:
    board, palette = geometry.board, look.palette
    wedges = {} if board.design.has_links else geometry.wedges
    for player, corners in wedges.items():
        points = " ".join(",".join(scaled(*corner)) for corner in corners)
        paint = f'fill="{look.styles[player].colour}" stroke="{palette.background}"'
        yield f'<polygon class="hub" points="{points}" {paint} stroke-width="3"/>'
    for cell in board.squares:
        if wedges and any(cell == route[-1] for route in board.routes.values()):
            continue
        (kind, fill), mark = _paint(geometry, look, cell), look.marks.get(cell)
        edge = f'stroke="{palette.outline}"' + ' stroke-width="2"' * board.design.has_links
        if kind == "painted" and cell in look.owners:  # it must still show whose it is
            edge = f'stroke="{look.styles[look.owners[cell]].colour}" stroke-width="4"'
        paint = f'fill="{fill}" {edge}'
        hole = f'<circle r="{_HOLE_RADIUS}" {paint}/>'
        if board.design.large.intersection(board.tags_of(cell)):
            hole = f'<circle r="{_LARGE_RADIUS}" {paint}/>{hole}'
        yield f'<g class="square {kind}" data-square="{cell}" {at(*geometry.tiles[cell])}>'
        yield (hole if board.design.has_links else box(0.94, 0.94, 0.12, paint)) + "</g>"
        if mark and _is_shown_by_colour(geometry, mark):
            mark = None
        if cell in look.homes and not mark and look.marks_homes:
            mark = "home"
        if mark:
            yield _mark(geometry, look, cell, mark)


def _paint(geometry: Geometry, look: Look, cell: Cell) -> tuple[str, str]:
    """A square's class, and its colour."""
    if cell in look.fills:
        return "painted", look.fills[cell]
    if style := look.styles.get(look.owners.get(cell, "")):
        strong = cell in look.homes or any(cell == r[0] for r in geometry.board.routes.values())
        return "own", style.colour if strong else mix(style.colour, TILE, 0.4)
    if cell in look.marks or cell in look.homes:
        return "marked", look.palette.marked
    return "plain", look.palette.square


def _is_shown_by_colour(geometry: Geometry, tag: str) -> bool:
    """Whether a tag has a colour or a size and no picture, and so needs no letter."""
    design = geometry.board.design
    return (
        tag in {*design.colours, *design.large} and tag not in design.icons and tag not in _PICTURES
    )


def _mark(geometry: Geometry, look: Look, cell: Cell, mark: str) -> str:
    x, y, angle = geometry.tiles[cell]
    angle = angle if mark == "castle" else 0
    for route in geometry.board.routes.values():
        if mark == "start" and route[0] == cell and len(route) > 1:
            ahead = geometry.tiles[route[1]]
            angle = degrees(atan2(ahead.y - y, ahead.x - x))
    picture = _picture(mark, geometry.board.design.icons.get(mark))
    ground, fill = _paint(geometry, look, cell)
    if geometry.pitches and ground != "painted":
        ground, fill = "plain", TILE
    ink = look.styles[look.owners[cell]].ink if ground == "own" else legible(INK, fill)
    kind = "mark own" if ground in ("own", "painted") else "mark"
    if geometry.board.design.has_links:
        picture = f'<g transform="scale(.8)">{picture}</g>'
    return (
        f'<g class="{kind}" data-mark="{escape(mark)}" data-square="{cell}" '
        f'{at(x, y, angle)} color="{ink}" fill="currentColor" opacity=".8">{picture}</g>'
    )


def _picture(mark: str, icon: str | None) -> str:
    if icon and len(icon) > _LONGEST_ICON_TEXT:
        return f'<path d="{escape(icon)}" {_STROKED} stroke-width="2"/>'
    if icon:
        return f'<text y="8" font-size="22" font-weight="700">{escape(icon)}</text>'
    initial = f'<text y="6" font-size="17" font-weight="700">{escape(mark[0].upper())}</text>'
    return _PICTURES.get(mark) or f'<circle r="13" {_STROKED} stroke-width="2"/>{initial}'


def _dashed_arrows(geometry: Geometry, look: Look) -> Iterator[str]:
    for player, style in look.styles.items():
        for origin, target in geometry.board.design.arrows.items():
            place, length = _along(geometry.spot(player, origin), geometry.spot(player, target))
            tip = round(length) - 8
            yield (
                f'<g class="arrow" {place} {_STROKED} color="{style.colour}" stroke-width="3">'
                f'<path d="M{tip} 0H6" stroke-dasharray="5 6"/>'
                f'<path d="M{tip - 6}-5l6 5-6 5"/></g>'
            )


def _jumps(geometry: Geometry) -> Iterator[str]:
    board = geometry.board
    jumps = {
        (geometry.spot(player, origin), geometry.spot(player, target), target > origin): None
        for origin, target in board.jumps.items()
        for player in board.players
    }
    for start, end, climbs in jumps:
        place, length = _along(start, end)
        picture = _ladder(length) if climbs else _snake(length)
        yield f'<g class="jump" {place} {_STROKED}>{picture}</g>'


def _along(start: Point, end: Point) -> tuple[str, float]:
    """A transform whose x axis runs from one point to the other, and how far that is."""
    across, down = end[0] - start[0], end[1] - start[1]
    return at(*start, degrees(atan2(down, across))), hypot(across, down) * UNIT


def _ladder(length: float) -> str:
    rungs = "".join(f"M{x}-4.5V4.5" for x in range(6, round(length), 10))
    rails = f"M0-4.5H{length:.0f}M0 4.5H{length:.0f}"
    return f'<path d="{rails}{rungs}" color="#b07a35" stroke-width="2.2" opacity=".9"/>'


def _snake(length: float) -> str:
    bends = max(2, round(length / 36))
    reach = length / bends
    body = f"M0 0q{reach / 2:.1f} 14 {reach:.1f} 0" + f"t{reach:.1f} 0" * (bends - 1)
    return (
        f'<path d="{body}" color="#3f9a6b" stroke-width="5.5"/>'
        f'<path d="{body}" color="#d9f0b4" stroke-width="1.6" stroke-dasharray="1 6"/>'
        '<g stroke="none"><ellipse rx="7.5" ry="5.8" fill="#2f8058"/>'
        '<circle cx="-2.5" cy="-2.3" r="1.4" fill="#fff"/>'
        '<circle cx="-2.5" cy="2.3" r="1.4" fill="#fff"/></g>'
    )


def _arrow(start: Point, end: Point) -> str:
    place, length = _along(start, end)
    line = f"M0 0H{length:.0f}m-9-7 9 7-9 7"
    return (
        f'<g {place} {_STROKED}><path d="{line}" color="#fff" stroke-width="8"/>'
        f'<path d="{line}" color="#22262e" stroke-width="4"/></g>'
    )


def _numbers(geometry: Geometry, look: Look, viewer: str | None) -> Iterator[str]:
    """The squares' numbers. The other players' are hidden, for a page to show in their turn."""
    board = geometry.board
    if look.numbered:
        yield from _numbers_of(geometry, look, board.players[0])
    for player in board.players if look.counts_down and not look.numbered else ():
        display = "inline" if player == (viewer or board.players[0]) else "none"
        yield f'<g class="numbering" data-player="{escape(player)}" display="{display}">'
        yield from _numbers_of(geometry, look, player)
        yield "</g>"


def _numbers_of(geometry: Geometry, look: Look, player: str) -> Iterator[str]:
    for cell, number in route_numbers(geometry.board, player).items():
        if geometry.pitches and look.counts_down:
            yield point_number(geometry, cell, number)
        else:
            across = min(0, -0.22 + 0.06 * max(0, len(number) - 3))  # it stays on its square
            is_in_hole = look.links and cell not in look.marks
            yield _label(
                geometry, look, cell, number, 9, (0, 0.08) if is_in_hole else (across, -0.22)
            )


def _labels(geometry: Geometry, look: Look, labels: Mapping[Cell, str]) -> Iterator[str]:
    for cell, label in labels.items():
        yield _label(geometry, look, cell, label, 13 if len(label) < 5 else 10, (0, 0.12))


def _label(geometry: Geometry, look: Look, cell: Cell, label: str, size: int, offset: Point) -> str:
    """Text on a square. It has a halo, so that it can be read over a picture or a line."""
    x, y, _ = geometry.tiles[cell]
    kind = "label own" if cell in look.fills else "label"
    halo = look.fills.get(cell, look.palette.square)
    return (
        f'<text class="{kind}" {at(x + offset[0], y + offset[1])} font-size="{size}" '
        f'font-weight="600" fill="{legible(_LABEL_INK, halo)}" stroke="{halo}" stroke-width="2.5" '
        f'stroke-linejoin="round" paint-order="stroke">{escape(label)}</text>'
    )


def _pieces(geometry: Geometry, look: Look, pieces: Pieces) -> Iterator[str]:
    """The pieces. Those alike make a stack with a number, and a square's stacks sit abreast."""
    stacks: defaultdict[Point, Counter[tuple[str, int]]] = defaultdict(Counter)
    for player, steps in pieces.items():
        for slot, step in zip(geometry.yards[player].slots(len(steps)), steps, strict=True):
            if step == YARD and not geometry.board.design.has_yards:
                continue
            pile = [slot] if step == YARD else geometry.pile(player, step)
            place = next((free for free in pile if free not in stacks), pile[-1])
            stacks[place][player, step] += 1
    for (x, y), here in stacks.items():
        side = ceil(sqrt(len(here)))
        rows = ceil(len(here) / side)
        for index, ((player, step), height) in enumerate(here.items()):
            row, column = divmod(index, side)
            moved = at(x + (column - (side - 1) / 2) / side, y + (row - (rows - 1) / 2) / side)
            # The last piece on a full point tells how many the whole point holds.
            total = pieces[player].count(step) if height > 1 else 1
            token = _token(look.styles[player], total)
            scale = 1 if side == 1 else 1.25 / side
            yield f'<g class="piece" {moved}><g transform="scale({scale:.2f})">{token}</g></g>'


def _token(style: PlayerStyle, height: int) -> str:
    edge = mix(style.colour, "#000000", 0.45)
    token = (
        f'<circle r="17" fill="#fff"/><circle r="14.5" fill="{style.colour}" stroke="{edge}" '
        f'stroke-width="2"/><text y="5.5" font-size="16" font-weight="700" fill="{style.ink}">'
        f"{style.letter}</text>"
    )
    badge = (
        '<circle cx="12" cy="-12" r="8" fill="#22262e"/>'
        f'<text x="12" y="-8" font-size="11" font-weight="700" fill="#fff">{height}</text>'
    )
    return token + badge if height > 1 else token
