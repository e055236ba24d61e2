"""Turns a rule file's `plugins` section into instances, registered with the ruleset's manager."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any

import pluggy

from ludo_kit.documents.catalogue import claimed_twice
from ludo_kit.documents.nodes import Faults, Node, Source, fold, from_python
from ludo_kit.documents.schemas import schema
from ludo_kit.documents.validate import validate
from ludo_kit.dsl.terms import Vocabulary
from ludo_kit.errors import quoted
from ludo_kit.extension import finding, hookspecs
from ludo_kit.extension.calling import call
from ludo_kit.extension.checking import class_faults
from ludo_kit.extension.option_values import read_options
from ludo_kit.extension.options import RESERVED, options_of, options_schema, with_old_names
from ludo_kit.ruleset.fault_details import NoSuchPlugin
from ludo_kit.ruleset.model import Plugin, source_of
from ludo_kit.ruleset.overlay import overlay, without
from ludo_kit.ruleset.plugin_texts import plugin_texts, text_keys
from ludo_kit.ruleset.sections.settings import score_formula
from ludo_kit.ruleset.sections.variables import Declaration, plugin_variable

_AMENDABLE = ("players", "pieces", "setup", "dice", "opening", "teams", "roll_for", "score")


@dataclass(frozen=True)
class Configured:
    """A plugin that a ruleset names, with its options set."""

    about: Plugin
    instance: Any

    def variables(self) -> dict[str, Declaration]:
        """The plugin's variables by field, each named as in `turn.two_dice_streak`."""
        return {
            name: plugin_variable(self.about.name, name, about, self.instance)
            for name, about in self._fields("scope").items()
        }

    def ways(self) -> dict[str, str]:
        """The label of each way that the plugin offers, by the way's name."""
        return {name.lower(): about["way"] for name, about in self._fields("way").items()}

    def questions(self) -> list[str]:
        return [name.lower() for name in self._fields("question")]

    def readable_options(self) -> dict[str, Any]:
        """Its options as a rule file can read them: by their earlier names too."""
        return with_old_names(type(self.instance), self.about.options)

    def bound(self, known: Vocabulary) -> Any:
        """An instance whose `state`, `tag`, `way` and `question` fields are filled in."""
        variables, tags, ways = known.variables, known.tags, known.ways
        filled: dict[str, Any] = {name: variables[v.name] for name, v in self.variables().items()}
        filled |= {name: tags.get(about["tag"], 0) for name, about in self._fields("tag").items()}
        for name, about in self._fields("branch").items():
            filled[name] = known.branches.get(about["branch"], 0)
        for name, about in self._fields("card").items():
            filled[name] = known.cards.get(about["card"], -1)
        filled |= {name: ways[name.lower()] for name in self._fields("way")}
        filled |= {name: known.questions[name.lower()] for name in self._fields("question")}
        return replace(self.instance, **filled)

    def _fields(self, kind: str) -> dict[str, Mapping[str, Any]]:
        return {f.name: f.metadata for f in fields(self.instance) if kind in f.metadata}


def declared_questions(active: list[Configured], section: Node, faults: Faults) -> list[str]:
    """The plugins' questions. Two cannot share one, or each would get the other's answers."""
    owners: dict[str, str] = {}
    for plugin in active:
        for question in plugin.questions():
            name = plugin.about.name
            if (other := owners.setdefault(question, name)) != name:
                both = f"the plugins `{other}` and `{name}` both have the question `{question}`"
                faults.add(section.value[name].name_place(), f"{both}; rename one of the fields")
    return list(owners)


