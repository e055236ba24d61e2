"""The options that the commands share, and the ruleset that they describe."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ludo_kit import limits
from ludo_kit.cli.files import note_inputs, notice
from ludo_kit.documents.catalogue import goes_by_name, house_rules
from ludo_kit.documents.nodes import Faults, fold
from ludo_kit.documents.reader import read_yaml
from ludo_kit.errors import RulesetError, UsageError, did_you_mean, listed, quoted
from ludo_kit.extension.finding import PluginFile, installed, local_classes
from ludo_kit.game import Game
from ludo_kit.ruleset.loading import changed, checked_changes, load, load_to_check
from ludo_kit.ruleset.model import Dice, Ruleset, origin_of, source_of

Names = list[str] | None

Source = Annotated[str, Argument(metavar="RULESET", help="A preset, or the path of a rule file.")]
On = Annotated[Names, Option("--on", metavar="NAME", help="Turn on a rule, plugin or house rule.")]
Off = Annotated[Names, Option("--off", metavar="NAME", help="Turn a rule or a plugin off.")]
Set = Annotated[
    Names, Option("--set", metavar="KEY=VALUE", help="Change a value, as in plugins.blocks.size=3.")
]
PluginFiles = Annotated[
    Names, Option("--plugin", metavar="FILE.py", help="Load a plugin that is not installed.")
]
Players = Annotated[
    str | None, Option("--players", metavar="WHO", help="Colours, as in red,yellow; or how many.")
]
Seed = Annotated[int | None, Option("--seed", metavar="N", help="Fix the dice, to repeat a run.")]
Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Trace = Annotated[bool, Option("--trace", help="Show each rule that fires, and what it changes.")]


def open_ruleset(
    name: str,
    on: Names = None,
    off: Names = None,
    settings: Names = None,
    plugin_files: Names = None,
    may_be_house_rule: bool = False,
) -> Ruleset:
    """Loads a ruleset with the options' changes. A fault in those options is a `UsageError`."""
    ruleset = (load_to_check if may_be_house_rule else load)(
        name, plugins=_plugin_paths(plugin_files)
    )
    changes: dict[str, Any] = {}
    try:
        for setting in settings or ():
            key, equals, value = setting.partition("=")
            if not equals or not key:
                raise UsageError(f"--set needs KEY=VALUE, as in pieces=2, not {quoted(setting)}")
            _put(changes, key.strip().split("."), _value(value))
        if both := set(map(fold, split(on))) & set(map(fold, split(off))):
            raise UsageError(f"{quoted(both.pop())} cannot be both on and off")
        for switch in split(on) + split(off):
            _switch(changes, ruleset, switch, switch in split(on))
        ruleset = with_changes(ruleset, changes) if changes else ruleset
    except RulesetError as error:
        raise UsageError(str(error)) from None
    _note_sources(ruleset)
    return ruleset


def with_changes(ruleset: Ruleset, changes: dict[str, Any]) -> Ruleset:
    faults = Faults()
    return changed(ruleset, checked_changes(changes, "options", faults), faults)


def open_game(file: Path, plugin_files: Names, trace: bool) -> Game:
    game = Game.load(file, plugins=_plugin_paths(plugin_files), trace=trace)
    _note_sources(game.ruleset)
    return game


def _plugin_paths(files: Names) -> list[Path]:
    return [Path(file) for file in files or ()]


def parse_players(text: str | None) -> int | list[str] | None:
    if text is None:
        return None
    return int(text) if _is_number(text.strip()) else split([text])


def parse_sweep(options: Names) -> dict[str, list[Any]]:
    """Reads each `KEY=1,2,3`. A value may be a list or a mapping, or a range such as `1..6`."""
    sweep: dict[str, list[Any]] = {}
    for option in options or ():
        key, _, written = (part.strip() for part in option.partition("="))
        if not key or not written.strip(", "):
            raise UsageError(f"--sweep needs KEY=VALUES, as in pieces=2,3,4, not {quoted(option)}")
        if key in sweep:
            raise UsageError(f"--sweep has {quoted(key)} twice; list all its values in one")
        try:
            values = read_yaml(f"--sweep {key}", f"[{written}\n]", Faults()).plain()
        except RulesetError as error:
            raise UsageError(f"--sweep {option}: {error.faults[0].message}") from None
        sweep[key] = [each for value in values for each in _expanded(_with_numbers(value))]
    return sweep


