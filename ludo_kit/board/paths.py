"""Works out every walk on a board with branches, so that play only has to look them up."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from ludo_kit import limits
from ludo_kit.board.map import BoardMap
from ludo_kit.core.bounds import MOST_WALKS
from ludo_kit.core.features.branches import BACKWARD, HAS_LAPPED, LAPPING, MANNERS, Paths
from ludo_kit.core.track import OFF_ROUTE, YARD

_EVERY_BRANCH = HAS_LAPPED - 1


class _Exit(NamedTuple):
    """A link from one square to another."""

    step: int
    square: int
    branches: int  # those that have this link
    turns: int  # those of them that a walk may turn onto
    is_route: bool
    laps: bool


class _Origin(NamedTuple):
    """A step of one player, in one manner of walking."""

    exits: tuple[_Exit, ...]
    square: int
    start: int  # where step 0 of that player and manner is, among the origins


class _Walk(NamedTuple):
    used: int  # the fewest branches that give this run of squares
    step: int
    length: int
    before: int
    visited: int  # a bit for each square
    readings: dict[int, int]  # for each set of branches that gives it, those that it is on now


def paths_of(board: BoardMap, manners: Collection[int], longest: int) -> Paths:
    """The walks of up to `longest` steps; or of fewer, where there would be too many."""
    track = board.track
    origins: list[_Origin] = []
    for manner in MANNERS:
        for seat in range(len(board.players)):
            start = len(origins) - track.lowest
            exits = _exits(board, seat, manner) if manner in manners else {}
            origins += [
                _Origin(tuple(exits.get(step, ())), track.square(seat, step), start)
                for step in range(track.lowest, track.highest + 1)
            ]
    return _work_out(tuple(origins), track.home, longest)


def _exits(board: BoardMap, seat: int, manner: int) -> dict[int, list[_Exit]]:
    track, steps = board.track, board.steps_by_cell[board.players[seat]]
    passing = sum(board.branch_bits[name] for name, it in board.branches.items() if it.is_passing)
    turns = _EVERY_BRANCH if manner == BACKWARD else passing
    links: defaultdict[int, dict[int, int]] = defaultdict(dict)  # by square, then by step
    for name, branch in board.branches.items():
        for link in branch.links:
            start, end = (steps.get(cell, YARD) for cell in link)
            start, end = (end, start) if manner == BACKWARD else (start, end)
            onward = links[track.square(seat, start)]
            onward[end] = onward.get(end, 0) | board.branch_bits[name]

    exits: dict[int, list[_Exit]] = {}
    for step in range(track.lowest, track.highest + 1):
        ahead = _along_route(board, seat, step, manner)
        route_square, on_route = track.square(seat, ahead), 0
        found = exits[step] = []
        for end, bits in links[track.square(seat, step)].items():
            if track.square(seat, end) == route_square:
                on_route = bits
            else:
                found.append(_Exit(end, track.square(seat, end), bits, bits & turns, False, False))
        if route_square != OFF_ROUTE:
            laps = manner == LAPPING and step == track.ring_ends[seat]
            found.insert(0, _Exit(ahead, route_square, on_route, on_route & turns, True, laps))
    del exits[track.home]
    return exits


def _along_route(board: BoardMap, seat: int, step: int, manner: int) -> int:
    """The next step; the yard if there is none."""
    track = board.track
    if step >= track.home or (step == YARD and manner == BACKWARD):
        return YARD
    laps = manner == LAPPING and track.ring > 0 and step <= track.ring_ends[seat]
    return track.step_after(seat, step, -1 if manner == BACKWARD else 1, laps)


@lru_cache(maxsize=16)  # by value, since each change of a switch makes the board anew
def _work_out(origins: tuple[_Origin, ...], home: int, longest: int) -> Paths:
    walks = [_Walk(0, YARD, 0, 0, 0, {})]  # number 0 is no walk
    firsts, widest, work = [1], 1, 0
    latest = [
        [(0, _Walk(0, at - origin.start, 0, 0, 1 << origin.square, {0: _EVERY_BRANCH}))]
        * bool(origin.exits)
        for at, origin in enumerate(origins)
    ]
    for length in range(1, longest + 1):
        for at, origin in enumerate(origins):
            longer: list[_Walk] = []
            for number, walk in latest[at]:
                exits = origins[origin.start + walk.step].exits
                longer += [walk] if walk.step == home else _extended(number, walk, exits)
                work += len(exits) * len(walk.readings) or 1
                if work > limits.WALKS:
                    return _packed(walks, firsts, length - 1, widest)
            longer.sort(key=lambda walk: _rank(walk.used))
            latest[at] = list(enumerate(longer, len(walks)))
            walks += longer
            firsts.append(len(walks))
            widest = max(widest, len(longer))
    return _packed(walks, firsts, longest, widest)


def _extended(number: int, walk: _Walk, exits: tuple[_Exit, ...]) -> Iterator[_Walk]:
    for link in exits:
        may_revisit = link.is_route and (link.laps or walk.used & HAS_LAPPED)
        if walk.visited >> link.square & 1 and not may_revisit:
            continue
        readings: dict[int, int] = {}
        for used, current in walk.readings.items():
            open_to_it = link.branches & current | link.turns
            if link.is_route:
                lapped = used | HAS_LAPPED * link.laps
                readings[lapped] = readings.get(lapped, 0) | open_to_it
            for bit in () if link.is_route else _bits(open_to_it):
                readings[used | bit] = readings.get(used | bit, 0) | bit
        if readings:
            fewest, visited = min(readings, key=_rank), walk.visited | 1 << link.square
            yield _Walk(fewest, link.step, walk.length + 1, number, visited, readings)


@lru_cache(maxsize=4096)
def _bits(branches: int) -> tuple[int, ...]:
    return tuple(1 << at for at in range(branches.bit_length()) if branches >> at & 1)


@lru_cache(maxsize=4096)
def _rank(used: int) -> tuple[int, ...]:
    """Fewer branches come first, and then those that were written first."""
    bits = _bits(used & _EVERY_BRANCH)
    return len(bits), *bits


def _packed(walks: list[_Walk], firsts: list[int], longest: int, widest: int) -> Paths:
    return Paths(
        longest=longest,
        widest=min(widest, MOST_WALKS),
        firsts=firsts,
        ends=[walk.step for walk in walks],
        lengths=[walk.length for walk in walks],
        before=[walk.before for walk in walks],
        branches=[walk.used for walk in walks],
    )