def configure(section: Node, local_plugins: Mapping[str, type], faults: Faults) -> list[Configured]:
    configured: list[Configured] = []
    for name, entry in section.value.items():
        plugin = _find(name, entry, local_plugins, faults)
        if plugin is None:
            continue
        if found := class_faults(name, plugin):
            for problem in found:
                faults.keep(problem)
        elif instance := _instantiate(name, plugin, entry, faults):
            texts = plugin_texts(name, instance, entry, faults)
            about = Plugin(
                name=name,
                label=texts.label,
                says=texts.says,
                enabled=entry.get("enabled"),
                switch=bool(entry.get("switch", True)),
                source=source_of(entry.name_place()),
                options=options_of(instance),
                _schema=options_schema(plugin) | {"description": texts.entry},
            )
            twins = (it.about for it in configured if it.instance == instance)
            if about.enabled and (twin := next((it for it in twins if it.enabled), None)):
                message = f"`{name}` is the plugin `{twin.name}` again, with the same options"
                faults.add(entry.name_place(), f"{message}; leave one out")
            else:
                configured.append(Configured(about, instance))
    return configured


def manager_for(instances: Mapping[str, object]) -> pluggy.PluginManager:
    manager = _new_manager() if instances else _empty_manager()
    for name, instance in instances.items():
        manager.register(instance, name)
    return manager


def _new_manager() -> pluggy.PluginManager:
    manager = pluggy.PluginManager(hookspecs.PROJECT)
    manager.add_hookspecs(hookspecs)
    return manager


# Rulesets with no plugin share one manager, since making it would be a quarter of their load.
_empty_manager = cache(_new_manager)


def amended(document: Node, plugins: list[Configured], faults: Faults) -> Node:
    """The document, with the changes that the plugins ask for."""
    amending = (plugin for plugin in plugins if hasattr(plugin.instance, "amend_ruleset"))
    manager = manager_for({plugin.about.name: plugin.instance for plugin in amending})
    allowed = {key: schema("ruleset")["properties"][key] for key in _AMENDABLE}
    tags = {"tags": schema("board")["properties"]["tags"]}
    allowed["board"] = {"type": "object", "additionalProperties": False, "properties": tags}
    for hook in manager.hook.amend_ruleset.get_hookimpls():
        settings = {key: document.get(key) for key in _AMENDABLE if key in document.value}
        if formula := score_formula(document):
            settings["score"] = formula.value
        try:
            changes = call(hook, settings=settings)
        except Exception as error:
            faults.keep(finding.fault_from(error, f"the plugin `{hook.plugin_name}` failed"))
            continue
        layer = from_python(changes, Source(f"plugin {hook.plugin_name}"), faults)
        layer = validate(layer, schema("ruleset") | {"properties": allowed}, faults)
        if "board" in layer.value:
            layer = _with_new_tags_only(layer, document)
        document = document.with_value(overlay(document, layer, faults).value)
    return document


def _with_new_tags_only(layer: Node, document: Node) -> Node:
    """Drops a plugin's tags that the file has too, so that a file can put them elsewhere."""
    if "board" not in document.value:
        return without(layer, "board")
    board, own = layer.section("board"), document.section("board").section("tags")
    tags = without(board.section("tags"), *map(fold, own.value), *own.value)
    return layer.with_value(layer.value | {"board": board.with_value({"tags": tags})})


def _find(name: str, entry: Node, local_plugins: Mapping[str, type], faults: Faults) -> Any:
    if name in local_plugins:
        return local_plugins[name]
    if name not in finding.installed():
        how = "install it, or load its file with `--plugin`"
        detail = NoSuchPlugin(name, entry, [*finding.installed(), *local_plugins])
        faults.add(entry.name_place(), f"the plugin {quoted(name)} is missing ({how})", detail)
        return None
    if len(points := finding.claims()[name]) > 1:
        faults.add(entry.name_place(), claimed_twice("plugin", name, points))
        return None
    try:
        return finding.installed()[name].load()
    except Exception as error:
        faults.keep(finding.fault_from(error, f"the plugin `{name}` cannot be loaded"))
        return None


def _instantiate(name: str, plugin: type, entry: Node, faults: Faults) -> Any:
    values = read_options(
        plugin, without(entry, *RESERVED, *text_keys(options_schema(plugin)["properties"])), faults
    )
    if values is None:
        return None
    try:
        return plugin(**values)
    except Exception as error:
        faults.add(entry.name_place(), f"the plugin `{name}` refuses these options: {error}")
        return None
