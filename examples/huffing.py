"""Try it with: ludo-kit play --plugin examples/huffing.py"""

from dataclasses import dataclass

from ludo_kit import Candidate, Table, Variable, hookimpl, state


@dataclass(frozen=True)
class Huffing:
    """Miss a capture, and each piece that could have made one goes back to its yard."""

    could_capture: Variable = state("piece")

    @hookimpl
    def on_legal(self, table: Table, move: Candidate) -> None:
        if move.captures:
            table.set(self.could_capture, 1, move.piece)

    @hookimpl
    def on_land(self, table: Table, move: Candidate) -> None:
        for piece in range(len(table.steps)):
            if table.get(self.could_capture, piece):
                table.set(self.could_capture, 0, piece)
                if not move.captures:
                    table.send(piece, 0)
