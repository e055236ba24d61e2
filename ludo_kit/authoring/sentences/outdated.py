"""Sentences that were written before the board had branches.

With branches, several squares share a step. A hook that counts steps then no longer does what its
sentence says, whether or not it still loads.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ludo_kit.authoring.draft import Draft
from ludo_kit.authoring.fields import Json
from ludo_kit.authoring.keys import mapping_at, put, put_entry
from ludo_kit.authoring.rewriting import Data
from ludo_kit.authoring.sentences.blanks import Blanks, blanks_of, plain_blanks
from ludo_kit.authoring.sentences.model import Clause, Sentence, sentence_of
from ludo_kit.authoring.sentences.phrases import phrases, says_on_branches
from ludo_kit.documents.nodes import Node, fault_at, fold
from ludo_kit.errors import Fault, RulesetError, UsageError, quoted
from ludo_kit.ruleset.files import Resolved
from ludo_kit.ruleset.model import Ruleset, origin_of


class Outdated(NamedTuple):
    name: str  # of the rule
    entry: Node
    sentence: Sentence | None  # for this board; None if it cannot be picked here

    @property
    def fault(self) -> Fault:
        advice = "the editor can rewrite it"
        if not self.sentence:
            advice = "it cannot be picked on this board, so delete the rule or turn it off"
        message = (
            f"the sentence of {quoted(self.name)} was picked before the board had branches, "
            f"and its hook no longer does what it says; {advice}"
        )
        return fault_at(self.entry.name_place(), message)


def outdated_in_ruleset(ruleset: Ruleset) -> Iterator[Outdated]:
    if rules := _suspects(origin_of(ruleset).resolved):
        yield from _outdated(rules, ruleset)


def outdated_in_draft(draft: Draft) -> Iterator[Outdated]:
    """They are found even where they stop the draft from loading."""
    if (rules := _suspects(draft.whole)) and (ruleset := _loaded(draft, list(rules))):
        yield from _outdated(rules, ruleset)


def update_sentences(draft: Draft, data: Data, change: Json) -> None:
    """Writes each outdated sentence again, for the board that `data` has."""
    for name, _, sentence in outdated_in_draft(draft.with_data(data)):
        if sentence:
            entry, new = mapping_at(mapping_at(data, "rules"), name), sentence.rule(name)
            put(entry, "says", new["says"])
            put(entry, "state", mapping_at(entry, "state") | new.get("state", {}) or None)
            put(entry, "hook", new["hook"])
            put_entry(data, "rules", name, entry)


def _suspects(resolved: Resolved) -> dict[str, Node]:
    """The rules that read like sentences, inherited ones too, if the board has branches."""
    if not resolved.document.section("board").get("branches"):
        return {}
    return {
        fold(name): entry
        for name, entry in resolved.document.section("rules").value.items()
        if isinstance(entry.value, dict) and "hook" in entry.value
        if entry.get("says", "").startswith("When ")
    }


def _outdated(rules: dict[str, Node], ruleset: Ruleset) -> Iterator[Outdated]:
    blanks, plain = blanks_of(ruleset), plain_blanks(ruleset)
    for name, entry in rules.items():
        written = name, entry.get("says"), entry.get("hook")
        if not sentence_of(*written, blanks) and (old := sentence_of(*written, plain)):
            new = _on_branches(old, blanks)
            if new or entry.get("enabled", True):  # an inherited rule can only be turned off
                yield Outdated(name, entry, new)


def _loaded(draft: Draft, rules: list[str]) -> Ruleset | None:
    """The draft; or, since those rules may be what stops it loading, the draft without them."""
    with suppress(RulesetError):
        return draft.load()
    with suppress(RulesetError, UsageError):
        data = draft.data()
        for name in rules:
            put_entry(data, "rules", name, None)
        return draft.with_data(data).load()
    return None


def _on_branches(old: Sentence, blanks: Blanks) -> Sentence | None:
    def clause(part: str, it: Clause) -> Clause:
        phrase = phrases(blanks)[part][says_on_branches(it.phrase.says)]
        return replace(it, phrase=phrase, blanks=blanks)

    new = Sentence(
        clause("moment", old.moment),
        tuple(clause("conditions", it) for it in old.conditions),
        tuple(clause("outcomes", it) for it in old.outcomes),
    )
    return new if new.fits else None
