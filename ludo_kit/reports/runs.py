"""A run or a comparison as tables, and those as a page with plots."""

from collections.abc import Sequence
from typing import NamedTuple

from ludo_kit.reports.page import page
from ludo_kit.reports.plots import MOST_LINES, interval_plot, length_plot
from ludo_kit.reports.sweep_plots import sweep_plots
from ludo_kit.simulation.differences import MEASURES, ComparedResults, Measure
from ludo_kit.simulation.results import Results
from ludo_kit.simulation.statistics import Estimate

Outcome = Results | ComparedResults


class Grid(NamedTuple):
    """A table of text. The first row is its heading."""

    title: str
    rows: list[list[str]]


class Report(NamedTuple):
    title: str
    lead: str
    grids: list[Grid]
    findings: list[tuple[str, str]]  # what it is about, if anything, and what is found


def report(result: Outcome) -> Report:
    return _of_run(result) if isinstance(result, Results) else _of_comparison(result)


def _of_run(run: Results) -> Report:
    facts, measures = run.to_dict(), run.measures()
    rolls, games = facts["rolls"], [["", "a game", "95% interval"]]
    if "rolls" in measures:
        games += [
            ["rolls, mean", *_spread(measures["rolls"], MEASURES["rolls"])],
            ["rolls, median", f"{rolls['median']:,}", ""],
            ["rolls, 95th percentile", f"{rolls['p95']:,}", ""],
            [f"rolls, most (game {rolls['longest_game']})", f"{rolls['max']:,}", ""],
        ]
    endings = [name for name in ("draws", "stalemates") if facts[name]]
    games += [
        [MEASURES[name].title, *_spread(measures[name], MEASURES[name])]
        for name in ("captures", "lead_changes", "real_choices", *endings, "unfinished")
        if name in measures
    ]
    grids = [Grid("Games", games)]
    for title, rows in _wins(run).items():
        places = 0 if all(isinstance(wins, int) for _, wins, _ in rows) else 1
        cells = [
            [label, f"{wins:,.{places}f}", *_spread(share, MEASURES["skill"])]
            for label, wins, share in rows
        ]
        grids.append(Grid(title, [["", "wins", "share", "95% interval"], *cells]))
    # A game that was cut adds firings up to the limit, so there is then no true figure for a game.
    unit, units = "a game", run.games
    if run.unfinished:
        unit, units = "a roll", rolls["total"]
    fired = [[name, f"{n:,}", f"{n / max(units, 1):,.2f}"] for name, n in facts["fired"].items()]
    grids.append(Grid("How often each rule fired", [["", "times", unit], *fired]))
    warnings = [("Warning", warning) for warning in facts["warnings"]]
    played = f"{run.games:,} games"
    if facts["interrupted"]:
        played = f"Interrupted after {run.games:,} of {run.asked:,} games"
    return Report(facts["ruleset"], _lead(played, [run]), grids, warnings)


def _wins(run: Results) -> dict[str, list[tuple[str, float, Estimate]]]:
    facts = run.to_dict()
    kinds = {
        "Wins by seat": ("by_seat", "{player}"),
        "Wins by order of play": ("by_order", "no. {order}"),
    }
    if len({row["bot"] for row in facts["by_bot"]}) > 1:
        kinds["Wins by bot"] = "by_bot", "{bot}"
    return {
        title: [(label.format_map(row), row["wins"], run.share(row["wins"])) for row in facts[key]]
        for title, (key, label) in kinds.items()
    }


