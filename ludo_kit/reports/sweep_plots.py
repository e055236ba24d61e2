"""The plots of a sweep: each measure against the values of a key."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from ludo_kit.reports.plots import MOST_LINES, Dot, line_plot
from ludo_kit.simulation.differences import MEASURES, ComparedResults
from ludo_kit.simulation.results import Results
from ludo_kit.simulation.sweeping import as_written, label

_MAIN = {
    "rolls": "Length: rolls in a game",
    "first_player": "Fairness: how often the first player wins",
    "skill": "Skill: how often Lumi beats random players",
}
_EVEN = "an even share"


def sweep_plots(comparison: ComparedResults) -> dict[str, str]:
    """The plots by heading: the main measures against each key, and the rest against one."""
    sweep, measures = comparison.sweep, comparison.measures()
    keys = [key for key in sweep[0] if len({as_written(values[key]) for values in sweep}) > 1]
    keys = keys or list(sweep[0])[:1]  # after Ctrl-C, there may be just one variant
    plots = {}
    for name, measure in MEASURES.items():
        found = {at: estimates[name] for at, estimates in enumerate(measures) if name in estimates}
        if not found or not (name in _MAIN or any(it.value for it in found.values())):
            continue
        heading = _MAIN.get(name, measure.title.capitalize())
        runs = {"first_player": comparison.variants, "skill": comparison.skills}.get(name)
        plots[heading] = ""
        for key in keys if name in _MAIN else keys[:1]:
            lines = defaultdict(list)
            for at, estimate in found.items():
                others = label({other: sweep[at][other] for other in keys if other != key})
                even = _even_share(runs[at]) if runs else None
                lines[others].append(Dot(_place(sweep[at], key), estimate, even))
            plots[heading] += _plots(heading, key, lines, measure.is_share, bool(runs))
        if name == "first_player" and len(keys) == 1:
            heading = "Fairness: how often each seat wins"
            plots[heading] = _plots(heading, keys[0], _seats(comparison, keys[0]), True, True)
    return plots


def _seats(comparison: ComparedResults, key: str) -> dict[str, list[Dot]]:
    lines = defaultdict(list)
    for run, values in zip(comparison.variants, comparison.sweep, strict=True):
        for player, wins in run.wins_by_player().items():
            lines[player].append(Dot(_place(values, key), run.share(wins), _even_share(run)))
    return lines


def _plots(title: str, key: str, lines: dict[str, list[Dot]], is_share: bool, even: bool) -> str:
    """As many plots as it takes for each line to have a colour of its own."""
    every = list(lines.items())
    parts = (dict(every[at : at + MOST_LINES]) for at in range(0, len(every), MOST_LINES))
    return "".join(line_plot(title, key, part, is_share, _EVEN if even else "") for part in parts)


def _place(values: Mapping[str, Any], key: str) -> int | str:
    value = values[key]
    return value if type(value) is int else as_written(value)


def _even_share(run: Results) -> float:
    wins = run.wins_by_player()
    return sum(wins.values()) / len(wins) / run.games
