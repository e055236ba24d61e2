"""Checks the `rules` section and the `score`: their hooks, options and ways."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ludo_kit import limits
from ludo_kit.documents.nodes import Faults, Node, Source, fold
from ludo_kit.dsl import checker, parser
from ludo_kit.dsl.parser import HookError
from ludo_kit.dsl.places import variables_with_steps
from ludo_kit.dsl.terms import Hook, Vocabulary
from ludo_kit.errors import did_you_mean, quoted
from ludo_kit.ruleset.adapting import hook_texts
from ludo_kit.ruleset.fault_details import BadHook
from ludo_kit.ruleset.model import Rule, label_for, source_of
from ludo_kit.ruleset.sections.rule_options import (
    check_declarations,
    declared_options,
    filled,
    option_schema,
    option_values,
)
from ludo_kit.ruleset.sections.settings import score_formula
from ludo_kit.ruleset.sections.variables import Declaration

_BUILT_IN_WAYS = {"": "", "pass": "Pass"}  # a plain walk, and the choice that the game adds
_ONE_KIND = "a way takes one kind of argument, so give one of them another name"
_Check = Callable[[str, Vocabulary], tuple[list[Hook], list[HookError]]]


@dataclass(frozen=True)
class CheckedRule:
    about: Rule
    hooks: list[Hook]


def read_ways(section: Node, of_plugins: Mapping[str, str], faults: Faults) -> dict[str, str]:
    """The label of each way that a rule or a plugin offers, in the order of their numbers."""
    ways = dict(_BUILT_IN_WAYS)
    for entry in section.value.values():
        for text in hook_texts(entry.value["hook"]):
            for name in parser.names_after("offer", text.value):
                ways.setdefault(name, label_for(name))
    ways |= {name: label or label_for(name) for name, label in of_plugins.items()}
    offered = [name for name in ways if name not in _BUILT_IN_WAYS]
    if len(offered) > limits.WAYS:
        raise faults.fatal(section.name_place(), f"this is over the limit of {limits.WAYS} ways")
    for entry in sorted(section.value.values(), key=lambda entry: entry.get("enabled", True)):
        for name, label in entry.section("ways").value.items():
            if fold(name) in offered:
                ways[fold(name)] = filled(label.value, option_values(entry))
            else:
                message = f"no rule offers the way {quoted(name)}{did_you_mean(name, offered)}"
                faults.add(label.name_place(), message)
    return ways


def read_questions(section: Node, of_plugins: Iterable[str]) -> tuple[str, ...]:
    """The names that rules or plugins ask, by number. 0 is no question."""
    texts = (text for entry in section.value.values() for text in hook_texts(entry.value["hook"]))
    asked = (name for text in texts for name in parser.names_after("ask", text.value))
    return tuple(dict.fromkeys(["", *asked, *of_plugins]))


class RuleChecker:
    """Checks hooks. `reusable` are the presets and included files, written for any ruleset."""

    def __init__(
        self,
        document: Node,
        vocabulary: Vocabulary,
        declarations: Sequence[Declaration],
        reusable: Collection[Source],
        faults: Faults,
    ) -> None:
        self.document, self.vocabulary, self.faults = document, vocabulary, faults
        self.own_variables = {
            source: {found.name for found in declarations if found.source is source}
            for source in reusable
        }
        in_force = {found.name for found in declarations if found.is_on}
        self.dormant = {
            found.name: found.owner
            for found in reversed(declarations)
            if found.name not in in_force
        }

    def rules(self) -> list[CheckedRule]:
        """Checks each rule, and leaves out an inherited one that is off and does not fit."""
        checked = []
        for name, entry in self.document.section("rules").value.items():
            check_declarations(entry, self.faults)
            if not isinstance(entry.get("tells", {}), dict):  # the schema lets an option by
                example = 'such as `tells: {spare: "{victim} is safe"}`'
                self.faults.add(entry.value["tells"], f"`tells` needs a kind of event, {example}")
            subject, is_on = f"rule {quoted(name)}", entry.get("enabled", True)
            texts, options = hook_texts(entry.value["hook"]), option_values(entry)
            found = [
                self._check(checker.check, text, subject, is_on, options, name) for text in texts
            ]
            hooks = [hook for some in found for hook in some or ()]
            if not texts:
                self.faults.add(entry.value["hook"], "`hook` cannot be empty")
            elif None not in found:
                checked.append(CheckedRule(describe_rule(name, entry, hooks), hooks))
        self._check_forms(checked)
        self._check_kept_steps([rule for rule in checked if rule.about.enabled])
        return checked

    def _check_forms(self, rules: list[CheckedRule]) -> None:
        """A way takes one kind of argument. Only a piece may also be left out."""
        names = {number: name for name, number in self.vocabulary.ways.items()}
        first: dict[int, tuple[str, str]] = {}
        for rule in (rule for rule in rules if rule.about.enabled):
            for way, form in sorted(offer for hook in rule.hooks for offer in hook.offers):
                usual, owner = first.setdefault(way, (form, rule.about.name))
                if form != usual and not {form, usual} <= {"offer WAY", "offer WAY with PIECE"}:
                    one, other = (it.replace("WAY", names[way]) for it in (form, usual))
                    who = "also" if owner == rule.about.name else f"`{owner}` has"
                    message = f"this rule has `{one}`, and {who} `{other}`"
                    place = self.document.section("rules").value[rule.about.name].value["hook"]
                    self.faults.add(place, f"{message}; {_ONE_KIND}")

    def _check_kept_steps(self, rules: list[CheckedRule]) -> None:
        """On a board with branches, a step that a variable has kept is no place any more."""
        names = {variable.slot: name for name, variable in self.vocabulary.variables.items()}
        kept = variables_with_steps(
            [hook for rule in rules for hook in rule.hooks], self.vocabulary
        )
        for rule in rules:
            if lost := [slot for hook in rule.hooks for slot in hook.takes_places_from & kept]:
                place = self.document.section("rules").value[rule.about.name].value["hook"]
                problem = f"`{names[lost[0]]}` keeps a step, and this rule uses it as a place"
                cause = "on a board with branches, several squares share a step"
                advice = "mark the square with a square's variable, or turn the rule off"
                self.faults.add(place, f"{problem}, but {cause}; {advice}")

    def score(self) -> Hook | None:
        text = score_formula(self.document)
        found = text and self._check(checker.check_score, text, "`score`", True, {})
        return found[0] if found else None

    def _check(
        self,
        check: _Check,
        text: Node,
        subject: str,
        is_on: bool,
        options: Mapping[str, object],
        name: str = "",
    ) -> list[Hook] | None:
        vocabulary = replace(
            self.vocabulary,
            options=options,
            is_on=is_on,
            dormant=self.dormant if is_on else {},
            own_variables=self.own_variables.get(text.source),
        )
        hooks, errors = check(text.value, vocabulary)
        inherited = text.source is not self.document.source
        if not text.damaged and (is_on or not inherited):
            note = f" (in the inherited {subject})" if inherited else ""
            note = note if text.line else f" (in the {subject})"
            places = text.inside([error.offset for error in errors])
            for place, error in zip(places, errors, strict=True):
                detail = BadHook(error, text, vocabulary, name, note) if name else None
                self.faults.add(place, error.message + note, detail)
        return None if errors else hooks


def _tells(entry: Node) -> Mapping[str, object]:
    tells = entry.get("tells", {})
    return tells if isinstance(tells, dict) else {}


def describe_rule(name: str, entry: Node, hooks: Sequence[Hook] = ()) -> Rule:
    """The public record of a rule. Without its checked `hooks`, it is not known to be idle."""
    texts = hook_texts(entry.value["hook"]) or [entry.with_value("")]
    hook, options = "\n".join(text.value.strip() for text in texts), option_values(entry)
    first, says = texts[0], filled(entry.get("says", hook), options)
    return Rule(
        name=name,
        label=filled(entry.get("label", label_for(name)), options) or says.removesuffix("."),
        says=says,
        hook=hook,
        enabled=entry.get("enabled", True),
        switch=bool(entry.get("switch", True)),
        source=source_of(replace(first, line=first.line + (first.style in ("|", ">")))),
        idle=bool(hooks) and all(hook.is_idle for hook in hooks),
        options=options,
        otherwise=filled(entry.get("otherwise", ""), options),
        tells={kind: filled(str(it), options) for kind, it in _tells(entry).items()},
        _schema={
            "properties": {
                name: option_schema(option) for name, option in declared_options(entry).items()
            }
        },
    )
