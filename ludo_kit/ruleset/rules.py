"""Checks the `rules` section: each rule's variables and hooks."""

import re
from dataclasses import dataclass, replace

from ludo_kit import limits
from ludo_kit.documents.nodes import Faults, Node
from ludo_kit.dsl import checker, parser
from ludo_kit.dsl.terms import Hook, Vocabulary
from ludo_kit.dsl.words import SCOPES, is_built_in
from ludo_kit.errors import did_you_mean, quoted
from ludo_kit.ruleset.model import Rule, label_for, source_of


@dataclass(frozen=True)
class CheckedRule:
    about: Rule
    hooks: list[Hook]


def declared_variables(section: Node, faults: Faults) -> dict[str, list[str]]:
    """By variable, the rules that declare it."""
    declared: dict[str, list[str]] = {}
    for rule, entry in section.value.items():
        for item in entry.items("state"):
            name = item.value.strip().lower()
            if problem := _variable_problem(name):
                faults.add(item, problem)
            else:
                declared.setdefault(name, []).append(rule)
            if len(declared) > limits.VARIABLES:
                raise faults.fatal(item, f"this is over the limit of {limits.VARIABLES} variables")
    return declared


def _variable_problem(variable: str) -> str:
    scope, dot, name = variable.partition(".")
    if not dot:
        return f"a variable needs a scope, as in {quoted(f'player.{variable}')}"
    if scope not in SCOPES:
        return f"unknown scope {quoted(scope)}{did_you_mean(scope, SCOPES)}"
    if not re.fullmatch(r"[^\W\d]\w*", name):
        return f"{quoted(name)} must be one word of letters, digits and `_`"
    if is_built_in(scope, name) or name in parser.KEYWORDS:
        return f"`{variable}` means something already; pick another name"
    return ""


def check_rules(
    document: Node, vocabulary: Vocabulary, declared: dict[str, list[str]], faults: Faults
) -> list[CheckedRule]:
    """Leaves out an inherited rule that is off and does not fit, say for lack of a tag."""
    entries: dict[str, Node] = document.section("rules").value
    on = {name for name, entry in entries.items() if entry.get("enabled", True)}
    dormant = {name: rules[0] for name, rules in declared.items() if on.isdisjoint(rules)}
    in_play = replace(vocabulary, dormant=dormant)
    checked = []
    for name, entry in entries.items():
        written: Node = entry.value["hook"]
        inherited = written.source is not document.source
        texts = written.value if isinstance(written.value, list) else [written]
        hooks, sound = [], True
        for text in texts:
            found, errors = checker.check(text.value, in_play if name in on else vocabulary)
            hooks += found
            sound &= not errors
            if text.damaged or (inherited and name not in on):
                continue
            note = f" (in the inherited rule {quoted(name)})" if inherited and text.line else ""
            note = note if text.line else f" (in the rule {quoted(name)})"
            places = text.inside([error.offset for error in errors])
            for place, error in zip(places, errors, strict=True):
                faults.add(place, error.message + note)
        if not texts:
            faults.add(written, "`hook` cannot be empty")
        elif sound:
            checked.append(CheckedRule(_describe(name, entry, texts, hooks), hooks))
    return checked


def _describe(name: str, entry: Node, texts: list[Node], hooks: list[Hook]) -> Rule:
    hook = "\n".join(text.value.strip() for text in texts)
    first = texts[0]
    return Rule(
        name=name,
        label=" ".join(entry.get("label", label_for(name)).split()),
        says=" ".join(entry.get("says", hook).split()),
        hook=hook,
        enabled=entry.get("enabled", True),
        switch=entry.get("switch", True),
        source=source_of(replace(first, line=first.line + (first.style in ("|", ">")))),
        idle=all(hook.condition.constant is False for hook in hooks),
    )
