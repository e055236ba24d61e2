"""What a search needs of a game: a key for its position, and the rolls that can come."""

import json
from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from hashlib import sha256
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import NamedTuple

from ludo_kit import limits
from ludo_kit.core import phases
from ludo_kit.core.machine import A_MOVE, OVER
from ludo_kit.core.position import NOBODY
from ludo_kit.dsl.words import PIECE, TIE_BREAKERS
from ludo_kit.errors import UsageError
from ludo_kit.game.machines.named import NamedMachine
from ludo_kit.ruleset.model import Ruleset, face_weights, program_of
from ludo_kit.ruleset.serialising import to_data

_PIECES_BY_NUMBER = (
    "piece",
    "last",
    "steps",
    "squares",
    "owners",
    "arrivals",
    "send",
    "capture",
    "leader",
    "straggler",
)
_TAKING = phases.CLASH | phases.CAPTURE
_OPTIONAL = ("arrivals", "last", "repeats", "turn", "rolls", "total", "dice", "streak")


class _Readable(NamedTuple):
    """What the rules in force can read of a game, and so what its key must hold."""

    rules: bytes  # their digest
    reads: frozenset[str]  # of the `_OPTIONAL` fields
    piece_numbers: bool


def position_key(machine: NamedMachine) -> Hashable:
    """The value of `Game.key`. It omits what no rule in force reads, such as the turn's number."""
    rules, reads, numbers_matter = _readable_by(machine.ruleset)
    if machine.awaiting == OVER:
        return rules, tuple(machine.teams), tuple(machine.places)
    order = sorted(set(machine.arrivals)) if "arrivals" in reads else []
    pieces = [
        (
            machine.owners[piece],
            step,
            machine.variables_of_piece(piece),
            order.index(machine.arrivals[piece]) if order else 0,
            "last" in reads and piece == machine.last,
        )
        for piece, step in enumerate(machine.steps)
        if machine.teams[machine.owners[piece]] != NOBODY
    ]
    moving, streak = machine.awaiting == A_MOVE, machine.rolls and "repeats" in reads
    # A roll that is awaited replaces the dice before any rule runs.
    shown = moving and machine.rolls
    arranged = list if machine.program.tells_dice_apart else sorted
    return (
        rules,
        tuple(pieces if numbers_matter else sorted(pieces)),
        (*machine.teams, *machine.places, machine.resigned, machine.roller, machine.awaiting),
        tuple(arranged(machine.rolled_counts())),
        machine.turn_so_far(),
        machine.questions_waiting(),
        machine.opening_to_come(),
        machine.cards_so_far(),
        machine.streaks() if "streak" in reads else (),
        machine.turn if "turn" in reads else 0,
        machine.rolls if "rolls" in reads else moving and machine.rolls > 0,
        machine.repeats if streak else 0,
        machine.total if streak or (shown and "total" in reads) else 0,
        tuple(arranged(machine.dice)) if shown and "dice" in reads else (),
    )


@lru_cache(maxsize=32)
def _readable_by(ruleset: Ruleset) -> _Readable:
    program, data = program_of(ruleset), to_data(ruleset)
    document = {k: v for k, v in data["document"].items() if k not in ("name", "description")}
    digest = sha256(json.dumps([document, data["order"]], sort_keys=True).encode()).digest()
    hooks, lookups = [rule.hook for rule in program.hooks_in_force], program.plugin_lookups
    hooks += [program.score.hook] if program.score else []
    reads = {name for name in _OPTIONAL if lookups.may_use(name)}.union(*(it.reads for it in hooks))
    reads |= {"dice"} if lookups.may_use("doubles", "shows", "die") else set()

    ordered = [hook for hook in hooks if hook.depends_on_order]
    # Pieces on one step are met by their numbers, and `foremost` takes the lowest.
    breaks_ties = any(it.words & {*TIE_BREAKERS} or it.phase & _TAKING for it in hooks)
    twins_differ = bool(reads & {"arrivals", "last"}) or program.memory.has_piece_variables
    piece_numbers = (
        lookups.may_use(*_PIECES_BY_NUMBER)
        or any(hook.phase == phases.LEGAL for hook in ordered)  # it runs piece by piece
        or (breaks_ties and twins_differ)
        or any(hook.loops_over(PIECE) for hook in ordered)
    )
    return _Readable(digest, frozenset(reads), piece_numbers)


@lru_cache(maxsize=32)
def roll_outcomes(ruleset: Ruleset) -> tuple[tuple[tuple[int, ...], float], ...]:
    """Each roll that the rules can tell from the others, with its probability."""
    weights, dice = face_weights(ruleset.dice), ruleset.dice.count
    faces, is_ordered = sorted(weights), program_of(ruleset).tells_dice_apart
    count = len(faces) ** dice if is_ordered else comb(len(faces) + dice - 1, dice)
    if count > limits.OUTCOMES:
        raise UsageError(f"these dice have {count:,} rolls, over the limit of {limits.OUTCOMES:,}")
    rolls = (
        product(faces, repeat=dice) if is_ordered else combinations_with_replacement(faces, dice)
    )
    outcomes = []
    for roll in rolls:
        orders = factorial(dice) // prod(map(factorial, Counter(roll).values()))
        ways = (1 if is_ordered else orders) * prod(weights[face] for face in roll)
        outcomes.append((roll, ways / weights.total() ** dice))
    return tuple(outcomes)
