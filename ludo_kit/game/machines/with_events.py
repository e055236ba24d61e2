"""A machine that emits what happens as events.

The sequence of events that a seed gives is promised to stay the same. So further detail, such as a
grant or a jump, is a note on the event before it.
"""

import operator
from dataclasses import dataclass, field
from functools import lru_cache

from ludo_kit.core import candidate
from ludo_kit.core.candidate import LEAP, WITH_CARD, WITH_NUMBER, WITH_SQUARE, Candidate
from ludo_kit.core.features.deck import HANDS, STOCK
from ludo_kit.core.machine import Machine
from ludo_kit.core.mistakes import RuleMistake
from ludo_kit.core.phases import ROLL
from ludo_kit.core.position import NOBODY
from ludo_kit.core.track import YARD
from ludo_kit.dsl.words import RESERVED_EVENTS
from ludo_kit.game.events import ACTIONS, FIELDS, Event, annotated, is_kind, kept_secret
from ludo_kit.game.machines import standing
from ludo_kit.game.machines.emitted import emitted_sentence
from ludo_kit.game.machines.explainer import Explainer, cause
from ludo_kit.game.machines.named import NamedMachine
from ludo_kit.wording import Fact
from ludo_kit.wording.records import NOTES


def _event(kind: str, *values: object, **optional: object) -> Event:
    return Event(kind, **dict(zip(FIELDS[kind], values, strict=False)), **optional)


# Events never change, and finding one is faster than making it. A branch's square is not looked
# up, since its name counts as another step on another board.
_shared_event = lru_cache(maxsize=16_384)(_event)


@lru_cache(maxsize=16_384)
def _plain_walk(player: str, piece: int, origin: int, target: int, count: int) -> Event:
    path = tuple(range(origin + 1, target + 1))
    return _event("move", player, piece, origin, target, count, path)


@lru_cache(maxsize=16_384)
def _caused_event(rule: str, because: str, kind: str, *values: object) -> Event:
    return annotated(_event(kind, *values, rule), because)


def _is_leap(move: Candidate) -> bool:
    return bool(move.way) and candidate.form(move) == LEAP


