"""Every die of a fight comes from a `DiceSource`.

A die is a hash of the fight, the roller, the purpose and how many such rolls came before. So there
is nothing to seed or to copy, and one more roll in a variant of a scenario shifts no other.
The arithmetic is on 32-bit words, so that it is the same compiled and interpreted.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from des.engine.plan.dice import Purpose

# Given the roller's index, the purpose, a count, the faces, and whether only their sum matters:
# the dice, or None to have the program roll them.
ByHand = Callable[[int, Purpose, int, int, bool], list[int] | None]

_WORD: Final = 0xFFFF_FFFF
_STRIDE: Final = 0x61C8_8647  # odd, and with no pattern in its multiples


def mix(word: i64) -> i64:
    """Scramble a 32-bit word, one to one.

    The constants are from Chris Wellons's Hash Prospector.
    """
    word = ((word ^ (word >> 16)) * 0x21F0_AAAD) & _WORD
    word = ((word ^ (word >> 15)) * 0x735A_2D97) & _WORD
    return word ^ (word >> 15)


@final
class DiceSource:
    """The dice of fight `number` of the batch with this seed. It never changes."""

    def __init__(self, seed: int, number: int, by_hand: ByHand | None = None) -> None:
        """Hash the seed and the fight's number, 32 bits at a time, into `_low` and `_high`."""
        self.seed = seed
        self.number = number
        self.by_hand: Final = by_hand
        self._low: i64 = _STRIDE
        self._high: i64 = 0
        self._hash_in(seed & _WORD)
        self._hash_in((seed >> 32) & _WORD)
        self._hash_in((seed >> 64) & _WORD)
        self._hash_in((number >> 32) & _WORD)
        self._hash_in(number & _WORD)

    def die(self, roller: i64, purpose: Purpose, roll: i64, place: i64, faces: i64) -> int:
        """Return one die, from 1 to `faces`.

        `roll` is how many rolls the roller has made for this purpose before, and `place` is the
        die's index within the roll.
        """
        # `_low` and `_high` are the two halves of a hash of the seed and the fight's number.
        stream = mix(mix(self._low ^ roller) ^ purpose.key)  # one for each roller and purpose
        place_hash = mix((stream + place * _STRIDE) & _WORD)
        roll_hash = mix((self._high + roll) & _WORD)
        word = mix(place_hash ^ roll_hash)
        return ((word * faces) >> 32) + 1  # scales the 32-bit word down to a face

    def share(self, key: i64) -> float:
        """Return a random number from 0 up to 1, which is fixed for this key in this fight."""
        word = mix(mix(self._low ^ key) ^ self._high)
        return float(word) / (_WORD + 1.0)

    def _hash_in(self, word: i64) -> None:
        """Mix one 32-bit word into both halves of the fight's hash, `_low` and `_high`."""
        low = mix(self._low ^ word)
        self._high = mix((self._high + low) & _WORD)
        self._low = mix(low ^ self._high ^ _STRIDE)
