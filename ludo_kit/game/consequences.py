"""What a move would do. It is found by playing the move on a copy, once for each state.

Where there are hands, the copy has the unseen cards dealt afresh, so nothing here depends on them.
"""

from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ludo_kit.board.map import Cell, parse_cell
from ludo_kit.board.model import map_of
from ludo_kit.core import phases
from ludo_kit.core.track import YARD
from ludo_kit.drawing.labels import WALL_ICON
from ludo_kit.drawing.look import look_of
from ludo_kit.errors import RuleError
from ludo_kit.game import narration
from ludo_kit.game.cards.seen import seen_by
from ludo_kit.game.events import Event, is_built_in, is_kind, notes_of
from ludo_kit.game.machines.variables import memory_slots
from ludo_kit.game.moves import Move, is_choice, plays_a_card
from ludo_kit.game.seeds import Seed
from ludo_kit.game.session import Session
from ludo_kit.ruleset.model import Ruleset, program_of
from ludo_kit.wording import Fact, wording_of

_BEYOND_A_MOVE = ("turn", "opening", "roll")  # an answer may be all that holds these up
_MOST_OPTIONS = 2  # that are spelled out for a card
_PLAIN = ("walk", "go_to", "go_down", "end_on")


class Consequences(NamedTuple):
    """What a move does, up to its first random draw."""

    facts: list[Fact]  # to go beside the move's label: the walk, and what the label does not say
    notable: list[Fact]  # all but a plain walk
    walk: Event | None = None  # the `move` event; None for a choice, or if a rule fails
    costs: tuple[Fact, ...] = ()  # what a choice uses up
    builds_wall: bool = False  # on the square that a choice is about
    next: Session | None = None  # once a card is played, if its moves can be foreseen


# A session has a new list of legal moves in each state, so that list tells the state.
_known: WeakKeyDictionary[Session, tuple[list[Move], dict[Move, Consequences]]]
_known = WeakKeyDictionary()


def consequences(session: Session, move: Move) -> Consequences:
    legal, known = _known.get(session, (None, {}))
    if legal is not session.legal:
        _, known = _known[session] = session.legal, {}
    if move not in known:
        known[move] = (_of_card if plays_a_card(move) else _work_out)(session, move)
    return known[move]


def label_of(move: Move, ruleset: Ruleset) -> Fact | str:
    """The label of the move's way, with what a choice is about. It is empty for a plain walk."""
    label = program_of(ruleset).ways[move.way or ""]
    if move.card:
        return Fact("choice.about", label=label, about=Fact("card", card=move.card))
    return narration.choice_label(label, move.square, move.number, ruleset)


def beside_its_text(session: Session, move: Move) -> list[Fact]:
    """The facts to show beside a move's text, without the one that `13/8` states already."""
    said = Fact("go_down", origin=move.origin, target=move.target)
    return [fact for fact in consequences(session, move).facts if fact != said]


def describe(session: Session, move: Move) -> str:
    facts = consequences(session, move).facts
    return _described(label_of(move, session.ruleset), facts, session)


def describe_beside_its_text(session: Session, move: Move) -> str:
    """Describes a move without repeating its text, such as `13/8`. The result may be empty."""
    label = "" if plays_a_card(move) else program_of(session.ruleset).ways[move.way or ""]
    return _described(label, beside_its_text(session, move), session)


def _described(label: Fact | str, facts: list[Fact], session: Session) -> str:
    does = Fact("list", items=facts)
    said = Fact("aside", what=label, asides=[does]) if label and facts else label or does
    return wording_of(session.ruleset).text(said)


def trial_copy(session: Session, move: Move) -> Session:
    """A copy to try the move on. For a walk, which everyone is told of, it knows no hand."""
    actor = session.machine.in_turn()
    twin = seen_by(session, None if move.count else actor, 0)
    if move not in twin.legal:
        twin = seen_by(session, actor, 0)
    twin.reseed(Seed(0, 0))
    twin.machine.foreseeable = None
    return twin


