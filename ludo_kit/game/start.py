"""How a game begins: who sits where, on which steps, and who goes first."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from ludo_kit.board.map import BoardMap, parse_cell
from ludo_kit.board.model import map_of
from ludo_kit.core.machine import Machine
from ludo_kit.core.opening import Opening
from ludo_kit.core.position import NOBODY
from ludo_kit.core.track import YARD
from ludo_kit.errors import UsageError, listed, quoted
from ludo_kit.game.cards.piles import Hands, check_copies, checked_hands, checked_pile, lay_out
from ludo_kit.game.events import Event
from ludo_kit.game.machines.named import NamedMachine
from ludo_kit.game.machines.variables import checked_state, memory_slots
from ludo_kit.ruleset.model import Ruleset, program_of
from ludo_kit.ruleset.seating import find_player, seat_players, team_of

_Machine = TypeVar("_Machine", bound=Machine)
Round = dict[str, tuple[int, ...]]


@dataclass(frozen=True)
class Start:
    position: dict[str, tuple[int, ...]]  # each piece's step, for those who play, in seat order
    state: dict[str, int]
    turn: str
    opening: tuple[Round, ...] = ()
    draws: tuple[int, ...] = ()  # what an example has `random` give at first
    is_from_setup: bool = False  # or else from a position, which skips the phase `start`
    hands: Hands | None = None  # in place of the first deal
    deals: Hands | None = None  # what the first deal gives
    stock: dict[str, int] | None = None  # how many of each card; the others are discards

    def with_cards(self, ruleset: Ruleset, hands: Any, deals: Any, stock: Any) -> "Start":
        if hands is not None and deals is not None:
            raise UsageError("give `hands`, which skips the first deal, or `deals`; not both")
        hands, deals = (
            None if given is None else checked_hands(ruleset, self.position, given, key)
            for key, given in (("hands", hands), ("deals", deals))
        )
        stock = Counter(stock).elements() if isinstance(stock, Mapping) else stock
        left = None if stock is None else checked_pile(ruleset, stock)
        check_copies(ruleset, [*(hands or deals or {}).values(), left or ()])
        return replace(self, hands=hands, deals=deals, stock=dict(Counter(left)) if left else None)

    def opening_events(self) -> Iterator[Event]:
        for number, rolls in enumerate(self.opening, 1):
            for player, dice in rolls.items():
                yield Event("opening", player=player, dice=dice, total=sum(dice), round=number)

    def begin(self, machine: NamedMachine) -> None:
        """Runs a machine whose pieces are placed up to the first action."""
        slots = memory_slots(machine.ruleset, tuple(self.position)) if self.state else {}
        for name, value in self.state.items():
            machine.write(slots[name].at, value)
        if machine.program.deck:
            lay_out(machine, self.hands or self.deals or {}, self.stock)
        if self.hands is not None:
            machine.skip_first_deal()
        self.set_roll_off(machine)
        is_thrown = machine.program.shares_opening and bool(self.opening)
        machine.begin_game(machine.names.index(self.turn), self.is_from_setup, is_thrown)
        machine.advance()

    def set_roll_off(self, machine: NamedMachine) -> None:
        if self.opening:
            machine.opening_events = self.opening_events
            machine.set_roll_off(machine.names.index(self.turn))
            latest = {player: dice for rolls in self.opening for player, dice in rolls.items()}
            for die, player in enumerate(self.position):
                machine.set_roll_off_die(die, latest[player][0])

    def rolled_off_anew(self, ruleset: Ruleset, stream: int) -> "Start":
        turn, opening = roll_off(ruleset, list(self.position), stream)
        return replace(self, turn=turn, opening=opening)


def new_start(
    ruleset: Ruleset,
    players: int | Iterable[str] | None,
    position: Mapping[str, Iterable[int | str]] | None,
    turn: str | None,
    state: Mapping[str, int] | None,
    opening_stream: int,
) -> Start:
    for name, given, example in (
        ("position", position, '"red": [5]'),
        ("state", state, '"game.pot": 2'),
    ):
        if given is not None and not isinstance(given, Mapping):
            raise UsageError(f"`{name}` must be a dict such as {{{example}}}, not {quoted(given)}")
    if players is not None and not isinstance(players, int | Iterable):
        raise UsageError(f"`players` must be a number or a list of names, not {quoted(players)}")
    steps = arrange(ruleset, players, position)
    if turn is None:
        first, opening = roll_off(ruleset, list(steps), opening_stream)
    elif (first := find_player(ruleset, turn)) in steps:
        opening = ()
    else:
        raise UsageError(f"it cannot be {first}'s turn: the players are {listed(steps)}")
    state = checked_state(ruleset, steps, state or {})
    return Start(steps, state, first, opening, is_from_setup=position is None)


def arrange(
    ruleset: Ruleset,
    players: int | Iterable[str] | None,
    position: Mapping[str, Iterable[int | str]] | None,
) -> dict[str, tuple[int, ...]]:
    """The steps of every piece of those who play."""
    given = {find_player(ruleset, name): steps for name, steps in (position or {}).items()}
    seated = seat_players(
        ruleset, list(given) if players is None and position is not None else players
    )
    setups = program_of(ruleset).setups
    if strangers := [player for player in given if player not in seated]:
        raise UsageError(
            f"the position has {listed(strangers)}, but the players are {listed(seated)}"
        )
    return {
        player: checked_steps(ruleset, player, given.get(player, setups.get(player, ruleset.setup)))
        for player in ruleset.board.players
        if player in seated
    }


def checked_steps(ruleset: Ruleset, player: str, given: Iterable[int | str]) -> tuple[int, ...]:
    if isinstance(given, Mapping):
        given = _spread_out(player, given, ruleset.pieces)
    if isinstance(given, str | bytes):
        raise UsageError(f"{player}'s steps must be a list such as [5, 9], not {quoted(given)}")
    steps = tuple(given) if isinstance(given, Iterable) else (given,)
    if len(steps) > ruleset.pieces:
        raise UsageError(f"{player} has {ruleset.pieces} pieces, not {len(steps)}")
    checked = (_checked_step(map_of(ruleset.board), player, step) for step in steps)
    return (*checked, *[0] * (ruleset.pieces - len(steps)))


def _checked_step(board: BoardMap, player: str, given: Any) -> int:
    if isinstance(given, str) and parse_cell(given):
        if (step := board.machine_step(player, given)) is None:
            raise UsageError(f"no route or branch takes {player} to {given}")
        return board.named_step(player, step)
    if not hasattr(given, "__index__") or given not in board.steps:
        ends = f"from {board.lowest} to {board.home}"
        raise UsageError(f"step {given!r} is off {player}'s route, which runs {ends}")
    return int(given)


def _spread_out(player: str, given: Mapping[Any, Any], pieces: int) -> list[int]:
    """Each piece's step, from how many pieces stand on each. JSON has those steps as text."""
    for step, count in given.items():
        if type(count) is not int or not 0 <= count <= pieces:
            raise UsageError(f"{player} cannot have {count!r} pieces on step {step}")
    steps = [int(it) if re.fullmatch(r"-?[0-9]{1,9}", str(it)) else it for it in given]
    return [step for step, count in zip(steps, given.values(), strict=True) for _ in range(count)]


