"""All that a ruleset's machines are made from: checked hooks, plugins, and a plan of memory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, make_dataclass
from functools import cached_property, reduce
from itertools import count
from operator import or_
from typing import NamedTuple

import pluggy

from ludo_kit import limits
from ludo_kit.board.map import BoardMap
from ludo_kit.board.paths import paths_of
from ludo_kit.core import phases
from ludo_kit.core.chance import Die
from ludo_kit.core.features.branches import BACKWARD, FORWARD, LAPPING, Paths
from ludo_kit.core.features.deck import Cards
from ludo_kit.core.track import Track
from ludo_kit.dsl.compiler import PluginHook, RuleHook
from ludo_kit.dsl.terms import Hook, Lookups
from ludo_kit.extension.calling import written_arguments
from ludo_kit.extension.lookups import lookups_of
from ludo_kit.extension.plugin_words import word_methods
from ludo_kit.ruleset.compile.needs import Needs
from ludo_kit.ruleset.sections.variables import Memory

# Every rule's number is below this. Where a plugin gives an effect a sentence of its own, the
# machine is told the plugin's number plus a multiple of this, which stands for the sentence.
RULE_NUMBERS = 1024


class Score(NamedTuple):
    number: int  # as if it were a rule, so that its mistakes can be named
    hook: Hook
    text: str
    source: str
    says: str  # empty if the file gives it no sentence


@dataclass(frozen=True, eq=False)
class Blueprint:
    board: BoardMap
    pieces: int
    setups: Mapping[str, tuple[int, ...]]  # of the players who have one of their own
    die: Die
    dice: int
    deck: Cards | None
    cards: Sequence[str]  # their names, by number; 0 is none
    plays_each_die: bool
    shares_opening: bool  # whether the opening's dice are the first roll
    goal: int  # how many of the last steps are slots; 0 if there is just a home
    roll_for: str
    score: Score | None
    memory: Memory
    ways: Mapping[str, str]  # their labels by name, in the order of their numbers
    questions: Sequence[str]  # their names, by number; 0 is none
    names: Sequence[str]  # of the rules and then the active plugins, by number; 0 is none
    sentences: Sequence[str]  # by number
    enabled: Sequence[bool]  # by number
    hooks: Sequence[RuleHook]  # of every rule, on or off
    manager: pluggy.PluginManager
    has_fixed_switches: bool = False  # whether even its native machines have them compiled in
    _own_sentences: dict[str, int] = field(default_factory=dict)
    _sentence_numbers: "count[int]" = field(default_factory=lambda: count(1))

    def implementations(self, hook: str) -> list[pluggy.HookImpl]:
        """The active plugins' methods for a hook, in the order of the rule file."""
        caller: pluggy.HookCaller = getattr(self.manager.hook, hook)
        return caller.get_hookimpls()

    def hooks_of(self, rule: str) -> list[Hook]:
        return [it.hook for it in self.hooks if self.names[it.number] == rule]

    def with_sentence(self, number: int, sentence: str) -> int:
        """A number that stands for that rule with another sentence."""
        if sentence not in self._own_sentences:
            self._own_sentences.setdefault(sentence, next(self._sentence_numbers))
        return number % RULE_NUMBERS + RULE_NUMBERS * self._own_sentences[sentence]

    def name_and_sentence(self, number: int) -> tuple[str, str]:
        if number < RULE_NUMBERS:
            return self.names[number], self.sentences[number]
        wanted, number = divmod(number, RULE_NUMBERS)
        sentences = (text for text, known in list(self._own_sentences.items()) if known == wanted)
        return self.names[number], next(sentences)

    @cached_property
    def track(self) -> Track:
        return self.board.track

    @cached_property
    def has_hands(self) -> bool:
        return bool(self.deck and self.deck.deals)

    @cached_property
    def longest_count(self) -> int:
        """The longest count that is known at load, from the dice or from a rule."""
        total = max(map(abs, self.die.faces)) * self.dice
        return max([total, 1, *(abs(it or 0) for rule in self.hooks for it in rule.hook.counts)])

    @cached_property
    def paths(self) -> Paths | None:
        """The walks, if the board has branches. Rules that are off count too."""
        if not self.board.branches:
            return None
        needs = Needs.of((rule.hook for rule in self.hooks), self.plugin_hooks)
        counts = [count for rule in self.hooks for count in rule.hook.counts]
        is_open = None in counts or self.plugin_lookups.may_use("walk", "grant", "add_count")
        goes_back = is_open or min([*self.die.faces, *filter(None, counts)]) < 0
        wanted = {
            FORWARD: True,
            BACKWARD: goes_back or needs.uses("offer_backward"),
            LAPPING: needs.uses("lap"),
        }
        longest = max(self.longest_count, limits.OPEN_COUNT * is_open)
        manners = [manner for manner, is_wanted in wanted.items() if is_wanted]
        return paths_of(self.board, manners, min(longest, limits.SQUARES))

    @cached_property
    def way_names(self) -> tuple[str, ...]:
        return tuple(self.ways)

    @cached_property
    def hooks_in_force(self) -> list[RuleHook]:
        return [rule for rule in self.hooks if self.enabled[rule.number]]

    @cached_property
    def needs(self) -> Needs:
        """What the plugins, and the rules that are on, need of the core."""
        return Needs.of((rule.hook for rule in self.hooks_in_force), self.plugin_hooks)

    @cached_property
    def tells_dice_apart(self) -> bool:
        """Whether a roll of 1 and 2 can play otherwise than one of 2 and 1."""
        hooks = [rule.hook for rule in self.hooks_in_force]
        return (
            self.plugin_lookups.may_use("dice", "die", "rolled_count")
            or any("roll.die" in hook.words for hook in hooks)
            or any(
                hook.phase == phases.LEGAL  # which runs count by count
                or (hook.loop and hook.loop.word in ("roll.shown", "counts"))
                for hook in hooks
                if hook.depends_on_order
            )
        )

    @cached_property
    def counts_streaks(self) -> bool:
        """Whether any rule, on or off, reads a streak.

        Rules that are off count too, so that native and Python machines can copy each other.
        """
        reads = any("streak" in rule.hook.reads for rule in self.hooks)
        return reads or self.plugin_lookups.may_use("streak")

    @cached_property
    def seen_needs(self) -> Needs:
        """As `needs`, but with only what was seen in the plugins' code."""
        return Needs.of((rule.hook for rule in self.hooks_in_force), self.plugin_hooks, False)

    @cached_property
    def word_lookups(self) -> dict[str, Lookups]:
        """By plugin, what its words look up."""
        return {
            name: reduce(
                or_,
                (lookups_of(it, plugin) for it in word_methods(type(plugin)).values()),
                Lookups(),
            )
            for name, plugin in self.called_plugins.values()
        }

    @cached_property
    def plugin_lookups(self) -> Lookups:
        """What any plugin that takes part in a turn looks up."""
        hooks = (hook.lookups for hook in self.plugin_hooks)
        return reduce(or_, [*hooks, *self.word_lookups.values()], Lookups())

    @cached_property
    def tags_in_use(self) -> tuple[int, int]:
        """As bits: the tags that rules test which are on, and which are off."""
        bits = {True: self.score.hook.tags if self.score else 0, False: 0}
        for rule in self.hooks:
            bits[self.enabled[rule.number]] |= rule.hook.tags
        return bits[True], bits[False]

    @cached_property
    def plugin_hooks(self) -> list[PluginHook]:
        """The plugins' hooks, collected once: a call through pluggy costs as much as a roll."""
        numbers = {name: number for number, name in enumerate(self.names)}
        return [
            PluginHook(
                numbers[hook.plugin_name],
                phase,
                self._plugin_fields[hook.plugin_name],
                written_arguments(hook),
                lookups_of(hook.function, hook.plugin),
            )
            for name, phase in phases.BY_NAME.items()
            for hook in self.implementations(f"on_{name}")
        ]

    @cached_property
    def called_plugins(self) -> dict[str, tuple[str, object]]:
        """The name and instance of each plugin that takes part in a turn, by its field's name."""
        hooks = [rule.hook for rule in self.hooks] + ([self.score.hook] if self.score else [])
        called = {self.names[hook.number] for hook in self.plugin_hooks}
        called = called.union(*(hook.plugins for hook in hooks))
        return {
            field: (name, self.manager.get_plugin(name))
            for name, field in self._plugin_fields.items()
            if name in called
        }

    @cached_property
    def plugin_record(self) -> object:
        called = {field: plugin for field, (_, plugin) in self.called_plugins.items()}
        return make_dataclass("Plugins", list(called), slots=True)(**called) if called else 0

    @cached_property
    def _plugin_fields(self) -> dict[str, str]:
        return plugin_fields([name for name, _ in self.manager.list_name_plugin()])


def plugin_fields(active: Sequence[str]) -> dict[str, str]:
    """By plugin, its field in the machine's `plugins`."""
    return {name: f"plugin_{index}" for index, name in enumerate(active)}
