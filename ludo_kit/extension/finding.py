"""Finds plugin classes: installed ones by their entry points, and loose ones in files."""

import inspect
import linecache
import os
import re
import traceback
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Any

from ludo_kit.documents.catalogue import entry_points
from ludo_kit.documents.text import file_error
from ludo_kit.errors import Fault, RulesetError
from ludo_kit.extension.hookspecs import PROJECT
from ludo_kit.extension.loose import PluginFile as PluginFile  # released pickles look here
from ludo_kit.extension.loose import Runner
from ludo_kit.extension.plugin_words import is_word

LocalPlugin = PluginFile | tuple[str, type]
_IMPORT_ADVICE = "; it can import what is installed, and a `NAME.py` beside it as `import NAME`"


def installed() -> dict[str, EntryPoint]:
    return {name: points[0] for name, points in claims().items()}


def claims() -> dict[str, list[EntryPoint]]:
    """By name, the packages that have such a plugin. None can take a name that is bundled."""
    found: dict[str, list[EntryPoint]] = {}
    for point in entry_points():
        if point.group == PROJECT:
            found.setdefault(point.name, []).append(point)
    return {name: [*filter(is_bundled, points)] or points for name, points in found.items()}


def is_bundled(point: EntryPoint) -> bool:
    return point.value.startswith("ludo_kit_plugins.")


def local_classes(local_plugins: tuple[LocalPlugin, ...]) -> dict[str, type]:
    found: dict[str, type] = {}
    for item in local_plugins:
        found |= _classes_in(item) if isinstance(item, PluginFile) else [item]
    return found


def name_of(plugin: type) -> str:
    """`TollGate` is `toll_gate`."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", plugin.__name__).lower()


def is_hook(member: object) -> bool:
    return hasattr(member, f"{PROJECT}_impl")


def _has_hooks(plugin: type) -> bool:
    """Or what was meant for one, so that the mistake is reported."""
    return any(
        name.startswith("on_")
        or is_word(member)
        or is_hook(member)
        or is_hook(getattr(plugin, name, None))
        for name, member in inspect.getmembers_static(plugin)
    )


@cache
def _classes_in(file: PluginFile) -> dict[str, type]:
    try:
        module = Runner(file).run(file)
    except Exception as error:
        fault = fault_from(error, "the plugin file cannot be loaded")
        advice = _IMPORT_ADVICE if isinstance(error, ImportError) else ""
        raise RulesetError([replace(fault, message=fault.message + advice)]) from error
    classes = {
        name_of(member): member
        for member in vars(module).values()
        if inspect.isclass(member)
        and member.__module__ == module.__name__
        and not member.__name__.startswith("_")
        and _has_hooks(member)
    }
    if not classes:
        raise file_error(
            file.name, "no plugin is here: a plugin is a class with `@hookimpl` methods"
        )
    return classes


def fault_from(error: BaseException, context: str, named: bool = True) -> Fault:
    """Places an exception at the deepest line of it that is not ludo-kit's or Python's own."""
    message = f"{context}: {type(error).__name__}: {error}" if named else f"{context}: {error}"
    if isinstance(error, SyntaxError):
        place = error.filename or "plugin", error.lineno or 0, error.offset or 1
        return Fault(*place, f"{context}: {error.msg}", (error.text or "").rstrip())
    ours = f"{Path(__file__).parents[1]}{os.sep}", "<"  # the package, and generated code
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith(ours)
    ]
    standard = str(Path(inspect.__file__).parent)
    theirs = [f for f in frames if "-packages" in f.filename or not f.filename.startswith(standard)]
    if not theirs:
        return Fault("plugin", 0, 0, message)
    return fault_at_line(theirs[-1].filename, theirs[-1].lineno or 0, message)


def fault_in_code(code: Any, message: str) -> Fault:
    """`code` is a plugin's function or class."""
    function = code if inspect.isfunction(code) else None
    try:
        file = inspect.getsourcefile(code) or "plugin"
        line = function.__code__.co_firstlineno if function else inspect.getsourcelines(code)[1]
    except (OSError, TypeError):
        return Fault("plugin", 0, 0, message)
    while linecache.getline(file, line).lstrip().startswith("@"):
        line += 1
    return fault_at_line(file, line, message)


def fault_at_line(file: str, line: int, message: str) -> Fault:
    text = linecache.getline(file, line).rstrip()
    return Fault(file, line, len(text) - len(text.lstrip()) + 1, message, text)
