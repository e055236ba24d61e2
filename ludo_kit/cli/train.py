"""`ludo-kit train`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from ludo_kit.cli import options
from ludo_kit.cli.console import INTERRUPTED, progress_bar, say
from ludo_kit.cli.files import check_outputs
from ludo_kit.cli.options import open_ruleset, parse_players
from ludo_kit.documents.text import is_stream
from ludo_kit.game.seeds import new_seed
from ludo_kit.simulation import training


def train(
    source: options.Source,
    output: Annotated[
        Path,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="The trained file to write, or to add this game to.",
        ),
    ],
    games: Annotated[
        int | None,
        Option(
            "--games",
            metavar="N",
            min=1,
            help="How many games to learn from. By default, about a minute's worth.",
        ),
    ] = None,
    units: Annotated[
        int,
        Option(
            "--units",
            metavar="N",
            min=1,
            help="The network's hidden units. A larger one needs more games.",
        ),
    ] = training.UNITS,
    players: options.Players = None,
    seed: options.Seed = None,
    on: options.On = None,
    off: options.Off = None,
    settings: options.Set = None,
    plugin_files: options.PluginFiles = None,
) -> None:
    """Have the bot Lumi learn a game by playing itself. It needs the `fast` extra."""
    ruleset = open_ruleset(source, on, off, settings, plugin_files)
    check_outputs(output)
    seed = new_seed() if seed is None else seed
    played = 0
    try:
        with progress_bar("Learning") as bar:

            def report(done: int, total: int) -> None:
                nonlocal played
                played = done
                bar(done, total)

            seated = parse_players(players)
            bot = training.train(
                ruleset,
                output,
                players=seated,
                games=games,
                units=units,
                seed=seed,
                progress=report,
            )
    except KeyboardInterrupt:
        say(f"Interrupted; {output} is as it was.", stderr=True)
        raise typer.Exit(INTERRUPTED) from None
    told = f"Lumi played {played:,} games of {ruleset.name} with seed {seed}. Its name is {bot}"
    say(told, stderr=is_stream(output))
