"""Gathers the Python side of a site: ludo-kit, its dependencies, and what the game came from."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib import metadata
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from ludo_kit.documents import bundled, catalogue
from ludo_kit.export.in_browser import GAME, SETTINGS
from ludo_kit.export.runtime import PYTHON, ExportError, Files, Runtime
from ludo_kit.extension.loose import PluginFile
from ludo_kit.ruleset.installed import packages_of
from ludo_kit.ruleset.model import Ruleset, origin_of

_PACKAGES = f"/lib/python{PYTHON}/site-packages"
_NOT_OF_LUDO_KIT = re.compile(r"(cli|web|rl)/|testing|pytest_plugin|export/(?!__init__|in_browser)")
# Of rich, the table needs only the widths of letters.
_NOT_OF_WHEELS = re.compile(
    r"\.dist-info/|/(tests|benchmarks)/|linux-gnu\.so$|\.(pyi|c)$"
    r"|^rich/(?!__init__|_extension|cells|_unicode_data)"
)
_LICENCE = re.compile(r"\.dist-info/(.*/)?(LICEN[CS]E|COPYING|NOTICE)[^/]*$", re.IGNORECASE)
_NOT_INSTALLED_CODE = re.compile(r"^\.\./|\.(dist|egg)-info/|\.pyc$|\.pth$|^_+editable_")


@dataclass
class Sources:
    """Files by their paths under Pyodide."""

    compiled: Files = field(default_factory=dict)  # whose Python is shipped as bytecode
    kept: Files = field(default_factory=dict)  # as they are, so that a fault can quote its line
    licences: dict[str, bytes] = field(default_factory=dict)  # by what they are for


def gather(ruleset: Ruleset, players: tuple[str, ...] | None, runtime: Runtime) -> Sources:
    sources = Sources()
    _add_ludo_kit(sources)
    for name, wheel in runtime.wheels.items():
        _add_wheel(sources, name, wheel)
    shipped = {"ludo-kit", *runtime.wheels} - {"rich"}
    for package in _with_requirements([it.name for it in packages_of(ruleset)], shipped):
        _add_package(sources, package)
    _add_own_files(sources, ruleset, players)
    return sources


def files_in(folder: Path) -> Files:
    """Hidden files and Python's caches are left out."""
    names = sorted(it.relative_to(folder).as_posix() for it in folder.rglob("*") if it.is_file())
    wanted = (name for name in names if not re.search(r"(^|/)(\.|__pycache__/)", name))
    return {name: (folder / name).read_bytes() for name in wanted}


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


def _add_ludo_kit(sources: Sources) -> None:
    own = files_in(Path(__file__).parents[1])
    own = {name: data for name, data in own.items() if not _NOT_OF_LUDO_KIT.match(name)}
    own |= under("rulesets", files_in(bundled.PRESETS))
    own |= under("schemas", files_in(bundled.SCHEMAS))
    sources.compiled |= under(f"{_PACKAGES}/ludo_kit", own)
    _add_entry_points(sources, metadata.distribution("ludo-kit"))


def _add_wheel(sources: Sources, name: str, wheel: bytes) -> None:
    with ZipFile(BytesIO(wheel)) as archive:
        for path in archive.namelist():
            if _LICENCE.search(path):
                sources.licences[f"{name}: {PurePosixPath(path).name}"] = archive.read(path)
            elif not (path.endswith("/") or _NOT_OF_WHEELS.search(path)):
                sources.compiled[f"{_PACKAGES}/{path}"] = archive.read(path)


def _with_requirements(names: list[str], shipped: set[str]) -> Iterator[metadata.Distribution]:
    """A requirement with a marker is for an extra, another system or an older Python."""
    seen = set(shipped)
    for name in names:  # which grows
        if (usual := re.sub(r"[-_.]+", "-", name).lower()) in seen:
            continue
        seen.add(usual)
        try:
            package = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            raise ExportError(f"the game needs the package `{name}`; install it") from None
        names += [re.split(r"[^\w.-]", it)[0] for it in package.requires or () if ";" not in it]
        yield package


def _add_package(sources: Sources, package: metadata.Distribution) -> None:
    for file in package.files or ():
        if file.suffix in (".so", ".pyd"):
            why = "which has compiled code; a site can hold only pure Python"
            raise ExportError(f"the game needs the package `{package.name}`, {why}")
        if not _NOT_INSTALLED_CODE.search(str(file)):
            sources.kept[f"{_PACKAGES}/{file}"] = file.read_binary()
    _add_entry_points(sources, package)


def _add_entry_points(sources: Sources, package: metadata.Distribution) -> None:
    """Also adds the licence, and the entry points' modules, which an editable install omits."""
    points = [it for it in package.entry_points if it.group.partition(".")[0] == "ludo_kit"]
    for module in {point.module.partition(".")[0] for point in points}:
        for path in catalogue.module_paths(module):
            found = (
                under(module, files_in(path)) if path.is_dir() else {path.name: path.read_bytes()}
            )
            sources.kept |= under(_PACKAGES, found)
    about = {
        "METADATA": f"Name: {package.name}\nVersion: {package.version}\n".encode(),
        "entry_points.txt": (package.read_text("entry_points.txt") or "").encode(),
    }
    folder = f"{re.sub('[-.]', '_', package.name)}-{package.version}.dist-info"
    sources.kept |= under(f"{_PACKAGES}/{folder}", about)
    for file in package.files or ():
        if _LICENCE.search(str(file)):
            sources.licences[f"{package.name}: {file.name}"] = file.read_binary()


def _add_own_files(sources: Sources, ruleset: Ruleset, players: tuple[str, ...] | None) -> None:
    """The files keep their places beside each other, but the folders above them are not named."""
    origin = origin_of(ruleset)
    plugins = [it for it in origin.local_plugins if isinstance(it, PluginFile)]
    paths = [path for path in origin.resolved.paths if not _is_installed(path)]
    for file in (file for plugin in plugins for file in (plugin, *plugin.neighbours)):
        scripts = (it for it in Path(file.name).parent.glob("*.js") if it.name in file.text)
        paths += [Path(file.name), *scripts]
    root = os.path.commonpath([os.path.dirname(os.path.abspath(it)) for it in paths] or ["."])

    def place(path: Path | str) -> str:
        return Path(os.path.relpath(path, root)).as_posix()

    sources.kept |= under(GAME, {place(path): path.read_bytes() for path in paths})
    first = origin.resolved.paths[0]
    settings = {
        "ruleset": first.stem if _is_installed(first) else f"./{place(first)}",
        "plugins": [place(plugin.name) for plugin in plugins],
        "players": players,
    }
    sources.kept[SETTINGS] = json.dumps(settings).encode()


def _is_installed(path: Path) -> bool:
    return path.is_relative_to(bundled.PRESETS) or bool(catalogue.folder_at(path.parent))
