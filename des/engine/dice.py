"""Dice, and the seeded cups that they are rolled from."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import final


@final
class Cup:
    """A stream of rolls. Seeding is slow, so it waits for the first roll."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._stream: Random | None = None
        self._draw: Callable[[], float] | None = None

    def roll(self, faces: int) -> int:
        draw = self._draw
        if draw is None:
            draw = self._use(Random(self.seed))
        # random() is the only draw that Python keeps the same from version to version.
        return int(draw() * faces) + 1

    def clone(self) -> Cup:
        twin = Cup(self.seed)
        if self._stream is not None:
            stream = Random(0)
            stream.setstate(self._stream.getstate())
            twin._use(stream)
        return twin

    def _use(self, stream: Random) -> Callable[[], float]:
        self._stream = stream
        self._draw = draw = stream.random
        return draw


@final
class Dice:
    """A handful such as 2d6+3. A die with negative faces is subtracted."""

    def __init__(self, faces: list[int], bonus: int) -> None:
        self.faces = faces
        self.bonus = bonus

    def roll(self, cup: Cup) -> int:
        total = self.bonus
        for faces in self.faces:
            total += cup.roll(faces) if faces > 0 else -cup.roll(-faces)
        return total

    def mean(self) -> float:
        return self.bonus + sum([(f + (1 if f > 0 else -1)) / 2 for f in self.faces])

    def __str__(self) -> str:
        groups = [
            f"{'+' if faces > 0 else '-'}{self.faces.count(faces)}d{abs(faces)}"
            for faces in dict.fromkeys(self.faces)
        ]
        bonus = f"{self.bonus:+}" if self.bonus or not groups else ""
        return ("".join(groups) + bonus).removeprefix("+")
