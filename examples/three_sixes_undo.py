"""Try it with: ludo-kit play --plugin examples/three_sixes_undo.py"""

from dataclasses import dataclass

from ludo_kit import Table, Variable, hookimpl, state


@dataclass(frozen=True)
class ThreeSixesUndo:
    """Three 6s in a row undo the turn: every piece goes back to where it stood, victims too."""

    began_on: Variable = state("piece")

    @hookimpl
    def on_turn(self, table: Table) -> None:
        for piece in range(len(table.steps)):
            table.set(self.began_on, table.steps[piece], piece)

    @hookimpl
    def on_roll(self, table: Table) -> None:
        if table.total == 6 and table.repeats == 3:
            for piece in range(len(table.steps)):
                if table.steps[piece] != table.get(self.began_on, piece):
                    table.send(piece, table.get(self.began_on, piece))
            table.end_turn()