def _of_comparison(comparison: ComparedResults) -> Report:
    facts, measures = comparison.to_dict(), comparison.measures()
    differences, names = facts["differences"], [it["ruleset"] for it in facts["variants"]]
    real = {(found["variant"], found["measure"]) for found in differences if found["real"]}
    shown = _worth_showing(measures)
    rows = [["", *(MEASURES[key].title for key in shown)]]
    for name, estimates in zip(names, measures, strict=True):
        marks = ["*" if (name, key) in real else " " for key in shown]
        cells = [_plus_minus(estimates.get(key), MEASURES[key]) for key in shown]
        rows.append([name, *map(str.__add__, cells, marks)])
    findings = []
    for name in names[1:]:
        own = [found for found in differences if found["variant"] == name]
        said = [found["says"] for found in own if found["real"]]
        said = said or ["no difference beyond what luck could give"]
        said += [found["says"] for found in own if not found["comparable"]]
        findings.append((name, f"{'; '.join(said)}."))
    for name, run in zip(names, comparison.variants, strict=True):
        findings += [(name, warning) for warning in run.ending_warnings()]
    last, asked = facts["variants"][-1], comparison.variants[0].asked
    played = f"{asked:,} games each"
    if facts["interrupted"]:
        skill = f", and {last['skill']['games']:,} for Lumi's wins" if last["skill"] else ""
        played = f"Interrupted after {last['games']:,} of {asked:,} games of {names[-1]}{skill}"
    title = f"With 95% intervals; * is a real difference from {names[0]}"
    lead = _lead(played, comparison.variants)
    return Report(f"Compared with {names[0]}", lead, [Grid(title, rows)], findings)


def _worth_showing(measures: list[dict[str, Estimate]]) -> list[str]:
    """The measures that some variant has; `unfinished` only if some game was cut short."""
    shown = [key for key in MEASURES if any(key in found for found in measures)]
    return [key for key in shown if key != "unfinished" or any(it[key].value for it in measures)]


def _lead(played: str, runs: Sequence[Results]) -> str:
    first = runs[0].to_dict()
    bots = ", ".join(dict.fromkeys(row["bot"] for row in first["by_bot"]))
    engines = " and ".join(dict.fromkeys(run.engine for run in runs))
    return f"{played}; bots: {bots}; seed {first['seed']}; {engines} engine."


def _spread(estimate: Estimate, measure: Measure) -> list[str]:
    return [
        measure.show(estimate.value),
        f"{measure.show(estimate.low)} to {measure.show(estimate.high)}",
    ]


def _plus_minus(estimate: Estimate | None, measure: Measure) -> str:
    if estimate is None:
        return "none"
    half = measure.show((estimate.high - estimate.low) / 2).rstrip("%")
    return f"{measure.show(estimate.value)} \N{PLUS-MINUS SIGN}{half}"


def as_html(result: Outcome) -> str:
    told = report(result)
    return page(
        "run.html",
        told.title,
        told.lead,
        findings=told.findings,
        grids=told.grids,
        grid_plots=_run_plots(result) if isinstance(result, Results) else {},
        more_plots=_comparison_plots(result) if isinstance(result, ComparedResults) else {},
    )


def _run_plots(run: Results) -> dict[str, str]:
    """The plots of a run, by the title of the grid that each belongs under."""
    plots = {"Games": length_plot([run])}
    for title, rows in _wins(run).items():
        shares = [(label, share) for label, _, share in rows]
        even = sum(share.value for _, share in shares) / len(shares)
        plots[title] = interval_plot(title, shares, even, True)
    return plots


def _comparison_plots(comparison: ComparedResults) -> dict[str, str]:
    """The plots of a comparison, by heading."""
    runs, measures = comparison.variants, comparison.measures()
    names = [run.name for run in runs]
    lengths = f"Lengths of the first {MOST_LINES}" if len(runs) > MOST_LINES else "Lengths"
    plots = {lengths: length_plot(runs[:MOST_LINES])}
    if comparison.sweep:
        return {heading: it for heading, it in (sweep_plots(comparison) | plots).items() if it}
    for key, base in measures[0].items():
        rows = [(name, it[key]) for name, it in zip(names, measures, strict=True) if key in it]
        if any(estimate.value for _, estimate in rows):
            title = MEASURES[key].title.capitalize()
            plots[title] = interval_plot(title, rows, base.value, MEASURES[key].is_share)
    return {heading: plot for heading, plot in plots.items() if plot}
