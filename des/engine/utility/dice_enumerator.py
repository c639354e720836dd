"""These dice are not random: they go through every way to fall, or an even spread of the ways."""

from __future__ import annotations

from functools import cache
from typing import Final, final

_NEGLIGIBLE: Final = 1e-12  # an exploding die is followed until its run is this unlikely
# The fractional parts of these irrationals' multiples spread evenly, and independently.
_STRIDES: Final = [prime**0.5 for prime in (5, 2, 3, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47)]


class DiceEnumerator:
    """A source of dice for playing a rule over and over, for as long as `advance` returns True."""

    def __init__(self) -> None:
        self.chance = 1.0  # the weight of the current play
        self.plays = 0  # begun so far
        self.rolled = 0  # the rolls made in the current play

    def advance(self) -> bool:
        """Move on to the next way that the dice fall, and return False if there is none left."""
        return False

    def end_play(self) -> None:
        """Take note that the current play has rolled all its dice."""

    def die(self, faces: int) -> int:
        """Return what the next die shows in this play."""
        return 1

    def total(self, count: int, faces: int) -> int:
        """Return what the next roll of dice adds up to in this play."""
        total = 0
        for _ in range(count):
            total += self.die(faces)
        return total


@final
class ExhaustiveDice(DiceEnumerator):
    """These dice count through every combination like an odometer, for up to `max_plays` plays."""

    def __init__(self, max_plays: int) -> None:
        super().__init__()
        self.max_plays = max_plays
        self.is_complete = False  # every combination has been played
        self._picks: Final[list[int]] = []  # for each roll of a play, which total it shows, from 0
        self._pick_counts: Final[list[int]] = []  # for each roll, how many totals it can show

    def advance(self) -> bool:
        """Step to the next combination, and return False once all, or too many, are done."""
        picks = self._picks
        # Drop the last rolls that are at their highest total, and turn the one before them.
        while picks and picks[-1] + 1 == self._pick_counts[-1]:
            picks.pop()
            self._pick_counts.pop()
        if picks:
            picks[-1] += 1
        self.is_complete = self.plays > 0 and not picks
        self.plays = self.plays + 1
        self.rolled = 0
        self.chance = 1.0
        return not self.is_complete and self.plays <= self.max_plays

    def die(self, faces: int) -> int:
        """Return what the next die shows in this combination."""
        return self.total(count=1, faces=faces)

    def total(self, count: int, faces: int) -> int:
        """Return the next roll's total in this combination, and weigh the play by its chance."""
        if self.chance < _NEGLIGIBLE:
            return count  # all ones, which ends the run of an exploding die
        if self.rolled == len(self._picks):  # a new roll starts at its lowest total
            self._picks.append(0)
            self._pick_counts.append(count * (faces - 1) + 1)
        pick = self._picks[self.rolled]
        self.rolled += 1
        self.chance *= _chances_of_totals(count, faces)[pick]
        return count + pick


@final
class EvenlySpreadDice(DiceEnumerator):
    """The first die of a play runs through its faces in turn, and the rest fill in between."""

    def __init__(self, max_plays: int) -> None:
        super().__init__()
        self.max_plays = max_plays
        self.chance = 1 / max_plays

    def advance(self) -> bool:
        """Begin the next play, and return False once there have been enough."""
        self.plays = self.plays + 1
        self.rolled = 0
        return self.plays <= self.max_plays

    def end_play(self) -> None:
        """If the first play has rolled no dice, let it stand for all, as all would be the same."""
        if self.plays == 1 and self.rolled == 0:
            self.max_plays = 1
            self.chance = 1.0

    def die(self, faces: int) -> int:
        """Return a face for the next die, such that faces come up evenly over all the plays."""
        # From play to play, each die moves through the range 0 to 1 by a stride of its own.
        # The first die crosses it just once. If the strides run out, their multiples are used.
        lap, index = divmod(self.rolled, len(_STRIDES))
        is_first_die = self.rolled == 0
        stride = self.chance if is_first_die else _STRIDES[index] * (lap + 1)
        self.rolled += 1
        position = (self.plays - 0.5) * stride
        fraction = position - int(position)
        return int(fraction * faces) + 1


@cache
def _chances_of_totals(count: int, faces: int) -> list[float]:
    """Return the chance of each total of `count` dice with so many faces, the lowest first."""
    chances = [1.0]
    for _ in range(count):
        # With one more die, a total can come from any of the `faces` totals leading up to it.
        chances = [
            sum(chances[max(0, total - faces + 1) : total + 1]) / faces
            for total in range(len(chances) + faces - 1)
        ]
    return chances
