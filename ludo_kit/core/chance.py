"""Seeded chance. A stream is a place in the SplitMix64 sequence, and its draws are numbered.

No draw depends on an earlier one, so saving, undoing and copying a game need no generator state.
Only the low 64 bits of a product matter: compiled code wraps round, and CPython masks as it shifts.
"""

from dataclasses import dataclass
from hashlib import sha256
from typing import Final

GAMMA = 0x9E3779B97F4A7C15 - 2**64
FIRST_MIXER = 0xBF58476D1CE4E5B9 - 2**64
SECOND_MIXER = 0x94D049BB133111EB - 2**64


def key(seed: int, purpose: str) -> int:
    """What all the streams of one seed and purpose are derived from."""
    return int.from_bytes(sha256(f"{purpose} {seed}".encode()).digest()[:8], signed=True)


def stream(key: int, game: int) -> int:
    """The stream of one numbered game: any of the 2**64 places, as a signed integer."""
    bits = splitmix(key + game)
    high = ((bits >> 32 & 0xFFFFFFFF) ^ 0x80000000) - 0x80000000
    return high << 32 | bits & 0xFFFFFFFF


def splitmix(place: int) -> int:
    bits = place * GAMMA
    bits = (bits ^ bits >> 30 & 0x3FFFFFFFF) * FIRST_MIXER
    bits = (bits ^ bits >> 27 & 0x1FFFFFFFFF) * SECOND_MIXER
    return bits ^ bits >> 31 & 0x1FFFFFFFF


def draw(stream: int, index: int, sides: int) -> int:
    """The stream's draw of that index: a number from 0 to `sides - 1`."""
    return (splitmix(stream + index) >> 32 & 0xFFFFFFFF) * sides >> 32


@dataclass(frozen=True, slots=True)
class Die:
    faces: list[int]
    weights: list[int]
    total_weight: Final[int]
    is_fair: Final[bool]  # every weight is 1

    def throw_all(self, dice: list[int], stream: int, roll: int) -> None:
        """Sets the dice to what the stream holds for the roll of that number."""
        count, die = len(dice), 0
        while die < count:
            ticket = draw(stream, roll * count + die, self.total_weight)
            dice[die] = self.faces[ticket] if self.is_fair else self.weighted_face(ticket)
            die += 1

    def weighted_face(self, ticket: int) -> int:
        face = 0
        while ticket >= self.weights[face]:
            ticket -= self.weights[face]
            face += 1
        return self.faces[face]
