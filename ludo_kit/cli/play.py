"""`ludo-kit play`: sets a game up from the options."""

from itertools import cycle
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ludo_kit.bots.registry import find_bot
from ludo_kit.cli import options
from ludo_kit.cli.console import say_json
from ludo_kit.cli.files import GameFile, check_outputs, is_same_file
from ludo_kit.cli.options import open_game, open_ruleset, parse_players, split
from ludo_kit.cli.playing.real_opening import with_real_opening
from ludo_kit.cli.playing.terminal import Terminal
from ludo_kit.cli.replay import as_dict, tell_result
from ludo_kit.errors import UsageError, listed
from ludo_kit.game import Game
from ludo_kit.game.model import game_of, session_of
from ludo_kit.ruleset.seating import seat_players

HUMAN = "human"


def play(
    source: Annotated[
        str | None,
        Argument(
            metavar="RULESET", help="A preset, or the path of a rule file. By default, classic."
        ),
    ] = None,
    bots: Annotated[
        str | None,
        Option(
            "--bots",
            metavar="SEATS",
            help="Who sits in each seat, as in human,lumi,greedy; or one name for all seats. "
            "By default, you play against the bot Lumi.",
        ),
    ] = None,
    save: Annotated[
        Path | None, Option("--save", metavar="FILE", help="Keep the game in this file.")
    ] = None,
    resume: Annotated[
        Path | None, Option("--resume", metavar="FILE", help="Go on with a saved game.")
    ] = None,
    real_dice: Annotated[
        bool, Option("--real-dice", help="Type in your own rolls, or the cards that you draw.")
    ] = False,
    quiet: Annotated[
        bool, Option("--quiet", help="Show only how a game between bots ended.")
    ] = False,
    players: options.Players = None,
    seed: options.Seed = None,
    on: options.On = None,
    off: options.Off = None,
    settings: options.Set = None,
    plugin_files: options.PluginFiles = None,
    trace: options.Trace = False,
    as_json: options.Json = False,
) -> None:
    """Play in the terminal, with people and bots."""
    names = split([bots or ""])
    if resume:
        if source or players or on or off or settings or seed is not None:
            raise UsageError("a saved game brings its own rules, players and seed")
        game = open_game(resume, plugin_files, trace)
        seated = game.players
    else:
        ruleset = open_ruleset(source or "classic", on, off, settings, plugin_files)
        seated = seat_players(
            ruleset, parse_players(players) if players or len(names) < 2 else len(names)
        )
        game = Game(ruleset, seated, seed=seed, trace=trace)
    session = session_of(game)
    if names or not resume:
        session.seats = _seat_bots(names or [HUMAN, *["lumi"] * (len(seated) - 1)], seated)
    for bot in session.seats.values():
        find_bot(bot, game.ruleset, seated)
    if (as_json or quiet) and len(session.seats) < len(seated):
        flag = "--json" if as_json else "--quiet"
        raise UsageError(f"{flag} needs a bot in every seat, as in --bots lumi")
    if real_dice and session.machine.program.has_hands:
        raise UsageError("--real-dice cannot be used here, since the game deals the hands itself")
    file = _file_for(save, resume)
    if (
        real_dice
        and not resume
        and session.start.opening
        and session.machine.program.shares_opening
    ):
        session = with_real_opening(session, trace)
    Terminal(session, file, real_dice, quiet=as_json or quiet).run()
    if as_json:
        say_json(as_dict(game_of(session)))
    elif quiet:
        tell_result(session)


def _file_for(save: Path | None, resume: Path | None) -> GameFile | None:
    if resume and (save is None or is_same_file(save, resume)):
        return GameFile(resume, holds_this_game=True)
    check_outputs(save)
    return GameFile(save) if save else None


def _seat_bots(names: list[str], players: tuple[str, ...]) -> dict[str, str]:
    if len(names) not in (1, len(players)):
        raise UsageError(f"--bots names {len(names)} for {listed(players)}; give one, or one each")
    seats = zip(players, cycle(names))
    return {player: name for player, name in seats if name.lower() != HUMAN}
