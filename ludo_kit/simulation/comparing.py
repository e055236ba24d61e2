"""`compare`: the same run under several rulesets."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from ludo_kit import limits
from ludo_kit.bots.registry import Bot
from ludo_kit.errors import RulesetError, UsageError
from ludo_kit.game.seeds import Seed
from ludo_kit.ruleset.loading import RulesetLike, load
from ludo_kit.ruleset.model import Rule, Ruleset, program_of, rules_and_plugins
from ludo_kit.simulation import sweeping
from ludo_kit.simulation.cluster import Cluster
from ludo_kit.simulation.differences import ComparedResults
from ludo_kit.simulation.plan import Plan, checked_count
from ludo_kit.simulation.rows import game_rows
from ludo_kit.simulation.simulating import EngineName, Interrupted, Progress, Run
from ludo_kit.simulation.summary import Summary


class Comparison:
    """What `compare` found. Each of the `variants` is set against the first."""

    variants: tuple[Summary, ...]

    def __init__(self, results: ComparedResults) -> None:
        self._results = results
        self.variants = tuple(map(Summary, results.variants))

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.variants)} rulesets>"

    def rows(self) -> list[dict[str, Any]]:
        """The variants' rows, each with its `ruleset`, and its value of each swept key."""
        return list(game_rows(self._results))

    def to_dict(self) -> dict[str, Any]:
        """The `variants` and their `differences`, as `ludo-kit compare --json` prints them."""
        return self._results.to_dict()


def compared_results_of(comparison: Comparison) -> ComparedResults:
    return comparison._results  # noqa: SLF001


def compare(
    rulesets: Iterable[RulesetLike] | RulesetLike,
    games: int = 2000,
    *,
    sweep: sweeping.Sweep | None = None,
    players: int | Iterable[str] | None = None,
    bots: str | Bot | Sequence[str | Bot] = "random",
    skill: bool = True,
    seed: int | None = None,
    max_rolls: int = limits.ROLLS,
    engine: EngineName = "auto",
    workers: int | None = None,
    cluster: Cluster | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Simulates each ruleset, and sets the others against the first.

    A `sweep`, as in `{"pieces": [2, 3, 4]}`, compares one ruleset with each mix of the values.
    With `skill`, as many games again show how often Lumi beats random players. The other
    arguments are those of `simulate`.
    """
    given = [rulesets] if isinstance(rulesets, str | os.PathLike | Ruleset) else rulesets
    loaded, grid = _named_apart([load(it) for it in given]), sweeping.grid(sweep) if sweep else []
    if sweep:
        if len(loaded) != 1:
            raise UsageError("a sweep takes one ruleset")
        if players is not None and sweeping.PLAYERS in sweep:
            raise UsageError("give the players or sweep them, not both")
        loaded = [sweeping.variant(loaded[0], values) for values in grid]
    if len(loaded) < 2:
        raise UsageError("comparing needs at least two rulesets, or a sweep")
    seed, games = Seed.checked(seed, 0).value, checked_count("games", games)
    players = players if isinstance(players, int | str | None) else list(players)
    plans: list[Plan] = []
    for index, ruleset in enumerate(loaded):
        seated = grid[index].get(sweeping.PLAYERS, players) if grid else players
        plan = Plan.checked(ruleset, seated, bots, True, seed, max_rolls)
        against_random = ("lumi", *["random"] * (len(plan.players) - 1))
        plans.append(replace(plan, with_lumi=skill))
        if skill:
            plans.append(replace(plan, bots=against_random))
    runs: list[Run] = []

    def report(played: int, _: int) -> None:
        if progress:
            progress((len(runs) - 1) * games + played, len(plans) * games)

    def so_far() -> Comparison:
        found = [results for run in runs if (results := run.so_far()).games]
        variants, skills = (found[::2], found[1::2]) if skill else (found, [])
        is_short = sum(results.games for results in found) < len(plans) * games
        return Comparison(ComparedResults(variants, skills, is_short, grid[: len(variants)]))

    try:
        for index, plan in enumerate(plans):
            alike = sum(_compiles_alike(plan, other) for other in plans[index:])
            runs.append(Run(plan, games, engine, workers, cluster, report, alike))
            runs[-1].finish()
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None
    return so_far()


def each_switch(ruleset: Ruleset) -> list[Ruleset]:
    """The ruleset, and then each of its switches flipped in turn."""
    variants = [ruleset]
    for switch in rules_and_plugins(ruleset):
        section = "rules" if isinstance(switch, Rule) else "plugins"
        if switch.switch:
            try:
                flipped = load(ruleset, **{section: {switch.name: not switch.enabled}})
            except RulesetError:  # another rule depends on it
                continue
            variants.append(
                replace(flipped, name=f"{switch.name} {'off' if switch.enabled else 'on'}")
            )
    return variants


def _named_apart(rulesets: list[Ruleset]) -> list[Ruleset]:
    names = [ruleset.name for ruleset in rulesets]
    return [
        replace(ruleset, name=f"{ruleset.name} ({index + 1})")
        if ruleset.name in names[:index]
        else ruleset
        for index, ruleset in enumerate(rulesets)
    ]


def _compiles_alike(one: Plan, other: Plan) -> bool:
    """Guesses whether two plans share compiled code. It only steers the choice of engine."""
    programs = program_of(one.ruleset), program_of(other.ruleset)
    first, second = ((it.names, it.pieces, it.dice, len(it.track.tags)) for it in programs)
    return first == second
