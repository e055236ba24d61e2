"""A score or a variable, as boards show it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ludo_kit.board.map import Cell

Pieces = Mapping[str, Sequence[int]]  # each player's steps


class Shown(NamedTuple):
    """It is a player's, one of its pieces', a square's; or else the whole game's."""

    label: str
    icon: str
    value: int
    player: str | None = None
    piece: int | None = None
    cell: Cell | None = None


def captions(shown: Sequence[Shown], pieces: Pieces) -> dict[str | None, list[str]]:
    """In words, by the player that they belong to; those of the game and the squares under None."""
    found: dict[str | None, list[str]] = {}
    squares: dict[str, list[str]] = {}
    for item in shown:
        amount = "" if item.value == 1 else f" ({item.value})"
        if item.cell:
            squares.setdefault(item.label, []).append(f"{item.cell}{amount}")
        elif item.player and item.piece is not None:
            step = pieces[item.player][item.piece]
            where = f"on {step}" if step else "in the yard"
            found.setdefault(item.player, []).append(f"{item.label}{amount} {where}")
        else:
            found.setdefault(item.player, []).append(f"{item.label} {item.value}")
    for label, cells in squares.items():
        found.setdefault(None, []).append(f"{label} on {', '.join(cells)}")
    return found
