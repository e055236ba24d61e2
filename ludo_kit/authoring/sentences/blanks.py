"""What each blank of a phrase can be filled with, on one ruleset's board and dice."""

import re
from collections import Counter
from collections.abc import Iterable

from ludo_kit.authoring.sentences.phrases import plainly
from ludo_kit.board.map import BoardMap
from ludo_kit.board.model import map_of
from ludo_kit.board.paths import paths_of
from ludo_kit.core.features.branches import MANNERS
from ludo_kit.dsl import words
from ludo_kit.ruleset.model import Ruleset, origin_of

Choices = dict[str, str]  # from its words to its code; the first is the default
Blanks = dict[str, Choices]

_NUMBERS = (*range(1, 21), 25, 30, 40, 50, 100)
_TWICE = "2 * roll.total"
_PIECES = {"piece": "that piece", "victim": "the captured piece", "last": "the piece moved last"}
_OWNED = {"leader": "leading piece", "straggler": "hindmost piece"}
_PLAYERS = {"next": "the next player", "partner": "the player's partner"}
_LEADING_RIVAL = "foremost(p for p in rivals.pieces if p.step != yard and p.step != home)"
# `next` would look along the route of the player in turn.
_NEXT_ON_ITS_ROUTE = "{piece}.step + min(n for n in 1..home if {piece}.step + n is TAG)"

# How a list of phrases shows a blank that is not filled yet. Any other is shown as dots.
UNFILLED = {
    "piece": "a piece",
    "rival": "a rival's piece",
    "player": "a player",
    "squares": "a certain square",
    "place": "its yard, its start or a square",
    "target": "another square",
    "branch": "a certain branch",
    "card": "a certain card",
    "held": "so many cards",
    "steps": "some steps",
    "more_steps": "more steps",
    "turns": "a turn",
    "is": "is",
    "compare": "is",
    "quantity": "",
    "parity": "even or odd",
}


def blanks_of(ruleset: Ruleset) -> Blanks:
    """A game has only the blanks that it can fill, so `branch`, `card` and `held` may be absent."""
    board, blanks = map_of(ruleset.board), plain_blanks(ruleset)
    return blanks | _on_branches(board, blanks) if board.branches else blanks


def pickable_blanks(ruleset: Ruleset) -> Blanks:
    """The blanks without the walks that are too long for a maze, which are slow to work out."""
    board, blanks = map_of(ruleset.board), blanks_of(ruleset)
    if not board.branches:
        return blanks
    longest = paths_of(board, MANNERS, max(_NUMBERS)).longest
    twice = 2 * max(map(abs, ruleset.dice.faces)) * ruleset.dice.count
    too_long = {str(it) for it in _NUMBERS if it > longest} | {_TWICE * (twice > longest)}
    return blanks | {
        blank: {says: code for says, code in blanks[blank].items() if code not in too_long}
        for blank in ("steps", "more_steps")
    }


