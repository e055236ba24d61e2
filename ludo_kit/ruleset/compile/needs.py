"""Works out which of the core's features a ruleset's hooks need."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ludo_kit.core import phases
from ludo_kit.core.bounds import MOST_WAITING
from ludo_kit.core.features.bouncing import Bouncing
from ludo_kit.core.features.branches import Branches
from ludo_kit.core.features.captures import Captures
from ludo_kit.core.features.choices import Choices
from ludo_kit.core.features.counts import SeveralCounts
from ludo_kit.core.features.deck import Deck
from ludo_kit.core.features.endings import Endings
from ludo_kit.core.features.hands import Hands
from ludo_kit.core.features.leaps_and_parts import LeapsAndParts
from ludo_kit.core.features.looking_ahead import LookingAhead
from ludo_kit.core.features.partners import Partners
from ludo_kit.core.features.questions import Questions
from ludo_kit.core.features.sending import Sending
from ludo_kit.core.features.starting import Starting
from ludo_kit.core.features.twins import Twins
from ludo_kit.core.machine import Machine
from ludo_kit.dsl.compiler import PluginHook
from ludo_kit.dsl.effects import EFFECTS
from ludo_kit.dsl.terms import Hook
from ludo_kit.dsl.words import ANYWHERE

WAYS_WITH_ARGUMENTS = ("offer_leap", "offer_part")
CHOICES_WITH_ARGUMENTS = ("offer_with_square", "offer_with_number", "offer_with_card")


@dataclass(frozen=True)
class Needs:
    phases: int  # those that anything takes part in
    plugin_phases: int
    names: Mapping[str, int]  # each of the table's names that is used, with the phases that use it
    terms: int  # how long the rules are
    loops: bool  # whether any hook has a `for`
    sends: bool  # whether a piece may be sent home, or several in a loop

    @classmethod
    def of(
        cls, rules: Iterable[Hook], plugins: Iterable[PluginHook], assume: bool = True
    ) -> "Needs":
        """With `assume`, a plugin whose code cannot be read whole uses all that it could."""
        names: defaultdict[str, int] = defaultdict(int)
        rule_phases = plugin_phases = terms = 0
        loops = sends = False
        for hook in rules:
            rule_phases |= hook.phase
            terms += hook.condition.work + sum(
                effect.work for effect in hook.effects + hook.otherwise
            )
            loops |= hook.loop is not None
            sends |= hook.sends_far or hook.restacks
            for name in hook.methods | hook.reads & {"streak"}:
                names[name] |= hook.phase
        for plugin in plugins:
            plugin_phases |= plugin.phase
            used = set(plugin.lookups.seen)
            if assume and not plugin.lookups.is_complete:
                used |= {
                    "piece",
                    *(it.method for it in EFFECTS.values() if it.phases & plugin.phase),
                }
            sends |= not used.isdisjoint(("send", "swap"))
            for name in used:
                names[name] |= plugin.phase
        return cls(rule_phases | plugin_phases, plugin_phases, dict(names), terms, loops, sends)

    def uses(self, *names: str, within: int = ANYWHERE) -> bool:
        return any(self.names.get(name, 0) & within for name in names)

    def has_phase(self, wanted: int) -> bool:
        return bool(self.phases & wanted)

    @property
    def looks_ahead(self) -> bool:
        return self.uses("require_most", "require_highest", "require_all")

    @property
    def adds_counts(self) -> bool:
        return self.uses("add_count", "bank", "offer_part") or bool(
            self.plugin_phases & phases.ROLL
        )

    @property
    def moves_add_counts(self) -> bool:
        return self.uses("add_count", within=phases.MOVING)

    def most_counts(self, from_a_roll: int) -> int:
        return MOST_WAITING if self.adds_counts else from_a_roll

    def features(self, for_settings: Mapping[type[Machine], bool]) -> list[type[Machine]]:
        """The features that the hooks or the settings need, in the order of inheritance."""
        uses, has_phase = self.uses, self.has_phase
        offers = "offer", "_offer_with", *CHOICES_WITH_ARGUMENTS
        wanted = {
            Hands: False,
            Deck: False,
            SeveralCounts: self.adds_counts or self.looks_ahead or uses("spend", "streak"),
            LookingAhead: self.looks_ahead,
            Bouncing: uses("bounce"),
            Captures: uses("capture", "swap") or has_phase(phases.CLASH),
            LeapsAndParts: uses(*WAYS_WITH_ARGUMENTS),
            Choices: uses(*offers) or has_phase(phases.CHOICES),
            Questions: uses("ask"),
            # Only what happens in `turn` can end a turn before its roll.
            Endings: uses("end_game", "lose", "ask")
            or has_phase(phases.TURN | phases.TURN_END)
            or self.sends,
            Sending: self.sends,
            Starting: has_phase(phases.START),
            Partners: False,
            Twins: False,
            Branches: False,  # after `Partners`, which counts pieces by its means
        }
        return [it for it, is_wanted in wanted.items() if is_wanted or for_settings.get(it)]
