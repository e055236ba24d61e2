"""`ludo-kit new` and `ludo-kit schema`."""

import json
import keyword
import os
import re
import shutil
import sys
from enum import StrEnum
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Annotated

from typer import Argument, Option

from ludo_kit.authoring.as_written import as_written
from ludo_kit.authoring.editor_schema import editor_schema
from ludo_kit.cli import options
from ludo_kit.cli.console import say, say_json
from ludo_kit.cli.files import check_outputs, write_report
from ludo_kit.cli.options import open_ruleset
from ludo_kit.documents import catalogue, schemas
from ludo_kit.documents.nodes import fold
from ludo_kit.documents.text import create, write_atomically
from ludo_kit.errors import UsageError, did_you_mean, one_line, quoted
from ludo_kit.extension.finding import installed
from ludo_kit.ruleset.loading import every_preset, load
from ludo_kit.ruleset.model import Ruleset, label_for, origin_of

_TEMPLATES = Path(__file__).with_name("templates")
_KINDS = ("rules", "board", "plugin")
_PACKAGE = {
    "pyproject.toml": "pyproject.toml.txt",
    "{name}/__init__.py": "plugin.py.txt",
    "{name}/effects.js": "effects.js.txt",
    "{name}/rulesets/{name}.yaml": "preset.yaml",
    "test_{name}.py": "test_plugin.py.txt",
}


class SchemaName(StrEnum):
    RULESET = "ruleset"
    BOARD = "board"
    GAME = "game"


def new(
    kind: Annotated[
        str, Argument(metavar="KIND", help="rules, board or plugin. You may give just a NAME.")
    ] = "rules",
    name: Annotated[
        str | None,
        Argument(metavar="NAME", help="The file or folder to make. By default, my_KIND."),
    ] = None,
    extends: Annotated[
        str, Option("--extends", metavar="RULESET", help="The preset or file to start from.")
    ] = "classic",
) -> None:
    """Start a rule file, a board or a plugin package. Nothing is ever overwritten."""
    if kind not in _KINDS and name:
        raise UsageError(f"cannot make a {quoted(kind)}{did_you_mean(kind, _KINDS)}")
    kind, name = (kind, name or f"my_{kind}") if kind in _KINDS else ("rules", kind)
    if kind != "rules" and extends != "classic":
        raise UsageError(f"--extends is for a rule file, and not for a {kind}")
    path = Path(name)
    if kind != "plugin" and path.suffix.lower() not in (".yaml", ".yml"):
        path = Path(f"{name}.yaml")
    if os.path.lexists(path):
        raise FileExistsError(0, "this exists already, and is left as it is", str(path))
    if kind == "plugin":
        _new_plugin(path)
    elif kind == "board":
        _new_yaml(path, "board.yaml", "board", file=json.dumps(path.name, ensure_ascii=False))
        say(f"Made {path}. To use it, put this in a rule file beside it: board: {path.name}")
    else:
        _new_rules(path, extends)
        say(f'Made {path}. Next: ludo-kit check "{path}", and ludo-kit play "{path}"')


def _new_rules(path: Path, extends: str) -> None:
    parent = load(extends)
    if base := origin_of(parent).resolved.tested_on:
        fix = f"extend {base}, and add `include: [{extends}]` to the file"
        raise UsageError(f"{quoted(extends)} is a house rule; {fix}")
    if catalogue.files("ruleset").get(fold(extends)) != origin_of(parent).resolved.paths[0]:
        extends = Path(os.path.relpath(extends, path.parent)).as_posix()
    switches = [
        f"  # {rule.name}: {'off' if rule.enabled else 'on'}".ljust(36)
        + f" # {one_line(rule.says)}"
        for rule in parent.rules.values()
        if rule.switch
    ]
    # The sample rule's example is worked out for classic; elsewhere it is left to the author.
    sample = (_TEMPLATES / "sample.yaml").read_text(encoding="utf-8")
    if fold(extends) != "classic":
        sample = re.sub(r"(?m)^( *)(?=[^#\s])", r"\1# ", sample)
    title = label_for(path.stem.replace("-", " "))
    words = {"extends": extends, "name": title}
    quoted_words = {key: _as_yaml(word) for key, word in words.items()}
    _new_yaml(
        path, "rules.yaml", "ruleset", **quoted_words, switches="\n".join(switches), sample=sample
    )


