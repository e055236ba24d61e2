"""Works out the appraiser's tables from a study: what each step is worth and what it threatens."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import chain
from math import fsum
from pathlib import Path

from ludo_kit.bots.lumi.appraiser import NO_SLOT, Appraiser
from ludo_kit.bots.lumi.hands import HandAppraiser
from ludo_kit.bots.lumi.probe import Outcome
from ludo_kit.bots.lumi.study import Study, each_outcome, study
from ludo_kit.core.position import NOBODY, NOWHERE, SQUARE_SCOPE
from ludo_kit.core.track import YARD
from ludo_kit.ruleset.compile.program import Program

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_SWEEPS = 25
_REACH = 14  # how many squares each piece threatens, the likeliest first
_FLAG_CHANCE = 0.04  # that a move sets a player's variable, say by capturing
_GOAL_SLOT = (
    2.0  # in moves, for each slot of the goal that is ahead of a piece: it may bar the rest
)
_FLAG_WAIT = 4.0  # in moves, for a piece that is stuck until then
# In a game on points: how much the points that one move gives add to the logarithm of a side's
# strength, and the fewest that a move is taken to give.
_MOVE_IN_POINTS, _FEWEST_POINTS = 0.15, 0.2
_RESERVE_ON_POINTS = 0.85  # where home pays a bonus, the piece nearest to it counts for more


@dataclass(frozen=True)
class Weights:
    """The few numbers that are the same in every game. `benchmarks/tune_lumi.py` finds them."""

    waiting: float  # what a count costs that this piece cannot play, since another often can
    hazard: float  # the chance, for each rival and move, of being caught on an open square
    shelterless: float  # how many times that is, where no square among the open ones is safe
    threat: float  # how much of a hit in the next roll is counted as a loss
    chase: float  # the same for a hit that needs two rolls
    warning: float  # the share of a threat that remains when its victim moves first
    tempo: float  # the worth of being the one to roll, in moves
    luck: float  # added to every side's cost: the higher, the less a lead decides
    reserve: float  # how much the other pieces count when one piece home wins


@cache
def shipped_weights() -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))


@lru_cache(maxsize=16)
def appraiser_for(program: Program, teams: tuple[int, ...], weights: Weights) -> Appraiser:
    """An appraiser whose tables are shared. Give it scratch lists of its own before use."""
    found = study(program, teams)
    track, size = found.track, len(found.track.routes)
    costs, exposure = [0.0] * 2 * size, [0.0] * 2 * size
    targets, odds = [0] * size * _REACH, [0.0] * size * _REACH
    solved = {
        seat: (_costs(found, seat, weights), _reach(found, seat, weights)) for seat in found.walks
    }
    for seat, stand_in in found.stand_ins.items():
        by_flags, reach = solved[stand_in]
        for step in found.steps:
            index = track.starts[seat] + step
            for second in 0, 1:
                costs[2 * index + second] = by_flags[-second][step]
                exposure[2 * index + second] = float(step in found.open_steps[stand_in][second])
            for entry, (end, likelihood) in enumerate(reach.get(step, ()), index * _REACH):
                targets[entry], odds[entry] = track.square(seat, end), likelihood
    point, costs_by_step = _point(found, program), solved[min(solved)][0][-1]
    room = sum(it.scope == SQUARE_SCOPE for it in program.memory.variables.values())
    tolls = {slot: _tolls(found, slot, costs_by_step) for slot, it in found.detours.items() if it}
    reserve = _RESERVE_ON_POINTS if point and _pays_for_home(found) else 1.0
    return Appraiser(
        costs=costs,
        exposure=exposure,
        reach=_REACH,
        targets=targets,
        odds=odds,
        flags=_padded(found.probe.flags, program),
        penalties=_padded(found.probe.penalties, program),
        sizes=[float(teams.count(team)) if team != NOBODY else 0.0 for team in range(len(teams))],
        first_seats=[teams.index(team) if team in teams else team for team in range(len(teams))],
        warning=weights.warning,
        tempo=weights.tempo * found.probe.counts_per_roll,
        luck=weights.luck,
        reserve=weights.reserve if found.one_piece_wins else reserve,
        guards=_padded(sorted(found.guards), program),
        point=point,
        hands=_hands(found, program, {seat: it[0][0] for seat, it in solved.items()}),
        tokens=(tokens := _padded(list(found.probe.tokens), program)),
        prices=[float(found.probe.tokens.get(slot, 1)) for slot in tokens],
        routes=track.routes,
        onward=_onward(program) if room else [NOWHERE],
        markers=[*tolls, *[NO_SLOT] * (room - len(tolls))],
        tolls=[*chain(*tolls.values()), *[0.0] * size * (room - len(tolls))],
    )


def has_stake(program: Program, teams: Sequence[int]) -> bool:
    """Whether two sides play for a score that depends on who has won."""
    is_prize = program.score is not None and "team.place" in program.score.hook.words
    return is_prize and not program.needs.uses("end_game") and len(set(teams) - {NOBODY}) == 2


def _tolls(found: Study, slot: int, costs: dict[int, float]) -> list[float]:
    """By index, the moves that a marker there costs a piece. One seat's steps stand for all."""
    by_step = {
        step: fsum(it.likelihood * (costs[it.end] - costs[it.usual_end]) for it in detours)
        for step, detours in found.detours[slot].items()
    }
    seats, progress_at = range(len(found.teams)), found.track.progress_at
    return [by_step.get(progress_at(seat, step), 0.0) for seat in seats for step in found.steps]


