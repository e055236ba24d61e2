"""A ruleset as plain data that needs no file: for saved games, and for worker processes."""

import copyreg
import json
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ludo_kit.documents.nodes import Faults, Node, Source, from_python
from ludo_kit.extension.finding import LocalPlugin, installed, local_classes
from ludo_kit.ruleset.build import build
from ludo_kit.ruleset.changes import Changes
from ludo_kit.ruleset.files import HouseRule, Reach, resolve
from ludo_kit.ruleset.loading import checked_changes
from ludo_kit.ruleset.model import Ruleset, is_changed, origin_of, rules_and_plugins, sides_of
from ludo_kit.ruleset.plugin_texts import written_texts
from ludo_kit.ruleset.sections.terms import names_game_numbers


def to_data(ruleset: Ruleset, whole: bool = False) -> dict[str, Any]:
    """Holds every option's value, so that a later change of a default changes no saved game.

    Only if `whole` does it hold what no game needs: the examples, and the plugins that are off.
    """
    resolved = origin_of(ruleset).resolved
    document = resolved.document.plain()
    examples = document.pop("examples", [])
    document["name"] = ruleset.name
    document["rules"] = {name: document["rules"][name] for name in ruleset.rules}
    plugins = {name: plugin for name, plugin in ruleset.plugins.items() if plugin.enabled or whole}
    settings = {
        name: {"switch": sides_of(ruleset, plugin) or plugin.switch, **plugin.options}
        | written_texts(resolved.document.section("plugins").section(name), plugin.options)
        for name, plugin in plugins.items()
    }
    document["plugins"] = {name: settings[name] for name in plugins if plugins[name].enabled}
    named = [rule for rule in rules_and_plugins(ruleset) if rule.name in {*ruleset.rules, *plugins}]
    data = {
        "document": document,
        "sources": {rule.name: rule.source for rule in named},
        "order": {
            "rules": list(ruleset.rules),
            "plugins": list(plugins),
            "players": list(document["board"].get("players", ())),
        },
    }
    if ruleset.dice.names:
        data["order"]["faces"] = list(ruleset.dice.names)
    for section, key in ("board", "branches"), ("deck", "cards"):
        if names := list(document.get(section, {}).get(key, ())):
            data["order"][key] = names
    if resolved.fills_numbers and names_game_numbers(document):
        data["fills_numbers"] = True
    if is_changed(ruleset):
        data["changes"] = {key: list(names) for key, names in resolved.changes._asdict().items()}
    if resolved.house_rules:
        data["house_rules"] = list(map(_house_rule_data, resolved.house_rules))
    if whole:
        off = {name: settings[name] for name in plugins if not plugins[name].enabled}
        data["unused"] = {"examples": examples, "plugins": off}
    return data


def _house_rule_data(house: HouseRule) -> dict[str, Any]:
    board = house.board.plain() if house.board else None
    document = {key: value for key, value in house.document.plain().items() if key != "examples"}
    return {"name": house.name, "document": document, "board": board}


def _house_rule(data: dict[str, Any], origin: str, faults: Faults) -> HouseRule:
    source = Source(origin)
    board = from_python(data["board"], source, faults) if data["board"] else None
    document = from_python(data["document"], source, faults)
    return HouseRule(data["name"], Node(None, source), document, board)


def from_data(
    data: dict[str, Any], origin: str, local_plugins: tuple[LocalPlugin, ...] = ()
) -> Ruleset:
    """Builds the ruleset that `to_data` wrote. Stored pickles name this function."""
    return _from_json(json.dumps(data), origin, local_plugins)


@lru_cache(maxsize=16)
def _from_json(text: str, origin: str, local_plugins: tuple[LocalPlugin, ...]) -> Ruleset:
    data, faults = json.loads(text), Faults()
    document = checked_changes(_with_unused(data, local_plugins), origin, faults)
    board = document.section("board")
    sections = {
        "rules": document.section("rules"),
        "plugins": document.section("plugins"),
        "players": board.section("players") if isinstance(board.value, dict) else None,
        "branches": board.section("branches") if isinstance(board.value, dict) else None,
        "cards": document.section("deck").section("cards"),
        "faces": document.section("dice").section("faces"),
    }
    for key, section in sections.items():
        for name in data["order"].get(key, ()):
            if section and isinstance(section.value, dict) and name in section.value:
                section.value[name] = section.value.pop(name)
    # Pickles of format 1 have them under `unused`.
    house_rules = data.get("house_rules") or data.get("unused", {}).get("house_rules", ())
    resolved = replace(
        resolve(document, Reach(), faults),
        house_rules=tuple(_house_rule(house, origin, faults) for house in house_rules),
        changes=Changes(**{key: tuple(names) for key, names in data.get("changes", {}).items()}),
        fills_numbers=data.get("fills_numbers", not names_game_numbers(data["document"])),
    )
    ruleset = build(resolved, local_plugins, faults)
    for rule in rules_and_plugins(ruleset):
        object.__setattr__(rule, "source", data["sources"].get(rule.name, origin))
    return ruleset


def _with_unused(data: dict[str, Any], local_plugins: tuple[LocalPlugin, ...]) -> dict[str, Any]:
    """A plugin that is off is left out where it is missing, since nothing needs it."""
    document, unused = dict(data["document"]), data.get("unused", {})
    document["examples"] = unused.get("examples", [])
    for name, settings in dict(unused.get("plugins", {})).items():
        if name in installed() or name in local_classes(local_plugins):
            document["plugins"] = document["plugins"] | {name: settings | {"enabled": False}}
    return document


def _reduce(ruleset: Ruleset) -> tuple[Any, ...]:
    """Generated classes do not pickle, so a pickled ruleset is compiled again where it lands."""
    return from_data, (to_data(ruleset, whole=True), ruleset.name, origin_of(ruleset).local_plugins)


copyreg.pickle(Ruleset, _reduce)
