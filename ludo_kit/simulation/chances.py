"""`chances`: who is likely to win from here, by playing on many times."""

import threading
import warnings
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ludo_kit import limits
from ludo_kit.bots.choosing import act
from ludo_kit.bots.registry import Bot, find_bot
from ludo_kit.core.chance import stream
from ludo_kit.game.model import Game, session_of
from ludo_kit.game.seeds import Seed
from ludo_kit.simulation import statistics
from ludo_kit.simulation.batch import ROWS
from ludo_kit.simulation.engines import Engine, new_engine
from ludo_kit.simulation.plan import Plan, checked_count
from ludo_kit.simulation.results import Results, split_win
from ludo_kit.simulation.simulating import EngineName, check_engine


class Chance(NamedTuple):
    """The share of playouts that a side won, and its 95% interval."""

    share: float
    low: float
    high: float


def chances(
    game: Game,
    playouts: int = 1000,
    *,
    bots: str | Bot | Sequence[str | Bot] = "random",
    seed: int | None = None,
    engine: EngineName = "auto",
) -> dict[str, Chance]:
    """By player, the chance that its side wins, if bots play on. Equals split a win.

    The playouts have dice of their own, so they tell nothing of the game's. Each deals afresh the
    cards that the player in turn cannot see. One game and `seed` give one result on either engine.
    The first native call may take a second or two to compile.
    """
    check_engine(engine)
    playouts = checked_count("playouts", playouts)
    plan = Plan.checked(game.ruleset, game.players, bots, False, 0, limits.ROLLS)
    session = session_of(game)
    if game.over:
        parts = split_win(game.ruleset, game.winners)
        return {name: Chance(*[float(parts.get(name, 0))] * 3) for name in game.players}
    # Derived, so that not even the game's own seed gives the game's own dice.
    seed = (session.seed if seed is None else Seed.checked(seed, 0)).stream("playouts")
    wins: Counter[str] = Counter()
    if all(isinstance(find_bot(bot, game.ruleset), int) for bot in plan.bots):
        kept = _engine(plan, engine, threading.get_ident())
        kept.resume(session.machine, seed)
        for first in range(0, playouts, ROWS):
            tally = kept.play(range(first, min(playouts, first + ROWS)))
            wins.update(Results(plan, tally, playouts).wins_by_player())
    else:
        for number in range(playouts):
            seen = game.seen_by(game.turn, seed=stream(seed, number) % 2**48)
            winners = _play_out(seen, plan, Seed(seed, number))
            wins.update(split_win(game.ruleset, winners))
    estimates = {name: statistics.share(float(wins[name]), playouts) for name in game.players}
    return {name: Chance(it.value, it.low, it.high) for name, it in estimates.items()}


@lru_cache(maxsize=8)
def _engine(plan: Plan, name: str, thread: int) -> Engine:
    """An engine that is kept for later calls. Each thread needs one of its own."""
    engine, reason = new_engine(plan, native=name != "python")
    if reason and name == "native":
        warnings.warn(f"The python engine plays, because {reason}.", stacklevel=3)
    return engine


def _play_out(game: Game, plan: Plan, seed: Seed) -> tuple[str, ...]:
    session = session_of(game)
    session.reseed(seed)
    seating, max_rolls = plan.seating(0), session.machine.rolls_made + plan.max_rolls
    while (player := game.turn) and not session.machine.is_cut_short(max_rolls):
        act(game, seating[player])
    return game.winners if game.over else ()
