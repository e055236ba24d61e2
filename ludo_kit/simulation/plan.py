"""What a run is to play. It pickles, so that a worker can play any part of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral

from ludo_kit.bots.choosing import act, is_cut_short
from ludo_kit.bots.registry import Bot, packed
from ludo_kit.errors import UsageError, listed, quoted
from ludo_kit.game import Game
from ludo_kit.game.seeds import Seed
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.ruleset.seating import seat_players


def checked_count(name: str, number: object, most: int | None = None) -> int:
    """The argument of that name, which must be 1 or more. `1e6` and numpy's numbers will do."""
    if isinstance(number, Integral) or (isinstance(number, float) and number.is_integer()):
        count = int(number)
        if 1 <= count <= (most or count):
            return count
    bounds = f"from 1 to {most:,}" if most else "of at least 1"
    raise UsageError(f"`{name}` must be a whole number {bounds}, not {quoted(repr(number))}")


@dataclass(frozen=True)
class Plan:
    ruleset: Ruleset
    players: tuple[str, ...]  # in the order that the bots sit in
    bots: tuple[str | Bot, ...]
    rotate: bool
    seed: int
    max_rolls: int
    with_lumi: bool = False  # compiles Lumi in though it has no seat, to share another run's code
    has_fixed_switches: bool = False  # compiles the switches in, which pays on a long run

    @classmethod
    def checked(
        cls,
        ruleset: Ruleset,
        players: int | Iterable[str] | None,
        bots: str | Bot | Sequence[str | Bot],
        rotate: bool,
        seed: int | None,
        max_rolls: int,
    ) -> "Plan":
        """Seats the bots. One takes every seat; several set the number of players by default."""
        given = (
            bots.split(",") if isinstance(bots, str) else [bots] if callable(bots) else list(bots)
        )
        given = [packed(bot, ruleset) for bot in given]
        seated = seat_players(
            ruleset, len(given) if players is None and len(given) > 1 else players
        )
        if len(given) not in (1, len(seated)):
            raise UsageError(
                f"there are {len(given)} bots for {listed(seated)}; give one, or one each"
            )
        seed, max_rolls = Seed.checked(seed, 0).value, checked_count("max_rolls", max_rolls)
        return cls(
            ruleset, seated, tuple(given * (len(seated) // len(given))), rotate, seed, max_rolls
        )

    @property
    def rotations(self) -> int:
        return len(self.players) if self.rotate else 1

    def seating(self, number: int) -> dict[str, str | Bot]:
        """The bot of each player, in the game of that number."""
        shift = number % self.rotations
        return dict(zip(self.players, self.bots[shift:] + self.bots[:shift], strict=True))

    def new_game(self, number: int) -> Game:
        return Game(self.ruleset, self.players, seed=self.seed, number=number)

    def play_out(self, number: int) -> Game:
        """Has the bots play one of the plan's games, just as a run does."""
        game, seating = self.new_game(number), self.seating(number)
        while (player := game.turn) and not is_cut_short(game, self.max_rolls):
            act(game, seating[player])
        return game
