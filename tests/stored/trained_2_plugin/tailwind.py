from dataclasses import dataclass

from ludo_kit import Candidate, Table, hookimpl


@dataclass(frozen=True)
class Tailwind:
    """A 1 that is played earns two or three more steps."""

    @hookimpl
    def on_land(self, table: Table, move: Candidate) -> None:
        if move.count == 1 and table.total == 1 and move.origin != 0:
            table.grant(1 + table.random(2))
