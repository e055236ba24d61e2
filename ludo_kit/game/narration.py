"""Events, refusals and how a game stands, as facts for players to read."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ludo_kit.board.model import Board, map_of
from ludo_kit.core.machine import A_ROLL, OVER
from ludo_kit.core.track import YARD
from ludo_kit.drawing.branches import branch_name, is_open
from ludo_kit.drawing.labels import square_label
from ludo_kit.drawing.look import look_of
from ludo_kit.game.cards.narration import card_fact
from ludo_kit.game.events import (
    ACTIONS,
    Event,
    as_seen_by,
    is_built_in,
    is_kind,
    is_quiet,
    notes_of,
    record_of,
)
from ludo_kit.game.machines import standing
from ludo_kit.game.machines.named import NamedMachine
from ludo_kit.game.moves import Refusal
from ludo_kit.ruleset.model import Ruleset, label_for, program_of, rules_and_plugins
from ludo_kit.ruleset.sections.deck import DISCARD
from ludo_kit.wording import Fact

_FOLLOW_ON = ("move", "capture", "spare", "swap", "home", "pass", "roll_again")
_EVERYDAY = ("spare", "roll_again", "win", "question", "trace")  # the rule's name is reason enough


class Line(NamedTuple):
    event: Event  # or a note on one
    fact: Fact | str  # text, if a plugin wrote it
    because: Fact | str


def lines_of(
    events: Iterable[Event], ruleset: Ruleset, with_steps: bool = False, reader: str | None = None
) -> Iterator[list[Line]]:
    """For each event, its own line and those of its notes. A quiet event has no line of its own.

    `with_steps` adds `(5 to 9)` to a move on a board that shows no numbers. The lines name only the
    secret cards that the player `reader` may see.
    """
    walk, total = None, None  # of the latest action, and of the latest roll
    is_swapped = False  # whether the next `send` is that of a swap's victim
    with_steps = with_steps and not look_of(ruleset).shows_numbers
    told = [as_seen_by(event, reader) for event in events]
    stuck = _stuck_among(told)
    for at, event in enumerate(told):
        kind = event.kind if is_built_in(event) else None
        if kind in (*ACTIONS, "turn"):
            walk = event if kind == "move" else None
        total = event.total if kind == "roll" else total
        because = Fact("rolled_nothing") if kind == "pass" and total == 0 else str(event.because)
        plugin = ruleset.plugins.get(str(event.rule)) if has_own_sentence(event) else None
        if plugin and because == plugin.says:
            because = ""  # the plugin's general sentence would add nothing
        lines = [Line(event, _fact(event, walk, ruleset) if kind else _own(event), because)]
        if kind and ruleset.deck and (what := card_fact(event, ruleset.deck, at in stuck)):
            lines = [Line(event, _does(event.player, what), because)]
        if kind == "send" and is_swapped:  # the swap has given the reason
            lines = [Line(event, _fact(event, None, ruleset), "")]
        is_swapped = kind == "swap" or (is_swapped and kind != "send")
        for note in notes_of(event):
            if note.kind == "walk":
                walks = Fact("list", items=walk_facts(event, ruleset))
                what = Fact("for_count", walk=walks, count=event.count)
                what = Fact("list", items=[what, *branch_facts(event, ruleset), *rest_facts(event)])
                lines[0] = Line(event, _does(event.player, what), note.because)
            elif note.kind == "jump":
                lines.append(Line(note, _does(note.player, jump_fact(note, ruleset)), note.because))
            else:
                lines.append(Line(note, note.says.fact, note.because))
        lines = lines[1:] if is_quiet(event) or at - 1 in stuck else lines
        yield list(map(_with_steps, lines)) if with_steps and kind else lines


def _stuck_among(events: list[Event]) -> set[int]:
    """The indexes of the folds and discards that a `pass` follows. One line tells both events."""
    return {
        at
        for at, (event, after) in enumerate(pairwise(events))
        if is_kind(after, "pass")
        and (event.kind == "fold" or getattr(event, "way", None) == DISCARD)
        and event.seen_by
    }


def running_text(
    events: Iterable[Event], ruleset: Ruleset, reader: str | None = None
) -> Iterator[tuple[Fact | str, bool]]:
    """The terminal's lines, each with whether it is a detail. A roll and its moves share one."""
    usual = {rule.name: rule.says for rule in rules_and_plugins(ruleset)}
    runs: list[list[list[Line]]] = []
    for lines in filter(None, lines_of(events, ruleset, with_steps=True, reader=reader)):
        if runs and _follows_on(runs[-1][-1][0].event, lines[0].event):
            runs[-1].append(lines)
        else:
            runs.append([lines])
    for run in runs:
        first, facts = run[0][0].event, [_with_rule(line) for line, *_ in run]
        if len(run) > 1:
            done = [it.arguments["what"] for it in facts]  # type: ignore[union-attr]
            facts = [_does(first.player, *_without_repeats(done))]
        if first.kind != "turn":
            yield facts[0], first.kind == "trace" or not is_built_in(first)
        for (event, _, because), *notes in run:
            is_everyday = event.kind in _EVERYDAY and because == usual.get(_rule_of(event))
            if because and not is_everyday:
                yield because, True
            yield from ((explained(note), True) for note in notes)


