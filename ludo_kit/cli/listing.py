"""`ludo-kit list`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ludo_kit.bots.registry import BUILT_IN
from ludo_kit.cli import options
from ludo_kit.cli.console import say, say_json, say_terms
from ludo_kit.cli.files import notice
from ludo_kit.documents import catalogue
from ludo_kit.documents.nodes import Faults, Source, from_python
from ludo_kit.errors import RulesetError
from ludo_kit.extension import finding
from ludo_kit.ruleset.bundled_files import read_house_rule
from ludo_kit.ruleset.loading import every_preset
from ludo_kit.ruleset.model import Ruleset, label_for
from ludo_kit.ruleset.plugins import configure, manager_for
from ludo_kit.ruleset.versions import version_of

Row = dict[str, Any]


def list_all(as_json: options.Json = False) -> None:
    """List the presets, the house rules, the installed plugins and the bots."""
    found = {
        "presets": list(_presets()),
        "house_rules": list(_house_rules()),
        "plugins": list(map(_plugin, sorted(finding.installed()))),
    }
    if as_json:
        say_json(found | {"bots": list(BUILT_IN)})
    else:
        for title, rows in found.items():
            say(label_for(title), "bold")
            say_terms({row["name"]: _with_package(row) for row in rows})
        say("Bots", "bold")
        say(f"  {', '.join(BUILT_IN)}")
        for row in found["plugins"]:
            if row["bots"]:
                say(f"  {', '.join(row['bots'])} (with the plugin {row['name']})")
    for problem in catalogue.problems():
        notice(f"{problem[0].upper()}{problem[1:]}.")


def _with_package(row: Row) -> str:
    origin = f" (from {row['package']})" if "package" in row else ""
    return f"{row['says']}{origin}".strip()


def _presets() -> Iterator[Row]:
    paths = catalogue.files("ruleset")
    for name, ruleset in every_preset().items():
        says = ruleset.description if isinstance(ruleset, Ruleset) else _fault(ruleset)
        yield _row(name, says, paths[name])


def _house_rules() -> Iterator[Row]:
    for name, path in catalogue.files("house rule").items():
        try:
            says = " ".join(read_house_rule(path).get("description", "").split())
        except RulesetError as error:
            says = _fault(error)
        yield _row(name, says, path)


def _row(name: str, says: str, path: Path) -> Row:
    folder = catalogue.folder_at(path.parent)
    package = {"package": catalogue.package_name(folder.point)} if folder else {}
    return {"name": name, "says": says} | package


def _fault(error: RulesetError) -> str:
    fault = error.faults[0]
    return f"(It does not load. {fault.file}:{fault.line}: {fault.message})"


def _plugin(name: str) -> Row:
    """The row of an installed plugin, described with its default options."""
    faults, point = Faults(), finding.installed()[name]
    row: Row = {"name": name, "says": "", "bots": [], "version": ""}
    if not finding.is_bundled(point):
        row["package"] = catalogue.package_name(point)
    plugins = configure(from_python({name: {"enabled": False}}, Source(name), faults), {}, faults)
    if not plugins:
        return row | {"says": f"({faults.found[0].message})"}
    about, instance = plugins[0].about, plugins[0].instance
    row |= {"says": about.says, "version": version_of(type(instance), point)}
    try:
        offers = manager_for({name: instance}).hook.offer_bots()
        return row | {"bots": [str(bot) for bots in offers for bot in bots]}
    except Exception as error:
        return row | {"says": f"{about.says} (Its bots cannot be listed: {error})"}
