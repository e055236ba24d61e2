"""Says in a few words how a game differs from its file."""

from ludo_kit.documents.nodes import fold
from ludo_kit.ruleset.model import (
    Plugin,
    Rule,
    Ruleset,
    changes_of,
    is_changed,
    label_for,
    rules_and_plugins,
    sides_of,
)


def lead(ruleset: Ruleset) -> str:
    """The file's description, unless a change may have made it untrue."""
    if not is_changed(ruleset):
        return ruleset.description
    return " ".join(f"{words}." for words in ["Played with changes", *changes_in_words(ruleset)])


def changes_in_words(ruleset: Ruleset) -> list[str]:
    changes = changes_of(ruleset)
    by_name = {fold(rule.name): rule for rule in rules_and_plugins(ruleset)}
    idle = {fold(rule.name) for rule in ruleset.rules.values() if rule.idle}
    switches = (
        switch_in_words(ruleset, by_name[name]) if name in by_name else f"{label_for(name)} off"
        for name in changes.switches
        if name not in idle
    )
    keys = (f"Another setting of {key.replace('_', ' ')}" for key in changes.keys)
    return list(dict.fromkeys([*changes.house_rules, *switches, *keys]))


def switch_in_words(ruleset: Ruleset, rule: Rule | Plugin) -> str:
    sides = sides_of(ruleset, rule)
    if not rule.enabled:
        instead = rule.otherwise.removesuffix(".") if isinstance(rule, Rule) else ""
        return sides["off"] if sides else instead or f"{rule.label} off"
    title = sides["on"] if sides else rule.label
    is_set = fold(rule.name) in changes_of(ruleset).reworked
    if is_set and isinstance(rule, Rule):
        return rule.says.partition(". ")[0].removesuffix(".")
    return f"{title}, with other options" if is_set else title
