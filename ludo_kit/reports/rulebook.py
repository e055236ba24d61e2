"""What a rulebook says: the rules in force, or how they differ from the parent's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ludo_kit.board.map import BoardMap
from ludo_kit.board.model import map_of
from ludo_kit.documents.nodes import fold
from ludo_kit.errors import listed
from ludo_kit.extension.options import as_text
from ludo_kit.reports.basics import basics, card_entries
from ludo_kit.ruleset.changes import workings
from ludo_kit.ruleset.files import Resolved
from ludo_kit.ruleset.model import (
    Plugin,
    Rule,
    Ruleset,
    changes_of,
    game_numbers,
    in_force,
    is_changed,
    options_schema_of,
    origin_of,
    rules_and_plugins,
)
from ludo_kit.ruleset.overlay import NOT_INHERITED
from ludo_kit.ruleset.sections.rule_options import filled
from ludo_kit.wording.definitions import definitions_of

_NO_SETTINGS = {"$schema", "format", "extends", "include", *NOT_INHERITED}
_OUTRIGHT_WIN = ["on", "home", "then", "win"]
_AFTER_HOME = re.compile("on home (if ((?! then ).)* )?then (win|roll again)")


class Entry(NamedTuple):
    label: str
    says: str


@dataclass(frozen=True)
class Section:
    title: str
    entries: list[Entry]


def rules_of_play(ruleset: Ruleset) -> list[Section]:
    """The settings, the cards, and the rules that are in force."""
    entries = (_entry(rule, ruleset) for rule in rules_and_plugins(ruleset))
    found = [
        Section("The game", [Entry(*fact) for fact in basics(ruleset).values()]),
        Section("Cards", [Entry(*card) for card in card_entries(ruleset).values()]),
        Section("Rules", list(filter(None, entries))),
    ]
    return [section for section in found if section.entries]


def sections(ruleset: Ruleset) -> list[Section]:
    """What a player needs: the rules in force, and no others."""
    numbers = game_numbers(ruleset)
    rulings = [Entry(label, filled(says, numbers)) for label, says in _rulings(ruleset)]
    found = [
        *rules_of_play(ruleset),
        Section("Rulings", rulings),
        Section("Sources", [Entry("", " ".join(source.split())) for source in ruleset.sources]),
    ]
    return [section for section in found if section.entries]


def with_switches(ruleset: Ruleset) -> list[Section]:
    """The sections and, for a file with no changes, the switches that `--on` can add."""
    off = [rule for rule in rules_and_plugins(ruleset) if rule.switch and not rule.enabled]
    offered = Section("Switches that are off", [Entry(rule.name, rule.says) for rule in off])
    return [*sections(ruleset), offered] if off and not is_changed(ruleset) else sections(ruleset)


def _entry(rule: Rule | Plugin, ruleset: Ruleset) -> Entry | None:
    if (isinstance(rule, Rule) and rule.idle) or overruled_by(rule, ruleset):
        return None
    if rule.enabled:
        is_untitled = rule.label == rule.says.removesuffix(".")
        return Entry("" if is_untitled else rule.label, sentence(rule))
    if isinstance(rule, Rule) and rule.otherwise:
        return Entry("", rule.otherwise)
    if isinstance(rule, Rule) and fold(rule.name) in changes_of(ruleset).switches:
        return Entry("", f'This game is played without the rule "{rule.says}"')
    return None


def overruled_by(rule: Rule | Plugin, ruleset: Ruleset) -> Rule | None:
    """The rule, if any, that wins for one piece home, and so makes this win or roll pointless."""
    rules = (it for it in ruleset.rules.values() if it.enabled)
    outright = next((it for it in rules if it.hook.split() == _OUTRIGHT_WIN), None)
    lines = rule.hook.splitlines() if isinstance(rule, Rule) and rule is not outright else []
    return outright if lines and all(map(_AFTER_HOME.fullmatch, lines)) else None


def sentence(rule: Rule | Plugin) -> str:
    """What players read of a rule. A plugin's entry has a line for each paragraph."""
    return str(options_schema_of(rule)["description"]) if isinstance(rule, Plugin) else rule.says


