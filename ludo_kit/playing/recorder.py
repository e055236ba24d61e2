"""A machine that tells what happens, in names: as events, and as the reasons for refusals."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field

from ludo_kit.core.candidate import Candidate
from ludo_kit.core.fouls import Foul
from ludo_kit.core.machine import Machine
from ludo_kit.events import KINDS, Event
from ludo_kit.playing.moves import Move, Piece
from ludo_kit.ruleset.model import Ruleset

Refused = tuple[int, int, bool, int]  # origin, count, backward, and the rule's number


@dataclass(slots=True)
class Recorder(Machine):
    ruleset: Ruleset = field(init=False)
    players: tuple[str, ...] = ()
    told: list[Event] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)
    # By piece, count and direction: what each rule added to that candidate's preference.
    preferences: dict[tuple[int, int, bool], Counter[int]] = field(default_factory=dict)

    def attach(self, ruleset: Ruleset) -> None:
        self.ruleset, self.players = ruleset, ruleset.board.players

    def twin(self) -> "Recorder":
        """An independent machine with the same game, and the same moves waiting."""
        without_rules: type[Recorder] = type(self).__bases__[0]
        twin = self.ruleset._program.new_machine(without_rules, self.teams)
        twin.attach(self.ruleset)
        twin.copy_from(self)
        twin.choices, twin._legal, twin.fired = self.choices, self._legal[:], self.fired[:]
        for index in self._legal[: self.choices]:
            move = twin._candidates[index] = copy(self._candidates[index])
            move._rivals, move._spared_by = move._rivals[:], move._spared_by[:]
        return twin

    def legal_moves(self) -> list[Move]:
        player, first = self.players[self.player], self.player * self.pieces
        moves = []
        for index in self._legal[: self.choices]:
            move = self._candidates[index]
            victims = self._victims(move) if move.captures else ()
            fields = player, move.piece - first, move.origin, move.target, move.count
            moves.append(Move(*fields, victims, move.backward))
        return moves

    def _victims(self, move: Candidate) -> tuple[Piece, ...]:
        met = zip(move._rivals[: move._met], move._spared_by, strict=False)
        return tuple(self._name_piece(rival) for rival, spared_by in met if not spared_by)

    def _name_piece(self, piece: int) -> Piece:
        return Piece(self.players[self.owners[piece]], piece % self.pieces, self.steps[piece])

    def _name_rule(self, number: int) -> str:
        return self.ruleset._program.names[number]

    def _say(self, kind: str, rule: int) -> None:
        self.told.append(Event(kind, player=self.players[self.player], rule=self._name_rule(rule)))

    def emit(self, kind: str) -> None:
        Machine.emit(self, kind)
        if kind in KINDS or not isinstance(kind, str):
            raise Foul("an event's kind must be text, and not one of the game's own")
        self._say(kind, self._rule)

    def prefer(self, move: Candidate, weight: int) -> None:
        if not move._preference:
            self.preferences[_key(move)] = Counter()
        Machine.prefer(self, move, weight)
        self.preferences[_key(move)][self._rule] += weight

    def _preferred_by(self, move: Candidate) -> Counter[int]:
        return self.preferences[_key(move)].copy() if move._preference else Counter()

    def _tell_forbidden(self, move: Candidate) -> None:
        self.refused.append((move.origin, move.count, move.backward, move._forbidden_by))

    def _tell_outranked(self, allowed: int) -> None:
        """Blames the rule that did most to put a legal move ahead of each one left out."""
        best = self.choice(0)
        for move in self._candidates[:allowed]:
            if move._preference < best._preference:
                lead = self._preferred_by(best)
                lead.subtract(self._preferred_by(move))
                self.refused.append(
                    (move.origin, move.count, move.backward, lead.most_common(1)[0][0])
                )

    def _tell_end_turn(self) -> None:
        self._say("end_turn", self._rule)
        if self._roll_unplayed and self._rolled:  # the roll is void, so this is every move's reason
            own = self.steps[self.player * self.pieces : (self.player + 1) * self.pieces]
            origins = [step for step in dict.fromkeys(own) if step != self.home]
            counts = dict.fromkeys(self._counts[: self._rolled])
            self.refused += [
                (step, count, False, self._rule) for count in counts for step in origins
            ]

    def _tell_turn(self) -> None:
        self.told.append(Event("turn", player=self.players[self.player], number=self.turn))

    def _tell_roll(self) -> None:
        player = self.players[self.player]
        self.told.append(Event("roll", player=player, dice=tuple(self.dice), total=self.total))

    def _tell_roll_awaited(self) -> None:
        if self.rolls:
            self._say("roll_again", self._roll_owed_by)

    def _tell_move(self, move: Candidate) -> None:
        if move.origin >= 0 and move.target - move.origin == move._distance > 0 and not move._laps:
            path = tuple(range(move.origin + 1, move.target + 1))
        else:
            path = tuple(self.path_step(move, index) for index in range(self.path_length(move)))
        event = Event(
            "move",
            player=self.players[self.player],
            piece=move.piece % self.pieces,
            origin=move.origin,
            target=move.target,
            count=move.count,
            path=path,
        )
        self.told.append(event)

    def _tell_meeting(self, move: Candidate, rival: int, spared_by: int) -> None:
        player, victim = self.players[self.player], self._name_piece(rival)
        event = Event(
            "spare" if spared_by else "capture",
            player=player,
            piece=move.piece % self.pieces,
            victim=victim.player,
            victim_piece=victim.piece,
            step=victim.step,
            square=self.ruleset.board.square(player, move.target),
            **({"rule": self._name_rule(spared_by)} if spared_by else {}),
        )
        self.told.append(event)

    def _tell_send(self, piece: int, step: int) -> None:
        player, number, origin = self._name_piece(piece)
        rule = self._name_rule(self._rule)
        self.told.append(
            Event("send", player=player, piece=number, origin=origin, target=step, rule=rule)
        )

    def _tell_home(self) -> None:
        self.told.append(
            Event("home", player=self.players[self.player], piece=self.piece % self.pieces)
        )

    def _tell_pass(self) -> None:
        self.told.append(Event("pass", player=self.players[self.player]))

    def _tell_win(self) -> None:
        place, player = self.places[self.player], self.players[self.player]
        team = tuple(
            name for name, at in zip(self.players, self.places, strict=True) if at == place
        )
        self.told.append(
            Event("win", player=player, team=team, place=place, rule=self._name_rule(self._won_by))
        )


def _key(move: Candidate) -> tuple[int, int, bool]:
    return move.piece, move.count, move.backward
