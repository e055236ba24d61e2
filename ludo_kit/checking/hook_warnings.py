"""Warnings about hooks and definitions that load, but hardly mean what their author did."""

import re
from collections.abc import Iterator

from ludo_kit.board.model import map_of
from ludo_kit.core import phases
from ludo_kit.documents.nodes import Node, fold
from ludo_kit.dsl import parser
from ludo_kit.dsl.terms import Hook
from ludo_kit.errors import quoted
from ludo_kit.ruleset.adapting import adapted, hook_texts
from ludo_kit.ruleset.model import Ruleset, origin_of, program_of
from ludo_kit.ruleset.overlay import defined_name
from ludo_kit.ruleset.sections.settings import score_formula

_Warnings = Iterator[tuple[Node, str]]
_MISPLACED_STEP = (
    "a number from another player's `.step` is used as a place, but each route counts its own "
    "steps; use the piece's `.square`, as in `foremost(p for p in rivals.pieces).square`"
)
_SECRET_IN_A_VARIABLE = (
    "this hook reads a hidden card and sets a variable, which every player can see; "
    "if the card is to stay secret, leave the variable out"
)


def hook_warnings(ruleset: Ruleset) -> _Warnings:
    resolved = origin_of(ruleset).resolved
    yield from _in_hooks(ruleset, resolved.document)
    yield from _idle_definitions(ruleset, resolved.document)
    yield from _idle_cards(ruleset, resolved.document)


def _in_hooks(ruleset: Ruleset, document: Node) -> _Warnings:
    program, dice = program_of(ruleset), ruleset.dice.count
    routes_differ = len(set(map_of(ruleset.board).routes.values())) > 1
    is_answered = program.implementations("on_ask") or any(
        rule.hook.phase == phases.ASK for rule in program.hooks_in_force
    )
    for hook, text, start, written in _written_hooks(ruleset, document):
        found = []
        if hook.misplaces_steps and routes_differ:
            found.append((max(0, written.find(".step")), _MISPLACED_STEP))
        if not is_answered and any(effect.startswith("ask") for effect in hook.spellings):
            fix = "add a hook such as `on ask then offer accept, offer refuse`"
            found.append(
                (written.rfind("ask"), f"this question is dropped: it has no offer; {fix}")
            )
        if hook.words & {"player.hand", "move.card"} and any(
            effect.startswith("set") for effect in hook.spellings
        ):
            found.append((written.find("set "), _SECRET_IN_A_VARIABLE))
        for die in re.finditer(r"\broll\.die\(\s*([0-9]+)\s*\)", written):
            if not 1 <= int(die[1]) <= dice and "roll.dice" not in hook.words:
                which = "the only die is 1" if dice == 1 else f"the dice are numbered 1 to {dice}"
                found.append((die.start(), f"{quoted(die[0])} is always 0: {which}"))
        yield from ((text.inside([start + offset])[0], message) for offset, message in found)


def _written_hooks(ruleset: Ruleset, document: Node) -> Iterator[tuple[Hook, Node, int, str]]:
    """Each hook in force, with the text that holds it, its offset there, and its own words."""
    program, rules = program_of(ruleset), adapted(document).section("rules").value
    for name, rule in ruleset.rules.items():
        hooks = program.hooks_of(name)
        texts = hook_texts(rules[name].value["hook"]) if rule.enabled else []
        places = ((text, *found) for text in texts for found in parser.split(text.value))
        yield from ((hook, *place) for hook, place in zip(hooks, places, strict=False))
    if program.score and (score := score_formula(document)):
        yield program.score.hook, score, 0, parser.tidy(score.value)


def _idle_definitions(ruleset: Ruleset, document: Node) -> _Warnings:
    """Finds a file's own definitions that are hidden, or that nothing names."""
    bodies, used = document.section("define").value, _names_in_code(document)
    for heading, body in bodies.items():
        name = defined_name(heading)
        if name in ruleset.board.players or name in ruleset.plugins:
            owner = "plugin" if name in ruleset.plugins else "player"
            yield body.name_place(), f"in a hook, `{name}` is the {owner}; rename this definition"
        elif name not in used and body.source is document.source:
            yield body.name_place(), f"nothing uses `{name}`, so it has not been checked"


def _idle_cards(ruleset: Ruleset, document: Node) -> _Warnings:
    """Finds a card with no count, in a game whose rules could not give it a meaning."""
    program = program_of(ruleset)
    is_tested = any(
        0 in rule.hook.numbers and "roll.total" in rule.hook.words
        for rule in program.hooks_in_force
    )
    if ruleset.deck and not program.plugin_hooks and not is_tested:
        used = _names_in_code(document)
        for name, entry in document.section("deck").section("cards").value.items():
            if not ruleset.deck.cards[fold(name)].count and fold(name) not in used:
                message = f"the card {quoted(name)} has no count, and no rule names it"
                yield entry.name_place(), message


def _names_in_code(document: Node) -> set[str]:
    code = [*_hooks_in(document.plain()), *map(str, document.get("define", {}).values())]
    return set(re.findall(r"\w+", parser.tidy("\n".join(code))))


def _hooks_in(value: object, is_code: bool = False) -> Iterator[str]:
    """The text of every hook in plain data, wherever it stands."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _hooks_in(item, key in ("hook", "add_hook", "score", "formula"))
    elif isinstance(value, list):
        for item in value:
            yield from _hooks_in(item, is_code)
    elif is_code and isinstance(value, str):
        yield value
