"""Finds the draft's rules that change nothing, by playing the same games with and without each."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from ludo_kit.documents.nodes import fault_at
from ludo_kit.errors import Fault, RuleError, RulesetError, quoted
from ludo_kit.game import Game, showing
from ludo_kit.game.events import Event, is_built_in
from ludo_kit.game.model import session_of
from ludo_kit.ruleset.loading import load
from ludo_kit.ruleset.model import Ruleset, origin_of

_GAMES = 30
_FEWEST_GAMES = 5  # if there is no time for these, nothing is said
_GAMES_FOR_THE_CAUSE = 2
_ACTIONS = 2_000  # in a game
_SECONDS = 5  # of processor time


def unfelt_rules(ruleset: Ruleset) -> list[Fault]:
    document, deadline = origin_of(ruleset).resolved.document, time.process_time() + _SECONDS
    entries = document.section("rules").value
    without = {
        name: other
        for name, rule in ruleset.rules.items()
        if rule.enabled and not rule.idle and entries[name].value["hook"].source is document.source
        if (other := _without(ruleset, name))
    }
    games = 0
    while without and games < _GAMES and time.process_time() < deadline:
        course = list(_course(ruleset, games))
        without = {name: other for name, other in without.items() if _follows(other, games, course)}
        games += 1
    if games < _FEWEST_GAMES:
        return []
    deadline = time.process_time() + _SECONDS
    return [
        fault_at(
            entries[name].name_place(),
            f"{quoted(name)} changed nothing in {games} trial games"
            + (_cause(ruleset, name, deadline) if time.process_time() < deadline else ""),
        )
        for name in without
    ]


def _without(ruleset: Ruleset, name: str) -> Ruleset | None:
    try:
        return load(ruleset, rules={name: False})
    except RulesetError:  # another rule reads its variables
        return None


def _actions(
    ruleset: Ruleset, seed: int, trace: bool = False
) -> Iterator[tuple[Game, list[Event]]]:
    players = ruleset.min_players if seed % 2 else ruleset.max_players
    game, chances = Game(ruleset, players, seed=seed, trace=trace), random.Random(seed)
    yield game, game.events
    for _ in range(_ACTIONS):
        if game.over:
            return
        moves = game.legal_moves()
        yield game, game.play(chances.choice(moves)) if moves else game.roll()


def _course(ruleset: Ruleset, seed: int) -> Iterator[Any]:
    """All that players would notice after each action."""
    try:
        for game, events in _actions(ruleset, seed):
            told = [event.kind for event in events if not is_built_in(event)]
            shown = showing.shown(session_of(game))
            yield game.pieces, game.turn, game.legal_moves(), game.ranking, shown, told
    except RuleError as error:
        yield error.rule


def _follows(ruleset: Ruleset, seed: int, course: list[Any]) -> bool:
    return all(one == other for one, other in zip_longest(_course(ruleset, seed), course))


def _cause(ruleset: Ruleset, name: str, deadline: float) -> str:
    fired, refusers = _firings(ruleset, name)
    rival = next((rule for rule, times in refusers.items() if times == fired), None)
    if rival:
        return f": {_named(ruleset, rival)} refuses each move that it acts on; change that rule"
    others = [other for other, rule in ruleset.rules.items() if rule.enabled and other != name]
    for other in others:
        alone = _without(ruleset, other) if time.process_time() < deadline else None
        if alone and not fired and _firings(alone, name)[0]:
            return f": {_named(ruleset, other)} comes first, and stops it; change that rule"
        if alone and fired and _is_felt(alone, name):
            return f": {_named(ruleset, other)} decides these cases already; change that rule"
    return "; what it does makes no difference" if fired else "; can its condition ever hold?"


def _named(ruleset: Ruleset, name: str) -> str:
    rule = ruleset.rules.get(name) or ruleset.plugins[name]
    return f"`{name}` (“{rule.says.removesuffix('.')}”)"


def _firings(ruleset: Ruleset, name: str) -> tuple[int, Counter[str]]:
    """How often the rule had an effect, and how often each other rule forbade that very move."""
    fired, refusers = 0, Counter[str]()
    try:
        for _, events in _actions(ruleset, 0, trace=True):
            traces = [(e.rule, *e.effect.partition(", for ")) for e in events if e.kind == "trace"]
            forbids = {move: rule for rule, effect, _, move in traces if effect == "forbid"}
            for move in (move for rule, _, _, move in traces if rule == name):
                fired += 1
                refusers.update([forbids[move]] if forbids.get(move, name) != name else [])
    except RuleError:  # the review of the draft tells of it
        pass
    return fired, refusers


def _is_felt(ruleset: Ruleset, name: str) -> bool:
    other, seeds = _without(ruleset, name), range(_GAMES_FOR_THE_CAUSE)
    return other is not None and not all(
        _follows(other, seed, list(_course(ruleset, seed))) for seed in seeds
    )
