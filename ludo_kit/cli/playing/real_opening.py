"""A shared opening with real dice. It is the first roll too, so the players must throw it."""

from dataclasses import replace
from itertools import count

from typer import Exit

from ludo_kit.cli.console import say
from ludo_kit.cli.options import parse_dice
from ludo_kit.cli.playing.terminal import QUITTING
from ludo_kit.game.machines.tracing import machine_kind
from ludo_kit.game.session import Session
from ludo_kit.game.start import Round, roll_off
from ludo_kit.wording import Fact, wording_of


def with_real_opening(session: Session, trace: bool) -> Session:
    """The same game, begun anew from the dice that its people type."""
    ruleset, start, rounds = session.ruleset, session.start, list[Round]()
    tied = players = list(start.position)
    streams = count(session.seed.stream("opening"))
    while len(tied) > 1:
        seeded = roll_off(ruleset, players, next(streams))[1][0]
        thrown = {
            it: seeded[it] if it in session.seats else _ask(session, it) or seeded[it]
            for it in tied
        }
        rounds.append(thrown)
        tied = [player for player in tied if thrown[player] == max(thrown.values())]
    start = replace(start, turn=tied[0], opening=tuple(rounds))
    begun = Session(ruleset, start, session.seed, machine_kind(trace))
    begun.seats = session.seats
    return begun


def _ask(session: Session, player: str) -> tuple[int, ...]:
    """Asks for one die. The result is empty if the player leaves it to the game."""
    dice, words = session.ruleset.dice, wording_of(session.ruleset)
    while typed := input(words.text(Fact("ask_opening", player=player))).strip():
        if typed.lower() in QUITTING:
            raise Exit
        match parse_dice(typed, dice):
            case [face] if face in dice.faces:
                return (face,)
        say(words.text(Fact("illegal.face", given=typed, faces=dice.faces)), "red")
    return ()
