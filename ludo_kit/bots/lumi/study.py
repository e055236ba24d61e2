"""The study of a ruleset: what the probe finds on every step, before any weight is put on it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from ludo_kit.bots.lumi.probe import Count, Outcome, Probe
from ludo_kit.core.track import YARD
from ludo_kit.ruleset.compile.program import Program

_MOST_PROBES = 12_000  # beyond this, one seat is studied and stands for all

Walks = dict[int, list[tuple[Count, list[Outcome]]]]  # by step


class Detour(NamedTuple):
    """A walk that a marker stops, or ends elsewhere."""

    likelihood: float  # for a piece that comes that way
    usual_end: int
    end: int


class Study:
    """`walks` are by seat, and then without and with the player's flags, if it has any.

    Only the seats that are among the `stand_ins` have `walks`, `open_steps` and `hits`.
    """

    def __init__(self, program: Program, teams: Sequence[int]) -> None:
        self.track, self.teams, self.pieces = program.track, teams, program.pieces
        self.probe = probe = Probe(program, teams)
        self.steps = range(self.track.lowest, self.track.highest + 1)
        self.squareless = (YARD,) if program.goal else (YARD, self.track.home)
        self.goes_backward = program.needs.uses("offer_backward")
        flag_sets = [[], probe.flags] if probe.flags else [[]]
        work = len(probe.seats) * self.track.highest * len(probe.counts) * len(flag_sets)
        self.stand_ins = {
            seat: seat if work <= _MOST_PROBES else probe.seats[0] for seat in probe.seats
        }
        studied = sorted(set(self.stand_ins.values()))
        self.walks = {seat: [self._walks(seat, flags) for flags in flag_sets] for seat in studied}
        self.steps_on = {
            seat: {self.track.square(seat, step): step for step in self.steps}
            for seat in probe.seats
        }
        self.guards: set[int] = set()
        self.open_steps = {seat: self._open_steps(seat) for seat in studied}
        self.hits = {seat: self._hits(seat) for seat in studied}
        self.rolls: defaultdict[tuple[int, ...], float] = defaultdict(float)
        self.most_rolls = 0
        for dice, likelihood in probe.rolls():
            self.rolls[dice if program.tells_dice_apart else tuple(sorted(dice))] += likelihood
            self.most_rolls += 1
        self.detours = {slot: self._detours(studied[0], slot) for slot in probe.markers}
        home = self.track.home
        self.one_piece_wins = self.pieces > 1 and self._wins_on(studied[0], home, ())
        # Where filling the last few squares wins, a piece is done once it is on any of them.
        first, *rest = range(max(1, home - self.pieces + 1), home + 1)
        if self.one_piece_wins:
            self.goal = home
        elif program.goal:
            self.goal = home + 1 - program.goal
        else:
            self.goal = first if self._wins_on(studied[0], first, rest) else home

    def rivals(self, seat: int) -> list[int]:
        return [other for other in self.probe.seats if self.teams[other] != self.teams[seat]]

    def _walks(self, seat: int, flags: Sequence[int]) -> Walks:
        walks: Walks = {}
        track = self.track
        waiting = list(range(track.lowest if self.goes_backward else YARD, track.home))
        waiting += [at for at in self.steps if at > track.home and track.square(seat, at)]
        while waiting:
            step = waiting.pop()
            if step not in walks and step != track.home:
                found = [(c, self.probe.walk(seat, step, c, flags)) for c in self.probe.counts]
                walks[step] = found
                waiting += [outcome.end for _, outcome in each_outcome(found) if outcome.end < YARD]
        return dict(sorted(walks.items(), key=lambda it: -track.progress_at(seat, it[0])))

    def _open_steps(self, seat: int) -> tuple[set[int], set[int]]:
        """Where one of the seat's pieces can be captured, and where a pair can."""
        attacks: dict[int, tuple[int, int, Count]] = {}
        for rival in self.rivals(seat):
            for origin, found in self.walks[self.stand_ins[rival]][-1].items():
                for count, outcome in each_outcome(found):
                    if outcome.landing not in self.squareless:
                        square = self.track.square(rival, outcome.landing)
                        attacks.setdefault(square, (rival, origin, count))
        single, pair = set(), set()
        for step in self.steps:
            if attack := attacks.get(self.track.square(seat, step)):
                victims = [(seat * self.pieces + n, step) for n in range(min(2, self.pieces))]
                single |= {step} if self.probe.captures(*attack, victims[:1]) else set()
                pair |= {step} if self.probe.captures(*attack, victims) else set()
                if step in single:
                    self._find_guards(attack, victims[0])
        return single, pair

    def _find_guards(self, attack: tuple[int, int, Count], victim: tuple[int, int]) -> None:
        """Notes the variables of a piece that ward off an attack which would capture it."""
        for slot in self.probe.piece_slots:
            takes = [self.probe.takes(*attack, victim, on) for on in ((), (slot + victim[0],))]
            if takes[0] and not takes[1]:
                self.guards.add(slot)

    def _hits(self, seat: int) -> dict[int, list[tuple[int, float]]]:
        """By step: the steps that one count could capture on, each with its chance in a roll."""
        hits = {}
        for step, found in self.walks[seat][0].items():
            ends = [(outcome.landing, count) for count, outcome in each_outcome(found)]
            if self.goes_backward and YARD != step < self.track.home:
                ends += self._backward_hits(seat, step)
            hits[step] = [(end, count.share * self.probe.counts_per_roll) for end, count in ends]
        return hits

    def _backward_hits(self, seat: int, step: int) -> list[tuple[int, Count]]:
        hits = []
        for count in (count for count in self.probe.counts if count.value > 0):
            end = self.track.step_after(seat, step, -count.value, False)
            for rival in self.rivals(seat)[:1]:
                theirs = self.steps_on[rival].get(self.track.square(seat, end), YARD)
                if self.probe.captures(seat, step, count, [(rival * self.pieces, theirs)]):
                    hits.append((end, count))
        return hits

    def _detours(self, seat: int, slot: int) -> dict[int, list[Detour]]:
        """By step, what a marker there does to the walks that end on it, or go over it."""
        walks, flags = self.walks[seat][-1], self.probe.flags
        stride = fsum(max(0, count.value) * count.share for count in self.probe.counts) or 1.0
        detours: defaultdict[int, list[Detour]] = defaultdict(list)
        for origin, found in walks.items():
            for count, outcomes in found:
                usual = outcomes[0] if outcomes else None  # which keeps to the route, if any does
                if not usual or not YARD <= origin < usual.landing <= self.track.home:
                    continue
                # The first step that it goes over stands for all of them.
                over = 0 if origin == YARD else usual.landing - origin - 1
                for step, times in (usual.landing, 1), (origin + 1, over):
                    marked = [slot + self.track.square(seat, step)]
                    now = self.probe.walk(seat, origin, count, flags, marked) if times else [usual]
                    outcome = now[0] if len(now) >= len(outcomes) else _like(usual, now)
                    if not outcome or outcome.end != usual.end:
                        end = outcome.end if outcome else origin
                        detours[step].append(Detour(times * count.share / stride, usual.end, end))
        return detours

    def _wins_on(self, seat: int, end: int, others: Sequence[int]) -> bool:
        """Whether bringing a piece to that step wins, with the others on theirs."""
        for step, found in self.walks[seat][-1].items():
            for count, outcome in each_outcome(found):
                if outcome.end == end and step < end and step not in others:
                    return self.probe.wins(seat, step, count, others)
        return False


def each_outcome(found: list[tuple[Count, list[Outcome]]]) -> Iterator[tuple[Count, Outcome]]:
    return ((count, outcome) for count, outcomes in found for outcome in outcomes)


def _like(usual: Outcome, outcomes: list[Outcome]) -> Outcome | None:
    return next((outcome for outcome in outcomes if outcome.landing == usual.landing), None)


@lru_cache(maxsize=16)
def study(program: Program, teams: tuple[int, ...]) -> Study:
    return Study(program, teams)
