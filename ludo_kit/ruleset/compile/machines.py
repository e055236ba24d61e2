"""Makes a program's machines: their class, with its hooks and features, and their fields."""

from collections.abc import Sequence
from dataclasses import make_dataclass
from functools import lru_cache
from typing import Any, TypeVar

from ludo_kit.core import phases
from ludo_kit.core.bounds import MOST_GIFTS, MOST_OFFERS, MOST_QUESTIONS, MOST_WAITING
from ludo_kit.core.candidate import PASSING, Candidate
from ludo_kit.core.features.branches import Branches
from ludo_kit.core.features.captures import Captures
from ludo_kit.core.features.counts import SeveralCounts
from ludo_kit.core.features.deck import HANDS, Deck
from ludo_kit.core.features.endings import Endings
from ludo_kit.core.features.gifts import GIFT_FIELDS
from ludo_kit.core.features.growing import Growing
from ludo_kit.core.features.hands import Hands, Trial
from ludo_kit.core.features.leaps_and_parts import OFFER_FIELDS, LeapsAndParts
from ludo_kit.core.features.looking_ahead import SCOUTS, LookingAhead, Scout, new_line
from ludo_kit.core.features.partners import Partners
from ludo_kit.core.features.questions import QUESTION_FIELDS
from ludo_kit.core.features.sending import Sending
from ludo_kit.core.features.starting import Starting
from ludo_kit.core.features.twins import Twins
from ludo_kit.core.machine import Machine
from ludo_kit.core.position import NOWHERE
from ludo_kit.core.repeated import Repeated
from ludo_kit.dsl.compiler import FOUND_BY_A_LOOP, PluginHook, RuleHook, compile_phases
from ludo_kit.dsl.effects import EFFECTS
from ludo_kit.dsl.terms import Hook
from ludo_kit.dsl.words import CARD, PIECE, PLAYER, SQUARE
from ludo_kit.ruleset.compile.blueprint import Blueprint
from ludo_kit.ruleset.compile.needs import CHOICES_WITH_ARGUMENTS, WAYS_WITH_ARGUMENTS, Needs

_Machine = TypeVar("_Machine", bound=Machine)
_RULES_A_BLOCK = 32  # so that a plugin which takes no part in a turn needs no new compile
_TERMS_A_STEP = 32  # looking ahead costs a step of work for so many terms, for each piece


def most_runs(program: Blueprint, hook: Hook) -> int:
    """How often a hook's effects can run in one run of its phase."""
    if hook.known_loop_length is not None:
        return hook.known_loop_length
    seats = len(program.track.starts)
    sizes = {PIECE: seats * program.pieces, PLAYER: seats, SQUARE: len(program.track.tags)}
    sizes[CARD] = len(program.cards)
    return next((size for kind, size in sizes.items() if hook.loops_over(kind)), MOST_OFFERS)


