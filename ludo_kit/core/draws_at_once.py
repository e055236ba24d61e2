"""A run of a stream's draws, for a fifth of what each costs alone. This is for CPython only.

It is `chance.draw` on one long integer, in which each draw has a lane of 128 bits: room for the
product of two 64-bit numbers.
"""

from struct import Struct

from ludo_kit.core.chance import FIRST_MIXER, GAMMA, SECOND_MIXER

AT_ONCE = 32

_ONES = sum(1 << 128 * lane for lane in range(AT_ONCE))
_LANE_NUMBERS = sum(lane << 128 * lane for lane in range(AT_ONCE))
_LOW_64, _LOW_32 = _ONES * (2**64 - 1), _ONES * (2**32 - 1)
_GAMMA, _FIRST_MIXER, _SECOND_MIXER = (n % 2**64 for n in (GAMMA, FIRST_MIXER, SECOND_MIXER))
_SECOND_WORDS = Struct("<" + "4xI8x" * AT_ONCE)


def draws(stream: int, first: int, sides: int) -> tuple[int, ...]:
    bits = ((stream + first) % 2**64 * _ONES + _LANE_NUMBERS & _LOW_64) * _GAMMA & _LOW_64
    bits = ((bits ^ bits >> 30) & _LOW_64) * _FIRST_MIXER & _LOW_64
    bits = ((bits ^ bits >> 27) & _LOW_64) * _SECOND_MIXER & _LOW_64
    bits = ((bits ^ bits >> 31) >> 32 & _LOW_32) * sides
    return _SECOND_WORDS.unpack(bits.to_bytes(_SECOND_WORDS.size, "little"))
