"""The rules, plugins and house rules that the editor lists beside a draft."""

from dataclasses import asdict

from ludo_kit.authoring.draft import Draft, entry_of
from ludo_kit.authoring.fields import Json
from ludo_kit.authoring.language import plugin_words
from ludo_kit.authoring.rule_views import house_rule_view, rule_view
from ludo_kit.authoring.sentences.blanks import blanks_of
from ludo_kit.authoring.sentences.model import sentence_of
from ludo_kit.documents.nodes import Faults, Node, fold
from ludo_kit.ruleset.bundled_files import house_rule_files
from ludo_kit.ruleset.model import Dice, Ruleset, program_of
from ludo_kit.ruleset.plugins import Configured
from ludo_kit.ruleset.sections.deck import read_deck
from ludo_kit.ruleset.sections.rules import describe_rule, read_questions
from ludo_kit.ruleset.sections.settings import DEFAULT_PIECES
from ludo_kit.wording.definitions import definitions_in


def outline(draft: Draft, ruleset: Ruleset | None) -> Json:
    whole, parent = draft.whole, draft.whole.parent
    # A rule that the draft removes stays in the list, so that it can be had back.
    rules = draft.inherited.document.section("rules").value
    rules = rules | whole.document.section("rules").value
    plugins = {plugin.about.name: plugin for plugin in draft.plugins(draft.inherited)}
    plugins |= {plugin.about.name: plugin for plugin in draft.plugins(whole)}
    return {
        "name": draft.own.get("name", ""),
        "parent": parent and parent.document.get("name", draft.own.get("extends")),
        "pieces": whole.document.get("pieces", DEFAULT_PIECES),
        "rules": [_rule_view(draft, ruleset, name, rule) for name, rule in rules.items()],
        "plugins": [_plugin_view(draft, plugin) for plugin in plugins.values()],
        "definitions": definitions_in(whole.document),
        "questions": _questions(draft, ruleset),
        "cards": _cards(draft, ruleset),
        "house_rules": [_house_view(draft, *it) for it in house_rule_files().items()],
    }


def _questions(draft: Draft, ruleset: Ruleset | None) -> list[str]:
    """The questions of plugins are known only once the draft loads."""
    rules = draft.whole.document.section("rules")
    return list(program_of(ruleset).questions if ruleset else read_questions(rules, ()))[1:]


def _cards(draft: Draft, ruleset: Ruleset | None) -> list[Json]:
    """Cards that stand for a die's faces are known only once the draft loads."""
    deck = ruleset.deck if ruleset else read_deck(draft.whole.document, Dice((), (), 1), Faults())
    return [asdict(card) for card in deck.cards.values()] if deck else []


def _rule_view(draft: Draft, ruleset: Ruleset | None, name: str, rule: Node) -> Json:
    hook = rule.value["hook"]
    about = (ruleset and ruleset.rules.get(name)) or describe_rule(name, rule)
    houses = [
        house.name
        for house in draft.whole.house_rules
        if house.asked_at.source is draft.own.source and house.document.source is hook.source
    ]
    is_own = hook.source is draft.own.source
    is_plain = is_own and rule.value.keys() <= {"says", "ways", "state", "hook", "enabled"}
    blanks = is_plain and ruleset and blanks_of(ruleset)
    sentence = blanks and sentence_of(name, about.says, about.hook, blanks)
    return rule_view(about, ruleset) | {
        "sentence": sentence.to_json() if sentence else None,
        "hook": about.hook,
        "enabled": about.enabled and bool(entry_of(draft.whole, "rules", name)),
        "is_own": is_own,
        "is_inherited": bool(entry_of(draft.inherited, "rules", name)),
        "is_basic": not about.switch,
        "house": next(iter(houses), None),
        "line": _line_in_draft(draft, "rules", name),
        "state": list(rule.get("state", ())),
    }


def _plugin_view(draft: Draft, configured: Configured) -> Json:
    plugin = configured.about
    return rule_view(plugin, None) | {
        "enabled": plugin.enabled and bool(entry_of(draft.whole, "plugins", plugin.name)),
        "line": _line_in_draft(draft, "plugins", plugin.name),
        "words": plugin_words(plugin.name, type(configured.instance)),
    }


def _house_view(draft: Draft, name: str, file: Node) -> Json:
    parent = draft.whole.parent
    return house_rule_view(name, file) | {
        "enabled": name in map(fold, draft.own.get("include", ())),
        "is_inherited": bool(parent and any(one.name == name for one in parent.house_rules)),
    }


def _line_in_draft(draft: Draft, section: str, name: str) -> int:
    """0 if the draft does not mention that rule or plugin."""
    entries: dict[str, Node] = draft.own.section(section).value
    lines = (entry.name_place().line for key, entry in entries.items() if fold(key) == fold(name))
    return next(lines, 0)
