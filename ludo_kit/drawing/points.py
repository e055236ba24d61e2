"""A board of points, as the tables games have: two rows that face each other, and a bar."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from ludo_kit.board.geometry import Geometry, halves_of
from ludo_kit.board.map import BoardMap, Cell
from ludo_kit.core.track import YARD
from ludo_kit.drawing.labels import Pieces, route_numbers
from ludo_kit.drawing.look import Look, Span
from ludo_kit.drawing.markup import at, box, scaled
from ludo_kit.drawing.palette import legible

_FELT, _WOOD, _TRAY = "#3f7a5e", "#8a5a34", "#b58655"
_POINTS = ("#ead9b0", "#b8503c")
NUMBER_RIM = 0.42  # how much wider the frame is, above and below, where it bears numbers


def points_svg(geometry: Geometry, look: Look) -> Iterator[str]:
    left, top, width, height = geometry.bounds()
    rim = 2 * NUMBER_RIM * look.counts_down
    wood, cloth = geometry.board.design.lines or _WOOD, geometry.board.design.squares or _FELT
    yield f"<g {at(left + width / 2, top + height / 2)}>"
    yield box(width + 0.36, height + 0.36 + rim, 0.25, f'class="frame" fill="{wood}"') + "</g>"
    for cell, (x, y, _) in geometry.tiles.items():
        way, length = (1 if geometry.pitches[cell] > 0 else -1), geometry.board.design.points
        yield f'<g class="point" data-square="{cell}" {at(x, y - way / 2)}>'
        if cell in look.homes and not geometry.board.slots:
            tray = box(0.9, length - 0.2, 0.15, f'fill="{look.fills.get(cell, _TRAY)}"')
            yield f"<g {at(0.05, way * (length - 0.2) / 2)}>{tray}</g></g>"
            continue
        felt = box(1, height / 2, 0, f'fill="{cloth}" stroke="{cloth}"')
        corners = " ".join(scaled(-0.48, 0, 0.48, 0, 0, way * (length - 0.2)))
        yield f"<g {at(0, way * height / 4)}>{felt}</g>"
        yield f'<polygon points="{corners}" fill="{look.fills.get(cell) or _colour_of(cell)}"/></g>'


def point_number(geometry: Geometry, cell: Cell, number: str) -> str:
    """A point's number, on the frame at its foot."""
    x, y, _ = geometry.tiles[cell]
    y += -0.66 if geometry.pitches[cell] > 0 else 0.96
    ink = legible("#ffffff", geometry.board.design.lines or _WOOD)
    return f'<text {at(x, y)} font-size="17" font-weight="700" fill="{ink}">{number}</text>'


def _colour_of(cell: Cell) -> str:
    return _POINTS[(cell.column + cell.row) % 2]


def points_text(
    board: BoardMap,
    look: Look,
    pieces: Pieces,
    labels: Mapping[Cell, str],
    marked: Collection[Cell],
) -> dict[Cell, Span]:
    """The terminal's text, by place. At a point's foot is its label, or each player's number."""
    (left, right), length = halves_of(board), board.design.points
    across = {column: x for x, column in enumerate([*left, None, *right])}
    top = min(cell.row for cell in board.squares)
    feet = (
        [labels]
        if len(labels) == len(board.squares)
        else [route_numbers(board, player) for player in board.players]
    )
    height = 2 * (len(feet) + length) + 1
    standing: defaultdict[Cell | None, list[str]] = defaultdict(list)
    for player, steps in pieces.items():
        for step in steps:
            standing[board.cell(player, step)].append(player)

    cells = {Cell(across[None], row): ("|", "dim") for row in range(height)}
    for cell in board.squares:
        foot = [(names.get(cell, ""), "dim") for names in feet]
        if label := labels.get(cell):
            foot[-1] = label, "bold"
        pile = _pile(look, standing[cell], length)
        sign = "#" if cell in look.homes else ":" if _colour_of(cell) == _POINTS[0] else "."
        fill = look.fills.get(cell)
        pile += [(sign, f"{legible('#000000', fill)} on {fill}" if fill else "dim")] * (
            length - len(pile)
        )
        if cell in marked:
            pile[0] = f"{pile[0][0]}!", pile[0][1]
        for depth, span in enumerate(foot + pile):
            row = depth if cell.row == top else height - 1 - depth
            cells[Cell(across[cell.column], row)] = span
    for seat, player in enumerate(board.players):
        waiting = [player] * pieces.get(player, ()).count(YARD)
        row = (2 * seat + 1) * height // (2 * len(board.players))
        cells |= {Cell(across[None], row): span for span in _pile(look, waiting, 1)}
        for row in (seat, height - 1 - seat) if feet != [labels] else ():
            cells[Cell(len(across), row)] = look.styles[player].letter.lower(), "dim"
    return cells


def _pile(look: Look, owners: list[str], room: int) -> list[Span]:
    """A point's pieces. With too many for the room, the last tells how many there are."""
    pile = [(look.styles[owner].letter, look.styles[owner].in_terminal) for owner in owners[:room]]
    if len(owners) > room:
        pile[-1] = f"{pile[-1][0]}{len(owners)}", pile[-1][1]
    return pile
