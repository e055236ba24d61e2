"""Finds a position in which a sentence's rule matters, by playing with and without it."""

import random
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, takewhile

from ludo_kit.authoring.draft import Draft
from ludo_kit.authoring.fields import Json
from ludo_kit.authoring.keys import put_entry
from ludo_kit.authoring.sentences.form import write_sentence
from ludo_kit.authoring.trying import heading_of, log_of
from ludo_kit.board.map import BoardMap
from ludo_kit.board.model import map_of
from ludo_kit.checking.example_actions import play_action
from ludo_kit.errors import LudoKitError, RuleError, UsageError
from ludo_kit.game import Game
from ludo_kit.game.model import session_of
from ludo_kit.game.notation import spell
from ludo_kit.game.view import shown
from ludo_kit.ruleset.loading import load
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.ruleset.seating import seat_players

_SECONDS = 3  # of processor time
_TRIES = 1500
_TRIES_FOR_A_SHORTER = 60
_ACTIONS, _ACTIONS_OF_A_WHOLE_GAME = 10, 400
_LINES_TOLD = 6


@dataclass(frozen=True)
class _Difference:
    actions: int
    before: Json  # the pieces, before the latest action
    with_rule: Game
    without: Game


def demonstrate(draft: Draft, change: Json) -> Json:
    """The rule's hook, and the game `before` and `after` it fires, if it was seen to."""
    data = draft.data()
    name = write_sentence(draft, data, change)
    ruleset = load(draft.with_data(data).load(), rules={name: True})
    put_entry(data, "rules", name, None)
    without = draft.with_data(data).load()
    view = {"hook": ruleset.rules[name].hook}
    try:
        found = min(_differences(ruleset, without), key=lambda it: it.actions, default=None)
    except RuleError as error:
        raise UsageError(f"this rule would stop the game: {error}") from None
    if found is None:
        return view
    after, otherwise = _outcome(found.with_rule), _outcome(found.without)
    pairs = zip(after["lines"], otherwise["lines"], strict=False)
    alike = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    return view | {
        "before": found.before,
        "after": after | {"lines": after["lines"][-_LINES_TOLD:]},
        "without": otherwise | {"lines": otherwise["lines"][alike:][-_LINES_TOLD:]},
    }


def _outcome(game: Game) -> Json:
    view = game.view(game.turn)
    return {
        "pieces": game.pieces,
        "lines": [line["says"] for line in log_of(game)],
        "heading": heading_of(game),
        "moves": view["moves"],
    }


def _differences(ruleset: Ruleset, without: Ruleset) -> Iterator[_Difference]:
    deadline, last = time.process_time() + _SECONDS, _TRIES
    for seed in count():
        if seed > last or time.process_time() > deadline:
            return
        if found := _try(ruleset, without, seed):
            last = min(last, seed + _TRIES_FOR_A_SHORTER)
            yield found


def _try(ruleset: Ruleset, without: Ruleset, seed: int) -> _Difference | None:
    """Most tries are a few actions from a random position. Some are whole games, for late rules."""
    chance, is_whole = random.Random(seed), seed % 250 == 0
    seats = ruleset.max_players if seed % 5 == 4 else max(ruleset.min_players, 2)
    players = seat_players(ruleset, min(seats, ruleset.max_players))
    position = None if is_whole else {it: _steps(ruleset, it, chance) for it in players}
    try:
        game, other = (
            Game(rules, players, position=position, turn=players[0], seed=seed)
            for rules in (ruleset, without)
        )
    except RuleError:
        raise
    except LudoKitError:  # the rules allow no such position
        return None
    before, dice = other.pieces, list[int]()
    for actions in range(_ACTIONS_OF_A_WHOLE_GAME if is_whole else _ACTIONS):
        if _in_sight(game) != _in_sight(other):
            return _Difference(actions, before, game, other)
        if game.over:
            break
        before = game.pieces
        if moves := game.legal_moves():
            texts = dict(zip(moves, spell(moves), strict=True))
            changed = [move for move in moves if move not in other.legal_moves()]
            action = f"move {texts[chance.choice(changed or moves)]}"
        elif ruleset.deck:
            left = [card for (card,), _ in game.outcomes()]
            if is_whole or seed % 2 or not (dice and dice[0] in left):
                dice = [chance.choice(left)]
            action = f"draw {dice[0]}"
        else:
            if is_whole or not dice or seed % 2:  # the other tries repeat a roll, for streaks
                dice = chance.choices(ruleset.dice.faces, k=ruleset.dice.count)
            action = f"roll {' '.join(map(str, dice))}"
        for one in game, other:
            play_action(session_of(one), action)
    return None


def _in_sight(game: Game) -> object:
    """Moves that are written alike count as alike, so that their difference is played out."""
    asked = game.turn, spell(game.legal_moves()), game.counts
    return game.pieces, asked, game.places, shown(session_of(game))


def _steps(ruleset: Ruleset, player: str, chance: random.Random) -> list[int | str]:
    """The route's ends and the branches are favoured, since many rules are about them."""
    home, pieces = ruleset.board.home, ruleset.pieces
    out = chance.choice([1, 1, min(2, pieces), chance.randint(0, pieces), pieces])
    ends = [1, *range(max(1, home - 4), home), *_on_branches(map_of(ruleset.board), player)]
    steps = [
        chance.choice(ends) if chance.random() < 0.2 else chance.randint(1, max(1, home - 1))
        for _ in range(out)
    ]
    return steps + [home if steps and chance.random() < 0.15 else 0] * (pieces - out)


@lru_cache(maxsize=16)
def _on_branches(board: BoardMap, player: str) -> list[int | str]:
    """The branches' squares that lead that player home."""
    distances = board.distances_home(player)
    return [str(cell) for cell in board.branch_squares if distances.get(cell)]
