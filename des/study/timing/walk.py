"""This module walks a schedule's phases to find their lengths, over every way the dice can fall."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from des.engine.plan.clock import Clock
from des.engine.plan.lineup import Plan
from des.engine.plan.tables import Ends, Phase, Schedule
from des.engine.state.lane import Action
from des.study.timing.odds import Odds, Unknowable, check_size, is_endless, outcomes

_NEARLY_ALWAYS = Fraction(99, 100)


class _Case(NamedTuple):
    """How far an action has got, for one way that its dice may have fallen."""

    native_at_gate: int  # the time at its last gate, or at its start, in native ticks
    played_at_gate: int  # the same time, in the ticks that the fight is played in
    work: int  # the native ticks of the phases since then, not yet scaled or rounded


@dataclass(frozen=True)
class Spread:
    """The least, the mean and the most of something that dice may decide."""

    low: float
    mean: float
    high: float
    endless: bool = False  # dice explode, so `high` is only what 99 rolls in 100 keep within

    @classmethod
    def of(cls, odds: Odds, endless: bool, unit: Fraction = Fraction(1)) -> Spread:
        """Summarize a distribution as its minimum, mean and maximum, each multiplied by `unit`."""
        mean = sum((value * chance for value, chance in odds.items()), Fraction(0))
        values = sorted(odds)
        cumulative = zip(values, accumulate(odds[value] for value in values), strict=True)
        coverage = _NEARLY_ALWAYS if endless else 1
        maximum = next(value for value, chance in cumulative if chance >= coverage)
        exact = (unit * number for number in (values[0], mean, maximum))
        low, middle, high = (int(n) if n.denominator == 1 else float(n) for n in exact)
        return cls(low, middle, high, endless)

    def __add__(self, other: Spread) -> Spread:
        return Spread(
            low=round(self.low + other.low, 9),
            mean=round(self.mean + other.mean, 9),
            high=round(self.high + other.high, 9),
            endless=self.endless or other.endless,
        )


@dataclass(frozen=True)
class Length:
    """A length of time that dice may decide, in each of three units."""

    ticks: Spread  # native
    clock_ticks: Spread
    seconds: Spread

    def __add__(self, other: Length) -> Length:
        clock_ticks = self.clock_ticks + other.clock_ticks
        return Length(self.ticks + other.ticks, clock_ticks, self.seconds + other.seconds)


class PhaseTimer:
    """This class finds the `lengths` of a schedule's phases, its `first_landing` and its `total`.

    A length is None where only the fight can tell it, and so is every total after it.

    Where actions wait for a slot, the walk starts with the round, and `wait` is the first wait.
    """

    def __init__(self, schedule: Schedule, slots: int, plan: Plan) -> None:
        """Walk the whole schedule. `slots` is a bitmask of the slots in which it may begin."""
        self._schedule = schedule
        self._slots = slots
        self._plan = plan
        self._action = Action()  # only to scale and round times as the engine does
        self._action.schedule = schedule
        self._native_clock = Clock(plan.clock.native, plan.clock.native, is_divided=False)
        self._start = self._until_slot(0, slots)  # native ticks into the round
        # The chance of each `_Case`.
        self._cases = {_Case(self._start, plan.clock.span(self._start), work=0): Fraction(1)}
        self._is_known = True  # until a phase's length depends on the fight
        self._is_endless = False  # until a phase rolls exploding dice
        self.wait = self._so_far() if self._start else None
        self.lengths: list[Length | None] = []
        self.first_landing: Length | None = None
        self.landings = sum(phase.lands for phase in schedule.phases)
        for phase in schedule.phases:
            self.lengths.append(self._play(phase))
            if phase.lands and self.first_landing is None:
                self.first_landing = self._so_far()
        self.total = self._so_far()

    def period(self) -> Fraction | None:
        """Return the mean seconds from one beginning to the next, when it is done over and over.

        It is None if only the fight can tell, or if the action takes no time.
        """
        if not self._is_known:
            return None
        clock, seconds = self._plan.clock, Fraction(0)
        for case, chance in self._cases.items():
            native, played = self._end(case)
            if self._plan.rounds.has_turns:  # it can begin only once in a turn
                seconds += chance * max(native, self._plan.rounds.length) * clock.native
            elif self._plan.rounds.slotted:  # it must wait for a slot in which it may begin
                native += self._until_slot(native, self._slots) - self._start
                seconds += chance * native * clock.native
            else:
                seconds += chance * played * clock.tick
        return seconds or None

    def _play(self, phase: Phase) -> Length | None:
        """Advance every case through one phase, and return the phase's length if it is knowable."""
        try:
            if phase.ends in (Ends.HOLD, Ends.PLANNED_END):
                raise Unknowable  # it waits for something in the fight
            steps_take_time = self._schedule.step_top != 0
            if phase.ends == Ends.STEPS and steps_take_time:
                raise Unknowable  # it depends on how far the move is
            rolls = {phase.ticks: Fraction(1)} if phase.rolled is None else outcomes(phase.rolled)
            check_size(len(rolls) * len(self._cases))
            endless = phase.rolled is not None and is_endless(phase.rolled)
        except Unknowable:
            self._is_known = False
            return None
        cases: dict[_Case, Fraction] = defaultdict(Fraction)
        taken: list[tuple[int, int, Fraction]] = []  # native ticks, clock ticks and their chance
        shown = self._plan.clock.shown
        for case, chance in self._cases.items():
            native, played = self._end(case)
            for roll, roll_chance in rolls.items():
                after = self._after(case, phase, roll)
                cases[after] += chance * roll_chance
                native_end, played_end = self._end(after)
                clock_ticks = shown(played_end) - shown(played)
                taken.append((native_end - native, clock_ticks, chance * roll_chance))
        self._cases = cases
        self._is_endless |= endless
        return _length(tuple(taken), endless, self._plan.clock.tick)

    def _after(self, case: _Case, phase: Phase, roll: int) -> _Case:
        """Return a case's times after one more phase, whose dice gave `roll`."""
        native, played = self._end(case)
        if phase.ends == Ends.TIMED:
            # Every action takes at least one tick.
            takes_no_time = (
                phase.rolled is not None and roll + phase.to_end == 0 and native == self._start
            )
            return case._replace(work=case.work + (1 if takes_no_time else roll))
        wait = 0
        if phase.ends == Ends.SLOT:
            wait = self._until_slot(native, 1 << phase.slot)
        elif phase.ends == Ends.NEXT_ROUND:
            wait = self._plan.rounds.until_next(self._plan.rounds.start + native)
        return _Case(native + wait, played + wait, work=0)

    def _end(self, case: _Case) -> tuple[int, int]:
        """Return the time that a case has reached, in native ticks and in the fight's ticks.

        Work is scaled and rounded from the start of the action, or from its last gate.
        """
        native, played, work = case
        after = self._action.tick_after
        return native + after(work, self._native_clock), played + after(work, self._plan.clock)

    def _until_slot(self, tick: int, slots: int) -> int:
        """Return the native ticks from a time in the round until any of these slots."""
        return self._plan.rounds.until_slot(self._plan.rounds.start + tick, slots)

    def _so_far(self) -> Length | None:
        """Return the length of the phases walked so far, or None if only the fight can tell."""
        ends = [(*self._end(case), chance) for case, chance in self._cases.items()]
        clock = self._plan.clock
        shown = tuple((native, clock.shown(played), chance) for native, played, chance in ends)
        return _length(shown, self._is_endless, clock.tick) if self._is_known else None


@lru_cache(maxsize=1024)  # most actions of most members take the same few lengths
def _length(cases: tuple[tuple[int, int, Fraction], ...], endless: bool, tick: Fraction) -> Length:
    """Build a length from cases, each of which is native ticks, clock ticks and a chance."""
    native: Odds = defaultdict(Fraction)
    shown: Odds = defaultdict(Fraction)
    for native_ticks, clock_ticks, chance in cases:
        native[native_ticks] += chance
        shown[clock_ticks] += chance
    seconds = Spread.of(shown, endless, tick)
    return Length(Spread.of(native, endless), Spread.of(shown, endless), seconds)
