"""A game to print: its board in sheets, its pieces and cards to cut out, and its rulebook."""

from base64 import b64encode
from collections.abc import Mapping
from enum import StrEnum
from itertools import product
from math import ceil
from typing import NamedTuple
from xml.etree import ElementTree

from ludo_kit.board.map import Cell
from ludo_kit.drawing.markup import UNIT
from ludo_kit.drawing.svg import board_svg, piece_svg
from ludo_kit.errors import UsageError
from ludo_kit.game.cards.narration import sign_of
from ludo_kit.reports.page import page
from ludo_kit.reports.rulebook_changes import lead
from ludo_kit.reports.rulebook_page import rulebook_values
from ludo_kit.ruleset.model import Card, Ruleset, program_of


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


# Every length here is in millimetres.
SQUARE = 22.0  # the classic board then takes four sheets of either paper
_SMALLEST_SQUARE, _LARGEST_SQUARE = 5, 150
_PAPERS = {Paper.A4: (210, 297), Paper.LETTER: (215.9, 279.4)}
_MARGIN = 10  # more than printers leave blank
_HEADING = 14  # of a sheet
_OVERLAP = 8  # to glue the next sheet on
_RIM = 1  # room for the line to cut along
_SLACK = 1  # for the browser's rounding, lest a full sheet spill over
_MOST_SHEETS = 100
_CARDS_ON_A_SHEET = 16  # four rows of four, each 44 by 60, fit either paper


class _Sheet(NamedTuple):
    row: int
    column: int
    left: float
    top: float
    width: float  # with its overlap
    height: float


class _Tiling(NamedTuple):
    columns: int
    rows: int
    is_turned: bool  # by a quarter, since every sheet is upright
    width: float  # of the board as it lies on the sheets
    height: float

    @property
    def step(self) -> tuple[float, float]:
        """How much of the board a sheet takes. The parts are equal, so that none is a sliver."""
        return self.width / self.columns, self.height / self.rows

    def sheets(self) -> list[_Sheet]:
        across, down = self.step
        return [
            _Sheet(
                row + 1,
                column + 1,
                column * across,
                row * down,
                across + _OVERLAP * (column + 1 < self.columns),
                down + _OVERLAP * (row + 1 < self.rows),
            )
            for row, column in product(range(self.rows), range(self.columns))
        ]


def print_html(
    ruleset: Ruleset,
    paper: Paper = Paper.A4,
    square: float = SQUARE,
    labels: Mapping[Cell, str] | None = None,
) -> str:
    if not _SMALLEST_SQUARE <= square <= _LARGEST_SQUARE:
        limits = f"{_SMALLEST_SQUARE} to {_LARGEST_SQUARE} mm"
        raise UsageError(f"a square must be from {limits}, not {square:g} mm")
    board = board_svg(ruleset, labels=labels)
    view = ElementTree.fromstring(board).attrib["viewBox"].split()
    width, height = (float(length) / UNIT * square for length in view[2:])
    tiling = _fewest_sheets(width, height, paper)
    if (count := tiling.columns * tiling.rows) > _MOST_SHEETS:
        advice = f"the limit is {_MOST_SHEETS}, so give a smaller size"
        raise UsageError(f"with squares of {square:g} mm the board takes {count} sheets; {advice}")
    return page(
        "print.html",
        ruleset.name,
        lead(ruleset),
        paper=paper.title(),
        margin=_MARGIN,
        heading=_HEADING,
        rim=_RIM,
        square=square,
        picture={"address": _as_address(board), "width": width, "height": height},
        tiling=tiling,
        pieces={it: _as_address(piece_svg(ruleset, it)) for it in ruleset.board.players},
        cards=_cards_of(ruleset),
        pieces_each=ruleset.pieces,
        numbers_pieces=program_of(ruleset).memory.has_piece_variables,
        **rulebook_values(ruleset),
    )


def _cards_of(ruleset: Ruleset) -> list[list[tuple[Card, str]]]:
    """Every card of the deck with the sign of its corner, sheet by sheet."""
    kinds = ruleset.deck.cards.values() if ruleset.deck else ()
    cards = [(card, sign_of(card)) for card in kinds for _ in range(card.copies)]
    return [cards[at : at + _CARDS_ON_A_SHEET] for at in range(0, len(cards), _CARDS_ON_A_SHEET)]


def _fewest_sheets(width: float, height: float, paper: Paper) -> _Tiling:
    across, down = (length - 2 * (_MARGIN + _RIM) - _SLACK for length in _PAPERS[paper])

    def sheets_for(length: float, room: float) -> int:
        return 1 if length <= room else ceil(length / (room - _OVERLAP))

    tilings = (
        _Tiling(sheets_for(wide, across), sheets_for(high, down - _HEADING), is_turned, wide, high)
        for is_turned, wide, high in ((False, width, height), (True, height, width))
    )
    return min(tilings, key=lambda tiling: tiling.columns * tiling.rows)


def _as_address(svg: str) -> str:
    """A data URL. As a picture of its own, a drawing is safe from the page's styles."""
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
