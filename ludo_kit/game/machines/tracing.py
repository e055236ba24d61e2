"""A machine that also emits a `trace` event for each effect of each rule."""

from dataclasses import dataclass

from ludo_kit.core import candidate, phases
from ludo_kit.core.candidate import Candidate
from ludo_kit.core.position import NOBODY
from ludo_kit.core.track import OFF_ROUTE
from ludo_kit.game.events import Event
from ludo_kit.game.machines.variables import memory_slots
from ludo_kit.game.machines.with_events import EventMachine


@dataclass(slots=True)
class TracingMachine(EventMachine):
    def _trace(self, effect: str, move: Candidate | None = None) -> None:
        if self._has_hands and self._phase & phases.CHOICES:  # an offer may depend on the hand
            return
        if move:
            way = "backward" if move.backward else move.way and f"as {self._name_way(move)}"
            origin, target = self._ends_of(move)
            to = f" to {target}" if candidate.has_path(move) else ""
            effect = f"{effect}, for {origin}{to} by {move.count} {way or ''}".rstrip()
        player, (rule, _) = self.names[self.player], self.program.name_and_sentence(self._rule)
        phase = phases.name_of(self._phase)
        self.events.append(Event("trace", player=player, rule=rule, phase=phase, effect=effect))

    def offer(self, way: int, piece: int = NOBODY) -> None:
        EventMachine.offer(self, way, piece)
        about = self.piece if piece == NOBODY else piece
        subject = "" if about == NOBODY else f", for {self.step_of(about)}"
        self._trace(f"offer {self.program.way_names[way]}{subject}")

    def offer_backward(self) -> None:
        self._trace(f"offer backward, for {self.step_of(self.piece)}")
        EventMachine.offer_backward(self)

    def offer_leap(self, way: int, square: int) -> None:
        EventMachine.offer_leap(self, way, square)
        self._trace_offer(way, f"to {self._square_or_none(square)}, for {self.step_of(self.piece)}")

    def offer_part(self, way: int, count: int) -> None:
        EventMachine.offer_part(self, way, count)
        self._trace_offer(way, f"by {count}, for {self.step_of(self.piece)}")

    def offer_with_square(self, way: int, square: int) -> None:
        EventMachine.offer_with_square(self, way, square)
        self._trace_offer(way, f"with {self._square_or_none(square)}")

    def offer_with_number(self, way: int, number: int) -> None:
        EventMachine.offer_with_number(self, way, number)
        self._trace_offer(way, f"with {number}")

    def _trace_offer(self, way: int, argument: str) -> None:
        self._trace(f"offer {self.program.way_names[way]} {argument}")

    def _name_step(self, step: int, piece: int) -> int:
        """Names a step for a trace. The step has not been checked yet, and may be off the board."""
        is_there = 0 <= piece < len(self.steps) and self._can_stand_on(piece, step)
        return self.named_step(step, self.owners[piece]) if is_there else step

    def _square_or_none(self, square: int) -> str:
        return self.square_name(square) if square > OFF_ROUTE else "no square"

    def ask(self, question: int, player: int = NOBODY) -> None:
        EventMachine.ask(self, question, player)
        asked = self.names[self.player if player == NOBODY else player]
        self._trace(f"ask {self.program.questions[question]} of {asked}")

    def give(self, card: int, player: int) -> None:
        EventMachine.give(self, card, player)
        self._trace(f"give a card to {self.names[player]}")

    def walk(self, move: Candidate, distance: int) -> None:
        self._trace(f"walk {distance}", move)
        EventMachine.walk(self, move, distance)

    def lap(self, move: Candidate) -> None:
        self._trace("lap", move)
        EventMachine.lap(self, move)

    def bounce(self, move: Candidate) -> None:
        self._trace("bounce", move)
        EventMachine.bounce(self, move)

    def jump(self, move: Candidate, step: int) -> None:
        self._trace(
            f"jump from {self._ends_of(move)[1]} to {self._name_step(step, move.piece)}", move
        )
        EventMachine.jump(self, move, step)

    def spare(self, move: Candidate) -> None:
        EventMachine.spare(self, move)
        rival = candidate.rival_being_met(move) if self._phase == phases.MEET else NOBODY
        self._trace("spare" if rival == NOBODY else f"spare {self._name_piece(rival).player}", move)

    def swap(self, move: Candidate) -> None:
        EventMachine.swap(self, move)
        self._trace(f"swap with {self._name_piece(candidate.rival_being_met(move)).player}", move)

    def forbid(self, move: Candidate) -> None:
        self._trace("forbid", move)
        EventMachine.forbid(self, move)

    def prefer(self, move: Candidate, weight: int) -> None:
        self._trace(f"prefer {weight}", move)
        EventMachine.prefer(self, move, weight)

    def capture(self, move: Candidate, piece: int) -> None:
        is_there = 0 <= piece < len(self.steps)
        self._trace(
            "capture {0} {2}".format(*self._name_piece(piece)) if is_there else "capture nothing"
        )
        EventMachine.capture(self, move, piece)

    def count_each_die(self) -> None:
        self._trace("count each die")
        EventMachine.count_each_die(self)

    def clear_counts(self) -> None:
        self._trace("clear the counts")
        EventMachine.clear_counts(self)

    def add_count(self, count: int) -> None:
        self._trace(f"add the count {count}")
        EventMachine.add_count(self, count)

    def drop_counts(self) -> None:
        self._trace("drop counts")
        EventMachine.drop_counts(self)

    def drop_roll(self) -> None:
        self._trace("drop roll")
        EventMachine.drop_roll(self)

    def spend(self, count: int) -> None:
        is_waiting = count in self.rolled_counts()
        self._trace(f"spend {count}" if is_waiting else f"spend nothing: no {count} is waiting")
        EventMachine.spend(self, count)

    def bank(self) -> None:
        self._trace("bank")
        EventMachine.bank(self)

    def require_most(self) -> None:
        self._trace("require most")
        EventMachine.require_most(self)

    def require_highest(self) -> None:
        self._trace("require highest")
        EventMachine.require_highest(self)

    def require_all(self) -> None:
        self._trace("require all")
        EventMachine.require_all(self)

    def grant(self, count: int) -> None:
        self._trace(f"grant {count}")
        EventMachine.grant(self, count)

    def roll_again(self) -> None:
        self._trace("roll again, which was owed already" if self._roll_owed_by else "roll again")
        EventMachine.roll_again(self)

    def end_turn(self) -> None:
        self._trace("end turn")
        EventMachine.end_turn(self)

    def send(self, piece: int, step: int) -> None:
        is_nobody = piece == NOBODY
        to = self._name_step(step, piece)
        self._trace("send nothing: no piece has moved" if is_nobody else f"send to {to}")
        EventMachine.send(self, piece, step)

    def emit(
        self, kind: str, numbers: tuple[int, ...] = (), says: str = "", quiet: bool = False
    ) -> None:
        self._trace(f"emit {kind}")
        EventMachine.emit(self, kind, numbers, says, quiet)

    def win(self) -> None:
        self._trace("win")
        EventMachine.win(self)

    def lose(self) -> None:
        self._trace("lose")
        EventMachine.lose(self)

    def end_game(self) -> None:
        self._trace("end game")
        EventMachine.end_game(self)

    def play_on(self) -> None:
        self._trace("play on")
        EventMachine.play_on(self)

    def _store(self, slot: int, value: int) -> None:
        names = {kept.at: name for name, kept in memory_slots(self.ruleset, self.names).items()}
        if slot in names:
            self._trace(f"set {names[slot]} from {self._memory[slot]} to {value}")
        super(TracingMachine, self)._store(slot, value)


def machine_kind(trace: bool) -> type[EventMachine]:
    return TracingMachine if trace else EventMachine