def roll_off(
    ruleset: Ruleset, players: Sequence[str], stream: int
) -> tuple[str, tuple[Round, ...]]:
    """Who begins, and the rounds of dice that decided it."""
    everyone = ruleset.board.players
    opening = new_opening(ruleset, players)
    opening.begin(stream)
    rounds = []
    while opening.is_undecided():
        rolling = [seat for seat, tied in enumerate(opening.tied) if tied]
        opening.roll_round()
        count = len(opening.dice) // len(everyone)
        rounds.append(
            {everyone[s]: tuple(opening.dice[s * count : (s + 1) * count]) for s in rolling}
        )
    return everyone[opening.first()], tuple(rounds)


def new_opening(ruleset: Ruleset, players: Sequence[str]) -> Opening:
    seated = [player in players for player in ruleset.board.players]
    program = program_of(ruleset)
    rolls_off = ruleset.opening != "first_seat" and len(set(ruleset.dice.faces)) > 1
    dice = [0] * len(seated) * (1 if program.shares_opening else ruleset.dice.count)
    return Opening(program.die, rolls_off, seated, seated[:], dice, dice[:], program.shares_opening)


def placed_machine(
    ruleset: Ruleset,
    base: type[_Machine],
    position: Mapping[str, Sequence[int]],
    is_native: bool = False,
) -> _Machine:
    """A machine with its pieces placed, before the first turn."""
    everyone = ruleset.board.players
    teams = [everyone.index(team_of(ruleset, p)[0]) if p in position else NOBODY for p in everyone]
    machine = program_of(ruleset).new_machine(base, teams, is_native)
    place_pieces(machine, ruleset, position)
    return machine


def place_pieces(machine: Machine, ruleset: Ruleset, position: Mapping[str, Sequence[int]]) -> None:
    board = map_of(ruleset.board)
    for player, steps in position.items():
        for piece, step in enumerate(steps, board.players.index(player) * ruleset.pieces):
            machine.place(piece, board.machine_step(player, step) or YARD)