def _onward(program: Program) -> list[int]:
    """By index, the next on the way home: along the route, or else by the shortest branch."""
    track, paths = program.track, program.paths
    onward = [NOWHERE] * len(track.routes)
    for seat, start in enumerate(track.starts):
        for step in range(track.lowest, track.home):
            onward[start + step] = start + step + 1 + (step == -1)
        if not paths:
            continue
        for index in range(start + track.home + 1, start + track.highest + 1):
            ends = paths.ends[paths.firsts[index] : paths.firsts[index + 1]]
            best = max([index - start, *ends], key=partial(track.progress_at, seat))
            onward[index] = NOWHERE if start + best == index else start + best
    return onward


def _hands(
    found: Study, program: Program, costs: dict[int, dict[int, float]]
) -> HandAppraiser | None:
    if not program.has_hands:
        return None
    cards, starts = len(program.cards), found.track.starts
    ends, is_special = [NOWHERE] * cards * len(found.track.routes), [True] * cards
    for seat, stand_in in found.stand_ins.items():
        for step, by_count in found.walks[stand_in][0].items():
            for count, outcomes in by_count:
                if outcomes:
                    (card,), end = count.dice, best_end(outcomes, costs[stand_in])
                    ends[(starts[seat] + step) * cards + card] = starts[seat] + end
                    is_special[card] = False
    return HandAppraiser(ends, is_special, [0] * cards, [0] * found.pieces)


def _padded(slots: list[int], program: Program) -> list[int]:
    """The slots, padded to a length that no switch changes, so that one compile serves all."""
    return slots + [NO_SLOT] * (len(program.memory.variables) - len(slots))


def _point(found: Study, program: Program) -> float:
    """What a point of score is worth, by how many a move gives on the way from start to home."""
    if not program.score or not program.needs.uses("end_game"):
        return 0.0
    probe, home = found.probe, found.track.home
    gain = abs(probe.score_on(probe.seats[0], home) - probe.score_on(probe.seats[0], YARD))
    stride = fsum(count.value * count.share for count in probe.counts)
    return _MOVE_IN_POINTS / max(_FEWEST_POINTS, gain * stride / (home * found.pieces))


def _pays_for_home(found: Study) -> bool:
    """Whether the last step scores much more than the others do."""
    probe, home = found.probe, found.track.home
    start, before, end = (probe.score_on(probe.seats[0], step) for step in (YARD, home - 1, home))
    return (end - before) * home > 3 * abs(before - start)


def _costs(found: Study, seat: int, weights: Weights) -> list[dict[int, float]]:
    """By step, the moves that a piece still needs, captures counted: unflagged, then flagged."""
    is_open, track = found.open_steps[seat][0], found.track
    last_open = max((step for step in is_open if step <= track.home), default=0)
    has_shelter = not is_open.issuperset(range(1, last_open))
    hazard = weights.hazard * len(found.rivals(seat)) * (1 if has_shelter else weights.shelterless)
    solved: list[dict[int, float]] = []
    for walks in reversed(found.walks[seat]):
        costs = {
            step: max(0, found.goal - track.progress_at(seat, step)) / 4 for step in found.steps
        }
        costs |= {step: (track.home - step) * _GOAL_SLOT for step in range(found.goal, track.home)}
        unfinished = [it for it in walks.items() if not found.goal <= it[0] <= track.home]
        for _ in range(_SWEEPS):
            for step, by_count in unfinished:
                caught = hazard * (step in is_open)
                spent, leaving = caught * costs[YARD], caught
                for count, outcomes in by_count:
                    if not outcomes:
                        spent += count.share * weights.waiting
                        continue
                    end = best_end(outcomes, costs)
                    ahead = costs[end]
                    if solved:
                        ahead += _FLAG_CHANCE * (solved[0][end] - ahead)
                    spent += count.share * (1 + ahead)
                    leaving += count.share
                # A piece that no count can move needs its flag, or else luck of some other kind.
                if leaving > caught:
                    costs[step] = spent / leaving
                elif solved and any(each_outcome(found.walks[seat][-1].get(step, []))):
                    costs[step] = solved[0][step] + _FLAG_WAIT
        # No walk leads behind the start, but a leap, a swap or a `send` may.
        for step in set(range(found.track.lowest, YARD)) - walks.keys():
            costs[step] = costs[1] * (1 - step / found.goal)
        solved.insert(0, costs)
    return solved


def best_end(outcomes: list[Outcome], costs: Mapping[int, float]) -> int:
    """Where a fork gives several, a piece takes the one that leaves it the fewest moves."""
    end = outcomes[0].end
    for outcome in outcomes:
        end = outcome.end if costs[outcome.end] < costs[end] else end
    return end


def _reach(found: Study, seat: int, weights: Weights) -> dict[int, list[tuple[int, float]]]:
    """By step: where a piece threatens, and how much."""
    hits, several = found.hits[seat], found.probe.counts_per_roll > 1
    reach = {}
    for step, outcomes in found.walks[seat][0].items():
        odds: defaultdict[int, float] = defaultdict(float)
        for end, likelihood in hits[step]:
            odds[end] += likelihood * weights.threat
        for count, outcome in each_outcome(outcomes):
            weight = weights.threat if outcome.rolls_again or several else weights.chase
            forks = sum(len(ends) for other, ends in outcomes if other == count)
            for end, likelihood in hits.get(outcome.end, ()):
                odds[end] += count.share * likelihood * weight / forks
        reach[step] = sorted(odds.items(), key=lambda entry: (-entry[1], entry[0]))[:_REACH]
    return reach
