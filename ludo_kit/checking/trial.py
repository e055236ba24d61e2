"""Finds dead games by playing a few, at random. It knows nothing of any one game's rules."""

import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product

from ludo_kit.errors import RuleError
from ludo_kit.game.events import Event
from ludo_kit.game.model import Game, session_of
from ludo_kit.game.moves import Move
from ludo_kit.ruleset.model import Ruleset

_GAME_ACTIONS = 20_000  # rolls and moves; the longest preset needs a few thousand
STILL_ACTIONS = 2_000  # in a row that change no piece, after which a game counts as stuck
_WANDERING = 500  # rolls and moves, before a game leans toward home
_GAMES = 20  # for each number of players, unless one ends properly sooner
_ALL_ACTIONS = 60_000
SECONDS = 5  # of processor time, for rules that are slow


class Ending(Enum):
    RESULT = auto()  # a win or a draw
    NO_RESULT = auto()  # nobody can go on, and nobody has a place
    ERROR = auto()
    STUCK = auto()
    NO_CARD = auto()  # the game was ended because nobody could play one
    CUT_SHORT = auto()


@dataclass(frozen=True)
class Trial:
    players: int
    ending: Ending
    actions: int
    game: Game | None = None
    error: RuleError | None = None


def random_actions(game: Game, seed: int) -> Iterator[list[Event]]:
    """Plays a game at random, and yields the events of each roll and move."""
    chooser = random.Random(seed)
    while not game.over:
        moves = game.legal_moves()
        yield game.play(leaning_home(game, chooser.choice(moves))) if moves else game.roll()


def leaning_home(game: Game, move: Move) -> Move:
    """A move that was picked at random; but in a long game, few walks lead away from home.

    Pieces that may walk either way would otherwise wander for very long. Any move stays possible,
    and the answer depends only on the game so far.
    """
    length = session_of(game).length
    if length < _WANDERING or not move.count or move.target >= move.origin:
        return move
    chooser = random.Random(length)
    onward = [it for it in game.legal_moves() if it.count and it.target > it.origin]
    return chooser.choice(onward) if onward and chooser.randrange(8) else move


def play_trials(ruleset: Ruleset) -> list[Trial]:
    """Plays each number of players in turn, until a game of that number has a result."""
    trials: list[Trial] = []
    deadline = time.process_time() + SECONDS
    for seed, players in product(
        range(_GAMES), range(ruleset.min_players, ruleset.max_players + 1)
    ):
        if sum(it.actions for it in trials) > _ALL_ACTIONS or time.process_time() > deadline:
            break
        if not any(it.players == players and it.ending is Ending.RESULT for it in trials):
            trials.append(_play(ruleset, players, seed, deadline))
    return sorted(trials, key=lambda trial: trial.players)


def _play(ruleset: Ruleset, players: int, seed: int, deadline: float) -> Trial:
    actions = last_change = 0
    try:
        game = Game(ruleset, players, seed=seed)
        session = session_of(game)
        steps = list(session.machine.steps)
        for actions, _ in enumerate(random_actions(game, seed), 1):
            if session.machine.steps != steps:
                steps, last_change = list(session.machine.steps), actions
            if actions - last_change >= STILL_ACTIONS:
                return Trial(players, Ending.STUCK, actions, game)
            if actions >= _GAME_ACTIONS or time.process_time() > deadline:
                return Trial(players, Ending.CUT_SHORT, actions, game)
    except RuleError as error:
        return Trial(players, Ending.ERROR, actions, error=error)
    if ruleset.deck and ruleset.deck.deal and _has_stalled(game):
        return Trial(players, Ending.NO_CARD, actions, game)
    return Trial(players, Ending.RESULT if game.places else Ending.NO_RESULT, actions, game)


def _has_stalled(game: Game) -> bool:
    """Whether the game's end came from no rule."""
    return any(event.kind == "end_game" and not event.rule for event in game.events)
