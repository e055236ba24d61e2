"""`roll_for`: a roll may move a partner's pieces."""

from ludo_kit.core.machine import Machine


class Partners(Machine):
    """With `_waits_until_done`, only once the player's own pieces have all finished."""

    __slots__ = ()

    def _evaluate_count(self, count: int) -> None:
        roller = self.roller
        if not self.is_done(roller):
            self._evaluate_pieces(count)
            if self._waits_until_done:
                return
        for partner in range(len(self.teams)):
            if partner != roller and self.teams[partner] == self.teams[roller]:
                self._stand_for(partner)
                self._evaluate_pieces(count)
        self._stand_for(roller)

    def _moves_for_partners(self, player: int) -> bool:
        for partner in range(len(self.teams)):
            if self.teams[partner] == self.teams[player] and not self.is_done(partner):
                return True
        return False

    def _count_in_play(self, player: int, low: int, high: int) -> int:
        """A player who goes on for its partners counts their pieces."""
        if not self._waits_until_done or not self.is_done(player):
            return self.count_pieces(player, low, high)
        found = 0
        for partner in range(len(self.teams)):
            if self.teams[partner] == self.teams[player]:
                found += self.count_pieces(partner, low, high)
        return found
