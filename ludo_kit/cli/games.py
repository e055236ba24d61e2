"""`ludo-kit games`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ludo_kit.cli import options
from ludo_kit.cli.console import say, say_json
from ludo_kit.cli.playing.autosave import FOLDER
from ludo_kit.documents.text import data_folder
from ludo_kit.errors import LudoKitError, one_line
from ludo_kit.game import Game

_LATEST = 10  # each has to be replayed


def games(
    everything: Annotated[
        bool, Option("--all", help="List them all, not just the latest ten.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """List the games that `play` has kept by itself, newest first."""
    folder = data_folder()
    files = [*folder.glob(f"{FOLDER}/*.json"), *folder.glob("last-game*.json")]  # as 1.0 kept them
    files.sort(key=lambda file: file.stat().st_mtime_ns, reverse=True)
    found = list(map(_about, files if everything else files[:_LATEST]))
    if as_json:
        say_json({"games": found})
        return
    for game in found:
        state = "over" if game["over"] else "not over"
        about = game["error"] or f"{game['ruleset']}, {state} after {game['actions']:,} actions"
        say(one_line(f"{game['saved'][:16].replace('T', ' ')}  {about}"), "bold")
        say(f'  ludo-kit {"replay" if game["over"] else "play --resume"} "{game["file"]}"')
    if len(found) < len(files):
        say(f"--all lists {len(files) - len(found):,} more.")
    if not files:
        say(f"No game is kept in {folder / FOLDER}.")


def _about(file: Path) -> dict[str, Any]:
    saved = datetime.fromtimestamp(file.stat().st_mtime).astimezone()
    about = {"file": str(file), "saved": saved.isoformat(timespec="seconds")}
    try:
        game = Game.load(file)
    except LudoKitError as error:  # it may need a --plugin, and must not hide the others
        return about | dict.fromkeys(["ruleset", "over", "actions"]) | {"error": str(error)}
    facts = {"ruleset": game.ruleset.name, "over": game.over, "actions": len(game.history)}
    return about | facts | {"error": None}
