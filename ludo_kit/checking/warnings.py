"""Warnings that come from reading a ruleset's files: what is written there, but has no effect."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from ludo_kit.board.build import GEOMETRY, JUMPS, ONE_WAY_JUMPS, is_empty
from ludo_kit.checking.hook_warnings import hook_warnings
from ludo_kit.documents.nodes import Node, fold
from ludo_kit.documents.schemas import schema
from ludo_kit.errors import Fault, listed, quoted
from ludo_kit.extension.calling import call, written_arguments
from ludo_kit.ruleset.advice.causes import fault_for_user
from ludo_kit.ruleset.compile.program import Program
from ludo_kit.ruleset.files import Resolved
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.ruleset.overlay import NOT_INHERITED
from ludo_kit.ruleset.sections.rule_options import option_values, rule_keys


def warnings_in_files(ruleset: Ruleset, resolved: Resolved, program: Program) -> list[Fault]:
    """The warnings for all but what a preset wrote, since the user cannot change that."""
    found = [
        *_empty_parts(resolved),
        *chained_jumps(resolved.document.section("board"), ruleset.board.jumps),
        *_added_jumps(resolved),
        *_overruled_settings(program, resolved.document),
        *_swallowed_keys(resolved.document),
        *_sentences_changed_alone(program, resolved.document),
        *_hooks_changed_alone(resolved),
        *_idle_rules(ruleset, resolved.document),
        *hook_warnings(ruleset),
    ]
    houses = {house.document.source for house in resolved.house_rules}
    faults = (
        fault_for_user(resolved, place, message)
        for place, message in found
        if not place.source.is_bundled or place.source in houses
    )
    return list(dict.fromkeys(faults))


def _empty_parts(resolved: Resolved) -> Iterator[tuple[Node, str]]:
    for layer in resolved.layers:
        board = layer.written.value.get("board")
        if board and isinstance(board.value, dict) and is_empty(board):
            message = "this board has no routes, tags or jumps, so the inherited one is used"
            yield board.name_place(), message
    for house in resolved.house_rules:
        if not house.document.value.keys() - set(NOT_INHERITED):
            yield house.asked_at, f"the house rule {quoted(house.name)} is empty"


def chained_jumps(board: Node, jumps: Mapping[int, int]) -> Iterator[tuple[Node, str]]:
    for origin, target in _jumps_in(board).items():
        if origin in jumps and target.value in jumps:
            other = f"{target.value} to {jumps[target.value]}"
            message = f"this jump ends on another ({other}), which is not taken"
            yield target, f"{message}: the piece stays on {target.value}"


def _jumps_in(board: Node) -> dict[int, Node]:
    return {int(step): to for key in JUMPS for step, to in board.section(key).value.items()}


def _added_jumps(resolved: Resolved) -> Iterator[tuple[Node, str]]:
    """Finds a file's own `jumps` that stand among inherited ones, which it does not show."""
    houses = {house.document.source for house in resolved.house_rules}
    final = _jumps_in(resolved.document.section("board"))
    below: dict[int, Node] = {}
    for layer in resolved.layers:
        board = layer.whole.section("board")
        own = _jumps_in(board)
        if board.value.keys() & {*GEOMETRY, *ONE_WAY_JUMPS}:
            below = {}
        kept = [
            f"{step} to {to.value}"
            for step, to in sorted(below.items())
            if final.get(step) is to and step != to.value
        ]
        if kept and own.keys() - below.keys() and layer.whole.source not in houses:
            shown = listed(kept if len(kept) < 7 else [*kept[:5], f"{len(kept) - 5} more"])
            message = f"these jumps are added to the inherited ones ({shown})"
            fix = "to replace those, write yours under `snakes` and `ladders`"
            yield board.value["jumps"].name_place(), f"{message}; {fix}"
        below |= own


