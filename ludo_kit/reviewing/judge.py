"""Judges a game's actions one at a time: what chance gave, and what a move gave away.

Luck is the worth of what happened less the average worth of what could have happened. Both are
found in the same way, so luck averages zero however wrong the appraisal is.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count
from statistics import fmean
from typing import NamedTuple, cast

from ludo_kit.bots.cards import chance_of, turn_up
from ludo_kit.bots.lumi.appraiser import Appraiser
from ludo_kit.bots.lumi.builders import new_tree
from ludo_kit.bots.lumi.search import QUICK_WORK, TURN_WORK, WORK
from ludo_kit.bots.lumi.tables import has_stake
from ludo_kit.bots.lumi.trained_file import TrainedFile
from ludo_kit.bots.lumi.tree import SAMPLES
from ludo_kit.core import chance
from ludo_kit.core.cloning import clone
from ludo_kit.core.machine import A_MOVE, A_ROLL, Machine
from ludo_kit.core.position import NOBODY
from ludo_kit.errors import UsageError
from ludo_kit.game.machines.named import NamedMachine
from ludo_kit.game.moves import Action, Move, Resignation
from ludo_kit.game.searching import roll_outcomes
from ludo_kit.game.session import Session
from ludo_kit.reviewing.calibration import is_decided
from ludo_kit.reviewing.winning import WinningAppraiser

Worths = list[float]  # by team: its chance of winning
_MOST_ROLLS = 36  # where the dice have more different rolls, so many are thrown
_DEALS = 3  # of the cards that a player cannot see, over which its answer is judged
_MOST_MOVES = 12  # that are played on in one turn
_NO_TURN = -1  # so that nothing is played on: a deal is appraised as it lies
_NOISE = 1e-9


class Judgement(NamedTuple):
    """What one action was worth. It is the same whichever other actions are judged with it."""

    chances: Worths  # before the action
    luck: dict[str, float]
    error: float = 0.0
    random_error: float = 0.0  # the average error of the legal moves
    better: Move | None = None


class _RuleFails(Exception):
    """A rule fails on a line that the game did not take, so that line is left out."""


class Judge:
    def __init__(self, session: Session, file: TrainedFile | None) -> None:
        machine = session.machine
        program, teams = machine.program, machine.teams
        self._session, self._program = session.copy(), program
        self._appraiser = WinningAppraiser(session.ruleset, teams, file)
        new_machine = partial(program.new_machine, Machine, teams)
        self._blank = new_machine()
        self._tree = new_tree(program, teams, cast(Appraiser, self._appraiser), new_machine)
        self._has_stake = has_stake(program, teams)
        self._seats = [seat for seat, team in enumerate(teams) if team != NOBODY]
        self._rolls: Sequence[tuple[tuple[int, ...], float]] = ()
        with suppress(UsageError):  # too many to list
            self._rolls = roll_outcomes(session.ruleset)
        self._stream = 0  # for the samples; the game's own seed has no say

    @property
    def has_network(self) -> bool:
        return self._appraiser.has_network

    def judgements(self, since: int) -> Iterator[Judgement]:
        """Judges each action after the first `since`, and then the game's last position."""
        session, actions = self._session, self._session.actions
        machine, before = session.new_machine(NamedMachine), None
        for number in session.replay(machine, since):
            if before:
                yield self._judged(before, actions[number - 1], machine)
            before, self._stream = machine.frozen(), chance.stream(0, number)
        yield Judgement(self._chances(self._plain(machine))[0], {})

    def _judged(self, before: NamedMachine, action: Action, after: NamedMachine) -> Judgement:
        now, then = self._plain(before), self._plain(after)
        chances, is_average = self._chances(now)
        if is_decided(now) or isinstance(action, Resignation):
            return Judgement(chances, {})
        if isinstance(action, Move):
            legal = before.legal_moves()
            index = legal.index(action)
            error, random_error, best = self._error(now, index)
            luck = {}
            with suppress(_RuleFails):
                luck = self._luck_of_move(before, now, index, then)
            return Judgement(chances, luck, error, random_error, legal[best] if error else None)
        team, luck = now.teams[now.roller], {}
        with suppress(_RuleFails):
            if is_average:
                luck = {before.in_turn(): self._played_on(then, now.turn)[team] - chances[team]}
        return Judgement(chances, luck)

    def _chances(self, machine: Machine) -> tuple[Worths, bool]:
        """The chances through the roll or the moves that are due, and whether that worked."""
        with suppress(_RuleFails):
            if machine.awaiting == A_ROLL and not is_decided(machine):
                return _average(self._after_each_roll(machine)), True
            return self._played_on(machine, machine.turn), True
        with suppress(_RuleFails):
            return self._appraised(machine), False
        racing = {machine.teams[seat] for seat in self._seats if not machine.places[seat]}
        return [(team in racing) / len(racing) for team in range(len(machine.teams))], False

    def _error(self, machine: Machine, played: int) -> tuple[float, float, int]:
        """The played move's error, the average move's error, and the index of the best move."""
        if machine.choices == 1 or (self._has_stake and machine.question):
            return 0.0, 0.0, played  # a stake is raised or given up for points, not for the win
        seen = clone(machine)
        worths = self._worths_of_moves(seen)
        best = worths.index(max(worths))
        error, searched = worths[best] - worths[played], [it for it in worths if it > -_NOISE]
        if worths[played] <= -_NOISE:  # it was left out of the search, so both are tried alike
            error, team = 0.0, machine.teams[machine.player]
            with suppress(_RuleFails):
                one, other = (self._over_draws(seen, it, machine.turn) for it in (best, played))
                error = one[team] - other[team]
        random_error = worths[best] - fmean(searched) if searched else 0.0
        return _above_noise(error), _above_noise(random_error), best

    def _worths_of_moves(self, seen: Machine) -> list[float]:
        """Each move's worth to whoever must act. The cards that it cannot see are dealt afresh."""
        has_hands, tree, found = self._program.has_hands, self._tree, []
        for deal in range(_DEALS if has_hands and seen.question else 1):
            seen.deal_unseen(seen.player, chance.stream(self._stream, deal))
            if seen.counts_waiting() > 1:
                tree.best_move(seen, TURN_WORK, 1, 0)
            else:
                tree.best_move(seen, WORK, 1, 0 if has_hands else 1)
            found.append(tree.worths[: seen.choices])
        return list(map(fmean, zip(*found, strict=True)))

    def _luck_of_move(
        self, before: NamedMachine, now: Machine, index: int, then: Machine
    ) -> dict[str, float]:
        """A draw of `random` is the luck of whoever moved. A deal is everyone's."""
        if then.draws_made() == now.draws_made():
            return {}
        teams, is_deal = now.teams, self._cards_held(then) > self._cards_held(now)
        turn = _NO_TURN if is_deal else now.turn
        found, usual = self._played_on(then, turn), self._over_draws(now, index, turn)
        return {
            before.names[seat]: (found[team] - usual[team]) / (teams.count(team) if is_deal else 1)
            for seat, team in enumerate(teams)
            if (team != NOBODY if is_deal else seat == now.player)
        }

    def _after_each_roll(self, machine: Machine) -> Iterator[tuple[Worths, float]]:
        for rolled, weight in self._each_roll(machine):
            with suppress(_RuleFails):
                yield self._over_draws(rolled, None, machine.turn), weight

    def _each_roll(self, machine: Machine) -> Iterator[tuple[Machine, float]]:
        """One machine with its dice or its card set in each way, and how likely that way is."""
        rolled = clone(machine)
        if self._program.deck:
            for card in range(1, len(self._program.cards)):
                if share := chance_of(rolled, card):
                    turn_up(rolled, card)
                    yield rolled, share
        elif 0 < len(self._rolls) <= _MOST_ROLLS:
            for rolled.dice[:], probability in self._rolls:
                yield rolled, probability
        else:
            for throw in range(_MOST_ROLLS):
                rolled.throw(self._program.die, self._stream, throw)
                yield rolled, 1

    def _over_draws(self, machine: Machine, move: int | None, turn: int) -> Worths:
        """The worth of an action, averaged over the draws of `random` if it makes any."""
        after = _taken(machine, move, self._stream)
        if after.draws_made() == machine.draws_made():
            return self._played_on(after, turn)
        turn = _NO_TURN if self._cards_held(after) > self._cards_held(machine) else turn
        samples = (_taken(machine, move, luck) for luck in _even_lucks(self._stream))
        return _average((self._played_on(it, turn, is_sample=True), 1) for it in samples)

    def _played_on(self, machine: Machine, turn: int, is_sample: bool = False) -> Worths:
        """The worth once Lumi has played what waits in that turn."""
        for number in range(_MOST_MOVES):
            if machine.awaiting != A_MOVE or machine.turn != turn or is_decided(machine):
                break
            move = self._quick_move(machine)
            after = _taken(machine, move, chance.stream(self._stream, -1 - number))
            if after.draws_made() != machine.draws_made() and not is_sample:
                return self._over_draws(machine, move, turn)
            machine = after
        return self._appraised(machine)

    def _quick_move(self, machine: Machine) -> int:
        """Takes several counts one by one, since trying each order of each roll is too slow."""
        if machine.choices == 1:
            return 0
        has_choice = not machine.choice(machine.choices - 1).count
        return self._tree.best_move(machine, QUICK_WORK if has_choice else 0, 0, 0)

    def _appraised(self, machine: Machine) -> Worths:
        if not self._tree.try_appraisal(machine):
            raise _RuleFails
        return self._appraiser.worths[:]

    def _cards_held(self, machine: Machine) -> int:
        """An action that draws, and raises this number, has led to a deal."""
        return sum(map(machine.cards, self._seats)) if self._program.has_hands else 0

    def _plain(self, machine: NamedMachine) -> Machine:
        """A copy that draws from a stream of its own, and not from the game's seed."""
        plain = clone(self._blank)
        plain.copy_from(machine)
        plain.copy_moves_from(machine)
        return plain


def _taken(machine: Machine, move: int | None, luck: int) -> Machine:
    """A copy after that legal move, or else after the roll that the dice show."""
    after = clone(machine)
    after.set_luck(luck - machine.draws_made())
    try:
        if move is None:
            after.roll()
        else:
            after.play(after.choice(move))
        after.advance()
    except Exception as error:  # a plugin can raise anything
        raise _RuleFails from error
    return after


def _average(weighted: Iterable[tuple[Worths, float]]) -> Worths:
    pairs = list(weighted)
    if not pairs:
        raise _RuleFails
    worths, weights = zip(*pairs, strict=True)
    return [fmean(of_team, weights) for of_team in zip(*worths, strict=True)]


@lru_cache(maxsize=1)
def _even_lucks(stream: int) -> list[int]:
    """Streams whose first draws are spread evenly. Their later draws are left to chance."""
    lucks = (chance.stream(stream, number) for number in count())
    return [next(it for it in lucks if chance.draw(it, 1, SAMPLES) == at) for at in range(SAMPLES)]


def _above_noise(difference: float) -> float:
    return difference if difference > _NOISE else 0.0
