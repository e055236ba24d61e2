"""Who sits where in a game that is open to other devices."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256

HOST = "host"


@dataclass(frozen=True)
class Visitor:
    """Who sent a request: the host, on any device, or one device of a guest."""

    holder: str  # `HOST`, or the hash of the device's token; empty if a guest sent none
    address: str = ""  # of the table, as other devices would best reach it
    game: str = ""  # that a guest's invitation names, with its key
    key: str = ""

    @property
    def is_host(self) -> bool:
        return self.holder == HOST


@dataclass(frozen=True)
class Party:
    key: str = field(default_factory=lambda: secrets.token_hex(12))  # the invitation's secret
    holders: Mapping[str, str] = field(default_factory=dict)  # by player; a free seat has none
    undos: int = 0
    rematch: str = ""  # the game that the party has gone on to
    has_started: bool = True  # until the host says so, the game waits in its lobby
    claims: Mapping[str, str] = field(default_factory=dict)  # by player, who asks for the seat

    def admits(self, visitor: Visitor) -> bool:
        return secrets.compare_digest(visitor.key.encode(), self.key.encode(errors="replace"))

    def seating(self, player: str, holder: str | None) -> "Party":
        seated = {**self.holders, player: holder}
        holders = {player: who for player, who in seated.items() if who}
        return replace(self.claiming(player, None), holders=holders)

    def claiming(self, player: str, holder: str | None) -> "Party":
        claims = {**self.claims, player: holder}
        return replace(self, claims={player: who for player, who in claims.items() if who})

    def invitation(self, game_id: str) -> str:
        """The invitation's path, below the table's address."""
        return f"join/{game_id}-{self.key}/"


def holder_for(token: str) -> str:
    """Only the hash of a device's token is ever kept, so not even the host's disk gives it away."""
    return token and sha256(token.encode()).hexdigest()
