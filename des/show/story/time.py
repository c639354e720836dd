"""This module tells the time in a ruleset's own words: seconds, a count of ticks, or rounds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from des.config.scenario import Scenario
from des.engine.state.fight import Event
from des.show.wording import figure, first_decimal_place
from des.wording import long_time, plural


class TimeWords:
    """This class puts the log's ticks, which are those of the clock, into the ruleset's words.

    The ruleset's `words.time` says how it tells the time: in "seconds", as a count of its own
    "ticks", in "rounds" that are divided into slots, or in rounds of "turns".
    """

    def __init__(self, scenario: Scenario) -> None:
        """Take the scenario's units of time, and work out how many decimals its seconds need."""
        self.rounds = scenario.plan.rounds
        self.clock = scenario.plan.clock
        self.words = scenario.built.ruleset.file.words
        # On a clock that divides the native tick, everything happens on native ticks.
        divides_native_tick = self.clock.native % self.clock.tick == 0
        self._places = _decimals_for(self.clock.native if divides_native_tick else self.clock.tick)

    @property
    def axis(self) -> str:
        """Return the unit that times are counted in, such as "seconds" or "segments"."""
        if self.counts_rounds:
            return "rounds"
        return f"{self.words.tick}s" if self.words.time == "ticks" else self.words.time

    @property
    def counts_rounds(self) -> bool:
        """Return whether time is told in rounds, with their slots or their turns."""
        return self.words.time in ("rounds", "turns")

    @property
    def scale(self) -> str:
        """Return how long the ruleset's unit of time is, as in "1 segment = 0.1 s"."""
        clock = self.clock
        if self.words.time == "turns":
            return f"1 round = {figure(clock.native * self.rounds.length)} s"
        text = f"1 {self.words.tick} = {figure(clock.native)} s"
        return (
            text if clock.tick == clock.native else f"{text}, on a clock of {figure(clock.tick)} s"
        )

    def mark(self, tick: int) -> str:
        """Return a tick's time as a bare number: of seconds, of native ticks, or of the round."""
        if self.words.time == "seconds":
            return f"{float(tick * self.clock.tick):.{self._places}f}"
        if self.counts_rounds:
            return str(self.round(tick))
        count = self._native(tick)
        if self.words.wraps_after:  # the ruleset's count starts again from 0 after that number
            count %= self.words.wraps_after + 1
        return figure(count)

    def time(self, tick: int) -> str:
        """Return a tick as words, such as "1.5 s", "segment 3" or "round 2, missiles"."""
        if self.words.time == "seconds":
            return f"{self.mark(tick)} s"
        if self.words.time == "ticks":
            return f"{self.words.tick} {self.mark(tick)}"
        round_, slot = self._place_in_round(tick)
        if self.words.time == "turns":
            return f"round {round_}"
        slots = self.rounds.slots
        return self.in_slot(round_, slots[slot] if slots else f"{self.words.tick} {slot + 1}")

    def round(self, tick: int) -> int:
        """Return the number of the round that a tick is in, counting from 1."""
        return self._place_in_round(tick)[0]

    def begins_round(self, tick: int) -> bool:
        """Return whether a tick is the first of its round."""
        return self._place_in_round(tick)[1] == 0

    def is_one_round(self, ticks: int) -> bool:
        """Return whether a length of time counts as one round: under a round and a half."""
        return self._native(ticks) < 1.5 * self.rounds.length

    def in_slot(self, round_: int, slot: str) -> str:
        """Return the words for a named slot of a round."""
        return f"round {round_}, {slot}"

    def of_each(self, events: Sequence[Event]) -> list[str]:
        """Return the time of each event in words, in the order of `events`.

        The tick alone may not tell: on a coarse clock, several slots of a round share one tick.
        So an event keeps the time of the one before it until the tick, slot or turn changes.
        """
        times = []
        tick = -1
        end_of_turn = -1  # what happens on this tick, such as a repeated save, is part of the turn
        time = ""
        for event in events:
            if event["event"] == "slot" and self.words.time == "rounds":
                time = self.in_slot(event["round"], event["slot"])
            elif event["event"] == "turn" and self.words.time == "turns":
                time = self.in_slot(event["round"], event["actor"])
                end_of_turn = event["tick"] + self.clock.span(1)
            elif event.get("reason") == "time_limit" and self.words.time == "turns":
                time = self.time(event["tick"] - 1)  # the next round has not begun
            elif event["tick"] not in (tick, end_of_turn):
                time = self.time(event["tick"])
            tick = event["tick"]
            times.append(time)
        return times

    def span(self, ticks: int, since: int = 0) -> str:
        """Return a length of time in words, as in "1.5 s", "2 rounds" or "8 hours".

        `since` is the tick on which it begins, which matters as each end may have to be rounded.
        """
        if self.words.time == "seconds":
            return long_time(ticks * self.clock.tick) or self.time(ticks)
        native = self._native(since + ticks) - self._native(since)
        if self.words.time == "turns":
            rounds = Fraction(max(1, round(native / self.rounds.length)))
            seconds = rounds * self.rounds.length * self.clock.native
            return long_time(seconds) or _amount(rounds, "round")
        if words := long_time(native * self.clock.native):
            return words
        if self.words.time == "rounds" and native and native % self.rounds.length == 0:
            return _amount(native / self.rounds.length, "round")
        return _amount(native, self.words.tick)

    def ahead(self, event: Event, field: str) -> str:
        """Return in words a length of time that starts at an event, such as a condition's.

        `field` names the field of the event that holds the length, in ticks.
        """
        return self.span(event[field], event["tick"])

    def lost(self, event: Event) -> str:
        """Return the time that an interrupt cost, as words."""
        return self.span(event["ticks_lost"], event["tick"] - event["ticks_lost"])

    def _native(self, tick: int) -> Fraction:
        """Convert a tick of the log to the ruleset's own ticks.

        Where a round has slots or turns, the fight is played on whole ticks of the ruleset.
        The log rounds those up to ticks of the clock, so they are rounded down again here.
        """
        native = tick * self.clock.tick / self.clock.native
        if self.rounds.slotted or self.rounds.has_turns:
            return Fraction(math.floor(native))
        return native

    def _place_in_round(self, tick: int) -> tuple[int, int]:
        """Return a tick's round, counted from 1, and its tick within that round, counted from 0."""
        elapsed = max(0, math.floor(self._native(tick)) - self.rounds.start)
        return elapsed // self.rounds.length + 1, elapsed % self.rounds.length


def _decimals_for(step: Fraction) -> int:
    """Return the fewest decimal places that write a step of seconds exactly: 2 for 0.25 s.

    Where none do, as for 1/3 s, return 3, or more if the step needs them to show two digits.
    """
    max_places = max(3, first_decimal_place(step) + 1)
    for places in range(max_places):
        if (step * 10**places) % 1 == 0:
            return places
    return max_places


def _amount(number: Fraction, unit: str) -> str:
    """Return a number with its unit, as in "3 rounds"."""
    return f"{figure(number)} {plural(unit, number)}"
