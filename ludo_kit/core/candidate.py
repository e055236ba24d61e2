"""A move while it is being evaluated."""

from dataclasses import dataclass
from typing import NamedTuple

NO_WAY, PASSING = 0, 1  # the ways that rules offer are numbered from 2
NO_RULE = -1  # in place of a rule's number, as for a negative count that has nowhere to go
# How a way was offered: bare or with a piece; `with` a square, number or card; `to`; or `by`.
BARE, WITH_SQUARE, WITH_NUMBER, WITH_CARD, LEAP, PART = range(6)


@dataclass(slots=True)
class Candidate:
    """A piece and a count, or a choice. Read it freely; change it only by the table's effects."""

    _rivals: list[int]  # the rival pieces on the target; the first `_met` are meant
    _spared_by: list[int]  # for each: 0 if it is captured, or a rule's number; negative for a swap
    piece: int = 0
    count: int = 0
    origin: int = 0
    target: int = 0
    overshoot: int = 0
    captures: int = 0
    backward: bool = False
    way: int = NO_WAY
    rest: int = 0  # what is left to wait of a count that is played in part
    square: int = 0  # that a choice is about, or that a leap goes to
    number: int = 0  # that a choice is about
    card: int = 0  # that a choice is about
    _form: int = BARE
    _met: int = 0
    _distance: int = 0  # negative when walking back
    _walk_end: int = 0  # the target before any jump
    _walk: int = 0  # on a board with branches, its number among the walks; 0 if it walks none
    _preference: int = 0
    _aimed_by: int = 0  # the rule to blame if the walk leads nowhere
    _lapped_by: int = 0
    _bounced_by: int = 0
    _jumped_by: int = 0  # meant only if the target is not where the board leads
    _forbidden_by: int = 0


def copy_numbers(move: Candidate, twin: Candidate) -> None:
    twin.piece, twin.count, twin.way = move.piece, move.count, move.way
    twin.origin, twin.target, twin.overshoot = move.origin, move.target, move.overshoot
    twin.backward, twin.captures, twin._met = move.backward, move.captures, move._met
    twin.rest, twin._form = move.rest, move._form
    twin.square, twin.number, twin.card = move.square, move.number, move.card
    twin._distance, twin._walk_end, twin._walk = move._distance, move._walk_end, move._walk
    twin._aimed_by, twin._lapped_by = move._aimed_by, move._lapped_by
    twin._bounced_by, twin._jumped_by = move._bounced_by, move._jumped_by
    twin._preference, twin._forbidden_by = move._preference, move._forbidden_by


def copy_into(move: Candidate, twin: Candidate) -> None:
    copy_numbers(move, twin)
    for index in range(move._met):
        twin._rivals[index], twin._spared_by[index] = move._rivals[index], move._spared_by[index]


# What the rest of ludo-kit may ask of a candidate. These do not compile.


def duplicate(move: Candidate) -> Candidate:
    twin = object.__new__(Candidate)
    twin._rivals, twin._spared_by = move._rivals[:], move._spared_by[:]
    copy_numbers(move, twin)
    return twin


def victims(move: Candidate) -> list[int]:
    met = zip(move._rivals[: move._met], move._spared_by, strict=False)
    return [rival for rival, spared_by in met if not spared_by]


def rival_being_met(move: Candidate) -> int:
    return move._rivals[move._met]


def is_plain_walk(move: Candidate) -> bool:
    """Whether it just walks its count forward, or else from the yard to the first step."""
    is_straight = 0 <= move.origin < move.target == move.origin + move._distance == move._walk_end
    is_whole = move._distance == move.count or move.target == 1
    return is_straight and is_whole and not move.way and not move._walk


class Course(NamedTuple):
    """How a move came to its target. Each `_by` is the number of a rule, or 0."""

    distance: int  # negative when walking back, and with any overshoot
    walk_end: int
    aimed_by: int
    lapped_by: int
    bounced_by: int
    jumped_by: int


def course(move: Candidate) -> Course:
    has_bounced = move._walk or move._walk_end != move.origin + move._distance
    bounced_by = move._bounced_by if has_bounced else 0
    rules = move._aimed_by, move._lapped_by, bounced_by, move._jumped_by
    return Course(move._distance + move.overshoot, move._walk_end, *rules)


def has_path(move: Candidate) -> bool:
    """Whether it is one of the walks on a board with branches."""
    return move._walk != 0


def form(move: Candidate) -> int:
    return move._form


def preference(move: Candidate) -> int:
    return move._preference


def refusing_rule(move: Candidate) -> int:
    return move._forbidden_by