def _overruled_settings(program: Program, document: Node) -> Iterator[tuple[Node, str]]:
    for hook in program.implementations("amend_ruleset"):
        if not written_arguments(hook):  # one that takes the settings has had regard to them
            changes = dict(call(hook) or {})
            changes.pop("board", None)  # a tag that the file has is the file's
            for name, node, value in _differences(document, changes):
                plugin = f"the plugin `{hook.plugin_name}`"
                yield node, f"this has no effect: {plugin} sets `{name}` to {quoted(value)}"


def _differences(written: Node, changes: Mapping[str, Any]) -> Iterator[tuple[str, Node, Any]]:
    for key, value in changes.items():
        node = written.value.get(key)
        if node and isinstance(value, Mapping):
            if not isinstance(node.value, dict):  # a `setup` for all holds for those not named
                continue
            for name, inner, wanted in _differences(node, value):
                yield f"{key}.{name}", inner, wanted
        elif node and node.plain() != (list(value) if isinstance(value, tuple) else value):
            yield key, node, value


def _swallowed_keys(document: Node) -> Iterator[tuple[Node, str]]:
    """Finds a key that is indented as far as the block of text above it, and so is part of it."""
    holders = [(rule, rule_keys()) for rule in document.section("rules").value.values()]
    for holder, keys in [(document, list(schema("ruleset")["properties"])), *holders]:
        for name, text in holder.value.items():
            if text.style in ("|", ">") and text.key:
                for found in re.finditer(rf"\b({'|'.join(map(re.escape, keys))}):", text.value):
                    (place,) = text.inside([found.start()])
                    if not text.source.line(place.line)[: place.column - 1].strip():
                        read_as = f"this is read as a part of `{name}` on line {text.key.line}"
                        yield place, f"{read_as}; if it is a key, line it up with that one"


def _sentences_changed_alone(program: Program, document: Node) -> Iterator[tuple[Node, str]]:
    """Finds an inherited rule whose new sentence has a number that the rule does not have."""
    for name, rule in document.section("rules").value.items():
        says, options = rule.value.get("says"), option_values(rule)
        if says and options and says.source is not rule.value["hook"].source:
            hooks = program.hooks_of(name)
            values = [it if isinstance(it, list) else [it] for it in options.values()]
            known = {str(abs(n)) for n in chain(*values, *(hook.numbers for hook in hooks))}
            if other := [it for it in re.findall(r"\d+", says.value) if it not in known]:
                settings = listed(f"`{name}: {json.dumps(it)}`" for name, it in options.items())
                message = f"`says` changes only the sentence, and the rule knows of no {other[0]}"
                yield says, f"{message}; to change how it plays, set its {settings}"


def _hooks_changed_alone(resolved: Resolved) -> Iterator[tuple[Node, str]]:
    """Finds a rule that was copied in and given another hook, with its sentence forgotten."""
    latest: dict[tuple[str, str], list[str]] = {}
    for layer in resolved.layers:
        for name, rule in layer.written.section("rules").value.items():
            keys = rule.value.keys() & {"hook", "says"} if isinstance(rule.value, dict) else set()
            words = {key: _words(rule.get(key)) for key in keys}
            same = {key for key in keys if words[key] == latest.get((fold(name), key))}
            if "hook" in keys and same == {"says"}:
                message = f"{quoted(name)} has a new hook, but players still read its old sentence"
                yield rule.value["says"], message
            latest |= {(fold(name), key): words[key] for key in keys}


def _words(text: str | list[str]) -> list[str]:
    return (" ".join(text) if isinstance(text, list) else text).split()


def _idle_rules(ruleset: Ruleset, document: Node) -> Iterator[tuple[Node, str]]:
    for name, rule in ruleset.rules.items():
        if rule.enabled and rule.idle:
            dice = "one die" if ruleset.dice.count == 1 else f"{ruleset.dice.count} dice"
            dice = "cards" if ruleset.deck else dice
            message = f"the rule {quoted(name)} never fires: with {dice}, its condition cannot hold"
            yield document.section("rules").value[name].value["hook"], message