def after_card(session: Session, move: Move) -> Session | None:
    """A copy in which the card is played; None unless its moves follow at once, and for certain."""
    after = trial_copy(session, move)
    try:
        events = after.apply(move)
    except RuleError:
        return None
    machine = after.machine
    is_broken = any(is_kind(it, "turn", "question") for it in events)
    is_broken = is_broken or machine.foreseeable is not None or machine.is_choosing_a_card()
    is_alike = machine.position() == session.machine.position()
    return after if after.legal and is_alike and not is_broken else None


def _of_card(session: Session, move: Move) -> Consequences:
    """Sums up a card by the moves that it leads to: those that do most first, and parts last."""
    if not (after := after_card(session, move)):
        return _work_out(session, move)
    found = {other: consequences(after, other) for other in after.legal}
    ranked = sorted(found, key=lambda it: (-len(found[it].notable), it.rest))
    said = (
        Fact("list", items=found[it].facts) if found[it].facts else label_of(it, session.ruleset)
        for it in ranked
    )
    options = list(dict.fromkeys(said))
    if len(options) > _MOST_OPTIONS + 1:
        options[_MOST_OPTIONS:] = [Fact("card.more", count=len(options) - _MOST_OPTIONS)]
    sure = [it for it in found[ranked[0]].notable if all(it in o.notable for o in found.values())]
    return Consequences([Fact("card.either", options=options)], sure, next=after)


def _foreseen(events: list[Event], draw: int | None, move: Move) -> tuple[list[Event], bool, bool]:
    """The move's events before any random draw; whether a draw follows; whether play goes on."""
    ends = [
        at
        for at, event in enumerate(events)
        if is_kind(event, "deal", *_BEYOND_A_MOVE) and (at or not plays_a_card(move))
    ]
    end = min(ends, default=len(events))
    is_random = draw is not None and draw <= end
    certain = events[: end if draw is None else min(draw, end)]
    return list(filter(is_built_in, certain)), is_random, bool(ends)


def _work_out(session: Session, move: Move) -> Consequences:
    after, ruleset = trial_copy(session, move), session.ruleset
    machine, drawn = after.machine, after.machine.draws_made()
    try:
        after.apply(move)
    except RuleError as error:
        is_sure = machine.foreseeable is None
        facts = [Fact("fail", rule=error.rule) if is_sure else Fact("chance")]
        return Consequences(facts, facts)
    events = machine.events  # which `foreseeable` counts, without those of `on_event`
    if machine.draws_made() - drawn == sum(it.count for it in events if is_kind(it, "deal")):
        machine.foreseeable = None  # the only draws are a deal's, not the move's own
    events, is_random, runs_on = _foreseen(events, machine.foreseeable, move)
    walk = next((event for event in events if event.kind == "move"), None)
    facts = list(_course(move, walk, ruleset)) if walk else []
    landing = list(_landing(move, walk, events, is_random, ruleset))
    if walk and (wall := _wall_on(session, map_of(ruleset.board).cell(move.player, move.target))):
        landing = [it for it in landing if it.id != "land_on_tag"]
        landing.insert(0, Fact("land_on_wall", label=wall.lower()))
    facts += landing
    for event in events:
        facts += _effects(event, move, walk, session)
        grants = [note for note in notes_of(event) if note.kind == "grant" and not is_random]
        facts += [_granted(grant, session) for grant in grants]
    if any(event.kind == "lose" for event in events):  # who then wins goes without saying
        facts = [fact for fact in facts if fact.id != "let_win"]
    if move.card and len(session.machine.questions_waiting()) > 1:  # the next is due in any case
        facts = [fact for fact in facts if fact.id not in ("asks", "is_asked")]
    facts = list(dict.fromkeys([*facts, Fact("chance")] if is_random else facts))
    if walk:
        where = [] if narration.jumps_of(walk) else _where(session, move)  # a jump says where
        return _with_walk(move, walk, [*where, *facts], ruleset)
    has_costs = is_choice(move) and not is_random and not runs_on
    costs = (*_costs(session, after, events),) if has_costs else ()
    square = parse_cell(move.square) if move.square and not is_random else None
    builds_wall = bool(_wall_on(after, square)) and not _wall_on(session, square)
    return Consequences(facts, facts, None, costs, builds_wall)


