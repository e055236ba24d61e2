"""Asks a bot for its move in a `Game`."""

from functools import partial

from ludo_kit import limits
from ludo_kit.bots.registry import Bot, BuiltIn, find_bot, name_of, new_chooser, strategies_of
from ludo_kit.errors import BotError, IllegalAction
from ludo_kit.extension.finding import fault_from
from ludo_kit.game import Game
from ludo_kit.game.actions import find_move, out_of_order
from ludo_kit.game.cards.seen import seed_for_copies
from ludo_kit.game.events import Event
from ludo_kit.game.lending import lend
from ludo_kit.game.model import session_of
from ludo_kit.game.moves import Move
from ludo_kit.game.rule_errors import rule_errors
from ludo_kit.game.session import Session


def choose(game: Game, bot: str | Bot = "lumi") -> Move:
    """The move that a bot picks. One seed and one position always give the same.

    A bot is a name, or a function from a game to one of its legal moves. The function is handed a
    reseeded copy, so it can try things out and cannot see the dice to come.
    """
    player, session = find_bot(bot, game.ruleset), session_of(game)
    if not session.legal:
        raise out_of_order(session)
    return ask(player, bot, game) if callable(player) else built_in_move(session, player)


def built_in_move(session: Session, bot: BuiltIn) -> Move:
    machine, legal = session.machine, session.legal
    if len(legal) == 1:
        return legal[0]
    with rule_errors(session.ruleset):
        chooser = new_chooser(session.ruleset, machine.teams, [bot])
        return legal[chooser.choose(machine, strategies_of([bot])[0], session.seed.stream("bots"))]


def act(game: Game, bot: str | Bot) -> list[Event]:
    """Has a bot take the action that is awaited: a roll, or a move."""
    return game.roll() if game.awaiting == "roll" else game.play(choose(game, bot))


def is_cut_short(game: Game, max_rolls: int = limits.ROLLS) -> bool:
    """Whether a game between bots has gone on for so long that it counts as unfinished."""
    return session_of(game).machine.is_cut_short(max_rolls)


def ask(function: Bot, bot: str | Bot, game: Game) -> Move:
    """The move that a bot's function picks. Errors call it by `bot`, which may be a name."""
    session = session_of(game)
    try:
        answer = lend(game, partial(seed_for_copies, session), function)
    except Exception as error:
        fault = fault_from(error, f"the bot `{name_of(bot)}` failed as {game.turn}")
        raise BotError(str(fault) if fault.line else fault.message) from error
    try:
        return find_move(session, answer)
    except IllegalAction as error:
        # The error lists the legal moves, and with them the hand.
        cause = "" if session.machine.program.has_hands else f": {error}"
        raise BotError(f"the bot `{name_of(bot)}` picked an illegal move{cause}") from None
