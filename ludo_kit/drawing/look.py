"""How a ruleset's board looks in any medium: colours, letters, and the marks on squares."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from ludo_kit.board.colours import PlayerStyle, player_styles
from ludo_kit.board.map import Cell, Link
from ludo_kit.board.model import map_of
from ludo_kit.drawing.branches import is_open
from ludo_kit.drawing.links import links_of
from ludo_kit.drawing.palette import Palette, palette_of
from ludo_kit.ruleset.model import Ruleset, program_of

Span = tuple[str, str]  # text for a terminal, and its style as Rich spells it

# Tags with a picture of their own; the first that a square has is drawn.
_LANDMARKS = ("globe", "rosette", "castle", "star")
_PICTURED_TAGS = (*_LANDMARKS, "safe", "start")


@dataclass(frozen=True)
class Look:
    styles: dict[str, PlayerStyle]
    owners: dict[Cell, str]  # of the private squares and the starts
    marks: dict[Cell, str]  # a tag, or `start` for an arrow
    homes: frozenset[Cell]  # with the slots of a `goal`
    numbered: bool  # everyone shares one route, so each square can show its step
    counts_down: bool  # each player's squares are numbered from the far end
    palette: Palette
    fills: dict[Cell, str]  # the colours that tags give
    links: tuple[Link, ...]  # none, unless the squares are drawn as holes

    @property
    def shows_numbers(self) -> bool:
        return self.numbered or self.counts_down

    @property
    def marks_homes(self) -> bool:
        """Whether homes need a mark. A lone home that has the highest number does not."""
        return not self.numbered or self.counts_down or len(self.homes) > 1


@lru_cache(maxsize=32)
def look_of(ruleset: Ruleset) -> Look:
    board = map_of(ruleset.board)
    routes = board.routes
    numbered = len(set(routes.values())) == 1 and not board.ring
    visits = Counter(cell for route in routes.values() for cell in set(route))
    starts = Counter(route[0] for route in routes.values())
    maze = {cell for it in board.branches.values() if is_open(it) for cell in it.squares}
    shared = {*board.ring, *board.branch_squares}
    owners: dict[Cell, str] = {}
    for player, route in routes.items() if not numbered else ():
        owners |= {cell: player for cell in route if visits[cell] == 1 and cell not in shared}
        if starts[route[0]] == 1:
            owners[route[0]] = player
    # In a maze, an arrow would point just one of the ways.
    marks = {route[0]: "start" for route in routes.values() if route[0] in owners.keys() - maze}
    for player, step in product(routes, sorted(board.design.painted)):
        if cell := board.cell(player, step):
            owners[cell] = player
    marks |= {cell: mark for cell in board.squares if (mark := _mark(ruleset, cell))}
    homes = frozenset(cell for route in routes.values() for cell in route[-max(1, board.slots) :])
    fills = {
        cell: colour
        for tag, colour in board.design.colours.items()
        for cell in board.tags[tag]
        if not (_is_idle(ruleset, [tag]) and _is_idle(ruleset, board.tags_of(cell)))
    }
    return Look(
        styles=player_styles(board),
        owners=owners,
        marks=marks,
        homes=homes,
        numbered=numbered,
        counts_down=board.design.numbers_down,
        palette=palette_of(board.design),
        fills=fills,
        links=links_of(board),
    )


def _is_idle(ruleset: Ruleset, tags: Iterable[str]) -> bool:
    """Whether only rules that are off use the tags."""
    bits = sum(map_of(ruleset.board).tag_bits[tag] for tag in tags)
    in_use, switched_off = program_of(ruleset).tags_in_use
    return bool(bits & switched_off and not bits & in_use)


def _mark(ruleset: Ruleset, cell: Cell) -> str | None:
    board = map_of(ruleset.board)
    tags = board.tags_of(cell)
    if not tags or _is_idle(ruleset, tags):
        return None  # a star would promise a safety that no rule gives
    if pictured := [tag for tag in tags if tag in board.design.icons]:
        return pictured[0]
    # A colour or a size shows its tag already, and leaves the mark to another.
    shown = {*board.design.colours, *board.design.large}
    tags = tuple(it for it in tags if it in _PICTURED_TAGS or it not in shown) or tags[:1]
    own = [tag for tag in tags if tag not in _PICTURED_TAGS]
    mark = next((tag for tag in _LANDMARKS if tag in tags), None) or (own or tags)[0]
    if mark in ("safe", "start") and "safe" in tags:
        stars_are_safe = board.tags.get("star", frozenset()) <= board.tags["safe"]
        return "star" if stars_are_safe else "safe"
    return mark