def _as_yaml(text: str) -> str:
    return text if re.fullmatch(r"\w[\w ./']*", text) else json.dumps(text, ensure_ascii=False)


def _new_yaml(path: Path, template: str, kind: str, **words: str) -> None:
    schema_file = path.with_name(f"ludo-kit.{kind}.schema.json")
    _write_new(path, template, words | {"schema": schema_file.name})
    if not schema_file.exists():
        write_atomically(schema_file, json.dumps(_schema(kind, None, None), indent=1))


def _new_plugin(folder: Path) -> None:
    name = fold(folder.name)
    if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z][a-z0-9]*)*", name) or keyword.iskeyword(name):
        raise UsageError(f"{quoted(folder.name)} cannot name a plugin; use words such as toll_gate")
    if name in installed() or name in sys.stdlib_module_names:
        raise UsageError(f"`{name}` is taken by a plugin or a module; pick another name")
    if name in {*catalogue.presets(), *catalogue.house_rules()}:
        raise UsageError(f"`{name}` is taken by a preset or a house rule; pick another name")
    if _is_a_package(name):
        raise UsageError(f"`{name}` would hide the installed package of that name; pick another")
    words = {
        "name": name,
        "title": name.title().replace("_", ""),
        "label": label_for(name),
        "project": name.replace("_", "-"),
    }
    folder.mkdir(parents=True)
    try:
        for file, template in _PACKAGE.items():
            _write_new(folder / file.format(name=name), template, words)
    except OSError:
        shutil.rmtree(folder)  # half a package would stand in the way of another try
        raise
    place = os.path.join(os.curdir, folder)  # pip would look a bare name up in its index
    say(f'Made {folder}. Next: pip install -e "{place}", and ludo-kit play {name}')


def _is_a_package(name: str) -> bool:
    """Whether a package is imported or installed under that name."""
    spec = find_spec(name)
    # A namespace package has no origin, but neither has a mere folder in the current one.
    is_importable = spec is not None and (spec.origin is not None or not os.path.isdir(name))
    return is_importable or any(distributions(name=name))


def _write_new(path: Path, template: str, words: dict[str, str]) -> None:
    text = Template((_TEMPLATES / template).read_text(encoding="utf-8")).substitute(words)
    path.parent.mkdir(parents=True, exist_ok=True)
    create(path, f"{text.rstrip()}\n".encode(errors="replace"))


def schema(
    kind: Annotated[
        SchemaName, Argument(metavar="KIND", help="ruleset, board or game, which is a saved game.")
    ] = SchemaName.RULESET,
    of: Annotated[
        str | None,
        Option(
            "--for", metavar="RULESET", help="Complete this ruleset's rule names, not the presets'."
        ),
    ] = None,
    output: options.Output = None,
    plugin_files: options.PluginFiles = None,
) -> None:
    """Print the JSON Schema that gives an editor completion and hover text."""
    whole = _schema(kind.value, of, plugin_files)
    if output:
        check_outputs(output)
        write_report(output, json.dumps(whole, indent=1))
        say(f"Wrote {output}. Begin a file with: # yaml-language-server: $schema={output.name}")
    else:
        say_json(whole)


def _schema(kind: str, source: str | None, plugin_files: list[str] | None) -> schemas.Schema:
    if kind == "game":  # which no person writes
        return schemas.schema(kind)
    if kind == "board":
        return as_written(schemas.schema(kind))
    if source:
        return editor_schema([open_ruleset(source, plugin_files=plugin_files)])
    presets = [it for it in every_preset().values() if isinstance(it, Ruleset)]
    return editor_schema([*presets, open_ruleset("classic", plugin_files=plugin_files)])
