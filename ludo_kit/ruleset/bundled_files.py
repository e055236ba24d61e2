"""The presets, house rules and boards that go by name, as checked documents, each read once."""

from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from ludo_kit import limits
from ludo_kit.documents import bundled, catalogue
from ludo_kit.documents.nodes import Faults, Node
from ludo_kit.documents.reader import read_yaml
from ludo_kit.documents.schemas import schema
from ludo_kit.documents.text import file_error, read_text
from ludo_kit.documents.validate import validate
from ludo_kit.errors import RulesetError


def bundled_house_rules() -> dict[str, Node]:
    """The file of each bundled house rule as it was written, by name."""
    paths = (bundled.HOUSE_RULES / f"{name}.yaml" for name in bundled.house_rules())
    return {path.stem: read_bundled(path, "ruleset") for path in paths}


def house_rule_files() -> dict[str, Node]:
    """The bundled house rules, and those of packages that have no fault."""
    found = {}
    for name, path in catalogue.files("house rule").items():
        with suppress(RulesetError):  # which is reported where the name is used
            found[name] = read_house_rule(path)
    return found


def read_house_rule(path: Path) -> Node:
    if path.parent == bundled.HOUSE_RULES:
        return read_bundled(path, "ruleset")
    return _packaged_house_rule(path, path.stat().st_mtime_ns if path.exists() else 0)


@lru_cache(maxsize=256)
def _packaged_house_rule(path: Path, _edited_at: int) -> Node:
    faults, name = Faults(), shown_name(path)
    written = read_yaml(name, read_text(path, name, limits.FILE_BYTES), faults)
    node = validate(written, schema("ruleset"), faults)
    faults.raise_any()
    if "extends" in node.value:
        raise file_error(name, "a house rule has no `extends`")
    return node


def shown_name(path: Path) -> str:
    """What faults and saves call a file that is not bundled."""
    folder = catalogue.folder_at(path.parent)
    return folder.name_of(path) if folder else str(path)


@cache
def read_bundled(path: Path, kind: str) -> Node:
    faults = Faults()
    name = path.relative_to(bundled.PRESETS).as_posix()
    written = read_yaml(name, path.read_text(encoding="utf-8"), faults, is_bundled=True)
    node = validate(written, schema(kind), faults)
    faults.raise_any()
    return node
