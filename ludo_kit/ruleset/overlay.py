"""Lays one rule file over the one that it extends, keeping every value's place."""

from ludo_kit import limits
from ludo_kit.board.build import GEOMETRY, JUMPS, ONE_WAY_JUMPS
from ludo_kit.documents.nodes import Faults, Node, fold
from ludo_kit.errors import did_you_mean, quoted
from ludo_kit.ruleset.fault_details import NoSuchRule
from ludo_kit.ruleset.sections.rule_options import (
    declared_options,
    only_adds,
    rule_keys,
    with_settings,
)

NOT_INHERITED = ("name", "description", "sources", "choices", "examples")
HOUSE_RULE_KEYS = ("tested_on", "clashes", "for_board")
_CHANCE = {"dice", "deck"}  # either one drops the other, if that is only inherited
# A `look` with only these keys adds to the inherited one.
_RESTYLING = {"numbers", "colours", "background", "squares", "lines", "links"}
EVERYONE_ELSE = "*"  # in a `setup` by player, where the list that it was laid over is kept


def overlay(base: Node, layer: Node, faults: Faults) -> Node:
    """Merges two documents into one that extends nothing, whose rules and plugins are mappings."""
    merged = layer.with_value(dict(base.value))
    merged.damaged |= base.damaged
    for key, node in layer.value.items():
        inherited = base.section(key)
        if key == "rules":
            node = _rules(base, node, faults)
        elif key == "plugins":
            node = _plugins(base, node, faults)
        elif key == "board":
            node = _board(inherited, node)
        elif key == "setup" and isinstance(node.value, dict):
            by_player = (
                inherited.value if isinstance(inherited.value, dict) else {EVERYONE_ELSE: inherited}
            )
            node = node.with_value(
                by_player | {fold(name): steps for name, steps in node.value.items()}
            )
        elif key == "define":
            node = _definitions(inherited, node)
        elif key == "dice" and "faces" in node.value:
            node = _merged(without(inherited, "weights"), node)
        elif key in ("dice", "deck", "players", "terms"):
            node = _merged(inherited, node)
        merged.value[key] = node
    # A deck with no cards of its own is made from the die.
    if (given := layer.value.keys() & _CHANCE) and "cards" in merged.section("deck").value:
        merged = without(merged, *(_CHANCE - given))
    return without(merged, "extends", "include", "format", "$schema", *HOUSE_RULE_KEYS)


def is_own(entry: Node, document: Node) -> bool:
    """Whether it is in the topmost file. A save has no lines, and so may have inherited it."""
    return entry.source is document.source and bool(entry.line)


def without(mapping: Node, *names: str) -> Node:
    return mapping.with_value({k: v for k, v in mapping.value.items() if k not in names})


def switches_only(house_rule: Node, base: Node) -> Node:
    """The layer for a house rule that is included again, which only turns its rules back on."""
    layer = {key: node for key, node in house_rule.value.items() if key == "include"}
    for key in house_rule.value.keys() & {"rules", "plugins"}:
        present, entries = set(map(fold, base.section(key).value)), {}
        for name, entry in house_rule.value[key].value.items():
            if fold(name) in present and isinstance(entry.value, dict) and not only_adds(entry):
                entries[name] = entry.with_value(entry.get("enabled", True))
            elif fold(name) in present or entry.value != "remove":
                entries[name] = entry
        layer[key] = house_rule.value[key].with_value(entries)
    return house_rule.with_value(layer)


def _merged(base: Node, layer: Node) -> Node:
    merged = layer.with_value(base.value | layer.value)
    merged.damaged |= base.damaged
    return merged