def _rulings(ruleset: Ruleset) -> Iterator[Entry]:
    """The `choices` of the file and its parents that still hold, labelled with their parent.

    A plain sentence does not say what it depends on, so any change may have outdated it.
    """
    resolved = origin_of(ruleset).resolved
    for choice in resolved.document.get("choices", ()):
        if isinstance(choice, dict):
            if _holds(choice, ruleset):
                yield Entry("", choice["says"])
        elif not is_changed(ruleset):
            yield Entry("", choice)
    parent = resolved.parent
    while parent:
        label = f"As in {parent.document.get('name') or parent.document.source.name}"
        for choice in parent.document.get("choices", ()):
            if isinstance(choice, dict) and _is_inherited(choice, parent, ruleset):
                yield Entry(label, choice["says"])
        parent = parent.parent


def _holds(choice: dict[str, Any], ruleset: Ruleset) -> bool:
    in_play = {fold(it.name) for it in in_force(ruleset) if not (isinstance(it, Rule) and it.idle)}
    return all(
        (fold(name) in in_play) == on and fold(name) not in changes_of(ruleset).reworked
        for name, on in choice.get("while", {}).items()
    )


def _is_inherited(choice: dict[str, Any], parent: Resolved, ruleset: Ruleset) -> bool:
    before, now = workings(parent.document), workings(origin_of(ruleset).resolved.document)
    names = map(fold, choice.get("while", {}))
    return all(now.get(name) == before.get(name) for name in names) and _holds(choice, ruleset)


def differences(ruleset: Ruleset, parent: Ruleset) -> Section:
    entries = list(_differences(ruleset, parent)) or list(_other_keys(ruleset, parent))
    return Section(f"How it differs from {parent.name}", entries)


def _other_keys(ruleset: Ruleset, parent: Ruleset) -> Iterator[Entry]:
    """The keys that differ, for a change that no sentence shows, such as a board's look."""
    before, after = (origin_of(it).resolved.document for it in (parent, ruleset))
    keys = (key for key in before.value | after.value if key not in _NO_SETTINGS)
    yield from (Entry(key, "Changed.") for key in keys if before.get(key) != after.get(key))


def _differences(ruleset: Ruleset, parent: Ruleset) -> Iterator[Entry]:
    before, after = basics(parent), basics(ruleset)
    for topic, (label, _) in (before | after).items():
        then, now = (it[topic][1] if topic in it else "None." for it in (before, after))
        if then != now:
            yield Entry(label, f"{now} Before: {then}")
    old_cards, new_cards = card_entries(parent), card_entries(ruleset)
    for name, card in (old_cards | new_cards).items():
        if old_cards.get(name) != new_cards.get(name):
            yield Entry(card[0], card[1] if name in new_cards else "Removed.")
    inherited = definitions_of(parent)
    for heading, body in definitions_of(ruleset).items():
        if inherited.get(heading) != body:
            yield Entry(heading, f"Defined as {body}. Before: {inherited.get(heading, 'None')}.")
    yield from _board_differences(map_of(parent.board), map_of(ruleset.board))
    old = {rule.name: rule for rule in rules_and_plugins(parent)}
    for rule in rules_and_plugins(ruleset):
        was = old.pop(rule.name, None)
        if was is None:
            yield Entry(rule.name, f"New{'' if rule.enabled else ', and off'}. {sentence(rule)}")
        elif was.enabled != rule.enabled:
            yield Entry(rule.name, f"Switched {'on' if rule.enabled else 'off'}. {sentence(rule)}")
        elif sentence(was) != sentence(rule) or _hook_of(was) != _hook_of(rule):
            yield Entry(rule.name, f"Changed. {sentence(rule)}")
        elif was.options != rule.options:  # which its sentence does not show
            now, then = (as_text(it.options) for it in (rule, was))
            yield Entry(rule.name, f"Changed. {sentence(rule)} Options: {now}. Before: {then}.")
    yield from (Entry(name, f"Removed. {rule.says}") for name, rule in old.items())


def _board_differences(old: BoardMap, new: BoardMap) -> Iterator[Entry]:
    tags = [tag for tag in {**old.tags, **new.tags} if old.tags.get(tag) != new.tags.get(tag)]
    if (old.routes, old.ring) != (new.routes, new.ring):
        yield Entry("Board", "The squares lie differently.")
    elif tags:
        yield Entry("Board", f"Other squares are tagged {listed(tags)}.")


def _hook_of(rule: Rule | Plugin) -> str:
    return rule.hook if isinstance(rule, Rule) else ""
