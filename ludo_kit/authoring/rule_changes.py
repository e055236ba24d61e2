"""What the list of rules does to a draft's data. Each writes only what differs from the parent."""

import re
from itertools import count
from typing import Any

from ludo_kit.authoring.draft import Draft, entry_of
from ludo_kit.authoring.fields import Json, field
from ludo_kit.authoring.keys import get, list_at, mapping_at, put, put_at_top, put_entry
from ludo_kit.authoring.rewriting import Data
from ludo_kit.documents.nodes import fold
from ludo_kit.errors import UsageError, quoted
from ludo_kit.ruleset.bundled_files import house_rule_files
from ludo_kit.ruleset.sections.rule_options import option_values, rule_keys

_ORDER_IN_A_RULE = "label says otherwise options ways state hook switch enabled".split()


def switch(draft: Draft, data: Data, change: Json) -> None:
    section, name = _subject(change)
    entry = mapping_at(mapping_at(data, section), name)
    _put_switched(draft, data, section, name, entry, field(change, "on", bool))


def set_option(draft: Draft, data: Data, change: Json) -> None:
    section, name = _subject(change)
    option, value = field(change, "option", str), change.get("value")
    entry = mapping_at(mapping_at(data, section), name)
    declared = mapping_at(entry, "options") if section == "rules" else {}
    if long_form := mapping_at(declared, option):
        put(long_form, "default", value)
        value = long_form
    if get(declared, option) is not None:
        put(declared, option, value)
        put(entry, "options", declared)
        put(entry, option, None)
    else:
        is_inherited = value == _inherited_options(draft, section, name).get(option)
        put(entry, option, None if is_inherited else value)
    _put_switched(draft, data, section, name, entry, is_on=True)


def forget(draft: Draft, data: Data, change: Json) -> None:
    """Takes out all that the draft says of a rule or plugin."""
    put_entry(data, *_subject(change), None)


def include(draft: Draft, data: Data, change: Json) -> None:
    name, is_on = field(change, "name", str), field(change, "on", bool)
    house = house_rule_files().get(name)
    if house is None:
        raise UsageError(f"there is no house rule {quoted(name)}")
    names = [other for other in list_at(data, "include") if fold(str(other)) != name]
    put_at_top(data, "include", [*names, name] if is_on else names or None)
    parent = draft.whole.parent
    for rule in () if is_on else house.section("rules").value:
        is_left = parent and entry_of(parent, "rules", rule)
        if not is_left and get(mapping_at(mapping_at(data, "rules"), rule), "hook") is None:
            put_entry(data, "rules", rule, None)  # its settings would now be a fault


def copy_rule(draft: Draft, data: Data, change: Json) -> None:
    """A hook replaces a rule whole, so all else that the rule has comes along."""
    name = field(change, "name", str)
    rule = entry_of(draft.whole, "rules", name) or entry_of(draft.inherited, "rules", name)
    if rule is None:
        raise UsageError(f"there is no rule {quoted(name)}")
    entry = {key: rule.get(key) for key in _ORDER_IN_A_RULE if rule.get(key, "") != ""}
    put(entry, "enabled", None)  # whoever changes a rule wants to see it work
    for option, form in entry.get("options", {}).items():
        if isinstance(form, dict) and form.keys() == {"default"}:
            entry["options"][option] = form["default"]
    put_entry(data, "rules", name, entry)


def add_rule(draft: Draft, data: Data, change: Json) -> None:
    name = free_name(draft, data, field(change, "name", str))
    put_entry(data, "rules", name, {key: field(change, key, str) for key in ("says", "hook")})


def free_name(draft: Draft, data: Data, words: str) -> str:
    """A name for a new rule, made of those words."""
    stem = "_".join(re.findall(r"\w+", fold(words))) or "our_rule"
    taken = {*map(fold, mapping_at(data, "rules"))}
    for section in "rules", "plugins":
        taken |= {*map(fold, draft.inherited.document.section(section).value)}
    names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(name for name in names if name not in taken)


def set_setting(draft: Draft, data: Data, change: Json) -> None:
    key = field(change, "key", str)
    if key not in ("name", "pieces"):
        raise UsageError(f"{quoted(key)} is changed in the text")
    put_at_top(data, key, field(change, "value", str).strip() or None)


def _subject(change: Json) -> tuple[str, str]:
    section = "plugins" if change.get("section") == "plugins" else "rules"
    return section, field(change, "name", str)


def _inherited_options(draft: Draft, section: str, name: str) -> dict[str, Any]:
    if section == "plugins":
        plugins = (plugin.about for plugin in draft.plugins(draft.inherited))
        return next((dict(plugin.options) for plugin in plugins if plugin.name == name), {})
    rule = entry_of(draft.inherited, "rules", name)
    return option_values(rule) if rule else {}


def _put_switched(
    draft: Draft, data: Data, section: str, name: str, entry: Data, is_on: bool
) -> None:
    inherited = entry_of(draft.inherited, section, name)
    keys = {*map(fold, entry)} - {"enabled"}
    turns_itself_on = "hook" in keys or keys - set(rule_keys()) or (keys and section == "plugins")
    would_be_on = bool(turns_itself_on or (inherited and inherited.get("enabled", True)))
    is_needed = is_on != would_be_on or not (inherited or keys)
    put(entry, "enabled", is_on if is_needed else None)
    put_entry(data, section, name, entry if keys else get(entry, "enabled"))