def _wall_on(session: Session, cell: Cell | None) -> str:
    """The label of the wall on that cell; empty if there is none."""
    labelled = program_of(session.ruleset).memory.shown
    walls = {name: it.label for name, it in labelled.items() if it.icon == WALL_ICON}
    for slot in memory_slots(session.ruleset, ()).values() if walls and cell else ():
        if slot.cell == cell and slot.variable in walls and session.machine.read(slot.at):
            return walls[slot.variable]
    return ""


def _where(session: Session, move: Move) -> list[Fact]:
    """The square that a walk ends on, where its branches do not tell it from the piece's others."""
    ruleset, machine = session.ruleset, session.machine
    look, square = look_of(ruleset), ruleset.board.square(move.player, move.target)
    if not (map_of(ruleset.board).branches and square) or look.shows_numbers:
        return []
    branches = {
        other: narration.told_branches(machine.branches_of(machine.choice(index)), ruleset)
        for index, other in enumerate(session.legal)
        if other._replace(target=move.target, captures=move.captures) == move
    }
    is_unclear = list(branches.values()).count(branches[move]) > 1
    return [Fact("end_on", square=square)] if is_unclear else []


def _costs(before: Session, after: Session, events: list[Event]) -> Iterator[Fact]:
    """What a choice uses up: the chooser's labelled variables that fall, and dropped counts."""
    player, labelled = before.machine.in_turn(), program_of(before.ruleset).memory.shown
    for slot in memory_slots(before.ruleset, (player,)).values() if labelled else ():
        if slot.variable in labelled and (slot.player, slot.piece) == (player, None):
            had, left = before.machine.read(slot.at), after.machine.read(slot.at)
            if 0 <= left < had and not labelled[slot.variable].values:
                label = labelled[slot.variable].label
                yield Fact("cost", had=had, used=had - left, label=label.lower())
    for note in (note for event in events for note in notes_of(event)):
        if note.kind in ("drop", "spend"):
            yield note.says.fact.arguments["what"]


def _with_walk(move: Move, walk: Event, facts: list[Fact], ruleset: Ruleset) -> Consequences:
    """Adds the walk's own facts. A plain walk of its count is left out if there is more to say."""
    walking = narration.walk_facts(walk, ruleset)
    notable = [fact for fact in walking + facts if fact.id not in _PLAIN]
    facts = [fact for fact in facts if not (move.way and fact.id in ("lap", "take_along"))]
    is_as_rolled = walking[0].id == "walk" and len(narration.steps_walked(walk)) <= move.count
    is_needless = is_as_rolled and any(fact.id != "roll_again" for fact in facts)
    is_needless = is_needless and not any(it.id in ("take_branch", "end_on") for it in facts)
    said = walking + facts + narration.rest_facts(walk)
    return Consequences(facts if is_needless and not move.rest else said, notable, walk)


def _course(move: Move, walk: Event, ruleset: Ruleset) -> Iterator[Fact]:
    yield from narration.branch_facts(walk, ruleset)
    for note in notes_of(walk):
        if note.kind == "jump":
            yield narration.jump_fact(note, ruleset)
        elif note.kind in ("bounce", "lap"):
            yield Fact(note.kind)
    if move.target == YARD and not narration.jumps_of(walk):
        yield Fact("end_in_yard")


