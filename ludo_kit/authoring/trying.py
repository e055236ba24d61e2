"""Plays a few rolls and moves from a position, and tells what each rule made of them."""

from collections.abc import Iterator
from itertools import takewhile
from textwrap import shorten
from typing import Any

from ludo_kit.authoring.draft import Draft
from ludo_kit.authoring.fields import Json, field
from ludo_kit.authoring.keys import list_at, put, put_at_top
from ludo_kit.authoring.rewriting import Data
from ludo_kit.checking.examples import example_name, example_nodes, run_example
from ludo_kit.documents.nodes import Faults, fold
from ludo_kit.errors import RuleError, RulesetError, UsageError
from ludo_kit.game import Game
from ludo_kit.game.actions import can_play
from ludo_kit.game.cards.piles import stock_of
from ludo_kit.game.events import ACTIONS, is_built_in, is_kind
from ludo_kit.game.machines.variables import memory_slots
from ludo_kit.game.model import session_of
from ludo_kit.game.moves import Refusal, Roll
from ludo_kit.game.narration import explained, lines_of, refused_move, status
from ludo_kit.game.notation import spell
from ludo_kit.ruleset.loading import changed, checked_changes
from ludo_kit.ruleset.model import Rule, Ruleset, origin_of, program_of
from ludo_kit.ruleset.sections.variables import declared_variables
from ludo_kit.wording import Fact, wording_of

# A scene is an example without its name and what it expects.
SCENE_KEYS = (
    "rules",
    "plugins",
    "position",
    "turn",
    "state",
    "hands",
    "deals",
    "stock",
    "draws",
    "play",
)
_MOST_LINES = 200
_LONGEST_TITLE = 90
_MOST_KEPT = 40  # moves that an example expects; a question about squares may offer hundreds


def try_scene(draft: Draft, scene: Json) -> Json:
    """If an action is not allowed, the game is shown as it stood before it."""
    game, trouble = _played(draft.load(), scene)
    view, session = game.view(game.turn), session_of(game)
    at_first, words = _at_its_start(game).state, wording_of(game.ruleset)
    return {
        **view,
        "played": session.length,
        "latest_roll": _latest_roll(game),
        "trouble": trouble,
        "heading": heading_of(game),
        "rolls": {player: words.say("about_to_roll", player=player) for player in game.players},
        "start": {
            "position": session.start.position,
            "turn": session.start.turn,
            "hands": _first_hands(game),
        },
        "hands": _hands(game),
        "dice": dice_view(game.ruleset),
        "refusals": list(_refusals(game)),
        "log": log_of(game),
        "state": game.state,
        "variables": {name: at_first.get(name, 0) for name in _variables_in_use(game)},
    }


def keep_example(draft: Draft, data: Data, change: Json) -> None:
    """Writes the scene as an example that expects what has happened."""
    scene = field(change, "scene", dict)
    game, trouble = _played(draft.load(), scene)
    if trouble:
        raise UsageError(trouble)
    session = session_of(game)
    start = session.start
    example: Json = {"name": _title(game), **{key: scene.get(key) for key in SCENE_KEYS}}
    example |= {
        "position": {player: _out_of_the_yard(steps) for player, steps in start.position.items()},
        "turn": None if start.turn == game.players[0] else start.turn,
        "draws": session.machine.draws,
        "expect": _what_has_happened(game),
    }
    if start.hands is not None:  # even with no card in any, they take the first deal's place
        example["hands"] = {player: start.hands.get(player, []) for player in game.players}
    example = {key: value for key, value in example.items() if value}
    if _as_text(example) in map(_as_text, list_at(data, "examples")):
        raise UsageError("this example is kept already")
    put_at_top(data, "examples", [*list_at(data, "examples"), example])


def accept_example(draft: Draft, data: Data, change: Json) -> None:
    """Makes an example expect what happens now."""
    index, examples = _example_meant(draft, change), list_at(data, "examples")
    example = example_nodes(draft.load())[index]
    game, trouble = _played(draft.load(), example.plain())
    if trouble:
        raise UsageError(f"this example cannot be played to its end any more: {trouble}")
    examples[index] = accepted = dict(examples[index])
    expect = _what_has_happened(game)
    for player in example.section("expect").get("position", {}):
        steps = game.position.get(fold(player))
        if steps is not None:  # so that it goes on testing a piece that no longer moves
            expect.setdefault("position", {})[fold(player)] = [step for step in steps if step]
    for player in map(fold, example.section("expect").get("hands", {})):
        if player in _hands(game):
            expect.setdefault("hands", {})[player] = _hands(game)[player]
    put(accepted, "expect", expect)
    put_at_top(data, "examples", examples)