def _without_repeats(facts: list[Fact]) -> Iterator[Fact]:
    for fact, equal in groupby(facts):
        count = len(list(equal))
        yield Fact("repeated", what=fact, count=count) if count > 1 else fact


def has_own_sentence(event: Event) -> bool:
    """Whether a plugin's hook emitted the event with a sentence. Do not pass a note."""
    return hasattr(event, "says") and hasattr(event, "rule")


def explained(line: Line) -> Fact | str:
    return Fact("detail", what=line.fact, detail=line.because) if line.because else line.fact


def walk_facts(walk: Event, ruleset: Ruleset) -> list[Fact]:
    """How a piece walks, up to any jump."""
    steps = steps_walked(walk)
    if look_of(ruleset).counts_down:
        return [Fact("go_down", origin=walk.origin, target=steps[-1])]
    if is_leap(walk):
        return [Fact("leap", where=destination(walk.player, walk.origin, steps[-1], ruleset))]
    if look_of(ruleset).numbered and steps[-1] not in (YARD, ruleset.board.home):
        return [Fact("go_to", step=steps[-1])]
    has_lapped = any(note.kind == "lap" for note in notes_of(walk))
    is_back = walk.count < 0 or (steps[0] < walk.origin and not has_lapped)
    if map_of(ruleset.board).branches:
        is_back = hasattr(walk, "backward")
    walks = Fact("walk_back" if is_back else "walk", distance=len(steps))
    if walk.origin != YARD:
        return [walks]
    return [Fact("enter"), walks] if len(steps) > 1 else [Fact("enter")]


def branch_facts(walk: Event, ruleset: Ruleset) -> list[Fact]:
    taken = told_branches(getattr(walk, "branches", ()), ruleset)
    names = [Fact("quoted", text=branch_name(name)) for name in taken]
    return [Fact("take_branch", names=names)] if names else []


def told_branches(names: Iterable[str], ruleset: Ruleset) -> list[str]:
    """Those of the named branches that players can tell from the route."""
    return [name for name in names if not is_open(map_of(ruleset.board).branches[name])]


def rest_facts(walk: Event) -> list[Fact]:
    return [Fact("rest", count=walk.rest)] if hasattr(walk, "rest") else []


def is_leap(walk: Event) -> bool:
    return hasattr(walk, "leap")


def jumps_of(walk: Event) -> list[Event]:
    """The notes of a move's jumps: the board's, which names no rule, and then a rule's."""
    return [note for note in notes_of(walk) if note.kind == "jump"]


def steps_walked(walk: Event) -> tuple[int, ...]:
    """A move's path, less the step that it jumped to."""
    jumps, path = jumps_of(walk), tuple(walk.path)
    if jumps and is_leap(walk):
        return (jumps[0].origin,)
    return path[:-1] if jumps and jumps[0].origin != walk.target else path


def jump_fact(jump: Event, ruleset: Ruleset) -> Fact:
    where = destination(jump.player, jump.origin, jump.target, ruleset)
    is_ahead = jump.target > jump.origin
    if not jump.rule:
        return Fact("ladder" if is_ahead else "snake", where=where)
    if jump.origin == ruleset.board.home and jump.target != YARD:
        return Fact("bounce")  # as older files write one
    board, player = ruleset.board, jump.player
    if jump.origin < YARD < jump.target and (
        board.square(player, jump.origin) == board.square(player, jump.target)
    ):  # the piece stays where it is, and the square counts as the end of its round
        return Fact("near_home", distance=board.home - jump.target)
    return Fact("jump" if is_ahead else "is_sent", where=where)


def destination(player: str, origin: int, target: int, ruleset: Ruleset) -> Fact:
    """Where a leap, jump or send takes a piece. It names no step that the board does not show."""
    if target in (YARD, ruleset.board.home):
        return Fact("to.yard" if target == YARD else "to.home")
    if look_of(ruleset).shows_numbers:
        return Fact("to.step", step=target)
    if target == 1:
        return Fact("to.start" if origin == YARD else "to.start_again")
    if map_of(ruleset.board).branches:  # where steps tell no distance
        return Fact("to.square", square=ruleset.board.square(player, target))
    if origin == YARD:
        return Fact(
            "to.past_start" if target > 0 else "to.before_start",
            distance=abs(target) - (target > 0),
        )
    return Fact("to.back" if target < origin else "to.ahead", distance=abs(target - origin))


def goes_along(send: Event, walk: Event) -> bool:
    """Whether a second piece is sent just where the mover went, as in a pair."""
    is_same_way = (send.origin, send.target) == (walk.origin, walk.target)
    return is_same_way and send.player == walk.player and send.piece != walk.piece


def changes_places(send: Event, walk: Event, board: Board) -> bool:
    """Whether a rival is sent to where the mover stood."""
    if send.player == walk.player or send.target == YARD:
        return False
    return board.square(send.player, send.target) == board.square(walk.player, walk.origin)


