"""`ludo-kit export`: the table as a static site."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ludo_kit.cli import options
from ludo_kit.cli.console import say
from ludo_kit.cli.options import open_ruleset, parse_players
from ludo_kit.export.folder import check_folder, write_folder
from ludo_kit.export.runtime import fetch_runtime, is_cached
from ludo_kit.export.site import site_files
from ludo_kit.ruleset.seating import seat_players

Exported = Annotated[
    str | None,
    Argument(
        metavar="RULESET",
        help="The preset or rule file that the site opens on. By default, ludo_fighters.",
    ),
]
Output = Annotated[
    Path,
    Option(
        "--output",
        "-o",
        metavar="FOLDER",
        help="A new or empty folder, or an earlier export to replace.",
    ),
]


def export(
    output: Output,
    ruleset: Exported = None,
    plugin_files: options.PluginFiles = None,
    players: options.Players = None,
) -> None:
    """Write the browser game as a static site, which plays offline with nothing installed."""
    game = open_ruleset(ruleset or "ludo_fighters", plugin_files=plugin_files)
    seated = seat_players(game, parse_players(players)) if players else None
    check_folder(output)
    if not is_cached():
        say("Fetching Pyodide by npm, and its packages by pip. This is done once.", stderr=True)
    name = game.name if ruleset else "ludo-kit"
    write_folder(output, site_files(name, game, seated, fetch_runtime()))
    say(f"The site is in {output}. Put that folder on any static host, or try it here:")
    say(f'python -m http.server --bind 127.0.0.1 --directory "{output}"')
