"""How much a lead by Lumi's plain appraisal counts, in rules that no network knows.

The appraisal ranks positions well, but a lead that wins a game of Ludo means little in the
Game of the Goose. So quick games are played, and the sides' strengths are raised to the power that
foretells their winners best.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count
from math import log
from statistics import fmean

from ludo_kit.bots.lumi.appraiser import Appraiser
from ludo_kit.bots.lumi.builders import new_appraiser
from ludo_kit.bots.lumi.tables import shipped_weights
from ludo_kit.bots.registry import new_chooser
from ludo_kit.bots.simple import GREEDY
from ludo_kit.core import chance
from ludo_kit.core.machine import A_MOVE, OVER, Machine
from ludo_kit.game.start import arrange, new_opening, placed_machine
from ludo_kit.ruleset.compile.program import Program
from ludo_kit.ruleset.model import Ruleset, program_of

_WORK = 150_000  # an action counts 2, and each legal move 1 for each count that waits
_GAME_WORK = 20
_SLOWNESS = 4  # of rules that look ahead or have branches; with hands, its square
_GAP = 29  # actions between two positions that are appraised
# None is above 1: a lead is safer in quick games than against a good player who fights back.
_POWERS = [2 ** (-step / 4) for step in range(12)]
_TEMPO = 0.5  # in rolls: what having the turn is worth in a plain race
_DOUBT = 2.0  # how strongly a power is drawn toward 1, which matters where games are few

_Game = tuple[list[list[float]], int]  # the strengths by team in some positions, and the winner


def is_decided(machine: Machine) -> bool:
    """Whether the race for first place has ended. Play may go on for the other places."""
    return machine.awaiting == OVER or 1 in machine.places


def plain_appraiser(program: Program, teams: Sequence[int]) -> Appraiser:
    """Lumi plays best if it overrates having the turn, but then the chances would see-saw."""
    return new_appraiser(program, teams, replace(shipped_weights(), tempo=_TEMPO))


@lru_cache(maxsize=16)
def sharpness(ruleset: Ruleset, players: tuple[str, ...]) -> float:
    games: list[_Game] = []
    with suppress(Exception):  # where a rule or a plugin fails, the games so far must do
        games += _games(ruleset, players)

    def surprise(power: float) -> float:
        return _DOUBT * log(power) ** 2 + sum(
            fmean(log(sum((other / it[winner]) ** power for other in it)) for it in positions)
            for positions, winner in games
        )

    return min(_POWERS, key=surprise)


def _games(ruleset: Ruleset, players: tuple[str, ...]) -> Iterator[_Game]:
    program, position = program_of(ruleset), arrange(ruleset, players, None)
    start, machine = (placed_machine(ruleset, Machine, position) for _ in range(2))
    appraiser = plain_appraiser(program, start.teams)
    bot, opening = new_chooser(ruleset, start.teams, [GREEDY]), new_opening(ruleset, players)
    is_slow = program.needs.looks_ahead or program.paths is not None
    most_work, work, actions = _WORK / _SLOWNESS ** (2 if program.has_hands else is_slow), 0, 0
    for number in count():
        dice, luck, first, choices = (chance.stream(it << 32, number) for it in range(4))
        machine.copy_from(start)
        machine.set_luck(luck)
        opening.launch(machine, first)
        machine.advance()
        positions, work = [], work + _GAME_WORK
        while work < most_work and not is_decided(machine):
            work += 2 + machine.choices * max(1, machine.counts_waiting())
            if not (actions := actions + 1) % _GAP:
                appraiser.appraise(machine)
                positions.append(appraiser.worths[:])
            if machine.awaiting == A_MOVE:
                machine.play(machine.choice(bot.choose(machine, GREEDY, choices)))
            else:
                machine.throw(program.die, dice, machine.rolls_made)
                machine.roll()
            machine.advance()
        if work >= most_work:
            return
        if positions and machine.places.count(1):
            yield positions, machine.teams[machine.places.index(1)]
