"""Dice that are not left to chance: every way that they can fall, or an even spread of the ways."""

from __future__ import annotations

from functools import cache
from typing import Final, final

_NEGLIGIBLE: Final = 1e-12  # an exploding die is followed until its run is this unlikely
# Multiples of these fall evenly between whole numbers, and in no step with one another.
_STRIDES: Final = [prime**0.5 for prime in (5, 2, 3, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47)]


class DiceEnumerator:
    """Play a rule once for each time that `advance` gives True. `chance` is that play's weight."""

    def __init__(self) -> None:
        self.chance = 1.0
        self.plays = 0
        self.rolled = 0  # in this play

    def advance(self) -> bool:
        """Move on to the next way that the dice fall, and return False if there is none left."""
        return False

    def die(self, faces: int) -> int:
        """Return what the next die shows in this play."""
        return 1

    def total(self, count: int, faces: int) -> int:
        """Return what the next handful of dice adds up to in this play."""
        total = 0
        for _ in range(count):
            total += self.die(faces)
        return total


@final
class ExhaustiveDice(DiceEnumerator):
    """Counts through them like an odometer, and gives up past so many plays."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self.most = most
        self.is_whole = False
        self._picks: Final[list[int]] = []
        self._choices: Final[list[int]] = []

    def advance(self) -> bool:
        """Step to the next combination of totals, and return False once all, or too many,
        are done.
        """
        picks = self._picks
        while picks and picks[-1] + 1 == self._choices[-1]:
            picks.pop()
            self._choices.pop()
        if picks:
            picks[-1] += 1
        self.is_whole = self.plays > 0 and not picks
        self.plays, self.rolled, self.chance = self.plays + 1, 0, 1.0
        return not self.is_whole and self.plays <= self.most

    def die(self, faces: int) -> int:
        """Return what the next die shows in this combination."""
        return self.total(1, faces)

    def total(self, count: int, faces: int) -> int:
        """Return the next handful's total in this combination, and weigh the play by its chance."""
        if self.chance < _NEGLIGIBLE:
            return count
        if self.rolled == len(self._picks):
            self._picks.append(0)
            self._choices.append(count * (faces - 1) + 1)
        pick = self._picks[self.rolled]
        self.rolled += 1
        self.chance *= _chances_of_totals(count, faces)[pick]
        return count + pick


@final
class EvenlySpreadDice(DiceEnumerator):
    """The first die of a play runs through its faces in turn, and the rest fill in between."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self.most = most
        self.chance = 1 / most

    def advance(self) -> bool:
        """Begin the next play, and return False once there have been enough."""
        self.plays, self.rolled = self.plays + 1, 0
        return self.plays <= self.most

    def die(self, faces: int) -> int:
        """Return a face for the next die, chosen so that the faces come up evenly over all the
        plays.
        """
        lap, at = divmod(self.rolled, len(_STRIDES))
        stride = _STRIDES[at] * (lap + 1) if self.rolled else self.chance
        self.rolled += 1
        place = (self.plays - 0.5) * stride
        return int((place - int(place)) * faces) + 1


@cache
def _chances_of_totals(count: int, faces: int) -> list[float]:
    """Return from the lowest total up."""
    chances = [1.0]
    for _ in range(count):
        chances = [
            sum(chances[max(0, total - faces + 1) : total + 1]) / faces
            for total in range(len(chances) + faces - 1)
        ]
    return chances
