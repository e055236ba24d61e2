"""Several counts: one for each die, those that rules add or spend, and banked rolls. Streaks."""

from ludo_kit.core.machine import Machine
from ludo_kit.core.table import PLAYED


class SeveralCounts(Machine):
    __slots__ = ()

    def _take_counts(self) -> None:
        self._banked, self._rule = self._rolled, self._banked_by  # to blame, if too many wait
        self._banked_by = self._most_by = self._highest_by = self._all_by = 0
        self._total_waits = not self._plays_each_die
        if self._plays_each_die:
            for face in self.dice:
                self._add_count(face)
        else:
            self._add_count(self.total)
        if len(self._streaks):
            at = 2 * self.roller
            self._streaks[at + 1] = 1 + self._streaks[at + 1] * (self._streaks[at] == self.total)
            self._streaks[at] = self.total

    def _split_total(self) -> None:
        self._rolled -= 1
        self._close_gap(self._banked)
        for face in self.dice:
            self._add_count(face)
        self._total_waits = False

    def _spend(self, count: int) -> None:
        for index in range(self._rolled):
            if self._counts[index] == count:
                self._total_waits = self._total_waits and index != self._banked
                self._banked -= index < self._banked
                self._rolled -= 1
                self._close_gap(index)
                self._roll = PLAYED
                self._dropped += 1
                return

    def _evaluate_each_count(self) -> None:
        for index in range(self._rolled):
            count = self._counts[index]
            if count and self._first_index_of(count) == index:
                self._evaluate_count(count)

    def _remove_count(self, count: int) -> None:
        self._close_gap(self._first_index_of(count))

    def _close_gap(self, gap: int) -> None:
        """`_rolled` is one less already."""
        for index in range(gap, self._rolled):
            self._counts[index] = self._counts[index + 1]

    def _first_index_of(self, count: int) -> int:
        index = 0
        while self._counts[index] != count:
            index += 1
        return index
