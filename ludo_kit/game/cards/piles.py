"""A machine's piles of cards by name: reading them, and laying them out for a game's start."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, cast

from ludo_kit.core.features.deck import ANY_CARD, HANDS, PLAYED, SET_ASIDE, STOCK, Deck
from ludo_kit.documents.nodes import fold
from ludo_kit.errors import IllegalAction, UsageError, did_you_mean, listed, quoted
from ludo_kit.game.machines.named import NamedMachine
from ludo_kit.game.moves import Draw
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.ruleset.seating import find_player

Hands = dict[str, list[str]]


def stock_of(machine: NamedMachine) -> tuple[str, ...]:
    return machine.pile(STOCK)


def hand_of(machine: NamedMachine, player: str) -> tuple[str, ...]:
    """The player's cards, in the order of the deck's `cards`."""
    return machine.pile(HANDS + machine.names.index(player)) if machine.program.has_hands else ()


def top_card(machine: NamedMachine, stream: int) -> Draw:
    return Draw([machine.program.cards[cast(Deck, machine).top_card(stream, machine.rolls_made)]])


def draw_outcomes(machine: NamedMachine) -> list[tuple[Draw, float]]:
    stock = stock_of(machine)
    return [(Draw([card]), copies / len(stock)) for card, copies in Counter(stock).items()]


def checked_draw(machine: NamedMachine, given: Sequence[Any]) -> Draw:
    """Finds a card of the stock by its name, or by its count if only one kind left has it."""
    assert machine.ruleset.deck
    if len(given) != 1:
        raise IllegalAction(f"a draw is one card, not {len(given)}")
    cards, wanted = machine.ruleset.deck.cards.values(), given[0]
    if type(wanted) is int:
        names = [card.name for card in cards if card.count == wanted]
    else:
        names = [card.name for card in cards if card.name == fold(str(wanted))]
    left = [name for name in names if name in stock_of(machine)]
    if not names:
        advice = did_you_mean(str(wanted), machine.ruleset.deck.cards)
        raise IllegalAction(f"the deck has no card {quoted(wanted)}{advice}")
    if not left:
        raise IllegalAction(f"no {quoted(names[0])} is left in the stock")
    if len(left) > 1:
        raise IllegalAction(f"{wanted} could mean {listed(map(quoted, left), 'or')}")
    return Draw(left)


def checked_hands(ruleset: Ruleset, players: Collection[str], given: Any, key: str) -> Hands:
    if not (ruleset.deck and ruleset.deck.deal):
        raise UsageError(f"`{key}` needs a `deck` that has a `deal`")
    if not isinstance(given, Mapping):
        raise UsageError(f'`{key}` must be a dict such as {{"red": ["ace"]}}, not {quoted(given)}')
    hands = {find_player(ruleset, name): checked_pile(ruleset, it) for name, it in given.items()}
    if strangers := [player for player in hands if player not in players]:
        raise UsageError(f"`{key}` has {listed(strangers)}, but the players are {listed(players)}")
    return hands


def checked_pile(ruleset: Ruleset, given: Any) -> list[str]:
    """The names of the given cards, in the order of the deck's `cards`."""
    if not ruleset.deck:
        raise UsageError("this game has no `deck`")
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise UsageError(f'cards must be a list such as ["ace", "two"], not {quoted(given)}')
    tally = Counter(fold(str(name)) for name in given)
    for name in tally.keys() - ruleset.deck.cards:
        advice = did_you_mean(name, ruleset.deck.cards)
        raise UsageError(f"the deck has no card {quoted(name)}{advice}")
    return [name for name in ruleset.deck.cards for _ in range(tally[name])]


def check_copies(ruleset: Ruleset, piles: Iterable[Iterable[str]]) -> None:
    for name, given in Counter(card for pile in piles for card in pile).items():
        if ruleset.deck and given > (copies := ruleset.deck.cards[name].copies):
            raise UsageError(f"the deck has {copies} of {quoted(name)}, not {given}")


def lay_out(machine: NamedMachine, hands: Hands, stock: Mapping[str, int] | None) -> None:
    """Takes the hands from a whole stock. With a given `stock`, the rest are discards."""
    deck, number_of = cast(Deck, machine), machine.program.cards.index
    for player, cards in hands.items():
        for card in cards:
            deck.shift(number_of(card), STOCK, HANDS + machine.names.index(player), 1)
    if stock:  # an empty one would take the discards in at once
        discards = SET_ASIDE if machine.program.has_hands else PLAYED
        deck.shift_all(STOCK, discards)
        for card, copies in stock.items():
            deck.shift(number_of(card), discards, STOCK, copies)


def cards_left(machine: NamedMachine) -> int | None:
    """How many cards the stock holds, which anyone may know. None in a game with dice."""
    return cast(Deck, machine).tally(STOCK, ANY_CARD) if machine.program.deck else None