def _with_numbers(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_with_numbers, value))
    if isinstance(value, dict):
        return {key: _with_numbers(item) for key, item in value.items()}
    return int(value) if isinstance(value, str) and _is_number(value.removeprefix("-")) else value


def _expanded(value: Any) -> Sequence[Any]:
    ends = _with_numbers(value.split("..")) if isinstance(value, str) else []
    if list(map(type, ends)) != [int, int]:
        return [value]
    step = 1 if ends[0] <= ends[1] else -1
    return range(ends[0], ends[1] + step, step)[: limits.SWEEP + 1]  # enough to be refused


def split(lists: Names) -> list[str]:
    """`--on a,b --on c` is a, b and c."""
    return [name.strip() for names in lists or () for name in names.split(",") if name.strip()]


def parse_dice_or_card(text: str, ruleset: Ruleset) -> Sequence[int | str] | None:
    """The dice; or with a deck one card, by its name, label or count. None if it is neither."""
    if not ruleset.deck:
        return parse_dice(text, ruleset.dice)
    cards, wanted = ruleset.deck.cards.values(), text.strip().lower()
    named = [it.name for it in cards if it.name == fold(wanted)]
    named = named or [
        it.name for it in cards if wanted in (it.label.lower(), it.icon.lower() or None)
    ]
    named = named or [it.name for it in cards if wanted == str(it.count)]
    return named if len(named) == 1 else None if wanted else []


def parse_dice(text: str, dice: Dice) -> list[int] | None:
    """Reads `4`, `-1`, `gae`, `3,5`, `3 5` or `3+5`. None if it is anything else."""
    faces = dict(zip(map(fold, dice.names), dice.faces, strict=False))
    words = [str(faces.get(fold(word), word)) for word in re.findall(r"[^\s,+]+", text)]
    return list(map(int, words)) if all(_is_number(it.removeprefix("-")) for it in words) else None


def _is_number(word: str) -> bool:
    return word.isdecimal() and len(word) < 10


def _note_sources(ruleset: Ruleset) -> None:
    """Notes presets and installed plugins as inputs, and says what each `--plugin` turned on."""
    origin = origin_of(ruleset)
    note_inputs(origin.resolved.paths)
    modules = (installed()[name].module for name in ruleset.plugins if name in installed())
    sources = (getattr(sys.modules.get(module), "__file__", None) for module in modules)
    note_inputs(Path(source) for source in sources if source)
    on = [name for name, plugin in ruleset.plugins.items() if plugin.enabled]
    for file in origin.local_plugins:
        if isinstance(file, PluginFile):
            names = [name for name in local_classes((file,)) if name in on]
            notice(f"Plugins on from {file.name}: {listed(names)}.")


def _switch(changes: dict[str, Any], ruleset: Ruleset, name: str, is_on: bool) -> None:
    """Adds a switch to the changes. The ruleset's own names come before those of house rules."""
    plugins = [*ruleset.plugins, *installed()]
    if fold(name) in map(fold, ruleset.rules):
        _put(changes, ["rules", name, "enabled"], is_on)
    elif fold(name) in plugins:
        _put(changes, ["plugins", name, "enabled"], is_on)
    elif not goes_by_name("house rule", fold(name)):
        advice = did_you_mean(name, dict.fromkeys([*ruleset.rules, *plugins, *house_rules()]))
        raise UsageError(f"{ruleset.name} has no rule or plugin {quoted(name)}{advice}")
    elif is_on:
        given = changes.get("include", [])
        changes["include"] = [*(given if isinstance(given, list) else [given]), name]
    else:
        raise UsageError(f"{quoted(name)} is a house rule; {_how_to_leave_out(ruleset, name)}")


def _how_to_leave_out(ruleset: Ruleset, name: str) -> str:
    for house in origin_of(ruleset).resolved.house_rules:
        if house.name == fold(name) and house.asked_at.line:
            return f"to turn it off, take it out of the `include` at {source_of(house.asked_at)}"
    return f"it is off unless `--on` or an `include` names it, so leave out `--off {name}`"


def _value(text: str) -> Any:
    if not text.lstrip().startswith(("[", "{")):
        return text
    return read_yaml("--set", text, Faults()).plain()


def _put(changes: dict[str, Any], path: list[str], value: Any) -> None:
    for key in path[:-1]:
        if not isinstance(changes.get(key), dict):
            changes[key] = {}
        changes = changes[key]
    changes[path[-1]] = value
