"""The presets, house rules and boards that go by name: those bundled, and those of packages.

A package's folder is found without importing it, so no code runs for a game that is not played.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ludo_kit.documents import bundled
from ludo_kit.documents.nodes import fold
from ludo_kit.errors import listed

_GROUP = "ludo_kit.rulesets"
NOUNS = {"ruleset": "preset", "house rule": "house rule", "board": "board"}
_SUBFOLDERS = {"ruleset": "", "house rule": "house", "board": "boards"}


class Folder(NamedTuple):
    """A package's folder, laid out as `rulesets/` is."""

    point: metadata.EntryPoint
    path: Path

    def files(self, kind: str) -> dict[str, Path]:
        found = sorted((self.path / _SUBFOLDERS[kind]).glob("*.yaml"))
        return {fold(file.stem): file for file in found if not file.name.startswith(".")}

    def name_of(self, file: Path) -> str:
        """What faults and saves call a file: `skirmish/house/storm.yaml`."""
        return "/".join([*self.point.value.split("."), *file.relative_to(self.path).parts])


@cache
def entry_points() -> tuple[metadata.EntryPoint, ...]:
    """The entry points of plugins and of rulesets, from one look at what is installed."""
    every = metadata.entry_points()
    return (*every.select(group="ludo_kit"), *every.select(group=_GROUP))


def package_name(point: metadata.EntryPoint) -> str:
    """The name that pip knows the entry point's package by."""
    return point.dist.name if point.dist else point.value


def module_paths(module: str) -> list[Path]:
    """The folders of a package, or the file of a plain module, without importing either."""
    top, *inner = module.split(".")
    try:
        spec = find_spec(top)
    except (ImportError, ValueError):
        return []
    places = spec and (spec.submodule_search_locations or filter(None, [spec.origin]))
    return [Path(place, *inner) for place in places or ()]


@cache
def folders() -> tuple[Folder, ...]:
    found = {
        path: Folder(point, path)
        for point in entry_points()
        if point.group == _GROUP
        for path in module_paths(point.value)
        if path.is_dir()
    }
    return tuple(found.values())


def folder_at(place: Path | None) -> Folder | None:
    """The package's folder that `place` is, or that it is the `house` or `boards` of."""
    places = ((it, it.path / name) for it in folders() for name in _SUBFOLDERS.values())
    return next((folder for folder, path in places if path == place), None)


def bundled_file(kind: str, name: str) -> Path | None:
    folder = bundled.PRESETS / _SUBFOLDERS[kind]
    return folder / f"{name}.yaml" if name in bundled.names_in(folder) else None


def claims(kind: str) -> dict[str, list[Folder]]:
    """By name, the packages that have such a file. None can take a name that is bundled."""
    found: dict[str, list[Folder]] = {}
    for folder in folders():
        for name in folder.files(kind).keys() - _bundled_names(kind):
            found.setdefault(name, []).append(folder)
    return dict(sorted(found.items()))


def goes_by_name(kind: str, name: str) -> bool:
    """Whether a name is bundled, or any package claims it."""
    return bool(bundled_file(kind, name)) or name in claims(kind)


def _bundled_names(kind: str) -> Sequence[str]:
    """A command takes a house rule's name where it takes a preset's."""
    if kind == "board":
        return bundled.names_in(bundled.BOARDS)
    return bundled.presets() + bundled.house_rules()


def files(kind: str) -> dict[str, Path]:
    """The files of a kind by name, the bundled first. A name in two packages is left out."""
    folder = bundled.PRESETS / _SUBFOLDERS[kind]
    names = bundled.presets() if kind == "ruleset" else bundled.names_in(folder)
    packaged = {name: by[0].files(kind)[name] for name, by in claims(kind).items() if len(by) == 1}
    return {name: folder / f"{name}.yaml" for name in names} | packaged


def has_name(kind: str, path: Path) -> bool:
    """Whether that is the file of a preset, a house rule or a board that goes by name."""
    return files(kind).get(fold(path.stem)) == path


def presets() -> list[str]:
    """The names of the bundled rulesets, `classic` first, and then those of installed packages."""
    return list(files("ruleset"))


def house_rules() -> list[str]:
    return list(files("house rule"))


def boards() -> list[str]:
    return list(files("board"))


def claimed_twice(noun: str, name: str, points: list[metadata.EntryPoint]) -> str:
    packages = listed(sorted(f"`{package_name(point)}`" for point in points))
    return f"the packages {packages} each have a {noun} `{name}`; keep only one of them installed"


def problems() -> Iterator[str]:
    """Why some of what is installed has no name."""
    found = {folder.point.value for folder in folders()}
    for point in entry_points():
        if point.group == _GROUP and point.value not in found:
            yield f"the package `{package_name(point)}` has no folder `{point.value}` of rulesets"
    for kind, noun in NOUNS.items():
        for name, by in claims(kind).items():
            if len(by) > 1:
                yield claimed_twice(noun, name, [folder.point for folder in by])
        for folder in folders():
            for name in sorted(folder.files(kind).keys() & _bundled_names(kind)):
                package = package_name(folder.point)
                yield f"the {noun} `{name}` of `{package}` is hidden, since that name is bundled"
