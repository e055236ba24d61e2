"""All that is known of a board: where its squares lie, and each player's route over them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple, cast

from ludo_kit.board.branch_square import BranchSquare
from ludo_kit.core.track import OFF_ROUTE, YARD, Track


class Cell(NamedTuple):
    """A place on the grid, counted from 0 at the top left. It prints as a spreadsheet's does."""

    column: int
    row: int

    def __str__(self) -> str:
        letters, rest = "", self.column + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("a") + letter) + letters
        return f"{letters}{self.row + 1}"


def parse_cell(name: str) -> Cell | None:
    found = re.fullmatch(r"([a-z]{1,3})([1-9][0-9]{0,3})", name.lower())
    if not found:
        return None
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("a") + 1
    return Cell(column - 1, int(found[2]) - 1)


Link = tuple[Cell, Cell]


@dataclass(frozen=True)
class Branch:
    written: tuple[Link, ...]  # each from a square to the next
    is_line: bool  # or else its links are hops
    is_passing: bool  # whether a piece may turn onto it in mid-walk
    is_both_ways: bool

    @cached_property
    def links(self) -> tuple[Link, ...]:
        back = [(end, start) for start, end in self.written] if self.is_both_ways else []
        return tuple(dict.fromkeys([*self.written, *back]))

    @cached_property
    def squares(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(chain(*self.written)))


@dataclass(frozen=True)
class Design:
    """A board's `look`. No rule can read it."""

    icons: Mapping[str, str] = field(default_factory=dict)  # by tag: text, or an SVG path
    painted: frozenset[int] = frozenset()  # the steps that are drawn in their player's colour
    arrows: Mapping[int, int] = field(default_factory=dict)
    points: int = 0  # how many pieces stand in a row on a point; 0 for a board of squares
    has_yards: bool = True
    goal: int = 1  # how many of the last steps are told as home
    numbers_down: bool = False  # whether players number a route from its far end
    colours: Mapping[str, str] = field(default_factory=dict)  # by tag; each colour is `#rrggbb`
    background: str = ""  # empty for the usual colour, as are the next two
    squares: str = ""
    lines: str = ""
    has_links: bool = False  # whether the squares are round holes, joined by lines
    large: frozenset[str] = frozenset()  # the tags whose holes are drawn larger
    drawn_at: Mapping[Cell, Cell] = field(default_factory=dict)  # holes that a picture moves