def _landing(
    move: Move, walk: Event | None, events: list[Event], is_random: bool, ruleset: Ruleset
) -> Iterator[Fact]:
    """Whom the move captures, or else a tag of its target that some rule in force cares about."""
    board, sends = ruleset.board, [event for event in events if event.kind == "send"]
    swapped = {it.player for it in sends if walk and narration.changes_places(it, walk, board)}
    victims = dict.fromkeys(event.victim for event in events if event.kind == "capture")
    if captured := [victim for victim in victims if victim not in swapped]:
        yield Fact("capture", victims=captured)
    elif is_random and move.captures:
        yield Fact("attack", victims=[*dict.fromkeys(victim.player for victim in move.captures)])
    elif walk and not victims and not narration.jumps_of(walk):
        in_use, bits = _tags_that_matter(ruleset), map_of(board).tag_bits
        tags = [tag for tag in board.tags(move.player, move.target) if bits[tag] & in_use]
        tags = [tag for tag in tags if tag not in map_of(board).design.large]  # a mere size
        if tags and move.origin != YARD and move.target != board.home:
            yield Fact("land_on_tag", tag=tags[0])


def _tags_that_matter(ruleset: Ruleset) -> int:
    """The bits of the tags that some rule reads, other than to pick a target or an answer."""
    program = program_of(ruleset)
    bits = program.score.hook.tags if program.score else 0
    for rule in program.hooks:
        if program.enabled[rule.number] and rule.hook.phase not in (phases.AIM, phases.ASK):
            bits |= rule.hook.tags
    return bits


def _effects(event: Event, move: Move, walk: Event | None, session: Session) -> Iterator[Fact]:
    """What one event adds to the description, unless another of the move's facts says it."""
    ruleset, kind = session.ruleset, event.kind
    home = ruleset.board.home
    is_mover = (event.player, getattr(event, "piece", None)) == (move.player, move.piece)
    if kind == "send":
        where = narration.destination(event.player, event.origin, event.target, ruleset)
        if is_mover:
            yield from [] if event.target == home else [Fact("is_sent", where=where)]
        elif walk and narration.goes_along(event, walk):
            yield Fact("take_along")
        elif walk and narration.changes_places(event, walk, ruleset.board):
            yield Fact("swap", other=event.player)
        elif event.target != 1 or all(it.player != event.player for it in move.captures):
            yield Fact("send", owner=event.player, where=where)
    elif kind == "swap":
        yield Fact("swap", other=event.victim)
    elif kind == "home" and is_mover:
        jumps = narration.jumps_of(walk) if walk else []
        if not any(jump.rule and jump.target == home for jump in jumps):
            yield Fact("home")
    else:
        yield from _results(event, session)


def _results(event: Event, session: Session) -> Iterator[Fact]:
    """What an event means for its player, who need not be the one who acts."""
    kind, actor = event.kind, session.machine.in_turn()
    is_own = actor in getattr(event, "team", [event.player])
    if kind == "win" and event.place == 1:
        yield Fact("win") if is_own else Fact("let_win", team=event.team)
    elif kind == "win":
        yield Fact("take_place" if is_own else "let_place", team=event.team, place=event.place)
    elif kind == "lose":
        yield Fact("lose") if is_own else Fact("makes_lose", team=event.team)
    elif kind == "question":
        yield Fact("is_asked") if is_own else Fact("asks", other=event.player)
    elif kind == "end_turn":
        yield Fact("end_turn") if is_own else Fact("end_other_turn", other=event.player)
    elif kind == "roll_again" and not session.machine.is_roll_owed():
        yield Fact("roll_again") if is_own else Fact("let_roll", other=event.player)
    elif kind == "end_game":
        yield Fact("end_game")


def _granted(grant: Event, session: Session) -> Fact:
    is_own = grant.player == session.machine.in_turn()
    return (
        Fact("grant", count=grant.count)
        if is_own
        else Fact("let_move", other=grant.player, count=grant.count)
    )
