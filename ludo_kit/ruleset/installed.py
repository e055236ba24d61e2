"""Which installed packages a ruleset's files and plugins came from."""

from importlib.metadata import Distribution
from pathlib import Path
from typing import NamedTuple

from ludo_kit.documents import catalogue
from ludo_kit.extension import finding
from ludo_kit.ruleset.model import Ruleset, origin_of


class Package(NamedTuple):
    """All that is needed to install a copy of a distribution elsewhere."""

    name: str
    version: str
    paths: tuple[Path, ...]  # of the top-level packages and modules that its entry points name
    entry_points: str  # the text of its `entry_points.txt`
    requires: tuple[str, ...]


def packages_of(ruleset: Ruleset) -> list[Package]:
    """The packages of a ruleset's files and plugins, on or off. ludo-kit is left out."""
    origin = origin_of(ruleset)
    local = finding.local_classes(origin.local_plugins)
    folders = (catalogue.folder_at(path.parent) for path in origin.resolved.paths)
    points = [folder.point for folder in folders if folder]
    points += [finding.installed()[name] for name in ruleset.plugins if name not in local]
    found = {it.dist.name: it.dist for it in points if it.dist and not finding.is_bundled(it)}
    return list(map(_package, found.values()))


def _package(distribution: Distribution) -> Package:
    ours = (it for it in distribution.entry_points if it.group.partition(".")[0] == "ludo_kit")
    modules = dict.fromkeys(point.module.partition(".")[0] for point in ours)
    return Package(
        distribution.name,
        distribution.version,
        tuple(path for module in modules for path in catalogue.module_paths(module)),
        distribution.read_text("entry_points.txt") or "",
        tuple(distribution.requires or ()),
    )