def _board(base: Node, layer: Node) -> Node:
    if layer.value.keys() & GEOMETRY:
        return layer
    if layer.value.keys() & ONE_WAY_JUMPS:
        base = without(base, *JUMPS)
    board = _merged(base, layer)
    for part in base.value.keys() & ONE_WAY_JUMPS:
        board.value[part] = without(base.value[part], *layer.section("jumps").value)
    for part in "tags", "jumps":
        board.value[part] = _merged(base.section(part), layer.section(part))
    if "branches" in layer.value:
        board.value["branches"] = _merged(base.section("branches"), layer.value["branches"])
    old, new = base.section("look"), layer.section("look")
    if new.value and new.value.keys() <= _RESTYLING:
        board.value["look"] = look = _merged(old, new)
        if "colours" in new.value:
            look.value["colours"] = _merged(old.section("colours"), new.value["colours"])
    return board


def defined_name(heading: str) -> str:
    """The name in a key of `define`: `exposed` in `exposed(p)`."""
    return fold(heading.partition("(")[0])


def _definitions(base: Node, layer: Node) -> Node:
    """A definition replaces an inherited one of its name, whatever their parameters."""
    names = set(map(defined_name, layer.value))
    return _merged(without(base, *(it for it in base.value if defined_name(it) in names)), layer)


def _rules(base: Node, layer: Node, faults: Faults) -> Node:
    rules: dict[str, Node] = dict(base.section("rules").value)
    inherited = {fold(name): name for name in rules}
    for written, entry in layer.value.items():
        name = inherited.get(fold(written), written)
        if isinstance(entry.value, dict) and "hook" in entry.value:
            rules[name] = entry
        elif name not in rules:
            if not entry.damaged and not base.damaged:
                message = f"there is no rule {quoted(name)}"
                faults.add(entry.name_place(), message, NoSuchRule(name, entry, base))
        elif entry.value == "remove":
            del rules[name]
        elif isinstance(entry.value, bool):
            rules[name] = rules[name].with_value(rules[name].value | {"enabled": entry})
        elif entry.value or entry.damaged:
            rules[name] = _amended(rules[name], entry, faults)
        else:
            faults.add(entry.name_place(), f"say whether {quoted(name)} is `on` or `off`")
    if len(rules) > limits.RULES:
        message = f"with those inherited, {len(rules)} is over the limit of {limits.RULES} rules"
        raise faults.fatal(layer.name_place(), message)
    return layer.with_value(rules)


def _amended(rule: Node, entry: Node, faults: Faults) -> Node:
    """The rule with an entry's changes. Setting an option turns it on; adding to one does not."""
    settings = without(entry, *(key for key in rule_keys() if key not in declared_options(rule)))
    changes = without(entry, *settings.value).value
    for key in changes.keys() & {"options", "ways", "adapt_to"}:
        changes[key] = _merged(rule.section(key), changes[key])
    if "options" in changes:  # to declare one again is to set it, as far as the label goes
        again = {
            name: option.value["default"]
            for name, option in declared_options(entry).items()
            if name in declared_options(rule)
        }
        rule = with_settings(rule, entry.with_value(again), Faults())
    if settings.value:
        rule = rule.with_value(
            rule.value | {"options": changes.pop("options", rule.section("options"))}
        )
        rule = with_settings(rule, settings, faults)
        if not only_adds(settings):
            changes.setdefault("enabled", entry.with_value(True))
    return rule.with_value(rule.value | changes)


def _plugins(base: Node, layer: Node, faults: Faults) -> Node:
    plugins: dict[str, Node] = dict(base.section("plugins").value)
    for written, entry in layer.value.items():
        name = fold(written)
        if entry.value != "remove":
            settings = entry.value if isinstance(entry.value, dict) else {"enabled": entry}
            # The latest come last, which settles an option that is set by an old name as well.
            before = without(plugins[name], *settings).value if name in plugins else {}
            plugins[name] = entry.with_value(
                before | {"enabled": entry.with_value(True)} | settings
            )
        elif plugins.pop(name, None) is None and not base.damaged:
            message = f"no plugin {quoted(name)} is inherited{did_you_mean(name, plugins)}"
            faults.add(entry.name_place(), message)
    return layer.with_value(plugins)