def discard_example(draft: Draft, data: Data, change: Json) -> None:
    examples = list_at(data, "examples")
    del examples[_example_meant(draft, change)]
    put_at_top(data, "examples", examples or None)


def _example_meant(draft: Draft, change: Json) -> int:
    """The page sends the example's name too, since the list may have changed under a second tap."""
    index, name = field(change, "index", int), change.get("name")
    examples = draft.own.items("examples")
    if index not in range(len(examples)) or example_name(examples[index], index) != name:
        raise UsageError("the examples have changed; pick it again")
    return index


def _as_text(value: object) -> object:
    """A draft's data holds its numbers as text."""
    if isinstance(value, dict):
        return {str(key): _as_text(item) for key, item in value.items()}
    return list(map(_as_text, value)) if isinstance(value, list | tuple) else str(value)


def heading_of(game: Game) -> str:
    """Whose turn it is, and to do what."""
    heading = Fact("stop", status=status(session_of(game).machine))
    if game.legal_moves():
        kind = "offer.answers" if game.question else "may_play"
        heading = Fact(kind, player=game.turn, asks=game.view()["asks"])
    return wording_of(game.ruleset).capitalised(heading)


def dice_view(ruleset: Ruleset) -> Json:
    """A deck's `faces` are the names of its cards."""
    if deck := ruleset.deck:
        return {
            "count": 1,
            "faces": list(deck.cards),
            "names": {name: card.label for name, card in deck.cards.items()},
            "has_names": not all(card.label.isdecimal() for card in deck.cards.values()),
            "copies": {name: card.copies for name, card in deck.cards.items()},
            "hand_size": next(iter(deck.deal), 0),
        }
    faces = sorted(set(ruleset.dice.faces))
    names = {face: wording_of(ruleset).text(Fact("face", face=face)) for face in faces}
    return {
        "count": ruleset.dice.count,
        "faces": faces,
        "names": names,
        "has_names": bool(ruleset.dice.names),
    }


def log_of(game: Game) -> list[Json]:
    """What happened. A line with a `rule` is one of that rule's effects.

    Such a line has the rule's `sentence` too, unless the rule is one that goes without saying.
    """
    words, lines = wording_of(game.ruleset), list[Json]()
    events = game.events
    # Each secret card is told as its holder sees it.
    readers = [
        event.seen_by[0] if is_built_in(event) and event.seen_by else None for event in events
    ]
    tellings = {it: list(lines_of(events, game.ruleset, True, it)) for it in set(readers)}
    for at, event in enumerate(events):
        told = tellings[readers[at]][at]
        if is_kind(event, "trace"):
            about = game.ruleset.rules.get(event.rule) or game.ruleset.plugins.get(event.rule)
            is_basic = isinstance(about, Rule) and not about.switch
            sentence = about.says if about and not is_basic else ""
            lines.append({"rule": event.rule, "says": event.effect, "sentence": sentence})
        elif lines or not is_kind(event, "turn"):
            lines += [{"says": words.capitalised(explained(line))} for line in told]
    # Pieces that are alike are evaluated alike.
    distinct = [line for at, line in enumerate(lines) if not at or line != lines[at - 1]]
    return distinct[-_MOST_LINES:]


def _played(ruleset: Ruleset, scene: Json) -> tuple[Game, str]:
    """A scene is played as an example, so that one which is kept plays the same."""
    example = {key: scene[key] for key in SCENE_KEYS if key in scene}
    example["expect"] = {"events": []}
    faults = Faults()
    try:
        ruleset = changed(ruleset, checked_changes({"examples": [example]}, "", faults), faults)
    except RulesetError as error:
        raise UsageError(error.faults[0].message) from None
    result = run_example(ruleset, 0, trace=True)
    trouble = result.faults[0].message if result.faults else ""
    if result.game is None:
        raise UsageError(trouble)
    return result.game, trouble


