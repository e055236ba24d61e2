"""A recorder that also tells each effect of each rule, as a `trace` event."""

from dataclasses import dataclass

from ludo_kit.core import phases
from ludo_kit.core.candidate import Candidate
from ludo_kit.core.position import NOBODY
from ludo_kit.events import Event
from ludo_kit.playing.recorder import Recorder
from ludo_kit.playing.start import memory_slots


@dataclass(slots=True)
class Tracer(Recorder):
    def _trace(self, effect: str, move: Candidate | None = None) -> None:
        if move:
            effect = f"{effect}, for {move.origin} by {move.count}{' backward' * move.backward}"
        player, rule = self.names[self.player], self._name_rule(self._rule)
        phase = phases.names(self._phase)[0]
        self.events.append(Event("trace", player=player, rule=rule, phase=phase, effect=effect))

    def offer_backward(self) -> None:
        self._trace(f"offer backward, for {self.steps[self.piece]}")
        Recorder.offer_backward(self)

    def walk(self, move: Candidate, distance: int) -> None:
        self._trace(f"walk {distance}", move)
        Recorder.walk(self, move, distance)

    def lap(self, move: Candidate) -> None:
        self._trace("lap", move)
        Recorder.lap(self, move)

    def jump(self, move: Candidate, step: int) -> None:
        self._trace(f"jump from {move.target} to {step}", move)
        Recorder.jump(self, move, step)

    def spare(self, move: Candidate) -> None:
        Recorder.spare(self, move)
        self._trace(f"spare {self._name_piece(move._rivals[move._met]).player}", move)

    def forbid(self, move: Candidate) -> None:
        self._trace("forbid", move)
        Recorder.forbid(self, move)

    def prefer(self, move: Candidate, weight: int) -> None:
        self._trace(f"prefer {weight}", move)
        Recorder.prefer(self, move, weight)

    def clear_counts(self) -> None:
        self._trace("clear the counts")
        Recorder.clear_counts(self)

    def add_count(self, count: int) -> None:
        self._trace(f"add the count {count}")
        Recorder.add_count(self, count)

    def grant(self, count: int) -> None:
        self._trace(f"grant {count}")
        Recorder.grant(self, count)

    def roll_again(self) -> None:
        self._trace("roll again" + ", which was owed already" * bool(self._roll_owed_by))
        Recorder.roll_again(self)

    def end_turn(self) -> None:
        self._trace("end turn")
        Recorder.end_turn(self)

    def send(self, piece: int, step: int) -> None:
        self._trace("send nothing: no piece has moved" if piece == NOBODY else f"send to {step}")
        Recorder.send(self, piece, step)

    def emit(self, kind: str) -> None:
        self._trace(f"emit {kind}")
        Recorder.emit(self, kind)

    def win(self) -> None:
        self._trace("win")
        Recorder.win(self)

    def play_on(self) -> None:
        self._trace("play on")
        Recorder.play_on(self)

    def _store(self, slot: int, value: int) -> None:
        names = {at: name for name, at in memory_slots(self.ruleset, self.names).items()}
        if slot in names:
            self._trace(f"set {names[slot]} from {self._memory[slot]} to {value}")
        Recorder._store(self, slot, value)
