"""The bundled presets, house rules and boards as checked documents, each read once."""

from functools import cache
from pathlib import Path

from ludo_kit.documents import bundled
from ludo_kit.documents.nodes import Faults, Node
from ludo_kit.documents.reader import read_yaml
from ludo_kit.documents.schemas import schema
from ludo_kit.documents.validate import validate


def bundled_house_rules() -> dict[str, Node]:
    """Their files as written, by name."""
    paths = (bundled.HOUSE_RULES / f"{name}.yaml" for name in bundled.house_rules())
    return {path.stem: read_bundled(path, "ruleset") for path in paths}


@cache
def read_bundled(path: Path, kind: str) -> Node:
    faults = Faults()
    name = path.relative_to(bundled.PRESETS).as_posix()
    written = read_yaml(name, path.read_text(encoding="utf-8"), faults, is_bundled=True)
    node = validate(written, schema(kind), faults)
    faults.raise_any()
    return node
