"""Tells whether a plugin's code plays as it did when a network was trained.

Neither the code's text nor its version can say: a comment changes the one, and nothing makes an
edit change the other. So some seeded games of random moves are played, and a digest is kept of
all that happened. They depend on the engine as a saved game does, and on no order of moves.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from itertools import count

from ludo_kit.core.chance import draw
from ludo_kit.errors import LudoKitError
from ludo_kit.game import Game
from ludo_kit.game.notation import spell_action
from ludo_kit.ruleset.model import Ruleset, program_of

_BUNDLED = "ludo_kit_plugins."
_MOST_GAMES = 20
_MOST_WORK = 10_000  # a position and a legal move count 1 each


def runs_outside_code(ruleset: Ruleset) -> bool:
    """Whether a plugin that is not bundled takes part in a turn, under whatever name."""
    plugins = program_of(ruleset).called_plugins.values()
    return any(not type(plugin).__module__.startswith(_BUNDLED) for _, plugin in plugins)


@lru_cache(maxsize=16)
def digest_of_play(ruleset: Ruleset, players: tuple[str, ...]) -> str:
    """Empty where no outside code runs, since `digest_of` then covers all that decides play."""
    if not runs_outside_code(ruleset):
        return ""
    digest, work = sha256(), 0
    for facts, moves in _positions(ruleset, players):
        digest.update(repr((facts, moves)).encode())
        if (work := work + 1 + len(moves)) >= _MOST_WORK:
            break
    return digest.hexdigest()[:32]


def _positions(ruleset: Ruleset, players: tuple[str, ...]) -> Iterator[tuple[object, list[str]]]:
    """The facts and the legal moves of each position, game after game."""
    for seed in range(_MOST_GAMES):
        with suppress(LudoKitError):  # a rule that fails ends the game early, which shows too
            game = Game(ruleset, players, seed=seed)
            for action in count():
                legal = {spell_action(move): move for move in game.legal_moves()}
                moves = sorted(legal)
                yield (game.turn, game.pieces, game.places, game.scores), moves
                if game.over:
                    break
                if moves:
                    game.play(legal[moves[draw(seed, action, len(moves))]])
                else:
                    game.roll()
