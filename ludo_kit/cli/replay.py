"""`ludo-kit replay`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ludo_kit.cli import options
from ludo_kit.cli.console import draw, say, say_json, tell
from ludo_kit.cli.options import open_game
from ludo_kit.cli.review import tell_review
from ludo_kit.errors import UsageError
from ludo_kit.game import Game
from ludo_kit.game.model import game_of, session_of
from ludo_kit.game.narration import status
from ludo_kit.game.session import Session
from ludo_kit.game.view import game_text
from ludo_kit.wording import Fact, wording_of


def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="A saved game.")],
    to: Annotated[
        int | None, Option("--to", metavar="N", min=0, help="Stop after that many rolls and moves.")
    ] = None,
    review: Annotated[
        bool, Option("--review", help="Show who was lucky and who played well, and when.")
    ] = False,
    bot: Annotated[
        str | None, Option("--bot", metavar="lumi:FILE", help="Review with a trained file.")
    ] = None,
    plugin_files: options.PluginFiles = None,
    trace: options.Trace = False,
    as_json: options.Json = False,
) -> None:
    """Print a saved game from its start, or review it."""
    session = session_of(open_game(file, plugin_files, trace))
    if to is not None:
        if to > session.length:
            raise UsageError(f"this game has only {session.length} rolls and moves")
        session.rewind(to)
    if review:
        tell_review(session, bot or "lumi:hard", as_json)
    elif bot:
        raise UsageError("--bot goes with --review")
    else:
        tell_game(session, as_json)


def tell_game(session: Session, as_json: bool) -> None:
    game = game_of(session)
    if as_json:
        say_json(as_dict(game))
        return
    seed = "" if _has_secrets(game) else f", seed {game.seed}"
    say(f"{game.ruleset.name}{seed}", "bold")
    tell(game.events, game.ruleset)
    tell_result(session)


def as_dict(game: Game) -> dict[str, object]:
    facts = (
        "seed players turn awaiting position counts ranking winner winners places scores".split()
    )
    events = [event.to_dict() for event in game.events]
    known = {k: getattr(game, k) for k in facts} | ({"seed": None} if _has_secrets(game) else {})
    return {"ruleset": game.ruleset.name, **known, "events": events}


def _has_secrets(game: Game) -> bool:
    """Whether hands are still secret. The seed would then give every card away."""
    return session_of(game).machine.program.has_hands and not game.over


def tell_result(session: Session) -> None:
    game = game_of(session)
    say()
    draw(game_text(session))
    words, result = wording_of(game.ruleset), status(session.machine)
    if not game.over:
        say(words.say("not_over", status=result))
        return
    say(words.say("winner" if game.winner else "stop", status=result), "bold")
    if len(game.ranking) > len(game.winners):
        places = [Fact("ranked", place=at, player=name) for name, at in game.places.items()]
        say(words.say("ranking", places=places))