class MachineMaker:
    def __init__(self, program: Blueprint, is_native: bool) -> None:
        self.program, self.is_native = program, is_native
        self.rules = list(program.hooks if is_native else program.hooks_in_force)
        self.needs = Needs.of((rule.hook for rule in self.rules), program.plugin_hooks)
        self.counts_a_roll = program.dice if program.plays_each_die else 1
        # These two change which moves are evaluated, so rules that are off must have no say.
        in_force = [rule.hook for rule in program.hooks_in_force]
        self.last_is_distinct = any(hook.tells_last_apart for hook in in_force)
        self.sees_twins = any(hook.tells_twins_apart for hook in in_force)
        self.sees_twins |= program.seen_needs.uses("piece", within=phases.EVALUATING)
        self.has_twins = self.sees_twins or self.needs.uses("piece", within=phases.EVALUATING)
        self.has_twins |= any(
            hook.phase & phases.EVALUATING and program.word_lookups[name].may_use("piece")
            for hook in in_force
            for name in hook.plugins
        )
        self.features = self.needs.features(
            {
                SeveralCounts: self.counts_a_roll > 1 or program.plugin_lookups.may_use("streak"),
                Partners: program.roll_for != "self",
                Starting: program.shares_opening,
                Twins: self.has_twins,
                Deck: program.deck is not None,
                Hands: program.has_hands,
                Endings: program.has_hands,  # everyone may fold for ever
                Branches: program.paths is not None,
            }
        )
        self.settings = self._settings()
        self._classes: dict[type, Any] = {}

    def make(self, base: type[_Machine], teams: Sequence[int]) -> _Machine:
        program, settings = self.program, self.settings
        players, pieces = len(teams), len(teams) * program.pieces
        room = settings["most_moves"] if self.is_native else settings["_moves_a_count"]
        rivals = max(1, pieces - program.pieces)
        room_for_rules = -(-len(program.names) // _RULES_A_BLOCK) * _RULES_A_BLOCK

        def candidate() -> Candidate:
            return Candidate([0] * rivals, [0] * rivals)

        extras: dict[str, Any] = {}
        if Captures in self.features:
            extras["_played"] = candidate()
        if Endings in self.features:
            extras |= {"_scores": [0] * players, "_results": [0] * 2 * players}
        if Sending in self.features:
            extras["_homecomings"] = [0] * 2 * pieces
            extras["_homecoming"] = candidate()
        if program.shares_opening:
            extras["_roll_off_dice"] = [0] * program.dice
        if LeapsAndParts in self.features:
            extras["_arguments"] = [0] * OFFER_FIELDS * self.most_offers(WAYS_WITH_ARGUMENTS)
        if program.deck:
            empty_piles = HANDS - 1 + 2 * players * program.has_hands
            extras["_piles"] = program.deck.copies + [0] * len(program.cards) * empty_piles
        if program.has_hands:
            extras["_gifts"] = [0] * GIFT_FIELDS * MOST_GIFTS
            extras["_trial"] = 0 if issubclass(base, Scout) else self.make(Trial, teams)
        if LookingAhead in self.features and base is not Scout:
            extras |= {
                "_scouts": [self.make(Scout, teams) for _ in range(SCOUTS)],
                "_line": new_line(),
            }
        machine: _Machine = self._class(base)(
            steps=[0] * pieces,
            squares=[NOWHERE] * pieces,
            arrivals=[0] * pieces,
            crowds=[0] * len(program.track.tags),
            teams=list(teams),
            progress=[0] * players,
            places=[0] * players,
            dice=[0] * program.dice,
            fired=[0] * room_for_rules,
            enabled=[*program.enabled, *[False] * (room_for_rules - len(program.names))],
            _memory=list(program.memory.starts),
            _counts=[0] * self.needs.most_counts(self.counts_a_roll),
            _grants=[0] * MOST_WAITING,
            _found=[0] * (2 * FOUND_BY_A_LOOP if self.needs.loops else 0),
            _streaks=[0] * 2 * players * program.counts_streaks,
            _questions=[0] * QUESTION_FIELDS * MOST_QUESTIONS * (len(program.questions) > 1),
            _candidates=Repeated(candidate, room)
            if self.is_native
            else [candidate() for _ in range(room)],
            _order=list(range(room)),
            _evaluated_in=[0] * len(program.track.jumps),
            **settings,
            **extras,
        )
        return machine

    def most_offers(self, methods: tuple[str, ...]) -> int:
        """How many offers those effects can make in one run of their phase."""
        program = self.program
        most = MOST_OFFERS * any(
            hook.lookups.may_use(*methods) and hook.phase & (phases.OFFER | phases.CHOICES)
            for hook in program.plugin_hooks
        )
        for hook in (rule.hook for rule in self.rules):
            offers = sum(EFFECTS[spelling].method in methods for spelling in hook.spellings)
            most += offers * most_runs(program, hook)
        return min(most, MOST_OFFERS)

    def _ways_to_walk(self, ways: int) -> int:
        """How many of the ways can be offered for a walk, with no argument."""
        if self.needs.plugin_phases & phases.OFFER:
            return ways
        hooks = (rule.hook for rule in self.rules if rule.hook.phase == phases.OFFER)
        return len({way for hook in hooks for way, form in hook.offers if form == "offer WAY"})

    def _settings(self) -> dict[str, Any]:
        """The fields that never change, and so can be shared."""
        program, needs, memory = self.program, self.needs, self.program.memory
        all_ways = len(program.ways) - 2 * program.has_hands  # but those that play a card
        seats, ways = len(program.track.starts), all_ways - PASSING - 1
        has_negative_faces = min(program.die.faces) < 0
        offers, has_partners = bool(needs.phases & phases.OFFER), program.roll_for != "self"
        widest = program.paths.widest if program.paths else 1
        moves_a_count = program.pieces * widest * (2 + self._ways_to_walk(ways) if offers else 1)
        evaluations = needs.most_counts(self.counts_a_roll) * (seats if has_partners else 1)
        walks = moves_a_count * evaluations
        with_arguments = self.most_offers(WAYS_WITH_ARGUMENTS) * program.pieces * evaluations
        with_arguments *= widest
        with_arguments = min(MOST_OFFERS, with_arguments + self.most_offers(CHOICES_WITH_ARGUMENTS))
        choices = ways * (seats * program.pieces + 1) + 1 if needs.phases & phases.CHOICES else 0
        looks_ahead = LookingAhead in self.features
        goal = program.track.home + 1 - max(1, program.goal)
        return {
            "_track": program.track,
            "_paths": program.paths or 0,
            "_deck": program.deck or 0,
            "_has_hands": program.has_hands,
            "home": program.track.home,
            "pieces": program.pieces,
            "owners": [piece // program.pieces for piece in range(seats * program.pieces)],
            "plugins": program.plugin_record,
            "most_moves": walks + choices + with_arguments + len(program.cards) * program.has_hands,
            "_moves_a_count": moves_a_count,
            "_goal": goal,
            "_finished": goal * program.pieces,
            "_no_square_at": program.track.highest + 1 if program.goal else program.track.home,
            "_has_negative_faces": has_negative_faces,
            "_shares_opening": program.shares_opening,
            "_question_kinds": len(program.questions) - 1,
            "_turn_starts": list(memory.starts[: memory.turn_slots]),
            "_turn_slots": memory.turn_slots,
            "_first_piece_slot": memory.first_piece_slot,
            "_pieces_differ": self.last_is_distinct or self.has_twins or memory.has_piece_variables,
            "_last_is_distinct": self.last_is_distinct,
            "_twins_are_assumed": not self.sees_twins,
            "_offers": offers or has_negative_faces,
            "_ways": all_ways,
            "_reviews_walks": looks_ahead or bool(needs.phases & (phases.LEGAL | phases.DECIDE)),
            "_watches_spent": bool(needs.phases & phases.SPENT),
            "_has_several_counts": SeveralCounts in self.features,
            "_plays_each_die": program.plays_each_die,
            "_has_partners": has_partners,
            "_waits_until_done": program.roll_for == "team_when_done",
            "_has_endings": Endings in self.features,
            "_changes_captures": Captures in self.features,
            "_clashes": bool(program.needs.phases & phases.CLASH),
            "_moves_add_counts": program.needs.moves_add_counts,
            "_splits_counts": program.needs.uses("offer_part"),
            "_position_work": needs.terms * program.pieces // _TERMS_A_STEP if looks_ahead else 0,
        }

    def _class(self, base: type[Machine]) -> Any:
        if base not in self._classes:
            score = self.program.score
            rules = [*self.rules, RuleHook(score.number, score.hook)] if score else self.rules
            features = [it for it in self.features if base is not Scout or it is not LookingAhead]
            self._classes[base] = _compiled_class(
                (*features, *([] if self.is_native else [Growing]), base),
                tuple(rules),
                tuple(self.program.plugin_hooks),
                switchable=self.is_native and not self.program.has_fixed_switches,
            )
        return self._classes[base]


@lru_cache(maxsize=64)  # a ruleset that is loaded again has the very same hooks
def _compiled_class(
    bases: tuple[type[Machine], ...],
    rules: tuple[RuleHook, ...],
    plugins: tuple[PluginHook, ...],
    switchable: bool,
) -> type:
    counted = bases[-1].counts_firings
    hooks, options = compile_phases(rules, plugins, counted=counted, switchable=switchable)
    made = type("Rules", bases, {"__slots__": (), **hooks})
    if not options:
        return made
    # The options are a field, which is data to the native engine and no part of its code.
    return make_dataclass("Rules", [("_options", tuple, options)], bases=(made,), slots=True)
