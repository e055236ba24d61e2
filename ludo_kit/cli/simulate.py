"""`ludo-kit simulate` and `ludo-kit compare`."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer
from typer import Argument, Option

from ludo_kit import limits
from ludo_kit.cli import options
from ludo_kit.cli.console import INTERRUPTED, progress_bar, say, say_json, say_table
from ludo_kit.cli.files import GameFile, check_outputs, write_report
from ludo_kit.cli.options import open_ruleset, parse_players, parse_sweep
from ludo_kit.cli.replay import tell_game
from ludo_kit.errors import UsageError, one_line
from ludo_kit.game.model import session_of
from ludo_kit.reports import runs, spreadsheets
from ludo_kit.simulation import comparing, simulating
from ludo_kit.simulation.plan import Plan
from ludo_kit.simulation.results import Results
from ludo_kit.simulation.rows import check_rows_are_kept
from ludo_kit.simulation.summary import Summary, results_of


class EngineName(StrEnum):
    AUTO = "auto"
    PYTHON = "python"
    NATIVE = "native"


Games = Annotated[int, Option("--games", metavar="N", min=1, help="How many games to play.")]
Bots = Annotated[
    str,
    Option(
        "--bots",
        metavar="BOTS",
        help="A bot for each seat, as in lumi,random; or one for all seats.",
    ),
]
Engine = Annotated[
    EngineName,
    Option(
        "--engine", metavar="ENGINE", help="auto, python or native, which needs the `fast` extra."
    ),
]
Workers = Annotated[
    int | None,
    Option(
        "--workers",
        metavar="N",
        min=1,
        help="How many processes. By default, every core that helps.",
    ),
]
Cluster = Annotated[
    str | None, Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")
]
MaxRolls = Annotated[
    int, Option("--max-rolls", metavar="N", min=1, help="Cut a game short at this many rolls.")
]
Csv = Annotated[Path | None, Option("--csv", metavar="FILE", help="Also write the figures as CSV.")]
GamesCsv = Annotated[
    Path | None, Option("--games-csv", metavar="FILE", help="Also write a row for each game.")
]
Sweep = Annotated[
    list[str] | None,
    Option(
        "--sweep",
        metavar="KEY=1,2,3",
        help="Try each value of a key. Repeat the option for a grid.",
    ),
]
Html = Annotated[
    Path | None, Option("--html", metavar="FILE", help="Also write a page with plots.")
]


class _Files(NamedTuple):
    csv: Path | None
    games_csv: Path | None
    html: Path | None


def simulate(
    source: options.Source = "classic",
    games: Games = 1000,
    bots: Bots = "random",
    rotate: Annotated[
        bool, Option("--rotate", help="Move the bots one seat on for each game.")
    ] = False,
    replay: Annotated[
        int | None,
        Option(
            "--replay", metavar="N", min=0, help="Print only game N of the run with this --seed."
        ),
    ] = None,
    save: Annotated[
        Path | None, Option("--save", metavar="FILE", help="Save the game of --replay.")
    ] = None,
    players: options.Players = None,
    seed: options.Seed = None,
    on: options.On = None,
    off: options.Off = None,
    settings: options.Set = None,
    plugin_files: options.PluginFiles = None,
    max_rolls: MaxRolls = limits.ROLLS,
    engine: Engine = EngineName.AUTO,
    workers: Workers = None,
    cluster: Cluster = None,
    csv: Csv = None,
    games_csv: GamesCsv = None,
    html: Html = None,
    as_json: options.Json = False,
) -> None:
    """Have bots play many games, and measure them."""
    ruleset, seated = open_ruleset(source, on, off, settings, plugin_files), parse_players(players)
    if replay is not None:
        if seed is None:
            raise UsageError("--replay needs the --seed of the run")
        if csv or games_csv or html:
            raise UsageError("--replay tells one game; leave it out to write a run's CSV or HTML")
        check_outputs(save)
        plan = Plan.checked(ruleset, seated, bots, rotate, seed, max_rolls)
        game = plan.play_out(replay)
        if save:
            GameFile(save).write(game.dumps())
        tell_game(session_of(game), as_json)
        return
    if save:
        raise UsageError("--save keeps one game; say which with --replay")
    run: dict[str, Any] = {"players": seated, "bots": bots, "seed": seed, "max_rolls": max_rolls}
    run |= {"rotate": rotate, "engine": engine.value, "workers": workers, "cluster": cluster}
    files = _Files(csv, games_csv, html)
    _present(
        lambda bar: simulating.simulate(ruleset, games, progress=bar, **run), games, files, as_json
    )


def compare(
    sources: Annotated[
        list[str],
        Argument(metavar="RULESET", help="Presets or rule files. The first is the baseline."),
    ],
    each_switch: Annotated[
        bool, Option("--each-switch", help="Flip each switch of one ruleset in turn.")
    ] = False,
    sweep: Sweep = None,
    skill: Annotated[bool, Option(help="Also measure how far Lumi beats random players.")] = True,
    games: Games = 2000,
    bots: Bots = "random",
    players: options.Players = None,
    seed: options.Seed = None,
    on: options.On = None,
    off: options.Off = None,
    settings: options.Set = None,
    plugin_files: options.PluginFiles = None,
    max_rolls: MaxRolls = limits.ROLLS,
    engine: Engine = EngineName.AUTO,
    workers: Workers = None,
    cluster: Cluster = None,
    csv: Csv = None,
    games_csv: GamesCsv = None,
    html: Html = None,
    as_json: options.Json = False,
) -> None:
    """Measure rulesets side by side, and say which differences are real.

    A single ruleset with --on, --off or --set is compared with itself without them.

    With --sweep or --each-switch, those three options apply to every variant instead.
    """
    rulesets = [open_ruleset(source, on, off, settings, plugin_files) for source in sources]
    if each_switch:
        if len(rulesets) > 1 or sweep:
            raise UsageError("--each-switch takes one ruleset, and no --sweep")
        rulesets = comparing.each_switch(rulesets[0])
    elif len(rulesets) == 1 and (on or off or settings) and not sweep:
        rulesets.insert(0, open_ruleset(sources[0], plugin_files=plugin_files))
    run: dict[str, Any] = {"players": parse_players(players), "bots": bots, "seed": seed}
    run |= {"skill": skill, "max_rolls": max_rolls, "engine": engine.value, "workers": workers}
    run |= {"cluster": cluster, "sweep": parse_sweep(sweep)}
    files = _Files(csv, games_csv, html)
    _present(
        lambda bar: comparing.compare(rulesets, games, progress=bar, **run), games, files, as_json
    )


def _present(
    run: Callable[[simulating.Progress], Summary | comparing.Comparison],
    games: int,
    files: _Files,
    as_json: bool,
) -> None:
    check_outputs(*files)
    if files.games_csv:
        check_rows_are_kept(games)
    status = 0
    try:
        with progress_bar("Playing") as bar:
            found = run(bar)
    except simulating.Interrupted as interruption:
        found, status = interruption.partial, INTERRUPTED
    result = (
        results_of(found) if isinstance(found, Summary) else comparing.compared_results_of(found)
    )
    variants = [result] if isinstance(result, Results) else result.variants
    for note in dict.fromkeys(note for variant in variants for note in variant.notes):
        say(note, "yellow", stderr=True)
    if as_json:
        say_json(result.to_dict())
    if not variants or not variants[0].games:
        say("Interrupted before there was anything to tell.", stderr=True)
        raise typer.Exit(status)
    if not as_json:
        _say_report(runs.report(result))
    for path, as_csv in (files.csv, spreadsheets.figures), (files.games_csv, spreadsheets.games):
        if path:  # with a byte-order mark, without which Excel garbles accents
            write_report(path, as_csv(result).encode("utf-8-sig", "replace"))
    if files.html:
        write_report(files.html, runs.as_html(result))
    raise typer.Exit(status)


def _say_report(report: runs.Report) -> None:
    say(one_line(report.title), "bold")
    say(report.lead)
    for grid in report.grids:
        say(f"\n{grid.title}", "bold")
        say_table(grid.rows)
    if report.findings:
        say()
    for subject, finding in report.findings:
        say(f"{subject}: {finding}")
