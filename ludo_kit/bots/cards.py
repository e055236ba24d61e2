"""What the bots need of a machine that has a deck. This compiles natively."""

from typing import Any

from ludo_kit.core.candidate import WITH_CARD, Candidate, form
from ludo_kit.core.features.deck import ANY_CARD, HANDS, STOCK
from ludo_kit.core.machine import Machine


def chance_of(deck: Any, card: int) -> float:
    """The chance that the next card to be turned up is of that kind."""
    share: float = deck.tally(STOCK, card) / deck.tally(STOCK, ANY_CARD)
    return share


def turn_up(deck: Any, card: int) -> None:
    deck.turn_up(card)


def held(deck: Any, player: int, card: int) -> int:
    copies: int = deck.tally(HANDS + player, card)
    return copies


def is_turns_card(machine: Machine, move: Candidate) -> bool:
    """Whether a move plays or discards the card of a turn, unlike a choice that a rule offers."""
    return form(move) == WITH_CARD and not machine.question and not machine.counts_waiting()
