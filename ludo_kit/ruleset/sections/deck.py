"""Reads a rule file's `deck`."""

from types import MappingProxyType

from ludo_kit import limits
from ludo_kit.core.features.deck import Cards
from ludo_kit.documents.nodes import Faults, Node, fold
from ludo_kit.dsl.parser import KEYWORDS
from ludo_kit.errors import quoted
from ludo_kit.ruleset.model import Card, Deck, Dice, face_weights, label_for

NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()
PLAY, DISCARD = "card", "discard"  # the ways that a game with hands adds


def read_deck(document: Node, dice: Dice, faults: Faults) -> Deck | None:
    if "deck" not in document.value:
        return None
    section = document.value["deck"]
    copies = section.get("copies", 1)
    if "cards" in section.value:
        if "dice" in document.value:
            faults.add(section.name_place(), "`cards` take the place of `dice`; leave one out")
        entries = section.section("cards").value
        cards = [_card(name, entry, copies, faults) for name, entry in entries.items()]
    else:
        if dice.count > 1:
            problem = f"a deck can stand for one die, and this game has {dice.count}"
            faults.add(section.name_place(), f"{problem}; leave it out, or list its `cards`")
        cards = _faces_as_cards(dice, copies)
    total = sum(card.copies for card in cards)
    if len(cards) > limits.CARD_KINDS or total > limits.CARDS:
        most = f"{limits.CARDS:,} cards of {limits.CARD_KINDS} kinds"
        raise faults.fatal(section.name_place(), f"the deck is over the limit of {most}")
    deal = tuple(section.get("deal", ()))
    if "stuck" in section.value and not deal and not section.damaged:
        faults.add(section.value["stuck"], "only a player with a hand can be stuck; add `deal`")
    by_name = MappingProxyType({card.name: card for card in cards})
    return Deck(by_name, deal, section.get("stuck", "fold")) if cards else None


def _card(written: str, entry: Node, copies: int, faults: Faults) -> Card:
    name = fold(written)
    if name in (*KEYWORDS, PLAY):
        faults.add(entry.name_place(), f"{quoted(name)} means something already; pick another name")
    given = entry.plain() if isinstance(entry.value, dict) else {"count": entry.value}
    texts = (" ".join(given.get(key, "").split()) for key in ("says", "icon", "colour"))
    label = given.get("label") or label_for(written)
    return Card(name, given.get("count", 0), given.get("copies", copies), label, *texts)


def _faces_as_cards(dice: Dice, copies: int) -> list[Card]:
    return [
        Card(_name_of(face, dice), face, weight * copies, label_for(dice.name_of(face)))
        for face, weight in face_weights(dice).items()
    ]


def _name_of(face: int, dice: Dice) -> str:
    if dice.names:
        return fold(dice.name_of(face))
    size = NUMBER_WORDS[abs(face)] if abs(face) < len(NUMBER_WORDS) else f"face_{abs(face)}"
    return f"back_{size}" if face < 0 else size


def check_deal(document: Node, deck: Deck, players: int, faults: Faults) -> None:
    total = sum(card.copies for card in deck.cards.values())
    if (needed := max(deck.deal, default=0) * players) > total:
        message = f"to deal {players} players takes {needed} cards, and the deck has {total}"
        faults.add(document.section("deck").value["deal"], message)


def as_dice(deck: Deck) -> Dice:
    """The deck as one die, which decides the opening and bounds the counts."""
    cards = deck.cards.values()
    return Dice(tuple(it.count for it in cards), tuple(it.copies for it in cards), 1)


def with_card_ways(ways: dict[str, str], rules: Node, faults: Faults) -> dict[str, str]:
    """Adds the ways that play and discard a card. The machine expects them to come last."""
    for name in ways.keys() & {PLAY, DISCARD}:
        message = f"a game with hands has a move {quoted(name)} of its own; rename that way"
        faults.add(rules.name_place(), message)
    return ways | {PLAY: "Play", DISCARD: "Discard"}


def for_the_core(deck: Deck) -> Cards:
    die = as_dice(deck)
    counts, copies = [0, *die.faces], [sum(die.weights), *die.weights]
    return Cards(len(deck.cards), counts, copies, list(deck.deal), deck.stuck == "fold")