def _title(game: Game) -> str:
    events = [event for event in game.events if not is_kind(event, "trace", "turn")]
    facts = [lines[0].fact for lines in lines_of(events, game.ruleset, with_steps=True) if lines]
    facts += [can_play(session_of(game))] if game.legal_moves() else []
    told = map(wording_of(game.ruleset).text, facts)
    return shorten("; ".join(told), _LONGEST_TITLE, placeholder="...")


def _variables_in_use(game: Game) -> list[str]:
    """The variables of the rules that are on; but not the squares', which are too many to list."""
    rules = origin_of(game.ruleset).resolved.document.section("rules")
    declared = {found.name for found in declared_variables(rules, Faults()) if found.is_on}
    slots = memory_slots(game.ruleset, game.players)
    return [name for name, slot in slots.items() if slot.variable in declared and not slot.cell]


def _at_its_start(game: Game) -> Game:
    start = game.copy()
    session_of(start).rewind(0)
    return start


def _hands(game: Game) -> dict[str, list[str]]:
    """Whoever tries a draft sees every hand."""
    holders = game.players if program_of(game.ruleset).has_hands else ()
    return {player: list(game.hand(player)) for player in holders}


def _first_hands(game: Game) -> dict[str, list[str]]:
    """The hands as they were given or dealt, before anyone folded."""
    if (given := session_of(game).start.hands) is not None:
        return {player: given.get(player, []) for player in game.players}
    deals = [event for event in game.events if is_kind(event, "deal")]
    return {player: [] for player in _hands(game)} | {
        deal.player: list(deal.cards) for deal in reversed(deals)
    }


def _refusals(game: Game) -> Iterator[Json]:
    """The refusals in the position that is shown. The refusal of a card has its `holder`."""
    if game.awaiting != "move" and not _latest_roll(game):
        return
    try:
        refused = list(_refused_by_holder(game))
    except RuleError:  # the action that met this has been reported
        return
    for holder, why in refused:
        move = refused_move(why._replace(card=None), game.ruleset)  # the page names it first
        heading = wording_of(game.ruleset).say("not_allowed", move=move)
        yield why._asdict() | {"heading": heading, "holder": holder}


def _refused_by_holder(game: Game) -> Iterator[tuple[str | None, Refusal]]:
    """Between cards, the refusals are those of the player in turn, and of who has just folded."""
    session = session_of(game)
    if not (session.machine.program.has_hands and session.machine.is_choosing_a_card()):
        yield from ((None, why) for why in game.why())
        return
    latest = takewhile(lambda event: not is_kind(event, *ACTIONS), session.latest_events())
    folded = [event.player for event in latest if is_kind(event, "fold")]
    for holder in dict.fromkeys([*folded[-1:], game.turn]):
        yield from ((holder, why) for why in game.why(holder) if why.card)


def _latest_roll(game: Game) -> list[int | str] | None:
    """The dice or the card of the latest action, if it was a roll, however the scene wrote them."""
    action = next(session_of(game).latest_actions(), None)
    return list(action) if isinstance(action, Roll) else None


def _out_of_the_yard(steps: tuple[int, ...]) -> list[int]:
    """Drops only the last pieces that are in the yard, since variables go by a piece's number."""
    last = max((at for at, step in enumerate(steps, 1) if step), default=0)
    return list(steps[:last])


def _what_has_happened(game: Game) -> Json:
    start = _at_its_start(game)
    moved = {
        player: [step for step in steps if step]
        for player, steps in game.position.items()
        if steps != start.position[player]
    }
    before, after = start.state, game.state
    session, first_hands = session_of(game), _first_hands(game)
    state = {name: after.get(name, 0) for name in before | after}
    expect: dict[str, Any] = {
        "position": moved,
        "moves": spell(game.legal_moves()) if len(game.legal_moves()) <= _MOST_KEPT else [],
        "refused": {why["origin"]: why["rule"] for why in _refusals(game) if why["rule"]},
        "state": {name: value for name, value in state.items() if value != before.get(name, 0)},
        "hands": {it: hand for it, hand in _hands(game).items() if hand != first_hands[it]},
        "stock": stock_of(session.machine) if session.start.stock else (),
        "question": game.question,
        "ranking": game.ranking,
        "turn": game.turn,
        "awaiting": None if game.awaiting == "move" else game.awaiting or "nothing",
    }
    return {kind: wanted for kind, wanted in expect.items() if wanted}
