"""The ways to get a `Ruleset`: from a name or path, from text, or from another with changes."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import is_dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from ludo_kit import limits
from ludo_kit.documents import catalogue
from ludo_kit.documents.bundled import PRESETS, presets
from ludo_kit.documents.nodes import Faults, Node, Source, fold, from_python
from ludo_kit.documents.schemas import schema
from ludo_kit.documents.text import decode, file_error
from ludo_kit.documents.validate import validate
from ludo_kit.errors import RulesetError
from ludo_kit.extension.finding import LocalPlugin, PluginFile, local_classes, name_of
from ludo_kit.extension.options import options_of
from ludo_kit.ruleset.advice.explain import with_advice
from ludo_kit.ruleset.build import build
from ludo_kit.ruleset.changes import changes_between
from ludo_kit.ruleset.files import (
    Reach,
    Resolved,
    check_text,
    is_hidden_by_a_file,
    laid_over,
    locate,
    resolve,
    resolve_file,
)
from ludo_kit.ruleset.model import Ruleset, origin_of

RulesetLike = str | os.PathLike[str] | Ruleset
Plugins = Mapping[str, Any] | Iterable[Any]


def load(
    source: RulesetLike,
    *,
    rules: Mapping[str, Any] | None = None,
    plugins: Plugins | None = None,
    include: Iterable[str | os.PathLike[str]] | None = None,
) -> Ruleset:
    """Loads a preset or a rule file, or changes a ruleset that is already loaded.

    `include`, `rules` and `plugins` are read like those keys of a file that extends the source. A
    plugin that is not installed can be given as a class, an instance or the path of its file: in a
    list, or under its name. It is then on, unless the rule file turns it off.
    """
    names = [include] if isinstance(include, str | os.PathLike) else list(include or ())
    return _load(source, {"include": names, "rules": rules or {}}, plugins, may_be_house_rule=False)


def loads(
    text: str | bytes,
    *,
    name: str = "<text>",
    folder: str | os.PathLike[str] | None = None,
    rules: Mapping[str, Any] | None = None,
    plugins: Plugins | None = None,
) -> Ruleset:
    """Loads a ruleset from the text of a rule file. Errors call it by `name`.

    It can name only what is bundled or installed. With a `folder` it can name any path, as a file
    there could.
    """
    local_plugins, settings = sort_plugins(plugins or {})
    reach = Reach(None if folder is None else Path(folder))
    changes = {"rules": rules or {}, "plugins": settings}
    return _built(lambda faults: _resolve_text(text, name, reach, faults), local_plugins, changes)


def load_to_check(source: RulesetLike, plugins: Plugins | None = None) -> Ruleset:
    """Loads as `load` does, but takes a file with no `extends` and no board for a house rule."""
    return _load(source, {}, plugins, may_be_house_rule=True)


def _load(
    source: RulesetLike,
    changes: dict[str, Any],
    plugins: Plugins | None,
    may_be_house_rule: bool,
) -> Ruleset:
    if not any(changes.values()) and not plugins:
        if isinstance(source, Ruleset):
            return source
        if isinstance(source, str) and _is_preset(source):
            return _preset(source)
    local_plugins, settings = sort_plugins(plugins or {})
    changes = changes | {"plugins": settings}
    if isinstance(source, Ruleset):
        origin = origin_of(source)
        return _built(lambda _: origin.resolved, origin.local_plugins + local_plugins, changes)

    def from_file(faults: Faults) -> Resolved:
        if path := find_file(os.fspath(source), faults):
            return resolve_file(path, faults, may_be_house_rule=may_be_house_rule)
        raise faults.error()

    return _built(from_file, local_plugins, changes)


def find_file(name: str, faults: Faults) -> Path | None:
    """The file that a user means by a preset's name or a path."""
    return locate(Node(name, Source(name)), "ruleset", Reach(Path()), faults)


def _is_preset(name: str) -> bool:
    place = Node(name, Source(name))
    return name in presets() and not is_hidden_by_a_file(place, "ruleset", Reach(Path()))


@cache
def _preset(name: str) -> Ruleset:
    """A preset is shared, so that `Game("classic")` in a loop does not compile it again."""
    faults = Faults()
    return build(resolve_file(PRESETS / f"{name}.yaml", faults), (), faults)