@dataclass(slots=True)
class EventMachine(NamedMachine):
    events: list[Event] = field(default_factory=list)
    foreseeable: int | None = None  # how many of an action's events came before its first draw
    _replaced_roll: int = 0  # the latest roll whose counts a plugin put its own in place of

    def emit(
        self, kind: str, numbers: tuple[int, ...] = (), says: str = "", quiet: bool = False
    ) -> None:
        Machine.emit(self, kind, numbers)
        if not isinstance(kind, str) or kind in RESERVED_EVENTS:
            raise RuleMistake("an event's kind must be text, and not one of the game's own")
        rule, because = self.program.name_and_sentence(self._rule)
        if isinstance(numbers, str):
            raise RuleMistake(f"give the sentence by name, as in `emit({kind!r}, says=...)`")
        player, numbers = self.names[self.player], tuple(map(operator.index, numbers or ()))
        more: dict[str, object] = {"numbers": numbers} if numbers else {}
        if says:
            more["says"] = emitted_sentence(says, numbers, player, rule, self.ruleset)
        if quiet:
            more["quiet"] = True
        event = Event(kind, player=player, rule=rule, **more)
        self.events.append(annotated(event, because))

    def grant(self, count: int) -> None:
        Machine.grant(self, count)
        self._note("grant", Fact("grant", count=count), self._rule, count=count)

    def clear_counts(self) -> None:
        Machine.clear_counts(self)
        self._replaced_roll = self.rolls_made

    def add_count(self, count: int) -> None:
        Machine.add_count(self, count)
        if self._phase != ROLL or self._replaced_roll != self.rolls_made:
            self._note("add", Fact("add", count=count), self._rule)

    def drop_counts(self) -> None:
        counts = self.rolled_counts()
        Machine.drop_counts(self)
        if counts:
            self._note("drop", Fact("drop", counts=counts), self._rule)

    def drop_roll(self) -> None:
        counts = self.rolled_counts()
        Machine.drop_roll(self)
        if dropped := counts[self._rolled :]:
            self._note("drop", Fact("drop", counts=dropped), self._rule)

    def spend(self, count: int) -> None:
        waiting = self._rolled
        Machine.spend(self, count)
        if self._rolled < waiting:
            self._note("spend", Fact("spend", count=count), self._rule, count=count)

    def _draw(self, sides: int) -> int:
        if self.foreseeable is None:
            self.foreseeable = len(self.events)
        return super(EventMachine, self)._draw(sides)

    def _emit_caused(self, rule: int, kind: str, *values: object) -> None:
        """Emits an event whose last field is the rule that caused it."""
        make = _caused_event.__wrapped__ if self._paths else _caused_event
        self.events.append(make(*cause(self.program, rule), kind, *values))

    def _note(
        self, kind: str, what: Fact, *rules: int, player: int = NOBODY, **fields: int
    ) -> None:
        name = self.names[self.roller if player == NOBODY else player]
        causes = dict.fromkeys(cause(self.program, rule) for rule in rules)
        rule = next((rule for rule, _ in causes), "")
        says = NOTES.sentence(Fact("does", player=name, what=what))
        note = Event(kind, player=name, rule=rule, says=says, **fields)
        note = annotated(note, " ".join(because for _, because in causes))
        for at in reversed(range(len(self.events))):
            if self.events[at].kind != "trace":
                self.events[at] = annotated(self.events[at], "", note)
                return

    def _tell_opening(self) -> None:
        self.events += self.opening_events()

    def _tell_turn(self) -> None:
        self.events.append(_shared_event("turn", self.names[self.player], self.turn))

    def _tell_roll(self) -> None:
        player = self.names[self.player]
        if self.card:
            how = {"from_hand": True} if self._has_hands else {}
            fields, card = (player, tuple(self.dice), self.total), self.program.cards[self.card]
            self.events.append(_shared_event("roll", *fields, card=card, **how))
        else:
            self.events.append(_shared_event("roll", player, tuple(self.dice), self.total))

    def _tell_shuffle(self) -> None:
        self.events.append(_event("shuffle", self.names[self.roller], len(self.pile(STOCK))))

    def _tell_deal(self, player: int) -> None:
        self._tell_hand("deal", player)

    def _tell_fold(self, player: int) -> None:
        self._tell_hand("fold", player)

    def _tell_hand(self, kind: str, player: int) -> None:
        name, cards = self.names[player], self.pile(HANDS + player)
        self.events.append(kept_secret(_event(kind, name, len(cards), cards=cards), name))

    def _tell_gift(self, giver: int, receiver: int, card: int) -> None:
        players = self.names[giver], self.names[receiver]
        event = _event("give", *players, card=self.program.cards[card])
        self.events.append(kept_secret(event, *players))

    def _tell_move(self, move: Candidate) -> None:
        if candidate.is_plain_walk(move):
            player, piece = self.names[self.player], move.piece % self.pieces
            self.events.append(_plain_walk(player, piece, move.origin, move.target, move.count))
        elif _is_leap(move):
            self.events.append(self._move_event(move, (move.target,), leap=True))
            self._note_jumps(move, self.step_on(move.square, self.player))
        else:
            path = tuple(self.path_step(move, index) for index in range(self.path_length(move)))
            rest = {"rest": move.rest} if move.rest else {}
            self.events.append(self._move_event(move, path, **rest))
            self._note_course(move)

    def _move_event(self, move: Candidate, path: tuple[int, ...], **optional: object) -> Event:
        player, piece = self.names[self.player], move.piece % self.pieces
        way = {"way": self._name_way(move)} if move.way else {}
        if branches := self.branches_of(move):
            optional["branches"] = branches
        if self._paths and candidate.course(move).distance < 0:  # its steps do not show it
            optional["backward"] = True
        path = tuple(self.named_step(step, self.player) for step in path)
        fields = player, piece, *self._ends_of(move), move.count, path
        return _event("move", *fields, **way, **optional)

    def _note_course(self, move: Candidate) -> None:
        course, player = candidate.course(move), self.player
        straight = self._track.step_after(player, move.origin, course.distance, False)
        just_enters = move.origin == YARD and course.distance == 1
        if course.distance != move.count and not just_enters and course.aimed_by:
            walk = Fact(
                "walk_back" if course.distance < 0 else "walk", distance=abs(course.distance)
            )
            what = Fact("for_count", walk=walk, count=move.count)
            self._note("walk", what, course.aimed_by, player=player)
        if course.bounced_by:
            self._note("bounce", Fact("bounce"), course.bounced_by, player=player)
        elif course.lapped_by and course.walk_end != straight:
            self._note("lap", Fact("lap"), course.lapped_by, player=player)
        self._note_jumps(move, course.walk_end)

    def _note_jumps(self, move: Candidate, reached: int) -> None:
        led_to = self._track.jumps[reached]
        if led_to != reached:
            self._note_jump("ladder" if led_to > reached else "snake", reached, led_to)
        if move.target != led_to:
            self._note_jump("jump", led_to, move.target, candidate.course(move).jumped_by)

    def _note_jump(self, how: str, origin: int, target: int, *rules: int) -> None:
        origin, target = (self.named_step(step, self.player) for step in (origin, target))
        what = Fact(how, origin=origin, target=target)
        self._note("jump", what, *rules, player=self.player, origin=origin, target=target)

    def _tell_choice(self, move: Candidate) -> None:
        way = self.program.way_names[move.way]
        piece = (None, None, None) if move.piece == NOBODY else self._name_piece(move.piece)
        about: dict[str, object] = {}
        if self.question:
            about["question"] = self.program.questions[self.question]
        if candidate.form(move) == WITH_SQUARE:
            about["square"] = self.square_name(move.square)
        elif candidate.form(move) == WITH_NUMBER:
            about["number"] = move.number
        label = self.program.ways[way]
        if candidate.form(move) == WITH_CARD:
            about["card"] = self.program.cards[move.card]
        event = _event("choice", self.in_turn(), way, label, *piece, **about)
        self.events.append(kept_secret(event, self.in_turn()) if "card" in about else event)

    def _tell_question(self, rule: int) -> None:
        self._emit_caused(rule, "question", self.in_turn(), self.program.questions[self.question])

    def _tell_meeting(self, move: Candidate, rival: int, step: int, spared_by: int) -> None:
        if spared_by:
            self._emit_caused(spared_by, "spare", *self._meeting(move, rival, step))
        else:
            make = _event if self._paths else _shared_event
            self.events.append(make("capture", *self._meeting(move, rival, step)))

    def _tell_swap(self, move: Candidate, victim: int, step: int) -> None:
        """Also emits a `send`, for programs that follow the pieces by moves, sends and captures."""
        self._emit_caused(self._rule, "swap", *self._meeting(move, victim, self.steps[victim]))
        self._tell_send(victim, step)

    def _meeting(self, move: Candidate, rival: int, step: int) -> tuple[object, ...]:
        victim, number, _ = self._name_piece(rival)
        board, player = self.ruleset.board, self.names[self.player]
        step = self.named_step(step, self.owners[rival])
        square = board.square(victim, step) or board.square(player, self._ends_of(move)[1])
        return player, move.piece % self.pieces, victim, number, step, square

    def _tell_send(self, piece: int, step: int) -> None:
        self._emit_caused(
            self._rule, "send", *self._name_piece(piece), self.named_step(step, self.owners[piece])
        )

    def _tell_home(self) -> None:
        self.events.append(_shared_event("home", self.names[self.player], self.piece % self.pieces))

    def _tell_lost(self) -> None:
        counts = self.waiting_counts()[:1] if self._granted else self.waiting_counts()
        if any(counts):
            self._note("lost", Fact("lost", counts=[*filter(None, counts)]), *self._refusers())

    def _refusers(self) -> list[int]:
        explainer = self.program.new_machine(Explainer, self.teams)
        explainer.attach(self.ruleset)
        explainer.copy_from(self)
        return explainer.refusers_now()

    def _tell_pass(self) -> None:
        self.events.append(_shared_event("pass", self.names[self.player]))

    def _tell_roll_again(self, rule: int) -> None:
        if self._banked_by and self._rolled:
            self._note("bank", Fact("bank", counts=self.rolled_counts()), rule)
        self._emit_caused(rule, "roll_again", self.names[self.player])

    def _tell_end_turn(self) -> None:
        self._emit_caused(self._rule, "end_turn", self.names[self.roller])

    def _tell_win(self, player: int, rule: int) -> None:
        self._emit_caused(
            rule, "win", self.names[player], self._side_of(player), self.places[player]
        )

    def _tell_lose(self, player: int) -> None:
        self._emit_caused(self._rule, "lose", self.names[player], self._side_of(player))

    def _tell_resign(self, player: int) -> None:
        self.events.append(_event("resign", self.names[player], self._side_of(player)))

    def _tell_stall(self) -> None:
        """Drops the events of the turns in which nobody acted, but for sends and results."""
        first = at = len(self.events)
        while at and not is_kind(self.events[at - 1], *ACTIONS):
            at -= 1
            if self.events[at].kind == "turn":
                first = at
        self.events[first:] = [e for e in self.events[first:] if e.kind in ("send", "win", "lose")]

    def _tell_end_game(self) -> None:
        ranking = standing.final_ranking(self)
        self._emit_caused(self._game_ended_by, "end_game", self.names[self.roller], ranking)

    def _side_of(self, player: int) -> tuple[str, ...]:
        return tuple(
            name
            for name, team in zip(self.names, self.teams, strict=True)
            if team == self.teams[player]
        )
