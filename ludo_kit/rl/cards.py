"""What an observation holds of the cards. This compiles natively."""

from dataclasses import dataclass

from ludo_kit.core.features.deck import ANY_CARD, HANDS, PLAYED, STOCK, Deck


@dataclass(frozen=True, slots=True)
class SeenCards:
    """Reads the open piles and the observer's hand, and only the sizes of the other hands."""

    kinds: int
    copies: list[int]  # by kind, from 1
    seats: int  # that have a hand: all or none

    @property
    def size(self) -> int:
        return 2 + self.kinds + (self.kinds + self.seats if self.seats else 0)

    def observe(self, machine: Deck, own: int, seen: list[int], at: int) -> None:
        """Fills `seen` from that index on."""
        seen[at], seen[at + 1] = machine.card, machine.tally(STOCK, ANY_CARD)
        for card in range(1, self.kinds + 1):
            known = machine.tally(PLAYED, card)
            if self.seats:
                held = seen[at + 1 + self.kinds + card] = machine.tally(HANDS + own, card)
                known += held + machine.tally(HANDS + self.seats + own, card)
            seen[at + 1 + card] = self.copies[card] - known
        for offset in range(self.seats):
            seen[at + 2 + 2 * self.kinds + offset] = machine.cards((own + offset) % self.seats)
