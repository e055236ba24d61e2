"""Finds a file's rules and options that change nothing, by playing games with and without each."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from ludo_kit.checking.examples import check
from ludo_kit.checking.trial import SECONDS, random_actions
from ludo_kit.documents.nodes import Node, fault_at
from ludo_kit.errors import Fault, RuleError, RulesetError, quoted
from ludo_kit.game import Game
from ludo_kit.game.events import Event, is_built_in
from ludo_kit.game.model import session_of
from ludo_kit.game.view import shown
from ludo_kit.ruleset.files import Resolved
from ludo_kit.ruleset.loading import load
from ludo_kit.ruleset.model import Ruleset, origin_of, program_of
from ludo_kit.ruleset.sections.rule_options import declared_options, option_values

_GAMES = 30
_FEWEST_GAMES = 5  # if there is no time for these, nothing is said
_GAMES_FOR_THE_CAUSE = 2
_ACTIONS = 2_000  # in a game
_STREAK = (
    "; `roll.repeats` counts the rolls of one turn, so use `roll.streak` to count across turns"
)
_OPTION_STREAK = "; that rule counts the rolls of one turn, so only a roll that rolls again repeats"


class _Part(NamedTuple):
    """A rule, or a `setting` of one."""

    rule: str
    undone: Any  # the rule's entry in a game without this part
    place: Node
    setting: str = ""


def parts_with_no_effect(ruleset: Ruleset) -> list[Fault]:
    """Warnings for the hooks and options in the ruleset's own file, unless that is bundled."""
    resolved = origin_of(ruleset).resolved
    document, deadline = resolved.document, time.process_time() + SECONDS
    entries = document.section("rules").value
    in_force = [name for name, rule in ruleset.rules.items() if rule.enabled and not rule.idle]
    own = [name for name in in_force if entries[name].value["hook"].source is document.source]
    parts = [_Part(name, False, entries[name].name_place()) for name in own]
    parts += [part for name in in_force if name not in own for part in _options(resolved, name)]
    if document.source.is_bundled or not parts:
        return []
    passed = _examples_passed(ruleset)
    without = [
        (part, other)
        for part in parts
        if time.process_time() < deadline
        and (other := _without(ruleset, part.rule, part.undone))
        and passed <= _examples_passed(other)
    ]
    games = 0
    while without and games < _GAMES and time.process_time() < deadline:
        seen = list(_observations(ruleset, games))
        without = [(part, other) for part, other in without if _plays_alike(other, games, seen)]
        games += 1
    if games < _FEWEST_GAMES:
        return []
    deadline = time.process_time() + SECONDS
    warnings = []
    for part, _ in without:
        blamed: tuple[str, ...]
        if part.setting:
            subject, blamed = f"{part.setting} of {quoted(part.rule)}", (part.rule,)
            ending = _OPTION_STREAK if _counts_repeats(ruleset, part.rule) else ""
        else:
            subject = quoted(part.rule)
            ending, blamed = _cause(ruleset, part.rule, deadline)
        message = f"{subject} changed nothing in {games} trial games{ending}"
        warnings.append(replace(fault_at(part.place, message), rules=blamed))
    return warnings


def _options(resolved: Resolved, name: str) -> Iterator[_Part]:
    """What the file sets on a rule that it got elsewhere. Each number added to a list is a part."""
    files = [resolved.parent.document] if resolved.parent else []
    files += [house.document for house in resolved.house_rules]
    origins = (file.section("rules").value.get(name) for file in reversed(files))
    origin = next((rule for rule in origins if rule and rule.section("options").value), None)
    inherited = option_values(origin) if origin else {}
    for option, form in declared_options(resolved.document.section("rules").value[name]).items():
        node = form.value["default"]
        value, old = node.plain(), inherited.get(option)
        if node.source is not resolved.document.source or old in (None, value):
            continue
        if isinstance(value, list) and isinstance(old, list):
            for added in sorted({*value} - {*old}):
                rest = [number for number in value if number != added]
                yield _Part(name, {option: rest}, node, f"the {added} in `{option}`")
        else:
            yield _Part(name, {option: old}, node, f"the option `{option}`")


def _examples_passed(ruleset: Ruleset) -> set[int]:
    return {index for index, result in enumerate(check(ruleset)) if result.passed}


def _without(ruleset: Ruleset, name: str, entry: Any = False) -> Ruleset | None:
    try:
        return load(ruleset, rules={name: entry})
    except RulesetError:  # another rule reads its variables, or the option has another type now
        return None


def _play(ruleset: Ruleset, seed: int, trace: bool = False) -> Iterator[tuple[Game, list[Event]]]:
    players = ruleset.min_players if seed % 2 else ruleset.max_players
    game = Game(ruleset, players, seed=seed, trace=trace)
    yield game, game.events
    for events in islice(random_actions(game, seed), _ACTIONS):
        yield game, events


def _observations(ruleset: Ruleset, seed: int) -> Iterator[object]:
    """All that players would notice after each action of a game."""
    try:
        for game, events in _play(ruleset, seed):
            emitted = [event.kind for event in events if not is_built_in(event)]
            labelled = shown(session_of(game))
            asked = game.turn, game.question, game.legal_moves()
            yield game.pieces, asked, game.places, labelled, emitted
    except RuleError as error:
        yield error.rule


def _plays_alike(ruleset: Ruleset, seed: int, seen: Iterable[object]) -> bool:
    return all(one == other for one, other in zip_longest(_observations(ruleset, seed), seen))


def _cause(ruleset: Ruleset, name: str, deadline: float) -> tuple[str, tuple[str, ...]]:
    """The end of the warning, and any rule without which this one would have an effect."""
    fires = _fires(ruleset, name)
    advice = _STREAK if not fires and _counts_repeats(ruleset, name) else ""
    for rule in ruleset.rules.values():
        if time.process_time() > deadline:
            return advice, ()
        rest = _without(ruleset, rule.name) if rule.enabled and rule.name != name else None
        if rest and (_has_effect(rest, name) if fires else _fires(rest, name)):
            why = "decides these cases already" if fires else "comes first, and stops it"
            says = rule.says.removesuffix(".")
            return f": `{rule.name}` (“{says}”) {why}; change that rule", (rule.name,)
    if fires:
        return "; what it does makes no difference", ()
    return advice or "; can its condition ever hold?", ()


def _counts_repeats(ruleset: Ruleset, name: str) -> bool:
    return any("roll.repeats" in hook.words for hook in program_of(ruleset).hooks_of(name))


def _fires(ruleset: Ruleset, name: str) -> bool:
    with suppress(RuleError):  # the trial games report it
        for _, events in _play(ruleset, 0, trace=True):
            if any(event.kind == "trace" and event.rule == name for event in events):
                return True
    return False


def _has_effect(ruleset: Ruleset, name: str) -> bool:
    other = _without(ruleset, name)
    return other is not None and any(
        not _plays_alike(other, seed, _observations(ruleset, seed))
        for seed in range(_GAMES_FOR_THE_CAUSE)
    )
