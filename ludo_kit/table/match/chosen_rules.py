"""The rules that a browser asks for: a game or a draft, with house rules and switches over it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from ludo_kit.authoring.fields import Json, field
from ludo_kit.authoring.rule_views import house_rule_view
from ludo_kit.documents.nodes import Faults, Node, fold
from ludo_kit.errors import Fault, RulesetError, quoted
from ludo_kit.ruleset.bundled_files import house_rule_files
from ludo_kit.ruleset.loading import changed, checked_changes
from ludo_kit.ruleset.model import Ruleset, options_schema_of
from ludo_kit.ruleset.sections.rule_options import declared_options, rule_keys
from ludo_kit.table.library import Library
from ludo_kit.table.messages import Refused
from ludo_kit.wording.errors import fault_in_words

HouseRules = Mapping[str, Node]  # their files, by name
Held = dict[str, dict[str, str]]  # by rule or plugin and then by key, the label of what sets it
SECTIONS = ("rules", "plugins")
_QUICK = {"first_piece_home_wins": True, "need_six_to_enter": False}


class UnplayableSwitches(Refused):
    """The switches are well formed, but the game cannot be played with them."""

    def __init__(self, error: RulesetError, labels: Sequence["_Label"]) -> None:
        self.faults = list(map(asdict, error.faults))
        self.sentences = list(dict.fromkeys(_in_words(it, labels) for it in error.faults))
        super().__init__(400, " ".join(self.sentences))


def chosen_rules(library: Library, choice: Json) -> Ruleset:
    """In a `quick` match, any roll brings a piece out, and the first piece home wins."""
    rules = _with_switches(chosen_game(library, choice), choice)
    is_quick = field(choice, "quick", bool, False)
    return _with_switches(rules, {"rules": _QUICK}) if is_quick else rules


def chosen_game(library: Library, choice: Json) -> Ruleset:
    if "draft" in choice:
        return library.draft(field(choice, "draft", str)).load()
    return library.named(field(choice, "ruleset", str))


def _with_switches(game: Ruleset, choice: Json) -> Ruleset:
    """A browser can set only what a match screen offers: no hook, and no path."""
    include = chosen_house_rules(choice)
    held = held_settings(include)
    layer: Json = {"include": list(include)}
    for section in SECTIONS:
        given = field(choice, section, dict, {})
        offered = {name for name, it in getattr(game, section).items() if it.switch}
        layer[section] = {}
        for name in given:
            if name not in offered and not (section == "rules" and name in include):
                raise Refused(400, f"{game.name} has no switch {quoted(name)}")
            settings = _settings(given, name, section)
            if free := {key: it for key, it in settings.items() if key not in held.get(name, ())}:
                layer[section][name] = free
    if not any(layer.values()):
        return game
    faults = Faults()
    try:
        return changed(game, checked_changes(layer, "the switches", faults), faults)
    except RulesetError as error:
        raise UnplayableSwitches(error, list(_labels(game, include, layer))) from None


class _Label(NamedTuple):
    option: str
    value: object  # what the option was set to
    text: str


def _labels(game: Ruleset, include: HouseRules, layer: Json) -> Iterator[_Label]:
    """What the match screen calls each of the rules' options that were set."""
    for name, settings in layer["rules"].items():
        if name in game.rules:
            schemas = options_schema_of(game.rules[name])["properties"]
            texts = {key: it.get("description") for key, it in schemas.items()}
        else:
            rule = include[name].section("rules").section(name)
            texts = {key: it.get("label") for key, it in declared_options(rule).items()}
        yield from (_Label(key, it, texts[key]) for key, it in settings.items() if texts.get(key))


def _in_words(fault: Fault, labels: Sequence[_Label]) -> str:
    """Two rules may have options of one name; then the value tells which is at fault."""
    named = [it for it in labels if f"`{it.option}`" in fault.message]
    for it in sorted(named, key=lambda it: not fault.message.endswith(f" {it.value}"))[:1]:
        fault = replace(fault, message=fault.message.replace(f"`{it.option}`", it.text))
    return fault_in_words(fault)


def can_be_quick(game: Ruleset) -> bool:
    """Whether the game has the switches of a quick match, and one of them would change."""
    rules = [game.rules[name] for name in _QUICK if name in game.rules and game.rules[name].switch]
    return len(rules) == len(_QUICK) and any(it.enabled != _QUICK[it.name] for it in rules)


def chosen_house_rules(choice: Json) -> HouseRules:
    names = field(choice, "include", list, [])
    known = house_rule_files() if names else {}  # reading them all takes longer than a start
    for name in names:
        if not isinstance(name, str) or name not in known:
            raise Refused(400, f"there is no house rule {quoted(name)}")
    return {name: known[name] for name in names}


def held_settings(house_rules: HouseRules, is_quick: bool = False) -> Held:
    """What the house rules, and a quick match, set. No switch undoes that."""
    held: Held = {}
    for house, file in house_rules.items():
        label = house_rule_view(house, file)["label"]
        for section in SECTIONS:
            for name, entry in file.get(section, {}).items():
                if name != house:
                    keys = ["enabled", *(entry if isinstance(entry, dict) else ())]
                    held.setdefault(name, {}).update(dict.fromkeys(keys, label))
    for name in _QUICK if is_quick else ():
        held.setdefault(name, {})["enabled"] = "Quick match"
    return held


def _settings(given: Json, name: str, section: str) -> dict[str, Any]:
    if isinstance(given[name], bool):
        return {"enabled": given[name]}
    settings = field(given, name, dict)
    closed = rule_keys() if section == "rules" else ["switch"]
    for key in settings:
        if key != "enabled" and fold(key) in closed:
            raise Refused(400, f"{quoted(name)} has no option {quoted(key)}")
    return settings
