"""How a ruleset differs from its file, once switches or arguments have been laid over it.

A file's description, rulings and examples were written for the file's own switches, so whatever
shows them must know.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ludo_kit.documents.nodes import Node, fold
from ludo_kit.ruleset.overlay import NOT_INHERITED
from ludo_kit.ruleset.sections.rule_options import option_values

_SECTIONS = ("rules", "plugins")
_NOT_OPTIONS = ("enabled", "switch", "label", "says")


class Changes(NamedTuple):
    house_rules: tuple[str, ...] = ()  # the titles of those that were added
    switches: tuple[str, ...] = ()  # the rules and plugins that were switched or set, by name
    keys: tuple[str, ...] = ()  # the file's other keys that were set, such as `pieces`
    reworked: tuple[str, ...] = ()  # the rules and plugins that now have another hook or option

    def then(self, later: "Changes") -> "Changes":
        return Changes(*(_unique([*old, *new]) for old, new in zip(self, later, strict=True)))


def changes_between(before: Node, after: Node, layer: Node, added: Mapping[str, str]) -> Changes:
    """What a layer changed in a document. A value that was set already does not count.

    `added` has the title of each house rule that it included, by name.
    """
    old, new = workings(before), workings(after)
    reworked = [name for name in old | new if old.get(name) != new.get(name)]
    was_on, is_on = names_in_force(before), names_in_force(after)
    asked = [fold(name) for section in _SECTIONS for name in layer.section(section).value]
    switched = (was_on ^ is_on) | (is_on & set(reworked))
    keys = [key for key in layer.value if key not in (*_SECTIONS, *NOT_INHERITED)]
    return Changes(
        house_rules=tuple(added.values()),
        switches=_unique(name for name in asked if name in switched - added.keys()),
        keys=_unique(key for key in keys if before.get(key) != after.get(key)),
        reworked=_unique(name for name in reworked if name in is_on and name in old),
    )


def workings(document: Node) -> dict[str, Any]:
    """What each rule and plugin does while it is on, by name: its hook and its options."""
    rules, plugins = (document.section(section).value for section in _SECTIONS)
    found: dict[str, Any] = {
        fold(name): (rule.get("hook"), option_values(rule)) for name, rule in rules.items()
    }
    for name, plugin in plugins.items():
        found[name] = {k: v for k, v in plugin.plain().items() if k not in _NOT_OPTIONS}
    return found


def names_in_force(document: Node) -> set[str]:
    """The names of the rules and plugins that are on."""
    return {
        fold(name)
        for section in _SECTIONS
        for name, entry in document.section(section).value.items()
        if entry.get("enabled", True)
    }


def _unique(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