def refused_move(why: Refusal, ruleset: Ruleset) -> Fact:
    kind = "refused_entry" if why.origin == YARD else "refused"
    kind = kind if why.target is None else f"{kind}.to"
    move = Fact(kind, origin=why.origin, target=why.target, count=why.count)
    move = Fact("refused_of", owner=why.owner, move=move) if why.owner else move
    move = Fact("refused_card", move=move, card=why.card) if why.card else move
    label = why.way and program_of(ruleset).ways.get(why.way, label_for(why.way))
    manner = [it for it in (label, why.backward and Fact("backward")) if it]
    return Fact("aside", what=move, asides=manner) if manner else move


def choice_label(
    label: str, square: str | None, number: int | None, ruleset: Ruleset
) -> Fact | str:
    """A way's label, with the square or the number that the choice is about."""
    about = about_of(square, number, ruleset)
    return Fact("choice.about", label=label, about=about) if about else label


def about_of(square: str | None, number: int | None, ruleset: Ruleset) -> Fact | str:
    return square_label(square, ruleset) if square else "" if number is None else str(number)


def status(machine: NamedMachine) -> Fact:
    """Who is to act, or how the game has ended."""
    if machine.question:
        return Fact("to_answer", player=machine.in_turn())
    if machine.awaiting != OVER:
        return Fact(
            "to_roll" if machine.awaiting == A_ROLL else "to_move", player=machine.in_turn()
        )
    winners = standing.winners(machine)
    if standing.winner(machine):
        return Fact("side_wins", team=winners)
    if winners:
        return Fact("shared_win", players=winners)
    return Fact("draw" if machine.is_drawn() else "stalemate")


def _does(player: str, *what: Fact) -> Fact:
    return Fact("does", player=player, what=what[0] if len(what) == 1 else what)


def _fact(event: Event, walk: Event | None, ruleset: Ruleset) -> Fact:
    match event.kind:
        case "turn":
            return Fact("turn", player=event.player)
        case "end_turn":
            return Fact("turn_ends", player=event.player)
        case "end_game":
            return Fact("game_ends")
        case "shuffle":
            return Fact("shuffle")
        case "win":
            kind = "side_wins" if event.place == 1 else "side_placed"
            return Fact(kind, team=event.team, place=event.place)
        case "lose":
            return Fact("side_loses", team=event.team)
        case "trace":
            return Fact("trace", phase=event.phase, effect=event.effect)
        case "move":
            facts = walk_facts(event, ruleset) + branch_facts(event, ruleset) + rest_facts(event)
            what = Fact("list", items=facts)
        case "choice":
            square, number = getattr(event, "square", None), getattr(event, "number", None)
            what = Fact("choice", label=choice_label(event.label, square, number, ruleset))
        case "swap":
            what = Fact("swap", other=event.victim)
        case "capture":
            what = Fact("capture", victims=[event.victim])
        case "send" if walk and goes_along(event, walk):
            what = Fact("take_along")
        case "send" if walk and changes_places(event, walk, ruleset.board):
            what = Fact("swap", other=walk.player)
        case "send":
            where = destination(event.player, event.origin, event.target, ruleset)
            what = Fact("is_sent", where=where)
        case _:  # the sentence has the id of the kind, and names the event's fields
            fields = {name: it for name, it in event.to_dict().items() if name != "piece"}  # a term
            what = Fact(event.kind, **fields)
    return _does(event.player, what)


def _own(event: Event) -> Fact | str:
    """The line of an event that a rule or a plugin made up."""
    if hasattr(event, "says"):
        return event.says if isinstance(event.says, str) else str(event.says)
    if not getattr(event, "player", None):
        return record_of(event)
    what: Fact | str = event.kind.replace("_", " ")
    if numbers := getattr(event, "numbers", None):
        what = Fact("detail", what=what, detail=numbers)
    return Fact("emitted", player=event.player, what=what)


def _follows_on(before: Event, event: Event) -> bool:
    may_join = is_kind(before, "roll", *_FOLLOW_ON) and is_kind(event, *_FOLLOW_ON)
    return may_join and before.player == event.player


def _rule_of(event: Event) -> str:
    return "" if hasattr(event, "says") else str(getattr(event, "rule", ""))


def _with_rule(line: Line) -> Fact | str:
    return _with_aside(line.fact, rule) if (rule := _rule_of(line.event)) else line.fact


def _with_steps(line: Line) -> Line:
    event = line.event
    if event.kind not in ("move", "send", "jump"):
        return line
    target = steps_walked(event)[-1] if event.kind == "move" else event.target
    steps = Fact("steps", origin=event.origin, target=target)
    return line._replace(fact=_with_aside(line.fact, steps))


def _with_aside(said: Fact | str, aside: Fact | str) -> Fact:
    """A sentence has one pair of brackets, which go with what the player does."""
    if isinstance(said, Fact) and said.id == "does":
        return _does(said.arguments["player"], _with_aside(said.arguments["what"], aside))
    if isinstance(said, Fact) and said.id == "aside":
        return Fact("aside", what=said.arguments["what"], asides=[*said.arguments["asides"], aside])
    return Fact("aside", what=said, asides=[aside])
