"""The clock turns a ruleset's native ticks into the scenario's ticks, in whole numbers."""

from __future__ import annotations

from fractions import Fraction
from typing import Final, final

NEVER: Final = 1 << 56  # a tick later than any in a fight
LONG_AGO: Final = -NEVER  # a tick earlier than any, for what has not happened yet


def ceil_div(top: int, bottom: int) -> int:
    """Divide whole numbers, rounding up."""
    return top if bottom == 1 else (top + bottom - 1) // bottom


@final
class Clock:
    """The scenario's clock, on which `native` and `tick` are lengths in seconds.

    Where actions wait for their slot or their turn in a round (`is_divided`), the fight runs on
    native ticks, and the scenario's tick changes only the times that are shown.
    """

    def __init__(self, native: Fraction, tick: Fraction, is_divided: bool) -> None:
        """Work out the ratios between ticks, each kept as a whole-number top and bottom."""
        self.native: Final = native
        self.tick: Final = tick
        played = Fraction(1) if is_divided else native / tick  # ticks played in a native tick
        shown = native / tick / played  # ticks shown for a tick of the fight
        self.played_seconds: float = float(native / played)  # in a tick of the fight
        self._is_native = played == 1
        self._played_top: int = played.numerator
        self._played_bottom: int = played.denominator
        self._shown_top: int = shown.numerator
        self._shown_bottom: int = shown.denominator
        self._tick_top: int = tick.numerator
        self._tick_bottom: int = tick.denominator

    def span(self, native_ticks: int) -> int:
        """Convert native ticks to ticks of the fight, rounding up."""
        if self._is_native:
            return native_ticks
        return ceil_div(native_ticks * self._played_top, self._played_bottom)

    def in_native(self, ticks: int) -> int:
        """Convert ticks of the fight to native ticks, rounding down."""
        return ticks if self._is_native else ticks * self._played_bottom // self._played_top

    def shown(self, tick: int) -> int:
        """Convert a tick of the fight to the tick that logs show, rounding up.

        The two differ only where rounds are divided into slots or turns.
        """
        return ceil_div(tick * self._shown_top, self._shown_bottom)

    def seconds(self, tick: int) -> float:
        """Return a tick of the fight in seconds."""
        return self.shown(tick) * self._tick_top / self._tick_bottom


@final
class Rounds:
    """Rounds of `length` native ticks from `start`, perhaps divided into slots or turns."""

    def __init__(self, clock: Clock, start: int, length: int, slots: list[str]) -> None:
        self._clock: Final = clock
        self.start = start
        self.length = length
        self.slots: Final = slots
        self.slotted = bool(slots)
        self.has_turns = False  # each combatant acts once a round, on a tick of its own
        self.rerolls_turns = False  # the order of turns is rolled anew for each round

    def is_divided(self) -> bool:
        """Return whether actions wait for a slot or a turn, and cannot begin at any time."""
        return self.slotted or self.has_turns

    def round_of(self, tick: int) -> int:
        """Return the round that a tick is in, counted from 0."""
        return (self._clock.in_native(tick) - self.start) // self.length

    def slot_of(self, tick: int) -> int:
        """Return where a tick comes in its round, counted from 0."""
        return (tick - self.start) % self.length

    def until_next(self, tick: int) -> int:
        """Return the ticks until the next round begins."""
        return self.length - self.slot_of(tick)

    def until_slot(self, tick: int, slots: int) -> int:
        """Return the ticks until the next of these slots of the round, or 0 if none is given.

        A slot is one tick of a round. `slots` has a bit for each: 0b101 is the first and third.
        """
        wait = 0
        while slots:
            is_wanted_slot = (slots >> self.slot_of(tick + wait)) & 1
            if is_wanted_slot:
                break
            wait += 1
        return wait