@dataclass(frozen=True, eq=False)
class BoardMap:
    """A board's squares, routes and tags. Every route has the same number of steps."""

    routes: Mapping[str, tuple[Cell, ...]]  # from step 1 to home
    ring: tuple[Cell, ...]
    yards: Mapping[str, tuple[Cell, Cell]]
    colours: Mapping[str, str]
    tags: Mapping[str, frozenset[Cell]]
    jumps: Mapping[int, int]
    cross: tuple[int, int] | None = None  # arms and length, if it was laid out as one
    design: Design = field(default_factory=Design)
    slots: int = 0  # the board's `goal`: how many of the last steps are real squares to finish on
    branches: Mapping[str, Branch] = field(default_factory=dict)

    @cached_property
    def players(self) -> tuple[str, ...]:
        """Everyone who can play on it, in the order of play."""
        return tuple(self.routes)

    @cached_property
    def home(self) -> int:
        """The last step."""
        return len(self.routes[self.players[0]])

    @property
    def goal(self) -> range:
        """The steps on which a piece is told as being home."""
        return range(self.home - self.design.goal + 1, self.home + 1)

    def number_of(self, step: int) -> int:
        """The number that players know a step by."""
        return self.home - step if self.design.numbers_down and isinstance(step, int) else step

    def tags_of(self, cell: Cell | None) -> tuple[str, ...]:
        return tuple(tag for tag, cells in self.tags.items() if cell in cells)

    def cell(self, player: str, step: int) -> Cell | None:
        route = self.routes[player]
        if isinstance(step, str):
            cell = parse_cell(step)
            return cell if cell in self.steps_by_cell[player] else None
        if step == YARD or step not in self.steps:
            return None
        return route[step - 1] if step > 0 else self.ring[self._ring_index[route[0]] + step]

    @cached_property
    def lowest(self) -> int:
        """The lowest step, which is negative if every route begins by following the ring."""
        return -len(self.ring) if all(1 in run and 2 in run for run in self._ring_runs) else YARD

    @cached_property
    def steps(self) -> range:
        """Every step of a route."""
        return range(self.lowest, self.home + 1)

    @cached_property
    def off_route(self) -> dict[str, tuple[int, ...]]:
        """For each player, the branch squares that have no step of its route, furthest first.

        They are `BranchSquare`s, which stand in for steps.
        """
        found = {}
        for player in self.players:
            distances = self.distances_home(player) if self.branches else {}
            cells = set(self.branch_squares) - set(self.route_steps(player) if distances else ())
            steps = sorted((max(1, self.home - distances.get(it, self.home)), it) for it in cells)
            found[player] = tuple(cast(int, BranchSquare(str(it), step)) for step, it in steps)
        return found

    def named_step(self, player: str, step: int) -> int:
        """A step of the machine's, as programs see it."""
        return step if step <= self.home else self.off_route[player][step - self.home - 1]

    def machine_step(self, player: str, step: int | str) -> int | None:
        """The reverse. Any cell's name will do; it gives None if the player cannot stand there."""
        return self.steps_by_cell[player].get(parse_cell(step)) if isinstance(step, str) else step

    def route_steps(self, player: str) -> dict[Cell | None, int]:
        """By cell, the player's lowest positive step there, or else its negative one."""
        steps = [*range(1, self.home + 1), *range(self.lowest, YARD)]
        return {self.cell(player, step): step for step in reversed(steps)}

    def route_links(self, player: str) -> list[Link]:
        behind = [self.cell(player, step) for step in range(self.lowest, YARD)]
        cells = [*filter(None, behind), *self.routes[player]]
        own = self.route_steps(player)
        steps = [*range(self.lowest, YARD), *range(1, self.home)]
        return [it for step, it in zip(steps, pairwise(cells), strict=True) if own[it[0]] == step]

    def distances_home(self, player: str) -> dict[Cell, int]:
        """Of each square that has a way home, by the player's route and the branches."""
        links = chain(self.route_links(player), *(it.links for it in self.branches.values()))
        return distances_from([self.routes[player][-1]], [(end, start) for start, end in links])

    @cached_property
    def steps_by_cell(self) -> dict[str, dict[Cell | None, int]]:
        """By player, the machine's step on each cell where the player can stand."""
        return {
            player: self.route_steps(player)
            | {parse_cell(str(name)): step for step, name in enumerate(names, self.home + 1)}
            for player, names in self.off_route.items()
        }

    @cached_property
    def branch_squares(self) -> tuple[Cell, ...]:
        return tuple(dict.fromkeys(chain(*(it.squares for it in self.branches.values()))))

    @cached_property
    def branch_bits(self) -> dict[str, int]:
        return {name: 1 << bit for bit, name in enumerate(self.branches)}

    @cached_property
    def squares(self) -> tuple[Cell, ...]:
        """Each square once: the ring's, then the routes', and then the branches'."""
        return tuple(dict.fromkeys(chain(self.ring, *self.routes.values(), self.branch_squares)))

    @cached_property
    def _ring_index(self) -> dict[Cell, int]:
        return {cell: index for index, cell in enumerate(self.ring)}

    @cached_property
    def _ring_runs(self) -> list[range]:
        """For each player, the longest run of steps that follows the ring."""
        runs = []
        for route in self.routes.values():
            longest = run = range(0)
            for step, cell in enumerate(route[:-1], 1):
                if cell in self._ring_index:
                    follows = run and route[step - 2] == self.ring[self._ring_index[cell] - 1]
                    run = range(run.start if follows else step, step + 1)
                    longest = max(longest, run, key=len)
            runs.append(longest)
        return runs

    @cached_property
    def tag_bits(self) -> dict[str, int]:
        return {tag: 1 << bit for bit, tag in enumerate(self.tags)}

    @cached_property
    def square_numbers(self) -> dict[tuple[Cell | None, bool], int]:
        """Each square's number, by cell and whether it is a home, where nobody is ever met."""
        numbers: dict[tuple[Cell | None, bool], int] = {(None, False): OFF_ROUTE}
        for player in self.players:
            for step in self.steps:
                numbers.setdefault(self._square_key(player, step), len(numbers))
        for player, squares in self.off_route.items():
            for square in squares:
                numbers.setdefault(self._square_key(player, square), len(numbers))
        return numbers

    def _square_key(self, player: str, step: int) -> tuple[Cell | None, bool]:
        return self.cell(player, step), step == self.home and not self.slots

    @cached_property
    def square_names(self) -> tuple[str, ...]:
        """By number. A home that lies on a cell of the track is as in `j8.home`."""
        numbers = self.square_numbers
        return tuple(
            f"{cell}.home" if is_home and (cell, False) in numbers else str(cell or "")
            for cell, is_home in numbers
        )

    @cached_property
    def square_numbers_by_name(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.square_names) if name}

    @cached_property
    def track(self) -> Track:
        numbers, most = self.square_numbers, max(map(len, self.off_route.values()))
        steps = range(self.lowest, self.home + most + 1)
        # Where a player has fewer squares off its route, the rest are like the yard: no square.
        named = [
            (player, step)
            for player, squares in self.off_route.items()
            for step in (*self.steps, *squares, *[YARD] * (most - len(squares)))
        ]
        can_lap = self.lowest < YARD or all(len(run) >= len(self.ring) for run in self._ring_runs)
        by_index = sorted(steps, key=lambda step: step < 0)  # negative steps count from the end
        return Track(
            home=self.home,
            highest=steps[-1],
            lowest=self.lowest,
            ring=len(self.ring) if can_lap else 0,
            ring_ends=[run.stop - 1 for run in self._ring_runs],
            routes=[numbers[self._square_key(*it)] for it in named],
            progress=[int(step) for _, step in named],
            starts=[seat * len(steps) - self.lowest for seat in range(len(self.players))],
            next_seats=[*range(1, len(self.players)), 0],
            tags=[sum(self.tag_bits[tag] for tag in self.tags_of(cell)) for cell, _ in numbers],
            jumps=[self.jumps.get(step, step) for step in by_index],
        )


def distances_from(origins: Iterable[Cell], links: Iterable[Link]) -> dict[Cell, int]:
    """How many links it takes to each square that they lead to."""
    onward = defaultdict(list)
    for start, end in links:
        onward[start].append(end)
    distances = dict.fromkeys(origins, 0)
    for cell in (queue := list(distances)):
        for end in onward[cell]:
            if end not in distances:
                distances[end] = distances[cell] + 1
                queue.append(end)
    return distances


def with_yards_drawn(board: BoardMap) -> BoardMap:
    if board.design.has_yards:
        return board
    return replace(board, design=replace(board.design, has_yards=True))
