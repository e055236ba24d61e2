"""How people and files write rolls, moves and resignations."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from ludo_kit.errors import IllegalAction, quoted
from ludo_kit.game.moves import NO_PIECE, Action, Draw, Move, Resignation, Roll, is_choice
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.ruleset.sections.deck import PLAY

_CELL, _NAME = r"[a-z]{1,3}\d{1,4}", r"[^\W\d]\w*"
_STEP, _SQUARE = rf"-?\d{{1,10}}|{_CELL}", rf"{_CELL}(?:\.home)?"
_OWNER = r"(?:(?P<owner>[^\s\d-]\S*) )?"
_WALK = re.compile(
    rf"(?:move )?{_OWNER}(?P<origin>{_STEP}) to (?P<target>{_STEP})(?: as (?P<way>{_NAME}))?"
    r"(?: by (?P<by>-?\d{1,10})(?: of (?P<whole>\d{1,10}))?)?"
    r"(?: with piece (?P<piece>\d\d?))?(?P<backward> backward)?"
    rf"(?(way)|(?: as (?P<late_way>{_NAME}))?)"
)
_CHOICE = re.compile(
    rf"(?:move )?(?P<way>{_NAME})"
    rf"(?: with (?:(?P<square>{_SQUARE})"
    rf"|{_OWNER}(?P<origin>{_STEP})(?: piece (?P<piece>\d\d?))?|(?P<card>{_NAME})))?"
)
_CARD = re.compile(rf"(?:move )?(?P<way>{PLAY}) (?P<card>{_NAME})")
_ROLL = re.compile(rf"(roll|draw)((?: -?\d{{1,10}}| {_NAME})*)")
_RESIGNATION = re.compile(r"resign (\S+)")


class Written(NamedTuple):
    """A move as someone wrote it. What they left out is None; a choice has no target."""

    owner: str | None
    origin: int | None
    target: int | None
    way: str | None
    by: int | None
    piece: int | None
    backward: bool
    whole: int | None = None  # the count that `by` is a part of
    square: str | None = None  # or a card, whose name may look like a square's

    def among(self, legal: Sequence[Move], in_turn: str) -> list[Move]:
        """The legal moves that the text could mean. A piece of the player in turn comes first."""
        found = [move for move in legal if self._fits(move)]
        return [move for move in found if move.player == in_turn] or found

    def _fits(self, move: Move) -> bool:
        steps: tuple[int | None, int | None] = move.origin, move.target
        if is_choice(move):
            steps = move.number if move.piece == NO_PIECE else move.origin, None
        return (
            (self.origin, self.target, self.way) == (*steps, move.way)
            and self.owner in (None, move.player)
            and self.by in (None, move.count)
            and self.whole in (None, move.count + move.rest)
            and self.square == (move.square or move.card)
            and self.piece in (None, move.piece)
            and (move.backward or not self.backward)
        )


def parse_move(text: str, ways: Sequence[str]) -> Written:
    """Reads a move's text. A lone word is a move only if it is one of the ruleset's `ways`."""
    tidy = _tidy(text)
    found = _WALK.fullmatch(tidy) or _CHOICE.fullmatch(tidy) or _CARD.fullmatch(tidy)
    if not found or (found.re is not _WALK and found["way"] not in ways):
        raise IllegalAction(f"{quoted(text)} is not a move; write `5 to 9`, or `5 to 9 by 4`")
    parts = found.groupdict()
    origin, target, by, piece, whole = (
        parse_step(digits) if (digits := parts.get(name)) else None
        for name in ("origin", "target", "by", "piece", "whole")
    )
    way = parts["way"] or parts.get("late_way")
    backward, square = bool(parts.get("backward")), parts.get("square") or parts.get("card")
    return Written(parts.get("owner"), origin, target, way, by, piece, backward, whole, square)


def parse_step(text: str) -> Any:
    """Reads a step's number, or the name of a cell, which equals that square of a branch."""
    return text.lower() if text[:1].isalpha() else int(text)


def parse_roll(text: str, ruleset: Ruleset) -> tuple[int | str, ...] | None:
    """The dice of `roll 3 5` or `roll gae`, or the card of `draw four`; None if it is no roll."""
    found = _ROLL.fullmatch(_tidy(text))
    if not found or (found[1] == "draw" and (not ruleset.deck or " with " in found[2])):
        return None
    dice = tuple(word if word.isidentifier() else int(word) for word in found[2].split())
    has_names = ruleset.deck or ruleset.dice.names
    return dice if has_names or all(isinstance(die, int) for die in dice) else None


def parse_resignation(text: str) -> str | None:
    """The player of `resign red`; None if the text is something else."""
    found = _RESIGNATION.fullmatch(_tidy(text))
    return found[1] if found else None


def spell_action(action: Action) -> str:
    """The action's text, as a saved game writes it."""
    if isinstance(action, Roll):
        return " ".join(map(str, ["draw" if isinstance(action, Draw) else "roll", *action]))
    if isinstance(action, Resignation):
        return f"resign {action.player}"
    return f"move {_spell_out(action)}"


def spell(moves: Sequence[Move]) -> list[str]:
    """The shortest text that tells each move from the others."""
    plain = Counter(map(str, moves))
    by_count = Counter((str(move), move.count) for move in moves)
    return [
        str(move) if plain[str(move)] == 1
        else f"{move} by {move.count}" if by_count[str(move), move.count] == 1
        else _spell_out(move)
        for move in moves
    ]  # fmt: skip


def _spell_out(move: Move) -> str:
    if is_choice(move):
        return str(move) if move.piece == NO_PIECE else f"{move} piece {move.piece}"
    whole = f" of {move.count + move.rest}" if move.rest else ""
    backward = " backward" if move.backward else ""
    return f"{move} by {move.count}{whole} with piece {move.piece}{backward}"


def _tidy(text: str) -> str:
    return " ".join(text.lower().split())
