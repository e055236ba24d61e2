"""`ludo-kit why`."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from typer import Option

from ludo_kit.board.map import parse_cell
from ludo_kit.cli import options
from ludo_kit.cli.console import draw, say, say_json, tell
from ludo_kit.cli.options import (
    open_ruleset,
    parse_dice_or_card,
    parse_players,
    split,
    with_changes,
)
from ludo_kit.cli.playing.menu import Menu, refusal_line
from ludo_kit.errors import UsageError, quoted
from ludo_kit.game import Game
from ludo_kit.game.events import Event
from ludo_kit.game.model import session_of
from ludo_kit.game.view import game_text
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.ruleset.seating import find_player, seat_players
from ludo_kit.ruleset.sections.deck import DISCARD, PLAY
from ludo_kit.wording import wording_of
from ludo_kit.wording.definitions import definitions_used_by

_WORD = re.compile(r"([^\W\d]\w*)(['\"]?\s*[=:])?|-?\d+")


def why(
    source: options.Source,
    roll: Annotated[
        str,
        Option("--roll", metavar="DICE", help="The roll, as in 4 or 3,5; or a card, as in king."),
    ],
    position: Annotated[
        options.Names,
        Option(
            "--position",
            metavar="STEPS",
            help='Where the pieces stand, as in "red=54,10 yellow=5".',
        ),
    ] = None,
    turn: Annotated[
        str | None,
        Option(
            "--turn",
            metavar="PLAYER",
            help="Who rolls. By default, the first player in --position.",
        ),
    ] = None,
    state: Annotated[
        options.Names,
        Option("--state", metavar="NAME=N", help="Set a variable, as in red.captures=1."),
    ] = None,
    answers: Annotated[
        options.Names,
        Option("--answer", metavar="MOVE", help="Answer the next question that a rule asks."),
    ] = None,
    players: options.Players = None,
    on: options.On = None,
    off: options.Off = None,
    settings: options.Set = None,
    plugin_files: options.PluginFiles = None,
    trace: options.Trace = False,
    as_json: options.Json = False,
) -> None:
    """Say what a roll can do in a position, and which rule refuses each other move."""
    ruleset = open_ruleset(source, on, off, settings, plugin_files)
    steps = _parse_position(" ".join(position or ()), ruleset)
    seated = seat_players(ruleset, parse_players(players) or _enough_players(list(steps), ruleset))
    turn = turn or next(iter(steps), seated[0])
    if not (dice := parse_dice_or_card(roll, ruleset)):
        advice = (
            "a card; write its name" if ruleset.deck else "a roll; write 4, or 3,5 for two dice"
        )
        raise UsageError(f"{quoted(roll)} is not {advice}")
    start: dict[str, Any] = {"position": steps, "turn": turn, "state": _parse_state(state)}
    if ruleset.deck and ruleset.deck.deal:
        ruleset, start["hands"] = _without_folds(ruleset), {turn: dice}
    game = Game(ruleset, seated, trace=trace, **start)
    before = game_text(session_of(game))
    events = _played(game, dice, list(answers or ()))
    stuck = game.turn if _is_stuck(game) else None
    moves = [] if stuck else game.view(game.turn)["moves"]
    if as_json:
        refused = [refusal._asdict() for refusal in game.why(stuck)]
        say_json({"moves": moves, "refused": refused, "events": [e.to_dict() for e in events]})
        return
    draw(before)
    say()
    tell(events, ruleset)
    if stuck:
        say(wording_of(ruleset).say("hand.unplayable"))
    for line in () if stuck else Menu(session_of(game)).lines(has_numbers=False):
        say(f"  legal    {line}", "green")
    say_refusals(game, with_hooks=True, reader=stuck)
    if game.question:
        say(f'  To go on, add --answer "{moves[0]["text"]}" or another of these.', "dim")


def _without_folds(ruleset: Ruleset) -> Ruleset:
    """Rules that wait at a card that cannot be played, where a fold would bring on a deal."""
    return with_changes(ruleset, {"deck": {"stuck": "discard"}})


def _is_stuck(game: Game) -> bool:
    return session_of(game).machine.is_choosing_a_card() and game.legal_moves()[0].way == DISCARD


def _played(game: Game, dice: Sequence[int | str], answers: list[str]) -> list[Event]:
    """Plays the roll, and the answers as their questions come. It stops at one with no answer."""
    first, has_rolled = 0 if game.question else len(game.events), False
    while True:
        if game.question and answers:
            game.play(answers.pop(0))
        elif not game.question and not has_rolled:
            if game.awaiting != "move":
                game.roll(*dice)
            elif not _is_stuck(game):
                game.play(f"{PLAY} {dice[0]}")
            has_rolled = True
        elif answers:
            raise UsageError(f"no question is left for the answer {quoted(answers[0])}")
        else:
            return game.events[first:]


def say_refusals(game: Game, with_hooks: bool = False, reader: str | None = None) -> None:
    for refusal in game.why(reader):
        say(f"  {refusal_line(refusal, game.ruleset)}")
        if with_hooks and (rule := game.ruleset.rules.get(refusal.rule)):
            used = definitions_used_by(rule.hook, game.ruleset)
            for line in *rule.hook.splitlines(), *map(": ".join, used.items()):
                say(f"           {line}", "dim")


def _parse_position(text: str, ruleset: Ruleset) -> dict[str, list[Any]]:
    """Reads `red=54,d4 yellow=`, and as well a position as an example writes it."""
    if re.match(r"\W*\d", text):
        raise UsageError(f"{quoted(text)} names no player; write it as in red=54,10")
    if long := re.search(r"\d{10}", text):
        raise UsageError(f"no step is as far as {long[0]}...")
    position: dict[str, list[Any]] = {}
    steps: list[int | str] = []
    for word in _WORD.finditer(text):
        name, is_heading = word[1], word[2]
        if not name:
            steps.append(int(word[0]))
        elif position and parse_cell(name) and not (is_heading or name in ruleset.board.players):
            steps.append(name.lower())
        else:
            steps = position[find_player(ruleset, name)] = []
    return position


def _enough_players(named: list[str], ruleset: Ruleset) -> list[str]:
    usual = seat_players(ruleset, ruleset.min_players)
    return list(dict.fromkeys([*named, *usual]))[: max(len(named), ruleset.min_players)]


def _parse_state(given: options.Names) -> dict[str, int]:
    state = {}
    for setting in split(given):
        if not (found := re.fullmatch(r"(\S+?)\s*[=:]\s*(-?\d{1,20})", setting)):
            raise UsageError(f"--state needs NAME=N, as in red.captures=1, not {quoted(setting)}")
        state[found[1]] = int(found[2])
    return state
