"""Which differences between runs are more than luck."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import hypot
from typing import Any, NamedTuple

from ludo_kit.errors import listed
from ludo_kit.ruleset.seating import team_of
from ludo_kit.simulation import statistics
from ludo_kit.simulation.results import Results
from ludo_kit.simulation.statistics import Estimate

_FEWEST_GAMES = 30  # below this the normal approximation is not to be trusted
_SHARES_OF_WINS = ("first_player", "skill")
_OF_FINISHED_GAMES = ("rolls", "real_choices", "captures", "lead_changes")
_RARE_ENDINGS = ("draws", "stalemates")  # looked at only where some variant has them


class Measure(NamedTuple):
    title: str
    is_share: bool
    more: str
    less: str

    def show(self, value: float) -> str:
        return f"{value:.1%}" if self.is_share else f"{value:,.1f}"


MEASURES = {
    "rolls": Measure("rolls", False, "games are longer", "games are shorter"),
    "first_player": Measure("first wins", True, "going first wins more", "going first wins less"),
    "skill": Measure("Lumi wins", True, "skill counts for more", "skill counts for less"),
    "real_choices": Measure("real choices", True, "there is more choice", "there is less choice"),
    "captures": Measure("captures", False, "there are more captures", "there are fewer captures"),
    "lead_changes": Measure("lead changes", False, "the lead swaps more", "the lead swaps less"),
    "draws": Measure("draws", True, "more games are drawn", "fewer games are drawn"),
    "stalemates": Measure("stalemates", True, "more games get stuck", "fewer games get stuck"),
    "unfinished": Measure("unfinished", True, "more games never end", "fewer games never end"),
}  # fmt: skip


@dataclass(frozen=True)
class ComparedResults:
    variants: Sequence[Results]  # each is set against the first
    skills: Sequence[Results]  # for each variant that has one, its run of Lumi against `random`
    is_interrupted: bool
    sweep: Sequence[Mapping[str, Any]] = ()  # for each variant of a sweep, its values by key

    def to_dict(self) -> dict[str, Any]:
        variants = [run.to_dict() | {"skill": None} for run in self.variants]
        for variant, measures, run in zip(variants, self.measures(), self.skills, strict=False):
            variant["skill"] = {**measures["skill"].to_dict("share"), "games": run.games}
        for variant, values in zip(variants, self.sweep, strict=False):
            variant["sweep"] = dict(values)
        return {
            "interrupted": self.is_interrupted,
            "variants": variants,
            "differences": list(self.differences()),
        }

    def measures(self) -> list[dict[str, Estimate]]:
        """For each variant, the estimates that it has, by their names in `MEASURES`."""
        measures = [run.measures() for run in self.variants]
        for found, skill in zip(measures, self.skills, strict=False):
            found["skill"] = skill.share(skill.wins_by_bot()[0])
        absent = [name for name in _RARE_ENDINGS if not any(it[name].value for it in measures)]
        names = [name for name in MEASURES if name not in absent]
        return [{name: found[name] for name in names if name in found} for found in measures]

    def differences(self) -> Iterator[dict[str, Any]]:
        if not self.variants:
            return
        base, *others = self.measures()
        # Runs share a seed, which only brings them closer: taking them as independent errs safely.
        z = statistics.critical_value(max(1, len(others) * len(base)))
        for index, measures in enumerate(others, 1):
            for name in filter(base.__contains__, measures):
                runs = self.skills if name == "skill" else self.variants
                estimate, measure = measures[name], MEASURES[name]
                change, margin = _change(base[name], estimate, z)
                fewest = min(_sample_size(runs[at], name) for at in (0, index))
                real = abs(change) > margin and fewest >= _FEWEST_GAMES
                verdict = (
                    (measure.more if change > 0 else measure.less) if real else "no clear change"
                )
                caveat = ""
                if name in _SHARES_OF_WINS:
                    caveat = _unlike_seating(runs[0], runs[index])
                    if real and not caveat:
                        pair = (runs[0], base[name]), (runs[index], estimate)
                        caveat = _unlike_endings(*pair, z)
                figures = f"{measure.show(base[name].value)} to {measure.show(estimate.value)}"
                yield {
                    "variant": runs[index].name,
                    "measure": name,
                    "difference": change,
                    "interval": [round(change - margin, 6), round(change + margin, 6)],
                    "real": real and not caveat,
                    "comparable": not caveat,
                    "finding": caveat or verdict,
                    "says": f"{caveat or verdict} ({measure.title}: {figures})",
                }


def _sample_size(run: Results, measure: str) -> int:
    return run.finished if measure in _OF_FINISHED_GAMES else run.games


def _change(before: Estimate, after: Estimate, z: float) -> tuple[float, float]:
    """The change from one estimate to the other, and the margin that luck could account for."""
    return after.value - before.value, z * hypot(before.error, after.error)


def _unlike_seating(one: Results, other: Results) -> str:
    """Why wins cannot be compared, if so: an even share is a half for two, and a sixth for six."""
    before, after = _seating(one), _seating(other)
    return "" if before == after else f"wins cannot be compared between {before} and {after}"


def _seating(run: Results) -> str:
    plan = run.plan
    sizes = sorted(Counter(team_of(plan.ruleset, player) for player in plan.players).values())
    if max(sizes) > 1:
        return f"teams of {listed(sizes)}"
    return "1 player" if len(sizes) == 1 else f"{len(sizes)} players"


def _unlike_endings(
    one: tuple[Results, Estimate], other: tuple[Results, Estimate], z: float
) -> str:
    """Why a change in wins is no finding, if it does not hold among the games that were won."""
    change, margin = _change(_among_won_games(*one), _among_won_games(*other), z)
    holds = abs(change) > margin and (change > 0) == (other[1].value > one[1].value)
    return "" if holds else "the change in wins comes from games that nobody won"


def _among_won_games(run: Results, wins: Estimate) -> Estimate:
    won = run.won
    return statistics.share(min(wins.value * run.games, won), won)
