"""Several counts walked by one piece in one gesture, such as 8/4 with a 3 and a 1."""

from collections import deque
from typing import NamedTuple

from ludo_kit.board.branch_square import in_order
from ludo_kit.errors import RuleError
from ludo_kit.game.consequences import trial_copy
from ludo_kit.game.events import Event, is_kind
from ludo_kit.game.moves import Move
from ludo_kit.game.narration import steps_walked
from ludo_kit.game.session import Session
from ludo_kit.table import bounds

_BREAKS = ("turn", "roll", "roll_again", "question", "win")


class Sum(NamedTuple):
    moves: tuple[Move, ...] = ()
    numbers: tuple[int, ...] = ()  # of each among the legal moves, when its turn comes
    steps: tuple[int, ...] = ()


def sums_of(session: Session) -> list[Sum]:
    """The sums that end where no single move of their piece does.

    Two orders of the same counts are one sum, unless they leave different positions.
    """
    if len(session.machine.waiting_counts()) < 2:
        return []
    single = {(it.player, it.piece, it.target) for it in session.legal if it.count}
    found: dict[object, Sum] = {}
    waiting = deque((session, Sum(), n) for n, it in enumerate(session.legal) if _is_plain(it))
    seen = set()
    for _ in range(bounds.SUM_STEPS):
        if not waiting:
            break
        before, begun, number = waiting.popleft()
        move = before.legal[number]
        after = trial_copy(before, move)
        try:
            events = after.apply(move)
        except RuleError:
            continue
        walk = next(event for event in events if is_kind(event, "move"))
        whole = Sum(
            (*begun.moves, move), (*begun.numbers, number), begun.steps + steps_walked(walk)
        )
        first, position = whole.moves[0], after.machine.position()
        mover = first.player, first.piece
        outcome = mover, move.target, tuple(tuple(in_order(steps)) for steps in position.values())
        if begun.moves and (*mover, move.target) not in single and move.target != first.origin:
            found.setdefault(outcome, whole)
        state = outcome, tuple(sorted(after.machine.waiting_counts()))
        if _goes_on(after, events) and state not in seen:
            seen.add(state)
            if move.target in position[move.player]:
                waiting += ((after, whole, n) for n in _next_moves(after, move))
    return list(found.values())


def _is_plain(move: Move) -> bool:
    return bool(move.count) and not (move.way or move.rest or move.backward)


def _goes_on(after: Session, events: list[Event]) -> bool:
    """Whether the same player moves again, with nothing left to chance in between."""
    return after.machine.foreseeable is None and not any(is_kind(it, *_BREAKS) for it in events)


def _next_moves(session: Session, last: Move) -> list[int]:
    """Pieces that are alike give one move, which may name another of them."""
    onward = {
        number: move
        for number, move in enumerate(session.legal)
        if _is_plain(move) and (move.player, move.origin) == (last.player, last.target)
    }
    return [number for number, move in onward.items() if move.piece == last.piece] or list(onward)
