"""Events about cards, as facts. An event has only the cards that its reader may see."""

from ludo_kit.game.events import Event
from ludo_kit.ruleset.model import Card, Deck
from ludo_kit.ruleset.sections.deck import DISCARD
from ludo_kit.wording import Fact


def card_fact(event: Event, deck: Deck, is_stuck: bool) -> Fact | None:
    """What the event's player does with cards, or None. `is_stuck` says that a `pass` follows."""
    card, cards = getattr(event, "card", None), getattr(event, "cards", None)
    seen = ".seen" if card or cards else ""
    match event.kind:
        case "opening":
            return Fact("card.opening", card=card_counting(event.total, deck).name)
        case "roll":
            return Fact("card.played" if deck.deal else "card.drawn", card=card)
        case "deal" | "fold":
            kind: str = "stuck" if is_stuck else event.kind
            return Fact(kind + seen, count=event.count, cards=cards)
        case "give":
            return Fact(f"give{seen}", receiver=event.receiver, card=card)
        case "choice" if event.seen_by:
            kind = "discard" if event.way == DISCARD else "pick"
            return Fact(kind + seen, card=card, label=event.label)
    return None


def card_counting(count: int, deck: Deck) -> Card:
    """The first card with that count. An opening keeps only counts, so this stands for its card."""
    return next(card for card in deck.cards.values() if card.count == count)


def sign_of(card: Card) -> str:
    """The text in the card's corner."""
    return card.icon or str(card.count).replace("-", "\N{MINUS SIGN}")