def load_preset(name: str) -> Ruleset:
    """A bundled or installed preset, even if a file in the current folder has its name."""
    path = catalogue.files("ruleset")[name]
    return _preset(name) if path.parent == PRESETS else load(path)


def every_preset() -> dict[str, Ruleset | RulesetError]:
    """Each preset by its name; or its error, so that one broken package hides no other game."""
    found: dict[str, Ruleset | RulesetError] = {}
    for name in catalogue.presets():
        try:
            found[name] = load_preset(name)
        except RulesetError as error:
            found[name] = error
    return found


def load_text(
    text: str, name: str, reach: Reach, local_plugins: tuple[LocalPlugin, ...] = ()
) -> Ruleset:
    """Loads a rule file that is not on disk. It can name only the files within its reach."""
    return _built(lambda faults: _resolve_text(text, name, reach, faults), local_plugins)


def _resolve_text(text: str | bytes, name: str, reach: Reach, faults: Faults) -> Resolved:
    text = decode(text, name, limits.FILE_BYTES)
    return resolve(check_text(name, text, "ruleset", faults), reach, faults)


def changed(ruleset: Ruleset, layer: Node, faults: Faults) -> Ruleset:
    """The ruleset with a checked document laid over it."""
    origin = origin_of(ruleset)
    return _built(partial(_overlaid, origin.resolved, layer), origin.local_plugins, faults=faults)


def checked_changes(changes: Mapping[str, Any], origin: str, faults: Faults) -> Node:
    return validate(from_python(changes, Source(origin), faults), schema("ruleset"), faults)


def parent_of(ruleset: Ruleset) -> Ruleset | None:
    origin = origin_of(ruleset)
    parent = origin.resolved.parent
    return build(parent, origin.local_plugins, Faults()) if parent else None


def sort_plugins(plugins: Plugins) -> tuple[tuple[LocalPlugin, ...], dict[str, Any]]:
    """Separates the code that a caller passed from the settings for it."""
    if isinstance(plugins, str | os.PathLike) or not isinstance(plugins, Iterable):
        plugins = [plugins]
    entries = plugins.items() if isinstance(plugins, Mapping) else [("", p) for p in plugins]
    local_plugins: list[LocalPlugin] = []
    settings: dict[str, Any] = {}
    for name, given in entries:
        if isinstance(given, os.PathLike) or (isinstance(given, str) and given.endswith(".py")):
            local_plugins.append(PluginFile.read(Path(given)))
        elif inspect.isclass(given):
            local_plugins.append((fold(name) or name_of(given), given))
        elif is_dataclass(given):
            local_plugins.append((fold(name) or name_of(type(given)), type(given)))
            settings[fold(name) or name_of(type(given))] = options_of(given)
        elif name:
            settings[name] = given
        elif isinstance(given, str):
            settings[given] = True
        else:
            raise file_error("arguments", f"{given!r} is no plugin: that is a frozen dataclass")
    return tuple(local_plugins), settings


def _built(
    read: Callable[[Faults], Resolved],
    local_plugins: tuple[LocalPlugin, ...],
    arguments: Mapping[str, Any] | None = None,
    faults: Faults | None = None,
) -> Ruleset:
    """Lays any `arguments` over what is read, and turns on the local plugins that neither names."""

    def with_arguments(faults: Faults) -> Resolved:
        resolved = read(faults)
        if arguments is None:
            return resolved
        named = resolved.document.section("plugins").value
        unnamed = {name: True for name in local_classes(local_plugins) if name not in named}
        changes = {**arguments, "plugins": unnamed | arguments["plugins"]}
        if not any(changes.values()):
            return resolved
        return _overlaid(resolved, checked_changes(changes, "arguments", faults), faults)

    return with_advice(with_arguments, lambda it, faults: build(it, local_plugins, faults), faults)


def _overlaid(resolved: Resolved, layer: Node, faults: Faults) -> Resolved:
    laid = laid_over(resolved, layer, Reach(Path()), faults)
    added = {house.name: house.title for house in laid.house_rules[len(resolved.house_rules) :]}
    changes = changes_between(resolved.document, laid.document, layer, added)
    return replace(
        laid,
        document=resolved.document.with_value(laid.document.value),
        changes=resolved.changes.then(changes),
    )
