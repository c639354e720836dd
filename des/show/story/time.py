"""Telling the time in a ruleset's own words: seconds, a count of ticks, or rounds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from des.config.scenario import Scenario
from des.engine.state.fight import Event
from des.show.wording import figure
from des.wording import plural


class TimeWords:
    """Puts ticks of the scenario's clock, as the log has them, into the ruleset's words."""

    def __init__(self, scenario: Scenario) -> None:
        self.rounds, self.clock = scenario.plan.rounds, scenario.plan.clock
        self.words = scenario.built.ruleset.file.words
        # On a clock that divides the native tick, everything happens on native ticks.
        grain = self.clock.tick if self.clock.native % self.clock.tick else self.clock.native
        enough = max(3, 1 - math.floor(math.log10(grain)))
        self._places = next((n for n in range(enough) if grain * 10**n % 1 == 0), enough)

    @property
    def axis(self) -> str:
        """Return what `mark` counts."""
        return f"{self.words.tick}s" if self.words.time == "ticks" else self.words.time

    @property
    def scale(self) -> str:
        """Return how long a tick is, in the ruleset's word for one."""
        clock = self.clock
        said = f"1 {self.words.tick} = {figure(clock.native)} s"
        return (
            said if clock.tick == clock.native else f"{said}, on a clock of {figure(clock.tick)} s"
        )

    def mark(self, tick: int) -> str:
        """Return the bare number: of seconds, of the count, or of the round."""
        if self.words.time == "seconds":
            return f"{float(tick * self.clock.tick):.{self._places}f}"
        if self.words.time == "rounds":
            return str(self.round(tick))
        count, top = self._native(tick), self.words.wraps_after
        return figure(count % (top + 1) if top else count)

    def time(self, tick: int) -> str:
        """Return a tick as words, such as "1.5 s", "segment 3" or "round 2, missiles"."""
        if self.words.time == "seconds":
            return f"{self.mark(tick)} s"
        if self.words.time == "ticks":
            return f"{self.words.tick} {self.mark(tick)}"
        round_, slot = self._place_in_round(tick)
        slots = self.rounds.slots
        return self.in_slot(round_, slots[slot] if slots else f"{self.words.tick} {slot + 1}")

    def round(self, tick: int) -> int:
        """Return the number of the round that a tick is in, counting from 1."""
        return self._place_in_round(tick)[0]

    def in_slot(self, round_: int, slot: str) -> str:
        """Return the words for a named slot of a round."""
        return f"round {round_}, {slot}"

    def of_each(self, events: Sequence[Event]) -> list[str]:
        """Return the time of each event. On a coarse clock, several slots share a tick."""
        times, tick, time = [], -1, ""
        for event in events:
            if event["event"] == "slot" and self.words.time == "rounds":
                time = self.in_slot(event["round"], event["slot"])
            elif event["tick"] != tick:
                time = self.time(event["tick"])
            tick = event["tick"]
            times.append(time)
        return times

    def span(self, ticks: int, since: int = 0) -> str:
        """Return a length of time, which begins on the tick `since`."""
        if self.words.time == "seconds":
            return self.time(ticks)
        native = self._native(since + ticks) - self._native(since)
        if self.words.time == "rounds" and native and native % self.rounds.length == 0:
            return _amount(native / self.rounds.length, "round")
        return _amount(native, self.words.tick)

    def ahead(self, event: Event, field: str) -> str:
        """Return a length that the event gives, which runs on from it."""
        return self.span(event[field], event["tick"])

    def lost(self, event: Event) -> str:
        """Return the time that an interrupt cost, as words."""
        return self.span(event["ticks_lost"], event["tick"] - event["ticks_lost"])

    def _native(self, tick: int) -> Fraction:
        """Convert a tick of the log to the ruleset's own ticks.

        With slots the fight is played on whole ticks of the ruleset, which the log rounds up.
        """
        native = tick * self.clock.tick / self.clock.native
        return Fraction(math.floor(native)) if self.rounds.slotted else native

    def _place_in_round(self, tick: int) -> tuple[int, int]:
        """Return a tick's round, counted from 1, and its tick within that round, counted from 0."""
        gone = max(0, math.floor(self._native(tick)) - self.rounds.start)
        return gone // self.rounds.length + 1, gone % self.rounds.length


def _amount(number: Fraction, unit: str) -> str:
    """Return a number with its unit, as in "3 rounds"."""
    return f"{figure(number)} {plural(unit, number)}"
