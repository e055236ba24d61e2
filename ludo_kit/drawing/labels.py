"""What is written on and under a board: scores and variables, or its squares' names and steps."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ludo_kit.board.map import BoardMap, Cell
from ludo_kit.board.model import map_of
from ludo_kit.core.track import YARD
from ludo_kit.drawing.branches import courses
from ludo_kit.drawing.look import look_of
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.wording import Fact, Wording

Pieces = Mapping[str, Sequence[int]]  # each player's steps
_MOST_VISITS = 3  # that a square's label has room for
_LONGEST_INITIALS = 3
WALL_ICON = "🧱"


class Shown(NamedTuple):
    """A score or a variable of a player, a piece or a square; or else of the whole game."""

    label: str
    icon: str
    value: int
    player: str | None = None
    piece: int | None = None
    cell: Cell | None = None
    name: str = ""  # of the value
    initials: str = ""  # as much of the name as tells it from the variable's other names
    out_of: int | None = None

    @property
    def sign(self) -> str:
        """The icon or letter that is drawn on a piece or a square."""
        return self.icon + self.initials or self.label[0]

    @property
    def is_wall(self) -> bool:
        """Whether it is drawn as a wall that fills its square."""
        return self.cell is not None and self.icon == WALL_ICON

    @property
    def title(self) -> Fact | str:
        """Its label, with the value's name if it has one."""
        return Fact("detail", what=self.label, detail=self.name) if self.name else self.label

    @property
    def in_full(self) -> Fact | str:
        return self.title if self.name else Fact("amount", label=self.label, value=self.amount)

    @property
    def amount(self) -> Fact | str:
        is_counting = self.out_of and not self.name
        counted = Fact("out_of", value=self.value, most=self.out_of)
        return counted if is_counting else self.name or str(self.value)

    @property
    def says_enough(self) -> bool:
        """Whether its title needs no number: the value has a name, or is a plain 1."""
        return bool(self.name) or (self.value == 1 and not self.out_of)


def initials(name: str, names: Iterable[str]) -> str:
    """The shortest start of a name that none of the others has; empty if it is too long."""
    others = [other for other in names if other != name]
    starts = (name[:length] for length in range(1, _LONGEST_INITIALS + 1))
    unique = (it for it in starts if not any(other.startswith(it) for other in others))
    return next(unique, "")


def captions(shown: Sequence[Shown], pieces: Pieces, words: Wording) -> dict[str | None, list[str]]:
    """The lines under a board, by player. Those of the game and its squares are under None."""
    found: dict[str | None, list[Fact | str]] = {}
    squares: dict[str, list[Fact | str]] = {}
    for item in shown:
        if item.cell:
            places = squares.setdefault(words.text(item.title), [])
            places.append(_with_amount(str(item.cell), item))
        elif item.player and item.piece is not None:
            where = place_of(pieces[item.player][item.piece])
            placed = Fact("board.placed", what=_with_amount(item.title, item), where=where)
            found.setdefault(item.player, []).append(placed)
        else:
            found.setdefault(item.player, []).append(item.in_full)
    for label, cells in squares.items():
        found.setdefault(None, []).append(Fact("board.on", what=label, places=cells))
    return {player: list(map(words.text, facts)) for player, facts in found.items()}


def place_of(step: int, home: int | None = None) -> Fact:
    return Fact("at.yard" if step == YARD else "at.home" if step == home else "at.step", step=step)


def _with_amount(what: Fact | str, item: Shown) -> Fact | str:
    return what if item.says_enough else Fact("aside", what=what, asides=[item.amount])


def square_label(name: str, ruleset: Ruleset) -> Fact | str:
    """What players call a square: its number, if all see the same one, or else its name."""
    board = map_of(ruleset.board)
    steps = [at for at, cell in enumerate(board.routes[board.players[0]], 1) if str(cell) == name]
    return Fact("square", step=steps[0]) if look_of(ruleset).numbered and steps else name


def square_names(ruleset: Ruleset) -> dict[Cell, str]:
    return {cell: str(cell) for cell in map_of(ruleset.board).squares}


def branch_labels(ruleset: Ruleset) -> dict[Cell, str] | None:
    """The names of the branches' stops, and any numbers elsewhere; None with no branch."""
    board = map_of(ruleset.board)
    stops = [stop for it in board.branches.values() for course in courses(it) for stop in course]
    numbers = route_numbers(board, board.players[0]) if look_of(ruleset).shows_numbers else {}
    return numbers | {cell: str(cell) for stop in stops for cell in stop} if stops else None


def step_numbers(ruleset: Ruleset, player: str) -> dict[Cell, str]:
    """The steps as a rule file writes them, with those behind the start."""
    board = map_of(ruleset.board)
    behind = {board.cell(player, step): str(step) for step in range(board.lowest, YARD)}
    return {cell: step for cell, step in behind.items() if cell} | _joined(
        board.routes[player], range(1, board.home + 1)
    )


def route_numbers(board: BoardMap, player: str) -> dict[Cell, str]:
    """The numbers that players know the squares by. Counted down, home has none."""
    steps = range(1, board.home + (not board.design.numbers_down))
    return _joined(board.routes[player], map(board.number_of, steps))


def _joined(route: Sequence[Cell], numbers: Iterable[int]) -> dict[Cell, str]:
    """Each square's label. One that the route visits again has each number, as in `1/9`."""
    found: dict[Cell, list[str]] = {}
    for cell, number in zip(route, numbers, strict=False):
        found.setdefault(cell, []).append(str(number))
    return {
        cell: "/".join(them[:_MOST_VISITS]) + "+" * (len(them) > _MOST_VISITS)
        for cell, them in found.items()
    }