def plain_blanks(ruleset: Ruleset) -> Blanks:
    """The blanks as they would be if the board had no branches."""
    board, dice = map_of(ruleset.board), ruleset.dice
    tags = sorted(board.tags, key=lambda tag: tag != "star")
    steps = range(1, board.home)
    highest = max(dice.faces)
    rolls = {*dice.faces, *range(min(dice.faces) * dice.count, highest * dice.count + 1)}
    players = {"the player": "player"} | {
        _PLAYERS.get(name, plainly(word.meaning)): f"player.{name}"
        for name, word in words.ATTRIBUTES[words.PLAYER].items()
        if word.kind is words.PLAYER
    }
    pieces = _pieces(players)
    places = {"its yard": "yard", "its start": "1", "home": "home"}
    numbered = {f"step {step}": str(step) for step in steps}
    of_cards = _of_cards(ruleset)
    roll = "card" if "card" in of_cards else "roll"
    by_the_dice = {
        f"as many steps as the {roll}": "roll.total",
        f"twice as many steps as the {roll}": _TWICE,
    }
    if roll == "roll":
        underside = f"({highest + min(dice.faces)} - roll.die(1))"
        by_the_dice["as many steps as the die's underside"] = underside
    return of_cards | {
        "is": {"is": "", "is not": "not "},
        "compare": {"is": "==", "is not": "!=", "is less than": "<", "is more than": ">"},
        "quantity": {"exactly": "==", "at least": ">=", "at most": "<="},
        "parity": {"even": "0", "odd": "1"},
        "face": _numbers(sorted(rolls)[:100]),
        "times": _numbers([3, 2, *range(4, 11)]),
        "count": _numbers(range(max(ruleset.pieces, 10) + 1)),
        "number": _numbers(_NUMBERS),
        "step": _numbers(steps or [1]),
        "turns": _counted("turn", range(1, 6)),
        "steps": _counted("step", _NUMBERS) | by_the_dice,
        "more_steps": _counted("more step", _NUMBERS) | by_the_dice,
        "player": players | {"the captured piece's player": "victim.player"},
        "piece": pieces,
        "rival": {
            says: code
            for says, code in pieces.items()
            if code == _LEADING_RIVAL or code.startswith("player.next.")
        },
        "squares": {f"a {_spoken(tag)} square": f"is {tag}" for tag in tags}
        | {says: f"== {step}" for says, step in ({"its start": "1"} | numbered).items()},
        "place": places | _next_squares(tags, _NEXT_ON_ITS_ROUTE) | numbered,
        "target": _next_squares(tags, "next(TAG, move.target)")
        | {"its start": "1"}
        | places
        | numbered,
    }


def _of_cards(ruleset: Ruleset) -> Blanks:
    """A deck that only stands for the die's faces is still spoken of as a die."""
    deck, blanks = ruleset.deck, {}
    if deck and "cards" in origin_of(ruleset).resolved.document.section("deck").value:
        labels = Counter(card.label for card in deck.cards.values())
        blanks["card"] = {
            card.label if labels[card.label] == 1 else f"{card.label} ({name})": name
            for name, card in deck.cards.items()
        }
    if deck and deck.deal:
        blanks["held"] = _counted("card", [1, 0, *range(2, max(deck.deal) + 1)])
    return blanks


def _on_branches(board: BoardMap, plain: Blanks) -> Blanks:
    """A square off the route shares its step with others, so places are compared as squares."""
    homes = {route[-1] for route in board.routes.values()}
    ways_home = [board.distances_home(player) for player in board.players]
    cells = {
        f"square {cell}": str(cell)
        for cell in sorted(board.branch_squares)
        if cell not in homes and all(cell in found for found in ways_home)
    }
    steps = {
        says: re.sub(r"== (\d+)", r"== square(\1)", it) for says, it in plain["squares"].items()
    }
    return {
        "branch": {f"the branch {_spoken(name)}": name for name in board.branches},
        "squares": steps | {says: f"== {cell}" for says, cell in cells.items()},
        "place": plain["place"]
        | _next_squares(list(board.tags), "next(TAG, {piece}.step)")
        | cells,
        "target": plain["target"] | cells,
    }


def _pieces(players: Choices) -> Choices:
    named = {
        _PIECES.get(name, plainly(word.meaning)): name
        for name, word in words.WORDS.items()
        if word.kind is words.PIECE and not word.takes
    }
    owned = {
        f"{whose}'s {_OWNED.get(name, name)}": f"{player}.{name}"
        for whose, player in players.items()
        for name, word in words.ATTRIBUTES[words.PLAYER].items()
        if word.kind is words.PIECE
    }
    last = {_PIECES["last"]: named.pop(_PIECES["last"])}
    return named | owned | last | {"the leading rival piece": _LEADING_RIVAL}


def _next_squares(tags: list[str], code: str) -> Choices:
    return {f"the next {_spoken(tag)} square": code.replace("TAG", tag) for tag in tags}


def _numbers(numbers: Iterable[int]) -> Choices:
    return {str(number): str(number) for number in numbers}


def _counted(noun: str, numbers: Iterable[int]) -> Choices:
    return {f"{number} {noun}{'s' * (number != 1)}": str(number) for number in numbers}


def _spoken(tag: str) -> str:
    return tag.replace("_", " ")
