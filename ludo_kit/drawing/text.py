"""A board for the terminal. It is plain ASCII, and reads the same without its colours."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from string import digits

from rich.cells import cell_len, set_cell_size

from ludo_kit.board.branch_square import in_order
from ludo_kit.board.geometry import heading
from ludo_kit.board.map import BoardMap, Cell, Link
from ludo_kit.board.model import map_of
from ludo_kit.core.track import YARD
from ludo_kit.drawing.branches import branch_links, branch_name, courses
from ludo_kit.drawing.labels import Pieces, Shown, captions, route_numbers
from ludo_kit.drawing.links import ARROWS, board_strokes
from ludo_kit.drawing.look import Look, Span, look_of
from ludo_kit.drawing.palette import PAPER, legible, mix
from ludo_kit.drawing.points import points_text
from ludo_kit.errors import printable
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.wording import Fact, wording_of

_SIGNS = {"star": "*", "safe": "+", "globe": "@", "castle": "x", "rosette": "%"}
_WALL = "XXX", "bold #f6e7d2 on #a03c24"
_MOST_LINES, _MOST_COLUMNS = 15, 79  # of a board that leaves a window room for the rest
_INK = "#5a5142"
_MOST_LISTED = 8
_WIDEST_GAP = 8  # empty rows or columns in a run; a longer run is drawn no wider


@dataclass(frozen=True)
class Picture:
    lines: list[list[Span]]

    def __str__(self) -> str:
        return "\n".join("".join(text for text, _ in line).rstrip() for line in self.lines)


def board_text(
    ruleset: Ruleset,
    pieces: Pieces | None = None,
    *,
    labels: Mapping[Cell, str] | None = None,
    shown: Sequence[Shown] = (),
    viewer: str | None = None,
    offered: Collection[Cell] = (),
) -> Picture:
    """The board, with any pieces. `labels` replace whatever else is on their squares.

    Where each player numbers the squares its own way, they are numbered for the `viewer`. The
    `offered` squares are marked, and can be named from the picture.
    """
    look, pieces = look_of(ruleset), pieces or {}
    board = map_of(ruleset.board)
    walls = [] if board.design.points else [item for item in shown if item.is_wall]
    shown = [item for item in shown if item not in walls or item.value != 1]
    marked = {cell for item in shown if (cell := _cell_of(ruleset, pieces, item))}
    if board.design.points:
        names = {cell: f"{cell}?" for cell in offered}
        cells = points_text(board, look, pieces, {**names, **(labels or {})}, marked)
    else:
        cells = _yards(ruleset, look, pieces) if board.design.has_yards else {}
        cells |= _squares(ruleset, look, viewer) | {it.cell: _WALL for it in walls if it.cell}
        cells |= _pieces(ruleset, look, pieces)
        cells |= {cell: (f"{cells[cell][0].strip('.:')}!", cells[cell][1]) for cell in marked}
        cells |= {cell: (f"{cells[cell][0].strip('.:')}?", cells[cell][1]) for cell in offered}
        cells |= _axes(cells) if offered or board.branches else {}
        cells |= {cell: (label, cells[cell][1]) for cell, label in (labels or {}).items()}
    strokes, undrawn = board_strokes(board, look.links)
    yards = _yards(ruleset, look, {}) if board.design.has_yards and not board.design.points else {}
    lines = _grid(cells, yards, strokes, board)
    key = _key(ruleset, look, bool(offered), undrawn, walls)
    return Picture([*lines, *key, *_standings(ruleset, look, pieces, shown)])


def _grid(
    cells: Mapping[Cell, Span],
    yards: Mapping[Cell, Span],
    strokes: Mapping[Cell, str],
    board: BoardMap,
) -> list[list[Span]]:
    """The picture's lines. Places count half cells, so odd rows and columns hold `strokes`."""
    # Brackets part a label from its neighbours; anything else needs a space.
    widths: defaultdict[int, int] = defaultdict(lambda: 3)
    for cell, (text, _) in cells.items():
        needs = len(text) + (not text.startswith("[") and not board.design.has_links)
        widths[2 * cell.column] = max(widths[2 * cell.column], needs)
    design, width, ground = board.design, max(widths.values()), board.design.background
    blank = f"on {ground}" if ground else ""
    ink = legible(design.lines or _INK, ground) if ground else ""
    columns = {2 * it for it in _lines_through({cell.column for cell in cells})}
    rows = {2 * it for it in _lines_through({cell.row for cell in cells})}
    is_tight = len(columns) * (width + design.has_links) > _MOST_COLUMNS and design.has_links
    if design.has_links:
        columns |= {column + 1 for column in sorted(columns)[:-1]}
        rows |= _rows_between(rows, strokes, board.squares)

    def span(column: int, row: int) -> Span:
        room = 1 if column % 2 else widths[column] if is_tight else width
        stroke = strokes.get(Cell(column, row), "")
        near = {Cell(x // 2, y // 2) for x in (column, column + 1) for y in (row, row + 1)}
        text, style = cells.get(min(near), ("", "")) if len(near) == 1 else ("", "")
        if text:
            return text.center(room), style
        if stroke:
            return stroke.center(room, "-" if stroke == "-" else " "), f"{ink} {blank}".strip()
        return " " * room, yards[min(near)][1] if near <= yards.keys() else blank

    return [[span(column, row) for column in sorted(columns)] for row in sorted(rows)]


def _rows_between(rows: set[int], strokes: Mapping[Cell, str], squares: Sequence[Cell]) -> set[int]:
    """The rows of strokes. A tall board drops those that only join each square to the next."""
    between = {row + 1 for row in rows} & {place.row for place in strokes}
    if len(rows) + len(between) <= _MOST_LINES + 1:
        return between
    above = {Cell(column, row - 1) for column, row in squares}.intersection(squares)
    plain = {Cell(2 * column, 2 * row + 1): "|" for column, row in above}
    return between & {place.row for place, _ in plain.items() ^ strokes.items()}


def _axes(cells: Collection[Cell]) -> dict[Cell, Span]:
    """The two halves of each cell's name, along the top and down the left."""
    left, top = min(cell.column for cell in cells) - 1, min(cell.row for cell in cells) - 1
    letters = {Cell(cell.column, top): (str(cell).rstrip(digits), "bold") for cell in cells}
    return letters | {Cell(left, cell.row): (str(cell.row + 1), "bold") for cell in cells}


def _cell_of(ruleset: Ruleset, pieces: Pieces, item: Shown) -> Cell | None:
    if item.player and item.piece is not None:
        return map_of(ruleset.board).cell(item.player, pieces[item.player][item.piece])
    return item.cell


def _lines_through(used: set[int]) -> list[int]:
    near = {line + gap for line in used for gap in range(_WIDEST_GAP)}
    return sorted(line for line in near if line <= max(used))


def _yards(ruleset: Ruleset, look: Look, pieces: Pieces) -> dict[Cell, Span]:
    cells: dict[Cell, Span] = {}
    for player, (first, last) in map_of(ruleset.board).yards.items():
        style = look.styles[player]
        columns = range(first.column, last.column + 1)[: 2 * _WIDEST_GAP]
        rows = range(first.row, last.row + 1)[: 2 * _WIDEST_GAP]
        area = [Cell(column, row) for row in rows for column in columns]
        cells |= dict.fromkeys(area, ("", f"on {mix(style.colour, PAPER, 0.55)}"))
        middle = (columns[0] + columns[-1]) / 2, (rows[0] + rows[-1]) / 2
        area.sort(key=lambda cell: abs(cell.column - middle[0]) + abs(cell.row - middle[1]))
        waiting = list(pieces.get(player, ())).count(YARD)
        cells |= dict.fromkeys(area[:waiting], (style.letter, style.in_terminal))
    return cells


def _squares(ruleset: Ruleset, look: Look, viewer: str | None) -> dict[Cell, Span]:
    board, cells = map_of(ruleset.board), {}
    plain = _style_on(board.design.squares or PAPER)
    painted = {board.cell(player, step) for player in look.styles for step in board.design.painted}
    forks = _branch_signs(board)
    for cell in board.squares:
        owner, mark = look.owners.get(cell), look.marks.get(cell)
        sign = "#" if cell in look.homes else ":" if owner else forks.get(cell, ".")
        if owner and mark in board.design.colours and cell == board.routes[owner][0]:
            sign = ":"  # a start matters more than a colour
        elif mark == "start" and owner and len(route := board.routes[owner]) > 1:
            sign = ARROWS.get((route[1].column - cell.column, route[1].row - cell.row), ">")
        elif mark:
            sign = _sign(mark, look.marks.values())
        elif owner and cell in painted:
            sign = look.styles[owner].letter.lower()
        style = _style_on(mix(look.styles[owner].colour, PAPER, 0.35)) if owner else plain
        cells[cell] = sign, _style_on(look.fills[cell]) if cell in look.fills else style
    if look.shows_numbers:
        player = viewer or board.players[0]
        rises = {board.cell(player, origin): to > origin for origin, to in board.jumps.items()}
        for cell, number in route_numbers(board, player).items():
            sign, style = cells[cell]
            sign = sign.strip(".:" if look.marks_homes else ".:#")
            if cell in rises:
                sign, fill = ("^", "#bfe3c4") if rises[cell] else ("v", "#f2c1b8")
                style = _style_on(look.fills.get(cell, fill))
            cells[cell] = f"{number}{sign}", style
    return cells


def _branch_signs(board: BoardMap) -> dict[Cell, str]:
    """A sign for each square that a branch leads from, unless strokes show that."""
    signs = {}
    for of_lines in (False,) if board.design.has_links else (False, True):
        for link, is_one_way in branch_links(board, of_lines=of_lines).items():
            if is_one_way and of_lines:
                signs[link[0]] = ARROWS.get(heading(link), "~")
            else:
                signs |= dict.fromkeys(link[:1] if is_one_way else link, "~")
    return signs


def _branch_key(board: BoardMap) -> list[str]:
    """The key to the branches that strokes do not show in full, as in `inward f6,j6>h8`."""
    entries = [
        f"{branch_name(name)} "
        + " ".join(
            ("<>" if branch.is_both_ways else ">").join(",".join(map(str, it)) for it in course)
            for course in courses(branch)
        )
        for name, branch in board.branches.items()
        if not (branch.is_line and board.design.has_links)
        or not (branch.is_both_ways or all(heading(link) in ARROWS for link in branch.links))
    ]
    whole = "   ".join(entry.replace(" ", "\0") for entry in entries)  # so that none is parted
    return [line.replace("\0", " ") for line in textwrap.wrap(whole, _MOST_COLUMNS - 1)]


def _style_on(fill: str) -> str:
    return f"{legible(_INK, fill)} on {fill}"


def _sign(mark: str, marks: Iterable[str]) -> str:
    """A tag's sign. Tags that begin alike each take their first letter that is free."""
    signs: dict[str, str] = {}
    for tag in sorted({mark, *marks} - {"start", *_SIGNS}):
        free = (it for it in tag if it.isascii() and it not in signs.values())
        signs[tag] = next(free, "?") if tag[0].isascii() else "?"
    return _SIGNS.get(mark) or signs.get(mark, mark[0])


def _pieces(ruleset: Ruleset, look: Look, pieces: Pieces) -> dict[Cell, Span]:
    standing: defaultdict[Cell, Counter[str]] = defaultdict(Counter)
    for player, steps in pieces.items():
        for step in steps:
            if cell := map_of(ruleset.board).cell(player, step):
                standing[cell][player] += 1
    cells = {}
    for cell, here in standing.items():
        text = "".join(look.styles[p].letter + (str(n) if n > 1 else "") for p, n in here.items())
        if len(text) > 2 and len(here) > 1:
            text = text[0] + "+"  # the standings under the board tell the rest
        style = (
            look.styles[next(iter(here))].in_terminal if len(here) == 1 else "bold white on #22262e"
        )
        cells[cell] = text, style
    return cells


def _key(
    ruleset: Ruleset, look: Look, has_offers: bool, undrawn: Sequence[Link], walls: list[Shown]
) -> list[list[Span]]:
    board, words = map_of(ruleset.board), wording_of(ruleset)
    marks = {mark: cell for cell, mark in look.marks.items() if mark != "start"}
    # Safe squares are drawn as stars, even on a board that has no such tag.
    names = {it: f"{_sign(it, marks)} {it if it in board.tags else 'safe'}" for it in marks}
    fills = {mark: look.fills[cell] for mark, cell in marks.items() if cell in look.fills}
    swatches = [
        span
        for mark, fill in fills.items()
        for span in ((" ", ""), (printable(f" {names[mark]} "), _style_on(fill)))
    ]
    entries = [name for mark, name in names.items() if mark not in fills]
    entries += dict.fromkeys(f"{_WALL[0]} {wall.label}" for wall in walls)
    if board.design.painted:
        entries.append(words.text(Fact("board.painted")))
    if board.design.points:
        entries.append(words.text(Fact("board.bar_down" if look.counts_down else "board.bar")))
    if look.marks_homes and look.homes - look.marks.keys():
        entries.append(words.text(Fact("board.home")))
    if has_offers:
        entries.append(words.text(Fact("board.offered")))
    lines = ["   ".join(entries)] if entries else []
    links = sorted({*board.jumps.items(), *board.design.arrows.items()})
    jumps = [f"{board.number_of(origin)}>{board.number_of(target)}" for origin, target in links]
    jumps += [f"{one}-{other}" for one, other in undrawn]
    lines += [" ".join(jumps[first : first + 8]) for first in range(0, len(jumps), 8)]
    lines += _branch_key(board)
    return [*filter(None, [swatches]), *([(printable(f" {line}"), "dim")] for line in lines)]


def _standings(
    ruleset: Ruleset, look: Look, pieces: Pieces, shown: Sequence[Shown]
) -> list[list[Span]]:
    board, words, lines = map_of(ruleset.board), wording_of(ruleset), []
    said = captions(shown, pieces, words)
    for player, steps in pieces.items():
        racing = (it for it in in_order(steps) if it not in (YARD, board.home))
        out = _listed(list(map(board.number_of, racing)))
        done = sum(step in board.goal for step in steps)
        facts = [Fact("board.tally", waiting=steps.count(YARD), done=done)]
        facts += [Fact("board.out", steps=out)] if out else []
        name = set_cell_size(player, max(map(cell_len, pieces)))
        text = "  ".join([f" {name}", *map(words.text, facts)])
        badge = f" {look.styles[player].letter} ", look.styles[player].in_terminal
        lines.append([badge, (printable("  ".join([text, *said.get(player, ())])), "")])
    return lines + [[(printable(f" {caption}"), "")] for caption in said.get(None, ())]


def _listed(steps: list[int]) -> str:
    """The steps as text. Many are given by stack, as in `19x5`, so that they fit a line."""
    if len(steps) <= _MOST_LISTED:
        return ", ".join(map(str, steps))
    return ", ".join(f"{step}x{n}" if n > 1 else str(step) for step, n in Counter(steps).items())
