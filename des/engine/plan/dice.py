"""This module describes dice as a stat block prints them, and what a roll is for."""

from __future__ import annotations

from typing import Final, final
from zlib import crc32

from mypy_extensions import i64


@final
class Dice:
    """These are dice such as 2d6+3. A die with negative faces is subtracted."""

    def __init__(self, faces: list[int], bonus: int) -> None:
        self.faces: Final = faces  # one entry for each die, so 2d6 is [6, 6]
        self.bonus = bonus

    def mean(self) -> float:
        """Return the average roll."""
        # A die's mean is half of its lowest plus its highest face: 1 + 6, or -1 - 6 if subtracted.
        lowest_plus_highest = [faces + (1 if faces > 0 else -1) for faces in self.faces]
        return self.bonus + sum(lowest_plus_highest) / 2

    def __str__(self) -> str:
        """Return the dice as a stat block prints them, such as `2d6+3`."""
        text = ""
        for faces in dict.fromkeys(self.faces):  # each kind of die once, in order
            sign = "+" if faces > 0 else "-"
            text += f"{sign}{self.faces.count(faces)}d{abs(faces)}"
        if self.bonus or not text:
            text += f"{self.bonus:+}"
        return text.removeprefix("+")


@final
class Purpose:
    """Why dice are rolled. Each combatant has a stream of dice for each purpose.

    `slot` is where a combatant counts such rolls. The dice follow from the name alone, so they are
    the same in every variant of a scenario.
    """

    def __init__(self, name: str, slot: i64) -> None:
        self.name: Final = name
        self.slot: i64 = slot
        self.key: i64 = crc32(name.encode())


TIE_BREAK: Final = Purpose("lots", slot=0)
CHOICE: Final = Purpose("a choice", slot=1)
HIT_POINTS: Final = Purpose("hit points", slot=2)
OPENING: Final = Purpose("the opening delay", slot=3)
TIES: Final = Purpose("who goes first", slot=4)
LENGTH: Final = Purpose("the length of a phase", slot=5)
BREAK: Final = Purpose("a check against interruption", slot=6)
RULE: Final = Purpose("a rule", slot=7)
# A ruleset's own purposes come after these.
PURPOSES: Final = (TIE_BREAK, CHOICE, HIT_POINTS, OPENING, TIES, LENGTH, BREAK, RULE)
