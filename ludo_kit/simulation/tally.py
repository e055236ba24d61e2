"""What games add up to. It is all whole numbers, so the order of adding changes nothing."""

import pickle
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import compress
from operator import mul
from typing import Any

STALEMATE, UNFINISHED, DRAWN = 0, -1, -2  # in place of the winners' bits
COLUMNS = ("rolls", "beginner", "winners", "captures", "lead_changes", "choices")


@dataclass
class Tally:
    """The sums of some games. A counter says how many games had each value, so it stays small."""

    # Of all games. An ending is the seat that began, the winners' bits, and the bots' rotation.
    endings: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    fired: Counter[int] = field(default_factory=Counter)  # by rule
    unfinished_rolls: int = 0
    first_unfinished: int | None = None  # the number of that game

    # Of finished games only: in a game that was cut, these would measure the limit.
    rolls: Counter[int] = field(default_factory=Counter)
    captures: Counter[int] = field(default_factory=Counter)
    lead_changes: Counter[int] = field(default_factory=Counter)
    choices: Counter[int] = field(default_factory=Counter)
    rolls_by_choices: int = 0  # the sum of their products, for the error of their ratio
    longest: tuple[int, int] = (-1, 0)  # its rolls, and minus its number: `max` takes the earlier

    # Each batch's games, and its columns: pickled, which takes about a dozen bytes for a game.
    batches: tuple[tuple[range, bytes], ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def of(
        cls, games: range, columns: Mapping[str, list[int]], fired: Sequence[int], rotations: int
    ) -> "Tally":
        """Adds up a batch, whose `COLUMNS` each have a row for each game."""
        winners, shifts = columns["winners"], [number % rotations for number in games]
        numbers: Sequence[int] = games
        finished, first_unfinished = columns, None
        if UNFINISHED in winners:
            ended = [bits != UNFINISHED for bits in winners]
            finished = {name: list(compress(columns[name], ended)) for name in COLUMNS}
            numbers, first_unfinished = list(compress(games, ended)), games[ended.index(False)]
        rolls = finished["rolls"]
        return cls(
            endings=Counter(zip(columns["beginner"], winners, shifts, strict=True)),
            fired=Counter(dict(enumerate(fired))),
            unfinished_rolls=sum(columns["rolls"]) - sum(rolls),
            first_unfinished=first_unfinished,
            rolls=Counter(rolls),
            captures=Counter(finished["captures"]),
            lead_changes=Counter(finished["lead_changes"]),
            choices=Counter(finished["choices"]),
            rolls_by_choices=sum(map(mul, rolls, finished["choices"])),
            longest=(max(rolls), -numbers[rolls.index(max(rolls))]) if rolls else cls.longest,
            batches=((games, pickle.dumps(columns)),),
        )

    @property
    def games(self) -> int:
        return self.endings.total()

    def rows(self) -> Iterator[tuple[int, ...]]:
        """For each game in order, its number and then its `COLUMNS`."""
        for games, packed in sorted(self.batches, key=lambda batch: batch[0].start):
            columns = pickle.loads(packed)
            yield from zip(games, *(columns[name] for name in COLUMNS), strict=True)

    def __add__(self, other: "Tally") -> "Tally":
        firsts = {self.first_unfinished, other.first_unfinished}
        picked: dict[str, Any] = {
            "longest": max(self.longest, other.longest),
            "first_unfinished": min((it for it in firsts if it is not None), default=None),
        }
        names = [column.name for column in fields(self) if column.name not in picked]
        sums = {name: getattr(self, name) + getattr(other, name) for name in names}
        return Tally(**sums | picked)
