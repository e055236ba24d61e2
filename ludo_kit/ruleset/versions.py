"""Plugins' versions, and how to know what was stored with an earlier one."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint
from itertools import islice, product
from typing import Any

from ludo_kit.errors import one_line
from ludo_kit.extension.finding import LocalPlugin, installed, local_classes
from ludo_kit.extension.options import as_text, old_names, option_fields, options_schema
from ludo_kit.ruleset.model import Ruleset, origin_of, program_of

_MOST_GUESSES = 256


def version_of(plugin: type, point: EntryPoint | None) -> str:
    """A plugin's own `version`, or else that of its package; or else empty."""
    own = getattr(plugin, "version", None)
    is_an_option = any(field.name == "version" for field in option_fields(plugin))
    if isinstance(own, str | int | float) and not is_an_option:
        return str(own)
    return _package_version(point) if point else ""


@cache
def _package_version(point: EntryPoint) -> str:
    """The version is read once, since a process goes on running the code that it imported."""
    return point.dist.version if point.dist else ""


def versions_of(ruleset: Ruleset) -> dict[str, str]:
    """The version of each plugin that is on and has one, by name."""
    local = local_classes(origin_of(ruleset).local_plugins)
    found = {
        name: version_of(plugin, None if name in local else installed().get(name))
        for name, plugin in _classes(ruleset).items()
    }
    return {name: version for name, version in found.items() if version}


def versions_at_hand(
    names: Iterable[str], local_plugins: tuple[LocalPlugin, ...]
) -> dict[str, str]:
    """The versions of the named plugins, as far as they load. It needs no ruleset."""
    local, found = local_classes(local_plugins), {}
    for name in names:
        with suppress(Exception):  # the load has reported it
            point = None if name in local else installed()[name]
            found[name] = version_of(point.load() if point else local[name], point)
    return {name: version for name, version in found.items() if version}


def version_changes(then: Mapping[str, str], now: Mapping[str, str]) -> str:
    """Says "the plugin `storm` has gone from version 1.0 to 2.0" for each that has changed."""
    return "; ".join(
        f"the plugin `{name}` has gone from version {one_line(version)} to {now[name]}"
        for name, version in then.items()
        if now.get(name, version) != version
    )


def plugins_record(ruleset: Ruleset) -> dict[str, Any]:
    """What a file that has only a digest of the options needs, to be known after an upgrade."""
    options = {name: list(ruleset.plugins[name].options) for name in _classes(ruleset)}
    return {"versions": versions_of(ruleset), "options": options}


def earlier_options(
    ruleset: Ruleset, names: Mapping[str, list[str]] | None
) -> Iterator[dict[str, dict[str, Any]]]:
    """The plugins' options, as versions that had only those `names` would have written them.

    An option may have had another name, or have been missing if it is at its default. With no
    `names`, it yields guesses, those about the last options first.
    """
    classes, choices = _classes(ruleset), []
    for name, plugin in classes.items():
        schemas, renames = options_schema(plugin)["properties"], old_names(plugin)
        for option, value in ruleset.plugins[name].options.items():
            keys = [option, *(old for old, new in renames.items() if new == option)]
            keys = [key for key in keys if names is None or key in names.get(name, ())]
            about = schemas[option]
            is_default = "default" in about and as_text(about["default"]) == as_text(value)
            absent: list[dict[str, Any]] = (
                [{}] if is_default and (names is None or not keys) else []
            )
            choices.append([(name, it) for it in [*({key: value} for key in keys), *absent]])
    for chosen in islice(product(*choices), _MOST_GUESSES):
        options: dict[str, dict[str, Any]] = {name: {} for name in classes}
        for name, setting in chosen:
            options[name] |= setting
        yield options


def _classes(ruleset: Ruleset) -> dict[str, type]:
    return {name: type(it) for name, it in program_of(ruleset).manager.list_name_plugin()}
