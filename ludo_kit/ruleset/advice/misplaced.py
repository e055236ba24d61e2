"""Explains what is valid in itself, but stands in the wrong place or the wrong kind of file."""

import re
from collections.abc import Iterator, Mapping

from ludo_kit.documents import catalogue
from ludo_kit.documents.conform import TRUTHS, tight_colon
from ludo_kit.documents.nodes import Faults, Node, fold
from ludo_kit.documents.reader import read_yaml
from ludo_kit.documents.schemas import schema
from ludo_kit.errors import Fault, RulesetError, closest, listed, quoted
from ludo_kit.ruleset.advice.branches import mistakes_in_branches
from ludo_kit.ruleset.advice.cards import mistakes_in_the_deck
from ludo_kit.ruleset.advice.outline import Outline
from ludo_kit.ruleset.advice.similar_rules import similar_rule
from ludo_kit.ruleset.files import Resolved
from ludo_kit.ruleset.sections.rule_options import option_values, rule_keys

_NEW_RULE = "a new rule needs a `says` and a `hook` under its name"
_OF_THE_WHOLE_GAME = ("define", "terms", "setup", "dice", "deck", "opening")
_OTHER_NAMES = {
    **dict.fromkeys(("definitions", "constants", "functions", "macros", "let"), "define"),
    **dict.fromkeys(("words", "vocabulary", "terminology"), "terms"),
}


def is_board(text: str) -> bool:
    """Whether more of a file's top keys are a board's than a rule file's. It may be faulty."""
    try:
        root = read_yaml("", text, Faults()).value
        keys = list(root) if isinstance(root, dict) else []
    except RulesetError:
        keys = [line.key for line in Outline(text.split("\n")).lines if not line.indent]
    found = set(map(fold, keys))
    of_board, of_rules = (found & schema(it)["properties"].keys() for it in ("board", "ruleset"))
    has_routes = "players" in found and re.search(r"(?i)\broute\W? *:", text) is not None
    is_game = bool(found & {"extends", "board"})
    return not is_game and len(of_board - of_rules) + has_routes > len(of_rules - of_board)


def board_as_rules(name: str, faults: Faults) -> list[Fault]:
    """One fault in place of all, if that file was read as a rule file and is a board."""
    file = faults.texts.get(name)
    if not file or file.kind == "board" or faults.has_stopped or not is_board(file.text):
        return []
    return [Fault(name, 0, 0, "this is a board; name it under `board:` in a rule file")]


def messages_by_place(resolved: Resolved) -> dict[tuple[str, int, int], str]:
    """What to say in place of the schema's faults, by file, line and column."""
    messages = {}
    for layer in resolved.layers:
        source = layer.written.source
        has_branches = layer.whole.section("board").section("branches").value
        if source.text and (layer.written.damaged or has_branches):
            written = read_yaml(source.name, source.text, Faults())
            of_parts = *mistakes_in_branches(written), *mistakes_in_the_deck(written)
            is_damaged = layer.written.damaged and resolved.parent
            of_keys = _misplaced_keys(written, resolved.document) if is_damaged else ()
            for place, message in *of_parts, *of_keys:
                messages[source.name, place.line, place.column] = message
    return messages


def _misplaced_keys(written: Node, parent: Node) -> Iterator[tuple[Node, str]]:
    rules, keys = parent.section("rules").value, schema("ruleset")["properties"]
    for key, node in written.value.items() if isinstance(written.value, dict) else ():
        if fold(key) == "rules":
            yield from _misplaced_in_rules(node, rules)
            for rule in node.value.values() if isinstance(node.value, dict) else ():
                yield from _keys_of_the_file(rule)
        elif fold(key) == "board":
            yield from _keys_of_the_file(node)
        elif meant := _OTHER_NAMES.get(fold(key)):
            yield node.name_place(), f"unknown key {quoted(key)}; did you mean `{meant}`?"
        elif fold(key) not in keys and (fix := _where_it_goes(fold(key), parent)):
            yield node.name_place(), f"{quoted(key)} cannot stand at the top of a file; {fix}"


def _keys_of_the_file(part: Node) -> Iterator[tuple[Node, str]]:
    for key, node in part.value.items() if isinstance(part.value, dict) else ():
        if fold(key) in _OF_THE_WHOLE_GAME:
            fix = "move it to the top level of the file"
            yield node.name_place(), f"{quoted(key)} is for the whole game; {fix}"


def _where_it_goes(name: str, parent: Node) -> str:
    for section in "rules", "plugins":
        if name in parent.section(section).value:
            return f"put `{section}:` on a line above it, and indent it by 2 spaces"
    if name in catalogue.house_rules():
        return f"it is a house rule, so write `include: [{name}]`"
    rules = parent.section("rules").value
    if owners := [f"`{rule}`" for rule in rules if name in option_values(rules[rule])]:
        fix = f"it is an option, so put it under `rules`, and there under {listed(owners, 'or')}"
        return f"{fix}; a die's own go under `dice`" if name == "faces" else fix
    return "it is a part of a rule, which goes under `rules`" if name in rule_keys() else ""


def _misplaced_in_rules(section: Node, rules: Mapping[str, Node]) -> Iterator[tuple[Node, str]]:
    if not isinstance(section.value, dict):
        items = section.value if isinstance(section.value, list) else [section]
        if texts := [item.value for item in items if isinstance(item.value, str)]:
            how = "each line under `rules` is a name and a setting, as in `safe_squares: off`"
            yield section, how + similar_rule(texts[0], rules)
        return
    for name, entry in section.value.items():
        if isinstance(entry.value, dict | None) or fold(str(entry.value)) in (*TRUTHS, "remove"):
            continue
        value = " ".join(map(str, entry.plain())) if isinstance(entry.value, list) else entry.value
        if fold(value.partition(":")[0]) in rule_keys() and (fix := tight_colon(value)):
            yield entry, fix
        elif fold(name) in rules:
            if fix := _how_to_set(fold(name), rules[fold(name)], value):
                yield entry, fix
        elif fold(name) in ("says", "hook"):
            yield entry, f"`{fold(name)}` must stand under a rule's name, such as `my_rule:`"
        elif not value.startswith("on ") and not closest(value, [*TRUTHS, "remove"]):
            advice = similar_rule(value, rules, name)
            yield entry, f"there is no rule {quoted(name)}, and {_NEW_RULE}{advice}"


def _how_to_set(name: str, rule: Node, value: str) -> str:
    """The fix for numbers that were written straight after a rule's name."""
    numbers, options = re.findall(r"\d+", value)[:20], option_values(rule)
    settings = [
        f"{key}: [{', '.join(numbers)}]" if isinstance(default, list) else f"{key}: {numbers[0]}"
        for key, default in options.items()
        if numbers and (isinstance(default, list) or len(numbers) == 1)
    ]
    fixes = listed((f"`{name}: {{{setting}}}`" for setting in settings), "or")
    return f"name the option that this sets: write {fixes}" if settings else ""
